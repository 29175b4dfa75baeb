//! A Godot 4 tile set, cut into the entries that a [merge](crate::export::merge) compares.
//!
//! Godot knows sources, terrain sets and data layers by number, and the user's own take the next
//! that are free. So a source is known here by its picture, and what is exported is first put into
//! the numbers of the file as it was edited.

use std::collections::{HashMap, HashSet};

use super::{
    TILESET, metadata,
    resource::{self, Resource, Section, Value},
};
use crate::{
    Error, Files,
    encoding::decode,
    export::{
        Atlas,
        merge::{Content, Entry, Role, Versions, plain_number},
        picture_name,
    },
    names::file_name,
};

const GEOMETRY: [&str; 5] =
    ["margins", "separation", "texture_region_size", "tile_size", "animation_separation"];
/// What Godot leaves out when it saves.
const DEFAULTS: [(&str, &str); 6] = [
    ("margins", "Vector2i(0, 0)"),
    ("separation", "Vector2i(0, 0)"),
    ("texture_region_size", "Vector2i(16, 16)"),
    ("tile_size", "Vector2i(16, 16)"),
    ("animation_separation", "Vector2i(0, 0)"),
    ("probability", "1.0"),
];

/// A material keeps the id that its source has in the folder, and a new one takes none in use.
pub(super) fn number_sources(atlas: &mut Atlas<'_>, folder: &mut dyn Files) {
    let text = folder.read(TILESET).ok().and_then(|bytes| decode(bytes).ok()).unwrap_or_default();
    let sources = File::parse(&text).map(|file| file.sources()).unwrap_or_default();
    let mut taken: HashSet<u16> = sources.iter().map(|source| source.1).collect();
    for number in 0..atlas.terrains.len() {
        let (terrain, own) = (&atlas.terrains[number], atlas.id_of(number));
        let picture = picture_name(number, &terrain.name, 0);
        let found = sources.iter().filter(|source| source.0 == picture).map(|source| source.1);
        let free = || (own..u16::MAX).find(|id| terrain.is_new && !taken.contains(id));
        let id = found.min_by_key(|&id| id != own).or_else(free).unwrap_or(own);
        taken.insert(id);
        atlas.places.ids.insert(number, id);
    }
    atlas.places.ids.retain(|&number, id| number != usize::from(*id));
}

pub(super) fn outline(versions: &Versions<String>) -> Result<Versions<Entry>, Error> {
    let files = versions.try_map(|text| File::parse(text))?;
    let Versions { exported, edited, wanted } = &files;
    let is_taken = |(id, name): (&(&str, String), &String)| {
        let is_same = |(other, its): (&(&str, String), &String)| other.0 == id.0 && its == name;
        edited.names.contains_key(id) && !edited.names.iter().any(is_same)
    };
    if let Some(((_, id), _)) = wanted.names.iter().filter(|&it| is_taken(it)).min()
        && exported.as_ref().is_none_or(|it| !it.names.keys().any(|known| known.1 == *id))
    {
        return Err(Error::unsupported(
            format!("a resource of yours has the id {id:?}"),
            "give it another",
        ));
    }
    let numbers = Numbers::new(&files);
    let exported = exported.as_ref().map(|file| file.entry(Some(&numbers)));
    Ok(Versions { exported, edited: edited.entry(None), wanted: wanted.entry(Some(&numbers)) })
}

struct File<'a> {
    text: &'a str,
    sections: Vec<Section<'a>>,
    /// For each kind of reference and id, what that resource is called in every version.
    names: HashMap<(&'static str, String), String>,
}

impl<'a> File<'a> {
    fn parse(text: &'a str) -> Result<Self, Error> {
        let sections = Resource::parse(text)?.sections;
        let mut file = Self { text, sections: Vec::new(), names: HashMap::new() };
        for section in &sections {
            let Some(id) = reference_to(section) else { continue };
            let path = section.attribute("path").and_then(|path| path.text().ok());
            let name = path
                .map(|path| file_name(&path).into())
                .or_else(|| file.name(section.property("texture")?).cloned());
            file.names.insert(id.clone(), name.unwrap_or(id.1));
        }
        if sections.last().is_none_or(|section| section.kind != "resource") {
            return Err(Error::malformed(
                "it does not end with a [resource]",
                "check that the file is whole",
            ));
        }
        Ok(Self { sections, ..file })
    }

