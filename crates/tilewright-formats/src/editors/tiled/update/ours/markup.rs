//! Where the parts of a map lie in its text, in either syntax.

use std::ops::Range;

use roxmltree::Node;
use serde_json::{Value, json};

use crate::{
    Error,
    editors::{
        json_node::{self, Object},
        tiled::{ROLE, is_json, item::Item, xml},
        updating::{Splice, line_start, offset_in},
    },
};

/// What a new layer takes from the one that it is added to.
const INHERITED: [&str; 7] =
    ["visible", "opacity", "tintcolor", "offsetx", "offsety", "parallaxx", "parallaxy"];

pub(super) struct Markup<'a> {
    pub(super) text: &'a str,
    pub(super) is_json: bool,
    /// The tile and object layers, lowest first.
    pub(super) layers: Vec<Element>,
    pub(super) next_layer: Counter,
    pub(super) next_object: Counter,
    /// The last tileset, or else where the first goes.
    tilesets: Result<Range<usize>, Range<usize>>,
}

#[derive(Default)]
pub(super) struct Element {
    pub(super) span: Range<usize>,
    /// Where its group starts.
    pub(super) parent: usize,
    /// If it is a tile layer, its place among those.
    pub(super) part: Option<usize>,
    pub(super) id: Option<u32>,
    pub(super) name: String,
    pub(super) role: Option<String>,
    pub(super) inherited: Vec<(&'static str, Value)>,
    pub(super) encoding: String,
    pub(super) compression: String,
    /// In XML, its `<data>` or all its objects. `None` if it has no end tag.
    pub(super) content: Option<Range<usize>>,
    pub(super) objects: Vec<MapObject>,
}

pub(super) struct MapObject {
    pub(super) span: Range<usize>,
    pub(super) tile: TileObject,
    /// Whether someone has given it a name, a class or properties.
    pub(super) is_described: bool,
}

/// Its gid, which is 0 for any other object, and its `x` and `y`.
pub(super) type TileObject = (u32, f64, f64);

/// The next id that is free. Old maps do not store it.
#[derive(Clone, Default)]
pub(super) struct Counter {
    span: Option<Range<usize>>,
    next: u32,
    is_used: bool,
}

impl Element {
    fn of(layer: Item<'_, '_>, data: Option<Item<'_, '_>>, has_tiles: bool) -> Self {
        let spelt = |key| data.and_then(|it| it.get(key)).unwrap_or_default().to_ascii_lowercase();
        Self {
            part: has_tiles.then_some(0),
            id: layer.optional("id").ok().flatten().filter(|&id| id != 0),
            name: layer.name().into(),
            role: layer.property(ROLE),
            encoding: spelt("encoding"),
            compression: spelt("compression"),
            ..Self::default()
        }
    }
}

impl Counter {
    pub(super) fn take(&mut self) -> u32 {
        let id = self.next.max(1);
        (self.next, self.is_used) = (id.saturating_add(1), true);
        id
    }

    pub(super) fn is_stored(&self) -> bool {
        self.span.is_some()
    }

    pub(super) fn splice(self) -> Option<Splice> {
        Some((self.span.filter(|_| self.is_used)?, self.next.to_string()))
    }

    /// Tiled does not repair a counter that is too low.
    fn pass(&mut self, id: Option<u32>) {
        self.next = self.next.max(id.map_or(0, |id| id.saturating_add(1)));
    }
}

impl<'a> Markup<'a> {
    pub(super) fn parse(text: &'a str) -> Result<Self, Error> {
        let (layers, next_layer, next_object) = Default::default();
        let is_json = is_json(text);
        let mut markup =
            Self { text, is_json, layers, next_layer, next_object, tilesets: Err(0..0) };
        let counter = |span: Option<Range<usize>>| {
            let next = span.clone().and_then(|it| text[it].trim().parse().ok()).unwrap_or(0);
            Counter { span, next, is_used: false }
        };
        if is_json {
            let map = json_node::Node::root(text)?.object();
            [markup.next_layer, markup.next_object] = ["nextlayerid", "nextobjectid"]
                .map(|key| counter(map.get(key).map(|it| it.span())));
            let last = map.items("tilesets").pop().map(|it| it.span());
            markup.tilesets = last.ok_or(map.set("tilesets", String::new()).0);
            markup.add_json(&map);
        } else {
            let tree = xml::parse(text, "map")?;
            let (map, lead) = (tree.root_element(), offset_in(text, tree.input_text()));
            let span = |range: Range<usize>| lead + range.start..lead + range.end;
            [markup.next_layer, markup.next_object] = ["nextlayerid", "nextobjectid"]
                .map(|key| counter(map.attribute_node(key).map(|it| span(it.range_value()))));
            markup.add_xml(map, &span);
            let is_layer = |it: &Node<'_, '_>| {
                ["layer", "objectgroup", "imagelayer", "group"].contains(&it.tag_name().name())
            };
            let first = map.children().find(is_layer).map_or(0..0, |it| span(it.range()));
            let last = xml::children(map, "tileset").last();
            markup.tilesets = last.map(|it| span(it.range())).ok_or(first);
        }
        let tile_layers = markup.layers.iter_mut().filter(|it| it.part.is_some());
        tile_layers.enumerate().for_each(|(part, layer)| layer.part = Some(part));
        Ok(markup)
    }

