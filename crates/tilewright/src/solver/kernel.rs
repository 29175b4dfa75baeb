//! The rule on vectors: one kernel for every instruction set.
//!
//! A vector of cells is compared with the same vector moved one step in each direction, and all
//! eight answers are folded into tiles without a branch:
//!
//! ```text
//! for each run of LANES cells in the row:
//!     load it, and its eight neighbours, from the rows above, here and below
//!     sides   = N | E | S | W
//!     corners = open corners whose diagonal does not join
//!     tile    = NO_TILE where the cell is empty, else sides + 16 * corners
//! ```
//!
//! Hexes differ only in the last three steps: see [`Fold`].
//!
//! Rows are read where they lie. The first and last vectors of a row slide in the cell that lies
//! beyond it, and the last overlaps the one before, so there is no scalar tail.

use fearless_simd::prelude::*;

use super::{
    fold::Fold,
    joiner::{Joined, Joiner},
};
use crate::NO_TILE;

/// A row of cells, and what lies just beyond each end.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub(super) before: u8,
    pub(super) cells: &'a [u8],
    pub(super) after: u8,
}

impl Row<'_> {
    /// The vector at `x`, with its western and eastern neighbours.
    #[inline(always)]
    fn load<S: Simd>(self, simd: S, x: usize, ends: Ends) -> [S::u8s; 3] {
        let lanes = S::u8s::LEN;
        let here = S::u8s::from_slice(simd, &self.cells[x..x + lanes]);
        let west = match ends.first {
            true => here.shift_elements_right::<1>(self.before),
            false => S::u8s::from_slice(simd, &self.cells[x - 1..x - 1 + lanes]),
        };
        let east = match ends.last {
            true => here.shift_elements_left::<1>(self.after),
            false => S::u8s::from_slice(simd, &self.cells[x + 1..x + 1 + lanes]),
        };
        [west, here, east]
    }
}

/// Which ends of its row a vector touches.
#[derive(Clone, Copy)]
struct Ends {
    first: bool,
    last: bool,
}

/// Solves the middle one of three rows, each as long as `out` and at least one vector.
#[inline(always)]
pub(super) fn solve_row<S: Simd>(
    simd: S,
    rule: (impl Joiner<S>, impl Fold),
    rows: [Row<'_>; 3],
    out: &mut [u8],
) {
    let width = out.len();
    let [above, middle, below] = rows;
    // Equal lengths, stated once, spare the loop most of its bounds checks.
    let rows = [
        Row { cells: &above.cells[..width], ..above },
        Row { cells: &middle.cells[..width], ..middle },
        Row { cells: &below.cells[..width], ..below },
    ];
    let last = width - S::u8s::LEN;
    solve_vector(simd, rule, rows, 0, Ends { first: true, last: last == 0 }, out);
    let mut x = S::u8s::LEN;
    while x < last {
        solve_vector(simd, rule, rows, x, Ends { first: false, last: false }, out);
        x += S::u8s::LEN;
    }
    if last > 0 {
        solve_vector(simd, rule, rows, last, Ends { first: false, last: true }, out);
    }
}

#[inline(always)]
fn solve_vector<S: Simd>(
    simd: S,
    (joiner, fold): (impl Joiner<S>, impl Fold),
    [above, middle, below]: [Row<'_>; 3],
    x: usize,
    ends: Ends,
    out: &mut [u8],
) {
    let [nw, n, ne] = above.load(simd, x, ends);
    let [w, cells, e] = middle.load(simd, x, ends);
    let [sw, s, se] = below.load(simd, x, ends);
    let Joined { empty, neighbours } = joiner.join(simd, cells, [n, e, s, w, ne, se, sw, nw]);
    let tiles = empty.select(S::u8s::splat(simd, NO_TILE), fold.tiles(simd, x, neighbours));
    tiles.store_slice(&mut out[x..x + S::u8s::LEN]);
}
