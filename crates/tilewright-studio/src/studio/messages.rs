//! What the studio has to say.

use tilewright::advice;

use crate::{error::Error, wording::worded};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    /// Goes away by itself.
    Done,
    Warning,
    Error,
}

#[derive(Debug)]
pub(crate) struct Message {
    pub(crate) tone: Tone,
    pub(crate) text: String,
    /// The line of the project file that is at fault.
    pub(crate) line: Option<String>,
    /// When it was first drawn.
    pub(crate) since: Option<f64>,
}

#[derive(Debug, Default)]
pub(crate) struct Messages(pub(crate) Vec<Message>);

impl Messages {
    const MOST: usize = 4;

    fn add(&mut self, tone: Tone, text: String, line: Option<String>) {
        self.0.retain(|old| old.text != text && (old.tone, tone) != (Tone::Done, Tone::Done));
        self.0.drain(..self.0.len().saturating_sub(Self::MOST - 1));
        self.0.push(Message { tone, text, line, since: None });
    }

    pub(crate) fn say(&mut self, text: impl Into<String>) {
        self.add(Tone::Done, text.into(), None);
    }

    pub(crate) fn warn(&mut self, warnings: impl IntoIterator<Item: Into<advice::Message>>) {
        let lines: Vec<String> = warnings.into_iter().map(|it| worded(&it.into())).collect();
        if !lines.is_empty() {
            self.add(Tone::Warning, lines.join("\n"), None);
        }
    }

    pub(crate) fn complain(&mut self, error: &Error) {
        let excerpt = if let Error::Project(error) = error { error.excerpt() } else { None };
        let line = excerpt.and_then(|excerpt| Some(excerpt.lines().next()?.to_owned()));
        self.add(Tone::Error, error.to_string(), line);
    }

    /// Drops a complaint whose cause has gone.
    pub(crate) fn withdraw(&mut self, error: &Error) {
        self.0.retain(|message| message.text != error.to_string());
    }

    /// Drops complaints that a new attempt has overtaken.
    pub(super) fn start_afresh(&mut self) {
        self.0.clear();
    }
}
