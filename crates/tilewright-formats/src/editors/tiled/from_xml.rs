//! `.tmx` and `.tsx` files.

use std::mem::take;

use super::{
    MATERIAL, ROLE,
    document::{Chunk, Content, Data, Document, Tileset, TilesetEntry, TreeNode, terrain_names},
    xml_tree::Element,
};
use crate::{Error, error::quote};

pub(super) fn map(text: &str) -> Result<Document<'_>, Error> {
    let map = Element::parse(text, "map")?;
    let is_infinite = map.attribute("infinite") == Some("1");
    let entry = |element: &Element<'_>| {
        Ok(TilesetEntry {
            first_gid: element.required("firstgid")?,
            source: element.attribute("source").map(str::to_owned),
            tileset: tileset_of(element)?,
        })
    };
    Ok(Document {
        orientation: map.attribute("orientation").unwrap_or("orthogonal").into(),
        size: (map.required("width")?, map.required("height")?),
        tile: (
            map.optional("tilewidth")?.unwrap_or(1.0),
            map.optional("tileheight")?.unwrap_or(1.0),
        ),
        tilesets: map.all("tileset").map(entry).collect::<Result<_, Error>>()?,
        layers: layers(map.children, is_infinite)?,
    })
}

pub(super) fn tileset(text: &str) -> Result<Tileset, Error> {
    tileset_of(&Element::parse(text, "tileset")?)
}

fn layers(elements: Vec<Element<'_>>, is_infinite: bool) -> Result<Vec<TreeNode<'_>>, Error> {
    let mut found = Vec::new();
    for mut element in elements.into_iter().filter(|e| matches!(&*e.name, "layer" | "group")) {
        let offset = |key| Ok::<_, Error>(element.optional(key)?.unwrap_or(0.0));
        found.push(TreeNode {
            name: name(&element).into(),
            is_visible: element.attribute("visible") != Some("0"),
            offset: (offset("offsetx")?, offset("offsety")?),
            role: property(&element, ROLE),
            content: match &*element.name {
                "group" => Content::Group(layers(element.children, is_infinite)?),
                _ => Content::Tiles(chunks(&mut element, is_infinite)?),
            },
        });
    }
    Ok(found)
}

fn chunks<'a>(layer: &mut Element<'a>, is_infinite: bool) -> Result<Vec<Chunk<'a>>, Error> {
    let size = |element: &Element<'_>| {
        Ok::<_, Error>((element.required("width")?, element.required("height")?))
    };
    let Some(mut data) = take(&mut layer.children).into_iter().find(|child| child.name == "data")
    else {
        return Err(layer.fault("has no <data>"));
    };
    let encoding = data.attribute("encoding").unwrap_or("").to_ascii_lowercase();
    let compression = data.attribute("compression").unwrap_or("").to_owned();
    let content = |element: &mut Element<'a>| match &*encoding {
        "" => Ok(Data::Gids(take(&mut element.gids))),
        "csv" => Ok(Data::List(take(&mut element.text))),
        "base64" => {
            Ok(Data::Base64 { text: take(&mut element.text), compression: compression.clone() })
        }
        other => Err(element.fault(format_args!("has the unknown encoding {}", quote(other)))),
    };
    let has_cells = !data.text.is_empty() || !data.gids.is_empty();
    if has_cells || !is_infinite && data.all("chunk").next().is_none() {
        return Ok(vec![Chunk { at: (0, 0), size: size(layer)?, data: content(&mut data)? }]);
    }
    let chunk = |chunk: &mut Element<'a>| {
        let at = (chunk.required("x")?, chunk.required("y")?);
        Ok(Chunk { at, size: size(chunk)?, data: content(chunk)? })
    };
    data.children.iter_mut().filter(|child| child.name == "chunk").map(chunk).collect()
}

fn tileset_of(element: &Element<'_>) -> Result<Tileset, Error> {
    let mut tileset = Tileset::default();
    let old_terrains = element.all("terraintypes").flat_map(|types| types.all("terrain"));
    let old_terrains = terrain_names(name(element), old_terrains.map(name));
    for tile in element.all("tile") {
        let id = tile.required("id")?;
        tileset.materials.extend(property(tile, MATERIAL).map(|material| (id, material)));
        if let Some(corners) = tile.attribute("terrain") {
            let corners: Vec<_> = corners.split(',').map(|corner| corner.parse().ok()).collect();
            tileset.mark_corners(id, &corners, &old_terrains);
        }
    }
    for set in element.all("wangsets").flat_map(|sets| sets.all("wangset")) {
        let names = terrain_names(name(set), set.all("wangcolor").map(name));
        // Sets from before Tiled 1.5 have no such colours, and spell their marks another way.
        for tile in set.all("wangtile").filter(|_| !names.is_empty()) {
            let marks = tile.attribute("wangid").unwrap_or("").split(',').map(|m| m.trim().parse());
            let marks: Result<Vec<usize>, _> = marks.collect();
            let marks =
                marks.map_err(|_| tile.fault("has a `wangid` that is not eight numbers"))?;
            tileset.mark(tile.required("tileid")?, &marks, &names);
        }
    }
    Ok(tileset)
}

fn name<'e>(element: &'e Element<'_>) -> &'e str {
    element.attribute("name").unwrap_or("")
}

fn property(element: &Element<'_>, key: &str) -> Option<String> {
    let mut properties = element.all("properties").flat_map(|list| list.all("property"));
    let property = properties.find(|property| name(property).eq_ignore_ascii_case(key))?;
    Some(property.attribute("value").unwrap_or(&property.text).to_owned())
}
