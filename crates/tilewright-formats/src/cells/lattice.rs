//! How editors number the cells of diamonds and hexes, and how those numbers become ours.
//!
//! Every numbering is a way to count *steps*: whole rows and columns on the screen, where a row or
//! column that is shifted by half a cell counts as one of its own. Neighbours are the same steps
//! away from every cell, so all else is worked out there.
//!
//! ```text
//!  steps across   0   1   2   3        zigzag:  (0,0)   (1,0)        diamond down:  (0,0)  (1,-1)
//!  down 0         a       b                         (0,1)   (1,1)                       (1,0)  (2,-1)
//!  down 1             c       d
//! ```

use tilewright::{GridKind, Rect};

use super::{canvas, rows};
use crate::{Error, MapLayer};

type Cell = (i32, i32);
type Steps = (i64, i64);

/// From a square to each of the eight round it, clockwise from north, as terrain marks face them.
pub(crate) const AROUND: [Cell; 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// Which way an editor's x and y run. The names are Godot's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Order {
    /// Along the screen's own axes, as only squares can.
    #[default]
    Straight,
    /// Every other row, or column, is shifted by half a cell.
    Zigzag {
        shifts_columns: bool,
        shifts_even: bool,
    },
    StairsRight,
    StairsDown,
    DiamondRight,
    DiamondDown,
}

/// A grid as one file numbers it. The default is that of squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lattice {
    pub(crate) grid: GridKind,
    pub(crate) order: Order,
}

impl Lattice {
    pub(crate) fn is_square(self) -> bool {
        self.grid == GridKind::Square
    }

    /// Whether x and y run along the sides of four-sided cells.
    #[inline]
    pub(crate) fn is_straight(self) -> bool {
        self.order == Order::Straight
            || self.order == Order::DiamondDown && self.grid == GridKind::Isometric
    }

    /// The same grid, as we number it. Where an editor shifts the even rows of hexes, its first is
    /// our second.
    fn own(self) -> Self {
        let zigzag = |shifts_columns| Order::Zigzag { shifts_columns, shifts_even: false };
        let order = match self.grid {
            GridKind::Isometric => Order::DiamondDown,
            GridKind::HexPointy => zigzag(false),
            GridKind::HexFlat => zigzag(true),
            _ => Order::Straight,
        };
        Self { order, ..self }
    }

    /// Where a cell lies on the screen, in steps across and down.
    #[inline]
    pub(crate) fn steps(self, (x, y): Cell) -> Steps {
        let (x, y) = (i64::from(x), i64::from(y));
        match self.order {
            Order::Straight => (x, y),
            Order::Zigzag { shifts_columns: false, shifts_even } => {
                (2 * x + ((y + i64::from(shifts_even)) & 1), y)
            }
            Order::Zigzag { shifts_columns: true, shifts_even } => {
                (x, 2 * y + ((x + i64::from(shifts_even)) & 1))
            }
            Order::StairsRight => (2 * x + y, y),
            Order::StairsDown => (x, 2 * y + x),
            Order::DiamondRight => (x + y, y - x),
            Order::DiamondDown => (x - y, x + y),
        }
    }

    #[inline]
    fn cell_at(self, (across, down): Steps) -> Cell {
        let (x, y) = match self.order {
            Order::Straight => (across, down),
            Order::Zigzag { shifts_columns: false, .. } => (across >> 1, down),
            Order::Zigzag { shifts_columns: true, .. } => (across, down >> 1),
            Order::StairsRight => ((across - down) >> 1, down),
            Order::StairsDown => (across, (down - across) >> 1),
            Order::DiamondRight => ((across - down) >> 1, (across + down) >> 1),
            Order::DiamondDown => ((across + down) >> 1, (down - across) >> 1),
        };
        (x as i32, y as i32)
    }

    /// The steps from the editor's cell 0,0 to ours.
    fn slip(self) -> Steps {
        match self.order {
            Order::Zigzag { shifts_even: true, .. } if self.grid == GridKind::HexFlat => (-1, 0),
            Order::Zigzag { shifts_even: true, .. } => (0, -1),
            _ => (0, 0),
        }
    }

    /// Our numbers for one of the editor's cells.
    #[inline]
    pub(crate) fn to_ours(self, cell: Cell) -> Cell {
        let ((across, down), slip) = (self.steps(cell), self.slip());
        self.own().cell_at((across - slip.0, down - slip.1))
    }

    /// The editor's numbers for one of our cells.
    #[inline]
    pub(crate) fn to_editor(self, cell: Cell) -> Cell {
        let ((across, down), slip) = (self.own().steps(cell), self.slip());
        self.cell_at((across + slip.0, down + slip.1))
    }

    /// The cell that the mark at `place` faces, or the cell itself where a hex has no side.
    #[inline]
    pub(crate) fn beside(self, cell: Cell, place: usize) -> Cell {
        let (dx, dy) = AROUND[place % 8];
        if self.is_straight() {
            return (cell.0 + dx, cell.1 + dy);
        }
        let (dx, dy) = match (self.grid, dx, dy) {
            (GridKind::Isometric, ..) => (dx - dy, dx + dy),
            (GridKind::HexPointy, _, 0) => (2 * dx, 0),
            (GridKind::HexFlat, 0, _) => (0, 2 * dy),
            (_, 0, _) | (_, _, 0) => (0, 0),
            _ => (dx, dy),
        };
        let (across, down) = self.steps(cell);
        self.cell_at((across + i64::from(dx), down + i64::from(dy)))
    }

    /// The cells of `area` that can lie furthest in some direction on the screen.
    pub(crate) fn extremes(area: Rect) -> impl Iterator<Item = Cell> {
        let ends = |start: i32, length: u32| {
            let last = length.saturating_sub(1) as i32;
            [0, last.min(1), (last - 1).max(0), last].map(|by| start + by)
        };
        let rows = ends(area.y, area.height).into_iter();
        rows.flat_map(move |y| ends(area.x, area.width).map(|x| (x, y)))
    }

    /// The least rectangle of our cells that holds an area of the editor's.
    pub(crate) fn bounds(self, area: Rect) -> Result<Rect, Error> {
        let cells = Self::extremes(area).map(|cell| self.to_ours(cell));
        canvas::bounds(cells.map(|(x, y)| Rect::new(x, y, 1, 1)))
    }

    /// A layer that was read as the editor stores it, with its cells where we have them.
    pub(crate) fn rearrange(self, mut layer: MapLayer) -> Result<MapLayer, Error> {
        let area = Rect { x: layer.origin.0, y: layer.origin.1, ..layer.grid.bounds() };
        let bounds = self.bounds(area)?;
        let is_zigzag = matches!(self.order, Order::Zigzag { .. });
        if !(self.is_straight() || is_zigzag && self.grid.is_hex()) {
            let width = bounds.width as usize;
            let mut grid = rows::empty_grid(width, bounds.height as usize)?;
            for (cell, &material) in area.cells().zip(layer.grid.as_slice()) {
                let (x, y) = self.to_ours(cell);
                grid.as_mut_slice()[(y - bounds.y) as usize * width + (x - bounds.x) as usize] =
                    material;
            }
            layer.grid = grid;
        }
        Ok(MapLayer { origin: (bounds.x, bounds.y), grid_kind: Some(self.grid), ..layer })
    }
}
