//! A tile set in either syntax, cut into the entries that a [merge](crate::export::merge) compares.

use std::collections::BTreeMap;

use roxmltree::Node;
use serde_json::{Value, value::RawValue};

use crate::{
    Error,
    editors::tiled::{is_json, item::Item, xml},
    export::merge::{Content, Entry, Role, Versions, plain_number},
    json::parse,
};

/// Each list as JSON calls it, and the tag of its items.
const LISTS: [(&str, &str); 5] = [
    ("tiles", "tile"),
    ("properties", "property"),
    ("wangsets", "wangset"),
    ("colors", "wangcolor"),
    ("wangtiles", "wangtile"),
];
/// What is merged part by part. Shapes, frames and marks are each taken whole.
const DIVIDED: [&str; 6] = ["tileset", "image", "tile", "properties", "wangsets", "wangset"];
const GEOMETRY: [&str; 10] = [
    "tilewidth",
    "tileheight",
    "spacing",
    "margin",
    "tilecount",
    "columns",
    "width",
    "height",
    "imagewidth",
    "imageheight",
];
/// What Tiled may write or leave out, besides blanks and zeros.
const DEFAULTS: [(&str, &str); 6] = [
    ("probability", "1"),
    ("opacity", "1"),
    ("visible", "true"),
    ("type", "string"),
    ("type", "objectgroup"),
    ("wangid", "0,0,0,0,0,0,0,0"),
];

pub(in crate::editors::tiled) fn outline(
    versions: &Versions<String>,
) -> Result<Versions<Entry>, Error> {
    let is_json = is_json(&versions.wanted);
    versions.try_map(|text| {
        if is_json {
            let _: BTreeMap<String, &RawValue> = parse(text)?;
            return of_json(text, text.trim(), "tileset", 0);
        }
        let document = xml::parse(text, "tileset")?;
        let mut root = of_xml(document.root_element(), 0, 0);
        if let Content::Entries { close, .. } = &mut root.content {
            *close += &document.input_text()[document.root_element().range().end..];
        }
        Ok(root)
    })
}

/// An entry with its key and role. `turn` counts its siblings of the same tag before it.
fn named(tag: &str, item: Item<'_, '_>, turn: usize) -> Entry {
    let key = |attribute| format!("{tag} {}", item.get(attribute).unwrap_or_default());
    let (key, role) = match tag {
        "tile" => (key("id"), Role::Tile),
        "wangtile" => (key("tileid"), Role::Plain),
        "property" | "wangset" => (key("name"), Role::Plain),
        "wangcolor" => (format!("{tag} {}", turn + 1), Role::Needed),
        _ => (tag.into(), Role::Plain),
    };
    let marked = item.list(&["wangtile"], "wangtiles").into_iter();
    let lowest = marked.filter_map(|tile| tile.required::<u32>("tileid").ok()).min();
    Entry {
        key,
        role,
        alias: lowest.map(|tile| format!("the set of tile {tile}")),
        ..Entry::default()
    }
}

fn attribute(key: &str, value: &str, text: String) -> Entry {
    let role = if GEOMETRY.contains(&key) { Role::Geometry } else { Role::Plain };
    // Numbers that say where a tile is need every digit, and a tile's id may be 0.
    let is_exact = role == Role::Geometry && value != "0" || key == "id";
    let content = Content::Meaning(if is_exact { Some(value.into()) } else { plain(key, value) });
    Entry { key: key.into(), text, content, role, alias: None }
}

fn plain(key: &str, value: &str) -> Option<String> {
    let is_default = ["", "0"].contains(&value) || DEFAULTS.contains(&(key, value));
    (!is_default).then(|| plain_number(value).unwrap_or_else(|| value.into()))
}

/// What something that is taken whole means. Tiled numbers objects as it likes.
fn meaning(item: Item<'_, '_>) -> Option<String> {
    let member = |key: &str, meaning: Option<String>| {
        let key = if key == "class" { "type" } else { key };
        meaning.filter(|_| key != "id").map(|meaning| format!("{key}={meaning:?}"))
    };
    let (mut members, inner): (Vec<_>, Vec<_>) = match item {
        Item::Xml(element) => {
            let own = element
                .attributes()
                .filter_map(|it| member(it.name(), plain(it.name(), it.value())));
            let child = |it: Node<'_, '_>| {
                format!("{}({})", it.tag_name().name(), meaning(Item::Xml(it)).unwrap_or_default())
            };
            let text = member("text", plain("", &xml::text(element)));
            (
                own.chain(text).collect(),
                element.children().filter(Node::is_element).map(child).collect(),
            )
        }
        Item::Json(Value::Object(members)) => {
            let own = members.iter().filter_map(|(key, value)| match value {
                Value::Array(_) | Value::Object(_) if key != "wangid" => {
                    member(key, meaning(Item::Json(value)))
                }
                _ => member(key, plain(key, &item.get(key)?)),
            });
            (own.collect(), Vec::new())
        }
        Item::Json(Value::Array(all)) => (
            Vec::new(),
            all.iter()
                .map(|it| format!("({})", meaning(Item::Json(it)).unwrap_or_default()))
                .collect(),
        ),
        Item::Json(other) => return Some(other.to_string()),
    };
    members.sort();
    members.extend(inner);
    (!members.is_empty()).then(|| members.join(" "))
}

