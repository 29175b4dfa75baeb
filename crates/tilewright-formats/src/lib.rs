//! Map readers and engine writers for Tilewright.
//!
//! A [`MapReader`] turns a file of any [`MapKind`] into grids of material numbers. A [`Legend`]
//! tells it which [`Symbol`] stands for which material.
//!
//! ```
//! use tilewright_formats::{Legend, MapReader, NoFiles};
//!
//! let map = MapReader::new(Legend::guess()).read("cave.txt", "##.\n#~~\n", &mut NoFiles)?;
//! assert_eq!(map.only_layer()?.grid().as_slice(), [1, 1, 0, 1, 2, 2]);
//! assert_eq!(map.symbols(2)[0].to_string(), "~");
//! # Ok::<(), tilewright_formats::Error>(())
//! ```
//!
//! Nothing here touches the disk: files come as bytes, or through the caller's [`Files`].
//!
//! # Features
//!
//! One for each format, all on by default: `text`, `csv`, `json`, `png`, `movingai`, `tiled`,
//! `ldtk` and `godot`. The writers in [`export`] also need `export`, which brings in the art.
#![recursion_limit = "512"] // For `json!` on LDtk's long objects.
#![cfg_attr(
    not(all(
        feature = "csv",
        feature = "png",
        feature = "movingai",
        feature = "tiled",
        feature = "ldtk",
        feature = "godot"
    )),
    allow(dead_code, unused, reason = "the formats share helpers")
)]

mod cells;
mod conflict;
mod editors;
mod encoding;
mod error;
#[cfg(feature = "export")]
pub mod export;
mod files;
#[cfg(feature = "json")]
mod json;
mod kind;
#[cfg(feature = "ldtk")]
pub mod ldtk;
mod marks;
pub mod names;
#[cfg(feature = "export")]
pub mod paint;
mod plain;
mod reader;

#[cfg(feature = "export")]
pub mod terrains;
pub mod update;

pub use cells::{
    legend::Legend,
    map_file::{MapFile, MapLayer},
    symbol::Symbol,
};
#[cfg(feature = "export")]
pub use editors::own_art::{Drawn, OwnArt};
pub use error::{Error, ErrorKind};
pub use files::{Files, NoFiles, decode_text, path_beside};
pub use kind::MapKind;
pub use plain::{tile_csv::TileCsv, writer::MapWriter};
pub use reader::MapReader;
