//! Parsing XML within the limits, and faults that name an element's place.

use std::{fmt::Display, str::FromStr};

use quick_xml::events::Event;
use roxmltree::{Document, Node, ParsingOptions};

use crate::{Error, ErrorKind, cells::numbers::SAVE_AGAIN, error::quote};

const MAX_DEPTH: usize = 128;
/// About what the tree takes for an element, an attribute and the space after it.
const BYTES_AN_ELEMENT: usize = 256;

/// A document whose root element is called `name`.
pub(super) fn parse<'a>(text: &'a str, name: &str) -> Result<Document<'a>, Error> {
    check_limits(text)?;
    // Old versions of Tiled name a DTD.
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text.trim_start(), options).map_err(|error| {
        let (cause, at) = (error.to_string(), error.pos());
        broken(cause.replace(&format!(" at {at}"), ""))
            .within(format_args!("line {}, column {}", at.row, at.col))
    })?;
    if document.root_element().has_tag_name(name) {
        return Ok(document);
    }
    let cause = format!("this is not a Tiled {name}: it does not start with <{name}>");
    Err(Error::malformed(cause, format!("give the file that Tiled saved the {name} in")))
}

/// The tree has no limits of its own, so a streaming pass goes first.
fn check_limits(text: &str) -> Result<(), Error> {
    let (mut reader, mut depth) = (quick_xml::Reader::from_str(text), 0usize);
    let fault = loop {
        match reader.read_event() {
            Ok(Event::Start(_)) if depth == MAX_DEPTH => {
                let cause = format!("elements are nested more than {MAX_DEPTH} deep");
                break Error::new(ErrorKind::TooLarge, cause, "use fewer groups");
            }
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(_)) => depth = depth.saturating_sub(1),
            Ok(Event::DocType(dtd)) if dtd.contains("<!ENTITY") => {
                break broken("it defines entities");
            }
            Ok(Event::Eof) if depth > 0 => {
                break Error::malformed("the XML ends too soon", "check that the file is whole");
            }
            Ok(Event::Eof) => {
                let elements = memchr::memchr_iter(b'<', text.as_bytes()).count();
                let room = Vec::<[u8; BYTES_AN_ELEMENT]>::new().try_reserve_exact(elements);
                return room.map_err(Error::too_large);
            }
            Ok(_) => {}
            Err(error) => break broken(error),
        }
    };
    Err(fault.at_offset(text.as_bytes(), reader.buffer_position() as usize))
}

fn broken(error: impl Display) -> Error {
    Error::malformed(format_args!("the XML is broken ({:.200})", error.to_string()), SAVE_AGAIN)
}

/// An attribute's number, if it is there.
pub(super) fn optional<T: FromStr>(element: Node<'_, '_>, key: &str) -> Result<Option<T>, Error> {
    let bad =
        |value| fault(element, format_args!("has {key}={}, which is no fit number", quote(value)));
    element.attribute(key).map(|value| value.trim().parse().map_err(|_| bad(value))).transpose()
}

pub(super) fn required<T: FromStr>(element: Node<'_, '_>, key: &str) -> Result<T, Error> {
    optional(element, key)?.ok_or_else(|| fault(element, format_args!("has no `{key}`")))
}

pub(super) fn children<'d, 'a>(
    parent: Node<'d, 'a>,
    name: &'static str,
) -> impl Iterator<Item = Node<'d, 'a>> {
    parent.children().filter(move |child| child.has_tag_name(name))
}

pub(super) fn fault(element: Node<'_, '_>, problem: impl Display) -> Error {
    Error::malformed(format_args!("<{}> {problem}", element.tag_name().name()), SAVE_AGAIN)
        .at_offset(element.document().input_text().as_bytes(), element.range().start)
}
