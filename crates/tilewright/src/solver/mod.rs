//! The bulk path: whole maps at the speed of memory.

mod fold;
mod joiner;
mod kernel;
mod rows;
#[cfg(test)]
mod tests;

use alloc::{vec, vec::Vec};

use fearless_simd::Level;
use rows::Scratch;

use crate::{
    Cells, Error, Materials, error::expect_length, material::Relation, shuffle::best_level,
};

/// Solves `cells` into a new buffer, each joined to the neighbours of its own material.
///
/// Each byte is a [`Tile`](crate::Tile), or [`NO_TILE`](crate::NO_TILE) for an empty cell. To
/// solve often, keep a [`Solver`] and a buffer.
pub fn solve(cells: Cells<'_>) -> Vec<u8> {
    let mut tiles = vec![0; cells.area().area() as usize];
    Solver::new().run(&Relation::Same, cells, &mut tiles);
    tiles
}

/// Turns cells into tiles with the widest vector instructions that the processor has.
///
/// It keeps its scratch memory between calls, and writes into the caller's buffer: one byte for
/// each cell of [`Cells::area`], a [`Tile`](crate::Tile), a [`HexMask`](crate::HexMask) or
/// [`NO_TILE`](crate::NO_TILE).
///
/// ```
/// use tilewright::{Cells, Edge, NO_TILE, Solver};
///
/// let mut solver = Solver::new();
/// let mut tiles = [0; 3];
/// solver.solve(Cells::new(&[1, 0, 1], 3, 1)?, &mut tiles)?;
/// assert_eq!(tiles, [0, NO_TILE, 0]);
/// solver.solve(Cells::new(&[1, 0, 1], 3, 1)?.edges(Edge::Wrap), &mut tiles)?;
/// assert_eq!(tiles, [13, NO_TILE, 7]);
/// # Ok::<(), tilewright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    level: Level,
    /// 0 for one on each core.
    #[cfg_attr(not(feature = "threads"), expect(dead_code))]
    threads: usize,
    scratch: Scratch,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver for this processor. It allocates nothing until it is used.
    pub fn new() -> Self {
        Self { level: best_level(), threads: 0, scratch: Scratch::default() }
    }

    /// Uses at most this many threads, and then only on maps of millions of cells. The default, 0,
    /// is one for each core. Without the `threads` feature there is only the caller's.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Joins each cell to the neighbours of its own material.
    pub fn solve(&mut self, cells: Cells<'_>, tiles: &mut [u8]) -> Result<(), Error> {
        expect_length(tiles, cells.area().area())?;
        self.run(&Relation::Same, cells, tiles);
        Ok(())
    }

    /// Solves the top material of each cell, honouring `connects` and `over`.
    ///
    /// Every material is taken as a 47-tile one here, or on hexes as a 64-tile one. A
    /// [`Painter`](crate::Painter) also knows dual grids, plain tiles and variants.
    pub fn solve_top(
        &mut self,
        materials: &Materials,
        cells: Cells<'_>,
        tiles: &mut [u8],
    ) -> Result<(), Error> {
        self.solve_checked(materials, materials.top(), cells, tiles)
    }

    /// Solves one material's plane: every cell whose stack holds it, on top or beneath.
    pub fn solve_plane(
        &mut self,
        materials: &Materials,
        material: u8,
        cells: Cells<'_>,
        tiles: &mut [u8],
    ) -> Result<(), Error> {
        self.solve_checked(materials, &materials.expect_plane(material)?.relation, cells, tiles)
    }

    fn solve_checked(
        &mut self,
        materials: &Materials,
        relation: &Relation,
        cells: Cells<'_>,
        tiles: &mut [u8],
    ) -> Result<(), Error> {
        expect_length(tiles, cells.area().area())?;
        if materials.count() < u8::MAX {
            materials.check_cells(&[cells.highest()])?;
        }
        self.run(relation, cells.on_grid(materials.grid()), tiles);
        Ok(())
    }

    pub(crate) fn level(&self) -> Level {
        self.level
    }

    /// `tiles` must fit the window, and `relation` must know every value in and round it.
    pub(crate) fn run(&mut self, relation: &Relation, cells: Cells<'_>, tiles: &mut [u8]) {
        #[cfg(feature = "threads")]
        if let bands @ 2.. = self.bands(tiles.len()) {
            return self.run_in_bands(bands, relation, cells, tiles);
        }
        if !tiles.is_empty() {
            rows::solve(self.level, relation, cells, &mut self.scratch, tiles);
        }
    }
}

#[cfg(feature = "threads")]
impl Solver {
    /// A thread costs as much to start as this many cells take to solve.
    const CELLS_PER_THREAD: usize = 1 << 20;

    fn bands(&mut self, cells: usize) -> usize {
        let worthwhile = cells / Self::CELLS_PER_THREAD;
        if worthwhile > 1 && self.threads == 0 {
            self.threads = std::thread::available_parallelism().map_or(1, usize::from);
        }
        worthwhile.min(self.threads)
    }

    fn run_in_bands(
        &mut self,
        bands: usize,
        relation: &Relation,
        cells: Cells<'_>,
        tiles: &mut [u8],
    ) {
        use std::{sync::Mutex, thread};

        let (level, area) = (self.level, cells.area());
        let (width, rows) = (area.width as usize, (area.height as usize).div_ceil(bands));
        let queue = Mutex::new((area.y..).step_by(rows).zip(tiles.chunks_mut(rows * width)));
        let next = || queue.lock().ok()?.next();
        let work = |scratch: &mut Scratch| {
            while let Some((y, tiles)) = next() {
                let band = crate::Rect { y, height: (tiles.len() / width) as u32, ..area };
                rows::solve(level, relation, cells.narrowed(band), scratch, tiles);
            }
        };
        thread::scope(|scope| {
            for _ in 1..bands {
                // If the system has no thread to give, the others take its band.
                let _ =
                    thread::Builder::new().spawn_scoped(scope, || work(&mut Scratch::default()));
            }
            work(&mut self.scratch);
        });
    }
}
