//! The tile sets of all the maps in an update, under numbers that are the same in every map.

use std::collections::HashMap;

use tilewright::Flip;

use crate::{
    Error,
    editors::tiled::{
        gid,
        tileset::{Tileset, TilesetEntry},
    },
    files::Referenced,
    marks::{TerrainSet, TileId, mend::Palette},
    path_beside,
};

/// A tile's id is its tile set's place here, then its own number, 32 bits each.
#[derive(Default)]
pub(super) struct Tilesets {
    distinct: Vec<(String, Vec<TerrainSet>)>,
    by_path: HashMap<String, usize>,
}

/// One map's first gid for each of its tile sets, in order, with that tile set's place.
pub(super) struct Numbering(Vec<(u32, usize)>);

impl Tilesets {
    pub(super) fn number(
        &mut self,
        entries: Vec<TilesetEntry>,
        mut beside: Referenced<'_>,
    ) -> Result<Numbering, Error> {
        let mut firsts = Vec::new();
        for TilesetEntry { first_gid, source, tileset } in entries {
            let place = match source.filter(|source| !TilesetEntry::is_built_in(source)) {
                None => self.place_of(tileset, &firsts),
                Some(source) => match self.by_path.get(&path_beside(beside.name, &source)) {
                    Some(&place) => place,
                    None => {
                        let place = self
                            .place_of(beside.parse("tileset", &source, Tileset::parse)?, &firsts);
                        self.by_path.insert(path_beside(beside.name, &source), place);
                        place
                    }
                },
            };
            firsts.push((first_gid, place));
        }
        firsts.sort_unstable();
        Ok(Numbering(firsts))
    }

    /// Copies of a tile set in different maps are one, so that their terrains join.
    fn place_of(&mut self, Tileset { name, sets, .. }: Tileset, taken: &[(u32, usize)]) -> usize {
        let tileset = (name, sets);
        let is_free = |place: &usize| taken.iter().all(|taken| taken.1 != *place);
        let known =
            (0..self.distinct.len()).filter(is_free).find(|&place| self.distinct[place] == tileset);
        known.unwrap_or_else(|| {
            self.distinct.push(tileset);
            self.distinct.len() - 1
        })
    }

    pub(super) fn into_palette(self) -> Palette {
        Palette::new(&self.into_sets())
    }

    pub(super) fn into_sets(mut self) -> Vec<TerrainSet> {
        for (place, (_, sets)) in (0..).zip(&mut self.distinct) {
            sets.iter_mut().flat_map(|set| &mut set.tiles).for_each(|tile| tile.id |= place << 32);
        }
        self.distinct.into_iter().flat_map(|(_, sets)| sets).collect()
    }
}

impl Numbering {
    /// A gid that is in no tile set gets an id that has no marks.
    pub(super) fn tile(&self, gid: u32) -> (TileId, Flip) {
        let (number, flip) = gid::split(gid);
        let tileset = self.0.iter().rfind(|&&(first, _)| first <= number);
        let id = |&(first, place): &(u32, usize)| (place as u64) << 32 | u64::from(number - first);
        (tileset.map_or(TileId::MAX, id), flip)
    }

    /// `None` if the tile set has grown into the next one's gids since the map was saved.
    pub(super) fn gid(&self, id: TileId, flip: Flip) -> Option<u32> {
        let (first, _) = self.0.iter().find(|&&(_, place)| place as u64 == id >> 32)?;
        Some(gid::join(first.checked_add(id as u32)?, flip))
            .filter(|&gid| self.tile(gid) == (id, flip))
    }
}
