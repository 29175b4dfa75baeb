//! Exports with decals, where the reader of LDtk's tile layers does not reach: they are
//! drawn from the keys that a game reads.

use std::{fs, path::Path};

use anyhow::{Context, Result};
use serde_json::Value;

use super::{
    cases::Case,
    picture::{self, Stamp},
};

pub(super) fn check_ldtk(case: &Case, folder: &Path) -> Result<()> {
    let project: Value = serde_json::from_slice(&fs::read(folder.join("project.ldtk"))?)?;
    let pair = |x: &Value, y: &Value| x.as_i64().zip(y.as_i64()).context("no whole numbers");
    let (size, mut stamps) = ((case.tile.0.into(), case.tile.1.into()), Vec::new());
    let layers = project["levels"][0]["layerInstances"].as_array().context("no layers")?;
    for layer in layers.iter().rev() {
        let lists = ["autoLayerTiles", "gridTiles", "entityInstances"];
        for item in lists.into_iter().filter_map(|list| layer[list].as_array()).flatten() {
            let from = pair(&item["src"][0], &item["src"][1])
                .or_else(|_| pair(&item["__tile"]["x"], &item["__tile"]["y"]))?;
            let to = pair(&item["px"][0], &item["px"][1])?;
            stamps.push(Stamp { file: folder.join("atlas.png"), from, size, to });
        }
    }
    picture::expect_drawing(&stamps, &case.frames[0], case.tolerance)
}
