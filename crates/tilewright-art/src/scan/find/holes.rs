//! The four inner corners that go with each box, wherever they lie.
//!
//! Every free tile near a box is tried as each inner corner. Four that lie together, as round a
//! hole, count for more than four that are scattered, and near ones for more than far. Terrains of
//! one pack often have edges that are all but the same, so the choice is made twice: the second
//! time, the place that most boxes chose is favoured.

use std::collections::BTreeMap;

use tilewright::Rect;

use super::{
    boxes::{Boxed, Inside},
    found::{Free, INNER_CORNERS, around, bounds},
    look::Look,
};
use crate::scan::tiles::{Spot, Tiles, step};

/// How many tiles from its box an inner corner may lie.
const REACH: u32 = 12;
/// Where the four lie from the first: round a hole of some size, or with their notches outward.
const GROUPS: [[(i32, i32); 4]; 4] = [
    [(0, 0), (1, 0), (0, 1), (1, 1)],
    [(0, 0), (2, 0), (0, 2), (2, 2)],
    [(0, 0), (3, 0), (0, 3), (3, 3)],
    [(0, 0), (-1, 0), (0, -1), (-1, -1)],
];
const MAX_MISFIT: f32 = 0.42;
/// The handicap of four tiles in no group.
const SCATTERED: f32 = 0.07;
const MAX_SCATTERED: f32 = 0.34;
/// The handicap for each tile of distance.
const FAR: f32 = 0.012;
/// The advantage of lying where other boxes' inner corners do.
const USUAL: f32 = 0.08;
/// A box shares a hole with one that fits it better by no more than this.
const SHARED: f32 = 0.1;

/// Four tiles together that fit this well are taken even from a box, if it is poorer by so much.
const PLAIN: f32 = 0.2;
const POORER: f32 = 0.03;

/// A tile for each of [`INNER_CORNERS`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Hole {
    pub(super) spots: [Spot; 4],
    pub(super) misfit: f32,
}

/// The hole of each box, if it has one among the free tiles.
pub(super) fn find(tiles: &Tiles<'_>, free: &Free, boxes: &[Boxed]) -> Vec<Option<Hole>> {
    let choices: Vec<Vec<Hole>> =
        boxes.iter().map(|it| candidates(tiles, free, it, boxes)).collect();
    let choose = |votes: &BTreeMap<[Spot; 4], usize>| -> Vec<Option<Hole>> {
        let best = |(boxed, holes): (&Boxed, &Vec<Hole>)| {
            let cost = |hole: &Hole| {
                let is_usual = votes.get(&hole.offsets(boxed)).is_some_and(|&votes| votes > 1);
                hole.misfit + FAR * hole.distance(boxed) - if is_usual { USUAL } else { 0.0 }
            };
            holes.iter().copied().min_by(|a, b| cost(a).total_cmp(&cost(b)))
        };
        boxes.iter().zip(&choices).map(best).collect()
    };
    let mut votes = BTreeMap::new();
    for (boxed, hole) in boxes.iter().zip(choose(&votes)) {
        if let Some(hole) = hole {
            *votes.entry(hole.offsets(boxed)).or_insert(0) += 1;
        }
    }

    let chosen = choose(&votes);
    let is_anothers = |hole: &Hole| {
        let mut others = chosen.iter().flatten();
        others.any(|other| other.spots[0] == hole.spots[0] && other.misfit + SHARED < hole.misfit)
    };
    chosen.iter().map(|hole| hole.filter(|it| !is_anothers(it))).collect()
}

/// The corners of `other`, if that box is a hole in the terrain of `look`.
pub(super) fn within(look: &Look<'_>, other: &Boxed) -> Option<Hole> {
    let spots = [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|(dx, dy)| other.nine.at(dx, dy));
    Hole::new(spots, |at| look.inner_misfit(spots[at], INNER_CORNERS[at]))
}

fn candidates(tiles: &Tiles<'_>, free: &Free, boxed: &Boxed, boxes: &[Boxed]) -> Vec<Hole> {
    if boxed.inside == Inside::Outside {
        return Vec::new();
    }
    let look = Look::new(tiles, &boxed.block);
    let reach = around(boxed.block.bounds(), REACH);
    // The notched tiles of a large set can pass for a poor box.
    let poorer = boxes.iter().filter(|it| it.block.misfit > boxed.block.misfit + POORER);
    let taken = poorer.flat_map(|it| it.block.spots()).filter(|it| reach.contains(it.0, it.1));
    let near: Vec<Spot> =
        free.within(reach).chain(taken).filter(|&it| tiles.is_drawn(it)).collect();
    let fitting: [BTreeMap<Spot, f32>; 4] = INNER_CORNERS.map(|mask| {
        near.iter().filter_map(|&spot| Some((spot, look.inner_misfit(spot, mask)?))).collect()
    });
    let hole = |spots: [Spot; 4]| Hole::new(spots, |at| fitting[at].get(&spots[at]).copied());

    let mut holes = Vec::new();
    for &first in fitting[0].keys() {
        holes.extend(GROUPS.iter().filter_map(|group| hole(group.map(|by| step(first, by)))));
        let nearest = fitting.each_ref().map(|fitting| {
            let cost = |(&spot, misfit): (&Spot, &f32)| misfit + 3.0 * FAR * apart(first, spot);
            fitting.iter().min_by(|&a, &b| cost(a).total_cmp(&cost(b))).map_or(first, |it| *it.0)
        });
        let scattered = hole(nearest).map(|it| Hole { misfit: it.misfit + SCATTERED, ..it });
        let Rect { width, height, .. } = bounds(nearest.into_iter());
        holes.extend(scattered.filter(|it| it.misfit < MAX_SCATTERED && width * height <= 21));
    }
    let is_tight = |hole: &Hole| bounds(hole.spots.into_iter()).area() == 4;
    holes.retain(|hole| {
        hole.spots.iter().all(|&it| free.has(it)) || is_tight(hole) && hole.misfit < PLAIN
    });
    holes
}

fn apart(a: Spot, b: Spot) -> f32 {
    ((a.0 - b.0).abs() + (a.1 - b.1).abs()) as f32
}

impl Hole {
    fn new(spots: [Spot; 4], misfit: impl Fn(usize) -> Option<f32>) -> Option<Self> {
        let are_distinct = (1..4).all(|at| !spots[..at].contains(&spots[at]));
        let misfit = (0..4).map(misfit).sum::<Option<f32>>()? / 4.0;
        (are_distinct && misfit < MAX_MISFIT).then_some(Self { spots, misfit })
    }

    fn offsets(&self, boxed: &Boxed) -> [Spot; 4] {
        let (x, y) = boxed.nine.at(-1, -1);
        self.spots.map(|spot| step(spot, (-x, -y)))
    }

    /// In tiles, and one more for a hole that comes before its box, as few do.
    fn distance(&self, boxed: &Boxed) -> f32 {
        self.spots.iter().map(|&spot| apart(spot, boxed.nine.at(0, 0))).sum::<f32>() / 4.0
            + if self.spots[0] < boxed.nine.at(-1, -1) { 1.0 } else { 0.0 }
    }
}
