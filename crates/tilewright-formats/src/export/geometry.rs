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
    /// Rows beyond these go on in a band of as many columns, to the right.
    band_rows: u32,
}

impl Geometry {
    pub(super) fn of(places: &Places) -> Self {
        let band_rows = if places.band_rows == 0 { u32::MAX } else { places.band_rows };
        Self {
            tile: places.tile,
            extrude: places.extrude,
            columns: places.columns.max(1),
            band_rows,
        }
    }

    /// After how many rows a picture goes on to the right, if it does.
    #[cfg(feature = "godot")]
    pub(crate) fn band_rows(self) -> Option<u32> {
        Some(self.band_rows).filter(|&rows| rows < u32::MAX)
    }

    /// The column and row of a slot.
    #[inline]
    pub(crate) fn cell(self, slot: u32) -> (u32, u32) {
        match (slot % self.columns, slot / self.columns) {
            (column, row) if row < self.band_rows => (column, row),
            (column, row) => (row / self.band_rows * self.columns + column, row % self.band_rows),
        }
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

    /// The most columns and rows that a picture can have, and at least one.
    pub(super) fn room(self) -> (u32, u32) {
        let most = |pitch: u64| (MAX_SIDE / pitch.max(1)).max(1) as u32;
        (most(self.size(1, 1).0), most(self.size(1, 1).1))
    }

    /// The columns and rows of a picture of so many slots.
    pub(crate) fn extent(self, slots: u32) -> (u32, u32) {
        let rows = slots.div_ceil(self.columns);
        (rows.div_ceil(self.band_rows).max(1) * self.columns, rows.min(self.band_rows))
    }

    pub(super) fn check(self, (columns, rows): (u32, u32)) -> Result<(), Error> {
        let (width, height) = self.size(columns, rows);
        if width.max(height) <= MAX_SIDE {
            return Ok(());
        }
        Err(too_large(format!(
            "the atlas would be {width}x{height} pixels, over the limit of {MAX_SIDE} a side"
        )))
    }

    /// A picture with each image in its slot. Each of a slot's `frames` lies one whole picture to
    /// the right of the last.
    pub(crate) fn draw<'i>(
        self,
        frames: u32,
        tiles: impl Iterator<Item = (u32, u32, &'i Image)> + Clone,
    ) -> Result<Image, Error> {
        let (span, rows) = self.extent(tiles.clone().map(|(slot, ..)| slot + 1).max().unwrap_or(0));
        let columns = span * frames;
        self.check((columns, rows))?;
        let mut cells = vec![None; (columns * rows) as usize];
        for (slot, frame, image) in tiles {
            let (column, row) = self.cell(slot);
            cells[(row * columns + frame * span + column) as usize] = Some(image);
        }
        Image::grid(cells, columns, self.extrude).map_err(picture_failure)
    }
}

/// Making a picture fails only for want of room.
pub(crate) fn picture_failure(error: tilewright_art::Error) -> Error {
    too_large(format!("the atlas cannot be made ({error})"))
}

fn too_large(cause: String) -> Error {
    Error::new(ErrorKind::TooLarge, cause, "use fewer materials, variants or frames")
        .or(Phrase::new("a smaller {}", [Setting::Extrude]))
}
