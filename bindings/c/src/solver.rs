//! Bulk solving, between the caller's buffers.

use std::mem::MaybeUninit;

use tilewright::{Cells, Edges, Grid, Materials, Rect, Solver};

use crate::{
    TwEdge, TwMaterials, TwRect, TwStatus,
    arguments::{create, input, output, with},
    materials::slot,
    types,
};

/// Settings and scratch memory for solving whole buffers.
#[derive(Debug, Default)]
pub struct TwSolver {
    solver: Solver,
    edges: Edges,
    stride: Option<usize>,
    window: Option<Rect>,
    /// With the plane to solve, or 0 for the top of each cell.
    materials: Option<(Materials, u8)>,
}

/// Writes a tile byte for each of `width * height` cells, each joined to the neighbours of its own
/// material. For other settings, or to solve often, keep a `TwSolver`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_solve(
    cells: *const u8,
    cells_len: usize,
    width: u32,
    height: u32,
    tiles: *mut u8,
    tiles_len: usize,
) -> TwStatus {
    let solver = Some(&mut TwSolver::default());
    // SAFETY: both functions ask the same of their caller.
    unsafe { tw_solver_solve(solver, cells, cells_len, width, height, tiles, tiles_len) }
}

/// Makes a solver that behaves as `tw_solve` until it is told otherwise.
#[unsafe(no_mangle)]
pub extern "C" fn tw_solver_new(out: Option<&mut MaybeUninit<*mut TwSolver>>) -> TwStatus {
    create(out, || Ok(TwSolver::default()))
}

/// Frees a solver.
#[unsafe(no_mangle)]
pub extern "C" fn tw_solver_free(solver: Option<Box<TwSolver>>) {
    drop(solver);
}

/// Says what lies beyond the cells, left and right (`x`) and above and below (`y`).
#[unsafe(no_mangle)]
pub extern "C" fn tw_solver_set_edges(
    solver: Option<&mut TwSolver>,
    x: TwEdge,
    y: TwEdge,
) -> TwStatus {
    with(solver, |solver| types::edges(x, y).map(|edges| solver.edges = edges))
}

/// Uses at most this many threads, and then only on millions of cells. The default, 0, is one for
/// each core.
#[unsafe(no_mangle)]
pub extern "C" fn tw_solver_set_threads(solver: Option<&mut TwSolver>, threads: u32) -> TwStatus {
    with(solver, |solver| {
        solver.solver = Solver::new().threads(threads as usize);
        Ok(())
    })
}

/// Reads rows of cells that start `stride` bytes apart. The default, 0, is their width.
#[unsafe(no_mangle)]
pub extern "C" fn tw_solver_set_stride(solver: Option<&mut TwSolver>, stride: usize) -> TwStatus {
    with(solver, |solver| {
        solver.stride = Some(stride).filter(|&stride| stride > 0);
        Ok(())
    })
}

/// Solves only `window`, while the cells round it still count as neighbours: a chunk stored with
/// a one-cell apron has no seam. NULL, the default, solves every cell.
#[unsafe(no_mangle)]
pub extern "C" fn tw_solver_set_window(
    solver: Option<&mut TwSolver>,
    window: Option<&TwRect>,
) -> TwStatus {
    with(solver, |solver| {
        solver.window = window.map(|&window| window.into());
        Ok(())
    })
}

/// Honours the connections and stacks of `materials` as they now stand. `plane` is the material to
/// solve, on top or beneath, or 0 for the top one of each cell. All are taken as 47-tile ones,
/// or on a hex grid as 64-tile ones. With NULL, the default, each material joins only itself.
#[unsafe(no_mangle)]
pub extern "C" fn tw_solver_set_materials(
    solver: Option<&mut TwSolver>,
    materials: Option<&TwMaterials>,
    plane: u8,
) -> TwStatus {
    with(solver, |solver| {
        let materials = materials.map(TwMaterials::checked).transpose()?;
        if plane != 0 {
            slot(plane, materials.map_or(0, Materials::count).into())?;
        }
        solver.materials = materials.map(|materials| (materials.clone(), plane));
        Ok(())
    })
}

/// Writes a tile byte for each cell, or each cell of the window, row by row with no padding.
/// `tiles` may not overlap `cells`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_solver_solve(
    solver: Option<&mut TwSolver>,
    cells: *const u8,
    cells_len: usize,
    width: u32,
    height: u32,
    tiles: *mut u8,
    tiles_len: usize,
) -> TwStatus {
    with(solver, |TwSolver { solver, edges, stride, window, materials }| {
        Grid::check_size(width.into(), height.into())?;
        let stride = stride.unwrap_or(width as usize);
        let needed = height.checked_sub(1).map_or(0, |last_row| {
            (stride as u64).saturating_mul(last_row.into()).saturating_add(width.into())
        });
        // SAFETY: the header asks for a buffer of the length given.
        let data = unsafe { input(cells, cells_len, needed, "cells") }?;
        let cells = Cells::with_stride(data, width, height, stride)?.edges(*edges);
        let cells = window.map_or(Ok(cells), |window| cells.window(window))?;
        // SAFETY: the header asks for a buffer of the length given.
        let tiles = unsafe { output(tiles, tiles_len, cells.area().area(), "tiles", data) }?;
        Ok(match materials {
            None => solver.solve(cells, tiles),
            Some((materials, 0)) => solver.solve_top(materials, cells, tiles),
            Some((materials, plane)) => solver.solve_plane(materials, *plane, cells, tiles),
        }?)
    })
}
