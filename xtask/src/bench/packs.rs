//! Scanning a large pack, and large pictures that are none.

use std::hint::black_box;

use anyhow::{Result, ensure};
use tilewright::Rect;
use tilewright_art::{Image, Layout, Scan, Sheet, SheetOptions, Source};
use tilewright_project::demo;

use super::{Row, maps::hash, timing::quickest};

const SIDE: u32 = 2048;
/// The columns and rows that each block of the pack is given.
const PLOT: (u32, u32) = (16, 8);
const LAYOUTS: [&str; 4] = ["box-hole-2x2", "godot", "island-plus", "box-hole-3x3"];

pub(super) fn rows() -> Result<Vec<Row>> {
    let (pack, count) = pack()?;
    let noise = painted(|x, y| hash(x, y).to_le_bytes())?;
    let wave = |at: f32| (127.0 + 110.0 * at.sin()) as u8;
    let photograph = painted(|x, y| {
        let (grain, x, y) = (hash(x, y) as u8 % 8, x as f32 / 170.0, y as f32 / 90.0);
        [x + y.cos(), y + 2.0 * x.sin(), x * y / 9.0, 0.0].map(|it| wave(it) + grain)
    })?;

    let pictures = [("pack", pack, count), ("noise", noise, 0), ("grainy gradient", photograph, 0)];
    let row = |(what, picture, count): (&str, Image, usize)| {
        let (png, unknown) = (picture.to_png()?, SheetOptions::default());
        let source = Source::decode(&png)?;
        let found = Scan::new(&source, &unknown)?.blocks().len();
        ensure!(found == count, "the {what} has {count} terrains, but {found} were found");
        let [decode, scan] = quickest([&mut || drop(black_box(Source::decode(&png))), &mut || {
            drop(black_box(Scan::new(&source, &unknown)))
        }]);
        let name = format!("scan, {SIDE}x{SIDE} {what}: time over decoding the PNG");
        Ok(Row::at_most(name, scan / decode, 100.0))
    };
    pictures.into_iter().map(row).collect()
}

/// The demo's wall in many colours and layouts, among props, and how many terrains that makes.
fn pack() -> Result<(Image, usize)> {
    let wall = Source::decode(&demo::read("wall.png")?)?;
    let wall = Sheet::bake(&wall, &SheetOptions::default())?;
    let (tile, _) = wall.frames()[0].tile_size();
    let mut pack = painted(|x, y| hash(x / 4, y / 4).to_le_bytes().map(|it| it & 0xC0))?;
    let [across, down] = [PLOT.0, PLOT.1].map(|tiles| tiles * tile);
    for (at, pixel) in (0..).zip(pack.pixels_mut()) {
        let (x, y) = (at % SIDE, at / SIDE);
        let from_centre = |at: u32| (2 * (at % tile) + 1).abs_diff(tile).pow(2);
        if from_centre(x) + from_centre(y) > tile * tile / 3 + hash(x / tile, y / tile) % 100 {
            *pixel = [0; 4];
        }
    }

    let plots = Rect::new(0, 0, SIDE / across, SIDE / down);
    for ((x, y), name) in plots.cells().zip(LAYOUTS.iter().cycle()) {
        let mut block = wall.convert(&Layout::named(name)?, 0)?.image;
        let [red, green, blue, _] = hash(x as u32, y as u32).to_le_bytes().map(|it| it / 3);
        let tinted = |[r, g, b, a]: [u8; 4]| [r / 2 + red, g / 2 + green, b / 2 + blue, a];
        block.pixels_mut().iter_mut().for_each(|pixel| *pixel = tinted(*pixel));
        pack.paste(&block, x * across as i32, y * down as i32);
    }
    Ok((pack, plots.area() as usize))
}

/// An opaque picture of the full size.
fn painted(colour: impl Fn(u32, u32) -> [u8; 4]) -> Result<Image> {
    let pixels = (0..SIDE * SIDE).map(|at| colour(at % SIDE, at / SIDE));
    Ok(Image::from_rgba(pixels.flat_map(|[r, g, b, _]| [r, g, b, u8::MAX]).collect(), SIDE, SIDE)?)
}
