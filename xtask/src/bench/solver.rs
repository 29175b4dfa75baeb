//! The bulk solver against a plain loop, and against copying.

use std::hint::black_box;

use anyhow::{Result, ensure};
use tilewright::{Grid, Material, Materials, NO_TILE, Solver};

use super::{Row, maps, timing::quickest};

/// The rule as anyone would first write it: eight bounds-checked reads a cell.
pub(super) fn baseline(grid: &Grid, tiles: &mut [u8]) {
    let (cells, width, height) =
        (black_box(grid.as_slice()), grid.width() as i32, grid.height() as i32);
    let at = |x: i32, y: i32| {
        if x >= 0 && y >= 0 && x < width && y < height {
            cells[(y * width + x) as usize]
        } else {
            0
        }
    };
    for y in 0..height {
        for x in 0..width {
            let cell = at(x, y);
            let same = |dx, dy| u8::from(at(x + dx, y + dy) == cell);
            let (n, e, s, w) = (same(0, -1), same(1, 0), same(0, 1), same(-1, 0));
            let (ne, se, sw, nw) = (same(1, -1), same(1, 1), same(-1, 1), same(-1, -1));
            let corners =
                (n & e & !ne) | (s & e & !se) << 1 | (s & w & !sw) << 2 | (n & w & !nw) << 3;
            let tile = n | e << 1 | s << 2 | w << 3 | corners << 4;
            tiles[(y * width + x) as usize] = if cell == 0 { NO_TILE } else { tile };
        }
    }
    black_box(tiles);
}

/// A job that solves `grid` on one thread, with or without materials.
pub(super) fn solving<'a>(grid: &'a Grid, materials: Option<&'a Materials>) -> impl FnMut() + 'a {
    let (mut solver, mut tiles) = (Solver::new().threads(1), vec![0; grid.as_slice().len()]);
    move || {
        let solved = match materials {
            Some(materials) => solver.solve_top(materials, black_box(grid).cells(), &mut tiles),
            None => solver.solve(black_box(grid).cells(), &mut tiles),
        };
        black_box((solved, &tiles)).0.expect("the buffer fits");
    }
}

/// Each material connects to `links` others, no two alike, so nothing can be grouped.
fn connected(count: u8, links: u32) -> Result<Materials> {
    let name = |at: u32| (at % u32::from(count)).to_string();
    let material = |at| {
        (0..links).fold(Material::new(name(at)), |it, link| it.connects(name(at + 1 + link * 5)))
    };
    Ok(Materials::new((0..count.into()).map(material))?)
}

pub(super) fn rows() -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for (kind, generate) in maps::KINDS {
        let [small, medium, large] = [256, 1024, 4096].map(|side| generate(side, 3));
        let narrow = Grid::from_vec(medium.as_slice()[..1 << 19].to_vec(), 8, 1 << 16)?;
        let mut tiles = vec![0; medium.as_slice().len()];
        let [plain_loop, small_time, medium_time, narrow_time] = quickest([
            &mut || baseline(&medium, &mut tiles),
            &mut solving(&small, None),
            &mut solving(&medium, None),
            &mut solving(&narrow, None),
        ]);
        ensure!(
            tiles == tilewright::solve(medium.cells()),
            "the baseline disagrees with the solver"
        );

        let mut copy = vec![0; large.as_slice().len()];
        let [copying, large_time] = quickest([
            &mut || black_box(&mut copy).copy_from_slice(large.as_slice()),
            &mut solving(&large, None),
        ]);
        rows.extend([
            Row::at_least(
                format!("solve 1024², {kind}: speed over the plain loop"),
                plain_loop / medium_time,
                40.0,
            ),
            Row::at_most(
                format!("solve 4096², {kind}: time over copying the cells"),
                large_time / copying,
                2.5,
            ),
            Row::at_most(
                format!("solve, {kind}: time a cell at 256² over that at 1024²"),
                small_time * 16.0 / medium_time,
                2.0,
            ),
            Row::at_least(
                format!("solve 8 cells wide, {kind}: speed over the plain loop"),
                plain_loop / 2.0 / narrow_time,
                4.0,
            ),
        ]);

        let (few, many) = (generate(1024, 15), generate(1024, 255));
        let (few_materials, many_materials) = (connected(15, 3)?, connected(255, 3)?);
        let [plain, few_time, plain_loop, many_time] = quickest([
            &mut solving(&few, None),
            &mut solving(&few, Some(&few_materials)),
            &mut || baseline(&many, &mut tiles),
            &mut solving(&many, Some(&many_materials)),
        ]);
        rows.extend([
            Row::at_most(
                format!("solve with `connects`, 15 materials, {kind}: time over the plain solve"),
                few_time / plain,
                3.0,
            ),
            Row::at_least(
                format!("solve with `connects`, 255 materials, {kind}: speed over the plain loop"),
                plain_loop / many_time,
                8.0,
            ),
        ]);
    }
    Ok(rows)
}
