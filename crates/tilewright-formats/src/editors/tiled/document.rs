//! As much of a Tiled map as tiling needs, whichever syntax it came in.

use std::{borrow::Cow, collections::HashMap};

pub(super) struct Document<'a> {
    pub(super) orientation: String,
    pub(super) size: (u64, u64),
    pub(super) tile: (f64, f64),
    pub(super) tilesets: Vec<TilesetEntry>,
    pub(super) layers: Vec<TreeNode<'a>>,
}

pub(super) struct TilesetEntry {
    pub(super) first_gid: u32,
    /// The file that holds it, until that has been read.
    pub(super) source: Option<String>,
    pub(super) tileset: Tileset,
}

/// A tile layer, or a group. Object and image layers are left out.
pub(super) struct TreeNode<'a> {
    pub(super) name: String,
    pub(super) is_visible: bool,
    /// In pixels.
    pub(super) offset: (f64, f64),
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

/// What a tileset says that its tiles are made of.
#[derive(Default)]
pub(super) struct Tileset {
    pub(super) materials: HashMap<u32, String>,
    terrains: HashMap<u32, Terrain>,
}

/// The terrain that marks most of a tile.
struct Terrain {
    name: String,
    marks: usize,
    holds_south_east: bool,
}

impl Tileset {
    /// Records the marks on a tile, clockwise from north: 0, or a place in `names` from 1.
    /// Between terrains that mark as much, the one listed first wins.
    pub(super) fn mark(&mut self, tile: u32, marks: &[usize], names: &[String]) {
        let count = |terrain| marks.iter().take(8).filter(|&&mark| mark == terrain).count();
        let named = marks.iter().take(8).copied().filter(|mark| (1..=names.len()).contains(mark));
        let Some(most) = named.max_by_key(|&mark| (count(mark), std::cmp::Reverse(mark))) else {
            return;
        };
        if self.terrains.get(&tile).is_none_or(|earlier| earlier.marks < count(most)) {
            let holds_south_east = marks.get(3) == Some(&most);
            let name = names[most - 1].clone();
            self.terrains.insert(tile, Terrain { name, marks: count(most), holds_south_east });
        }
    }

    /// As [`mark`](Self::mark), from the corners of Tiled before 1.5: NW, NE, SW and SE, from 0.
    pub(super) fn mark_corners(&mut self, tile: u32, corners: &[Option<usize>], names: &[String]) {
        if let [nw, ne, sw, se] = *corners {
            let marks = [None, ne, None, se, None, sw, None, nw];
            self.mark(tile, &marks.map(|mark| mark.map_or(0, |m| m.saturating_add(1))), names);
        }
    }

    pub(super) fn name(&self, tile: u32) -> Option<&str> {
        let terrain = || self.terrains.get(&tile).map(|terrain| &terrain.name);
        let given = |name: &&String| !name.is_empty();
        self.materials.get(&tile).filter(given).or_else(terrain).filter(given).map(String::as_str)
    }

    /// Whether a dual-grid tile says that the cell to the south-east of its vertex is filled.
    pub(super) fn holds_south_east(&self, tile: u32) -> bool {
        self.terrains.get(&tile).is_some_and(|terrain| terrain.holds_south_east)
    }
}

/// Tiled leaves a new terrain without a name, so it goes by its set's name and its number.
pub(super) fn terrain_names<'a>(set: &str, names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let name =
        |(name, n): (&str, usize)| if name.is_empty() { format!("{set} {n}") } else { name.into() };
    names.zip(1..).map(name).collect()
}
