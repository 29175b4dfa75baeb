//! A question with a few answers.

use eframe::egui::{Label, Ui};

use super::Dialog;
use crate::{
    error::Result,
    studio::{Confirm, Studio},
};

impl Dialog for Confirm {
    fn title(&self) -> String {
        self.title.into()
    }

    fn body(&mut self, ui: &mut Ui, _: &Studio) {
        ui.add(Label::new(&self.text).wrap());
    }

    fn choices(&self) -> Vec<&'static str> {
        self.answers.clone()
    }

    fn choose(&mut self, choice: usize, studio: &mut Studio) -> Result {
        // The question has been answered, whatever comes of it.
        if let Some(then) = self.then.take() {
            studio.later(move |studio| then(studio, choice));
        }
        Ok(())
    }
}
