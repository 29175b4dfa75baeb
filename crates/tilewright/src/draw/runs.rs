//! Turns terrain into numbered tiles, 64 cells at a time.
//!
//! Whatever a [`Painter`](super::Painter) is asked for, it goes down the area in bands that fit the
//! cache, and along each row in [`Run`]s:
//!
//! ```text
//! for each band:
//!     copy its cells with their apron, and solve them
//!     shapes = the index of each cell's shape, by shuffles
//!     for each run:
//!         for each material that shows in the run:
//!             tiles = its first tile + shapes, in the lanes that are its own
//!             if it has variants, throw 64 dice and step on to the ones that they pick
//! ```
//!
//! Terrain comes in patches, so a run has few materials, and no step branches on a single cell.

use alloc::vec::Vec;

use fearless_simd::{Level, dispatch, prelude::*, u8x64, u16x32};

use super::NO_INDEX;
use crate::{
    Cells, GridKind, Materials, NO_TILE, Rect, Solver, Sprite, Terrain, Tile,
    material::{Dice, Pass, Plane, Relation},
    shuffle::{Nibbles, look_up, table, translate},
    terrain::Replaced,
};

pub(super) const RUN: usize = 64;

/// How many cells are solved at once, so that scratch memory does not grow with the area.
const BAND_CELLS: u32 = 32 * 1024;

/// In place of a [`Shape::index`](crate::Shape::index).
const NO_SHAPE: u8 = u8::MAX;

/// Up to [`RUN`] cells of a row.
pub(super) struct Run {
    pub(super) x: i32,
    pub(super) y: i32,
    pub(super) len: usize,
    /// A bit for each cell that shows a tile.
    pub(super) shown: u64,
    /// The material of each such tile.
    pub(super) materials: [u8; RUN],
    /// Its place in a frame of that material, counted from the job's first, or [`NO_INDEX`].
    pub(super) tiles: [u16; RUN],
}

/// What is drawn: a whole pass, or one of its planes.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pass: &'a Pass,
    relation: &'a Relation,
    /// The material, if there is just one.
    only: Option<u8>,
    /// By material, the number of its first tile.
    firsts: &'a [u16; 256],
}

impl<'a> Job<'a> {
    pub(super) fn pass(pass: &'a Pass) -> Self {
        let only = (pass.members.len() == 1).then(|| pass.members[0]);
        Self { pass, relation: &pass.relation, only, firsts: &[0; 256] }
    }

    pub(super) fn plane(materials: &'a Materials, id: u8, plane: &'a Plane) -> Self {
        let whole = Self::pass(&materials.solver_passes()[plane.pass]);
        Self { relation: &plane.relation, only: Some(id), ..whole }
    }

    pub(super) fn numbered_from(self, firsts: &'a [u16; 256]) -> Self {
        Self { firsts, ..self }
    }

    /// Gives the sprites of one of its runs, from left to right.
    #[inline(always)]
    pub(super) fn sprites(&self, materials: &Materials, run: &Run, mut draw: impl FnMut(Sprite)) {
        let mut left = run.shown;
        while left != 0 {
            let at = left.trailing_zeros() as usize;
            left &= left - 1;
            let id = run.materials[at];
            let tile = run.tiles[at] - self.firsts[usize::from(id)];
            if let Some(plane) = materials.plane(id) {
                draw(Sprite::new(run.x + at as i32, run.y, plane.atlas.looks[usize::from(tile)]));
            }
        }
    }

    /// Whether it gives a tile, or the lack of one, for every cell of `area`.
    pub(super) fn covers(&self, terrain: &impl Terrain, area: Rect) -> bool {
        let mut cells = 0;
        terrain.shown_parts(area, &mut |part, shown| {
            cells += part.area() * u64::from(shown.draws(self.pass.tiling));
        });
        cells == area.area()
    }
}

