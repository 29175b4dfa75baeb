//! What a plane shows at one place, whichever way its material is tiled.

mod direction;
mod grid_kind;
mod hex;
mod tile;

pub use direction::{Corner, Side};
pub use grid_kind::GridKind;
pub use hex::{HexMask, HexPatch};
use tile::spread;
pub use tile::{BlobMask, NO_TILE, Tile};

use crate::Error;

/// How a material picks its tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Tiling {
    /// One of 47 tiles on each cell, from its eight neighbours.
    #[default]
    Blob,
    /// One of 15 tiles on each vertex of the grid, from the four cells that meet there.
    DualGrid,
    /// The same tile on every cell: a prop, a slope or a platform.
    Single,
    /// One of 64 tiles on each hex, from its six neighbours.
    Hex,
    /// Triangles round the corners of the hexes, cut and joined into one of 127 tiles on each.
    HexDual,
}

impl Tiling {
    /// Every shape of this tiling, in the order of [`Shape::index`].
    pub fn shapes(self) -> impl ExactSizeIterator<Item = Shape> + Clone {
        (0..self.shape_count() as u8).map(move |index| self.shape_at(index))
    }

    /// The shape found deep inside a field of the material.
    pub const fn fill(self) -> Shape {
        match self {
            Self::Blob => Shape::Blob(Tile::FILL),
            Self::DualGrid => Shape::Dual(Vertex::FILL),
            Self::Single => Shape::Single,
            Self::Hex => Shape::Hex(HexMask::FILL),
            Self::HexDual => Shape::HexDual(HexPatch::FILL),
        }
    }

    /// Whether its borders lie between the cells, so that it also shows beside those that hold it.
    pub const fn is_dual(self) -> bool {
        matches!(self, Self::DualGrid | Self::HexDual)
    }

    /// Whether it is for hex grids alone.
    pub const fn is_hex(self) -> bool {
        matches!(self, Self::Hex | Self::HexDual)
    }

    /// The shape with this [index](Shape::index), which must be one of this tiling's.
    #[inline]
    pub(crate) const fn shape_at(self, index: u8) -> Shape {
        match self {
            Self::Blob => Shape::Blob(Tile::ALL[index as usize]),
            Self::DualGrid => Shape::Dual(Vertex(index + 1)),
            Self::Single => Shape::Single,
            Self::Hex => Shape::Hex(HexMask(index)),
            Self::HexDual => Shape::HexDual(HexPatch(index + 1)),
        }
    }

    pub(crate) const fn shape_count(self) -> usize {
        self.fill().index() + 1
    }
}

/// Which of a material's tiles is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Shape {
    /// Drawn on the cell.
    Blob(Tile),
    /// Drawn on the cell's north-west vertex: half a tile, rounded down, up and to the left.
    Dual(Vertex),
    /// Drawn on the cell.
    Single,
    /// Drawn on the hex.
    Hex(HexMask),
    /// Drawn on the hex, which need not hold the material itself.
    HexDual(HexPatch),
}

impl Shape {
    /// The tiling that this shape belongs to.
    #[inline]
    pub const fn tiling(self) -> Tiling {
        match self {
            Self::Blob(_) => Tiling::Blob,
            Self::Dual(_) => Tiling::DualGrid,
            Self::Single => Tiling::Single,
            Self::Hex(_) => Tiling::Hex,
            Self::HexDual(_) => Tiling::HexDual,
        }
    }

    /// The position among [`Tiling::shapes`]. The fill comes last.
    #[inline]
    pub const fn index(self) -> usize {
        match self {
            Self::Blob(tile) => tile.index(),
            Self::Dual(vertex) => vertex.0 as usize - 1,
            Self::Single => 0,
            Self::Hex(mask) => mask.0 as usize,
            Self::HexDual(patch) => patch.0 as usize - 1,
        }
    }

    /// The number that `tilewright solve` prints: [`Tile::byte`], [`Vertex::corners`], a hex's bits,
    /// or 0.
    #[inline]
    pub const fn number(self) -> u8 {
        match self {
            Self::Blob(tile) => tile.byte(),
            Self::Dual(vertex) => vertex.0,
            Self::Single => 0,
            Self::Hex(HexMask(bits)) | Self::HexDual(HexPatch(bits)) => bits,
        }
    }

    /// A bit for each side and corner that the terrain reaches, placed as in a
    /// [`BlobMask`](crate::BlobMask). A dual-grid tile has only corners, and a plain one nothing.
    /// A hex gives its own bits.
    pub const fn mask(self) -> u8 {
        match self {
            Self::Blob(tile) => tile.mask().bits(),
            Self::Dual(vertex) => spread(vertex.0) << 1,
            Self::Single => 0,
            Self::Hex(HexMask(bits)) | Self::HexDual(HexPatch(bits)) => bits,
        }
    }

    /// Whether the tile shows no border.
    #[inline]
    pub const fn is_fill(self) -> bool {
        matches!(
            self,
            Self::Blob(Tile::FILL)
                | Self::Dual(Vertex::FILL)
                | Self::Single
                | Self::Hex(HexMask::FILL)
                | Self::HexDual(HexPatch::FILL)
        )
    }
}

/// A dual-grid tile, 1 to 15: a [`Corner`] bit for each of its corners that lies in the material.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "u8", into = "u8"))]
pub struct Vertex(u8);

impl Vertex {
    /// The material on all four corners.
    pub const FILL: Self = Self(15);

    /// `None` for 0, as a vertex that the material does not touch draws nothing, and above 15.
    pub const fn new(corners: u8) -> Option<Self> {
        if matches!(corners, 1..=15) { Some(Self(corners)) } else { None }
    }

    /// The corner bits.
    pub const fn corners(self) -> u8 {
        self.0
    }

    /// Whether the material lies on `corner` of this tile.
    pub const fn has(self, corner: Corner) -> bool {
        self.0 & corner.bit() != 0
    }

    /// The column and row of this tile in a 4x4 `dual-grid` sheet.
    pub(crate) const fn place_in_sheet(self) -> (u32, u32) {
        const PLACES: [u8; 16] = [12, 8, 13, 1, 0, 14, 3, 5, 15, 9, 4, 10, 11, 7, 2, 6];
        let place = PLACES[self.0 as usize] as u32;
        (place % 4, place / 4)
    }

    /// The tile on a cell's north-west vertex. `holds(dx, dy)` is asked about the four cells there.
    #[inline]
    pub(crate) fn solve(holds: impl Fn(i32, i32) -> bool) -> Option<Self> {
        let bit = |corner: Corner| {
            let (dx, dy) = corner.offset();
            corner.bit() * u8::from(holds(dx.min(0), dy.min(0)))
        };
        Self::new(bit(Corner::NE) | bit(Corner::SE) | bit(Corner::SW) | bit(Corner::NW))
    }
}

impl From<Vertex> for u8 {
    fn from(vertex: Vertex) -> Self {
        vertex.0
    }
}

impl TryFrom<u8> for Vertex {
    type Error = Error;

    fn try_from(corners: u8) -> Result<Self, Error> {
        Self::new(corners).ok_or(Error::NoSuchShape { value: corners })
    }
}
