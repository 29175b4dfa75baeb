//! The last few states of the work, to go back to.

use eframe::egui::Ui;

use super::Dialog;
use crate::{
    error::Result,
    host::Shelved,
    model::{Document, samples},
    studio::Studio,
    ui::{
        textures::{Cached, Texture},
        widgets::{self, note},
    },
    wording::ago,
};

pub(crate) struct Shelf {
    states: Vec<Shelved>,
    chosen: usize,
    /// A picture of the chosen one, and what it is.
    preview: Cached<usize, Result<(Texture, String)>>,
}

impl Shelf {
    pub(crate) fn new(states: Vec<Shelved>) -> Self {
        Self { states, chosen: 0, preview: Cached::default() }
    }
}

impl Dialog for Shelf {
    fn title(&self) -> String {
        "Earlier work".into()
    }

    fn width(&self) -> f32 {
        520.0
    }

    fn body(&mut self, ui: &mut Ui, _: &Studio) {
        note(
            ui,
            "Work is put here when it comes back after a crash or a reload, when it is discarded, and before a map is replaced.",
        );
        widgets::chip_row(ui, |ui| {
            for (at, state) in self.states.iter().enumerate() {
                let name = format!("State {}", at + 1);
                if widgets::chip(ui, &ago(state.seconds_ago), &name, self.chosen == at).clicked() {
                    self.chosen = at;
                }
            }
        });
        let Some(state) = self.states.get(self.chosen) else {
            return note(ui, "There is none yet.");
        };
        let make = || {
            let document = Document::recover(&state.work)?;
            let bounds = document.contents().bounds();
            let facts = format!("{}, {} × {} cells", document.title(), bounds.width, bounds.height);
            Ok((Texture::new(ui.ctx(), &samples::glimpse(document.contents())?), facts))
        };
        match self.preview.get(self.chosen, make) {
            Ok((texture, facts)) => {
                widgets::picture(ui, texture, 272.0);
                ui.label(&*facts);
            }
            Err(error) => widgets::complaint(ui, error),
        }
    }

    fn choices(&self) -> Vec<&'static str> {
        vec!["Bring back"]
    }

    fn is_ready(&self) -> bool {
        !self.states.is_empty()
    }

    fn choose(&mut self, _: usize, studio: &mut Studio) -> Result {
        let work = self.states[self.chosen].work.clone();
        studio.later(move |studio| studio.take_from_shelf(&work));
        Ok(())
    }
}
