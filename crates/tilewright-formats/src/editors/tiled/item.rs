//! One view of an XML element or a JSON object, so that a tile set is read once for both.

use std::{borrow::Cow, fmt::Display, str::FromStr};

use serde_json::Value;

use super::xml;
use crate::{Error, cells::numbers::SAVE_AGAIN, error::quote};

#[derive(Clone, Copy)]
pub(super) enum Item<'d, 'a> {
    Xml(roxmltree::Node<'d, 'a>),
    Json(&'d Value),
}

impl<'d> Item<'d, '_> {
    /// An attribute or member, as XML would spell it.
    pub(super) fn get(self, key: &str) -> Option<Cow<'d, str>> {
        match self {
            Self::Xml(element) => element.attribute(key).map(Cow::Borrowed),
            Self::Json(object) => match object.get(key)? {
                Value::Null => None,
                Value::String(text) => Some(text.into()),
                other => Some(other.to_string().trim_matches(['[', ']']).to_owned().into()),
            },
        }
    }

    pub(super) fn name(self) -> Cow<'d, str> {
        self.get("name").unwrap_or_default()
    }

    pub(super) fn optional<T: FromStr>(self, key: &str) -> Result<Option<T>, Error> {
        let bad = |value: &str| {
            self.fault(format_args!("has {key}={}, which is no fit number", quote(value)))
        };
        self.get(key).map(|value| value.trim().parse().map_err(|_| bad(&value))).transpose()
    }

    pub(super) fn required<T: FromStr>(self, key: &str) -> Result<T, Error> {
        self.optional(key)?.ok_or_else(|| self.fault(format_args!("has no `{key}`")))
    }

    /// What XML has down this path of tags, or JSON under `key`.
    pub(super) fn list(self, tags: &[&'static str], key: &str) -> Vec<Self> {
        match self {
            Self::Xml(element) => {
                let down = |all: Vec<_>, tag: &&'static str| {
                    all.into_iter().flat_map(|one| xml::children(one, tag)).collect()
                };
                tags.iter().fold(vec![element], down).into_iter().map(Self::Xml).collect()
            }
            Self::Json(object) => {
                object[key].as_array().into_iter().flatten().map(Self::Json).collect()
            }
        }
    }

    /// A custom property, whatever the case of its name.
    pub(super) fn property(self, name: &str) -> Option<String> {
        let mut all = self.list(&["properties", "property"], "properties").into_iter();
        match all.find(|property| property.name().eq_ignore_ascii_case(name))? {
            Self::Xml(element) if !element.has_attribute("value") => {
                Some(xml::text(element).into())
            }
            property => property.get("value").map(Cow::into_owned),
        }
    }

    pub(super) fn fault(self, problem: impl Display) -> Error {
        match self {
            Self::Xml(element) => Error::malformed(
                format_args!("<{}> {problem}", element.tag_name().name()),
                SAVE_AGAIN,
            )
            .at_offset(element.document().input_text().as_bytes(), element.range().start),
            Self::Json(object) => {
                Error::malformed(format_args!("{:.60} {problem}", object.to_string()), SAVE_AGAIN)
            }
        }
    }
}
