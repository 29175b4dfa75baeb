//! Files coming in. Whatever goes wrong, the open work is left as it was.

use std::path::{Path, PathBuf};

use tilewright::Rect;
use tilewright_art::Source;
use tilewright_formats::terrains::is_tile_set;
use tilewright_project::demo::PROJECT;

use super::{Camera, ChoosePart, Command, Confirm, Prompt, Studio, Workspace, saving::DOWNLOAD};
use crate::{
    error::{Error, InFile, Result},
    host::{self, HAS_DISK, MAP_PARTS, Purpose},
    model::{
        Contents, Destination, Document, FileSet, Incoming, MapChoice, Sort, file_name, stem, unzip,
    },
    wording::count,
};

const UNKNOWN_KIND: &str = "the studio does not open this kind of file; give it a project (.toml), a sheet (.png, .aseprite), a tile set, a map, or a zip of them";

/// The files, and those in any zip among them, in the order in which they are opened.
fn unpack(files: Vec<Incoming>) -> Result<Vec<Incoming>> {
    let mut batch = Vec::new();
    for file in files {
        match (file.sort() == Sort::Archive).then(|| unzip(&file.bytes)) {
            Some(Ok(inside)) if inside.is_empty() => {
                return Err(Error::Refused("there is nothing in this zip")).in_file(&file.name);
            }
            Some(inside) => batch.extend(inside.in_file(&file.name)?),
            None => batch.push(file),
        }
    }
    Incoming::tell_apart(&mut batch);
    batch.sort_by_cached_key(|file| {
        (file.is_paperwork(), file.sort(), file_name(&file.name) != PROJECT)
    });
    Ok(batch)
}

impl Studio {
    pub(crate) fn receive(&mut self, purpose: Purpose, files: Vec<Incoming>) -> Result {
        self.messages.start_afresh();
        self.toolbox.release(&mut self.document);
        let archive = files.iter().find(|file| file.sort() == Sort::Archive);
        let title =
            archive.map(|it| stem(&it.name).to_owned()).filter(|it| !it.starts_with(DOWNLOAD));
        let mut batch = unpack(files)?;
        batch.iter_mut().for_each(|file| file.place = self.document.place_for(file));
        let Some(first) = batch.first() else { return Ok(()) };
        if purpose == Purpose::Anything
            && first.sort() != Sort::Project
            && self.open_editors_file(&batch)?
        {
            return Ok(());
        }
        let is_prop = self.workspace == Workspace::Rules
            && batch.len() == 1
            && self.contents().namesake(first).is_none();
        let tile_set = batch.iter().find(|file| is_tile_set(&file.name));
        let is_toml = first.name.to_lowercase().ends_with(".toml");
        match (purpose, first.sort()) {
            (Purpose::Tile, _) => {
                let source = Source::decode(&first.bytes).in_file(&first.name)?;
                self.ask(Prompt::MakeSet(first.name.clone(), source.frames()[0].clone()));
            }
            (Purpose::Props, _) => self.offer_picture(first)?,
            (Purpose::Anything, Sort::Art) if is_prop => self.offer_picture(first)?,
            (Purpose::Map, _) => {
                let map = batch.iter().position(|file| file.sort() == Sort::Map);
                self.open_map(&batch, map.unwrap_or(0), &MapChoice::default())?;
            }
            (Purpose::Art(Destination::NewMaterial), _) if let Some(file) = tile_set => {
                self.offer_tile_set(file, &batch)?
            }
            (Purpose::Art(destination), _) => self.open_pictures(batch.iter(), destination),
            (_, Sort::Art | Sort::Map) => self.open_loose_files(&batch)?,
            (_, Sort::Archive | Sort::Other) if !is_toml => {
                return Err(Error::Refused(UNKNOWN_KIND)).in_file(&first.name);
            }
            _ => self.open_project(first, &batch, title)?,
        }
        Ok(())
    }

    /// Opens every picture and at most one map, and names what that leaves.
    fn open_loose_files(&mut self, batch: &[Incoming]) -> Result {
        let is_wanted = |file: &Incoming| !file.is_paperwork() || batch.len() == 1;
        let pictures = batch.iter().filter(|file| is_wanted(file) && file.sort() == Sort::Art);
        let has_art = pictures.clone().next().is_some();
        self.open_pictures(pictures, Destination::NewMaterial);

        let could_be_map = |file: &Incoming| {
            is_wanted(file) && file.sort() == Sort::Map && !(has_art && file.seems_prose())
        };
        let mut map = batch.iter().position(could_be_map);
        match map.map(|at| self.open_map(batch, at, &MapChoice::default())) {
            // What lies beside some art need not have been meant for a map.
            Some(Err(_)) if has_art => map = None,
            Some(outcome) => outcome?,
            None => {}
        }
        let is_left = |&(at, file): &(usize, &Incoming)| {
            let serves_map = map.is_some() && MAP_PARTS.iter().any(|it| file.name.ends_with(it));
            is_wanted(file) && file.sort() != Sort::Art && map != Some(at) && !serves_map
        };
        let left = Vec::from_iter(batch.iter().enumerate().filter(is_left).map(|it| &it.1.name));
        if let [first, rest @ ..] = &left[..] {
            let what = match rest.len() {
                0 => format!("{first} was"),
                more => format!("{first} and {} were", count(more, "other file")),
            };
            self.messages.warn([format!("{what} not opened: the studio takes PNG and .aseprite pictures, and one map at a time.")]);
        }
        Ok(())
    }

