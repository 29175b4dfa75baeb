//! Our readers, on files that the editors saved.

use std::{
    collections::{HashMap, HashSet},
    fs,
    path::Path,
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tilewright_formats::{Legend, MapFile, MapLayer, MapReader};

use super::tiled::tile_layers;
use crate::shell::{Run, tiled};

fn read(reader: &MapReader, path: &Path) -> Result<MapFile> {
    Ok(reader.read(&path.to_string_lossy(), fs::read(path)?, &mut |path: &str| fs::read(path))?)
}

/// The filled cells, by their place in the world.
fn filled(layer: &MapLayer) -> HashMap<(i64, i64), u8> {
    let (grid, (left, top)) = (layer.grid(), layer.origin());
    let cells = grid.bounds().cells().zip(grid.as_slice()).filter(|&(_, &cell)| cell != 0);
    cells.map(|((x, y), &cell)| (((left + x).into(), (top + y).into()), cell)).collect()
}

/// The same cells must be filled, and one tile must always be one material. Tiled first turns
/// each sample into the XML, by way of JSON, that the `tiled` crate reads.
pub(super) fn check_tiled(data: &Path) -> Result<()> {
    let (reader, scratch, mut count) = (MapReader::new(Legend::guess()), tempfile::tempdir()?, 0);
    for folder in ["encodings", "examples", "json"] {
        for entry in fs::read_dir(data.join("tiled").join(folder))? {
            let path = entry?.path();
            if !path.extension().is_some_and(|extension| extension == "tmx" || extension == "tmj") {
                continue;
            }
            if path.to_string_lossy().contains("isometric") {
                // Its cells are rearranged, so only their number is as the file has it.
                let map = read(&reader, &path)?;
                ensure!(map.grid() == Some(tilewright::GridKind::Isometric));
                ensure!(filled(map.only_layer()?).len() == 25 * 50);
                continue;
            }
            let (json, plain) =
                (scratch.path().join("plain.json"), scratch.path().join("plain.tmx"));
            for (format, from, to) in [("json", &path, &json), ("tmx", &json, &plain)] {
                tiled("tiled")
                    .args(["--embed-tilesets", "--export-map", format])
                    .args([from, to])
                    .read()?;
            }
            let theirs = tile_layers(&::tiled::Loader::new().load_tmx_map(&plain)?);
            let ours = read(&reader, &path)?;
            ensure!(ours.layers().len() == theirs.len(), "{}: the layers differ", path.display());
            let mut materials = HashMap::new();
            for (ours, theirs) in ours.layers().iter().map(filled).zip(theirs) {
                let mut agrees = |(at, tile)| {
                    ours.get(at).is_some_and(|id| id == materials.entry(tile).or_insert(*id))
                };
                let cells = theirs.tiles.iter().map(|(at, &tile)| (at, tile));
                ensure!(
                    ours.len() == cells.len() && cells.into_iter().all(&mut agrees),
                    "{}: the cells differ",
                    path.display()
                );
            }
            count += 1;
        }
    }
    ensure!(count >= 16, "only {count} maps were found");
    Ok(())
}

/// Each level, read alone, must hold its `intGridCsv`, and a world the cells of its levels.
pub(super) fn check_ldtk(data: &Path) -> Result<()> {
    let numbered = || (1..=9).fold(Legend::project(), |legend, id| legend.claim(i64::from(id), id));
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    for name in [
        "AutoLayers_1_basic",
        "SeparateLevelFiles",
        "Typical_TopDown_example",
        "WorldMap_Free_layout",
        "multiWorldsTest",
    ] {
        let path = data.join(format!("ldtk/{name}.ldtk"));
        let project: Value = serde_json::from_slice(&fs::read(&path)?)?;
        for world in list(&project["worlds"]).into_iter().chain([project]) {
            let mut ground_floor = HashSet::new();
            for mut level in list(&world["levels"]) {
                if let Some(file) = level["externalRelPath"].as_str() {
                    level = serde_json::from_slice(&fs::read(data.join("ldtk").join(file))?)?;
                }
                let id = level["identifier"].as_str().context("a level has no name")?;
                let grid = list(&level["layerInstances"])
                    .into_iter()
                    .find(|layer| layer["__type"] == "IntGrid");
                let values: Vec<u8> =
                    serde_json::from_value(grid.context("no IntGrid")?["intGridCsv"].take())?;
                let ours = read(&MapReader::new(numbered()).level(id), &path)?;
                ensure!(
                    ours.only_layer()?.grid().as_slice() == values,
                    "{name}: level {id} differs"
                );
                if level["worldDepth"] == 0 {
                    ground_floor.extend(filled(ours.only_layer()?));
                }
            }
            if !ground_floor.is_empty()
                && matches!(world["worldLayout"].as_str(), Some("Free" | "GridVania"))
            {
                let reader = world["identifier"]
                    .as_str()
                    .into_iter()
                    .fold(MapReader::new(numbered()), MapReader::level);
                let whole: HashSet<_> =
                    filled(read(&reader, &path)?.only_layer()?).into_iter().collect();
                ensure!(whole == ground_floor, "{name}: a world is not the sum of its levels");
            }
        }
    }
    Ok(())
}
