//! Art for the tests, made in code.

use tilewright::{Rect, Shape, Tile, Tiling};
use tilewright_art::{Edging, Image, Layout, Rgba, Sheet, SheetOptions, TileSet};

pub(crate) const RED: Rgba = [200, 30, 30, 255];
pub(crate) const CLEAR: Rgba = [0; 4];

pub(crate) fn layout(name: &str) -> Layout {
    Layout::named(name).unwrap()
}

pub(crate) fn named(name: &str) -> SheetOptions {
    SheetOptions::default().layout(layout(name))
}

pub(crate) fn blob_layouts() -> impl Iterator<Item = &'static Layout> {
    Layout::all().iter().filter(|layout| layout.tiling() == Tiling::Blob)
}

pub(crate) fn blob(byte: u8) -> Shape {
    Shape::Blob(Tile::from_byte(byte).unwrap())
}

pub(crate) fn painted(width: u32, height: u32, colour: impl Fn(u32, u32) -> Rgba) -> Image {
    let pixels = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    Image::from_rgba(pixels.flat_map(|(x, y)| colour(x, y)).collect(), width, height).unwrap()
}

/// Each pixel tells where it was.
pub(crate) fn numbered(width: u32, height: u32) -> Image {
    painted(width, height, |x, y| [x as u8, y as u8, (x >> 8 | y >> 8 << 4) as u8, 255])
}

pub(crate) fn noise(x: u32, y: u32) -> u32 {
    let mixed = (x ^ y.wrapping_mul(0x9E37_79B9)).wrapping_mul(0x85EB_CA6B);
    (mixed ^ mixed >> 15).wrapping_mul(0xC2B2_AE35) >> 8
}

/// Speckled green with a brown outline.
pub(crate) fn grass(width: u32, height: u32) -> TileSet {
    let fill = painted(width, height, |x, y| [60, 130 + (noise(x, y) % 4 * 20) as u8, 50, 255]);
    let edging = Edging::default().colour([70, 40, 20, 255]).inset(width.min(height) / 8);
    TileSet::from_fill(&fill, &edging).unwrap()
}

pub(crate) fn sheet_of(set: &TileSet, name: &str) -> Image {
    set.convert(&layout(name), 0).unwrap().image
}

pub(crate) fn read(image: &Image, options: &SheetOptions) -> Sheet {
    Sheet::read(&image.clone().into(), options).unwrap()
}

pub(crate) fn tiles(image: &Image, options: &SheetOptions) -> TileSet {
    read(image, options).frames()[0].clone()
}

pub(crate) fn refusal(image: &Image, options: &SheetOptions) -> String {
    Sheet::read(&image.clone().into(), options)
        .unwrap_err()
        .message()
        .worded(&tilewright::advice::Flags)
}

pub(crate) fn pixel(image: &Image, x: u32, y: u32) -> Rgba {
    image.row(y)[x as usize]
}

/// The 16 px tile at a column and row.
pub(crate) fn cell(column: i32, row: i32) -> Rect {
    Rect::new(16 * column, 16 * row, 16, 16)
}

/// `image` at `(x, y)` in a larger picture of noise.
pub(crate) fn among_props(image: &Image, x: i32, y: i32, size: (u32, u32)) -> Image {
    let mut larger = painted(size.0, size.1, |x, y| (noise(x, y) | 0xFF00_0000).to_le_bytes());
    larger.paste(image, x, y);
    larger
}
