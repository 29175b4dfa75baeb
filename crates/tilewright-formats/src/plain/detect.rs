//! Tells the kind of a text file by its content. `.json`, `.map` and `.txt` each serve several.

use memchr::memmem;
use tilewright::advice::{Phrase, Setting};

use crate::{Error, Legend, MapKind, Symbol};

/// The `format` of each file of a `json` export.
pub(crate) const EXPORTED_MAP: &str = "tilewright-map";
pub(crate) const EXPORTED_TILESET: &str = "tilewright-tileset";

/// `named` is the kind that the extension stands for.
pub(crate) fn kind_of(
    named: Option<MapKind>,
    text: &str,
    legend: &Legend,
) -> Result<MapKind, Error> {
    use MapKind::{Csv, Json, Ldtk, MovingAi, Png, Text, Tiled, Tsv};

    refuse_companion(text)?;
    let start = text.trim_start();
    Ok(match named {
        Some(kind @ (Csv | Tsv | Tiled | Ldtk | Png)) => kind,
        _ if is_moving_ai(start) => MovingAi,
        _ if is_exported_map(text) => Json,
        _ if has_key(text, "jsonVersion") => Ldtk,
        _ if has_key(text, "tilesets") => Tiled,
        Some(Json) => Json,
        _ if start.starts_with("<?xml") || start.starts_with("<map ") => Tiled,
        Some(Text) => table_kind(text, true, legend).unwrap_or(Text),
        _ if opens(text, '{', &['"']) || opens(text, '[', &['[', '"']) => Json,
        _ => table_kind(text, false, legend).unwrap_or(Text),
    })
}

pub(crate) fn is_exported_map(text: &str) -> bool {
    has_format(text, EXPORTED_MAP)
}

/// Names the files that lie beside a map, and are easily picked in its place.
fn refuse_companion(text: &str) -> Result<(), Error> {
    let (what, help) = if text.starts_with("[gd_scene ") || text.starts_with("[gd_resource ") {
        ("a Godot file, which cannot be read", "give the map that it was exported from".into())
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

/// A comma is a fair character for a text map, so it counts as a separator only where it parts
/// every line into the same number of numbers (or words, in a file that is not named as text), and
/// the legend gives it no meaning.
fn table_kind(text: &str, numbers_only: bool, legend: &Legend) -> Option<MapKind> {
    let lines = || text.lines().filter(|line| !line.trim().is_empty()).take(64);
    let is_value = |field: &str| {
        let word = field.trim().trim_matches('"');
        Symbol::parse(word).as_integer().is_some()
            || !numbers_only && word.chars().all(|c| c.is_alphanumeric() || "_-".contains(c))
    };
    let parts = |separator: char| {
        let fields = |line| str::trim_end_matches(line, separator).split(separator);
        let count = |line: &str| line.matches(separator).count();
        let first = lines().next().map_or(0, count);
        first > 0
            && !legend.names(&separator.into())
            && lines().all(|line| count(line).abs_diff(first) <= 1 && fields(line).all(is_value))
            && lines().any(|line| fields(line).count() > 1)
    };
    [(',', MapKind::Csv), (';', MapKind::Csv), ('\t', MapKind::Tsv)]
        .into_iter()
        .find_map(|(separator, kind)| parts(separator).then_some(kind))
}
