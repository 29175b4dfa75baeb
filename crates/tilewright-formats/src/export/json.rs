//! What serde_json needs to write layers that are too large to build in a tree first.
//!
//! A document is a `json!` object, with long lists added by [`With::with`]. Those are [`lazy`], and
//! make each item as it is written. For the sake of diffs, each [`Row`], each object in a list and
//! each member of the root starts a line.

use std::{
    cell::Cell,
    collections::BTreeMap,
    io::{self, Write},
};

use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;

use super::output::{Output, Row};
use crate::Error;

pub(crate) fn document(root: impl Serialize) -> Result<Output, Error> {
    let mut serializer =
        serde_json::Serializer::with_formatter(Output::default(), Lines::default());
    root.serialize(&mut serializer).map_err(io::Error::from)?;
    Ok(serializer.into_inner())
}

/// Adds a member to whatever serializes as an object.
pub(crate) trait With: Serialize + Sized {
    fn with<T: Serialize>(self, key: &'static str, value: T) -> Extended<Self, T> {
        self.with_any(key, Some(value))
    }

    fn with_any<T: Serialize>(self, key: &'static str, value: Option<T>) -> Extended<Self, T> {
        Extended { object: self, member: value.into_iter().map(|value| (key, value)).collect() }
    }
}

impl<T: Serialize> With for T {}

#[derive(Serialize)]
pub(crate) struct Extended<O, T> {
    #[serde(flatten)]
    object: O,
    #[serde(flatten)]
    member: BTreeMap<&'static str, T>,
}

/// A list that can be written once.
pub(crate) fn lazy(items: impl Iterator<Item: Serialize>) -> impl Serialize {
    struct Lazy<I>(Cell<Option<I>>);

    impl<I: Iterator<Item: Serialize>> Serialize for Lazy<I> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_seq(self.0.take().into_iter().flatten())
        }
    }
    Lazy(Cell::new(Some(items)))
}

/// A row stands for one or more items of a list. JSON has no bytes, so it can travel as those.
impl Serialize for Row {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}

type Written = io::Result<()>;

#[derive(Default)]
struct Lines {
    open_objects: usize,
    is_member: bool,
}

impl Lines {
    fn start<W: Write + ?Sized>(&self, out: &mut W, text: &[u8]) -> Written {
        out.write_all(&b"\n\t\t\t\t"[..=self.open_objects.min(4)])?;
        out.write_all(text)
    }
}

impl Formatter for Lines {
    fn write_byte_array<W: Write + ?Sized>(&mut self, out: &mut W, row: &[u8]) -> Written {
        self.start(out, row)
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> Written {
        self.is_member = false;
        out.write_all(if first { b"" } else { b"," })
    }

    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> Written {
        self.open_objects += 1;
        if self.is_member || self.open_objects == 1 {
            out.write_all(b"{")
        } else {
            self.start(out, b"{")
        }
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> Written {
        self.is_member = true;
        out.write_all(if first { b"" } else { b"," })?;
        if self.open_objects == 1 { self.start(out, b"") } else { Ok(()) }
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> Written {
        self.open_objects -= 1;
        out.write_all(if self.open_objects == 0 { b"\n}\n" } else { b"}" })
    }
}
