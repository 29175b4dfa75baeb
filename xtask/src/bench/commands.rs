//! The command line as whole processes: against Tiled, against `cat`, and against itself on a
//! larger map.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use tilewright::{Grid, GridKind};
use tilewright_art::Image;
use tilewright_project::demo;

use super::{Row, job, maps, timing::quickest};
use crate::shell::{self, Run, tiled};

const SHEETS: [(&str, &str); 3] = [("#", "wall.png"), ("g", "grass.png"), (":", "sand.png")];

struct Bench {
    folder: TempDir,
    binary: PathBuf,
    grid: GridKind,
}

/// Our speed over a rival's, and the size of our file over theirs.
struct Race {
    speed: f64,
    sizes: f64,
}

impl Bench {
    fn new() -> Result<Self> {
        Ok(Self { folder: super::scratch()?, binary: shell::tilewright()?, grid: GridKind::Square })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write_map(&self, name: &str, grid: &Grid) -> Result<()> {
        Ok(fs::write(self.path(name), maps::text(grid))?)
    }

    /// The built-in sheets, as they are or with grain that takes them far past 256 colours.
    fn write_sheets(&self, true_colour: bool) -> Result<()> {
        for (_, name) in SHEETS {
            let mut sheet = Image::from_png(&demo::read_on(self.grid, name)?)?;
            for (at, pixel) in
                (0..).zip(sheet.pixels_mut()).filter(|(_, pixel)| true_colour && pixel[3] > 0)
            {
                pixel
                    .iter_mut()
                    .zip(&maps::hash(at, 1).to_le_bytes()[..3])
                    .for_each(|(channel, grain)| *channel ^= grain & 7);
            }
            fs::write(self.path(name), sheet.to_png()?)?;
        }
        Ok(())
    }

    fn tilewright(&self, arguments: &str) -> Command {
        let mut command = Command::new(&self.binary);
        command.current_dir(self.folder.path()).args(arguments.split_whitespace());
        if arguments.starts_with("render") || arguments.starts_with("export") {
            command.args(SHEETS.map(|(value, name)| format!("--sheet={value}={name}"))).args([
                "--layout=binary16",
                "--grid",
                self.grid.name(),
            ]);
        }
        command
    }

    /// Draws `map.txt`, and has `tmxrasterizer` draw its export. The two must agree.
    fn race_rasterizer(&self, kind: &str) -> Result<Race> {
        self.tilewright("export map.txt --to tiled --force -o tiled").read()?;
        let map = fs::read_dir(self.path("tiled"))?
            .flatten()
            .map(|entry| entry.path())
            .find(|path| path.extension() == Some("tmx".as_ref()));
        let (ours, theirs) = (self.path("ours.png"), self.path("theirs.png"));
        let mut rasterizer = tiled("tmxrasterizer-new");
        rasterizer.arg("--no-smoothing").arg(map.context("the export has no map")?).arg(&theirs);

        let (mut render, mut rasterize) =
            (job(self.tilewright("render map.txt -o ours.png"))?, job(rasterizer)?);
        ensure!(same_pixels(&ours, &theirs)?, "tmxrasterizer draws the {kind} map differently");
        let [our_time, their_time] = quickest([&mut render, &mut rasterize]);
        let sizes = fs::metadata(ours)?.len() as f64 / fs::metadata(theirs)?.len() as f64;
        Ok(Race { speed: their_time / our_time, sizes })
    }

    /// The most memory that a run held at once, as GNU time reports it.
    fn peak_mib(&self, arguments: &str) -> Result<f64> {
        let (ours, mut time) = (self.tilewright(arguments), Command::new("time"));
        time.current_dir(self.folder.path())
            .args(["-f", "%M", "-o", "peak"])
            .arg(ours.get_program())
            .args(ours.get_args())
            .read()?;
        Ok(fs::read_to_string(self.path("peak"))?
            .trim()
            .parse::<f64>()
            .context("GNU time is needed")?
            / 1024.0)
    }
}

fn same_pixels(a: &Path, b: &Path) -> Result<bool> {
    let [a, b] = [a, b].map(|path| anyhow::Ok(Image::from_png(&fs::read(path)?)?));
    let (a, b) = (a?, b?);
    Ok(a.size() == b.size()
        && a.pixels().iter().zip(b.pixels()).all(|(a, b)| a == b || (a[3], b[3]) == (0, 0)))
}

pub(super) fn render_rows() -> Result<Vec<Row>> {
    let (bench, mut rows) = (Bench::new()?, Vec::new());
    for (art, true_colour, speed, size) in
        [("indexed", false, 35.0, 1.0), ("true-colour", true, 8.0, 1.5)]
    {
        bench.write_sheets(true_colour)?;
        for (kind, generate) in maps::KINDS {
            bench.write_map("map.txt", &generate(256, 3))?;
            let Race { speed: ours, sizes } = bench.race_rasterizer(kind)?;
            rows.push(
                Row::at_least(
                    format!("`render` 256², {art} art, {kind}: speed over `tmxrasterizer`"),
                    ours,
                    speed,
                )
                .headline(
                    (!true_colour && kind == "cave")
                        .then_some("render, over Tiled's tmxrasterizer"),
                ),
            );
            rows.push(Row::at_most(
                format!("`render` 256², {art} art, {kind}: file size over `tmxrasterizer`'s"),
                sizes,
                size,
            ));
        }
        bench.write_map("map.txt", &maps::noise(1024, 3))?;
        let peak = bench.peak_mib("render map.txt -o ours.png")?;
        rows.push(Row::at_most(
            format!("`render` 1024², {art} art: peak memory over 64 MiB"),
            peak / 64.0,
            1.0,
        ));
    }
    Ok(rows)
}

pub(super) fn isometric_rows() -> Result<Vec<Row>> {
    let bench = Bench { grid: GridKind::Isometric, ..Bench::new()? };
    bench.write_sheets(false)?;
    bench.write_map("map.txt", &maps::cave(192, 3))?;
    let Race { speed, .. } = bench.race_rasterizer("isometric")?;
    bench.write_map("map.txt", &maps::noise(1024, 3))?;
    let peak = bench.peak_mib("render map.txt -o ours.png")?;
    Ok(vec![
        Row::at_least("`render` 192², isometric, cave: speed over `tmxrasterizer`", speed, 10.0)
            .headline("Isometric render, over tmxrasterizer"),
        Row::at_most("`render` 1024², isometric: peak memory over 64 MiB", peak / 64.0, 1.0),
    ])
}

pub(super) fn csv_rows() -> Result<Vec<Row>> {
    let (bench, mut rows) = (Bench::new()?, Vec::new());
    for (kind, generate) in maps::KINDS {
        bench.write_map("map.txt", &generate(4096, 3))?;
        let mut solve = job(bench.tilewright("solve map.txt -o map.csv"))?;
        let cat = || {
            let mut cat = Command::new("cat");
            cat.args([bench.path("map.txt"), bench.path("map.csv")])
                .stdout(File::create(bench.path("both"))?)
                .read()
        };
        cat()?;
        let [ours, theirs] =
            quickest([&mut solve, &mut || drop(cat().expect("it ran a moment ago"))]);
        rows.push(Row::at_most(
            format!("`solve` 4096² text to CSV, {kind}: time over `cat`"),
            ours / theirs,
            5.0,
        ));
    }
    Ok(rows)
}

pub(super) fn scaling_rows() -> Result<Vec<Row>> {
    let (bench, mut rows) = (Bench::new()?, Vec::new());
    bench.write_sheets(false)?;
    for (name, rest, side) in [
        ("render", "-o out.png", 512),
        ("solve", "-o out.csv", 2048),
        ("explain", "5 5", 2048),
        ("export", "--to tiled --force -o out", 512),
    ] {
        let larger = (f64::from(side) * 10_f64.sqrt()).round() as u32;
        bench.write_map("small.txt", &maps::cave(side, 3))?;
        bench.write_map("large.txt", &maps::cave(larger, 3))?;
        let [small, large] = ["small", "large"].map(|map| format!("{name} {map}.txt {rest}"));
        let [small_time, large_time] =
            quickest([&mut job(bench.tilewright(&small))?, &mut job(bench.tilewright(&large))?]);
        let memory = bench.peak_mib(&large)? / bench.peak_mib(&small)?;
        rows.push(Row::at_most(
            format!("`{name}` at 10x the cells of {side}²: time a cell"),
            large_time / small_time / 10.0,
            1.5,
        ));
        rows.push(Row::at_most(
            format!("`{name}` at 10x the cells of {side}²: peak memory a cell"),
            memory / 10.0,
            1.0,
        ));
    }
    Ok(rows)
}