    /// That of the resource that a value refers to.
    fn name(&self, value: Value<'_>) -> Option<&String> {
        let id = |kind| Some((kind, value.arguments(kind)?.next()?.text().ok()?.into_owned()));
        self.names.get(&id("ExtResource").or_else(|| id("SubResource"))?)
    }

    /// Those of the tile set itself.
    fn properties(&self) -> &[resource::Entry<'a>] {
        self.sections.last().map_or(&[], |section| &section.properties)
    }

    /// The picture and id of each.
    fn sources(&self) -> Vec<(String, u16)> {
        let source = |it: &resource::Entry<'_>| {
            Some((self.name(it.value)?.clone(), it.key.strip_prefix("sources/")?.parse().ok()?))
        };
        self.properties().iter().filter_map(source).collect()
    }

    /// For each source's picture, the terrain set of its first tile that has one.
    fn terrain_sets(&self) -> Vec<(&String, Option<u32>)> {
        let sources = self.sections.iter().filter(|section| section.kind == "sub_resource");
        let set = |section: &Section<'_>| {
            section
                .properties
                .iter()
                .find(|it| it.key.ends_with("/terrain_set"))?
                .value
                .scalar()
                .ok()
        };
        sources.filter_map(|it| Some((self.names.get(&reference_to(it)?)?, set(it)))).collect()
    }

    /// The first number after every one that follows `prefix` in a key of the tile set.
    fn first_free(&self, prefix: &str) -> u32 {
        let used = self.properties().iter().filter_map(|it| numbered(&it.key, prefix));
        used.map(|(number, _)| number.saturating_add(1)).max().unwrap_or(0)
    }

    fn entry(&self, numbers: Option<&Numbers>) -> Entry {
        let mut end = 0;
        let mut sections = Vec::new();
        for section in &self.sections {
            let start = std::mem::replace(&mut end, section.span.end);
            let name = reference_to(section).and_then(|id| self.names.get(&id));
            let key = match (section.kind, name) {
                ("sub_resource", Some(name)) => name.clone(),
                (kind, name) => format!("{kind} {}", name.map_or("", |it| it)).trim_end().into(),
            };
            let Some(first) = section.properties.first() else {
                let (text, content) =
                    (self.text[start..end].into(), Content::Meaning(Some(key.clone())));
                sections.push(Entry { key, text, content, ..Entry::default() });
                continue;
            };
            let mut at = self.text[..first.key_span.start].trim_end().len();
            let open = &self.text[start..at];
            let lines = section.properties.iter().filter_map(|property| {
                let lead = &self.text[std::mem::replace(&mut at, property.value.span().end)
                    ..property.key_span.start];
                self.line(lead, property, numbers)
            });
            sections.push(group(key, Role::Plain, open, by_tile(lines.collect()), ""));
        }
        group(String::new(), Role::Plain, "", sections, &self.text[end..])
    }

    /// `None` if it is for a terrain set or data layer that has been deleted.
    fn line(
        &self,
        lead: &str,
        property: &resource::Entry<'_>,
        numbers: Option<&Numbers>,
    ) -> Option<Entry> {
        let (mut key, mut value) = (property.key.to_string(), property.value.raw().to_owned());
        let mut text =
            format!("{lead}{}", &self.text[property.key_span.start..property.value.span().end]);
        if let Some(numbers) = numbers {
            (key, value) = numbers.apply(key, value)?;
            text = format!("{lead}{key} = {value}");
        }
        let last = key.rsplit('/').next().unwrap_or_default();
        let is_default =
            DEFAULTS.iter().any(|&(name, default)| name == last && plain(default) == plain(&value));
        let meaning = self.name(property.value).cloned().unwrap_or_else(|| plain(&value));
        let role = match last {
            _ if key == metadata::OF_TILE_SET || GEOMETRY.contains(&last) => Role::Geometry,
            "collision_layer" => Role::Needed,
            _ => Role::Plain,
        };
        if key.starts_with("sources/") {
            key = format!("source of {meaning}");
        }
        Some(Entry {
            key,
            text,
            content: Content::Meaning((!is_default).then_some(meaning)),
            role,
            alias: None,
        })
    }
}

fn reference_to(section: &Section<'_>) -> Option<(&'static str, String)> {
    let kind = if section.kind == "ext_resource" { "ExtResource" } else { "SubResource" };
    Some((kind, section.attribute("id")?.text().ok()?.into()))
}

