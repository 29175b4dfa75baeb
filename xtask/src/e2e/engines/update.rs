//! `update` on real Tiled projects, with Tiled 1.12 as the judge.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};

use super::Cli;
use crate::shell::{Run, corpus, newest_tiled};

/// Each folder of the corpus, a map in it, and the gid of a fill tile.
const DAMAGED: [(&str, &str, u32); 3] = [
    ("projects/tiled-dungeon-puzzler", "levels/level_around.tmx", 11),
    ("projects/tiled-pixel-platformer", "tilemaps/objects-and-tiles.tmx", 123),
    ("projects/tiled-pixel-platformer", "tilemaps/tiles-inf-compressed.tmx", 123),
];

fn copy_of(folder: &str, scratch: &Path) -> Result<PathBuf> {
    let copy = tempfile::tempdir_in(scratch)?.keep();
    Command::new("cp")
        .args(["-R", "--no-preserve=mode"])
        .arg(corpus(folder)?.join("."))
        .arg(&copy)
        .run()?;
    Ok(copy)
}

/// Runs a script in Tiled, which exits with 0 whatever happens, and gives what it logged.
pub(super) fn evaluate(folder: &Path, script: &str, arguments: &[&str]) -> Result<String> {
    fs::write(folder.join("script.js"), script)?;
    let output = newest_tiled()
        .current_dir(folder)
        .args(["--evaluate", "script.js"])
        .args(arguments)
        .read()?;
    output
        .trim()
        .strip_suffix("done")
        .map(str::to_owned)
        .with_context(|| format!("the script stopped: {output}"))
}

pub(super) fn leaves_finished_levels(cli: &Cli) -> Result<()> {
    let folders = [
        "projects/tiled-dungeon-puzzler/levels",
        "projects/tiled-pixel-platformer/tilemaps",
        "formats/data/tiled/examples",
        "formats/data/tiled/json",
    ];
    for folder in folders.map(corpus) {
        let folder = folder?;
        let names = fs::read_dir(&folder)?
            .flatten()
            .filter_map(|entry| entry.file_name().into_string().ok());
        let maps = Vec::from_iter(names.filter(|name| {
            (name.ends_with(".tmx") || name.ends_with(".tmj")) && !name.contains("staggered")
        }));
        cli.command(&folder, "update --check").args(maps).read()?;
    }
    Ok(())
}

pub(super) fn mends_damage(cli: &Cli, scratch: &Path) -> Result<()> {
    const SCRIPT: &str = include_str!("update.js");
    for (project, map, fill) in DAMAGED {
        let folder = copy_of(project, scratch)?;
        let marks = || evaluate(&folder, SCRIPT, &["marks", map]);
        let (right, fill) = (marks()?, (fill - 1).to_string());
        evaluate(&folder, SCRIPT, &["damage", map, &fill])?;
        let damaged = fs::read_to_string(folder.join(map))?;
        ensure!(marks()? != right, "{map} was not damaged");

        cli.command(&folder, "update").arg(map).read()?;
        ensure!(marks()? == right, "{map} does not have its marks back");
        let mended = fs::read_to_string(folder.join(map))?;
        let markup = |text: &str| {
            String::from_iter(text.split_inclusive('\n').filter(|line| line.contains('<')))
        };
        ensure!(markup(&mended) == markup(&damaged), "{map} has changed outside its cells");
        evaluate(&folder, SCRIPT, &["save", map])?;
        cli.command(&folder, "update --check").arg(map).read()?;
    }
    Ok(())
}

/// Starts the whole editor, as only that fires the signal of a save and can undo.
pub(super) fn extension_mends_on_save(cli: &Cli, scratch: &Path) -> Result<()> {
    const SCRIPT: &str = include_str!("update.js");
    let (project, map, fill) = DAMAGED[0];
    let folder = copy_of(project, scratch)?;
    let marks = || evaluate(&folder, SCRIPT, &["marks", map]);
    let right = marks()?;
    evaluate(&folder, SCRIPT, &["damage", map, &(fill - 1).to_string()])?;
    let damaged = marks()?;

    // The editor may see no more of the disk than the temporary folder.
    let (copy, settings) = (Cli(folder.join("tilewright")), folder.join("settings"));
    fs::copy(&cli.0, &copy.0)?;
    copy.command(&folder, "install tiled --on-save").env("XDG_CONFIG_HOME", &settings).read()?;
    fs::create_dir_all(settings.join("mapeditor.org"))?;
    fs::write(
        settings.join("mapeditor.org/tiled.conf"),
        "[Install]\nCheckForUpdates=false\nDisplayNews=false\n",
    )?;
    fs::write(settings.join("tiled/extensions/user.js"), include_str!("save-and-undo.js"))?;
    newest_tiled()
        .current_dir(&folder)
        .env("XDG_CONFIG_HOME", &settings)
        // Or it opens the last run's map again, and waits for ever to say that it is gone.
        .env("XDG_DATA_HOME", &settings)
        .args(["--new-instance", map])
        .read()?;
    ensure!(marks()? == right, "saving did not mend the map");
    let undone = evaluate(&folder, SCRIPT, &["marks", &format!("{map}.undone.tmx")])?;
    ensure!(undone == damaged, "one step of undo does not give the map back");
    Ok(())
}
