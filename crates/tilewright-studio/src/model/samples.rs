//! Small maps that show what some art looks like in use.

use tilewright::{Grid, Map, Material, Materials, Rect, Shape, Tile, Tiling, Vertex};
use tilewright_art::{Art, Image, Picture, TileSet};

use super::Contents;
use crate::error::{Error, Result};

/// Ends, bends, junctions, holes, and all four inner corners.
const SAMPLE: [&[u8; 12]; 8] = [
    b"#####..#..#.",
    b"######.###..",
    b"##..##..#..#",
    b"##..########",
    b"######.###.#",
    b".#######.###",
    b"#..###.###..",
    b"##.###..##.#",
];

/// A small map drawn with one tile set.
pub(crate) fn small_map(set: &TileSet) -> Result<Image> {
    let materials = Materials::new([Material::new("sample").tiling(set.tiling())])?;
    let art = Art::new(materials.clone(), |_, _, _| Some(set.clone()))?;
    let cells = SAMPLE.into_iter().flatten().map(|&cell| u8::from(cell == b'#'));
    let map = Map::new(Grid::from_vec(cells.collect(), 12, 8)?, materials)?;
    Ok(Picture::new(&art, [&map], map.bounds()).to_image()?)
}

/// The middle of a project's map, or all of it if it is small.
pub(crate) fn glimpse(contents: &Contents) -> Result<Image> {
    const PIXELS: u32 = 1536;
    let (bounds, tile) = (contents.bounds(), contents.art().tile_size());
    let (width, height) = (bounds.width.min(PIXELS / tile.0), bounds.height.min(PIXELS / tile.1));
    let (x, y) = ((bounds.width - width) as i32 / 2, (bounds.height - height) as i32 / 2);
    let layers = contents.layers().iter().map(|layer| &layer.map);
    Ok(Picture::new(contents.art(), layers, Rect::new(x, y, width, height)).to_image()?)
}

/// A material in a square: a patch of two tiles by two, or its one tile if it never joins.
pub(crate) fn thumbnail(set: &TileSet) -> Result<Image> {
    let shapes: Vec<Shape> = match set.tiling() {
        Tiling::Blob => {
            [6, 12, 3, 9].into_iter().filter_map(Tile::from_byte).map(Shape::Blob).collect()
        }
        Tiling::DualGrid => {
            [2, 4, 1, 8].into_iter().filter_map(Vertex::new).map(Shape::Dual).collect()
        }
        Tiling::Single => vec![Shape::Single],
        tiling => vec![tiling.fill()],
    };
    let tiles = shapes.iter().map(|&shape| set.tile(shape));
    Image::grid(tiles, shapes.len().isqrt() as u32, 0).map_err(Error::from)
}
