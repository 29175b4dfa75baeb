//! Brings the art of a project, or loose sheets, into an editor's file.

use std::collections::BTreeSet;

use tilewright_formats::{
    Files, MapKind, Symbol, ldtk,
    update::{OurArt, Update, Updater},
};

use super::Loader;
use crate::{
    Error,
    export::{Exporter, Target},
    loose::LooseSheet,
    open::read,
};

impl Loader {
    /// Updates the editor's file at `path` with the project's art, or with the sheets. The
    /// project's own layers are not read.
    pub fn update(
        &self,
        updater: &Updater,
        path: &str,
        files: &mut dyn Files,
    ) -> Result<Update, Error> {
        let mut loader = Self { map: None, layer: None, sample_map: false, ..self.clone() };
        loader.skips_layers = true;
        if self.project.is_none() && MapKind::from_name(path) == Some(MapKind::Ldtk) {
            self.check_one_default()?;
            loader.name_every_value(path, files)?;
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
        let claims = symbols.chain(names.filter(|_| self.project.is_some()));
        let art = claims.fold(art, |art, (symbol, id)| art.claim(symbol, id));
        let mut update = updater.update_with(&art, path, files)?;
        level.warning_messages().iter().for_each(|warning| update.warn(warning.clone()));
        Ok(update)
    }

    /// Gives the sheet that has no value to each IntGrid value that has no sheet.
    fn name_every_value(&mut self, path: &str, files: &mut dyn Files) -> Result<(), Error> {
        let Some(at) = self.sheets.iter().position(|sheet| sheet.value.is_none()) else {
            return Ok(());
        };
        let default = self.sheets.remove(at);
        let project = ldtk::Project::read(path, read(files, path)?, files)?;
        let layers = project.levels().iter().take(1).flat_map(ldtk::Level::layers);
        let numbers =
            BTreeSet::from_iter(layers.flat_map(ldtk::Layer::values).map(|(number, _)| number));
        // A value's identifier is looked up before its number, so a sheet for either wins.
        for value in numbers.into_iter().map(|number| Some(number.to_string())) {
            if self.sheets.iter().all(|sheet| sheet.value != value) {
                self.sheets.push(LooseSheet { value, ..default.clone() });
            }
        }
        Ok(())
    }
}
