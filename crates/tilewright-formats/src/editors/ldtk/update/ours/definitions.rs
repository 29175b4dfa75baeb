//! The tileset, layers, rules and entities that we add to a project's `defs`, or find there.

use std::collections::{BTreeMap, HashMap};

use serde_json::{Value, json};
use tilewright::{Edge, Tiling};
use tilewright_art::Image;

use super::source::Source;
use crate::{
    Error,
    cells::numbers::SAVE_AGAIN,
    editors::{
        json_node::{Node, Object},
        ldtk::{
            layer_mark,
            write::{
                decals,
                definitions::choices,
                layers::{TILESET_UID, identifier},
                parts::{self, LayerHead, changed},
                rules::{self, Rules},
            },
        },
        updating::Splice,
    },
    export::{Plane, Run, Scene},
    names::unique,
};

/// That of the tileset which we add.
const TAG: &str = "tilewright";

/// Hands out `uid`s from the project's counter.
pub(super) struct Uids(u32);

impl Uids {
    pub(super) fn new(root: &Object<'_>) -> Result<Self, Error> {
        let next = root.read("nextUid").filter(|&next: &u32| next < 1 << 30);
        next.map(Self).ok_or_else(|| Error::malformed("it has no fit `nextUid`", SAVE_AGAIN))
    }

    /// That of what was found, or else a new one.
    fn of(&mut self, found: Option<&Object<'_>>) -> u32 {
        found.and_then(|found| found.read("uid")).unwrap_or_else(|| {
            self.0 += 1;
            self.0 - 1
        })
    }
}

pub(super) struct Added<'s> {
    pub(super) sources: &'s [Source],
    /// Its `uid`, and its picture.
    pub(super) tileset: (u32, &'s str),
    /// For each source in turn, lowest first.
    pub(super) layers: Vec<OurLayer>,
    /// By slot.
    pub(super) entities: BTreeMap<u32, Value>,
    /// The `uid`s of the entities that are not ours.
    pub(super) their_entities: Vec<Value>,
}

/// The picture of our tiles.
pub(super) struct Picture<'s> {
    pub(super) path: &'s str,
    pub(super) image: &'s Image,
    /// Whether it is that of the export which the project is.
    pub(super) is_exported: bool,
}

pub(super) struct OurLayer {
    mark: String,
    pub(super) uid: u32,
    pub(super) identifier: String,
    /// Its position among the sources.
    pub(super) source: usize,
    pub(super) content: Content,
}

pub(super) enum Content {
    /// With the rules of each material, and their `uid`s by test and then shape.
    Plane(Plane, HashMap<u8, (Rules, Vec<u32>)>),
    Decals(Run),
    /// It was added for something that the art no longer has, and is left empty.
    Spare,
}

impl OurLayer {
    pub(super) fn head<'h>(&'h self, added: &'h Added<'_>, cell_size: u32) -> LayerHead<'h> {
        let kind = match self.content {
            Content::Decals(run) => decals::kind(run).0,
            Content::Plane(..) | Content::Spare => "AutoLayer",
        };
        LayerHead {
            uid: self.uid,
            identifier: &self.identifier,
            kind,
            cell_size,
            tileset: added.tileset,
        }
    }
}

fn objects<'a>(owner: &Object<'a>, key: &str) -> Vec<Object<'a>> {
    owner.items(key).into_iter().map(Node::object).collect()
}

fn with_doc<'o, 'a>(all: &'o [Object<'a>], doc: &str) -> Option<&'o Object<'a>> {
    all.iter().find(|one| one.read::<String>("doc").as_deref() == Some(doc))
}

/// The identifier of what was found, or else one that nothing in `all` or `new` has.
fn name_of(found: Option<&Object<'_>>, wanted: &str, all: &[Object<'_>], new: &[&str]) -> String {
    let own = |one: &Object<'_>| one.read::<String>("identifier");
    found.and_then(own).unwrap_or_else(|| {
        let taken = Vec::from_iter(all.iter().filter_map(own));
        let taken = || taken.iter().map(String::as_str).chain(new.iter().copied());
        unique(&identifier(wanted), "_", |name| taken().any(|it| it.eq_ignore_ascii_case(name)))
    })
}

