//! Settles which rules go with which layer.

use std::collections::{BTreeMap, BTreeSet};

use tilewright::{Grid, Map, Terrain, advice::Message};
use tilewright_formats::{Files, MapKind};

use super::Loader;
use crate::{Error, Layer, Level, error::suggest, level::Remarks, open::stem, spec::LayerSpec};

impl Loader {
    /// Gives each layer its rules. `declared` are the layers of the project file, and a rule may
    /// also name one that is `elsewhere`, in another level.
    pub(super) fn decorate(
        &self,
        level: &mut Level,
        declared: &[LayerSpec],
        elsewhere: &[String],
        files: &mut dyn Files,
    ) -> Result<(), Error> {
        let Level { decor, materials, layers, .. } = &*level;
        if decor.entries.is_empty() {
            return Ok(());
        }
        // A faulty rule is refused even if its layer is not loaded.
        decor.rules(materials, |_| true)?;
        let unshown = self.unshown_layers_of_map(level, files);
        let is_alone = self.map.is_some() && layers.len() == 1;
        let has_every_layer = match self.map {
            Some(_) => !is_alone,
            None => self.layer.is_none() && !declared.is_empty(),
        };
        if has_every_layer {
            let elsewhere = Vec::from_iter(elsewhere.iter().chain(unshown.keys()).cloned());
            check_names(level, &elsewhere, |layer| self.own_name(layer, declared))?;
        }

        // A lone map stands in for every layer, unless it is one of the project's own.
        let answers_to = |layer: &Layer, name: &str| match self.own_name(layer, declared) {
            _ if unshown.contains_key(name) => false,
            Some(own) => own == name || layer.name == name,
            None => layers.len() == 1 && (is_alone || declared.is_empty()) || layer.name == name,
        };
        let (mut maps, mut whole, mut remarks) = (Vec::new(), None, Remarks::default());
        remarks.warnings.extend(self.idle_rules(level, answers_to));
        for layer in layers {
            let Some(rules) = decor.rules(materials, |name| answers_to(layer, name))? else {
                maps.push(None);
                continue;
            };
            let mut map = layer.map.clone().with_rules(rules.clone())?;
            for name in rules.other_layers() {
                let shown = layers.iter().find(|other| answers_to(other, name));
                let other = match shown.map(Layer::map).or(unshown.get(name)) {
                    Some(other) => other,
                    None => {
                        let note = format!("rules read the project's own layer {name:?}");
                        remarks.notes.extend(self.map.as_ref().map(|_| Message::new(note)));
                        &self.layer_of_project(name, level, &mut whole, files)?
                    }
                };
                map = map.with_other_layer(name, other)?;
            }
            maps.push(Some(map));
        }
        for (layer, map) in level.layers.iter_mut().zip(maps) {
            map.into_iter().for_each(|map| layer.map = map);
        }
        level.remarks.notes.extend(remarks.notes.values().iter().cloned());
        level.remarks.warnings.extend(remarks.warnings.values().iter().cloned());
        Ok(())
    }

    /// The layers that rules name, and that an editor's file has though they are hidden or were not
    /// chosen.
    fn unshown_layers_of_map(&self, level: &Level, files: &mut dyn Files) -> BTreeMap<String, Map> {
        let has_layers = |it: &Layer| {
            matches!(it.file, Some((_, MapKind::Tiled | MapKind::Ldtk | MapKind::Godot)))
        };
        let named = level.decor.entries.iter().flat_map(|it| it.layer.iter().chain(&it.reads));
        let mut names = BTreeSet::from_iter(named.map(|name| &name.text));
        names.retain(|name| level.layers.iter().all(|it| has_layers(it) && it.name != **name));
        let read = |name: &String| {
            let loader =
                Self { map: Some(self.map.clone()?), layer: Some(name.clone()), ..self.clone() };
            let other = loader.beside(level, files).ok()?;
            Some((
                name.clone(),
                at_size_of(level, &other.layers.iter().find(|it| it.name == *name)?.map).ok()?,
            ))
        };
        names.into_iter().filter_map(read).collect()
    }

    /// Its layers, with the materials of `level` and no rules.
    fn beside(&self, level: &Level, files: &mut dyn Files) -> Result<Level, Error> {
        let materials = level.materials.iter().map(|(_, material)| material.clone());
        self.finish(self.plan(files)?, materials.collect())
    }

