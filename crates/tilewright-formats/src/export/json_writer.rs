//! JSON written as it is made, as layers are too large to build in a tree first.

use std::io;

use serde::Serialize;

use super::output::Output;
use crate::Error;

/// Sees to commas and indentation. Calls chain, and the first failure waits for the end.
pub(crate) struct JsonWriter {
    out: Output,
    /// The closing bracket of each open container, and whether it is on one line.
    open: Vec<(&'static str, bool)>,
    is_first: bool,
    has_key: bool,
    status: io::Result<()>,
}

impl JsonWriter {
    /// Opens the outermost object.
    pub(crate) fn new() -> Self {
        let out = Output::default();
        let mut json =
            Self { out, open: Vec::new(), is_first: true, has_key: true, status: Ok(()) };
        json.object();
        json
    }

    pub(crate) fn object(&mut self) -> &mut Self {
        self.begin("{", "}", false)
    }

    /// An object that stays on one line, with all that it holds.
    pub(crate) fn short_object(&mut self) -> &mut Self {
        self.begin("{", "}", true)
    }

    pub(crate) fn array(&mut self, key: &str) -> &mut Self {
        self.key(key).begin("[", "]", false)
    }

    pub(crate) fn end(&mut self) -> &mut Self {
        if let Some((bracket, is_short)) = self.open.pop() {
            if !is_short && !self.is_first {
                self.new_line();
            }
            self.is_first = false;
            self.attempt(|out| out.text(bracket));
        }
        self
    }

    /// `key` must need no escapes.
    pub(crate) fn key(&mut self, key: &str) -> &mut Self {
        self.item(|out| ["\"", key, "\":"].into_iter().try_for_each(|part| out.text(part)));
        self.has_key = true;
        self
    }

    pub(crate) fn put(&mut self, key: &str, value: impl Serialize) -> &mut Self {
        self.key(key).value(value)
    }

    pub(crate) fn value(&mut self, value: impl Serialize) -> &mut Self {
        self.item(|out| Ok(serde_json::to_writer(out, &value)?))
    }

    /// Adds members that never vary, given as JSON. Line breaks and the indents after them go.
    pub(crate) fn fixed(&mut self, members: &str) -> &mut Self {
        self.item(|out| members.lines().try_for_each(|line| out.text(line.trim())))
    }

    /// Adds whatever `write` writes, as the next item.
    #[inline]
    pub(crate) fn item(&mut self, write: impl FnOnce(&mut Output) -> io::Result<()>) -> &mut Self {
        if !std::mem::take(&mut self.has_key) {
            if !self.is_first {
                self.attempt(|out| out.text(","));
            }
            if !self.is_short() {
                self.new_line();
            }
        }
        self.is_first = false;
        self.attempt(write);
        self
    }

    pub(crate) fn len(&self) -> usize {
        self.out.len()
    }

    /// Closes all that is open.
    pub(crate) fn finish(mut self) -> Result<Output, Error> {
        while !self.open.is_empty() {
            self.end();
        }
        self.new_line();
        Ok(self.status.map(|()| self.out)?)
    }

    fn begin(&mut self, opening: &str, closing: &'static str, is_short: bool) -> &mut Self {
        self.item(|out| out.text(opening));
        self.open.push((closing, is_short || self.is_short()));
        self.is_first = true;
        self
    }

    fn is_short(&self) -> bool {
        self.open.last().is_some_and(|&(_, is_short)| is_short)
    }

    fn new_line(&mut self) {
        const LINE: &str = "\n\t\t\t\t\t\t\t\t\t\t\t\t";
        let line = &LINE[..LINE.len().min(self.open.len() + 1)];
        self.attempt(|out| out.text(line));
    }

    #[inline]
    fn attempt(&mut self, write: impl FnOnce(&mut Output) -> io::Result<()>) {
        if self.status.is_ok() {
            self.status = write(&mut self.out);
        }
    }
}
