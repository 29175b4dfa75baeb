//! A level together with its art.

use tilewright::Rect;
use tilewright_art::{Art, Picture, Sheet, Source};
use tilewright_formats::export::Collider;

use crate::{Error, Layer, Level, level::no_map, sheets::Opened};

/// All that a [`Loader`](crate::Loader) read: ready to draw, edit or export.
#[derive(Clone, Debug)]
pub struct Project {
    pub(crate) level: Level,
    pub(crate) more_levels: Vec<Level>,
    pub(crate) art: Art,
    pub(crate) main_sheets: Vec<Sheet>,
    pub(crate) opened: Opened,
    pub(crate) weighted_files: Vec<Vec<(String, f64)>>,
    pub(crate) colliders: Vec<Collider>,
    /// For each material, what tells its variants apart from one export to the next.
    pub(crate) variant_names: Vec<Vec<String>>,
}

impl Project {
    /// The materials and layers.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The [`level`](Self::level), and then any others that were [loaded](crate::Loader::load_levels)
    /// with it. The first has the notes and warnings of all.
    pub fn levels(&self) -> impl Iterator<Item = &Level> {
        [&self.level].into_iter().chain(&self.more_levels)
    }

    /// The materials and layers, to edit or keep.
    pub fn into_level(self) -> Level {
        self.level
    }

    /// The tiles of every material.
    pub fn art(&self) -> &Art {
        &self.art
    }

    /// A material's main sheet as it was read, with whatever was detected. It lacks overrides.
    pub fn sheet(&self, material: u8) -> Option<&Sheet> {
        self.main_sheets.get(usize::from(material).wrapping_sub(1))
    }

    /// Every sheet that was read, with its path: variants, frames and overrides too. A file comes
    /// once for each way in which it was read.
    pub fn sheets(&self) -> impl Iterator<Item = (&str, &Sheet)> {
        self.opened.readings.iter().map(|reading| (reading.path.as_str(), &reading.sheet))
    }

    /// The picture that each of the [`sheets`](Self::sheets) was read from. For a terrain of an
    /// editor's tile set, that is its tiles, gathered together.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        self.opened.readings.iter().map(|reading| &*self.opened.pictures[&reading.picture])
    }

    /// The whole picture that the sheets at `path` were read from.
    pub fn source(&self, path: &str) -> Option<&Source> {
        let reading = self.opened.readings.iter().find(|reading| reading.path == path)?;
        Some(&self.opened.pictures[&reading.picture])
    }

    /// The path and the weight, as the project file gives it, of a material's main sheet and then
    /// of each of its variants. Where each frame has a file, it is the first.
    pub fn variants(&self, material: u8) -> impl Iterator<Item = (&str, f64)> {
        let files = self.weighted_files.get(usize::from(material).wrapping_sub(1));
        files.into_iter().flatten().map(|(path, weight)| (path.as_str(), *weight))
    }

    /// How a material collides, or `None` if it is not solid.
    pub fn collider(&self, material: u8) -> Option<Collider> {
        let solid = self.level.materials.get(material)?.solid;
        solid.then(|| self.colliders[usize::from(material) - 1])
    }

    /// All the layers, ready to be drawn.
    pub fn picture(&self) -> Result<Picture<'_>, Error> {
        self.picture_of(self.level.bounds())
    }

    /// The cells of `region`, which must lie on the map, ready to be drawn.
    pub fn picture_of(&self, region: Rect) -> Result<Picture<'_>, Error> {
        let (layers, bounds) = (self.level.layers(), self.level.bounds());
        if layers.is_empty() {
            return Err(no_map());
        }
        if !bounds.encloses(region) {
            let Rect { width, height, .. } = bounds;
            return Err(Error::new(format!(
                "the region {region} reaches outside the map; keep within its {width}x{height} cells, counted from 0,0"
            )));
        }
        Ok(Picture::new(&self.art, layers.iter().map(Layer::map), region))
    }
}
