//! One number for every tile of every material.

use alloc::vec::Vec;

use crate::{Look, Material, Materials, Shape, Tiling};

const NOT_PLAIN: u32 = u32::MAX;

/// Flat tables, as a game asks for the place of every sprite.
pub(crate) struct Atlas {
    /// By material. One that is not there has no variants.
    blocks: [Block; 256],
    /// A short way for the commonest kind, one sheet of 47: where each such material starts.
    plain_starts: [u32; 256],
    variants: Vec<VariantTiles>,
    /// What one frame of each material holds.
    looks: Vec<Look>,
    len: u32,
}

/// Where one material's tiles lie.
#[derive(Clone, Copy, Default)]
struct Block {
    start: u32,
    first_look: u32,
    frame_len: u16,
    last_frame: u8,
    first_variant: u16,
    variants: u16,
    tiling: Tiling,
}

/// A variant has the shapes from its first to the fill.
#[derive(Clone, Copy)]
struct VariantTiles {
    first_shape: u16,
    /// Added to a shape's index, it gives the place in a frame.
    shift: u16,
}

impl Atlas {
    /// The limits on materials, variants and frames keep a frame below 2^15 tiles, and all below 2^31.
    pub(crate) fn new(materials: &[Material]) -> Self {
        let (mut blocks, mut len) = ([Block::default(); 256], 0);
        let (mut variants, mut looks) = (Vec::new(), Vec::new());
        for (id, material) in (1..=u8::MAX).zip(materials) {
            let (tiling, first_look, first_variant) =
                (material.tiling, looks.len(), variants.len());
            let count = tiling.shape_count() as u8;
            for (number, variant) in (0..=u8::MAX).zip(&material.variants) {
                let first = if variant.fill_only { count - 1 } else { 0 };
                let shift = (looks.len() - first_look) as u16 - u16::from(first);
                variants.push(VariantTiles { first_shape: first.into(), shift });
                looks.extend((first..count).map(|at| Look::new(id, tiling.shape_at(at), number)));
            }
            let block = Block {
                start: len,
                first_look: first_look as u32,
                frame_len: (looks.len() - first_look) as u16,
                last_frame: (material.frame_count() - 1) as u8,
                first_variant: first_variant as u16,
                variants: material.variants.len() as u16,
                tiling,
            };
            (blocks[usize::from(id)], len) = (block, block.frame_start(material.frame_count()));
        }
        let is_plain = |block: &Block| block.tiling == Tiling::Blob && block.variants == 1;
        let plain_starts = blocks.map(|it| if is_plain(&it) { it.start } else { NOT_PLAIN });
        Self { blocks, plain_starts, variants, looks, len }
    }

    /// For each variant of a material, how far on from the main sheet's tiles its own lie.
    pub(crate) fn shifts(&self, id: u8) -> impl Iterator<Item = u16> + Clone {
        let block = &self.blocks[usize::from(id)];
        let own = &self.variants[block.first_variant.into()..][..block.variants.into()];
        own.iter().map(|variant| variant.shift)
    }

    /// What a place in a frame of a material holds.
    #[inline]
    pub(crate) fn look(&self, id: u8, place: u16) -> Look {
        self.looks[self.blocks[usize::from(id)].first_look as usize + usize::from(place)]
    }
}

impl Block {
    #[inline]
    fn frame_start(&self, frame: usize) -> u32 {
        self.start + frame as u32 * u32::from(self.frame_len)
    }
}

/// The atlas numbering: by material, then frame, then variant, then [`Shape::index`]. A fill-only
/// variant takes one place. With one still material, it is the order of an `ascending-8x6` sheet.
///
/// [`Shape::index`]: crate::Shape::index
impl Materials {
    /// The number of tiles in the atlas.
    pub fn atlas_len(&self) -> u32 {
        self.atlas().len
    }

    /// The place of one frame of a look, or `None` if these materials have no such tile.
    #[inline]
    pub fn atlas_index(&self, look: Look, frame: usize) -> Option<u32> {
        let atlas = self.atlas();
        let start = atlas.plain_starts[usize::from(look.material)];
        if let (Shape::Blob(tile), 0, 0) = (look.shape, look.variant, frame)
            && start != NOT_PLAIN
        {
            return Some(start + tile.index() as u32);
        }
        core::hint::cold_path();
        let block = &atlas.blocks[usize::from(look.material)];
        if frame > block.last_frame.into() {
            return None;
        }
        let variant = usize::from(look.variant);
        if variant >= block.variants.into() || look.shape.tiling() != block.tiling {
            return None;
        }
        let tiles = atlas.variants.get(usize::from(block.first_variant) + variant)?;
        let shape = look.shape.index() as u32;
        (shape >= tiles.first_shape.into())
            .then(|| block.frame_start(frame) + u32::from(tiles.shift) + shape)
    }

    /// The place of a look as it shows `millis` into the animation.
    #[inline]
    pub fn atlas_index_at(&self, look: Look, millis: u64) -> Option<u32> {
        self.atlas_index(look, self.get(look.material)?.frame_at(millis))
    }

    /// What each place in the atlas holds, in order: a look and its frame.
    pub fn atlas_entries(&self) -> impl Iterator<Item = (Look, usize)> {
        let atlas = self.atlas();
        atlas.blocks.iter().flat_map(|block| {
            let looks = &atlas.looks[block.first_look as usize..][..block.frame_len.into()];
            (0..=block.last_frame.into())
                .flat_map(|frame| looks.iter().map(move |&look| (look, frame)))
        })
    }

    /// The place of the first tile of the frame that a material shows after `millis`.
    pub(crate) fn frame_start_at(&self, id: u8, millis: u64) -> u32 {
        let frame = self.get(id).map_or(0, |material| material.frame_at(millis));
        self.atlas().blocks[usize::from(id)].frame_start(frame)
    }
}
