//! As much of a Tiled map as tiling needs, whichever syntax it came in.

use std::borrow::Cow;

use super::tileset::TilesetEntry;

pub(super) struct Document<'a> {
    pub(super) orientation: String,
    pub(super) size: (u64, u64),
    pub(super) tile: (f64, f64),
    pub(super) tilesets: Vec<TilesetEntry>,
    pub(super) layers: Vec<TreeNode<'a>>,
}

/// A tile layer, or a group. Object and image layers are left out.
pub(super) struct TreeNode<'a> {
    pub(super) name: String,
    pub(super) is_visible: bool,
    /// In pixels.
    pub(super) offset: (f64, f64),
    pub(super) opacity: f64,
    pub(super) role: Option<String>,
    pub(super) content: Content<'a>,
}

pub(super) enum Content<'a> {
    Group(Vec<TreeNode<'a>>),
    /// A finite layer is one chunk.
    Tiles(Vec<Chunk<'a>>),
}

pub(super) struct Chunk<'a> {
    pub(super) at: (i32, i32),
    pub(super) size: (u64, u64),
    pub(super) data: Data<'a>,
}

pub(super) enum Data<'a> {
    List(Cow<'a, str>),
    Base64 { text: Cow<'a, str>, compression: String },
    Gids(Vec<u32>),
}
