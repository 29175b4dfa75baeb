//! The places of the next export: those of the last, and any that the art needs besides.

use std::{
    collections::{HashMap, HashSet},
    hash::Hasher,
};

use tilewright::Material;
use twox_hash::XxHash64;

use super::{Block, Key, Places, Role, name_parts};
use crate::export::{Abilities, Collider, Exporter, Geometry};

/// Whole sheets start on a multiple of this, so that an atlas this wide shows them as blocks.
const SHEET_COLUMNS: u32 = 8;

/// A block that the art has tiles for now.
pub(in crate::export) struct Live {
    pub(in crate::export) material: u8,
    pub(in crate::export) variant: usize,
}

impl Places {
    pub(in crate::export) fn extended(
        &self,
        exporter: &Exporter<'_>,
        pieces: &[(Key, Option<Collider>)],
    ) -> (Self, HashMap<Key, Live>) {
        let Abilities { picture_per_material, minds_resizing, needs_ids, .. } = exporter.abilities;
        let is_new = self.blocks.is_empty();
        let mut earlier = self.clone();
        earlier.give_slots(picture_per_material);

        let mut next = earlier.clone();
        let mut needed = Vec::new();
        for (id, material) in exporter.art.materials().iter() {
            let names = variant_names(exporter, id, material);
            next.adopt_blocks(material, &names, self.has_all_slots());
            needed.extend(needed_blocks(exporter, id, material, names));
        }
        let known: HashMap<Key, usize> =
            next.blocks.iter().map(|b| b.key.clone()).zip(0..).collect();
        let of_terrain = needed.iter().map(|(key, source)| {
            (key, exporter.collider_of(source.material).filter(|_| !key.covered))
        });
        for (key, collider) in of_terrain.chain(pieces.iter().map(|(key, it)| (key, *it))) {
            match known.get(key) {
                Some(&index) => next.blocks[index].collider = collider,
                None => next.blocks.push(Block { key: key.clone(), page: 0, slot: None, collider }),
            }
        }
        next.give_slots(picture_per_material);

        next.tile = exporter.art.tile_size();
        next.extrude = exporter.extrude.unwrap_or(if minds_resizing { self.extrude } else { 1 });
        next.fit_picture(&earlier, picture_per_material);
        if minds_resizing && !is_new && !next.only_lengthens(&earlier) {
            next.renamings = next.renamings.saturating_add(1);
        }
        if needs_ids && is_new {
            next.identity = identity(exporter);
        }
        (next, needed.into_iter().collect())
    }

    /// Puts each block that has no place after those before it.
    fn give_slots(&mut self, is_paged: bool) {
        let (mut pages, mut ends) = (HashMap::new(), HashMap::<usize, u32>::new());
        for block in &mut self.blocks {
            let (key, count) = (&block.key, pages.len());
            let page = *pages.entry(is_paged.then(|| key.home())).or_insert(count);
            if block.slot.is_none() {
                let step = if key.shapes().count() > 1 { SHEET_COLUMNS } else { 1 };
                let end = ends.get(&page).map_or(0, |end| end.next_multiple_of(step));
                (block.page, block.slot) = (page, Some(end));
            }
            let end = ends.entry(block.page).or_default();
            *end = block.end().max(*end);
        }
    }

    /// A variant with no blocks takes over any that are left under its file's name: the file has
    /// moved, or the record is from when variants went by file name and order alone.
    fn adopt_blocks(&mut self, material: &Material, names: &[String], has_paths: bool) {
        let is_own = |key: &Key| {
            key.role == Role::Terrain
                && key.material == material.name
                && key.tiling == material.tiling
        };
        let (mut free, mut seen) = (Vec::new(), HashSet::new());
        let own = self.blocks.iter().filter(|block| is_own(&block.key));
        free.extend(
            own.map(|block| block.key.variant.clone()).filter(|it| seen.insert(it.clone())),
        );
        let is_settled = |name: &String| {
            (has_paths || name_parts(name).count() > 1)
                && names.contains(name)
                && seen.contains(name)
        };
        free.retain(|name| !is_settled(name));
        let mut new_names = HashMap::new();
        for name in names.iter().filter(|name| !is_settled(name)) {
            let shared = |old: &str| {
                name_parts(old).zip(name_parts(name)).take_while(|(a, b)| a == b).count()
            };
            let nearest = (0..free.len()).rev().max_by_key(|&at| shared(&free[at]));
            if let Some(at) = nearest.filter(|&at| shared(&free[at]) > 0) {
                new_names.insert(free.remove(at), name);
            }
        }
        // What is left must not go by a name that another block has just taken.
        let spare = |old: &String| {
            let mut spare = old.clone();
            while names.contains(old) && (names.contains(&spare) || seen.contains(&spare)) {
                spare.push('+');
            }
            spare
        };
        for key in self.blocks.iter_mut().map(|block| &mut block.key).filter(|key| is_own(key)) {
            match new_names.get(&key.variant) {
                Some(name) => key.variant.clone_from(name),
                None if free.contains(&key.variant) => key.variant = spare(&key.variant),
                None => {}
            }
        }
    }

