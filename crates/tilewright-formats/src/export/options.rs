//! The choices that an export offers.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Atlas, merge::Outline};
use crate::{Error, ErrorKind, Files, error::quote};

/// The program that an export is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Target {
    /// Tiled 1.5 or later: `.tsx` and `.tmx`.
    Tiled,
    /// The same as JSON: `.tsj` and `.tmj`.
    TiledJson,
    /// Godot 4.3 or later: a TileSet and a scene of TileMapLayer nodes.
    Godot4,
    /// Godot 3.2 or later: a TileSet and a scene of TileMap nodes.
    Godot3,
    /// LDtk 1.5: a project with auto-layer rules.
    Ldtk,
    /// Plain JSON, for any engine.
    Json,
}

impl Target {
    /// Every target.
    pub const ALL: &[Self] =
        &[Self::Tiled, Self::TiledJson, Self::Godot4, Self::Godot3, Self::Ldtk, Self::Json];

    /// The word for it on the command line. `Display` gives the name for people.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Tiled => "tiled",
            Self::TiledJson => "tiled-json",
            Self::Godot4 => "godot4",
            Self::Godot3 => "godot3",
            Self::Ldtk => "ldtk",
            Self::Json => "json",
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Tiled => "Tiled",
            Self::TiledJson => "Tiled (JSON)",
            Self::Godot4 => "Godot 4",
            Self::Godot3 => "Godot 3",
            Self::Ldtk => "LDtk",
            Self::Json => "JSON",
        })
    }
}

impl FromStr for Target {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self, Error> {
        find(word, Self::ALL, Self::name, "an export target")
    }
}

/// What a target can hold, as far as the atlas and the scene must know.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Abilities {
    pub(crate) animation: bool,
    pub(crate) collision: bool,
    /// It has isometric and hex grids.
    pub(crate) other_grids: bool,
    /// Each material has a picture of its own, and the editor's writer lays out the frames.
    pub(crate) picture_per_material: bool,
    /// The editor renumbers tiles when their picture changes size, unless a bare grid gains rows.
    pub(crate) minds_resizing: bool,
    /// Its files hold ids that no other project may have.
    pub(crate) needs_ids: bool,
    /// Its brush tears a dual grid, unless the vertex that no cell touches has a tile too.
    pub(crate) needs_blank_vertex: bool,
    /// How its tile set is cut up, if one that was edited can be merged with.
    pub(crate) outline: Option<Outline>,
    /// Gives terrains their ids, where the tile set in the folder may have taken some.
    pub(crate) number_terrains: fn(&mut Atlas<'_>, &mut dyn Files),
    /// Gives a file whatever id the editor gave to the one in the folder that it may replace.
    pub(crate) keep_id: fn(&mut super::ExportedFile, &mut dyn crate::Files),
}

impl Abilities {
    pub(crate) const FULL: Self = Self {
        animation: true,
        collision: true,
        other_grids: true,
        picture_per_material: false,
        minds_resizing: false,
        needs_ids: false,
        needs_blank_vertex: false,
        outline: None,
        number_terrains: |_, _| {},
        keep_id: |_, _| {},
    };
}

/// Where the collision shapes of solid materials go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Collision {
    /// On each tile, so that they follow later painting.
    #[default]
    Tiles,
    /// In the map, merged, for a finished level.
    Outline,
    /// Nowhere.
    None,
}

impl Collision {
    /// Every choice.
    pub const ALL: &[Self] = &[Self::Tiles, Self::Outline, Self::None];

    /// The word for it on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Tiles => "tiles",
            Self::Outline => "outline",
            Self::None => "none",
        }
    }
}

impl fmt::Display for Collision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Collision {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self, Error> {
        find(word, Self::ALL, Self::name, "a kind of collision")
    }
}

fn find<T: Copy>(
    word: &str,
    all: &[T],
    name: fn(T) -> &'static str,
    what: &str,
) -> Result<T, Error> {
    all.iter().copied().find(|&one| name(one).eq_ignore_ascii_case(word.trim())).ok_or_else(|| {
        let names: Vec<&str> = all.iter().copied().map(name).collect();
        let cause = format!("{} is not {what}", quote(word));
        Error::new(ErrorKind::Choice, cause, format!("use one of {}", names.join(", ")))
    })
}

/// The shape on each tile of a solid material. The default is a box that fills the cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
#[must_use]
#[non_exhaustive]
pub struct Collider {
    /// Whether it follows the art, round the pixels that are at least half opaque.
    pub traced: bool,
    /// Whether it stops only what comes from above.
    pub one_way: bool,
}

impl Collider {
    /// Sets whether it follows the art.
    pub const fn traced(self, traced: bool) -> Self {
        Self { traced, ..self }
    }

    /// Sets whether it stops only what comes from above.
    pub const fn one_way(self, one_way: bool) -> Self {
        Self { one_way, ..self }
    }
}
