//! Files, background work and the safe keeping of unsaved work.
//!
//! The desktop and the browser each have a `Host`, with the same methods. Whatever takes time
//! comes back as an [`Event`].

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(target_arch = "wasm32")]
pub(crate) mod web;

use std::sync::mpsc::{self, Receiver, Sender};

use eframe::egui::Context;
use tilewright_formats::MapKind;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use self::desktop::{Host, beside, read};
#[cfg(target_arch = "wasm32")]
pub(crate) use self::web::{Host, beside, read};
use crate::{
    error::{Error, Result},
    model::{Block, Destination, Incoming},
};

pub(crate) const NAME: &str = "Tilewright Studio";

/// Whether files are saved in folders, as opposed to being downloaded.
pub(crate) const HAS_DISK: bool = cfg!(not(target_arch = "wasm32"));

/// The kinds of file that maps refer to, which a browser has to be handed too.
pub(crate) const MAP_PARTS: [&str; 3] = ["tsx", "tsj", "ldtkl"];

/// Why files were asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Each is taken for what its name says.
    Anything,
    Map,
    Art(Destination),
    /// One tile to make a whole set from.
    Tile,
    /// A picture to pick a rule's art from.
    Props,
}

impl Purpose {
    fn extensions(self) -> Vec<&'static str> {
        let art = ["png", "aseprite", "ase"].into_iter();

        let maps = MapKind::extensions().chain(MAP_PARTS);
        match self {
            Self::Anything => {
                ["toml", "zip", "tres", "godot"].into_iter().chain(art).chain(maps).collect()
            }
            Self::Map => maps.collect(),
            Self::Art(Destination::NewMaterial) => {
                art.chain(["tsx", "tsj", "tres", "ldtk", "tmx", "tmj", "tscn"]).collect()
            }
            Self::Art(_) | Self::Tile | Self::Props => art.collect(),
        }
    }
}

/// How many earlier states of the work stay on the shelf.
pub(crate) const MOST_SHELVED: usize = 10;

/// Work as it was when it came back after a crash, or before something took its place.
#[derive(Debug)]
pub(crate) struct Shelved {
    pub(crate) seconds_ago: u64,
    pub(crate) work: Vec<u8>,
}

#[derive(Debug)]
pub(crate) enum Event {
    Files(Purpose, Vec<Incoming>),
    /// Work that was not saved when the studio last ran.
    Recovered(Vec<u8>),
    /// Work that was saved by then, but as a download, which a page cannot read again.
    #[cfg_attr(not(target_arch = "wasm32"), expect(dead_code, reason = "the files are on disk"))]
    Reopened(Vec<u8>),
    /// What was given to `keep_session` when the studio last ran.
    Resumed(String),
    /// The work that is on the shelf, newest first.
    Shelf(Vec<Shelved>),
    /// Another program has saved a watched file.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a page can watch nothing"))]
    SavedElsewhere,
    /// How much of the export is done, from 0 to 1.
    Progress(f32),
    /// The export is over. If it was made, these are its warnings, and say where copies were kept.
    Exported(Result<Vec<String>>),
    /// The terrains in the picture that was given to `scan`.
    Scanned(Result<Vec<Block>>),
    Failed(Error),
}

/// Sends events to the window from anywhere, and wakes it.
#[derive(Clone, Debug)]
struct Post {
    sender: Sender<Event>,
    context: Context,
}

impl Post {
    fn new(context: &Context) -> (Self, Receiver<Event>) {
        let (sender, receiver) = mpsc::channel();
        (Self { sender, context: context.clone() }, receiver)
    }

    fn send(&self, event: Event) {
        // If the window has gone, nobody needs to know.
        if self.sender.send(event).is_ok() {
            self.context.request_repaint();
        }
    }

    fn report(&self, outcome: Result) {
        if let Err(error) = outcome {
            self.send(Event::Failed(error));
        }
    }
}
