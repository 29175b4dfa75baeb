//! The open project: its contents and their history.

mod home;
mod snapshot;

use std::path::Path;

use tilewright::{GridKind, advice::Message};
use tilewright_art::Sheet;
use tilewright_formats::Files;
use tilewright_project::demo;

use self::home::Home;
pub(crate) use self::{home::Checksums, snapshot::Snapshot};
use super::{
    Contents, Import, Incoming, TileSetImport, file_name,
    history::{Change, History},
    identity::fresh_number,
    is_editors_level,
    shapes::Span,
    stroke::Stroke,
};
use crate::error::Result;

#[derive(Debug)]
pub(crate) struct Document {
    contents: Contents,
    history: History,
    /// The one under way, and what to call it in the history.
    stroke: Option<(&'static str, Stroke)>,
    /// The position in the history that was last saved, if it can still be reached.
    saved: Option<u64>,
    home: Home,
    /// No two states share one, even in different documents, so it can key any cache.
    revision: u64,
    is_built_in: bool,
}

impl Document {
    fn new(contents: Contents, home: Home, is_saved: bool) -> Self {
        let history = History::default();
        let saved = is_saved.then(|| history.position());
        let mut document =
            Self { contents, history, stroke: None, saved, home, revision: 0, is_built_in: false };
        document.mark_changed();
        document
    }

    pub(crate) fn built_in() -> Self {
        Self::built_in_on(GridKind::Square)
    }

    pub(crate) fn built_in_on(grid: GridKind) -> Self {
        let opened = Contents::open(demo::PROJECT, 0, &mut |name: &str| demo::read_on(grid, name));
        let contents = opened.expect("the built-in project is sound").0;
        Self { is_built_in: true, ..Self::new(contents, Home::default(), true) }
    }

    /// Opens a project file or an editor's level, reading the rest through `beside`. Gives any
    /// warnings too.
    pub(crate) fn open(file: &Incoming, beside: &mut dyn Files) -> Result<(Self, Vec<Message>)> {
        let (name, mut source) = (file_name(&file.name), file.with(beside));
        let (contents, warnings) = match is_editors_level(name) {
            true => (Contents::open_in_place(name, 0, &mut source)?, Vec::new()),
            false => Contents::open(name, 0, &mut source)?,
        };
        let files = contents.in_place().map_or(&contents.files, |it| &it.files).clone();
        let mut document = Self::new(contents, Home::default(), true);
        document.mark_saved(file.path.as_deref().and_then(Path::parent), &files);
        Ok((document, warnings))
    }

    /// A new project with some terrains of a tile set, and a cave to see them on.
    pub(crate) fn from_terrains(import: &TileSetImport, picked: &[usize]) -> Result<Self> {
        let contents = Self::built_in().contents.with_terrains(import, picked)?;
        Ok(Self::new(contents, Home::default(), false))
    }

    /// A new project with one sheet, and a cave to see it on.
    pub(crate) fn from_sheet(import: &Import, sheet: &Sheet) -> Result<Self> {
        let contents = Self::built_in().contents.with_only(import, sheet)?;
        Ok(Self::new(contents, Home::default(), false))
    }

    pub(crate) fn contents(&self) -> &Contents {
        &self.contents
    }

    /// Changes whenever anything in the contents does.
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn project_file(&self) -> &str {
        self.contents.main_file()
    }

    /// What to call the project.
    pub(crate) fn title(&self) -> String {
        if self.contents.in_place.is_some() {
            return self.project_file().to_owned();
        }
        let folder = self.folder().and_then(Path::file_name).map(|it| it.display().to_string());
        folder.or_else(|| self.home.name.clone()).unwrap_or_else(|| "Untitled".into())
    }

    /// The name that it was given, which counts only until it has a folder.
    pub(crate) fn name(&self) -> Option<&str> {
        self.home.name.as_deref()
    }

    pub(crate) fn rename(&mut self, name: &str) {
        self.home.name = (!name.is_empty()).then(|| name.to_owned());
        (self.is_built_in, self.revision) = (false, fresh_number());
    }

    pub(crate) fn is_modified(&self) -> bool {
        self.saved != Some(self.history.position())
    }

    pub(crate) fn is_untouched_built_in(&self) -> bool {
        self.is_built_in && !self.is_modified()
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
        other.check_in_place(&self.contents)?;
        other.attach_rules()?;
        std::mem::swap(&mut self.contents, &mut other);
        self.history.record(label, Change::Whole(Box::new(other)));
        self.mark_changed();
        Ok(outcome)
    }

    /// Adds to the last change if it has this label, so that a slider's drag is one step.
    pub(crate) fn edit_further(
        &mut self,
        label: &'static str,
        change: impl FnOnce(&mut Contents) -> Result,
    ) -> Result {
        let goes_on = self.undo_label() == Some(label);
        self.edit(label, change)?;
        if goes_on {
            self.history.merge_last();
        }
        Ok(())
    }

    /// Opens another level. That changes no file, but undoing comes back by way of it.
    pub(crate) fn go_to_level(&mut self, number: usize) -> Result {
        self.end_stroke();
        let mut other = self.contents.clone();
        other.go_to_level(number)?;
        std::mem::swap(&mut self.contents, &mut other);
        self.history.record_visit(other);
        self.mark_changed();
        Ok(())
    }

    pub(super) fn begin_stroke(&mut self, label: &'static str) {
        self.end_stroke();
        self.stroke = Some((label, Stroke::default()));
    }

    /// Adds to the stroke some runs of cells, which must not overlap.
    pub(super) fn paint(
        &mut self,
        layer: usize,
        runs: impl IntoIterator<Item = (Span, u8)>,
    ) -> Result {
        let Some((_, stroke)) = &mut self.stroke else { return Ok(()) };
        self.revision = fresh_number();
        stroke.paint(&mut self.contents, layer, runs)
    }

    /// Takes the stroke back and starts it again, as a line does each time that its end moves.
    pub(super) fn clear_stroke(&mut self) -> Result {
        let Some((_, stroke)) = &mut self.stroke else { return Ok(()) };
        self.revision = fresh_number();
        std::mem::take(stroke).undo(&mut self.contents)
    }

    pub(super) fn end_stroke(&mut self) {
        if let Some((label, stroke)) = self.stroke.take().filter(|it| !it.1.is_empty()) {
            self.history.record(label, Change::Cells(stroke));
            self.mark_changed();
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
        let outcome = self.history.travel(back, &mut self.contents);
        self.mark_changed();
        outcome
    }

    fn mark_changed(&mut self) {
        self.contents.place_layers();
        self.revision = fresh_number();
    }
}
