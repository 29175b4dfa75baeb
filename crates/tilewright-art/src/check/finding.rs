//! What `check` reports.

use std::fmt;

use tilewright::{
    Corner, Rect, Shape, Side,
    advice::{Message, Phrase, Setting, Value},
};

use crate::layout::Role;

/// What is wrong. Cells are `(column, row)` in the layout, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(tag = "kind", rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Fault {
    /// Nothing is drawn in the tile.
    Blank,
    /// Two tiles would join up far better in each other's places.
    #[non_exhaustive]
    Swapped {
        /// The other tile.
        with: (u32, u32),
    },
    /// An edge is drawn on a side that connects.
    StrayEdge,
    /// No edge is drawn on a side that does not connect.
    MissingEdge,
    /// An inner corner is drawn where the material should go on.
    StrayCorner,
    /// An inner corner is not drawn.
    MissingCorner,
    /// The outline steps or breaks where this tile meets another.
    #[non_exhaustive]
    Seam {
        /// A tile that it can meet.
        with: (u32, u32),
        /// Whether they meet along the cut, inside a spliced tile, rather than side by side.
        on_cut: bool,
    },
    /// A border crosses the cut, so spliced tiles show seams.
    #[non_exhaustive]
    CrossesCut {
        /// The nearest cut at which they do not.
        better: (u32, u32),
    },
    /// The border lies too deep for quarters to be spliced, but whole tiles join as a corner set.
    #[non_exhaustive]
    DeepBorder {
        /// The name of the layout that tiles them so.
        layout: &'static str,
    },
}

/// One fault, and where it is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Finding {
    /// What is wrong.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub fault: Fault,
    /// The frame, from 0.
    pub frame: usize,
    /// The tile's column and row in the layout, from 0.
    pub cell: (u32, u32),
    /// The side of the tile, or of its quarter for a seam along the cut.
    pub side: Option<Side>,
    /// The quarter of the tile.
    pub quarter: Option<Corner>,
    /// The side of a hex, from 0, in the order of the bits of its mask.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub hex_side: Option<usize>,
    /// The pixels, in the sheet's picture, or in the donor's if it has a file of its own.
    pub pixels: Rect,
    /// A finished tile that shows the fault.
    pub shape: Shape,
    /// The pixels, in that tile.
    pub pixels_in_tile: Rect,
}

impl Finding {
    /// What it displays as, with the setting that would help.
    pub fn message(&self) -> Message {
        let message = Message::new(self.to_string());
        match self.fault {
            Fault::CrossesCut { better } => {
                message.or(Phrase::new("{} clears it", [Setting::Cut.to(better)]))
            }
            Fault::DeepBorder { layout } => {
                let layout = Setting::Layout.to(Value::Text(layout.to_owned()));
                message.or(Phrase::new("{} tiles it as a corner set", [layout]))
            }
            _ => message,
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tile {},{}", self.cell.0, self.cell.1)?;
        if self.frame > 0 {
            write!(f, " of frame {}", self.frame)?;
        }
        if let Some(quarter) = self.quarter {
            write!(f, ", {quarter:?} quarter")?;
        }
        if let Some(side) = self.side {
            let name = ["north", "east", "south", "west"][side.bit().ilog2() as usize];
            write!(f, ", {name} side")?;
        }
        if let Some(side) = self.hex_side {
            write!(f, ", side {side}")?;
        }
        write!(f, " (pixels {}): {}", self.pixels, self.fault)?;
        if self.fault == Fault::Blank {
            write!(f, "; it is {}", Role(self.shape))?;
        }
        Ok(())
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const HINT: &str = "are tiles swapped, or is the layout wrong?";
        match *self {
            Self::Blank => f.write_str("nothing is drawn"),
            Self::Swapped { with: (x, y) } => write!(f, "it seems to be swapped with tile {x},{y}"),
            Self::StrayEdge => write!(f, "an edge is drawn on a side that connects; {HINT}"),
            Self::MissingEdge => {
                write!(f, "no edge is drawn on a side that does not connect; {HINT}")
            }
            Self::StrayCorner => f.write_str("an inner corner is drawn where there should be fill"),
            Self::MissingCorner => f.write_str("the inner corner is not drawn"),
            Self::Seam { with: (x, y), on_cut: false } => {
                write!(f, "the outline steps or breaks beside tile {x},{y}")
            }
            Self::Seam { with: (x, y), on_cut: true } => {
                write!(f, "the outline steps or breaks where it is spliced to tile {x},{y}")
            }
            Self::CrossesCut { .. } => f.write_str("the border crosses the cut"),
            Self::DeepBorder { .. } => f.write_str("the border lies too deep to be spliced"),
        }
    }
}