impl<'s> Added<'s> {
    pub(super) fn new(
        root: &Object<'_>,
        sources: &'s [Source],
        scenes: &[Scene<'_, '_>],
        Picture { path, image, is_exported }: Picture<'s>,
        uids: &mut Uids,
    ) -> Result<(Self, Vec<Splice>), Error> {
        let defs =
            root.get("defs").ok_or_else(|| Error::malformed("it has no `defs`", SAVE_AGAIN))?;
        let (defs, mut splices) = (defs.object(), Vec::new());

        let tilesets = objects(&defs, "tilesets");
        let is_ours = |it: &&Object<'_>| match is_exported {
            true => it.read("uid") == Some(TILESET_UID),
            false => it.read("tags").is_some_and(|tags: Vec<String>| tags.contains(&TAG.into())),
        };
        let (found, geometry) =
            (tilesets.iter().find(is_ours), parts::tileset_geometry(scenes[0].atlas, path, image));
        let uid = uids.of(found);
        match found {
            Some(found) => splices.extend(found.set_all(&geometry)),
            None => {
                let tileset =
                    parts::tileset(uid, &name_of(None, "Tilewright", &tilesets, &[]), geometry);
                splices
                    .extend(defs.append("tilesets", &[changed(tileset, json!({ "tags": [TAG] }))]));
            }
        }

        let (layers, entities, their_entities) = Default::default();
        let mut added = Self { sources, tileset: (uid, path), layers, entities, their_entities };
        added.add_entities(&defs, scenes, uids, &mut splices);
        let layers = objects(&defs, "layers");
        for source in 0..sources.len() {
            added.add_layers(source, &layers, scenes, uids, &mut splices);
        }
        splices.push(root.set("nextUid", uids.0.to_string()));
        Ok((added, splices))
    }

    fn add_entities(
        &mut self,
        defs: &Object<'_>,
        scenes: &[Scene<'_, '_>],
        uids: &mut Uids,
        splices: &mut Vec<Splice>,
    ) {
        let (all, mut new) = (objects(defs, "entities"), Vec::new());
        for slot in decals::entity_slots(scenes.iter().flat_map(|scene| &scene.layers)) {
            let rect = decals::tile_rect(scenes[0].atlas, self.tileset.0, slot);
            let found = with_doc(&all, &decals::entity_mark(slot));
            let name = name_of(found, &decals::entity_name(slot), &all, &[]);
            let entity = decals::entity_definition(uids.of(found), &name, slot, &rect);
            let art = json!({ "tilesetId": self.tileset.0, "tileRect": rect });
            match found {
                Some(found) => splices.extend(found.set_all(&art)),
                None => new.push(entity.clone()),
            }
            self.entities.insert(slot, entity);
        }
        splices.extend(defs.append("entities", &new));
        let is_ours = |doc: String| doc.starts_with(&decals::entity_mark(""));
        let theirs = all.iter().filter(|it| !it.read("doc").is_some_and(is_ours));
        self.their_entities = theirs.filter_map(|it| it.read("uid")).collect();
    }

    fn add_layers(
        &mut self,
        at: usize,
        all: &[Object<'_>],
        scenes: &[Scene<'_, '_>],
        uids: &mut Uids,
        splices: &mut Vec<Splice>,
    ) {
        let (scene, source) = (&scenes[0], &self.sources[at]);
        let Some(mut below) = all.iter().find(|layer| layer.read("uid") == Some(source.uid)) else {
            return;
        };
        let member = |key| below.read::<Value>(key).unwrap_or(0.into());
        let inherited =
            json!({ "pxOffsetX": member("pxOffsetX"), "pxOffsetY": member("pxOffsetY") });
        let (prefix, mut new) = (layer_mark(source.uid, ""), Vec::new());
        let own = Some(below).filter(|grid| source.is_exported && has_only_our_rules(grid, scene));
        for (part, name, mut content) in contents(source, at, scenes) {
            let mark = format!("{prefix}{part}");
            let found = with_doc(all, &mark).or(own.filter(|_| part == "plane 1"));
            let taken = Vec::from_iter(self.layers.iter().map(|layer| &*layer.identifier));
            let (uid, identifier) =
                (uids.of(found), name_of(found, &format!("{} {name}", source.name), all, &taken));
            let groups = rule_groups(&mut content, source, (scene, at), found, uids);
            let layer = OurLayer { mark, uid, identifier, source: at, content };
            if let Some(found) = found {
                splices.extend(below.node.put_before(new.drain(..).rev()));
                splices.extend(set_rules(found, &groups));
                if found.read::<u32>("tilesetDefUid").is_some() {
                    splices.extend(found.set_all(&json!({ "tilesetDefUid": self.tileset.0 })));
                }
                below = found;
            } else {
                let reads = matches!(layer.content, Content::Plane(..)).then_some(source.uid);
                let own = json!({ "doc": layer.mark, "autoSourceLayerDefUid": reads, "autoRuleGroups": groups });
                let definition = layer.head(self, scene.tile_size().0).definition();
                new.push(changed(changed(definition, inherited.clone()), own));
            }
            self.layers.push(layer);
        }
        splices.extend(below.node.put_before(new.drain(..).rev()));

        for found in all {
            if let Some(mark) = found.read::<String>("doc").filter(|doc| doc.starts_with(&prefix))
                && self.layers.iter().all(|layer| layer.mark != mark)
            {
                let (uid, identifier) = (uids.of(Some(found)), name_of(Some(found), "", all, &[]));
                splices.extend(set_rules(found, &[]));
                self.layers.push(OurLayer {
                    mark,
                    uid,
                    identifier,
                    source: at,
                    content: Content::Spare,
                });
            }
        }
    }
}

