//! Works out exactly which looks an edit changed.
//!
//! No tiles are stored. A look depends only on its 3x3 cells, so it is enough to copy the cells
//! round an edit beforehand and compare the two answers afterwards. An edit *watches* all that
//! it can affect, then writes, and then the copies are compared. They also serve to put the cells
//! back if memory runs out, so that an edit happens in full or not at all. A single cell far from
//! any border skips all this: see [`Differ::one_cell`].

use alloc::{boxed::Box, collections::BinaryHeap, vec::Vec};
use core::{iter, mem};

use crate::{
    Changes, Error, Rect, Terrain,
    error::{try_push, try_resize},
    material::Neighbourhood,
    terrain::{Attached, ChunkSize, Differ, Shown},
};

/// Scratch memory for up to this many cells is kept for the next edit.
pub(super) const KEPT_CELLS: usize = 1 << 20;

#[derive(Debug, Default)]
pub(crate) struct Tracker {
    pub(crate) changes: Changes,
    /// The edits of a batch, kept until all of them have been checked.
    edits: Vec<(i32, i32, u8)>,
    /// The cells that a batch can affect, row first.
    near: Vec<(i32, i32)>,
    watched: Vec<(Rect, Shown)>,
    /// Each watched area with its apron, one after another.
    before: Vec<u8>,
    after: Vec<u8>,
}

/// Without the scratch memory.
impl Clone for Tracker {
    fn clone(&self) -> Self {
        Self { changes: self.changes.clone(), ..Self::default() }
    }
}

/// Terrain whose edits are tracked.
pub(crate) trait Editable: Terrain + Sized {
    fn tracker(&mut self) -> &mut Tracker;

    fn attached(&mut self) -> &mut Option<Box<dyn Attached<Self>>>;

    fn chunk_side(&self) -> ChunkSize;

    /// Refuses an edit to cells that are not there, or to a value that is no material.
    fn check(&self, area: Rect, cell: u8) -> Result<(), Error>;

    /// Rectangles, none overlapping, that hold every cell and vertex that can see into `area`.
    fn affected_by(&self, area: Rect) -> impl Iterator<Item = Rect>;

    /// Sets those cells of `area` that are there.
    fn write(&mut self, area: Rect, cell: u8);

    /// Calls on the attached rules, if there are any.
    #[inline]
    fn ask_rules(
        &mut self,
        ask: impl FnOnce(&mut dyn Attached<Self>, &Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Some(mut attached) = self.attached().take() else { return Ok(()) };
        let outcome = ask(&mut *attached, self);
        *self.attached() = Some(attached);
        outcome
    }

    /// Remembers the decals that writing to these areas can change. Every edit calls it once.
    fn watch_decals(&mut self, edits: &mut dyn Iterator<Item = Rect>) -> Result<(), Error> {
        self.ask_rules(|rules, terrain| rules.before(terrain, edits))
    }

    /// Runs an edit, which must check and watch all that it affects before it writes anything. If
    /// there is no memory to list the changes, the cells are put back.
    fn track(
        &mut self,
        edit: impl FnOnce(&mut Self, &mut Tracker) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut tracker = mem::take(self.tracker());
        tracker.begin();
        let outcome = edit(self, &mut tracker)
            .and_then(|()| tracker.finish(self).inspect_err(|_| tracker.undo(self)));
        if !matches!(outcome, Err(Error::OutOfMemory { .. })) {
            *self.tracker() = tracker;
        }
        outcome
    }

    fn track_fill(&mut self, area: Rect, cell: u8) -> Result<(), Error> {
        self.track(|terrain, tracker| {
            terrain.check(area, cell)?;
            terrain.watch_decals(&mut iter::once(area).filter(|area| area.area() > 0))?;
            if area.area() > 0 {
                terrain.affected_by(area).try_for_each(|part| tracker.watch(terrain, part))?;
                terrain.write(area, cell);
            }
            Ok(())
        })
    }

    fn track_batch(
        &mut self,
        edits: impl IntoIterator<Item = (i32, i32, u8)>,
    ) -> Result<(), Error> {
        self.track(|terrain, tracker| {
            tracker.edits.clear();
            tracker.near.clear();
            for (x, y, cell) in edits {
                let area = Rect::new(x, y, 1, 1);
                terrain.check(area, cell)?;
                try_push(&mut tracker.edits, (x, y, cell))?;
                for (x, y) in terrain.affected_by(area).flat_map(Rect::cells) {
                    try_push(&mut tracker.near, (y, x))?;
                }
            }
            tracker.watch_near(terrain)?;
            terrain
                .watch_decals(&mut tracker.edits.iter().map(|&(x, y, _)| Rect::new(x, y, 1, 1)))?;
            for &(x, y, cell) in &tracker.edits {
                terrain.write(Rect::new(x, y, 1, 1), cell);
            }
            Ok(())
        })
    }
}

impl Tracker {
    /// Forgets the last edit, and if that was a vast one, gives back its memory.
    #[inline]
    pub(crate) fn begin(&mut self) {
        if self.before.len().max(self.near.capacity()) > KEPT_CELLS {
            *self = Self::default();
        }
        self.changes.clear();
        self.watched.clear();
        self.before.clear();
    }

