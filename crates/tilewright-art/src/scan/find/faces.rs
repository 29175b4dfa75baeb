//! The faces of a wall or a cliff: rows that hang below a block's south edges.
//!
//! A face has the outline of its sides where the tile above has, carries on from that tile's foot,
//! and repeats sideways. Ground that merely lies below a block does not do all three.

use tilewright::Side;

use super::{
    found::{Found, Free},
    look::side_bit,
};
use crate::{
    Slot,
    scan::{
        edge::ratio,
        tiles::{Spot, Tiles, step},
    },
};

const MAX_ROWS: usize = 3;
/// An outline that crosses a side changes it by at least this share of one that runs along it.
const UPRIGHT: f32 = 0.1;
/// The south edges that have a west end, a middle and an east end: a box's, then a strip's.
const FEET: [[u8; 3]; 2] = [[7, 199, 193], [4, 68, 64]];

pub(super) fn attach(tiles: &Tiles<'_>, free: &mut Free, block: &mut Found) {
    for foot in FEET.map(|masks| masks.map(|mask| block.spot_of(mask))) {
        let [Some(west), Some(middle), Some(east)] = foot else { continue };
        // A pillar's foot in the same row has its face too.
        let is_pillar = |it: &(Spot, u8)| it.0.1 == west.1 && it.1 & !side_bit(Side::N) == 0;
        let mut pillars: Vec<Spot> = block.masks().filter(is_pillar).map(|it| it.0).collect();
        let mut above = [west, middle, east];
        for _ in 0..MAX_ROWS {
            let row = above.map(below);
            if !row.iter().all(|&spot| free.has(spot)) || !is_face(tiles, above, row) {
                break;
            }
            pillars = pillars.into_iter().map(below).filter(|&spot| free.has(spot)).collect();
            let spots = || row.into_iter().chain(pillars.iter().copied());
            block.slots.extend(spots().map(|spot| (spot, Slot::Face)));
            free.take(spots());
            above = row;
        }
    }
}

const fn below(spot: Spot) -> Spot {
    step(spot, Side::S.offset())
}

fn is_face(tiles: &Tiles<'_>, above: [Spot; 3], [west, middle, east]: [Spot; 3]) -> bool {
    let ends = tiles.gap(west, middle, Side::W);
    let other_end = tiles.gap(east, middle, Side::E);
    // Light from one side makes one end bolder, but both must be there.
    let ends = ends.midpoint(other_end).min(1.5 * ends.min(other_end));
    let joins = [(west, middle), (middle, middle), (middle, east)];
    let join = joins.map(|(a, b)| {
        tiles.seam(a, b, Side::E).min(tiles.gap(a, middle, Side::E).max(tiles.gap(
            middle,
            b,
            Side::W,
        )))
    });
    let hangs = above.into_iter().zip([west, middle, east]).map(|(a, b)| tiles.seam(a, b, Side::S));
    let is_close = |gap: f32| ratio(gap, ends) < 0.6;
    // The foot of a corner shows the outline coming down, where flat ground would not.
    let shows_outline = |[first, between, last]: [Spot; 3], side: Side| {
        [first, last].iter().all(|&it| ratio(tiles.gap(it, between, side), ends) > UPRIGHT)
    };
    let carries_on = shows_outline(above, Side::S) && hangs.into_iter().all(is_close);
    // Below a top that has an outline of its own, a face starts as if cut out of a taller wall.
    let is_cut_off = shows_outline([west, middle, east], Side::N)
        && tiles.edge(middle, Side::N).is_opaque()
        && [west, east].iter().all(|&it| {
            let [top, lower] =
                [0, tiles.depth(Side::N) / 4].map(|depth| tiles.line(it, Side::N, depth));
            ratio(top.gap(&lower), tiles.gap(it, middle, Side::N)) < 0.4
        });
    tiles.edge(above[1], Side::S).is_opaque()
        && join.into_iter().all(is_close)
        && (carries_on || is_cut_off)
}
