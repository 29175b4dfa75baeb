//! Feeds a window of cells to the kernel, on one thread.

use alloc::vec::Vec;

use fearless_simd::{Level, dispatch, prelude::*};

use super::{
    Relation,
    fold::{Blob, Fold, Hex},
    joiner::{ByClass, ByPartner, BySet, Joiner, Same},
    kernel::{Row, solve_row},
};
use crate::Cells;

/// How many cells are staged at once: few enough to stay in the first-level cache.
const BAND_CELLS: usize = 8 * 1024;

const IS_WEB: bool = cfg!(target_family = "wasm");

#[derive(Clone, Debug, Default)]
pub(super) struct Scratch {
    /// Stands in for a row beyond an empty edge.
    zeros: Vec<u8>,
    staged: Vec<u8>,
    solved: Vec<u8>,
}

/// `out` has one byte for each cell of the window, which is not empty.
pub(super) fn solve(
    level: Level,
    relation: &Relation,
    cells: Cells<'_>,
    scratch: &mut Scratch,
    out: &mut [u8],
) {
    match relation {
        Relation::Same => {
            dispatch!(level, simd => window(simd, Same, None, cells, scratch, out))
        }
        Relation::Classes(classes) => {
            let class_of = classes.class_of.as_deref();
            dispatch!(level, simd => window(simd, ByClass::new(simd, classes), class_of, cells, scratch, out));
        }
        Relation::Partners(tables) => {
            dispatch!(level, simd => window(simd, ByPartner(tables), None, cells, scratch, out));
        }
        Relation::Sets(sets) => {
            dispatch!(level, simd => window(simd, BySet(sets), None, cells, scratch, out));
        }
    }
}

#[inline(always)]
fn window<S: Simd, J: Joiner<S>>(
    simd: S,
    joiner: J,
    class_of: Option<&[u8; 256]>,
    cells: Cells<'_>,
    scratch: &mut Scratch,
    out: &mut [u8],
) {
    let hex = cells.grid().is_hex().then(|| Hex::new(cells.grid(), cells.world_position()));
    let can_stay = class_of.is_none() && cells.area().width as usize >= S::u8s::LEN;
    // Each copy of the kernel is seconds to compile and kilobytes to download, so one that reads
    // the cells where they lie is made only where staging them would be felt.
    if J::IS_PLAIN
        && !IS_WEB
        && can_stay
        && let Some(hex) = hex
    {
        in_place(simd, (joiner, hex), cells, &mut scratch.zeros, out);
    } else if (J::IS_PLAIN || J::IS_QUICK && !IS_WEB) && can_stay && hex.is_none() {
        in_place(simd, (joiner, Blob), cells, &mut scratch.zeros, out);
    } else {
        staged(simd, (joiner, hex), class_of, cells, scratch, out);
    }
}

/// Solves rows straight from the caller's cells.
#[inline(always)]
fn in_place<S: Simd>(
    simd: S,
    (joiner, mut fold): (impl Joiner<S>, impl Fold),
    cells: Cells<'_>,
    zeros: &mut Vec<u8>,
    out: &mut [u8],
) {
    let area = cells.area();
    zeros.resize(area.width as usize, 0);
    let rows = Rows::new(cells, zeros);
    let (mut above, mut middle) = (rows.get(i64::from(area.y) - 1), rows.get(area.y.into()));
    for (y, out) in area.rows().zip(out.chunks_exact_mut(area.width as usize)) {
        let below = rows.get(y + 1);
        solve_row(simd, (joiner, fold), [above, middle, below], out);
        (above, middle, fold) = (middle, below, fold.moved(0, 1));
    }
}

/// Copies a band of rows end to end, each between its flanking cells, and solves them as one long
/// row. This keeps every lane busy on a narrow map, and is the moment to turn values into classes.
#[inline(always)]
fn staged<S: Simd>(
    simd: S,
    (joiner, fold): (impl Joiner<S>, Option<Hex>),
    class_of: Option<&[u8; 256]>,
    cells: Cells<'_>,
    Scratch { zeros, staged, solved }: &mut Scratch,
    out: &mut [u8],
) {
    let area = cells.area();
    let (width, lanes) = (area.width as usize, S::u8s::LEN);
    let stride = width + 2;
    let band_rows = (BAND_CELLS / stride).max(16).min(area.height as usize);
    zeros.resize(width, 0);
    staged.resize((band_rows + 2) * stride + lanes, 0);
    solved.resize(band_rows * stride + lanes, 0);
    let rows = Rows::new(cells, zeros);

    for (top, out) in area.rows().step_by(band_rows).zip(out.chunks_mut(band_rows * width)) {
        let height = out.len() / width;
        for line in 0..height + 2 {
            let (row, staged) = (rows.get(top - 1 + line as i64), &mut staged[line * stride..]);
            copy_spilling(simd, row.cells, &mut staged[1..], width);
            (staged[0], staged[width + 1]) = (row.before, row.after);
        }
        if let Some(class_of) = class_of {
            for cell in &mut staged[..(height + 2) * stride] {
                *cell = class_of[usize::from(*cell)];
            }
        }

        let long = |line: usize| Row { before: 0, cells: &staged[line * stride..], after: 0 };
        // Hexes are staggered, so each row starts anew.
        let together = if fold.is_some() { 1 } else { height };
        for line in (0..height).step_by(together) {
            let fold = fold.moved(-1, top - i64::from(area.y) + line as i64);
            let solved = &mut solved[line * stride..][..(together * stride).max(lanes)];
            solve_row(simd, (joiner, fold), [long(line), long(line + 1), long(line + 2)], solved);
        }
        for line in 0..height {
            copy_spilling(simd, &solved[line * stride + 1..], &mut out[line * width..], width);
        }
    }
}

/// Copies `len` bytes, and where there is room a whole vector, which is quicker than calling
/// `memcpy` for a short row. What spills over is overwritten by the next row.
#[inline(always)]
fn copy_spilling<S: Simd>(simd: S, from: &[u8], to: &mut [u8], len: usize) {
    let lanes = S::u8s::LEN;
    if len <= lanes && from.len() >= lanes && to.len() >= lanes {
        S::u8s::from_slice(simd, &from[..lanes]).store_slice(&mut to[..lanes]);
    } else {
        to[..len].copy_from_slice(&from[..len]);
    }
}

/// The rows of a window, with the edge policies applied.
struct Rows<'a> {
    cells: Cells<'a>,
    flanks: [Option<usize>; 2],
    zeros: &'a [u8],
}

impl<'a> Rows<'a> {
    #[inline(always)]
    fn new(cells: Cells<'a>, zeros: &'a [u8]) -> Self {
        Self { cells, flanks: cells.flanks(), zeros }
    }

    /// Its `cells` start at the window's left, and may run on past its right.
    #[inline(always)]
    fn get(&self, y: i64) -> Row<'a> {
        let Some(row) = self.cells.row_onwards(y) else {
            return Row { before: 0, cells: self.zeros, after: 0 };
        };
        let flank = |column: Option<usize>| column.map_or(0, |x| row[x]);
        let cells = &row[self.cells.area().x as usize..];
        Row { before: flank(self.flanks[0]), cells, after: flank(self.flanks[1]) }
    }
}
