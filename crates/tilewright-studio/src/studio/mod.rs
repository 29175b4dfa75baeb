//! The running program: the document, what is selected, and what is going on.
//!
//! A frame takes in the host's events, lets the window draw and queue actions, and then runs those
//! in order. So nothing changes under a half-drawn frame, except the cells under a stroke.

mod camera;
mod commands;
mod host_sync;
mod messages;
mod opening;
mod outside_changes;
mod prompts;
mod running;
mod saving;

use std::{cell::RefCell, collections::BTreeSet, path::PathBuf};

use eframe::egui::{Context, ViewportCommand};

pub(crate) use self::{
    camera::{Camera, Stage, View},
    commands::Command,
    messages::{Messages, Tone},
    prompts::{ChoosePart, Confirm, Prompt},
    saving::Exporting,
};
use self::{host_sync::HostSync, prompts::Prompts};
use crate::{
    error::Result,
    host::{Event, Host},
    model::{Cell, Contents, Document, Export, PaintLayer, Toolbox},
};

/// Something to do once the frame is drawn, or once the user agrees.
pub(crate) type Action = Box<dyn FnOnce(&mut Studio) -> Result>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Workspace {
    Map,
    Art,
}

/// What is drawn on the map beside its tiles.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Overlays {
    pub(crate) grid: bool,
    pub(crate) numbers: bool,
    pub(crate) collision: bool,
}

pub(crate) struct Studio {
    pub(crate) document: Document,
    pub(crate) toolbox: Toolbox,
    pub(crate) workspace: Workspace,
    pub(crate) overlays: Overlays,
    pub(crate) is_playing: bool,
    /// The names of the layers that are not shown. They are still saved and exported.
    pub(crate) hidden: BTreeSet<String>,
    /// The cell that the pointer was last over.
    pub(crate) inspected: Option<Cell>,
    /// Known once the map has been laid out.
    pub(crate) stage: Option<Stage>,
    pub(crate) camera: Option<Camera>,
    pub(crate) prompts: Prompts,
    pub(crate) messages: Messages,
    pub(crate) exporting: Option<Exporting>,
    /// What was last exported, and where, to be offered again.
    pub(crate) last_export: Option<(Export, PathBuf)>,
    pub(crate) host: Host,
    actions: RefCell<Vec<Action>>,
    /// The folder of the last map opened, as a place to offer for saving.
    last_folder: Option<PathBuf>,
    scenes_made: u64,
    is_closing: bool,
    host_sync: HostSync,
}

impl Studio {
    pub(crate) fn new(host: Host) -> Self {
        let mut studio = Self {
            document: Document::built_in(),
            toolbox: Toolbox::default(),
            workspace: Workspace::Map,
            overlays: Overlays::default(),
            is_playing: true,
            hidden: BTreeSet::new(),
            inspected: None,
            stage: None,
            camera: None,
            prompts: Prompts::default(),
            messages: Messages::default(),
            exporting: None,
            last_export: None,
            host,
            actions: RefCell::default(),
            last_folder: None,
            scenes_made: 0,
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
        self.contents().layers().iter().filter(|layer| !self.hidden.contains(&layer.name))
    }

    /// Queues an action, so that nothing changes under a frame that is half drawn.
    pub(crate) fn later(&self, action: impl FnOnce(&mut Self) -> Result + 'static) {
        self.actions.borrow_mut().push(Box::new(action));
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
        self.toolbox.fit(&self.document);
        let contents = self.document.contents();
        self.inspected.take_if(|&mut (x, y)| !contents.bounds().contains(x, y));
        self.hidden.retain(|name| contents.layers().iter().any(|layer| layer.name == *name));
    }

    /// A layer that is hidden stays so under its new name.
    pub(crate) fn rename_layer(&mut self, at: usize, name: String) -> Result {
        let was_hidden = self.hidden.contains(&self.contents().layers()[at].name);
        self.document.edit("renaming the layer", |it| it.rename_layer(at, &name))?;
        self.hidden.extend(was_hidden.then_some(name));
        Ok(())
    }

    /// Takes up a material, and the layer that it belongs on if that is plain.
    pub(crate) fn select(&mut self, material: u8) {
        self.toolbox.material = material;
        self.toolbox.layer =
            self.contents().only_layer_with(material).unwrap_or(self.toolbox.layer);
    }

    /// Takes up the top layer and the first material on it, so that a first stroke shows, and
    /// gives the inspector something to say.
    fn select_what_is_on_top(&mut self) {
        let layers = self.contents().layers();
        let top = layers.len() - 1;
        let first =
            layers[top].map.grid().as_slice().iter().copied().filter(|&cell| cell != 0).min();
        (self.toolbox.layer, self.toolbox.material) = (top, first.unwrap_or(1));
        self.inspected = self.contents().layers()[top].example_cell();
    }

    /// Takes in what has happened outside the window.
    pub(crate) fn begin_frame(&mut self, context: &Context) {
        let mut has_recovered = false;
        for event in self.host.events() {
            let outcome = match event {
                // After a crash, the same command line should not offer to drop the work.
                Event::Files(_, files) if has_recovered && self.is_project_file(&files) => Ok(()),
                Event::Files(purpose, files) => self.receive(purpose, files),
                Event::Recovered(work) => {
                    has_recovered = true;
                    self.recover(&work)
                }
                Event::SavedElsewhere => self.catch_up(),
                Event::Progress(done) => {
                    self.exporting.iter_mut().for_each(|exporting| exporting.done = Some(done));
                    Ok(())
                }
                Event::Exported(outcome) => self.finish_export(outcome),
                Event::Failed(error) => Err(error),
            };
            self.report(outcome);
        }
        self.question_closing(context);
    }

    /// Does what the frame asked for, and tells the host what it needs to know.
    pub(crate) fn end_frame(&mut self, context: &Context) {
        for action in self.actions.take() {
            let outcome = action(self);
            self.report(outcome);
            context.request_repaint();
        }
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
