//! The `json` export, drawn as its page of the manual says.

use std::{fs, path::Path};

use anyhow::{Context, Result};
use serde::{Deserialize, de::DeserializeOwned};

use super::{
    cases::Case,
    picture::{self, Stamp},
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Tileset {
    tile_width: i64,
    tile_height: i64,
    atlas: Atlas,
    tiles: Vec<Tile>,
}

#[derive(Deserialize)]
struct Atlas {
    image: String,
    columns: i64,
    margin: i64,
    spacing: i64,
}

#[derive(Deserialize)]
struct Tile {
    index: i64,
    frames: Vec<i64>,
}

#[derive(Deserialize)]
struct Map {
    tileset: String,
    layers: Vec<JsonLayer>,
}

#[derive(Deserialize)]
struct JsonLayer {
    planes: Vec<Plane>,
}

#[derive(Deserialize)]
struct Plane {
    offset: (i64, i64),
    tiles: Vec<Vec<i64>>,
}

fn load<T: DeserializeOwned>(path: &Path) -> Result<T> {
    Ok(serde_json::from_slice(&fs::read(path)?)?)
}

pub(super) fn check(case: &Case, folder: &Path) -> Result<()> {
    let map: Map = load(&folder.join("map.json"))?;
    let Tileset { tile_width, tile_height, atlas, tiles } = load(&folder.join(&map.tileset))?;
    let along = |at: i64, side: i64| atlas.margin + at * (side + atlas.spacing);
    for (frame, wanted) in case.frames.iter().enumerate() {
        let mut stamps = Vec::new();
        for Plane { offset, tiles: rows } in map.layers.iter().flat_map(|layer| &layer.planes) {
            let cells = (0..)
                .zip(rows)
                .flat_map(|(y, row)| (0..).zip(row).map(move |(x, &index)| (x, y, index)));
            for (x, y, index) in cells.filter(|&(.., index)| index != -1) {
                let at = tiles
                    .binary_search_by_key(&index, |tile| tile.index)
                    .ok()
                    .context("no such tile")?;
                let index = tiles[at].frames.iter().cycle().nth(frame).copied().unwrap_or(index);
                stamps.push(Stamp {
                    file: folder.join(&atlas.image),
                    from: (
                        along(index % atlas.columns, tile_width),
                        along(index / atlas.columns, tile_height),
                    ),
                    size: (tile_width, tile_height),
                    to: (offset.0 + x * tile_width, offset.1 + y * tile_height),
                });
            }
        }
        picture::expect_drawing(&stamps, wanted, case.tolerance)
            .with_context(|| format!("frame {frame}"))?;
    }
    Ok(())
}
