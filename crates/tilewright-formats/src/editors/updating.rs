//! What an editor has at hand to update its files, which is done by splicing bytes.

use std::{fmt::Display, ops::Range};

use tilewright::advice::{Message, Messages, Phrase, Setting};

use crate::{
    Error, ErrorKind, Files,
    encoding::decode,
    error::{Part, quote},
    marks::mend::{Cell, Mended, Mending},
};

/// How many places a warning names.
const PLACES_NAMED: usize = 5;

/// An update under way.
pub(crate) struct Updating<'u> {
    /// The file that was asked for, which may lead to others.
    pub(crate) name: &'u str,
    pub(crate) files: &'u mut dyn Files,
    /// The only layer to touch.
    pub(crate) layer: Option<&'u str>,
    pub(crate) mending: Mending,
    /// Art to draw with, in place of the file's own.
    #[cfg(feature = "export")]
    pub(crate) art: Option<&'u super::OurArt<'u>>,
    /// The layers that have been drawn with that.
    pub(crate) drawn: Vec<UpdatedLayer>,
    pub(crate) update: Update,
}

/// What must be written to bring a file up to date, and what to tell the user.
#[derive(Clone, Debug, Default)]
pub struct Update {
    files: Vec<(String, Vec<u8>)>,
    layers: Vec<UpdatedLayer>,
    warnings: Messages,
    failures: Vec<Error>,
}

/// A layer that has terrains, whether or not it changed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UpdatedLayer {
    /// The file that holds its cells.
    pub file: String,
    /// Its name, after those of any level or groups that it is in.
    pub name: String,
    /// The cells that change, as the editor numbers them.
    pub changed: Vec<(i32, i32)>,
}

impl Update {
    /// The path and new content of each file that changes.
    pub fn files(&self) -> impl ExactSizeIterator<Item = (&str, &[u8])> {
        self.files.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice()))
    }

    /// The layers that were looked at.
    pub fn layers(&self) -> &[UpdatedLayer] {
        &self.layers
    }

    /// What could not be mended, and hints.
    pub fn warnings(&self) -> &[Message] {
        self.warnings.values()
    }

    /// Why some of the files that this one leads to, such as a world's maps, are left untouched.
    pub fn failures(&self) -> &[Error] {
        &self.failures
    }

    /// Adds a warning, such as one of the art that was brought.
    pub fn warn(&mut self, warning: Message) {
        self.warnings.push(warning);
    }

    pub(crate) fn is_silent(&self) -> bool {
        self.layers.is_empty() && self.warnings().is_empty() && self.failures.is_empty()
    }
}

/// A text file as it lies on disk.
pub(crate) struct Original {
    pub(crate) path: String,
    pub(crate) text: String,
    bytes: Vec<u8>,
}

/// Text to put in place of a range of an [`Original`]'s.
pub(crate) type Splice = (Range<usize>, String);