/// The number after `prefix` at the start of a key, and the rest of the key.
fn numbered<'k>(key: &'k str, prefix: &str) -> Option<(u32, &'k str)> {
    let (number, rest) = key.strip_prefix(prefix)?.split_once('/')?;
    Some((number.parse().ok()?, rest))
}

fn plain(value: &str) -> String {
    if value.starts_with('"') {
        // Godot leaves tabs and line ends in a string as they are.
        return value.replace('\n', "\\n").replace('\t', "\\t").replace('\r', "\\r");
    }
    let words = value
        .split(['(', ',', ')'])
        .map(|word| plain_number(word).unwrap_or_else(|| word.trim().into()));
    Vec::from_iter(words).join(" ")
}

fn group(key: String, role: Role, open: &str, entries: Vec<Entry>, close: &str) -> Entry {
    let text =
        format!("{open}{}{close}", String::from_iter(entries.iter().map(|entry| &*entry.text)));
    let content = Content::Entries { open: open.into(), entries, joint: "", close: close.into() };
    Entry { key, text, content, role, alias: None }
}

/// Puts the lines of each tile together, and makes one entry of its shapes and one of its frames.
fn by_tile(lines: Vec<Entry>) -> Vec<Entry> {
    fn tile(line: &Entry) -> Option<&str> {
        let (at, _) = line.key.split_once('/')?;
        at.contains(':').then_some(at)
    }
    fn whole(line: &Entry) -> Option<&str> {
        let at = ["/polygon_", "/animation_frame_"]
            .iter()
            .find_map(|it| Some(line.key.find(it)? + it.len() - 1))?;
        Some(&line.key[..at])
    }
    let part = |lines: &[Entry]| {
        let own = |key: &str| key.split_once('/').map_or(key, |it| it.1).to_owned();
        let Some(key) = whole(&lines[0]) else {
            return Entry { key: own(&lines[0].key), ..lines[0].clone() };
        };
        let all = group(own(key), Role::Plain, "", lines.into(), "");
        Entry { content: Content::Meaning(all.meaning()), ..all }
    };
    let entry = |lines: &[Entry]| match tile(&lines[0]) {
        Some(at) => {
            let parts = lines.chunk_by(|a, b| whole(a).is_some() && whole(a) == whole(b));
            group(format!("tile {at}"), Role::Tile, "", parts.map(part).collect(), "")
        }
        None => lines[0].clone(),
    };
    lines.chunk_by(|a, b| tile(a).is_some() && tile(a) == tile(b)).map(entry).collect()
}

/// The numbers that the edited file has for what is exported. What it has deleted has none.
struct Numbers {
    terrain_sets: HashMap<u32, u32>,
    material_layer: Option<u32>,
}

impl Numbers {
    fn new(Versions { exported, edited, wanted }: &Versions<File<'_>>) -> Self {
        let in_edited: HashMap<_, _> = edited.terrain_sets().into_iter().rev().collect();
        let was_exported =
            |picture| exported.iter().flat_map(|it| it.names.values()).any(|it| it == picture);
        let (mut terrain_sets, mut free) =
            (HashMap::new(), edited.first_free("terrain_set_")..u32::MAX);
        for (picture, own) in wanted.terrain_sets() {
            let Some(own) = own else { continue };
            let number = match in_edited.get(picture) {
                Some(&found) => found,
                None if was_exported(picture) => None,
                None => free.next(),
            };
            terrain_sets.extend(number.map(|number| (own, number)));
        }
        let material_layer = edited.properties().iter().find_map(|it| {
            let (number, key) = numbered(&it.key, "custom_data_layer_")?;
            (key == "name" && it.value.raw() == "\"material\"").then_some(number)
        });
        Self { terrain_sets, material_layer }
    }

    fn apply(&self, key: String, value: String) -> Option<(String, String)> {
        Some(if let Some((set, rest)) = numbered(&key, "terrain_set_") {
            (format!("terrain_set_{}/{rest}", self.terrain_sets.get(&set)?), value)
        } else if key.ends_with("/terrain_set") {
            (key, self.terrain_sets.get(&value.parse().ok()?)?.to_string())
        } else if let Some((0, rest)) = numbered(&key, "custom_data_layer_") {
            (format!("custom_data_layer_{}/{rest}", self.material_layer?), value)
        } else if let Some(tile) = key.strip_suffix("/custom_data_0") {
            (format!("{tile}/custom_data_{}", self.material_layer?), value)
        } else {
            (key, value)
        })
    }
}