    /// Keeps the picture's width for as long as its height is within the limit.
    fn fit_picture(&mut self, earlier: &Self, is_paged: bool) {
        let (slots, (most_columns, most_rows)) = (self.slot_count(), Geometry::of(self).room());
        if is_paged {
            // Such a level stores columns and rows, so it is those that must stay.
            self.columns = SHEET_COLUMNS;
            if self.band_rows == 0 && slots.div_ceil(SHEET_COLUMNS) > most_rows {
                self.band_rows = most_rows.max(earlier.slot_count().div_ceil(SHEET_COLUMNS));
            }
            return;
        }
        let square = (self.tile_count() as u32).isqrt().next_multiple_of(SHEET_COLUMNS);
        if self.columns == 0 {
            self.columns = if self.tile_count() <= 200 { SHEET_COLUMNS } else { square };
        }
        let fewest = slots.div_ceil(most_rows);
        if self.columns < fewest {
            self.columns = (2 * fewest).max(square).next_multiple_of(SHEET_COLUMNS);
        }
        self.columns = self.columns.min(most_columns);
    }

    /// Whether the picture keeps its size, or is a bare grid that gains rows.
    fn only_lengthens(&self, earlier: &Self) -> bool {
        let rows = |it: &Self| it.slot_count().div_ceil(it.columns.max(1));
        (self.tile, self.extrude, self.columns) == (earlier.tile, earlier.extrude, earlier.columns)
            && (self.extrude == 0 || rows(self) == rows(earlier))
    }
}

/// Made from what is exported, so that the same input still gives the same bytes. It has 52 bits,
/// which any reader of JSON keeps.
fn identity(exporter: &Exporter<'_>) -> u64 {
    let mut hasher = XxHash64::with_seed(0);
    for (id, material) in exporter.art.materials().iter() {
        hasher.write(material.name.as_bytes());
        let looks = material.tiling.shapes().map(|shape| tilewright::Look::new(id, shape, 0));
        let tiles = looks.filter_map(|look| exporter.art.tile(look, 0));
        tiles.for_each(|tile| hasher.write(tile.pixels().as_flattened()));
    }
    for (name, map) in exporter.maps.iter().flat_map(|(_, layers)| layers) {
        hasher.write(name.as_bytes());
        hasher.write(&map.grid().width().to_le_bytes());
        hasher.write(map.grid().as_slice());
    }
    (hasher.finish() >> 12).max(1)
}

/// The main sheet's is empty.
fn variant_names(exporter: &Exporter<'_>, id: u8, material: &Material) -> Vec<String> {
    let mut names = vec![String::new()];
    for number in 1..material.variants.len() {
        let given = exporter.variant_names.get(&(id, number));
        let mut name = given.cloned().unwrap_or_else(|| number.to_string());
        while names.contains(&name) {
            name.push('+');
        }
        names.push(name);
    }
    names
}

fn needed_blocks(
    exporter: &Exporter<'_>,
    id: u8,
    material: &Material,
    names: Vec<String>,
) -> Vec<(Key, Live)> {
    let Abilities { animation, picture_per_material, .. } = exporter.abilities;
    let frames = if animation && !picture_per_material { material.frame_count() } else { 1 };
    let mut needed = Vec::new();
    for (number, (variant, name)) in material.variants.iter().zip(names).enumerate() {
        let key = Key {
            role: Role::Terrain,
            only_shape: None,
            material: material.name.clone(),
            tiling: material.tiling,
            variant: name,
            fill_only: variant.fill_only,
            covered: false,
            frame: 0,
        };
        // A covered copy plays the frames of the original.
        let covered = exporter.can_be_covered(id).then(|| Key { covered: true, ..key.clone() });
        let keys = (0..frames).map(|frame| Key { frame, ..key.clone() }).chain(covered);
        needed.extend(keys.map(|key| (key, Live { material: id, variant: number })));
    }
    needed
}
