//! The `defs` of an exported project.

use serde::Serialize;
use serde_json::{Value, json};
use tilewright::Shape;
use tilewright_art::Image;

use super::{
    decals,
    layers::{Layer, RuleGroup, RuleLayer, Stack, Stacks, TILESET_UID},
    parts::{self, LayerHead, changed},
    rules,
};
use crate::export::{
    Scene, Terrain,
    json::{With, lazy},
};

/// LDtk picks evenly from a list, so weights become repeats. This many are plenty.
const MOST_REPEATS: u64 = 100;

pub(super) fn all(
    scene: &Scene<'_, '_>,
    stacks: &Stacks<'_, '_>,
    picture: &Image,
) -> impl Serialize {
    let geometry =
        parts::tileset_geometry(scene.atlas, &scene.atlas.places.shared_picture(), picture);
    let tileset = parts::tileset(TILESET_UID, "Terrain", geometry);
    let layers = stacks.all_layers().map(|(stack, one)| match one {
        Layer::Rules(one) => Layer::Rules(layer(scene, stack, one)),
        Layer::Decals(one) => {
            let head = head(scene, stack, (one.uid, &one.identifier, decals::kind(one.run).0));
            Layer::Decals(changed(head, json!({ "autoRuleGroups": [], "doc": one.mark })))
        }
    });
    let entities = Vec::from_iter(stacks.entities.values());
    json!({ "entities": entities, "enums": [], "externalEnums": [], "levelFields": [], "tilesets": [tileset] })
        .with("layers", lazy(layers))
}

fn head(
    scene: &Scene<'_, '_>,
    stack: &Stack<'_, '_>,
    (uid, identifier, kind): (u32, &str, &'static str),
) -> Value {
    let (cell_size, tileset) = (scene.tile_size().0, (TILESET_UID, ""));
    let head = LayerHead { uid, identifier, kind, cell_size, tileset };
    changed(head.definition(), json!({ "displayOpacity": stack.opacity() }))
}

fn layer(scene: &Scene<'_, '_>, stack: &Stack<'_, '_>, layer: &RuleLayer) -> impl Serialize {
    let (kind, is_grid) = (stack.type_of(layer), layer.uid == stack.grid_uid());
    let values = stack.values.all.iter().zip(&stack.names).filter(|_| is_grid);
    let values = values.map(|(&value, name)| {
        json!({
            "value": value, "identifier": name, "color": scene.atlas.terrain(value).hex_colour(),
            "groupUid": stack.values.group_of(value), "tile": null,
        })
    });
    let groups = (1..=stack.values.groups.len()).filter(|_| is_grid);
    let groups = groups.map(|uid| json!({ "uid": uid, "identifier": null, "color": null }));
    let rule_groups = layer.groups.iter().map(|group| {
        let outside = if stack.extends { group.material } else { 0 };
        let offset = scene.offset_of(&layer.plane).0;
        rule_group(group, scene.atlas.terrain(group.material), offset, outside)
    });
    let own = json!({
        "doc": stack.doc_of(layer),
        "autoSourceLayerDefUid": (!is_grid).then(|| stack.grid_uid()),
        "intGridValues": Value::from_iter(values), "intGridValuesGroups": Value::from_iter(groups),
    });
    changed(head(scene, stack, (layer.uid, &layer.identifier, kind)), own)
        .with("autoRuleGroups", lazy(rule_groups))
}

fn rule_group(
    group: &RuleGroup,
    terrain: &Terrain<'_>,
    offset: i32,
    outside: u8,
) -> impl Serialize {
    let tests = group.rules.tests.iter().copied().enumerate();
    let cases = tests.flat_map(|test| terrain.tiling.shapes().map(move |shape| (test, shape)));
    let rules = cases.map(move |((test, values), shape)| {
        let (uid, pattern) = (group.rule_uid(test, shape.index()), rules::pattern(shape, values));
        parts::rule(uid, pattern, &choices(terrain, shape), offset, outside.into())
    });
    parts::rule_group(group.uid, &terrain.name).with("rules", lazy(rules))
}

/// The tiles for a shape, each as often as its weight asks.
pub(crate) fn choices(terrain: &Terrain<'_>, shape: Shape) -> Vec<[u32; 1]> {
    let tiles = terrain.tiles.iter().filter(|tile| tile.shape == shape && tile.weight > 0);
    if let [only] = tiles.clone().collect::<Vec<_>>()[..] {
        return vec![[only.slot]];
    }
    let total: u64 = tiles.clone().map(|tile| u64::from(tile.weight)).sum();
    let unit = u64::from(terrain.weight_unit()).max(total / MOST_REPEATS);
    let repeats = |weight: u32| ((u64::from(weight) + unit / 2) / unit).max(1) as usize;
    tiles.flat_map(|tile| std::iter::repeat_n([tile.slot], repeats(tile.weight))).collect()
}
