//! Brings a project file, maps, sheets and settings together.

mod decorate;
mod levels;
mod plan;
mod summary;
mod update;

use tilewright::{Edges, GridKind};
use tilewright_art::{Art, SheetOptions};
use tilewright_formats::{Files, Symbol};

use self::plan::Plan;
use crate::{
    Error, Level, Project, ProjectFile, decor::Decor, demo, loose::LooseSheet, sheets::Sheets,
};

/// Says what to load. Whatever is set here wins over the project file, and with no project, map or
/// sheet at all, the [`demo`] is loaded.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Loader {
    project: Option<String>,
    map: Option<String>,
    sheets: Vec<LooseSheet>,
    sheet_options: SheetOptions,
    terrain: Option<String>,
    grid: Option<GridKind>,
    edges: Option<Edges>,
    seed: Option<u64>,
    empty: Vec<Symbol>,
    merge: bool,
    layer: Option<String>,
    level: Option<String>,
    solid: bool,
    sample_map: bool,
    /// For one of several maps with no project, the symbols of the materials that they share.
    shared_values: Option<Vec<Vec<Symbol>>>,
    skips_layers: bool,
    /// Which of the project's `levels` has the layers to load in place of its own.
    listed_level: Option<usize>,
}

impl Loader {
    /// A loader with nothing set.
    pub fn new() -> Self {
        Self::default()
    }

    /// The project file. The paths in it are relative to this one.
    pub fn project(self, path: impl Into<String>) -> Self {
        Self { project: Some(path.into()), ..self }
    }

    /// A map, which stands in for all of the project's layers.
    pub fn map(self, path: impl Into<String>) -> Self {
        Self { map: Some(path.into()), ..self }
    }

    /// A sheet for every value that is not given one by [`sheet_for`](Self::sheet_for).
    pub fn sheet(mut self, path: impl Into<String>) -> Self {
        self.sheets.push(LooseSheet { value: None, path: path.into() });
        self
    }

    /// A sheet for one value of the map, or one material of the project.
    pub fn sheet_for(mut self, value: impl Into<String>, path: impl Into<String>) -> Self {
        self.sheets.push(LooseSheet { value: Some(value.into()), path: path.into() });
        self
    }

    /// How to read the sheets given here, or if there are none, the project's main sheets.
    pub fn sheet_options(self, sheet_options: SheetOptions) -> Self {
        Self { sheet_options, ..self }
    }

    /// Which terrain to take from each editor's tile set among the sheets given here, or if there
    /// are none, among the project's main sheets. Without it, materials pick theirs by name.
    pub fn terrain(self, name: impl Into<String>) -> Self {
        Self { terrain: Some(name.into()), ..self }
    }

    /// The shape of the cells. If nothing says, an editor's file does, or else they are square.
    pub fn grid(self, grid: GridKind) -> Self {
        Self { grid: Some(grid), ..self }
    }

    /// What lies beyond every layer.
    pub fn edges(self, edges: impl Into<Edges>) -> Self {
        Self { edges: Some(edges.into()), ..self }
    }

    /// The seed of the variants.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// The values that are empty, as [`Legend::empty`](tilewright_formats::Legend::empty) takes
    /// them.
    pub fn empty(self, symbols: impl IntoIterator<Item = Symbol>) -> Self {
        Self { empty: symbols.into_iter().collect(), ..self }
    }

    /// Whether every value that is not empty is one material: with a project, its first.
    pub fn merge(self, merge: bool) -> Self {
        Self { merge, ..self }
    }

    /// Only this layer, of the map or else of the project.
    pub fn layer(self, name: impl Into<String>) -> Self {
        Self { layer: Some(name.into()), ..self }
    }

    /// Only this one of the project's `levels`, or this level or world of an LDtk project.
    pub fn level(self, name: impl Into<String>) -> Self {
        Self { level: Some(name.into()), ..self }
    }

    pub(crate) fn listed_level(self, at: usize) -> Self {
        Self { listed_level: Some(at), ..self }
    }

    /// Whether to make every material solid.
    pub fn solid(self, solid: bool) -> Self {
        Self { solid, ..self }
    }

    /// Whether, if there is no map, to make one that shows every shape of each material.
    pub fn sample_map(self, sample_map: bool) -> Self {
        Self { sample_map, ..self }
    }

