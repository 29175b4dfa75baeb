//! The terrains of an editor's tile set, to tick those that are wanted.

use eframe::egui::Ui;

use super::{
    Dialog,
    offers::{self, Offer},
};
use crate::{error::Result, model::TileSetImport, studio::Studio};

pub(crate) struct TileSet {
    import: TileSetImport,
    offers: Vec<Offer>,
}

impl TileSet {
    pub(crate) fn new(import: TileSetImport) -> Self {
        let tile = import.terrains[0].cells();
        let offers = import.terrains.iter().map(|terrain| {
            let fits = terrain.cells() == tile;
            let remark = if fits { "" } else { " · another size" };
            Offer::new(terrain.name.clone(), remark, terrain.sheet.clone(), fits)
        });
        Self { offers: offers.collect(), import }
    }
}

impl Dialog for TileSet {
    fn title(&self) -> String {
        format!("Terrains in {}", self.import.file.name)
    }

    fn width(&self) -> f32 {
        520.0
    }

    fn body(&mut self, ui: &mut Ui, _: &Studio) {
        offers::cards(ui, &mut self.offers);
    }

    fn choices(&self) -> Vec<&'static str> {
        vec!["Add ticked"]
    }

    fn is_ready(&self) -> bool {
        self.offers.iter().any(|offer| offer.is_ticked)
    }

    fn choose(&mut self, _: usize, studio: &mut Studio) -> Result {
        studio.import_terrains(&self.import, &offers::ticked(&self.offers))
    }
}
