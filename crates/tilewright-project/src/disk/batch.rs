//! Several files replaced together: all of them, or none.

use std::{fs, io, path::Path};

use tempfile::{Builder, TempPath};
use tilewright::advice::Message;

use super::{
    Draft,
    draft::{PREFIX, Replacement, install},
    folder_of,
};
use crate::Error;

/// Drafts that are committed together. It holds no file open, however many there are.
#[derive(Debug, Default)]
pub struct Batch(pub(super) Vec<Replacement>);

impl Batch {
    /// A batch with nothing in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a draft that has been written in full.
    pub fn add(&mut self, draft: Draft) {
        self.0.extend(draft.close());
    }

    /// Commits the drafts in order, and says where the copies are of those that
    /// [keep one](Draft::keep_copy). If one fails, those before it are undone.
    pub fn commit(self) -> Result<Vec<Message>, Error> {
        self.commit_after(|_| Ok(()))
    }

    /// `last_step` runs when all is ready, and before any file has changed.
    pub(super) fn commit_after(
        mut self,
        last_step: impl FnOnce(&Self) -> Result<(), Error>,
    ) -> Result<Vec<Message>, Error> {
        let (mut spares, mut copies) = (Vec::new(), Vec::new());
        for file in &self.0 {
            let blame = |error| failure(&file.path, error);
            spares.push(spare_of(file).map_err(blame)?);
            copies.extend(file.copy_old_content().map_err(blame)?);
        }
        last_step(&self)?;
        for at in 0..self.0.len() {
            if let Err(error) = self.0[at].install() {
                // Overwriting in place may have got half-way.
                let touched = at + usize::from(self.0[at].is_in_place);
                self.0[..touched].iter().zip(spares).for_each(|(file, spare)| undo(file, spare));
                return Err(failure(&self.0[at].path, error));
            }
        }
        Ok(copies)
    }
}

/// The old content under a second name, if there is any.
fn spare_of(file: &Replacement) -> io::Result<Option<TempPath>> {
    let path = &file.real_path;
    let link_or_copy = |spare: &Path| {
        if !file.is_in_place && fs::hard_link(path, spare).is_ok() {
            return Ok(());
        }
        io::copy(&mut fs::File::open(path)?, &mut fs::File::create_new(spare)?).map(drop)
    };
    let make =
        || Builder::new().prefix(PREFIX).suffix(".old").make_in(folder_of(path), link_or_copy);
    Ok(path.exists().then(make).transpose()?.map(|spare| spare.into_temp_path()))
}

/// The failure that led here is the one to report.
fn undo(file: &Replacement, spare: Option<TempPath>) {
    _ = match spare {
        Some(spare) => install(&spare, &file.real_path, file.is_in_place),
        None => fs::remove_file(&file.real_path),
    };
}

pub(super) fn failure(path: &Path, error: io::Error) -> Error {
    let remedy = match error.kind() {
        io::ErrorKind::ResourceBusy => "close it there and try again",
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => "free some space",
        _ => "check that you may write there",
    };
    let message = format!("it cannot be written ({error}), so nothing was changed; {remedy}");
    Error::new(io::Error::new(error.kind(), message)).in_file(&path.to_string_lossy())
}
