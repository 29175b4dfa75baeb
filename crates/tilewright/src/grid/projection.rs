//! Where cells lie on screen.
//!
//! A flat-topped hex grid is a pointy one with x and y swapped, so the sums for hexes are written
//! once, for pointy tops, and [`Projection::upright`] swaps what goes in and what comes out.

use super::pixels::{Pixels, saturated};
use crate::{Error, GridKind, Rect, Sprite, Tiling, error::check_tile};

/// No cell lies further out than this, and no sum overflows within it.
const FARTHEST_PIXEL: i64 = 1 << 44;

/// Turns cells into pixels, and pixels into cells.
///
/// Each cell fills a *box* of [`cell_size`](Self::cell_size), or is the diamond or hexagon inside
/// one. The box of cell (0, 0) starts at pixel (0, 0), unless that cell is a shifted hex.
///
/// ```
/// use tilewright::{GridKind, Projection};
///
/// let diamonds = Projection::new(GridKind::Isometric, (64, 32))?;
/// assert_eq!(diamonds.position(0, 1), (-32, 16));
/// assert_eq!(diamonds.cell_at(0, 32), (0, 1)); // what the mouse is over
/// # Ok::<(), tilewright::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Projection {
    grid: GridKind,
    cell: (u32, u32),
    side: u32,
    origin: (i32, i32),
    art: (u32, u32),
    offset: (i32, i32),
}

impl Projection {
    /// For cells whose box is 1 to 1024 pixels a side.
    pub fn new(grid: GridKind, cell: (u32, u32)) -> Result<Self, Error> {
        check_tile(cell, (cell.0 / 2, cell.1 / 2)).map(|()| Self::unchecked(grid, cell))
    }

    pub(crate) fn unchecked(grid: GridKind, cell: (u32, u32)) -> Self {
        let plain = Self { grid, cell, side: 0, origin: (0, 0), art: cell, offset: (0, 0) };
        Self { side: if grid.is_hex() { plain.upright(cell).1.div_ceil(2) } else { 0 }, ..plain }
    }

    /// Sets the length of a hex's upright sides, or of its level ones if it is flat-topped: Tiled's
    /// `hexsidelength`. The default is half of the box. Other grids take no notice.
    pub fn with_side(self, side: u32) -> Result<Self, Error> {
        let most = self.upright(self.cell).1;
        match side {
            _ if !self.grid.is_hex() => Ok(self),
            _ if side > most => Err(Error::HexSide { side, most }),
            _ => Ok(Self { side, ..self }),
        }
    }

    /// Staggers hexes as if cell (0, 0) lay here in the world, as [`Map::with_origin`] does.
    ///
    /// [`Map::with_origin`]: crate::Map::with_origin
    #[must_use]
    pub const fn with_origin(self, x: i32, y: i32) -> Self {
        Self { origin: (x, y), ..self }
    }

    /// Says that tiles are images of another size than the box. As in Tiled, an image's bottom left
    /// goes on the box's, and is then moved right and down by `offset`.
    #[must_use]
    pub const fn with_art(self, size: (u32, u32), offset: (i32, i32)) -> Self {
        Self { art: size, offset, ..self }
    }

    /// The shape of the cells.
    pub const fn grid(&self) -> GridKind {
        self.grid
    }

    /// The width and height of a cell's box.
    pub const fn cell_size(&self) -> (u32, u32) {
        self.cell
    }

    /// The length of a hex's [side](Self::with_side), or 0 on other grids.
    pub const fn side(&self) -> u32 {
        self.side
    }

    /// The world position of cell (0, 0).
    pub const fn origin(&self) -> (i32, i32) {
        self.origin
    }

    /// The width and height of a tile's image.
    pub const fn art_size(&self) -> (u32, u32) {
        self.art
    }

    /// How far a tile's image is moved right and down.
    pub const fn art_offset(&self) -> (i32, i32) {
        self.offset
    }

