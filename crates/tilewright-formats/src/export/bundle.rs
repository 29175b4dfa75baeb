//! What an export gives.

use tilewright::advice::{Message, Messages, Phrase, Plain};
use tilewright_art::Image;

use super::{
    Collision, Exporter, Footing, Places,
    assumptions::AssumedAtlas,
    atlas::{Atlas, picture_failure},
    merge::{self, Baseline, Merged, Outline},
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
    outline: Option<Outline>,
    tileset: String,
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
    /// If it is one map and nothing else, which: counted from 0, in the order given.
    pub map: Option<usize>,
}

impl Export {
    pub(super) fn new(exporter: &Exporter<'_>, atlas: &Atlas<'_>) -> Self {
        let has_solids = exporter.art.materials().iter().any(|(_, material)| material.solid);
        let has_shapes = has_solids && exporter.abilities.collision;
        let collision = Some(exporter.collision).filter(|&c| has_shapes && c != Collision::None);
        let (tile, grid) = (exporter.art.cell_size(), exporter.art.grid());
        let pieces = atlas.terrains.iter().any(|it| it.is_decals).then_some(atlas.geometry.tile);
        let map_assumptions = Footing { tile, grid, pieces, atlas: None, collision };
        let places = atlas.places.clone();
        Self {
            files: Vec::new(),
            warnings: Messages::default(),
            places,
            map_assumptions,
            atlas_pixels: 0,
            outline: exporter.abilities.outline,
            tileset: String::new(),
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

    /// What to store for the file `name`, if it is a tile set that can be [merged](Self::merge).
    pub fn baseline(&self, name: &str) -> Option<Baseline> {
        Baseline::of(&self.mergeable(name)?.1.bytes)
    }

    /// Brings the `edited` file `name` of an earlier export up to date with this one. That file
    /// stood on `earlier`, and was made as `baseline`; without that, its tiles stay as they are,
    /// and only new ones are added.
    ///
    /// `None` unless it is a Tiled or Godot 4 tile set whose edits can still apply. An error means
    /// that it cannot be understood.
    pub fn merge(
        &self,
        name: &str,
        edited: &[u8],
        earlier: &Footing,
        baseline: Option<&Baseline>,
    ) -> Option<Result<Merged, Error>> {
        let (outline, file) = self.mergeable(name)?;
        let fits = earlier.can_take_tiles(&file.footing, baseline.is_some());
        fits.then(|| {
            merge::merge(outline, &file.bytes, edited, baseline).map_err(|it| it.in_file(name))
        })
    }

    fn mergeable(&self, name: &str) -> Option<(Outline, &ExportedFile)> {
        self.outline.zip(self.files.iter().find(|file| file.name == name && name == self.tileset))
    }

    pub(super) fn files_mut(&mut self) -> impl Iterator<Item = &mut ExportedFile> {
        self.files.iter_mut()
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
        self.tileset = name.into();
        let (extrude, pixels) = (self.places.extrude, self.atlas_pixels);
        let atlas = Some(AssumedAtlas { extrude, tiles: self.places.tile_count(), pixels });
        self.add(name, text.0, Footing { atlas, ..self.map_assumptions });
    }

    pub(crate) fn add_map(&mut self, name: &str, text: Output) {
        let map =
            Some(self.files.iter().rev().find_map(|file| file.map).map_or(0, |last| last + 1));
        self.files.push(ExportedFile {
            name: name.into(),
            bytes: text.0,
            footing: self.map_assumptions,
            map,
        });
    }

    fn add(&mut self, name: &str, bytes: Vec<u8>, footing: Footing) {
        self.files.push(ExportedFile { name: name.into(), bytes, footing, map: None });
    }
}
