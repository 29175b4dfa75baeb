//! Which solid cells are joined by their sides.
//!
//! On every grid the cells of a row touch, so it is enough to join each *run* of solid cells to the
//! runs that it touches in the row above. Runs are numbered as a scan meets them, so a cell finds its
//! own by counting the runs that start before it.

use alloc::vec::Vec;

use super::SolidCells;
use crate::{Error, GridKind, error::try_reserve};

pub(super) struct Groups {
    /// For each word of cells, those that start a run, and how many runs started earlier.
    starts: Vec<(u64, u32)>,
    /// For each run, an earlier one of its group, or itself. In the end, the number of the group.
    links: Vec<u32>,
}

impl Groups {
    /// The frame of `cells` starts at `origin` in the world.
    pub(super) fn new(
        cells: &SolidCells,
        grid: GridKind,
        origin: (i32, i32),
    ) -> Result<Self, Error> {
        let mut groups = Self { starts: Vec::new(), links: Vec::new() };
        try_reserve(&mut groups.starts, cells.words.len() as u64)?;
        let (mut runs, mut carried) = (0, 0);
        for &word in &cells.words {
            let starts = word & !(word << 1 | carried);
            groups.starts.push((starts, runs));
            (runs, carried) = (runs + starts.count_ones(), word >> 63);
        }
        try_reserve(&mut groups.links, runs.into())?;
        groups.links.extend(0..runs);

        for row in 1..cells.frame.height as usize - 1 {
            for (dx, columns) in (-1..).zip(touching_above(grid, origin, row)) {
                if columns != 0 {
                    groups.join_row(cells, row * cells.stride, dx, columns);
                }
            }
        }

        let mut count = 0;
        for run in 0..groups.links.len() {
            let link = groups.links[run] as usize;
            groups.links[run] = if link == run { count } else { groups.links[link] };
            count += u32::from(link == run);
        }
        Ok(groups)
    }

    /// The group of a solid cell. They are numbered from 0, as a scan meets them.
    #[inline]
    pub(super) fn of(&self, cell: usize) -> usize {
        self.links[self.run(cell)] as usize
    }

    /// Joins the cells in `columns` of a row to those above them and `dx` to the right.
    fn join_row(&mut self, cells: &SolidCells, row: usize, dx: isize, columns: u64) {
        for first in (row..row + cells.stride).step_by(64) {
            // Nothing is solid in the first row, which is all that this could step out of.
            let Some(above) = (first - cells.stride).checked_add_signed(dx) else { continue };
            let mut touching = cells.words[first / 64] & cells.word_from(above) & columns;
            if dx != 0 {
                // These are joined through the cell straight above.
                touching &= !cells.words[(first - cells.stride) / 64];
            }
            let mut contacts = touching & !(touching << 1);
            while contacts != 0 {
                let at = contacts.trailing_zeros() as usize;
                contacts &= contacts - 1;
                let (a, b) = (self.root(first + at), self.root(above + at));
                self.links[a.max(b)] = a.min(b) as u32;
            }
        }
    }

    #[inline]
    fn run(&self, cell: usize) -> usize {
        let (starts, earlier) = self.starts[cell / 64];
        (earlier + (starts << (63 - cell % 64)).count_ones()) as usize - 1
    }

    /// The first run of a cell's group so far. The way to it is halved for the next time.
    #[inline]
    fn root(&mut self, cell: usize) -> usize {
        let mut run = self.run(cell);
        while self.links[run] as usize != run {
            self.links[run] = self.links[self.links[run] as usize];
            run = self.links[run] as usize;
        }
        run
    }
}

/// The columns of a row that touch the cell above and to the left, above, and above and to the right.
fn touching_above(grid: GridKind, (x, y): (i32, i32), row: usize) -> [u64; 3] {
    const EVEN: u64 = 0x5555_5555_5555_5555;
    let mut columns = [0; 3];
    for column in 0..2 {
        let steps = grid.steps(x.wrapping_add(column), y.wrapping_add(row as i32));
        for &(dx, _) in steps.iter().filter(|step| step.1 == -1) {
            columns[(dx + 1) as usize] |= EVEN << column;
        }
    }
    columns
}
