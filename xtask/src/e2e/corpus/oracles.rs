//! Our layouts against the published tables, and `convert` against other tools' own output.

use std::{collections::BTreeMap, fs, process::Command};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, de::DeserializeOwned};
use tilewright::{Corner, Shape};
use tilewright_art::{Image, Layout, Sheet, SheetOptions};

use super::sheets::picture;
use crate::shell::{Run, corpus, tilewright};

#[derive(Deserialize)]
struct Pair {
    input: String,
    from: String,
    tile: (u32, u32),
    cut: (u32, u32),
    to: String,
    expected: String,
}

#[derive(Deserialize)]
struct Tables {
    grids: BTreeMap<String, Grid>,
    quarter_sources: BTreeMap<String, QuarterSource>,
}

#[derive(Deserialize)]
struct Grid {
    kind: String,
    cells: Vec<Vec<Option<u8>>>,
}

/// Where the NW, NE, SW and SE quarters come from, in half tiles.
type Quarters = [(u8, u8); 4];

#[derive(Deserialize)]
struct QuarterSource {
    by_mask: Option<BTreeMap<u8, Quarters>>,
    by_case: Option<BTreeMap<String, Quarters>>,
}

fn load<T: DeserializeOwned>(path: &str) -> Result<T> {
    Ok(serde_json::from_slice(&fs::read(corpus(path)?)?)?)
}

pub(super) fn pairs() -> Result<()> {
    let (program, folder, scratch) = (tilewright()?, corpus("sheets")?, tempfile::tempdir()?);
    let pairs: Vec<Pair> = load("sheets/pairs.json")?;
    ensure!(!pairs.is_empty(), "pairs.json lists no pairs");
    for Pair { input, from, tile, cut, to, expected } in &pairs {
        let output = scratch.path().join(expected);
        let flags = format!(
            "--layout {from} --tile {}x{} --cut {},{} --to {to} -o",
            tile.0, tile.1, cut.0, cut.1
        );
        Command::new(&program)
            .arg("convert")
            .arg(folder.join(input))
            .args(flags.split(' '))
            .arg(&output)
            .read()?;
        let (ours, theirs) = (picture(&output)?, picture(&folder.join(expected))?);
        let mut pixels = ours.pixels().iter().zip(theirs.pixels());
        let is_same =
            ours.size() == theirs.size() && pixels.all(|(a, b)| a == b || a[3] == 0 && b[3] == 0);
        ensure!(is_same, "{input} converted to {to} is not {expected}");
    }
    println!("convert matches {} pairs from other tools, pixel for pixel", pairs.len());
    Ok(())
}

pub(super) fn tables() -> Result<()> {
    let Tables { grids, quarter_sources } = load("layouts/layouts.json")?;
    for (name, grid) in &grids {
        compare(name, |shape| grid.quarters(shape))?;
    }
    for (name, source) in &quarter_sources {
        compare(name, |shape| source.quarters(shape))?;
    }
    println!("{} layouts match the published tables", grids.len() + quarter_sources.len());
    Ok(())
}

/// Reads a sheet of 2 px tiles in which each pixel tells where it was.
fn compare(name: &str, published: impl Fn(Shape) -> Option<Quarters>) -> Result<()> {
    let layout = Layout::named(name)?;
    let (width, height) = (2 * layout.size().0, 2 * layout.size().1);
    let pixels = (0..height).flat_map(|y| (0..width).flat_map(move |x| [x as u8, y as u8, 0, 255]));
    let image = Image::from_rgba(pixels.collect(), width, height)?;
    let sheet = Sheet::read(&image.into(), &SheetOptions::default().layout(layout).tile(2, 2))?;
    let set = &sheet.frames()[0];
    for shape in set.tiling().shapes() {
        let ours =
            set.tile(shape).context("a tile is missing")?.pixels().iter().map(|it| (it[0], it[1]));
        let theirs = published(shape).with_context(|| format!("{name} has no {shape:?}"))?;
        ensure!(ours.eq(theirs), "{name}: {shape:?} is not made as the table says");
    }
    Ok(())
}

impl Grid {
    fn quarters(&self, shape: Shape) -> Option<Quarters> {
        let mask = match shape {
            Shape::Blob(tile) if self.kind == "sides" => tile.mask().bits() & 85,
            Shape::Blob(tile) => tile.mask().bits(),
            Shape::Dual(vertex) => {
                let bits = Corner::ALL.into_iter().zip([2, 8, 32, 128]);
                bits.filter(|it| vertex.has(it.0)).map(|it| it.1).sum()
            }
            Shape::Single => return None,
            Shape::Hex(_) | Shape::HexDual(_) => return None,
            _ => return None,
        };
        let at = self.cells.iter().flatten().position(|&cell| cell == Some(mask))?;
        let (x, y) = (2 * (at % self.cells[0].len()) as u8, 2 * (at / self.cells[0].len()) as u8);
        Some([(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)])
    }
}

impl QuarterSource {
    fn quarters(&self, shape: Shape) -> Option<Quarters> {
        let Shape::Blob(tile) = shape else { return None };
        let mask = tile.mask().bits();
        let Some(by_case) = &self.by_case else {
            return self.by_mask.as_ref()?.get(&mask).copied();
        };
        let mut quarters = Quarters::default();
        for (at, bits) in
            [[1, 64, 128], [1, 4, 2], [16, 64, 32], [16, 4, 8]].into_iter().enumerate()
        {
            let case = match bits.map(|bit| mask & bit != 0) {
                [false, false, _] => "outer",
                [false, true, _] => "h_edge",
                [true, false, _] => "v_edge",
                [true, true, false] => "inner",
                [true, true, true] => "fill",
            };
            quarters[at] = by_case.get(case)?[at];
        }
        Some(quarters)
    }
}
