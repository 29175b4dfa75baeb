//! Sentences with settings in them.

use alloc::{
    string::{String, ToString},
    vec::Vec,
};
use core::fmt;

use super::{Hint, Plain, Wording};

/// Text with settings among it. Any `&str` or `String` is one with none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Phrase {
    text: String,
    /// Each setting, and the byte of `text` before which it stands.
    hints: Vec<(usize, Hint)>,
}

impl Phrase {
    /// Puts one of `hints` in the place of each `{}`. The template is static so that no user's
    /// text can be taken for one: add that with [`then`](Self::then).
    pub fn new(template: &'static str, hints: impl IntoIterator<Item = impl Into<Hint>>) -> Self {
        let (mut phrase, mut hints) = (Self::default(), hints.into_iter());
        for piece in template.split_inclusive('}') {
            match piece.strip_suffix("{}").and_then(|text| Some((text, hints.next()?))) {
                Some((text, hint)) => phrase = phrase.then(text).then(hint.into()),
                None => phrase.text.push_str(piece),
            }
        }
        phrase
    }

    /// This phrase, followed by some text, a [`Hint`] or another phrase.
    #[must_use]
    pub fn then(self, rest: impl Into<Self>) -> Self {
        self.joined(rest.into())
    }

    fn joined(mut self, rest: Self) -> Self {
        for (at, hint) in rest.hints {
            self.hints.push((at + self.text.len(), hint));
        }
        self.text.push_str(&rest.text);
        self
    }

    /// The settings that it mentions.
    pub fn hints(&self) -> impl Iterator<Item = &Hint> {
        self.hints.iter().map(|(_, hint)| hint)
    }

    /// The text, with any setting that `wording` lacks in [`Plain`] words.
    pub fn worded(&self, wording: &dyn Wording) -> String {
        let (mut words, mut done) = (String::new(), 0);
        for (at, Hint { setting, value }) in &self.hints {
            let word = |wording: &dyn Wording| wording.word(*setting, value.as_ref());
            words += self.text.get(done..*at).unwrap_or_default();
            words += &word(wording).or_else(|| word(&Plain)).unwrap_or_default();
            done = *at;
        }
        words + self.text.get(done..).unwrap_or_default()
    }
}

impl From<String> for Phrase {
    fn from(text: String) -> Self {
        Self { text, hints: Vec::new() }
    }
}

impl From<&str> for Phrase {
    fn from(text: &str) -> Self {
        String::from(text).into()
    }
}

impl From<Hint> for Phrase {
    fn from(hint: Hint) -> Self {
        Self { text: String::new(), hints: alloc::vec![(0, hint)] }
    }
}

/// What happened, and each thing that would help: "cause; one remedy, or another".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    cause: Phrase,
    remedies: Vec<Phrase>,
}

impl Message {
    /// A message with no remedy yet.
    pub fn new(cause: impl Into<Phrase>) -> Self {
        Self { cause: cause.into(), remedies: Vec::new() }
    }

    /// Adds a way out.
    #[must_use]
    pub fn or(mut self, remedy: impl Into<Phrase>) -> Self {
        self.remedies.push(remedy.into());
        self
    }

    /// Puts the file or place that it concerns in front.
    #[must_use]
    pub fn about(self, subject: impl fmt::Display) -> Self {
        Self { cause: Phrase::from(alloc::format!("{subject}: ")).then(self.cause), ..self }
    }

    /// What happened.
    pub fn cause(&self) -> &Phrase {
        &self.cause
    }

    /// The ways out, of which one is enough.
    pub fn remedies(&self) -> &[Phrase] {
        &self.remedies
    }

    /// The whole message, less the remedies that need a setting which `wording` lacks.
    pub fn worded(&self, wording: &dyn Wording) -> String {
        let is_offered = |hint: &Hint| wording.word(hint.setting, hint.value.as_ref()).is_some();
        let (mut words, mut joint) = (self.cause.worded(wording), "; ");
        for remedy in self.remedies.iter().filter(|remedy| remedy.hints().all(is_offered)) {
            words = words + joint + &remedy.worded(wording);
            joint = ", or ";
        }
        words
    }
}

impl<T: Into<Phrase>> From<T> for Message {
    fn from(cause: T) -> Self {
        Self::new(cause)
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(&Plain))
    }
}

impl core::error::Error for Message {}

/// A list of notes or warnings, which can be lent both as values and in [`Plain`] words.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Messages {
    values: Vec<Message>,
    texts: Vec<String>,
}

impl Messages {
    /// Adds one at the end.
    pub fn push(&mut self, message: impl Into<Message>) {
        let message = message.into();
        self.texts.push(message.to_string());
        self.values.push(message);
    }

    /// As values.
    pub fn values(&self) -> &[Message] {
        &self.values
    }

    /// In plain words.
    pub fn texts(&self) -> &[String] {
        &self.texts
    }
}

impl<M: Into<Message>> Extend<M> for Messages {
    fn extend<I: IntoIterator<Item = M>>(&mut self, messages: I) {
        messages.into_iter().for_each(|message| self.push(message));
    }
}
