//! As much of an LDtk project as its rules need. A key that old files lack gets the value that the
//! editor gives it.

use serde::Deserialize;
use serde_json::{Value, value::RawValue};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Document<'a> {
    #[serde(default)]
    pub(crate) json_version: Value,
    pub(crate) iid: Option<String>,
    pub(crate) defs: Defs,
    world_layout: Option<String>,
    #[serde(borrow, default)]
    levels: Vec<LevelJson<'a>>,
    #[serde(default)]
    worlds: Vec<WorldJson<'a>>,
}

impl<'a> Document<'a> {
    /// Whether LDtk `major.minor` or a later one saved it.
    pub(crate) fn is_at_least(&self, major: u32, minor: u32) -> bool {
        let Some(version) = self.json_version.as_str() else { return true };
        let mut parts = version.split('.').map(|part| part.parse().unwrap_or(0));
        (parts.next().unwrap_or(0), parts.next().unwrap_or(0)) >= (major, minor)
    }

    /// The worlds that have levels. A project of one world keeps its levels at the root.
    pub(crate) fn take_worlds(&mut self) -> Vec<WorldJson<'a>> {
        let (world_layout, levels) = (self.world_layout.take(), std::mem::take(&mut self.levels));
        self.worlds.push(WorldJson { identifier: "World".into(), world_layout, levels });
        self.worlds.drain(..).filter(|world| !world.levels.is_empty()).collect()
    }
}

