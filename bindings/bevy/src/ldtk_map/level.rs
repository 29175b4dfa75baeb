//! The component that users spawn, and the level that is built from it.

use std::sync::Arc;

use bevy::prelude::*;
use tilewright_formats::{
    Error,
    ldtk::{Changes, Level},
};

use super::{LdtkProject, drawing::Drawn};

/// A level of an LDtk project, whose top left corner lies at its entity.
///
/// Once the project has loaded, the entity gets an [`LdtkLevel`]. Its nth layer from the back is
/// drawn at a z of n. When the project is reloaded, the level starts again as it was saved.
#[derive(Component, Clone, Debug)]
#[component(immutable)]
#[require(Transform, Visibility, Drawn)]
pub struct LdtkMap {
    project: Handle<LdtkProject>,
    level: String,
}

impl LdtkMap {
    /// The level with this identifier or `iid`.
    pub fn new(project: Handle<LdtkProject>, level: impl Into<String>) -> Self {
        Self { project, level: level.into() }
    }
}

/// The cells and tiles of an [`LdtkMap`], to read and to edit.
#[derive(Component, Debug)]
pub struct LdtkLevel {
    level: Level,
    pub(super) project: LdtkProject,
    /// The edits that have yet to be drawn, or `None` if nothing that was drawn before can stay.
    pub(super) pending: Option<Vec<Changes>>,
}

impl LdtkLevel {
    /// Its layers, with their cells and tiles.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Shows another level of the same project, such as a [blank](Level::blank) one.
    pub fn replace(&mut self, level: Level) {
        (self.level, self.pending) = (level, None);
    }

    /// Sets one cell of an IntGrid layer to a value, or to 0. Every layer that reads it follows.
    pub fn set(&mut self, layer: &str, cell: IVec2, value: u32) -> Result<&Changes, Error> {
        self.set_many(layer, [(cell, value)])
    }

    /// Sets each cell in turn. If one is refused, none is set.
    pub fn set_many(
        &mut self,
        layer: &str,
        edits: impl IntoIterator<Item = (IVec2, u32)>,
    ) -> Result<&Changes, Error> {
        let edits = edits.into_iter().map(|(cell, value)| (cell.x, cell.y, value));
        let changes = self.level.set_many(layer, edits)?;
        self.pending.iter_mut().for_each(|pending| pending.push(changes.clone()));
        Ok(changes)
    }

    /// The cell of an IntGrid layer at a position in the entity's space, or `None` if it has none.
    pub fn cell_at(&self, layer: &str, position: Vec2) -> Option<IVec2> {
        let layer = self.level.layer(layer)?;
        let within = position * vec2(1.0, -1.0) - IVec2::from(layer.offset()).as_vec2();
        let cell = (within / layer.cell_size() as f32).floor().as_ivec2();
        (position.is_finite() && layer.get(cell.x, cell.y).is_some()).then_some(cell)
    }
}

/// Gives each map its level when its project arrives, and again when either changes.
pub(super) fn build(
    mut commands: Commands,
    projects: Res<Assets<LdtkProject>>,
    maps: Query<(Entity, Ref<LdtkMap>, &mut Drawn)>,
) {
    for (entity, map, mut drawn) in maps {
        if map.is_changed() {
            drawn.project = None;
        }
        let Some(project) = projects.get(&map.project) else { continue };
        if drawn.project.as_ref().is_some_and(|old| Arc::ptr_eq(&old.0, &project.0)) {
            continue;
        }
        drawn.project = Some(project.clone());
        let Some(level) = project.0.project.level(&map.level) else {
            let names = Vec::from_iter(project.levels().iter().map(Level::name)).join(", ");
            error!("there is no level {:?}: there are {names}", map.level);
            continue;
        };
        let level = LdtkLevel { level: level.clone(), project: project.clone(), pending: None };
        commands.entity(entity).try_insert(level);
    }
}