    fn add_xml(&mut self, parent: Node<'_, '_>, span: &dyn Fn(Range<usize>) -> Range<usize>) {
        for node in parent.children().filter(|it| it.is_element() && !it.has_tag_name("tileset")) {
            let (item, tag) = (Item::Xml(node), node.tag_name().name());
            self.next_layer.pass(item.optional("id").ok().flatten());
            if tag == "group" {
                self.add_xml(node, span);
            } else if tag == "layer" || tag == "objectgroup" {
                let data = xml::children(node, "data").next();
                let objects = Vec::from_iter(xml::children(node, "object").map(|it| it.range()));
                let inside = objects.first().zip(objects.last()).map(|(a, b)| a.start..b.end);
                let after = node.last_element_child().map(|it| it.range().end..it.range().end);
                let inherited =
                    INHERITED.iter().filter_map(|&key| Some((key, node.attribute(key)?.into())));
                let element = Element {
                    span: span(node.range()),
                    parent: parent.range().start,
                    inherited: inherited.collect(),
                    content: data.map(|it| it.range()).or(inside).or(after).map(span),
                    objects: self.objects(item, objects.into_iter().map(span)),
                    ..Element::of(item, data.map(Item::Xml), tag == "layer")
                };
                self.layers.push(element);
            }
        }
    }

    fn add_json(&mut self, parent: &Object<'_>) {
        for layer in parent.items("layers").into_iter().map(json_node::Node::object) {
            self.next_layer.pass(layer.read("id"));
            let kind = layer.read::<String>("type").unwrap_or_default();
            if kind == "group" {
                self.add_json(&layer);
            } else if kind == "tilelayer" || kind == "objectgroup" {
                // All but its cells, which may be millions.
                let keys = ["id", "name", "properties", "objects", "encoding", "compression"];
                let light =
                    keys.into_iter().filter_map(|key| Some((key, layer.read::<Value>(key)?)));
                let light = Value::from_iter(light);
                let item = Item::Json(&light);
                let inherited = INHERITED.iter().filter_map(|&key| Some((key, layer.read(key)?)));
                let element = Element {
                    span: layer.node.span(),
                    parent: parent.node.span().start,
                    inherited: inherited.collect(),
                    objects: self.objects(item, layer.items("objects").iter().map(|it| it.span())),
                    ..Element::of(item, Some(item), kind == "tilelayer")
                };
                self.layers.push(element);
            }
        }
    }

    /// Those of a layer, which lie at these `spans`.
    fn objects(
        &mut self,
        layer: Item<'_, '_>,
        spans: impl Iterator<Item = Range<usize>>,
    ) -> Vec<MapObject> {
        let object = |(object, span): (Item<'_, '_>, _)| {
            self.next_object.pass(object.optional("id").ok().flatten());
            let [x, y] = ["x", "y"].map(|key| object.optional(key).ok().flatten().unwrap_or(0.0));
            let has = |key| object.get(key).is_some_and(|it| !it.is_empty());
            let is_described = ["name", "type", "class"].into_iter().any(has)
                || !object.list(&["properties", "property"], "properties").is_empty();
            let gid = object.optional("gid").ok().flatten().unwrap_or(0);
            MapObject { span, tile: (gid, x, y), is_described }
        };
        layer.list(&["object"], "objects").into_iter().zip(spans).map(object).collect()
    }

    /// Puts an item before or after the one at `span`, in the same list and as far indented.
    pub(super) fn beside(&self, span: &Range<usize>, is_before: bool, item: &str) -> Splice {
        let comma = if self.is_json { "," } else { "" };
        let joint = format!("{comma}{}", line_start(self.text, span.start));
        match is_before {
            true => (span.start..span.start, format!("{item}{joint}")),
            false => (span.end..span.end, format!("{joint}{item}")),
        }
    }

    /// `None` if there is no place for one, as the map has no layer.
    pub(super) fn add_tileset(&self, first_gid: u32, source: &str) -> Option<Splice> {
        let item = match self.is_json {
            true => json!({ "firstgid": first_gid, "source": source }).to_string(),
            false => {
                let source = quick_xml::escape::escape(source);
                format!(r#"<tileset firstgid="{first_gid}" source="{source}"/>"#)
            }
        };
        Some(match self.tilesets.clone() {
            Ok(last) => self.beside(&last, false, &item),
            Err(place) if self.is_json && place.is_empty() => {
                (place, format!(r#""tilesets":[{item}],"#))
            }
            Err(list) if self.is_json => (list, format!("[{item}]")),
            Err(layer) if layer.is_empty() => return None,
            Err(layer) => self.beside(&layer, true, &item),
        })
    }
}
