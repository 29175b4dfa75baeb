//! The pictures of layouts, of sets made from less art, and of `check` at work.

use std::fs;

use anyhow::Result;
use tilewright::Rect;
use tilewright_art::{Edging, Image, Layout, Report, Sheet, SheetOptions, Symmetry, TileSet};
use tilewright_project::demo;

use super::{PAPER, fill_clear, save};
use crate::shell::root;

pub(super) fn draw() -> Result<()> {
    fs::create_dir_all(root().join("docs/images/layouts"))?;
    for layout in Layout::all() {
        // With gaps between the tiles, so that each can be told from the next.
        let template = layout.template(24, 24)?;
        let (columns, rows) = layout.size();
        let mut spaced = Image::new(26 * columns + 2, 26 * rows + 2)?;
        spaced.pixels_mut().fill(PAPER);
        for (x, y) in Rect::new(0, 0, columns, rows).cells() {
            let mut tile = template.crop(Rect::new(24 * x, 24 * y, 24, 24))?;
            if tile.pixels().iter().any(|pixel| pixel[3] > 0) {
                fill_clear(&mut tile, [255, 214, 140, 255]);
                spaced.paste(&tile, 2 + 26 * x, 2 + 26 * y);
            }
        }
        save(&format!("layouts/{layout}.png"), &spaced)?;
    }

    let island = Layout::named("island-plus")?;
    save("template.png", &in_a_row(&[island.template(16, 16)?])?)?;

    let wall = Image::from_png(&demo::read("wall.png")?)?;
    let sheet = Sheet::bake(&wall.clone().into(), &SheetOptions::default())?;
    let godot = sheet.convert(&Layout::named("godot")?, 0)?.image;
    save("convert.png", &in_a_row(&[wall.clone(), godot])?)?;

    let art = |name, area| anyhow::Ok(Image::from_png(&demo::read(name)?)?.crop(area)?);
    let fill = art("path.png", Rect::new(48, 48, 16, 16))?;
    let turf = art("grass.png", Rect::new(32, 48, 16, 6))?;
    let made = |edging| anyhow::Ok(TileSet::from_fill(&fill, &edging)?.convert(&island, 0)?.image);
    let (outlined, edged) =
        (made(Edging::default())?, made(Edging::default().strip(turf.clone()))?);
    save("make-fill.png", &in_a_row(&[fill.clone(), outlined, turf, edged])?)?;

    let pieces =
        [(48, 48), (32, 48), (0, 0), (64, 0)].map(|(x, y)| art("sand.png", Rect::new(x, y, 8, 8)));
    let mut row = pieces.into_iter().collect::<Result<Vec<_>>>()?;
    row.push(TileSet::from_pieces(&row, Symmetry::Turn)?.convert(&island, 0)?.image);
    save("make-pieces.png", &in_a_row(&row)?)?;

    // A top edge two pixels too low, and an inner corner painted out.
    let mut spoilt = Image::from_png(&demo::read("sand.png")?)?;
    spoilt.paste(&spoilt.crop(Rect::new(32, 48, 16, 7))?, 32, 50);
    spoilt.paste(&Image::new(16, 2)?, 32, 48);
    spoilt.paste(&spoilt.crop(Rect::new(56, 56, 8, 8))?, 72, 8);
    let options = SheetOptions::default().layout(Layout::default());
    save("check.png", &Report::check(&spoilt.into(), &options)?.picture()?)
}

pub(super) fn in_a_row(images: &[Image]) -> Result<Image> {
    const GAP: u32 = 6;
    let width: u32 = images.iter().map(|image| image.width() + GAP).sum();
    let height = images.iter().map(Image::height).max().unwrap_or(0);
    let (mut row, mut x) = (Image::new(width + GAP, height + 2 * GAP)?, GAP);
    for image in images {
        row.paste(image, x as i32, GAP as i32);
        x += image.width() + GAP;
    }
    fill_clear(&mut row, PAPER);
    Ok(row.scaled(3)?)
}
