//! Exports of isometric and hex maps, drawn by Tiled and Godot 4, and solved again by Godot.
//!
//! The corpus's check of Godot 4 exports knows only squares, so `grids.gd` takes its place.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use serde_json::json;
use tilewright_art::Image;

use super::{Cli, gallery::Gallery, godot4, json::Export, picture};
use crate::{
    e2e::dice::Dice,
    shell::{Run, tiled},
};

/// Enough for every shape to occur in rows of either parity.
const SIZE: (u32, u32) = (67, 58);

/// A sheet's tile is taller than its cell and out of line with it, and its noise fills its box, so
/// any fault of place or order shows. `LAYOUT` has every shape drawn whole.
const NOISE: &str = r#"
[[material]]
name = "rock"
sheet = ["whole1.png", "whole2.png"]
layout = "LAYOUT"
offset = [-1, 2]
solid = true

[[material]]
name = "moss"
sheet = "whole3.png"
layout = "LAYOUT"
over = "rock"

[[material]]
name = "pool"
sheet = "dual.png"
layout = "DUAL"

[[rule]]
name = "reeds"
pattern = ["p"]
legend = { p = "pool" }
sheet = "whole3.png"
pixels = [7, 19]
offset = [3, -9]
chance = 0.2
sort = true

[[layer]]
map = "level.json"
"#;

struct Case {
    name: String,
    folder: PathBuf,
    /// What `render` draws for the first frames.
    frames: Vec<Image>,
    /// Of the noise: how many shapes Godot must find, those of hexes once for each parity.
    shapes: Option<u32>,
}

impl Case {
    fn new(cli: &Cli, name: String, folder: PathBuf, shapes: Option<u32>) -> Result<Self> {
        let render = |frame| {
            cli.command(&folder, &format!("render -o render.png --frame {frame}")).read()?;
            picture::load(&folder.join("render.png"))
        };
        let frames = (0..2).map(render).collect::<Result<_>>()?;
        for target in ["tiled", "tiled-json", "godot4", "json"] {
            cli.command(&folder, &format!("export --to {target} -o {target}")).read()?;
        }
        Ok(Self { name, folder, frames, shapes })
    }

    fn starter(cli: &Cli, scratch: &Path, grid: &str) -> Result<Self> {
        cli.command(scratch, &format!("new {grid} --grid {grid}")).read()?;
        Self::new(cli, format!("the {grid} starter"), scratch.join(grid), None)
    }

    fn noise(cli: &Cli, scratch: &Path, grid: &str, origin: (i32, i32)) -> Result<Self> {
        let folder = scratch.join(format!("{grid}{}{}", origin.0, origin.1));
        fs::create_dir(&folder)?;
        // With the columns and rows of the layout, and the tile of the dual one.
        let (cell, layout, side, dual, dual_tile, shapes) = match grid {
            "isometric" => ((12, 6), "cr31-7x7", 7, "dual-grid", (12, 6), 47),
            "hex-pointy" => ((10, 12), "hex-64", 8, "hex-dual", (10, 9), 2 * 64),
            _ => ((12, 10), "hex-64", 8, "hex-dual", (9, 10), 2 * 64),
        };
        let mut dice = Dice(1);
        let whole = (side * (cell.0 + 2), side * (cell.1 + 5));
        let sheets = ["whole1", "whole2", "whole3"].map(|name| (name, whole));
        for (name, size) in sheets.into_iter().chain([("dual", (4 * dual_tile.0, 4 * dual_tile.1))])
        {
            fs::write(folder.join(name).with_extension("png"), dice.noise(size, false)?.to_png()?)?;
        }
        let mut row = |_| Vec::from_iter((0..SIZE.0).map(|_| dice.pick(&[0, 0, 3, 1, 1, 2])));
        let level = json!({
            "format": "tilewright-map", "version": 1, "width": SIZE.0, "height": SIZE.1,
            "origin": origin, "materials": ["rock", "moss", "pool"],
            "layers": [{ "name": "level", "cells": Vec::from_iter((0..SIZE.1).map(&mut row)) }],
        });
        fs::write(folder.join("level.json"), level.to_string())?;
        let materials = NOISE.replace("LAYOUT", layout).replace("DUAL", dual);
        let project = format!("grid = '{grid}'\ncell = [{}, {}]\n{materials}", cell.0, cell.1);
        fs::write(folder.join("tilewright.toml"), project)?;
        Self::new(cli, format!("{grid} noise at {origin:?}"), folder, Some(shapes))
    }
}