    /// The top left of a cell's box.
    #[inline]
    pub fn position(&self, x: i32, y: i32) -> (i64, i64) {
        let (cell, (width, height)) = ((i64::from(x), i64::from(y)), self.size());
        match self.grid {
            GridKind::Square => (cell.0 * width, cell.1 * height),
            GridKind::Isometric => {
                (((cell.0 - cell.1) * width) >> 1, ((cell.0 + cell.1) * height) >> 1)
            }
            GridKind::HexPointy | GridKind::HexFlat => {
                let ((column, row), hex) = (self.upright(cell), self.hex());
                let shift = i64::from(self.is_shifted(x, y)) * (hex.width / 2);
                self.upright((column * hex.width + shift, row * hex.pitch))
            }
        }
    }

    /// The middle of a cell, rounded down.
    pub fn centre(&self, x: i32, y: i32) -> (i64, i64) {
        let ((left, top), (width, height)) = (self.position(x, y), self.size());
        (left + width / 2, top + height / 2)
    }

    /// The cell that holds the middle of this pixel.
    pub fn cell_at(&self, x: i64, y: i64) -> (i32, i32) {
        let [x, y] = [x, y].map(|at| at.clamp(-FARTHEST_PIXEL, FARTHEST_PIXEL));
        let (width, height) = self.size();
        let (column, row) = match self.grid {
            GridKind::Square => (x.div_euclid(width), y.div_euclid(height)),
            GridKind::Isometric => {
                let (across, down) = ((2 * x + 1 - width) * height, (2 * y + 1) * width);
                let whole = 2 * width * height;
                ((down + across).div_euclid(whole), (down - across).div_euclid(whole))
            }
            GridKind::HexPointy | GridKind::HexFlat => {
                let first_row = self.upright(self.origin).1;
                self.upright(self.hex().at(self.upright((x, y)), first_row.into()))
            }
        };
        (saturated(column), saturated(row))
    }

    /// The four or six cells that share a side with this one, in the order of their bits.
    pub fn neighbours(
        &self,
        x: i32,
        y: i32,
    ) -> impl ExactSizeIterator<Item = (i32, i32)> + Clone + use<> {
        let steps = self.grid.steps(x.wrapping_add(self.origin.0), y.wrapping_add(self.origin.1));
        steps.iter().map(move |&(dx, dy)| (x.wrapping_add(dx), y.wrapping_add(dy)))
    }

    /// The four or six corners of a cell, clockwise. Side `i` starts at corner `i`.
    pub fn corners(
        &self,
        x: i32,
        y: i32,
    ) -> impl ExactSizeIterator<Item = (i64, i64)> + Clone + use<> {
        let (projection, is_shifted) = (*self, self.is_shifted(x, y));
        let corner = move |side| projection.grid.corner((x, y), is_shifted, side);
        (0..self.grid.steps(x, y).len()).map(move |side| projection.far_point(corner(side)))
    }

    /// The pixel of a point of an [outline](crate::Terrain::outlines).
    pub fn point(&self, (x, y): (i32, i32)) -> (i64, i64) {
        self.far_point((x.into(), y.into()))
    }

    /// The top left of a sprite's image.
    #[inline]
    pub fn sprite(&self, sprite: &Sprite) -> (i64, i64) {
        let ((left, top), (width, height)) = (self.position(sprite.x, sprite.y), self.size());
        let (dx, dy) = match (sprite.look.shape.tiling() == Tiling::DualGrid, self.grid) {
            (false, _) => (0, 0),
            (true, GridKind::Isometric) => (0, height / 2),
            (true, _) => (width / 2, height / 2),
        };
        let art = self.art_in_box();
        (left - dx + art.left, top - dy + art.top)
    }

    /// The pixels that the boxes of these cells span: for a whole map, the picture that Tiled makes.
    pub fn bounds(&self, cells: Rect) -> Rect {
        self.span(cells, Pixels::new((0, 0), self.cell)).clamped()
    }

    /// The same, with room for [art](Self::with_art) that reaches out of its box.
    pub fn art_bounds(&self, cells: Rect) -> Rect {
        self.art_span(cells).clamped()
    }

    /// A rectangle of cells that holds every one that shows in these pixels.
    pub fn cells_under(&self, pixels: Rect) -> Rect {
        self.under(pixels.into())
    }

    /// A key by which cells sort from back to front: by pixel row, then from left to right.
    #[inline]
    pub fn depth(&self, x: i32, y: i32) -> (i64, i64) {
        let (column, row) = (i64::from(x), i64::from(y));
        match self.grid {
            GridKind::Square | GridKind::HexPointy => (row, column),
            GridKind::Isometric => (column + row, column),
            GridKind::HexFlat => (2 * row + i64::from(self.is_shifted(x, y)), column),
        }
    }