impl Updating<'_> {
    pub(crate) fn open(&mut self, path: &str) -> Result<Original, Error> {
        let bytes = self.files.read(path).map_err(|error| {
            let cause = format!("it cannot be read: {error}");
            Error::new(ErrorKind::Io(error.kind()), cause, "check the path").in_file(path)
        })?;
        let text = decode(bytes.clone()).map_err(|error| error.in_file(path))?;
        Ok(Original { path: path.to_owned(), text, bytes })
    }

    /// Has the file written, unless the splices change nothing. No two of them may overlap.
    pub(crate) fn save(&mut self, original: &Original, mut splices: Vec<Splice>) {
        splices.retain(|(range, new)| original.text[range.clone()] != *new);
        splices.sort_by_key(|(range, _)| (range.start, range.end));
        if !splices.is_empty() {
            self.update.files.retain(|file| file.0 != original.path);
            self.update.files.push((original.path.clone(), original.spliced(&splices)));
        }
    }

    /// Has a file of ours written whole, unless it holds these bytes already.
    pub(crate) fn put(&mut self, path: &str, bytes: Vec<u8>) {
        self.update.files.retain(|file| file.0 != path);
        if !self.files.read(path).is_ok_and(|old| old == bytes) {
            self.update.files.push((path.into(), bytes));
        }
    }

    pub(crate) fn warn(&mut self, warning: impl Into<Message>) {
        let warning = warning.into();
        if !self.update.warnings().contains(&warning) {
            self.update.warnings.push(warning);
        }
    }

    /// A fault in a file that the one asked for leads to spoils that file alone.
    pub(crate) fn unless_failed<T>(
        &mut self,
        path: &str,
        outcome: Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        match outcome {
            Err(error) if path != self.name => {
                self.update.failures.retain(|earlier| *earlier != error.clone().in_file(path));
                self.update.failures.push(error.in_file(path));
                Ok(None)
            }
            outcome => outcome.map(Some),
        }
    }

    /// Whether an earlier step has drawn this layer with our art.
    pub(crate) fn has_drawn(&self, file: &str, name: &str) -> bool {
        self.drawn.iter().any(|layer| layer.file == file && layer.name == name)
    }

    /// Warns of a layer with tiles of our art, which only that art can bring up to date.
    pub(crate) fn warn_of_our_tiles(&mut self, file: &str, name: &str) {
        let help = Phrase::new("give its project, or its {}", [Setting::Sheet]);
        let warning = Message::new("the tiles that other art drew are left as they are").or(help);
        self.warn(warning.about(format!("{file}, layer {}", quote(name))));
    }

    /// Counts a layer in the summary.
    pub(crate) fn report(&mut self, file: &str, name: &str, changed: Vec<Cell>) {
        self.update.layers.push(UpdatedLayer { file: file.into(), name: name.into(), changed });
    }

    /// As [`report`](Self::report), with a warning of whatever could not be mended well.
    pub(crate) fn report_mended(&mut self, file: &str, name: &str, mended: &Mended) {
        self.report(file, name, mended.changes.iter().map(|change| change.0).collect());
        let mut warn = |cells: &[Cell], [one, many]: [&str; 2], remedy: &'static str| {
            let what = if cells.len() == 1 { one } else { many };
            let cause = format!("{} {what}, at {}", cells.len(), places(cells));
            let about = format!("{file}, layer {}", quote(name));
            cells
                .first()
                .into_iter()
                .for_each(|_| self.warn(Message::new(cause.clone()).or(remedy).about(&about)));
        };
        let lacking = [
            "cell stays, as the set has no tile for its shape",
            "cells stay, as the set has no tile for their shapes",
        ];
        warn(&mended.lacking, lacking, "if they look wrong, paint wider there or mark more tiles");
        let unlike = [
            "cell has other properties or collision now",
            "cells have other properties or collision now",
        ];
        warn(
            &mended.unlike,
            unlike,
            "no tile of the right shape is alike, so check them in the game",
        );
    }

    /// Fails if a layer was chosen and is not among `names`.
    pub(crate) fn check_layer<'a>(
        &self,
        names: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<(), Error> {
        match self.layer {
            Some(chosen) if !names.clone().any(|name| self.is_chosen(name)) => Err(Error::choice(
                format_args!("no tile layer is called {}", quote(chosen)),
                Part::Layer,
                names,
            )),
            _ => Ok(()),
        }
    }

    /// Whether a layer is to be updated. Its `path` is its groups and its name, parted by `/`.
    pub(crate) fn is_chosen(&self, path: &str) -> bool {
        self.layer.is_none_or(|chosen| format!("/{path}/").contains(&format!("/{chosen}/")))
    }
}

pub(crate) fn places(cells: &[Cell]) -> impl Display {
    let named = Vec::from_iter(cells.iter().take(PLACES_NAMED).map(|(x, y)| format!("{x},{y}")));
    named.join("  ") + if cells.len() > PLACES_NAMED { " and more" } else { "" }
}

impl Original {
    /// Every byte outside the splices is copied, whatever decoding made of it.
    fn spliced(&self, splices: &[Splice]) -> Vec<u8> {
        let encode = |text: &str| match self.bytes[..] {
            [0xff, 0xfe, ..] | [1..=127, 0, ..] => {
                text.encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            [0xfe, 0xff, ..] | [0, 1..=127, ..] => {
                text.encode_utf16().flat_map(u16::to_be_bytes).collect()
            }
            _ => Vec::from(text),
        };
        let is_wide = encode(" ").len() == 2;
        let length =
            |text: &str| if is_wide { 2 * text.encode_utf16().count() } else { text.len() };
        let mark = encode("\u{feff}");
        let mut at =
            mark.len() * self.bytes.chunks(mark.len()).take_while(|it| *it == mark).count();
        let (mut bytes, mut passed) = (self.bytes[..at].to_vec(), 0);
        for (range, new) in splices {
            let kept = length(&self.text[passed..range.start]);
            bytes.extend_from_slice(&self.bytes[at..at + kept]);
            bytes.extend(encode(new));
            at += kept + length(&self.text[range.clone()]);
            passed = range.end;
        }
        bytes.extend_from_slice(&self.bytes[at..]);
        bytes
    }
}

/// A line end and the indent of the line that `start` is on. Empty in a minified file.
pub(crate) fn line_start(text: &str, start: usize) -> &str {
    // A minified file is one line, which must not be searched again for each layer.
    const LONGEST_LINE: usize = 4096;
    let before = &text[text.floor_char_boundary(start.saturating_sub(LONGEST_LINE))..start];
    let Some(end) = memchr::memrchr(b'\n', before.as_bytes()) else { return "" };
    let indent = before[end + 1..].len() - before[end + 1..].trim_ascii_start().len();
    &before[end - usize::from(before[..end].ends_with('\r'))..=end + indent]
}

/// Where `part`, which a parser borrowed from `text`, starts in it.
pub(crate) fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
