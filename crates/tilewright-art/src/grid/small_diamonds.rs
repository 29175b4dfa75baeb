//! Isometric tiles taken apart, as Blobator reads them: each quarter is a small diamond, in the
//! box where a square tile would have that quarter.

use tilewright::{Corner, Rect};

use super::{DIAMOND, Footprint};
use crate::{Error, Image, colour::CLEAR};

/// For each corner of the diamond: the box of its quarter in the whole tile, and in the one that
/// is taken apart. In a hole, each quarter lies across the tile from its place.
fn boxes(footprint: &Footprint, is_hole: bool) -> Result<[(Rect, Rect); 4], Error> {
    let (width, height) = footprint.tile();
    if footprint.cell() != (width, height) || width % 4 + height % 4 != 0 {
        return Err(Error::Options(
            "on diamonds, this layout needs tiles of the cell's size, in multiples of 4 pixels",
        ));
    }
    let at = |(x, y): (i32, i32)| {
        Rect::new(x * width as i32 / 4, y * height as i32 / 4, width / 2, height / 2)
    };
    let turn = if is_hole { -1 } else { 1 };
    Ok(DIAMOND.map(Corner::offset).map(|(dx, dy)| {
        (at((1 + (dx - dy) / 2, 1 + (dx + dy) / 2)), at((1 + turn * dx, 1 + turn * dy)))
    }))
}

pub(crate) fn put_together(
    apart: &Image,
    footprint: &Footprint,
    is_hole: bool,
) -> Result<Image, Error> {
    let mut tile = apart.blank(footprint.tile())?;
    for (to, from) in boxes(footprint, is_hole)? {
        tile.lay(&apart.cut_out(from)?, to.x, to.y);
    }
    Ok(tile)
}

pub(crate) fn take_apart(
    tile: &Image,
    footprint: &Footprint,
    is_hole: bool,
) -> Result<Image, Error> {
    let mut apart = tile.blank(footprint.tile())?;
    for (corner, (from, to)) in boxes(footprint, is_hole)?.into_iter().enumerate() {
        let only = |x, y| if footprint.corner_at(x, y) == corner { tile.at(x, y) } else { CLEAR };
        apart.copy(&footprint.paint(tile, only)?, from, (to.x, to.y));
    }
    Ok(apart)
}
