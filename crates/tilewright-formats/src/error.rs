//! What is wrong, where, and what to do about it.

use std::{fmt, io};

use tilewright::advice::{Message, Phrase, Setting};

/// A file that cannot be read or written. Its message names the file, the place, the cause and
/// the way out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    file: Option<String>,
    /// From the widest to the narrowest: a level, a layer, a row and column.
    places: Vec<String>,
    message: Message,
    choices: Option<(Part, Vec<String>)>,
}

/// What a file may hold several of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Layer,
    Level,
}

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The file breaks the rules of its format, or can be read in two ways.
    Malformed,
    /// The file is sound, but holds or needs something that cannot be expressed.
    Unsupported,
    /// Something is over a limit, or memory ran out.
    TooLarge,
    /// A layer or level must be chosen, or the chosen one is not there.
    Choice,
    /// The map holds a value that no material claims.
    Unclaimed,
    /// Another file could not be read, or the output could not be written.
    Io(io::ErrorKind),
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, cause: impl fmt::Display, help: impl Into<Phrase>) -> Self {
        let message = Message::new(cause.to_string()).or(help);
        Self(Box::new(Details { kind, file: None, places: Vec::new(), message, choices: None }))
    }

    pub(crate) fn malformed(cause: impl fmt::Display, help: impl Into<Phrase>) -> Self {
        Self::new(ErrorKind::Malformed, cause, help)
    }

    pub(crate) fn unsupported(cause: impl fmt::Display, help: impl Into<Phrase>) -> Self {
        Self::new(ErrorKind::Unsupported, cause, help)
    }

    pub(crate) fn too_large(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::TooLarge, cause, "split the map into smaller ones")
    }

    pub(crate) fn left_out(format: impl fmt::Display) -> Self {
        let cause = format!("this build leaves out the {format} format");
        Self::unsupported(cause, "turn on that feature of tilewright-formats")
    }

    pub(crate) fn choice<'a>(
        cause: impl fmt::Display,
        part: Part,
        names: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let names: Vec<&str> = distinct(names).collect();
        let setting = if part == Part::Layer { Setting::Layer } else { Setting::Level };
        let help = Phrase::new("choose with {}: ", [setting]).then(list(names.iter().copied()));
        let mut error = Self::new(ErrorKind::Choice, cause, help);
        error.0.choices = Some((part, names.into_iter().map(str::to_owned).collect()));
        error
    }

    /// Adds another way out.
    pub(crate) fn or(mut self, remedy: impl Into<Phrase>) -> Self {
        self.0.message = self.0.message.or(remedy);
        self
    }

    /// Names the file, unless one that it refers to has been named already.
    pub(crate) fn in_file(mut self, name: &str) -> Self {
        let name = if name == "-" { "standard input" } else { name };
        self.0.file.get_or_insert_with(|| name.to_owned());
        self
    }

    /// Adds a place that encloses those given so far.
    pub(crate) fn within(mut self, place: impl fmt::Display) -> Self {
        if self.0.file.is_none() {
            self.0.places.insert(0, place.to_string());
        }
        self
    }

    /// Takes indices from 0, and counts from 1 as spreadsheets do.
    pub(crate) fn at_cell(self, row: usize, column: usize) -> Self {
        self.within(format_args!("row {}, column {}", row + 1, column + 1))
    }

    /// Points at the line of a byte.
    pub(crate) fn on_line(self, text: &str, offset: usize) -> Self {
        self.within(format_args!("line {}", text[..offset].matches('\n').count() + 1))
    }

    /// Points at the line and column of a byte.
    pub(crate) fn at_offset(self, text: &[u8], offset: usize) -> Self {
        let before = &text[..offset.min(text.len())];
        let start = memchr::memrchr(b'\n', before).map_or(0, |end| end + 1);
        let line = memchr::memchr_iter(b'\n', before).count() + 1;
        let column = String::from_utf8_lossy(&before[start..]).chars().count() + 1;
        self.within(format_args!("line {line}, column {column}"))
    }

    /// The file, the place and the cause, with what would help, for a front end to word.
    pub fn message(&self) -> Message {
        let Details { file, places, message, .. } = &*self.0;
        let place: Vec<&str> = file.iter().chain(places).map(String::as_str).collect();
        if place.is_empty() { message.clone() } else { message.clone().about(place.join(", ")) }
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The file at fault, which may be one that the map refers to.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The names that [`MapReader::layer`](crate::MapReader::layer) takes, if one is wanted.
    pub fn layers(&self) -> Option<&[String]> {
        self.choices(Part::Layer)
    }

    /// The names that [`MapReader::level`](crate::MapReader::level) takes, if one is wanted.
    pub fn levels(&self) -> Option<&[String]> {
        self.choices(Part::Level)
    }

    fn choices(&self, wanted: Part) -> Option<&[String]> {
        let (part, names) = self.0.choices.as_ref()?;
        (*part == wanted).then_some(names)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::OutOfMemory => Self::too_large("there is not enough memory"),
            kind => Self::new(ErrorKind::Io(kind), error, "check that the output can be written"),
        }
    }
}

/// Text from a file, made safe and short enough for a message.
pub(crate) fn quote(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// Names to choose from, each once.
pub(crate) fn list<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    Vec::from_iter(distinct(names).map(quote)).join(", ")
}

fn distinct<'a>(names: impl IntoIterator<Item = &'a str>) -> impl Iterator<Item = &'a str> {
    let mut seen = std::collections::HashSet::new();
    names.into_iter().filter(move |&name| seen.insert(name))
}
