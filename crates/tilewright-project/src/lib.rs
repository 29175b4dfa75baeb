//! From files to something that can be drawn or exported: the project file `tilewright.toml`, or
//! just a map and some sheets.
//!
//! ```
//! use tilewright_project::{Loader, demo};
//!
//! // Any closure from a path to bytes will do, such as `|path: &str| std::fs::read(path)`.
//! let project = Loader::new().project("tilewright.toml").load(&mut demo::read)?;
//! let mut png = Vec::new();
//! project.picture()?.write_png(&mut png, |_, _| {})?;
//! assert_eq!(project.level().layers()[1].name(), "things");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//!
//! - `disk`: the module `disk`, with which a program reads, writes and watches real files safely.
//!   Nothing else touches the disk, so the rest runs in a browser too.

mod decor;
pub mod demo;
#[cfg(feature = "disk")]
pub mod disk;
mod error;
pub mod export;
mod level;
mod loader;
mod loose;
mod numbering;
mod open;
mod project;
mod sheets;
mod spec;
mod starter;
mod tile_sets;

pub use error::{Error, Keys};
pub use level::{Layer, Level};
pub use loader::Loader;
pub use numbering::{Numbering, Solution};
pub use open::{draw_own_art, open_art, open_layout};
pub use project::Project;
pub use spec::{
    Entry, Key, Pattern, PatternCell, ProjectFile, RuleArt, RuleEntry, RuleId, RuleKey, Switch,
};
pub use starter::Starter;
pub use tile_sets::{open_sheet, open_terrains};
pub use tilewright_formats::{
    Drawn, Files, MapKind, NoFiles, OwnArt, Symbol, export::Collider, terrains, update,
};
