//! The dual grid of hexes: a triangle round each corner, between the middles of three cells.
//!
//! A triangle's number adds up where the material lies: 1 at its apex, 2 and 4 at the ends of its
//! base, from the left or the top. One that points down, or right among flat-topped hexes, adds 8.

use tilewright::{GridKind, HexPatch};

use super::Footprint;
use crate::{
    Error, Image,
    colour::{CLEAR, over},
};

/// The bit of a triangle that points down or right.
pub(crate) const REVERSED: u8 = 8;

/// The triangle round one corner of cell (0, 0).
#[derive(Clone, Copy)]
pub(crate) struct Triangle {
    /// The cell itself, the neighbour on the side before the corner, and the one after it.
    pub(crate) cells: [(i32, i32); 3],
    /// How many pixels away the tile of each lies.
    pub(crate) steps: [(i32, i32); 3],
    /// What each adds to its number.
    pub(crate) bits: [u8; 3],
    pub(crate) direction: u8,
    /// Where its picture starts, in the pixels of the cell's box.
    pub(crate) at: (i32, i32),
}

/// The box of a hex whose triangles have this one.
pub(crate) fn cell_of(grid: GridKind, (width, height): (u32, u32)) -> (u32, u32) {
    if grid == GridKind::HexFlat { (width * 4 / 3, height) } else { (width, height * 4 / 3) }
}

/// The box of the triangles between hexes that have this one.
pub(crate) fn size_between(grid: GridKind, (width, height): (u32, u32)) -> (u32, u32) {
    let pitch = |side: u32| (side + side.div_ceil(2)) / 2;
    if grid == GridKind::HexFlat { (pitch(width), height) } else { (width, pitch(height)) }
}

/// The six round a hex that lies flat. Each picture, of `size`, is centred on its triangle's box
/// and then moved by `offset`.
pub(crate) fn round(hex: &Footprint, size: (u32, u32), offset: (i32, i32)) -> [Triangle; 6] {
    let (neighbours, (width, height)) = (hex.neighbours(), hex.cell());
    std::array::from_fn(|corner| {
        let three = [((0, 0), (0, 0)), neighbours[(corner + 5) % 6], neighbours[corner]];
        let steps = three.map(|(_, step)| step);
        let upright =
            steps.map(|(x, y)| if hex.grid() == GridKind::HexFlat { (y, x) } else { (x, y) });
        let level_with = |y: i32| upright.iter().filter(|other| other.1 == y).count();
        let apex = upright.into_iter().find(|&(_, y)| level_with(y) == 1).unwrap_or_default();
        let bit = |(x, y): (i32, i32)| match (y == apex.1, x < apex.0) {
            (true, _) => 1,
            (false, true) => 2,
            (false, false) => 4,
        };
        let start = |ends: [i32; 3], cell: u32, picture: u32| {
            let (least, most) =
                (ends.into_iter().fold(0, i32::min), ends.into_iter().fold(0, i32::max));
            (least + most + cell as i32 - picture as i32).div_euclid(2)
        };
        Triangle {
            cells: three.map(|(cell, _)| cell),
            steps,
            bits: upright.map(bit),
            direction: if upright.iter().any(|&(_, y)| y < apex.1) { REVERSED } else { 0 },
            at: (
                start(steps.map(|it| it.0), width, size.0) + offset.0,
                start(steps.map(|it| it.1), height, size.1) + offset.1,
            ),
        }
    })
}

/// What shows on one hex, of the six triangles that meet there. `drawn` gives each by its number.
pub(crate) fn patch<'a>(
    hex: &Footprint,
    round: &[Triangle; 6],
    patch: HexPatch,
    like: &Image,
    drawn: impl Fn(u8) -> Option<&'a Image>,
) -> Result<Image, Error> {
    let placed = round.iter().enumerate().filter_map(|(corner, triangle)| {
        let held = triangle.bits.into_iter().zip(patch.triangle(corner));
        let number: u8 = held.map(|(bit, holds)| bit * u8::from(holds)).sum();
        Some((triangle.at, drawn(number + triangle.direction)?))
    });
    let mut placed: Vec<_> = placed.collect();
    placed.sort_by_key(|&((x, y), _)| (y, x));
    hex.paint(like, |x, y| {
        if !hex.holds(x, y) {
            return CLEAR;
        }
        let pixels = placed.iter().map(|&((left, top), image)| {
            image.at(x.wrapping_sub(left as u32), y.wrapping_sub(top as u32))
        });
        pixels.fold(CLEAR, |below, top| over(top, below))
    })
}
