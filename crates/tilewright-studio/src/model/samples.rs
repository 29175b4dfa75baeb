//! Small maps that show what some art looks like in use.

use tilewright::{Grid, GridKind, Map, Material, Materials, Rect, Shape, Tile, Tiling, Vertex};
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
    let cells = SAMPLE.into_iter().flatten().map(|&cell| u8::from(cell == b'#'));
    drawn(set, Grid::from_vec(cells.collect(), 12, 8)?)
}

fn drawn(set: &TileSet, cells: Grid) -> Result<Image> {
    let materials = Materials::on_grid(set.grid(), [Material::new("sample").tiling(set.tiling())])?;
    let art = Art::new(materials.clone(), |_, _, _| Some(set.clone()))?;
    let map = Map::new(cells, materials)?;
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
    if set.grid() != GridKind::Square && set.tiling() != Tiling::Single {
        return drawn(set, Grid::from_vec(vec![1; 4], 2, 2)?);
    }
    let shapes: Vec<Shape> = match set.tiling() {
        Tiling::Blob => {
            [6, 12, 3, 9].into_iter().filter_map(Tile::from_byte).map(Shape::Blob).collect()
        }
        Tiling::DualGrid => {
            [2, 4, 1, 8].into_iter().filter_map(Vertex::new).map(Shape::Dual).collect()
        }
        Tiling::Single => vec![Shape::Single],
        Tiling::Hex | Tiling::HexDual => vec![set.tiling().fill()],
        tiling => vec![tiling.fill()],
    };
    let tiles = shapes.iter().map(|&shape| set.tile(shape));
    Image::grid(tiles, shapes.len().isqrt() as u32, 0).map_err(Error::from)
}

/// A picture that repeats, to make a set from: a material's fill, or where that is no square, its
/// colour at the size that gives the project's cells.
pub(crate) fn texture(art: &Art, material: u8) -> Result<Image> {
    let set = art.tile_set(material, 0, 0);
    let fill = set.and_then(|set| set.tile(set.tiling().fill()));
    let fill = fill.ok_or(Error::Refused("this material has no sheet"))?;
    if art.grid() == GridKind::Square {
        return Ok(fill.clone());
    }
    let (width, height) = art.cell_size();
    let mut flat = Image::new(if art.grid().is_hex() { width } else { width / 2 }, height)?;
    let [red, green, blue, _] = mean_colour(fill);
    flat.pixels_mut().fill([red, green, blue, u8::MAX]);
    Ok(flat)
}

/// The colour of what shows of a picture, and as its alpha, how much that is.
pub(crate) fn mean_colour(image: &Image) -> [u8; 4] {
    let sum = |part: &dyn Fn([u64; 4]) -> u64| {
        image.pixels().iter().map(|pixel| part(pixel.map(u64::from))).sum::<u64>()
    };
    let cover = sum(&|pixel| pixel[3]);
    let [red, green, blue] = [0, 1, 2].map(|at| sum(&|pixel| pixel[at] * pixel[3]) / cover.max(1));
    [red, green, blue, cover / image.pixels().len().max(1) as u64].map(|it| it as u8)
}
