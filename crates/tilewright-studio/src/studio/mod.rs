//! The running program: the document, what is selected, and what is going on.

mod camera;
mod commands;
mod messages;
mod opening;
mod saving;

use std::{cell::RefCell, collections::BTreeSet, path::PathBuf};

use eframe::egui::{Context, ViewportCommand};

pub(crate) use self::{
    camera::{Camera, Stage, View},
    commands::Command,
    messages::{Messages, Tone},
    saving::Exporting,
};
use crate::{
    error::Result,
    host::{Event, Host, NAME},
    model::{Cell, Contents, Document, Export, Layer, Toolbox},
    ui::dialogs::Dialog,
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
    /// The last is in front.
    pub(crate) dialogs: Vec<Box<dyn Dialog>>,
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
    told: Told,
}

/// What the host has been told, so that it hears of each change once.
#[derive(Default)]
struct Told {
    title: String,
    watched: Vec<PathBuf>,
    /// The revision and whether it is unsaved.
    state: Option<(u64, bool)>,
    /// When to keep that state, if it has not been.
    keep_at: Option<f64>,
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
            dialogs: Vec::new(),
            messages: Messages::default(),
            exporting: None,
            last_export: None,
            host,
            actions: RefCell::default(),
            last_folder: None,
            scenes_made: 0,
            is_closing: false,
            told: Told::default(),
        };
        studio.select_what_is_on_top();
        studio
    }

    pub(crate) fn contents(&self) -> &Contents {
        self.document.contents()
    }

    /// The layers that show, lowest first.
    pub(crate) fn shown_layers(&self) -> impl DoubleEndedIterator<Item = &Layer> {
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

    pub(crate) fn ask(&mut self, dialog: impl Dialog + 'static) {
        // Old news would lie over the dialog.
        self.messages.0.retain(|message| message.tone == Tone::Error);
        self.dialogs.push(Box::new(dialog));
    }

    /// Shows an error, if there is one.
    pub(crate) fn report(&mut self, outcome: Result) {
        if let Err(error) = outcome {
            self.messages.complain(&error);
        }
        self.toolbox.fit(&self.document);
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
        self.inspected = self.contents().layers()[top].telling_cell();
    }

    /// Takes in what has happened outside the window.
    pub(crate) fn begin_frame(&mut self, context: &Context) {
        for event in self.host.events() {
            let outcome = match event {
                Event::Files(purpose, files) => self.receive(purpose, files),
                Event::Recovered(work) => self.recover(&work),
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
        if context.input(|input| input.viewport().close_requested())
            && self.document.is_modified()
            && !self.is_closing
        {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.dialogs.clear();
            self.later(|studio| studio.run(Command::Quit));
        }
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
            self.tell_host(context);
        }
    }

    fn tell_host(&mut self, context: &Context) {
        /// Maps with more cells than this wait for a pause before they are kept.
        const QUICK_TO_KEEP: u64 = 1 << 18;
        const PAUSE: f64 = 1.5;

        let (now, is_modified) = (context.input(|input| input.time), self.document.is_modified());
        let title =
            format!("{}{} – {NAME}", if is_modified { "• " } else { "" }, self.document.title());
        if title != self.told.title {
            self.told.title.clone_from(&title);
            self.host.show_title(title, is_modified);
        }
        let state = Some((self.document.revision(), is_modified));
        if state != self.told.state {
            let is_slow = is_modified && self.contents().bounds().area() > QUICK_TO_KEEP;
            (self.told.state, self.told.keep_at) =
                (state, Some(if is_slow { now + PAUSE } else { now }));
            let watched: Vec<_> =
                self.document.watched().into_iter().map(|(_, path)| path).collect();
            if watched != self.told.watched {
                self.host.watch(&watched);
                self.told.watched = watched;
            }
        }
        if self.told.keep_at.take_if(|at| *at <= now).is_some() {
            self.host.keep(is_modified.then(|| self.document.snapshot()));
        } else if let Some(at) = self.told.keep_at {
            context.request_repaint_after_secs((at - now) as f32);
        }
    }
}
