//! What a plane shows at a cell, worked out from that cell's neighbourhood alone.

use crate::{
    HexMask, HexPatch, Materials, Shape, Tile, Tiling, Vertex,
    material::{Dice, Plane, pick},
};

/// One tile of one material: all that is needed to find its art.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Look {
    /// The id of the plane's material.
    pub material: u8,
    /// Which of its tiles.
    pub shape: Shape,
    /// Which of its variants; 0 is the main sheet.
    pub variant: u8,
}

impl Look {
    /// A look from its parts.
    pub const fn new(material: u8, shape: Shape, variant: u8) -> Self {
        Self { material, shape, variant }
    }
}

/// A look and the cell that it is drawn for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Sprite {
    /// The cell's column.
    pub x: i32,
    /// The cell's row.
    pub y: i32,
    /// What to draw.
    pub look: Look,
}

impl Sprite {
    /// A sprite from its parts.
    pub const fn new(x: i32, y: i32, look: Look) -> Self {
        Self { x, y, look }
    }

    /// The pixel at which its top left goes, for square tiles of this width and height. A
    /// [`Projection`](crate::Projection) knows every grid.
    #[inline]
    pub const fn position(&self, (width, height): (u32, u32)) -> (i64, i64) {
        let (width, height) = (width as i64, height as i64);
        let (x, y) = (self.x as i64 * width, self.y as i64 * height);
        match self.look.shape {
            Shape::Dual(_) => (x - width / 2, y - height / 2),
            Shape::Blob(_) | Shape::Single | Shape::Hex(_) | Shape::HexDual(_) => (x, y),
        }
    }
}

/// A cell and its eight neighbours, inside a larger row-by-row buffer.
#[derive(Clone, Copy)]
pub(crate) struct Neighbourhood<'a> {
    cells: &'a [u8],
    stride: usize,
    centre: usize,
}

impl<'a> Neighbourhood<'a> {
    #[inline]
    pub(crate) const fn new(cells: &'a [u8], stride: usize, centre: usize) -> Self {
        Self { cells, stride, centre }
    }

    #[inline]
    pub(crate) fn at(&self, dx: i32, dy: i32) -> u8 {
        self.cells[self.shifted(dx, dy).centre]
    }

    /// The neighbourhood of another cell of the same buffer.
    #[inline]
    pub(crate) fn shifted(self, dx: i32, dy: i32) -> Self {
        let step = dy as isize * self.stride as isize + dx as isize;
        Self { centre: self.centre.wrapping_add_signed(step), ..self }
    }
}

impl Plane {
    /// The shape that this plane shows at the centre of `around`, which lies at `(x, y)` in the world.
    #[inline]
    pub(crate) fn shape(&self, around: Neighbourhood<'_>, (x, y): (i32, i32)) -> Option<Shape> {
        let holds = |dx, dy| self.holders.contains(around.at(dx, dy));
        match self.material.tiling {
            Tiling::Blob => holds(0, 0).then(|| Shape::Blob(self.tile(around))),
            Tiling::DualGrid => Vertex::solve(holds).map(Shape::Dual),
            Tiling::Single => holds(0, 0).then_some(Shape::Single),
            Tiling::Hex => holds(0, 0).then(|| Shape::Hex(self.hex_mask(around, (x, y)))),
            Tiling::HexDual => {
                let sides = self.hex_mask(around, (x, y)).bits();
                HexPatch::new(sides | u8::from(holds(0, 0)) << 6).map(Shape::HexDual)
            }
        }
    }

    #[inline]
    pub(crate) fn tile(&self, around: Neighbourhood<'_>) -> Tile {
        Tile::solve(|dx, dy| self.joins.contains(around.at(dx, dy)))
    }

    fn hex_mask(&self, around: Neighbourhood<'_>, (x, y): (i32, i32)) -> HexMask {
        HexMask::solve(self.grid, x, y, |dx, dy| self.joins.contains(around.at(dx, dy)))
    }

    /// Picks the variant for `shape` at a cell.
    #[inline]
    pub(crate) fn pick_variant(&self, id: u8, shape: Shape, dice: Dice, x: i32, y: i32) -> Look {
        let variant = match self.material.variants.as_slice() {
            [_] => 0,
            variants => pick(variants, shape.is_fill(), dice.roll(self.key, x, y)),
        };
        Look::new(id, shape, variant)
    }
}

impl Materials {
    /// The planes that a cell holding `cell` draws on itself alone: all but the dual ones.
    #[inline]
    pub(crate) fn cell_planes(&self, cell: u8) -> impl Iterator<Item = (u8, &Plane)> {
        self.planes_of(cell).filter(|(_, plane)| !plane.material.tiling.is_dual())
    }
}