    /// Loads the maps and the art.
    pub fn load(&self, files: &mut dyn Files) -> Result<Project, Error> {
        self.load_after(None, files)
    }

    fn load_after(
        &self,
        earlier: Option<&Project>,
        files: &mut dyn Files,
    ) -> Result<Project, Error> {
        self.or_demo(files, |loader, files| loader.add_art(loader.plan(files)?, earlier, files))
    }

    fn add_art(
        &self,
        mut plan: Plan,
        earlier: Option<&Project>,
        files: &mut dyn Files,
    ) -> Result<Project, Error> {
        let mut sheets =
            Sheets::new(files, &mut plan.remarks, plan.grid, earlier.map(|it| &it.opened));
        let loaded = plan.spec.materials.iter().map(|spec| sheets.material(spec));
        let loaded = loaded.collect::<Result<Vec<_>, _>>()?;
        let (decor, props) = Decor::load(&plan.spec.decor, &loaded, &mut sheets)?;
        let opened = sheets.into_opened();
        if let Some(art) = loaded.first() {
            plan.scale_offsets(art.sets[0][0].cell_size());
        }

        let colliders = plan.spec.materials.iter().map(|spec| spec.collider).collect();
        let variant_names = plan.spec.materials.iter().map(|spec| spec.variant_names()).collect();
        let weighted_files = plan.spec.materials.iter().map(|it| it.weighted_files()).collect();
        let (declared, elsewhere) =
            (plan.spec.layers.clone(), std::mem::take(&mut plan.layer_names));
        let mut level =
            self.finish(plan, loaded.iter().map(|art| art.material.clone()).collect())?;
        level.decor = decor;
        self.decorate(&mut level, &declared, &elsewhere, files)?;
        let art = Art::new(level.materials.clone(), |id, variant, frame| {
            let frames = &loaded[usize::from(id) - 1].sets[variant];
            frames.get(frame).or(frames.first()).cloned()
        })?
        .with_props(props);
        Ok(Project {
            level,
            more_levels: Vec::new(),
            art,
            main_sheets: loaded.into_iter().map(|art| art.main).collect(),
            opened,
            weighted_files,
            colliders,
            variant_names,
        })
    }

    /// Loads the maps alone. A sheet is opened only to learn a layout that the project leaves
    /// out, so the materials have no frames. A project with rules is loaded in full, as its decals
    /// depend on the size of its art.
    pub fn load_level(&self, files: &mut dyn Files) -> Result<Level, Error> {
        self.or_demo(files, |loader, files| {
            let mut plan = loader.plan(files)?;
            if !plan.spec.decor.is_empty() {
                return loader.add_art(plan, None, files).map(Project::into_level);
            }
            let mut sheets = Sheets::new(files, &mut plan.remarks, plan.grid, None);
            let rules = plan
                .spec
                .materials
                .iter()
                .map(|spec| Ok(spec.rules().tiling(sheets.tiling(spec)?)));
            let rules = rules.collect::<Result<_, Error>>()?;
            loader.finish(plan, rules)
        })
    }

    fn or_demo<T>(
        &self,
        files: &mut dyn Files,
        load: impl Fn(&Self, &mut dyn Files) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if self.project.is_none() && self.map.is_none() && self.sheets.is_empty() {
            let grid = self.grid.unwrap_or_default();
            load(&self.clone().project(demo::PROJECT), &mut |name: &str| demo::read_on(grid, name))
        } else {
            load(&self.turned(files)?, files)
        }
    }
}

impl ProjectFile {
    /// Loads one level of the file, once that is saved at its [path](Self::path).
    pub fn loader(&self, level: usize) -> Loader {
        let loader = Loader::new().project(self.path());
        match self.listed(level) {
            Some(Some(map)) => loader.map(map),
            Some(None) => loader.listed_level(level - 1),
            None => loader,
        }
    }

    /// Loads the project as it is now written, less its layers, which an editor has in hand.
    /// Pictures that `earlier` has, byte for byte, are not decoded again.
    pub fn load_art(
        &self,
        files: &mut dyn Files,
        earlier: Option<&Project>,
    ) -> Result<Project, Error> {
        let mut bare = self.clone();
        bare.turn_to_level(0);
        bare.copy_layers(&Self::new(self.path()));
        Loader::new().project(self.path()).load_after(earlier, &mut |path: &str| {
            if path == self.path() { Ok(bare.to_string().into_bytes()) } else { files.read(path) }
        })
    }
}
