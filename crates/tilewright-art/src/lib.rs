//! The art side of Tilewright: sheets in any layout become tile sets, and tile sets become pictures.
//!
//! A [`Source`] is a decoded art file. [`Sheet::read`] cuts it up as a [`Layout`] says and gives a
//! [`TileSet`] for each frame. Nothing after that asks where the art came from.
//!
//! # Features
//!
//! All are on by default. Without them, art comes and goes as raw RGBA.
//!
//! - `png`: reading and writing PNG files.
//! - `aseprite`: reading `.aseprite` files.
//! - `layout-files`: layouts described in TOML.
//! - `serde`: `Serialize` for findings, and both traits for plain options.

mod colour;
mod error;
mod image;
mod layout;
mod sheet;
mod source;
mod tileset;

pub use colour::Rgba;
pub use error::Error;
pub use image::Image;
pub use layout::Layout;
pub use sheet::{Donor, Note, Sheet, SheetOptions, Warning};
pub use source::Source;
pub use tileset::TileSet;
