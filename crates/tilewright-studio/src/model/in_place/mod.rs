//! A Tiled, LDtk or Godot level that is painted with its own art, and saved as its own files.
//!
//! The tools see a project like any other, with a plain material for each of the editor's terrains.
//! What shows, and what is saved, is the editor's file with the cells that differ mended into it.

mod palette;

use std::{collections::BTreeSet, sync::Arc};

use tilewright::{Grid, Map};
use tilewright_formats::{
    Files, MapKind,
    paint::{EditorLevel, Painted, Scenery},
};

use super::{Contents, FileSet, files};
use crate::error::{Error, Result};

#[derive(Debug)]
pub(crate) struct InPlace {
    pub(crate) level: EditorLevel,
    /// Which of the file's levels that is.
    pub(super) number: usize,
    /// All that any of them refers to, as it was before this one was painted.
    pub(super) files: FileSet,
    /// Those of `files` that were painted earlier: in another level, or before a crash.
    pub(super) changed: BTreeSet<String>,
}

/// Whether a file of this name may be an editor's level.
pub(crate) fn is_editors_level(name: &str) -> bool {
    MapKind::from_name(name).is_some_and(|kind| !kind.is_writable())
}

/// An editor's other files are all text.
fn is_picture(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG") || bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

impl InPlace {
    /// Whether it is small enough to be mended again for every cell of a stroke.
    pub(crate) fn is_light(&self) -> bool {
        let texts = self.files.values().filter(|bytes| !is_picture(bytes));
        texts.map(|bytes| bytes.len()).sum::<usize>() < 100_000
    }
}

impl Contents {
    /// Opens a level of the editor's file at `path`, and reads what its other levels will need.
    pub(super) fn open_in_place(path: &str, number: usize, source: &mut dyn Files) -> Result<Self> {
        let (mut files, mut scenery) = (FileSet::new(), Scenery::default());
        let mut read = files::recording(source, &mut files);
        let level = EditorLevel::open(path, number, &mut read)?;
        for other in (0..level.levels().len()).filter(|&other| other != number) {
            // One that cannot be read is complained of when it is opened.
            _ = EditorLevel::open(path, other, &mut read)
                .map(|it| it.draw(&mut read, &mut scenery));
        }
        let contents = Self::painting(&level, &mut read, &mut scenery)?;
        drop(read);
        let in_place = InPlace { level, number, files, changed: BTreeSet::new() };
        Ok(Self { in_place: Some(Arc::new(in_place)), ..contents })
    }

    fn painting(level: &EditorLevel, files: &mut dyn Files, scenery: &mut Scenery) -> Result<Self> {
        level.draw(files, scenery)?;
        let mut contents = palette::contents(level, files, scenery)?;
        for layer in level.layers() {
            let map = Map::new(layer.grid().clone(), contents.materials().clone())?;
            contents.settings.add_layer();
            contents.push_layer(layer.name().to_owned(), map, None);
        }
        Ok(contents)
    }

    /// Leaves what has been painted in the files, and opens another of their levels.
    pub(super) fn go_to_editors_level(&mut self, in_place: &InPlace, number: usize) -> Result {
        let (files, changed) = self.editors_files(in_place)?;
        let mut read = |path: &str| files::read(&files, path);
        let level = EditorLevel::open(in_place.level.path(), number, &mut read)?;
        let mut fresh = Self::painting(&level, &mut read, &mut Scenery::default())?;
        fresh.inherit_identities(self);
        *self =
            Self { in_place: Some(Arc::new(InPlace { level, number, files, changed })), ..fresh };
        Ok(())
    }

    pub(crate) fn in_place(&self) -> Option<&Arc<InPlace>> {
        self.in_place.as_ref()
    }

    fn painted(&self, in_place: &InPlace) -> Result<Painted> {
        let grids: Vec<&Grid> = self.layers.iter().map(|layer| layer.map.grid()).collect();
        Ok(in_place.level.painted(&grids, &mut |path: &str| files::read(&in_place.files, path))?)
    }

    /// All the editor's files as they are now painted, and the names of those that have been.
    pub(super) fn editors_files(&self, in_place: &InPlace) -> Result<(FileSet, BTreeSet<String>)> {
        let (mut files, mut changed) = (in_place.files.clone(), in_place.changed.clone());
        for (name, bytes) in self.painted(in_place)?.files() {
            files.insert(name.to_owned(), bytes.into());
            changed.insert(name.to_owned());
        }
        Ok((files, changed))
    }

    /// Fills `scenery` with the level as it would be saved. Gives what could not be mended.
    pub(crate) fn draw_in_place(
        &self,
        in_place: &InPlace,
        scenery: &mut Scenery,
    ) -> Result<Painted> {
        let painted = self.painted(in_place)?;
        let mut read = |path: &str| files::read(&in_place.files, path);
        in_place.level.draw(&mut painted.over(&mut read), scenery)?;
        Ok(painted)
    }

    /// Whether it is an editor's level that refers to any picture.
    pub(crate) fn has_own_art(&self) -> bool {
        self.in_place().is_some_and(|it| it.files.values().any(|bytes| is_picture(bytes)))
    }

    /// Whether a material can be painted on a layer. In an editor's level, each has its own.
    pub(crate) fn takes(&self, layer: usize, material: u8) -> bool {
        material == 0 || self.in_place().is_none_or(|it| it.level.layers()[layer].takes(material))
    }

    /// How many materials are offered. An editor's level has one more, for tiles of no terrain.
    pub(crate) fn brush_count(&self) -> u8 {
        self.materials().count() - u8::from(self.in_place.is_some())
    }

    /// Refuses any change since `before` that the editor's files could not hold.
    pub(super) fn check_in_place(&self, before: &Self) -> Result {
        let facts = |it: &Self| (it.settings.to_string(), it.files.clone(), it.bounds());
        match before.in_place.is_some() && facts(self) != facts(before) {
            true => Err(Error::OnlyCells),
            false => Ok(()),
        }
    }
}
