//! What a table says of one tile, and which bits of that count.

use std::fmt;

use tilewright::{BlobMask, Vertex};

const CORNER_BITS: u8 = 0b1010_1010;

/// Which bits of a table's masks count, and so how its art is tiled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Matching {
    /// Sides and corners: the 47 shapes.
    #[default]
    Blob,
    /// Sides alone, for art without inner corners: boxes, platforms, paths and fences.
    Sides,
    /// Corners alone, for art whose border lies deep in the tile. It is tiled on the dual grid.
    Corners,
}

impl Matching {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Blob, Self::Sides, Self::Corners];

    /// `blob`, `sides` or `corners`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Blob => "blob",
            Self::Sides => "sides",
            Self::Corners => "corners",
        }
    }

    /// Reads one cell of such a table as a file spells it: as [`Slot::parse`] does, with `-1` or
    /// `.` for a tile to skip. The error says what to write instead.
    pub fn read_cell(self, text: &str) -> Result<Option<Slot>, String> {
        match Slot::parse(text) {
            Some(slot) => self.refusal(slot).map_or(Ok(Some(slot)), Err),
            None if matches!(text.trim(), "-1" | ".") => Ok(None),
            None => Err(format!(
                "`{text}` is not a cell; write a mask from 0 to 255, -1 to skip the tile, \
                 \"face\", or \"over\" and a mask"
            )),
        }
    }

    /// Why `slot` cannot stand in such a table, if it cannot.
    pub(super) fn refusal(self, slot: Slot) -> Option<String> {
        let mask = slot.mask().filter(|_| self != Self::Corners)?;
        let meant = BlobMask::from_neighbours(mask).bits();
        (mask != meant).then(|| {
            format!(
                "{mask} is not one of the 47 masks, as a corner counts only with both of its \
                 sides; did you mean {meant}?"
            )
        })
    }

    /// Whether a map ever shows the tile with this mask.
    pub(super) fn draws(self, mask: u8) -> bool {
        self != Self::Corners || mask & CORNER_BITS != 0
    }
}

impl fmt::Display for Matching {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What one tile of a [`Table`](crate::Table) shows. A mask adds up where the material goes on:
///
/// ```text
/// 128   1   2
///  64   .   4
///  32  16   8
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Slot {
    /// The finished tile of this mask.
    Shape(u8),
    /// Only the border of this mask, to be laid over the fill.
    Overlay(u8),
    /// The face of the wall whose top is the nearest shape above it.
    Face,
}

impl Slot {
    /// Reads what [`Display`](fmt::Display) writes, in any letter case: `28`, `over 28` or `face`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_ascii_lowercase();
        match text.strip_prefix("over") {
            Some(mask) => mask.trim_start_matches([' ', ':']).parse().ok().map(Self::Overlay),
            None if text == "face" => Some(Self::Face),
            None => text.parse().ok().map(Self::Shape),
        }
    }

    /// The mask of the shape that it gives.
    pub const fn mask(self) -> Option<u8> {
        match self {
            Self::Shape(mask) | Self::Overlay(mask) => Some(mask),
            Self::Face => None,
        }
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Shape(mask) => mask.fmt(f),
            Self::Overlay(mask) => f.pad(&format!("over {mask}")),
            Self::Face => f.pad("face"),
        }
    }
}

/// The dual-grid tile that has the corners of `mask`.
pub(crate) const fn vertex_of(mask: u8) -> Option<Vertex> {
    Vertex::new(mask >> 1 & 1 | mask >> 2 & 2 | mask >> 3 & 4 | mask >> 4 & 8)
}
