//! The `json` export, drawn as its page of the manual says.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use serde::{Deserialize, de::DeserializeOwned};
use tilewright_art::Image;

use super::picture::{self, Stamp};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Tileset {
    tile_width: i64,
    tile_height: i64,
    grid: Option<Grid>,
    atlas: Atlas,
    tiles: Vec<Tile>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Grid {
    kind: String,
    cell_width: i64,
    cell_height: i64,
    tile_offset: (i64, i64),
    #[serde(default)]
    side: i64,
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
    width: i64,
    height: i64,
    origin: (i64, i64),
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

#[derive(Deserialize)]
struct Plane {
    offset: (i64, i64),
    tiles: Vec<Vec<i64>>,
}

fn load<T: DeserializeOwned>(path: &Path) -> Result<T> {
    Ok(serde_json::from_slice(&fs::read(path)?)?)
}

pub(super) struct Export {
    folder: PathBuf,
    map: Map,
    tileset: Tileset,
}

impl Export {
    pub(super) fn load(folder: &Path) -> Result<Self> {
        let map: Map = load(&folder.join("map.json"))?;
        Ok(Self { folder: folder.into(), tileset: load(&folder.join(&map.tileset))?, map })
    }

    pub(super) fn check(&self, frames: &[Image], tolerance: u8) -> Result<()> {
        let Tileset { tile_width, tile_height, ref atlas, ref tiles, .. } = self.tileset;
        let along = |at: i64, side: i64| atlas.margin + at * (side + atlas.spacing);
        let (left, top) = self.picture_corner();
        for (frame, wanted) in frames.iter().enumerate() {
            let mut stamps = Vec::new();
            for (x, y, index) in self.map.layers.iter().flat_map(|layer| self.tiles(layer)) {
                let at = tiles
                    .binary_search_by_key(&index, |tile| tile.index)
                    .ok()
                    .context("no such tile")?;
                let index = tiles[at].frames.iter().cycle().nth(frame).copied().unwrap_or(index);
                stamps.push(Stamp {
                    file: self.folder.join(&atlas.image),
                    from: (
                        along(index % atlas.columns, tile_width),
                        along(index / atlas.columns, tile_height),
                    ),
                    size: (tile_width, tile_height),
                    to: (x - left, y - top),
                });
            }
            picture::expect_drawing(&stamps, wanted, tolerance)
                .with_context(|| format!("frame {frame}"))?;
        }
        Ok(())
    }

    /// The pixel at which the picture of `render` starts.
    pub(super) fn picture_corner(&self) -> (i64, i64) {
        self.corner_of_cells(self.map.height)
    }

    /// That of Tiled's, whose map is as large as its largest plane.
    pub(super) fn corner_in_tiled(&self) -> (i64, i64) {
        let planes = self.map.layers.iter().flat_map(|layer| &layer.planes);
        let largest = planes.max_by_key(|plane| plane.tiles.len());
        let (rows, (dx, dy)) = largest.map_or((0, (0, 0)), |it| (it.tiles.len(), it.offset));
        let (left, top) = self.corner_of_cells(rows as i64);
        (left + dx, top + dy)
    }

    /// That of Godot's scene. Hexes whose first row or column is a shifted one start at the second.
    pub(super) fn corner_in_godot(&self) -> (i64, i64) {
        match (self.position(0, 0), self.position(1, 1)) {
            ((0, 0), _) => self.picture_corner(),
            ((0, _), (column, _)) => (column, 0),
            (_, (_, row)) => (0, row),
        }
    }

    fn corner_of_cells(&self, rows: i64) -> (i64, i64) {
        let cells = (0..rows).flat_map(|y| (0..self.map.width.min(2)).map(move |x| (x, y)));
        let boxes = cells.map(|(x, y)| self.position(x, y));
        boxes.reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))).unwrap_or_default()
    }

    fn tile_offset(&self) -> (i64, i64) {
        self.tileset.grid.as_ref().map_or((0, 0), |grid| grid.tile_offset)
    }

    /// The top left of a cell's box.
    fn position(&self, x: i64, y: i64) -> (i64, i64) {
        let Some(Grid { kind, cell_width: w, cell_height: h, side, .. }) = &self.tileset.grid
        else {
            return (x * self.tileset.tile_width, y * self.tileset.tile_height);
        };
        let (column, row) = (x + self.map.origin.0, y + self.map.origin.1);
        match &**kind {
            "isometric" => ((x - y) * w / 2, (x + y) * h / 2),
            "hex-pointy" => (x * w + (row & 1) * (w / 2), y * ((h + side) / 2)),
            _ => (x * ((w + side) / 2), y * h + (column & 1) * (h / 2)),
        }
    }

    /// The pixel and the index of each tile of a layer, from back to front.
    fn tiles(&self, layer: &JsonLayer) -> Vec<(i64, i64, i64)> {
        let (mut all, (dx, dy)) = (Vec::new(), self.tile_offset());
        for at in 0..=layer.planes.len() {
            all.extend(
                layer.decals.iter().filter(|it| it.planes_below == at).flat_map(|it| &it.tiles),
            );
            let Some(Plane { offset, tiles }) = layer.planes.get(at) else { break };
            let first = all.len();
            for (y, row) in (0..).zip(tiles) {
                for (x, &index) in (0..).zip(row).filter(|&(_, &index)| index != -1) {
                    let (left, top) = self.position(x, y);
                    all.push((left + offset.0 + dx, top + offset.1 + dy, index));
                }
            }
            all[first..].sort_by_key(|&(x, y, _)| (y, x));
        }
        all
    }
}
