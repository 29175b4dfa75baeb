//! Solid cells, merged into shapes that a body can slide along.
//!
//! Every ring runs along the top of some cell. So the cells are scanned row by row, and each top edge
//! that has not been walked yet starts a ring. The first that is met of a [group](Groups) is its outer
//! one, and the rest are its holes.

mod groups;
mod solid;

use alloc::vec::Vec;

use groups::Groups;
pub(super) use solid::SolidCells;

use crate::{
    Error, GridKind, Rect,
    error::{try_push, try_reserve},
    material::Dice,
};

/// A group of solid cells that are joined by their sides. Points are cell corners: cell `(x, y)`
/// reaches from `(x, y)` to `(x + 1, y + 1)`.
///
/// Each ring turns at every point, visits none twice, and closes itself. The solid side is on the
/// right as seen on screen, so the outer ring runs clockwise and holes run the other way. Where
/// cells touch only at a corner, two rings share that point. Edges are level or upright, but for
/// the [slopes](crate::decor::Rule::cut) that rules make.
///
/// Between pointy hexes, points count half widths and quarter heights from the top left of cell
/// (0, 0); between flat ones, quarter widths and half heights. On every grid,
/// [`Projection::point`](crate::Projection::point) gives their pixels.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Polygon {
    /// The ring round the group.
    pub outer: Vec<(i32, i32)>,
    /// A ring round each gap inside it.
    pub holes: Vec<Vec<(i32, i32)>>,
}

/// Beyond this, the corners of hexes could not be counted in 32 bits.
const HEX_BOUNDS: Rect = Rect::new(-(1 << 29), -(1 << 29), 1 << 30, 1 << 30);

impl SolidCells {
    pub(crate) fn polygons(&self, grid: GridKind, dice: Dice) -> Result<Vec<Polygon>, Error> {
        if grid.is_hex() && !HEX_BOUNDS.encloses(self.frame) {
            return Err(Error::OutOfBounds { area: self.frame, bounds: HEX_BOUNDS });
        }
        let groups = Groups::new(self, grid, dice.place(self.frame.x, self.frame.y))?;
        let mut walker = Walker { cells: self, groups, tops: Vec::new(), ring: Vec::new() };
        try_reserve(&mut walker.tops, self.words.len() as u64)?;
        let (first_row, rest) = self.words.split_at(self.stride / 64);
        walker.tops.extend_from_slice(first_row);
        walker.tops.extend(rest.iter().zip(&self.words).map(|(word, above)| word & !above));

        let mut polygons: Vec<Polygon> = Vec::new();
        for word in 0..walker.tops.len() {
            while walker.tops[word] != 0 {
                let start = word * 64 + walker.tops[word].trailing_zeros() as usize;
                if grid.is_hex() {
                    walker.round_hexes(start, grid, dice)?;
                } else {
                    walker.round_squares(start)?;
                }
                let mut ring = Vec::new();
                try_reserve(&mut ring, walker.ring.len() as u64)?;
                ring.append(&mut walker.ring);
                match polygons.get_mut(walker.groups.of(start)) {
                    Some(polygon) => try_push(&mut polygon.holes, ring)?,
                    None => try_push(&mut polygons, Polygon { outer: ring, holes: Vec::new() })?,
                }
            }
        }
        Ok(polygons)
    }
}

/// Walks a ring with its group on the right, setting out along the top of a cell.
struct Walker<'a> {
    cells: &'a SolidCells,
    groups: Groups,
    /// A bit for each top edge that is still to be walked.
    tops: Vec<u64>,
    ring: Vec<(i32, i32)>,
}

impl Walker<'_> {
    /// A corner has the number of the cell whose top left it is.
    fn round_squares(&mut self, start: usize) -> Result<(), Error> {
        const STEPS: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
        let (cells, down) = (self.cells, self.cells.stride as isize);
        // By heading, clockwise from east: the next corner, and the cell ahead on the right.
        let (onward, on_right) = ([1, down, -1, -down], [0, -1, -down - 1, -down]);
        let (mut corner, mut point, mut heading) = (start, cells.position(start), 0);
        loop {
            try_push(&mut self.ring, point)?;
            let leftwards = (heading + 3) % 4;
            let beside = |corner: usize, way: usize| corner.wrapping_add_signed(on_right[way]);
            let own = beside(corner, heading);
            let (left, right) = loop {
                self.tops[corner / 64] &= !(u64::from(heading == 0) << (corner % 64));
                corner = corner.wrapping_add_signed(onward[heading]);
                point = (point.0 + STEPS[heading].0, point.1 + STEPS[heading].1);
                let left = cells.is_solid(beside(corner, leftwards));
                let right = cells.is_solid(beside(corner, heading));
                if left | !right {
                    break (left, right);
                }
            };
            // Turning left wherever the group allows keeps a ring from touching itself.
            let mut turns_left = left;
            if left & !right {
                turns_left = self.groups.of(beside(corner, leftwards)) == self.groups.of(own);
            }
            heading = (heading + 1 + 2 * usize::from(turns_left)) % 4;
            if (corner, heading) == (start, 0) {
                return Ok(());
            }
        }
    }

    /// Three hexes meet at each corner, so there is never a choice of way.
    fn round_hexes(&mut self, start: usize, grid: GridKind, dice: Dice) -> Result<(), Error> {
        const UP: (i32, i32) = (0, -1);
        let cells = self.cells;
        let steps = |(x, y)| {
            let (x, y) = dice.place(x, y);
            (grid.steps(x, y), grid.is_shifted(x, y))
        };
        let cell = cells.position(start);
        let first = (cell, steps(cell).0.iter().position(|&step| step == UP).unwrap_or(0));
        let (mut cell, mut side) = first;
        loop {
            let ((steps, is_shifted), at) = (steps(cell), cells.number(cell.0, cell.1));
            self.tops[at / 64] &= !(u64::from(steps[side] == UP) << (at % 64));
            let (x, y) = grid.corner(cell, is_shifted, side);
            try_push(&mut self.ring, (x as i32, y as i32))?;
            let (dx, dy) = steps[(side + 1) % 6];
            let next = (cell.0 + dx, cell.1 + dy);
            (cell, side) = match cells.is_solid(cells.number(next.0, next.1)) {
                true => (next, (side + 5) % 6),
                false => (cell, (side + 1) % 6),
            };
            if (cell, side) == first {
                return Ok(());
            }
        }
    }
}
