//! Which files of an export are written, and which must be left alone.

use std::collections::BTreeMap;

use tilewright::{
    Map,
    advice::{Message, Messages, Phrase},
};
use tilewright_formats::{
    Files,
    export::{Export, ExportedFile, Merged},
};

use super::manifest::{self, Manifest, Record, force_to, hash, is_picture, present};
use crate::Error;

/// What to write into a folder to bring it up to date.
#[derive(Clone, Debug)]
pub struct Plan {
    writes: Vec<Write>,
    kept: Vec<String>,
    warnings: Messages,
    /// The hash of each file that the plan rests on, or `None` if it was not there.
    found: BTreeMap<String, Option<String>>,
}

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "disk"), expect(dead_code, reason = "only a disk keeps copies"))]
pub(crate) struct Write {
    pub(crate) name: String,
    pub(crate) bytes: Vec<u8>,
    /// Whether what is there now could not be made again by exporting.
    pub(crate) replaces_work: bool,
    pub(crate) is_in_place: bool,
}

/// What a plan needs to know besides the files.
pub(super) struct Request<'a> {
    pub(super) force: bool,
    pub(super) maps: &'a [MapRequest<'a>],
    /// Whether the manifest in the folder is not the one that the plan starts from.
    pub(super) supersedes_manifest: bool,
    pub(super) overwrites_pictures_in_place: bool,
}

/// One map to export.
pub(super) struct MapRequest<'a> {
    /// `None` for the name that a map has when it comes alone.
    pub(super) name: Option<&'a str>,
    /// What it is made from.
    pub(super) source: &'a str,
    pub(super) layers: Vec<(&'a str, &'a Map)>,
}

/// Parts the sources of a file that holds several levels.
const AND: &str = " and ";

impl<'a> Request<'a> {
    /// The maps whose cells a file holds.
    fn maps_in(&self, file: &ExportedFile) -> &'a [MapRequest<'a>] {
        match file.map {
            Some(at) => &self.maps[at..=at],
            None if file.name.ends_with(".ldtk") => self.maps,
            None => &[],
        }
    }
}

/// What becomes of one file.
#[derive(PartialEq)]
enum Fate {
    Written,
    /// Written, after a copy is kept.
    WrittenOverWork,
    /// It has this content already.
    Current,
    /// It was edited, and still fits.
    Kept,
    /// It was edited, and with the edits kept it must have this content, or `None` if it has.
    Merged(Option<Vec<u8>>),
}

impl Plan {
    pub(super) fn new(
        export: Export,
        mut manifest: Manifest,
        folder: &mut dyn Files,
        request: &Request<'_>,
    ) -> Result<Self, Error> {
        let (writes, kept, warnings, found) = Default::default();
        let mut plan = Self { writes, kept, warnings, found };
        plan.warnings.extend(export.warning_messages().iter().cloned());
        plan.check_leftovers(&export, &manifest, folder, request.force)?;

        let mut fates = Vec::new();
        for file in export.files() {
            let wanted = hash(&file.name, &file.bytes);
            let earlier = manifest.files.get(&file.name);
            let fate = plan.fate(file, &wanted, earlier, &export, folder, request)?;
            let level = match (&fate, earlier) {
                (Fate::Current, Some(earlier)) => earlier.level.clone(),
                _ => {
                    let sources =
                        Vec::from_iter(request.maps_in(file).iter().map(|map| map.source));
                    Some(sources.join(AND)).filter(|sources| !sources.is_empty())
                }
            };
            if fate != Fate::Kept {
                let same =
                    earlier.filter(|it| it.hash == wanted).and_then(|it| it.baseline.clone());
                let baseline = same.or_else(|| export.baseline(&file.name));
                let record = Record { hash: wanted, assumptions: file.footing, level, baseline };
                manifest.files.insert(file.name.clone(), record);
            }
            fates.push(fate);
        }

        manifest.places = export.places().clone();
        for (ExportedFile { name, bytes, .. }, fate) in export.into_files().into_iter().zip(fates) {
            let is_in_place = request.overwrites_pictures_in_place && is_picture(&name);
            match fate {
                Fate::Current => {}
                Fate::Kept => plan.keep(name),
                Fate::Merged(None) => plan.kept.push(name),
                Fate::Merged(Some(bytes)) => {
                    plan.writes.push(Write { name, bytes, replaces_work: true, is_in_place })
                }
                _ => plan.writes.push(Write {
                    name,
                    bytes,
                    replaces_work: fate != Fate::Written,
                    is_in_place,
                }),
            }
        }
        let (name, bytes) = (manifest::NAME.to_owned(), manifest.to_bytes()?);
        plan.look_at(&name, folder)?;
        if plan.found(&name) != Some(&hash(&name, &bytes)) {
            let replaces_work = request.supersedes_manifest;
            plan.writes.push(Write { name, bytes, replaces_work, is_in_place: false });
        }
        Ok(plan)
    }

