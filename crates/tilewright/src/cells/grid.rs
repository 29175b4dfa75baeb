//! Owned cells.

use alloc::vec::Vec;

use crate::{Cells, Error, Rect, error::try_resize};

/// A rectangle of cells, row by row from the top left: 0 is empty, and 1 to 255 are materials.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Grid {
    width: u32,
    height: u32,
    cells: Vec<u8>,
}

impl Grid {
    /// The most cells along one side.
    pub const MAX_SIDE: u32 = 1 << 16;
    /// The most cells in all.
    pub const MAX_CELLS: u64 = 1 << 30;

    /// Refuses a size over the limits. Readers call this before they allocate.
    pub fn check_size(width: u64, height: u64) -> Result<(), Error> {
        let fits = width.max(height) <= Self::MAX_SIDE.into() && width * height <= Self::MAX_CELLS;
        if fits { Ok(()) } else { Err(Error::TooLarge { width, height }) }
    }

    /// An empty grid.
    pub fn new(width: u32, height: u32) -> Result<Self, Error> {
        Self::check_size(width.into(), height.into())?;
        let mut cells = Vec::new();
        try_resize(&mut cells, u64::from(width) * u64::from(height), 0)?;
        Ok(Self { width, height, cells })
    }

    /// Takes exactly `width * height` cells.
    pub fn from_vec(cells: Vec<u8>, width: u32, height: u32) -> Result<Self, Error> {
        Cells::new(&cells, width, height)?;
        Ok(Self { width, height, cells })
    }

    /// The number of columns.
    pub const fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub const fn height(&self) -> u32 {
        self.height
    }

    /// All the cells, as a rectangle at the origin.
    pub const fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    /// The cell at `(x, y)`, or `None` outside.
    pub fn get(&self, x: i32, y: i32) -> Option<u8> {
        self.bounds().contains(x, y).then(|| self.cells[self.bounds().index_of(x, y)])
    }

    /// A view for the [`Solver`](crate::Solver).
    #[inline]
    pub fn cells(&self) -> Cells<'_> {
        Cells::packed(&self.cells, self.width, self.height)
    }

    /// The cells, row by row.
    pub fn as_slice(&self) -> &[u8] {
        &self.cells
    }

    /// The cells, row by row.
    pub fn as_mut_slice(&mut self) -> &mut [u8] {
        &mut self.cells
    }

    /// The cells, row by row.
    pub fn into_vec(self) -> Vec<u8> {
        self.cells
    }
}
