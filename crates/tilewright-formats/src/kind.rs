//! The kinds of map.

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
    /// A scene of Godot 4.
    Godot,
}

const EXTENSIONS: [(&str, MapKind); 10] = [
    ("txt", MapKind::Text),
    ("csv", MapKind::Csv),
    ("tsv", MapKind::Tsv),
    ("json", MapKind::Json),
    ("png", MapKind::Png),
    ("map", MapKind::MovingAi),
    ("tmx", MapKind::Tiled),
    ("tmj", MapKind::Tiled),
    ("ldtk", MapKind::Ldtk),
    ("tscn", MapKind::Godot),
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
        !matches!(self, Self::Tiled | Self::Ldtk | Self::Godot)
    }

    /// Whether one cell of this kind of map can hold `symbol`.
    pub fn can_spell(self, symbol: &Symbol) -> bool {
        match self {
            #[cfg(feature = "text")]
            Self::Text | Self::MovingAi => crate::plain::text::is_one_cell(&symbol.to_string()),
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
            Self::Tiled | Self::Godot => Vec::new(),
            Self::Ldtk => vec![0.into()],
        }
    }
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
            Self::Godot => "Godot",
        })
    }
}
