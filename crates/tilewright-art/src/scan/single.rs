//! Telling a picture of one tile from a small sheet.
//!
//! Cut finely enough, a crate is a box and a brick wall has strips. So what is found in a small
//! square picture counts only if it could not be such an accident.

use std::ops::RangeInclusive;

use tilewright::Side;

use super::{
    Terrain,
    grid::{self, Grid},
    pack::Pack,
    terrain::BOX,
    tiles::Tiles,
};
use crate::{Image, SheetOptions};

/// The sizes at which a square picture may be one tile.
const SIDES: RangeInclusive<u32> = 4..=128;
/// Up to this size, a picture is too small to be a set in doubt.
const SMALL: u32 = 32;
/// The square sheets, in tiles: a box, 16 tiles and 47.
const SQUARE_SHEETS: [u32; 3] = [3, 4, 7];
const SMALLEST_TILE: u32 = 8;

/// `pack` is what a search of the picture found.
pub(super) fn is_one_tile(picture: &Image, given: &SheetOptions, pack: &Pack) -> bool {
    let (width, height) = picture.size();
    let has_size = || width == height && SIDES.contains(&width) && !may_be_a_set(picture, pack);
    given.layout.is_none()
        && given.tile.map_or_else(has_size, |tile| tile == (width, height))
        && picture.pixels().iter().any(|pixel| pixel[3] > 0)
}

fn may_be_a_set(picture: &Image, pack: &Pack) -> bool {
    let side = picture.width();
    let cut = |parts: u32| Grid { tile: (side / parts, side / parts), origin: (0, 0), spacing: 0 };
    let is_cut_in = |parts: u32| {
        side.is_multiple_of(parts)
            && side / parts >= SMALLEST_TILE
            && grid::shows(picture, cut(parts))
    };
    let is_set = |block: &Terrain| {
        let count = block.layout().tile_count();
        let is_box = count >= BOX - 1 && !side.is_power_of_two();
        (block.is_sure() || side > SMALL) && (count > BOX || is_box)
    };
    // Ragged all round, and of a size to be a box whose outline is too faint to find.
    let tiles = Tiles::new(picture, cut(1));
    let is_solid = Side::ALL.into_iter().any(|it| tiles.edge((0, 0), it).is_opaque());
    let has_gaps = |grid: Grid| {
        let tiles = Tiles::new(picture, grid);
        side > SMALL && tiles.bounds().cells().any(|spot| !tiles.is_drawn(spot))
    };
    pack.blocks.iter().any(is_set)
        || !pack.blocks.is_empty()
            && pack.grid.is_some_and(|grid| grid.tile.0 >= 16 && has_gaps(grid))
        || side > SMALL && side.is_multiple_of(3) && !is_solid
        || SQUARE_SHEETS.into_iter().any(is_cut_in)
}
