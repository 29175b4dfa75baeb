//! The keys that say where some art lies and how to read it.

use std::sync::Arc;

use tilewright_art::{Donor, Layout, SheetOptions};
use tilewright_formats::Symbol;

use super::{
    Text,
    value::{Table, Value},
};
use crate::{Error, tile_sets::Gathered};

/// Keys that place tiles within a picture.
pub(super) const PLACING: &[&str] = &["at", "margin", "spacing", "frames", "colour_key"];
/// Keys that only a whole sheet has.
pub(super) const READING: &[&str] = &["layout", "block", "cut", "donor", "donor_sheet", "terrain"];

/// Keys that fit a diamond's or a hex's tile to its cell.
pub(super) const FITTING: &[&str] = &["tile", "offset"];

pub(super) const MAX_PIXELS: u32 = 16_384;

#[derive(Clone, Default)]
pub(crate) struct SheetSpec {
    /// One file, or one for each frame.
    pub(crate) files: Vec<Text>,
    /// Whether the files are the demo's.
    pub(crate) is_built_in: bool,
    pub(crate) layout_file: Option<Text>,
    pub(crate) donor_file: Option<Text>,
    pub(crate) options: SheetOptions,
    /// Which terrain, if the file is an editor's tile set.
    pub(crate) terrain: Option<Text>,
    /// That terrain's tiles, which stand in for the file's picture.
    pub(crate) gathered: Option<Arc<Gathered>>,
}

impl SheetSpec {
    /// Reads the files under `key`, and whichever of the other keys the table has.
    pub(super) fn read(table: &Table<'_>, key: &str) -> Result<Self, Error> {
        let mut sheet = Self {
            files: table.list(key, Text::read_path)?,
            donor_file: table.optional("donor_sheet", Text::read_path)?,
            terrain: table.optional("terrain", Text::read)?,
            ..Self::default()
        };
        for &key in PLACING.iter().chain(READING) {
            if let Some(value) = table.get(key) {
                sheet.set(key, &value)?;
            }
        }
        if let Some(layout) = super::table::read(table, sheet.options.get_layout())? {
            sheet.options = sheet.options.layout(layout);
        }
        Ok(sheet)
    }

    /// Adds the [`FITTING`] keys. An override has a `tile` of another meaning.
    pub(super) fn fitted(mut self, table: &Table<'_>) -> Result<Self, Error> {
        if let Some((width, height)) = table.optional("tile", size)? {
            self.options = self.options.tile(width, height);
        }
        let pixels = |value: &Value<'_>| {
            let pixels = value.integer().filter(|pixels| (-1024..=1024).contains(pixels));
            pixels.map(|it| it as i32).ok_or_else(|| value.expected("a number from -1024 to 1024"))
        };
        if let Some((x, y)) = table.optional("offset", |value| value.pair(pixels))? {
            self.options = self.options.offset(x, y);
        }
        Ok(self)
    }

    fn set(&mut self, key: &str, value: &Value<'_>) -> Result<(), Error> {
        let pixels = |value: &Value<'_>| value.within(0..=MAX_PIXELS);
        let options = self.options.clone();
        self.options = match key {
            "at" => value.pair(pixels).map(|(x, y)| options.at(x, y))?,
            "block" => value.pair(pixels).map(|(column, row)| options.block(column, row))?,
            "cut" => value.pair(pixels).map(|(x, y)| options.cut(x, y))?,
            "margin" => options.margin(pixels(value)?),
            "spacing" => options.spacing(pixels(value)?),
            "frames" => options.frames(value.within(1..=256)?),
            "donor" => options
                .donor([Donor::Replace, Donor::Overlay][value.choice(&["replace", "overlay"])?]),
            "colour_key" => options.colour_key(colour_key(value)?),
            "layout" if value.text()?.to_lowercase().ends_with(".toml") => {
                self.layout_file = Some(Text::read_path(value)?);
                options
            }
            "layout" => options
                .layout(Layout::named(value.text()?).map_err(|error| value.place.error(error))?),
            _ => options,
        };
        Ok(())
    }
}

pub(super) fn size(value: &Value<'_>) -> Result<(u32, u32), Error> {
    value.pair(|side| side.within(1..=1024))
}

pub(super) fn colour_key(value: &Value<'_>) -> Result<[u8; 3], Error> {
    match Symbol::parse(value.text()?).as_colour() {
        Some([red, green, blue, 255]) => Ok([red, green, blue]),
        _ => Err(value.expected("a colour such as \"#ff00ff\"")),
    }
}
