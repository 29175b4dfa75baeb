//! As much of an LDtk project as tiling needs. Old files lack many keys, so few are required.

use serde::Deserialize;
use serde_json::value::RawValue;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Project<'a> {
    pub(super) iid: Option<String>,
    pub(super) defs: Definitions,
    pub(super) world_layout: Option<String>,
    #[serde(borrow, default)]
    pub(super) levels: Vec<Level<'a>>,
    #[serde(default)]
    pub(super) worlds: Vec<World<'a>>,
}

#[derive(Deserialize)]
pub(super) struct Definitions {
    pub(super) layers: Vec<LayerDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub(super) uid: i64,
    pub(super) identifier: String,
    #[serde(rename = "__type")]
    pub(super) kind: String,
    pub(super) grid_size: u32,
    pub(super) doc: Option<String>,
    #[serde(default)]
    int_grid_values: Vec<ValueDefinition>,
}

impl LayerDefinition {
    pub(super) fn identifier_of(&self, value: u32) -> Option<&str> {
        let mut values = self.int_grid_values.iter().zip(1..);
        let (defined, _) = values.find(|&(one, place)| one.value.unwrap_or(place) == value)?;
        defined.identifier.as_deref().filter(|name| !name.is_empty())
    }
}

#[derive(Deserialize)]
struct ValueDefinition {
    /// Once, values were simply numbered in order.
    value: Option<u32>,
    identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct World<'a> {
    pub(super) identifier: String,
    pub(super) world_layout: Option<String>,
    #[serde(borrow)]
    pub(super) levels: Vec<Level<'a>>,
}

impl World<'_> {
    /// Whether levels have places. In a linear world they are only a sequence.
    pub(super) fn is_spatial(&self) -> bool {
        matches!(self.world_layout.as_deref(), Some("Free" | "GridVania"))
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Level<'a> {
    pub(super) identifier: String,
    #[serde(default)]
    pub(super) world_x: i32,
    #[serde(default)]
    pub(super) world_y: i32,
    #[serde(default)]
    pub(super) world_depth: i32,
    pub(super) px_wid: u64,
    pub(super) px_hei: u64,
    pub(super) external_rel_path: Option<String>,
    #[serde(borrow)]
    pub(super) layer_instances: Option<Vec<LayerInstance<'a>>>,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LayerInstance<'a> {
    pub(super) layer_def_uid: i64,
    #[serde(rename = "__cWid")]
    pub(super) columns: u64,
    #[serde(rename = "__cHei")]
    pub(super) rows: u64,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub(super) offset_x: i32,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub(super) offset_y: i32,
    #[serde(rename = "__opacity")]
    pub(super) opacity: Option<f64>,
    pub(super) visible: Option<bool>,
    /// Before LDtk 0.8, in place of `int_grid_csv`.
    pub(super) int_grid: Option<Vec<FilledCell>>,
    #[serde(borrow)]
    pub(super) int_grid_csv: Option<&'a RawValue>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct FilledCell {
    /// Counted row by row.
    pub(super) coord_id: u64,
    /// The value, less 1.
    pub(super) v: i64,
}