    /// The cells of a rectangle by rising [`depth`](Self::depth).
    pub fn back_to_front(&self, cells: Rect) -> impl Iterator<Item = (i32, i32)> + Clone + use<> {
        let (grid, first_is_low) = (self.grid, i64::from(self.is_shifted(cells.x, 0)));
        let (width, height) = (i64::from(cells.width), i64::from(cells.height));
        let lines = match grid {
            _ if cells.area() == 0 => 0,
            GridKind::Square | GridKind::HexPointy => height,
            GridKind::Isometric => width + height - 1,
            GridKind::HexFlat => 2 * height,
        };
        let line = move |line: i64| {
            let (columns, step) = match grid {
                GridKind::Square | GridKind::HexPointy => (0..width, 1),
                GridKind::Isometric => ((line + 1 - height).max(0)..width.min(line + 1), 1),
                GridKind::HexFlat => ((line + first_is_low) % 2..width, 2),
            };
            columns.step_by(step).map(move |column| match grid {
                GridKind::Square | GridKind::HexPointy => (column, line),
                GridKind::Isometric => (column, line - column),
                GridKind::HexFlat => (column, line / 2),
            })
        };
        let on = |start: i32, step: i64| i32::try_from(i64::from(start) + step).ok();
        (0..lines).flat_map(line).filter_map(move |(dx, dy)| on(cells.x, dx).zip(on(cells.y, dy)))
    }
}

impl Projection {
    /// Whether no tile reaches into another's pixels, so that their order does not matter.
    pub(crate) fn is_plain(&self) -> bool {
        self.grid == GridKind::Square && self.art == self.cell && self.offset == (0, 0)
    }

    /// The pixels of a tile's image, from the top left of its box.
    #[inline]
    fn art_in_box(&self) -> Pixels {
        let top = i64::from(self.cell.1) - i64::from(self.art.1) + i64::from(self.offset.1);
        Pixels::new((self.offset.0.into(), top), self.art)
    }

    /// Pixels that hold every cell whose tile, or dual-grid tile, can show in `pixels`.
    pub(crate) fn boxes_behind(&self, pixels: Pixels) -> Pixels {
        let (art, (width, height)) = (self.art_in_box(), self.size());
        let corners =
            pixels.moved(-art.left, -art.top).union(pixels.moved(-art.right, -art.bottom));
        corners.union(corners.moved(width, height))
    }

    pub(crate) fn art_span(&self, cells: Rect) -> Pixels {
        self.span(cells, Pixels::new((0, 0), self.cell).union(self.art_in_box()))
    }

    pub(crate) fn under(&self, pixels: Pixels) -> Rect {
        if pixels.is_empty() {
            return Rect::default();
        }
        let Pixels { left, top, right, bottom } = pixels;
        let (width, height) = self.size();
        let ends =
            |first, last| [first, last].map(|(x, y): (i64, i64)| (saturated(x), saturated(y)));
        let [first, last] = match self.grid {
            GridKind::Square => ends(
                (left.div_euclid(width), top.div_euclid(height)),
                ((right - 1).div_euclid(width), (bottom - 1).div_euclid(height)),
            ),
            GridKind::Isometric => [
                (self.cell_at(left, top).0, self.cell_at(right - 1, top).1),
                (self.cell_at(right - 1, bottom - 1).0, self.cell_at(left, bottom - 1).1),
            ],
            GridKind::HexPointy | GridKind::HexFlat => {
                let (hex, (left, top)) = (self.hex(), self.upright((left, top)));
                let (right, bottom) = self.upright((right - 1, bottom - 1));
                let cell = |x: i64, y: i64| (x.div_euclid(hex.width), y.div_euclid(hex.pitch));
                let first = cell(left - hex.width / 2, top - hex.cap);
                ends(self.upright(first), self.upright(cell(right, bottom)))
            }
        };
        let len = |first: i32, last: i32| last.abs_diff(first).saturating_add(1);
        Rect::new(first.0, first.1, len(first.0, last.0), len(first.1, last.1))
    }

