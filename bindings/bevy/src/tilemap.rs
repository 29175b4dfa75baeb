//! The component that users spawn, and the layers that are built from it.

use std::{error::Error, mem, sync::Arc};

use bevy::prelude::*;
use tilewright::{Edges, Grid, Map, Materials, Terrain};

use crate::{TileLayer, Tileset, chunks::Chunks, hierarchy::spawn_child, meshes::Meshes};

/// A map whose top left corner lies at its entity.
///
/// Once the tileset has loaded, it gets a child with a [`TileLayer`] and a `Name` for each layer,
/// the nth at a z of n. When the tileset is reloaded they keep their edits, unless their own map
/// file has changed. Inserting another `Tilemap` starts afresh, and removing it despawns them.
#[derive(Component, Clone, Debug)]
#[component(immutable)]
#[require(Transform, Visibility, Built)]
pub struct Tilemap {
    tileset: Handle<Tileset>,
    layers: Vec<(String, Grid)>,
    edges: Option<Edges>,
    seed: Option<u64>,
}

impl Tilemap {
    /// A map with the layers of the tileset's project file.
    pub fn new(tileset: Handle<Tileset>) -> Self {
        Self { tileset, layers: Vec::new(), edges: None, seed: None }
    }

    /// Adds a layer of your own cells, above any added before. These replace the project's layers,
    /// and each gets the project's rules for its name.
    #[must_use]
    pub fn with_layer(mut self, name: impl Into<String>, cells: Grid) -> Self {
        self.layers.push((name.into(), cells));
        self
    }

    /// Says what lies beyond every layer, in place of the project's `edge`.
    #[must_use]
    pub fn with_edges(self, edges: impl Into<Edges>) -> Self {
        Self { edges: Some(edges.into()), ..self }
    }

    /// Deals the variants and decals of every layer anew, in place of the project's `seed`.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// The materials and their art.
    pub fn tileset(&self) -> &Handle<Tileset> {
        &self.tileset
    }

    /// The layers of the project that this map shows.
    fn project_layers<'a>(&self, tileset: &'a Tileset) -> &'a [tilewright_project::Layer] {
        if self.layers.is_empty() { tileset.0.project.level().layers() } else { &[] }
    }

    fn names<'a>(&'a self, tileset: &'a Tileset) -> impl Iterator<Item = &'a str> {
        let own = self.layers.iter().map(|(name, _)| name.as_str());
        own.chain(self.project_layers(tileset).iter().map(|layer| layer.name()))
    }

    /// The cells of the layer at `index`: those of `old`, if they are still wanted.
    fn cells(
        &self,
        index: usize,
        tileset: &Tileset,
        old: Option<&TileLayer>,
    ) -> Result<Map, Box<dyn Error>> {
        let (materials, from_file) = (tileset.materials(), self.project_layers(tileset).get(index));
        let is_current = |old: &&TileLayer| {
            let Some(new) = from_file else { return true };
            let before =
                self.project_layers(&old.tileset).iter().find(|it| it.name() == new.name());
            before.is_some_and(|before| renumbered(before.map(), materials) == *new.map().grid())
        };
        let grid = match (old.filter(is_current), from_file) {
            (Some(old), _) => renumbered(old.map(), materials),
            (None, Some(layer)) => layer.map().grid().clone(),
            (None, None) => self.layers[index].1.clone(),
        };
        let (level, file) = (tileset.0.project.level(), from_file.map(|layer| layer.map()));
        let (x, y) = file.map(Map::origin).unwrap_or_default();
        let rules = match file {
            Some(map) => map.rules().cloned(),
            None => level.rules(&self.layers[index].0)?,
        };
        let edges = self.edges.or(file.map(Map::edges)).unwrap_or(level.edges());
        materials.grid().check_edges(edges, (grid.width(), grid.height()))?;
        let map = Map::new(grid, materials.clone())?
            .with_neighbours(file.map(Map::neighbours).unwrap_or_default().iter().copied())?
            .with_origin(x, y)
            .with_edges(edges)
            .with_seed(self.seed.unwrap_or(level.seed()));
        Ok(rules.into_iter().try_fold(map, Map::with_rules)?)
    }
}

