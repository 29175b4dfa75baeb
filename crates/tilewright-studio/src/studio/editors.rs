//! Other editors' levels and tile sets coming in.

use super::{Prompt, Studio};
use crate::{
    error::{Error, InFile, Result},
    host,
    model::{Document, Incoming, TileSetImport, is_editors_level},
    wording::count,
};

/// Files that hold tile sets and no level.
const TILE_SETS: [&str; 3] = [".tsx", ".tsj", ".tres"];

impl Studio {
    /// Opens the first level among `batch` that has art of its own to paint with, or if there is no
    /// level, the first tile set. Says whether it did.
    pub(super) fn open_editors_file(&mut self, batch: &[Incoming]) -> Result<bool> {
        let mut failure = None;
        for file in batch.iter().filter(|file| is_editors_level(&file.name)) {
            match Document::open(file, &mut host::beside(file, batch)) {
                Ok((document, _)) if document.contents().has_own_art() => {
                    return self.open_in_place(document).map(|()| true);
                }
                outcome => failure = failure.or(Some(outcome.err())),
            }
        }
        if let Some(failure) = failure {
            // Its cells may still be read as a map.
            self.messages
                .warn(failure.map(|it| format!("It cannot be painted with its own art: {it}")));
            return Ok(false);
        }
        let is_tile_set =
            |file: &&Incoming| TILE_SETS.iter().any(|it| file.name.to_lowercase().ends_with(it));
        let Some(file) = batch.iter().find(is_tile_set) else { return Ok(false) };
        match self.offer_tile_set(file, batch) {
            // A pack's pictures may be of use though its tile set has no terrain.
            Err(error) if batch.len() > 1 => self.messages.warn([error.to_string()]),
            outcome => return outcome.map(|()| true),
        }
        Ok(false)
    }

    fn open_in_place(&mut self, document: Document) -> Result {
        self.leave_document(|studio| {
            studio.replace_document(document);
            let name = studio.document.title();
            studio.messages.say(format!("Opened {name}. Saving changes only what you paint."));
            Ok(())
        })
    }

    pub(super) fn offer_tile_set(&mut self, file: &Incoming, batch: &[Incoming]) -> Result {
        let (import, failures) = TileSetImport::read(file, &mut host::beside(file, batch))?;
        self.ask(Prompt::TileSet(import.into()));
        self.messages.warn(failures.iter().map(|error| format!("Left out {error}")));
        Ok(())
    }

    pub(crate) fn import_terrains(&mut self, import: &TileSetImport, picked: &[usize]) -> Result {
        let (file, added) = (&import.file, count(picked.len(), "material"));
        let what = format!("{added} from {}", file.name);
        let id = match self
            .document
            .edit("importing the art", |it| it.import_terrains(import, picked))
        {
            Err(mismatch @ Error::OtherTileSize { .. }) => {
                let document = Document::from_terrains(import, picked)?;
                return self.start_project(document, file, &what, Some(&mismatch));
            }
            outcome => outcome.in_file(&file.name)?,
        };
        self.take_up_new_material(id);
        self.messages.say(format!("Added {what}."));
        Ok(())
    }
}
