//! A folder of real maps and art, with what the command line makes of them.

use std::{fs, path::Path, process::Command};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use tilewright::{Grid, Rect};
use tilewright_art::Image;
use tilewright_project::{Loader, demo};

use crate::shell::{self, Run, corpus};

const MAPS: [(&str, &str); 3] =
    [("Paris_0_256", "empty"), ("maze512-1-0", "wrap"), ("Berlin_0_1024", "extend")];

/// The part of Paris that is drawn. Its width is a whole number of chunks, and its height is not.
const QUARTER: Rect = Rect::new(90, 100, 64, 43);

pub(super) struct Scene {
    folder: TempDir,
    tilewright: std::path::PathBuf,
    /// The arguments of a `mirror` program, and what it must write.
    cases: Vec<(String, Vec<u8>)>,
}

impl Scene {
    pub(super) fn new() -> Result<Self> {
        let (folder, tilewright) = (tempfile::tempdir()?, shell::tilewright()?);
        let mut scene = Self { folder, tilewright, cases: Vec::new() };
        // Before there is a project file, which the command line would find.
        let grids = MAPS.iter().map(|(name, edge)| scene.add_map(name, edge));
        let grids = grids.collect::<Result<Vec<_>>>()?;
        scene.add_art()?;
        scene.add_project(&grids[0])?;
        Ok(scene)
    }

    pub(super) fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Runs every case through a binding's `mirror` program, and says how many there were.
    pub(super) fn compare(&self, mirror: impl Fn(&str) -> Command) -> Result<usize> {
        for (arguments, expected) in &self.cases {
            let mut command = mirror(arguments);
            let found =
                command.current_dir(self.folder()).args(arguments.split(' ')).read_bytes()?;
            ensure!(found == *expected, "{command:?} does not give the command line's result");
        }
        Ok(self.cases.len())
    }

    /// The picture that the command line draws in `folder`, with `arguments` split at spaces.
    pub(super) fn picture(&self, folder: &Path, arguments: &str) -> Result<Image> {
        Ok(Image::from_png(&self.run(folder, &format!("{arguments} -o -"))?)?)
    }

    pub(super) fn run(&self, folder: &Path, arguments: &str) -> Result<Vec<u8>> {
        Command::new(&self.tilewright).current_dir(folder).args(arguments.split(' ')).read_bytes()
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<()> {
        Ok(fs::write(self.folder().join(name), bytes)?)
    }

    fn add_map(&mut self, name: &str, edge: &str) -> Result<Grid> {
        let file = format!("{name}.map");
        let bytes = fs::read(corpus(&format!("formats/data/movingai/{file}"))?)?;
        let level = Loader::new().map(&file).load_level(&mut |_: &str| Ok(bytes.clone()))?;
        let grid = level.only_layer()?.map().grid().clone();
        self.write(&file, bytes)?;
        self.write(name, grid.as_slice())?;
        for numbering in ["tile", "mask", "godot"] {
            let csv =
                self.run(self.folder(), &format!("solve {file} --edge {edge} --as {numbering}"))?;
            let (width, height) = (grid.width(), grid.height());
            self.cases.push((format!("solve {name} {width} {height} {edge} {numbering}"), csv));
        }
        Ok(grid)
    }

    fn add_art(&mut self) -> Result<()> {
        for (file, bytes) in demo::FILES {
            let Some(name) = file.strip_suffix(".png") else { continue };
            self.write(file, bytes)?;
            let image = match name {
                "path" => self.convert(file, "dual-grid", 0)?,
                _ => Image::from_png(bytes)?,
            };
            self.write(file, image.to_png()?)?;
            self.write(&format!("{name}.rgba"), image.as_bytes())?;
        }
        for (layout, extrude) in [("godot", 0), ("ascending-8x6", 2), ("rpgmaker-a2", 0)] {
            let sheet = self.convert("grass.png", layout, extrude)?;
            self.cases.push((format!("bake {layout} {extrude}"), sheet.as_bytes().to_vec()));
        }
        Ok(())
    }

    fn convert(&self, file: &str, layout: &str, extrude: u32) -> Result<Image> {
        let arguments =
            format!("convert {file} --layout binary16 --to {layout} --extrude {extrude}");
        self.picture(self.folder(), &arguments)
    }

    /// Paints the blocks and streets of a real city in patches of every material.
    fn add_project(&mut self, city: &Grid) -> Result<()> {
        const SYMBOLS: &[u8] = b".~:g=#T";
        let cell = |(x, y): (i32, i32)| {
            let is_built = city.get(x, y).context("the map is too small")? != 0;
            let patch = if is_built { [5, 3, 5, 0, 6] } else { [3, 1, 4, 2, 3] };
            Ok(patch[(x / 7 + y / 6 * 2) as usize % 5])
        };
        let cells = QUARTER.cells().map(cell).collect::<Result<Vec<u8>>>()?;
        let spelt: Vec<u8> = cells.iter().map(|&cell| SYMBOLS[usize::from(cell)]).collect();
        self.write(
            "scene.txt",
            spelt.chunks(QUARTER.width as usize).collect::<Vec<_>>().join(&b'\n'),
        )?;
        self.write("scene", cells)?;
        self.write(demo::PROJECT, include_str!("scene.toml"))?;

        let size = format!("{} {}", QUARTER.width, QUARTER.height);
        for (plane, name) in [(2, "sand"), (3, "grass")] {
            let csv = self.run(self.folder(), &format!("solve scene.txt --material {name}"))?;
            self.cases.push((format!("solve scene {size} empty tile {plane}"), csv));
        }
        let picture = self.third_frame()?;
        for how in ["sprites", "quads", "edits", "chunks"] {
            self.cases.push((format!("draw scene {size} {how} 250"), picture.as_bytes().to_vec()));
        }
        Ok(())
    }

    /// The project as it looks after 250 ms.
    pub(super) fn third_frame(&self) -> Result<Image> {
        self.picture(self.folder(), "render --frame 2")
    }
}
