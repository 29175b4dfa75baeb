//! `.tmj` and `.tsj` files.

use serde::Deserialize;
use serde_json::{Value, value::RawValue};

use super::{
    MATERIAL, ROLE,
    document::{Chunk, Content, Data, Document, Tileset, TilesetEntry, TreeNode, terrain_names},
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
    width: u64,
    height: u64,
    tilewidth: Option<f64>,
    tileheight: Option<f64>,
    #[serde(default)]
    tilesets: Vec<JsonTileset>,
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

#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonTileset {
    firstgid: Option<u32>,
    source: Option<String>,
    name: String,
    terrains: Vec<Named>,
    tiles: Vec<JsonTile>,
    wangsets: Vec<WangSet>,
}

#[derive(Deserialize)]
struct JsonTile {
    id: u32,
    #[serde(default)]
    properties: Value,
    #[serde(default)]
    terrain: Vec<i64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct WangSet {
    name: String,
    colors: Vec<Named>,
    wangtiles: Vec<WangTile>,
}

#[derive(Deserialize)]
struct WangTile {
    tileid: u32,
    wangid: Vec<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Named {
    name: String,
}

pub(super) fn map(text: &str) -> Result<Document<'_>, Error> {
    let map: JsonMap<'_> = parse(text)?;
    let entry = |json: &JsonTileset| {
        let first_gid = json
            .firstgid
            .ok_or_else(|| Error::malformed("a tileset has no `firstgid`", SAVE_AGAIN))?;
        Ok(TilesetEntry { first_gid, source: json.source.clone(), tileset: tileset_of(json) })
    };
    Ok(Document {
        orientation: map.orientation.unwrap_or_else(|| "orthogonal".into()),
        size: (map.width, map.height),
        tile: (map.tilewidth.unwrap_or(1.0), map.tileheight.unwrap_or(1.0)),
        tilesets: map.tilesets.iter().map(entry).collect::<Result<_, Error>>()?,
        layers: layers(map.layers)?,
    })
}

pub(super) fn tileset(text: &str) -> Result<Tileset, Error> {
    Ok(tileset_of(&parse(text)?))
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
            role: property(&json.properties, ROLE),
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
    Ok(Chunk { at: (json.x as i32, json.y as i32), size: (json.width, json.height), data })
}

fn tileset_of(json: &JsonTileset) -> Tileset {
    let names = |set, list: &[Named]| terrain_names(set, list.iter().map(|named| &*named.name));
    let mut tileset = Tileset::default();
    let old_terrains = names(&json.name, &json.terrains);
    for tile in &json.tiles {
        tileset.materials.extend(property(&tile.properties, MATERIAL).map(|name| (tile.id, name)));
        let corners: Vec<_> = tile.terrain.iter().map(|&corner| corner.try_into().ok()).collect();
        tileset.mark_corners(tile.id, &corners, &old_terrains);
    }
    for set in &json.wangsets {
        let names = names(&set.name, &set.colors);
        set.wangtiles.iter().for_each(|tile| tileset.mark(tile.tileid, &tile.wangid, &names));
    }
    tileset
}

fn property(properties: &Value, key: &str) -> Option<String> {
    let is_it =
        |property: &&Value| property["name"].as_str().is_some_and(|n| n.eq_ignore_ascii_case(key));
    let value = &properties.as_array()?.iter().find(is_it)?["value"];
    Some(value.as_str().map_or_else(|| value.to_string(), str::to_owned))
}
