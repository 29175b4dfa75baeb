//! The kinds of map, and how to tell them apart.

use std::fmt;

use crate::Symbol;

/// A format that maps are stored in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MapKind {
    /// A character for each cell.
    Text,
    /// A table with commas or semicolons.
    Csv,
    /// A table with tabs.
    Tsv,
    /// An array of rows.
    Json,
    /// A pixel for each cell.
    Png,
    /// A grid of the Moving AI path-finding benchmarks.
    MovingAi,
    /// A map of the Tiled editor, as XML or JSON.
    Tiled,
    /// A project of the LDtk editor.
    Ldtk,
}

/// The `format` of the map in a `json` export.
pub(crate) const EXPORTED_MAP: &str = "tilewright-map";

const EXTENSIONS: [(&str, MapKind); 9] = [
    ("txt", MapKind::Text),
    ("csv", MapKind::Csv),
    ("tsv", MapKind::Tsv),
    ("json", MapKind::Json),
    ("png", MapKind::Png),
    ("map", MapKind::MovingAi),
    ("tmx", MapKind::Tiled),
    ("tmj", MapKind::Tiled),
    ("ldtk", MapKind::Ldtk),
];

impl MapKind {
    /// The kind that a file's extension stands for, in any letter case.
    pub fn from_name(file_name: &str) -> Option<Self> {
        let (_, extension) = file_name.rsplit_once('.')?;
        let known = EXTENSIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(extension));
        known.map(|&(_, kind)| kind)
    }

    /// Every extension that [`from_name`](Self::from_name) knows, without the dot.
    pub fn extensions() -> impl Iterator<Item = &'static str> {
        EXTENSIONS.iter().map(|&(extension, _)| extension)
    }

    /// Whether a [`MapWriter`](crate::MapWriter) writes this kind. An editor's file holds much
    /// more than cells, so it is only ever read.
    pub const fn is_writable(self) -> bool {
        !matches!(self, Self::Tiled | Self::Ldtk)
    }

    /// Whether one cell of this kind of map can hold `symbol`.
    pub fn can_spell(self, symbol: &Symbol) -> bool {
        match self {
            #[cfg(feature = "text")]
            Self::Text | Self::MovingAi => crate::text::is_one_cell(&symbol.to_string()),
            Self::Csv | Self::Tsv | Self::Json => !symbol.to_string().trim().is_empty(),
            Self::Png => symbol.as_colour().is_some(),
            _ => false,
        }
    }

    /// The values that are empty unless the caller says otherwise, the surest first.
    pub(crate) fn usual_empties(self) -> Vec<Symbol> {
        match self {
            Self::Text => vec!['.'.into(), ' '.into(), 0.into()],
            Self::Csv | Self::Tsv | Self::Json => vec![(-1).into(), 0.into()],
            Self::Png => vec![Symbol::colour([0; 4]), Symbol::colour([255; 4])],
            Self::MovingAi => vec!['.'.into(), 'G'.into()],
            Self::Tiled => Vec::new(),
            Self::Ldtk => vec![0.into()],
        }
    }

    /// Whether this is the map of a `json` export, which names its format first.
    pub(crate) fn is_exported_json(text: &str) -> bool {
        let mut parts = text.split('"').map(str::trim);
        ["{", "format", ":", EXPORTED_MAP].into_iter().all(|part| parts.next() == Some(part))
    }

    /// Settles the kind of a text file. `.json`, `.map` and `.txt` are each used for several.
    pub(crate) fn of_text(named: Option<Self>, text: &str) -> Self {
        let start = text.trim_start();
        let has_key = |key: &str| memchr::memmem::find(text.as_bytes(), key.as_bytes()).is_some();
        let opens = |bracket: char, then: &[char]| {
            start.strip_prefix(bracket).is_some_and(|rest| rest.trim_start().starts_with(then))
        };
        match named {
            Some(kind @ (Self::Csv | Self::Tsv | Self::Tiled | Self::Ldtk | Self::Png)) => kind,
            _ if is_moving_ai(start) => Self::MovingAi,
            _ if Self::is_exported_json(text) => Self::Json,
            Some(Self::Text) => table_kind(text, true).unwrap_or(Self::Text),
            _ if opens('{', &['"']) && has_key("\"jsonVersion\"") => Self::Ldtk,
            _ if opens('{', &['"']) && has_key("\"tilesets\"") => Self::Tiled,
            Some(Self::Json) => Self::Json,
            _ if opens('{', &['"']) || opens('[', &['[', '"']) => Self::Json,
            _ if start.starts_with("<?xml") || start.starts_with("<map ") => Self::Tiled,
            _ => table_kind(text, false).unwrap_or(Self::Text),
        }
    }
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
/// every line into the same number of numbers (or words, in a file that is not named as text).
fn table_kind(text: &str, numbers_only: bool) -> Option<MapKind> {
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
            && lines().all(|line| count(line).abs_diff(first) <= 1 && fields(line).all(is_value))
            && lines().any(|line| fields(line).count() > 1)
    };
    [(',', MapKind::Csv), (';', MapKind::Csv), ('\t', MapKind::Tsv)]
        .into_iter()
        .find_map(|(separator, kind)| parts(separator).then_some(kind))
}

impl fmt::Display for MapKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Text => "text",
            Self::Csv => "CSV",
            Self::Tsv => "TSV",
            Self::Json => "JSON",
            Self::Png => "PNG",
            Self::MovingAi => "Moving AI",
            Self::Tiled => "Tiled",
            Self::Ldtk => "LDtk",
        })
    }
}
