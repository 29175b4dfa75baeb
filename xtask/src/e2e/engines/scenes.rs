//! Godot 4 scenes, updated and drawn, against the engine itself.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use base64::{Engine, engine::general_purpose::STANDARD};
use tilewright_art::Image;
use tilewright_formats::update::Updater;

use super::{Cli, godot4, picture};
use crate::shell::{Run, corpus};

/// Their files have no path in common, so one import serves both.
const PROJECTS: [&str; 2] = ["projects/godot-open-rpg", "projects/godot-moddable-platformer"];
const LEVELS: [Level; 3] = [
    Level { name: "src/main", cells: &[[10, 0], [23, 6], [45, 30]], border: [6, 2], fill: [7, 1] },
    Level { name: "main", cells: &[[12, 6], [17, 5]], border: [2, 0], fill: [0, 0] },
    Level { name: "broken_level", cells: &[[16, 5], [32, 3]], border: [2, 0], fill: [0, 0] },
];
const CELLS: &str = "tile_map_data = PackedByteArray(\"";

/// A real level, and some cells to damage. These tile sets lack many shapes, so the cells are ones
/// whose neighbours' marks call for the tile that they have.
struct Level {
    name: &'static str,
    cells: &'static [[u8; 2]],
    /// The column and row of their tile, and of the fill that takes its place.
    border: [u8; 2],
    fill: [u8; 2],
}

pub(super) fn check(cli: &Cli, scratch: &Path) -> Result<()> {
    let root = scratch.join("godot4-scenes");
    PROJECTS.iter().try_for_each(|project| copy(&corpus(project)?, &root, &root))?;
    for level in &LEVELS {
        check_mending(cli, &root, level).context(level.name)?;
    }

    let pixel = |at: u32| [at % 64 * 4, at / 64 * 4, at % 64 * (at / 64), 255].map(|it| it as u8);
    fs::write(
        root.join("odd.png"),
        Image::from_rgba((0..64 * 96).flat_map(pixel).collect(), 64, 96)?.to_png()?,
    )?;
    let names = || LEVELS.iter().map(|level| level.name).chain(["odd"]);
    let scenes = names().map(|name| format!("res://{name}.tscn"));
    godot4::run_script(&root, include_str!("scenes.gd"), scenes)?;

    for name in names() {
        cli.command(&root, &format!("update --check {name}.saved.tscn")).read()?;
        cli.command(&root, &format!("render {name}.tscn --own-art -o own.png")).read()?;
        let [ours, engines] =
            ["own.png".into(), format!("{name}.drawn.png")].map(|it| picture::load(&root.join(it)));
        let (ours, engines) = (picture::premultiplied(ours?), engines?);
        ensure!(ours.size() == engines.size(), "{name} is {ours:?}, and {engines:?} in the engine");
        picture::expect_pixels(&engines, (0, 0), &ours, 1).context(name)?;
    }
    Ok(())
}

/// The finished level is all but left alone, and damage to it is undone to the byte.
fn check_mending(cli: &Cli, root: &Path, level: &Level) -> Result<()> {
    let Level { name, cells, border, fill } = *level;
    let path = root.join(name).with_extension("tscn");
    let update =
        Updater::new().update(&path.to_string_lossy(), &mut |path: &str| fs::read(path))?;
    let changed: usize = update.layers().iter().map(|layer| layer.changed.len()).sum();
    let (original, mut count) = (fs::read_to_string(&path)?, 0);
    let blanked = |text: &str| with_cells(text, |cell| cell[4..].fill(0));
    with_cells(&original, |_| count += 1)?;
    ensure!(200 * changed < count, "{changed} of {count} finished cells change");

    cli.command(root, "update").arg(&path).read()?;
    let right = fs::read_to_string(&path)?;
    ensure!(blanked(&right)? == blanked(&original)?, "more than tiles changed");
    let damaged = with_cells(&right, |cell| {
        if cells.iter().any(|&[x, y]| *cell == [x, 0, y, 0, 0, 0, border[0], 0, border[1], 0, 0, 0])
        {
            [cell[6], cell[8]] = fill;
        }
    })?;
    ensure!(damaged != right, "the level does not use the tile {border:?}");
    fs::write(&path, damaged)?;
    cli.command(root, "update").arg(&path).read()?;
    ensure!(fs::read_to_string(&path)? == right, "the damage is not undone");
    Ok(())
}

fn with_cells(scene: &str, mut change: impl FnMut(&mut [u8; 12])) -> Result<String> {
    let mut parts = scene.split(CELLS);
    let mut changed = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (cells, rest) = part.split_once('"').context("the cells do not end")?;
        let mut bytes = STANDARD.decode(cells)?;
        bytes[2..].as_chunks_mut().0.iter_mut().for_each(&mut change);
        changed += &format!("{CELLS}{}\"{rest}", STANDARD.encode(bytes));
    }
    Ok(changed)
}

/// Copies a folder, and puts an empty scene in the place of each one that the corpus leaves out.
fn copy(from: &Path, to: &Path, root: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            copy(&from, &to, root)?;
            continue;
        }
        let bytes = fs::read(from)?;
        fs::write(to, &bytes)?;
        let text = String::from_utf8_lossy(&bytes);
        let paths = text.split("path=\"res://").skip(1).filter_map(|rest| rest.split('"').next());
        for scene in paths.filter(|path| path.ends_with(".tscn")).map(|path| root.join(path)) {
            if !scene.exists() {
                fs::create_dir_all(scene.parent().unwrap_or(root))?;
                fs::write(scene, "[gd_scene format=3]\n[node name=\"Empty\" type=\"Node2D\"]\n")?;
            }
        }
    }
    Ok(())
}
