//! Turns cells that differ into looks that differ.

use crate::{
    Change, Changes, Corner, Error, Materials, Shape, Side, Tiling,
    error::try_reserve,
    material::{Dice, Neighbourhood, Plane},
    terrain::{ChunkSize, Shown},
};

/// Writes differences into [`Changes`].
pub(crate) struct Differ<'a> {
    pub(crate) materials: &'a Materials,
    pub(crate) dice: Dice,
    pub(crate) chunks: ChunkSize,
    pub(crate) changes: &'a mut Changes,
}

impl Differ<'_> {
    /// Compares one cell before and after.
    pub(crate) fn compare(
        &mut self,
        x: i32,
        y: i32,
        states: [(Neighbourhood<'_>, Shown); 2],
    ) -> Result<(), Error> {
        let (materials, place) = (self.materials, self.dice.place(x, y));
        let [old, new] =
            states.map(|(around, shown)| if shown == Shown::Cell { around.at(0, 0) } else { 0 });
        let gone = materials.cell_planes(old).filter(|(_, plane)| !plane.holders.contains(new));
        for (id, plane) in gone.chain(materials.cell_planes(new)).chain(materials.dual_planes()) {
            let [was, is] = states.map(|(around, shown)| {
                shown.draws(plane.material.tiling).then(|| plane.shape(around, place)).flatten()
            });
            if was != is {
                try_reserve(&mut self.changes.looks, 1)?;
                self.look(x, y, id, plane, is);
            }
        }
        try_reserve(&mut self.changes.stale_chunks, 1)?;
        self.solidity(x, y, old, new);
        Ok(())
    }

    /// The short way for one cell that held `old`, when all within two steps of it are there and
    /// none is its own neighbour. What changed follows from the rule, with nothing to compare.
    #[inline]
    pub(crate) fn one_cell(&mut self, x: i32, y: i32, old: u8, around: Neighbourhood<'_>) {
        let (materials, new) = (self.materials, around.at(0, 0));
        if old == new {
            return;
        }
        for (id, plane) in materials.cell_planes(old).filter(|(_, p)| !p.holders.contains(new)) {
            self.look(x, y, id, plane, None);
        }
        for (id, plane) in materials.cell_planes(new).filter(|(_, p)| !p.holders.contains(old)) {
            self.solved(x, y, id, plane, around);
        }
        if materials.grid().is_hex() {
            self.round_hex(x, y, old, around);
        } else {
            self.round_square(x, y, old, around);
        }
        self.solidity(x, y, old, new);
    }

    #[inline]
    fn round_square(&mut self, x: i32, y: i32, old: u8, around: Neighbourhood<'_>) {
        let (materials, new) = (self.materials, around.at(0, 0));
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
                    self.solved(x + dx, y + dy, id, plane, around.shifted(dx, dy));
                }
            }
        }
    }

    #[inline(never)]
    fn round_hex(&mut self, x: i32, y: i32, old: u8, around: Neighbourhood<'_>) {
        let (materials, new, place) = (self.materials, around.at(0, 0), self.dice.place(x, y));
        let steps = materials.grid().steps(place.0, place.1);
        let notices = |(_, plane): &(u8, &Plane)| {
            plane.joins.contains(old) != plane.joins.contains(new)
                && plane.material.tiling != Tiling::Single
        };
        for &(dx, dy) in steps {
            for (id, plane) in materials.cell_planes(around.at(dx, dy)).filter(notices) {
                self.solved(x + dx, y + dy, id, plane, around.shifted(dx, dy));
            }
        }
        for (id, plane) in materials.dual_planes().filter(notices) {
            for &(dx, dy) in steps.iter().chain(&[(0, 0)]) {
                self.solved(x + dx, y + dy, id, plane, around.shifted(dx, dy));
            }
        }
    }

    #[inline]
    fn solved(&mut self, x: i32, y: i32, id: u8, plane: &Plane, around: Neighbourhood<'_>) {
        self.look(x, y, id, plane, plane.shape(around, self.dice.place(x, y)));
    }

    #[inline]
    fn look(&mut self, x: i32, y: i32, material: u8, plane: &Plane, shape: Option<Shape>) {
        let look = shape.map(|shape| plane.pick_variant(material, shape, self.dice, x, y));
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
