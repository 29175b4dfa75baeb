//! The tile sets of all the maps in an update, under numbers that are the same in every map.

use std::collections::HashMap;

use tilewright::Flip;

use crate::{
    Error,
    editors::tiled::{
        document::Document,
        gid,
        tileset::{Tileset, TilesetEntry},
    },
    files::Referenced,
    marks::{TerrainSet, TileId},
    path_beside,
};

/// A tile's id is its tile set's place here, then its own number, 32 bits each.
#[derive(Default)]
pub(super) struct Tilesets {
    /// Each with whether it is used for hexes, as that decides which marks count.
    distinct: Vec<(String, bool, Vec<TerrainSet>)>,
    by_path: HashMap<(String, bool), usize>,
}

/// One map's first gid for each of its tile sets, in order, with that tile set's place.
pub(super) struct Numbering {
    firsts: Vec<(u32, usize)>,
    /// The places of those that hold our art. Their marks cannot say why a tile is right.
    ours: Vec<usize>,
}

impl Tilesets {
    /// Takes the tile sets out of `map`.
    pub(super) fn number(
        &mut self,
        map: &mut Document<'_>,
        mut beside: Referenced<'_>,
    ) -> Result<Numbering, Error> {
        let (mut firsts, is_hex) = (Vec::new(), map.orientation.lattice.grid.is_hex());
        let mut ours = Vec::new();
        for entry in std::mem::take(&mut map.tilesets) {
            let is_ours = entry.is_ours();
            let TilesetEntry { first_gid, source, tileset } = entry;
            let place = match source.filter(|source| !is_ours && !TilesetEntry::is_built_in(source))
            {
                None => self.place_of(tileset, is_hex, &firsts),
                Some(source) => {
                    let key = (path_beside(beside.name, &source), is_hex);
                    if !self.by_path.contains_key(&key) {
                        let tileset = beside.parse("tileset", &source, Tileset::parse)?;
                        let place = self.place_of(tileset, is_hex, &firsts);
                        self.by_path.insert(key.clone(), place);
                    }
                    self.by_path[&key]
                }
            };
            firsts.push((first_gid, place));
            ours.extend(is_ours.then_some(place));
        }
        firsts.sort_unstable();
        Ok(Numbering { firsts, ours })
    }

    /// Copies of a tile set in different maps are one, so that their terrains join.
    fn place_of(&mut self, tileset: Tileset, is_hex: bool, taken: &[(u32, usize)]) -> usize {
        let Tileset { name, sets, hexes, .. } = tileset;
        let tileset = (name, is_hex, if is_hex { Vec::from_iter(hexes) } else { sets });
        let is_free = |place: &usize| taken.iter().all(|taken| taken.1 != *place);
        let known =
            (0..self.distinct.len()).filter(is_free).find(|&place| self.distinct[place] == tileset);
        known.unwrap_or_else(|| {
            self.distinct.push(tileset);
            self.distinct.len() - 1
        })
    }

    /// Each with whether it is of hexes.
    pub(super) fn into_sets(mut self) -> Vec<(bool, TerrainSet)> {
        for (place, (.., sets)) in (0..).zip(&mut self.distinct) {
            sets.iter_mut().flat_map(|set| &mut set.tiles).for_each(|tile| tile.id |= place << 32);
        }
        let each =
            |(_, is_hex, sets): (_, bool, Vec<_>)| sets.into_iter().map(move |it| (is_hex, it));
        self.distinct.into_iter().flat_map(each).collect()
    }
}

impl Numbering {
    pub(super) fn holds_ours(&self, mut gids: impl Iterator<Item = u32>) -> bool {
        let is_ours = |gid| self.ours.contains(&((self.tile(gid).0 >> 32) as usize));
        !self.ours.is_empty() && gids.any(is_ours)
    }

    /// A gid that is in no tile set gets an id that has no marks.
    pub(super) fn tile(&self, gid: u32) -> (TileId, Flip) {
        let (number, flip) = gid::split(gid);
        let tileset = self.firsts.iter().rfind(|&&(first, _)| first <= number);
        let id = |&(first, place): &(u32, usize)| (place as u64) << 32 | u64::from(number - first);
        (tileset.map_or(TileId::MAX, id), flip)
    }

    /// `None` if the tile set has grown into the next one's gids since the map was saved.
    pub(super) fn gid(&self, id: TileId, flip: Flip) -> Option<u32> {
        let (first, _) = self.firsts.iter().find(|&&(_, place)| place as u64 == id >> 32)?;
        Some(gid::join(first.checked_add(id as u32)?, flip))
            .filter(|&gid| self.tile(gid) == (id, flip))
    }
}
