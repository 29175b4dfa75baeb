//! The bulk solver against the careful loop, and against copying.

use std::hint::black_box;

use anyhow::Result;
use tilewright::{Cells, Grid, GridKind, Material, Materials, Solver};

use super::{Row, maps, painter::CarefulLoop, timing::quickest};

/// A job that solves `cells` on one thread, with or without materials.
pub(super) fn solving<'a>(cells: Cells<'a>, materials: Option<&'a Materials>) -> impl FnMut() + 'a {
    let (mut solver, mut tiles) = (Solver::new().threads(1), vec![0; cells.area().area() as usize]);
    move || {
        let solved = match materials {
            Some(materials) => solver.solve_top(materials, black_box(cells), &mut tiles),
            None => solver.solve(black_box(cells), &mut tiles),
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
        let mut careful = CarefulLoop::new(&medium);
        let [careful_time, small_time, medium_time, narrow_time, pointy, flat] = quickest([
            &mut || careful.run(),
            &mut solving(small.cells(), None),
            &mut solving(medium.cells(), None),
            &mut solving(narrow.cells(), None),
            &mut solving(medium.cells().on_grid(GridKind::HexPointy), None),
            &mut solving(medium.cells().on_grid(GridKind::HexFlat), None),
        ]);

        let mut copy = vec![0; large.as_slice().len()];
        let [copying, large_time] = quickest([
            &mut || black_box(&mut copy).copy_from_slice(large.as_slice()),
            &mut solving(large.cells(), None),
        ]);
        rows.extend([
            Row::at_most(
                format!(
                    "solve 1024², {kind}: time on hexes, the slower kind, over that on squares"
                ),
                pointy.max(flat) / medium_time,
                2.0,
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
                format!("solve 8 cells wide, {kind}: speed over the careful loop"),
                careful_time / 2.0 / narrow_time,
                2.5,
            ),
        ]);

        let (few, many) = (generate(1024, 15), generate(1024, 255));
        let (few_materials, many_materials) = (connected(15, 3)?, connected(255, 3)?);
        let mut careful = CarefulLoop::new(&many);
        let [plain, few_time, careful_time, many_time] = quickest([
            &mut solving(few.cells(), None),
            &mut solving(few.cells(), Some(&few_materials)),
            &mut || careful.run(),
            &mut solving(many.cells(), Some(&many_materials)),
        ]);
        rows.extend([
            Row::at_most(
                format!("solve with `connects`, 15 materials, {kind}: time over the plain solve"),
                few_time / plain,
                3.0,
            ),
            Row::at_least(
                format!(
                    "solve with `connects`, 255 materials, {kind}: speed over the careful loop"
                ),
                careful_time / many_time,
                2.5,
            ),
        ]);
    }
    Ok(rows)
}
