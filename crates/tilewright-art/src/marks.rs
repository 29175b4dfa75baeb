//! What the pictures that explain art have in common: small maps, a chequer, and boxes.

use tilewright::{
    Composition, Grid, Map, Material, Materials, Painter, Projection, Rect, Shape, Side, Subject,
};

use crate::{Error, Image, Rgba, TileSet, border::strip, colour::over};

pub(crate) const PAPER: Rgba = [40, 42, 54, 255];
const CHEQUER: [Rgba; 2] = [[78, 80, 94, 255], [66, 68, 82, 255]];
/// Between the parts of a picture, and round them.
pub(crate) const GAP: u32 = 16;

/// A small map in one set's art, on its own grid.
pub(crate) struct SampleMap {
    pub(crate) image: Image,
    /// Each tile on it, and where its top left lies.
    pub(crate) tiles: Vec<(Shape, (i32, i32))>,
}

impl SampleMap {
    /// A `#` is the material.
    pub(crate) fn new(rows: &[&str], set: &TileSet) -> Result<Self, Error> {
        let cells = rows.iter().flat_map(|row| row.bytes()).map(|cell| u8::from(cell == b'#'));
        let lay_out = || {
            let grid = Grid::from_vec(cells.collect(), rows[0].len() as u32, rows.len() as u32)?;
            let materials =
                Materials::on_grid(set.grid(), [Material::new("sample").tiling(set.tiling())])?;
            let projection = Projection::new(set.grid(), set.cell_size())?;
            Map::new(grid, materials)
                .map(|map| (map, projection.with_art(set.tile_size(), set.offset())))
        };
        let (map, projection) = lay_out().map_err(|_| Error::Options("these tiles make no map"))?;
        let pixels = projection.art_bounds(map.bounds());
        let (mut image, mut tiles) = (Image::new(pixels.width, pixels.height)?, Vec::new());
        Composition::projected([&map], projection).draw_pixels(
            &mut Painter::new(),
            pixels,
            |placed| {
                let at = (placed.position.0 as i32 - pixels.x, placed.position.1 as i32 - pixels.y);
                if let Subject::Tile(look) = placed.subject {
                    image.lay(set.get(look.shape), at.0, at.1);
                    tiles.push((look.shape, at));
                }
            },
        );
        Ok(Self { image, tiles })
    }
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
