//! An editor's file, drawn with its own tile sets.
//!
//! Each editor says which part of which picture goes where, and the [`Canvas`] does the rest.

mod canvas;
mod scenery;

pub(crate) use canvas::{Canvas, Stamp};
pub use scenery::{Scenery, Sprite};
use tilewright::{
    Rect,
    advice::{Message, Messages},
};
use tilewright_art::Image;

use crate::{
    Error, Files, Legend, MapKind, editors, encoding::decode, files::Referenced, plain::detect,
    update::Updater,
};

/// Draws the tile layers of an editor's file as that editor would after an [update](Updater), on a
/// clear background.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct OwnArt {
    layer: Option<String>,
    level: Option<String>,
    region: Option<Rect>,
    frame: usize,
}

/// What [`OwnArt`] drew.
#[derive(Clone, Debug)]
pub struct Drawn {
    image: Image,
    notes: Messages,
    warnings: Messages,
}

/// A file to draw, the parts of it that are wanted, and where they go.
pub(crate) struct Drawing<'r> {
    pub(crate) text: &'r str,
    pub(crate) layer: Option<&'r str>,
    pub(crate) level: Option<&'r str>,
    /// Of each animation, counting from 0 and looping.
    pub(crate) frame: usize,
    pub(crate) referenced: Referenced<'r>,
    pub(crate) canvas: &'r mut Canvas,
}

impl OwnArt {
    /// Draws every visible layer.
    pub fn new() -> Self {
        Self::default()
    }

    /// Draws only this layer, or group of layers, even if it is hidden.
    pub fn layer(self, name: impl Into<String>) -> Self {
        Self { layer: Some(name.into()), ..self }
    }

    /// Draws only this level, or world, of an LDtk project.
    pub fn level(self, name: impl Into<String>) -> Self {
        Self { level: Some(name.into()), ..self }
    }

    /// Draws only these cells, counted from the top left of the whole picture.
    pub fn region(self, cells: Rect) -> Self {
        Self { region: Some(cells), ..self }
    }

    /// Shows this frame of every animation, counting from 0 and looping.
    pub fn frame(self, frame: usize) -> Self {
        Self { frame, ..self }
    }

    /// Draws the file called `name`, and fetches its tile sets and pictures through `files`.
    pub fn draw(
        &self,
        name: &str,
        bytes: impl Into<Vec<u8>>,
        files: &mut dyn Files,
    ) -> Result<Drawn, Error> {
        self.draw_any(name, bytes.into(), files).map_err(|error| error.in_file(name))
    }

    fn draw_any(&self, name: &str, bytes: Vec<u8>, files: &mut dyn Files) -> Result<Drawn, Error> {
        let no_art =
            || Error::unsupported("it has no art of its own", "give a level that an editor saved");
        if bytes.starts_with(b"\x89PNG") {
            return Err(no_art());
        }
        if name.to_ascii_lowercase().ends_with(".world") {
            return Err(Error::unsupported("a world is not drawn whole", "give one of its maps"));
        }
        let (mut text, mut canvas) = (decode(bytes)?, Canvas::new(self.region));
        let kind = detect::kind_of(MapKind::from_name(name), &text, &Legend::guess())?;
        // LDtk's tiles are worked out as they are drawn. A file that cannot be updated is drawn as
        // it is, or else the drawing finds the same fault.
        if kind != MapKind::Ldtk {
            let mut read =
                |path: &str| if path == name { Ok(text.clone().into()) } else { files.read(path) };
            let update = Updater::new().update(name, &mut read).unwrap_or_default();
            if let Some((_, bytes)) = update.files().find(|&(path, _)| path == name) {
                text = decode(bytes.into())?;
            }
        }
        editors::drawer(kind, &text).ok_or_else(no_art)?(Drawing {
            text: &text,
            layer: self.layer.as_deref(),
            level: self.level.as_deref(),
            frame: self.frame,
            referenced: Referenced { name, files },
            canvas: &mut canvas,
        })?;
        let Canvas { image, notes, warnings, .. } = canvas;
        Ok(Drawn { image: image.ok_or_else(no_art)?, notes, warnings })
    }
}

impl Drawn {
    /// The picture.
    pub fn image(&self) -> &Image {
        &self.image
    }

    /// What was left out, or worked out, on the way.
    pub fn notes(&self) -> &[Message] {
        self.notes.values()
    }

    /// Where the picture may not be what the editor shows.
    pub fn warnings(&self) -> &[Message] {
        self.warnings.values()
    }
}
