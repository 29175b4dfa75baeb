//! A rule's pattern as a square to draw on, whose cells are counted from the one that gets the picture.

use std::collections::BTreeMap;

use tilewright::Rect;
use tilewright_project::{Pattern, PatternCell};

use super::{
    Cell,
    shapes::{self, Span},
};

#[derive(Clone, Debug)]
pub(crate) struct Sketch(BTreeMap<Cell, PatternCell>);

impl Sketch {
    pub(crate) fn of(pattern: &Pattern) -> Self {
        let (left, top) = (-(pattern.origin.0 as i32), -(pattern.origin.1 as i32));
        let rows = pattern.rows.iter().zip(top..);
        let cells = rows.flat_map(|(row, y)| (left..).map(move |x| (x, y)).zip(row.clone()));
        Self(cells.filter(|(_, test)| *test != PatternCell::Anything).collect())
    }

    pub(crate) fn get(&self, cell: Cell) -> &PatternCell {
        self.0.get(&cell).unwrap_or(&PatternCell::Anything)
    }

    /// Gives a cell this test, or if it has it already, none.
    pub(crate) fn toggled(mut self, cell: Cell, test: PatternCell) -> Self {
        if self.0.remove(&cell).is_none_or(|old| old != test) && test != PatternCell::Anything {
            self.0.insert(cell, test);
        }
        self
    }

    fn bounds(&self) -> Rect {
        let cells = self.0.keys().chain([&(0, 0)]);
        shapes::bounds(cells.map(|&(x, y)| Span { y, left: x, right: x + 1 })).unwrap_or_default()
    }

    /// A square of at least this side that holds it all, with the origin as near the middle as can be.
    pub(crate) fn square(&self, side: u32) -> Rect {
        let Rect { x, y, width, height } = self.bounds();
        let side = side.max(width).max(height);
        let start = |first: i32, length: u32| {
            (-(side as i32 / 2)).clamp(first - (side - length) as i32, first)
        };
        Rect::new(start(x, width), start(y, height), side, side)
    }

    /// The least pattern that says the same.
    pub(crate) fn pattern(&self) -> Pattern {
        let Rect { x, y, width, height } = self.bounds();
        let row = |y| (x..x + width as i32).map(|x| self.get((x, y)).clone()).collect();
        let origin = (x.unsigned_abs() as usize, y.unsigned_abs() as usize);
        Pattern::new((y..y + height as i32).map(row).collect(), origin)
    }
}
