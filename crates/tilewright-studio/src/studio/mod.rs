//! The running program: the document, what is selected, and what is going on.
//!
//! A frame takes in the host's events, and lets the panels draw and queue actions. Those are run,
//! typed text first, and then the map is drawn and painted on. So a click or a stroke that ends some
//! typing finds it done, and nothing changes under a half-drawn panel.

mod camera;
mod commands;
mod editors;
mod host_sync;
mod importing;
mod levels;
mod messages;
mod opening;
mod outside_changes;
mod prompts;
mod rules;
mod running;
mod saving;
mod session;
mod view;

use std::{cell::RefCell, collections::VecDeque, path::PathBuf};

use eframe::egui::{Context, ViewportCommand};
use tilewright_project::RuleId;

pub(crate) use self::{
    camera::{Camera, Stage},
    commands::Command,
    messages::{Messages, Tone},
    prompts::{ChoosePart, Confirm, Prompt},
    saving::Exporting,
    view::View,
};
use self::{host_sync::HostSync, prompts::Prompts};
use crate::{
    error::{Error, Result},
    host::{Event, HAS_DISK, Host},
    model::{Cell, Contents, Document, Export, Import, PaintLayer, Toolbox},
};

/// Something to do once the frame is drawn, or once the user agrees.
pub(crate) type Action = Box<dyn FnOnce(&mut Studio) -> Result>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Workspace {
    Map,
    Art,
    /// The map, with the rules beside it.
    Rules,
}

/// What is drawn on the map beside its tiles.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Overlays {
    pub(crate) grid: bool,
    pub(crate) numbers: bool,
    pub(crate) collision: bool,
    pub(crate) minimap: bool,
}

pub(crate) struct Studio {
    pub(crate) document: Document,
    pub(crate) toolbox: Toolbox,
    pub(crate) workspace: Workspace,
    pub(crate) overlays: Overlays,
    pub(crate) is_playing: bool,
    /// The rule that was last chosen for editing.
    pub(crate) rule: Option<RuleId>,

    /// The cell that the tool would act on.
    pub(crate) aim: Option<Cell>,
    /// The cell that the pointer was last over.
    pub(crate) inspected: Option<Cell>,
    /// Whether that cell stays while the pointer moves on.
    pub(crate) is_pinned: bool,
    /// Known once the map has been laid out.
    pub(crate) stage: Option<Stage>,
    pub(crate) camera: Option<Camera>,
    pub(crate) prompts: Prompts,
    pub(crate) messages: Messages,
    pub(crate) exporting: Option<Exporting>,
    /// The pictures that wait for a scan, the first of which is under way.
    pub(crate) scanning: VecDeque<Import>,
    /// What was last exported, and where, to be offered again.
    pub(crate) last_export: Option<(Export, PathBuf)>,
    pub(crate) host: Host,
    actions: RefCell<Vec<Action>>,
    /// The folder of the last map opened, as a place to offer for saving.
    last_folder: Option<PathBuf>,
    scenes_made: u64,
    has_copied: bool,
    is_closing: bool,
    host_sync: HostSync,
}

impl Studio {
    pub(crate) fn new(host: Host) -> Self {
        let document = Document::built_in();
        let mut studio = Self {
            toolbox: Toolbox::new(document.contents()),
            document,
            workspace: Workspace::Map,
            overlays: Overlays { minimap: true, ..Overlays::default() },
            is_playing: true,
            rule: None,
            is_pinned: false,
            aim: None,
            inspected: None,
            stage: None,
            camera: None,
            prompts: Prompts::default(),
            messages: Messages::default(),
            exporting: None,
            scanning: VecDeque::new(),
            last_export: None,
            host,
            actions: RefCell::default(),
            last_folder: None,
            scenes_made: 0,
            has_copied: false,
            is_closing: false,
            host_sync: HostSync::default(),
        };
        studio.select_what_is_on_top();
        studio
    }

    pub(crate) fn contents(&self) -> &Contents {
        self.document.contents()
    }

    /// The layers that show, lowest first.
    pub(crate) fn shown_layers(&self) -> impl DoubleEndedIterator<Item = &PaintLayer> {
        self.contents().layers().iter().filter(|layer| self.toolbox.shows(layer))
    }

    /// Queues an action, so that nothing changes under a frame that is half drawn.
    pub(crate) fn later(&self, action: impl FnOnce(&mut Self) -> Result + 'static) {
        self.actions.borrow_mut().push(Box::new(action));
    }

    /// Puts whatever `queue` queues before all else: text that was typed before a click.
    pub(crate) fn first(&self, queue: impl FnOnce()) {
        let others = self.actions.take();
        queue();
        self.actions.borrow_mut().extend(others);
    }

    /// Queues a change to what is selected or shown.
    pub(crate) fn set(&self, change: impl FnOnce(&mut Self) + 'static) {
        self.later(|studio| {
            change(studio);
            Ok(())
        });
    }

    /// Queues a change to the document, as one step of its history.
    pub(crate) fn edit(
        &self,
        label: &'static str,
        change: impl FnOnce(&mut Contents) -> Result + 'static,
    ) {
        self.later(move |studio| studio.document.edit(label, change));
    }

    /// Queues a change to the layer that is now in hand, wherever it lies by then.
    pub(crate) fn edit_layer(
        &self,
        label: &'static str,
        change: impl FnOnce(&mut Contents, usize) -> Result + 'static,
    ) {
        let id = self.toolbox.layer_id();
        self.later(move |studio| match studio.contents().find_layer(id) {
            Some(at) => studio.document.edit(label, |it| change(it, at)),
            None => Ok(()),
        });
    }

