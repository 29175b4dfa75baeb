//! A level of an LDtk project, which gives the editor's tiles as it is edited.

use std::{ffi::c_char, mem::MaybeUninit, ptr};

use tilewright::Rect;
use tilewright_formats::ldtk::{Changes, Layer, Level, Tile, Tileset};

use super::{Texts, TwFlip, TwLdtk, decals::flip, project::no_such};
use crate::{
    TwEdit, TwPoint, TwRect, TwStatus,
    arguments::{create, input, lend, refill, required, with},
    edit::unlisted,
    status::Result,
};

/// One level of an LDtk project. Its layers count from 0 at the back, without those of entities.
#[derive(Debug)]
pub struct TwLevel {
    level: Level,
    names: Texts,
    pictures: Texts,
    was_edited: bool,
    shown: Vec<TwLevelTile>,
    removed: Vec<TwLevelTile>,
    added: Vec<TwLevelTile>,
}

/// The size of a layer of a level, and how it is shown.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TwLevelLayer {
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    /// The side of a cell, in pixels.
    pub cell_size: u32,
    /// Pixels from the level's top left to its own.
    pub offset: TwPoint,
    /// Of all its tiles, from 0, unseen, to 255, as drawn.
    pub opacity: u32,
    /// 1 if the editor shows it, or else 0.
    pub is_visible: u32,
}

/// One tile of a level. Tiles are drawn in the order of their first six fields, which no two have
/// all alike.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TwLevelTile {
    /// Its layer.
    pub layer: u32,
    /// Its rule's turn to be drawn.
    pub turn: u32,
    /// The row of the cell that it was placed for.
    pub y: i32,
    /// The column of that cell.
    pub x: i32,
    /// Which of the rule's flips placed it.
    pub way: u32,
    /// Its turn among those that were placed together.
    pub serial: u32,
    /// Its number in the tileset.
    pub id: u32,
    /// The pixel of the layer at which its top left goes.
    pub position: TwPoint,
    /// The pixels to take from the layer's picture.
    pub source: TwRect,
    /// How they are mirrored.
    pub flip: TwFlip,
    /// From 0, unseen, to 255, as drawn. The layer's comes on top.
    pub opacity: u32,
}

impl TwLevel {
    fn new(level: Level) -> Self {
        let pictures = level.layers().iter().map(|it| it.tileset().and_then(Tileset::path));
        Self {
            names: Texts::new(level.layers().iter().map(Layer::name)),
            pictures: Texts::new(pictures.map(Option::unwrap_or_default)),
            level,
            was_edited: false,
            shown: Vec::new(),
            removed: Vec::new(),
            added: Vec::new(),
        }
    }
}

fn layer_at(level: &Level, index: usize) -> Result<&Layer> {
    level.layers().get(index).ok_or_else(|| no_such("layer", index, level.layers().len()))
}

fn in_255ths(share: f64) -> u32 {
    (share * 255.0).round() as u32
}

fn spelt(level: &Level, tile: Tile) -> TwLevelTile {
    let side = level.layers()[tile.layer].tileset().map_or(0, Tileset::tile_size);
    TwLevelTile {
        layer: tile.layer as u32,
        turn: tile.turn.into(),
        y: tile.y,
        x: tile.x,
        way: tile.way.into(),
        serial: tile.serial,
        id: tile.id,
        position: tile.position.into(),
        source: Rect::new(tile.source.0 as i32, tile.source.1 as i32, side, side).into(),
        flip: flip(tile.flip),
        opacity: in_255ths(tile.alpha()),
    }
}

/// Copies a level of a project, counting from 0, as it was saved.
#[unsafe(no_mangle)]
pub extern "C" fn tw_level_new(
    ldtk: Option<&TwLdtk>,
    index: usize,
    out: Option<&mut MaybeUninit<*mut TwLevel>>,
) -> TwStatus {
    create(out, || {
        let levels = required(ldtk, "ldtk")?.project.levels();
        let level = levels.get(index).ok_or_else(|| no_such("level", index, levels.len()))?;
        Ok(TwLevel::new(level.clone()))
    })
}

/// Makes an empty level of any size in pixels, with the layers and rules of `like`, for a game to
/// generate. `seed` deals the dice of every layer.
#[unsafe(no_mangle)]
pub extern "C" fn tw_level_blank(
    like: Option<&TwLevel>,
    width: u32,
    height: u32,
    seed: u32,
    out: Option<&mut MaybeUninit<*mut TwLevel>>,
) -> TwStatus {
    create(out, || Ok(TwLevel::new(required(like, "like")?.level.blank((width, height), seed)?)))
}

/// Frees a level, and the names and lists that it has lent.
#[unsafe(no_mangle)]
pub extern "C" fn tw_level_free(level: Option<Box<TwLevel>>) {
    drop(level);
}

/// Gives the pixels of its world that a level covers.
#[unsafe(no_mangle)]
pub extern "C" fn tw_level_area(
    level: Option<&TwLevel>,
    out: Option<&mut MaybeUninit<TwRect>>,
) -> TwStatus {
    with(level, |TwLevel { level, .. }| {
        let ((x, y), (width, height)) = (level.position(), level.size());
        required(out, "out")?.write(TwRect { x, y, width, height });
        Ok(())
    })
}

