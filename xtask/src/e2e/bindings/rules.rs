//! Rules in a binding: edited starters against the command line, and a level against LDtk's own tiles.

use std::{fmt::Write, fs, path::Path, process::Command};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tilewright::Rect;
use tilewright_project::{Loader, demo};

use super::scene::Scene;
use crate::shell::{Run, corpus};

/// A starter, one of its layers, an area of that, and the symbol to fill it with.
const EDITS: [(&str, &str, Rect, u8); 3] = [
    ("dungeon", "rooms", Rect::new(5, 8, 8, 3), b':'),
    ("platformer", "ground", Rect::new(1, 11, 4, 2), b'#'),
    ("platformer", "behind", Rect::new(0, 8, 13, 4), b'%'),
];

const LDTK_SAMPLE: &str = "formats/data/ldtk-rules/Typical_2D_platformer_example.ldtk";

/// Checks a binding's `rules` program, and its `example`, which digs out a torch of the dungeon.
pub(super) fn check(
    scene: &Scene,
    program: impl Fn() -> Command,
    mut example: Command,
) -> Result<()> {
    for (starter, layer, area @ Rect { x, y, width, height }, symbol) in EDITS {
        let folder = tempfile::tempdir()?;
        let folder = folder.path();
        scene.run(folder, &format!("new . --starter {starter}"))?;
        let level = Loader::new().project(demo::PROJECT);
        let level = level.load_level(&mut |path: &str| fs::read(folder.join(path)))?;
        let cell = level.material(&char::from(symbol).to_string())?;
        let arguments =
            format!("project {} {layer} {x} {y} {width} {height} {cell}", demo::PROJECT);
        let found = program().current_dir(folder).args(arguments.split(' ')).read_bytes()?;
        if starter == "dungeon" {
            let printed = example.current_dir(folder).read()?;
            ensure!(printed.contains("gone: torch\n"), "{example:?} printed:\n{printed}");
        }

        fill(&folder.join(format!("{layer}.txt")), area, symbol)?;
        let expected = scene.picture(folder, "render --frame 1")?;
        // Each translucent decal may be rounded the other way.
        let is_near = |(a, b): (&u8, &u8)| a.abs_diff(*b) <= 2;
        let expected = expected.as_bytes();
        let is_same = found.len() == expected.len() && found.iter().zip(expected).all(is_near);
        ensure!(is_same, "{:?} {arguments} does not draw the command line's {starter}", program());
    }

    let sample = corpus(LDTK_SAMPLE)?;
    let found = program().arg("ldtk").arg(&sample).read()?;
    ensure!(found == saved_tiles(&sample)?, "{:?} does not give LDtk's tiles", program());
    Ok(())
}

fn fill(map: &Path, area: Rect, symbol: u8) -> Result<()> {
    let mut text = fs::read(map)?;
    let stride = text.iter().take_while(|&&byte| byte != b'\n').count() + 1;
    area.cells().for_each(|(x, y)| text[y as usize * stride + x as usize] = symbol);
    Ok(fs::write(map, text)?)
}

/// A line for each tile that the editor saved in the first level, from back to front.
fn saved_tiles(sample: &Path) -> Result<String> {
    let project: Value = serde_json::from_slice(&fs::read(sample)?)?;
    let layers = project["levels"][0]["layerInstances"].as_array().context("it has layers")?;
    let mut lines = String::new();
    for layer in layers.iter().rev() {
        let name = layer["__identifier"].as_str().context("a layer has a name")?;
        for tile in layer["autoLayerTiles"].as_array().into_iter().flatten() {
            let (to, from) = (&tile["px"], &tile["src"]);
            writeln!(lines, "{name} {} {} {} {} {}", to[0], to[1], from[0], from[1], tile["f"])?;
        }
    }
    ensure!(!lines.is_empty(), "{} has no tiles", sample.display());
    Ok(lines)
}
