//! Slots, as places in a picture.

use tilewright::advice::{Phrase, Setting};
use tilewright_art::Image;

use crate::{Error, ErrorKind, export::Places};

/// The largest texture that most graphics cards take.
pub(super) const MAX_SIDE: u64 = 16_384;

/// How slots lie in a picture.
#[derive(Clone, Copy)]
pub(crate) struct Geometry {
    pub(crate) tile: (u32, u32),
    pub(crate) extrude: u32,
    pub(crate) columns: u32,
}

impl Geometry {
    pub(super) fn of(places: &Places) -> Self {
        Self { tile: places.tile, extrude: places.extrude, columns: places.columns.max(1) }
    }

    /// The column and row of a slot.
    pub(crate) fn cell(self, slot: u32) -> (u32, u32) {
        (slot % self.columns, slot / self.columns)
    }

    /// The top left pixel of a slot's tile.
    pub(crate) fn pixel(self, slot: u32) -> (u64, u64) {
        let (column, row) = self.cell(slot);
        let (x, y) = self.size(column, row);
        (x.saturating_add(self.extrude.into()), y.saturating_add(self.extrude.into()))
    }

    pub(super) fn size(self, columns: u32, rows: u32) -> (u64, u64) {
        let span = |count: u32, tile: u32| {
            (u64::from(tile) + 2 * u64::from(self.extrude)).saturating_mul(count.into())
        };
        (span(columns, self.tile.0), span(rows, self.tile.1))
    }

    /// A picture with each image in its slot.
    pub(crate) fn draw<'i>(
        self,
        tiles: impl Iterator<Item = (u32, &'i Image)> + Clone,
    ) -> Result<Image, Error> {
        let count = tiles.clone().map(|(slot, _)| slot + 1).max().unwrap_or(0);
        let (width, height) = self.size(self.columns, count.div_ceil(self.columns));
        if width.max(height) > MAX_SIDE {
            return Err(too_large(format!(
                "the atlas would be {width}x{height} pixels, over the limit of {MAX_SIDE} a side"
            )));
        }
        let mut slots = vec![None; count as usize];
        tiles.for_each(|(slot, image)| slots[slot as usize] = Some(image));
        Image::grid(slots, self.columns, self.extrude).map_err(picture_failure)
    }
}

/// Making a picture fails only for want of room.
pub(crate) fn picture_failure(error: tilewright_art::Error) -> Error {
    too_large(format!("the atlas cannot be made ({error})"))
}

fn too_large(cause: String) -> Error {
    Error::new(ErrorKind::TooLarge, cause, "use fewer variants or frames")
        .or(Phrase::new("a smaller {}", [Setting::Extrude]))
}
