//! Sets whose terrains lie on the vertices and sides that cells share: corner sets, and those with
//! several terrains on a tile.
//!
//! Each point that its cells disagree on is settled, and the tiles follow. An empty cell stays
//! empty, so it wins. A fill beats a border tile, since fills are what people paint with. Of two
//! fills, the smaller patch stays whole. Otherwise most tiles win, and a tie stays.

use std::{cmp::Reverse, collections::HashMap};

use super::{
    board::{Board, Cell},
    layer::{MarkedLayer, Seen},
    palette::Member,
};
use crate::marks::{Marks, Terrain};

/// The cells that share the point at `place` of `cell`, which comes first, each with its own
/// place for that point.
#[inline]
fn sharers(
    layer: &MarkedLayer<'_>,
    cell: Cell,
    place: usize,
) -> impl Iterator<Item = (Cell, usize)> {
    let is_side = place.is_multiple_of(2) || layer.lattice.grid.is_hex();
    let steps: &[(usize, usize)] = if is_side { &[(0, 4)] } else { &[(7, 2), (0, 4), (1, 6)] };
    let others =
        steps.iter().map(move |(step, by)| (layer.beside(cell, place + step), (place + by) % 8));
    [(cell, place)].into_iter().chain(others)
}

/// Whether the cells at a point give it different terrains, and it is ours to settle.
pub(super) fn is_disputed(layer: &MarkedLayer<'_>, cell: Cell, own: Member, place: usize) -> bool {
    let differs = |place: usize| {
        let (mut differs, mut faces_out) = (false, false);
        for (other, its_place) in sharers(layer, cell, place).skip(1) {
            match layer.seen(other, own.set) {
                Seen::Tile(tile) => differs |= tile.marks.0[its_place] != own.marks.0[place],
                Seen::Empty => differs |= own.marks.0[place] != 0,
                Seen::Outside => faces_out = true,
                Seen::Unmarked | Seen::Foreign(_) => return (false, false),
            }
        }
        (differs, faces_out)
    };
    let is_outside =
        |step| matches!(layer.seen(layer.beside(cell, place + step), own.set), Seen::Outside);
    layer.set(own).counts(place)
        && match differs(place) {
            (differs, false) => differs,
            // A vertex on the map's edge moves only along with a border that runs up to it.
            (true, true) if is_outside(7) => differs((place + 2) % 8) == (true, false),
            (true, true) if is_outside(1) => differs((place + 6) % 8) == (true, false),
            _ => false,
        }
}

/// The marks that `own` should have, if any of its points is disputed.
pub(super) fn wanted(
    layer: &MarkedLayer<'_>,
    patches: &mut Patches,
    cell: Cell,
    own: Member,
) -> Option<Marks> {
    let mut wanted = None;
    for place in (0..8).filter(|&place| is_disputed(layer, cell, own, place)) {
        let settled = settle(layer, patches, cell, own, place).unwrap_or(own.marks.0[place]);
        wanted.get_or_insert(own.marks).0[place] = settled;
    }
    wanted
}

fn settle(
    layer: &MarkedLayer<'_>,
    patches: &mut Patches,
    cell: Cell,
    own: Member,
    place: usize,
) -> Option<Terrain> {
    let (mut votes, mut fills) = (Vec::new(), Vec::new());
    for (other, its_place) in sharers(layer, cell, place) {
        match layer.seen(other, own.set) {
            Seen::Empty => return Some(0),
            Seen::Tile(tile) if tile.is_fill => fills.push((other, tile)),
            Seen::Tile(tile) => votes.push(tile.marks.0[its_place]),
            Seen::Outside | Seen::Unmarked | Seen::Foreign(_) => {}
        }
    }
    if let Some((_, first)) = fills.first() {
        if fills.iter().all(|(_, fill)| fill.owner == first.owner) {
            return Some(first.owner);
        }
        // Editors list the ground that others lie on first.
        let rank =
            |&(cell, fill): &(Cell, Member)| (patches.size(layer, cell, fill), Reverse(fill.owner));
        return fills.iter().map(rank).min().map(|(_, Reverse(terrain))| terrain);
    }
    let count = |terrain: &Terrain| votes.iter().filter(|vote| *vote == terrain).count();
    let most = *votes.iter().max_by_key(|vote| count(vote))?;
    votes.iter().all(|vote| *vote == most || count(vote) < count(&most)).then_some(most)
}

/// The sizes of the patches of fill, each counted when it is first asked for.
pub(super) struct Patches {
    /// Each cell's place in `sizes`, from 1.
    labels: Board,
    sizes: Vec<u32>,
}

impl Patches {
    pub(super) fn new(layer: &MarkedLayer<'_>) -> Self {
        Self { labels: Board::new(layer.bounds), sizes: vec![u32::MAX] }
    }

    /// What lies beyond the map has no end.
    fn size(&mut self, layer: &MarkedLayer<'_>, cell: Cell, fill: Member) -> u32 {
        let (label, mut size, mut next) = (self.sizes.len() as u32, 0, vec![cell]);
        while let Some(cell @ (x, y)) = next.pop() {
            let is_of_patch =
                || matches!(layer.seen(cell, fill.set), Seen::Tile(it) if it.marks == fill.marks);
            if layer.bounds.contains(x, y) && self.labels.get(cell) == 0 && is_of_patch() {
                self.labels.set(cell, label);
                size += 1;
                let sides = Marks::sides(layer.lattice.grid).iter();
                next.extend(sides.map(|&side| layer.beside(cell, side)));
            }
        }
        self.sizes.extend((size > 0).then_some(size));
        self.sizes[self.labels.get(cell) as usize]
    }
}

/// Where settling asks for tiles that the set lacks, the fills give way instead: each in turn takes
/// the shape nearest its own that fits the border tiles and the fills before it. That is how a room
/// painted with floor gets its walls. A fill that nothing fits has `None`.
pub(super) fn give_way(layer: &MarkedLayer<'_>, fills: &[(Cell, Member)]) -> Vec<Option<Marks>> {
    let mut decided: HashMap<Cell, Option<Marks>> =
        fills.iter().map(|&(cell, _)| (cell, None)).collect();
    let decide = |&(cell, own): &(Cell, Member)| {
        let set = layer.set(own);
        let required: [Option<Terrain>; 8] = std::array::from_fn(|place| {
            let others = sharers(layer, cell, place).skip(1).filter(|_| set.counts(place));
            let demands =
                others.filter_map(|(other, its_place)| match layer.seen(other, own.set) {
                    Seen::Unmarked | Seen::Foreign(_) => Some((0, own.owner)),
                    Seen::Empty => Some((1, 0)),
                    Seen::Tile(tile) => {
                        let marks = decided.get(&other).copied().unwrap_or(Some(tile.marks));
                        marks.map(|marks| (2, marks.0[its_place]))
                    }
                    Seen::Outside => None,
                });
            demands.min().map(|(_precedence, terrain)| terrain)
        });
        let fits = |Marks(marks): &Marks| {
            marks.contains(&own.owner)
                && marks.iter().zip(required).all(|(&it, due)| due.is_none_or(|due| due == it))
        };
        let distance =
            |Marks(marks): &Marks| marks.iter().zip(own.marks.0).filter(|(a, b)| *a != b).count();
        let marks = set.shapes(own.owner).filter(fits).min_by_key(distance);
        decided.insert(cell, marks);
        marks
    };
    fills.iter().map(decide).collect()
}
