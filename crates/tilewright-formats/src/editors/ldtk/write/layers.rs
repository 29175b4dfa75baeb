//! The layers of an exported project, with their uids and identifiers.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;
use tilewright::{Edge, Tiling};

use super::{
    decals,
    rules::{Rules, Values},
};
use crate::{
    editors::ldtk::{layer_mark, remarks::Remarks},
    export::{Plane, Run, Scene, SceneLayer},
    names::UniqueNames,
};

pub(crate) const TILESET_UID: u32 = 1;
pub(super) const LEVEL_UID: u32 = 2;
/// For a layer with no name of its own.
const UNNAMED: &str = "Terrain";

pub(super) struct Stacks<'s, 'a> {
    /// Lowest first.
    pub(super) stacks: Vec<Stack<'s, 'a>>,
    /// The definition of the entity for each slot that is placed off the grid.
    pub(super) entities: BTreeMap<u32, Value>,
    pub(super) next_uid: u32,
    pub(super) has_spare_border: bool,
}

/// One layer of the map: an IntGrid layer with the rules of its lowest plane, and an auto layer
/// for each plane above that.
pub(super) struct Stack<'s, 'a> {
    /// For each level, its cells, if it has this layer.
    pub(super) sources: Vec<Option<&'s SceneLayer<'a>>>,
    pub(super) values: Values,
    /// The identifier of each value.
    pub(super) names: Vec<String>,
    pub(super) remarks: Remarks,
    /// Whether the rules take the outside as more of the same.
    pub(super) extends: bool,
    pub(super) layers: Vec<RuleLayer>,
    pub(super) decals: Vec<DecalRun>,
}

/// A layer of either kind, or what is written for it.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Layer<R, D> {
    Rules(R),
    Decals(D),
}

pub(super) struct DecalRun {
    pub(super) uid: u32,
    pub(super) identifier: String,
    /// By which an update knows it.
    pub(super) mark: String,
    pub(super) run: Run,
}

pub(super) struct RuleLayer {
    pub(super) uid: u32,
    pub(super) identifier: String,
    pub(super) plane: Plane,
    /// One for each member of the plane.
    pub(super) groups: Vec<RuleGroup>,
}

pub(super) struct RuleGroup {
    pub(super) uid: u32,
    pub(super) material: u8,
    pub(super) shapes: u32,
    pub(super) rules: Rules,
}

impl RuleGroup {
    /// The rules follow their group's uid.
    pub(super) fn rule_uid(&self, test: usize, shape: usize) -> u32 {
        self.uid + 1 + test as u32 * self.shapes + shape as u32
    }
}

