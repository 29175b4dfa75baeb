//! Cells, borrowed or owned, and what lies beyond them.

mod edge;
mod grid;

pub use edge::{Edge, Edges};
pub use grid::Grid;

use crate::{Error, GridKind, Rect, Tile, error::expect_length};

/// Borrowed cells, row by row from the top left: 0 is empty, and 1 to 255 are materials.
///
/// A [`window`](Self::window) narrows what is solved while the cells round it still count as
/// neighbours, so a chunk stored with a one-cell apron has no seam:
///
/// ```
/// use tilewright::{Cells, Rect, Tile};
///
/// let chunk_with_apron = [1; 34 * 34];
/// let cells = Cells::new(&chunk_with_apron, 34, 34)?.window(Rect::new(1, 1, 32, 32))?;
/// assert_eq!(tilewright::solve(cells), [Tile::FILL.byte(); 32 * 32]);
/// # Ok::<(), tilewright::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Cells<'a> {
    data: &'a [u8],
    stride: usize,
    width: u32,
    height: u32,
    edges: Edges,
    window: Rect,
    grid: GridKind,
    origin: (i32, i32),
}

impl<'a> Cells<'a> {
    /// Views exactly `width * height` cells.
    pub fn new(data: &'a [u8], width: u32, height: u32) -> Result<Self, Error> {
        let cells = Self::with_stride(data, width, height, width as usize)?;
        expect_length(data, cells.window.area())?;
        Ok(cells)
    }

    /// Views rows that start `stride` bytes apart. The last row needs no padding.
    pub fn with_stride(
        data: &'a [u8],
        width: u32,
        height: u32,
        stride: usize,
    ) -> Result<Self, Error> {
        Grid::check_size(width.into(), height.into())?;
        if stride < width as usize {
            return Err(Error::Stride { stride, width });
        }
        let needed = height.checked_sub(1).map_or(0, |last_row| {
            (stride as u64).saturating_mul(last_row.into()).saturating_add(width.into())
        });
        if (data.len() as u64) < needed {
            return Err(Error::BufferLength { needed, found: data.len() });
        }
        Ok(Self { stride, ..Self::packed(data, width, height) })
    }

    /// For cells whose size the caller has already checked.
    #[inline]
    pub(crate) fn packed(data: &'a [u8], width: u32, height: u32) -> Self {
        let window = Rect::new(0, 0, width, height);
        let (edges, grid, origin) = Default::default();
        Self { data, stride: width as usize, width, height, edges, window, grid, origin }
    }

    /// Says what lies beyond the cells. The default is nothing.
    #[must_use]
    #[inline]
    pub fn edges(self, edges: impl Into<Edges>) -> Self {
        Self { edges: edges.into(), ..self }
    }

    /// Says what shape the cells have. On hexes a [`Solver`](crate::Solver) writes
    /// [`HexMask::byte`](crate::HexMask::byte) in place of a [`Tile`].
    ///
    /// ```
    /// use tilewright::{Cells, GridKind, HexMask};
    ///
    /// let bytes = tilewright::solve(Cells::new(&[1, 1, 0], 3, 1)?.on_grid(GridKind::HexPointy));
    /// let masks = bytes.into_iter().map(|byte| HexMask::from_byte(byte).map(HexMask::bits));
    /// assert!(masks.eq([Some(2), Some(16), None]));
    /// # Ok::<(), tilewright::Error>(())
    /// ```
    #[must_use]
    #[inline]
    pub const fn on_grid(self, grid: GridKind) -> Self {
        Self { grid, ..self }
    }

    /// Says where the first cell lies in the world, which decides how hexes are staggered.
    #[must_use]
    #[inline]
    pub const fn origin(self, x: i32, y: i32) -> Self {
        Self { origin: (x, y), ..self }
    }

    /// Solves only `window`, which is counted from the top left of all the cells.
    pub fn window(self, window: Rect) -> Result<Self, Error> {
        let bounds = Rect::new(0, 0, self.width, self.height);
        if !bounds.encloses(window) {
            return Err(Error::OutOfBounds { area: window, bounds });
        }
        Ok(self.narrowed(window))
    }

