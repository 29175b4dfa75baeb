//! A whole set from four quarter pieces.

use tilewright::{Corner, Rect, Side};

use super::{Spot, paint};
use crate::{Error, Image, TileSet, border::Case, error::check_size, image::MAX_TILE};

/// How a piece drawn for the top left of a tile serves the other three quarters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Symmetry {
    /// Edges and corners are turned, so a pattern runs on round the outline. The fill is not.
    #[default]
    Turn,
    /// Every piece is mirrored, so that any drawing meets itself without a seam.
    Mirror,
}

impl TileSet {
    /// Makes all 47 tiles from four square pieces, each half a tile across: the fill, the top
    /// edge, the top left outer corner and the top left inner corner.
    ///
    /// `pieces` is four pictures in that order, or one that holds them in a row, a column or a
    /// square.
    pub fn from_pieces(pieces: &[Image], symmetry: Symmetry) -> Result<Self, Error> {
        let pieces = match pieces {
            [all] => split(all)?,
            pieces => pieces.to_vec(),
        };
        let [fill, edge, outer, inner] = &pieces[..] else {
            return Err(Error::Options("give four pieces: fill, edge, outer corner, inner corner"));
        };
        let side = fill.width();
        pieces.iter().try_for_each(|piece| piece.expect_size("a piece", (side, side)))?;
        let size = check_size("a tile", (2 * u64::from(side), 2 * u64::from(side)), MAX_TILE)?;

        paint(fill, size, |Spot { quarter, case, at, inward }| {
            let (upright, level) = quarter.sides();
            let corner_side = match quarter {
                Corner::NW => Side::N,
                Corner::NE => Side::E,
                Corner::SE => Side::S,
                Corner::SW => Side::W,
            };
            let (piece, facing) = match case {
                Case::Fill => (fill, Side::N),
                Case::Level => (edge, upright),
                Case::Upright => (edge, level),
                Case::Outer => (outer, corner_side),
                Case::Inner => (inner, corner_side),
            };
            let (x, y, last) = (at.0 % side, at.1 % side, side - 1);
            let (x, y) = match (symmetry, facing) {
                (Symmetry::Mirror, _) if case == Case::Upright => (inward.1, inward.0),
                (Symmetry::Mirror, _) => inward,
                (Symmetry::Turn, Side::N) => (x, y),
                (Symmetry::Turn, Side::E) => (y, last - x),
                (Symmetry::Turn, Side::S) => (last - x, last - y),
                (Symmetry::Turn, Side::W) => (last - y, x),
            };
            piece.at(x, y)
        })
    }
}

fn split(all: &Image) -> Result<Vec<Image>, Error> {
    let (width, height) = all.size();
    let is_square =
        |columns: &u32| width % columns == 0 && width / columns * (4 / columns) == height;
    let columns = [4, 2, 1].into_iter().find(is_square).ok_or(Error::Options(
        "the picture must hold four square pieces in a row, a column or a square: fill, edge, \
         outer corner, inner corner",
    ))?;
    let side = width / columns;
    let start = |index: u32| (index * side) as i32;
    (0..4)
        .map(|at| all.crop(Rect::new(start(at % columns), start(at / columns), side, side)))
        .collect()
}
