//! The rest of a block: strips, diagonals, junctions and variants of the fill.
//!
//! The tiles round a block are each given the shape that their edges say, and join it if that is a
//! clear reading and a shape that it lacks. Then the tiles round those are tried. A shape that is
//! left out is spliced from others and looks right, while a wrong tile shows on every map, so this
//! is the strictest step.

use std::collections::BTreeSet;

use tilewright::{Rect, Tile};

use super::{
    found::{FILL, Found, Free, around},
    look::{EVEN, Look},
};
use crate::scan::tiles::{Spot, Tiles};

const MAX_MISFIT: f32 = 0.32;
/// The handicap of a tile that does not touch its block.
const APART: f32 = 0.1;
const MAX_FILLS: usize = 12;
/// How many tiles from its box a missing fill is looked for.
const FILL_REACH: u32 = 16;
const LONE: u8 = 0;
const STRIP_ENDS: [u8; 4] = [1, 4, 16, 64];

/// Adds the free tiles near `block` that show one of `wanted`.
pub(super) fn grow(tiles: &Tiles<'_>, free: &mut Free, block: &mut Found, wanted: fn(u8) -> bool) {
    let look = Look::new(tiles, block);
    let masks = Tile::ALL.map(|tile| tile.mask().bits());
    let mut tried = BTreeSet::new();
    let mut waiting: Vec<(Spot, u8, f32)> = Vec::new();
    let mut reached = 0;
    loop {
        for spot in block.spots().skip(reached) {
            let near = free.within(around(Rect::new(spot.0, spot.1, 1, 1), 2));
            for spot in near.filter(|&spot| tried.insert(spot)) {
                let reading = look.likeliest(spot, &masks).filter(|it| it.1 < MAX_MISFIT);
                waiting.extend(reading.map(|(mask, misfit)| (spot, mask, misfit)));
            }
        }
        reached = block.slots.len();

        waiting.retain(|&(spot, mask, _)| {
            free.has(spot) && wanted(mask) && (mask == FILL || !block.has(mask))
        });
        let cost = |&(spot, _, misfit): &(Spot, u8, f32)| {
            misfit + APART * (distance(block, spot) - 1).min(2) as f32
        };
        let ready = waiting
            .iter()
            .filter(|it| cost(it) < MAX_MISFIT && belongs(tiles, &look, block, it.0, it.1));
        let Some(&(spot, mask, _)) = ready.min_by(|a, b| cost(a).total_cmp(&cost(b))) else {
            return;
        };
        block.add(spot, mask);
        free.take([spot]);
    }
}

/// The fill for a box that lacks its own: for choice, that of another box.
pub(super) fn distant_fill(tiles: &Tiles<'_>, block: &Found, centres: &[Spot]) -> Option<Spot> {
    let look = Look::new(tiles, block);
    let near = around(block.bounds(), FILL_REACH).cells().filter(|&spot| tiles.is_drawn(spot));
    let fills = near.filter_map(|spot| {
        let misfit = look.misfit(spot, FILL).filter(|&it| it < EVEN)?;
        let doubt = if centres.contains(&spot) { 0.0 } else { 0.2 };
        Some((spot, misfit + doubt + 0.005 * distance(block, spot) as f32))
    });
    fills.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(spot, _)| spot)
}

/// The edges of a fill or of a lone tile say nothing of its middle, so these two need more.
fn belongs(tiles: &Tiles<'_>, look: &Look<'_>, block: &Found, spot: Spot, mask: u8) -> bool {
    let touches = |other: Spot| (other.0 - spot.0).abs() + (other.1 - spot.1).abs() == 1;
    match mask {
        FILL => {
            let fills = block.masks().filter(|it| it.1 == FILL).count();
            let is_like = |fill| tiles.blurred_gap(spot, fill) < 0.5 * look.contrast().min(150.0);
            fills < MAX_FILLS
                && block.distant_fill.is_none()
                && block.spots().any(touches)
                && block.spot_of(FILL).is_some_and(is_like)
        }
        LONE => {
            let is_by_strip = block.masks().any(|it| STRIP_ENDS.contains(&it.1) && touches(it.0));
            // Bare ground has the same edges, but no middle.
            let blur = tiles.blur(spot);
            is_by_strip && blur[5] != blur[0]
        }
        _ => true,
    }
}

/// How many steps it is from `spot` to the nearest tile of `block`.
fn distance(block: &Found, (x, y): Spot) -> i32 {
    block.spots().map(|it| (it.0 - x).abs() + (it.1 - y).abs()).min().unwrap_or(0)
}
