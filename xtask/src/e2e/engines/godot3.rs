//! The real Godot 3, which autotiles but cannot draw without a display.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, bail, ensure};

use super::{
    Cli,
    cases::Case,
    picture::{self, Stamp},
    resource::{Resource, numbers},
};
use crate::shell::{Run, corpus};

const MAPS: [&str; 6] = [
    "Berlin_0_1024",
    "Paris_0_256",
    "Paris_0_512",
    "Shanghai_0_512",
    "maze512-1-0",
    "maze512-32-9",
];

fn oracle(name: &str) -> Result<Command> {
    let mut python = Command::new("python3");
    python.arg("-B").arg(corpus(&format!("oracles/{name}"))?);
    Ok(python)
}

/// Each map twice: with its walls filled, and with its streets.
pub(super) fn check_masks(cli: &Cli, data: &Path, scratch: &Path) -> Result<()> {
    for name in MAPS {
        let path = data.join(format!("movingai/{name}.map"));
        let text = fs::read_to_string(&path)?;
        for (filled, flags) in [('@', ""), ('.', "--empty @")] {
            let rows: String =
                text.lines().skip(4).map(|row| row.replace(filled, "#") + "\n").collect();
            fs::write(scratch.join("map.txt"), rows)?;
            let theirs = oracle("godot3-masks")?.arg(scratch.join("map.txt")).read()?;
            let ours =
                cli.command(scratch, &format!("solve --as mask {flags}")).arg(&path).read()?;
            ensure!(
                !ours.is_empty() && ours.lines().eq(theirs.lines()),
                "{name} differs with `{filled}` filled"
            );
        }
    }
    Ok(())
}

pub(super) fn check(case: &Case, folder: &Path) -> Result<()> {
    let output = oracle("godot3-check-export")?.arg(folder).output()?;
    let report = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    // What the engine cannot express must still load, and may only be autotiled another way.
    let is_fault = |line: &str| {
        line.contains("ERROR") || line.contains("FAIL ") && !line.contains("engine chose")
    };
    let only_differs =
        !case.is_plain && report.contains("engine chose") && !report.lines().any(is_fault);
    ensure!(output.status.success() || only_differs, "Godot 3 says:\n{report}");

    if case.is_plain {
        check_repainting(folder)?;
    }

    let (scene, tiles) =
        (Resource::load(&folder.join("map.tscn"))?, Resource::load(&folder.join("tileset.tres"))?);
    for (frame, wanted) in case.frames.iter().enumerate() {
        let drawn =
            picture::expect_drawing(&stamps(&scene, &tiles, frame)?, wanted, case.tolerance);
        drawn.with_context(|| format!("frame {frame}"))?;
    }
    Ok(())
}

/// The copies of solid tiles that have no collision must never be what the engine paints.
fn check_repainting(folder: &Path) -> Result<()> {
    fs::write(folder.join("project.godot"), "config_version=4\n")?;
    fs::write(folder.join("repaint.gd"), include_str!("repaint.gd"))?;
    let mut godot = Command::new(std::env::var_os("GODOT3").unwrap_or("godot3-server".into()));
    let report = godot.env("HOME", folder).current_dir(folder).args(["-s", "repaint.gd"]).read()?;
    ensure!(report.contains("lost collision: 0\n"), "Godot 3 says:\n{report}");
    Ok(())
}

/// The file that a texture shows at a frame.
fn picture_of(file: &Resource, texture: &str, frame: usize) -> Result<PathBuf> {
    if !texture.starts_with("Sub") {
        return file.file(texture);
    }
    let animation = file.follow(texture)?;
    let frames: usize = animation.need("frames")?.parse()?;
    file.file(animation.need(&format!("frame_{}/texture", frame % frames))?)
}

fn stamps(scene: &Resource, tiles: &Resource, frame: usize) -> Result<Vec<Stamp>> {
    let set = tiles.main()?;
    let autotile = |id: usize| {
        let [x, y, ..] = numbers(set.need(&format!("{id}/region"))?)?[..] else {
            bail!("no region")
        };
        let spacing: i64 = set.need(&format!("{id}/autotile/spacing"))?.parse()?;
        Ok((
            picture_of(tiles, set.need(&format!("{id}/texture"))?, frame)?,
            (x as i64, y as i64),
            set.vector(&format!("{id}/autotile/tile_size"), 64)?,
            spacing,
        ))
    };
    let ids = (0..).take_while(|id| set.get(&format!("{id}/name")).is_some());
    let autotiles: Vec<_> = ids.map(autotile).collect::<Result<_>>()?;

    let mut stamps = Vec::new();
    let mut origin = (0, 0);
    for node in &scene.sections {
        match node.attribute("type") {
            Some("\"TileMap\"") => {}
            Some("\"Node2D\"") => {
                origin = node.vector("position", 0)?;
                continue;
            }
            Some("\"Sprite\"") => {
                let region = numbers(node.need("region_rect")?)?.into_iter().map(|it| it as i64);
                let [u, v, width, height] = Vec::from_iter(region)[..] else { bail!("no region") };
                // A part of a prop lies in the node before it.
                let is_part = node.attribute("parent").is_some_and(|parent| parent.contains('/'));
                let ((x, y), origin) =
                    (node.vector("position", 0)?, if is_part { origin } else { (0, 0) });
                let file = picture_of(scene, node.need("texture")?, frame)?;
                stamps.push(Stamp {
                    file,
                    from: (u, v),
                    size: (width, height),
                    to: (origin.0 + x, origin.1 + y),
                });
                continue;
            }
            _ => continue,
        }
        let (offset, cell) = (node.vector("position", 0)?, node.vector("cell_size", 64)?);
        let halves = |number: f64| (number as i64 & 0xffff, number as i64 >> 16);
        for &[at, id, subtile] in numbers(node.need("tile_data")?)?.as_chunks().0 {
            let (file, origin, size, spacing) =
                autotiles.get(id as usize).context("no such tile")?;
            let ((x, y), (column, row)) = (halves(at), halves(subtile));
            let from =
                (origin.0 + column * (size.0 + spacing), origin.1 + row * (size.1 + spacing));
            stamps.push(Stamp {
                file: file.clone(),
                from,
                size: *size,
                to: (offset.0 + x * cell.0, offset.1 + y * cell.1),
            });
        }
    }
    Ok(stamps)
}
