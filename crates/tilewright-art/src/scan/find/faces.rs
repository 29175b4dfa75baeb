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
    let ends = tiles.gap(west, middle, Side::W).min(tiles.gap(east, middle, Side::E));
    let joins = [(west, middle), (middle, middle), (middle, east)];
    let join = joins.map(|(a, b)| {
        tiles.seam(a, b, Side::E).min(tiles.gap(a, middle, Side::E).max(tiles.gap(
            middle,
            b,
            Side::W,
        )))
    });
    let hangs = above.into_iter().zip([west, middle, east]).map(|(a, b)| tiles.seam(a, b, Side::S));
    // The foot of a corner shows the outline coming down, where flat ground would not.
    let is_upright = |corner: Spot| ratio(tiles.gap(corner, above[1], Side::S), ends) > 0.2;
    tiles.edge(above[1], Side::S).is_opaque()
        && is_upright(above[0])
        && is_upright(above[2])
        && join.into_iter().chain(hangs).all(|gap| ratio(gap, ends) < 0.5)
}
