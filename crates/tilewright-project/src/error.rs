//! What is wrong, and where in which file.

use std::{fmt, ops::Range, sync::Arc};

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

    /// The line's number, its text before the place, and its text from there on.
    fn line(&self) -> (usize, &str, &str) {
        let text = &self.document.text;
        let (before, after) = text.split_at(text.floor_char_boundary(self.span.start));
        let number = before.matches('\n').count() + 1;
        (number, before.rsplit('\n').next().unwrap_or(""), after.lines().next().unwrap_or(""))
    }

    pub(crate) fn line_number(&self) -> usize {
        self.line().0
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
        const CONTEXT: usize = 70;
        let place = self.0.place.as_ref()?;
        let (number, before, from) = place.line();
        let visible = |character: char| if character.is_control() { ' ' } else { character };
        let skipped = before.chars().count().saturating_sub(CONTEXT);
        let before: String = before.chars().skip(skipped).map(visible).collect();
        let marked = from[..from.floor_char_boundary(place.span.len())].chars().count();
        let from: String = from.chars().take(2 * CONTEXT).map(visible).collect();

        let gutter = " ".repeat(number.to_string().len());
        let (indent, marks) =
            (" ".repeat(before.chars().count()), "^".repeat(marked.clamp(1, 2 * CONTEXT)));
        Some(format!("{number} | {before}{from}\n{gutter} | {indent}{marks}"))
    }

    /// The error of the art, map or core library behind this one, if it is of type `E`.
    pub fn cause<E: std::error::Error + 'static>(&self) -> Option<&E> {
        self.0.cause.downcast_ref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.0.place {
            let (line, before, _) = place.line();
            write!(
                f,
                "{}, line {line}, column {}: ",
                place.document.name,
                before.chars().count() + 1
            )?;
        }
        if let Some(file) = &self.0.file {
            write!(f, "{file}: ")?;
        }
        self.0.cause.fmt(f)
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