    fn open_project(
        &mut self,
        file: &Incoming,
        batch: &[Incoming],
        title: Option<String>,
    ) -> Result {
        let (mut document, warnings) = Document::open(file, &mut host::beside(file, batch))?;
        title.iter().for_each(|title| document.rename(title));
        self.leave_document(move |studio| {
            studio.replace_document(document);
            studio.messages.warn(warnings);
            Ok(())
        })
    }

    /// Shelves the work, unless it can be had again without that.
    pub(super) fn shelve_if_at_risk(&self) {
        if self.document.is_modified() || !HAS_DISK && !self.document.is_untouched_built_in() {
            self.host.shelve(self.document.snapshot());
        }
    }

    pub(super) fn replace_document(&mut self, document: Document) {
        self.shelve_if_at_risk();
        self.toolbox.release(&mut self.document);
        self.document = document;
        self.prompts.clear();
        (self.camera, self.inspected, self.last_export) = (None, None, None);
        self.toolbox.hidden.clear();
        self.toolbox.selector.deselect();
        self.select_what_is_on_top();
        if !self.can(Command::Show(self.workspace)) {
            self.show_map();
        }
    }

    /// Does something that replaces the map: at once if nobody has touched that, or else if the user
    /// agrees to `text`.
    pub(super) fn replace_map(
        &mut self,
        text: String,
        then: impl FnOnce(&mut Self) -> Result + 'static,
    ) -> Result {
        if self.document.is_untouched_built_in() {
            return then(self);
        }
        let text =
            format!("{text} Undo brings the present map back, and so does File > Earlier work.");
        self.ask(Confirm::prompt("Replace the map?", text, &["Replace the map"], |studio, _| {
            studio.host.shelve(studio.document.snapshot());
            then(studio)
        }));
        Ok(())
    }

    /// Puts work from the shelf in the place of what is open, which goes there in its turn.
    pub(crate) fn take_from_shelf(&mut self, work: &[u8]) -> Result {
        self.replace_document(Document::recover(work)?);
        self.messages.say("That work is back.");
        self.catch_up()
    }

    pub(super) fn reopen_download(&mut self, work: &[u8]) -> Result {
        let mut document = Document::recover(work)?;
        document.mark_saved(None, &FileSet::new());
        self.replace_document(document);
        Ok(())
    }

    pub(super) fn recover(&mut self, work: &[u8]) -> Result {
        let document = Document::recover(work).or_else(|error| {
            // The next change would be kept in its place.
            let place = self.host.set_aside(work)?;
            Err(error).in_file(format!("unsaved work could not be brought back, and is in {place}"))
        })?;
        self.replace_document(document);
        self.shelve_if_at_risk();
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
        let (file, mut trial) = (&batch[at], self.contents().clone());
        if let Err(error) = trial.open_map(file, choice, &mut host::beside(file, batch)) {
            let question = ChoosePart::new(&error, batch, at, choice).ok_or(error)?;
            self.ask(Prompt::ChoosePart(question));
            return Ok(());
        }
        let (name, Rect { width, height, .. }) = (&file.name, trial.bounds());
        let mut text =
            format!("{name}, of {width} × {height} cells, takes the place of every layer");
        text += &match trial.materials().count() - self.contents().materials().count() {
            0 => ".".to_owned(),
            new => format!(", and adds {}.", count(new.into(), "material")),
        };
        let (batch, choice) = (batch.to_vec(), choice.clone());
        // The project may have changed by the time that the question is answered.
        self.replace_map(text, move |studio| studio.take_map(&batch, at, &choice))
    }

    fn take_map(&mut self, batch: &[Incoming], at: usize, choice: &MapChoice) -> Result {
        let (file, before) = (&batch[at], self.contents().materials().count());
        let open = |it: &mut Contents| it.open_map(file, choice, &mut host::beside(file, batch));
        self.document.edit("opening the map", open)?;
        self.toolbox.selector.deselect();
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
}
