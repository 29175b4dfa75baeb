//! Real packs and single sheets, read with no flags.

pub(crate) mod remix;
pub(crate) mod score;
pub(crate) mod truth;

use std::path::Path;

use anyhow::{Result, ensure};

use self::{
    remix::REMIXES,
    score::{Score, Tally},
};

/// What is counted, and the least percentage that must pass: real, then remixed.
type Row = (&'static str, fn(&Score) -> &Tally, [usize; 2]);

const ROWS: [Row; 10] = [
    ("packs whose grid is right", |it| &it.grids, [90, 90]),
    ("area terrains whose box is found", |it| &it.boxes, [90, 80]),
    ("… with all its inner corners", |it| &it.inner_corners, [80, 70]),
    ("of those found, with the right `tiling`", |it| &it.tilings, [80, 80]),
    ("of those found, marked `sure`", |it| &it.sure, [60, 60]),
    ("`sure` blocks that are not false", |it| &it.promises, [97, 97]),
    ("paths, fences, strips and sets to turn that are found", |it| &it.others, [0, 0]),
    ("single sheets drawn right", |it| &it.sheets, [80, 0]),
    ("… of those read with no question or doubt", |it| &it.answers, [100, 0]),
    ("clean pictures that pass `check`", |it| &it.checks, [80, 0]),
];

pub(super) fn table(folder: &Path) -> Result<()> {
    let [mut real, mut remixed] = [Score::default(), Score::default()];
    for (at, pack) in truth::load(folder)?.iter().enumerate() {
        if pack.is_clean {
            real.add_check(pack);
        }
        if pack.is_sheet {
            real.add_sheet(pack)?;
            continue;
        }
        real.add_pack(pack)?;
        let (how, remix) = REMIXES[at % REMIXES.len()];
        let name = format!("{} {how}", pack.name);
        remixed.add_pack(&truth::Pack { name, ..remix(pack, at + at / REMIXES.len())? })?;
    }

    let mut missed = Vec::new();
    println!("| With no flags | Real | Remixed |\n|---|--:|--:|");
    for (what, tally, targets) in ROWS {
        let tallies = [tally(&real), tally(&remixed)];
        println!("| {what} | {} |", tallies.map(share).join(" | "));
        for (tally, target) in tallies.into_iter().zip(targets) {
            if 100 * tally.passed() < target * tally.tried.max(1) {
                missed.push(format!("{what}: under {target}%, by {}", tally.failed.join("; ")));
            }
        }
    }
    ensure!(missed.is_empty(), "targets were missed:\n  {}", missed.join("\n  "));
    Ok(())
}

fn share(tally: &Tally) -> String {
    let (passed, tried) = (tally.passed(), tally.tried);
    let percent = (100 * passed).checked_div(tried);
    percent.map(|percent| format!("{passed} of {tried} ({percent}%)")).unwrap_or_default()
}
