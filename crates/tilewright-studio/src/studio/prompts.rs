//! What the studio asks of its user, as values. The window gives each one a dialog.

use std::path::PathBuf;

use tilewright_art::Image;

use super::{Action, Studio};
use crate::{
    error::{Error, Result},
    host::Shelved,
    model::{Block, Import, Incoming, MapChoice, RuleChoice, TileSetImport},
};

pub(crate) enum Prompt {
    Confirm(Confirm),
    ChoosePart(ChoosePart),
    ReadSheet(Box<Import>),
    Pack(Box<Import>, Vec<Block>),
    TileSet(Box<TileSetImport>),
    /// The picture to offer, if it is not one of the project's.
    PickArt(RuleChoice, Option<Incoming>),
    /// A name, and the tile to make a set from.
    MakeSet(String, Image),
    /// The folder to offer, and what to do once it is saved.
    SaveAs(PathBuf, Option<Action>),
    Export,
    Resize,
    Template,
    SaveSheet,
    Keys,
    Shelf(Vec<Shelved>),
}

#[derive(Default)]
pub(crate) struct Prompts {
    /// Those that the window has not taken yet. The last goes in front.
    pub(crate) waiting: Vec<Prompt>,
    /// How many of the window's dialogs are to stay open.
    pub(crate) open: usize,
}

impl Prompts {
    pub(crate) fn is_empty(&self) -> bool {
        self.waiting.is_empty() && self.open == 0
    }

    pub(super) fn clear(&mut self) {
        *self = Self::default();
    }
}

/// What to do with the position of the answer.
type Answered = Box<dyn FnOnce(&mut Studio, usize) -> Result>;

pub(crate) struct Confirm {
    pub(crate) title: &'static str,
    pub(crate) text: String,
    /// Besides cancelling. The first is the usual one.
    pub(crate) answers: Vec<&'static str>,
    pub(crate) then: Option<Answered>,
}

impl Confirm {
    pub(crate) fn prompt(
        title: &'static str,
        text: String,
        answers: &[&'static str],
        then: impl FnOnce(&mut Studio, usize) -> Result + 'static,
    ) -> Prompt {
        Prompt::Confirm(Self { title, text, answers: answers.to_vec(), then: Some(Box::new(then)) })
    }

    pub(crate) fn replace(
        paths: Vec<PathBuf>,
        then: impl FnOnce(&mut Studio, &[PathBuf]) -> Result + 'static,
    ) -> Prompt {
        let list: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
        let text = format!(
            "This would write over something else that is there now:\n\n{}\n\nA copy of each is kept in .tilewright, beside it.",
            list.join("\n")
        );
        Self::prompt("Replace what is there?", text, &["Replace"], move |studio, _| {
            then(studio, &paths)
        })
    }
}

pub(crate) struct ChoosePart {
    pub(crate) batch: Vec<Incoming>,
    pub(crate) at: usize,
    /// What has been chosen already.
    pub(crate) choice: MapChoice,
    pub(crate) is_level: bool,
    pub(crate) names: Vec<String>,
    pub(crate) chosen: usize,
}

impl ChoosePart {
    /// The question that `error` puts about `batch[at]`, if it puts one.
    pub(crate) fn new(
        error: &Error,
        batch: &[Incoming],
        at: usize,
        choice: &MapChoice,
    ) -> Option<Self> {
        let Error::Project(error) = error else { return None };
        let error = error.cause::<tilewright_formats::Error>()?;
        let names = error.levels().or(error.layers()).filter(|names| !names.is_empty())?;
        Some(Self {
            batch: batch.to_vec(),
            at,
            choice: choice.clone(),
            is_level: error.levels().is_some(),
            names: names.to_vec(),
            chosen: 0,
        })
    }
}
