//! The tiles of one material, and what an editor must know about them.

use std::borrow::Cow;

use tilewright::{Material, Shape, Tiling};
use tilewright_art::Image;

use crate::export::{
    Exporter,
    collider::{Ring, fills_its_cell},
    places::{Block, Role},
};

/// One material of this export, or of an earlier one, or else some pieces of decals.
pub(crate) struct Terrain<'a> {
    pub(crate) name: String,
    pub(crate) is_decals: bool,
    pub(crate) tiling: Tiling,
    /// `None` if it has gone from the project, or is of decals.
    pub(crate) material: Option<(u8, &'a Material)>,
    /// Whether this is its first export.
    pub(crate) is_new: bool,
    pub(super) durations: &'a [u32],
    pub(crate) one_way: bool,
    pub(crate) tiles: Vec<AtlasTile<'a>>,
    /// The slots of frames that no longer play, and what they show. A tile set or level that was
    /// edited earlier may still use them.
    pub(crate) idle_frames: Vec<(u32, Cow<'a, Image>)>,
    /// Whether it has gone, and its pixels could not be found either.
    pub(crate) is_lost: bool,
}

pub(crate) struct AtlasTile<'a> {
    pub(crate) slot: u32,
    pub(crate) role: Role,
    pub(crate) shape: Shape,
    /// `None` if its variant has gone.
    pub(crate) variant: Option<usize>,
    pub(crate) is_covered: bool,
    /// How often a brush picks it.
    pub(crate) weight: u32,
    /// The slot of each frame, where frames have slots.
    pub(crate) frame_slots: Vec<u32>,
    pub(crate) frames: Vec<Cow<'a, Image>>,
    pub(crate) polygons: Vec<Ring>,
    /// The rule that it is a piece of a decal of.
    pub(crate) rule: Option<String>,
}

impl AtlasTile<'_> {
    /// Whether it shows the edge of its material on a cell that does not hold it.
    pub(crate) fn is_fringe(&self) -> bool {
        !fills_its_cell(self.shape)
    }
}

impl<'a> Terrain<'a> {
    pub(super) fn new(
        exporter: &Exporter<'a>,
        Block { key, collider, .. }: &Block,
        is_new: bool,
    ) -> Self {
        let is_it = |(_, m): &(u8, &Material)| m.name == key.material && m.tiling == key.tiling;
        let material =
            exporter.art.materials().iter().find(is_it).filter(|_| key.role != Role::Decal);
        let frames = material.map(|(_, material)| &*material.frames);
        Self {
            is_decals: key.role == Role::Decal,
            durations: frames.filter(|frames| frames.len() > 1).unwrap_or_default(),
            name: key.material.clone(),
            tiling: key.tiling,
            material,
            is_new,
            one_way: collider.is_some_and(|collider| collider.one_way),
            tiles: Vec::new(),
            idle_frames: Vec::new(),
            is_lost: false,
        }
    }

    /// How long each frame lasts, in milliseconds. Empty if it is still.
    pub(crate) fn durations(&self) -> &'a [u32] {
        self.durations
    }

    /// The material that a cell with this tile is made of.
    pub(crate) fn material_name(&self, tile: &AtlasTile<'_>) -> Option<&str> {
        Some(&*self.name).filter(|_| !self.is_decals && !tile.is_fringe())
    }

    /// A tile's weight, where the main sheet's is 1, unless it is 1 too.
    pub(crate) fn probability(&self, tile: &AtlasTile<'_>) -> Option<f32> {
        let mut weights = self.material.iter().flat_map(|(_, m)| &m.variants).map(|v| v.weight);
        let main = weights.find(|&weight| weight > 0).unwrap_or(1);
        (tile.weight != main).then(|| tile.weight as f32 / main as f32)
    }

    /// How many slots its own picture has.
    pub(crate) fn slot_count(&self) -> u32 {
        self.tiles.iter().map(|tile| tile.slot + 1).max().unwrap_or(0)
    }

    /// The largest number that divides every weight.
    pub(crate) fn weight_unit(&self) -> u32 {
        fn gcd(a: u32, b: u32) -> u32 {
            if b == 0 { a } else { gcd(b, a % b) }
        }
        self.tiles.iter().map(|tile| tile.weight).fold(0, gcd).max(1)
    }

    /// The fill of the main sheet, which stands for the terrain in an editor's lists.
    pub(crate) fn icon(&self) -> Option<&AtlasTile<'a>> {
        self.tiles.iter().find(|tile| tile.shape.is_fill())
    }

    /// The average colour of the icon.
    pub(crate) fn colour(&self) -> [u8; 3] {
        let pixels = self.icon().map_or(&[][..], |tile| tile.frames[0].pixels());
        let sum = |value: &dyn Fn([u8; 4]) -> u64| {
            pixels.iter().map(|&p| value(p) * u64::from(p[3])).sum::<u64>()
        };
        [0, 1, 2].map(|channel| (sum(&|pixel| pixel[channel].into()) / sum(&|_| 1).max(1)) as u8)
    }

    /// As `#rrggbb`.
    pub(crate) fn hex_colour(&self) -> String {
        let [r, g, b] = self.colour();
        format!("#{r:02x}{g:02x}{b:02x}")
    }
}
