//! All that a project holds at one moment.
//!
//! The project file is the only record of the settings: a change edits its text and loads it again,
//! so the studio can show nothing that the command line would not.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
    sync::Arc,
};

use tilewright::{Grid, GridKind, Map, Materials, Projection, Rect, Terrain, advice::Message};
use tilewright_art::{Art, Sheet};
use tilewright_formats::{Files, MapKind};
use tilewright_project::{Entry, Key, Level, Project, ProjectFile};

use super::{
    Bytes, Cell, FileSet, InPlace, Incoming, LayerId, MaterialId,
    editor_layers::EditorLayers,
    file_name,
    files::{self, unique},
    stem,
};
use crate::{
    error::{Error, Result},
    wording::cells,
};

#[derive(Clone, Debug)]
pub(crate) struct Contents {
    /// It has one `[[layer]]` for each of `layers`.
    pub(super) settings: ProjectFile,
    pub(super) files: FileSet,
    /// Those of `files` that the art is made from.
    pub(super) art_files: BTreeSet<String>,
    /// Those that the levels need which are not open.
    pub(super) level_files: BTreeSet<String>,
    /// Where files that were dropped came from.
    pub(super) sources: BTreeMap<String, PathBuf>,
    /// The project as loaded without its layers.
    pub(super) project: Arc<Project>,
    /// One for each material, in their order.
    pub(super) material_ids: Vec<MaterialId>,
    /// At least one, lowest first, all of one size.
    pub(super) layers: Vec<PaintLayer>,
    /// What the layers of the levels that were open before are known by.
    pub(super) earlier_layers: BTreeMap<String, LayerId>,
    pub(super) editor_layers: Option<EditorLayers>,
    /// The editor's level that the layers stand for, if this is no project of ours.
    pub(super) in_place: Option<Arc<InPlace>>,
}

#[derive(Clone, Debug)]
pub(crate) struct PaintLayer {
    pub(crate) id: LayerId,
    pub(crate) name: String,
    pub(crate) map: Map,
    /// Always of a kind that can be written.
    pub(crate) file: String,
    pub(super) kind: MapKind,
    /// A digest of the cells that `file` holds. A map that is not painted on is not rewritten.
    pub(super) stored_digest: Option<u64>,
}

impl Contents {
    /// Loads the project file `name` and all that it refers to, with this level open, or else the
    /// first. Gives the loader's warnings too.
    pub(super) fn open(
        name: &str,
        level: usize,
        source: &mut dyn Files,
    ) -> Result<(Self, Vec<Message>)> {
        let mut files = FileSet::new();
        let mut read = files::recording(source, &mut files);
        let mut settings = ProjectFile::open(&mut read, name)?;
        let levels = settings.levels();
        let level = levels.iter().find(|it| it.0 == level).unwrap_or(&levels[0]).0;
        let project = settings.loader(level).sample_map(true).load(&mut read)?;
        drop(read);
        settings.turn_to_level(level);
        if project.art().grid() != GridKind::Square {
            // Only an editor's map may have said so, and the art is loaded without that.
            settings
                .set(Entry::Project, Key::Cells(project.art().grid(), project.art().cell_size()));
        }
        let warnings = project.level().warning_messages().to_vec();
        let project = Arc::new(project);
        let mut contents = Self::new(settings, files, Arc::clone(&project))?;
        contents.take_layers(Arc::unwrap_or_clone(project).into_level());
        contents.take_other_levels(source);
        contents.write_down_what_was_detected();
        contents.attach_rules()?;
        Ok((contents, warnings))
    }

    /// Contents that are still to be given their layers. Pictures that `project` has are not decoded.
    pub(super) fn new(
        settings: ProjectFile,
        files: FileSet,
        project: Arc<Project>,
    ) -> Result<Self> {
        let (art_files, sources, material_ids, layers, editor_layers) = Default::default();
        let mut contents = Self {
            settings,
            files,
            art_files,
            level_files: BTreeSet::new(),
            sources,
            project,
            material_ids,
            layers,
            earlier_layers: BTreeMap::new(),
            editor_layers,
            in_place: None,
        };
        contents.reload()?;
        Ok(contents)
    }

