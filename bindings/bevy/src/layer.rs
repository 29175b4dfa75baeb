//! The cells that a game edits.

use std::collections::BTreeSet;

use bevy::prelude::*;
use tilewright::{Error, Map, Projection, Rect as Area, Terrain};

use crate::{Tileset, meshes::blocks};

/// One layer of a [`Tilemap`](crate::Tilemap), on a child of its entity.
///
/// A cell is 0 or a material's id, and cell (0, 0) is the top left one. Positions are in the
/// entity's own space: pixels from the top left of that cell's box, so y is negative on the map.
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
    pub(crate) blocks: BTreeSet<(i32, i32)>,
    /// The cells that were written, for the layers that read this one.
    edited: Vec<Area>,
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
        self.note_changes();
        self.pending.edited.extend(written);
    }

    fn note_changes(&mut self) {
        let (projection, changes) = (self.projection(), self.map.changes());
        let (size, cell, pending) =
            (Self::CHUNK_SIZE as i32, projection.cell_size(), &mut self.pending);
        pending.outlines.extend(changes.stale_chunks());
        if self.tileset.fits_chunks() {
            pending.tiles.extend(changes.looks().iter().map(|it| (it.x / size, it.y / size)));
        } else {
            // A dual-grid tile lies between its cell and those before it.
            let around = changes.looks().iter().map(|it| Area::new(it.x - 1, it.y - 1, 2, 2));
            pending.blocks.extend(around.flat_map(|it| blocks(projection.art_bounds(it), cell)));
        }
        for decal in changes.removed_decals().iter().chain(changes.added_decals()) {
            let ((x, y), (width, height)) = (projection.decal(decal), decal.size);
            pending.blocks.extend(blocks(Area::new(x as i32, y as i32, width, height), cell));
        }
    }

    /// Catches up with another layer that its rules read.
    fn follow(&mut self, source: &Self) -> Result<(), Error> {
        if self.pending.everything || source.pending.everything {
            self.map = self.map.clone().with_other_layer(&source.name, &source.map)?;
            self.pending.everything = true;
            return Ok(());
        }
        for &area in &source.pending.edited {
            self.map.follow(&source.name, &source.map, area)?;
            self.note_changes();
        }
        Ok(())
    }

    /// The cell at a position, or `None` if that is off the map.
    pub fn cell_at(&self, position: Vec2) -> Option<IVec2> {
        let (x, y) = (position.x.floor() as i64, (-position.y).floor() as i64);
        let cell = self.projection().cell_at(x, y).into();
        (position.is_finite() && self.get(cell).is_some()).then_some(cell)
    }

    /// The position of the middle of a cell.
    pub fn position_of(&self, cell: IVec2) -> Vec2 {
        let half = self.tileset.cell_size().as_vec2() * Vec2::new(0.5, -0.5);
        position(self.projection().position(cell.x, cell.y)) + half
    }

    /// The four or six cells that share a side with this one, clockwise. They may lie off the map.
    pub fn neighbours(&self, cell: IVec2) -> impl Iterator<Item = IVec2> + use<> {
        self.projection().neighbours(cell.x, cell.y).map(IVec2::from)
    }

    /// Where its cells lie, in pixels with y growing downwards.
    pub fn projection(&self) -> Projection {
        let (x, y) = self.map.origin();
        self.tileset.0.project.art().projection().with_origin(x, y)
    }
}

/// The position of a pixel: this is where y turns over.
pub(crate) fn position((x, y): (i64, i64)) -> Vec2 {
    Vec2::new(x as f32, -y as f32)
}

/// Passes each layer's edits on to those of its map whose rules read it.
pub(crate) fn follow(
    maps: Query<&Children>,
    mut layers: Query<(Entity, &ChildOf, &mut TileLayer)>,
) {
    let changed = layers.iter_mut().filter(|(.., layer)| layer.is_changed());
    let changed: Vec<_> = changed.map(|(entity, map, _)| (entity, map.parent())).collect();
    for (entity, map) in changed {
        for &sibling in maps.get(map).into_iter().flatten() {
            let Ok([(.., source), (.., mut reader)]) = layers.get_many_mut([entity, sibling])
            else {
                continue;
            };
            if reader.map().rules().is_some_and(|it| it.other_layers().contains(&source.name))
                && let Err(error) = reader.follow(&source)
            {
                error!("the rules of the layer {:?} cannot be run: {error}", reader.name);
            }
        }
    }
}
