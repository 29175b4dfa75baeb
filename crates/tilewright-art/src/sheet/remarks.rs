//! What a user should hear about a sheet that was read all the same.

use std::fmt;

use tilewright::{
    GridKind, Shape,
    advice::{Message, Phrase, Setting},
};

use crate::{Error, layout::Role, table::Lack};

/// Something that was worked out rather than given.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant says what its fields mean")]
pub enum Note {
    /// The pixels gave this reading, which `flags` spells as [`SheetOptions`](crate::SheetOptions) do.
    #[non_exhaustive]
    Detected { flags: String, reading: Phrase },
    /// Nothing said where the block lies, so only this much of the picture's top left was read.
    #[non_exhaustive]
    TopLeft { width: u32, height: u32 },
    /// The donor is clear along its cut lines, so it was drawn over the base tiles.
    OverlayDonor,
}

impl Note {
    /// The note, for a front end to word.
    pub fn message(&self) -> Message {
        match self {
            Self::Detected { reading, .. } => Phrase::from("read as ").then(reading.clone()).into(),
            Self::TopLeft { width, height } => {
                format!("only the top left {width}x{height} of the picture is used").into()
            }
            Self::OverlayDonor => "the donor is an overlay".into(),
        }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

/// Something that may not be what the artist meant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant says what its fields mean")]
pub enum Warning {
    /// The picture ends this many pixels early, across and down.
    #[non_exhaustive]
    Short { across: u32, down: u32 },
    /// The new layout has no room for all that was drawn.
    #[non_exhaustive]
    DetailLost {
        /// How many tiles no longer look the same.
        tiles: usize,
        /// How many there are, in all frames.
        of: usize,
        /// How many of their pixels differ.
        pixels: usize,
    },
    /// A picture cannot hold these frame durations, in milliseconds.
    #[non_exhaustive]
    DurationsLost { durations: Vec<u32> },
    /// The new sheet is spliced, and must be read with this cut.
    #[non_exhaustive]
    NeedsCut { cut: (u32, u32) },
    /// The tile in this column and row does not look like the mask that it was left with.
    #[non_exhaustive]
    Doubtful { column: u32, row: u32 },
    /// A table has no art for some shapes, and they cannot be made from the rest.
    #[non_exhaustive]
    Incomplete { lack: Lack },
    /// Nothing is drawn in the donor, which lies in this column and row.
    #[non_exhaustive]
    BlankDonor { cell: (u32, u32) },
    /// Nothing is drawn in `count` tiles. The first lies in this column and row, and is for `shape`.
    #[non_exhaustive]
    BlankTiles { cell: (u32, u32), shape: Shape, count: usize },
    /// Too few tiles join up plainly to be sure of the reading that was worked out.
    Guessed,
    /// It was read as squares by a guess, but is plainly an island on this grid.
    #[non_exhaustive]
    LooksLikeHexes { grid: GridKind },
    /// The hexes were taken to have this box, but seem to lie in larger tiles.
    #[non_exhaustive]
    MayBeTall { cell: (u32, u32) },
}

impl Warning {
    /// The warning, for a front end to word.
    pub fn message(&self) -> Message {
        match self {
            Self::Short { across, down } => Message::new(format!(
                "the picture is short by {across} px across and {down} px down; the missing \
                 pixels are taken as transparent"
            )),
            Self::DetailLost { tiles, of, pixels } => Message::new(format!(
                "this layout loses drawn detail: {tiles} of {of} tiles change, by {pixels} pixels \
                 in all; keep the original sheet"
            )),
            Self::DurationsLost { durations } => {
                format!("the new sheet has the frames but not their durations: {durations:?} ms")
                    .into()
            }
            Self::NeedsCut { cut } => {
                Phrase::new("read the new sheet with {}", [Setting::Cut.to(*cut)]).into()
            }
            Self::Doubtful { column, row } => Message::new(format!(
                "the tile in column {column}, row {row} does not clearly show the mask that it \
                 was given; compare the two"
            )),
            Self::Guessed => Message::new("which tile shows which shape is a guess")
                .or("look at the result, and name the layout to settle it"),
            &Self::LooksLikeHexes { grid } => Error::LooksLikeHexes { grid }.message(),
            Self::MayBeTall { cell: (width, height) } => {
                let cause =
                    format!("its hexes are taken to be {width}x{height}, but do not look it");
                Message::new(cause).or(Phrase::new("give the box of one with {}", [Setting::Cell]))
            }
            Self::Incomplete { lack } => lack.to_string().into(),
            Self::BlankDonor { cell: (x, y) } => Message::new(format!(
                "the donor, tile {x},{y}, is blank, so inner corners are missing"
            ))
            .or("draw them there"),
            Self::BlankTiles { cell: (x, y), shape, count } => {
                let others = if *count > 1 { format!(" (one of {count})") } else { String::new() };
                format!("tile {x},{y} is blank{others}, so maps have holes; it is {}", Role(*shape))
                    .into()
            }
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}
