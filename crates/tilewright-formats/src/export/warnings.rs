//! What several targets cannot express. Each target adds what is its own.

use tilewright::{
    GridKind, Material, Tiling,
    advice::{Message, Phrase, Setting},
};

use super::{
    Collider, Collision, Export, Target,
    scene::{Scene, SceneLayer},
};
use crate::error::list;

impl Scene<'_, '_> {
    /// The names of the materials that pass `test`, if any do.
    pub(crate) fn names_where(&self, test: impl Fn(u8, &Material) -> bool) -> Option<String> {
        let passing = self.materials.iter().filter(|&(id, material)| test(id, material));
        Some(list(passing.map(|(_, material)| &*material.name))).filter(|names| !names.is_empty())
    }

    /// Warns of what an editor's brush cannot know, as it sees only the tiles of one layer.
    pub(crate) fn warn_of_brush(&self, export: &mut Export) {
        let target = self.exporter.target;
        let mut warn = |cause: String| {
            let help = (target == Target::Godot4).then(|| self.addon_helps());
            export.warn(help.into_iter().fold(Message::new(cause), Message::or));
        };
        if let Some(names) = self.names_where(|_, material| !material.connects.is_empty()) {
            warn(format!(
                "{target} has no `connects` ({names}): the placed tiles join, but its brush will draw a border there"
            ));
        }
        if let Some(names) = self.names_where(|_, material| material.over.is_some()) {
            warn(format!(
                "{target} has no `over` ({names}): each depth is a tile layer of its own, so paint what lies beneath as well"
            ));
        }
        if let Some(names) = self.names_where(|_, material| material.tiling == Tiling::HexDual) {
            warn(format!(
                "{target} has no dual grid of hexes ({names}): the placed tiles are right, but its brush cannot paint them"
            ));
        }
        if self.layers.iter().any(SceneLayer::sees_beyond) {
            warn(format!(
                "{target} has no edge policy: the placed tiles join what lies beyond the map, but its brush will draw a border there"
            ));
        }
    }

    /// Editors space cells by halves and quarters of their size, each with a rounding of its own.
    pub(crate) fn warn_of_spacing(&self, export: &mut Export) {
        let (across, down) = match self.projection.grid() {
            GridKind::Isometric => (2, 2),
            GridKind::HexPointy => (2, 4),
            GridKind::HexFlat => (4, 2),
            _ => return,
        };
        let (target, (width, height)) = (self.exporter.target, self.projection.cell_size());
        if !width.is_multiple_of(across) || !height.is_multiple_of(down) {
            export.warn(format!(
                "{target} puts cells of {width}x{height} between pixels, so seams may show; make their width a multiple of {across}, and their height of {down}"
            ));
        }
    }

    pub(crate) fn addon_helps(&self) -> Phrase {
        Phrase::new("use {} to paint with Tilewright's add-on", [Setting::Addon])
    }

    /// Warns of what holds for every target.
    pub(super) fn warn(&self, export: &mut Export) {
        let exporter = self.exporter;
        for (is_lost, fate) in
            [(false, "keep their places and last art"), (true, "keep their places, but are blank")]
        {
            let gone = self
                .atlas
                .terrains
                .iter()
                .filter(|t| !t.is_decals && t.material.is_none() && t.is_lost == is_lost);
            let names = list(gone.map(|terrain| &*terrain.name));
            if !names.is_empty() {
                export.warn(format!("the tiles of materials that have gone ({names}) {fate}; a new folder starts without them"));
            }
        }
        let collision = |choice: Collision| [Setting::Collision.to(choice.name())];
        let is_dual = |material: &Material| material.tiling == Tiling::DualGrid;
        if let Some(names) = self.names_where(|id, m| is_dual(m) && exporter.can_be_covered(id)) {
            let cause = format!(
                "a solid dual-grid tile ({names}) collides even where part of it is covered"
            );
            export.warn(
                Message::new(cause).or(Phrase::new("{} is exact", collision(Collision::Outline))),
            );
        }
        if exporter.collision != Collision::Outline || !exporter.abilities.collision {
            return;
        }
        let is_shaped = |id| exporter.collider_of(id).is_some_and(|c| c != Collider::default());
        if self.names_where(|_, material| material.solid).is_none() {
            let message = Message::new("no material is solid, so there are no outlines");
            export.warn(
                message
                    .or(Phrase::new("use {}", [Setting::Solid]))
                    .or("give a material `solid = true`"),
            );
        } else if self.layers.is_empty() {
            let message =
                Message::new("outlines belong to a map, so this tile set has no collision");
            export.warn(message.or(Phrase::new("use {}", collision(Collision::Tiles))));
        } else if let Some(names) = self.names_where(|id, _| is_shaped(id)) {
            let cause = format!(
                "outlines follow whole cells, so traced and one-way shapes ({names}) need "
            );
            export.warn(Phrase::from(cause).then(Phrase::new("{}", collision(Collision::Tiles))));
        }
    }
}
