//! Stamps tiles onto a band of pixel rows.

use std::{collections::HashMap, sync::Arc};

use tilewright::{Painter, Rect, Terrain};

use super::{Moment, Picture};
use crate::{
    Art, Rgba,
    colour::{CLEAR, is_clear, over},
};

/// How the pixels of a picture are stored and blended.
pub(super) trait Ink: Sync {
    type Pixel: Copy + PartialEq + Send + Sync;

    fn pixel(&self, colour: Rgba) -> Self::Pixel;

    fn over(&self, top: Self::Pixel, below: Self::Pixel) -> Self::Pixel;

    #[cfg(feature = "png")]
    fn bytes(pixels: &[Self::Pixel]) -> &[u8];
}

pub(super) struct TrueColour;

impl Ink for TrueColour {
    type Pixel = Rgba;

    fn pixel(&self, colour: Rgba) -> Rgba {
        if is_clear(colour) { CLEAR } else { colour }
    }

    #[inline]
    fn over(&self, top: Rgba, below: Rgba) -> Rgba {
        over(top, below)
    }

    #[cfg(feature = "png")]
    fn bytes(pixels: &[Rgba]) -> &[u8] {
        pixels.as_flattened()
    }
}

/// The cheapest way to lay a tile over what is there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cover {
    Opaque,
    /// Each pixel is opaque or clear.
    CutOut,
    Translucent,
}

struct Stamp<P> {
    pixels: Vec<P>,
    cover: Cover,
}

/// Every tile in the picture's ink, by atlas index.
pub(super) struct Stamps<P>(Vec<Arc<Stamp<P>>>);

impl<P> Stamps<P> {
    pub(super) fn new(art: &Art, ink: &impl Ink<Pixel = P>) -> Self {
        let cover = |pixel: &Rgba| match pixel[3] {
            u8::MAX => Cover::Opaque,
            0 => Cover::CutOut,
            _ => Cover::Translucent,
        };
        // Materials often share one sheet, and then they share its stamps.
        let mut made = HashMap::new();
        let stamps = art.tiles().map(|tile| {
            let stamp = made.entry(std::ptr::from_ref(tile)).or_insert_with(|| {
                let pixels = tile.pixels().iter().map(|&colour| ink.pixel(colour)).collect();
                let cover = tile.pixels().iter().map(cover).fold(Cover::Opaque, Ord::max);
                Arc::new(Stamp { pixels, cover })
            });
            Arc::clone(stamp)
        });
        Self(stamps.collect())
    }
}

pub(super) struct Canvas<'a, T, I: Ink> {
    pub(super) picture: &'a Picture<'a, T>,
    pub(super) ink: &'a I,
    pub(super) stamps: &'a Stamps<I::Pixel>,
    /// How many pixels apart the rows of a band start.
    pub(super) stride: usize,
}

impl<T: Terrain, I: Ink> Canvas<'_, T, I> {
    /// Fills `band` with whole rows of the unscaled picture, from row `top` down.
    pub(super) fn draw(
        &self,
        painter: &mut Painter,
        moment: Moment,
        top: u32,
        band: &mut [I::Pixel],
    ) {
        let Picture { art, area, ref layers, .. } = *self.picture;
        let (materials, tile @ (across, down)) = (art.materials(), art.tile_size());
        let stride = self.stride;
        let pixels = Rect::new(0, top as i32, area.width * across, (band.len() / stride) as u32);
        let (first_row, end_row) = (top / down, (top + pixels.height).div_ceil(down));
        let cells = Rect {
            y: area.y.saturating_add_unsigned(first_row),
            height: end_row - first_row,
            ..area
        };
        let origin = (i64::from(area.x) * i64::from(across), i64::from(area.y) * i64::from(down));

        let mut frames = [0; 256];
        for (id, material) in materials.iter() {
            frames[usize::from(id)] = match moment {
                Moment::Frame(frame) => frame % material.frame_count(),
                Moment::Millis(millis) => material.frame_at(millis),
            };
        }

        let clear = self.ink.pixel(CLEAR);
        band.fill(clear);
        for &layer in layers {
            painter.draw(layer, cells, |sprite| {
                let (x, y) = sprite.position(tile);
                let place = Rect::new((x - origin.0) as i32, (y - origin.1) as i32, across, down);
                let index =
                    materials.atlas_index(sprite.look, frames[usize::from(sprite.look.material)]);
                let Some((index, part)) = index.zip(place.intersection(pixels)) else { return };

                let stamp = &self.stamps.0[index as usize];
                let skipped =
                    (part.y - place.y) as usize * across as usize + (part.x - place.x) as usize;
                let from = stamp.pixels[skipped..].chunks(across as usize);
                let to = band[(part.y - pixels.y) as usize * stride + part.x as usize..]
                    .chunks_mut(stride);
                let length = part.width as usize;
                let rows = to.zip(from).take(part.height as usize);
                let rows = rows.map(|(to, from)| (&mut to[..length], &from[..length]));
                match stamp.cover {
                    Cover::Opaque => rows.for_each(|(to, from)| to.copy_from_slice(from)),
                    Cover::CutOut => rows.for_each(|(to, from)| {
                        blend(to, from, |top, below| if top == clear { below } else { top });
                    }),
                    Cover::Translucent => {
                        rows.for_each(|(to, from)| {
                            blend(to, from, |top, below| self.ink.over(top, below))
                        });
                    }
                }
            });
        }
    }
}

/// Works on eight pixels at a time, since a loop as short as a tile's row would not be vectorised.
#[inline]
fn blend<P: Copy>(to: &mut [P], from: &[P], over: impl Fn(P, P) -> P) {
    let ((to, to_rest), (from, from_rest)) = (to.as_chunks_mut::<8>(), from.as_chunks::<8>());
    for (below, top) in to.iter_mut().zip(from) {
        *below = std::array::from_fn(|at| over(top[at], below[at]));
    }
    for (below, &top) in to_rest.iter_mut().zip(from_rest) {
        *below = over(top, *below);
    }
}
