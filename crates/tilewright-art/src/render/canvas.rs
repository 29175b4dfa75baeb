//! Stamps tiles and decals onto a band of pixel rows.

use tilewright::{Composition, GridKind, Moment, Painter, Placed, Rect, Subject, Terrain};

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
        let (stride, (origin, (width, _))) = (self.stride, self.picture.view());
        let pixels = Rect::new(0, top as i32, width as u32, (band.len() / stride) as u32);

        let clear = self.ink.pixel(CLEAR);
        band.fill(clear);
        let lowest = art.materials().passes().next().unwrap_or_default();
        let mut is_lowest = [false; 256];
        lowest.iter().for_each(|&id| is_lowest[usize::from(id)] = true);
        // The square tiles of a pass never overlap, so nothing lies beneath those of the first.
        let is_square = art.grid() == GridKind::Square;
        let mut is_on_nothing = is_square;
        let stamp = |placed: Placed| {
            let Some(stamp) = self.stamps.get(&placed) else { return };
            let (x, y) = (placed.position.0 - origin.0, placed.position.1 - origin.1);
            let place =
                Rect { x: x as i32 + stamp.area.x, y: y as i32 + stamp.area.y, ..stamp.area };
            let Some(part) = place.intersection(pixels) else { return };

            let width = place.width as usize;
            let skipped = (part.y - place.y) as usize * width + (part.x - place.x) as usize;
            let rows = Rows {
                to: &mut band[(part.y - pixels.y) as usize * stride + part.x as usize..],
                from: &stamp.pixels[skipped..],
                strides: (stride, width),
                size: (part.width as usize, part.height as usize),
            };
            is_on_nothing &= placed.layer == 0
                && matches!(placed.subject, Subject::Tile(it) if is_lowest[usize::from(it.material)]);
            match if is_on_nothing { Cover::Opaque } else { stamp.cover } {
                _ if placed.opacity < u8::MAX => rows.blend(|top, below| {
                    self.ink
                        .over(self.ink.pixel(faded(self.ink.colour(top), placed.opacity)), below)
                }),
                Cover::Opaque => rows.blend(|top, _| top),
                Cover::CutOut => rows.blend(|top, below| if top == clear { below } else { top }),
                Cover::Translucent => rows.blend(|top, below| self.ink.over(top, below)),
            }
        };
        let composition =
            Composition::projected(layers.iter().copied(), art.projection()).at(moment);
        if is_square {
            // Squares may lie further out than a rectangle of pixels can.
            let down = art.cell_size().1;
            let (first, end) = (top / down, (top + pixels.height).div_ceil(down));
            let rows =
                Rect { y: area.y.saturating_add_unsigned(first), height: end - first, ..area };
            composition.draw(painter, rows, stamp);
        } else {
            let (x, y) = (origin.0 as i32, (origin.1 as i32).saturating_add_unsigned(top));
            composition.draw_pixels(painter, Rect { x, y, ..pixels }, stamp);
        }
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
