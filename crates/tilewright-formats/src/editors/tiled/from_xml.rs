//! `.tmx` files.

use roxmltree::Node;

use super::{
    ROLE,
    document::{Chunk, Content, Data, Document, TreeNode},
    item::Item::{self, Xml},
    orientation::{Attributes, Orientation},
    tileset::TilesetEntry,
    xml::{self, children, text},
};
use crate::{Error, error::quote};

pub(super) fn map(text: &str) -> Result<Document<'_>, Error> {
    let tree = xml::parse(text, "map")?;
    let map = tree.root_element();
    let side = |key| Ok::<_, Error>(Xml(map).optional::<f64>(key)?.unwrap_or(1.0) as u32);
    let is_infinite = map.attribute("infinite") == Some("1");
    let tile = (side("tilewidth")?, side("tileheight")?);
    let attributes = Attributes {
        orientation: map.attribute("orientation"),
        stagger_axis: map.attribute("staggeraxis"),
        stagger_index: map.attribute("staggerindex"),
        hex_side_length: Xml(map).optional("hexsidelength")?,
    };
    Ok(Document {
        orientation: Orientation::new(&attributes, tile)?,
        size: size(Xml(map))?,
        tile,
        tilesets: children(map, "tileset")
            .map(Xml)
            .map(TilesetEntry::of)
            .collect::<Result<_, _>>()?,
        layers: layers(map, is_infinite)?,
        is_infinite,
    })
}

fn layers<'a>(parent: Node<'_, 'a>, is_infinite: bool) -> Result<Vec<TreeNode<'a>>, Error> {
    let mut found = Vec::new();
    for element in parent.children() {
        let content = match element.tag_name().name() {
            "group" => Content::Group(layers(element, is_infinite)?),
            "layer" => Content::Tiles(chunks(element, is_infinite)?),
            _ => continue,
        };
        let offset = |key| Ok::<_, Error>(Xml(element).optional(key)?.unwrap_or(0.0));
        found.push(TreeNode {
            name: Xml(element).name().into(),
            is_visible: element.attribute("visible") != Some("0"),
            offset: (offset("offsetx")?, offset("offsety")?),
            opacity: Xml(element).optional("opacity")?.unwrap_or(1.0),
            tint: element.attribute("tintcolor").map(String::from),
            role: Xml(element).property(ROLE),
            content,
        });
    }
    Ok(found)
}

fn chunks<'a>(layer: Node<'_, 'a>, is_infinite: bool) -> Result<Vec<Chunk<'a>>, Error> {
    let data = children(layer, "data").next().ok_or_else(|| Xml(layer).fault("has no <data>"))?;
    let encoding = data.attribute("encoding").unwrap_or("").to_ascii_lowercase();
    let compression = data.attribute("compression").unwrap_or("");
    let gid = |tile| Ok(Xml(tile).optional("gid")?.unwrap_or(0));
    let content = |element| match &*encoding {
        "" => children(element, "tile").map(gid).collect::<Result<_, _>>().map(Data::Gids),
        "csv" => Ok(Data::List(text(element))),
        "base64" => Ok(Data::Base64 { text: text(element), compression: compression.into() }),
        other => Err(Xml(element).fault(format_args!("has the unknown encoding {}", quote(other)))),
    };
    let has = |name| children(data, name).next().is_some();
    if !has("chunk") && (!is_infinite || has("tile") || !text(data).is_empty()) {
        return Ok(vec![Chunk {
            at: (0, 0),
            size: size(Xml(layer))?,
            data: content(data)?,
            source: inner(data),
        }]);
    }
    let chunk = |chunk| {
        let at = (Xml(chunk).required("x")?, Xml(chunk).required("y")?);
        Ok(Chunk { at, size: size(Xml(chunk))?, data: content(chunk)?, source: inner(chunk) })
    };
    children(data, "chunk").map(chunk).collect()
}

/// What stands between an element's tags.
fn inner<'a>(element: Node<'_, 'a>) -> &'a str {
    let (text, end) = (element.document().input_text(), element.range().end);
    let rest = &text[element.first_child().map_or(end, |first| first.range().start)..end];
    &rest[..rest.rfind("</").unwrap_or(0)]
}

fn size(item: Item<'_, '_>) -> Result<(u64, u64), Error> {
    Ok((item.required("width")?, item.required("height")?))
}
