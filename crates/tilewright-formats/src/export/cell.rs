//! Where a tile's cell lies in its image, whatever the grid and however large the art.

use tilewright::{GridKind, Projection};

use super::{Exporter, collider::Ring};
use crate::Error;

/// What the writers ask of a [`Projection`].
pub(crate) trait CellShape {
    /// Whether each image is exactly one square cell, so that none overlaps another.
    fn is_square(&self) -> bool;

    /// The top left of the cell's box, from that of its image.
    fn box_in_image(&self) -> (i32, i32);

    /// The cell's corners in its image, clockwise. Those of a diamond start at its top.
    fn ring(&self) -> Ring;

    /// Whether the rows of hexes that are shifted, or the columns, are the even ones.
    fn staggers_even(&self) -> bool;
}

impl CellShape for Projection {
    fn is_square(&self) -> bool {
        self.grid() == GridKind::Square
    }

    fn box_in_image(&self) -> (i32, i32) {
        let ((x, y), headroom) =
            (self.art_offset(), self.art_size().1 as i32 - self.cell_size().1 as i32);
        (-x, headroom - y)
    }

    fn ring(&self) -> Ring {
        let (left, top) = self.box_in_image();
        let corners = self.with_origin(0, 0).corners(0, 0);
        corners.map(|(x, y)| (left + x as i32, top + y as i32)).collect()
    }

    fn staggers_even(&self) -> bool {
        self.position(0, 0) != (0, 0)
    }
}

impl Exporter<'_> {
    /// Refuses a grid that the target cannot hold.
    pub(super) fn check_grid(&self) -> Result<(), Error> {
        let (grid, target) = (self.art.grid(), self.target);
        if self.abilities.other_grids || grid == GridKind::Square {
            return Ok(());
        }
        let cause = format!("the grid is {grid}, and an export to {target} can only be square");
        Err(Error::unsupported(cause, "export to tiled, godot4 or json"))
    }
}
