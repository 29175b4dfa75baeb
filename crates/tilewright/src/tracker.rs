//! Works out exactly which looks an edit changed.
//!
//! No tiles are stored. A look depends only on its 3x3 cells, so it is enough to copy the cells
//! round an edit beforehand and compare the two answers afterwards.

use alloc::{collections::BinaryHeap, vec::Vec};

use crate::{
    Change, Changes, Corner, Materials, Rect, Shape, Side, Terrain, Tiling, change::ChunkSize,
    look::Neighbourhood, materials::Plane, terrain::Shown, variant::Dice,
};

#[derive(Clone, Debug, Default)]
pub(crate) struct Tracker {
    pub(crate) changes: Changes,
    /// The edits of a batch, kept until all of them have been checked.
    pub(crate) edits: Vec<(i32, i32, u8)>,
    /// The cells that a batch can affect, row first.
    pub(crate) near: Vec<(i32, i32)>,
    watched: Vec<(Rect, Shown)>,
    /// Each watched area with its apron, one after another.
    before: Vec<u8>,
    after: Vec<u8>,
}

impl Tracker {
    pub(crate) fn begin(&mut self) {
        self.changes.clear();
        self.near.clear();
        self.watched.clear();
        self.before.clear();
    }

    /// Remembers how `area` looks now. No cell may be watched twice.
    pub(crate) fn watch(&mut self, terrain: &impl Terrain, area: Rect) {
        terrain.shown_parts(area, &mut |part, shown| self.watch_part(terrain, part, shown));
    }

    pub(crate) fn watch_part(&mut self, terrain: &impl Terrain, part: Rect, shown: Shown) {
        self.watched.push((part, shown));
        append_with_apron(&mut self.before, terrain, part);
    }

    /// Watches the cells listed in `near`, each once, as runs along their rows.
    pub(crate) fn watch_near(&mut self, terrain: &impl Terrain) {
        let mut near = core::mem::take(&mut self.near);
        sort_distinct(&mut near);
        for run in near.chunk_by(|&(y, x), &next| next == (y, x + 1)) {
            self.watch(terrain, Rect::new(run[0].1, run[0].0, run.len() as u32, 1));
        }
        self.near = near;
    }

    /// Compares everything watched with how it looks now.
    pub(crate) fn finish(&mut self, terrain: &impl Terrain, chunks: ChunkSize) {
        let (materials, dice) = (terrain.materials(), terrain.dice());
        let mut report = Report { materials, dice, chunks, changes: &mut self.changes };
        let mut remaining = self.before.as_slice();
        for &(part, was_shown) in &self.watched {
            self.after.clear();
            append_with_apron(&mut self.after, terrain, part);
            let (before, rest) = remaining.split_at(self.after.len());
            remaining = rest;
            let is_shown = terrain.shown(part.x, part.y);
            if was_shown == is_shown && before == self.after {
                continue;
            }
            let apron = part.with_apron();
            for (x, y) in part.cells() {
                let around =
                    |cells| Neighbourhood::new(cells, apron.width as usize, apron.index_of(x, y));
                report.compare(
                    x,
                    y,
                    [(around(before), was_shown), (around(&self.after), is_shown)],
                );
            }
        }
        sort_distinct(&mut self.changes.stale_chunks);
    }
}

fn sort_distinct(places: &mut Vec<(i32, i32)>) {
    if cfg!(target_family = "wasm") {
        // The standard sort is quicker, but would be kilobytes more to download.
        *places = BinaryHeap::from(core::mem::take(places)).into_sorted_vec();
    } else {
        places.sort_unstable();
    }
    places.dedup();
}

fn append_with_apron(buffer: &mut Vec<u8>, terrain: &impl Terrain, part: Rect) {
    let (start, apron) = (buffer.len(), part.with_apron());
    buffer.resize(start + apron.area() as usize, 0);
    terrain.read(apron, &mut buffer[start..]);
}

