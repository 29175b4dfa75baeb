//! The open project: its contents, their history, and how they stand to the files on disk.

use std::{
    collections::BTreeMap,
    io,
    path::{Path, PathBuf},
    sync::atomic::{AtomicU64, Ordering},
};

use serde::{Deserialize, Serialize};
use tilewright_art::Sheet;
use tilewright_formats::Files;
use tilewright_project::demo;

use super::{
    Bytes, Contents, FileSet, Import, Incoming,
    archive::{pack, unpack},
    digest, file_name, files,
    history::{Change, History},
    shapes::Span,
    stroke::Stroke,
};
use crate::error::Result;

#[derive(Debug)]
pub(crate) struct Document {
    contents: Contents,
    history: History,
    stroke: Option<Stroke>,
    /// The position in the history that was last saved, if it can still be reached.
    saved: Option<u64>,
    home: Home,
    revision: u64,
}

/// Where a project lives on disk. In a browser there is nothing to know.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Home {
    folder: Option<PathBuf>,
    /// A digest of each file as we last read or wrote it.
    seen: BTreeMap<PathBuf, u64>,
}

/// What other programs have saved.
#[derive(Debug, Default)]
pub(crate) struct News {
    /// Sheets, which have been taken in.
    pub(crate) redrawn: Vec<String>,
    /// Maps and the project file, which have not.
    pub(crate) rewritten: Vec<String>,
}

/// A copy of the work as it stands, to be kept or exported on another thread.
#[derive(Debug)]
pub(crate) struct Snapshot(Contents, Home);

type SnapshotNote = (String, Home, BTreeMap<String, PathBuf>);

impl Snapshot {
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn contents(&self) -> &Contents {
        &self.0
    }

    /// The files on disk that it was read from or saved in.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn paths(&self) -> impl Iterator<Item = &Path> {
        self.1.seen.keys().map(PathBuf::as_path)
    }

    /// What [`Document::recover`] reads.
    pub(crate) fn into_bytes(self) -> Result<Vec<u8>> {
        let note: SnapshotNote = (self.0.name.clone(), self.1, self.0.sources.clone());
        pack(&note, &self.0.into_files()?)
    }
}