    /// Splits `cells` into parts that hold all of them that show in `pixels`, and few others. A
    /// strip of an isometric picture runs across the map from corner to corner.
    pub(crate) fn parts_under(&self, cells: Rect, pixels: Pixels, visit: &mut dyn FnMut(Rect)) {
        const ROWS: u32 = 16;
        if self.grid != GridKind::Isometric {
            return visit(cells);
        }
        let (width, height) = self.size();
        let halves = |pixel: i64, cell: i64| (2 * pixel).div_euclid(cell);
        let differences = (halves(pixels.left, width) - 2, halves(pixels.right, width) + 1);
        let sums = (halves(pixels.top, height) - 2, halves(pixels.bottom, height) + 1);
        for top in cells.rows().step_by(ROWS as usize) {
            let bottom = top + i64::from(ROWS);
            let left = (differences.0 + top).max(sums.0 - bottom);
            let right = (differences.1 + bottom).min(sums.1 - top) + 1;
            let part = Pixels { left, top, right, bottom }.clamped().intersection(cells);
            part.into_iter().for_each(&mut *visit);
        }
    }

    /// The pixels that `cells` span, if each takes `each` from the top left of its box.
    fn span(&self, cells: Rect, each: Pixels) -> Pixels {
        // The furthest cells are at the corners, or next to them where hexes are staggered.
        let ends = |start: i32, len: u32| {
            let last = len.saturating_sub(1);
            [0, last.min(1), last].map(|step| start.saturating_add_unsigned(step))
        };
        let (columns, rows) = (ends(cells.x, cells.width), ends(cells.y, cells.height));
        let corners = rows.into_iter().flat_map(|y| columns.map(|x| self.position(x, y)));
        let all = corners.map(|(x, y)| each.moved(x, y)).reduce(Pixels::union);
        all.filter(|_| cells.area() > 0).unwrap_or_default()
    }

    fn far_point(&self, (x, y): (i64, i64)) -> (i64, i64) {
        let (width, height) = self.size();
        match self.grid {
            GridKind::Square => (x * width, y * height),
            GridKind::Isometric => (((x - y + 1) * width) >> 1, ((x + y) * height) >> 1),
            GridKind::HexPointy | GridKind::HexFlat => {
                let ((halves, quarters), hex) = (self.upright((x, y)), self.hex());
                let down = quarters.div_euclid(3) * hex.pitch + quarters.rem_euclid(3) * hex.cap;
                self.upright(((halves * hex.width) >> 1, down))
            }
        }
    }

    #[inline]
    fn size(&self) -> (i64, i64) {
        (self.cell.0.into(), self.cell.1.into())
    }

    #[inline]
    fn is_shifted(&self, x: i32, y: i32) -> bool {
        self.grid.is_shifted(x.wrapping_add(self.origin.0), y.wrapping_add(self.origin.1))
    }

    /// Swaps the two if the hexes are flat-topped.
    #[inline]
    fn upright<T>(&self, (x, y): (T, T)) -> (T, T) {
        if self.grid == GridKind::HexFlat { (y, x) } else { (x, y) }
    }

    #[inline]
    fn hex(&self) -> Hex {
        let (width, height) = self.upright(self.size());
        let pitch = ((height + i64::from(self.side)) / 2).max(1);
        Hex { width, pitch, cap: height - pitch }
    }
}

/// The measures of a pointy-topped hex.
#[derive(Clone, Copy)]
struct Hex {
    width: i64,
    /// From one row to the next.
    pitch: i64,
    /// From its top point down to its shoulders.
    cap: i64,
}

impl Hex {
    /// The column and row at a pixel, where row 0 is `first_row` of the world.
    fn at(self, (x, y): (i64, i64), first_row: i64) -> (i64, i64) {
        let along = |row: i64| x - ((row + first_row) & 1) * (self.width / 2);
        let row = y.div_euclid(self.pitch);
        // Beside the top point lies the row above. These are in half pixels.
        let from_middle = (2 * along(row).rem_euclid(self.width) + 1 - self.width).abs();
        let down = 2 * y.rem_euclid(self.pitch) + 1;
        let row = row - i64::from(down * self.width < 2 * from_middle * self.cap);
        (along(row).div_euclid(self.width), row)
    }
}
