//! The 47 tiles, in our numbering and in that of other tools.

use crate::{Corner, Side};

/// The byte that stands for an empty cell in a buffer of tiles. No tile has it: it would be an
/// inner corner on a tile with no neighbours.
pub const NO_TILE: u8 = 16;

/// One of the 47 shapes, numbered `sides + 16 * corners`.
///
/// `sides` has a bit for each [`Side`] that connects, and picks one of the sixteen drawn tiles.
/// `corners` has a bit for each [`Corner`] that needs an inner-corner piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "u8", into = "u8"))]
pub struct Tile(u8);

impl Tile {
    /// A cell with no neighbours.
    pub const LONE: Self = Self(0);
    /// A cell with all eight neighbours.
    pub const FILL: Self = Self(15);

    /// Every tile, by rising blob mask. [`index`](Self::index) is the position in this list.
    pub const ALL: [Self; 47] = {
        let mut all = [Self::LONE; 47];
        let (mut bits, mut found) = (0, 0);
        while bits < 256 {
            if let Some(mask) = BlobMask::new(bits as u8) {
                all[found] = mask.tile();
                found += 1;
            }
            bits += 1;
        }
        all
    };

    /// Reads a byte of a solved buffer. [`NO_TILE`] and other impossible values give `None`.
    pub const fn from_byte(byte: u8) -> Option<Self> {
        if (byte >> 4) & !open_corners(byte & 15) == 0 { Some(Self(byte)) } else { None }
    }

    pub(crate) const fn from_parts(sides: u8, corners: u8) -> Self {
        Self(sides | corners << 4)
    }

    /// `sides + 16 * corners`.
    pub const fn byte(self) -> u8 {
        self.0
    }

    /// The sides that connect, 0 to 15: the position of the base tile in a `binary16` sheet.
    pub const fn sides(self) -> u8 {
        self.0 & 15
    }

    /// The corners that take a piece of the donor, 0 to 15.
    pub const fn corners(self) -> u8 {
        self.0 >> 4
    }

    /// The drawn tile that this one is made from: the same sides, and no pieces.
    pub const fn base(self) -> Self {
        Self(self.sides())
    }

    /// Whether the neighbour on `side` connects.
    pub const fn connects(self, side: Side) -> bool {
        self.0 & side.bit() != 0
    }

    /// Whether both sides that meet at `corner` connect, so that its diagonal matters.
    pub const fn is_open(self, corner: Corner) -> bool {
        corner.is_open(self.0)
    }

    /// Whether `corner` takes an inner-corner piece.
    pub const fn has_piece(self, corner: Corner) -> bool {
        self.corners() & corner.bit() != 0
    }

    /// Whether the sides alone settle this tile, as no corner is open.
    pub const fn is_final(self) -> bool {
        open_corners(self.sides()) == 0
    }

    /// How many neighbours the rule reads to arrive here: 4, and 1 for each open corner.
    pub const fn reads(self) -> u32 {
        4 + open_corners(self.sides()).count_ones()
    }

    /// The same shape in the numbering that other tools use.
    pub const fn mask(self) -> BlobMask {
        let filled = open_corners(self.sides()) & !self.corners();
        BlobMask(spread(self.sides()) | spread(filled) << 1)
    }

    /// The position in [`Tile::ALL`], 0 to 46, and so in an `ascending-8x6` sheet.
    #[inline]
    pub const fn index(self) -> usize {
        static INDEX: [u8; 256] = {
            let mut table = [0; 256];
            let mut index = 0;
            while index < Tile::ALL.len() {
                table[Tile::ALL[index].0 as usize] = index as u8;
                index += 1;
            }
            table
        };
        INDEX[self.0 as usize] as usize
    }
}

/// One of the 47 shapes as Tiled, Godot and most articles number them: a bit for each neighbour
/// that connects, where a diagonal counts only if both sides beside it do.
///
/// ```text
///     128   1   2
///      64   .   4
///      32  16   8
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "u8", into = "u8"))]
pub struct BlobMask(u8);

impl BlobMask {
    /// `None` unless `bits` is one of the 47 masks.
    pub const fn new(bits: u8) -> Option<Self> {
        let mask = Self::from_neighbours(bits);
        if mask.0 == bits { Some(mask) } else { None }
    }

    /// The mask of any of the 256 neighbourhoods: diagonals that do not count are dropped.
    pub const fn from_neighbours(bits: u8) -> Self {
        Self(bits).tile().mask()
    }

    /// The mask as a number.
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// The same shape in our numbering.
    pub const fn tile(self) -> Tile {
        let sides = gather(self.0);
        Tile::from_parts(sides, open_corners(sides) & !gather(self.0 >> 1))
    }
}

/// Corner `i` lies between sides `i` and `i + 1`.
const fn open_corners(sides: u8) -> u8 {
    sides & (sides >> 1 | sides << 3) & 15
}

/// `dcba` becomes `0d0c0b0a`.
pub(super) const fn spread(bits: u8) -> u8 {
    bits & 1 | (bits & 2) << 1 | (bits & 4) << 2 | (bits & 8) << 3
}

/// `?d?c?b?a` becomes `dcba`.
const fn gather(bits: u8) -> u8 {
    bits & 1 | bits >> 1 & 2 | bits >> 2 & 4 | bits >> 3 & 8
}

impl From<Tile> for u8 {
    fn from(tile: Tile) -> Self {
        tile.0
    }
}

impl From<BlobMask> for u8 {
    fn from(mask: BlobMask) -> Self {
        mask.0
    }
}

impl TryFrom<u8> for Tile {
    type Error = crate::Error;

    fn try_from(byte: u8) -> Result<Self, Self::Error> {
        Self::from_byte(byte).ok_or(crate::Error::NoSuchShape { value: byte })
    }
}

impl TryFrom<u8> for BlobMask {
    type Error = crate::Error;

    fn try_from(bits: u8) -> Result<Self, Self::Error> {
        Self::new(bits).ok_or(crate::Error::NoSuchShape { value: bits })
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;

    #[test]
    fn the_masks_are_the_published_47() {
        let published = [
            0, 1, 4, 5, 7, 16, 17, 20, 21, 23, 28, 29, 31, 64, 65, 68, 69, 71, 80, 81, 84, 85, 87,
            92, 93, 95, 112, 113, 116, 117, 119, 124, 125, 127, 193, 197, 199, 209, 213, 215, 221,
            223, 241, 245, 247, 253, 255,
        ];
        assert_eq!(Tile::ALL.map(|tile| tile.mask().bits()), published);
    }

    #[test]
    fn the_numberings_convert_both_ways() {
        for (index, tile) in Tile::ALL.into_iter().enumerate() {
            assert_eq!(tile.index(), index);
            assert_eq!(tile.mask().tile(), tile);
            assert_eq!(Tile::from_byte(tile.byte()), Some(tile));
        }
        assert_eq!((0..=255).filter_map(Tile::from_byte).count(), 47);
        assert_eq!(Tile::from_byte(NO_TILE), None);
    }

    #[test]
    fn seven_tiles_are_final() {
        let finals: Vec<u8> = (0..16).filter(|&sides| Tile(sides).is_final()).collect();
        assert_eq!(finals, [0, 1, 2, 4, 5, 8, 10]);
    }
}