    fn fate(
        &mut self,
        file: &ExportedFile,
        wanted: &str,
        record: Option<&Record>,
        export: &Export,
        folder: &mut dyn Files,
        request: &Request<'_>,
    ) -> Result<Fate, Error> {
        let name = &file.name;
        let Some(bytes) = self.look_at(name, folder)? else { return Ok(Fate::Written) };
        match (self.found(name), record) {
            (found, _) if found == Some(wanted) => Ok(Fate::Current),
            (found, Some(record)) if found == Some(&record.hash) => {
                let Some(other) = other_level(file, &bytes, record, request) else {
                    return Ok(Fate::Written);
                };
                let cause = format!("{name} held {other}, which this export replaces");
                self.warnings
                    .push(Message::new(cause).or("export the levels together to keep both"));
                Ok(Fate::WrittenOverWork)
            }
            _ if request.force => Ok(Fate::WrittenOverWork),
            (_, Some(record)) => self.fate_of_edited(name, &bytes, record, export),
            (_, None) => {
                let message = Message::new(
                    "it is in the way, and no export wrote it, so nothing was written",
                )
                .or("move it, choose another folder")
                .or(force_to("write over it, keeping a copy"));
                Err(Error::new(message).in_file(name))
            }
        }
    }

    fn fate_of_edited(
        &mut self,
        name: &str,
        bytes: &[u8],
        record: &Record,
        export: &Export,
    ) -> Result<Fate, Error> {
        let Record { assumptions, baseline, .. } = record;
        match (
            export.merge(name, bytes, assumptions, baseline.as_ref()),
            export.conflict_phrase(name, assumptions),
        ) {
            (Some(Ok(Merged { bytes, warning, .. })), _) => {
                self.warnings.extend(warning.map(|warning| warning.about(name)));
                Ok(Fate::Merged(bytes))
            }
            (Some(Err(error)), Some(conflict)) => Err(misfit(
                name,
                conflict.then(format!(", and it cannot be merged with ({error})")),
            )),
            (_, Some(conflict)) => Err(misfit(name, conflict)),
            (_, None) => Ok(Fate::Kept),
        }
    }

    /// Reads a file, and notes how it stood.
    fn look_at(&mut self, name: &str, folder: &mut dyn Files) -> Result<Option<Vec<u8>>, Error> {
        let bytes = present(folder, name)?;
        self.found.insert(name.to_owned(), bytes.as_ref().map(|bytes| hash(name, bytes)));
        Ok(bytes)
    }

    /// An earlier export's map stays when this one has none, and it too must go on fitting.
    fn check_leftovers(
        &mut self,
        export: &Export,
        manifest: &Manifest,
        folder: &mut dyn Files,
        force: bool,
    ) -> Result<(), Error> {
        let is_made = |name: &String| export.files().iter().any(|file| file.name == *name);
        for (name, record) in manifest.files.iter().filter(|it| !is_picture(it.0) && !is_made(it.0))
        {
            let Some(conflict) = export.conflict_phrase(name, &record.assumptions) else {
                continue;
            };
            let Some(bytes) = present(folder, name)? else { continue };
            if !force && hash(name, &bytes) != record.hash {
                return Err(misfit(name, conflict));
            }
            let cause = format!("{name} is left from an earlier export, and no longer fits: ");
            self.warnings.push(Phrase::from(cause).then(conflict));
        }
        Ok(())
    }

