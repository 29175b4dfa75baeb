//! Brings the art of a project, or loose sheets, into an editor's file.

use std::collections::BTreeSet;

use tilewright::advice::Message;
use tilewright_formats::{
    Files, MapKind, Symbol, ldtk,
    update::{OurArt, Update, Updater},
};

use super::Loader;
use crate::{
    Error,
    error::suggest,
    export::{Exporter, Target},
    loose::LooseSheet,
    open::read,
    spec::Spec,
};

impl Loader {
    /// Updates the editor's file at `path` with the project's art, or with the sheets. The
    /// project's own layers are not read, but lend their edges to layers of the same name.
    pub fn update(
        &self,
        updater: &Updater,
        path: &str,
        files: &mut dyn Files,
    ) -> Result<Update, Error> {
        let mut loader = Self { map: None, layer: None, sample_map: false, ..self.clone() };
        loader.skips_layers = true;
        let mut unused = Vec::new();
        if self.project.is_none() {
            self.check_one_default()?;
            if let Some(needs) = updater.needs(path, files)? {
                loader.grid = self.grid.or(needs.grid);
                unused = self.unused_sheets(&needs.terrains);
                loader.name_every_value(needs.terrains);
            } else if MapKind::from_name(path) == Some(MapKind::Ldtk) {
                loader.name_every_value(int_grid_values(path, files)?);
            }
        }
        let project = loader.load(files)?;
        let level = project.level();
        let materials = || level.materials.iter();
        let symbols = materials()
            .flat_map(|(id, _)| level.symbols(id).iter().map(move |it| (it.clone(), id)));
        let names = materials().map(|(id, material)| (Symbol::parse(&material.name), id));
        let art = OurArt::new(Exporter::new(Target::Ldtk).of_art(&project))
            .edges(level.edges)
            .seed(level.seed)
            // Any faulty rule was refused as the project was loaded.
            .rules(|is_layer| level.decor.rules(&level.materials, is_layer).ok().flatten());
        let spec =
            self.project.as_ref().filter(|_| self.edges.is_none()).map(|it| Spec::load(it, files));
        let layers = spec.transpose()?.map(|spec| spec.layers).unwrap_or_default();
        let edges = layers.iter().filter_map(|layer| Some((layer.own_name(), layer.edges?)));
        let art = edges.fold(art, |art, (name, edges)| art.layer_edges(name, edges));
        let claims = symbols.chain(names.filter(|_| self.project.is_some()));
        let art = claims.fold(art, |art, (symbol, id)| art.claim(symbol, id));
        let mut update = updater.update_with(&art, path, files)?;
        level.warning_messages().iter().for_each(|warning| update.warn(warning.clone()));
        unused.into_iter().for_each(|warning| update.warn(warning.about(path)));
        Ok(update)
    }

    /// Tells of the sheets whose values are none of a level's `terrains`, if other sheets' are.
    fn unused_sheets(&self, terrains: &BTreeSet<String>) -> Vec<Message> {
        // A terrain may be named after its set.
        let last = |name: &str| name.rsplit('/').next().unwrap_or(name).to_lowercase();
        let values = self.sheets.iter().filter_map(|sheet| sheet.value.as_deref());
        let unused =
            Vec::from_iter(values.filter(|it| terrains.iter().all(|own| last(own) != last(it))));
        let warning = |value: &&str| {
            let help = suggest(value, terrains.iter().map(String::as_str));
            Message::new(format!(
                "nothing is painted with {value:?}, so its sheet draws nothing; {help}"
            ))
        };
        unused.iter().filter(|_| unused.len() < self.sheets.len()).map(warning).collect()
    }

    /// Gives the sheet that has no value to each of `values` that has no sheet, if any has none.
    fn name_every_value(&mut self, values: impl IntoIterator<Item = String>) {
        let Some(at) = self.sheets.iter().position(|sheet| sheet.value.is_none()) else { return };
        let has_sheet = |value: &String| {
            let mut named = self.sheets.iter().filter_map(|sheet| sheet.value.as_deref());
            named.any(|name| name.eq_ignore_ascii_case(value))
        };
        let mut seen = BTreeSet::new();
        let left = values.into_iter().filter(|it| !has_sheet(it) && seen.insert(Symbol::parse(it)));
        let default = |value| LooseSheet { value: Some(value), ..self.sheets[at].clone() };
        let named = Vec::from_iter(left.map(default));
        if !named.is_empty() || self.sheets.len() > 1 {
            self.sheets.remove(at);
            self.sheets.extend(named);
        }
    }
}

/// By number. A value's identifier is looked up before its number, so a sheet for either wins.
fn int_grid_values(path: &str, files: &mut dyn Files) -> Result<Vec<String>, Error> {
    let project = ldtk::Project::read(path, read(files, path)?, files)?;
    let layers = project.levels().iter().take(1).flat_map(ldtk::Level::layers);
    let numbers = BTreeSet::from_iter(layers.flat_map(ldtk::Layer::values).map(|it| it.0));
    Ok(numbers.iter().map(ToString::to_string).collect())
}