    /// Tells of a level of the project's list that has none of the layers which rules are for.
    fn idle_rules(
        &self,
        level: &Level,
        answers_to: impl Fn(&Layer, &str) -> bool,
    ) -> Option<Message> {
        let mut wanted = level.decor.entries.iter().filter_map(|entry| entry.layer.as_ref());
        let (name, first) =
            (&wanted.clone().next()?.text, self.listed_level.and(level.layers.first())?);
        let (path, _) = first.file.as_ref()?;
        let is_met = wanted.any(|it| level.layers.iter().any(|layer| answers_to(layer, &it.text)));
        let cause = format!("its level has no layer {name:?}, so the rules for that are not run");
        let help = format!("name one so, as in {{ map = {path:?}, name = {name:?} }}");
        (!is_met).then(|| Message::new(cause).or(help).about(path))
    }

    /// What the project calls a layer of a map that was given in place of its own.
    fn own_name<'a>(&self, layer: &Layer, declared: &'a [LayerSpec]) -> Option<&'a str> {
        let names = declared.iter().filter(|_| self.map.is_some()).map(|own| {
            let stem = stem(&own.map.text);
            [own.name.as_deref().unwrap_or(stem), stem]
        });
        names.into_iter().find(|names| names.contains(&layer.name.as_str())).map(|[name, _]| name)
    }

    /// A layer of the project that is left out of `level` but read by its rules, at its size.
    fn layer_of_project(
        &self,
        name: &str,
        level: &Level,
        whole: &mut Option<Level>,
        files: &mut dyn Files,
    ) -> Result<Map, Error> {
        let whole = match whole {
            Some(whole) => whole,
            None => {
                whole.insert(Self { map: None, layer: None, ..self.clone() }.beside(level, files)?)
            }
        };
        let Some(Layer { map, .. }) = whole.layers.iter().find(|layer| layer.name == name) else {
            let mention =
                level.decor.entries.iter().flat_map(|it| &it.reads).find(|it| it.text == name);
            return Err(no_layer(name, &whole.layers).at(mention.and_then(|it| it.place.as_ref())));
        };
        at_size_of(level, map)
    }
}

/// The cells of `map` that lie where those of `level` do.
fn at_size_of(level: &Level, map: &Map) -> Result<Map, Error> {
    let (bounds, theirs) = (level.bounds(), map.origin());
    let own = level.layers.first().map_or(theirs, |layer| layer.map.origin());
    let (dx, dy) = (own.0.wrapping_sub(theirs.0), own.1.wrapping_sub(theirs.1));
    let cells =
        bounds.cells().map(|(x, y)| map.get(x.wrapping_add(dx), y.wrapping_add(dy)).unwrap_or(0));
    let grid = Grid::from_vec(cells.collect(), bounds.width, bounds.height)?;
    Ok(Map::new(grid, level.materials.clone())?.with_edges(map.edges()))
}

/// Refuses a rule that names no layer of `level`, or none where there are several.
fn check_names<'a>(
    level: &Level,
    elsewhere: &[String],
    own_name: impl Fn(&Layer) -> Option<&'a str>,
) -> Result<(), Error> {
    let layers = &level.layers;
    let exists = |name: &str| {
        elsewhere.iter().any(|it| it == name)
            || layers.iter().any(|it| it.name == name || own_name(it) == Some(name))
    };
    for entry in &level.decor.entries {
        if entry.layer.is_none() && !entry.is_ready_made && layers.len() > 1 {
            let names: Vec<&str> = layers.iter().map(Layer::name).collect();
            return Err(entry.place.error(format!(
                "there are {} layers, so this rule needs a `layer`: one of `{}`",
                names.len(),
                names.join("`, `")
            )));
        }
        if let Some(name) = entry.layer.iter().chain(&entry.reads).find(|name| !exists(&name.text))
        {
            return Err(no_layer(&name.text, layers).at(name.place.as_ref()));
        }
    }
    Ok(())
}

fn no_layer(name: &str, layers: &[Layer]) -> Error {
    Error::new(format!(
        "there is no layer {name:?}; {}",
        suggest(name, layers.iter().map(Layer::name))
    ))
}