/// The cells of `map` under new ids, matched by name. A material that has gone leaves them empty.
fn renumbered(map: &Map, materials: &Materials) -> Grid {
    let mut ids = [0; 256];
    for (id, material) in map.materials().iter() {
        ids[usize::from(id)] = materials.id(&material.name).unwrap_or(0);
    }
    let mut grid = map.grid().clone();
    grid.as_mut_slice().iter_mut().for_each(|cell| *cell = ids[usize::from(*cell)]);
    grid
}

/// What a [`Tilemap`]'s layers were last built from.
#[derive(Component, Debug, Default)]
pub(crate) struct Built {
    tileset: Option<Tileset>,
    layers: Vec<BuiltLayer>,
}

#[derive(Debug)]
struct BuiltLayer {
    name: String,
    index: usize,
    entity: Entity,
}

/// Gives each map its layers when its tileset arrives, and again when either changes.
pub(crate) fn build_layers(
    mut commands: Commands,
    tilesets: Res<Assets<Tileset>>,
    maps: Query<(Entity, Ref<Tilemap>, &mut Built)>,
    layers: Query<&TileLayer>,
) {
    for (entity, tilemap, mut built) in maps {
        if tilemap.is_changed() {
            built.tileset = None;
        }
        let Some(tileset) = tilesets.get(&tilemap.tileset) else { continue };
        if built.tileset.as_ref().is_some_and(|old| Arc::ptr_eq(&old.0, &tileset.0)) {
            continue;
        }
        let is_reload = built.tileset.replace(tileset.clone()).is_some();
        let mut old_layers = mem::take(&mut built.layers);
        old_layers.retain(|old| layers.contains(old.entity));

        for (index, name) in tilemap.names(tileset).enumerate() {
            let namesake = old_layers.iter().position(|old| is_reload && old.name == name);
            let old = namesake.and_then(|at| layers.get(old_layers[at].entity).ok());
            let layer = match tilemap.cells(index, tileset, old) {
                Ok(map) => TileLayer::new(name, map, tileset.clone()),
                Err(error) => {
                    error!("the layer {name:?} cannot be shown: {error}");
                    continue;
                }
            };
            let child = match namesake.map(|at| old_layers.remove(at)) {
                Some(old) => {
                    // By the difference, so that a layer stays where the game has moved it.
                    let rise = index as f32 - old.index as f32;
                    let mut child = commands.entity(old.entity);
                    child.try_insert(layer).queue_silenced(move |mut child: EntityWorldMut| {
                        child.entry::<Transform>().and_modify(|mut it| it.translation.z += rise);
                    });
                    old.entity
                }
                None => {
                    let place =
                        (Transform::from_xyz(0.0, 0.0, index as f32), Visibility::default());
                    let drawn = (Chunks::default(), Meshes::default());
                    let parts = (layer, Name::new(name.to_owned()), drawn, place);
                    spawn_child(&mut commands, entity, parts)
                }
            };
            built.layers.push(BuiltLayer { name: name.to_owned(), index, entity: child });
        }
        if tilemap.names(tileset).next().is_none() {
            warn!("a `Tilemap` has no layers: use `with_layer`, or add a [[layer]] to its project");
        }
        despawn(&mut commands, old_layers);
    }
}

pub(crate) fn remove_layers(
    removed: On<Remove, Tilemap>,
    mut commands: Commands,
    mut maps: Query<&mut Built>,
) {
    if let Ok(mut built) = maps.get_mut(removed.entity) {
        despawn(&mut commands, mem::take(&mut *built).layers);
    }
}

fn despawn(commands: &mut Commands, layers: Vec<BuiltLayer>) {
    for layer in layers {
        commands.entity(layer.entity).try_despawn();
    }
}