impl<'s, 'a> Stacks<'s, 'a> {
    /// LDtk gives every level the same layers. Those of one name are one layer, as are those that
    /// only go by their map's name.
    pub(super) fn new(scenes: &'s [Scene<'_, 'a>]) -> Self {
        let has_spare_border =
            scenes[0].materials.iter().any(|(_, m)| m.tiling == Tiling::DualGrid);
        let mut all = Self {
            stacks: Vec::new(),
            entities: BTreeMap::new(),
            next_uid: LEVEL_UID + 1,
            has_spare_border,
        };
        let mut rows: Vec<(&str, Vec<Option<&SceneLayer<'_>>>)> = Vec::new();
        for (level, scene) in scenes.iter().enumerate() {
            // A level's layers keep their order, so each is looked for above the last.
            let mut above = 0;
            for layer in &scene.layers {
                let is_named_for_file =
                    scenes.len() > 1 && scene.layers.len() == 1 && scene.is_named_as(layer);
                let name = if is_named_for_file { UNNAMED } else { layer.name };
                let found = rows[above..].iter().position(|row| row.0 == name).map(|at| above + at);
                let at = found.unwrap_or_else(|| {
                    rows.insert(above, (name, vec![None; scenes.len()]));
                    above
                });
                (rows[at].1[level], above) = (Some(layer), at + 1);
            }
        }
        if rows.is_empty() {
            rows.push((UNNAMED, vec![None; scenes.len()]));
        }
        let mut identifiers = UniqueNames::default();
        rows.into_iter()
            .for_each(|(name, sources)| all.add(scenes, name, sources, &mut identifiers));
        for slot in decals::entity_slots(scenes.iter().flat_map(|scene| &scene.layers)) {
            let (uid, rect) =
                (all.take_uids(1), decals::tile_rect(scenes[0].atlas, TILESET_UID, slot));
            all.entities.insert(
                slot,
                decals::entity_definition(uid, &decals::entity_name(slot), slot, &rect),
            );
        }
        all
    }

    fn add(
        &mut self,
        scenes: &[Scene<'_, 'a>],
        name: &str,
        sources: Vec<Option<&'s SceneLayer<'a>>>,
        identifiers: &mut UniqueNames,
    ) {
        // The fewer values a layer has, the more of its sets one test can match. So it goes
        // without those that belong to other layers.
        let materials = scenes[0].materials;
        let is_unused = |id| !scenes.iter().flat_map(|it| &it.layers).any(|layer| layer.uses(id));
        let own = (1..=materials.count())
            .filter(|&id| is_unused(id) || sources.iter().flatten().any(|s| s.uses(id)));
        let values = Values::new(materials, own.flat_map(|id| materials.stack(id)).collect());

        let mut remarks = Remarks::default();
        remarks.spare_border = self.has_spare_border;
        let (mut names, mut taken) = (Vec::new(), UniqueNames::default());
        for material in values.all.iter().filter_map(|&id| materials.get(id)) {
            let name = taken.claim(&identifier(&material.name));
            remarks.note_name(&name, &material.name);
            names.push(name);
        }

        let mut layers = Vec::new();
        for plane in Plane::all(materials, |id| values.all.contains(&id)) {
            let wanted =
                if layers.is_empty() { name.into() } else { format!("{name} {}", plane.name) };
            let uid = self.take_uids(1);
            let group = |&material: &u8| {
                let rules = values.rules(materials, material);
                let shapes = materials.get(material).map_or(0, |m| m.tiling.shapes().len() as u32);
                let uid = self.take_uids(1 + rules.tests.len() as u32 * shapes);
                RuleGroup { uid, material, shapes, rules }
            };
            let groups = plane.members.iter().map(group).collect();
            layers.push(RuleLayer {
                uid,
                identifier: identifiers.claim(&identifier(&wanted)),
                plane,
                groups,
            });
        }
        let extends = !self.has_spare_border
            && sources.iter().any(Option::is_some)
            && sources
                .iter()
                .flatten()
                .all(|s| s.map.edges() == Edge::Extend.into() && s.map.neighbours().is_empty());
        let decals =
            decals::runs(sources.iter().flatten().copied()).into_iter().map(|(run, part)| {
                let identifier = identifiers.claim(&identifier(&format!("{name} {}", run.name())));
                let mark = layer_mark(layers[0].uid.into(), part);
                DecalRun { uid: self.take_uids(1), identifier, mark, run }
            });
        let decals = decals.collect();
        self.stacks.push(Stack { sources, values, names, remarks, extends, layers, decals });
    }

    fn take_uids(&mut self, count: u32) -> u32 {
        self.next_uid += count;
        self.next_uid - count
    }

    /// In LDtk's order: the top one first.
    pub(super) fn all_layers(
        &self,
    ) -> impl Iterator<Item = (&Stack<'s, 'a>, Layer<&RuleLayer, &DecalRun>)> {
        let strata = self.stacks.iter().flat_map(|stack| {
            let decals = stack.decals.iter().map(Layer::Decals);
            let mut all = Vec::from_iter(decals.chain(stack.layers.iter().map(Layer::Rules)));
            all.sort_by_key(|layer| match layer {
                Layer::Rules(layer) => layer.plane.pass,
                Layer::Decals(layer) => layer.run.beneath,
            });
            all.into_iter().map(move |layer| (stack, layer))
        });
        strata.rev()
    }

    /// Those with rules, the top one first.
    pub(super) fn layers(&self) -> impl Iterator<Item = (&Stack<'s, 'a>, &RuleLayer)> {
        self.stacks
            .iter()
            .flat_map(|stack| stack.layers.iter().map(move |layer| (stack, layer)))
            .rev()
    }
}

impl Stack<'_, '_> {
    pub(super) fn grid_uid(&self) -> u32 {
        self.layers[0].uid
    }

    /// LDtk has one for all levels.
    pub(super) fn opacity(&self) -> serde_json::Value {
        let opacity = self.sources.iter().flatten().next().map(|source| source.opacity());
        opacity.filter(|&it| it < 1.0).map_or(1.into(), Into::into)
    }

    /// The IntGrid's remarks, or the mark by which an update knows a layer above that.
    pub(super) fn doc_of(&self, layer: &RuleLayer) -> Option<String> {
        match self.layers.iter().position(|it| it.uid == layer.uid)? {
            0 => self.remarks.to_doc(),
            at => Some(layer_mark(self.grid_uid().into(), format_args!("plane {}", at + 1))),
        }
    }

    pub(super) fn type_of(&self, layer: &RuleLayer) -> &'static str {
        if layer.uid == self.grid_uid() { "IntGrid" } else { "AutoLayer" }
    }
}

/// Letters, digits and single underscores, with no digit first.
pub(crate) fn identifier(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let joined = words.collect::<Vec<_>>().join("_");
    match joined.chars().next() {
        None => "unnamed".into(),
        Some('0'..='9') => format!("_{joined}"),
        Some(_) => joined,
    }
}
