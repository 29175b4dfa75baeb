//! A part of a Tiled file, described once and spelt as XML or as JSON.
//!
//! The two differ in only a few regular ways, and each has a [`Part`]. Lists are iterators, so
//! that a large layer or outline is made as it is written.

use std::{cell::RefCell, io, io::Write};

use quick_xml::{
    Writer,
    events::{BytesDecl, BytesStart, Event},
};
use serde::{Serialize, Serializer, ser::SerializeMap};
use serde_json::Value;

use crate::export::{Output, Row, json::lazy};

pub(super) struct Element<'s> {
    tag: &'static str,
    /// Each with its key in JSON.
    parts: Vec<(&'static str, Part<'s>)>,
}

type Items<'s, T> = RefCell<Box<dyn Iterator<Item = T> + 's>>;

pub(super) enum Part<'s> {
    Attribute(Value),
    /// A member that JSON needs, where XML has a default or another form.
    Json(Value),
    Xml(Element<'s>),
    Child(Element<'s>),
    Children(Items<'s, Element<'s>>),
    /// Children that XML puts inside one more element.
    Wrapped(Items<'s, Element<'s>>),
    Points(Vec<(i32, i32)>),
    Cells(Items<'s, Row>),
}

pub(super) fn items<'s, T>(items: impl IntoIterator<Item = T, IntoIter: 's>) -> Items<'s, T> {
    RefCell::new(Box::new(items.into_iter()))
}

/// An [`Element`] with attributes, and after a `;` with members that only JSON has.
macro_rules! element {
    ($tag:expr $(, $key:tt = $value:expr)* $(; $($json_key:tt = $json:expr),*)?) => {
        Element::new($tag)
            $(.with(stringify!($key), Some(Part::Attribute(serde_json::json!($value)))))*
            $($(.with(stringify!($json_key), Some(Part::Json(serde_json::json!($json)))))*)?
    };
}
pub(super) use element;

impl<'s> Element<'s> {
    pub(super) fn new(tag: &'static str) -> Self {
        Self { tag, parts: Vec::with_capacity(12) }
    }

    pub(super) fn with(mut self, key: &'static str, part: impl Into<Option<Part<'s>>>) -> Self {
        let Some(part) = part.into() else { return self };
        if matches!(part, Part::Attribute(_)) {
            // It takes the place of any default.
            self.parts.retain(|&(other, _)| other != key);
        }
        self.parts.push((key, part));
        self
    }

    pub(super) fn into_xml(self) -> io::Result<Output> {
        let mut xml = Writer::new_with_indent(Output::default(), ' ', 1);
        xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        self.write_xml(&mut xml)?;
        writeln!(xml.get_mut()).map(|()| xml.into_inner())
    }

    fn write_xml(self, xml: &mut Writer<Output>) -> io::Result<()> {
        let mut start = BytesStart::new(self.tag);
        for (key, part) in &self.parts {
            if let Part::Attribute(value) = part {
                start.push_attribute((*key, &*attribute(value)));
            }
        }
        if self.parts.iter().all(|(_, part)| matches!(part, Part::Attribute(_) | Part::Json(_))) {
            return xml.write_event(Event::Empty(start));
        }
        xml.write_event(Event::Start(start.borrow()))?;
        for (key, part) in self.parts {
            match part {
                Part::Attribute(_) | Part::Json(_) => {}
                Part::Xml(child) | Part::Child(child) => child.write_xml(xml)?,
                Part::Children(all) => all.into_inner().try_for_each(|one| one.write_xml(xml))?,
                Part::Wrapped(all) => {
                    Self::new(key).with(key, Part::Children(all)).write_xml(xml)?
                }
                Part::Points(points) => {
                    let spell = |row: Row, (x, y)| row.text(" ").numbers([x, y]);
                    let points = points.into_iter().fold(Row::default(), spell).0;
                    let points = String::from_utf8_lossy(points.trim_ascii_start());
                    xml.create_element(key).with_attribute(("points", points)).write_empty()?;
                }
                Part::Cells(rows) => {
                    let data = xml.create_element(key).with_attribute(("encoding", "csv"));
                    data.write_inner_content(|xml| {
                        rows.into_inner().enumerate().try_for_each(|(y, row)| {
                            xml.get_mut().write_all(if y == 0 { b"\n" } else { b",\n" })?;
                            xml.get_mut().write_all(&row.0)
                        })
                    })?;
                }
            }
        }
        xml.write_event(Event::End(start.to_end()))
    }
}

fn attribute(value: &Value) -> String {
    // XML has no way at all to hold these.
    let is_unfit = |c| matches!(c, '\0'..' ' | '\u{fffe}' | '\u{ffff}') && !"\t\n\r".contains(c);
    match value {
        Value::String(text) => text.replace(is_unfit, "\u{fffd}"),
        Value::Bool(is_set) => u8::from(*is_set).to_string(),
        Value::Array(all) => Vec::from_iter(all.iter().map(attribute)).join(","),
        number => number.to_string(),
    }
}

impl Serialize for Element<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Point {
            x: i32,
            y: i32,
        }

        let mut map = serializer.serialize_map(None)?;
        self.parts.iter().try_for_each(|(key, part)| match part {
            Part::Attribute(value) | Part::Json(value) => map.serialize_entry(key, value),
            Part::Xml(_) => Ok(()),
            Part::Child(child) => map.serialize_entry(key, child),
            Part::Children(all) | Part::Wrapped(all) => {
                map.serialize_entry(key, &lazy(&mut *all.borrow_mut()))
            }
            Part::Points(all) => {
                map.serialize_entry(key, &lazy(all.iter().map(|&(x, y)| Point { x, y })))
            }
            Part::Cells(rows) => map.serialize_entry(key, &lazy(&mut *rows.borrow_mut())),
        })?;
        map.end()
    }
}
