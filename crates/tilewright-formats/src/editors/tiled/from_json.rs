//! `.tmj` files.

use serde::Deserialize;
use serde_json::{Value, value::RawValue};

use super::{
    ROLE,
    document::{Chunk, Content, Data, Document, TreeNode},
    item::Item,
    orientation::{Attributes, Orientation},
    tileset::TilesetEntry,
};
use crate::{
    Error,
    cells::numbers::{SAVE_AGAIN, array_items},
    error::quote,
    json::parse,
};

#[derive(Deserialize)]
struct JsonMap<'a> {
    orientation: Option<String>,
    staggeraxis: Option<String>,
    staggerindex: Option<String>,
    hexsidelength: Option<f64>,
    width: u64,
    height: u64,
    #[serde(default)]
    infinite: Value,
    tilewidth: Option<f64>,
    tileheight: Option<f64>,
    #[serde(default)]
    tilesets: Vec<Value>,
    #[serde(borrow)]
    layers: Vec<JsonLayer<'a>>,
}

/// A layer of any type, or a chunk, which has some of the same keys.
#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonLayer<'a> {
    r#type: String,
    name: String,
    visible: Option<bool>,
    opacity: Option<f64>,
    tintcolor: Option<String>,
    offsetx: f64,
    offsety: f64,
    x: f64,
    y: f64,
    width: u64,
    height: u64,
    compression: String,
    properties: Value,
    #[serde(borrow)]
    data: Option<&'a RawValue>,
    chunks: Vec<JsonLayer<'a>>,
    layers: Vec<JsonLayer<'a>>,
}

pub(super) fn map(text: &str) -> Result<Document<'_>, Error> {
    let map: JsonMap<'_> = parse(text)?;
    let tile = (map.tilewidth.unwrap_or(1.0) as u32, map.tileheight.unwrap_or(1.0) as u32);
    let attributes = Attributes {
        orientation: map.orientation.as_deref(),
        stagger_axis: map.staggeraxis.as_deref(),
        stagger_index: map.staggerindex.as_deref(),
        hex_side_length: map.hexsidelength,
    };
    Ok(Document {
        orientation: Orientation::new(&attributes, tile)?,
        size: (map.width, map.height),
        tile,
        is_infinite: map.infinite == true || map.infinite == 1,
        tilesets: map
            .tilesets
            .iter()
            .map(Item::Json)
            .map(TilesetEntry::of)
            .collect::<Result<_, _>>()?,
        layers: layers(map.layers)?,
    })
}

fn layers(list: Vec<JsonLayer<'_>>) -> Result<Vec<TreeNode<'_>>, Error> {
    let mut found = Vec::new();
    for json in list {
        let content = match &*json.r#type {
            "group" => Content::Group(layers(json.layers)?),
            "tilelayer" => {
                let whole = json.data.is_some().then_some(&json);
                let parts = whole.into_iter().chain(&json.chunks);
                let chunks: Result<_, _> =
                    parts.map(|part| chunk(part, &json.compression)).collect();
                Content::Tiles(
                    chunks.map_err(|e| e.within(format_args!("layer {}", quote(&json.name))))?,
                )
            }
            _ => continue,
        };
        found.push(TreeNode {
            name: json.name,
            is_visible: json.visible != Some(false),
            offset: (json.offsetx, json.offsety),
            opacity: json.opacity.unwrap_or(1.0),
            tint: json.tintcolor,
            role: Item::Json(&serde_json::json!({ "properties": json.properties })).property(ROLE),
            content,
        });
    }
    Ok(found)
}

fn chunk<'a>(json: &JsonLayer<'a>, compression: &str) -> Result<Chunk<'a>, Error> {
    let raw = json.data.map_or("", RawValue::get);
    let data = match array_items(raw) {
        Some(items) => Data::List(items.into()),
        None => {
            let neither =
                |_| Error::malformed("`data` is neither an array nor a string", SAVE_AGAIN);
            let text: String = serde_json::from_str(raw).map_err(neither)?;
            Data::Base64 { text: text.into(), compression: compression.into() }
        }
    };
    let source = &raw[1..raw.len() - 1];
    Ok(Chunk { at: (json.x as i32, json.y as i32), size: (json.width, json.height), data, source })
}