/// Scratch memory. Each buffer has a run to spare, so that a load never falls short.
#[derive(Clone, Debug, Default)]
pub(super) struct Runs {
    solver: Solver,
    cells: Vec<u8>,
    shapes: Vec<u8>,
    replaced: Vec<Replaced>,
}

impl Runs {
    /// Visits the runs of `area` wherever the job is drawn, row by row within each chunk.
    pub(super) fn visit(
        &mut self,
        terrain: &impl Terrain,
        job: Job<'_>,
        area: Rect,
        visit: &mut dyn FnMut(&Run),
    ) {
        terrain.shown_parts(area, &mut |part, shown| {
            let height = (BAND_CELLS / part.width).max(4);
            let tops =
                part.rows().step_by(height as usize).filter(|_| shown.draws(job.pass.tiling));
            for area in tops.filter_map(|y| part.intersection(Rect { y: y as i32, height, ..part }))
            {
                let len = area.with_apron().area() as usize;
                self.cells.resize(len + RUN, 0);
                terrain.read(area.with_apron(), &mut self.cells[..len]);
                self.replaced.clear();
                if !job.pass.tiling.is_dual() {
                    terrain.replaced(area, &mut self.replaced);
                }
                let (materials, dice) = (terrain.materials(), terrain.dice());
                self.band(&Band { job, materials, dice, area }, visit);
            }
        });
    }

    fn band(&mut self, band: &Band<'_>, visit: &mut dyn FnMut(&Run)) {
        if !band.job.pass.tiling.is_dual() {
            self.solve(band);
        }
        let (level, pass) = (self.solver.level(), band.job.pass);
        if pass.tiling.is_dual() || band.job.only.is_none() {
            // From here on, a cell is the member of the pass that its stack holds.
            let blocks = usize::from(band.materials.count()) / 16 + 1;
            translate(level, &pass.member_of.as_chunks().0[..blocks], &mut self.cells);
        }
        dispatch!(level, simd => band.runs(simd, &self.cells, &self.shapes, visit));
    }

    fn solve(&mut self, &Band { job, materials, dice, area }: &Band<'_>) {
        let (apron, len) = (area.with_apron(), area.area() as usize);
        let (left, top) = dice.place(apron.x, apron.y);
        let cells = Cells::packed(&self.cells, apron.width, apron.height);
        let cells = cells.on_grid(materials.grid()).origin(left, top);
        self.shapes.resize(len + RUN, 0);
        self.solver.run(
            job.relation,
            cells.narrowed(Rect { x: 1, y: 1, ..area }),
            &mut self.shapes[..len],
        );
        for &(x, y, top) in &self.replaced {
            if job.only.unwrap_or(job.pass.member_of[usize::from(top)]) == top {
                self.shapes[area.index_of(x, y)] = NO_TILE;
            }
        }
        dispatch!(self.solver.level(), simd => index_shapes(simd, materials.grid(), &mut self.shapes));
    }
}

/// Some whole rows of a job.
struct Band<'a> {
    job: Job<'a>,
    materials: &'a Materials,
    dice: Dice,
    area: Rect,
}

