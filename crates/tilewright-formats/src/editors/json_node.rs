//! JSON values that know where they lie in their file, so that bytes can be spliced over them.

use std::{collections::HashMap, ops::Range};

use serde::Deserialize;
use serde_json::{Value, value::RawValue};

use crate::{
    Error,
    editors::updating::{Splice, line_start},
    json::parse,
};

#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    file: &'a str,
    pub(crate) text: &'a str,
}

/// An object, with its members found.
pub(crate) struct Object<'a> {
    pub(crate) node: Node<'a>,
    members: HashMap<String, &'a RawValue>,
}

impl<'a> Node<'a> {
    pub(crate) fn root(file: &'a str) -> Result<Self, Error> {
        Ok(Self { file, text: parse::<&RawValue>(file)?.get() })
    }

    /// The value that was found at this `span` before.
    pub(crate) fn at(file: &'a str, span: Range<usize>) -> Self {
        Self { file, text: &file[span] }
    }

    pub(crate) fn span(self) -> Range<usize> {
        let start = self.text.as_ptr().addr() - self.file.as_ptr().addr();
        start..start + self.text.len()
    }

    pub(crate) fn read<T: Deserialize<'a>>(self) -> Option<T> {
        serde_json::from_str(self.text).ok()
    }

    /// None, unless it is a list.
    pub(crate) fn items(self) -> Vec<Self> {
        let items: Vec<&RawValue> = self.read().unwrap_or_default();
        items.into_iter().map(|item| Self { text: item.get(), ..self }).collect()
    }

    /// It has no members, unless it is an object.
    pub(crate) fn object(self) -> Object<'a> {
        Object { node: self, members: self.read().unwrap_or_default() }
    }

    /// A line end and the indent of the line that it starts on. Empty in a minified file.
    pub(crate) fn line_start(self) -> &'a str {
        line_start(self.file, self.span().start)
    }

    /// What goes before each item or member, and what before the closing bracket: as it has them,
    /// or else as the editor would write them.
    pub(crate) fn spacing(self) -> (String, &'a str) {
        let inside = self.text.strip_prefix(['[', '{']).and_then(|it| it.strip_suffix([']', '}']));
        match inside.filter(|inside| inside.starts_with(['\r', '\n']) && !inside.trim().is_empty())
        {
            Some(inside) => {
                let before = &inside[..inside.len() - inside.trim_ascii_start().len()];
                (before.into(), &inside[inside.trim_ascii_end().len()..])
            }
            None if self.line_start().is_empty() => (String::new(), ""),
            None => (format!("{}\t", self.line_start()), self.line_start()),
        }
    }

    /// Puts new items before this one in its list, if there are any.
    pub(crate) fn put_before(
        self,
        items: impl Iterator<Item = impl std::fmt::Display>,
    ) -> Option<Splice> {
        let text = String::from_iter(items.map(|item| format!("{item},{}", self.line_start())));
        let start = self.span().start;
        (!text.is_empty()).then_some((start..start, text))
    }

    /// These items as a list that can take its place.
    pub(crate) fn list(self, items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
        let ((before, last), mut list) = (self.spacing(), String::from("["));
        for item in items {
            list.extend([if list.len() > 1 { "," } else { "" }, &before, item.as_ref()]);
        }
        list.extend([if list.len() > 1 { last } else { "" }, "]"]);
        list
    }
}

impl<'a> Object<'a> {
    pub(crate) fn get(&self, key: &str) -> Option<Node<'a>> {
        Some(Node { text: self.members.get(key)?.get(), ..self.node })
    }

    pub(crate) fn read<T: Deserialize<'a>>(&self, key: &str) -> Option<T> {
        self.get(key)?.read()
    }

    pub(crate) fn items(&self, key: &str) -> Vec<Node<'a>> {
        self.get(key).map(Node::items).unwrap_or_default()
    }

    /// Gives a member a new value. One that is not there goes first, in an object that has others.
    pub(crate) fn set(&self, key: &str, value: String) -> Splice {
        let start = self.node.span().start + 1;
        match self.get(key) {
            Some(old) => (old.span(), value),
            None => (start..start, format!("{}\"{key}\": {value},", self.node.spacing().0)),
        }
    }

    /// Gives it those members of an object that it does not have already.
    pub(crate) fn set_all(&self, members: &Value) -> Vec<Splice> {
        let members = members.as_object().into_iter().flatten();
        let differing =
            members.filter(|&(key, value)| self.read::<Value>(key).as_ref() != Some(value));
        differing.map(|(key, value)| self.set(key, value.to_string())).collect()
    }

    /// Adds items at the end of one of its lists, if there are any.
    pub(crate) fn append(&self, key: &str, new: &[Value]) -> Option<Splice> {
        new.first()?;
        let Some(last) = self.items(key).pop() else {
            return Some(self.set_list(key, new.iter().map(Value::to_string)));
        };
        let text = new.iter().map(|item| format!(",{}{item}", last.line_start()));
        Some((last.span().end..last.span().end, text.collect()))
    }

    /// Gives a member a new list, spaced as the old one was.
    pub(crate) fn set_list(
        &self,
        key: &str,
        items: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Splice {
        self.set(key, self.get(key).unwrap_or(self.node).list(items))
    }
}
