//! Our atlas sources, in a tile set that is someone's own.
//!
//! Godot spells a file anew whenever it saves it, and people edit our tiles there. So a source
//! remembers a digest of each tile as we made it, and only a tile whose digest changes is written.

use std::collections::{HashMap, HashSet};

use twox_hash::XxHash64;

use super::draft::Draft;
use crate::{
    Error,
    editors::{
        godot::{
            DIGESTS, SOURCE_MATERIAL,
            atlas::Atlas,
            project::{File, Target},
            resource::Section,
            spelling::Text,
            tile_set::TileSet,
        },
        our_art::{Redrawing, Shelf},
        updating::Updating,
    },
    export::picture_name,
    names::file_name,
};

const PHYSICS: &str = "physics_layer_0/";

/// A key and its value.
type Line<'a> = (&'a str, &'a str);
/// The lines of each tile, by its column and row, and first those of the source itself.
type Groups<'a> = Vec<(Option<(u16, u16)>, Vec<Line<'a>>)>;

/// The source of each of the atlas's terrains. Those of our own tile set are first added to `set`,
/// which lies in `home`, or brought up to date there.
pub(super) fn numbers(
    set: &TileSet,
    home: &mut Draft<'_>,
    shelf: &Shelf,
    Redrawing { atlas, tile_set, .. }: &Redrawing<'_, '_, '_>,
    updating: &mut Updating<'_>,
) -> Result<Vec<u16>, Error> {
    let Some(text) = tile_set else {
        return Ok((0..atlas.terrains.len()).map(|terrain| atlas.id_of(terrain)).collect());
    };
    let ours = File::parse("", text)?;
    let moved = || Error::unsupported("it was saved in the meantime", "try again");
    let main = home.file.sections.iter().position(|it| it.span.start == set.home.1);
    let main = main.ok_or_else(|| moved().in_file(home.path()))?;
    let keys = || home.file.sections[main].properties.iter();
    let taken = keys().filter_map(|it| it.key.strip_prefix("sources/")?.parse::<u16>().ok());
    let mut free = taken.max().map_or(0, |last| last.saturating_add(1))..u16::MAX;

    // Tiles lose their shapes unless the layer for them comes first.
    let span = home.file.sections[main].span.clone();
    let first = keys().find(|it| it.key.starts_with("sources/")).map(|it| it.key_span.start);
    if text.contains(PHYSICS) && keys().all(|it| !it.key.starts_with(PHYSICS)) {
        match first {
            Some(at) => home.splice(at..at, &format!("{PHYSICS}collision_layer = 1\n")),
            None => home.set(main, &format!("{PHYSICS}collision_layer"), "1"),
        }
    }

    let made = ours.sections.iter().filter(|section| section.kind == "sub_resource");
    let source = |((number, terrain), section): ((usize, &crate::export::Terrain<'_>), _)| {
        let picture = picture_name(number, &terrain.name, 0);
        let material = Text(if terrain.is_decals { "" } else { &terrain.name }).to_string();
        let mut wanted = groups(section, is_brought);
        wanted[0].1.push((SOURCE_MATERIAL, &material));
        let shows = |atlas: &Atlas| {
            atlas.texture.as_ref().is_some_and(|it| file_name(&it.0.path) == picture)
        };
        if let Some((&id, _)) = set.atlases.iter().find(|(_, it)| it.is_ours && shows(it)) {
            refresh(home, main, id, &wanted)?;
            return Ok(id);
        }
        let full = || Error::unsupported("the tile set has no source ids left", "renumber them");
        let id = free.next().ok_or_else(full)?;
        let texture = home.refer("Texture2D", &shelf.path(&picture), updating.files);
        let name = home.new_id("TileSetAtlasSource_tilewright");
        let lines = lines(&wanted, &vec![(None, vec![("texture", &*texture)])], "");
        let section =
            format!("[sub_resource type=\"TileSetAtlasSource\" id=\"{name}\"]\n{lines}\n\n");
        home.splice(span.start..span.start, &section);
        home.set(main, &format!("sources/{id}"), &format!("SubResource(\"{name}\")"));
        Ok(id)
    };
    atlas.terrains.iter().enumerate().zip(made).map(source).collect()
}

/// The rest count on terrain sets and data layers that only our own tile set has.
fn is_brought(key: &str) -> bool {
    key != "texture" && !key.contains("/terrain") && !key.contains("/custom_data_")
}

fn refresh(home: &mut Draft<'_>, main: usize, id: u16, wanted: &Groups<'_>) -> Result<(), Error> {
    let value = home.file.sections[main].property(&format!("sources/{id}"));
    let target = value.map(|value| home.file.target(value)).transpose()?.flatten();
    let Some(Target::Inside(section)) = target else {
        let cause = format!("source {id} of the tile set is ours, but lies in a file of its own");
        return Err(Error::unsupported(cause, "make it built-in again").in_file(home.path()));
    };
    let made = section.property(DIGESTS).and_then(|it| it.text().ok()).unwrap_or_default();
    if made != digests(wanted).join(" ") {
        let lines = lines(wanted, &groups(section, |key| key != DIGESTS), &made);
        let start = section.properties.first().map_or(section.span.end, |it| it.key_span.start);
        let span = start..section.span.end;
        home.splice(span, &lines);
    }
    Ok(())
}

fn groups<'s>(section: &'s Section<'_>, is_wanted: impl Fn(&str) -> bool) -> Groups<'s> {
    let (mut groups, mut places) = (vec![(None, Vec::new())], HashMap::from([(None, 0)]));
    for entry in section.properties.iter().filter(|entry| is_wanted(&entry.key)) {
        let tile = Atlas::split_key(&entry.key).map(|(tile, _)| tile);
        let at = *places.entry(tile).or_insert(groups.len());
        groups.extend((at == groups.len()).then(|| (tile, Vec::new())));
        groups[at].1.push((&*entry.key, entry.value.raw()));
    }
    groups
}

fn digests(groups: &Groups<'_>) -> Vec<String> {
    let digest = |lines: &[Line<'_>]| XxHash64::oneshot(0, spell(lines).as_bytes()) as u32;
    groups.iter().map(|(_, lines)| format!("{:08x}", digest(lines))).collect()
}

/// The properties of a source that `has` these lines now, and had these digests when it was `made`.
fn lines(wanted: &Groups<'_>, has: &Groups<'_>, made: &str) -> String {
    let (made, digests) = (HashSet::<&str>::from_iter(made.split(' ')), digests(wanted));
    let mut left = HashMap::<_, _>::from_iter(has.iter().map(|(tile, lines)| (*tile, lines)));
    let mut all = Vec::new();
    for ((tile, new), digest) in wanted.iter().zip(&digests) {
        match left.remove(tile) {
            Some(old) if made.contains(&**digest) => all.extend(old),
            old => {
                let is_theirs =
                    |line: &&Line<'_>| !is_ours(line.0) && new.iter().all(|it| it.0 != line.0);
                all.extend(new.iter().chain(old.into_iter().flatten().filter(is_theirs)));
            }
        }
    }
    all.extend(has.iter().filter(|(tile, _)| left.contains_key(tile)).flat_map(|it| &it.1));
    format!("{}\n{DIGESTS} = \"{}\"", spell(&all), digests.join(" "))
}

/// Whether it is a key that we write for some tiles and not for others.
fn is_ours(key: &str) -> bool {
    let starts = ["animation_", "0/probability", "0/texture_origin", "0/physics_layer_0/polygon"];
    Atlas::split_key(key).is_some_and(|(_, key)| starts.iter().any(|it| key.starts_with(it)))
}

fn spell(lines: &[Line<'_>]) -> String {
    let line = |(key, value): &Line<'_>| match key.contains([' ', '=', '"', ';', '[', ']'])
        || !key.is_ascii()
    {
        true => format!("{} = {value}", Text(key)),
        false => format!("{key} = {value}"),
    };
    Vec::from_iter(lines.iter().map(line)).join("\n")
}
