//! What an export gives.

use tilewright::advice::{Message, Messages, Phrase, Plain};
use tilewright_art::Image;

use super::{
    Collision, Exporter, Footing, Places,
    assumptions::AssumedAtlas,
    atlas::{Atlas, picture_failure},
    output::Output,
};
use crate::Error;

/// The files for one folder, and what could not be carried into them.
#[derive(Clone, Debug)]
pub struct Export {
    files: Vec<ExportedFile>,
    warnings: Messages,
    places: Places,
    map_assumptions: Footing,
    /// The pixels of every picture so far.
    atlas_pixels: u64,
}

/// One file of an [`Export`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExportedFile {
    /// A plain file name, with no folder in it.
    pub name: String,
    /// Its content.
    pub bytes: Vec<u8>,
    /// What it assumes of the other files.
    pub footing: Footing,
}

impl Export {
    pub(super) fn new(exporter: &Exporter<'_>, atlas: &Atlas<'_>) -> Self {
        let has_solids = exporter.art.materials().iter().any(|(_, material)| material.solid);
        let has_shapes = has_solids && exporter.abilities.collision;
        let collision = Some(exporter.collision).filter(|&c| has_shapes && c != Collision::None);
        let map_assumptions = Footing { tile: atlas.geometry.tile, atlas: None, collision };
        let places = atlas.places.clone();
        Self {
            files: Vec::new(),
            warnings: Messages::default(),
            places,
            map_assumptions,
            atlas_pixels: 0,
        }
    }

    /// The files: pictures, then the tile set, then any maps.
    pub fn files(&self) -> &[ExportedFile] {
        &self.files
    }

    /// The files.
    pub fn into_files(self) -> Vec<ExportedFile> {
        self.files
    }

    /// What the target cannot express, a sentence each.
    pub fn warnings(&self) -> &[String] {
        self.warnings.texts()
    }

    /// The [warnings](Self::warnings), for a front end to word.
    pub fn warning_messages(&self) -> &[Message] {
        self.warnings.values()
    }

    /// The places to hand to the next export.
    pub fn places(&self) -> &Places {
        &self.places
    }

    /// Why the file `name` of an earlier export, which stood on `earlier`, cannot stay beside
    /// this one; `None` if it still fits.
    pub fn conflict(&self, name: &str, earlier: &Footing) -> Option<String> {
        self.conflict_phrase(name, earlier).map(|phrase| phrase.worded(&Plain))
    }

    /// The [conflict](Self::conflict), for a front end to word.
    pub fn conflict_phrase(&self, name: &str, earlier: &Footing) -> Option<Phrase> {
        let now = self
            .files
            .iter()
            .find(|file| file.name == name)
            .map_or(self.map_assumptions, |f| f.footing);
        earlier.conflict(&now)
    }

    pub(crate) fn warn(&mut self, warning: impl Into<Message>) {
        let warning = warning.into();
        if !self.warnings.values().contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// `tiles` is how many it holds.
    pub(crate) fn add_picture(
        &mut self,
        name: &str,
        picture: &Image,
        tiles: usize,
    ) -> Result<(), Error> {
        let pixels = picture.pixels().len() as u64;
        self.atlas_pixels += pixels;
        let atlas = Some(AssumedAtlas { extrude: self.places.extrude, tiles, pixels });
        self.add(
            name,
            picture.to_png().map_err(picture_failure)?,
            Footing { atlas, collision: None, ..self.map_assumptions },
        );
        Ok(())
    }

    /// Adds the picture of a target that has just one, and gives it back.
    pub(crate) fn add_shared_picture(&mut self, atlas: &Atlas<'_>) -> Result<Image, Error> {
        let picture = atlas.shared_picture()?;
        self.add_picture(&self.places.shared_picture(), &picture, self.places.tile_count())?;
        Ok(picture)
    }

    /// Adds a file that describes the pictures added so far.
    pub(crate) fn add_tileset(&mut self, name: &str, text: Output) {
        let (extrude, pixels) = (self.places.extrude, self.atlas_pixels);
        let atlas = Some(AssumedAtlas { extrude, tiles: self.places.tile_count(), pixels });
        self.add(name, text.0, Footing { atlas, ..self.map_assumptions });
    }

    pub(crate) fn add_map(&mut self, name: &str, text: Output) {
        self.add(name, text.0, self.map_assumptions);
    }

    fn add(&mut self, name: &str, bytes: Vec<u8>, footing: Footing) {
        self.files.push(ExportedFile { name: name.into(), bytes, footing });
    }
}
