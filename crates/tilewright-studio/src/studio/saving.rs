//! Files going out.

use std::path::{Path, PathBuf};

use super::{Action, Studio};
use crate::{
    error::{Error, InFile, Result},
    host::HAS_DISK,
    model::{Export, FileSet, PictureExport},
    ui::dialogs::{Confirm, SaveAs},
};

/// An export that is under way.
#[derive(Debug)]
pub(crate) struct Exporting {
    export: Export,
    folder: PathBuf,
    /// From 0 to 1, once that is known.
    pub(crate) done: Option<f32>,
}

impl Studio {
    /// Does something that closes the document, first asking about any unsaved changes.
    pub(super) fn leave_document(
        &mut self,
        then: impl FnOnce(&mut Self) -> Result + 'static,
    ) -> Result {
        if !self.document.is_modified() {
            return then(self);
        }
        let text = format!("{} has changes that are not saved.", self.document.title());
        self.ask(Confirm::save_or_discard(text, Box::new(then)));
        Ok(())
    }

    /// Where to offer to put things.
    pub(crate) fn usual_folder(&self) -> PathBuf {
        let known = self.document.folder().or(self.last_folder.as_deref()).map(Path::to_owned);
        known.or_else(|| std::env::current_dir().ok()).unwrap_or_default()
    }

    pub(super) fn save_as(&mut self, then: Option<Action>) {
        let is_placed = self.document.folder().is_some() || self.last_folder.is_some();
        let folder =
            if is_placed { self.usual_folder() } else { self.usual_folder().join("my-tiles") };
        self.ask(SaveAs::new(&folder, then));
    }

    pub(crate) fn save(&mut self, then: Option<Action>) -> Result {
        match self.document.folder() {
            Some(folder) => self.save_in(folder.to_owned(), then),
            None if HAS_DISK => {
                self.save_as(then);
                Ok(())
            }
            None => self.save_in("tilewright-project".into(), then),
        }
    }

    pub(crate) fn save_in(&mut self, folder: PathBuf, then: Option<Action>) -> Result {
        self.toolbox.release(&mut self.document);
        let home = HAS_DISK.then(|| folder.clone());
        let files = self.document.files_for(home.as_deref())?;
        let (saved, said) = (files.clone(), arrival("Saved", &folder));
        self.write(folder, files, move |studio| {
            studio.document.mark_saved(home.as_deref(), &saved);
            studio.messages.say(said);
            then.map_or(Ok(()), |then| then(studio))
        })
    }

    /// Saves or downloads one file that is no part of the project.
    pub(crate) fn give(&mut self, folder: PathBuf, name: String, bytes: Vec<u8>) -> Result {
        self.refuse_if_an_input(&folder.join(&name))?;
        let said = arrival(&format!("Saved {name}"), &folder);
        self.write(folder, FileSet::from([(name, bytes.into())]), |studio| {
            studio.messages.say(said);
            Ok(())
        })
    }

    fn refuse_if_an_input(&self, path: &Path) -> Result {
        let real = |path: &Path| path.canonicalize().ok();
        match real(path).is_some_and(|path| {
            self.document.watched().iter().any(|(_, it)| real(it).as_ref() == Some(&path))
        }) {
            true => {
                Err(Error::Refused("the project reads this file; choose another name or folder"))
                    .in_file(path.display())
            }
            false => Ok(()),
        }
    }

    /// Writes files, asking first if that would replace something, and goes on if they are written.
    fn write(
        &mut self,
        folder: PathBuf,
        files: FileSet,
        then: impl FnOnce(&mut Self) -> Result + 'static,
    ) -> Result {
        match self.host.save(&folder, &files, self.document.seen(), false) {
            Err(Error::WouldReplace(paths)) => {
                self.ask(Confirm::replace(&paths, move |studio| {
                    studio.host.save(&folder, &files, studio.document.seen(), true)?;
                    then(studio)
                }));
                Ok(())
            }
            outcome => outcome.and_then(|()| then(self)),
        }
    }

    pub(crate) fn export(&mut self, export: Export, folder: PathBuf) -> Result {
        if self.exporting.is_some() {
            return Err(Error::Refused("an export is under way; wait for it, or stop it"));
        }
        if let Export::Picture(PictureExport { name, .. }) = &export {
            self.refuse_if_an_input(&folder.join(name))?;
        }
        self.host.export(self.document.snapshot(), export.clone(), folder.clone());
        self.last_export = Some((export.clone(), folder.clone()));
        self.exporting = Some(Exporting { export, folder, done: None });
        Ok(())
    }

    pub(crate) fn cancel_export(&mut self) {
        self.host.cancel_export();
        self.exporting = None;
    }

    pub(super) fn finish_export(&mut self, outcome: Result<Vec<String>>) -> Result {
        let Some(Exporting { export, folder, .. }) = self.exporting.take() else { return Ok(()) };
        match (outcome, export) {
            (Err(Error::WouldReplace(paths)), Export::Picture(picture)) => {
                let again = Export::Picture(PictureExport { replace: true, ..picture });
                self.ask(Confirm::replace(&paths, |studio| studio.export(again, folder)));
            }
            (outcome, _) => {
                self.messages.warn(outcome?);
                self.messages.say(arrival("Exported", &folder));
            }
        }
        Ok(())
    }
}

fn arrival(what: &str, folder: &Path) -> String {
    if HAS_DISK {
        format!("{what} in {}", folder.display())
    } else {
        format!("{what} to your downloads.")
    }
}
