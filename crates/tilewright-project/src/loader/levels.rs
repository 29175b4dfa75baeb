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
        let mut has_own_layers = false;
        match (maps, &self.project) {
            ([only], _) => return self.clone().map(only.as_ref()).load(files),
            ([], Some(project)) if self.map.is_none() => {
                let spec = Spec::load(project, files)?;
                has_own_layers = !spec.layers.is_empty();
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

        let shared = Self { shared_values: Some(self.values_in(&paths, files)?), ..self.clone() };
        let mut all = if has_own_layers { Some(self.load(files)?) } else { None };
        for (at, level) in levels {
            let (loader, name) = match level {
                LevelSpec::Map(path) => {
                    (shared.clone().map(&path.text), level_name(&path.text, &paths))
                }
                LevelSpec::Layers(name, _) => (shared.clone().listed_level(at), name.clone()),
            };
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