    /// Remembers how `area` looks now. No cell may be watched twice.
    pub(crate) fn watch(&mut self, terrain: &impl Terrain, area: Rect) -> Result<(), Error> {
        let mut outcome = Ok(());
        terrain.shown_parts(area, &mut |part, shown| {
            if outcome.is_ok() {
                outcome = self.watch_part(terrain, part, shown);
            }
        });
        outcome
    }

    pub(crate) fn watch_part(
        &mut self,
        terrain: &impl Terrain,
        part: Rect,
        shown: Shown,
    ) -> Result<(), Error> {
        try_push(&mut self.watched, (part, shown))?;
        append_with_apron(&mut self.before, terrain, part)
    }

    /// Watches the cells listed in `near`, each once, as runs along their rows.
    fn watch_near(&mut self, terrain: &impl Terrain) -> Result<(), Error> {
        let mut near = mem::take(&mut self.near);
        sort_distinct(&mut near);
        for run in near.chunk_by(|&(y, x), &next| next == (y, x + 1)) {
            self.watch(terrain, Rect::new(run[0].1, run[0].0, run.len() as u32, 1))?;
        }
        self.near = near;
        Ok(())
    }

    /// Compares everything watched with how it looks now.
    fn finish(&mut self, terrain: &mut impl Editable) -> Result<(), Error> {
        let (materials, dice, chunks) = (terrain.materials(), terrain.dice(), terrain.chunk_side());
        let mut differ = Differ { materials, dice, chunks, changes: &mut self.changes };
        for (part, was_shown, before) in snapshots(&self.watched, &self.before) {
            self.after.clear();
            append_with_apron(&mut self.after, terrain, part)?;
            let is_shown = terrain.shown(part.x, part.y);
            if was_shown == is_shown && before == self.after {
                continue;
            }
            let apron = part.with_apron();
            for (x, y) in part.cells() {
                let around =
                    |cells| Neighbourhood::new(cells, apron.width as usize, apron.index_of(x, y));
                let states = [(around(before), was_shown), (around(&self.after), is_shown)];
                differ.compare(x, y, states)?;
            }
        }
        let mut old_cells = snapshots(&self.watched, &self.before);
        terrain.ask_rules(|rules, it| rules.after(it, &mut old_cells, &mut self.changes))?;
        sort_distinct(&mut self.changes.stale_chunks);
        Ok(())
    }

    #[cold]
    fn undo(&self, terrain: &mut impl Editable) {
        for (part, _, before) in snapshots(&self.watched, &self.before) {
            for (x, y) in part.cells() {
                terrain.write(Rect::new(x, y, 1, 1), before[part.with_apron().index_of(x, y)]);
            }
        }
    }
}

/// Each watched area, how it was shown, and what it held with its apron.
fn snapshots<'a>(
    watched: &'a [(Rect, Shown)],
    mut cells: &'a [u8],
) -> impl Iterator<Item = (Rect, Shown, &'a [u8])> {
    watched.iter().map_while(move |&(part, shown)| {
        Some((part, shown, cells.split_off(..part.with_apron().area() as usize)?))
    })
}

fn sort_distinct(places: &mut Vec<(i32, i32)>) {
    if cfg!(target_family = "wasm") {
        // The standard sort is quicker, but would be kilobytes more to download.
        *places = BinaryHeap::from(mem::take(places)).into_sorted_vec();
    } else {
        places.sort_unstable();
    }
    places.dedup();
}

fn append_with_apron(
    buffer: &mut Vec<u8>,
    terrain: &impl Terrain,
    part: Rect,
) -> Result<(), Error> {
    let (start, apron) = (buffer.len(), part.with_apron());
    try_resize(buffer, start as u64 + apron.area(), 0)?;
    terrain.read(apron, &mut buffer[start..]);
    Ok(())
}
