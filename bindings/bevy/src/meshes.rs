//! Keeps drawn, and moving, all that Bevy's tilemap chunks cannot show: decals, diamonds, hexes and
//! tiles that are larger than their cells.
//!
//! A layer's pixels are cut into blocks, each as large as a square chunk, with meshes of its own.

use std::mem;

use bevy::{platform::collections::HashMap, prelude::*};
use tilewright::{
    Composition, Decorator, Flip, Painter, Rect as Area, Subject, Terrain, decor::Decal,
};

use crate::{TileLayer, chunks::PASS_DEPTH, hierarchy::spawn_child, stamps::Stamp};

/// A layer's meshes, by block.
#[derive(Component, Debug, Default)]
pub(crate) struct Meshes(HashMap<(i32, i32), Vec<Entity>>);

/// A mesh among whose pieces some have frames.
#[derive(Component, Debug)]
pub(crate) struct Animated {
    pieces: Vec<Piece>,
    clip: IRect,
    /// The time at which it was made.
    millis: u64,
}

/// A tile or a decal, and the pixel of its top left.
#[derive(Clone, Copy, Debug)]
struct Piece(Subject, (i64, i64));

pub(crate) fn redraw(
    mut commands: Commands,
    time: Res<Time>,
    layers: Query<(Entity, &mut TileLayer, &mut Meshes), Changed<TileLayer>>,
    mut meshes: Option<ResMut<Assets<Mesh>>>,
    mut decorator: Local<Decorator>,
    mut painter: Local<Painter>,
) {
    let millis = time.elapsed().as_millis() as u64;
    for (entity, mut layer, mut drawn) in layers {
        let mut stale = mem::take(&mut layer.bypass_change_detection().pending.blocks);
        let (projection, fits_chunks) = (layer.projection(), layer.tileset.fits_chunks());
        let bounds = projection.art_bounds(layer.map().bounds());
        if layer.pending.everything {
            stale.extend(drawn.0.keys());
            if !fits_chunks || layer.map().rules().is_some() {
                stale.extend(blocks(bounds, projection.cell_size()));
            }
        }
        for block in stale {
            for old in drawn.0.remove(&block).into_iter().flatten() {
                commands.entity(old).try_despawn();
            }
            let pixels = pixels(block, projection.cell_size()).intersection(bounds);
            let (Some(pixels), Some(pictures), Some(meshes)) =
                (pixels, &layer.tileset.0.pictures, &mut meshes)
            else {
                continue;
            };
            let min = ivec2(pixels.x, pixels.y);
            let clip = IRect { min, max: min + uvec2(pixels.width, pixels.height).as_ivec2() };
            let groups = match fits_chunks {
                true => decals(&mut decorator, &layer, pixels),
                false => vec![(0.0, everything(&mut painter, &layer, pixels))],
            };
            for (z, pieces) in groups {
                let Some(mesh) = mesh(&layer, &pieces, clip, millis) else { continue };
                let parts = pictures.texture.parts(meshes.add(mesh), Vec3::Z * z);
                let child = spawn_child(&mut commands, entity, parts);
                if pieces.iter().any(|piece| piece.has_frames(&layer)) {
                    commands.entity(child).try_insert(Animated { pieces, clip, millis });
                }
                drawn.0.entry(block).or_default().push(child);
            }
        }
    }
}

/// Makes again the meshes in view whose frames have changed.
pub(crate) fn animate(
    time: Res<Time>,
    layers: Query<&TileLayer>,
    animated: Query<(&ChildOf, &Mesh2d, &ViewVisibility, &mut Animated)>,
    meshes: Option<ResMut<Assets<Mesh>>>,
) {
    let (Some(mut meshes), millis) = (meshes, time.elapsed().as_millis() as u64) else { return };
    for (layer, handle, _, mut shown) in animated.into_iter().filter(|it| it.2.get()) {
        let Ok(layer) = layers.get(layer.parent()) else { continue };
        let has_moved = |it: &Piece| it.frame(layer, shown.millis) != it.frame(layer, millis);
        if shown.pieces.iter().any(has_moved)
            && let Some(new) = mesh(layer, &shown.pieces, shown.clip, millis)
            && let Some(mut old) = meshes.get_mut(&handle.0)
        {
            (*old, shown.millis) = (new, millis);
        }
    }
}