impl Band<'_> {
    #[inline(always)]
    fn runs<S: Simd>(&self, simd: S, members: &[u8], shapes: &[u8], visit: &mut dyn FnMut(&Run)) {
        let (job, area, apron) = (self.job, self.area, self.area.with_apron());
        let materials = [job.only.unwrap_or(0); RUN];
        let mut run = Run { x: 0, y: 0, len: 0, shown: 0, materials, tiles: [0; RUN] };
        for y in area.y..area.y + area.height as i32 {
            for x in (area.x..area.x + area.width as i32).step_by(RUN) {
                let shapes = match job.pass.tiling.is_dual() {
                    true => self.dual_shapes(simd, members, x, y),
                    false => load(simd, &shapes[area.index_of(x, y)..]),
                };
                if job.only.is_none() {
                    run.materials.copy_from_slice(&members[apron.index_of(x, y)..][..RUN]);
                }
                (run.x, run.y) = (x, y);
                run.len = RUN.min((area.width - x.abs_diff(area.x)) as usize);
                run.shown = !shapes.simd_eq(NO_SHAPE).to_bitmask() & u64::MAX >> (RUN - run.len);
                self.number(simd, shapes, &mut run);
                visit(&run);
            }
        }
    }

    /// A dual shape has a bit for each of some cells, and its index is one less.
    #[inline(always)]
    fn dual_shapes<S: Simd>(&self, simd: S, members: &[u8], x: i32, y: i32) -> u8x64<S> {
        const AT_VERTEX: &[(i32, i32)] = &[(0, -1), (0, 0), (-1, 0), (-1, -1)];
        let (grid, apron) = (self.materials.grid(), self.area.with_apron());
        let mut bits = u8x64::splat(simd, 0);
        // Even and odd lanes take turns, as columns may be staggered.
        for lane in 0..2 {
            let (column, row) = self.dice.place(x + lane as i32, y);
            let (steps, centre) = match grid.is_hex() {
                true => (grid.steps(column, row), Some(&(0, 0))),
                false => (AT_VERTEX, None),
            };
            for (side, &(dx, dy)) in steps.iter().chain(centre).enumerate() {
                let mut pair = [0; 2];
                pair[lane] = 1 << side;
                let bit: u8x64<S> = u16x32::splat(simd, u16::from_ne_bytes(pair)).bitcast();
                let lacks = load(simd, &members[apron.index_of(x + dx, y + dy)..]).simd_eq(0);
                bits = lacks.select(bits, bits | bit);
            }
        }
        bits - 1
    }

    /// Fills in the run's tiles.
    #[inline(always)]
    fn number<S: Simd>(&self, simd: S, shapes: u8x64<S>, run: &mut Run) {
        let is_bare = shapes.simd_eq(NO_SHAPE);
        let materials = is_bare.select(u8x64::splat(simd, 0), load(simd, &run.materials));
        let (mut left, mut tiles) = (run.shown, [u16x32::splat(simd, NO_INDEX); 2]);
        while left != 0 {
            let id = run.materials[left.trailing_zeros() as usize];
            let Some(plane) = self.materials.plane(id) else { break };
            left &= !materials.simd_eq(id).to_bitmask();

            // A plain tile was solved as any other, but has one shape.
            let shapes = shapes.min(plane.atlas.fill());
            let first = self.job.firsts[usize::from(id)];
            let (low, high) = shapes.widen();
            let mut numbers = [low + first, high + first];
            if plane.material.variants.len() > 1 {
                let steps = variant_steps(simd.level(), plane, self.dice, run, &shapes.to_array());
                numbers[0] += u16x32::from_slice(simd, &steps[..32]);
                numbers[1] += u16x32::from_slice(simd, &steps[32..]);
            }
            let (low, high) = materials.widen();
            tiles[0] = low.simd_eq(u16::from(id)).select(numbers[0], tiles[0]);
            tiles[1] = high.simd_eq(u16::from(id)).select(numbers[1], tiles[1]);
        }
        tiles[0].store_slice(&mut run.tiles[..32]);
        tiles[1].store_slice(&mut run.tiles[32..]);
    }
}

/// Out of line, so as to leave the registers to materials that have no variants.
#[inline(never)]
fn variant_steps(
    level: Level,
    plane: &Plane,
    dice: Dice,
    run: &Run,
    shapes: &[u8; RUN],
) -> [u16; RUN] {
    dispatch!(level, _simd => plane.variant_steps(dice, run.x, run.y, shapes))
}

/// Turns what the solver wrote into the indices of those shapes.
#[inline(always)]
fn index_shapes<S: Simd>(simd: S, grid: GridKind, bytes: &mut [u8]) {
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

#[inline(always)]
fn load<S: Simd>(simd: S, bytes: &[u8]) -> u8x64<S> {
    u8x64::from_slice(simd, &bytes[..RUN])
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
