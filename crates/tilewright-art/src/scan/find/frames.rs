//! Frames of one terrain, which are not several terrains.
//!
//! Frames are blocks in one arrangement, evenly spaced along a row or a column, and drawn in the
//! same colours in the same amounts. Two such blocks are as often two outlines for one ground, so
//! it takes three.

use super::{found::Found, palette::Palette};
use crate::scan::tiles::{Tiles, step};

const FEWEST: usize = 3;
/// The share of their pixels whose colours two frames have in common.
const SAME_COLOURS: f32 = 0.8;

/// `blocks`, which are in reading order, with each run of frames as one.
pub(super) fn merge(tiles: &Tiles<'_>, blocks: Vec<Found>) -> Vec<Found> {
    let place = |at: usize| (blocks[at].bounds().x, blocks[at].bounds().y);
    let places: Vec<_> = (0..blocks.len()).map(place).collect();
    let is_next_frame = |a: &Found, b: &Found| {
        let palettes = || [a, b].map(|it| Palette::of(tiles, it.spots()));
        // Terrains that share one fill are alike in colour too.
        a.distant_fill.is_none()
            && a.arrangement() == b.arrangement()
            && matches!(palettes(), [a, b] if a.overlap(&b) > SAME_COLOURS)
    };

    let mut is_later_frame = vec![false; blocks.len()];
    let mut merged = Vec::new();
    for (first, block) in blocks.iter().enumerate() {
        if is_later_frame[first] {
            continue;
        }
        let (width, height) = (block.bounds().width as i32, block.bounds().height as i32);
        let runs = [(width, 0), (width + 1, 0), (0, height), (0, height + 1)].map(|by| {
            let next = |&at: &usize| {
                let next = places.iter().position(|&it| it == step(places[at], by))?;
                (!is_later_frame[next] && is_next_frame(block, &blocks[next])).then_some(next)
            };
            std::iter::successors(Some(first), next).collect::<Vec<_>>()
        });
        let mut block = block.clone();
        for &frame in runs.iter().find(|run| run.len() >= FEWEST).map_or(&[][..], |run| &run[1..]) {
            is_later_frame[frame] = true;
            block.frames.push(step(places[frame], (-places[first].0, -places[first].1)));
            block.is_sure |= blocks[frame].is_sure;
        }
        merged.push(block);
    }
    merged
}
