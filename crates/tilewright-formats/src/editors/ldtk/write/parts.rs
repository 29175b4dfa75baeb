//! The objects of a project that we write, with the editor's own defaults.

use serde_json::{Value, json};
use tilewright_art::Image;

use crate::export::Atlas;

/// `base`, with the members of `changes` in place of its own.
pub(crate) fn changed(mut base: Value, changes: Value) -> Value {
    if let (Value::Object(base), Value::Object(changes)) = (&mut base, changes) {
        base.extend(changes);
    }
    base
}

/// What a layer's definition and each of its instances both say.
#[derive(Clone, Copy)]
pub(crate) struct LayerHead<'a> {
    pub(crate) uid: u32,
    pub(crate) identifier: &'a str,
    pub(crate) kind: &'static str,
    pub(crate) cell_size: u32,
    /// Its `uid`, and its picture.
    pub(crate) tileset: (u32, &'a str),
}

impl LayerHead<'_> {
    fn tileset(&self) -> Option<(u32, &str)> {
        Some(self.tileset).filter(|_| self.kind != "Entities")
    }

    /// Less its `autoRuleGroups`.
    pub(crate) fn definition(&self) -> Value {
        json!({
            "uid": self.uid, "identifier": self.identifier, "__type": self.kind, "type": self.kind,
            "gridSize": self.cell_size, "tilesetDefUid": self.tileset().map(|it| it.0), "doc": null,
            "autoSourceLayerDefUid": null, "intGridValues": [], "intGridValuesGroups": [],
            "uiColor": null, "guideGridWid": 0, "guideGridHei": 0, "displayOpacity": 1,
            "inactiveOpacity": 1, "hideInList": false, "hideFieldsWhenInactive": false,
            "canSelectWhenInactive": true, "renderInWorldView": true, "pxOffsetX": 0, "pxOffsetY": 0,
            "parallaxFactorX": 0, "parallaxFactorY": 0, "parallaxScaling": true, "requiredTags": [],
            "excludedTags": [], "uiFilterTags": [], "useAsyncRender": false, "tilePivotX": 0,
            "tilePivotY": 0, "autoTilesKilledByOtherLayerUid": null, "biomeFieldUid": null,
        })
    }

    /// Less its lists of values, tiles and entities.
    pub(crate) fn instance(
        &self,
        iid: &str,
        level: u32,
        size: (u32, u32),
        (x, y): (i32, i32),
    ) -> Value {
        json!({
            "iid": iid, "__identifier": self.identifier, "__type": self.kind, "layerDefUid": self.uid,
            "levelId": level, "__cWid": size.0, "__cHei": size.1, "__gridSize": self.cell_size,
            "__tilesetDefUid": self.tileset().map(|it| it.0),
            "__tilesetRelPath": self.tileset().map(|it| it.1), "__opacity": 1,
            "__pxTotalOffsetX": x, "__pxTotalOffsetY": y, "pxOffsetX": x, "pxOffsetY": y,
            "visible": true, "optionalRules": [], "seed": 0, "overrideTilesetUid": null,
        })
    }
}

/// The members of a tileset that follow from its picture.
pub(crate) fn tileset_geometry(atlas: &Atlas<'_>, path: &str, picture: &Image) -> Value {
    let geometry = atlas.geometry;
    json!({
        "relPath": path, "pxWid": picture.width(), "pxHei": picture.height(),
        "tileGridSize": geometry.tile.0, "padding": geometry.extrude, "spacing": 2 * geometry.extrude,
        "__cWid": geometry.columns, "__cHei": atlas.slot_count(picture) / geometry.columns,
    })
}

pub(crate) fn tileset(uid: u32, identifier: &str, geometry: Value) -> Value {
    let tileset = json!({
        "uid": uid, "identifier": identifier, "tags": [], "enumTags": [], "customData": [],
        "savedSelections": [], "tagsSourceEnumUid": null, "embedAtlas": null, "cachedPixelData": null,
    });
    changed(tileset, geometry)
}

/// Less its `rules`.
pub(crate) fn rule_group(uid: u32, name: &str) -> Value {
    json!({
        "uid": uid, "name": name, "color": null, "icon": null, "active": true, "isOptional": false,
        "usesWizard": false, "requiredBiomeValues": [], "biomeRequirementMode": 0,
    })
}

/// A rule that places one of `tiles`, `offset` pixels across and down from its cell.
pub(crate) fn rule(
    uid: u32,
    pattern: [i32; 9],
    tiles: &[[u32; 1]],
    offset: i32,
    outside: u32,
) -> Value {
    json!({
        "uid": uid, "pattern": pattern, "tileRectsIds": tiles,
        "size": 3, "outOfBoundsValue": outside, "tileXOffset": offset, "tileYOffset": offset,
        "active": true, "breakOnMatch": true, "alpha": 1, "chance": 1, "flipX": false,
        "flipY": false, "xModulo": 1, "yModulo": 1, "xOffset": 0, "yOffset": 0, "tileRandomXMin": 0,
        "tileRandomXMax": 0, "tileRandomYMin": 0, "tileRandomYMax": 0, "checker": "None",
        "tileMode": "Single", "pivotX": 0, "pivotY": 0, "invalidated": false,
        "perlinActive": false, "perlinSeed": 0, "perlinScale": 0.2, "perlinOctaves": 2,
    })
}
