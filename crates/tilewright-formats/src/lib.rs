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

mod canvas;
mod coder;
mod detect;
mod encoding;
mod error;
mod files;
mod kind;
mod legend;
mod map_file;
mod numbers;
mod reader;
mod rows;
mod symbol;
mod tile_csv;
mod writer;

#[cfg(feature = "csv")]
mod csv;
#[cfg(feature = "export")]
pub mod export;
#[cfg(feature = "godot")]
mod godot;
#[cfg(feature = "json")]
mod json;
#[cfg(feature = "ldtk")]
mod ldtk;
#[cfg(feature = "movingai")]
mod movingai;
#[cfg(feature = "png")]
mod png;
#[cfg(feature = "text")]
mod text;
#[cfg(feature = "tiled")]
mod tiled;

pub use error::{Error, ErrorKind};
pub use files::{Files, NoFiles, decode_text, path_beside};
pub use kind::MapKind;
pub use legend::Legend;
pub use map_file::{MapFile, MapLayer};
pub use reader::MapReader;
pub use symbol::Symbol;
pub use tile_csv::TileCsv;
pub use writer::MapWriter;
