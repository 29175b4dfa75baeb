//! A project on each grid, and how it must look on a black screen once a cell is painted.

use std::{fs, path::PathBuf, process::Command};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use tilewright::{GridKind, Map, Terrain};
use tilewright_art::{Art, Picture};
use tilewright_project::{Loader, demo};

use crate::shell::Run;

/// A translucent prop that is not square, at every turn.
const RULE: &str = r#"
[[rule]]
name = "litter"
layer = "ground"
pattern = ["?"]
sheet = "wall.png"
size = [2, 1]
mirror = "x"
turn = true
matches = "random"
opacity = 0.5
chance = 0.03
"#;

/// The frames of the starters' water.
const FRAMES: usize = 4;

pub(super) struct Painted {
    pub(super) grid: GridKind,
    folder: TempDir,
    /// The pixel of the picture to paint the first material at.
    pub(super) click: (u32, u32),
    /// Each frame afterwards, as RGB.
    frames: Vec<Vec<u8>>,
}

impl Painted {
    pub(super) fn on_every_grid() -> Result<Vec<Self>> {
        GridKind::ALL.iter().map(|&grid| Self::new(grid)).collect()
    }

    fn new(grid: GridKind) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        for &(name, bytes) in demo::on_grid(grid) {
            let extra = if name == demo::PROJECT { RULE } else { "" };
            fs::write(folder.path().join(name), [bytes, extra.as_bytes()].concat())?;
        }
        let read = &mut |path: &str| fs::read(folder.path().join(path));
        let project = Loader::new().project(demo::PROJECT).load(read)?;
        let layers = project.level().layers().iter().map(|layer| layer.map().clone());
        let (art, mut maps) = (project.art(), Vec::from_iter(layers));

        let grass = maps[0].materials().id("grass");
        let lawn = maps[0].bounds().cells().find(|&(x, y)| maps[0].get(x, y) == grass);
        let ((x, y), unpainted) = (lawn.context("there is no grass")?, on_black(art, &maps, 0)?);
        maps[0].set(x, y, 1)?;
        let frames = (0..FRAMES).map(|frame| on_black(art, &maps, frame));
        let frames = frames.collect::<Result<Vec<_>>>()?;
        ensure!(!is_near(&unpainted, &frames[0]), "painting does not show on the {grid} grid");

        let (bounds, (x, y)) =
            (art.projection().bounds(maps[0].bounds()), art.projection().centre(x, y));
        let click = ((x - i64::from(bounds.x)) as u32, (y - i64::from(bounds.y)) as u32);
        Ok(Self { grid, folder, click, frames })
    }

    pub(super) fn project(&self) -> PathBuf {
        self.folder.path().join(demo::PROJECT)
    }

    pub(super) fn is_shown_by(&self, rgb: &[u8]) -> bool {
        self.frames.iter().any(|frame| is_near(frame, rgb))
    }

    /// Runs a program that takes the project and the click, and writes the picture.
    pub(super) fn check(&self, mut program: Command) -> Result<()> {
        program.arg(self.project()).args([self.click.0, self.click.1].map(|at| at.to_string()));
        let is_right = self.is_shown_by(&program.read_bytes()?);
        ensure!(is_right, "{program:?} does not draw the {} grid as `render` does", self.grid);
        Ok(())
    }
}

fn on_black(art: &Art, maps: &[Map], frame: usize) -> Result<Vec<u8>> {
    let picture = Picture::new(art, maps, maps[0].bounds()).frame(frame).to_image()?;
    let dimmed = |&[red, green, blue, alpha]: &[u8; 4]| {
        [red, green, blue].map(|it| (u16::from(it) * u16::from(alpha) / 255) as u8)
    };
    Ok(picture.pixels().iter().flat_map(dimmed).collect())
}

/// Each translucent decal may be rounded the other way.
fn is_near(a: &[u8], b: &[u8]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.abs_diff(*b) <= 4)
}