    /// The cells that will be solved: all of them, or the window.
    pub const fn area(&self) -> Rect {
        self.window
    }

    /// The cell at `(x, y)`, or what the edge policy puts there.
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> u8 {
        self.row(y.into()).map_or(0, |row| self.in_row(row, x.into()))
    }

    /// The tile of one square cell, joined to the neighbours of its own material. `None` if the
    /// cell is empty or outside.
    pub fn tile(&self, x: i32, y: i32) -> Option<Tile> {
        let inside = Rect::new(0, 0, self.width, self.height).contains(x, y);
        let cell = self.get(x, y);
        (inside && cell != 0).then(|| Tile::solve(|dx, dy| self.get(x + dx, y + dy) == cell))
    }

    pub(crate) const fn grid(&self) -> GridKind {
        self.grid
    }

    /// Where the window starts in the world.
    pub(crate) const fn world_position(&self) -> (i32, i32) {
        (self.origin.0.wrapping_add(self.window.x), self.origin.1.wrapping_add(self.window.y))
    }

    /// For a window known to be inside.
    pub(crate) const fn narrowed(self, window: Rect) -> Self {
        Self { window, ..self }
    }

    /// The whole of row `y`, or `None` where the edge policy makes it empty.
    #[inline]
    pub(crate) fn row(&self, y: i64) -> Option<&'a [u8]> {
        Some(&self.row_onwards(y)?[..self.width as usize])
    }

    /// Row `y` and all that follows it, for loads that may run past the end of a short row.
    #[inline]
    pub(crate) fn row_onwards(&self, y: i64) -> Option<&'a [u8]> {
        Some(&self.data[self.edges.y.resolve(y, self.height)? * self.stride..])
    }

    #[inline]
    fn in_row(&self, row: &[u8], x: i64) -> u8 {
        self.edges.x.resolve(x, self.width).map_or(0, |x| row[x])
    }

    /// The columns that stand just left and just right of the window.
    #[inline]
    pub(crate) fn flanks(&self) -> [Option<usize>; 2] {
        let columns = self.window.columns();
        [columns.start - 1, columns.end].map(|x| self.edges.x.resolve(x, self.width))
    }

    /// The highest value among the cells that solving the window would read.
    pub(crate) fn highest(&self) -> u8 {
        let (columns, flanks) = (self.window.columns(), self.flanks());
        let rows = self.window.with_apron().rows().filter_map(|y| self.row(y));
        rows.fold(0, |highest, row| {
            let highest = flanks.iter().flatten().fold(highest, |highest, &x| highest.max(row[x]));
            let inside = &row[columns.start as usize..columns.end as usize];
            inside.iter().fold(highest, |highest, &cell| highest.max(cell))
        })
    }

    /// Copies `area`, which may reach beyond the cells, into `out`.
    pub(crate) fn read(&self, area: Rect, out: &mut [u8]) {
        let columns = area.columns();
        let inside = columns.start >= 0 && columns.end <= self.width.into();
        for (y, out) in area.rows().zip(out.chunks_exact_mut(area.width as usize)) {
            match self.row(y) {
                None => out.fill(0),
                Some(row) if inside => out.copy_from_slice(&row[area.x as usize..][..out.len()]),
                Some(row) => self.read_across_edges(row, columns.start, out),
            }
        }
    }

    fn read_across_edges(&self, row: &[u8], first: i64, out: &mut [u8]) {
        let place = |x: i64| (x - first).clamp(0, out.len() as i64) as usize;
        let (start, end) = (place(0), place(self.width.into()));
        if start < end {
            out[start..end].copy_from_slice(&row[first.max(0) as usize..][..end - start]);
        }
        for at in (0..start).chain(end..out.len()) {
            out[at] = self.in_row(row, first + at as i64);
        }
    }
}