/// An export's IntGrid has the rules of its lowest plane, but someone may have added others.
fn has_only_our_rules(grid: &Object<'_>, scene: &Scene<'_, '_>) -> bool {
    let groups = objects(grid, "autoRuleGroups");
    let is_material = |name: String| scene.materials.id(&name).is_some();
    !groups.is_empty() && groups.iter().all(|group| group.read("name").is_some_and(is_material))
}

/// What lies above one source, lowest first, each with the end of its mark and of its name.
fn contents(
    source: &Source,
    at: usize,
    scenes: &[Scene<'_, '_>],
) -> Vec<(String, String, Content)> {
    let materials = scenes[0].materials;
    let planes = Plane::all(materials, |id| source.shows(materials, id)).into_iter().zip(1..);
    let planes = planes.map(|(plane, number)| {
        (
            plane.pass,
            (format!("plane {number}"), plane.name.clone(), Content::Plane(plane, HashMap::new())),
        )
    });
    let runs = decals::runs(scenes.iter().map(|scene| &scene.layers[at])).into_iter();
    let runs =
        runs.map(|(run, part)| (run.beneath, (part, run.name().into(), Content::Decals(run))));
    let mut all = Vec::from_iter(runs.chain(planes));
    all.sort_by_key(|&(pass, _)| pass);
    all.into_iter().map(|(_, content)| content).collect()
}

/// A group for each material of a plane, with the `uid`s that those of its name had.
fn rule_groups(
    content: &mut Content,
    source: &Source,
    (scene, at): (&Scene<'_, '_>, usize),
    layer: Option<&Object<'_>>,
    uids: &mut Uids,
) -> Vec<Value> {
    let Content::Plane(plane, by_material) = content else { return Vec::new() };
    let (earlier, mut groups) =
        (layer.map(|it| objects(it, "autoRuleGroups")).unwrap_or_default(), Vec::new());
    let extends = scene.layers[at].map.edges() == Edge::Extend.into();
    for &id in &plane.members {
        let (terrain, tests) = (scene.atlas.terrain(id), source.values.rules(scene.materials, id));
        let found = earlier
            .iter()
            .find(|group| group.read::<String>("name").as_ref() == Some(&terrain.name));
        let (uid, earlier) =
            (uids.of(found), found.map(|it| objects(it, "rules")).unwrap_or_default());
        let holder = source.values.holders(scene.materials, id).next();
        let outside = holder.filter(|_| extends && terrain.tiling != Tiling::DualGrid);
        let outside = outside.map_or(0, |cell| source.values.number(cell) as u32);
        let (mut rules, mut rule_uids) = (Vec::new(), Vec::new());
        for (&test, shape) in
            tests.tests.iter().flat_map(|it| terrain.tiling.shapes().map(move |shape| (it, shape)))
        {
            let (uid, pattern) = (uids.of(earlier.get(rules.len())), rules::pattern(shape, test));
            rules.push(parts::rule(
                uid,
                pattern,
                &choices(terrain, shape),
                scene.offset_of(plane).0,
                outside,
            ));
            rule_uids.push(uid);
        }
        groups.push(changed(parts::rule_group(uid, &terrain.name), json!({ "rules": rules })));
        by_material.insert(id, (tests, rule_uids));
    }
    groups
}

/// Nothing, if the layer's rules mean the same already. The editor trims patterns as it saves.
fn set_rules(layer: &Object<'_>, groups: &[Value]) -> Option<Splice> {
    let meaning = |groups: &[Value]| {
        let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
        let rules = groups.iter().flat_map(|group| list(&group["rules"]));
        Vec::from_iter(rules.map(|mut rule| {
            if let [centre] = &list(&rule["pattern"])[..] {
                rule["pattern"] = json!([0, 0, 0, 0, centre, 0, 0, 0, 0]);
            }
            ["uid", "pattern", "tileRectsIds", "outOfBoundsValue", "tileXOffset"]
                .map(|key| rule[key].clone())
        }))
    };
    let earlier: Vec<Value> = layer.read("autoRuleGroups").unwrap_or_default();
    (meaning(&earlier) != meaning(groups))
        .then(|| layer.set_list("autoRuleGroups", groups.iter().map(Value::to_string)))
}
