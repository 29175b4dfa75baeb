//! Which files of an export are written, and which must be left alone.

use tilewright::advice::Flags;
use tilewright_formats::{Files, export::Export};

use super::manifest::{self, Manifest, Record, hash, present};
use crate::Error;

/// What to write into a folder to bring it up to date.
#[derive(Clone, Debug)]
pub struct Plan {
    files: Vec<(String, Vec<u8>)>,
    kept: Vec<String>,
    warnings: Vec<String>,
}

/// What becomes of one file.
enum Fate {
    Written,
    /// It has this content already.
    Current,
    /// It was edited, and still fits.
    Kept,
}

impl Plan {
    pub(super) fn new(
        export: Export,
        mut manifest: Manifest,
        folder: &mut dyn Files,
        force: bool,
    ) -> Result<Self, Error> {
        let mut plan = Self {
            files: Vec::new(),
            kept: Vec::new(),
            warnings: export.warning_messages().iter().map(|it| it.worded(&Flags)).collect(),
        };
        plan.check_leftovers(&export, &manifest, folder, force)?;

        let mut fates = Vec::new();
        for file in export.files() {
            let (name, wanted) = (&file.name, hash(&file.name, &file.bytes));
            let found = present(folder, name)?.map(|bytes| hash(name, &bytes));
            let fate = match (found, manifest.files.get(name)) {
                (Some(found), _) if found == wanted => Fate::Current,
                (None, _) => Fate::Written,
                _ if force => Fate::Written,
                (Some(found), Some(record)) if found == record.hash => Fate::Written,
                (Some(_), Some(record)) => {
                    match export.conflict_phrase(name, &record.footing).map(|it| it.worded(&Flags))
                    {
                        Some(conflict) => return Err(misfit(name, &conflict)),
                        None => Fate::Kept,
                    }
                }
                (Some(_), None) => {
                    let message = "it is in the way, and no export wrote it, so nothing was written; \
                                   move it, choose another folder, or use --force to write over it";
                    return Err(Error::new(message).in_file(name));
                }
            };
            if !matches!(fate, Fate::Kept) {
                manifest.files.insert(name.clone(), Record { hash: wanted, footing: file.footing });
            }
            fates.push(fate);
        }

        manifest.places = export.places().clone();
        for (file, fate) in export.into_files().into_iter().zip(fates) {
            match fate {
                Fate::Written => plan.files.push((file.name, file.bytes)),
                Fate::Current => {}
                Fate::Kept => plan.keep(file.name),
            }
        }
        let bytes = manifest.to_bytes()?;
        let found = present(folder, manifest::NAME)?;
        if found.is_none_or(|found| hash(manifest::NAME, &found) != hash(manifest::NAME, &bytes)) {
            plan.files.push((manifest::NAME.into(), bytes));
        }
        Ok(plan)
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
        for (name, record) in
            manifest.files.iter().filter(|(name, _)| !is_made(name) && !name.ends_with(".png"))
        {
            let Some(conflict) =
                export.conflict_phrase(name, &record.footing).map(|it| it.worded(&Flags))
            else {
                continue;
            };
            let Some(bytes) = present(folder, name)? else { continue };
            if !force && hash(name, &bytes) != record.hash {
                return Err(misfit(name, &conflict));
            }
            self.warnings.push(format!(
                "{name} is left from an earlier export, and no longer fits: {conflict}"
            ));
        }
        Ok(())
    }

    fn keep(&mut self, name: String) {
        self.warnings.push(format!(
            "{name} was edited since it was exported, so it is kept as it is; --force would write over it"
        ));
        self.kept.push(name);
    }

    /// The name and content of each file to write, in the order to write them: the manifest is
    /// last. A file that has the right content already is left out.
    pub fn files(&self) -> impl ExactSizeIterator<Item = (&str, &[u8])> {
        self.files.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice()))
    }

    /// The files that were edited in the folder, still fit the rest, and are left as they are.
    pub fn kept(&self) -> &[String] {
        &self.kept
    }

    /// What the target cannot express, and which files were left behind.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

fn misfit(name: &str, conflict: &str) -> Error {
    Error::new(format!(
        "it was edited since it was exported, and would no longer fit: {conflict}; nothing was written. \
         Export to another folder, or delete this file to lose its edits; --force loses those of every file"
    ))
    .in_file(name)
}