#[derive(Deserialize)]
pub(crate) struct Defs {
    pub(crate) layers: Vec<LayerDef>,
    #[serde(default)]
    pub(crate) tilesets: Vec<TilesetDef>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct TilesetDef {
    pub(crate) uid: i64,
    pub(crate) identifier: String,
    pub(crate) rel_path: Option<String>,
    pub(crate) px_wid: u32,
    pub(crate) px_hei: u32,
    pub(crate) tile_grid_size: u32,
    pub(crate) spacing: u32,
    pub(crate) padding: u32,
    pub(crate) cached_pixel_data: Option<PixelData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PixelData {
    pub(crate) opaque_tiles: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Kind {
    IntGrid,
    AutoLayer,
    Tiles,
    #[serde(other)]
    Entities,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct LayerDef {
    pub(crate) uid: i64,
    pub(crate) identifier: String,
    #[serde(rename = "__type")]
    pub(crate) kind: Kind,
    pub(crate) grid_size: u32,
    pub(crate) doc: Option<String>,
    #[serde(default = "one")]
    pub(crate) display_opacity: f64,
    #[serde(default)]
    pub(crate) px_offset_x: i32,
    #[serde(default)]
    pub(crate) px_offset_y: i32,
    #[serde(default)]
    pub(crate) tile_pivot_x: f64,
    #[serde(default)]
    pub(crate) tile_pivot_y: f64,
    #[serde(default)]
    pub(crate) int_grid_values: Vec<ValueDef>,
    #[serde(default)]
    pub(crate) auto_rule_groups: Vec<GroupDef>,
    tileset_def_uid: Option<i64>,
    /// Where an auto-layer named its tileset before 1.0.
    auto_tileset_def_uid: Option<i64>,
    pub(crate) auto_source_layer_def_uid: Option<i64>,
    pub(crate) auto_tiles_killed_by_other_layer_uid: Option<i64>,
    pub(crate) biome_field_uid: Option<i64>,
}

impl LayerDef {
    pub(crate) fn tileset_uid(&self) -> Option<i64> {
        match self.kind {
            Kind::IntGrid | Kind::AutoLayer => self.tileset_def_uid.or(self.auto_tileset_def_uid),
            Kind::Tiles => self.tileset_def_uid,
            Kind::Entities => None,
        }
    }

    /// Each IntGrid value with its number. Once, they were simply numbered in order.
    pub(crate) fn values(&self) -> impl Iterator<Item = (u32, &ValueDef)> + Clone {
        let numbered = (1..).zip(&self.int_grid_values);
        numbered.map(|(place, value)| (value.value.unwrap_or(place), value))
    }
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ValueDef {
    value: Option<u32>,
    pub(crate) identifier: Option<String>,
    pub(crate) color: Option<String>,
    #[serde(default)]
    pub(crate) group_uid: i64,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct GroupDef {
    pub(crate) uid: i64,
    #[serde(default)]
    pub(crate) name: String,
    #[serde(default = "yes")]
    pub(crate) active: bool,
    #[serde(default)]
    pub(crate) is_optional: bool,
    #[serde(default)]
    pub(crate) required_biome_values: Vec<String>,
    /// 0 needs any of the values, and 1 all.
    #[serde(default)]
    pub(crate) biome_requirement_mode: u8,
    pub(crate) rules: Vec<RuleDef>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum Checker {
    #[default]
    None,
    Horizontal,
    Vertical,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum TileMode {
    #[default]
    Single,
    Stamp,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct RuleDef {
    pub(crate) uid: u32,
    #[serde(default = "yes")]
    pub(crate) active: bool,
    pub(crate) size: u32,
    pub(crate) pattern: Vec<i32>,
    pub(crate) out_of_bounds_value: Option<u32>,
    pub(crate) flip_x: bool,
    pub(crate) flip_y: bool,
    pub(crate) break_on_match: bool,

    #[serde(default = "one")]
    pub(crate) chance: f64,
    pub(crate) x_modulo: u32,
    pub(crate) y_modulo: u32,
    pub(crate) x_offset: i32,
    pub(crate) y_offset: i32,
    pub(crate) checker: Checker,
    pub(crate) perlin_active: bool,
    pub(crate) perlin_seed: f64,
    pub(crate) perlin_scale: Option<f64>,
    pub(crate) perlin_octaves: Option<f64>,

    /// A tile that was cut off the picture is left as `null`, which the editor takes for tile 0.
    tile_rects_ids: Vec<Vec<Option<u32>>>,
    /// What files had in place of `tileRectsIds` before 1.5.
    tile_ids: Option<Vec<Option<u32>>>,
    pub(crate) tile_mode: TileMode,
    pub(crate) pivot_x: f64,
    pub(crate) pivot_y: f64,
    #[serde(default = "one")]
    pub(crate) alpha: f64,
    pub(crate) tile_x_offset: i32,
    pub(crate) tile_y_offset: i32,
    pub(crate) tile_random_x_min: i32,
    pub(crate) tile_random_x_max: i32,
    pub(crate) tile_random_y_min: i32,
    pub(crate) tile_random_y_max: i32,
}

impl RuleDef {
    /// The tiles of each thing that it picks among.
    pub(crate) fn choices(&self) -> Vec<Vec<u32>> {
        let ids = |tiles: &[Option<u32>]| tiles.iter().map(|id| id.unwrap_or(0)).collect();
        match (&self.tile_ids, self.tile_mode) {
            (Some(tiles), TileMode::Single) => tiles.chunks(1).map(ids).collect(),
            (Some(tiles), TileMode::Stamp) => vec![ids(tiles)],
            (None, _) => self.tile_rects_ids.iter().map(|tiles| ids(tiles)).collect(),
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct WorldJson<'a> {
    pub(crate) identifier: String,
    pub(crate) world_layout: Option<String>,
    #[serde(borrow)]
    pub(crate) levels: Vec<LevelJson<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct LevelJson<'a> {
    pub(crate) identifier: String,
    #[serde(default)]
    pub(crate) iid: String,
    #[serde(default)]
    pub(crate) world_x: i32,
    #[serde(default)]
    pub(crate) world_y: i32,
    #[serde(default)]
    pub(crate) world_depth: i32,
    pub(crate) px_wid: u32,
    pub(crate) px_hei: u32,
    #[serde(default)]
    pub(crate) field_instances: Vec<FieldJson>,
    external_rel_path: Option<String>,
    #[serde(borrow)]
    pub(crate) layer_instances: Option<Vec<InstanceJson<'a>>>,
}

impl LevelJson<'_> {
    /// The file that holds its layers, if this one does not.
    pub(crate) fn own_file(&self) -> Option<&str> {
        self.external_rel_path.as_deref().filter(|_| self.layer_instances.is_none())
    }

    pub(crate) fn instance(&self, uid: i64) -> Option<&InstanceJson<'_>> {
        self.layer_instances.iter().flatten().find(|instance| instance.layer_def_uid == uid)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct FieldJson {
    pub(crate) def_uid: Option<i64>,
    #[serde(rename = "__value", default)]
    pub(crate) value: Value,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct InstanceJson<'a> {
    pub(crate) layer_def_uid: i64,
    #[serde(rename = "__cWid")]
    pub(crate) columns: u32,
    #[serde(rename = "__cHei")]
    pub(crate) rows: u32,
    #[serde(default)]
    pub(crate) px_offset_x: i32,
    #[serde(default)]
    pub(crate) px_offset_y: i32,
    #[serde(default = "yes")]
    pub(crate) visible: bool,
    #[serde(default)]
    pub(crate) seed: i64,
    #[serde(default)]
    pub(crate) optional_rules: Vec<i64>,
    pub(crate) override_tileset_uid: Option<i64>,
    #[serde(borrow)]
    pub(crate) int_grid_csv: Option<&'a RawValue>,
    /// What files had in place of `intGridCsv` before 0.8.
    pub(crate) int_grid: Option<Vec<OldCell>>,
    #[serde(default)]
    pub(crate) grid_tiles: Vec<TileJson>,
    pub(crate) auto_layer_tiles: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct OldCell {
    pub(crate) coord_id: usize,
    /// The value, less 1.
    pub(crate) v: i64,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(default)]
pub(crate) struct TileJson {
    pub(crate) px: (i32, i32),
    /// 1 mirrors x, and 2 mirrors y.
    pub(crate) f: u8,
    pub(crate) t: Option<u32>,
    /// The rule, if one placed it, and then the cell. Before 0.6, the tile followed.
    pub(crate) d: Vec<u32>,
}

fn yes() -> bool {
    true
}

fn one() -> f64 {
    1.0
}