/// Writes differences into [`Changes`].
pub(crate) struct Report<'a> {
    pub(crate) materials: &'a Materials,
    pub(crate) dice: Dice,
    pub(crate) chunks: ChunkSize,
    pub(crate) changes: &'a mut Changes,
}

impl Report<'_> {
    /// Compares one cell before and after.
    fn compare(&mut self, x: i32, y: i32, states: [(Neighbourhood<'_>, Shown); 2]) {
        let materials = self.materials;
        let [old, new] =
            states.map(|(around, shown)| if shown == Shown::Cell { around.at(0, 0) } else { 0 });
        let gone = materials.cell_planes(old).filter(|(_, plane)| !plane.holders.contains(new));
        for (id, plane) in gone.chain(materials.cell_planes(new)).chain(materials.dual_planes()) {
            let [was, is] = states.map(|(around, shown)| {
                shown.draws(plane.material.tiling).then(|| plane.shape(around)).flatten()
            });
            if was != is {
                self.look(x, y, id, plane, is);
            }
        }
        self.solidity(x, y, old, new);
    }

    /// The short way for one cell that held `old`, when all within two steps of it are there and
    /// none is its own neighbour. What changed follows from the rule, with nothing to compare.
    #[inline]
    pub(crate) fn one_cell(&mut self, x: i32, y: i32, old: u8, around: Neighbourhood<'_>) {
        let (materials, new) = (self.materials, around.at(0, 0));
        self.changes.clear();
        if old == new {
            return;
        }
        for (id, plane) in materials.cell_planes(old).filter(|(_, p)| !p.holders.contains(new)) {
            self.look(x, y, id, plane, None);
        }
        for (id, plane) in materials.cell_planes(new).filter(|(_, p)| !p.holders.contains(old)) {
            self.look(x, y, id, plane, plane.shape(around));
        }

        let notices = |(_, plane): &(u8, &Plane)| {
            plane.joins.contains(old) != plane.joins.contains(new)
                && plane.material.tiling == Tiling::Blob
        };
        for (dx, dy) in Side::ALL.map(Side::offset) {
            for (id, plane) in materials.planes_of(around.at(dx, dy)).filter(notices) {
                let tile = plane.tile(around.shifted(dx, dy));
                self.look(x + dx, y + dy, id, plane, Some(Shape::Blob(tile)));
            }
        }
        for (dx, dy) in Corner::ALL.map(Corner::offset) {
            for (id, plane) in materials.planes_of(around.at(dx, dy)).filter(notices) {
                // A diagonal neighbour reads this cell only through an open corner.
                if plane.joins.contains(around.at(dx, 0)) && plane.joins.contains(around.at(0, dy))
                {
                    let tile = plane.tile(around.shifted(dx, dy));
                    self.look(x + dx, y + dy, id, plane, Some(Shape::Blob(tile)));
                }
            }
        }

        for (id, plane) in materials.dual_planes() {
            if plane.holders.contains(old) != plane.holders.contains(new) {
                for (dx, dy) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                    self.look(x + dx, y + dy, id, plane, plane.shape(around.shifted(dx, dy)));
                }
            }
        }
        self.solidity(x, y, old, new);
    }

    #[inline]
    fn look(&mut self, x: i32, y: i32, material: u8, plane: &Plane, shape: Option<Shape>) {
        let look = shape.map(|shape| plane.dress(material, shape, self.dice, x, y));
        self.changes.looks.push(Change { x, y, material, look });
    }

    #[inline]
    fn solidity(&mut self, x: i32, y: i32, old: u8, new: u8) {
        if self.materials.is_solid(old) != self.materials.is_solid(new) {
            let chunk = self.chunks.chunk_of(x, y);
            if self.changes.stale_chunks.last() != Some(&chunk) {
                self.changes.stale_chunks.push(chunk);
            }
        }
    }
}
