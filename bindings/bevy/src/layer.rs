//! The cells that a game edits.

use std::collections::BTreeSet;

use bevy::prelude::*;
use tilewright::{Changes, Error, Map, Rect as Area, Terrain};

use crate::Tileset;

/// One layer of a [`Tilemap`](crate::Tilemap), on a child of its entity.
///
/// A cell is 0 or a material's id, and cell (0, 0) is the top left one. Positions are in the
/// entity's own space: pixels from the map's top left corner, so y is negative on the map.
#[derive(Component, Debug)]
pub struct TileLayer {
    map: Map,
    /// What the rules of other layers call it, even if the game changes its `Name`.
    pub(crate) name: String,
    pub(crate) tileset: Tileset,
    pub(crate) pending: Pending,
}

/// What has yet to be passed on.
#[derive(Debug, Default)]
pub(crate) struct Pending {
    /// The layer is new or reloaded, so no chunk that was drawn before can stay.
    pub(crate) everything: bool,
    pub(crate) tiles: BTreeSet<(i32, i32)>,
    pub(crate) outlines: BTreeSet<(i32, i32)>,
    pub(crate) decals: BTreeSet<(i32, i32)>,
    /// The cells that were written, for the layers that read this one.
    edited: Vec<Area>,
}

impl Pending {
    fn note(&mut self, changes: &Changes, tile: UVec2) {
        let size = TileLayer::CHUNK_SIZE as i32;
        self.tiles.extend(changes.looks().iter().map(|look| (look.x / size, look.y / size)));
        self.outlines.extend(changes.stale_chunks());
        for decal in changes.removed_decals().iter().chain(changes.added_decals()) {
            let cells = decal.cells(tile.into()).cells();
            self.decals.extend(cells.map(|(x, y)| (x.div_euclid(size), y.div_euclid(size))));
        }
    }
}

impl TileLayer {
    /// The side of a chunk, in cells, for drawing and for outlines.
    pub const CHUNK_SIZE: u32 = 32;

    pub(crate) fn new(name: &str, map: Map, tileset: Tileset) -> Self {
        debug_assert_eq!(map.chunk_size(), Self::CHUNK_SIZE);
        let pending = Pending { everything: true, ..default() };
        Self { map, name: name.to_owned(), tileset, pending }
    }

    /// The cells and materials, to read or to save.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The number of columns and rows.
    pub fn size(&self) -> UVec2 {
        UVec2::new(self.map.grid().width(), self.map.grid().height())
    }

    /// The size of a tile, in pixels.
    pub fn tile_size(&self) -> UVec2 {
        self.tileset.tile_size()
    }

    /// The id of the material with this name.
    pub fn material(&self, name: &str) -> Option<u8> {
        self.map.materials().id(name)
    }

    /// What a cell holds, or `None` if it is off the map.
    pub fn get(&self, cell: IVec2) -> Option<u8> {
        self.map.get(cell.x, cell.y)
    }

    /// Sets one cell to a material, or to 0. Decals follow, here and on the layers that read this.
    pub fn set(&mut self, cell: IVec2, material: u8) -> Result<(), Error> {
        self.map.set(cell.x, cell.y, material)?;
        self.note_edit([Area::new(cell.x, cell.y, 1, 1)]);
        Ok(())
    }

    /// Sets `size` columns and rows from the cell `top_left`. All must lie on the map.
    pub fn fill(&mut self, top_left: IVec2, size: UVec2, material: u8) -> Result<(), Error> {
        let area = Area::new(top_left.x, top_left.y, size.x, size.y);
        self.map.fill(area, material)?;
        self.note_edit([area]);
        Ok(())
    }

    /// Sets each cell in turn. If one is refused, none is set.
    pub fn set_many(&mut self, edits: impl IntoIterator<Item = (IVec2, u8)>) -> Result<(), Error> {
        let edits = Vec::from_iter(edits);
        self.map.set_many(edits.iter().map(|&(cell, material)| (cell.x, cell.y, material)))?;
        self.note_edit(edits.iter().map(|(cell, _)| Area::new(cell.x, cell.y, 1, 1)));
        Ok(())
    }

    fn note_edit(&mut self, written: impl IntoIterator<Item = Area>) {
        self.pending.note(self.map.changes(), self.tileset.tile_size());
        self.pending.edited.extend(written);
    }

    /// Catches up with another layer that its rules read.
    pub(crate) fn follow(&mut self, source: &Self) -> Result<(), Error> {
        if self.pending.everything || source.pending.everything {
            self.map = self.map.clone().with_other_layer(&source.name, &source.map)?;
            self.pending.everything = true;
            return Ok(());
        }
        for &area in &source.pending.edited {
            let changes = self.map.follow(&source.name, &source.map, area)?;
            self.pending.note(changes, self.tileset.tile_size());
        }
        Ok(())
    }

    /// The cell at a position, or `None` if that is off the map.
    pub fn cell_at(&self, position: Vec2) -> Option<IVec2> {
        let cell = (position / self.step()).floor().as_ivec2();
        (position.is_finite() && self.get(cell).is_some()).then_some(cell)
    }

    /// The position of the middle of a cell.
    pub fn position_of(&self, cell: IVec2) -> Vec2 {
        (cell.as_vec2() + 0.5) * self.step()
    }

    /// From one cell to the next, across and down: this is where y turns over.
    pub(crate) fn step(&self) -> Vec2 {
        self.tile_size().as_vec2() * Vec2::new(1.0, -1.0)
    }
}