    fn keep(&mut self, name: String) {
        let cause = format!("{name} was edited since it was exported, so it is kept as it is");
        self.warnings.push(Message::new(cause).or(force_to("write over it, keeping a copy")));
        self.kept.push(name);
    }

    pub(super) fn warn(&mut self, warning: Message) {
        self.warnings.push(warning);
    }

    /// The hash that a file had when the plan was made.
    pub(crate) fn found(&self, name: &str) -> Option<&str> {
        self.found.get(name)?.as_deref()
    }

    #[cfg(feature = "disk")]
    pub(crate) fn writes(&self) -> &[Write] {
        &self.writes
    }

    /// Fails if a file that is to be written, or the manifest, has been saved since it was read.
    #[cfg(feature = "disk")]
    pub(crate) fn expect_unchanged(&self, folder: &mut dyn Files) -> Result<(), Error> {
        for name in self.files().map(|(name, _)| name).chain([manifest::NAME]) {
            if present(folder, name)?.map(|bytes| hash(name, &bytes)).as_deref() != self.found(name)
            {
                let message =
                    "it was saved during the export, so nothing was written; export again";
                return Err(Error::new(message).in_file(name));
            }
        }
        Ok(())
    }

    /// The name and content of each file to write, in the order to write them: the manifest is
    /// last. A file that has the right content already is left out.
    pub fn files(&self) -> impl ExactSizeIterator<Item = (&str, &[u8])> {
        self.writes.iter().map(|file| (file.name.as_str(), file.bytes.as_slice()))
    }

    /// The files that were edited in the folder, still fit the rest, and are left as they are.
    pub fn kept(&self) -> &[String] {
        &self.kept
    }

    /// What the target cannot express, and which files were left behind.
    pub fn warnings(&self) -> &[String] {
        self.warnings.texts()
    }

    /// The [`warnings`](Self::warnings), for a front end to word.
    pub fn warning_messages(&self) -> &[Message] {
        self.warnings.values()
    }
}

/// Words for a level in an earlier file that is not among those being exported into it.
fn other_level(
    file: &ExportedFile,
    bytes: &[u8],
    record: &Record,
    request: &Request<'_>,
) -> Option<String> {
    let maps = request.maps_in(file);
    let Some(levels) = &record.level else {
        // The first manifests did not record the level, but a map has its layers' names in it.
        let mut layers = maps.iter().flat_map(|map| &map.layers);
        let could_be_it =
            layers.any(|(name, _)| memchr::memmem::find(bytes, name.as_bytes()).is_some());
        return (file.map.is_some() && !could_be_it).then(|| "another level".to_owned());
    };
    let is_exported =
        |level: &&str| maps.iter().any(|map| map.source.split(AND).any(|it| it == *level));
    let others = Vec::from_iter(levels.split(AND).filter(|level| !is_exported(level)));
    (!others.is_empty()).then(|| format!("the level {}", others.join(AND)))
}

fn misfit(name: &str, conflict: Phrase) -> Error {
    let cause = Phrase::from("it was edited since it was exported, and would no longer fit: ");
    let message = Message::new(cause.then(conflict).then(", so nothing was written"));
    let in_place =
        name.ends_with(".ldtk").then_some("update it with this art, which keeps your edits");
    let message = in_place
        .into_iter()
        .fold(message, Message::or)
        .or("export to another folder")
        .or("move this file out of the folder to get a new one")
        .or(force_to("write over every edited file, keeping copies"));
    Error::new(message).in_file(name)
}
