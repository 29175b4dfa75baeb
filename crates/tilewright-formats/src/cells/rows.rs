//! Cells gathered as they arrive, within the limits.

use std::ops::Range;

use tilewright::Grid;

use crate::Error;

/// Rows of material numbers, which may differ in length.
#[derive(Debug, Default)]
pub(crate) struct Rows {
    cells: Vec<u8>,
    /// Where each finished row ends.
    ends: Vec<usize>,
    start: usize,
}

impl Rows {
    #[inline]
    pub(crate) fn push(&mut self, material: u8) -> Result<(), Error> {
        // One over, for the blank field after a trailing separator.
        if self.column() > Grid::MAX_SIDE as usize {
            check_size(self.column(), self.len() + 1)?;
        }
        self.cells.try_reserve(1).map_err(Error::too_large)?;
        self.cells.push(material);
        Ok(())
    }

    pub(crate) fn end_row(&mut self) -> Result<(), Error> {
        check_size(self.column().min(Grid::MAX_SIDE as usize), self.len() + 1)?;
        self.start = self.cells.len();
        self.ends.push(self.start);
        Ok(())
    }

    /// The number of finished rows.
    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    /// The number of cells in the unfinished row.
    pub(crate) fn column(&self) -> usize {
        self.cells.len() - self.start
    }

    pub(crate) fn row(&self, index: usize) -> &[u8] {
        &self.cells[index.checked_sub(1).map_or(0, |above| self.ends[above])..self.ends[index]]
    }

    /// All the rows, padded to the longest.
    pub(crate) fn into_grid(self) -> Result<Grid, Error> {
        let width = (0..self.len()).map(|index| self.row(index).len()).max().unwrap_or(0);
        let rows = 0..self.len();
        self.crop(rows, width)
    }

    /// Some of the rows, each cut or padded to `width`.
    pub(crate) fn crop(self, rows: Range<usize>, width: usize) -> Result<Grid, Error> {
        if rows.len() == self.len() && rows.clone().all(|index| self.row(index).len() == width) {
            return grid_of(self.cells, width, rows.len());
        }
        let mut grid = empty_grid(width, rows.len())?;
        for (index, target) in rows.zip(grid.as_mut_slice().chunks_exact_mut(width)) {
            let row = self.row(index);
            let kept = row.len().min(width);
            target[..kept].copy_from_slice(&row[..kept]);
        }
        Ok(grid)
    }
}

pub(crate) fn check_size(width: usize, height: usize) -> Result<(), Error> {
    Grid::check_size(width as u64, height as u64).map_err(Error::too_large)
}

pub(crate) fn check_map_size(width: usize, height: usize) -> Result<(), Error> {
    if width == 0 || height == 0 {
        return Err(Error::malformed(
            "the map has no cells",
            "give it at least one row and column",
        ));
    }
    check_size(width, height)
}

pub(crate) fn empty_grid(width: usize, height: usize) -> Result<Grid, Error> {
    check_map_size(width, height)?;
    Grid::new(width as u32, height as u32).map_err(Error::too_large)
}

pub(crate) fn grid_of(cells: Vec<u8>, width: usize, height: usize) -> Result<Grid, Error> {
    check_map_size(width, height)?;
    Grid::from_vec(cells, width as u32, height as u32).map_err(Error::too_large)
}

pub(crate) fn ragged(found: usize, expected: usize) -> Error {
    Error::malformed(
        format_args!("this row is {found} wide, where the others are {expected}"),
        "give every row the same number of cells",
    )
}
