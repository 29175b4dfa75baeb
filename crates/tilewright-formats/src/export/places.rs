//! Where each tile lies in the atlas: a list that only ever grows.
//!
//! A painted level stores tile numbers, so a tile must never move. Tiles come in blocks, one for
//! each variant and frame of a material, and a block's place follows from the blocks before it. An
//! export keeps every earlier block, even one whose art has gone, and adds its new ones at the end.

use std::{collections::HashMap, hash::Hash};

use serde::{Deserialize, Serialize};
use tilewright::{Shape, Tiling};

use super::{Abilities, Collider, Collision, Exporter};

/// Whole sheets start on a multiple of this, so that an atlas this wide shows them as blocks.
pub(crate) const SHEET_COLUMNS: u32 = 8;

/// The places that an export gave its tiles. Store it with serde and hand it to the next export,
/// and levels painted in the editor keep their meaning. The default is for a first export.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Places {
    pub(super) tile: (u32, u32),
    pub(super) extrude: u32,
    pub(super) columns: u32,
    /// In atlas order, so that each block's place follows from those before it.
    pub(super) blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Block {
    #[serde(flatten)]
    pub(super) key: Key,
    /// Remembered for when the material has gone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) collider: Option<Collider>,
}

/// What tells one run of tiles from every other.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Key {
    pub(super) material: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) tiling: Tiling,
    /// Empty for the main sheet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) variant: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) fill_only: bool,
    /// A copy without collision, for where another material lies on top.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) covered: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) frame: usize,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Key {
    pub(super) fn shapes(&self) -> impl Iterator<Item = Shape> {
        self.tiling.shapes().filter(|shape| shape.is_fill() || !self.fill_only)
    }
}

/// A block that the art has tiles for now.
pub(super) struct Live {
    pub(super) material: u8,
    pub(super) variant: usize,
}

impl Places {
    /// These places, followed by any that the art needs and they lack.
    pub(super) fn extended(&self, exporter: &Exporter<'_>) -> (Self, HashMap<Key, Live>) {
        let mut blocks = self.blocks.clone();
        let known: HashMap<&Key, usize> = self.blocks.iter().map(|b| &b.key).zip(0..).collect();
        let mut live = HashMap::new();
        for (key, source) in needed(exporter) {
            let collider = exporter.collider_of(source.material).filter(|_| !key.covered);
            match known.get(&key) {
                Some(&index) => blocks[index].collider = collider,
                None => blocks.push(Block { key: key.clone(), collider }),
            }
            live.insert(key, source);
        }
        let columns = match self.columns {
            _ if exporter.abilities.picture_per_material => SHEET_COLUMNS,
            0 => first_columns(blocks.iter().map(|block| block.key.shapes().count() as u32).sum()),
            kept => kept,
        };
        (Self { tile: exporter.art.tile_size(), extrude: exporter.extrude, columns, blocks }, live)
    }

    /// The first slot of each block, in the picture that `page` puts it on.
    pub(super) fn starts<'a, P: Eq + Hash>(&'a self, page: impl Fn(&'a Key) -> P) -> Vec<u32> {
        let mut ends = HashMap::new();
        let start = |Block { key, .. }: &'a Block| {
            let (end, length): (&mut u32, _) =
                (ends.entry(page(key)).or_default(), key.shapes().count());
            let start = if length > 1 { end.next_multiple_of(SHEET_COLUMNS) } else { *end };
            // Far past what any picture holds, which is checked later.
            *end = (start + length as u32).min(1 << 30);
            start
        };
        self.blocks.iter().map(start).collect()
    }
}

/// The width can never change, so an atlas that starts large starts about square.
fn first_columns(tiles: u32) -> u32 {
    if tiles <= 200 { SHEET_COLUMNS } else { tiles.isqrt().next_multiple_of(SHEET_COLUMNS) }
}

fn needed(exporter: &Exporter<'_>) -> Vec<(Key, Live)> {
    let mut needed = Vec::new();
    for (id, material) in exporter.art.materials().iter() {
        let Abilities { animation, picture_per_material, .. } = exporter.abilities;
        let frames = if animation && !picture_per_material { material.frame_count() } else { 1 };
        let mut names = vec![String::new()];
        for number in 1..material.variants.len() {
            let given = exporter.variant_names.get(&(id, number));
            let mut name = given.cloned().unwrap_or_else(|| number.to_string());
            while names.contains(&name) {
                name.push('+');
            }
            names.push(name);
        }
        for (number, (variant, name)) in material.variants.iter().zip(names).enumerate() {
            let key = Key {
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
    }
    needed
}

impl Exporter<'_> {
    pub(super) fn has_tile_collision(&self) -> bool {
        self.collision == Collision::Tiles && self.abilities.collision
    }

    /// `None` unless the material is solid.
    pub(super) fn collider_of(&self, id: u8) -> Option<Collider> {
        let is_solid = self.art.materials().get(id)?.solid;
        is_solid.then(|| self.colliders.get(&id).copied().unwrap_or_default())
    }

    /// Whether a material's tiles collide, yet must not where another lies over them.
    pub(super) fn can_be_covered(&self, id: u8) -> bool {
        let materials = self.art.materials();
        self.has_tile_collision()
            && self.collider_of(id).is_some()
            && materials.iter().any(|(above, _)| materials.stack(above).nth(1) == Some(id))
    }
}
