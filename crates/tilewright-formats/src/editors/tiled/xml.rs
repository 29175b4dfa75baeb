//! Parsing XML within the limits.

use std::{borrow::Cow, fmt::Display};

use quick_xml::events::Event;
use roxmltree::{Document, Node, ParsingOptions, StringStorage};

use crate::{Error, ErrorKind, cells::numbers::SAVE_AGAIN};

const MAX_DEPTH: usize = 128;
/// About what the tree takes for an element, an attribute and the space after it.
const BYTES_AN_ELEMENT: usize = 256;

/// A document whose root element is called `name`.
pub(super) fn parse<'a>(text: &'a str, name: &str) -> Result<Document<'a>, Error> {
    // Nothing says that it was meant for XML and not JSON.
    if text.trim().is_empty() {
        return Err(Error::malformed("the file is empty", "save it from Tiled again"));
    }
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

pub(super) fn children<'d, 'a>(
    parent: Node<'d, 'a>,
    name: &'static str,
) -> impl Iterator<Item = Node<'d, 'a>> {
    parent.children().filter(move |child| child.has_tag_name(name))
}

/// An element's own text, which a comment may have cut in two. It is copied only if it must be.
pub(super) fn text<'a>(element: Node<'_, 'a>) -> Cow<'a, str> {
    let parts = element.children().filter(Node::is_text).filter_map(|part| part.text_storage());
    let parts = parts.filter(|part| !part.trim_ascii().is_empty());
    parts.fold(Cow::Borrowed(""), |all, part| match part {
        StringStorage::Borrowed(part) => all + *part,
        StringStorage::Owned(part) => all + Cow::Owned(part.to_string()),
    })
}
