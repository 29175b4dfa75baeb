//! The `defs` of an exported project.

use serde::Serialize;
use serde_json::{Value, json};
use tilewright::Shape;
use tilewright_art::Image;

use super::{
    layers::{RuleGroup, RuleLayer, Stack, Stacks, TILESET_UID},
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
    let geometry = scene.atlas.geometry;
    let tileset = json!({
        "uid": TILESET_UID, "identifier": "Terrain", "relPath": scene.atlas.places.shared_picture(),
        "pxWid": picture.width(), "pxHei": picture.height(), "tileGridSize": geometry.tile.0,
        "padding": geometry.extrude, "spacing": 2 * geometry.extrude,
        "__cWid": geometry.columns, "__cHei": scene.atlas.slot_count(picture) / geometry.columns,
        "tags": [], "enumTags": [], "customData": [], "savedSelections": [],
        "tagsSourceEnumUid": null, "embedAtlas": null, "cachedPixelData": null,
    });
    json!({ "entities": [], "enums": [], "externalEnums": [], "levelFields": [], "tilesets": [tileset] })
        .with("layers", lazy(stacks.layers().map(|(stack, one)| layer(scene, stack, one))))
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
    json!({
        "uid": layer.uid, "identifier": layer.identifier, "__type": kind, "type": kind,
        "gridSize": scene.tile_size().0, "doc": stack.remarks.to_doc().filter(|_| is_grid),
        "tilesetDefUid": TILESET_UID, "autoSourceLayerDefUid": (!is_grid).then(|| stack.grid_uid()),
        "uiColor": null, "guideGridWid": 0, "guideGridHei": 0, "displayOpacity": stack.opacity(),
        "inactiveOpacity": 1, "hideInList": false, "hideFieldsWhenInactive": false,
        "canSelectWhenInactive": true, "renderInWorldView": true, "pxOffsetX": 0, "pxOffsetY": 0,
        "parallaxFactorX": 0, "parallaxFactorY": 0, "parallaxScaling": true, "requiredTags": [],
        "excludedTags": [], "uiFilterTags": [], "useAsyncRender": false, "tilePivotX": 0,
        "tilePivotY": 0, "autoTilesKilledByOtherLayerUid": null, "biomeFieldUid": null,
    })
    .with("intGridValues", Value::from_iter(values))
    .with("intGridValuesGroups", Value::from_iter(groups))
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
    let rules = cases.map(move |((test, values), shape)| json!({
        "uid": group.rule_uid(test, shape.index()), "pattern": rules::pattern(shape, values),
        "tileRectsIds": choices(terrain, shape),
        "size": 3, "outOfBoundsValue": outside, "tileXOffset": offset, "tileYOffset": offset,
        "active": true, "breakOnMatch": true, "alpha": 1, "chance": 1, "flipX": false,
        "flipY": false, "xModulo": 1, "yModulo": 1, "xOffset": 0, "yOffset": 0, "tileRandomXMin": 0,
        "tileRandomXMax": 0, "tileRandomYMin": 0, "tileRandomYMax": 0, "checker": "None",
        "tileMode": "Single", "pivotX": 0, "pivotY": 0, "invalidated": false,
        "perlinActive": false, "perlinSeed": 0, "perlinScale": 0.2, "perlinOctaves": 2,
    }));
    json!({
        "uid": group.uid, "name": terrain.name, "color": null, "icon": null, "active": true,
        "isOptional": false, "usesWizard": false, "requiredBiomeValues": [], "biomeRequirementMode": 0,
    })
    .with("rules", lazy(rules))
}

/// The tiles for a shape, each as often as its weight asks.
fn choices(terrain: &Terrain<'_>, shape: Shape) -> Vec<[u32; 1]> {
    let tiles = terrain.tiles.iter().filter(|tile| tile.shape == shape && tile.weight > 0);
    if let [only] = tiles.clone().collect::<Vec<_>>()[..] {
        return vec![[only.slot]];
    }
    let total: u64 = tiles.clone().map(|tile| u64::from(tile.weight)).sum();
    let unit = u64::from(terrain.weight_unit()).max(total / MOST_REPEATS);
    let repeats = |weight: u32| ((u64::from(weight) + unit / 2) / unit).max(1) as usize;
    tiles.flat_map(|tile| std::iter::repeat_n([tile.slot], repeats(tile.weight))).collect()
}
