//! The studio as it is really used: its window on a virtual display, and its page in Chromium.
//!
//! Both play the same session. What it should come to is written here as text and handed to the
//! command line, whose picture the screen must show and whose export the studio's must equal.

mod page;
mod window;
mod xdnd;

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Result, ensure};
use serde::Serialize;
use tilewright::Rect;
use tilewright_art::Image;

use crate::shell::{self, Run, cargo};

/// Points of a 1360x820 window, which opens with 32 pixels to a cell.
#[derive(Serialize)]
struct Session {
    /// A stroke of wall in a single move, which is kept.
    wall: [(i32, i32); 2],
    undone: [(i32, i32); 2],
    /// A stroke with the sheet that was dropped.
    brick: [(i32, i32); 2],
    /// The middle of the map's view.
    middle: (i32, i32),
    /// Where the pointer is out of the way.
    rest: (i32, i32),
}

const SESSION: Session = Session {
    wall: [middle_of(18, 17), middle_of(29, 17)],
    undone: [middle_of(20, 15), middle_of(26, 15)],
    brick: [middle_of(21, 16), middle_of(24, 16)],
    middle: (662, 416),
    rest: middle_of(14, 10),
};

/// The cells that are compared on screen. Nothing moves there.
const WATCHED: Rect = Rect::new(17, 14, 14, 4);

const BRICK: &str = "
[[material]]
name = \"brick\"
symbols = [\"b\"]
sheet = \"brick.png\"
layout = \"ascending-8x6\"
";

const fn middle_of(x: i32, y: i32) -> (i32, i32) {
    (662 + (x - 24) * 32 + 16, 416 + (y - 13) * 32)
}

pub(super) fn check() -> Result<()> {
    let tree = cargo("tree --package tilewright-cli --edges normal,build --prefix none").read()?;
    let is_gui = |line: &str| {
        ["egui", "eframe", "winit", "wasm-bindgen"].iter().any(|it| line.starts_with(it))
    };
    ensure!(!tree.lines().any(is_gui), "the command line must need no GUI library:\n{tree}");

    let folder = tempfile::tempdir()?;
    let expected = Expected::new(folder.path())?;
    super::all([window::check(&expected), page::check(&expected)])
}

/// The project that the session should end in, and the command line to judge by.
struct Expected {
    tilewright: PathBuf,
    scratch: PathBuf,
    project: PathBuf,
    /// The sheet to drop.
    sheet: PathBuf,
}

impl Expected {
    fn new(scratch: &Path) -> Result<Self> {
        let (tilewright, project) = (shell::tilewright()?, scratch.join("expected"));
        Command::new(&tilewright).arg("new").arg(&project).read()?;
        let expected =
            Self { tilewright, scratch: scratch.into(), sheet: project.join("brick.png"), project };
        expected.run(&expected.project, "convert wall.png --to ascending-8x6 -o brick.png")?;

        let [map, settings] =
            ["things.txt", "tilewright.toml"].map(|name| expected.project.join(name));
        let mut rows: Vec<String> = fs::read_to_string(&map)?.lines().map(String::from).collect();
        rows[17].replace_range(18..=29, &"#".repeat(12));
        rows[16].replace_range(21..=24, "bbbb");
        fs::write(map, rows.join("\n"))?;
        fs::write(&settings, fs::read_to_string(&settings)? + BRICK)?;
        Ok(expected)
    }

    fn run(&self, project: &Path, arguments: &str) -> Result<()> {
        Command::new(&self.tilewright)
            .current_dir(project)
            .args(arguments.split(' '))
            .read()
            .map(drop)
    }

    /// Whether a screenshot has the command line's picture of the watched cells, pixel for pixel.
    fn is_on_screen(&self, project: &Path, screenshot: &Path) -> Result<bool> {
        let Rect { x, y, width, height } = WATCHED;
        self.run(
            project,
            &format!("render --region {x},{y},{width},{height} --scale 2 -o watched.png"),
        )?;
        let wanted = Image::from_png(&fs::read(project.join("watched.png"))?)?;
        let screen = Image::from_png(&fs::read(screenshot)?)?;
        // The bars round the map may change by a few pixels.
        let (left, top) = middle_of(x, y);
        Ok(Rect::new(left - 20, top - 20, 9, 9).cells().any(|(x, y)| {
            let part = screen.crop(Rect::new(x, y, wanted.width(), wanted.height()));
            part.is_ok_and(|part| part.pixels() == wanted.pixels())
        }))
    }

    /// Holds an export to the command line's: of the expected project, and of the one saved.
    fn check_export(&self, export: &Path, saved: &Path) -> Result<()> {
        for project in [&self.project, saved] {
            self.run(project, "export --to tiled -o by-command")?;
            let (ours, theirs) = (files_in(export)?, files_in(&project.join("by-command"))?);
            ensure!(ours.contains_key("map.tmx"), "the studio exported no map");
            ensure!(
                ours == theirs,
                "the studio's export is not the command line's of {}",
                project.display()
            );
        }
        Ok(())
    }
}

fn files_in(folder: &Path) -> Result<BTreeMap<String, Vec<u8>>> {
    let file = |entry: fs::DirEntry| {
        Ok((entry.file_name().display().to_string(), fs::read(entry.path())?))
    };
    fs::read_dir(folder)?.map(|entry| file(entry?)).collect()
}

/// Where screenshots are left, for a person to look at.
fn screenshots() -> Result<PathBuf> {
    let folder = shell::target().join("screenshots");
    fs::create_dir_all(&folder)?;
    Ok(folder)
}
