//! From the answers of eight neighbours to a tile: all that differs between squares and hexes.

use fearless_simd::prelude::*;

use crate::{Corner, GridKind, HexMask, Side};

/// The step to each neighbour, in the order in which the kernel lists them.
const AROUND: [(i32, i32); 8] =
    [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];

pub(super) trait Fold: Copy {
    /// Whether all cells are treated alike, so that several rows can be solved as one.
    const IS_UNIFORM: bool;

    /// The fold for a row that starts this many cells right of and below this one's.
    fn moved(self, dx: i64, dy: i64) -> Self;

    /// The tiles of the vector that starts `x` cells along the row.
    fn tiles<S: Simd>(self, simd: S, x: usize, neighbours: [S::mask8s; 8]) -> S::u8s;
}

#[derive(Clone, Copy)]
pub(super) struct Blob;

impl Fold for Blob {
    const IS_UNIFORM: bool = true;

    #[inline(always)]
    fn moved(self, _: i64, _: i64) -> Self {
        self
    }

    #[inline(always)]
    fn tiles<S: Simd>(self, simd: S, _: usize, neighbours: [S::mask8s; 8]) -> S::u8s {
        use Corner::{NE, NW, SE, SW};
        let [n, e, s, w, ne, se, sw, nw] = neighbours;

        // A side sets its own bit, and votes for the corners at its ends. Two votes open a corner.
        let upright = bits(simd, n, Side::N.bit() | piece(NW) | piece(NE))
            | bits(simd, s, Side::S.bit() | piece(SW) | piece(SE));
        let level = bits(simd, e, Side::E.bit() | piece(NE) | piece(SE))
            | bits(simd, w, Side::W.bit() | piece(NW) | piece(SW));
        let sides = (upright | level) & 15;
        let open = upright & level;

        let filled = bits(simd, ne, piece(NE))
            | bits(simd, se, piece(SE))
            | bits(simd, sw, piece(SW))
            | bits(simd, nw, piece(NW));
        sides | open & !filled
    }
}

/// Six of the eight cells round a hex touch it. Which six, and the bit that each sets, depend on
/// whether its row and its column are odd, so even and odd lanes each have their own bits.
#[derive(Clone, Copy)]
pub(super) struct Hex {
    /// For this row and the next, each neighbour's bit in the first two lanes.
    rows: [[u16; 8]; 2],
}

impl Hex {
    /// For a row that starts at this world position.
    pub(super) fn new(grid: GridKind, (x, y): (i32, i32)) -> Self {
        let bit = |dx: i32, dy: i32, step: (i32, i32)| {
            let steps = grid.steps(x.wrapping_add(dx), y.wrapping_add(dy));
            steps.iter().position(|&it| it == step).map_or(0, |side| 1 << side)
        };
        let row = |dy| AROUND.map(|step| u16::from_ne_bytes([bit(0, dy, step), bit(1, dy, step)]));
        Self { rows: [row(0), row(1)] }
    }
}

impl Fold for Hex {
    const IS_UNIFORM: bool = false;

    #[inline(always)]
    fn moved(mut self, dx: i64, dy: i64) -> Self {
        if dy & 1 == 1 {
            self.rows.swap(0, 1);
        }
        if dx & 1 == 1 {
            for lanes in self.rows.as_flattened_mut() {
                *lanes = lanes.swap_bytes();
            }
        }
        self
    }

    #[inline(always)]
    fn tiles<S: Simd>(self, simd: S, x: usize, neighbours: [S::mask8s; 8]) -> S::u8s {
        let mut tiles = S::u8s::splat(simd, HexMask::LONE.byte());
        for (joins, lanes) in neighbours.into_iter().zip(self.moved(x as i64, 0).rows[0]) {
            tiles |= joins.select(S::u16s::splat(simd, lanes).bitcast(), S::u8s::splat(simd, 0));
        }
        tiles
    }
}

/// `value` in the lanes where `mask` is set, and 0 elsewhere.
#[inline(always)]
fn bits<S: Simd>(simd: S, mask: S::mask8s, value: u8) -> S::u8s {
    mask.select(S::u8s::splat(simd, value), S::u8s::splat(simd, 0))
}

#[inline(always)]
const fn piece(corner: Corner) -> u8 {
    corner.bit() << 4
}
