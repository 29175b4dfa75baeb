//! One number for every tile of every material.

use alloc::vec::Vec;

use crate::{Look, Material, Materials};

/// Where one material's tiles lie in the atlas.
pub(crate) struct AtlasBlock {
    start: u32,
    frames: u32,
    /// Where each variant starts within a frame, and last the length of a frame.
    variant_starts: Vec<u32>,
}

impl AtlasBlock {
    pub(crate) fn new(material: &Material, start: u32) -> Self {
        let mut variant_starts = alloc::vec![0];
        for (at, variant) in material.variants.iter().enumerate() {
            let tiles = if variant.fill_only { 1 } else { material.tiling.shape_count() as u32 };
            variant_starts.push(variant_starts[at] + tiles);
        }
        Self { start, frames: material.frame_count() as u32, variant_starts }
    }

    fn frame_len(&self) -> u32 {
        self.variant_starts.last().copied().unwrap_or(0)
    }

    /// The limits on materials, variants and frames keep this below 2^30.
    pub(crate) fn end(&self) -> u32 {
        self.start + self.frames * self.frame_len()
    }
}

/// The atlas numbering: by material, then frame, then variant, then [`Shape::index`]. A fill-only
/// variant takes one place. With one still material, it is the order of an `ascending-8x6` sheet.
///
/// [`Shape::index`]: crate::Shape::index
impl Materials {
    /// The number of tiles in the atlas.
    pub fn atlas_len(&self) -> u32 {
        self.planes().last().map_or(0, |plane| plane.atlas.end())
    }

    /// The place of one frame of a look, or `None` if these materials have no such tile.
    #[inline]
    pub fn atlas_index(&self, look: Look, frame: usize) -> Option<u32> {
        let plane = self.plane(look.material)?;
        let (block, material) = (&plane.atlas, &plane.material);
        let variant = usize::from(look.variant);
        let within = match material.variants.get(variant)?.fill_only {
            true => look.shape.is_fill().then_some(0)?,
            false => look.shape.index() as u32,
        };
        (look.shape.tiling() == material.tiling && frame < block.frames as usize).then(|| {
            block.start + frame as u32 * block.frame_len() + block.variant_starts[variant] + within
        })
    }

    /// The place of a look as it shows `millis` into the animation.
    #[inline]
    pub fn atlas_index_at(&self, look: Look, millis: u64) -> Option<u32> {
        self.atlas_index(look, self.get(look.material)?.frame_at(millis))
    }

    /// What each place in the atlas holds, in order: a look and its frame.
    pub fn atlas_entries(&self) -> impl Iterator<Item = (Look, usize)> {
        self.iter().flat_map(|(id, material)| {
            let looks = (0..=u8::MAX).zip(&material.variants).flat_map(move |(number, variant)| {
                let drawn = material.tiling.shapes().filter(|s| s.is_fill() || !variant.fill_only);
                drawn.map(move |shape| Look::new(id, shape, number))
            });
            (0..material.frame_count())
                .flat_map(move |frame| looks.clone().map(move |look| (look, frame)))
        })
    }
}
