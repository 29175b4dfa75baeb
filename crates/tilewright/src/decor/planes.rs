//! Cells as bit planes, so that one instruction asks a question of 64 of them.
//!
//! However many rules there are, they ask few different questions ("is it a wall?"), only at
//! different offsets. Each question is put once to every cell of a window, and its answers are kept
//! a bit a cell, row by row. A test at an offset is then that plane read some rows and bits further
//! on, and a pattern is the AND of its tests.

use alloc::{string::String, vec::Vec};

use fearless_simd::Level;

use super::{Ground, Test};
use crate::{Rect, material::IdSet};

const MOST_QUESTIONS: usize = 1024;

/// A test, as a question and the answer that it wants.
#[derive(Clone, Copy)]
pub(super) struct PlaneTest {
    pub(super) offset: (i32, i32),
    pub(super) question: usize,
    pub(super) negated: bool,
}

/// Whether a cell is one of a set. A test and its opposite share one.
#[derive(Clone, PartialEq)]
pub(super) struct Question {
    pub(super) layer: Option<usize>,
    pub(super) cells: IdSet,
    pub(super) beyond: Option<bool>,
}

/// Every different question that some rules ask.
#[derive(Default)]
pub(super) struct Questions {
    pub(super) all: Vec<Question>,
    pub(super) layers: Vec<String>,
}

impl Questions {
    /// `None` if there are too many.
    pub(super) fn ask(
        &mut self,
        offset: (i32, i32),
        test: &Test,
        cells: IdSet,
    ) -> Option<PlaneTest> {
        let layer = test.layer.as_ref().map(|name| place_among(&mut self.layers, name));
        let beyond = test.beyond.map(|passes| passes != test.negated);
        let question = place_among(&mut self.all, &Question { layer, cells, beyond });
        (question < MOST_QUESTIONS).then_some(PlaneTest { offset, question, negated: test.negated })
    }
}

/// The position of `item` in `known`, to which it is added if need be.
pub(super) fn place_among<T: Clone + PartialEq>(known: &mut Vec<T>, item: &T) -> usize {
    known.iter().position(|other| other == item).unwrap_or_else(|| {
        known.push(item.clone());
        known.len() - 1
    })
}

/// The answers for a window and the cells in sight of it.
///
/// A *mask* has a bit for each cell of the window, in rows of [`stride`](Self::stride) words. Planes
/// have rows of the same length, so that both can be run through as flat lists.
#[derive(Clone, Debug, Default)]
pub(super) struct Planes {
    pub(super) window: Rect,
    pub(super) stride: usize,
    /// The mask of the cells that are there to be decorated.
    pub(super) present: Vec<u64>,
    sight: u32,
    plane_len: usize,
    planes: Vec<u64>,
    present_in_sight: Vec<u64>,
    cells: Vec<u8>,
}

impl Planes {
    #[inline(always)]
    pub(super) fn read(
        &mut self,
        level: Level,
        ground: &dyn Ground,
        questions: &Questions,
        window: Rect,
        sight: u32,
    ) {
        let frame = window.grown(sight);
        let stride = (frame.width as usize).div_ceil(64);
        // With one word to spare, as a shifted read takes bits from the next.
        let plane_len = stride * frame.height as usize + 1;
        (self.window, self.sight, self.stride, self.plane_len) = (window, sight, stride, plane_len);

        mark_present(ground, window, stride, stride * window.height as usize, &mut self.present);
        self.planes.clear();
        self.planes.resize(plane_len * questions.all.len(), 0);
        // With a word's worth to spare, for the end of the last row. Bits past a row's end go unused.
        let (width, len) = (frame.width as usize, frame.area() as usize);
        self.cells.resize(len + 64, 0);
        for layer in (0..questions.layers.len()).map(Some).chain([None]) {
            ground.read(layer, frame, &mut self.cells[..len]);
            let planes = questions.all.iter().zip(self.planes.chunks_mut(plane_len));
            for (question, plane) in planes.filter(|(question, _)| question.layer == layer) {
                for (y, words) in plane[..plane_len - 1].chunks_exact_mut(stride).enumerate() {
                    question.cells.mark(level, &self.cells[y * width..], words);
                }
            }
        }

        if questions.all.iter().any(|question| question.beyond.is_some()) {
            mark_present(ground, frame, stride, plane_len, &mut self.present_in_sight);
            for (question, plane) in questions.all.iter().zip(self.planes.chunks_mut(plane_len)) {
                let Some(answer) = question.beyond else { continue };
                for (word, present) in plane.iter_mut().zip(&self.present_in_sight) {
                    *word = if answer { *word | !present } else { *word & present };
                }
            }
        }
    }

    /// Clears from `mask` the cells that fail `test`, and says whether any are left.
    #[inline(always)]
    pub(super) fn narrow(&self, mask: &mut [u64], test: PlaneTest) -> bool {
        let shift = self.sight.wrapping_add_signed(test.offset.0);
        let row = self.sight.wrapping_add_signed(test.offset.1) as usize;
        let plane = &self.planes[test.question * self.plane_len + row * self.stride..];
        let invert = if test.negated { u64::MAX } else { 0 };
        let mut left = 0;
        for (mask, (here, next)) in mask.iter_mut().zip(plane.iter().zip(&plane[1..])) {
            *mask &= (here >> shift | next << 1 << (63 - shift)) ^ invert;
            left |= *mask;
        }
        left != 0
    }
}

fn mark_present(ground: &dyn Ground, area: Rect, stride: usize, len: usize, bits: &mut Vec<u64>) {
    bits.clear();
    bits.resize(len, 0);
    ground.present(area, &mut |part| {
        let left = i64::from(part.x) - i64::from(area.x);
        let words = left as usize / 64..(left as usize + part.width as usize).div_ceil(64);
        let rows = bits.chunks_mut(stride).skip(part.y.abs_diff(area.y) as usize);
        for row in rows.take(part.height as usize) {
            for word in words.clone() {
                row[word] |= span(left - 64 * word as i64, part.width);
            }
        }
    });
}

/// The bits of a word that lie among `len` from `start`, which may be outside it.
#[inline]
pub(super) fn span(start: i64, len: u32) -> u64 {
    let from = |bit: i64| u64::MAX.checked_shl(bit.clamp(0, 64) as u32).unwrap_or(0);
    from(start) & !from(start + i64::from(len))
}

/// The bits that pass `test`.
#[inline(always)]
pub(super) fn those(bits: u64, test: impl Fn(u32) -> bool) -> u64 {
    ones(bits).fold(0, |passed, bit| passed | u64::from(test(bit)) << bit)
}

/// The positions of the bits that are set, lowest first.
#[inline(always)]
pub(super) fn ones(mut bits: u64) -> impl Iterator<Item = u32> {
    core::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
