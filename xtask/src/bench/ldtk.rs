//! The rules of LDtk's platformer sample on a large level.

#[path = "../../../crates/tilewright-formats/tests/ldtk/interpreter.rs"]
mod interpreter;

use std::{fs, hint::black_box};

use anyhow::{Context, Result, ensure};
use interpreter::{Interpreter, placed};
use serde_json::Value;
use tilewright_formats::{NoFiles, ldtk::Project};

use super::{Row, timing::quickest};
use crate::shell::corpus;

const SIDE: usize = 1024;

/// The sample, with its first level repeated to fill [`SIDE`] cells each way.
fn large_sample() -> Result<Value> {
    let path = corpus("formats/data/ldtk-rules/Typical_2D_platformer_example.ldtk")?;
    let mut project: Value = serde_json::from_slice(&fs::read(path)?)?;
    let mut level = project["levels"][0].take();
    for layer in level["layerInstances"].as_array_mut().context("the level has no layers")? {
        let width = layer["__cWid"].as_u64().context("a layer has no width")? as usize;
        let cells: Vec<u32> = serde_json::from_value(layer["intGridCsv"].take())?;
        let rows = cells.chunks(width).cycle().take(SIDE);
        layer["intGridCsv"] = rows.flat_map(|row| row.iter().copied().cycle().take(SIDE)).collect();
        (layer["__cWid"], layer["__cHei"]) = (SIDE.into(), SIDE.into());
    }
    project["levels"] = vec![level].into();
    Ok(project)
}

fn gradients() -> Result<Vec<[f64; 2]>> {
    let text = fs::read_to_string(corpus("formats/data/ldtk-rules/perlin-gradients.csv")?)?;
    let pairs = text.lines().filter_map(|line| line.split_once(','));
    Ok(pairs.filter_map(|(x, y)| Some([x.trim().parse().ok()?, y.trim().parse().ok()?])).collect())
}

pub(super) fn rows() -> Result<Vec<Row>> {
    let (json, gradients) = (large_sample()?, gradients()?);
    let project = Project::read("sample.ldtk", json.to_string(), &mut NoFiles)?;
    let layers = project.levels()[0].layers();
    let plain = layers.iter().map(|layer| Interpreter::new(&json, layer.name(), &gradients));
    let plain: Vec<_> = plain.collect();

    // Both sides make the same list of each layer's tiles, from nothing.
    let list = |at: usize| {
        let mut tiles = Vec::new();
        layers[at].tiles(|tile| tiles.push(placed(tile)));
        tiles
    };
    for (at, plain) in plain.iter().enumerate() {
        ensure!(list(at) == plain.tiles(), "the interpreter differs on {}", layers[at].name());
    }
    let [ours, theirs] =
        quickest([&mut || (0..layers.len()).for_each(|at| drop(black_box(list(at)))), &mut || {
            plain.iter().for_each(|plain| drop(black_box(plain.tiles())))
        }]);
    let name = "LDtk's platformer rules at 1024², over a cell-by-cell interpreter";
    Ok(vec![
        Row::at_least(name, theirs / ours, 10.0)
            .headline("LDtk's rules, over a cell-by-cell interpreter"),
    ])
}
