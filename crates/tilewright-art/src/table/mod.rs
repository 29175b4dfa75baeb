//! Sets as artists draw them: a table of which tile shows which shape.
//!
//! A table need not hold every shape. Those that it lacks are made from those that it has, when
//! the pixels are read: first by turning whole tiles, then from parts of them. `blob` does that
//! for tiles that lie on the cells, and `dual` for corner sets, whose quarters do not splice.

mod blob;
mod drawn;
mod dual;
mod face;
mod slot;
mod turn;

use std::fmt;

use tilewright::Tiling;

pub(crate) use self::{drawn::Completed, slot::vertex_of};
pub use self::{
    drawn::Lack,
    slot::{Matching, Slot},
    turn::Turns,
};
use crate::{Error, Image, tileset::Quarters};

/// The most tiles that a table may span, and the most frames that it may have.
const MAX_CELLS: usize = 65_536;
const MAX_USED: usize = 1_024;
const MAX_FRAMES: usize = 256;

/// Cuts out the tile that lies so many columns and rows from the table's top left.
pub(crate) type Cutter<'a> = &'a dyn Fn((i32, i32)) -> Result<Image, Error>;

/// Which tile of a block shows which shape. [`Layout::from_table`](crate::Layout::from_table)
/// reads art with it.
///
/// ```
/// use tilewright_art::{Layout, Matching, Slot, Table};
///
/// let island = [[28, 124, 112], [31, 255, 241], [7, 199, 193]];
/// let table = Table::new(Matching::Sides, island.map(|row| row.map(Slot::Shape)));
/// assert_eq!(Layout::from_table(table)?.size(), (3, 3));
/// # Ok::<(), tilewright_art::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    matching: Matching,
    rows: Vec<Vec<Option<Slot>>>,
    elsewhere: Vec<(Slot, (i32, i32))>,
    frames: Vec<(u32, u32)>,
    turns: Option<Turns>,
    /// Whether the engine that the art is for shows no more shapes than it has.
    pub(crate) is_whole: bool,
    /// How long each frame shows, in milliseconds, if that engine says.
    pub(crate) duration: Option<u32>,
    completer: Completer,
}

