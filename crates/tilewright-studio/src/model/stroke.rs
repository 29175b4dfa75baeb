//! One use of a tool on one layer, which can be taken back.

use tilewright::{Map, Terrain};

use super::{contents::rebuild, shapes::Span};
use crate::error::Result;

/// Every cell that a stroke changed, with what it held.
#[derive(Debug)]
pub(crate) struct Stroke {
    pub(crate) layer: usize,
    ink: u8,
    covered: Vec<(Span, u8)>,
}

impl Stroke {
    pub(crate) fn new(layer: usize, ink: u8) -> Self {
        Self { layer, ink, covered: Vec::new() }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.covered.is_empty()
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.covered[..])
    }

    /// Paints the parts of `spans` that are on the map.
    pub(crate) fn paint(&mut self, map: &mut Map, spans: &[Span]) -> Result {
        let known = self.covered.len();
        let grid = map.grid();
        for span in spans.iter().filter_map(|span| span.clip(grid.bounds())) {
            let mut left = span.left;
            for run in grid.as_slice()[range(span, grid.width())].chunk_by(|a, b| a == b) {
                let right = left + run.len() as i32;
                if run[0] != self.ink {
                    self.covered.push((Span { y: span.y, left, right }, run[0]));
                }
                left = right;
            }
        }
        write(map, &self.covered[known..], Some(self.ink))
    }

    /// Takes everything back and starts again, as a line does each time that its end moves.
    pub(crate) fn clear(&mut self, map: &mut Map) -> Result {
        self.undo(map)?;
        self.covered.clear();
        Ok(())
    }

    pub(crate) fn undo(&self, map: &mut Map) -> Result {
        write(map, &self.covered, None)
    }

    pub(crate) fn redo(&self, map: &mut Map) -> Result {
        write(map, &self.covered, Some(self.ink))
    }
}

fn range(span: Span, width: u32) -> std::ops::Range<usize> {
    let row = span.y as usize * width as usize;
    row + span.left as usize..row + span.right as usize
}

/// Sets each run to `ink`, or to its own cell.
fn write(map: &mut Map, runs: &[(Span, u8)], ink: Option<u8>) -> Result {
    /// An edit that reports its changes costs about as much as checking this many cells.
    const EDIT_COST: u64 = 1000;
    /// Small edits take the same path on every map, and so cost the same.
    const FEW: u64 = 256;

    let cells: u64 = runs.iter().map(|(span, _)| span.rect().area()).sum();
    let runs = runs.iter().map(|&(span, cell)| (span, ink.unwrap_or(cell)));
    if cells <= FEW.max(map.bounds().area() / EDIT_COST) {
        for (span, cell) in runs {
            map.fill(span.rect(), cell)?;
        }
        return Ok(());
    }
    rebuild(map, &map.materials().clone(), |mut grid| {
        let width = grid.width();
        runs.for_each(|(span, cell)| grid.as_mut_slice()[range(span, width)].fill(cell));
        Ok(grid)
    })
}
