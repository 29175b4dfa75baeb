//! Tells the kind of a text file by its content. `.json`, `.map` and `.txt` each serve several.

use memchr::memmem;
use tilewright::advice::{Phrase, Setting};

use super::survey::{self, Separator};
use crate::{Error, Legend, MapKind};

/// The `format` of each file of a `json` export.
pub(crate) const EXPORTED_MAP: &str = "tilewright-map";
pub(crate) const EXPORTED_TILESET: &str = "tilewright-tileset";

/// `named` is the kind that the extension stands for.
pub(crate) fn kind_of(
    named: Option<MapKind>,
    text: &str,
    legend: &Legend,
) -> Result<MapKind, Error> {
    use MapKind::{Csv, Godot, Json, Ldtk, MovingAi, Png, Text, Tiled, Tsv};

    refuse_companion(text)?;
    let start = text.trim_start();
    Ok(match named {
        Some(Csv | Tsv) if holds_json(text) && !legend.names(&'['.into()) => Json,
        Some(Csv | Tsv) if survey::holds_characters(text, legend) => Text,
        Some(kind @ (Csv | Tsv | Tiled | Ldtk | Godot | Png)) => kind,
        _ if start.starts_with("[gd_scene") => Godot,
        _ if is_moving_ai(start) => MovingAi,
        _ if is_exported_map(text) => Json,
        _ if has_key(text, "jsonVersion") => Ldtk,
        _ if has_key(text, "tilesets") => Tiled,
        Some(Json) => Json,
        _ if start.starts_with("<?xml") || start.starts_with("<map ") => Tiled,
        _ if holds_json(text) && !legend.names(&'['.into()) => Json,
        Some(Text) => table_or_text(text, true, legend),
        _ if opens(text, '{', &['"']) || opens(text, '[', &['[', '"']) => Json,
        _ => table_or_text(text, false, legend),
    })
}

pub(crate) fn is_exported_map(text: &str) -> bool {
    has_format(text, EXPORTED_MAP)
}

/// Names the files that lie beside a map, and are easily picked in its place.
fn refuse_companion(text: &str) -> Result<(), Error> {
    let (what, help) = if text.starts_with("[gd_resource ") {
        ("a Godot resource, not a scene", "give the scene that uses it".into())
    } else if has_key(text, "layerInstances") && !has_key(text, "defs") {
        (
            "one level of an LDtk project",
            Phrase::new("give the .ldtk file, and choose the level with {}", [Setting::Level]),
        )
    } else if has_format(text, EXPORTED_TILESET)
        || has_key(text, "tilecount") && !has_key(text, "layers")
    {
        ("a tile set, not a map", "give the map that uses it".into())
    } else {
        return Ok(());
    };
    Err(Error::unsupported(format_args!("this is {what}"), help))
}

fn opens(text: &str, bracket: char, then: &[char]) -> bool {
    text.trim_start().strip_prefix(bracket).is_some_and(|rest| rest.trim_start().starts_with(then))
}

/// If the text is a JSON object, whether `key` has, at any depth, a value that starts with `start`.
fn has_member(text: &str, key: &str, start: &str) -> bool {
    let key = format!("\"{key}\"");
    let fits = |at: usize| {
        let value = text[at + key.len()..].trim_start().strip_prefix(':');
        value.is_some_and(|value| value.trim_start().starts_with(start))
    };
    opens(text, '{', &['"']) && memmem::find_iter(text.as_bytes(), &key).any(fits)
}

fn has_key(text: &str, key: &str) -> bool {
    has_member(text, key, "")
}

fn has_format(text: &str, format: &str) -> bool {
    has_member(text, "format", &format!("\"{format}\""))
}

/// Whether one of the first lines is the `type` of a Moving AI header.
fn is_moving_ai(text: &str) -> bool {
    text.lines().take(8).any(|line| {
        let mut words = line.split_whitespace();
        ["type", "octile"]
            .iter()
            .all(|key| words.next().is_some_and(|w| w.eq_ignore_ascii_case(key)))
    })
}

/// Whether the text is rows in brackets. Brackets are fair cells too, but not with values in them.
fn holds_json(text: &str) -> bool {
    let text = text.trim();
    let inside = text.trim_start_matches(|it: char| it == '[' || it.is_whitespace());
    let has_value = inside.starts_with(|it: char| it.is_ascii_digit() || "-\"'".contains(it))
        || ["null", "true", "false"].iter().any(|word| inside.starts_with(word));
    let is_listed = inside.contains(',') || text.ends_with("]]") || text.ends_with("\"]");
    let is_drawn = !inside.starts_with('"') && !text.contains(|it: char| it.is_alphanumeric());
    opens(text, '{', &['"']) && text.contains("\":") && text.ends_with('}')
        || opens(text, '[', &['[', '"']) && has_value && is_listed && !is_drawn
        || text.starts_with('[')
            && has_value
            && inside.contains(", ")
            && text.trim_end_matches(',').ends_with(']')
}

fn table_or_text(text: &str, is_named_text: bool, legend: &Legend) -> MapKind {
    match survey::holds_table(text, is_named_text, legend) {
        Some(Separator::Mark(b'\t')) => MapKind::Tsv,
        Some(_) => MapKind::Csv,
        None => MapKind::Text,
    }
}