/// The code that completes a table, reached only through one. A program that makes no table, such
/// as the npm package, then links none of it.
#[derive(Clone, Copy)]
struct Completer(fn(&Table, Quarters, Cutter<'_>) -> Result<Completed, Error>);

impl PartialEq for Completer {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Completer {}

impl fmt::Debug for Completer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

impl Table {
    /// A table of these rows of tiles. `None` is a tile that is no part of the block, and short
    /// rows are padded with it. Where a shape repeats, the first is read.
    pub fn new<Row>(matching: Matching, rows: impl IntoIterator<Item = Row>) -> Self
    where
        Row: IntoIterator<Item: Into<Option<Slot>>>,
    {
        let rows = rows.into_iter().map(|row| row.into_iter().map(Into::into).collect()).collect();
        Self {
            matching,
            rows,
            elsewhere: Vec::new(),
            frames: Vec::new(),
            turns: None,
            is_whole: false,
            duration: None,
            completer: Completer(drawn::complete),
        }
    }

    /// With one more tile, which lies so many columns and rows from the table's top left: a fill
    /// that several blocks share, say. It stays where it is in every frame.
    #[must_use]
    pub fn with(mut self, slot: Slot, at: (i32, i32)) -> Self {
        self.elsewhere.push((slot, at));
        self
    }

    /// Makes it an animation. Each frame starts so many columns and rows from the table's top left.
    #[must_use]
    pub fn frames(self, starts: impl IntoIterator<Item = (u32, u32)>) -> Self {
        Self { frames: starts.into_iter().collect(), ..self }
    }

    /// How tiles may be turned to give missing shapes. If unset, as little as completes the set.
    #[must_use]
    pub fn turns(self, turns: Turns) -> Self {
        Self { turns: Some(turns), ..self }
    }

    /// The same tiles, matched in another way.
    #[must_use]
    pub fn matched_by(self, matching: Matching) -> Self {
        Self { matching, ..self }
    }

    /// Which bits of its masks count.
    pub fn matching(&self) -> Matching {
        self.matching
    }

    /// The columns and rows of one frame.
    pub fn size(&self) -> (u32, u32) {
        (self.rows.iter().map(Vec::len).max().unwrap_or(0) as u32, self.rows.len() as u32)
    }

    /// What the tile in this column and row shows.
    pub fn slot(&self, column: u32, row: u32) -> Option<Slot> {
        *self.rows.get(row as usize)?.get(column as usize)?
    }

    /// What [`with`](Self::with) added.
    pub fn elsewhere(&self) -> &[(Slot, (i32, i32))] {
        &self.elsewhere
    }

    /// What [`frames`](Self::frames) set. Empty for still art.
    pub fn get_frames(&self) -> &[(u32, u32)] {
        &self.frames
    }

    /// What [`turns`](Self::turns) set.
    pub fn get_turns(&self) -> Option<Turns> {
        self.turns
    }

    pub(crate) fn tiling(&self) -> Tiling {
        match self.matching {
            Matching::Blob | Matching::Sides => Tiling::Blob,
            Matching::Corners => Tiling::DualGrid,
        }
    }

    /// Where each frame starts: at least one.
    pub(crate) fn starts(&self) -> &[(u32, u32)] {
        if self.frames.is_empty() { &[(0, 0)] } else { &self.frames }
    }

    /// The columns and rows of all the frames together.
    pub(crate) fn extent(&self) -> (u32, u32) {
        let (columns, rows) = self.size();
        self.frames.iter().fold((columns, rows), |(width, height), &(x, y)| {
            (width.max(x.saturating_add(columns)), height.max(y.saturating_add(rows)))
        })
    }

    /// Refuses a table that no art could be read with.
    pub(crate) fn validate(&self) -> Result<(), Error> {
        let (columns, rows) = self.extent();
        let slots = || self.entries((0, 0)).map(|(slot, _)| slot);
        let is_drawn = |slot: Slot| slot.mask().is_some_and(|mask| self.matching.draws(mask));
        let cause = if !(1..=MAX_CELLS).contains(&(columns as usize).saturating_mul(rows as usize))
        {
            "a table spans from 1 to 65536 tiles"
        } else if slots().count() > MAX_USED {
            "a table may use 1024 tiles at most"
        } else if self.frames.len() > MAX_FRAMES {
            "a table may have 256 frames at most"
        } else if !slots().any(is_drawn) {
            "no tile of the table shows a shape"
        } else if slots().any(|slot| self.matching.refusal(slot).is_some()) {
            "a mask of the table is not one of the 47: a corner counts only with both of its sides"
        } else {
            return Ok(());
        };
        Err(Error::Options(cause))
    }

    /// Every tile that is in use and where it lies, for the frame that starts at `start`.
    pub(crate) fn entries(&self, start: (u32, u32)) -> impl Iterator<Item = (Slot, (i32, i32))> {
        self.own_entries(start).chain(self.elsewhere.iter().copied())
    }

    /// The same, without those that lie elsewhere.
    pub(crate) fn own_entries(
        &self,
        start: (u32, u32),
    ) -> impl Iterator<Item = (Slot, (i32, i32))> {
        (start.1 as i32..).zip(&self.rows).flat_map(move |(y, row)| {
            (start.0 as i32..).zip(row).filter_map(move |(x, slot)| Some(((*slot)?, (x, y))))
        })
    }

    /// A finished tile for every shape, in every frame.
    pub(crate) fn complete(&self, quarters: Quarters, cut: Cutter<'_>) -> Result<Completed, Error> {
        (self.completer.0)(self, quarters, cut)
    }
}
