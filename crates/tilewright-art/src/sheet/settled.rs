//! Reading a sheet whose layout and tile size are known, and saying what was left out of it.

use super::{Note, Sheet, SheetOptions, Warning, blanks};
use crate::{Error, Source};

impl Sheet {
    /// Reads a sheet as `settled`, which is what was worked out from the options `given`.
    pub(crate) fn read_settled(
        source: &Source,
        settled: &SheetOptions,
        given: &SheetOptions,
        doubt: Option<Warning>,
    ) -> Result<Self, Error> {
        let mut has_spare_pixels = false;
        let mut sheet = match Self::bake(source, settled) {
            Err(refusal @ Error::NotWholeTiles { size, .. }) => {
                has_spare_pixels = true;
                let sheet = Self::bake(source, &settled.clone().at(0, 0))?;
                if sheet.could_be_spaced(size) { Err(refusal) } else { Ok(sheet) }
            }
            other => other,
        }?;
        if given.layout.is_none() || given.tile.or(given.cell).is_none() {
            let SheetOptions { layout, tile, cell, at, margin, spacing, .. } =
                sheet.options.clone();
            let found =
                SheetOptions { layout, tile, cell, at, margin, spacing, ..Default::default() };
            sheet
                .notes
                .insert(0, Note::Detected { flags: found.to_string(), reading: found.phrase() });
        }

        let picture = &source.frames()[0];
        let ((width, height), tile) = (sheet.used(), sheet.placement.tile);
        let has_more = picture.width() >= width + tile.0 || picture.height() >= height + tile.1;
        if has_spare_pixels || has_more && settled.at.is_none() && given.block.is_none() {
            sheet.notes.push(Note::TopLeft { width, height });
        }
        sheet.warnings.extend(blanks::warnings(&sheet, picture));
        sheet.warnings.extend(doubt);
        if sheet.warnings.iter().any(|it| matches!(it, Warning::BlankDonor { .. })) {
            sheet.notes.retain(|note| *note != Note::OverlayDonor);
        }
        Ok(sheet)
    }

    /// The columns and rows that were placed.
    fn placement_size(&self) -> (u32, u32) {
        if self.layout.is_island() { (1, 1) } else { self.layout.size() }
    }

    /// Where the last tile ends, in pixels.
    fn used(&self) -> (u32, u32) {
        let (columns, rows) = self.placement_size();
        let last = self.placement.area(self.placement.frames - 1, (columns - 1, rows - 1));
        (last.x as u32 + last.width, last.y as u32 + last.height)
    }

    /// Whether the pixels left over are no mere offcut: they are a tile or more, or just what some
    /// margin and spacing would take up. Reading from the top left would then be wrong.
    fn could_be_spaced(&self, picture: (u32, u32)) -> bool {
        let (used, tile) = (self.used(), self.placement.tile);
        let spare = (picture.0.saturating_sub(used.0), picture.1.saturating_sub(used.1));
        let (columns, rows) = self.placement_size();
        let gaps = (columns * self.placement.frames - 1, rows - 1);
        let leaves_margins = |spacing: u32| {
            let across = spare.0.checked_sub(gaps.0 * spacing);
            across.is_some() && across == spare.1.checked_sub(gaps.1 * spacing)
        };
        spare.0 >= tile.0 || spare.1 >= tile.1 || (0..tile.0).any(leaves_margins)
    }
}
