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
        self.offers_saving.then_some("Save first").into_iter().chain([self.answer]).collect()
    }

    fn choose(&mut self, choice: usize, studio: &mut Studio) -> Result {
        let (then, saves) = (self.then.take(), self.offers_saving && choice == 0);
        // The question has been answered, whatever comes of it.
        studio.later(move |studio| {
            if saves { studio.save(then) } else { then.map_or(Ok(()), |then| then(studio)) }
        });
        Ok(())
    }
}