    fn take_layers(&mut self, level: Level) {
        let reads_an_editor =
            level.layers().iter().filter_map(|it| it.file()).any(|(_, kind)| !kind.is_writable());
        let declared = reads_an_editor.then(|| self.settings.clone());
        self.settings.split_layers(&level);
        for layer in level.into_layers() {
            let file = layer.file().map(|(path, kind)| (path.to_owned(), kind));
            self.push_layer(layer.name().to_owned(), layer.into_map(), file);
        }
        self.editor_layers = declared.map(|declared| EditorLayers::new(declared, self));
    }

    /// Adds the keys that the loader had to work out, so that the next redrawing cannot change them.
    fn write_down_what_was_detected(&mut self) {
        let mut settings = self.settings.clone();
        settings.add_detected(&self.project);
        if settings.to_string() != self.settings.to_string() {
            // Variants inherit these keys, which could change how one that differs is read.
            let mut trial = Self { settings, ..self.clone() };
            if trial.reload().is_ok() && trial.art().tiles().eq(self.art().tiles()) {
                *self = trial;
            }
        }
    }

    /// Loads the art again after a change to the settings or the files.
    pub(super) fn reload(&mut self) -> Result {
        let mut used = FileSet::new();
        let mut read = |path: &str| {
            let bytes = files::find(&self.files, path)?;
            used.insert(path.to_owned(), bytes.clone());
            Ok(bytes.to_vec())
        };
        self.project = Arc::new(self.settings.load_art(&mut read, Some(&self.project))?);
        self.art_files = used.keys().cloned().collect();
        self.files.extend(used);
        let materials = self.materials().clone();
        self.material_ids.resize_with(materials.count().into(), MaterialId::fresh);
        self.layers.iter_mut().try_for_each(|layer| rebuild(&mut layer.map, &materials, Ok))?;
        self.attach_rules()
    }

    /// The project file, or the editor's own.
    pub(super) fn main_file(&self) -> &str {
        self.in_place().map_or(self.settings.path(), |it| it.level.path())
    }

    /// The files that the project refers to, and its own.
    pub(super) fn names_in_use(&self) -> impl Iterator<Item = &str> {
        let layers = self.layers.iter().map(|layer| &layer.file);
        let named =
            self.art_files.iter().chain(layers).chain(self.editor_files()).chain(&self.level_files);
        named.map(String::as_str).chain([self.settings.path()])
    }

    /// `name`, or one like it that no file of the project has or has had, as that is still on disk.
    pub(super) fn free_name(&self, name: &str) -> String {
        let taken = self.names_in_use().chain(self.files.keys().map(String::as_str));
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

    pub(crate) fn grid(&self) -> GridKind {
        self.materials().grid()
    }

    /// Where the cells lie, in pixels of art.
    pub(crate) fn projection(&self) -> Projection {
        let (x, y) = self.layers[0].map.origin();
        self.art().projection().with_origin(x, y)
    }

    /// Whether a cell is a hex in one of the lines that are shifted by half a cell.
    pub(super) fn is_shifted(&self, (x, y): Cell) -> bool {
        let (left, top) = self.projection().origin();
        match self.grid() {
            GridKind::HexPointy => (y + top) % 2 != 0,
            GridKind::HexFlat => (x + left) % 2 != 0,
            _ => false,
        }
    }

    /// Refuses art that is drawn for other cells than the project's.
    pub(super) fn check_fit(&self, sheet: &Sheet) -> Result {
        let found = (sheet.frames()[0].grid(), sheet.frames()[0].cell_size());
        let wanted = (self.grid(), self.art().cell_size());
        match found {
            _ if found == wanted => Ok(()),
            _ => Err(Error::OtherTileSize { found: cells(found), wanted: cells(wanted) }),
        }
    }

    pub(crate) fn layers(&self) -> &[PaintLayer] {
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

/// Takes a map by value, which spares copying its cells.
pub(super) fn take(map: &mut Map) -> Map {
    let blank = Map::new(Grid::default(), map.materials().clone());
    std::mem::replace(map, blank.expect("a map with no cells suits any materials"))
}

/// Makes a map anew from its own cells, changed in bulk, keeping all else but its rules.
pub(super) fn rebuild(
    map: &mut Map,
    materials: &Materials,
    change: impl FnOnce(Grid) -> Result<Grid>,
) -> Result {
    let (edges, seed, style, (x, y)) = (map.edges(), map.seed(), map.style(), map.origin());
    *map = Map::new(change(take(map).into_grid())?, materials.clone())?
        .with_edges(edges)
        .with_seed(seed)
        .with_style(style)
        .with_origin(x, y);
    Ok(())
}