/// The blocks that some pixels touch.
pub(crate) fn blocks(pixels: Area, cell: (u32, u32)) -> impl Iterator<Item = (i32, i32)> {
    let span = |start: i32, len: u32, cell: u32| {
        let side = (TileLayer::CHUNK_SIZE * cell) as i32;
        start.div_euclid(side)..=start.saturating_add_unsigned(len.max(1) - 1).div_euclid(side)
    };
    let columns = span(pixels.x, pixels.width, cell.0);
    span(pixels.y, pixels.height, cell.1).flat_map(move |y| columns.clone().map(move |x| (x, y)))
}

fn pixels((x, y): (i32, i32), cell: (u32, u32)) -> Area {
    let (width, height) = (TileLayer::CHUNK_SIZE * cell.0, TileLayer::CHUNK_SIZE * cell.1);
    Area::new(x * width as i32, y * height as i32, width, height)
}

fn everything(painter: &mut Painter, layer: &TileLayer, pixels: Area) -> Vec<Piece> {
    let mut pieces = Vec::new();
    Composition::projected([layer.map()], layer.projection())
        .draw_pixels(painter, pixels, |it| pieces.push(Piece(it.subject, it.position)));
    pieces
}

/// The decals beneath each pass that has any, and those over all, each with their z.
fn decals(decorator: &mut Decorator, layer: &TileLayer, pixels: Area) -> Vec<(f32, Vec<Piece>)> {
    let (projection, mut decals) = (layer.projection(), Vec::new());
    decorator.draw(layer.map(), projection.cells_under(pixels), |decal| decals.push(decal));
    let group = |decals: &[Decal]| {
        let pieces = decals.iter().map(|it| Piece(Subject::Decal(*it), projection.decal(it)));
        ((pass(layer, &decals[0]) as f32 - 1.0 / 16.0) * PASS_DEPTH, pieces.collect())
    };
    decals.chunk_by(|a, b| pass(layer, a) == pass(layer, b)).map(group).collect()
}

/// The pass beneath which a decal lies, or one more than the last.
fn pass(layer: &TileLayer, decal: &Decal) -> usize {
    let is_beneath = |members: &&[u8]| decal.under.is_some_and(|id| members.contains(&id));
    layer.map().materials().passes().take_while(|members| !is_beneath(members)).count()
}

fn mesh(layer: &TileLayer, pieces: &[Piece], clip: IRect, millis: u64) -> Option<Mesh> {
    let (art, pictures) = (layer.tileset.0.project.art(), layer.tileset.0.pictures.as_ref()?);
    let stamps = pieces.iter().filter_map(|piece @ &Piece(subject, (x, y))| {
        let source = pictures.place(art, subject, piece.frame(layer, millis)?)?;
        let (flip, opacity) = match subject {
            Subject::Decal(decal) => (decal.flip, f32::from(decal.opacity) / 255.0),
            _ => (Flip::NONE, 1.0),
        };
        Some(Stamp { source, position: ivec2(x as i32, y as i32), flip, opacity })
    });
    pictures.texture.mesh(stamps, clip)
}

impl Piece {
    fn has_frames(&self, layer: &TileLayer) -> bool {
        let map = layer.map();
        let frames = match self.0 {
            Subject::Tile(look) => map.materials().get(look.material).map(|it| &it.frames),
            Subject::Decal(it) => map.rules().and_then(|all| Some(&all.get(it.rule)?.frames)),
            _ => None,
        };
        frames.is_some_and(|frames| frames.len() > 1)
    }

    fn frame(&self, layer: &TileLayer, millis: u64) -> Option<usize> {
        match self.0 {
            Subject::Tile(it) => Some(layer.map().materials().get(it.material)?.frame_at(millis)),
            Subject::Decal(decal) => Some(layer.map().rules()?.frame_at(&decal, millis)),
            _ => None,
        }
    }
}
