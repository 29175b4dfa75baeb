//! Pictures coming in.

use tilewright_art::{Sheet, Warning};

use super::{Confirm, Prompt, Studio};
use crate::{
    error::{Error, InFile, Result},
    model::{Destination, Document, Import, Incoming, Landing, Namesake},
};

impl Studio {
    pub(super) fn open_pictures<'a>(
        &mut self,
        files: impl Iterator<Item = &'a Incoming>,
        destination: Destination,
    ) {
        // Found first, as pictures that come together are never drawings of each other.
        let files = Vec::from_iter(files.map(|file| (file, self.contents().namesake(file))));
        let mut claimed = Vec::new();
        for (file, mut namesake) in files {
            if let Some(Namesake { name, is_sure }) = &mut namesake {
                *is_sure &= !claimed.contains(name);
                claimed.push(name.clone());
            }
            let import = Import::new(file.clone(), destination, self.contents());
            let outcome = import.and_then(|import| self.land(import, namesake));
            self.report(outcome);
        }
    }

    fn land(&mut self, mut import: Import, namesake: Option<Namesake>) -> Result {
        match import.landing(namesake, self.contents()) {
            Landing::Redraws(name) => self.redraw(&name, &import.file)?,
            Landing::Clashes(namesake) => self.ask_about_namesake(import, namesake),
            Landing::Settled(sheet) => self.import(&import, &sheet)?,
            Landing::InDoubt => self.ask(Prompt::ReadSheet(import.into())),
        }
        Ok(())
    }

    fn redraw(&mut self, name: &str, file: &Incoming) -> Result {
        self.document.edit("replacing the art", |it| it.redraw_file(name, file))?;
        self.document.mark_seen(file);
        self.messages.say(format!("Replaced {name}, and kept its settings."));
        Ok(())
    }

    fn ask_about_namesake(&mut self, import: Import, Namesake { name, is_sure }: Namesake) {
        let (width, height) = import.source.frames()[0].size();
        let text = match is_sure {
            true => format!(
                "The project has a {name} already, and this one, of {width}×{height} pixels, does not fit its place."
            ),
            false => format!("The project has a {name} already, which came from somewhere else."),
        };
        let answered = move |studio: &mut Self, answer| match answer {
            0 => studio.land(import, None),
            _ if is_sure => studio.redraw(&name, &import.file),
            _ => studio.land(import, Some(Namesake { name, is_sure: true })),
        };
        self.ask(Confirm::prompt(
            "Is this a new picture?",
            text,
            &["Keep both", "Replace"],
            answered,
        ));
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

    /// Unless a layer was chosen, new art goes on the top one, where it cuts no holes in the ground.
    fn take_up_new_material(&mut self, id: u8) {
        let contents = self.document.contents();
        self.toolbox.take_material(contents, id);
        if !self.toolbox.is_layer_chosen() {
            self.toolbox.guess_layer(contents, contents.layers().len() - 1);
        }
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
        self.ask(Confirm::prompt(title, text, &["New project"], |studio, _| {
            studio.leave_document(start)
        }));
        Ok(())
    }
}
