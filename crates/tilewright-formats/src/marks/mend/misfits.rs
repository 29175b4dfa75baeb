//! Ruling out most cells of a layer before any is looked at closely.
//!
//! Two tiles *fit* if their marks are the same all along the side between them. Where every side
//! that meets a cell's corners fits, no kind of set has a dispute, and in a level that someone
//! has just touched up, that is nearly everywhere.

use super::{
    board::{Board, SIDE},
    layer::MarkedLayer,
    palette::{EMPTY, Member, Piece},
};

/// What a tile shows along its north, east, south and west. Sides that fit are equal.
type Sides = [u64; 4];

/// For what is not plainly of one set: it fits nothing, not even its like.
const DOUBTFUL: Sides = [u64::MAX, u64::MAX, u64::MAX - 1, u64::MAX - 1];

/// The cells that touch a side which does not fit. The layer's lattice must be straight.
pub(super) fn cells_by_misfits(layer: &MarkedLayer<'_>) -> Board {
    let sides_of = |piece| match layer.palette.members(piece) {
        [member] => sides(member),
        _ if piece == EMPTY => [0; 4],
        _ => DOUBTFUL,
    };
    let sides = Vec::from_iter(layer.palette.pieces().map(sides_of));
    let (board, mut found) = (&layer.board, layer.board.blank());
    for ((left, y), run) in board.runs() {
        let (above, below) = (board.run((left, y - 1)), board.run((left, y + 1)));
        let mut row = [EMPTY; SIDE + 2];
        row[1..=SIDE].copy_from_slice(run);
        [row[0], row[SIDE + 1]] = [left - 1, left + SIDE as i32].map(|x| board.get((x, y)));
        for (at, x) in (0..SIDE).zip(left..) {
            let own = &sides[run[at] as usize];
            let around: [Piece; 4] = [above[at], row[at + 2], below[at], row[at]];
            for side in (0..4).filter(|&side| own[side] != sides[around[side] as usize][side ^ 2]) {
                found.set((x, y), 1);
                (6..=10).for_each(|by| found.set(layer.beside((x, y), 2 * side + by), 1));
            }
        }
    }
    found
}

/// A bare side is the same in every set, and on an empty cell.
fn sides(&Member { set, marks, .. }: &Member) -> Sides {
    [[7, 0, 1], [1, 2, 3], [5, 4, 3], [7, 6, 5]].map(|places| match places.map(|at| marks.0[at]) {
        [0, 0, 0] => 0,
        [first, middle, last] => {
            u64::from(set) << 32 | u64::from(u32::from_le_bytes([first, middle, last, 0]))
        }
    })
}
