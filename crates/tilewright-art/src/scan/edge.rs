//! The line of pixels along one side of a tile, and how unlike two such lines are.
//!
//! Everything that is found in a pack is found by comparing these. Texture must not count, while an
//! outline one pixel thick must. So a sample is held against the *range* of colours that the other
//! line shows near the same place, and the gaps are squared, which lets a few large ones tell.

use std::{array, ops::Range};

use crate::{Rgba, border::mean};

/// Every line is brought to this length, whatever the size of the tile.
pub(super) const SAMPLES: usize = 16;
/// How many samples a detail may wander along the line and still be the same detail.
const SLACK: usize = 2;
/// A gap of this much is noise. Adding it to both sides of a ratio keeps flat art from scoring.
const NOISE: f32 = 4.0;

type Samples = [Rgba; SAMPLES];

/// Premultiplied samples, from the left or from the top.
#[derive(Clone)]
pub(super) struct Edge {
    samples: Samples,
    least: Samples,
    most: Samples,
}

impl Edge {
    pub(super) fn new(samples: Samples) -> Self {
        let (mut least, mut most) = (samples, samples);
        for shift in 1..=SLACK {
            for (to, from) in [(0, shift), (shift, 0)] {
                let bounds = least[to..].as_flattened_mut().iter_mut();
                let bounds = bounds.zip(most[to..].as_flattened_mut());
                for ((least, most), &value) in bounds.zip(samples[from..].as_flattened()) {
                    (*least, *most) = (value.min(*least), value.max(*most));
                }
            }
        }
        Self { samples, least, most }
    }

    /// A line of `length` pixels. The first and last keep a sample each, as outlines lie there.
    pub(super) fn of_pixels(length: u32, pixel: impl Fn(u32) -> Rgba) -> Self {
        let inner = length.saturating_sub(2);
        let start = |sample: usize| 1 + (sample as u32 - 1) * inner / (SAMPLES as u32 - 2);
        Self::new(array::from_fn(|sample| match sample {
            _ if sample == 0 || length == 1 => pixel(0),
            _ if sample == SAMPLES - 1 => pixel(length - 1),
            _ if start(sample + 1) <= start(sample) + 1 => pixel(start(sample)),
            _ => mean((start(sample)..start(sample + 1)).map(&pixel)),
        }))
    }

    /// The mean of some lines.
    pub(super) fn typical<'a>(edges: impl IntoIterator<Item = &'a Self>) -> Self {
        let (mut sums, mut count) = ([0; 4 * SAMPLES], 0);
        for edge in edges {
            let values = edge.samples.as_flattened();
            sums.iter_mut().zip(values).for_each(|(sum, &value)| *sum += u32::from(value));
            count += 1;
        }
        let mean = |at: usize| (sums[at] / count.max(1)) as u8;
        Self::new(array::from_fn(|sample| array::from_fn(|channel| mean(4 * sample + channel))))
    }

    /// The first half of this line, and the second half of `other`.
    pub(super) fn spliced(&self, other: &Self) -> Self {
        Self::new(array::from_fn(|at| if at < SAMPLES / 2 { self } else { other }.samples[at]))
    }

    pub(super) fn reversed(&self) -> Self {
        Self::new(array::from_fn(|at| self.samples[SAMPLES - 1 - at]))
    }

    /// A line that is all the colour of this one's first sample.
    pub(super) fn levelled(&self) -> Self {
        Self::new([self.samples[0]; SAMPLES])
    }

    pub(super) fn is_clear(&self) -> bool {
        self.samples == [[0; 4]; SAMPLES]
    }

    pub(super) fn is_opaque(&self) -> bool {
        self.samples.iter().all(|sample| sample[3] == u8::MAX)
    }

    /// From 0 for lines that are alike to 1020 for opaque white against nothing.
    pub(super) fn gap(&self, other: &Self) -> f32 {
        self.gap_within(other, 0..SAMPLES)
    }

    /// The gap over some of the samples only.
    #[inline]
    pub(super) fn gap_within(&self, other: &Self, part: Range<usize>) -> f32 {
        if self.samples == other.samples {
            return 0.0;
        }
        let (ours, theirs) = (self.strays_from(other), other.strays_from(self));
        let (mut squares, mut at) = (0, part.start);
        while at < part.end {
            let (a, b) = (sum(ours[at]), sum(theirs[at]));
            squares += if a > b { a * a } else { b * b };
            at += 1;
        }
        (squares as f32 / (part.end - part.start) as f32).sqrt()
    }

    /// How far each channel of each sample lies outside the colours that `other` has near it.
    ///
    /// A scan is mostly this and its caller. Their bare loops are as quick as iterators in a
    /// release build, and several times quicker in a debug one.
    #[inline]
    fn strays_from(&self, other: &Self) -> Samples {
        let mut strays = [[0; 4]; SAMPLES];
        let (flat, values) = (strays.as_flattened_mut(), self.samples.as_flattened());
        let (least, most) = (other.least.as_flattened(), other.most.as_flattened());
        let mut at = 0;
        while at < 4 * SAMPLES {
            flat[at] = values[at].saturating_sub(most[at]) | least[at].saturating_sub(values[at]);
            at += 1;
        }
        strays
    }
}

/// Four bytes summed in two steps, which compiles to vector code.
#[inline]
const fn sum(channels: Rgba) -> u32 {
    let bytes = u32::from_ne_bytes(channels);
    let pairs = (bytes & 0x00FF_00FF) + (bytes >> 8 & 0x00FF_00FF);
    (pairs & 0xFFFF) + (pairs >> 16)
}

/// A gap that should be small, as a share of one that should be large. Every judgement is such a
/// ratio, so that faint art and bold art score alike.
pub(super) fn ratio(small: f32, large: f32) -> f32 {
    (small + NOISE) / (large + NOISE)
}

#[cfg(test)]
mod tests {
    use super::*;

    const GREEN: Rgba = [40, 160, 40, 255];
    const DARK: Rgba = [10, 10, 10, 255];

    fn dotted(length: u32, dot: u32) -> Edge {
        Edge::of_pixels(length, |at| if at == dot { DARK } else { GREEN })
    }

    #[test]
    fn a_detail_may_wander_a_little() {
        assert_eq!(dotted(16, 6).gap(&dotted(16, 8)), 0.0);
        assert!(dotted(16, 6).gap(&dotted(16, 9)) > 50.0);
    }

    #[test]
    fn a_thin_outline_counts_at_any_size() {
        for length in [4, 16, 18, 256] {
            let plain = Edge::of_pixels(length, |_| GREEN);
            // One sample in 16 is 210 away.
            assert_eq!(dotted(length, 0).gap(&plain), 210.0 / 4.0, "{length}");
        }
    }
}
