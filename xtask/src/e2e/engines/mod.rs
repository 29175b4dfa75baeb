//! Maps and exports, held to Tiled and Godot themselves, and for LDtk to a reader of our own, which
//! is first proved on files that the editor saved.

mod cases;
mod decals;
mod gallery;
mod godot3;
mod godot4;
mod grids;
mod json;
mod ldtk;
mod our_art;
mod own_art;
mod picture;
mod resource;
mod samples;
mod scenes;
mod tiled;
mod update;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::shell::{self, corpus};
use cases::Case;

pub(super) fn check() -> Result<()> {
    let (cli, scratch) = (Cli(shell::tilewright()?), TempDir::new()?);
    let (data, scratch) = (corpus("formats/data")?, scratch.path());
    super::all([
        step(
            "solve --as mask equals Godot 3 on the real maps",
            godot3::check_masks(&cli, &data, scratch),
        ),
        step("real Tiled maps read as the `tiled` crate reads them", samples::check_tiled(&data)),
        step("--own-art draws Tiled maps as Tiled does", own_art::check_tiled(&cli, scratch)),
        step("real LDtk projects read as their own values", samples::check_ldtk(&data)),
        step("the LDtk interpreter gives the editor's tiles", ldtk::prove_interpreter(&data)),
        step(
            "update leaves finished Tiled levels as they are",
            update::leaves_finished_levels(&cli),
        ),
        step("update gives damaged levels their marks back", update::mends_damage(&cli, scratch)),
        step("Tiled and Godot draw and save what our art updated", our_art::check(&cli, scratch)),
        step("the extension mends as Tiled saves", update::extension_mends_on_save(&cli, scratch)),
        step(
            "real Godot 4 scenes are mended and drawn as the engine has them",
            scenes::check(&cli, scratch),
        ),
    ])
}

/// Every export, in the program that it is for.
pub(super) fn check_exports() -> Result<()> {
    let (cli, scratch) = (Cli(shell::tilewright()?), TempDir::new()?);
    let (data, scratch) = (corpus("formats/data")?, scratch.path());
    let (cases, mut outcomes) = (cases::all(&cli, &data, scratch)?, Vec::new());
    for case in &cases {
        let check = |target| {
            check_export(&cli, case, target, &data).with_context(|| format!("--to {target}"))
        };
        let name = format!("every export of {}", case.name);
        outcomes.push(step(&name, super::all(case.targets().map(check))));
    }
    outcomes.push(step("Godot 4 loads, repaints and draws them", godot4::check(&cases, scratch)));
    super::all(outcomes)
}

/// The same for isometric and hex maps.
pub(super) fn check_grids() -> Result<()> {
    let (cli, scratch) = (Cli(shell::tilewright()?), TempDir::new()?);
    step("Tiled and Godot 4 draw exports of diamonds and hexes", grids::check(&cli, scratch.path()))
}

fn check_export(cli: &Cli, case: &Case, target: &str, data: &Path) -> Result<()> {
    let (written, folder) = (case.folder.join("written"), case.folder.join(target));
    let mut export = cli.command(&case.folder, "export --to");
    export.arg(target).args(&case.arguments).args(case.export_flags.split_whitespace());
    let output = export.arg("-o").arg(&written).output()?;
    let messages = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{export:?} failed: {messages}");
    // The folder must work wherever it is moved.
    fs::rename(written, &folder)?;
    match target {
        "tiled" => tiled::check(case, &folder, "map.tmx", "tileset.tsx"),
        "tiled-json" => tiled::check(case, &folder, "map.tmj", "tileset.tsj"),
        "godot3" => godot3::check(case, &folder),
        // These are checked together, later.
        "godot4" => Ok(()),
        "ldtk" => {
            let is_exact = !messages.contains("rules cannot");
            ensure!(
                is_exact == case.has_exact_rules,
                "the warnings are not as expected: {messages}"
            );
            ldtk::check(case, &folder, data, is_exact)
        }
        _ => json::Export::load(&folder)?.check(&case.frames, case.tolerance),
    }
}

fn step(name: &str, outcome: Result<()>) -> Result<()> {
    outcome.with_context(|| name.to_owned()).inspect(|()| println!("  ok: {name}"))
}

/// The command line.
struct Cli(PathBuf);

impl Cli {
    /// `arguments` are split at spaces.
    fn command(&self, folder: &Path, arguments: &str) -> Command {
        let mut command = Command::new(&self.0);
        command.current_dir(folder).args(arguments.split_whitespace());
        command
    }
}
