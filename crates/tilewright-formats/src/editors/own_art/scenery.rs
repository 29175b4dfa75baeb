//! A level as a list of parts of its pictures, for a program that does its own drawing.

use std::fmt;

use tilewright::{Flip, Rect};
use tilewright_art::{Image, Rgba};

use super::{Canvas, Drawing, Stamp};
use crate::{
    Error, ErrorKind, Files, Legend, MapKind, editors, encoding::decode, files::Referenced,
    plain::detect,
};

/// The tiles of a level, from back to front, as [`EditorLevel::draw`] last found them.
///
/// [`EditorLevel::draw`]: crate::paint::EditorLevel::draw
#[derive(Default)]
pub struct Scenery {
    canvas: Canvas,
    list: List,
}

/// One tile of a [`Scenery`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sprite {
    /// A place in [`Scenery::layers`].
    pub layer: usize,
    /// A place in [`Scenery::pictures`].
    pub picture: usize,
    /// Its pixels in that picture.
    pub source: Rect,
    /// How it is mirrored and turned.
    pub flip: Flip,
    /// Multiplies each channel, so that its alpha is an opacity.
    pub tint: Rgba,
    /// Its top left once it is flipped, in pixels from the top left of the level's grids.
    pub position: (i64, i64),
}

/// What a canvas notes down in place of drawing.
#[derive(Default)]
pub(super) struct List {
    layers: Vec<String>,
    layer: usize,
    corner: (i64, i64),
    sprites: Vec<Sprite>,
}

impl List {
    pub(super) fn enter_layer(&mut self, name: &str) {
        self.layer = self.layers.iter().rposition(|it| it == name).unwrap_or_else(|| {
            self.layers.push(name.to_owned());
            self.layers.len() - 1
        });
    }

    pub(super) fn add(&mut self, picture: usize, stamp: Stamp, (x, y): (i64, i64)) {
        let Stamp { source, flip, tint, .. } = stamp;
        let position = (x.saturating_sub(self.corner.0), y.saturating_sub(self.corner.1));
        self.sprites.push(Sprite { layer: self.layer, picture, source, flip, tint, position });
    }
}

impl Scenery {
    /// The names of the layers that show.
    pub fn layers(&self) -> &[String] {
        &self.list.layers
    }

    /// Each keeps its place from one drawing to the next.
    pub fn pictures(&self) -> &[Image] {
        self.canvas.pictures()
    }

    /// From back to front.
    pub fn sprites(&self) -> &[Sprite] {
        &self.list.sprites
    }

    /// After an error it holds what it did before.
    pub(crate) fn draw(
        &mut self,
        name: &str,
        level: Option<&str>,
        corner: (i64, i64),
        files: &mut dyn Files,
    ) -> Result<(), Error> {
        let text = decode(files.read(name).map_err(|error| {
            let cause = format!("it cannot be read: {error}");
            Error::new(ErrorKind::Io(error.kind()), cause, "check the path")
        })?)?;
        let kind = detect::kind_of(MapKind::from_name(name), &text, &Legend::guess())?;
        let no_art = || Error::unsupported("it has no art of its own", "give an editor's level");
        let (draw, canvas) = (editors::drawer(kind, &text).ok_or_else(no_art)?, &mut self.canvas);
        (canvas.notes, canvas.warnings) = Default::default();
        canvas.list = Some(List { corner, ..List::default() });
        let referenced = Referenced { name, files };
        draw(Drawing { text: &text, layer: None, level, frame: 0, referenced, canvas })?;
        self.list = self.canvas.list.take().unwrap_or_default();
        Ok(())
    }
}

impl fmt::Debug for Scenery {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scenery").field("layers", &self.list.layers).finish_non_exhaustive()
    }
}
