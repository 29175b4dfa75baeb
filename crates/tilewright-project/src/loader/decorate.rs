//! Settles which rules go with which layer.

use tilewright::{Grid, Map, Terrain};
use tilewright_formats::Files;

use super::Loader;
use crate::{Error, Layer, Level, error::suggest, open::stem, spec::LayerSpec};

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
        let is_alone = self.map.is_some() && layers.len() == 1;
        let has_every_layer = match self.map {
            Some(_) => !is_alone,
            None => self.layer.is_none() && !declared.is_empty(),
        };
        if has_every_layer {
            check_names(level, elsewhere, |layer| self.own_name(layer, declared))?;
        }

        // A lone map stands in for every layer, unless it is one of the project's own.
        let answers_to = |layer: &Layer, name: &str| match self.own_name(layer, declared) {
            Some(own) => own == name || layer.name == name,
            None => layers.len() == 1 && (is_alone || declared.is_empty()) || layer.name == name,
        };
        let (mut maps, mut whole) = (Vec::new(), None);
        for layer in layers {
            let Some(rules) = decor.rules(materials, |name| answers_to(layer, name))? else {
                maps.push(None);
                continue;
            };
            let mut map = layer.map.clone().with_rules(rules.clone())?;
            for name in rules.other_layers() {
                let other = match layers.iter().find(|other| answers_to(other, name)) {
                    Some(other) => &other.map,
                    None => &self.unshown_layer(name, level, &mut whole, files)?,
                };
                map = map.with_other_layer(name, other)?;
            }
            maps.push(Some(map));
        }
        for (layer, map) in level.layers.iter_mut().zip(maps) {
            map.into_iter().for_each(|map| layer.map = map);
        }
        Ok(())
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
    fn unshown_layer(
        &self,
        name: &str,
        level: &Level,
        whole: &mut Option<Level>,
        files: &mut dyn Files,
    ) -> Result<Map, Error> {
        let whole = match whole {
            Some(whole) => whole,
            None => {
                let loader = Self { map: None, layer: None, ..self.clone() };
                let materials = level.materials.iter().map(|(_, material)| material.clone());
                whole.insert(loader.finish(loader.plan(files)?, materials.collect())?)
            }
        };
        let Some(Layer { map, .. }) = whole.layers.iter().find(|layer| layer.name == name) else {
            let mention =
                level.decor.entries.iter().flat_map(|it| &it.reads).find(|it| it.text == name);
            return Err(no_layer(name, &whole.layers).at(mention.and_then(|it| it.place.as_ref())));
        };
        let bounds = level.bounds();
        let cells = bounds.cells().map(|(x, y)| map.get(x, y).unwrap_or(0)).collect();
        let grid = Grid::from_vec(cells, bounds.width, bounds.height)?;
        Ok(Map::new(grid, level.materials.clone())?.with_edges(map.edges()))
    }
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
