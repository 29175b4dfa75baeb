//! Turning boxes into whole terrains: the steps in their order, and what makes one sure.

use std::collections::BTreeSet;

use tilewright::Side;

use super::{
    boxes::{self, Boxed, Inside, Nine},
    depth::are_deep,
    faces,
    found::{FILL, Found, Free, INNER_CORNERS, around},
    grow::{distant_fill, grow},
    holes::{self, Hole},
    known::with_sides,
    look::{Look, side_bit},
    palette::Palette,
};
use crate::{
    Matching,
    layout::CROSS,
    scan::tiles::{Spot, Tiles, step},
};

/// A box that fits this well is sure by itself.
const PLAINLY_A_BOX: f32 = 0.2;
/// One that fits this well, and repeats, is listed by itself, and sure with strips or a donor.
const LIKELY_A_BOX: f32 = 0.28;
/// One that fits this well is listed if it repeats, and has something solid in its middle.
const DOUBTFUL_BOX: f32 = 0.31;
/// A box and its hole are sure if their misfits add up to less than this.
const CONFIRMED: f32 = 0.44;
/// A box and its hole are listed if their misfits add up to less than this.
const POSSIBLE: f32 = 0.58;
/// The handicap of a box that is seen only in smoothed edges.
const SMOOTHED: f32 = 0.02;
/// A box gives up its hole for one that fits better by this much.
const BETTER: f32 = 0.08;
/// How many rows above a box another top for it may lie.
const TOP_REACH: i32 = 8;
/// So many tiles of one kind are no accident.
const FEW: usize = 3;
const DIAGONALS: [u8; 2] = [119, 221];

/// Every terrain that is built on a box or a ring.
pub(super) fn find(tiles: &Tiles<'_>, free: &mut Free) -> Vec<Found> {
    // The plain boxes gather their tiles first, as a faint box may be made of just those.
    let (plain, mut faint): (Vec<_>, Vec<_>) =
        boxes::candidates(tiles, free).into_iter().partition(|it| it.block.misfit < PLAINLY_A_BOX);
    let mut found = build_on(tiles, free, plain);
    faint.extend(roughly_drawn(tiles, free));
    faint.sort_by(|a, b| a.block.misfit.total_cmp(&b.block.misfit));
    faint.iter_mut().for_each(|it| it.block.misfit = it.block.misfit.max(PLAINLY_A_BOX));
    found.extend(build_on(tiles, free, faint));
    found
}

/// Boxes whose tiles are alike along their borders, though no two lines of pixels match.
fn roughly_drawn(tiles: &Tiles<'_>, free: &Free) -> Vec<Boxed> {
    let mut boxes = boxes::candidates(&tiles.smoothed(|spot| free.has(spot)), free);
    boxes.retain(|it| it.inside == Inside::Fill);
    boxes.iter_mut().for_each(|it| it.block.misfit += SMOOTHED);
    boxes
}

fn build_on(tiles: &Tiles<'_>, free: &mut Free, candidates: Vec<Boxed>) -> Vec<Found> {
    let mut boxes = free.share_out(tiles, candidates, |it| &it.block);
    boxes.sort_by_key(|it| (it.nine.at(-1, -1).1, it.nine.at(-1, -1).0));
    lend_fills(tiles, &mut boxes);
    let mut holes = holes::find(tiles, free, &boxes);
    let notches: BTreeSet<Spot> = holes.iter().flatten().flat_map(|hole| hole.spots).collect();
    let mut is_hole = pair_inverses(tiles, &boxes, &mut holes);
    for (boxed, is_hole) in boxes.iter().zip(&mut is_hole) {
        if boxed.block.spots().any(|spot| notches.contains(&spot)) {
            free.release(tiles, boxed.block.spots());
            *is_hole = true;
        }
    }
    free.take(notches);

    let islands = boxes.into_iter().zip(holes).zip(is_hole).filter(|(_, is_hole)| !is_hole);
    let mut islands: Vec<_> = islands.map(|(island, _)| island).collect();
    for (boxed, hole) in &mut islands {
        let inner = hole.iter().flat_map(|hole| hole.spots.into_iter().zip(INNER_CORNERS));
        inner.for_each(|(spot, mask)| boxed.block.add(spot, mask));
        if boxed.inside == Inside::Hollow && hole.is_some() {
            turn_inside_out(tiles, boxed);
        }
    }
    // A box with little to show for itself must not keep its tiles from a neighbour that grows.
    let is_weak = |(boxed, hole): &(Boxed, Option<Hole>)| !boxed.repeats && hole.is_none();
    islands.sort_by_key(is_weak);
    islands.iter().filter(|it| is_weak(it)).for_each(|it| free.release(tiles, it.0.block.spots()));
    let are_deep = are_deep(tiles, &islands.iter().map(|it| &it.0.block).collect::<Vec<_>>());

    let mut found = Vec::new();
    for (island, is_deep) in islands.into_iter().zip(are_deep) {
        if is_weak(&island) && free.share_out(tiles, vec![&island.0], |it| &it.block).is_empty() {
            continue;
        }
        let (mut boxed, hole) = island;
        let others = other_tops(tiles, free, &boxed);
        complete(tiles, free, &mut boxed, is_deep);
        for mut other in others {
            let body = boxed.block.masks().filter(|it| it.1 & side_bit(Side::N) != 0);
            let shared: Vec<_> = body.filter(|it| !other.block.has(it.1)).collect();
            shared.into_iter().for_each(|(spot, mask)| other.block.add(spot, mask));
            complete(tiles, free, &mut other, is_deep);
            found.extend(verdict(tiles, other, hole));
        }
        let spots: Vec<Spot> = boxed.block.spots().collect();
        match verdict(tiles, boxed, hole) {
            Some(block) => found.push(block),
            None => free.release(tiles, spots),
        }
    }
    found
}

