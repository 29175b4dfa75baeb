//! LDtk's own samples: its rules, run by us, must give every tile that the editor saved.

use std::fs;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use tilewright_formats::{
    NoFiles,
    ldtk::{Layer, Project},
    update::Updater,
};

use crate::shell::corpus;

/// Each sample, and how many tiles its rules place.
const SAMPLES: [(&str, usize); 10] = [
    ("ldtk/AutoLayers_1_basic", 984),
    ("ldtk/AutoLayers_4_Assistant", 249),
    ("ldtk/Typical_TopDown_example", 2282),
    ("ldtk/WorldMap_Free_layout", 11_684),
    ("ldtk-rules/AutoLayers_2_stamps", 118),
    ("ldtk-rules/AutoLayers_3_Mosaic", 900),
    ("ldtk-rules/AutoLayers_6_OptionalRules", 5317),
    ("ldtk-rules/AutoLayers_7_Biomes", 3265),
    ("ldtk-rules/Typical_2D_platformer_example", 3646),
    ("ldtk-rules/old-0.9.3-stamps", 113),
];

pub(super) fn replay() -> Result<()> {
    for (name, count) in SAMPLES {
        let bytes = fs::read(corpus(&format!("formats/data/{name}.ldtk"))?)?;
        let found = replay_one(name, &bytes).with_context(|| name)?;
        update_one(&String::from_utf8(bytes)?).with_context(|| name)?;
        ensure!(found == count, "{name} has {count} tiles, but {found} were compared");
    }
    let total: usize = SAMPLES.iter().map(|sample| sample.1).sum();
    println!(
        "  ok: LDtk's rules give all {total} saved tiles of {} samples, and update restores their bytes",
        SAMPLES.len()
    );
    Ok(())
}

fn replay_one(name: &str, bytes: &[u8]) -> Result<usize> {
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let (saved, mut count): (Value, _) = (serde_json::from_slice(bytes)?, 0);
    let project = Project::read(name, bytes, &mut NoFiles)?;
    for (level, saved) in project.levels().iter().zip(list(&saved["levels"])) {
        for instance in list(&saved["layerInstances"]) {
            let Some(layer) = level.layer(instance["__identifier"].as_str().unwrap_or("")) else {
                continue;
            };
            let (ours, theirs) = (spelt(layer), list(&instance["autoLayerTiles"]));
            let place = format!("{}, {}", level.name(), layer.name());
            ensure!(
                ours.len() == theirs.len(),
                "{place}: {} tiles for {}",
                ours.len(),
                theirs.len()
            );
            for (ours, mut theirs) in ours.into_iter().zip(theirs) {
                theirs["a"] = theirs["a"].as_f64().unwrap_or(1.0).into();
                ensure!(ours == theirs, "{place}: {ours}, where the editor has {theirs}");
                count += 1;
            }
        }
    }
    Ok(count)
}

/// The sample needs no update, and one that has lost most of its tiles gets its own bytes back.
fn update_one(saved: &str) -> Result<()> {
    let update = |text: &str| {
        let update = Updater::new().update("a.ldtk", &mut |_: &str| Ok(text.into()))?;
        anyhow::Ok(update.files().next().map(|(_, bytes)| bytes.to_vec()))
    };
    ensure!(update(saved)?.is_none(), "the editor's own file is changed");
    // A rule's tile is a line that has two numbers in `d`. The last of each list ends in no comma.
    let is_lost = |line: &str| {
        let numbers = line.split_once("\"d\": [").and_then(|(_, rest)| rest.split_once(']'));
        numbers.is_some_and(|(numbers, _)| numbers.contains(',')) && line.trim_end().ends_with(',')
    };
    let damaged = String::from_iter(saved.split_inclusive('\n').filter(|line| !is_lost(line)));
    ensure!(update(&damaged)?.as_deref() == Some(saved.as_bytes()), "the damage is not undone");
    Ok(())
}

/// The tiles of a layer's rules, as the editor saves them.
fn spelt(layer: &Layer) -> Vec<Value> {
    let mut tiles = Vec::new();
    layer.tiles(|tile| {
        tiles.extend(tile.rule.map(|rule| {
            json!({
                "px": tile.position, "src": tile.source, "t": tile.id, "a": tile.alpha(),
                "f": u8::from(tile.flip.x) + 2 * u8::from(tile.flip.y),
                "d": [rule, tile.y as u32 * layer.size().0 + tile.x as u32],
            })
        }));
    });
    tiles
}
