//! What the C library, the npm package and the Bevy plugin add to the core's cost.

use std::{fs, hint::black_box, process::Command};

use anyhow::{Context, Result};
use tilewright::{Map, Material, Materials, Painter};

use super::{Row, maps, solver::solving, timing::quickest};
use crate::{
    c, npm,
    shell::{Run, cargo_in},
};

pub(super) fn rows() -> Result<Vec<Row>> {
    let (mirror, installed) = (c::program("tests/mirror.c")?, npm::install(&["test/bench.mjs"])?);
    let folder = installed.path();
    let mut rows = Vec::new();
    for (kind, generate) in maps::KINDS {
        let (grid, cells) = (generate(1024, 3), [kind, "1024", "1024"]);
        fs::write(folder.join(kind), grid.as_slice())?;

        let map = Map::new(grid.clone(), Materials::new(["a", "b", "c"].map(Material::new))?)?;
        let (mut painter, mut indices) = (Painter::new(), vec![0; grid.as_slice().len()]);
        let mut filling = || {
            let filled = painter.pass_indices(&map, 0, map.bounds(), 0, &mut indices);
            black_box((filled, &indices)).0.expect("the buffer fits");
        };

        // A C program cannot take turns with this one run by run, so they do in rounds.
        let (mut in_c, mut in_rust) = ([f64::MAX; 2], [f64::MAX; 2]);
        for _ in 0..5 {
            let mut program = Command::new(&mirror);
            let c: [_; 2] = numbers(&program.current_dir(folder).arg("time").args(cells).read()?)?;
            let rust = quickest([&mut solving(grid.cells(), None), &mut filling]);
            in_c = [0, 1].map(|job| in_c[job].min(c[job] / 1e9));
            in_rust = [0, 1].map(|job| in_rust[job].min(rust[job]));
        }
        for (job, call) in ["solve", "16-bit indices"].into_iter().enumerate() {
            let name = format!("C {call} 1024x1024, {kind}: time over Rust's");
            rows.push(Row::at_most(name, in_c[job] / in_rust[job], 1.1));
        }

        let [plain, solved, careful, filled] =
            numbers(&npm::node(folder).arg("bench.mjs").args(cells).read()?)?;
        let name = |call, rival| {
            format!(
                "npm {call} 1024x1024, {kind}, copies included: speed over a {rival} JavaScript loop"
            )
        };
        rows.push(Row::at_least(name("solve", "plain"), plain / solved, 8.0));
        rows.push(Row::at_least(name("16-bit indices", "careful"), careful / filled, 4.0));
    }

    rows.push(Row::at_most("npm wasm, gzipped, in kB", npm::wasm_kb(folder, "tilewright")?, 100.0));

    let [small, large] = bevy_times("one_edit")?;
    let name = "Bevy frame with one edit: time at 1024x1024 over 64x64";
    rows.push(Row::at_most(name, large / small, 2.0));
    let [ready_made, from_cells] = bevy_times("new_layer")?;
    let name = "Bevy frame with a new 256x256 layer, debug build: time over spawning its chunks ready-made";
    rows.push(Row::at_most(name, from_cells / ready_made, 1.5));
    Ok(rows)
}

fn bevy_times(test: &str) -> Result<[f64; 2]> {
    let test = format!("test --quiet --test plugin -- --ignored --nocapture cost::{test}");
    let printed = cargo_in("bindings/bevy", &test).read()?;
    let times = printed.lines().find_map(|line| line.strip_prefix("nanoseconds: "));
    numbers(times.context("the Bevy test printed no times")?)
}

fn numbers<const N: usize>(line: &str) -> Result<[f64; N]> {
    let numbers = line.split_whitespace().map(str::parse).collect::<Result<Vec<_>, _>>()?;
    numbers.try_into().ok().with_context(|| format!("{line:?} is not {N} numbers"))
}
