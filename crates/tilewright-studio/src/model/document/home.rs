//! How a document stands to the files on disk. In a browser there is nothing to know.
//!
//! Every file is remembered by its checksum when it is read or written. That one record tells our
//! own saves from another program's, and what may be replaced from what must be asked about.

use std::{
    collections::{BTreeMap, BTreeSet},
    io,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::Document;
use crate::{
    error::Result,
    model::{
        Contents, FileSet, InPlace, Incoming, checksum, file_name,
        files::{leaves_folder, tidy},
    },
};

pub(crate) type Checksums = BTreeMap<PathBuf, u64>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Home {
    folder: Option<PathBuf>,
    /// Each file as we last read or wrote it.
    pub(super) seen: Checksums,
    /// Those that were read or written as files of the project, and not merely dropped on it.
    own: BTreeSet<PathBuf>,
    /// What the project is called until it has a folder.
    #[serde(default)]
    pub(super) name: Option<String>,
}

impl Document {
    pub(crate) fn folder(&self) -> Option<&Path> {
        self.home.folder.as_deref()
    }

    pub(crate) fn project_path(&self) -> Option<PathBuf> {
        Some(self.folder()?.join(self.project_file()))
    }

    /// The path that a file can keep as a part of this project: its own if it lies in the project's
    /// folder, and the one that it came by if either is not on a disk.
    pub(crate) fn place_for(&self, file: &Incoming) -> Option<String> {
        let Some((folder, path)) = self.folder().zip(file.path.as_ref()) else {
            let name = if leaves_folder(&file.name) { file_name(&file.name) } else { &file.name };
            return Some(tidy(name));
        };
        let inside = path.strip_prefix(folder).ok()?;
        let parts = inside.iter().map(|part| part.to_str().filter(|&part| part != ".."));
        Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
    }

    /// The files to save in `folder`. Anywhere but at home, they are all inside it.
    pub(crate) fn files_for(&self, folder: Option<&Path>) -> Result<FileSet> {
        if let Some(in_place) = self.contents.in_place() {
            return self.editors_files_for(in_place, folder);
        }
        let mut contents = self.contents.clone();
        if folder.is_none() || folder != self.folder() {
            contents.gather()?;
        }
        let files = contents.into_files()?.into_iter();
        // In a zip, `tiles/../wall.png` would lead nowhere.
        Ok(files
            .map(|(name, bytes)| (if folder.is_some() { name } else { tidy(&name) }, bytes))
            .collect())
    }

    /// The editor's files that have been painted, or else the level's own. At home, it is all that
    /// were read, of which saving leaves alone those that are as it last saw them.
    fn editors_files_for(&self, in_place: &InPlace, folder: Option<&Path>) -> Result<FileSet> {
        let (mut files, changed) = self.contents.editors_files(in_place)?;
        let is_known = |name: &str| folder.is_some_and(|it| self.home.own.contains(&it.join(name)));
        let is_main = |name: &str| changed.is_empty() && name == self.project_file();
        files.retain(|name, _| changed.contains(name) || is_known(name) || is_main(name));
        let is_home = folder.is_some() && folder == self.folder();
        let inside = |name: String| match !is_home && leaves_folder(&name) {
            true => tidy(&name).trim_start_matches("../").to_owned(),
            false => name,
        };
        Ok(files.into_iter().map(|(name, bytes)| (inside(name), bytes)).collect())
    }

    /// What saving in `folder` may replace with no question. A dropped file counts only if it
    /// became the project's file of that very name: any other is someone's original.
    pub(crate) fn replaceable_in(&self, folder: &Path) -> Checksums {
        let sources = self.contents.sources.iter();
        let in_place = sources.filter(|(name, path)| folder.join(name) == **path).map(|it| it.1);
        let with_checksum = |path: &PathBuf| Some((path.clone(), *self.home.seen.get(path)?));
        self.home.own.iter().chain(in_place).filter_map(with_checksum).collect()
    }

    /// Notes what a file held when it was dropped or picked.
    pub(crate) fn mark_seen(&mut self, file: &Incoming) {
        self.home.seen.extend(file.path.clone().map(|path| (path, checksum(&file.bytes))));
    }

    /// Notes that `files` now lie in `folder`, or have been downloaded.
    pub(crate) fn mark_saved(&mut self, folder: Option<&Path>, files: &FileSet) {
        (self.saved, self.is_built_in) = (Some(self.history.position()), false);
        let Some(folder) = folder else { return };
        if self.folder().is_some_and(|old| old != folder) {
            // Paths that led out of the old folder would lead somewhere else from this one.
            for contents in self.history.contents_mut().chain([&mut self.contents]) {
                let mut gathered = contents.clone();
                if gathered.gather().is_ok() {
                    *contents = gathered;
                }
            }
        }
        self.mark_changed();
        self.home.folder = Some(folder.to_owned());
        for (name, bytes) in files {
            self.home.seen.insert(folder.join(name), checksum(bytes));
            self.home.own.insert(folder.join(name));
        }
    }

    /// Each file of the project with a place on disk where another program might save it.
    pub(crate) fn watched(&self) -> Vec<(String, PathBuf)> {
        let contents = &self.contents;
        let names: Vec<&str> = match contents.in_place() {
            Some(in_place) => in_place.files.keys().map(String::as_str).collect(),
            None => contents.names_in_use().collect(),
        };
        let at_home = names
            .into_iter()
            .filter_map(|name| Some((name.to_owned(), self.folder()?.join(name))))
            .filter(|(_, path)| self.home.own.contains(path));
        let sources = contents.sources.clone().into_iter();
        let dropped = sources.filter(|(name, _)| contents.art_files.contains(name));
        let mut watched: Vec<_> =
            at_home.chain(dropped).filter(|(_, path)| self.home.seen.contains_key(path)).collect();
        watched.sort();
        watched.dedup();
        watched
    }

    /// What other programs have saved: sheets, and then maps and the project file.
    pub(crate) fn saved_elsewhere(
        &self,
        mut read: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> (Vec<Incoming>, Vec<Incoming>) {
        let if_changed = |(name, path): (String, PathBuf)| {
            // A file may be missing for a moment while it is replaced.
            let bytes = read(&path).ok().filter(|it| self.home.seen[&path] != checksum(it))?;
            Some(Incoming::new(name, bytes).at(path))
        };
        let saves = self.watched().into_iter().filter_map(if_changed);
        let Contents { art_files, in_place, .. } = &self.contents;
        saves.partition(|save| in_place.is_none() && art_files.contains(&save.name))
    }

    /// Takes in sheets that other programs have saved. If one is broken, the last good art stays.
    pub(crate) fn take_in(&mut self, sheets: &[Incoming]) -> Result {
        let mut redrawn = self.contents.clone();
        redrawn.files.extend(sheets.iter().map(|it| (it.name.clone(), it.bytes.clone())));
        redrawn.reload()?;
        let old = std::mem::replace(&mut self.contents, redrawn);
        for sheet in sheets {
            // This is no step of ours: undoing must not bring back, and then save, the old drawing.
            let copies = self.history.contents_mut().filter_map(|it| it.files.get_mut(&sheet.name));
            copies
                .filter(|copy| **copy == old.files[&sheet.name])
                .for_each(|copy| *copy = sheet.bytes.clone());
            self.mark_seen(sheet);
        }
        let is_at_home = |sheet: &Incoming| {
            let seen = self.folder().and_then(|it| self.home.seen.get(&it.join(&sheet.name)));
            seen == Some(&checksum(&self.contents.files[&sheet.name]))
        };
        if !sheets.iter().all(is_at_home) {
            self.saved = None;
        }
        self.mark_changed();
        Ok(())
    }

    /// Gives way to the same project as read anew, and goes on watching the sheets that were dropped.
    pub(crate) fn renew(&mut self, mut fresh: Self) {
        if fresh.contents.level() != self.contents.level() {
            // If that level has gone or is broken, the first will do.
            _ = fresh.go_to_level(self.contents.level());
        }
        fresh.contents.inherit_identities(&self.contents);
        fresh.contents.sources = std::mem::take(&mut self.contents.sources);
        for (path, checksum) in std::mem::take(&mut self.home.seen) {
            fresh.home.seen.entry(path).or_insert(checksum);
        }
        *self = fresh;
    }
}
