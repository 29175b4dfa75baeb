//! Which cell of a sheet gives each quarter of each shape.

use tilewright::{Corner, Shape, Tile};

use super::{Cell, Layout};

impl Layout {
    /// The cell that `quarter` of `shape` is read from. Only a layout that lacks a case has none.
    pub(crate) fn source(&self, shape: Shape, quarter: Corner) -> Option<usize> {
        let mut cells = (0..self.cells.len()).filter(|&cell| self.cells[cell].is_read());
        let Shape::Blob(tile) = shape else {
            return cells.find(|&cell| self.shape_in(cell) == Some(shape));
        };
        let mut splices = self.splices.iter().filter(|_| !tile.has_piece(quarter));
        if let Some(splice) = splices.find(|it| (it.sides, it.quarter) == (tile.sides(), quarter)) {
            return Some(splice.cell.into());
        }
        let whole = Cell::Drawn(tile.mask().bits());
        if let Some(cell) = self.cells.iter().position(|&cell| cell == whole) {
            return Some(cell);
        }
        let ranked = cells.filter_map(|cell| Some((self.distance(cell, tile, quarter)?, cell)));
        ranked.min().map(|(_, cell)| cell)
    }

    /// How far `cell` is from being `tile`, if its `quarter` can stand in at all. A missing inner
    /// corner weighs most, then each side that differs, then each other corner.
    fn distance(&self, cell: usize, tile: Tile, quarter: Corner) -> Option<u32> {
        let Shape::Blob(drawn) = self.shape_in(cell)? else { return None };
        let (upright, level) = quarter.sides();
        let sides = drawn.sides() ^ tile.sides();
        let corners = drawn.corners() ^ tile.corners();
        let is_piece = tile.has_piece(quarter) && drawn.has_piece(quarter);
        let may_give = is_piece || matches!(self.cells[cell], Cell::Drawn(_));
        (may_give && sides & (upright.bit() | level.bit()) == 0).then(|| {
            let wrong_case = u32::from(corners & quarter.bit() != 0);
            wrong_case * 64 + sides.count_ones() * 8 + corners.count_ones()
        })
    }
}
