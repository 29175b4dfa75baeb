//! The blocks on one grid.
//!
//! The searches run from the most evidence to the least, and each takes its tiles out of the way of
//! the next: large known layouts, arrays of small ones, boxes with all that goes with them, small
//! layouts by themselves, sets to be turned, paths and strips. Last, blocks that repeat a sure
//! block's arrangement become sure themselves.

mod areas;
mod arrays;
mod boxes;
mod depth;
mod faces;
mod found;
mod frames;
mod grow;
mod holes;
mod known;
mod look;
mod palette;
mod paths;
mod strips;
mod turned;

pub(super) use self::{
    found::Found,
    known::{masks_of, matching_of},
};
use self::{found::Free, known::Size};
use super::tiles::Tiles;

/// In reading order.
pub(super) fn blocks(tiles: &Tiles<'_>) -> Vec<Found> {
    let free = &mut Free::new(tiles);
    let mut blocks = known::find(tiles, free, Size::Large);
    blocks.extend(arrays::find(tiles, free));
    blocks.extend(areas::find(tiles, free));
    blocks.extend(known::find(tiles, free, Size::Small));
    blocks.extend(arrays::strays(tiles, free));
    blocks.extend(turned::find(tiles, free));
    blocks.extend(paths::find(tiles, free));
    blocks.extend(strips::find(tiles, free));
    blocks.sort_by_key(|block| (block.bounds().y, block.bounds().x));
    settle_by_repeats(&mut blocks);
    frames::merge(tiles, blocks)
}

/// A block in doubt is sure if it has the arrangement of a sure one, and lies in line with it.
fn settle_by_repeats(blocks: &mut [Found]) {
    let sure = blocks.iter().filter(|block| block.is_sure);
    let sure: Vec<_> = sure.map(|it| (it.bounds(), it.arrangement())).collect();
    // A bare box is too common a thing for a second to prove anything.
    for block in blocks.iter_mut().filter(|it| !it.is_sure && it.slots.len() != 9) {
        let (bounds, arrangement) = (block.bounds(), block.arrangement());
        let in_line = sure.iter().filter(|(other, _)| other.x == bounds.x || other.y == bounds.y);
        block.is_sure = in_line.into_iter().any(|(_, other)| *other == arrangement);
    }
}
