//! One number for every tile of every material.

use alloc::vec::Vec;

use super::{Dice, Plane, variant::share};
use crate::{Look, Material, Materials, Variant};

/// Where one material's tiles lie in the atlas.
pub(crate) struct AtlasBlock {
    start: u32,
    frames: u32,
    /// The index of the fill, which is the last shape.
    fill: u8,
    variants: Vec<VariantTiles>,
    /// What one frame holds.
    pub(crate) looks: Vec<Look>,
}

/// A variant has the shapes from its first to the fill.
#[derive(Clone, Copy)]
struct VariantTiles {
    first_shape: u16,
    /// Added to a shape's index, it gives the place in a frame.
    shift: u16,
}

impl AtlasBlock {
    pub(crate) fn new(id: u8, material: &Material, start: u32) -> Self {
        let (tiling, mut variants, mut looks) = (material.tiling, Vec::new(), Vec::new());
        let fill = tiling.fill().index() as u8;
        for (number, variant) in (0..=u8::MAX).zip(&material.variants) {
            let first = if variant.fill_only { fill } else { 0 };
            let shift = looks.len() as u16 - u16::from(first);
            variants.push(VariantTiles { first_shape: first.into(), shift });
            looks.extend((first..fill + 1).map(|at| Look::new(id, tiling.shape_at(at), number)));
        }
        Self { start, frames: material.frame_count() as u32, fill, variants, looks }
    }

    #[inline]
    pub(crate) fn fill(&self) -> u8 {
        self.fill
    }

    /// The place of a frame's first tile. The limits on materials, variants and frames keep this
    /// below 2^31.
    #[inline]
    pub(crate) fn frame_start(&self, frame: usize) -> u32 {
        self.start + frame as u32 * self.looks.len() as u32
    }

    pub(crate) fn end(&self) -> u32 {
        self.frame_start(self.frames as usize)
    }
}

impl Plane {
    /// For a row of shapes from `(x, y)`, how far on from the main sheet's tile lies that of the
    /// variant which [`pick`](super::pick) gives. Each loop is simple enough to be vectorised.
    #[inline(always)]
    pub(crate) fn variant_steps<const N: usize>(
        &self,
        dice: Dice,
        x: i32,
        y: i32,
        shapes: &[u8; N],
    ) -> [u16; N] {
        let (variants, fill) = (&self.material.variants, self.atlas.fill);
        let add = |(border, fill): (u32, u32), it: &Variant| {
            (border + it.weight * u32::from(!it.fill_only), fill + it.weight)
        };
        let total = variants.iter().fold((0, 0), add);
        let mut targets = [0; N];
        for at in 0..N {
            targets[at] = dice.roll(self.key, x.wrapping_add(at as i32), y);
        }
        for at in 0..N {
            targets[at] = share(targets[at], if shapes[at] == fill { total.1 } else { total.0 });
        }
        let (mut steps, mut reached) = ([0; N], (0, 0));
        for (variant, next) in variants.iter().zip(&self.atlas.variants[1..]) {
            reached = add(reached, variant);
            for at in 0..N {
                let reached = if shapes[at] == fill { reached.1 } else { reached.0 };
                steps[at] = if reached <= targets[at] { next.shift } else { steps[at] };
            }
        }
        steps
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
        let (block, shape) = (&plane.atlas, look.shape.index() as u16);
        let VariantTiles { first_shape, shift } = *block.variants.get(usize::from(look.variant))?;
        let is_drawn = look.shape.tiling() == plane.material.tiling && shape >= first_shape;
        (is_drawn && frame < block.frames as usize)
            .then(|| block.frame_start(frame) + u32::from(shape + shift))
    }

    /// The place of a look as it shows `millis` into the animation.
    #[inline]
    pub fn atlas_index_at(&self, look: Look, millis: u64) -> Option<u32> {
        self.atlas_index(look, self.get(look.material)?.frame_at(millis))
    }

    /// What each place in the atlas holds, in order: a look and its frame.
    pub fn atlas_entries(&self) -> impl Iterator<Item = (Look, usize)> {
        self.planes().iter().flat_map(|Plane { atlas, .. }| {
            let frame = |frame| atlas.looks.iter().map(move |&look| (look, frame));
            (0..atlas.frames as usize).flat_map(frame)
        })
    }
}
