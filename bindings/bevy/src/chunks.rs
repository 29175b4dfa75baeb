//! Keeps Bevy's tilemap chunks in step with the layers.

use std::{collections::BTreeMap, mem};

use bevy::{
    platform::collections::HashMap,
    prelude::*,
    sprite_render::{AlphaMode2d, TileData, TilemapChunk, TilemapChunkTileData},
};
use tilewright::{Composition, NO_INDEX, Painter, Rect as Area, Subject, Terrain};

use crate::{OutlinesChanged, TileLayer, hierarchy::spawn_child, layer::Pending, pages::Page};

const SIZE: u32 = TileLayer::CHUNK_SIZE;
const CELLS: usize = (SIZE * SIZE) as usize;

/// Up to 255 passes fit between one layer and the next.
pub(crate) const PASS_DEPTH: f32 = 1.0 / 256.0;

/// A layer's chunk entities: for each chunk, one for each page that shows in it.
#[derive(Component, Debug, Default)]
pub(crate) struct Chunks {
    drawn: HashMap<(i32, i32), BTreeMap<usize, Entity>>,
    /// Every size that the layer has had lies within this, so that colliders can be cleared.
    reach: UVec2,
}

/// A texture layer for each cell of a chunk, in Bevy's order: the bottom row first.
type Tiles = Vec<Option<u16>>;

pub(crate) fn redraw(
    mut commands: Commands,
    layers: Query<(Entity, &mut TileLayer, &mut Chunks), Changed<TileLayer>>,
    mut tile_data: Query<&mut TilemapChunkTileData>,
    mut messages: MessageWriter<OutlinesChanged>,
    mut painter: Local<Painter>,
) {
    for (entity, mut layer, mut chunks) in layers {
        let Pending { everything, mut tiles, mut outlines, .. } =
            mem::take(&mut layer.bypass_change_detection().pending);
        if everything {
            for chunk in chunks.drawn.drain().flat_map(|(_, pages)| pages.into_values()) {
                commands.entity(chunk).try_despawn();
            }
            chunks.reach = chunks.reach.max(layer.size());
            outlines.extend(covering(chunks.reach));
            // Dual-grid tiles reach one column and row further.
            tiles.extend(covering(layer.size() + 1));
        }
        let changed = |chunk| OutlinesChanged { layer: entity, chunk: IVec2::from(chunk) };
        messages.write_batch(outlines.into_iter().map(changed));

        for chunk in tiles.into_iter().filter(|_| layer.tileset.fits_chunks()) {
            let mut painted = paint(&mut painter, &layer, chunk);
            let drawn = chunks.drawn.entry(chunk).or_default();
            drawn.retain(|page, &mut entity| {
                let Ok(mut data) = tile_data.get_mut(entity) else { return false };
                let Some(tiles) = painted.remove(page) else {
                    commands.entity(entity).try_despawn();
                    return false;
                };
                let shown = data.iter().map(|tile| tile.map(|it| it.tileset_index));
                if shown.ne(tiles.iter().copied()) {
                    *data = to_tile_data(tiles);
                }
                true
            });
            for (page, tiles) in painted {
                let parts = chunk_parts(&layer, chunk, &layer.tileset.0.pages.list[page]);
                let parts = (to_tile_data(tiles), parts);
                drawn.insert(page, spawn_child(&mut commands, entity, parts));
            }
        }
    }
}

/// The chunks that hold this many columns and rows.
fn covering(size: UVec2) -> impl Iterator<Item = (i32, i32)> {
    Area::new(0, 0, size.x.div_ceil(SIZE), size.y.div_ceil(SIZE)).cells()
}

/// The tiles of one chunk, by page.
fn paint(painter: &mut Painter, layer: &TileLayer, chunk: (i32, i32)) -> BTreeMap<usize, Tiles> {
    let area = Area::new(chunk.0 * SIZE as i32, chunk.1 * SIZE as i32, SIZE, SIZE);
    let (map, pages, mut painted) = (layer.map(), &layer.tileset.0.pages, Vec::new());
    painted.resize_with(pages.list.len(), Tiles::new);
    let mut show = |at: usize, index: usize| {
        let (page, texture_layer) = pages.place(index);
        let (tiles, side) = (&mut painted[page], SIZE as usize);
        tiles.resize(CELLS, None);
        tiles[(side - 1 - at / side) * side + at % side] = Some(texture_layer);
    };
    let mut indices = [NO_INDEX; CELLS];
    for pass in 0..map.materials().passes().count() {
        if painter.pass_indices(map, pass, area, 0, &mut indices).is_ok() {
            let shown = indices.iter().enumerate().filter(|it| *it.1 != NO_INDEX);
            shown.for_each(|(at, &index)| show(at, index.into()));
            continue;
        }
        // The atlas is too large for 16 bits.
        Composition::new([map], (1, 1)).draw_pass(painter, 0, pass, area, |placed| {
            if let Subject::Tile(look) = placed.subject
                && let Some(index) = map.materials().atlas_index(look, 0)
            {
                let (x, y) = (placed.cell.0 - area.x, placed.cell.1 - area.y);
                show((y * SIZE as i32 + x) as usize, index as usize);
            }
        });
    }
    painted.into_iter().enumerate().filter(|(_, tiles)| !tiles.is_empty()).collect()
}

fn to_tile_data(tiles: Tiles) -> TilemapChunkTileData {
    TilemapChunkTileData(tiles.into_iter().map(|it| it.map(TileData::from_tileset_index)).collect())
}

fn chunk_parts(layer: &TileLayer, chunk: (i32, i32), page: &Page) -> impl Bundle + use<> {
    let size = (SIZE * layer.tile_size()).as_vec2() * Vec2::new(1.0, -1.0);
    let mut centre = (IVec2::from(chunk).as_vec2() + 0.5) * size;
    if page.is_dual_grid {
        centre += (layer.tile_size() / 2).as_vec2() * Vec2::new(-1.0, 1.0);
    }
    let chunk = TilemapChunk {
        chunk_size: UVec2::splat(SIZE),
        tile_display_size: layer.tile_size(),
        tileset: page.texture.clone(),
        alpha_mode: AlphaMode2d::Blend,
    };
    let transform = Transform::from_translation(centre.extend(page.pass as f32 * PASS_DEPTH));
    (chunk, transform, Visibility::default())
}
