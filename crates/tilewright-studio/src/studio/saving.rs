//! Files going out.

use std::path::{Path, PathBuf};

use super::{Action, Confirm, Prompt, Studio};
use crate::{
    error::{Error, InFile, Result},
    host::HAS_DISK,
    model::{Checksums, Export, FileSet, PictureExport, plain_name},
};

/// What a project with no name is downloaded as.
pub(super) const DOWNLOAD: &str = "tilewright-project";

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
        let answered = |studio: &mut Self, answer| match answer {
            0 => studio.save(Some(Box::new(then))),
            _ => then(studio),
        };
        self.ask(Confirm::prompt("Save your changes?", text, &["Save first", "Discard"], answered));
        Ok(())
    }

    /// Where to offer to put things.
    pub(crate) fn usual_folder(&self) -> PathBuf {
        let known = self.document.folder().or(self.last_folder.as_deref()).map(Path::to_owned);
        known.or_else(|| std::env::current_dir().ok()).unwrap_or_default()
    }

    pub(super) fn save_as(&mut self, then: Option<Action>) {
        let is_placed = self.document.folder().is_some() || self.last_folder.is_some();
        let name = self.document.name().map_or("my-tiles".into(), plain_name);
        let folder = if is_placed { self.usual_folder() } else { self.usual_folder().join(name) };
        self.ask(Prompt::SaveAs(folder, then));
    }

    pub(crate) fn save(&mut self, then: Option<Action>) -> Result {
        match self.document.folder() {
            Some(folder) => self.save_in(folder.to_owned(), then),
            None if HAS_DISK => {
                self.save_as(then);
                Ok(())
            }
            None => {
                self.save_in(self.document.name().map_or(DOWNLOAD.into(), plain_name).into(), then)
            }
        }
    }

    pub(crate) fn save_in(&mut self, folder: PathBuf, then: Option<Action>) -> Result {
        self.write_project(folder, &[], then)
    }

    /// Asks before it replaces anything but the project's own files and those `given_up`.
    fn write_project(
        &mut self,
        folder: PathBuf,
        given_up: &[PathBuf],
        then: Option<Action>,
    ) -> Result {
        self.toolbox.release(&mut self.document);
        let home = HAS_DISK.then_some(folder.as_path());
        let files = self.document.files_for(home)?;
        let known = self.document.replaceable_in(&folder);
        let editor_files: Vec<String> = self.contents().editor_files().cloned().collect();
        let paths = match self.host.save(&folder, &files, &known, given_up) {
            Err(Error::WouldReplace(paths)) => paths,
            outcome => {
                let copies = outcome?;
                self.document.mark_saved(home, &files);
                let mut said = arrival("Saved", &folder);
                if !given_up.is_empty() {
                    self.messages.warn(copies);
                } else if !copies.is_empty() {
                    said += ". What it replaced is kept in .tilewright, beside each file.";
                }
                self.messages.say(said);
                self.messages.warn(editor_files.iter().find(|&name| !files.contains_key(name)).map(|name| {
                    format!("{name} was left as it is, and the project no longer reads it: its layers are saved as text maps.")
                }));
                // Files that only another program had changed were left alone, and can be read now.
                return then.unwrap_or_else(|| Box::new(Self::catch_up))(self);
            }
        };
        if let Some(name) = editor_files.iter().find(|name| paths.contains(&folder.join(name))) {
            let cause = "a Tiled or LDtk file is never written over; choose another folder";
            return Err(Error::Refused(cause)).in_file(folder.join(name).display());
        }
        self.ask(Confirm::replace(paths, |studio, paths| {
            studio.write_project(folder, paths, then)
        }));
        Ok(())
    }

    /// Saves or downloads one file that is no part of the project.
    pub(crate) fn give(&mut self, folder: PathBuf, name: String, bytes: Vec<u8>) -> Result {
        self.refuse_if_an_input(&folder.join(&name))?;
        let said = arrival(&format!("Saved {name}"), &folder);
        let files = FileSet::from([(name, bytes.into())]);
        let write = move |studio: &mut Self, given_up: &[PathBuf]| {
            let copies = studio.host.save(&folder, &files, &Checksums::new(), given_up)?;
            studio.messages.warn(copies);
            studio.messages.say(&said);
            Ok(())
        };
        match write(self, &[]) {
            Err(Error::WouldReplace(paths)) => self.ask(Confirm::replace(paths, write)),
            outcome => outcome?,
        }
        Ok(())
    }

    fn refuse_if_an_input(&self, path: &Path) -> Result {
        let real = |path: &Path| path.canonicalize().ok();
        let target = real(path);
        if target.is_some() && self.document.watched().iter().any(|(_, it)| real(it) == target) {
            let cause = "the project reads this file; choose another name or folder";
            return Err(Error::Refused(cause)).in_file(path.display());
        }
        Ok(())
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
                self.ask(Confirm::replace(paths, |studio, _| studio.export(again, folder)));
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