    /// Queues a change to the material that is now in hand, whatever its number is by then.
    pub(crate) fn edit_material(
        &self,
        label: &'static str,
        change: impl FnOnce(&mut Contents, u8) -> Result + 'static,
    ) {
        let id = self.toolbox.material_id();
        self.later(move |studio| match studio.contents().find_material(id) {
            Some(cell) => studio.document.edit(label, |it| change(it, cell)),
            None => Ok(()),
        });
    }

    pub(crate) fn ask(&mut self, prompt: Prompt) {
        // Old news would lie over the dialog.
        self.messages.0.retain(|message| message.tone == Tone::Error);
        self.prompts.waiting.push(prompt);
    }

    /// Shows an error, if there is one, and keeps what is selected among what exists.
    pub(crate) fn report(&mut self, outcome: Result) {
        if let Err(error) = outcome {
            self.messages.complain(&error);
        }
        let contents = self.document.contents();
        self.toolbox.fit(contents);
        self.inspected.take_if(|&mut (x, y)| !contents.bounds().contains(x, y));
        self.is_pinned &= self.inspected.is_some();
        if self.toolbox.open_layer().is_ok() {
            self.messages.withdraw(&Error::HiddenLayer);
        }
    }

    /// Brings the map into view, as cells are never changed out of sight.
    fn show_map(&mut self) {
        if self.workspace == Workspace::Art || !self.can(Command::Show(self.workspace)) {
            self.workspace = Workspace::Map;
        }
    }

    pub(crate) fn select(&mut self, material: u8) {
        self.toolbox.choose_material(self.document.contents(), material);
    }

    pub(crate) fn select_layer(&mut self, at: usize) {
        self.toolbox.choose_layer(self.document.contents(), at);
    }

    /// Takes up the top layer and the first material on it, so that a first stroke shows, and
    /// gives the inspector something to say.
    fn select_what_is_on_top(&mut self) {
        let contents = self.document.contents();
        let layers = contents.layers();
        let top = layers.len() - 1;
        let first =
            layers[top].map.grid().as_slice().iter().copied().filter(|&cell| cell != 0).min();
        self.toolbox.guess_layer(contents, top);
        self.toolbox.take_material(contents, first.unwrap_or(1));
        if contents.in_place().is_some() {
            self.toolbox.choose_material(contents, self.toolbox.material());
        }
        self.inspected = layers[top].example_cell();
    }

    /// Takes in what has happened outside the window.
    pub(crate) fn begin_frame(&mut self, context: &Context) {
        let (mut has_recovered, mut has_files, mut session) = (false, false, None);
        for event in self.host.events() {
            let outcome = match event {
                // After a crash, the same command line should not offer to drop the work.
                Event::Files(_, files) if has_recovered && self.is_project_file(&files) => Ok(()),
                Event::Files(purpose, files) => {
                    has_files = true;
                    self.receive(purpose, files)
                }
                Event::Recovered(work) => {
                    has_recovered = true;
                    self.recover(&work)
                }
                Event::Reopened(work) => self.reopen_download(&work),
                Event::Resumed(last) => {
                    session = Some(last);
                    Ok(())
                }
                Event::Shelf(shelf) => {
                    self.ask(Prompt::Shelf(shelf));
                    Ok(())
                }
                Event::SavedElsewhere => self.catch_up(),
                Event::Progress(done) => {
                    self.exporting.iter_mut().for_each(|exporting| exporting.done = Some(done));
                    Ok(())
                }
                Event::Exported(outcome) => self.finish_export(outcome),
                Event::Scanned(blocks) => self.finish_scan(blocks),
                Event::Failed(error) => Err(error),
            };
            self.report(outcome);
        }
        if let Some(session) = session {
            let outcome = self.resume(&session, !has_recovered && !has_files);
            self.report(outcome);
        }
        self.question_closing(context);
    }

    /// Does what has been queued.
    pub(crate) fn act(&mut self, context: &Context) {
        for action in self.actions.take() {
            let outcome = action(self);
            self.report(outcome);
            context.request_repaint();
        }
    }

    /// Does the rest of what the frame asked for, and tells the host what it needs to know.
    pub(crate) fn end_frame(&mut self, context: &Context) {
        self.act(context);
        let copied = self.toolbox.selector.clipboard().filter(|_| self.has_copied && HAS_DISK);
        if let Some((width, height)) = copied.map(|clip| clip.size()) {
            // A desktop reports the keys for pasting only while its clipboard holds some text.
            context.copy_text(format!("{width} × {height} cells"));
        }
        self.has_copied = false;
        self.host_sync.update_session(context, &self.host, self.session());
        if self.is_closing {
            self.host.keep(None);
            return context.send_viewport_cmd(ViewportCommand::Close);
        }
        if !self.toolbox.is_held() {
            self.host_sync.update(context, &mut self.host, &self.document);
        }
    }

    /// All that cannot wait for a frame, of which a hidden window has none.
    pub(crate) fn while_hidden(&mut self, context: &Context) {
        self.host_sync.keep_now(&mut self.host, &self.document);
        self.host_sync.keep_session_now(&self.host);
        if self.question_closing(context) {
            context.send_viewport_cmd(ViewportCommand::Minimized(false));
            context.send_viewport_cmd(ViewportCommand::Focus);
        }
    }

    /// Stops the window from closing on unsaved changes, and asks. Says whether it did.
    fn question_closing(&mut self, context: &Context) -> bool {
        let must_ask = context.input(|input| input.viewport().close_requested())
            && self.document.is_modified()
            && !self.is_closing;
        if must_ask {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.prompts.clear();
            let outcome = self.run(Command::Quit);
            self.report(outcome);
        }
        must_ask
    }
}

impl Drop for Studio {
    fn drop(&mut self) {
        self.host_sync.keep_session_now(&self.host);
    }
}
