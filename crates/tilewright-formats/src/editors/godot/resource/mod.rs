//! Godot's text resources and scenes: sections in brackets, each followed by its properties.
//!
//! ```text
//! [sub_resource type="TileSetAtlasSource" id="a"]     a section's kind and attributes
//! texture = ExtResource("1")                          a property
//! ```
//!
//! Every section, key and value keeps its range of bytes, so that one can be replaced and the rest
//! of the file left as it is. A value is only delimited here, and is taken apart when asked: a
//! million numbers in an array cost no memory, and types that we do not know pass through.

mod scanner;
#[cfg(test)]
mod tests;
mod value;

use std::{borrow::Cow, ops::Range};

use self::scanner::Scanner;
pub(super) use self::value::Value;
use crate::{Error, ErrorKind};

const MAX_BYTES: usize = 1 << 29;
/// Sections, attributes and properties together.
const MAX_ENTRIES: usize = 1 << 21;

pub(super) struct Resource<'a> {
    /// In the file's order. The first is `gd_scene` or `gd_resource`.
    pub(super) sections: Vec<Section<'a>>,
}

pub(super) struct Section<'a> {
    pub(super) kind: &'a str,
    /// From its opening bracket to the end of its last value.
    pub(super) span: Range<usize>,
    pub(super) attributes: Vec<Entry<'a>>,
    pub(super) properties: Vec<Entry<'a>>,
}

/// `key = value`.
pub(super) struct Entry<'a> {
    /// Without any quotes.
    pub(super) key: Cow<'a, str>,
    /// The key as it is written.
    pub(super) key_span: Range<usize>,
    pub(super) value: Value<'a>,
}

impl<'a> Resource<'a> {
    pub(super) fn parse(text: &'a str) -> Result<Self, Error> {
        let too_large = |what| Error::new(ErrorKind::TooLarge, what, "split it into smaller files");
        if text.len() > MAX_BYTES {
            return Err(too_large("the file is over 512 MiB"));
        }
        let mut scanner = Scanner::new(text, if text.starts_with('\u{feff}') { 3 } else { 0 });
        if scanner.peek() != Some(b'[') || !scanner.rest().starts_with("[gd_") {
            let cause = "this is not a Godot text resource: it does not start with `[gd_`";
            return Err(Error::malformed(cause, "save it from Godot as a .tres or .tscn file"));
        }
        let mut sections: Vec<Section<'a>> = Vec::new();
        let mut is_in_header = false;
        for _ in 0..MAX_ENTRIES {
            match (scanner.peek(), sections.last_mut()) {
                (None, _) if !is_in_header => return Ok(Self { sections }),
                (Some(b']'), Some(section)) if is_in_header => {
                    section.span.end = scanner.step();
                    is_in_header = false;
                }
                (next, Some(section)) if is_in_header || next != Some(b'[') => {
                    let entry = scanner.entry()?;
                    section.span.end = entry.value.span().end;
                    match is_in_header {
                        true => section.attributes.push(entry),
                        false => section.properties.push(entry),
                    }
                }
                _ => {
                    let start = scanner.step() - 1;
                    let (attributes, properties) = Default::default();
                    let kind = scanner.word();
                    sections.push(Section { kind, span: start..start, attributes, properties });
                    is_in_header = true;
                }
            }
        }
        Err(too_large("the file has over 2^21 sections and properties"))
    }
}

impl<'a> Section<'a> {
    pub(super) fn attribute(&self, key: &str) -> Option<Value<'a>> {
        find(&self.attributes, key)
    }

    pub(super) fn property(&self, key: &str) -> Option<Value<'a>> {
        find(&self.properties, key)
    }
}

/// Lines take effect in order, so the last counts.
fn find<'a>(entries: &[Entry<'a>], key: &str) -> Option<Value<'a>> {
    entries.iter().rfind(|entry| entry.key == key).map(|entry| entry.value)
}
