//! Files coming in. Whatever goes wrong, the open work is left as it was.

use std::path::{Path, PathBuf};

use tilewright_art::{Sheet, Source, Warning};

use super::{Camera, ChoosePart, Confirm, Prompt, Studio, Workspace};
use crate::{
    error::{Error, InFile, Result},
    host::{self, Purpose},
    model::{Destination, Document, Import, Incoming, Landing, MapChoice, Sort, file_name, unzip},
    wording::count,
};

impl Studio {
    pub(crate) fn receive(&mut self, purpose: Purpose, files: Vec<Incoming>) -> Result {
        self.messages.start_afresh();
        self.toolbox.release(&mut self.document);
        let mut batch = Vec::new();
        for file in files {
            match file.sort() {
                Sort::Archive => batch.extend(unzip(&file.bytes).in_file(&file.name)?),
                _ => batch.push(file),
            }
        }
        batch.iter_mut().for_each(|file| file.place = self.document.place_for(file));
        // Other TOML files are likely to be layouts that the project refers to.
        batch.sort_by_key(|file| {
            (file.sort(), file_name(&file.name) != tilewright_project::demo::PROJECT)
        });
        let Some(first) = batch.first() else { return Ok(()) };
        let map = batch.iter().position(|file| file.sort() == Sort::Map);
        match (purpose, first.sort()) {
            (Purpose::Tile, _) => {
                let source = Source::decode(&first.bytes).in_file(&first.name)?;
                self.prompts.clear();
                self.ask(Prompt::MakeSet(first.name.clone(), source.frames()[0].clone()));
            }
            (Purpose::Map, _) => self.open_map(&batch, map.unwrap_or(0), &MapChoice::default())?,
            (Purpose::Anything, Sort::Project) => self.open_project(first, &batch)?,
            (Purpose::Anything, Sort::Other) => {
                let cause = "the studio does not open this kind of file; give it a project (.toml), a sheet (.png, .aseprite), a map, or a zip of them";
                return Err(Error::Refused(cause)).in_file(&first.name);
            }
            _ => {
                let destination =
                    if let Purpose::Art(to) = purpose { to } else { Destination::NewMaterial };
                for file in batch
                    .iter()
                    .filter(|file| file.sort() == Sort::Art || purpose != Purpose::Anything)
                {
                    let outcome = self.open_art(file.clone(), destination);
                    self.report(outcome);
                }
                if let Some(map) = map.filter(|_| purpose == Purpose::Anything) {
                    self.open_map(&batch, map, &MapChoice::default())?;
                    let others = batch[map + 1..].iter().filter(|file| file.sort() == Sort::Map);
                    self.messages.warn(others.map(|file| {
                        format!("{} was not opened as a map: one opens at a time.", file.name)
                    }));
                }
            }
        }
        Ok(())
    }

    fn open_project(&mut self, file: &Incoming, batch: &[Incoming]) -> Result {
        let (document, warnings) = Document::open(file, &mut host::beside(file, batch))?;
        self.leave_document(move |studio| {
            studio.replace_document(document);
            studio.messages.warn(warnings);
            Ok(())
        })
    }

    pub(super) fn replace_document(&mut self, document: Document) {
        self.document = document;
        self.prompts.clear();
        (self.camera, self.inspected, self.last_export) = (None, None, None);
        self.hidden.clear();
        self.select_what_is_on_top();
    }

    pub(super) fn recover(&mut self, work: &[u8]) -> Result {
        let document = Document::recover(work).or_else(|error| {
            // The next change would be kept in its place.
            let place = self.host.set_aside(work)?;
            Err(error).in_file(format!("unsaved work could not be brought back, and is in {place}"))
        })?;
        self.replace_document(document);
        self.messages.say("Your unsaved work is back.");
        self.catch_up()
    }

    /// Whether `files` are just the open project's own file.
    pub(super) fn is_project_file(&self, files: &[Incoming]) -> bool {
        let real = |path: Option<PathBuf>| path?.canonicalize().ok();
        let ours = real(self.document.project_path());
        ours.is_some() && matches!(files, [file] if real(file.path.clone()) == ours)
    }

