//! Stamps tiles and decals onto a band of pixel rows.

use tilewright::{Composition, Moment, Painter, Rect, Subject, Terrain};

use super::{
    Picture,
    stamps::{Cover, Stamps},
};
use crate::{
    Rgba,
    colour::{CLEAR, faded, is_clear, over},
};

/// How the pixels of a picture are stored and blended.
pub(super) trait Ink: Sync {
    type Pixel: Copy + PartialEq + Send + Sync;

    fn pixel(&self, colour: Rgba) -> Self::Pixel;

    fn over(&self, top: Self::Pixel, below: Self::Pixel) -> Self::Pixel;

    fn colour(&self, pixel: Self::Pixel) -> Rgba;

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

    fn colour(&self, pixel: Rgba) -> Rgba {
        pixel
    }

    #[cfg(feature = "png")]
    fn bytes(pixels: &[Rgba]) -> &[u8] {
        pixels.as_flattened()
    }
}

pub(super) struct Canvas<'a, T, I: Ink> {
    pub(super) picture: &'a Picture<'a, T>,
    pub(super) ink: &'a I,
    pub(super) stamps: &'a Stamps<'a, I>,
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
        let tile @ (across, down) = art.tile_size();
        let stride = self.stride;
        let pixels = Rect::new(0, top as i32, area.width * across, (band.len() / stride) as u32);
        let (first_row, end_row) = (top / down, (top + pixels.height).div_ceil(down));
        let cells = Rect {
            y: area.y.saturating_add_unsigned(first_row),
            height: end_row - first_row,
            ..area
        };
        let origin = (i64::from(area.x) * i64::from(across), i64::from(area.y) * i64::from(down));

        let clear = self.ink.pixel(CLEAR);
        band.fill(clear);
        let lowest = art.materials().passes().next().unwrap_or_default();
        let mut is_lowest = [false; 256];
        lowest.iter().for_each(|&id| is_lowest[usize::from(id)] = true);
        let mut is_on_nothing = true;
        Composition::new(layers.iter().copied(), tile).at(moment).draw(painter, cells, |placed| {
let Some(stamp) = self.stamps.get(&placed) else { return };
let ((x, y), (width, height)) = (placed.position, stamp.size);
let place = Rect::new((x - origin.0) as i32, (y - origin.1) as i32, width, height);
let Some(part) = place.intersection(pixels) else { return };

let skipped = (part.y - place.y) as usize * width as usize + (part.x - place.x) as usize;
let rows = Rows {
                to: &mut band[(part.y - pixels.y) as usize * stride + part.x as usize..],
                from: &stamp.pixels[skipped..],
                strides: (stride, width as usize),
                size: (part.width as usize, part.height as usize),
            };
            // The tiles of a pass never overlap, so nothing lies beneath those of the first.
            is_on_nothing &= placed.layer == 0 && matches!(placed.subject, Subject::Tile(look) if is_lowest[usize::from(look.material)]);
            match if is_on_nothing { Cover::Opaque } else { stamp.cover } {
                _ if placed.opacity < u8::MAX => rows.blend(|top, below| {
                    self.ink
                        .over(self.ink.pixel(faded(self.ink.colour(top), placed.opacity)), below)
                }),
                Cover::Opaque => rows.blend(|top, _| top),
                Cover::CutOut => rows.blend(|top, below| if top == clear { below } else { top }),
                Cover::Translucent => rows.blend(|top, below| self.ink.over(top, below)),
            }
        });
    }
}

/// The part of a stamp that shows, and where in the band it goes.
struct Rows<'a, P> {
    to: &'a mut [P],
    from: &'a [P],
    strides: (usize, usize),
    size: (usize, usize),
}

impl<P: Copy> Rows<'_, P> {
    /// Goes down strips of a fixed width, since a loop as short as a tile's row would not be
    /// vectorised.
    #[inline]
    fn blend(mut self, over: impl Fn(P, P) -> P + Copy) {
        let done = self.strips::<16>(0, over);
        let done = self.strips::<8>(done, over);
        self.strips::<1>(done, over);
    }

    /// Blends as many strips as fit from column `x` on, and gives the column after them.
    #[inline]
    fn strips<const WIDTH: usize>(&mut self, mut x: usize, over: impl Fn(P, P) -> P) -> usize {
        while x + WIDTH <= self.size.0 {
            for y in 0..self.size.1 {
                let below = &mut self.to[y * self.strides.0 + x..][..WIDTH];
                let top = &self.from[y * self.strides.1 + x..][..WIDTH];
                let blended: [P; WIDTH] = std::array::from_fn(|at| over(top[at], below[at]));
                below.copy_from_slice(&blended);
            }
            x += WIDTH;
        }
        x
    }
}
