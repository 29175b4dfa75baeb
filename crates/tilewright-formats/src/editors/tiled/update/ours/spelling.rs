//! Layers of ours as text, in the syntax and the encoding of the map that they go into.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};
use tilewright::Rect;

use super::markup::{Element, MapObject, Markup};
use crate::{
    Error,
    editors::{
        json_node::Node,
        tiled::{ROLE, update::encode},
        updating::{Splice, line_start},
    },
    marks::mend::Cell,
};

/// The side of an infinite map's chunks.
const CHUNK: i32 = 16;

pub(super) enum Content {
    /// Each cell's gid.
    Tiles(Vec<(Cell, u32)>),
    Objects(Vec<Value>),
}

pub(super) struct Speller<'m> {
    pub(super) markup: &'m Markup<'m>,
    pub(super) size: (u64, u64),
    /// `None` if the map is infinite.
    pub(super) area: Option<Rect>,
}

impl Speller<'_> {
    /// A new layer with these attributes, encoded and indented as `model` is.
    pub(super) fn layer(
        &self,
        model: &Element,
        mut attributes: Vec<(&str, Value)>,
        role: Option<String>,
        content: &Content,
    ) -> Result<String, Error> {
        let has_tiles = matches!(content, Content::Tiles(_));
        match has_tiles {
            true => {
                attributes.extend([("width", self.size.0.into()), ("height", self.size.1.into())])
            }
            false => attributes.push(("draworder", "index".into())),
        }
        if self.markup.is_json {
            let kind = if has_tiles { "tilelayer" } else { "objectgroup" };
            let plain = json!({ "type": kind, "x": 0, "y": 0, "opacity": 1, "visible": true });
            let mut layer = plain.as_object().cloned().unwrap_or_default();
            layer.extend(attributes.into_iter().map(|(key, value)| (key.into(), value)));
            let property = |role| json!([{ "name": ROLE, "type": "string", "value": role }]);
            layer.extend(role.map(|role| ("properties".into(), property(role))));
            let encoded = encoding(model).filter(|_| has_tiles && model.encoding == "base64");
            layer.extend(encoded.map(|(key, value)| (key.into(), value)));
            layer.extend(self.members(model, content)?);
            return Ok(Value::from(layer).to_string());
        }
        let (tag, line) = (if has_tiles { "layer" } else { "objectgroup" }, self.line(model, 0));
        let (inner, innermost) = (self.line(model, 1), self.line(model, 2));
        let properties = role.map(|role| {
            let property = start_tag("property", [("name", ROLE.into()), ("value", role.into())]);
            format!("{inner}<properties>{innermost}{property}/>{inner}</properties>")
        });
        let (start, content) = (start_tag(tag, attributes), self.elements(model, content)?);
        Ok(format!("{start}>{}{inner}{content}{line}</{tag}>", properties.unwrap_or_default()))
    }

    /// Gives a layer that the map has other content, and after it the objects that are `kept`.
    pub(super) fn refill(
        &self,
        layer: &Element,
        content: &Content,
        kept: &[&MapObject],
    ) -> Result<Vec<Splice>, Error> {
        let kept = kept.iter().map(|object| self.markup.text[object.span.clone()].to_owned());
        if self.markup.is_json {
            let object = Node::at(self.markup.text, layer.span.clone()).object();
            let members = Value::from(self.members(layer, content)?);
            let Some(ours) = members["objects"].as_array() else {
                return Ok(object.set_all(&members));
            };
            return Ok(vec![
                object.set_list("objects", ours.iter().map(Value::to_string).chain(kept)),
            ]);
        }
        let lost = || Error::unsupported("a layer of ours has lost its mark", "delete that layer");
        let (span, line) = (layer.content.clone().ok_or_else(lost)?, self.line(layer, 1));
        let lead = if span.is_empty() { line.clone() } else { String::new() };
        let ours = Some(self.elements(layer, content)?).filter(|it| !it.is_empty());
        Ok(vec![(span, lead + &Vec::from_iter(ours.into_iter().chain(kept)).join(&line))])
    }

    /// What starts a line this much deeper than a layer's own.
    fn line(&self, layer: &Element, depth: usize) -> String {
        let own = line_start(self.markup.text, layer.span.start);
        own.to_owned() + &" ".repeat(if own.is_empty() { 0 } else { depth })
    }

    /// The map as one chunk, or those of an infinite one that hold any tile.
    fn chunks(&self, tiles: &[(Cell, u32)]) -> Vec<(Rect, Vec<u32>)> {
        let blank = |area: Rect| (area, vec![0; area.area() as usize]);
        let mut chunks = BTreeMap::from_iter(self.area.map(|area| ((0, 0), blank(area))));
        for &((x, y), gid) in tiles {
            let [left, top] = [x, y].map(|at| self.area.map_or(at - at.rem_euclid(CHUNK), |_| 0));
            let new = || blank(Rect::new(left, top, CHUNK as u32, CHUNK as u32));
            let (area, gids) = chunks.entry((top, left)).or_insert_with(new);
            gids[(y - top) as usize * area.width as usize + (x - left) as usize] = gid;
        }
        chunks.into_values().collect()
    }

    fn members(&self, layer: &Element, content: &Content) -> Result<Map<String, Value>, Error> {
        let data = |gids: Vec<u32>| match &*layer.encoding {
            "base64" => encode::base64(&gids, &layer.compression).map(Value::from),
            _ => Ok(gids.into()),
        };
        let members = match content {
            Content::Objects(objects) => {
                let plain = json!({ "name": "", "type": "", "rotation": 0, "visible": true });
                let whole = |object: &Value| {
                    let members =
                        [&plain, object].into_iter().filter_map(Value::as_object).flatten();
                    Value::from_iter(members.map(|(key, value)| (key.clone(), value.clone())))
                };
                json!({ "objects": Value::from_iter(objects.iter().map(whole)) })
            }
            Content::Tiles(tiles) if self.area.is_some() => {
                json!({ "data": data(self.chunks(tiles).remove(0).1)? })
            }
            Content::Tiles(tiles) => {
                let chunks = self.chunks(tiles);
                let all = crate::cells::canvas::bounds(chunks.iter().map(|chunk| chunk.0));
                let all = all.unwrap_or_default();
                let chunk = |(Rect { x, y, width, height }, gids)| {
                    data(gids).map(|data| json!({ "data": data, "x": x, "y": y, "width": width, "height": height }))
                };
                let chunks = chunks.into_iter().map(chunk).collect::<Result<Vec<_>, _>>()?;
                json!({ "chunks": chunks, "startx": all.x, "starty": all.y, "width": all.width, "height": all.height })
            }
        };
        Ok(if let Value::Object(members) = members { members } else { Map::new() })
    }

    fn elements(&self, layer: &Element, content: &Content) -> Result<String, Error> {
        let tiles = match content {
            Content::Tiles(tiles) => tiles,
            Content::Objects(objects) => {
                let element = |object: &Value| {
                    let keys = ["id", "gid", "x", "y", "width", "height"];
                    start_tag("object", keys.map(|key| (key, object[key].clone()))) + "/>"
                };
                return Ok(Vec::from_iter(objects.iter().map(element)).join(&self.line(layer, 1)));
            }
        };
        let mut text = start_tag("data", encoding(layer)) + ">";
        for (area @ Rect { x, y, width, height }, gids) in self.chunks(tiles) {
            let cells = self.cells(layer, area, &gids)?;
            if self.area.is_some() {
                return Ok(text + &cells + "</data>");
            }
            let place = [
                ("x", x.into()),
                ("y", y.into()),
                ("width", width.into()),
                ("height", height.into()),
            ];
            text +=
                &format!("{}{}>{cells}</chunk>", self.line(layer, 2), start_tag("chunk", place));
        }
        Ok(text + &self.line(layer, 1) + "</data>")
    }

    fn cells(&self, layer: &Element, area: Rect, gids: &[u32]) -> Result<String, Error> {
        let (line, last) = (self.line(layer, 2), self.line(layer, 1));
        Ok(match &*layer.encoding {
            "base64" => format!("{line}{}{last}", encode::base64(gids, &layer.compression)?),
            "csv" => {
                let end = line.trim_end_matches([' ', '\t']);
                let row = |row: &[u32]| Vec::from_iter(row.iter().map(u32::to_string)).join(",");
                let rows = Vec::from_iter(gids.chunks(area.width.max(1) as usize).map(row));
                format!("{end}{}{end}", rows.join(&format!(",{end}")))
            }
            _ => {
                let tile = |&gid: &u32| match gid {
                    0 => format!("{line}<tile/>"),
                    _ => format!("{line}<tile gid=\"{gid}\"/>"),
                };
                String::from_iter(gids.iter().map(tile)) + &last
            }
        })
    }
}

fn encoding(layer: &Element) -> impl Iterator<Item = (&'static str, Value)> {
    let both = [("encoding", &layer.encoding), ("compression", &layer.compression)];
    both.into_iter().filter(|it| !it.1.is_empty()).map(|(key, value)| (key, value.clone().into()))
}

/// Without its closing bracket.
fn start_tag<'k>(tag: &str, attributes: impl IntoIterator<Item = (&'k str, Value)>) -> String {
    let attribute = |(key, value): (&str, Value)| {
        let value = value.as_str().map_or_else(|| value.to_string(), String::from);
        let value = value.replace(char::is_control, " ");
        format!(r#" {key}="{}""#, quick_xml::escape::escape(value))
    };
    format!("<{tag}{}", String::from_iter(attributes.into_iter().map(attribute)))
}
