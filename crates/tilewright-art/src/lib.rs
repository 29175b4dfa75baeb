//! The art side of Tilewright: sheets in any layout become tile sets, and tile sets become pictures.
//!
//! A [`Source`] is a decoded art file. [`Sheet::read`] cuts it up as a [`Layout`] says and gives a
//! [`TileSet`] for each frame. Nothing after that asks where the art came from: an [`Art`] gives
//! each material its tile sets, and a [`Picture`] draws terrain with them.
//!
//! ```
//! use tilewright_art::{Layout, Report, Sheet, SheetOptions, Source};
//!
//! let source = Source::from(Layout::named("island-plus")?.template(16, 16)?);
//! let sheet = Sheet::read(&source, &SheetOptions::default())?;
//! assert_eq!(sheet.layout().name(), "island-plus");
//! assert!(Report::check(&source, sheet.options())?.findings().is_empty());
//!
//! let for_godot = sheet.convert(&Layout::named("godot")?, 0)?;
//! assert_eq!(for_godot.image.size(), (12 * 16, 4 * 16));
//! # Ok::<(), tilewright_art::Error>(())
//! ```
//!
//! # Features
//!
//! All are on by default. Without them, art comes and goes as raw RGBA.
//!
//! - `png`: reading and writing PNG files.
//! - `threads`: large pictures are drawn and compressed on every core.
//! - `aseprite`: reading `.aseprite` files.
//! - `layout-files`: layouts described in TOML.
//! - `named-tables`: [`Layout::named`] knows [`Layout::tables`] too.
//! - `serde`: `Serialize` for findings, and both traits for plain options.

mod art;
mod border;
mod check;
mod colour;
mod convert;

mod error;
mod grid;
mod image;
mod layout;
mod learn;
mod make;
mod marks;
mod preview;
mod probe;
mod prop_atlas;
mod render;
mod scan;
mod sheet;
mod source;
mod table;
mod tileset;

pub use art::Art;
pub use check::{Fault, Finding, Report};
pub use colour::Rgba;
pub use convert::Converted;
pub use error::Error;
pub use image::Image;
pub use layout::Layout;
pub use learn::Learnt;
pub use make::{Edging, Symmetry};
pub use preview::Preview;
pub use prop_atlas::PropAtlas;
pub use render::{Picture, RenderError};
pub use scan::{Scan, Terrain};
pub use sheet::{Donor, Note, Sheet, SheetOptions, Warning};
pub use source::Source;
pub use table::{Lack, Matching, Slot, Table, Turns};
pub use tileset::TileSet;
