//! The least that an area can be drawn with: a fill, an edge and two corners, to be turned.
//!
//! No two of these four join as they lie, so edges say nothing. Each tile is instead held against
//! the fill, to see which of its sides and corners are marked; and since that is weak evidence, it
//! is tried only on a picture that holds nothing else. Borders that are drawn on nothing, to be
//! laid over the fill, are read the same way.

use tilewright::{Corner, Side};

use super::{
    found::{FILL, Found, Free},
    look::{corner_bit, side_bit},
};
use crate::{
    Matching, Rgba, Slot,
    border::difference,
    scan::tiles::{Spot, Tiles},
};

const EDGE: u8 = 124;
const OUTER: u8 = 28;
const INNER: u8 = 127;

/// How much each sixteenth of a tile, row by row, differs from the fill.
struct Marks([u32; 16]);

pub(super) fn find(tiles: &Tiles<'_>, free: &mut Free) -> Option<Found> {
    let spots: [Spot; 4] = tiles.drawn().take(5).collect::<Vec<_>>().try_into().ok()?;
    let block = spots
        .into_iter()
        .filter(|&it| free.has(it))
        .find_map(|fill| with_fill(tiles, spots, fill))?;
    free.take(spots);
    Some(block)
}

fn with_fill(tiles: &Tiles<'_>, spots: [Spot; 4], fill: Spot) -> Option<Found> {
    let others: Vec<Spot> = spots.into_iter().filter(|&spot| spot != fill).collect();
    let cover = |spot: Spot| tiles.blur(spot).iter().map(|part| u32::from(part[3])).sum::<u32>();
    let are_overlays = others.iter().all(|&spot| 3 * cover(spot) < cover(fill));
    let plain = if are_overlays { [Rgba::default(); 16] } else { tiles.blur(fill) };
    let marks = others.iter().map(|&spot| (spot, Marks::new(tiles.blur(spot), plain)));
    let mut marks: Vec<_> = marks.collect();
    marks.sort_by_key(|(_, marks)| marks.0.iter().sum::<u32>());

    let mut masks: Vec<u8> = marks.iter().map(|(_, marks)| marks.mask()).collect();
    // An outer corner that is drawn as one quarter is told from an inner one by its size.
    if let [_, larger] = (0..3).filter(|&at| is_turn_of(masks[at], INNER)).collect::<Vec<_>>()[..] {
        let corner = !masks[larger];
        masks[larger] = (corner | corner.rotate_left(1) | corner.rotate_right(1)).rotate_left(4);
    }
    let has = |shape: u8| masks.iter().any(|&mask| is_turn_of(mask, shape));
    let slot = if are_overlays { Slot::Overlay } else { Slot::Shape };
    let mut block = Found::new([(fill, FILL)], Matching::Blob, 0.3);
    block.slots.extend(marks.iter().zip(&masks).map(|(&(spot, _), &mask)| (spot, slot(mask))));
    [EDGE, OUTER, INNER].into_iter().all(has).then_some(block)
}

fn is_turn_of(mask: u8, shape: u8) -> bool {
    (0..4).any(|turns| shape.rotate_left(2 * turns) == mask)
}

impl Marks {
    fn new(tile: [Rgba; 16], plain: [Rgba; 16]) -> Self {
        Self(std::array::from_fn(|at| difference(&[tile[at]], &[plain[at]])))
    }

    /// The mask that has all but the marked sides and corners.
    fn mask(&self) -> u8 {
        let boldest = self.0.into_iter().max().unwrap_or(0);
        let parts = |offset: i32| match offset {
            0 => 1..3,
            ..0 => 0..1,
            1.. => 3..4,
        };
        let is_marked = |(dx, dy): (i32, i32)| {
            parts(dy).all(|row| parts(dx).all(|column| 3 * self.0[4 * row + column] > boldest))
        };
        let sides = Side::ALL.into_iter().filter(|it| !is_marked(it.offset())).map(side_bit);
        let corners = Corner::ALL.into_iter().filter(|it| !is_marked(it.offset())).map(corner_bit);
        tilewright::BlobMask::from_neighbours(sides.chain(corners).sum()).bits()
    }
}
