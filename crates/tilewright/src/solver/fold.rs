//! From the answers of eight neighbours to a tile: all that differs between squares and hexes.

use fearless_simd::prelude::*;

use crate::{Corner, GridKind, HexMask, Side};

/// The step to each neighbour, in the order in which the kernel lists them.
const AROUND: [(i32, i32); 8] =
    [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];

pub(super) trait Fold: Copy {
    /// The fold for a row that starts this many cells right of and below this one's.
    fn moved(self, dx: i64, dy: i64) -> Self;

    /// The tiles of the vector that starts `x` cells along the row.
    fn tiles<S: Simd>(self, simd: S, x: usize, neighbours: [S::mask8s; 8]) -> S::u8s;
}

#[derive(Clone, Copy)]
pub(super) struct Blob;

impl Fold for Blob {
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
    bits: &'static SideBits,
    /// Whether the first cell's column and row are odd.
    column: usize,
    row: usize,
}

/// For even and odd rows, each neighbour's bit in each column, for the widest vector and one more.
///
/// These are loaded from memory on purpose. Made in registers, from a pair of bytes that is swapped
/// in odd columns, they send LLVM 22 into a loop that never ends.
type SideBits = [[[u8; 65]; 8]; 2];

const fn side_bits(grid: GridKind) -> SideBits {
    let (mut bits, mut at) = ([[[0; 65]; 8]; 2], 0);
    while at < 2 * 8 * 65 {
        let (row, neighbour, column) = (at / (8 * 65), at / 65 % 8, at % 65);
        let (steps, mut side) = (grid.steps(column as i32, row as i32), 0);
        while side < steps.len() {
            if steps[side].0 == AROUND[neighbour].0 && steps[side].1 == AROUND[neighbour].1 {
                bits[row][neighbour][column] = 1 << side;
            }
            side += 1;
        }
        at += 1;
    }
    bits
}

impl Hex {
    /// For a row that starts at this world position.
    pub(super) fn new(grid: GridKind, (x, y): (i32, i32)) -> Self {
        static POINTY: SideBits = side_bits(GridKind::HexPointy);
        static FLAT: SideBits = side_bits(GridKind::HexFlat);
        let bits = if grid == GridKind::HexFlat { &FLAT } else { &POINTY };
        Self { bits, column: 0, row: 0 }.moved(x.into(), y.into())
    }
}

impl Fold for Hex {
    #[inline(always)]
    fn moved(self, dx: i64, dy: i64) -> Self {
        Self { column: (self.column ^ dx as usize) & 1, row: (self.row ^ dy as usize) & 1, ..self }
    }

    #[inline(always)]
    fn tiles<S: Simd>(self, simd: S, x: usize, neighbours: [S::mask8s; 8]) -> S::u8s {
        let (bits, first) = (&self.bits[self.row & 1], (self.column ^ x) & 1);
        let mut tiles = S::u8s::splat(simd, HexMask::LONE.byte());
        for (joins, bits) in neighbours.into_iter().zip(bits) {
            let bits = S::u8s::from_slice(simd, &bits[first..first + S::u8s::LEN]);
            tiles |= joins.select(bits, S::u8s::splat(simd, 0));
        }
        tiles
    }
}

/// Hexes, or else squares, for kernels that are not worth a copy for each.
impl Fold for Option<Hex> {
    #[inline(always)]
    fn moved(self, dx: i64, dy: i64) -> Self {
        Some(self?.moved(dx, dy))
    }

    #[inline(always)]
    fn tiles<S: Simd>(self, simd: S, x: usize, neighbours: [S::mask8s; 8]) -> S::u8s {
        match self {
            Some(hex) => hex.tiles(simd, x, neighbours),
            None => Blob.tiles(simd, x, neighbours),
        }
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
