//! All that a project holds at one moment.
//!
//! The project file is the only record of the settings: a change edits its text and loads it again,
//! so the studio can show nothing that the command line would not.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
    sync::Arc,
};

use tilewright::{Grid, Map, Materials, Rect, Terrain};
use tilewright_art::Art;
use tilewright_formats::{Files, MapKind, decode_text};
use tilewright_project::{Loader, Project};
use toml_edit::Table;

use super::{
    Bytes, FileSet, Incoming,
    borrowed::Borrowed,
    file_name,
    files::{self, unique},
    settings::{LAYER, Settings},
    stem,
};
use crate::error::Result;

#[derive(Clone, Debug)]
pub(crate) struct Contents {
    /// The name of the project file.
    pub(super) name: String,
    /// It has one `[[layer]]` for each of `layers`.
    pub(super) settings: Settings,
    pub(super) files: FileSet,
    /// Those of `files` that the art is made from.
    pub(super) art_files: BTreeSet<String>,
    /// Where files that were dropped came from.
    pub(super) sources: BTreeMap<String, PathBuf>,
    /// The project as loaded without its layers.
    pub(super) project: Arc<Project>,
    /// At least one, lowest first, all of one size.
    pub(super) layers: Vec<Layer>,
    pub(super) borrowed: Option<Borrowed>,
}

#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub(crate) name: String,
    pub(crate) map: Map,
    /// Always of a kind that can be written.
    pub(crate) file: String,
    pub(super) kind: MapKind,
    /// A digest of the cells that `file` holds. A map that is not painted on is not rewritten.
    pub(super) filed: Option<u64>,
}

impl Contents {
    /// Loads the project file `name` and all that it refers to. Gives the loader's warnings too.
    pub(super) fn open(name: &str, source: &mut dyn Files) -> Result<(Self, Vec<String>)> {
        let mut files = FileSet::new();
        let project = Loader::new().project(name).sample_map(true).load(&mut |path: &str| {
            let bytes = source.read(path)?;
            files.insert(path.to_owned(), bytes[..].into());
            Ok(bytes)
        })?;
        let settings = Settings::parse(&decode_text(name, files::read(&files, name)?)?)?;
        let warnings = project.level().warnings().to_vec();
        let (art, art_files) = load_art(name, &settings, &files)?;
        let mut contents = Self {
            name: name.to_owned(),
            settings,
            files,
            art_files,
            sources: BTreeMap::new(),
            project: art,
            layers: Vec::new(),
            borrowed: None,
        };
        contents.take_layers(project.into_level().into_layers());
        contents.write_down_what_was_detected();
        Ok((contents, warnings))
    }

    fn take_layers(&mut self, layers: Vec<tilewright_project::Layer>) {
        let declared: Vec<Table> = self.settings.tables(LAYER).cloned().collect();
        let is_borrowed =
            layers.iter().filter_map(|it| it.file()).any(|(_, kind)| !kind.is_writable());
        let mut unclaimed = declared.clone();
        self.settings.arrange(LAYER, Vec::clear);
        for layer in layers {
            let file = layer.file().map(|(path, kind)| (path.to_owned(), kind));
            let names_it = |table: &Table| {
                let path = table.get("map").and_then(|path| path.as_str());
                path.map(|path| self.resolve(path)).as_ref() == file.as_ref().map(|(path, _)| path)
            };
            let table = unclaimed.iter().position(names_it).map(|at| unclaimed.remove(at));
            self.push_layer(
                layer.name().to_owned(),
                layer.into_map(),
                file,
                table.unwrap_or_default(),
            );
        }
        if is_borrowed {
            self.borrowed = Some(Borrowed::new(declared, self));
        }
    }

    /// Loads the art again after a change to the settings or the files.
    pub(super) fn reload(&mut self) -> Result {
        (self.project, self.art_files) = load_art(&self.name, &self.settings, &self.files)?;
        let materials = self.materials().clone();
        self.layers.iter_mut().try_for_each(|layer| rebuild(&mut layer.map, &materials, Ok))
    }

    /// A path in the project file, as the loader asks for it.
    pub(super) fn resolve(&self, path: &str) -> String {
        tilewright_formats::path_beside(&self.name, path)
    }

    /// The files that the project refers to, and its own.
    pub(super) fn names_in_use(&self) -> impl Iterator<Item = &String> {
        let layers = self.layers.iter().map(|layer| &layer.file);
        self.art_files.iter().chain(layers).chain(self.borrowed_files()).chain([&self.name])
    }

    /// `name`, or one like it that no file of the project has or has had, as that is still on disk.
    pub(super) fn free_name(&self, name: &str) -> String {
        let taken = self.names_in_use().chain(self.files.keys());
        unique(stem(name), &file_name(name)[stem(name).len()..], taken)
    }

    /// What a file that joins the project is to be called in it.
    pub(super) fn name_for(&self, file: &Incoming) -> String {
        let is_free = |place: &String| {
            self.names_in_use().all(|name| name.to_lowercase() != place.to_lowercase())
        };
        file.place.clone().filter(is_free).unwrap_or_else(|| self.free_name(&file.name))
    }

    pub(super) fn store(&mut self, name: &str, file: &Incoming) {
        self.files.insert(name.to_owned(), file.bytes.clone());
        self.sources.remove(name);
        self.sources.extend(file.path.clone().map(|path| (name.to_owned(), path)));
    }

    pub(crate) fn project(&self) -> &Arc<Project> {
        &self.project
    }

    pub(crate) fn art(&self) -> &Art {
        self.project.art()
    }

    pub(crate) fn materials(&self) -> &Materials {
        self.art().materials()
    }

    pub(crate) fn layers(&self) -> &[Layer] {
        &self.layers
    }

    pub(crate) fn bounds(&self) -> Rect {
        self.layers[0].map.bounds()
    }

    pub(crate) fn file(&self, name: &str) -> Option<&Bytes> {
        self.files.get(name)
    }

    /// What a copy costs. The files and the art are shared between copies.
    pub(super) fn bytes(&self) -> usize {
        self.layers.len() * self.bounds().area() as usize
    }
}

/// Loads a project less its layers, which may be large and are already in hand.
fn load_art(
    name: &str,
    settings: &Settings,
    files: &FileSet,
) -> Result<(Arc<Project>, BTreeSet<String>)> {
    let mut settings = settings.clone();
    settings.root_mut().remove(LAYER);
    let mut used = BTreeSet::new();
    let project = Loader::new().project(name).load(&mut |path: &str| {
        if path == name {
            return Ok(settings.to_string().into_bytes());
        }
        used.insert(path.to_owned());
        files::read(files, path)
    })?;
    Ok((Arc::new(project), used))
}

/// Takes a map by value, which spares copying its cells.
pub(super) fn take(map: &mut Map) -> Map {
    let blank = Map::new(Grid::default(), map.materials().clone());
    std::mem::replace(map, blank.expect("a map with no cells suits any materials"))
}

/// Makes a map anew from its own cells, changed in bulk, keeping its edges and its seed.
pub(super) fn rebuild(
    map: &mut Map,
    materials: &Materials,
    change: impl FnOnce(Grid) -> Result<Grid>,
) -> Result {
    let (edges, seed, (x, y)) = (map.edges(), map.seed(), map.origin());
    *map = Map::new(change(take(map).into_grid())?, materials.clone())?
        .with_edges(edges)
        .with_seed(seed)
        .with_origin(x, y);
    Ok(())
}