fn lend_fills(tiles: &Tiles<'_>, boxes: &mut [Boxed]) {
    let filled = boxes.iter().filter(|it| it.inside == Inside::Fill);
    let centres: Vec<Spot> = filled.map(|it| it.nine.at(0, 0)).collect();
    for Boxed { block, nine, .. } in boxes.iter_mut().filter(|it| it.inside == Inside::Lacking) {
        block.distant_fill = distant_fill(tiles, block, &centres);
        // A blank centre is passed over when the table is read, and keeps the box whole in it.
        if block.distant_fill.is_none() || !tiles.is_drawn(nine.at(0, 0)) {
            block.add(nine.at(0, 0), FILL);
        }
    }
}

/// A box of nothing in solid ground is a hole in that ground, and its own hole is a pillar.
fn turn_inside_out(tiles: &Tiles<'_>, Boxed { block, nine, inside, .. }: &mut Boxed) {
    if Side::ALL.into_iter().all(|side| tiles.edge(nine.edge(side), side).is_opaque()) {
        let ring = block.masks().filter(|it| it.1 != FILL);
        let inverse = ring.map(|(spot, mask)| (spot, with_sides(!mask & !CROSS)));
        *block = Found::new(inverse.collect::<Vec<_>>(), Matching::Blob, block.misfit);
        block.distant_fill = distant_fill(tiles, block, &[]);
        *inside = Inside::Lacking;
    }
}

/// A hole drawn as 3x3 tiles is a box of the ground outside. So a box without inner corners takes
/// the corners of a box that is its inverse. Gives the boxes that are no more than such a hole.
fn pair_inverses(tiles: &Tiles<'_>, boxes: &[Boxed], holes: &mut [Option<Hole>]) -> Vec<bool> {
    let mut is_hole = vec![false; boxes.len()];
    // An island comes before its hole, and has a fill.
    let mut order: Vec<usize> = (0..boxes.len()).collect();
    order.sort_by_key(|&at| boxes[at].inside != Inside::Fill);
    for at in order {
        let to_beat = holes[at].map_or(f32::MAX, |hole| hole.misfit - BETTER);
        if to_beat < 0.0 || is_hole[at] || boxes[at].inside == Inside::Outside {
            continue;
        }
        let (look, near) =
            (Look::new(tiles, &boxes[at].block), around(boxes[at].block.bounds(), 6));
        let is_near =
            |it: &usize| *it != at && near.intersection(boxes[*it].block.bounds()).is_some();
        let inverses = (0..boxes.len()).filter(is_near);
        let inverses =
            inverses.filter_map(|other| Some((other, holes::within(&look, &boxes[other])?)));
        let inverses = inverses.filter(|it| it.1.misfit < to_beat);
        if let Some((other, hole)) = inverses.min_by(|a, b| a.1.misfit.total_cmp(&b.1.misfit)) {
            is_hole[other] = holes[other].is_none_or(|own| own.misfit - BETTER > hole.misfit);
            holes[at] = Some(hole);
        }
    }
    is_hole
}

/// Platformers draw one body of earth, and above it a top row each of grass, sand and snow.
fn other_tops(tiles: &Tiles<'_>, free: &mut Free, boxed: &Boxed) -> Vec<Boxed> {
    let mut others = Vec::new();
    let is_plain =
        boxed.inside == Inside::Fill && boxed.block.misfit < PLAINLY_A_BOX && !boxed.is_large;
    for rows in (1..=TOP_REACH).rev().filter(|_| is_plain) {
        let nine = boxed.nine.topped(step(boxed.nine.at(-1, -1), (0, -rows)));
        let top = [-1, 0, 1].map(|dx| nine.at(dx, -1));
        let is_free = top.iter().all(|&spot| free.has(spot));
        let other = is_free.then(|| nine.judge(tiles)).flatten();
        if let Some(other) =
            other.filter(|it| it.block.misfit < boxed.block.misfit + 0.03 && it.repeats)
        {
            free.take(top);
            others.push(other);
        }
    }
    others
}

