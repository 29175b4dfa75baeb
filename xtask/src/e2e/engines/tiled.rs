//! Tiled itself draws and re-saves the export, and the `tiled` crate reads what it understood.

use std::{
    collections::{BTreeSet, HashMap},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use tiled::{Layer, LayerType, Loader, Map, Tileset, WangSetType};

use super::{
    cases::Case,
    picture::{self, Stamp, mask_at},
};
use crate::shell::{Run, tiled};

pub(super) fn check(case: &Case, folder: &Path, map: &str, tileset: &str) -> Result<()> {
    tiled("tmxrasterizer").current_dir(folder).args(["--no-smoothing", map, "drawn.png"]).read()?;
    let (drawn, wanted) = (picture::load(&folder.join("drawn.png"))?, &case.frames[0]);
    // A dual grid makes the picture start half a tile early.
    let at =
        if drawn.size() == wanted.size() { (0, 0) } else { (case.tile.0 / 2, case.tile.1 / 2) };
    picture::expect_pixels(&drawn, at, wanted, case.tolerance).context("tmxrasterizer")?;

    tiled("tiled")
        .current_dir(folder)
        .args(["--export-tileset", "tsx", tileset, "resaved.tsx"])
        .read()?;
    let resaved = Loader::new().load_tsx_tileset(folder.join("resaved.tsx"))?;
    let mut resave = tiled("tiled");
    resave
        .current_dir(folder)
        .args(["--embed-tilesets", "--export-map", "tmx", map, "resaved.tmx"])
        .read()?;
    let ours = if map.ends_with(".tmx") { map } else { "resaved.tmx" };
    let map = Loader::new().load_tmx_map(folder.join(ours))?;
    let marks = marks(&map.tilesets()[0])?;
    ensure!(marks == self::marks(&resaved)?, "Tiled forgets some terrain marks");

    let layers = tile_layers(&map);
    if case.is_plain {
        layers.iter().try_for_each(|layer| check_marks(layer, &marks))?;
    }
    for (frame, wanted) in case.frames.iter().enumerate().skip(1) {
        if case.has_decals {
            let (mut rasterizer, millis) = (tiled("tmxrasterizer"), (100 * frame + 50).to_string());
            rasterizer.current_dir(folder).args([
                "--no-smoothing",
                "--advance-animations",
                &millis,
            ]);
            rasterizer.args([ours, "drawn.png"]).read()?;
            let drawn = picture::load(&folder.join("drawn.png"))?;
            picture::expect_pixels(&drawn, at, wanted, case.tolerance).context(millis)?;
            continue;
        }
        let drawn =
            picture::expect_drawing(&stamps(&resaved, &layers, frame)?, wanted, case.tolerance);
        drawn.with_context(|| format!("frame {frame}"))?;
    }
    Ok(())
}

/// Each marked tile's terrain set, and the mask of its first colour. Every case must have a tile.
fn marks(tileset: &Tileset) -> Result<HashMap<u32, (usize, u8)>> {
    ensure!(!tileset.wang_sets.is_empty(), "there are no terrain sets");
    let mut marks = HashMap::new();
    for (number, set) in tileset.wang_sets.iter().enumerate() {
        let mask = |colours: [u8; 8]| {
            (0..8).filter(|&bit| colours[bit] == 1).map(|bit| 1 << bit).sum::<u8>()
        };
        let masks = set.wang_tiles.iter().map(|(&id, tile)| (id, (number, mask(tile.wang_id.0))));
        let cases: BTreeSet<u8> = masks.clone().map(|(_, (_, mask))| mask).collect();
        let wanted = if set.wang_set_type == WangSetType::Mixed { 47 } else { 15 };
        ensure!(cases.len() == wanted, "{:?} has {} cases", set.name, cases.len());
        marks.extend(masks);
    }
    Ok(marks)
}

/// A layer's offset and the tile id of each of its cells.
pub(super) struct Cells {
    offset: (i64, i64),
    pub(super) tiles: HashMap<(i64, i64), (usize, u32)>,
}

/// The visible tile layers, lowest first.
pub(super) fn tile_layers(map: &Map) -> Vec<Cells> {
    fn walk(layer: Layer<'_>, found: &mut Vec<Cells>) {
        match layer.layer_type() {
            LayerType::Group(group) if layer.visible => {
                group.layers().for_each(|inner| walk(inner, found))
            }
            LayerType::Tiles(tiles) if layer.visible => {
                // An infinite layer does not know its size; the samples lie within this.
                let span = |size: Option<u32>| size.map_or(-64..128, |size| 0..size as i32);
                let cells =
                    span(tiles.height()).flat_map(|y| span(tiles.width()).map(move |x| (x, y)));
                let tile = |(x, y)| {
                    tiles
                        .get_tile(x, y)
                        .map(|tile| ((x.into(), y.into()), (tile.tileset_index(), tile.id())))
                };
                let offset = (layer.offset_x as i64, layer.offset_y as i64);
                found.push(Cells { offset, tiles: cells.filter_map(tile).collect() });
            }
            _ => {}
        }
    }
    let mut found = Vec::new();
    map.layers().for_each(|layer| walk(layer, &mut found));
    found
}

fn check_marks(layer: &Cells, marks: &HashMap<u32, (usize, u8)>) -> Result<()> {
    let mark = |at| marks.get(&layer.tiles.get(&at)?.1).copied();
    for (at, (set, marked)) in layer.tiles.keys().filter_map(|&at| Some((at, mark(at)?))) {
        let mask = mask_at(at, |other| mark(other).is_some_and(|(theirs, _)| theirs == set));
        ensure!(marked == mask, "the tile at {at:?} is marked as {marked}, but its mask is {mask}");
    }
    Ok(())
}

fn stamps(tileset: &Tileset, layers: &[Cells], frame: usize) -> Result<Vec<Stamp>> {
    let file = &tileset.image.as_ref().context("the tileset has no image")?.source;
    let size = (i64::from(tileset.tile_width), i64::from(tileset.tile_height));
    let along = |at: u32, side| {
        i64::from(tileset.margin) + i64::from(at) * (side + i64::from(tileset.spacing))
    };
    let mut stamps = Vec::new();
    for Cells { offset, tiles } in layers {
        for ((x, y), &(_, id)) in tiles {
            let frames = tileset.get_tile(id).and_then(|tile| tile.animation.clone());
            let id = frames.map_or(id, |frames| frames[frame % frames.len()].tile_id);
            let from = (along(id % tileset.columns, size.0), along(id / tileset.columns, size.1));
            stamps.push(Stamp {
                file: file.clone(),
                from,
                size,
                to: (offset.0 + x * size.0, offset.1 + y * size.1),
            });
        }
    }
    Ok(stamps)
}
