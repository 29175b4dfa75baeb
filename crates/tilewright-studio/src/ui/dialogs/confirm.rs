//! A question with a few answers.

use std::path::PathBuf;

use eframe::egui::{Label, Ui};

use super::Dialog;
use crate::{
    error::Result,
    studio::{Action, Studio},
};

pub(crate) struct Confirm {
    title: &'static str,
    text: String,
    answer: &'static str,
    then: Option<Action>,
    /// Whether saving first is offered as well.
    offers_saving: bool,
}

impl Confirm {
    pub(crate) fn new(
        title: &'static str,
        text: String,
        answer: &'static str,
        then: impl FnOnce(&mut Studio) -> Result + 'static,
    ) -> Self {
        Self { title, text, answer, then: Some(Box::new(then)), offers_saving: false }
    }

    pub(crate) fn save_or_discard(text: String, then: Action) -> Self {
        Self { offers_saving: true, ..Self::new("Save your changes?", text, "Discard", then) }
    }

    pub(crate) fn replace(
        paths: Vec<PathBuf>,
        then: impl FnOnce(&mut Studio, &[PathBuf]) -> Result + 'static,
    ) -> Self {
        let list: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
        let text = format!(
            "This would write over something else that is there now:\n\n{}",
            list.join("\n")
        );
        Self::new("Replace what is there?", text, "Replace", move |studio| then(studio, &paths))
    }
}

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
