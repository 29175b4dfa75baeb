//! Rectangles of cells or pixels.

use core::{fmt, ops::Range};

/// A rectangle whose top left is `(x, y)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rect {
    /// The first column.
    pub x: i32,
    /// The first row.
    pub y: i32,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl Rect {
    /// A rectangle from its top left and its size.
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    /// The number of cells inside.
    pub const fn area(self) -> u64 {
        self.width as u64 * self.height as u64
    }

    /// Whether the cell `(x, y)` is inside.
    #[inline]
    pub fn contains(self, x: i32, y: i32) -> bool {
        self.columns().contains(&x.into()) && self.rows().contains(&y.into())
    }

    /// Whether all of `other` is inside.
    #[inline]
    pub fn encloses(self, other: Self) -> bool {
        let within = |inner: Range<i64>, outer: Range<i64>| {
            outer.start <= inner.start && inner.end <= outer.end
        };
        within(other.columns(), self.columns()) && within(other.rows(), self.rows())
    }

    /// The cells that both rectangles hold, if there are any.
    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let width = self.columns().end.min(other.columns().end) - i64::from(x);
        let height = self.rows().end.min(other.rows().end) - i64::from(y);
        (width > 0 && height > 0).then(|| Self::new(x, y, width as u32, height as u32))
    }

    /// The cells inside, row by row. Those past `i32::MAX` are left out.
    pub fn cells(self) -> impl Iterator<Item = (i32, i32)> + Clone {
        let span = |range: Range<i64>| range.map_while(|at| i32::try_from(at).ok());
        span(self.rows()).flat_map(move |y| span(self.columns()).map(move |x| (x, y)))
    }

    #[inline]
    pub(crate) fn columns(self) -> Range<i64> {
        self.x.into()..i64::from(self.x) + i64::from(self.width)
    }

    #[inline]
    pub(crate) fn rows(self) -> Range<i64> {
        self.y.into()..i64::from(self.y) + i64::from(self.height)
    }

    /// With one more cell on every side.
    #[inline]
    pub(crate) const fn with_apron(self) -> Self {
        self.grown(1)
    }

    /// With this many more cells on every side.
    #[inline]
    pub(crate) const fn grown(self, by: u32) -> Self {
        let (x, y) = (self.x.saturating_sub_unsigned(by), self.y.saturating_sub_unsigned(by));
        Self::new(x, y, self.width.saturating_add(2 * by), self.height.saturating_add(2 * by))
    }

    /// The smallest rectangle that holds both.
    pub(crate) fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let width = self.columns().end.max(other.columns().end) - i64::from(x);
        let height = self.rows().end.max(other.rows().end) - i64::from(y);
        Self::new(x, y, width as u32, height as u32)
    }

    /// With one more column and row: the vertices of these cells.
    #[inline]
    pub(crate) const fn vertices(self) -> Self {
        Self::new(self.x, self.y, self.width.saturating_add(1), self.height.saturating_add(1))
    }

    /// Where the cell `(x, y)`, which must be inside, lies in a row-by-row buffer.
    #[inline]
    pub(crate) const fn index_of(self, x: i32, y: i32) -> usize {
        y.abs_diff(self.y) as usize * self.width as usize + x.abs_diff(self.x) as usize
    }

    /// Sets what `area` covers of `cells`, which are those of this rectangle.
    #[inline]
    pub(crate) fn fill_part(self, cells: &mut [u8], area: Self, cell: u8) {
        let Some(part) = self.intersection(area) else { return };
        for y in part.rows() {
            cells[self.index_of(part.x, y as i32)..][..part.width as usize].fill(cell);
        }
    }

    /// Copies `part`, which must be inside, between two buffers of this rectangle's cells.
    pub(crate) fn copy_part(self, from: &[u8], to: &mut [u8], part: Self) {
        for start in part.rows().map(|y| self.index_of(part.x, y as i32)) {
            let row = start..start + part.width as usize;
            to[row.clone()].copy_from_slice(&from[row]);
        }
    }
}

impl fmt::Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{} at {},{}", self.width, self.height, self.x, self.y)
    }
}
