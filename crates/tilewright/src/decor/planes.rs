//! Cells as bit planes, so that one instruction asks a question of 64 of them.
//!
//! However many rules there are, they ask few different questions ("is it a wall?"), only at
//! different offsets. Each question is put once to every cell of a window, and its answers are kept
//! a bit a cell, row by row. A test at an offset is then that plane read some rows and bits further
//! on, and a pattern is the AND of its tests.

use alloc::{string::String, vec::Vec};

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

/// Up to eight questions about one layer, which one lookup of a cell answers together.
struct Batch {
    layer: Option<usize>,
    questions: Vec<usize>,
    answers: [u8; 256],
}

/// Every different question that some rules ask.
#[derive(Default)]
pub(super) struct Questions {
    pub(super) all: Vec<Question>,
    pub(super) layers: Vec<String>,
    batches: Vec<Batch>,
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
        let known = self.all.len();
        let question = place_among(&mut self.all, &Question { layer, cells, beyond });
        if question == known {
            let has_room = |batch: &Batch| batch.layer == layer && batch.questions.len() < 8;
            let at = self.batches.iter().position(has_room).unwrap_or_else(|| {
                self.batches.push(Batch { layer, questions: Vec::new(), answers: [0; 256] });
                self.batches.len() - 1
            });
            let Batch { questions, answers, .. } = &mut self.batches[at];
            cells.iter().for_each(|cell| answers[usize::from(cell)] |= 1 << questions.len());
            questions.push(question);
        }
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
        self.cells.resize(frame.area() as usize, 0);
        let mut layer_read = None;
        for batch in &questions.batches {
            if layer_read.replace(batch.layer) != Some(batch.layer) {
                ground.read(batch.layer, frame, &mut self.cells);
            }
            for (y, row) in self.cells.chunks_exact(frame.width as usize).enumerate() {
                for (word, cells) in (y * stride..).zip(row.chunks(64)) {
                    let mut answers = [0; 64];
                    for (answer, &cell) in answers.iter_mut().zip(cells) {
                        *answer = batch.answers[usize::from(cell)];
                    }
                    for (bit, question) in batch.questions.iter().enumerate() {
                        self.planes[question * plane_len + word] = gather(&answers, bit);
                    }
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

/// One bit of each of 64 bytes, as a word.
#[inline(always)]
fn gather(bytes: &[u8; 64], bit: usize) -> u64 {
    // The product lines up the lowest bit of each of eight bytes in its top byte.
    let eight = |bytes: [u8; 8]| {
        let lowest = u64::from_le_bytes(bytes) >> bit & 0x0101_0101_0101_0101;
        (lowest.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
    };
    u64::from_le_bytes(core::array::from_fn(|at| eight(bytes.as_chunks().0[at])))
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

/// The positions of the bits that are set, lowest first.
#[inline(always)]
pub(super) fn ones(mut bits: u64) -> impl Iterator<Item = u32> {
    core::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
