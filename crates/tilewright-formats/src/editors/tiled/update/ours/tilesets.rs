//! What a map's tiles are to our art, and the gids that ours get.

use std::collections::{HashMap, HashSet};

use crate::{
    Error,
    editors::{
        OurArt,
        our_art::{Redrawing, Shelf},
        tiled::{
            OUR_FOLDER, classes, gid,
            tileset::{Tileset, TilesetEntry},
            update::part::Part,
        },
    },
    export::Target,
    files::Referenced,
    names::file_name,
    path_beside,
};

/// The gids that are left to a tileset which does not say how many tiles it has.
const UNCOUNTED: u32 = 1 << 14;

pub(super) struct Tilesets {
    /// In the order of their gids.
    entries: Vec<TilesetEntry>,
    pub(super) shelf: Shelf,
    /// What the map calls our tile set, or is to.
    reference: String,
    /// The entry that may be an export's.
    exported: Option<usize>,
    /// Those in use, by gid.
    tiles: HashMap<u32, Tile>,
    unknown: Tile,
}

#[derive(Default)]
pub(super) struct Tile {
    /// Of its terrain, the most exact first.
    pub(super) names: Vec<String>,
    /// 0 unless the art draws it.
    pub(super) material: u8,
    /// Whether an update or an export made it.
    pub(super) is_ours: bool,
    /// Whether it has a class, properties or collision.
    pub(super) has_data: bool,
    pub(super) holds_south_east: bool,
}

impl Tilesets {
    pub(super) fn read(
        mut entries: Vec<TilesetEntry>,
        parts: &[Part<'_>],
        is_json: bool,
        mut beside: Referenced<'_>,
    ) -> Result<Self, Error> {
        entries.sort_by_key(|entry| entry.first_gid);
        for TilesetEntry { source, tileset, .. } in &mut entries {
            if let Some(source) = source.as_ref().filter(|it| !TilesetEntry::is_built_in(it)) {
                *tileset = beside.parse("tileset", source, Tileset::parse)?;
            }
        }
        let name = if is_json { "tileset.tsj" } else { "tileset.tsx" };
        let ours = entries.iter().rfind(|entry| entry.is_ours()).and_then(|it| it.source.clone());
        let is_named_so = |it: &TilesetEntry| it.source.as_deref().map(file_name) == Some(name);
        let exported = entries.iter().position(|it| is_named_so(it) && !it.is_ours());
        let export = exported.and_then(|at| entries[at].source.as_ref()).filter(|_| ours.is_none());
        let export = export.map(|source| path_beside(beside.name, source));
        let reference = ours.unwrap_or_else(|| format!("{OUR_FOLDER}/{name}"));
        let shelf = Shelf {
            target: if reference.ends_with(".tsj") { Target::TiledJson } else { Target::Tiled },
            folder: path_beside(&path_beside(beside.name, &reference), ""),
            exported: export,
        };

        let has_classes = entries.iter().any(|entry| !entry.tileset.classes.is_empty());
        let classes = if has_classes { classes::materials(&mut beside)? } else { HashMap::new() };
        let used = HashSet::<u32>::from_iter(parts.iter().flat_map(Part::tiles).map(|it| it.1));
        let (tiles, unknown) = Default::default();
        let mut all = Self { entries, shelf, reference, exported, tiles, unknown };
        let tile = |gid: u32| {
            let entry = &all.entries[all.entry_of(gid)?];
            let tile = Tile::new(&entry.tileset, gid::split(gid).0 - entry.first_gid, &classes);
            Some((gid, Tile { is_ours: all.is_ours(gid), ..tile }))
        };
        all.tiles = used.into_iter().filter_map(tile).collect();
        Ok(all)
    }

    fn entry_of(&self, gid: u32) -> Option<usize> {
        self.entries.iter().rposition(|entry| entry.first_gid <= gid::split(gid).0)
    }

    /// Whether an update or an export made this tile.
    pub(super) fn is_ours(&self, gid: u32) -> bool {
        self.entry_of(gid).is_some_and(|at| {
            let entry = &self.entries[at];
            entry.is_ours() || Some(at) == self.exported && entry.tileset.name == "terrain"
        })
    }

    pub(super) fn claim(&mut self, art: &OurArt<'_>) {
        self.tiles.values_mut().for_each(|it| it.material = art.claim_of(&it.names, it.is_ours));
    }

    pub(super) fn tile(&self, gid: u32) -> &Tile {
        self.tiles.get(&gid).unwrap_or(&self.unknown)
    }

    /// Of the tile set that the levels are drawn with.
    pub(super) fn path(&self, redrawing: &Redrawing<'_, '_, '_>) -> String {
        let export = self.shelf.exported.clone().filter(|_| redrawing.tile_set.is_none());
        export.unwrap_or_else(|| self.shelf.path(file_name(&self.reference)))
    }

    /// The gid of our first tile, and if the map needs an entry for that, its source.
    ///
    /// If ours has grown into a later tileset's gids, it is listed once more at the end, so that
    /// no other cell or object need change. Tiled makes the two one again as it saves.
    pub(super) fn first_gid(
        &self,
        redrawing: &Redrawing<'_, '_, '_>,
        object_gids: impl Iterator<Item = u32>,
    ) -> Result<(u32, Option<&str>), Error> {
        let (own, needed) = match &redrawing.tile_set {
            None => (self.exported, 0),
            Some(text) => (
                self.entries.iter().rposition(TilesetEntry::is_ours),
                Tileset::parse(text)?.count.unwrap_or(UNCOUNTED),
            ),
        };
        if let Some(at) = own {
            let first = self.entries[at].first_gid;
            if self.entries.get(at + 1).is_none_or(|next| next.first_gid - first >= needed) {
                return Ok((first, None));
            }
        }
        let end = |it: &TilesetEntry| {
            it.first_gid.saturating_add(it.tileset.count.unwrap_or(UNCOUNTED).max(1))
        };
        let used = self.tiles.keys().copied().chain(object_gids).map(|gid| gid::split(gid).0 + 1);
        let first = used.chain(self.entries.last().map(end)).fold(1, u32::max);
        if first.saturating_add(needed) >= 1 << 28 {
            return Err(Error::unsupported("it has no tile numbers left", "save it in Tiled"));
        }
        Ok((first, Some(&self.reference)))
    }
}

impl Tile {
    fn new(tileset: &Tileset, id: u32, classes: &HashMap<String, String>) -> Self {
        let of_class = || classes.get(tileset.classes.get(&id)?);
        let material = tileset.materials.get(&id).or_else(of_class).filter(|it| !it.is_empty());
        let main = tileset.main_terrains.get(&id);
        let of_marks = main.map(|main| {
            let set = &tileset.sets[main.set];
            let name = &set.terrains[main.index];
            vec![format!("{}/{name}", tileset.name), format!("{}/{name}", set.name), name.clone()]
        });
        Self {
            names: material.map(|name| vec![name.clone()]).or(of_marks).unwrap_or_default(),
            has_data: tileset.with_data.contains(&id),
            holds_south_east: main.is_some_and(|main| main.holds_south_east),
            ..Self::default()
        }
    }
}
