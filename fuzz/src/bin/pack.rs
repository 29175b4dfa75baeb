//! Scanning a pack: tiles of sound art in any arrangement, on any grid.
#![no_main]

use std::sync::LazyLock;

use tilewright::Rect;
use tilewright_art::{Image, Layout, Report, Scan, SheetOptions, Source};

const TILE: u32 = 8;

/// Noise would never get past the search for a grid, so the input picks tiles and not pixels.
static TILES: LazyLock<Image> = LazyLock::new(|| {
    Layout::named("godot").and_then(|layout| layout.template(TILE, TILE)).expect("it is built in")
});

fn pack(bytes: &[u8]) -> Option<(Source, SheetOptions)> {
    let [columns, grid, picks @ ..] = bytes else { return None };
    let (columns, picks) = (1 + u32::from(columns % 16), &picks[..picks.len().min(192)]);
    let [margin, spacing, spare] = [0, 2, 4].map(|bit| u32::from(grid >> bit & 3));
    let place = |tiles: u32| margin + tiles * (TILE + spacing);
    let rows = (picks.len() as u32).div_ceil(columns);
    let mut image = Image::new(place(columns) + spare, place(rows) + spare).ok()?;
    for (at, &pick) in (0..).zip(picks) {
        let (x, y) = (u32::from(pick % 12) * TILE, u32::from(pick / 12 % 4) * TILE);
        let mut tile = TILES.crop(Rect::new(x as i32, y as i32, TILE, TILE)).ok()?;
        tile.pixels_mut().iter_mut().for_each(|it| it[..3].rotate_left(usize::from(pick / 96)));
        image.paste(&tile, place(at % columns) as i32, place(at / columns) as i32);
    }
    let options = SheetOptions::default();
    Some((image.into(), if grid & 64 == 0 { options } else { options.tile(TILE, TILE) }))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((source, options)) = pack(bytes) else { return };
    let Ok(scan) = Scan::new(&source, &options) else { return };
    scan.picture(&source).expect("what was found can be drawn");
    for block in scan.blocks() {
        Report::check(&source, block.options()).expect("what was found can be read");
    }
});
