//! Tables of bytes, looked up a vector at a time.

use fearless_simd::{Level, dispatch, prelude::*, u8x16};

/// A byte for each of 16 keys: what one shuffle instruction can look up.
pub(crate) type Nibbles = [u8; 16];

/// The widest vectors that the processor has.
pub(crate) fn best_level() -> Level {
    Level::try_detect().unwrap_or(Level::baseline())
}

#[inline(always)]
pub(crate) fn table<S: Simd>(simd: S, nibbles: &Nibbles) -> S::u8s {
    S::u8s::block_splat(u8x16::load_array_ref(simd, nibbles))
}

/// Looks each key up in a table of up to 256 bytes, 16 at a time.
#[inline(always)]
pub(crate) fn look_up<S: Simd>(simd: S, blocks: &[Nibbles], keys: S::u8s) -> S::u8s {
    let (within, mut blocks_ahead) = (keys & 15, keys >> 4);
    let mut found = S::u8s::splat(simd, 0);
    for block in blocks {
        let here = table(simd, block).swizzle_dyn_within_blocks(within);
        found = blocks_ahead.simd_eq(0).select(here, found);
        blocks_ahead -= 1;
    }
    found
}

/// Looks up all of `keys` in place, but for what is left after the last whole vector.
#[inline(never)]
pub(crate) fn translate(level: Level, blocks: &[Nibbles], keys: &mut [u8]) {
    dispatch!(level, simd => translate_with(simd, blocks, keys));
}

#[inline(always)]
fn translate_with<S: Simd>(simd: S, blocks: &[Nibbles], keys: &mut [u8]) {
    for keys in keys.chunks_exact_mut(S::u8s::LEN) {
        look_up(simd, blocks, S::u8s::from_slice(simd, keys)).store_slice(keys);
    }
}
