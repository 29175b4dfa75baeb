//! What the C library, the npm package and the Bevy plugin add to the core's cost.

use std::{fs, process::Command};

use anyhow::{Context, Result};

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

        // A C program cannot take turns with this one run by run, so they do in rounds.
        let (mut in_c, mut in_rust) = (f64::MAX, f64::MAX);
        for _ in 0..5 {
            let [time] = numbers(
                &Command::new(&mirror).current_dir(folder).arg("time").args(cells).read()?,
            )?;
            in_c = in_c.min(time / 1e9);
            in_rust = in_rust.min(quickest([&mut solving(&grid, None)])[0]);
        }
        rows.push(Row::at_most(
            format!("C solve 1024x1024, {kind}: time over Rust's"),
            in_c / in_rust,
            1.1,
        ));

        let [plain, package] = numbers(&npm::node(folder).arg("bench.mjs").args(cells).read()?)?;
        let name = format!(
            "npm solve 1024x1024, {kind}, copies included: speed over a plain JavaScript loop"
        );
        rows.push(Row::at_least(name, plain / package, 8.0));
    }

    rows.push(Row::at_most(
        "npm wasm, gzipped, in kB",
        npm::wasm_kb(folder, "tilewright")?,
        npm::MAX_WASM_KB,
    ));

    let test = "test --quiet --test plugin -- --ignored --nocapture cost::one_edit";
    let printed = cargo_in("bindings/bevy", test).read()?;
    let times = printed.lines().find_map(|line| line.strip_prefix("nanoseconds: "));
    let [small, large] = numbers(times.context("the Bevy test printed no times")?)?;
    rows.push(Row::at_most(
        "Bevy frame with one edit: time at 1024x1024 over 64x64",
        large / small,
        2.0,
    ));
    Ok(rows)
}

fn numbers<const N: usize>(line: &str) -> Result<[f64; N]> {
    let numbers = line.split_whitespace().map(str::parse).collect::<Result<Vec<_>, _>>()?;
    numbers.try_into().ok().with_context(|| format!("{line:?} is not {N} numbers"))
}
