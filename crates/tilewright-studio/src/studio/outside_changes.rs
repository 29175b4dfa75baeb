//! Follows what other programs save.

use std::path::PathBuf;

use super::Studio;
use crate::{
    error::{InFile, Result},
    host,
    model::{Document, Incoming},
};

pub(super) fn open_on_disk(path: PathBuf) -> Result<Document> {
    let bytes = host::read(&path).in_file(path.display())?;
    let file = Incoming::new(path.display().to_string(), bytes).at(path);
    Ok(Document::open(&file, &mut host::beside(&file, &[]))?.0)
}

impl Studio {
    /// Sheets are taken in at once. Maps and the project file are, if nothing would be lost.
    pub(super) fn catch_up(&mut self) -> Result {
        let (sheets, others) = self.document.saved_elsewhere(host::read);
        let is_busy =
            self.document.is_modified() || self.toolbox.is_held() || !self.prompts.is_empty();
        if !others.is_empty() && !is_busy {
            self.reopen()?;
            self.announce_reload(&others);
            // A sheet may have been saved where it was dropped from, too.
            return self.take_in(&self.document.saved_elsewhere(host::read).0);
        }
        let outcome = self.take_in(&sheets);
        self.messages.warn(others.iter().map(|Incoming { name, .. }| {
            format!("{name} has changed on disk. Open the project again to see that; saving will ask before replacing it.")
        }));
        outcome
    }

    fn take_in(&mut self, sheets: &[Incoming]) -> Result {
        if !sheets.is_empty() {
            self.document.take_in(sheets)?;
            self.announce_reload(sheets);
        }
        Ok(())
    }

    fn reopen(&mut self) -> Result {
        let Some(path) = self.document.project_path() else { return Ok(()) };
        self.document.renew(open_on_disk(path)?);
        Ok(())
    }

    fn announce_reload(&mut self, files: &[Incoming]) {
        let mut names: Vec<_> = files.iter().map(|file| file.name.as_str()).collect();
        names.dedup();
        self.messages.start_afresh();
        self.messages.say(format!("Reloaded {}.", names.join(", ")));
    }
}
