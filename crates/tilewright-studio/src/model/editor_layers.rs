//! Layers that a project reads from a Tiled or LDtk file, which is never written.
//!
//! They are saved as their author declared them until they are changed here, and from then on as
//! maps of their own.

use tilewright::Map;
use tilewright_project::ProjectFile;

use super::{Contents, contents::take, files::digest};

#[derive(Clone, Debug)]
pub(super) struct EditorLayers {
    /// The project file, with its layers as they were declared.
    pub(super) declared: ProjectFile,
    /// The editor's files, and those that they refer to.
    pub(super) files: Vec<String>,
    /// The maps that the declared layers name beside those, which can be written.
    pub(super) plain: Vec<String>,
    places: Vec<Place>,
    digest: u64,
}

/// Where a layer lies in the editor's world, which a map of its own cannot say.
#[derive(Clone, Debug, Default, PartialEq)]
struct Place {
    origin: (i32, i32),
    neighbours: Vec<(i32, i32, u8)>,
}

impl Place {
    fn of(map: &Map) -> Self {
        Self { origin: map.origin(), neighbours: map.neighbours().to_vec() }
    }
}

impl EditorLayers {
    /// `contents` has just been read as `declared` says.
    pub(super) fn new(declared: ProjectFile, contents: &Contents) -> Self {
        let is_editors = |name: &&String| contents.names_in_use().all(|used| used != *name);
        let files = contents.files.keys().filter(is_editors).cloned().collect();
        let plain = contents.layers.iter().filter(|it| it.stored_digest.is_some());
        let plain = plain.map(|layer| layer.file.clone()).collect();
        let places = contents.layers.iter().map(|layer| Place::of(&layer.map)).collect();
        Self { declared, files, plain, places, digest: 0 }.holding_for(contents)
    }

    /// Takes the layers as they are now for what the files say.
    pub(super) fn holding_for(self, contents: &Contents) -> Self {
        Self { digest: self.digest_of(contents), ..self }
    }

    /// Whether the declared layers still describe the layers.
    pub(super) fn holds_for(&self, contents: &Contents) -> bool {
        self.digest == self.digest_of(contents)
    }

    fn digest_of(&self, contents: &Contents) -> u64 {
        let layers = contents.layers.iter().map(|layer| {
            let cells = (!self.plain.contains(&layer.file)).then(|| layer.map.grid());
            (&layer.name, layer.map.edges(), cells)
        });
        digest(&Vec::from_iter(layers))
    }

    /// The cells of other levels that lie round the layers.
    pub(super) fn neighbours_mut(&mut self) -> impl Iterator<Item = &mut u8> {
        self.places.iter_mut().flat_map(|it| &mut it.neighbours).map(|(.., cell)| cell)
    }
}

impl Contents {
    /// Puts each layer where the command line would find it: in the editor's world while it is
    /// read from there, and by itself after that.
    pub(super) fn place_layers(&mut self) {
        let is_placed = |it: &&EditorLayers| {
            it.places.iter().any(|place| *place != Place::default()) && it.holds_for(self)
        };
        let places = self.editor_layers.as_ref().filter(is_placed).map(|it| it.places.clone());
        let mut places = places.into_iter().flatten();
        for layer in &mut self.layers {
            let Place { origin: (x, y), neighbours } = places.next().unwrap_or_default();
            let placed = take(&mut layer.map).with_origin(x, y).with_neighbours(neighbours);
            layer.map = placed.expect("neighbours are renumbered with the materials");
        }
    }

    /// The Tiled and LDtk files that the project was opened with, and those that they refer to.
    pub(crate) fn editor_files(&self) -> impl Iterator<Item = &String> {
        self.editor_layers.iter().flat_map(|layers| &layers.files)
    }
}
