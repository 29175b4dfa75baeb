//! One use of a tool, which can be taken back.

use tilewright::Terrain;

use super::{
    Contents, PaintLayer,
    contents::{rebuild, take},
    shapes::{self, Span},
};
use crate::error::Result;

/// Cells that held one thing, and were given another.
#[derive(Clone, Copy, Debug)]
struct Run {
    span: Span,
    before: u8,
    after: u8,
}

/// Every cell that a stroke changed: a layer and its runs in the order of painting, as often as it
/// went to another layer.
#[derive(Debug, Default)]
pub(super) struct Stroke(Vec<(usize, Vec<Run>)>);

impl Stroke {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.iter().map(|(_, runs)| size_of_val(&runs[..])).sum()
    }

    /// Paints the parts of `wanted` that are on the map.
    pub(super) fn paint(
        &mut self,
        contents: &mut Contents,
        layer: usize,
        wanted: impl IntoIterator<Item = (Span, u8)>,
    ) -> Result {
        let (grid, mut runs) = (contents.layers[layer].map.grid(), Vec::new());
        for (span, after) in wanted {
            let Some(span) = span.clip(grid.bounds()) else { continue };
            let held =
                shapes::runs(&grid.as_slice()[span.range(grid.width())], (span.left, span.y));
            let changed = held.filter(|&(_, before)| before != after);
            runs.extend(changed.map(|(span, before)| Run { span, before, after }));
        }
        if runs.is_empty() {
            return Ok(());
        }
        let outcome = write(contents, layer, &runs, |run| run.after);
        match self.0.last_mut() {
            Some((last, earlier)) if *last == layer => earlier.append(&mut runs),
            _ => self.0.push((layer, runs)),
        }
        outcome
    }

    pub(super) fn undo(&self, contents: &mut Contents) -> Result {
        self.0.iter().rev().try_for_each(|(at, runs)| {
            write(contents, *at, &Vec::from_iter(runs.iter().rev().copied()), |it| it.before)
        })
    }

    pub(super) fn redo(&self, contents: &mut Contents) -> Result {
        self.0.iter().try_for_each(|(at, runs)| write(contents, *at, runs, |it| it.after))
    }
}

fn write(contents: &mut Contents, layer: usize, runs: &[Run], cell: fn(&Run) -> u8) -> Result {
    /// An edit that reports its changes costs about as much as checking this many cells.
    const EDIT_COST: u64 = 1000;
    /// Small edits take the same path on every map, and so cost the same.
    const FEW: u64 = 256;

    let map = &mut contents.layers[layer].map;
    let area = shapes::bounds(runs.iter().map(|run| run.span)).unwrap_or_default();
    let cells: u64 = runs.iter().map(|run| run.span.rect().area()).sum();
    if cells <= FEW.max(map.bounds().area() / EDIT_COST) {
        for run in runs {
            map.fill(run.span.rect(), cell(run))?;
        }
        return contents.update_readers(layer, area);
    }
    let rules = map.rules().cloned();
    rebuild(map, &map.materials().clone(), |mut grid| {
        let width = grid.width();
        runs.iter().for_each(|run| grid.as_mut_slice()[run.span.range(width)].fill(cell(run)));
        Ok(grid)
    })?;
    // Compiling the rules again is worth sparing, unless they hold copies of other layers.
    match rules {
        Some(rules) if !rules.other_layers().is_empty() => return contents.attach_rules(),
        Some(rules) => *map = take(map).with_rules(rules)?,
        None => {}
    }
    let reads_another =
        |it: &PaintLayer| it.map.rules().is_some_and(|it| !it.other_layers().is_empty());
    if contents.layers.iter().any(reads_another) { contents.attach_rules() } else { Ok(()) }
}
