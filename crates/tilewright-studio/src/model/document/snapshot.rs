//! A copy of the work, and the stored form in which unsaved work outlives a crash.
//!
//! That form is a zip: `note.json`, and under `files/` the project as it would be saved.

use std::{collections::BTreeMap, path::PathBuf};

use serde::{Deserialize, Serialize};

use super::{Document, Home};
use crate::{
    error::{Error, Result},
    model::{Bytes, Contents, FileSet, Incoming, archive::zip, files, unzip},
};

const FORMAT: u32 = 1;
const NOTE: &str = "note.json";
const FOLDER: &str = "files/";

/// What the project's own files do not say.
#[derive(Serialize, Deserialize)]
struct Note {
    format: u32,
    project: String,
    home: Home,
    sources: BTreeMap<String, PathBuf>,
}

/// All that can be counted on in the note of a later release.
#[derive(Deserialize)]
struct AnyNote {
    format: u32,
}

/// The work as it stands, to be kept or exported on another thread.
#[derive(Debug)]
pub(crate) struct Snapshot {
    contents: Contents,
    home: Home,
    /// Whether there is more in it than was last saved.
    #[cfg_attr(not(target_arch = "wasm32"), expect(dead_code, reason = "saved work is on disk"))]
    pub(crate) is_modified: bool,
}

impl Snapshot {
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn contents(&self) -> &Contents {
        &self.contents
    }

    /// The files on disk that it was read from or saved in.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn paths(&self) -> impl Iterator<Item = &std::path::Path> {
        self.home.seen.keys().map(PathBuf::as_path)
    }

    /// What [`Document::recover`] reads.
    pub(crate) fn into_bytes(self) -> Result<Vec<u8>> {
        let Self { contents, home, .. } = self;
        let (project, sources) = (contents.settings.path().to_owned(), contents.sources.clone());
        let note = serde_json::to_vec(&Note { format: FORMAT, project, home, sources })?;
        let files = contents.into_files()?.into_iter();
        let files = files.map(|(name, bytes)| (format!("{FOLDER}{name}"), bytes));
        zip(std::iter::once((NOTE.to_owned(), Bytes::from(note))).chain(files))
    }
}

impl Document {
    pub(crate) fn snapshot(&self) -> Snapshot {
        Snapshot {
            contents: self.contents.clone(),
            home: self.home.clone(),
            is_modified: self.is_modified(),
        }
    }

    pub(crate) fn recover(bytes: &[u8]) -> Result<Self> {
        let entries = unzip(bytes)?;
        let note = entries.iter().find(|it| it.name == NOTE).map_or(&[][..], |note| &note.bytes);
        if serde_json::from_slice::<AnyNote>(note)?.format > FORMAT {
            return Err(Error::Refused("a newer version of the studio kept it"));
        }
        let Note { project, home, sources, .. } = serde_json::from_slice(note)?;
        let file =
            |it: &Incoming| Some((it.name.strip_prefix(FOLDER)?.to_owned(), it.bytes.clone()));
        let files: FileSet = entries.iter().filter_map(file).collect();
        let (contents, _) = Contents::open(&project, &mut |path: &str| files::read(&files, path))?;
        Ok(Self::new(Contents { sources, ..contents }, home, false))
    }
}
