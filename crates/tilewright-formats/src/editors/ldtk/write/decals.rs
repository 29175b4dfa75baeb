//! Decals in LDtk: hand-placed tiles on the grid, and entities off it.
//!
//! LDtk stacks the tiles of a cell, so each [`Run`] of decals is one layer. It puts a tile that is
//! off the grid back on it, so those are entities, with a definition for each piece.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::{
    editors::ldtk::MARK,
    export::{Atlas, PlacedPiece, Run, SceneLayer},
};

const COLOUR: &str = "#94D9B3";

/// The runs that any of these layers has, lowest first, each with the end of its layer's mark.
pub(crate) fn runs<'s>(layers: impl Iterator<Item = &'s SceneLayer<'s>>) -> Vec<(Run, String)> {
    let (all, mut counts) = (layers.flat_map(|layer| &layer.decals).map(|it| it.run), [0; 2]);
    let numbered = BTreeSet::from_iter(all).into_iter().map(|run| {
        let count = &mut counts[usize::from(run.is_on_grid)];
        *count += 1;
        (run, format!("{} {count}", run.name()))
    });
    numbered.collect()
}

/// The slots that are placed as entities.
pub(crate) fn entity_slots<'s>(layers: impl Iterator<Item = &'s SceneLayer<'s>>) -> BTreeSet<u32> {
    let sprites = layers.flat_map(|layer| &layer.decals).filter(|decals| !decals.run.is_on_grid);
    sprites.flat_map(|decals| &decals.pieces).map(|piece| piece.slot).collect()
}

/// The type of a run's layer, and the list in which an instance of it holds the pieces.
pub(crate) fn kind(run: Run) -> (&'static str, &'static str) {
    if run.is_on_grid { ("Tiles", "gridTiles") } else { ("Entities", "entityInstances") }
}

/// From back to front.
pub(crate) fn pieces<'s>(
    layer: &'s SceneLayer<'_>,
    run: Run,
) -> impl Iterator<Item = PlacedPiece> + use<'s> {
    let layers = layer.decals.iter().filter(move |decals| decals.run == run);
    layers.flat_map(|decals| &decals.pieces).copied()
}

pub(crate) fn grid_tile(
    atlas: &Atlas<'_>,
    PlacedPiece { at, slot, .. }: PlacedPiece,
    columns: u32,
) -> Value {
    let (side, cell) = (atlas.geometry.tile.0 as i32, at.1 as u32 * columns + at.0 as u32);
    json!({
        "px": [at.0 * side, at.1 * side], "src": atlas.geometry.pixel(slot), "f": 0, "t": slot,
        "d": [cell], "a": 1,
    })
}

pub(crate) fn entity_name(slot: u32) -> String {
    format!("Prop_{slot}")
}

/// The `doc` of its definition.
pub(crate) fn entity_mark(slot: impl std::fmt::Display) -> String {
    format!("{MARK}: tile {slot}")
}

pub(crate) fn tile_rect(atlas: &Atlas<'_>, tileset: u32, slot: u32) -> Value {
    let ((x, y), side) = (atlas.geometry.pixel(slot), atlas.geometry.tile.0);
    json!({ "tilesetUid": tileset, "x": x, "y": y, "w": side, "h": side })
}

pub(crate) fn entity_definition(uid: u32, identifier: &str, slot: u32, rect: &Value) -> Value {
    json!({
        "uid": uid, "identifier": identifier, "width": rect["w"], "height": rect["h"],
        "tilesetId": rect["tilesetUid"], "tileRect": rect, "tags": ["decal"], "color": COLOUR,
        "renderMode": "Tile", "tileRenderMode": "FitInside", "tileOpacity": 1, "fillOpacity": 0,
        "lineOpacity": 0, "hollow": false, "showName": false, "pivotX": 0, "pivotY": 0,
        "allowOutOfBounds": true, "exportToToc": false, "resizableX": false, "resizableY": false,
        "keepAspectRatio": false, "maxCount": 0, "limitScope": "PerLevel",
        "limitBehavior": "MoveLastOne", "nineSliceBorders": [], "fieldDefs": [], "doc": entity_mark(slot),
        "uiTileRect": null, "minWidth": null, "maxWidth": null, "minHeight": null, "maxHeight": null,
    })
}

/// An instance of `definition`, in a level whose top left is at `origin` in its world.
pub(crate) fn entity(
    definition: &Value,
    iid: &str,
    (x, y): (i32, i32),
    origin: (i64, i64),
) -> Value {
    let side = definition["width"].as_i64().unwrap_or(1);
    let (x, y) = (i64::from(x), i64::from(y));
    json!({
        "iid": iid, "defUid": definition["uid"], "__identifier": definition["identifier"],
        "px": [x, y], "__grid": [x / side, y / side], "__worldX": origin.0 + x, "__worldY": origin.1 + y,
        "width": side, "height": side, "__pivot": [0, 0], "__tags": definition["tags"],
        "__tile": definition["tileRect"], "__smartColor": COLOUR, "fieldInstances": [],
    })
}
