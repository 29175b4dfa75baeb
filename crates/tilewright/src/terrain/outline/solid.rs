//! The solid cells of an area, a bit for each.

use alloc::vec::Vec;

use crate::{
    Error, Grid, Rect, Terrain,
    error::{try_push, try_resize},
    shuffle::best_level,
    terrain::Shown,
};

/// The cells lie inside an open border, so that no step needs a bounds test and no run of solid
/// cells goes on from one row to the next. A cell is known by the number of its bit.
pub(crate) struct SolidCells {
    /// The area and that border.
    pub(super) frame: Rect,
    /// The bits in a row: a whole number of words.
    pub(super) stride: usize,
    /// With one to spare.
    pub(super) words: Vec<u64>,
}

impl SolidCells {
    pub(crate) fn read(terrain: &(impl Terrain + ?Sized), area: Rect) -> Result<Self, Error> {
        let (mut parts, mut outcome) = (Vec::new(), Ok(()));
        terrain.shown_parts(area, &mut |part, shown| {
            if shown == Shown::Cell && outcome.is_ok() {
                outcome = try_push(&mut parts, part);
            }
        });
        outcome?;
        let bounds = parts.iter().copied().reduce(Rect::union).unwrap_or_default();
        Grid::check_size(bounds.width.into(), bounds.height.into())?;

        let frame = bounds.with_apron();
        let stride = (frame.width as usize).next_multiple_of(64);
        let mut cells = Self { frame, stride, words: Vec::new() };
        try_resize(&mut cells.words, (stride / 64) as u64 * u64::from(frame.height) + 1, 0)?;
        let (level, mut row, mut bits) = (best_level(), Vec::new(), Vec::new());
        for part in parts {
            let width = part.width as usize;
            row.clear();
            try_resize(&mut row, width.next_multiple_of(64) as u64, 0)?;
            try_resize(&mut bits, width.div_ceil(64) as u64, 0)?;
            for y in part.y..part.y + part.height as i32 {
                terrain.read(Rect { y, height: 1, ..part }, &mut row[..width]);
                terrain.materials().solid().mark(level, &row, &mut bits);
                cells.add(cells.number(part.x, y), &bits);
            }
        }
        Ok(cells)
    }

    fn add(&mut self, start: usize, bits: &[u64]) {
        let shift = start % 64;
        for (word, bits) in (start / 64..).zip(bits) {
            self.words[word] |= bits << shift;
            self.words[word + 1] |= bits >> 1 >> (63 - shift);
        }
    }

    #[inline]
    pub(super) fn number(&self, x: i32, y: i32) -> usize {
        y.abs_diff(self.frame.y) as usize * self.stride + x.abs_diff(self.frame.x) as usize
    }

    #[inline]
    pub(super) fn position(&self, cell: usize) -> (i32, i32) {
        (self.frame.x + (cell % self.stride) as i32, self.frame.y + (cell / self.stride) as i32)
    }

    #[inline]
    pub(super) fn is_solid(&self, cell: usize) -> bool {
        self.words[cell / 64] >> (cell % 64) & 1 == 1
    }

    /// The bits of 64 cells from this one.
    #[inline]
    pub(super) fn word_from(&self, cell: usize) -> u64 {
        let (word, shift) = (cell / 64, cell % 64);
        self.words[word] >> shift | self.words[word + 1] << 1 << (63 - shift)
    }

    /// Grows each rectangle to the right as far as it can, then downwards.
    pub(crate) fn rectangles(mut self) -> Result<Vec<Rect>, Error> {
        let mut rectangles = Vec::new();
        for word in 0..self.words.len() {
            while self.words[word] != 0 {
                let start = word * 64 + self.words[word].trailing_zeros() as usize;
                let (width, mut height) = (self.run_from(start, usize::MAX), 0);
                while self.run_from(start + height * self.stride, width) >= width {
                    self.clear(start + height * self.stride, width);
                    height += 1;
                }
                let (x, y) = self.position(start);
                try_push(&mut rectangles, Rect::new(x, y, width as u32, height as u32))?;
            }
        }
        Ok(rectangles)
    }

    /// How many solid cells lie in a row from this one. It may stop counting at `enough`.
    #[inline]
    fn run_from(&self, start: usize, enough: usize) -> usize {
        let mut len = 0;
        loop {
            let more = self.word_from(start + len).trailing_ones() as usize;
            len += more;
            if more < 64 || len >= enough {
                return len;
            }
        }
    }

    #[inline]
    fn clear(&mut self, mut start: usize, len: usize) {
        let end = start + len;
        while start < end {
            let count = (end - start).min(64 - start % 64);
            self.words[start / 64] &= !(u64::MAX >> (64 - count) << (start % 64));
            start += count;
        }
    }
}
