//! Reading and editing cells, and learning what an edit changed.

use std::mem::MaybeUninit;

use tilewright::{Change, Changes, Grid, Rect, Sprite, Terrain};

use crate::{
    TW_ERROR_MATERIAL, TW_ERROR_MEMORY, TW_ERROR_OUT_OF_BOUNDS, TwPoint, TwRect, TwSprite,
    TwStatus, TwTerrain,
    arguments::{input, lend, output, refill, required, with},
    status::{Failure, Result},
    terrain::{Kind, either},
};

/// One edit of a batch.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TwEdit {
    /// The cell's column.
    pub x: i32,
    /// The cell's row.
    pub y: i32,
    /// A material, or 0.
    pub cell: u32,
}

/// The memory in which the last edit's changes are lent.
#[derive(Debug, Default)]
pub(crate) struct LastEdit {
    pub(crate) was_made: bool,
    lent_changes: Vec<TwSprite>,
    lent_chunks: Vec<TwPoint>,
}

impl LastEdit {
    pub(crate) fn changes<'a>(&self, kind: &'a Kind) -> Option<&'a Changes> {
        self.was_made.then(|| either!(kind, it => it.changes()))
    }
}

/// Runs the body of a function that edits.
pub(crate) fn edit(
    terrain: Option<&mut TwTerrain>,
    body: impl FnOnce(&mut Kind) -> Result<&Changes>,
) -> TwStatus {
    with(terrain, |TwTerrain { kind, last_edit, .. }| {
        let outcome = body(kind).map(drop);
        last_edit.was_made = outcome.is_ok();
        outcome
    })
}

pub(crate) fn unlisted(_: Failure) -> Failure {
    Failure::new(TW_ERROR_MEMORY, "the edit was made, but there is no memory to list its changes")
}

/// The cell at `(x, y)`, or -1 if it is off the map, is not loaded, or `terrain` is NULL.
#[unsafe(no_mangle)]
pub extern "C" fn tw_terrain_get(terrain: Option<&TwTerrain>, x: i32, y: i32) -> i32 {
    terrain.and_then(|terrain| either!(&terrain.kind, it => it.get(x, y))).map_or(-1, i32::from)
}

/// Copies out the cells of `area`, row by row: what to save. All must be on the map, or loaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_terrain_cells(
    terrain: Option<&TwTerrain>,
    area: TwRect,
    cells: *mut u8,
    cells_len: usize,
) -> TwStatus {
    with(terrain, |terrain| {
        let area = Rect::from(area);
        Grid::check_size(area.width.into(), area.height.into())?;
        // SAFETY: the header asks for a buffer of the length given.
        let cells = unsafe { output(cells, cells_len, area.area(), "cells", &[]) }?;
        let mut found = area.cells().map(|(x, y)| either!(&terrain.kind, it => it.get(x, y)));
        for cell in cells {
            *cell = found.next().flatten().ok_or_else(|| {
                let message = format!("some of the area {area} is off the map, or not loaded");
                Failure::new(TW_ERROR_OUT_OF_BOUNDS, message)
            })?;
        }
        Ok(())
    })
}

/// Sets one cell to a material, or to 0.
#[unsafe(no_mangle)]
pub extern "C" fn tw_terrain_set(
    terrain: Option<&mut TwTerrain>,
    x: i32,
    y: i32,
    cell: u8,
) -> TwStatus {
    edit(terrain, |kind| Ok(either!(kind, it => it.set(x, y, cell))?))
}

/// Sets every cell of a rectangle, all of which must be on the map, or loaded.
#[unsafe(no_mangle)]
pub extern "C" fn tw_terrain_fill(
    terrain: Option<&mut TwTerrain>,
    area: TwRect,
    cell: u8,
) -> TwStatus {
    edit(terrain, |kind| Ok(either!(kind, it => it.fill(area.into(), cell))?))
}

/// Makes `count` edits in turn, as one. If any is refused, none is made.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_terrain_set_many(
    terrain: Option<&mut TwTerrain>,
    edits: *const TwEdit,
    count: usize,
) -> TwStatus {
    edit(terrain, |kind| {
        // SAFETY: the header asks for a buffer of the length given.
        let edits = unsafe { input(edits, count, count as u64, "edits") }?;
        if let Some(TwEdit { cell, .. }) = edits.iter().find(|edit| edit.cell > u8::MAX.into()) {
            return Err(Failure::new(TW_ERROR_MATERIAL, format!("a cell is 0 to 255, not {cell}")));
        }
        let edits = edits.iter().map(|edit| (edit.x, edit.y, edit.cell as u8));
        Ok(either!(kind, it => it.set_many(edits))?)
    })
}

/// Loads or replaces the chunk at `(x, y)`, counted in chunks, from a copy of its cells. This is
/// an edit, and changes the borders of its neighbours too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_world_load(
    world: Option<&mut TwTerrain>,
    x: i32,
    y: i32,
    cells: *const u8,
    cells_len: usize,
) -> TwStatus {
    edit(world, |kind| {
        let world = kind.world()?;
        let needed = u64::from(world.chunk_size()).pow(2);
        // SAFETY: the header asks for a buffer of the length given.
        Ok(world.load((x, y), unsafe { input(cells, cells_len, needed, "cells") }?)?)
    })
}

/// Forgets the chunk at `(x, y)`, if it is loaded. This is an edit.
#[unsafe(no_mangle)]
pub extern "C" fn tw_world_unload(world: Option<&mut TwTerrain>, x: i32, y: i32) -> TwStatus {
    edit(world, |kind| Ok(kind.world()?.unload((x, y))?))
}

/// Lends each cell and material whose look the last edit changed, once, in no set order. One that
/// has gone has an `index` of -1; a refused edit has none.
#[unsafe(no_mangle)]
pub extern "C" fn tw_terrain_changes(
    terrain: Option<&mut TwTerrain>,
    out: Option<&mut MaybeUninit<*const TwSprite>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> TwStatus {
    lend(out, count, || {
        let TwTerrain { kind, last_edit, drawing, .. } = required(terrain, "terrain")?;
        let looks = last_edit.changes(kind).map(Changes::looks).unwrap_or_default();
        let sprites = looks.iter().map(|&Change { x, y, material, look, .. }| {
            let shown = |look| drawing.planes.sprite(Sprite::new(x, y, look));
            look.map_or_else(|| drawing.planes.gone(x, y, material), shown)
        });
        refill(&mut last_edit.lent_changes, sprites).map_err(unlisted)?;
        Ok(&last_edit.lent_changes)
    })
}

/// Lends each chunk whose solid cells or slopes the last edit changed: its outlines need making again.
#[unsafe(no_mangle)]
pub extern "C" fn tw_terrain_stale_chunks(
    terrain: Option<&mut TwTerrain>,
    out: Option<&mut MaybeUninit<*const TwPoint>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> TwStatus {
    lend(out, count, || {
        let TwTerrain { kind, last_edit, .. } = required(terrain, "terrain")?;
        let chunks = last_edit.changes(kind).map(Changes::stale_chunks).unwrap_or_default();
        refill(&mut last_edit.lent_chunks, chunks.iter().map(|&chunk| chunk.into()))
            .map_err(unlisted)?;
        Ok(&last_edit.lent_chunks)
    })
}
