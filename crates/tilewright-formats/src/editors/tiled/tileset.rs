//! What a tileset says that its tiles are made of.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
};

use super::{FRINGE, MASK, MATERIAL, OUR_FOLDER, hexes, is_json, item::Item, wang, xml};
use crate::{
    Error, json,
    marks::{MarkedTile, Terrain, TerrainSet},
};

/// A map's reference to a tileset.
pub(super) struct TilesetEntry {
    pub(super) first_gid: u32,
    /// The file that holds it, until that has been read.
    pub(super) source: Option<String>,
    pub(super) tileset: Tileset,
}

impl TilesetEntry {
    /// Whether a source is inside Tiled itself, as the tiles of automapping are.
    pub(super) fn is_built_in(source: &str) -> bool {
        source.starts_with(":/") || source.starts_with("qrc:")
    }

    /// Whether an update has brought it, for our art.
    pub(super) fn is_ours(&self) -> bool {
        self.source.as_ref().is_some_and(|it| it.rsplit(['/', '\\']).nth(1) == Some(OUR_FOLDER))
    }

    pub(super) fn of(item: Item<'_, '_>) -> Result<Self, Error> {
        let source = item.get("source").map(String::from);
        Ok(Self { first_gid: item.required("firstgid")?, source, tileset: Tileset::of(item)? })
    }
}

#[derive(Default)]
pub(super) struct Tileset {
    pub(super) name: String,
    pub(super) sets: Vec<TerrainSet>,
    /// What takes the place of those on a map of hexes.
    pub(super) hexes: Option<TerrainSet>,
    /// How many gids it takes, if it says.
    pub(super) count: Option<u32>,
    /// The tiles that have a class, collision or properties that are not ours.
    pub(super) with_data: HashSet<u32>,
    /// The tiles whose own cell is empty.
    pub(super) fringes: HashSet<u32>,
    /// By tile, as are the rest.
    pub(super) materials: HashMap<u32, String>,
    pub(super) classes: HashMap<u32, String>,
    pub(super) main_terrains: HashMap<u32, MainTerrain>,
}

/// The terrain that marks most of a tile. Between two that mark as much, it is the one listed first.
#[derive(Clone, Copy)]
pub(super) struct MainTerrain {
    /// Places in [`Tileset::sets`], and in that set's terrains.
    pub(super) set: usize,
    pub(super) index: usize,
    marks: usize,
    /// On a dual grid, whether the cell to the south-east of the tile's vertex is filled.
    pub(super) holds_south_east: bool,
}

impl Tileset {
    /// Reads a `.tsx` or `.tsj` file.
    pub(super) fn parse(text: &str) -> Result<Self, Error> {
        match is_json(text) {
            true => Self::of(Item::Json(&json::parse(text)?)),
            false => Self::of(Item::Xml(xml::parse(text, "tileset")?.root_element())),
        }
    }

    fn of(item: Item<'_, '_>) -> Result<Self, Error> {
        let mut tileset =
            Self { name: item.name().into(), sets: wang::terrain_sets(item)?, ..Self::default() };
        tileset.hexes = Some(hexes::terrain_set(item)?).filter(|set| !set.tiles.is_empty());
        tileset.count = item.optional("tilecount").ok().flatten();
        for tile in item.list(&["tile"], "tiles") {
            let id: u32 = tile.required("id")?;
            // A collection of pictures can have gaps.
            tileset.count = tileset.count.map(|count| count.max(id.saturating_add(1)));
            let class = tile.get("class").or_else(|| tile.get("type")).filter(|it| !it.is_empty());
            let properties = tile.list(&["properties", "property"], "properties");
            let is_ours = |it: &Item<'_, '_>| [MATERIAL, MASK, FRINGE].contains(&&*it.name());
            let collides = !wang::objects(Some(tile)).is_empty();
            if class.is_some() || collides || !properties.iter().all(is_ours) {
                tileset.with_data.insert(id);
            }
            tileset.fringes.extend(tile.property(FRINGE).map(|_| id));
            tileset.classes.extend(class.map(|class| (id, class.into())));
            tileset.materials.extend(tile.property(MATERIAL).map(|material| (id, material)));
        }
        for (set, TerrainSet { tiles, .. }) in tileset.sets.iter().enumerate() {
            for (tile, main) in
                tiles.iter().filter_map(|it| Some((it.id as u32, MainTerrain::of(it, set)?)))
            {
                let earlier = tileset.main_terrains.entry(tile).or_insert(main);
                if earlier.marks < main.marks {
                    *earlier = main;
                }
            }
        }
        Ok(tileset)
    }
}

impl MainTerrain {
    fn of(tile: &MarkedTile, set: usize) -> Option<Self> {
        let marks = tile.marks.0;
        let count = |terrain: Terrain| marks.iter().filter(|&&mark| mark == terrain).count();
        let most =
            marks.into_iter().filter(|&it| it != 0).max_by_key(|&it| (count(it), Reverse(it)))?;
        Some(Self {
            set,
            index: usize::from(most) - 1,
            marks: count(most),
            holds_south_east: marks[3] == most,
        })
    }
}
