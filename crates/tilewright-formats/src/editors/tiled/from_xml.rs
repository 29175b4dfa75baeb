//! `.tmx` and `.tsx` files.

use std::borrow::Cow;

use roxmltree::{Node, StringStorage};

use super::{
    MATERIAL, ROLE,
    document::{Chunk, Content, Data, Document, Tileset, TilesetEntry, TreeNode, terrain_names},
    xml::{self, children, fault, optional, required},
};
use crate::{Error, error::quote};

pub(super) fn map(text: &str) -> Result<Document<'_>, Error> {
    let tree = xml::parse(text, "map")?;
    let map = tree.root_element();
    let entry = |element: Node<'_, '_>| {
        Ok(TilesetEntry {
            first_gid: required(element, "firstgid")?,
            source: element.attribute("source").map(str::to_owned),
            tileset: tileset_of(element)?,
        })
    };
    let side = |key| Ok::<_, Error>(optional(map, key)?.unwrap_or(1.0));
    Ok(Document {
        orientation: map.attribute("orientation").unwrap_or("orthogonal").into(),
        size: size(map)?,
        tile: (side("tilewidth")?, side("tileheight")?),
        tilesets: children(map, "tileset").map(entry).collect::<Result<_, Error>>()?,
        layers: layers(map, map.attribute("infinite") == Some("1"))?,
    })
}

pub(super) fn tileset(text: &str) -> Result<Tileset, Error> {
    tileset_of(xml::parse(text, "tileset")?.root_element())
}

fn layers<'a>(parent: Node<'_, 'a>, is_infinite: bool) -> Result<Vec<TreeNode<'a>>, Error> {
    let mut found = Vec::new();
    for element in parent.children() {
        let content = match element.tag_name().name() {
            "group" => Content::Group(layers(element, is_infinite)?),
            "layer" => Content::Tiles(chunks(element, is_infinite)?),
            _ => continue,
        };
        let offset = |key| Ok::<_, Error>(optional(element, key)?.unwrap_or(0.0));
        found.push(TreeNode {
            name: name(element).into(),
            is_visible: element.attribute("visible") != Some("0"),
            offset: (offset("offsetx")?, offset("offsety")?),
            role: property(element, ROLE),
            content,
        });
    }
    Ok(found)
}

fn chunks<'a>(layer: Node<'_, 'a>, is_infinite: bool) -> Result<Vec<Chunk<'a>>, Error> {
    let data = children(layer, "data").next().ok_or_else(|| fault(layer, "has no <data>"))?;
    let encoding = data.attribute("encoding").unwrap_or("").to_ascii_lowercase();
    let compression = data.attribute("compression").unwrap_or("");
    let content = |element| match &*encoding {
        "" => {
            let gid = |tile| Ok(optional(tile, "gid")?.unwrap_or(0));
            children(element, "tile").map(gid).collect::<Result<_, _>>().map(Data::Gids)
        }
        "csv" => Ok(Data::List(text(element))),
        "base64" => Ok(Data::Base64 { text: text(element), compression: compression.into() }),
        other => Err(fault(element, format_args!("has the unknown encoding {}", quote(other)))),
    };
    let has = |name| children(data, name).next().is_some();
    if !has("chunk") && (!is_infinite || has("tile") || !text(data).is_empty()) {
        return Ok(vec![Chunk { at: (0, 0), size: size(layer)?, data: content(data)? }]);
    }
    let chunk = |chunk| {
        let at = (required(chunk, "x")?, required(chunk, "y")?);
        Ok(Chunk { at, size: size(chunk)?, data: content(chunk)? })
    };
    children(data, "chunk").map(chunk).collect()
}

fn tileset_of(element: Node<'_, '_>) -> Result<Tileset, Error> {
    let mut tileset = Tileset::default();
    let old_terrains = children(element, "terraintypes").flat_map(|list| children(list, "terrain"));
    let old_terrains = terrain_names(name(element), old_terrains.map(name));
    for tile in children(element, "tile") {
        let id = required(tile, "id")?;
        tileset.materials.extend(property(tile, MATERIAL).map(|material| (id, material)));
        if let Some(corners) = tile.attribute("terrain") {
            let corners: Vec<_> = corners.split(',').map(|corner| corner.parse().ok()).collect();
            tileset.mark_corners(id, &corners, &old_terrains);
        }
    }
    for set in children(element, "wangsets").flat_map(|sets| children(sets, "wangset")) {
        let names = terrain_names(name(set), children(set, "wangcolor").map(name));
        // Sets from before Tiled 1.5 have no such colours, and spell their marks another way.
        for tile in children(set, "wangtile").filter(|_| !names.is_empty()) {
            let marks = tile.attribute("wangid").unwrap_or("").split(',').map(|m| m.trim().parse());
            let marks: Result<Vec<usize>, _> = marks.collect();
            let marks =
                marks.map_err(|_| fault(tile, "has a `wangid` that is not eight numbers"))?;
            tileset.mark(required(tile, "tileid")?, &marks, &names);
        }
    }
    Ok(tileset)
}

fn size(element: Node<'_, '_>) -> Result<(u64, u64), Error> {
    Ok((required(element, "width")?, required(element, "height")?))
}

fn name<'d>(element: Node<'d, '_>) -> &'d str {
    element.attribute("name").unwrap_or("")
}

/// An element's own text, which a comment may have cut in two. It is copied only if it must be.
fn text<'a>(element: Node<'_, 'a>) -> Cow<'a, str> {
    let parts = element.children().filter(Node::is_text).filter_map(|part| part.text_storage());
    parts.filter(|part| !part.trim_ascii().is_empty()).fold(Cow::Borrowed(""), |all, part| {
        match part {
            StringStorage::Borrowed(part) => all + *part,
            StringStorage::Owned(part) => all + Cow::Owned(part.to_string()),
        }
    })
}

fn property(element: Node<'_, '_>, key: &str) -> Option<String> {
    let mut properties =
        children(element, "properties").flat_map(|list| children(list, "property"));
    let property = properties.find(|&property| name(property).eq_ignore_ascii_case(key))?;
    Some(property.attribute("value").map_or_else(|| text(property).into(), str::to_owned))
}
