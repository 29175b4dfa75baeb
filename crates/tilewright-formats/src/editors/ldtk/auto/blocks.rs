//! The shortcut by which LDtk, since 1.5, passes over rules.
//!
//! The editor counts the values in each block of 10x10 cells. It skips a rule at a cell if a value
//! that the pattern needs is in none of the blocks under the pattern's corners. Mostly the pattern
//! would have failed anyway, but not where the rule's `outOfBoundsValue` would have supplied that
//! value. Such a rule gets one more test, of a layer that marks where the value is *near*.

use tilewright::{Grid, Map, Materials, Rect};

use super::rule_set::Need;

const SIDE: i32 = 10;

/// Where one [`Need`] is met.
#[derive(Clone, Debug)]
pub(super) struct Blocks {
    /// How many cells of each block have the value.
    counts: Vec<u8>,
    columns: usize,
    /// 1 where the value is near, and else 0.
    pub(super) near: Map,
}

impl Blocks {
    pub(super) fn new(
        need: &Need,
        cells: &Grid,
        materials: &Materials,
    ) -> Result<Self, tilewright::Error> {
        let [columns, rows] =
            [cells.width(), cells.height()].map(|side| side.div_ceil(SIDE as u32) as usize);
        let near = Map::new(Grid::default(), materials.clone())?;
        let mut blocks = Self { counts: vec![0; columns * rows], columns, near };
        for ((x, y), &class) in cells.bounds().cells().zip(cells.as_slice()) {
            blocks.count(need, (x, y), 0, class);
        }
        let near = cells.bounds().cells().map(|cell| blocks.is_near(need, cell).into()).collect();
        let near = Grid::from_vec(near, cells.width(), cells.height())?;
        Ok(Self { near: Map::new(near, materials.clone())?, ..blocks })
    }

    /// Notes that a cell has changed its class. Gives the block, if it has thereby gained its first
    /// cell with the value or lost its last.
    pub(super) fn count(
        &mut self,
        need: &Need,
        (x, y): (i32, i32),
        old: u8,
        new: u8,
    ) -> Option<Rect> {
        let block = self.block(x, y)?;
        let count = &mut self.counts[block];
        let was_present = *count > 0;
        *count =
            *count + u8::from(need.classes.contains(&new)) - u8::from(need.classes.contains(&old));
        let area = Rect::new(x - x % SIDE, y - y % SIDE, SIDE as u32, SIDE as u32);
        (was_present != (*count > 0)).then_some(area)
    }

    /// Marks afresh the cells that look into a block, and gives them.
    pub(super) fn refresh(&mut self, need: &Need, block: Rect) -> Result<Rect, tilewright::Error> {
        let side = (SIDE + 2 * need.radius) as u32;
        let area = Rect::new(block.x - need.radius, block.y - need.radius, side, side);
        let area = area.intersection(self.near.bounds()).unwrap_or_default();
        let marks = area.cells().map(|(x, y)| (x, y, self.is_near(need, (x, y)).into()));
        self.near.set_many(Vec::from_iter(marks))?;
        Ok(area)
    }

    fn is_near(&self, need: &Need, (x, y): (i32, i32)) -> bool {
        [(-1, -1), (1, -1), (-1, 1), (1, 1)].into_iter().any(|(dx, dy)| {
            let block = self.block(x + dx * need.radius, y + dy * need.radius);
            block.is_some_and(|block| self.counts[block] > 0)
        })
    }

    /// Division rounds toward zero, so the first blocks also hold the cells just before them.
    fn block(&self, x: i32, y: i32) -> Option<usize> {
        let (column, row) = ((x / SIDE) as usize, (y / SIDE) as usize);
        Some(row * self.columns + column)
            .filter(|&at| column < self.columns && at < self.counts.len())
    }
}