    /// Opens `batch[at]` as the project's map. The rest are there for it to refer to.
    pub(crate) fn open_map(&mut self, batch: &[Incoming], at: usize, choice: &MapChoice) -> Result {
        let (file, before) = (&batch[at], self.contents().materials().count());
        let opened = self.document.edit("opening the map", |it| {
            it.open_map(file, choice, &mut host::beside(file, batch))
        });
        if let Some(question) =
            opened.as_ref().err().and_then(|it| ChoosePart::new(it, batch, at, choice))
        {
            self.ask(Prompt::ChoosePart(question));
            return Ok(());
        }
        opened?;
        self.document.mark_seen(file);
        self.last_folder = file.path.as_deref().and_then(Path::parent).map(Path::to_owned);
        self.select_what_is_on_top();
        self.show_whole_map();
        self.workspace = Workspace::Map;
        self.messages.say(match self.contents().materials().count() - before {
            0 => format!("Opened {}.", file.name),
            new => format!(
                "Opened {}, and added {} with stand-in art for its values.",
                file.name,
                count(new.into(), "material")
            ),
        });
        Ok(())
    }

    pub(crate) fn show_whole_map(&mut self) {
        let stage = self.stage.map(|stage| stage.showing(self.contents()));
        self.camera = stage.as_ref().map(Camera::fitting);
    }

    fn open_art(&mut self, file: Incoming, destination: Destination) -> Result {
        let mut import = Import::new(file, destination, self.contents())?;
        match import.landing(self.contents()) {
            Landing::Redraws(name) => {
                self.document
                    .edit("replacing the art", |it| it.redraw_file(&name, &import.file))?;
                self.document.mark_seen(&import.file);
                self.messages.say(format!("Replaced {name}, and kept its settings."));
            }
            Landing::Settled(sheet) => self.import(&import, &sheet)?,
            Landing::InDoubt => self.ask(Prompt::ReadSheet(import.into())),
        }
        Ok(())
    }

    pub(crate) fn import(&mut self, import: &Import, sheet: &Sheet) -> Result {
        let name = &import.file.name;
        let id = match self.document.edit("importing the art", |it| it.import(import, sheet)) {
            Err(mismatch @ Error::OtherTileSize { .. })
                if !matches!(import.destination, Destination::VariantOf(_)) =>
            {
                return self.start_with_sheet(import, sheet, &mismatch);
            }
            outcome => outcome.in_file(name)?,
        };
        self.document.mark_seen(&import.file);
        if import.destination == Destination::NewMaterial {
            self.take_up_new_material(id);
        }
        let (width, height) = self.contents().art().tile_size();
        self.messages
            .say(format!("Read {name} as {}, with tiles of {width}×{height}.", sheet.layout()));
        self.messages.warn(sheet.warnings().iter().map(Warning::message));
        Ok(())
    }

    /// New art goes on the top layer, where it cuts no holes in the ground.
    pub(crate) fn take_up_new_material(&mut self, id: u8) {
        (self.toolbox.material, self.toolbox.layer) = (id, self.contents().layers().len() - 1);
    }

    fn start_with_sheet(&mut self, import: &Import, sheet: &Sheet, mismatch: &Error) -> Result {
        let (name, mut document) = (&import.file.name, Document::from_sheet(import, sheet)?);
        document.mark_seen(&import.file);
        let (width, height) = document.contents().art().tile_size();
        let said = format!(
            "Started a project with {name}, read as {} with tiles of {width}×{height}.",
            sheet.layout()
        );
        let start = move |studio: &mut Self| {
            // Sheets that were dropped with this one may still be waiting to be read.
            let waiting = std::mem::take(&mut studio.prompts);
            studio.replace_document(document);
            studio.prompts = waiting;
            studio.messages.say(said);
            Ok(())
        };
        if self.document.is_untouched_built_in() {
            return start(self);
        }
        let text = format!("{name}: {mismatch}, and all must be one size.");
        let title = "Start a project with this sheet?";
        self.ask(Confirm::prompt(title, text, "New project", |studio| {
            studio.leave_document(start)
        }));
        Ok(())
    }
}
