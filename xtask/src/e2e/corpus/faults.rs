//! How often `check` is right, on real sheets with and without faults planted in them.

use anyhow::{Result, ensure};
use tilewright::{Corner, Rect, Shape, Side};
use tilewright_art::{Fault, Image, Report, SheetOptions};

use super::sheets::RealSheet;
use crate::e2e::dice::Dice;

/// Of each kind, in each block.
const PLANTINGS: usize = 12;

/// A finished tile in a real sheet.
#[derive(Clone, Copy)]
struct Drawn {
    shape: Shape,
    area: Rect,
}

/// Spoils a sheet, and says which tiles it touched.
type Plant = fn(&mut Image, &[Drawn], &mut Dice) -> Result<Vec<Rect>>;

pub(super) fn run(sheets: &[RealSheet]) -> Result<()> {
    let mut sound = Vec::new();
    let mut failed = Vec::new();
    for sheet in sheets {
        for reading in &sheet.readings {
            let report = Report::check(&sheet.image.clone().into(), reading)?;
            match report.findings() {
                [] => sound.push((sheet, reading)),
                _ => failed.push(sheet.name),
            }
        }
    }
    let all = sound.len() + failed.len();
    println!("check fails {} of {all} untouched blocks: {}", failed.len(), failed.join(", "));

    // Only sheets that pass are spoilt, so that any finding is the planted fault's doing.
    let kinds: [(&str, Plant); 3] =
        [("swapped pair", swap), ("blanked tile", blank), ("shifted edge", shift)];
    let mut is_met = failed.len() * 10 <= all;
    for (kind, plant) in kinds {
        let (mut dice, mut planted, mut found, mut placed) = (Dice(1), 0, 0, 0);
        for &(sheet, reading) in &sound {
            let tiles = drawn_tiles(reading);
            for _ in 0..PLANTINGS {
                let mut image = sheet.image.clone();
                let touched = plant(&mut image, &tiles, &mut dice)?;
                if image == sheet.image {
                    continue;
                }
                let report = Report::check(&image.into(), reading)?;
                let mut places = report.findings().iter().map(|finding| finding.pixels);
                planted += 1;
                found += usize::from(!report.findings().is_empty());
                placed +=
                    usize::from(places.any(|it| touched.iter().any(|tile| tile.encloses(it))));
            }
        }
        println!("{kind}: check finds {found} of {planted}, and points into the tile for {placed}");
        is_met &= found * 10 >= planted * 9;
    }
    ensure!(is_met, "check must find 9 planted faults in 10, and fail at most 1 real sheet in 10");
    Ok(())
}

/// One real sheet needs an off-centre cut, which `check` must come to by itself.
pub(super) fn proposed_cut(sheets: &[RealSheet]) -> Result<()> {
    let sheet = sheets.iter().find(|sheet| sheet.name == "webtyler_margin");
    let RealSheet { image, readings, .. } = sheet.expect("it is in the manifest");
    let report = Report::check(&image.clone().into(), &SheetOptions::default())?;
    let faults: Vec<_> = report.findings().iter().map(|finding| finding.fault).collect();
    let wanted = readings[0].get_cut();
    let is_right =
        matches!(faults[..], [Fault::CrossesCut { better, .. }] if Some(better) == wanted);
    ensure!(is_right, "check proposes {faults:?}, not {wanted:?}");
    println!("check proposes the cut that the artist's own tool uses");
    Ok(())
}

fn drawn_tiles(reading: &SheetOptions) -> Vec<Drawn> {
    let layout = reading.get_layout().expect("every reading names its layout");
    let ((width, height), (left, top)) =
        (reading.get_tile().unwrap_or_default(), reading.get_at().unwrap_or_default());
    let drawn = |shape| {
        let (cell, columns) = (layout.index_of(shape)?, layout.size().0);
        let (x, y) = (left + cell % columns * width, top + cell / columns * height);
        Some(Drawn { shape, area: Rect::new(x as i32, y as i32, width, height) })
    };
    let mut tiles: Vec<Drawn> = layout.tiling().shapes().filter_map(drawn).collect();
    tiles.sort_by_key(|tile| (tile.area.y, tile.area.x));
    tiles.dedup_by_key(|tile| tile.area);
    tiles
}

fn swap(image: &mut Image, tiles: &[Drawn], dice: &mut Dice) -> Result<Vec<Rect>> {
    let (a, b) = (dice.pick(tiles).area, dice.pick(tiles).area);
    let (first, second) = (image.crop(a)?, image.crop(b)?);
    image.paste(&first, b.x, b.y);
    image.paste(&second, a.x, a.y);
    Ok(vec![a, b])
}

fn blank(image: &mut Image, tiles: &[Drawn], dice: &mut Dice) -> Result<Vec<Rect>> {
    let area = dice.pick(tiles).area;
    image.paste(&Image::new(area.width, area.height)?, area.x, area.y);
    Ok(vec![area])
}

/// Moves an edge that runs on into another tile 2 px inwards or outwards, with all that lies behind
/// it. The last row is repeated into the gap.
fn shift(image: &mut Image, tiles: &[Drawn], dice: &mut Dice) -> Result<Vec<Rect>> {
    let has_edge = |&(tile, side): &(Drawn, Side)| {
        let ends =
            Corner::ALL.into_iter().filter(|it| it.sides().0 == side || it.sides().1 == side);
        match tile.shape {
            Shape::Blob(tile) => {
                let runs_on =
                    |it: Corner| tile.connects(it.sides().0) || tile.connects(it.sides().1);
                !tile.connects(side) && ends.clone().any(runs_on)
            }
            Shape::Dual(vertex) => ends.clone().all(|corner| !vertex.has(corner)),
            Shape::Single => false,
            Shape::Hex(_) | Shape::HexDual(_) => false,
            _ => false,
        }
    };
    let edges = tiles.iter().flat_map(|&tile| Side::ALL.map(|side| (tile, side))).filter(has_edge);
    let (Drawn { shape, area }, side) = dice.pick(&edges.collect::<Vec<_>>());
    let (old, (dx, dy), step) = (image.crop(area)?, side.offset(), dice.pick(&[2, -2]));
    let (width, height) = (area.width as i32, area.height as i32);
    let mut new = old.clone();
    for (x, y) in Rect::new(0, 0, area.width, area.height).cells() {
        let is_near = (2 * x + 1 - width) * dx + (2 * y + 1 - height) * dy > 0;
        if is_near || matches!(shape, Shape::Dual(_)) {
            let from = ((x + dx * step).clamp(0, width - 1), (y + dy * step).clamp(0, height - 1));
            new.pixels_mut()[(y * width + x) as usize] = old.row(from.1 as u32)[from.0 as usize];
        }
    }
    image.paste(&new, area.x, area.y);
    Ok(vec![area])
}
