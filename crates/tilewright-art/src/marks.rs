//! What the pictures that explain art have in common: small maps, a chequer, and boxes.

use tilewright::{Corner, Rect, Shape, Side, Tile, Tiling, Vertex};

use crate::{Image, Rgba, border::strip, colour::over};

pub(crate) const PAPER: Rgba = [40, 42, 54, 255];
const CHEQUER: [Rgba; 2] = [[78, 80, 94, 255], [66, 68, 82, 255]];
/// Between the parts of a picture, and round them.
pub(crate) const GAP: u32 = 16;

/// What each cell of `map` shows, row by row. A `#` is the material.
pub(crate) fn shapes(map: &[&str], tiling: Tiling) -> Vec<Option<Shape>> {
    let cells = Rect::new(0, 0, map[0].len() as u32, map.len() as u32).cells();
    let shape = |(x, y): (i32, i32)| {
        let holds = |dx: i32, dy: i32| {
            let row = map.get((y + dy) as usize).map_or(&[][..], |row| row.as_bytes());
            row.get((x + dx) as usize) == Some(&b'#')
        };
        let is_in = |corner: &Corner| holds(corner.offset().0.min(0), corner.offset().1.min(0));
        match tiling {
            Tiling::Blob => holds(0, 0).then(|| Shape::Blob(Tile::solve(holds))),
            Tiling::DualGrid => {
                Vertex::new(Corner::ALL.into_iter().filter(is_in).map(Corner::bit).sum())
                    .map(Shape::Dual)
            }
            Tiling::Single => holds(0, 0).then_some(Shape::Single),
            Tiling::Hex | Tiling::HexDual => None,
            _ => None,
        }
    };
    cells.map(shape).collect()
}

pub(crate) fn on_chequer(mut image: Image) -> Image {
    for y in 0..image.height() {
        for (x, pixel) in image.row_mut(y).iter_mut().enumerate() {
            *pixel = over(*pixel, CHEQUER[(x / 8 + y as usize / 8) % 2]);
        }
    }
    image
}

/// Paints what lies in the picture of `area`.
pub(crate) fn fill(image: &mut Image, area: Rect, colour: Rgba) {
    for (x, y) in area.intersection(image.bounds()).into_iter().flat_map(Rect::cells) {
        image.row_mut(y as u32)[x as usize] = colour;
    }
}

/// Paints the outermost pixels of `area`.
pub(crate) fn outline(image: &mut Image, area: Rect, colour: Rgba) {
    Side::ALL.into_iter().for_each(|side| fill(image, strip(area, side, 1), colour));
}
