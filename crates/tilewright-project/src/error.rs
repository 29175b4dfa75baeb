//! What is wrong, and where in which file.

use std::{fmt, ops::Range, sync::Arc};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use tilewright::advice::{Message, Plain, Setting, Value, Wording};

type Cause = Box<dyn std::error::Error + Send + Sync>;

/// Why a project could not be loaded or used. It displays as one message that names the file, the
/// place, the cause and the way out.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    place: Option<Place>,
    /// The file at fault, where that is not the project file.
    file: Option<String>,
    cause: Cause,
}

/// Some text in a project file.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub(crate) document: Arc<Document>,
    pub(crate) span: Range<usize>,
}

#[derive(Debug)]
pub(crate) struct Document {
    pub(crate) name: String,
    pub(crate) text: String,
}

impl Place {
    pub(crate) fn error(&self, cause: impl Into<Cause>) -> Error {
        Error::new(cause).at(Some(self))
    }

    fn line_and_column(&self) -> (usize, usize) {
        let text = &self.document.text;
        let before = &text[..text.floor_char_boundary(self.span.start)];
        let column = before.chars().rev().take_while(|&character| character != '\n').count();
        (before.matches('\n').count() + 1, column + 1)
    }

    pub(crate) fn line_number(&self) -> usize {
        self.line_and_column().0
    }
}

impl Error {
    pub(crate) fn new(cause: impl Into<Cause>) -> Self {
        Self(Box::new(Details { place: None, file: None, cause: cause.into() }))
    }

    pub(crate) fn in_file(mut self, name: &str) -> Self {
        self.0.file = Some(if name == "-" { "standard input" } else { name }.to_owned());
        self
    }

    /// Points at what, in the project file, led here.
    pub(crate) fn at(mut self, place: Option<&Place>) -> Self {
        self.0.place = self.0.place.or_else(|| place.cloned());
        self
    }

    /// The line of the project file, with the fault underlined, for a fixed-width font.
    pub fn excerpt(&self) -> Option<String> {
        let Place { document, span } = self.0.place.as_ref()?;
        let text = &document.text;
        let start = text.floor_char_boundary(span.start);
        let first_line = text[start..text.ceil_char_boundary(span.end)].lines().next();
        let marked = AnnotationKind::Primary.span(start..start + first_line.map_or(0, str::len));
        let group =
            Group::with_level(Level::ERROR).element(Snippet::source(text).annotation(marked));
        let drawn = Renderer::plain().render(&[group]);
        // The renderer opens with an empty gutter, which only parts the lines from a title.
        Some(drawn.split_once('\n').map_or(&*drawn, |(_, lines)| lines).to_owned())
    }

    /// The file, the place and the cause, with what would help, for a front end to word.
    pub fn message(&self) -> Message {
        let mut message = (self.cause().cloned())
            .or_else(|| self.cause().map(tilewright_art::Error::message))
            .or_else(|| self.cause().map(tilewright_formats::Error::message))
            .unwrap_or_else(|| self.0.cause.to_string().into());
        if let Some(file) = &self.0.file {
            message = message.about(file);
        }
        if let Some(place) = &self.0.place {
            let (line, column) = place.line_and_column();
            message = message
                .about(format_args!("{}, line {line}, column {column}", place.document.name));
        }
        message
    }

    /// Whether it points into the project file, where [`Keys`] say best how to mend it.
    pub fn is_in_project_file(&self) -> bool {
        self.0.place.is_some()
    }

    /// The error of the art, map or core library behind this one, if it is of type `E`.
    pub fn cause<E: std::error::Error + 'static>(&self) -> Option<&E> {
        self.0.cause.downcast_ref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

impl std::error::Error for Error {}

impl From<tilewright::Error> for Error {
    fn from(error: tilewright::Error) -> Self {
        Self::new(error)
    }
}

impl From<tilewright_art::Error> for Error {
    fn from(error: tilewright_art::Error) -> Self {
        Self::new(error)
    }
}

impl From<tilewright_formats::Error> for Error {
    fn from(error: tilewright_formats::Error) -> Self {
        Self::new(error)
    }
}

/// The wording of a project file: each setting that it has a key for, as in `` `tile = 16` ``.
#[derive(Clone, Copy, Debug)]
pub struct Keys;

impl Wording for Keys {
    fn word(&self, setting: Setting, value: Option<&Value>) -> Option<String> {
        use Setting::*;
        let of_a_sheet =
            [Sheet, Layout, Tile, At, Block, Margin, Spacing, Frames, Cut, Donor, ColourKey];
        let is_key = of_a_sheet.contains(&setting)
            || [Empty, Layer, Level, Terrain, Solid, Grid, Cell, Offset].contains(&setting);
        Plain.word(setting, value).filter(|_| is_key)
    }
}

/// The choice that `word` is most likely a slip for, if any is close.
pub(crate) fn nearest<'a>(
    word: &str,
    choices: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let word: String = word.chars().take(200).flat_map(char::to_lowercase).collect();
    let likeness =
        |choice: &str| strsim::normalized_damerau_levenshtein(&word, &choice.to_lowercase());
    let scored = choices.into_iter().map(|choice| (likeness(choice), choice));
    scored
        .filter(|&(score, _)| score >= 0.5)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, choice)| choice)
}

/// The way out of a wrong word: the nearest right one, or else all of them.
pub(crate) fn suggest<'a>(
    word: &str,
    choices: impl IntoIterator<Item = &'a str> + Clone,
) -> String {
    match nearest(word, choices.clone()) {
        Some(choice) => format!("did you mean `{choice}`?"),
        None => format!("use one of `{}`", Vec::from_iter(choices).join("`, `")),
    }
}
