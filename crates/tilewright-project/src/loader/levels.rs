//! Several maps, with one set of materials between them.

use tilewright::advice::{Message, Messages};
use tilewright_formats::{Files, Symbol, names::stem};

use super::Loader;
use crate::{
    Error, Project,
    spec::{LevelSpec, Spec},
};

impl Loader {
    /// Loads each of `maps` as a [level](Project::levels) of its own, with the same materials. One
    /// alone is as [`map`](Self::map). With none, it is the project's layers and its `levels`.
    pub fn load_levels(
        &self,
        maps: &[impl AsRef<str>],
        files: &mut dyn Files,
    ) -> Result<Project, Error> {
        let mut levels = Vec::from_iter(maps.iter().map(|map| LevelSpec::Map(map.as_ref().into())));
        let (mut has_own_layers, mut named) = (false, None);
        match (maps, &self.project) {
            ([only], _) => return self.clone().map(only.as_ref()).load(files),
            ([], Some(project)) if self.map.is_none() => {
                let spec = Spec::load(project, files)?;
                named = self.named_level(&spec)?;
                has_own_layers = !spec.layers.is_empty() && named.is_none();
                levels = spec.levels;
            }
            _ if maps.iter().any(|path| path.as_ref() == "-") => {
                return Err(Error::new(
                    Message::new("standard input has no name for its map")
                        .or("give a file in place of `-`"),
                ));
            }
            _ => {}
        }
        let mut seen = std::collections::HashSet::new();
        let mut levels = Vec::from_iter(levels.iter().enumerate());
        levels.retain(|(_, level)| level.lone_map().is_none_or(|path| seen.insert(&path.text)));
        let paths =
            Vec::from_iter(levels.iter().filter_map(|it| Some(it.1.lone_map()?.text.clone())));
        levels.retain(|&(at, _)| named.is_none_or(|named| named == at));

        let shared_values = Some(self.values_in(&paths, files)?);
        let level = self.level.clone().filter(|_| named.is_none());
        let shared = Self { shared_values, level, ..self.clone() };
        let mut all = if has_own_layers { Some(self.load(files)?) } else { None };
        for (at, level) in levels {
            let (loader, name) = (shared.clone().turned_to(at, level), name_of(level, &paths));
            let mut project = loader.load_after(all.as_ref(), files)?;
            if level.lone_map().is_none() {
                project.level.source += &format!(" ({name})");
            }
            project.level.name = Some(name);
            match &mut all {
                Some(all) if all.level.grid() != project.level.grid() => {
                    let (own, others) = (project.level.grid(), all.level.grid());
                    let name = project.level.name.unwrap_or_default();
                    let cause = format!("the level {name:?} is {own}, but the others are {others}");
                    return Err(Error::new(Message::new(cause).or("export it on its own")));
                }
                Some(all) => {
                    add_new(&mut all.level.remarks.warnings, &project.level.remarks.warnings);
                    add_new(&mut all.level.remarks.notes, &project.level.remarks.notes);
                    all.more_levels.push(project.level);
                }
                None => all = Some(project),
            }
        }
        all.map_or_else(|| self.load(files), Ok)
    }

    /// This loader for the one of the project's `levels` that it names. A project with no layers of
    /// its own shows its first level sooner than a sample.
    pub(super) fn turned(&self, files: &mut dyn Files) -> Result<Self, Error> {
        let has_layers = self.map.is_some() || self.listed_level.is_some();
        let may_turn = !has_layers && (self.level.is_some() || self.sample_map);
        let Some(project) = self.project.as_ref().filter(|_| may_turn) else {
            return Ok(self.clone());
        };
        let spec = Spec::load(project, files)?;
        Ok(match (self.named_level(&spec)?, spec.levels.first()) {
            (Some(at), _) => Self { level: None, ..self.clone() }.turned_to(at, &spec.levels[at]),
            (None, Some(first)) if spec.layers.is_empty() => self.clone().turned_to(0, first),
            _ => self.clone(),
        })
    }

    fn turned_to(self, at: usize, level: &LevelSpec) -> Self {
        match level {
            LevelSpec::Map(path) => self.map(&path.text),
            LevelSpec::Layers(..) => self.listed_level(at),
        }
    }

    /// Which of the project's `levels` is asked for, unless the name is left to an LDtk project.
    fn named_level(&self, spec: &Spec) -> Result<Option<usize>, Error> {
        let Some(wanted) = self.level.as_ref().filter(|_| !spec.levels.is_empty()) else {
            return Ok(None);
        };
        let paths = spec.levels.iter().filter_map(|it| Some(it.lone_map()?.text.clone()));
        let paths = Vec::from_iter(paths);
        let names = Vec::from_iter(spec.levels.iter().map(|level| name_of(level, &paths)));
        let at = names.iter().position(|name| name.to_lowercase() == wanted.to_lowercase());
        let listed = spec.levels.iter().flat_map(|level| match level {
            LevelSpec::Map(path) => vec![path],
            LevelSpec::Layers(_, layers) => layers.iter().map(|layer| &layer.map).collect(),
        });
        let mut maps = spec.layers.iter().map(|layer| &layer.map).chain(listed);
        if at.is_some() || maps.any(|map| map.text.to_lowercase().ends_with(".ldtk")) {
            return Ok(at);
        }
        let cause = Message::new(format!("the project has no level {wanted:?}"));
        Err(Error::new(cause.or(format!("name one of its `levels`: {}", names.join(", ")))))
    }

    /// With no project to say, the symbols of each material that any of the maps has.
    fn values_in(
        &self,
        paths: &[String],
        files: &mut dyn Files,
    ) -> Result<Vec<Vec<Symbol>>, Error> {
        let mut values = Vec::new();
        for path in paths.iter().filter(|_| self.project.is_none()) {
            let plan =
                Self { shared_values: Some(values), ..self.clone() }.map(path).plan(files)?;
            let symbols = plan
                .spec
                .materials
                .into_iter()
                .map(|it| Vec::from_iter(it.symbols.into_iter().map(|it| it.0)));
            values = symbols.filter(|symbols| !symbols.is_empty()).collect();
        }
        Ok(values)
    }
}

fn name_of(level: &LevelSpec, paths: &[String]) -> String {
    match level {
        LevelSpec::Map(path) => level_name(&path.text, paths),
        LevelSpec::Layers(name, _) => name.clone(),
    }
}

/// Its file's name, after its folder's if another has the same.
fn level_name(path: &str, all: &[String]) -> String {
    let has_namesake =
        all.iter().any(|other| other != path && stem(other).eq_ignore_ascii_case(stem(path)));
    match path.rsplit(['/', '\\']).nth(1).filter(|_| has_namesake) {
        Some(folder) => format!("{folder}-{}", stem(path)),
        None => stem(path).to_owned(),
    }
}

fn add_new(all: &mut Messages, more: &Messages) {
    let new = Vec::from_iter(more.values().iter().filter(|it| !all.values().contains(it)).cloned());
    all.extend(new);
}
