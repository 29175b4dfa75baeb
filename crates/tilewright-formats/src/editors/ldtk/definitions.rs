//! The `defs` of an exported project.

use tilewright::Shape;
use tilewright_art::Image;

use super::{
    layers::{RuleGroup, RuleLayer, Stack, Stacks, TILESET_UID},
    rules,
};
use crate::export::{
    atlas::{SHARED_PICTURE, Terrain},
    json_writer::JsonWriter,
    scene::Scene,
};

/// LDtk picks evenly from a list, so weights become repeats. This many are plenty.
const MOST_REPEATS: u64 = 100;

pub(super) fn write(
    json: &mut JsonWriter,
    scene: &Scene<'_, '_>,
    stacks: &Stacks<'_, '_>,
    picture: &Image,
) {
    let geometry = scene.atlas.geometry;
    json.key("defs")
        .object()
        .fixed(r#""entities":[],"enums":[],"externalEnums":[],"levelFields":[]"#);
    json.array("tilesets").object().put("uid", TILESET_UID).put("identifier", "Terrain");
    json.put("relPath", SHARED_PICTURE)
        .put("pxWid", picture.width())
        .put("pxHei", picture.height());
    json.put("tileGridSize", geometry.tile.0);
    json.put("padding", geometry.extrude).put("spacing", 2 * geometry.extrude);
    json.put("__cWid", geometry.columns)
        .put("__cHei", scene.atlas.slot_count(picture) / geometry.columns);
    json.fixed(
        r#""tags":[],"enumTags":[],"customData":[],"savedSelections":[],"tagsSourceEnumUid":null,
        "embedAtlas":null,"cachedPixelData":null"#,
    );
    json.end().end().array("layers");
    stacks.layers().for_each(|(stack, one)| layer(json, scene, stack, one));
    json.end().end();
}

fn layer(json: &mut JsonWriter, scene: &Scene<'_, '_>, stack: &Stack<'_, '_>, layer: &RuleLayer) {
    let (kind, is_grid) = (stack.type_of(layer), layer.uid == stack.grid_uid());
    json.object().put("uid", layer.uid).put("identifier", &layer.identifier);
    json.put("__type", kind).put("type", kind).put("gridSize", scene.tile_size().0);
    json.put("doc", stack.remarks.to_doc().filter(|_| is_grid));
    json.put("tilesetDefUid", TILESET_UID);
    json.put("autoSourceLayerDefUid", (!is_grid).then(|| stack.grid_uid()));
    json.fixed(
        r#""uiColor":null,"guideGridWid":0,"guideGridHei":0,"displayOpacity":1,"inactiveOpacity":1,
        "hideInList":false,"hideFieldsWhenInactive":false,"canSelectWhenInactive":true,
        "renderInWorldView":true,"pxOffsetX":0,"pxOffsetY":0,"parallaxFactorX":0,
        "parallaxFactorY":0,"parallaxScaling":true,"requiredTags":[],"excludedTags":[],
        "uiFilterTags":[],"useAsyncRender":false,"tilePivotX":0,"tilePivotY":0,
        "autoTilesKilledByOtherLayerUid":null,"biomeFieldUid":null"#,
    );
    let terrain = |id| &scene.atlas.terrains[scene.atlas.terrain_of(id)];
    json.array("intGridValues");
    for (&value, name) in stack.values.all.iter().zip(&stack.names).filter(|_| is_grid) {
        json.short_object().put("value", value).put("identifier", name);
        json.put("color", terrain(value).hex_colour())
            .put("groupUid", stack.values.group_of(value));
        json.fixed(r#""tile":null"#).end();
    }
    json.end().array("intGridValuesGroups");
    for uid in (1..=stack.values.groups.len()).filter(|_| is_grid) {
        json.short_object().put("uid", uid).fixed(r#""identifier":null,"color":null"#).end();
    }
    json.end().array("autoRuleGroups");
    for group in &layer.groups {
        let offset = if layer.plane.is_dual { scene.dual_offset().0 } else { 0 };
        let outside = if stack.extends { group.material } else { 0 };
        rule_group(json, group, terrain(group.material), offset, outside);
    }
    json.end().end();
}

fn rule_group(
    json: &mut JsonWriter,
    group: &RuleGroup,
    terrain: &Terrain<'_>,
    offset: i32,
    outside: u8,
) {
    json.object().put("uid", group.uid).put("name", &terrain.name);
    json.fixed(
        r#""color":null,"icon":null,"active":true,"isOptional":false,"usesWizard":false,
        "requiredBiomeValues":[],"biomeRequirementMode":0"#,
    );
    json.array("rules");
    for (test, &values) in group.rules.tests.iter().enumerate() {
        for shape in terrain.tiling.shapes() {
            json.short_object().put("uid", group.rule_uid(test, shape.index()));
            json.put("size", 3).put("pattern", rules::pattern(shape, values));
            json.put("tileRectsIds", choices(terrain, shape)).put("outOfBoundsValue", outside);
            json.put("tileXOffset", offset).put("tileYOffset", offset);
            json.fixed(
                r#""active":true,"breakOnMatch":true,"alpha":1,"chance":1,"flipX":false,
                "flipY":false,"xModulo":1,"yModulo":1,"xOffset":0,"yOffset":0,"tileRandomXMin":0,
                "tileRandomXMax":0,"tileRandomYMin":0,"tileRandomYMax":0,"checker":"None",
                "tileMode":"Single","pivotX":0,"pivotY":0,"invalidated":false,
                "perlinActive":false,"perlinSeed":0,"perlinScale":0.2,"perlinOctaves":2"#,
            );
            json.end();
        }
    }
    json.end().end();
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
