//! The [index](crate::Shape::index) of each cell's shape, a vector at a time.

use fearless_simd::{Level, dispatch, prelude::*};

use crate::{
    GridKind, NO_TILE, Rect, Tile,
    material::Dice,
    shuffle::{Nibbles, look_up, table},
};

/// In place of an index.
pub(super) const NO_SHAPE: u8 = u8::MAX;

/// Turns what the solver wrote into indices, but for what is left after the last whole vector.
pub(super) fn of_solved(level: Level, grid: GridKind, bytes: &mut [u8]) {
    dispatch!(level, simd => solved(simd, grid, bytes));
}

/// The shapes of a dual material in `area`. `held` is that area with its apron, and is 0 wherever
/// the material is not. Both buffers have a vector to spare.
pub(super) fn of_dual(
    level: Level,
    grid: GridKind,
    dice: Dice,
    area: Rect,
    held: &[u8],
    shapes: &mut [u8],
) {
    dispatch!(level, simd => dual(simd, grid, dice, area, held, shapes));
}

#[inline(always)]
fn solved<S: Simd>(simd: S, grid: GridKind, bytes: &mut [u8]) {
    for bytes in bytes.chunks_exact_mut(S::u8s::LEN) {
        let solved = S::u8s::from_slice(simd, bytes);
        let shapes = if grid.is_hex() {
            solved.simd_eq(NO_TILE).select(S::u8s::splat(simd, NO_SHAPE), solved & 63)
        } else {
            let starts = table(simd, &PACKED.starts).swizzle_dyn_within_blocks(solved & 15);
            look_up(simd, &PACKED.shapes, starts + (solved >> 4))
        };
        shapes.store_slice(bytes);
    }
}

/// A dual shape has a bit for each of some cells, and its index is one less.
#[inline(always)]
fn dual<S: Simd>(simd: S, grid: GridKind, dice: Dice, area: Rect, held: &[u8], shapes: &mut [u8]) {
    const AT_VERTEX: &[(i32, i32)] = &[(0, -1), (0, 0), (-1, 0), (-1, -1)];
    let (apron, len) = (area.with_apron(), (area.width as usize).next_multiple_of(S::u8s::LEN));
    for y in area.y..area.y + area.height as i32 {
        let row = &mut shapes[area.index_of(area.x, y)..][..len];
        row.fill(NO_SHAPE);
        // Even and odd lanes take turns, as columns may be staggered.
        for lane in 0..2 {
            let (column, line) = dice.place(area.x + lane as i32, y);
            let (steps, centre) = match grid.is_hex() {
                true => (grid.steps(column, line), Some(&(0, 0))),
                false => (AT_VERTEX, None),
            };
            for (side, &(dx, dy)) in steps.iter().chain(centre).enumerate() {
                let mut pair = [0; 2];
                pair[lane] = 1 << side;
                let bit: S::u8s = S::u16s::splat(simd, u16::from_ne_bytes(pair)).bitcast();
                let held = held[apron.index_of(area.x + dx, y + dy)..].chunks_exact(S::u8s::LEN);
                for (shapes, held) in row.chunks_exact_mut(S::u8s::LEN).zip(held) {
                    let (so_far, held) =
                        (S::u8s::from_slice(simd, shapes), S::u8s::from_slice(simd, held));
                    held.simd_eq(0).select(so_far, so_far + bit).store_slice(shapes);
                }
            }
        }
    }
}

/// The index of each of the 47 tiles, in few enough places for four shuffles to look it up: that of
/// a tile is at `starts[sides] + corners`.
struct Packed {
    starts: Nibbles,
    shapes: [Nibbles; 4],
}

/// The tiles with the same sides go, as a comb, into the first gaps that take them all.
static PACKED: Packed = {
    let mut packed = Packed { starts: [0; 16], shapes: [[NO_SHAPE; 16]; 4] };
    let (mut taken, mut sides) = (0_u64, 16);
    while sides > 0 {
        sides -= 1;
        let (mut comb, mut corners) = (0_u64, 0);
        while corners < 16 {
            let byte = sides | corners << 4;
            comb |= ((Tile::from_byte(byte).is_some() || byte == NO_TILE) as u64) << corners;
            corners += 1;
        }
        while taken & comb << packed.starts[sides as usize] != 0 {
            packed.starts[sides as usize] += 1;
        }
        taken |= comb << packed.starts[sides as usize];
    }
    let mut index = 0;
    while index < Tile::ALL.len() {
        let tile = Tile::ALL[index];
        let slot = (packed.starts[tile.sides() as usize] + tile.corners()) as usize;
        packed.shapes[slot / 16][slot % 16] = index as u8;
        index += 1;
    }
    packed
};