fn whole(tag: &str, item: Item<'_, '_>) -> Content {
    // Tiled forgets a tile that has no marks.
    let is_unmarked =
        tag == "wangtile" && item.get("wangid").and_then(|it| plain("wangid", &it)).is_none();
    Content::Meaning(meaning(item).filter(|_| !is_unmarked))
}

/// An element, with what lies between `start` and it.
fn of_xml(element: Node<'_, '_>, start: usize, turn: usize) -> Entry {
    let (file, tag, range) =
        (element.document().input_text(), element.tag_name().name(), element.range());
    let entry =
        Entry { text: file[start..range.end].into(), ..named(tag, Item::Xml(element), turn) };
    if !DIVIDED.contains(&tag) {
        return Entry { content: whole(tag, Item::Xml(element)), ..entry };
    }
    let attributes = element
        .attributes()
        .map(|it| attribute(it.name(), it.value(), format!(" {}", &file[it.range()])));
    let attributes = Vec::from_iter(attributes);
    // Anything else that is empty may be given children, and so an end tag.
    let stays_empty = tag == "image" && !element.has_children();
    let close = String::from(if stays_empty { "/>" } else { ">" });
    let text = String::from_iter(attributes.iter().map(|it| &*it.text)) + &close;
    let content = Content::Entries { open: String::new(), entries: attributes, joint: "", close };
    let mut entries = vec![Entry { text, content, ..Entry::default() }];

    let (mut end, mut turns) = (element.first_child().map(|it| it.range().start), BTreeMap::new());
    for child in element.children().filter(Node::is_element) {
        let turn = turns.entry(child.tag_name().name()).and_modify(|turn| *turn += 1).or_insert(0);
        entries.push(of_xml(child, end.replace(child.range().end).unwrap_or_default(), *turn));
    }
    let open = format!("{}<{tag}", &file[start..range.start]);
    let close = match end {
        Some(end) => file[end..range.end].into(),
        None if stays_empty => String::new(),
        None => format!("</{tag}>"),
    };
    Entry { content: Content::Entries { open, entries, joint: "", close }, ..entry }
}

/// The `value` within `text`, which has its key if it is a member. `tag` is what XML calls it.
fn of_json(text: &str, value: &str, tag: &str, turn: usize) -> Result<Entry, Error> {
    let parsed: Value = parse(value)?;
    let entry = Entry { text: text.into(), ..named(tag, Item::Json(&parsed), turn) };
    let item_tag = LISTS.iter().find(|list| list.0 == tag).map(|list| list.1);
    let mut inner: Vec<(String, &RawValue)> = match (&parsed, item_tag) {
        (Value::Array(_), Some(tag)) => {
            parse::<Vec<&RawValue>>(value)?.into_iter().map(|it| (tag.into(), it)).collect()
        }
        (Value::Object(_), _) if DIVIDED.contains(&tag) => {
            Vec::from_iter(parse::<BTreeMap<_, _>>(value)?)
        }
        (Value::Array(_) | Value::Object(_), _) => {
            return Ok(Entry { content: whole(tag, Item::Json(&parsed)), ..entry });
        }
        _ => return Ok(attribute(tag, parsed.as_str().unwrap_or(value), entry.text)),
    };
    let start_of = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    inner.sort_by_key(|(_, part)| start_of(part.get()));
    let (open, mut entries) = (&text[..=start_of(value)], Vec::new());
    let mut end = open.len();
    for (turn, (tag, part)) in inner.iter().enumerate() {
        let own = &text[std::mem::replace(&mut end, start_of(part.get()) + part.get().len())..end];
        entries.push(of_json(
            own.trim_start().strip_prefix(',').unwrap_or(own),
            part.get(),
            tag,
            turn,
        )?);
    }
    let content =
        Content::Entries { open: open.into(), entries, joint: ",", close: text[end..].into() };
    Ok(Entry { content, ..entry })
}
