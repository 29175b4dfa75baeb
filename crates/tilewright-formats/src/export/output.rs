//! What an export gives.

use std::io;

use serde::{Deserialize, Serialize};
use tilewright_art::Image;

use super::{Collision, Exporter, Places, atlas::Atlas};
use crate::Error;

/// The files for one folder, and what could not be carried into them.
#[derive(Clone, Debug)]
pub struct Export {
    files: Vec<ExportedFile>,
    warnings: Vec<String>,
    places: Places,
    /// What a map stands on.
    footing: Footing,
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

/// What a file assumes of the rest of its export. Store it with serde, and [`Export::conflict`]
/// tells whether the file can stay beside a later one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Footing {
    tile: (u32, u32),
    #[serde(default, skip_serializing_if = "Option::is_none")]
    atlas: Option<AtlasFooting>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    collision: Option<Collision>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct AtlasFooting {
    extrude: u32,
    tiles: usize,
    pixels: u64,
}

impl Export {
    pub(super) fn new(exporter: &Exporter<'_>, atlas: &Atlas<'_>) -> Self {
        let has_solids = exporter.art.materials().iter().any(|(_, material)| material.solid);
        let collision = Some(exporter.collision).filter(|&c| has_solids && c != Collision::None);
        let footing = Footing { tile: atlas.geometry.tile, atlas: None, collision };
        let places = atlas.places.clone();
        Self { files: Vec::new(), warnings: Vec::new(), places, footing, atlas_pixels: 0 }
    }

    /// The files: pictures, then the tile set, then any map.
    pub fn files(&self) -> &[ExportedFile] {
        &self.files
    }

    /// The files.
    pub fn into_files(self) -> Vec<ExportedFile> {
        self.files
    }

    /// What the target cannot express, a sentence each.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The places to hand to the next export.
    pub fn places(&self) -> &Places {
        &self.places
    }

    /// Why the file `name` of an earlier export, which stood on `earlier`, cannot stay beside
    /// this one; `None` if it still fits.
    pub fn conflict(&self, name: &str, earlier: &Footing) -> Option<String> {
        let now =
            self.files.iter().find(|file| file.name == name).map_or(self.footing, |f| f.footing);
        if earlier.tile != now.tile {
            let ((a, b), (c, d)) = (earlier.tile, now.tile);
            return Some(format!("it has tiles of {a}x{b} pixels, and they are now {c}x{d}"));
        }
        match (earlier.atlas.zip(now.atlas), earlier.collision.zip(now.collision)) {
            (Some((then, now)), _) if then.extrude != now.extrude => {
                Some(format!("it was made with --extrude {}, not {}", then.extrude, now.extrude))
            }
            (Some((then, now)), _) if then != now => {
                Some("the atlas has gained or lost materials, variants or frames".into())
            }
            (_, Some((then, now))) if then != now => Some(format!(
                "it was made with --collision {then}, so shapes would now come twice or not at all"
            )),
            _ => None,
        }
    }

    pub(crate) fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.push(warning.into());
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
        let atlas = Some(AtlasFooting { extrude: self.places.extrude, tiles, pixels });
        self.add(name, picture.to_png()?, Footing { atlas, collision: None, ..self.footing });
        Ok(())
    }

    /// Adds the picture of a target that has just one, and gives it back.
    pub(crate) fn add_shared_picture(&mut self, atlas: &Atlas<'_>) -> Result<Image, Error> {
        let picture = atlas.shared_picture()?;
        self.add_picture(super::atlas::SHARED_PICTURE, &picture, self.tile_count())?;
        Ok(picture)
    }

    /// Adds a file that describes the pictures added so far.
    pub(crate) fn add_tileset(&mut self, name: &str, text: Output) {
        let (extrude, pixels) = (self.places.extrude, self.atlas_pixels);
        let atlas = Some(AtlasFooting { extrude, tiles: self.tile_count(), pixels });
        self.add(name, text.0, Footing { atlas, ..self.footing });
    }

    pub(crate) fn add_map(&mut self, name: &str, text: Output) {
        self.add(name, text.0, self.footing);
    }

    fn add(&mut self, name: &str, bytes: Vec<u8>, footing: Footing) {
        self.files.push(ExportedFile { name: name.into(), bytes, footing });
    }

    fn tile_count(&self) -> usize {
        self.places.blocks.iter().map(|block| block.key.shapes().count()).sum()
    }
}

/// A file in memory. Running out of that is an error, not an abort.
#[derive(Default)]
pub(crate) struct Output(Vec<u8>);

impl Output {
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub(crate) fn number(&mut self, number: impl itoa::Integer) -> io::Result<()> {
        self.text(itoa::Buffer::new().format(number))
    }

    #[inline]
    pub(crate) fn text(&mut self, text: &str) -> io::Result<()> {
        io::Write::write_all(self, text.as_bytes())
    }

    /// Writes numbers with commas between them.
    pub(crate) fn list<N: itoa::Integer>(
        &mut self,
        numbers: impl IntoIterator<Item = N>,
    ) -> io::Result<()> {
        for (index, number) in numbers.into_iter().enumerate() {
            if index > 0 {
                self.text(",")?;
            }
            self.number(number)?;
        }
        Ok(())
    }
}

impl io::Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.try_reserve(bytes.len())?;
        self.0.extend_from_slice(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
