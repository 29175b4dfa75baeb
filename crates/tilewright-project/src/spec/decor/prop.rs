//! The keys that say where a prop lies in a picture.

use super::{
    super::{
        Text,
        material::{WEIGHT_OF_ONE, weight},
        sheet::{MAX_PIXELS, colour_key},
        value::{Table, Value},
    },
    signed_pair,
};
use crate::{Error, error::Place};

pub(super) const PICTURE: &[&str] =
    &["sheet", "at", "size", "pixels", "spacing", "frames", "colour_key", "offset"];

#[derive(Clone)]
pub(crate) struct PropSpec {
    /// One file, or one for each frame.
    pub(crate) files: Vec<Text>,
    pub(crate) at: (u32, u32),
    /// In tiles.
    pub(crate) size: (u32, u32),
    /// The size of a prop that is no whole number of tiles.
    pub(crate) pixels: Option<(u32, u32)>,
    /// The pixels between its tiles, and between its frames.
    pub(crate) spacing: u32,
    /// How many lie side by side.
    pub(crate) frames: u32,
    pub(crate) colour_key: Option<[u8; 3]>,
    pub(crate) offset: (i32, i32),
    pub(crate) weight: u32,
    /// What to underline if it does not lie in its picture.
    pub(crate) place: Place,
}

impl PropSpec {
    pub(super) fn new(place: &Place) -> Self {
        Self {
            files: Vec::new(),
            at: (0, 0),
            size: (1, 1),
            pixels: None,
            spacing: 0,
            frames: 1,
            colour_key: None,
            offset: (0, 0),
            weight: WEIGHT_OF_ONE,
            place: place.clone(),
        }
    }

    /// A rule's `choices`, each of which takes after the rule; or else the rule's one prop.
    pub(super) fn choices(&self, table: &Table<'_>) -> Result<Vec<Self>, Error> {
        let shared = self.with_keys(table)?;
        let choice = |value: &Value<'_>| shared.with_keys(&value.table(&[PICTURE, &["weight"]])?);
        let mut choices = table.list("choices", choice)?;
        if choices.is_empty() {
            choices.push(shared);
        }
        match choices.iter().find(|choice| choice.files.is_empty()) {
            Some(choice) => Err(choice.place.error("this has no `sheet`; add one")),
            None => Ok(choices),
        }
    }

    /// This, but for the keys that the table has.
    pub(super) fn with_keys(&self, table: &Table<'_>) -> Result<Self, Error> {
        let pair =
            |key, least, most| table.optional(key, |it| it.pair(|it| it.within(least..=most)));
        let (size, pixels) = (pair("size", 1, 32)?, pair("pixels", 1, MAX_PIXELS)?);
        if let (Some(_), Some(second)) = (size, table.get("pixels")) {
            return Err(second.place.error("a prop has a `size` in tiles or `pixels`, not both"));
        }
        let files = table.optional("sheet", |value| value.each(Text::read_path))?;
        let spacing = table.optional("spacing", |value| value.within(0..=MAX_PIXELS))?;
        Ok(Self {
            files: files.unwrap_or_else(|| self.files.clone()),
            at: pair("at", 0, MAX_PIXELS)?.unwrap_or(self.at),
            size: size.unwrap_or(self.size),
            pixels: pixels.or(self.pixels.filter(|_| size.is_none())),
            spacing: spacing.unwrap_or(self.spacing),
            frames: table.optional("frames", |value| value.within(1..=256))?.unwrap_or(self.frames),
            colour_key: table.optional("colour_key", colour_key)?.or(self.colour_key),
            offset: table.optional("offset", signed_pair)?.unwrap_or(self.offset),
            weight: table.optional("weight", weight)?.unwrap_or(self.weight),
            place: table.get("at").map_or_else(|| table.place.clone(), |at| at.place),
        })
    }
}
