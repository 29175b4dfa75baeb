//! How deep a terrain's border lies in its tiles, which tells a corner set from a blob set.
//!
//! The two have the same 13 tiles. But a blob set keeps its border in the outer half of each, so
//! that quarters can be spliced into thin walls. Where the border reaches the middle, splicing cuts
//! through it, and the set has to be tiled on the dual grid.

use std::ops::Range;

use tilewright::Side;

use super::found::{FILL, Found, INNER_CORNERS};
use crate::{
    border::difference,
    scan::tiles::{Spot, Tiles, index},
};

/// The share of a tile beyond which a border is clear across the cut, and too deep to splice.
const DEEP: f32 = 0.54;
/// Outside this range a block speaks for itself.
const DOUBTFUL: Range<f32> = 0.33..0.6;
/// A border that only starts this far in is deep however thin, as it leaves no room for a wall.
const MIDWAY: f32 = 0.4;
/// A line whose mean colour is this near the fill's is fill.
const FAINTEST: u32 = 10;
/// The edge tile on each of [`Side::ALL`].
const EDGES: [u8; 4] = [124, 241, 199, 31];

/// Which of a pack's blocks have deep borders. A pack is drawn to one plan, so a block near the
/// line goes with the rest.
pub(super) fn are_deep(tiles: &Tiles<'_>, blocks: &[&Found]) -> Vec<bool> {
    let depths: Vec<Option<f32>> = blocks.iter().map(|block| depth(tiles, block)).collect();
    let mut known: Vec<f32> = depths.iter().flatten().copied().collect();
    known.sort_by(f32::total_cmp);
    let is_deep = |depth: f32| match DOUBTFUL.contains(&depth) {
        true => depth.midpoint(known[known.len() / 2]) > DEEP,
        false => depth > DEEP,
    };
    depths.iter().map(|depth| depth.is_some_and(is_deep)).collect()
}

/// How far in the border ends, as a share of a tile. `None` without inner corners or a fill.
fn depth(tiles: &Tiles<'_>, block: &Found) -> Option<f32> {
    let fill = block.spot_of(FILL).filter(|_| block.has(INNER_CORNERS[0]))?;
    let depths = Side::ALL.map(|side| {
        let edge = block.spot_of(EDGES[index(side)]).unwrap_or(fill);
        let lines = tiles.depth(side);
        // The mean of a whole line has no texture left in it.
        let tint = |spot: Spot, depth: u32| [tiles.tint(spot, side, depth)];
        let gap = |depth: u32| difference(&tint(edge, depth), &tint(fill, depth));
        let gaps: Vec<u32> = (0..lines).map(gap).collect();
        let boldest = gaps.iter().copied().max().unwrap_or(0);
        let mut inmost = gaps[gaps.len() * 3 / 4..].to_vec();
        inmost.sort_unstable();
        let texture = FAINTEST + 2 * inmost[inmost.len() / 2];
        let [bold, faint] = [boldest / 4, texture.min(boldest / 4)].map(|least| {
            let last = gaps.iter().rposition(|&gap| gap > least);
            last.map_or(0.0, |last| (last + 1) as f32 / lines as f32)
        });
        let is_outside = |&depth: &u32| {
            gaps[depth as usize] > texture
                && difference(&tint(edge, depth), &tint(edge, 0)) <= FAINTEST
        };
        [bold, faint, (0..lines).take_while(is_outside).count() as f32 / lines as f32]
    });
    // One deep side is the face of a cliff, or the turf on a platform.
    let [bold, faint, outside] = [0, 1, 2].map(|kind| {
        let depths = depths.map(|it| it[kind]);
        (depths.iter().sum::<f32>() - depths.into_iter().fold(0.0, f32::max)) / 3.0
    });
    // Faint marks further in may belong to a broad border, but behind a narrow one they are specks.
    let depth = if bold > DOUBTFUL.start { bold.midpoint(faint) } else { bold };
    Some(if outside > MIDWAY { depth.max(DOUBTFUL.end) } else { depth })
}
