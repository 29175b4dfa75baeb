//! Keeps the decals of each layer drawn, and moving.

use std::mem;

use bevy::{platform::collections::HashMap, prelude::*};
use tilewright::{
    Decorator, Terrain,
    decor::{Decal, Rules},
};

use crate::{
    TileLayer,
    chunks::{PASS_DEPTH, covering},
    hierarchy::spawn_child,
    stamps::Stamp,
};

/// A layer's meshes: for each chunk, one for each pass that has decals beneath it, and one over all.
#[derive(Component, Debug, Default)]
pub(crate) struct DecalMeshes(HashMap<(i32, i32), Vec<Entity>>);

/// A mesh among whose decals some have frames.
#[derive(Component, Debug)]
pub(crate) struct Animated {
    decals: Vec<Decal>,
    clip: IRect,
    /// The time at which it was made.
    millis: u64,
}

/// Passes each layer's edits on to those of its map whose rules read it.
pub(crate) fn follow(
    maps: Query<&Children>,
    mut layers: Query<(Entity, &ChildOf, &mut TileLayer)>,
) {
    let changed = layers.iter_mut().filter(|(.., layer)| layer.is_changed());
    let changed: Vec<_> = changed.map(|(entity, map, _)| (entity, map.parent())).collect();
    for (entity, map) in changed {
        for &sibling in maps.get(map).into_iter().flatten() {
            let Ok([(.., source), (.., mut reader)]) = layers.get_many_mut([entity, sibling])
            else {
                continue;
            };
            if reader.map().rules().is_some_and(|it| it.other_layers().contains(&source.name))
                && let Err(error) = reader.follow(&source)
            {
                error!("the rules of the layer {:?} cannot be run: {error}", reader.name);
            }
        }
    }
}

pub(crate) fn redraw(
    mut commands: Commands,
    time: Res<Time>,
    layers: Query<(Entity, &mut TileLayer, &mut DecalMeshes), Changed<TileLayer>>,
    mut meshes: Option<ResMut<Assets<Mesh>>>,
    mut decorator: Local<Decorator>,
) {
    let millis = time.elapsed().as_millis() as u64;
    for (entity, mut layer, mut drawn) in layers {
        let mut stale = mem::take(&mut layer.bypass_change_detection().pending.decals);
        if layer.pending.everything {
            stale.extend(drawn.0.keys());
            stale.extend(layer.map().rules().into_iter().flat_map(|_| covering(layer.size())));
        }
        for chunk in stale {
            for old in drawn.0.remove(&chunk).into_iter().flatten() {
                commands.entity(old).try_despawn();
            }
            let (Some(area), Some((_, texture)), Some(meshes)) =
                (layer.map().chunk_area(chunk), &layer.tileset.0.props, &mut meshes)
            else {
                continue;
            };
            let (min, tile) = (ivec2(area.x, area.y), layer.tile_size().as_ivec2());
            let max = min + uvec2(area.width, area.height).as_ivec2();
            let clip = IRect { min: min * tile, max: max * tile };

            let mut decals = Vec::new();
            decorator.draw(layer.map(), area, |decal| decals.push(decal));
            for decals in decals.chunk_by(|a, b| pass(&layer, a) == pass(&layer, b)) {
                let Some(mesh) = mesh(&layer, decals, clip, millis) else { continue };
                let z = (pass(&layer, &decals[0]) as f32 - 1.0 / 16.0) * PASS_DEPTH;
                let parts = texture.parts(meshes.add(mesh), Vec3::Z * z);
                let child = spawn_child(&mut commands, entity, parts);
                let rules = layer.map().rules();
                if decals.iter().any(|it| rules.is_some_and(|rules| has_frames(rules, it))) {
                    let animated = Animated { decals: decals.to_vec(), clip, millis };
                    commands.entity(child).try_insert(animated);
                }
                drawn.0.entry(chunk).or_default().push(child);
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
        let Some(rules) = layer.map().rules() else { continue };
        let has_moved = |it: &Decal| rules.frame_at(it, shown.millis) != rules.frame_at(it, millis);
        if shown.decals.iter().any(has_moved)
            && let Some(new) = mesh(layer, &shown.decals, shown.clip, millis)
            && let Some(mut old) = meshes.get_mut(&handle.0)
        {
            (*old, shown.millis) = (new, millis);
        }
    }
}

fn has_frames(rules: &Rules, decal: &Decal) -> bool {
    rules.get(decal.rule).is_some_and(|rule| rule.frames.len() > 1)
}

/// The pass beneath which a decal lies, or one more than the last.
fn pass(layer: &TileLayer, decal: &Decal) -> usize {
    let is_beneath = |members: &&[u8]| decal.under.is_some_and(|id| members.contains(&id));
    layer.map().materials().passes().take_while(|members| !is_beneath(members)).count()
}

fn mesh(layer: &TileLayer, decals: &[Decal], clip: IRect, millis: u64) -> Option<Mesh> {
    let (rules, (atlas, texture)) = (layer.map().rules()?, layer.tileset.0.props.as_ref()?);
    let stamps = decals.iter().filter_map(|decal| {
        let (x, y) = decal.position(rules.tile_size());
        Some(Stamp {
            source: atlas.place(decal.prop, rules.frame_at(decal, millis))?,
            position: ivec2(x as i32, y as i32),
            flip: decal.flip,
            opacity: f32::from(decal.opacity) / 255.0,
        })
    });
    texture.mesh(stamps, clip)
}
