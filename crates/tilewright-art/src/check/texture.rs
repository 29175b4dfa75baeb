//! Telling a break in an outline from the grain of a texture.

use std::ops::Range;

use crate::{Rgba, border::difference};

/// Colours that differ by no more than this in every channel look continuous.
const CONTRAST: u8 = 32;

pub(super) fn is_close(a: Rgba, b: Rgba) -> bool {
    a.iter().zip(b).all(|(a, b)| a.abs_diff(b) <= CONTRAST)
}

const INSIDE: Rgba = [255, 0, 255, 255];

const fn outside(pixel: Rgba) -> Rgba {
    [0, pixel[3], 0, pixel[3]]
}

/// Keeps only which of a border's pixels are the colour of its inner end.
pub(super) fn flatten(pixels: &mut [Rgba]) {
    let Some(&fill) = pixels.last() else { return };
    for pixel in pixels {
        *pixel = if is_close(*pixel, fill) { INSIDE } else { outside(*pixel) };
    }
}

/// A set of colours, to four bits a channel.
struct Colours(Box<[u64; 1_024]>);

impl Colours {
    fn new(pixels: impl IntoIterator<Item = Rgba>) -> Self {
        let mut bits = Box::new([0; 1_024]);
        for key in pixels.into_iter().map(Self::key) {
            bits[key / 64] |= 1 << (key % 64);
        }
        Self(bits)
    }

    fn key(pixel: Rgba) -> usize {
        pixel.iter().fold(0, |key, channel| key << 4 | usize::from(channel >> 4))
    }

    fn has(&self, pixel: Rgba) -> bool {
        let key = Self::key(pixel);
        self.0[key / 64] >> (key % 64) & 1 != 0
    }
}

/// The colours of the fill and of the ground round it. Within either, any may lie beside any other.
pub(super) struct Texture {
    fill: Colours,
    ground: Colours,
}

/// Where two rows of pixels that lie side by side do not carry on into each other.
#[derive(Clone, Debug, Default)]
pub(super) struct Break {
    /// How many break off.
    pub(super) pixels: usize,
    /// From the first that differs at all to the last.
    pub(super) span: Range<usize>,
}

impl Texture {
    pub(super) fn new(
        fill: impl IntoIterator<Item = Rgba>,
        outside: impl IntoIterator<Item = Rgba>,
    ) -> Self {
        let fill = Colours::new(fill);
        let is_ground = |&pixel: &Rgba| pixel[3] == 255 && !fill.has(pixel);
        let ground = Colours::new(outside.into_iter().filter(is_ground));
        Self { fill, ground }
    }

    /// How much `a`, moved along by `shift`, differs from `b`, texture aside.
    pub(super) fn mismatch(&self, a: &[Rgba], b: &[Rgba], shift: isize) -> usize {
        let moved = (0..b.len()).map(|at| a[at.saturating_add_signed(shift).min(a.len() - 1)]);
        let pairs = moved.zip(b).filter(|&(a, &b)| a != b && !self.is_same_texture(a, b));
        pairs.map(|(a, &b)| difference(&[a], &[b]) as usize).sum()
    }

    pub(super) fn is_fill(&self, pixel: Rgba) -> bool {
        self.fill.has(pixel)
    }

    /// With all colours but the fill's made one.
    pub(super) fn silhouette(&self, pixels: &[Rgba]) -> Vec<Rgba> {
        let plain = |&pixel: &Rgba| if self.is_fill(pixel) { INSIDE } else { outside(pixel) };
        pixels.iter().map(plain).collect()
    }

    fn is_same_texture(&self, a: Rgba, b: Rgba) -> bool {
        [&self.fill, &self.ground].iter().any(|colours| colours.has(a) && colours.has(b))
    }

    fn carries_on(&self, a: Rgba, b: Rgba) -> bool {
        is_close(a, b) || self.is_same_texture(a, b)
    }

    /// A pixel breaks off if none of the three that it touches across the join carries it on, so an
    /// outline may slope. The two end pixels touch others that are not here, and are let off.
    pub(super) fn break_between(&self, a: &[Rgba], b: &[Rgba]) -> Break {
        if a == b {
            return Break::default();
        }
        let breaks = |pixel, across: &[Rgba]| {
            ![1, 0, 2].iter().any(|&at| self.carries_on(pixel, across[at]))
        };
        let windows = a.windows(3).zip(b.windows(3));
        let pixels = windows.filter(|(a, b)| breaks(a[1], b) || breaks(b[1], a)).count();
        let mut differing =
            (0..a.len()).filter(|&at| a[at] != b[at] && !self.is_same_texture(a[at], b[at]));
        let first = differing.next();
        let span = first.map(|first| first..differing.next_back().unwrap_or(first) + 1);
        Break { pixels, span: span.unwrap_or_default() }
    }
}
