//! The art side of Tilewright: sheets in any layout become tile sets, and tile sets become pictures.
//!
//! A [`Source`] is a decoded art file. [`Sheet::read`] cuts it up as a [`Layout`] says and gives a
//! [`TileSet`] for each frame. Nothing after that asks where the art came from: an [`Art`] gives
//! each material its tile sets, and a [`Picture`] draws terrain with them.
//!
//! # Features
//!
//! All are on by default. Without them, art comes and goes as raw RGBA.
//!
//! - `png`: reading and writing PNG files.
//! - `threads`: large pictures are drawn and compressed on every core.
//! - `aseprite`: reading `.aseprite` files.
//! - `layout-files`: layouts described in TOML.
//! - `serde`: `Serialize` for findings, and both traits for plain options.

mod art;
mod colour;
mod error;
mod image;
mod layout;
mod render;
mod sheet;
mod source;
mod tileset;

pub use art::Art;
pub use colour::Rgba;
pub use error::Error;
pub use image::Image;
pub use layout::Layout;
pub use render::{Picture, RenderError};
pub use sheet::{Donor, Note, Sheet, SheetOptions, Warning};
pub use source::Source;
pub use tileset::TileSet;
