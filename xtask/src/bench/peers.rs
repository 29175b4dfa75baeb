//! The solver against other people's, after checking that they agree.

use std::{fs, process::Command};

use anyhow::{Context, Result, bail, ensure};
use tilewright::{Grid, Tile};

use super::{Row, maps, solver::solving, timing::quickest};
use crate::shell::{Run, cargo, corpus};

pub(super) fn rows() -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for line in cargo("run --quiet --release --manifest-path peers/Cargo.toml").read()?.lines() {
        let [peer, kind, ratio] = line.split(' ').collect::<Vec<_>>()[..] else {
            bail!("the peers print a name, a kind of map and a ratio, not {line:?}");
        };
        let (job, target) =
            if peer == "micro_autotile" { ("47 rules on", 200.0) } else { ("solve", 50.0) };
        rows.push(Row::at_least(
            format!("{job} 1024², {kind}: speed over `{peer}`"),
            ratio.parse()?,
            target,
        ));
    }
    for (kind, generate) in maps::KINDS {
        // The engine's check knows one material.
        let grid = generate(1024, 1);
        let theirs = (0..3)
            .try_fold(f64::MAX, |best, _| godot3_seconds(&grid).map(|time| time.min(best)))?;
        let [ours] = quickest([&mut solving(&grid, None)]);
        rows.push(Row::at_least(
            format!("solve 1024², {kind}: speed over Godot 3"),
            theirs / ours,
            3000.0,
        ));
    }
    Ok(rows)
}

/// The time of `update_bitmask_region` alone, as the engine measures it.
fn godot3_seconds(grid: &Grid) -> Result<f64> {
    let map = tempfile::NamedTempFile::new()?;
    fs::write(&map, maps::text(grid))?;
    let mut oracle = Command::new("python3");
    let output = oracle
        .arg(corpus("oracles/godot3-masks")?)
        .arg(map.path())
        .output()
        .context("python3 is needed")?;
    let (masks, report) = (String::from_utf8(output.stdout)?, String::from_utf8(output.stderr)?);
    ensure!(output.status.success(), "Godot 3 failed: {report}");

    let mask = |byte| Tile::from_byte(byte).map_or(-1, |tile| i32::from(tile.mask().bits()));
    let theirs = masks.lines().flat_map(|line| line.split(',')).map(|field| field.parse().ok());
    ensure!(
        theirs.eq(tilewright::solve(grid.cells()).into_iter().map(mask).map(Some)),
        "Godot 3 gives other masks"
    );

    let millis =
        report.split_whitespace().skip_while(|&word| word != "update_bitmask_region:").nth(1);
    Ok(millis.context("Godot 3 gave no time")?.parse::<f64>()? / 1000.0)
}
