//! LDtk's own rules, on projects built in the tests.
#![recursion_limit = "256"]

mod drawing;
mod generated;
mod interpreter;
mod loading;
mod updating;

use serde_json::{Value, json};
use tilewright_formats::{
    NoFiles,
    ldtk::{Level, Project, Tile},
};

/// `base`, with the members of `changes` in place of its own.
fn with(mut base: Value, changes: Value) -> Value {
    base.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    base
}

/// A rule that puts tile 1 on each wall, but for `changes`.
fn rule(uid: u32, changes: Value) -> Value {
    let rule = json!({
        "uid": uid, "active": true, "size": 1, "pattern": [1], "tileRectsIds": [[1]], "alpha": 1,
        "chance": 1, "breakOnMatch": true, "flipX": false, "flipY": false, "xModulo": 1,
        "yModulo": 1, "xOffset": 0, "yOffset": 0, "tileXOffset": 0, "tileYOffset": 0,
        "tileRandomXMin": 0, "tileRandomXMax": 0, "tileRandomYMin": 0, "tileRandomYMax": 0,
        "checker": "None", "tileMode": "Single", "pivotX": 0, "pivotY": 0, "outOfBoundsValue": null,
        "perlinActive": false, "perlinSeed": 0, "perlinScale": 0.2, "perlinOctaves": 2,
    });
    with(rule, changes)
}

fn group(uid: u32, rules: impl IntoIterator<Item = Value>) -> Value {
    json!({ "uid": uid, "active": true, "isOptional": false, "rules": Value::from_iter(rules) })
}

fn instance(uid: u32, (columns, rows): (usize, usize), cells: &[u32]) -> Value {
    json!({
        "layerDefUid": uid, "__cWid": columns, "__cHei": rows, "seed": 1_234_567 * uid,
        "intGridCsv": cells, "autoLayerTiles": [], "gridTiles": [], "optionalRules": [],
    })
}

/// One level, with the IntGrid "Walls" (1), and over it the auto-layer "Trim" (2) and the tiles
/// "Hand" (3). Cells are 2 pixels wide, and the tileset has 4x4 tiles, of which 0 to 3 are opaque.
fn project(columns: usize, cells: &[u32], groups: impl IntoIterator<Item = Value>) -> Value {
    let size = (columns, cells.len() / columns);
    let layer = |uid: u32, name: &str, kind: &str| {
        json!({
            "uid": uid, "identifier": name, "__type": kind, "type": kind, "gridSize": 2,
            "tilesetDefUid": 9, "autoRuleGroups": [], "intGridValues": [],
        })
    };
    let values = json!([
        { "value": 1, "identifier": "wall", "color": "#102030", "groupUid": 1 },
        { "value": 2, "identifier": "water", "color": "#0000FF", "groupUid": 0 },
        { "value": 700, "identifier": null, "color": "#00FF00", "groupUid": 1 },
    ]);
    let walls = json!({ "intGridValues": values, "autoRuleGroups": Value::from_iter(groups) });
    json!({
        "jsonVersion": "1.5.3", "worldLayout": "Free", "nextUid": 1000,
        "defs": {
            "tilesets": [{
                "uid": 9, "identifier": "Set", "relPath": "set.png", "pxWid": 8, "pxHei": 8,
                "tileGridSize": 2, "__cWid": 4, "cachedPixelData": { "opaqueTiles": "1111000000000000" },
            }],
            "layers": [
                layer(3, "Hand", "Tiles"),
                with(layer(2, "Trim", "AutoLayer"), json!({ "autoSourceLayerDefUid": 1 })),
                with(layer(1, "Walls", "IntGrid"), walls),
            ],
        },
        "levels": [{
            "identifier": "Cave", "uid": 20, "iid": "cave", "pxWid": 2 * size.0, "pxHei": 2 * size.1,
            "layerInstances": [instance(3, size, &[]), instance(2, size, &[]), instance(1, size, cells)],
        }],
    })
}

fn load(project: &Value) -> Project {
    Project::read("a.ldtk", project.to_string(), &mut NoFiles).unwrap_or_else(|e| panic!("{e}"))
}

fn tiles(level: &Level) -> Vec<Tile> {
    let mut tiles = Vec::new();
    level.layers().iter().for_each(|layer| layer.tiles(|tile| tiles.push(tile)));
    tiles
}

/// A picture of the tileset, whose tile `t` is of the red `10 * t`. Each has a green top left.
fn picture() -> Vec<u8> {
    let pixel = |at: u8| [10 * (at / 16 * 4 + at % 8 / 2), 255 * u8::from(at & 9 == 0), 0, 255];
    tilewright_art::Image::from_rgba((0..64).flat_map(pixel).collect(), 8, 8)
        .unwrap()
        .to_png()
        .unwrap()
}

#[track_caller]
fn assert_says(message: impl ToString, parts: &[&str]) {
    let message = message.to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message:?} lacks some of {parts:?}");
}
