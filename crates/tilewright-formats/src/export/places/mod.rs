//! Where each tile lies in the atlas: a list that only ever grows.
//!
//! A painted level stores tile numbers, so a tile must never move. Tiles come in blocks, one for
//! each variant and frame of a material. An export keeps every earlier block, even one whose art
//! has gone, and adds its new ones at the end. Each block records where it starts, so that a merge
//! of two branches' records cannot shift one unnoticed.

mod growth;
mod merging;

use std::collections::BTreeMap;

pub(super) use growth::Live;
use serde::{Deserialize, Serialize};
use tilewright::{Material, Shape, Tiling};

use super::Collider;

/// The places that an export gave its tiles. Store it with serde and hand it to the next export,
/// and levels painted in the editor keep their meaning. The default is for a first export.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Places {
    pub(super) tile: (u32, u32),
    pub(super) extrude: u32,
    pub(super) columns: u32,
    /// After this many rows, a material's own picture goes on to the right. 0 for never.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) band_rows: u32,
    /// How often the shared picture has had to take a new name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) renamings: u32,
    /// Tells this folder's ids from every other's. The first release had 0 for all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) identity: u64,
    /// By page, the editor's id for a material where it is not the page's number.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) ids: BTreeMap<usize, u16>,
    /// In the order added.
    pub(super) blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Block {
    #[serde(flatten)]
    pub(super) key: Key,
    /// Its picture's number, where each material has one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) page: usize,
    /// Its first slot. The first release left that to follow from the blocks before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    slot: Option<u32>,
    /// Remembered for when the material has gone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) collider: Option<Collider>,
}

/// What tells one run of tiles from every other.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Key {
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) role: Role,
    /// For a piece of a decal, the name under which it is kept with others.
    pub(super) material: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) tiling: Tiling,
    /// Empty for the main sheet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) variant: String,
    /// The index of its shape, if it is one tile of a tiling that has more.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) only_shape: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) fill_only: bool,
    /// A copy without collision, for where another material lies on top.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) covered: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) frame: usize,
}

/// What the tiles of a block are for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Role {
    #[default]
    Terrain,
    Decal,
    /// A clear tile of a material, for beneath a decal that replaces its own.
    StandIn,
    /// The clear sixteenth tile of a dual grid.
    Blank,
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Key {
    pub(super) fn blank(material: &Material) -> Self {
        Self {
            role: Role::Blank,
            material: material.name.clone(),
            tiling: material.tiling,
            variant: String::new(),
            only_shape: Some(0),
            fill_only: false,
            covered: false,
            frame: 0,
        }
    }

    pub(super) fn shapes(&self) -> impl Iterator<Item = Shape> {
        let is_it =
            |shape: &Shape| self.only_shape.is_none_or(|it| shape.index() == usize::from(it));
        self.tiling.shapes().filter(|shape| shape.is_fill() || !self.fill_only).filter(is_it)
    }

    /// What all the blocks of one terrain of the atlas share.
    pub(super) fn home(&self) -> (bool, String, Tiling) {
        (self.role == Role::Decal, self.material.clone(), self.tiling)
    }
}

impl Block {
    pub(super) fn start(&self) -> u32 {
        // Far past what any picture holds, which is checked later.
        self.slot.unwrap_or(0).min(1 << 30)
    }

    pub(super) fn end(&self) -> u32 {
        self.start() + self.key.shapes().count() as u32
    }
}

impl Places {
    pub(super) fn tile_count(&self) -> usize {
        self.blocks.iter().map(|block| block.key.shapes().count()).sum()
    }

    /// How many slots the fullest picture has.
    pub(super) fn slot_count(&self) -> u32 {
        self.blocks.iter().map(Block::end).max().unwrap_or(0)
    }

    /// The file of a target that has one picture.
    pub(crate) fn shared_picture(&self) -> String {
        match self.renamings {
            0 => "atlas.png".into(),
            times => format!("atlas-{}.png", u64::from(times) + 1),
        }
    }

    fn has_all_slots(&self) -> bool {
        self.blocks.iter().all(|block| block.slot.is_some())
    }
}

/// The parts of a variant's name from the last: its file, and then its folders.
fn name_parts(variant: &str) -> impl Iterator<Item = &str> {
    variant.trim_end_matches('+').rsplit(['/', '\\'])
}
