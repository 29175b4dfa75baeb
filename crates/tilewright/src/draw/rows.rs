//! Turns terrain into rows of numbered tiles, with no step that branches on a single cell.
//!
//! Whatever a [`Painter`](super::Painter) is asked for, it goes down the area in bands that fit the
//! cache:
//!
//! ```text
//! for each band:
//!     copy its cells with their apron
//!     members = the material that the job draws for each cell
//!     shapes  = the index of each cell's shape
//!     for each row:
//!         tiles = the number of each member's first tile + shapes
//!         for each 64 cells, and each material among them that has variants:
//!             throw 64 dice, and step its tiles on to the variants that they pick
//! ```

use alloc::vec::Vec;

use fearless_simd::{dispatch, prelude::*, u8x64};

use super::{
    NO_INDEX,
    job::Job,
    shapes::{self, NO_SHAPE},
};
use crate::{
    Cells, NO_TILE, Rect, Solver, Terrain,
    material::{Dice, Relation},
    shuffle::{look_up, table, translate},
    terrain::Replaced,
};

/// The cells for one word of bits. No vector is wider.
pub(super) const RUN: usize = 64;

/// How many cells are solved at once, so that scratch memory does not grow with the area.
const BAND_CELLS: u32 = 32 * 1024;

/// A row of cells from `(x, y)`. Its lists run on to the end of the last [`RUN`].
pub(super) struct Row<'a> {
    pub(super) x: i32,
    pub(super) y: i32,
    pub(super) len: usize,
    /// A bit for each cell that shows a tile.
    pub(super) shown: &'a mut [u64],
    /// The material of each such tile.
    pub(super) members: &'a [u8],
    /// Its place in a frame of that material, counted from the job's first, or [`NO_INDEX`].
    pub(super) tiles: &'a mut [u16],
}

/// Scratch memory. The bands have a run to spare, so that a load never falls short.
#[derive(Clone, Debug, Default)]
pub(super) struct Rows {
    solver: Solver,
    cells: Vec<u8>,
    shapes: Vec<u8>,
    replaced: Vec<Replaced>,
    shown: Vec<u64>,
    tiles: Vec<u16>,
}

impl Rows {
    /// Visits the rows of `area` wherever the job is drawn, chunk by chunk.
    pub(super) fn visit(
        &mut self,
        terrain: &impl Terrain,
        job: &Job<'_>,
        area: Rect,
        visit: &mut dyn FnMut(Row<'_>),
    ) {
        terrain.shown_parts(area, &mut |part, shown| {
            let height = (BAND_CELLS / part.width).max(4);
            let tops = part.rows().step_by(height as usize).filter(|_| shown.draws(job.tiling));
            for band in tops.filter_map(|y| part.intersection(Rect { y: y as i32, height, ..part }))
            {
                let len = band.with_apron().area() as usize;
                self.cells.resize(len + RUN, 0);
                terrain.read(band.with_apron(), &mut self.cells[..len]);
                self.replaced.clear();
                if !job.tiling.is_dual() {
                    terrain.replaced(band, &mut self.replaced);
                }
                self.find_shapes(job, terrain.dice(), band);
                self.number(job, terrain.dice(), band, visit);
            }
        });
    }

    /// Leaves the members in place of the cells.
    fn find_shapes(&mut self, job: &Job<'_>, dice: Dice, band: Rect) {
        let (level, grid) = (self.solver.level(), job.materials.grid());
        self.shapes.resize(band.area() as usize + RUN, 0);
        if job.connects {
            self.solve(job, job.relation, dice, band);
        }
        if !matches!(job.relation, Relation::Same) {
            translate(level, job.blocks(&job.member_of), &mut self.cells);
        }
        if job.tiling.is_dual() {
            shapes::of_dual(level, grid, dice, band, &self.cells, &mut self.shapes);
            return self.cells.fill(job.lowest);
        }
        if !job.connects {
            // Then a member joins just itself, which is the cheapest thing to solve.
            self.solve(job, &Relation::Same, dice, band);
        }
        for &(x, y, top) in &self.replaced {
            if job.member_of[usize::from(top)] == top {
                self.shapes[band.index_of(x, y)] = NO_TILE;
            }
        }
        shapes::of_solved(level, grid, &mut self.shapes);
    }

    fn solve(&mut self, job: &Job<'_>, relation: &Relation, dice: Dice, band: Rect) {
        let apron = band.with_apron();
        let (left, top) = dice.place(apron.x, apron.y);
        let cells = Cells::packed(&self.cells, apron.width, apron.height);
        let cells = cells.on_grid(job.materials.grid()).origin(left, top);
        let solved = &mut self.shapes[..band.area() as usize];
        self.solver.run(relation, cells.narrowed(Rect { x: 1, y: 1, ..band }), solved);
    }

    fn number(&mut self, job: &Job<'_>, dice: Dice, band: Rect, visit: &mut dyn FnMut(Row<'_>)) {
        let (level, len) = (self.solver.level(), band.width as usize);
        let whole = len.next_multiple_of(RUN);
        self.shown.resize(whole / RUN, 0);
        self.tiles.resize(whole, 0);
        for y in band.y..band.y + band.height as i32 {
            let shapes = &self.shapes[band.index_of(band.x, y)..][..whole];
            let members = &self.cells[band.with_apron().index_of(band.x, y)..][..whole];
            let (shown, tiles) = (&mut self.shown[..], &mut self.tiles[..]);
            let mut row = Row { x: band.x, y, len, shown, members, tiles };
            dispatch!(level, simd => row.number(simd, job, shapes));
            if job.varies {
                dispatch!(level, simd => row.vary(simd, job, dice, shapes));
            }
            visit(row);
        }
    }
}