/// No two states share a revision, even in different documents, so it can key any cache.
fn next_revision() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Document {
    fn new(contents: Contents, home: Home, is_saved: bool) -> Self {
        let history = History::default();
        let saved = is_saved.then(|| history.position());
        Self { contents, history, stroke: None, saved, home, revision: next_revision() }
    }

    pub(crate) fn built_in() -> Self {
        let opened = Contents::open(demo::PROJECT, &mut demo::read);
        Self::new(opened.expect("the built-in project is sound").0, Home::default(), true)
    }

    /// Opens a project file, reading the rest through `beside`. Gives any warnings too.
    pub(crate) fn open(project: &Incoming, beside: &mut dyn Files) -> Result<(Self, Vec<String>)> {
        let name = file_name(&project.name);
        let mut source =
            |path: &str| if path == name { Ok(project.bytes.to_vec()) } else { beside.read(path) };
        let (contents, warnings) = Contents::open(name, &mut source)?;
        let files = contents.files.clone();
        let mut document = Self::new(contents, Home::default(), true);
        document.mark_saved(project.path.as_deref().and_then(Path::parent), &files);
        Ok((document, warnings))
    }

    /// A new project with one sheet, and a cave to see it on.
    pub(crate) fn from_sheet(import: &Import, sheet: &Sheet) -> Result<Self> {
        let mut contents = Self::built_in().contents;
        contents.keep_only(import, sheet)?;
        Ok(Self::new(contents, Home::default(), false))
    }

    pub(crate) fn snapshot(&self) -> Snapshot {
        Snapshot(self.contents.clone(), self.home.clone())
    }

    pub(crate) fn recover(bytes: &[u8]) -> Result<Self> {
        let ((name, home, sources), files): (SnapshotNote, _) = unpack(bytes)?;
        let (contents, _) = Contents::open(&name, &mut |path: &str| files::read(&files, path))?;
        Ok(Self::new(Contents { sources, ..contents }, home, false))
    }

    pub(crate) fn contents(&self) -> &Contents {
        &self.contents
    }

    /// Changes whenever anything in the contents does.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn folder(&self) -> Option<&Path> {
        self.home.folder.as_deref()
    }

    pub(crate) fn project_file(&self) -> &str {
        &self.contents.name
    }

    /// What to call the project.
    pub(crate) fn title(&self) -> String {
        let name = self.folder().and_then(Path::file_name);
        name.map_or("Untitled".into(), |name| name.to_string_lossy().into())
    }

    pub(crate) fn is_modified(&self) -> bool {
        self.saved != Some(self.history.position())
    }

    /// Whether it is unsaved work that was brought back, and not changed since.
    pub(crate) fn is_recovered(&self) -> bool {
        self.saved.is_none() && self.undo_label().is_none()
    }

    pub(crate) fn is_untouched_built_in(&self) -> bool {
        let is_built_in = |(name, bytes): (&String, &Bytes)| demo::FILES.contains(&(name, bytes));
        !self.is_modified()
            && self.folder().is_none()
            && self.contents.files.iter().all(is_built_in)
    }

    /// Makes one change that can be undone. If it fails, nothing has changed.
    pub(crate) fn edit<T>(
        &mut self,
        label: &'static str,
        change: impl FnOnce(&mut Contents) -> Result<T>,
    ) -> Result<T> {
        self.end_stroke();
        let mut other = self.contents.clone();
        let outcome = change(&mut other)?;
        std::mem::swap(&mut self.contents, &mut other);
        self.history.record(label, Change::Whole(Box::new(other)));
        self.revision = next_revision();
        Ok(outcome)
    }

    pub(super) fn begin_stroke(&mut self, layer: usize, ink: u8) {
        self.end_stroke();
        self.stroke = Some(Stroke::new(layer, ink));
    }

    pub(super) fn paint(&mut self, spans: &[Span]) -> Result {
        let Some(stroke) = &mut self.stroke else { return Ok(()) };
        self.revision = next_revision();
        stroke.paint(&mut self.contents.layers[stroke.layer].map, spans)
    }

    pub(super) fn clear_stroke(&mut self) -> Result {
        let Some(stroke) = &mut self.stroke else { return Ok(()) };
        self.revision = next_revision();
        stroke.clear(&mut self.contents.layers[stroke.layer].map)
    }

    pub(super) fn end_stroke(&mut self) {
        if let Some(stroke) = self.stroke.take().filter(|stroke| !stroke.is_empty()) {
            self.history.record("stroke", Change::Cells(stroke));
        }
    }

    pub(crate) fn undo_label(&self) -> Option<&'static str> {
        self.history.undo_label()
    }

    pub(crate) fn redo_label(&self) -> Option<&'static str> {
        self.history.redo_label()
    }

    pub(crate) fn undo(&mut self) -> Result {
        self.travel(true)
    }

    pub(crate) fn redo(&mut self) -> Result {
        self.travel(false)
    }

    fn travel(&mut self, back: bool) -> Result {
        self.end_stroke();
        self.revision = next_revision();
        self.history.travel(back, &mut self.contents)
    }

    /// The files to save in `folder`. Anywhere but at home, they are all inside it.
    pub(crate) fn files_for(&self, folder: Option<&Path>) -> Result<FileSet> {
        let mut contents = self.contents.clone();
        if folder.is_none() || folder != self.folder() {
            contents.gather()?;
        }
        contents.into_files()
    }

    /// The digest of each file on disk that we know the content of.
    pub(crate) fn seen(&self) -> &BTreeMap<PathBuf, u64> {
        &self.home.seen
    }

    /// Notes that a file was read, so that saving over it needs no question.
    pub(crate) fn mark_seen(&mut self, file: &Incoming) {
        self.home.seen.extend(file.path.clone().map(|path| (path, digest(&*file.bytes))));
    }

    /// Notes that `files` now lie in `folder`, or have been downloaded.
    pub(crate) fn mark_saved(&mut self, folder: Option<&Path>, files: &FileSet) {
        self.saved = Some(self.history.position());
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
        self.revision = next_revision();
        self.home.folder = Some(folder.to_owned());
        self.home
            .seen
            .extend(files.iter().map(|(name, bytes)| (folder.join(name), digest(&**bytes))));
    }

    /// Each file of the project with a place on disk where another program might save it.
    pub(crate) fn watched(&self) -> Vec<(String, PathBuf)> {
        let contents = &self.contents;
        let borrowed = contents.borrowed.iter().flat_map(|borrowed| &borrowed.files);
        let maps = contents.layers.iter().map(|layer| &layer.file).chain(borrowed);
        let names = contents.art_files.iter().chain(maps).chain([&contents.name]);
        let at_home = names.filter_map(|name| Some((name.clone(), self.folder()?.join(name))));
        let dropped = contents
            .sources
            .clone()
            .into_iter()
            .filter(|(name, _)| contents.art_files.contains(name));
        at_home.chain(dropped).filter(|(_, path)| self.home.seen.contains_key(path)).collect()
    }

    /// Takes in sheets that other programs have saved. If one is broken, the last good art stays.
    pub(crate) fn catch_up(
        &mut self,
        mut read: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<News> {
        let (mut news, mut saves) = (News::default(), Vec::new());
        for (name, path) in self.watched() {
            // A file may be missing for a moment while it is replaced.
            let Ok(bytes) = read(&path).map(Bytes::from) else { continue };
            if self.home.seen[&path] == digest(&*bytes) {
                continue;
            }
            if self.contents.art_files.contains(&name) {
                saves.push(Incoming { name, bytes, path: Some(path) });
            } else {
                news.rewritten.push(name);
            }
        }
        if saves.is_empty() {
            return Ok(news);
        }
        let mut redrawn = self.contents.clone();
        redrawn.files.extend(saves.iter().map(|save| (save.name.clone(), save.bytes.clone())));
        redrawn.reload()?;
        let old = std::mem::replace(&mut self.contents, redrawn);
        for save in saves {
            // This is no step of ours: undoing must not bring back, and then save, the old drawing.
            let copies = self.history.contents_mut().filter_map(|it| it.files.get_mut(&save.name));
            copies
                .filter(|copy| **copy == old.files[&save.name])
                .for_each(|copy| *copy = save.bytes.clone());
            self.mark_seen(&save);
            news.redrawn.push(save.name);
        }
        let is_at_home = |name: &String| {
            let seen = self.folder().and_then(|folder| self.home.seen.get(&folder.join(name)));
            seen == Some(&digest(&*self.contents.files[name]))
        };
        if !news.redrawn.iter().all(is_at_home) {
            self.saved = None;
        }
        news.redrawn.dedup();
        self.revision = next_revision();
        Ok(news)
    }
}
