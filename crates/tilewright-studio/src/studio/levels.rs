//! Moving between levels, by choice or by undoing.

use super::Studio;
use crate::{
    error::Result,
    model::{Contents, Document},
};

impl Studio {
    pub(crate) fn go_to_level(&mut self, number: usize) -> Result {
        if number == self.contents().level() {
            return Ok(());
        }
        self.toolbox.release(&mut self.document);
        self.document.go_to_level(number)?;
        self.arrive();
        Ok(())
    }

    /// Makes a change after which another level is open.
    pub(super) fn change_level(
        &mut self,
        label: &'static str,
        change: impl FnOnce(&mut Contents) -> Result,
    ) -> Result {
        self.document.edit(label, change)?;
        self.arrive();
        Ok(())
    }

    /// Undoes or redoes.
    pub(super) fn travel(&mut self, step: fn(&mut Document) -> Result) -> Result {
        self.toolbox.selector.forget_if_moved();
        let level = self.contents().level();
        let outcome = step(&mut self.document);
        if self.contents().level() != level {
            self.arrive();
        }
        outcome
    }

    fn arrive(&mut self) {
        self.toolbox.selector.deselect();
        let contents = self.document.contents();
        self.toolbox.fit(contents);
        if contents.in_place().is_some() {
            self.toolbox.choose_material(contents, self.toolbox.material());
        }
        if self.stage.is_some_and(|stage| stage != stage.showing(self.contents())) {
            self.show_whole_map();
        }
        self.show_map();
    }
}
