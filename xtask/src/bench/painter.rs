//! From cells to what an engine draws, against the loop that a careful programmer would write.

use std::hint::black_box;

use anyhow::{Result, ensure};
use tilewright::{
    BlobMask, Grid, GridKind, Map, Material, Materials, NO_INDEX, Painter, Terrain, Variant,
};

use super::{Row, maps, solver::solving, timing::quickest};

/// A padded map, no bounds tests, and a table from the eight neighbours straight to atlas indices.
pub(super) struct CarefulLoop {
    padded: Vec<u8>,
    width: usize,
    table: [i32; 256],
    indices: Vec<i32>,
}

impl CarefulLoop {
    pub(super) fn new(grid: &Grid) -> Self {
        let width = grid.width() as usize;
        let mut padded = vec![0; (width + 2) * (grid.height() as usize + 2)];
        for (row, to) in grid.as_slice().chunks(width).zip(padded.chunks_mut(width + 2).skip(1)) {
            to[1..=width].copy_from_slice(row);
        }
        let table =
            std::array::from_fn(|at| BlobMask::from_neighbours(at as u8).tile().index() as i32);
        Self { padded, width, table, indices: vec![0; grid.as_slice().len()] }
    }

    pub(super) fn run(&mut self) {
        let (padded, stride) = (black_box(&self.padded), self.width + 2);
        for (y, out) in self.indices.chunks_exact_mut(self.width).enumerate() {
            let [above, here, below] =
                [0, 1, 2].map(|dy| padded[(y + dy) * stride..][..stride].windows(3));
            for (out, ((above, here), below)) in out.iter_mut().zip(above.zip(here).zip(below)) {
                let cell = here[1];
                let ring =
                    [above[1], above[2], here[2], below[2], below[1], below[0], here[0], above[0]];
                let mask = (0..8).fold(0, |mask, bit| mask | usize::from(ring[bit] == cell) << bit);
                *out = if cell == 0 { -1 } else { (i32::from(cell) - 1) * 47 + self.table[mask] };
            }
        }
        black_box(&mut self.indices);
    }
}

fn side_by_side() -> [Material; 3] {
    ["rock", "ore", "ice"].map(|name| Material::new(name).solid(true))
}

/// The lowest lies under every cell that is not empty.
fn stacked() -> [Material; 3] {
    let [rock, ore, ice] = side_by_side();
    let variants = [Variant::sheet(4), Variant::sheet(2), Variant::fill(1)];
    [rock, ore.over("rock"), ice.over("ore")].map(|it| it.variants(variants))
}

fn one_plane(map: &Map) -> impl FnMut() {
    let (mut painter, mut indices) = (Painter::new(), vec![0; map.grid().as_slice().len()]);
    move || {
        let done = painter.indices(black_box(map), 1, map.bounds(), 0, &mut indices);
        black_box((done, &indices)).0.expect("the buffer fits");
    }
}

fn one_pass<'a>(map: &'a Map, indices: &'a mut [u16]) -> impl FnMut() {
    let mut painter = Painter::new();
    move || {
        let done = painter.pass_indices(black_box(map), 0, map.bounds(), 0, indices);
        black_box((done, &indices)).0.expect("the buffer fits");
    }
}

fn sprites<'a>(map: &'a Map, indices: &'a mut [i32]) -> impl FnMut() {
    let (mut painter, materials, width) = (Painter::new(), map.materials(), map.grid().width());
    move || {
        painter.draw(black_box(map), map.bounds(), |sprite| {
            indices[(sprite.y * width as i32 + sprite.x) as usize] =
                materials.atlas_index(sprite.look, 0).map_or(-1, |at| at as i32);
        });
        black_box(&indices);
    }
}

pub(super) fn rows() -> Result<Vec<Row>> {
    let cave = maps::cave(1024, 3);
    let on = |grid, materials| Map::new(cave.clone(), Materials::on_grid(grid, materials)?);
    let (flat, stack) = (on(GridKind::Square, side_by_side())?, on(GridKind::Square, stacked())?);
    let hexes = on(GridKind::HexPointy, side_by_side())?;
    let (mut careful, mut drawn) = (CarefulLoop::new(&cave), vec![-1; 1 << 20]);
    let (mut passed, mut hex_passed) = (vec![0; 1 << 20], vec![0; 1 << 20]);

    let [baseline, solve, plane, varied, pass, hex_pass, draw, outlines] = quickest([
        &mut || careful.run(),
        &mut solving(cave.cells(), None),
        &mut one_plane(&flat),
        &mut one_plane(&stack),
        &mut one_pass(&flat, &mut passed),
        &mut one_pass(&hexes, &mut hex_passed),
        &mut sprites(&flat, &mut drawn),
        &mut || drop(black_box(flat.outlines(flat.bounds()))),
    ]);
    let widened = passed.iter().map(|&at| if at == NO_INDEX { -1 } else { at.into() });
    ensure!(careful.indices == drawn && widened.eq(drawn), "the careful loop disagrees");

    let row = |job: &str, time: f64, target| {
        Row::at_least(format!("{job}: speed over the careful loop"), baseline / time, target)
    };
    Ok(vec![
        row("`Solver::solve`", solve, 25.0),
        row("`Painter::indices`, one plane", plane, 8.0),
        row("`Painter::indices`, stacked, with three variants", varied, 1.5)
            .headline("Stacked terrain with variants, over a careful loop without"),
        row("`Painter::pass_indices`, three materials", pass, 8.0)
            .headline("Cells to atlas indices, over a careful loop"),
        row("`Painter::pass_indices`, three materials on hexes", hex_pass, 8.0),
        row("`Painter::draw`, storing each `atlas_index`", draw, 2.0),
        row("`outlines` of the whole map", outlines, 0.5),
    ])
}
