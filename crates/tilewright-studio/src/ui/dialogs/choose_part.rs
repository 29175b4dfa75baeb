//! Asks which level or layer of an editor's file to open.

use eframe::egui::Ui;

use super::Dialog;
use crate::{
    error::Result,
    studio::{ChoosePart, Studio},
    ui::widgets,
};

impl Dialog for ChoosePart {
    fn title(&self) -> String {
        format!("Open which {}?", if self.is_level { "level" } else { "layer" })
    }

    fn body(&mut self, ui: &mut Ui, _: &Studio) {
        let file = &self.batch[self.at].name;
        widgets::note(ui, format!("{file} has several, which do not make one map."));
        widgets::chip_row(ui, |ui| {
            for (at, name) in self.names.iter().enumerate() {
                if widgets::chip(ui, name, name, self.chosen == at).clicked() {
                    self.chosen = at;
                }
            }
        });
    }

    fn choices(&self) -> Vec<&'static str> {
        vec!["Open"]
    }

    fn choose(&mut self, _: usize, studio: &mut Studio) -> Result {
        let mut choice = self.choice.clone();
        let part = if self.is_level { &mut choice.level } else { &mut choice.layer };
        part.clone_from(&self.names[self.chosen]);
        studio.open_map(&self.batch, self.at, &choice)
    }
}
