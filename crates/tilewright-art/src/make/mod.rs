//! Whole tile sets from less art than a sheet, or from none.

mod edging;
mod pieces;
mod projected;
mod template;

use tilewright::{Corner, Shape, Tile, Tiling};

pub use self::{edging::Edging, pieces::Symmetry};
use crate::{Error, Image, Rgba, TileSet, border::Case, tileset::Quarters};

/// One pixel of a tile that is being made.
#[derive(Clone, Copy)]
struct Spot {
    quarter: Corner,
    case: Case,
    /// From the top left of the tile.
    at: (u32, u32),
    /// From the quarter's own corner of the tile, inwards.
    inward: (u32, u32),
}

/// Paints all 47 tiles pixel by pixel. They take the palette of `like`.
fn paint(like: &Image, size: (u32, u32), colour: impl Fn(Spot) -> Rgba) -> Result<TileSet, Error> {
    let quarters = Quarters::centred(size);
    TileSet::from_fn(Tiling::Blob, quarters, |shape| {
        let mut image = like.blank(size)?;
        let tile = Tile::ALL[Shape::index(shape)];
        for quarter in Corner::ALL {
            let (case, (dx, dy)) = (Case::of(tile, quarter), quarter.offset());
            let inward = |at: u32, step: i32, side: u32| if step < 0 { at } else { side - 1 - at };
            for (x, y) in quarters.area(quarter).cells().map(|(x, y)| (x as u32, y as u32)) {
                let inward = (inward(x, dx, size.0), inward(y, dy, size.1));
                image.row_mut(y)[x as usize] = colour(Spot { quarter, case, at: (x, y), inward });
            }
        }
        Ok(image)
    })
}
