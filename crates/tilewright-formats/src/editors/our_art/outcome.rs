//! What drawing a layer anew comes to, for the summary.

use tilewright::advice::{Message, Phrase, Setting};

use crate::{
    editors::updating::{Updating, places},
    error::quote,
    marks::mend::Cell,
};

pub(crate) struct Outcome {
    changed: Vec<Cell>,
    /// Cells whose tile was the user's own, and had properties or collision.
    pub(crate) had_data: Vec<Cell>,
}

impl Outcome {
    pub(crate) fn new(changed: Vec<Cell>) -> Self {
        Self { changed, had_data: Vec::new() }
    }

    pub(crate) fn report(self, file: &str, name: &str, updating: &mut Updating<'_>) {
        updating.report(file, name, self.changed);
        if !self.had_data.is_empty() {
            let (count, places) = (self.had_data.len(), places(&self.had_data));
            let cause = format!(
                "the new tiles lack the properties and collision of {count} of the old, at {places}"
            );
            let solid = Phrase::new("give them collision with {}", [Setting::Solid]);
            let warning = Message::new(cause).or(solid).or("edit them in the tile set");
            updating.warn(warning.about(format!("{file}, layer {}", quote(name))));
        }
    }
}

/// The cells that hold another tile in one list than in the other, row by row. Where a list has a
/// cell twice, the last counts.
pub(crate) fn differing<T: Copy + PartialEq>(
    old: Vec<(Cell, T)>,
    new: Vec<(Cell, T)>,
) -> Vec<Cell> {
    let sides = [(old, 0), (new, 1)].into_iter();
    let mut all =
        Vec::from_iter(sides.flat_map(|(all, side)| all.into_iter().map(move |it| (it, side))));
    all.sort_by_key(|&(((x, y), _), _)| (y, x));
    let changed = all.chunk_by(|a, b| a.0.0 == b.0.0).filter(|cell| {
        let tile = |side| cell.iter().rfind(|it| it.1 == side).map(|it| it.0.1);
        tile(0) != tile(1)
    });
    changed.map(|cell| cell[0].0.0).collect()
}
