//! XML as a tree, with the place of each element kept for messages.

use std::{borrow::Cow, str::FromStr};

use quick_xml::{
    Reader, XmlVersion,
    events::{BytesStart, Event},
};

use crate::{Error, ErrorKind, cells::numbers::SAVE_AGAIN, error::quote};

const MAX_DEPTH: usize = 128;

pub(super) struct Element<'a> {
    source: &'a str,
    offset: usize,
    pub(super) name: String,
    attributes: Vec<(String, String)>,
    pub(super) text: Cow<'a, str>,
    pub(super) children: Vec<Self>,
    /// In place of a child for each `<tile>` of a layer, which would be far larger.
    pub(super) gids: Vec<u32>,
}

impl<'a> Element<'a> {
    /// The root element, which must be called `name`.
    pub(super) fn parse(source: &'a str, name: &str) -> Result<Self, Error> {
        let at = |error: Error, offset: u64| error.at_offset(source.as_bytes(), offset as usize);
        let mut reader = Reader::from_str(source);
        reader.config_mut().expand_empty_elements = true;
        let mut open: Vec<Self> = Vec::new();
        loop {
            let offset = reader.buffer_position();
            let event = reader.read_event().map_err(|e| at(broken(e), reader.error_position()))?;
            match event {
                Event::Start(_) if open.len() == MAX_DEPTH => {
                    let cause = format!("elements are nested more than {MAX_DEPTH} deep");
                    return Err(at(
                        Error::new(ErrorKind::TooLarge, cause, "use fewer groups"),
                        offset,
                    ));
                }
                Event::Start(tag) => {
                    open.push(Self::new(source, offset as usize, &tag).map_err(|e| at(e, offset))?);
                }
                Event::End(_) => match (open.pop(), open.last_mut()) {
                    (Some(child), Some(parent)) => parent.adopt(child)?,
                    (Some(root), None) if root.name == name => return Ok(root),
                    _ => break,
                },
                Event::Text(text) => Self::append(open.last_mut(), text.into_inner()),
                Event::CData(text) => Self::append(open.last_mut(), text.into_inner()),
                Event::GeneralRef(entity) => {
                    let written = format!("&{};", &*entity);
                    let text =
                        quick_xml::escape::unescape(&written).map_err(|e| at(broken(e), offset))?;
                    Self::append(open.last_mut(), text.into_owned().into());
                }
                Event::Eof if open.is_empty() => break,
                Event::Eof => {
                    let error =
                        Error::malformed("the XML ends too soon", "check that the file is whole");
                    return Err(at(error, offset));
                }
                _ => {}
            }
        }
        let cause = format!("this is not a Tiled {name}: it does not start with <{name}>");
        Err(Error::malformed(cause, format!("give the file that Tiled saved the {name} in")))
    }

    fn new(source: &'a str, offset: usize, tag: &BytesStart<'_>) -> Result<Self, Error> {
        let mut attributes = Vec::new();
        for attribute in tag.attributes() {
            let attribute = attribute.map_err(broken)?;
            let value = attribute.normalized_value(XmlVersion::Explicit1_0).map_err(broken)?;
            attributes.push((attribute.key.0.to_owned(), value.into_owned()));
        }
        let (name, text) = (tag.name().0.to_owned(), Cow::Borrowed(""));
        Ok(Self { source, offset, name, attributes, text, children: Vec::new(), gids: Vec::new() })
    }

    fn append(element: Option<&mut Self>, text: Cow<'a, str>) {
        if let Some(element) = element.filter(|_| !text.trim_ascii().is_empty()) {
            element.text += text;
        }
    }

    fn adopt(&mut self, child: Self) -> Result<(), Error> {
        match (&*self.name, &*child.name) {
            ("data" | "chunk", "tile") => {
                self.gids.try_reserve(1).map_err(Error::too_large)?;
                self.gids.push(child.optional("gid")?.unwrap_or(0));
            }
            (_, "object" | "objectgroup" | "imagelayer") => {}
            _ => {
                self.children.try_reserve(1).map_err(Error::too_large)?;
                self.children.push(child);
            }
        }
        Ok(())
    }

    pub(super) fn attribute(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    pub(super) fn optional<T: FromStr>(&self, key: &str) -> Result<Option<T>, Error> {
        let parse = |value: &str| {
            let bad =
                |_| self.fault(format_args!("has {key}={}, which is no fit number", quote(value)));
            value.trim().parse().map_err(bad)
        };
        self.attribute(key).map(parse).transpose()
    }

    pub(super) fn required<T: FromStr>(&self, key: &str) -> Result<T, Error> {
        self.optional(key)?.ok_or_else(|| self.fault(format_args!("has no `{key}`")))
    }

    pub(super) fn all(&self, name: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub(super) fn fault(&self, problem: impl std::fmt::Display) -> Error {
        Error::malformed(format_args!("<{}> {problem}", self.name), SAVE_AGAIN)
            .at_offset(self.source.as_bytes(), self.offset)
    }
}

fn broken(error: impl std::fmt::Display) -> Error {
    Error::malformed(format_args!("the XML is broken ({:.200})", error.to_string()), SAVE_AGAIN)
}
