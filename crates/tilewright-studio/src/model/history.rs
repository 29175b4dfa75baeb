//! Undo and redo.
//!
//! A stroke keeps only the cells that it covered. Any other step keeps the whole contents from its
//! far side, and travelling swaps them in: files and art are shared between copies, so that costs
//! little more than the cells, and no change needs an inverse written for it.

use std::collections::VecDeque;

use super::{Contents, stroke::Stroke};
use crate::error::Result;

/// Past this, the oldest steps are forgotten.
const MAX_BYTES: usize = 512 << 20;

const VISIT: &str = "going to the level";

#[derive(Debug)]
pub(super) enum Change {
    Cells(Stroke),
    /// The contents on the other side of the step.
    Whole(Box<Contents>),
}

#[derive(Debug)]
struct Step {
    label: &'static str,
    change: Change,
    /// The position before the step if it is done, and after it if it is undone.
    position: u64,
}

#[derive(Debug, Default)]
pub(super) struct History {
    done: VecDeque<Step>,
    undone: VecDeque<Step>,
    position: u64,
    last_position: u64,
}

impl History {
    /// A number for the present state, which undoing back to it brings back.
    pub(super) fn position(&self) -> u64 {
        self.position
    }

    pub(super) fn record(&mut self, label: &'static str, change: Change) {
        self.undone.clear();
        self.done.push_back(Step { label, change, position: self.position });
        self.last_position += 1;
        self.position = self.last_position;

        let bytes = |step: &Step| match &step.change {
            Change::Cells(stroke) => stroke.bytes(),
            Change::Whole(contents) => contents.bytes(),
        };
        let mut total: usize = self.done.iter().map(bytes).sum();
        while total > MAX_BYTES && self.done.len() > 1 {
            total -= self.done.pop_front().as_ref().map_or(0, bytes);
        }
    }

    /// Makes one step of the last two, of which the first must be a whole change.
    pub(super) fn merge_last(&mut self) {
        self.done.pop_back();
    }

    /// Notes that another level has been opened. Strokes belong to the one that was `left`, so both
    /// undoing and redoing must first go back there, if there is anything to undo or redo.
    pub(super) fn record_visit(&mut self, left: Contents) {
        for steps in [&mut self.done, &mut self.undone] {
            if steps.back().is_some_and(|step| step.label != VISIT) {
                let change = Change::Whole(Box::new(left.clone()));
                steps.push_back(Step { label: VISIT, change, position: self.position });
            }
        }
    }

    pub(super) fn undo_label(&self) -> Option<&'static str> {
        self.done.back().map(|step| step.label)
    }

    pub(super) fn redo_label(&self) -> Option<&'static str> {
        self.undone.back().map(|step| step.label)
    }

    /// Takes one step back, or forwards again.
    pub(super) fn travel(&mut self, back: bool, contents: &mut Contents) -> Result {
        let (from, to) = match back {
            true => (&mut self.done, &mut self.undone),
            false => (&mut self.undone, &mut self.done),
        };
        let Some(mut step) = from.pop_back() else { return Ok(()) };
        std::mem::swap(&mut step.position, &mut self.position);
        let result = match &mut step.change {
            Change::Cells(stroke) if back => stroke.undo(contents),
            Change::Cells(stroke) => stroke.redo(contents),
            Change::Whole(other) => {
                std::mem::swap(contents, other);
                // Its sheets may have been saved by another program since.
                contents.reload()
            }
        };
        to.push_back(step);
        result
    }

    pub(super) fn contents_mut(&mut self) -> impl Iterator<Item = &mut Contents> {
        self.done.iter_mut().chain(&mut self.undone).filter_map(|step| match &mut step.change {
            Change::Whole(contents) => Some(&mut **contents),
            Change::Cells(_) => None,
        })
    }
}
