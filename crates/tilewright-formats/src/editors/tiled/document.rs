//! As much of a Tiled map as tiling needs, whichever syntax it came in.

use std::borrow::Cow;

use super::{from_json, from_xml, is_json, orientation::Orientation, tileset::TilesetEntry};
use crate::Error;

pub(super) struct Document<'a> {
    pub(super) orientation: Orientation,
    pub(super) size: (u64, u64),
    pub(super) is_infinite: bool,
    pub(super) tile: (u32, u32),
    pub(super) tilesets: Vec<TilesetEntry>,
    pub(super) layers: Vec<TreeNode<'a>>,
}

impl<'a> Document<'a> {
    pub(super) fn parse(text: &'a str) -> Result<Self, Error> {
        if is_json(text) { from_json::map(text) } else { from_xml::map(text) }
    }

    pub(super) fn expect_square(&self) -> Result<(), Error> {
        if self.orientation.lattice.is_square() {
            return Ok(());
        }
        let cause = format!("the map's grid is {}", self.orientation.lattice.grid.name());
        Err(Error::unsupported(cause, "paint it in Tiled, and update it"))
    }
}

/// A tile layer, or a group. Object and image layers are left out.
pub(super) struct TreeNode<'a> {
    pub(super) name: String,
    pub(super) is_visible: bool,
    /// In pixels.
    pub(super) offset: (f64, f64),
    pub(super) opacity: f64,
    /// As `#rrggbb` or `#aarrggbb`.
    pub(super) tint: Option<String>,
    pub(super) role: Option<String>,
    pub(super) content: Content<'a>,
}

pub(super) enum Content<'a> {
    Group(Vec<TreeNode<'a>>),
    /// A finite layer is one chunk.
    Tiles(Vec<Chunk<'a>>),
}

#[derive(Clone)]
pub(super) struct Chunk<'a> {
    pub(super) at: (i32, i32),
    pub(super) size: (u64, u64),
    pub(super) data: Data<'a>,
    /// The part of the file's text that spells the data.
    pub(super) source: &'a str,
}

#[derive(Clone)]
pub(super) enum Data<'a> {
    List(Cow<'a, str>),
    Base64 { text: Cow<'a, str>, compression: String },
    Gids(Vec<u32>),
}
