//! Keeps a level's meshes in step with its tiles.

use std::collections::BTreeSet;

use bevy::{platform::collections::HashMap, prelude::*};
use tilewright::Rect as Area;
use tilewright_formats::ldtk::{Layer, Level, Tile};

use super::{LdtkLevel, LdtkMap, LdtkProject};
use crate::{TileLayer, hierarchy::spawn_child, stamps::Stamp};

/// A layer, and the column and row of a chunk of it.
type ChunkId = (usize, i32, i32);

/// What a map's level was built from, and its chunks.
#[derive(Component, Debug, Default)]
pub(super) struct Drawn {
    pub(super) project: Option<LdtkProject>,
    chunks: HashMap<ChunkId, Chunk>,
}

#[derive(Debug, Default)]
struct Chunk {
    /// All that touch it.
    tiles: BTreeSet<Tile>,
    entity: Option<Entity>,
}

pub(super) fn redraw(
    mut commands: Commands,
    levels: Query<(Entity, &mut LdtkLevel, &mut Drawn), Changed<LdtkLevel>>,
    mut meshes: Option<ResMut<Assets<Mesh>>>,
) {
    for (entity, mut shown, mut drawn) in levels {
        let pending = shown.bypass_change_detection().pending.replace(Vec::new());
        let (level, mut stale) = (shown.level(), BTreeSet::new());
        if pending.is_none() {
            drawn.clear(&mut commands);
        }
        let mut note = |tile: Tile, is_there: bool| {
            for id in chunks_under(level, tile) {
                let tiles = &mut drawn.chunks.entry(id).or_default().tiles;
                _ = if is_there { tiles.insert(tile) } else { tiles.remove(&tile) };
                stale.insert(id);
            }
        };
        match pending {
            None => level.layers().iter().for_each(|layer| layer.tiles(|tile| note(tile, true))),
            Some(edits) => edits.iter().for_each(|changes| {
                changes.removed().iter().for_each(|&tile| note(tile, false));
                changes.added().iter().for_each(|&tile| note(tile, true));
            }),
        }

        for id @ (at, column, row) in stale {
            let (layer, chunk) = (&level.layers()[at], drawn.chunks.entry(id).or_default());
            if let Some(old) = chunk.entity.take() {
                commands.entity(old).try_despawn();
            }
            let path = layer.tileset().and_then(|tileset| tileset.path());
            let Some(texture) = path.and_then(|path| shown.project.0.textures.get(path)) else {
                continue;
            };
            let min = ivec2(column, row) * chunk_side(layer);
            let clip = IRect { min, max: min.saturating_add(IVec2::splat(chunk_side(layer))) };
            let stamps = chunk.tiles.iter().map(|tile| stamp(layer, tile));
            let mesh = texture.mesh(stamps, clip.intersect(pixels(layer)));
            if let Some((mesh, meshes)) = mesh.zip(meshes.as_mut()) {
                let place = vec3(layer.offset().0 as f32, -(layer.offset().1 as f32), at as f32);
                let parts = texture.parts(meshes.add(mesh), place);
                chunk.entity = Some(spawn_child(&mut commands, entity, parts));
            }
        }
    }
}

pub(super) fn remove_level(
    removed: On<Remove, LdtkMap>,
    mut commands: Commands,
    mut maps: Query<&mut Drawn>,
) {
    if let Ok(mut drawn) = maps.get_mut(removed.entity) {
        drawn.clear(&mut commands);
        commands.entity(removed.entity).try_remove::<LdtkLevel>();
    }
}

impl Drawn {
    fn clear(&mut self, commands: &mut Commands) {
        for entity in self.chunks.drain().filter_map(|(_, chunk)| chunk.entity) {
            commands.entity(entity).try_despawn();
        }
    }
}

/// In pixels.
fn chunk_side(layer: &Layer) -> i32 {
    (layer.cell_size() as i32).saturating_mul(TileLayer::CHUNK_SIZE as i32)
}

/// The editor clips a layer's tiles to these.
fn pixels(layer: &Layer) -> IRect {
    IRect { min: IVec2::ZERO, max: (UVec2::from(layer.size()) * layer.cell_size()).as_ivec2() }
}

fn stamp(layer: &Layer, tile: &Tile) -> Stamp {
    let side = layer.tileset().map_or(0, |tileset| tileset.tile_size());
    Stamp {
        source: Area::new(tile.source.0 as i32, tile.source.1 as i32, side, side),
        position: tile.position.into(),
        flip: tile.flip,
        opacity: (tile.alpha() * layer.opacity()) as f32,
    }
}

/// The chunks in which a tile shows.
fn chunks_under(level: &Level, tile: Tile) -> impl Iterator<Item = ChunkId> + use<> {
    let layer = &level.layers()[tile.layer];
    let Stamp { position: min, source, .. } = stamp(layer, &tile);
    let max = min.saturating_add(IVec2::splat(source.width as i32));
    let part = IRect { min, max }.intersect(pixels(layer));
    let (first, last) = (part.min / chunk_side(layer), (part.max - 1) / chunk_side(layer));
    let is_shown = layer.is_visible() && !part.is_empty();
    let count = if is_shown { (last - first + 1).as_uvec2() } else { UVec2::ZERO };
    Area::new(first.x, first.y, count.x, count.y).cells().map(move |(x, y)| (tile.layer, x, y))
}
