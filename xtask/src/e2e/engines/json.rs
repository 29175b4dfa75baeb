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
    #[serde(default)]
    decals: Vec<Decals>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Decals {
    planes_below: usize,
    tiles: Vec<(i64, i64, i64)>,
}

impl JsonLayer {
    /// The pixel and the index of each tile, from back to front.
    fn tiles(&self, (width, height): (i64, i64)) -> Vec<(i64, i64, i64)> {
        let mut all = Vec::new();
        for at in 0..=self.planes.len() {
            all.extend(
                self.decals.iter().filter(|it| it.planes_below == at).flat_map(|it| &it.tiles),
            );
            let Some(Plane { offset, tiles }) = self.planes.get(at) else { break };
            for (y, row) in (0..).zip(tiles) {
                let cells = (0..).zip(row).filter(|&(_, &index)| index != -1);
                all.extend(
                    cells.map(|(x, &index)| (offset.0 + x * width, offset.1 + y * height, index)),
                );
            }
        }
        all
    }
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
        for (x, y, index) in map.layers.iter().flat_map(|it| it.tiles((tile_width, tile_height))) {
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
                to: (x, y),
            });
        }
        picture::expect_drawing(&stamps, wanted, case.tolerance)
            .with_context(|| format!("frame {frame}"))?;
    }
    Ok(())
}
