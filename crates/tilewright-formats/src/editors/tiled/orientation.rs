//! Which grid a map is on, and where Tiled puts its cells.

use tilewright::{GridKind, Rect};

use crate::{
    Error,
    cells::lattice::{Lattice, Order},
    error::quote,
};

/// A map's attributes of these names, as they are spelt.
pub(super) struct Attributes<'a> {
    pub(super) orientation: Option<&'a str>,
    pub(super) stagger_axis: Option<&'a str>,
    pub(super) stagger_index: Option<&'a str>,
    pub(super) hex_side_length: Option<f64>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Orientation {
    pub(super) lattice: Lattice,
    /// The box round a cell, in pixels.
    pub(super) cell: (i64, i64),
    /// The pixels of two of the lattice's steps.
    period: (i64, i64),
}

impl Orientation {
    pub(super) fn new(spelt: &Attributes<'_>, tile: (u32, u32)) -> Result<Self, Error> {
        let is = |value: Option<&str>, word| value.is_some_and(|it| it.eq_ignore_ascii_case(word));
        let shifts_columns = is(spelt.stagger_axis, "x");
        let zigzag = Order::Zigzag { shifts_columns, shifts_even: is(spelt.stagger_index, "even") };
        let name = spelt.orientation.unwrap_or("orthogonal");
        let (grid, order) = match &*name.to_ascii_lowercase() {
            "orthogonal" => (GridKind::Square, Order::Straight),
            "isometric" => (GridKind::Isometric, Order::DiamondDown),
            "staggered" => (GridKind::Isometric, zigzag),
            "hexagonal" if shifts_columns => (GridKind::HexFlat, zigzag),
            "hexagonal" => (GridKind::HexPointy, zigzag),
            _ => {
                let cause = format!("the orientation {} is unknown", quote(name));
                let help = "use an orthogonal, isometric, staggered or hexagonal map";
                return Err(Error::unsupported(cause, help));
            }
        };
        let side = spelt.hex_side_length.unwrap_or(0.0).clamp(0.0, 1e6) as i64;
        let along = |length: u32, is_along_side: bool| {
            let (length, side) = (i64::from(length.min(1 << 24)), side * i64::from(is_along_side));
            // In a zigzag, Tiled makes the two slopes of a cell equally long.
            let even = length - (length - side) % 2;
            match order {
                Order::Straight => (length, 2 * length),
                Order::Zigzag { .. } => (even, even + side),
                _ => (length, length),
            }
        };
        let (x, y) =
            (along(tile.0, grid == GridKind::HexFlat), along(tile.1, grid == GridKind::HexPointy));
        Ok(Self { lattice: Lattice { grid, order }, cell: (x.0, y.0), period: (x.1, y.1) })
    }

    /// The pixel at the top left of a cell's box, where that of a cell with no steps is 0,0.
    pub(super) fn corner(&self, cell: (i32, i32)) -> (i64, i64) {
        let (across, down) = self.lattice.steps(cell);
        ((across * self.period.0) >> 1, (down * self.period.1) >> 1)
    }

    /// The left, top, right and bottom of the pixels that some cells cover.
    pub(super) fn extent(&self, cells: Rect) -> [i64; 4] {
        let boxes = Lattice::extremes(cells).map(|cell| self.corner(cell));
        let boxes = boxes.map(|(x, y)| [x, y, x + self.cell.0, y + self.cell.1]);
        boxes.reduce(union).filter(|_| cells.area() > 0).unwrap_or_default()
    }

    /// The `x` and `y` of a tile object of this size whose top left is at this pixel. It hangs from
    /// its bottom left, or on an isometric map from its bottom centre, along the map's own axes.
    pub(super) fn object_at(&self, (x, y): (i64, i64), (width, height): (u32, u32)) -> [f64; 2] {
        let (left, bottom) = (x as f64, y as f64 + f64::from(height));
        if self.lattice.order != Order::DiamondDown {
            return [left, bottom];
        }
        let (cell_width, cell_height) = (self.cell.0.max(1) as f64, self.cell.1 as f64);
        let across = (left + (f64::from(width) - cell_width) / 2.0) * cell_height / cell_width;
        [bottom + across, bottom - across]
    }

    /// The cell of its world on which a map's first lies, and the pixels by which it misses that.
    /// The map is `rows` high, and its top left is at this pixel.
    pub(super) fn place_in_world(&self, (x, y): (i64, i64), rows: u64) -> [(i64, i64); 2] {
        let (width, height) = (self.period.0.max(2), self.period.1.max(2));
        let split = |(x, y): (i64, i64), width: i64, height: i64| {
            [
                (x.div_euclid(width), y.div_euclid(height)),
                (x.rem_euclid(width), y.rem_euclid(height)),
            ]
        };
        // Any further, and it is refused for its distance all the same.
        let (x, y) = (x.clamp(-1 << 58, 1 << 58), y.clamp(-1 << 58, 1 << 58));
        match self.lattice.order {
            Order::Straight => split((x, y), width / 2, height / 2),
            // Maps an odd number of rows apart would zigzag against each other.
            Order::Zigzag { shifts_columns, .. } => {
                let [(x, y), rest] = split((x, y), width, height);
                [if shifts_columns { (2 * x, y) } else { (x, 2 * y) }, rest]
            }
            _ => {
                let top = x + rows.min(1 << 30) as i64 * width / 2;
                let down = y.div_euclid(height / 2).clamp(-1 << 32, 1 << 32);
                let [(across, _), rest] = split((top - down * (width / 2), y), width, height / 2);
                [(across + down, -across), rest]
            }
        }
    }
}

/// The least box round two, each given by its left, top, right and bottom.
pub(super) fn union(a: [i64; 4], b: [i64; 4]) -> [i64; 4] {
    [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]
}
