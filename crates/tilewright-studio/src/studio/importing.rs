//! Pictures coming in.

use tilewright_art::{Sheet, Warning};

use super::{Confirm, Prompt, Studio};
use crate::{
    error::{Error, InFile, Result},
    model::{
        Block, Destination, Document, Import, Incoming, Landing, Namesake, is_part_of_pack, scan,
    },
    wording::count,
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
            let import = Import::unread(file.clone(), destination, self.contents());
            let outcome = import.and_then(|import| self.open_picture(import, namesake));
            self.report(outcome);
        }
    }

    fn open_picture(&mut self, mut import: Import, mut namesake: Option<Namesake>) -> Result {
        let (contents, is_new) = (self.contents(), import.destination == Destination::NewMaterial);
        let pack = namesake.as_ref().map(|it| &it.name).filter(|name| contents.is_pack(name));
        let is_pack = pack.is_some();
        if is_new && pack.is_some_and(|name| contents.file(name) == Some(&import.file.bytes)) {
            // The same pack again is for taking more from.
            namesake = None;
        }
        if is_new && namesake.is_none() && (is_pack || import.is_large()) {
            self.scan(import);
            return Ok(());
        }
        if !(is_new && is_pack && import.is_large()) {
            import.detect();
        }
        if is_new && namesake.is_none() && !import.is_sure && import.is_square() {
            let blocks = scan(&import.source).unwrap_or_default();
            if blocks.len() > 1 && !import.can_be_learnt() {
                self.ask(Prompt::Pack(import.into(), blocks));
                return Ok(());
            }
        }
        self.land(import, namesake)
    }

    /// Has the host look for the terrains in a picture, while the window goes on.
    pub(crate) fn scan(&mut self, import: Import) {
        if self.scanning.is_empty() {
            self.host.scan(import.file.bytes.clone());
        }
        self.scanning.push_back(import);
    }

    pub(super) fn finish_scan(&mut self, blocks: Result<Vec<Block>>) -> Result {
        let Some(mut import) = self.scanning.pop_front() else { return Ok(()) };
        self.scanning.front().into_iter().for_each(|next| self.host.scan(next.file.bytes.clone()));
        self.toolbox.release(&mut self.document);
        let blocks = blocks.in_file(&import.file.name)?;
        let is_whole = |block: &Block| {
            block.read(&import.source).is_ok_and(|it| !is_part_of_pack(&it, &import.source))
        };
        match &blocks[..] {
            [only] if is_whole(only) => import.detect(),
            _ if import.can_be_learnt() => import.detect(),
            [] => {}
            _ => {
                self.ask(Prompt::Pack(import.into(), blocks));
                return Ok(());
            }
        }
        self.land(import, None)
    }

    pub(crate) fn import_blocks(&mut self, import: &Import, blocks: &[Block]) -> Result {
        let Some((first, rest)) = blocks.split_first() else { return Ok(()) };
        let (name, added) = (&import.file.name, count(blocks.len(), "material"));
        let start = |studio: &mut Self, mismatch: Option<&Error>| {
            let mut document = Document::from_sheet(import, &first.read(&import.source)?)?;
            document.edit("importing the art", |it| {
                it.add_fills(1, import, first)?;
                it.import_blocks(import, rest)
            })?;
            studio.start_project(document, &import.file, &format!("{added} from {name}"), mismatch)
        };
        // Whoever brings a pack has no use for the sample art.
        if self.document.is_untouched_built_in() {
            return start(self, None);
        }
        let id =
            match self.document.edit("importing the art", |it| it.import_blocks(import, blocks)) {
                Err(mismatch @ Error::OtherTileSize { .. }) => return start(self, Some(&mismatch)),
                outcome => outcome.in_file(name)?,
            };
        self.document.mark_seen(&import.file);
        self.take_up_new_material(id);
        self.messages.say(format!("Added {added} from {name}."));
        Ok(())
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
            0 => studio.open_picture(import, None),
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
                let (document, what) = (
                    Document::from_sheet(import, sheet)?,
                    format!("{name}, read as {}", sheet.layout()),
                );
                return self.start_project(document, &import.file, &what, Some(&mismatch));
            }
            outcome => outcome.in_file(name)?,
        };
        self.document.mark_seen(&import.file);
        if import.destination == Destination::NewMaterial {
            self.take_up_new_material(id);
        }
        let (width, height) = self.contents().art().cell_size();
        self.messages
            .say(format!("Read {name} as {}, with tiles of {width}×{height}.", sheet.layout()));
        self.messages.warn(sheet.warnings().iter().map(Warning::message));
        Ok(())
    }

    /// Unless a layer was chosen, new art goes on the top one, where it cuts no holes in the ground.
    pub(super) fn take_up_new_material(&mut self, id: u8) {
        let contents = self.document.contents();
        self.toolbox.take_material(contents, id);
        if !self.toolbox.is_layer_chosen() {
            self.toolbox.guess_layer(contents, contents.layers().len() - 1);
        }
    }

    pub(super) fn start_project(
        &mut self,
        mut document: Document,
        file: &Incoming,
        what: &str,
        mismatch: Option<&Error>,
    ) -> Result {
        let name = &file.name;
        document.mark_seen(file);
        let (width, height) = document.contents().art().cell_size();
        let said = format!("Started a project with {what}, with tiles of {width}×{height}.");
        let start = move |studio: &mut Self| {
            // Sheets that were dropped with this one may still be waiting to be read.
            let waiting = std::mem::take(&mut studio.prompts);
            studio.replace_document(document);
            studio.prompts = waiting;
            studio.messages.say(said);
            Ok(())
        };
        let Some(mismatch) = mismatch.filter(|_| !self.document.is_untouched_built_in()) else {
            return start(self);
        };
        let text = format!("{name}: {mismatch}, and all must be alike.");
        let title = "Start a project with this sheet?";
        self.ask(Confirm::prompt(title, text, &["New project"], |studio, _| {
            studio.leave_document(start)
        }));
        Ok(())
    }
}