/// The identifier of a layer, or NULL past the last.
#[unsafe(no_mangle)]
pub extern "C" fn tw_level_layer_name(level: Option<&TwLevel>, layer: usize) -> *const c_char {
    level.map_or(ptr::null(), |level| level.names.get(layer))
}

/// The path of a layer's picture, joined to the project's folder. It is "" if the layer has none,
/// and NULL past the last.
#[unsafe(no_mangle)]
pub extern "C" fn tw_level_layer_picture(level: Option<&TwLevel>, layer: usize) -> *const c_char {
    level.map_or(ptr::null(), |level| level.pictures.get(layer))
}

/// Describes a layer.
#[unsafe(no_mangle)]
pub extern "C" fn tw_level_layer(
    level: Option<&TwLevel>,
    layer: usize,
    out: Option<&mut MaybeUninit<TwLevelLayer>>,
) -> TwStatus {
    with(level, |TwLevel { level, .. }| {
        let layer = layer_at(level, layer)?;
        required(out, "out")?.write(TwLevelLayer {
            width: layer.size().0,
            height: layer.size().1,
            cell_size: layer.cell_size(),
            offset: layer.offset().into(),
            opacity: in_255ths(layer.opacity()),
            is_visible: layer.is_visible().into(),
        });
        Ok(())
    })
}

/// The value in a cell of an IntGrid layer, 0 if it is empty, or -1 if there is no such cell.
#[unsafe(no_mangle)]
pub extern "C" fn tw_level_get(level: Option<&TwLevel>, layer: usize, x: i32, y: i32) -> i32 {
    let value = level.and_then(|it| it.level.layers().get(layer)?.get(x, y));
    value.and_then(|value| value.try_into().ok()).unwrap_or(-1)
}

/// Sets one cell of an IntGrid layer to a value, or to 0. Every layer that reads it follows.
#[unsafe(no_mangle)]
pub extern "C" fn tw_level_set(
    level: Option<&mut TwLevel>,
    layer: usize,
    x: i32,
    y: i32,
    value: u32,
) -> TwStatus {
    // SAFETY: this is one edit.
    unsafe { tw_level_set_many(level, layer, &TwEdit { x, y, cell: value }, 1) }
}

/// Makes `count` edits to an IntGrid layer in turn, as one. If any is refused, none is made.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_level_set_many(
    level: Option<&mut TwLevel>,
    layer: usize,
    edits: *const TwEdit,
    count: usize,
) -> TwStatus {
    with(level, |TwLevel { level, was_edited, .. }| {
        *was_edited = false;
        // SAFETY: the header asks for a buffer of the length given.
        let edits = unsafe { input(edits, count, count as u64, "edits") }?;
        let name = layer_at(level, layer)?.name().to_owned();
        level.set_many(&name, edits.iter().map(|edit| (edit.x, edit.y, edit.cell)))?;
        *was_edited = true;
        Ok(())
    })
}

/// Lends the tiles that are placed for the cells of `area` on one layer, wherever they lie, from
/// back to front.
#[unsafe(no_mangle)]
pub extern "C" fn tw_level_tiles(
    level: Option<&mut TwLevel>,
    layer: usize,
    area: TwRect,
    out: Option<&mut MaybeUninit<*const TwLevelTile>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> TwStatus {
    lend(out, count, || {
        let TwLevel { level, shown, .. } = required(level, "level")?;
        let mut room = Ok(());
        shown.clear();
        layer_at(level, layer)?.tiles_of(area.into(), |tile| {
            if room.is_ok() {
                room = shown.try_reserve(1).map(|()| shown.push(spelt(level, tile)));
            }
        });
        room?;
        Ok(shown)
    })
}

/// Lends each tile that the last edit took away, on any layer, in drawing order. Apply these first.
#[unsafe(no_mangle)]
pub extern "C" fn tw_level_removed_tiles(
    level: Option<&mut TwLevel>,
    out: Option<&mut MaybeUninit<*const TwLevelTile>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> TwStatus {
    lend(out, count, || changed(level, false))
}

/// Lends each tile that the last edit added, on any layer, in drawing order.
#[unsafe(no_mangle)]
pub extern "C" fn tw_level_added_tiles(
    level: Option<&mut TwLevel>,
    out: Option<&mut MaybeUninit<*const TwLevelTile>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> TwStatus {
    lend(out, count, || changed(level, true))
}

fn changed(level: Option<&mut TwLevel>, is_added: bool) -> Result<&[TwLevelTile]> {
    let TwLevel { level, was_edited, removed, added, .. } = required(level, "level")?;
    let (list, lent): (fn(&Changes) -> &[Tile], _) =
        if is_added { (Changes::added, added) } else { (Changes::removed, removed) };
    let tiles = if *was_edited { list(level.changes()) } else { &[] };
    refill(lent, tiles.iter().map(|&tile| spelt(level, tile))).map_err(unlisted)?;
    Ok(lent)
}
