//! Sets in which each cell is of one terrain: the 47 blob tiles, paths and fences.
//!
//! Two cells of a terrain join if either says so. A side that faces nothing, or another terrain,
//! closes. What faces a tile that the set knows nothing of stays as it is.

use super::{
    board::Cell,
    layer::{MarkedLayer, Seen},
    palette::Member,
};
use crate::marks::Marks;

/// How a neighbour stands to a cell.
#[derive(Clone, Copy)]
enum Neighbour {
    /// Of the same terrain, with these marks.
    Kin([u8; 8]),
    Other,
    Unknown,
}

/// The marks that `own` should have. With `all`, cells of a terrain join whatever they say.
pub(super) fn wanted(layer: &MarkedLayer<'_>, cell: Cell, own: Member, all: bool) -> Marks {
    use Neighbour::{Kin, Other, Unknown};
    let set = layer.set(own);
    let around: [Neighbour; 8] = std::array::from_fn(|place| {
        match layer.seen(layer.beside(cell, place), own.set) {
            Seen::Tile(tile) if tile.owner == own.owner => Kin(tile.marks.0),
            Seen::Tile(_) | Seen::Empty => Other,
            // A pipe may end in the ground, but a fill was painted over what was there.
            Seen::Foreign(tile)
                if all || layer.set(tile).is_of_cells && (tile.is_fill || own.is_fill) =>
            {
                Other
            }
            Seen::Foreign(_) | Seen::Unmarked | Seen::Outside => Unknown,
        }
    });
    let has = |marks: [u8; 8], place: usize| marks[place % 8] != 0;
    // What two cells say of the side between them, which is `one`'s at `place`.
    let claims = |one, place, other| [has(one, place), has(other, place + 4)];
    let is_joined = |claims: [bool; 2]| all || claims.contains(&true);
    let side = |place: usize| match around[place % 8] {
        Kin(other) => is_joined(claims(own.marks.0, place, other)),
        Other => false,
        Unknown => has(own.marks.0, place),
    };
    let corner = |place: usize| match [7, 8, 9].map(|by| around[(place + by) % 8]) {
        [_, Other, _] => false,
        [Kin(before), Kin(across), Kin(after)] => {
            let ring = [
                claims(own.marks.0, place + 7, before),
                claims(before, place + 1, across),
                claims(own.marks.0, place + 1, after),
                claims(after, place + 7, across),
            ];
            let corners = [(own.marks.0, 0), (before, 2), (across, 4), (after, 6)];
            // Four inner corners that meet are a hole which somebody made.
            let is_hole =
                ring == [[true; 2]; 4] && !corners.iter().any(|it| has(it.0, place + it.1));
            ring.into_iter().all(is_joined) && (all || !is_hole)
        }
        _ if has(own.marks.0, place + 7) && has(own.marks.0, place + 1) => has(own.marks.0, place),
        // It has only now come to be a corner, so the neighbours know best.
        [before, _, after] => [(before, 2), (after, 6)]
            .into_iter()
            .any(|(it, by)| matches!(it, Kin(marks) if has(marks, place + by))),
    };
    Marks(std::array::from_fn(|place| {
        let is_set = match set.is_side(place) {
            true => side(place),
            false => set.counts(place) && side(place + 7) && side(place + 1) && corner(place),
        };
        if is_set { own.owner } else { 0 }
    }))
}
