//! Records of places that have been through version control.

use std::collections::HashSet;

use super::{Block, Key, Places, name_parts};
use crate::{error::quote, export::Footing};

impl Places {
    /// The places of two branches together, or `None` if a tile of either would have to move.
    /// Tile size, extrusion and width are those of `self`.
    pub fn joined(&self, other: &Self) -> Option<Self> {
        let mut joined = self.clone();
        if self.has_all_slots() && other.has_all_slots() {
            let place = |block: &Block| (block.key.clone(), block.page, block.slot);
            let known: HashSet<_> = self.blocks.iter().map(place).collect();
            joined
                .blocks
                .extend(other.blocks.iter().filter(|it| !known.contains(&place(it))).cloned());
        } else {
            // Places that follow from the order agree only if one list starts with the other.
            let by_file = |Block { key, .. }: &Block| Key {
                variant: name_parts(&key.variant).take(1).collect(),
                ..key.clone()
            };
            if self.blocks.iter().zip(&other.blocks).any(|(a, b)| by_file(a) != by_file(b)) {
                return None;
            }
            if other.blocks.len() > self.blocks.len() {
                joined.blocks.clone_from(&other.blocks);
            }
        }
        joined.ids.extend(&other.ids);
        let keeps_ids = self.ids.iter().all(|(page, id)| joined.ids[page] == *id);
        (keeps_ids && self.band_rows == other.band_rows && joined.doubt([]).is_none())
            .then_some(joined)
    }

    /// Why these cannot be the places that an export left, as after a merge that kept the lines of
    /// both branches; `None` if they can. `files` are the [`Footing`]s stored beside them.
    pub fn doubt<'a>(&self, files: impl IntoIterator<Item = &'a Footing>) -> Option<String> {
        let mut keys = HashSet::new();
        if let Some(twice) = self.blocks.iter().find(|block| !keys.insert(&block.key)) {
            return Some(format!("{} has two places", describe(twice)));
        }
        let mut placed = Vec::from_iter(self.blocks.iter().filter(|block| block.slot.is_some()));
        placed.sort_by_key(|block| (block.page, block.slot));
        if let Some([a, b]) =
            placed.array_windows().find(|[a, b]| a.page == b.page && a.end() > b.start())
        {
            return Some(format!("{} and {} claim the same places", describe(a), describe(b)));
        }
        let exported = files.into_iter().filter_map(|file| Some(file.atlas?.tiles)).max()?;
        let listed = self.tile_count();
        (listed < exported || listed > exported && !self.has_all_slots()).then(|| {
            format!("it lists {listed} tiles, but the tile set was exported with {exported}, so some may claim the same places")
        })
    }
}

fn describe(Block { key, .. }: &Block) -> String {
    match &*key.variant {
        "" => quote(&key.material),
        variant => format!("{} of {}", quote(variant), quote(&key.material)),
    }
}