/// Gives a box the rest of its tiles, and says how they are matched.
fn complete(tiles: &Tiles<'_>, free: &mut Free, boxed: &mut Boxed, is_deep: bool) {
    let block = &mut boxed.block;
    if boxed.inside == Inside::Outside {
        return grow(tiles, free, block, is_thin);
    }
    grow(tiles, free, block, |_| true);
    let before_faces = block.slots.len();
    faces::attach(tiles, free, block);
    // Strips may lie beyond the faces, and have their own.
    if block.slots.len() > before_faces {
        grow(tiles, free, block, is_thin);
        faces::attach(tiles, free, block);
    }

    let has_all = |masks: &[u8]| masks.iter().all(|&mask| block.has(mask));
    let notched = block.masks().filter(|it| has_notch(it.1) && it.1.count_ones() > 3).count();
    block.matching = if has_all(&INNER_CORNERS) {
        let is_corner_set = block.masks().filter(|it| !is_corner_tile(it.1)).count() < FEW
            && (is_deep || has_all(&DIAGONALS));
        if is_corner_set { Matching::Corners } else { Matching::Blob }
    } else if block.has(CROSS) || notched >= FEW {
        Matching::Blob
    } else {
        Matching::Sides
    };
    // A stray tile or two of another kind of set are more likely props.
    let (matching, has_strips) = (block.matching, has_strips(block));
    let is_of_kind = |mask: u8| match matching {
        Matching::Corners => is_corner_tile(mask),
        Matching::Sides => is_corner_tile(mask) && !has_notch(mask) || has_strips && is_thin(mask),
        Matching::Blob => has_strips || !is_thin(mask) || mask == CROSS,
    };
    block.slots.retain(|(_, slot)| slot.mask().is_none_or(is_of_kind));
}

/// The block, marked sure if it is, unless it is too doubtful to list.
fn verdict(tiles: &Tiles<'_>, boxed: Boxed, hole: Option<Hole>) -> Option<Found> {
    let Boxed { mut block, nine, inside, repeats, is_large } = boxed;
    // A wood or a lattice has gaps in its middle, and may as well be one large prop.
    let is_solid = Side::ALL.into_iter().all(|side| tiles.edge(nine.at(0, 0), side).is_opaque());
    let is_likely = block.misfit < LIKELY_A_BOX;
    let is_plain = repeats && block.misfit < PLAINLY_A_BOX;
    let has_more = block.matching == Matching::Blob && hole.is_none() || has_strips(&block);
    let is_confirmed = hole.is_some_and(|it| it.misfit + block.misfit < CONFIRMED)
        || has_more && repeats && is_likely;
    let has_centre = is_solid && block.misfit < DOUBTFUL_BOX;
    let has_hole =
        hole.is_some_and(|it| it.misfit + block.misfit.min(boxes::MAX_MISFIT) < POSSIBLE);
    let is_filled = block.distant_fill.is_some();
    block.is_sure = match inside {
        Inside::Fill => {
            is_confirmed || is_plain && is_solid && !is_large && !is_embedded(tiles, &block, &nine)
        }
        Inside::Lacking => is_filled && is_confirmed && is_likely,
        Inside::Hollow => is_plain && is_confirmed,
        Inside::Outside => false,
    };
    let is_listed = match inside {
        Inside::Fill => has_hole || has_more || repeats && (is_likely || has_centre),
        Inside::Lacking => repeats && (is_likely || has_hole || has_centre),
        Inside::Hollow | Inside::Outside => is_plain,
    };
    (block.is_sure || is_listed).then_some(block)
}

/// Whether the art goes on all round a box, as a roof does round its peak.
fn is_embedded(tiles: &Tiles<'_>, block: &Found, nine: &Nine) -> bool {
    let palette = Palette::of(tiles, block.spots());
    Side::ALL.into_iter().all(|side| {
        let beyond = step(nine.edge(side), side.offset());
        tiles.edge(beyond, side.opposite()).is_opaque() && palette.holds(tiles, beyond)
    })
}

fn has_strips(block: &Found) -> bool {
    block.masks().filter(|it| is_thin(it.1)).count() >= FEW
}

/// Whether a shape is one tile wide all through, as those of paths and fences are.
pub(super) fn is_thin(mask: u8) -> bool {
    mask & !CROSS == 0
}

/// Whether two sides of a shape meet at an inner corner.
fn has_notch(mask: u8) -> bool {
    let sides = mask & CROSS;
    sides.rotate_left(1) & sides.rotate_right(1) & !mask != 0
}

/// Whether a shape is one of a corner set's: it has no side that is not beside a filled corner.
fn is_corner_tile(mask: u8) -> bool {
    mask != 0 && mask == with_sides(mask & !CROSS)
}
