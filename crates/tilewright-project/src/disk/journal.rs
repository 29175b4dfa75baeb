//! How an export that was killed is finished by the next.
//!
//! Every draft is written before any is installed. Between the two, a journal is saved that says
//! which draft goes where. If the export dies before that, nothing has changed and its drafts are
//! swept away. If it dies after, the next export installs the drafts that are left, and so starts
//! from a folder whose manifest is true.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::{
    Batch, Draft,
    draft::{PREFIX, install},
    folder_of,
};
use crate::export::{hash, is_plain};

const NAME: &str = ".tilewright-journal.json";

#[derive(Serialize, Deserialize)]
struct Step {
    name: String,
    /// It lies beside the real file, which a link may put in another folder.
    draft: String,
    /// The hash of the content that it replaces.
    replaces: Option<String>,
    is_in_place: bool,
}

/// The journal of a batch under way. Dropping it says that the batch is done, or undone.
pub(super) struct Journal(PathBuf);

impl Journal {
    /// `found` gives the hash that a file of the folder has now.
    pub(super) fn start<'a>(
        folder: &Path,
        batch: &Batch,
        found: impl Fn(&str) -> Option<&'a str>,
    ) -> io::Result<Self> {
        let name_of =
            |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let steps = batch.0.iter().map(|file| Step {
            name: name_of(&file.path),
            draft: name_of(&file.temporary),
            replaces: found(&name_of(&file.path)).map(str::to_owned),
            is_in_place: file.is_in_place,
        });
        let path = folder.join(NAME);
        let mut draft = Draft::new(&path)?;
        draft.write_all(&serde_json::to_vec(&Vec::from_iter(steps))?)?;
        draft.commit().map(|()| Self(path))
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.0);
    }
}

/// Finishes what a killed export began, and clears what it left. The folder must be locked.
pub(super) fn recover(folder: &Path) -> io::Result<()> {
    if let Ok(bytes) = fs::read(folder.join(NAME)) {
        let steps: Vec<Step> = serde_json::from_slice(&bytes).unwrap_or_default();
        steps.iter().try_for_each(|step| step.finish(folder))?;
        fs::remove_file(folder.join(NAME))?;
    }
    for entry in fs::read_dir(folder)?.flatten() {
        let is_abandoned = || File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok());
        if entry.file_name().to_str().is_some_and(is_temporary) && is_abandoned() {
            _ = fs::remove_file(entry.path());
        }
    }
    Ok(())
}

fn is_temporary(name: &str) -> bool {
    name.strip_prefix(PREFIX).is_some_and(is_plain)
        && (name.ends_with(".tmp") || name.ends_with(".old"))
}

impl Step {
    fn finish(&self, folder: &Path) -> io::Result<()> {
        if !is_plain(&self.name) || !is_temporary(&self.draft) {
            return Ok(());
        }
        let path = folder.join(&self.name);
        let path = fs::canonicalize(&path).unwrap_or(path);
        let draft = folder_of(&path).join(&self.draft);
        let Ok(new) = fs::read(&draft) else { return Ok(()) };
        let is_untouched = fs::read(&path).ok().is_none_or(|now| {
            Some(hash(&self.name, &now)) == self.replaces
                || self.is_in_place && new.starts_with(&now)
        });
        // A file that was saved since then is someone's work, which the export will see as such.
        if is_untouched { install(&draft, &path, self.is_in_place) } else { fs::remove_file(draft) }
    }
}
