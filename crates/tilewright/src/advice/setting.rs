//! The things that a user can change, whatever each front end calls them.

use alloc::{format, string::String};
use core::fmt;

macro_rules! settings {
    ($($setting:ident $name:literal $meaning:literal)*) => {
        /// Something that a user can set or ask for.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Setting { $(#[doc = $meaning] $setting),* }

        impl Setting {
            /// Its name in the libraries, which is also its key if a project file has one.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$setting => $name),* }
            }
        }
    };
}

settings! {
    Sheet "sheet" "The art of a material. Its value is the map's value that needs some."
    Layout "layout" "The order of a sheet's tiles."
    Tile "tile" "The size of a tile."
    At "at" "Where a block of tiles starts in a larger picture."
    Block "block" "Which block of a picture full of them."
    Margin "margin" "The pixels before the first tile."
    Spacing "spacing" "The pixels between tiles."
    Frames "frames" "How many frames lie side by side."
    Cut "cut" "The size of a tile's north-west quarter."
    Donor "donor" "How the tile with the inner corners is drawn."
    ColourKey "colour_key" "The colour that stands for transparent."
    Empty "empty" "The values of a map that are empty cells."
    Merge "merge" "Making all of a map's values one material."
    Layer "layer" "Which layer of a file is read."
    Level "level" "Which level of a file is read."
    Material "material" "Which material's plane is solved."
    Numbering "numbering" "How solved tiles are numbered."
    Solid "solid" "Whether a material collides."
    Extrude "extrude" "How far an atlas repeats each tile's border."
    Collision "collision" "Where an export puts collision shapes."
    Addon "addon" "Putting the add-on into a Godot project, and on the layers of an export."
    Force "force" "Writing over files that were edited."
    Learn "learn" "Working out the order of 47 tiles from their pixels."
    Layouts "layouts" "Listing the built-in layouts."
    Explain "explain" "Showing how a cell gets its tile."
    Terrain "terrain" "Which terrain of an editor's tile set is the art."
    Grid "grid" "The shape of the cells: squares, diamonds or hexes."
    Cell "cell" "The size of a cell, where its art has another."
    Offset "offset" "How far art is moved from its cell."
}

impl Setting {
    /// This setting, with the value that it has or should have.
    pub fn to(self, value: impl Into<Value>) -> Hint {
        Hint { setting: self, value: Some(value.into()) }
    }
}

/// The value of a [`Setting`]. It displays as it is written in a project file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value {
    /// A name.
    Text(String),
    /// A count, or a length in pixels.
    Number(u32),
    /// Across and down.
    Pair(u32, u32),
    /// Right and down, or left and up if negative.
    Offset(i32, i32),
    /// Red, green and blue.
    Colour([u8; 3]),
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<u32> for Value {
    fn from(number: u32) -> Self {
        Self::Number(number)
    }
}

impl From<(u32, u32)> for Value {
    fn from((x, y): (u32, u32)) -> Self {
        Self::Pair(x, y)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => write!(f, "{}", crate::error::Quoted(text)),
            Self::Number(number) => write!(f, "{number}"),
            Self::Pair(x, y) => write!(f, "[{x}, {y}]"),
            Self::Offset(x, y) => write!(f, "[{x}, {y}]"),
            Self::Colour([red, green, blue]) => write!(f, "\"#{red:02x}{green:02x}{blue:02x}\""),
        }
    }
}

/// A setting that a message mentions, with a value or without.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// Which.
    pub setting: Setting,
    /// What it is or should be, if the message says.
    pub value: Option<Value>,
}

impl From<Setting> for Hint {
    fn from(setting: Setting) -> Self {
        Self { setting, value: None }
    }
}

/// How one front end names settings. Any function of the same shape will do.
pub trait Wording {
    /// The words for a setting, or `None` if this front end does not offer it.
    fn word(&self, setting: Setting, value: Option<&Value>) -> Option<String>;
}

impl<F: Fn(Setting, Option<&Value>) -> Option<String>> Wording for F {
    fn word(&self, setting: Setting, value: Option<&Value>) -> Option<String> {
        self(setting, value)
    }
}

/// The wording of `Display`: each setting by its [name](Setting::name), as in `` `tile = 16` ``.
#[derive(Clone, Copy, Debug)]
pub struct Plain;

impl Wording for Plain {
    fn word(&self, setting: Setting, value: Option<&Value>) -> Option<String> {
        Some(match value.filter(|_| setting != Setting::Sheet) {
            Some(value) => format!("`{} = {value}`", setting.name()),
            None => format!("`{}`", setting.name()),
        })
    }
}

/// The wording of the command line, as in `--tile 16x24`.
#[derive(Clone, Copy, Debug)]
pub struct Flags;

impl Wording for Flags {
    fn word(&self, setting: Setting, value: Option<&Value>) -> Option<String> {
        let name = setting.name().replace('_', "-");
        Some(match (setting, value) {
            (Setting::Learn | Setting::Layouts | Setting::Explain, _) => {
                format!("`tilewright {name}`")
            }
            (Setting::Numbering, Some(Value::Text(word))) => format!("--as {word}"),
            (Setting::Sheet, Some(Value::Text(value))) => format!("--sheet '{value}=FILE'"),
            (Setting::Tile | Setting::Cell, Some(Value::Pair(width, height))) => {
                format!("--{name} {width}x{height}")
            }
            (_, Some(Value::Pair(x, y))) => format!("--{name} {x},{y}"),
            (_, Some(Value::Offset(x, y))) => format!("--{name} {x},{y}"),
            (_, Some(Value::Text(word))) => format!("--{name} {word}"),
            (_, Some(Value::Number(number))) => format!("--{name} {number}"),
            (_, Some(Value::Colour([red, green, blue]))) => {
                format!("--{name} {red:02x}{green:02x}{blue:02x}")
            }
            (_, None) => format!("--{name}"),
        })
    }
}
