//! A copy of the work, and the stored form in which unsaved work outlives a crash.
//!
//! That form is a zip: `note.json`, and under `files/` the project as it would be saved.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::{Document, Home};
use crate::{
    error::{Error, Result},
    model::{Bytes, Contents, FileSet, Incoming, archive::zip, files, is_editors_level, unzip},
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
    /// The one that was open.
    #[serde(default)]
    level: usize,
    /// If `project` is an editor's level, its files that have been painted.
    #[serde(default)]
    changed: BTreeSet<String>,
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
        let (project, sources) = (contents.main_file().to_owned(), contents.sources.clone());
        let level = contents.level();
        let (files, changed) = match contents.in_place() {
            Some(in_place) => contents.editors_files(in_place)?,
            None => (contents.into_files()?, BTreeSet::new()),
        };
        let note = Note { format: FORMAT, project, home, sources, level, changed };
        let (note, files) = (serde_json::to_vec(&note)?, files.into_iter());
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
        let Note { project, home, sources, level, changed, .. } = serde_json::from_slice(note)?;
        let file =
            |it: &Incoming| Some((it.name.strip_prefix(FOLDER)?.to_owned(), it.bytes.clone()));
        let files: FileSet = entries.iter().filter_map(file).collect();
        let mut read = |path: &str| files::read(&files, path);
        let mut contents = match is_editors_level(&project) {
            true => Contents::open_in_place(&project, level, &mut read)?,
            false => Contents::open(&project, level, &mut read)?.0,
        };
        if let Some(in_place) = contents.in_place.as_mut().and_then(Arc::get_mut) {
            in_place.changed = changed;
        }
        Ok(Self::new(Contents { sources, ..contents }, home, false))
    }
}