pub(super) fn check(cli: &Cli, scratch: &Path) -> Result<()> {
    let mut cases = Vec::new();
    for (grid, origins) in [
        ("isometric", &[(0, 0)][..]),
        ("hex-pointy", &[(0, 0), (0, 1)]),
        ("hex-flat", &[(0, 0), (1, 0)]),
    ] {
        cases.push(Case::starter(cli, scratch, grid)?);
        for &origin in origins {
            cases.push(Case::noise(cli, scratch, grid, origin)?);
        }
    }
    let outcomes = cases.iter().map(|case| check_files(cli, case).context(case.name.clone()));
    let godot = check_godot(&cases, &scratch.join("godot4-grids")).context("Godot 4");
    crate::e2e::all(outcomes.chain([godot]))
}

/// Each export reads back as the same map, and JSON and Tiled draw it as `render` does.
fn check_files(cli: &Cli, case: &Case) -> Result<()> {
    let export = Export::load(&case.folder.join("json"))?;
    export.check(&case.frames, 0).context("JSON")?;
    for map in ["tiled/map.tmx", "godot4/map.tscn", "json/map.json"] {
        cli.command(&case.folder, &format!("render {map} -o again.png")).read()?;
        let again = picture::load(&case.folder.join("again.png"))?;
        picture::expect_pixels(&again, (0, 0), &case.frames[0], 0)
            .with_context(|| format!("reading {map} back"))?;
    }
    for (folder, map) in [("tiled", "map.tmx"), ("tiled-json", "map.tmj")] {
        let (folder, mut rasterizer) = (case.folder.join(folder), tiled("tmxrasterizer"));
        rasterizer.current_dir(&folder).args(["--no-smoothing", map, "drawn.png"]).read()?;
        // Tiled makes room for a dual grid's tiles.
        let (drawn, wanted) = (picture::load(&folder.join("drawn.png"))?, &case.frames[0]);
        let (ours, tileds) = (export.picture_corner(), export.corner_in_tiled());
        let at = (u32::try_from(ours.0 - tileds.0)?, u32::try_from(ours.1 - tileds.1)?);
        picture::expect_pixels(&drawn, at, wanted, 0).context(map)?;
    }
    Ok(())
}

fn check_godot(cases: &[Case], root: &Path) -> Result<()> {
    let exhibit = |case: &Case| {
        let corner = Export::load(&case.folder.join("json"))?.corner_in_godot();
        Ok((case.folder.join("godot4"), corner, case.frames[0].size()))
    };
    let gallery = Gallery::new(root, cases.iter().map(exhibit).collect::<Result<Vec<_>>>()?)?;
    fs::write(root.join("project.godot"), "config_version=5\n")?;

    let solved = (0..).zip(cases).filter_map(|(at, it)| Some((Gallery::name(at), it.shapes?)));
    let (scene, (width, height)) = (format!("res://{}/all.tscn", Gallery::FOLDER), gallery.size);
    let arguments = [scene, width.to_string(), height.to_string()].into_iter();
    let arguments = arguments.chain(solved.clone().map(|(name, _)| name));
    let (report, complaints) = godot4::run_script(root, include_str!("grids.gd"), arguments)?;
    ensure!(complaints.is_empty(), "{}", complaints.join("\n"));
    for (name, shapes) in solved {
        ensure!(
            report.contains(&format!("{name}: {shapes} cases")),
            "shapes are missing: {report}"
        );
    }

    let drawn = picture::load(&root.join("drawn.png"))?;
    crate::e2e::all(cases.iter().zip(gallery.places).map(|(case, at)| {
        let wanted = picture::premultiplied(case.frames[0].clone());
        picture::expect_pixels(&drawn, at, &wanted, 0).context(case.name.clone())
    }))
}
