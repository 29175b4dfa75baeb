//! Sets of cell values.

use fearless_simd::{Level, dispatch, prelude::*};

use crate::shuffle::{look_up, table};

/// A set of material ids, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct IdSet([u64; 4]);

impl IdSet {
    #[inline]
    pub(crate) const fn contains(&self, id: u8) -> bool {
        self.0[id as usize / 64] >> (id % 64) & 1 != 0
    }

    /// Sets a bit of `words` for each cell that is in the set. There are 64 cells for each word.
    #[inline(never)]
    pub(crate) fn mark(&self, level: Level, cells: &[u8], words: &mut [u64]) {
        dispatch!(level, simd => self.mark_with(simd, cells, words));
    }

    #[inline(always)]
    fn mark_with<S: Simd>(&self, simd: S, cells: &[u8], words: &mut [u64]) {
        const BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
        let half = |low: u64, high: u64| (u128::from(low) | u128::from(high) << 64).to_le_bytes();
        let bytes = [half(self.0[0], self.0[1]), half(self.0[2], self.0[3])];
        words.fill(0);
        for (at, cells) in cells[..64 * words.len()].chunks_exact(S::u8s::LEN).enumerate() {
            let (cells, first) = (S::u8s::from_slice(simd, cells), at * S::u8s::LEN);
            let bit = table(simd, &BITS).swizzle_dyn_within_blocks(cells & 7);
            let is_in = (look_up(simd, &bytes, cells >> 3) & bit).simd_eq(bit);
            words[first / 64] |= is_in.to_bitmask() << (first % 64);
        }
    }

    pub(crate) const fn insert(&mut self, id: u8) {
        self.0[id as usize / 64] |= 1 << (id % 64);
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self(core::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = u8> {
        (0..=u8::MAX).filter(|&id| self.contains(id))
    }
}