impl Row<'_> {
    #[inline(always)]
    fn number<S: Simd>(&mut self, simd: S, job: &Job<'_>, shapes: &[u8]) {
        for (shown, shapes) in self.shown.iter_mut().zip(shapes.chunks_exact(RUN)) {
            *shown = !u8x64::from_slice(simd, shapes).simd_eq(NO_SHAPE).to_bitmask();
        }
        self.shown[(self.len - 1) / RUN] &= u64::MAX >> (self.tiles.len() - self.len);

        let lanes = S::u8s::LEN;
        let [fills, lows, highs] =
            [&job.fills, &job.firsts[0], &job.firsts[1]].map(|it| job.blocks(it));
        // Up to 15 materials are one shuffle away, and their tables stay in registers.
        let few = [table(simd, &fills[0]), table(simd, &lows[0]), table(simd, &highs[0])];
        let cells = shapes.chunks_exact(lanes).zip(self.members.chunks_exact(lanes));
        for ((shapes, members), tiles) in cells.zip(self.tiles.chunks_exact_mut(lanes)) {
            let members = S::u8s::from_slice(simd, members);
            let [fill, low, high] = match fills.len() {
                1 => [
                    few[0].swizzle_dyn_within_blocks(members),
                    few[1].swizzle_dyn_within_blocks(members),
                    few[2].swizzle_dyn_within_blocks(members),
                ],
                _ => [
                    look_up(simd, fills, members),
                    look_up(simd, lows, members),
                    look_up(simd, highs, members),
                ],
            };
            // A plain tile was solved as any other, but has one shape.
            let shapes = S::u8s::from_slice(simd, shapes);
            let sum = low + shapes.min(fill);
            let carried = sum.simd_lt(low).select(high + 1, high);
            let (is_bare, none) = (shapes.simd_eq(NO_SHAPE), S::u8s::splat(simd, NO_INDEX as u8));
            let (low, high) = (is_bare.select(none, sum), is_bare.select(none, carried));
            let (first, second) = match cfg!(target_endian = "little") {
                true => low.interleave(high),
                false => high.interleave(low),
            };
            first.bitcast::<S::u16s>().store_slice(&mut tiles[..lanes / 2]);
            second.bitcast::<S::u16s>().store_slice(&mut tiles[lanes / 2..]);
        }
    }

    /// Terrain comes in patches, so a run has few materials.
    #[inline(always)]
    fn vary<S: Simd>(&mut self, simd: S, job: &Job<'_>, dice: Dice, shapes: &[u8]) {
        let runs = self.members.as_chunks::<RUN>().0.iter().zip(shapes.as_chunks::<RUN>().0);
        let runs = runs.zip(self.tiles.as_chunks_mut::<RUN>().0).zip(&*self.shown);
        for (x, (((members, shapes), tiles), &shown)) in (self.x..).step_by(RUN).zip(runs) {
            let mut left = shown;
            while left != 0 {
                let id = members[left.trailing_zeros() as usize];
                left &= !u8x64::from_slice(simd, members).simd_eq(id).to_bitmask();
                let Some(plane) = job.materials.plane(id) else { continue };
                if plane.material.variants.len() > 1 {
                    let rolls = dice.rolls::<RUN>(plane.key, x, self.y);
                    let (border, inside) =
                        (plane.ladders[0].climb(&rolls), plane.ladders[1].climb(&rolls));
                    let fill = job.fills[usize::from(id)];
                    for at in 0..RUN {
                        let is_own = (members[at] == id) & (shapes[at] != NO_SHAPE);
                        let (is_own, is_fill) = (all_if(is_own), all_if(shapes[at] >= fill));
                        tiles[at] += (border[at] & !is_fill | inside[at] & is_fill) & is_own;
                    }
                }
            }
        }
    }
}

/// A mask in place of a branch, which would keep a loop from being vectorised.
#[inline(always)]
fn all_if(condition: bool) -> u16 {
    u16::from(condition).wrapping_neg()
}
