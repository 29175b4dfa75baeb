//! TOML values that know where they stand, so that any complaint can be underlined.

use std::{ops::RangeInclusive, sync::Arc};

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::Text;
use crate::{
    Error,
    error::{Place, suggest},
};

#[derive(Clone)]
pub(super) struct Value<'a> {
    pub(super) place: Place,
    value: &'a DeValue<'a>,
}

/// A table whose keys have been checked.
pub(super) struct Table<'a> {
    pub(super) place: Place,
    entries: &'a DeTable<'a>,
}

impl<'a> Value<'a> {
    pub(super) fn new(place: Place, value: &'a DeValue<'a>) -> Self {
        Self { place, value }
    }

    fn inside(outer: &Place, value: &'a Spanned<DeValue<'a>>) -> Self {
        Self::new(
            Place { document: Arc::clone(&outer.document), span: value.span() },
            value.get_ref(),
        )
    }

    pub(super) fn expected(&self, what: impl std::fmt::Display) -> Error {
        self.place.error(format!("this must be {what}"))
    }

    pub(super) fn text(&self) -> Result<&'a str, Error> {
        self.value.as_str().ok_or_else(|| self.expected("text in quotes"))
    }

    /// One of a few words, in any letter case, as its position among them.
    pub(super) fn choice(&self, words: &[&str]) -> Result<usize, Error> {
        let word = self.text()?;
        let found = words.iter().position(|other| other.eq_ignore_ascii_case(word));
        found.ok_or_else(|| {
            self.place.error(format!(
                "{word:?} is not known here; {}",
                suggest(word, words.iter().copied())
            ))
        })
    }

    pub(super) fn boolean(&self) -> Result<bool, Error> {
        self.value.as_bool().ok_or_else(|| self.expected("true or false, without quotes"))
    }

    /// Any number with nothing after the point.
    pub(super) fn integer(&self) -> Option<i128> {
        match self.value {
            DeValue::Integer(integer) => {
                i128::from_str_radix(integer.as_str(), integer.radix()).ok()
            }
            _ => self.number().filter(|number| number.fract() == 0.0).map(|number| number as i128),
        }
    }

    pub(super) fn number(&self) -> Option<f64> {
        match self.value {
            DeValue::Float(float) => float.as_str().parse().ok(),
            DeValue::Integer(_) => self.integer().map(|integer| integer as f64),
            _ => None,
        }
    }

    pub(super) fn within(&self, range: RangeInclusive<u32>) -> Result<u32, Error> {
        let number = self.integer().and_then(|integer| u32::try_from(integer).ok());
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            self.expected(format_args!("a whole number from {} to {}", range.start(), range.end()))
        })
    }

    pub(super) fn is_list(&self) -> bool {
        matches!(self.value, DeValue::Array(_))
    }

    /// The items of a list. A lone value counts as a list of one.
    pub(super) fn items(&self) -> Vec<Self> {
        match self.value {
            DeValue::Array(items) => {
                items.iter().map(|item| Self::inside(&self.place, item)).collect()
            }
            _ => vec![self.clone()],
        }
    }

    /// Reads each of the [`items`](Self::items).
    pub(super) fn each<T>(
        &self,
        read: impl FnMut(&Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        self.items().iter().map(read).collect()
    }

    /// `[x, y]`, or one value for both.
    pub(super) fn pair<T>(
        &self,
        read: impl Fn(&Self) -> Result<T, Error>,
    ) -> Result<(T, T), Error> {
        match self.items().as_slice() {
            [both] => Ok((read(both)?, read(both)?)),
            [x, y] => Ok((read(x)?, read(y)?)),
            _ => Err(self.expected("one value, or two: [x, y]")),
        }
    }

    /// Looks at one key of a table before its others are checked.
    pub(super) fn peek(&self, key: &str) -> Option<Self> {
        self.value.get(key).map(|value| Self::inside(&self.place, value))
    }

    /// The keys and values of a table whose keys are the author's own.
    pub(super) fn entries(&self) -> Option<impl Iterator<Item = (Text, Self)>> {
        Some(self.value.as_table()?.iter().map(|(key, value)| {
            let place = Some(Place { span: key.span(), ..self.place.clone() });
            (Text { text: key.get_ref().to_string(), place }, Self::inside(&self.place, value))
        }))
    }

    /// A table that may have any of the keys in `groups`, and no other.
    pub(super) fn table(&self, groups: &[&[&str]]) -> Result<Table<'a>, Error> {
        let entries =
            self.value.as_table().ok_or_else(|| self.expected("a table: { key = value }"))?;
        let known = groups.concat();
        let unknown = entries.keys().filter(|key| !known.contains(&key.get_ref().as_ref()));
        match unknown.min_by_key(|key| key.span().start) {
            None => Ok(Table { place: self.place.clone(), entries }),
            Some(key) => {
                let (place, key) =
                    (Place { span: key.span(), ..self.place.clone() }, key.get_ref());
                Err(place.error(format!("there is no key {key:?} here; {}", suggest(key, known))))
            }
        }
    }
}

impl<'a> Table<'a> {
    pub(super) fn get(&self, key: &str) -> Option<Value<'a>> {
        self.entries.get(key).map(|value| Value::inside(&self.place, value))
    }

    pub(super) fn require(&self, key: &str) -> Result<Value<'a>, Error> {
        self.get(key).ok_or_else(|| self.place.error(format!("this has no `{key}`; add one")))
    }

    pub(super) fn optional<T>(
        &self,
        key: &str,
        read: impl FnOnce(&Value<'a>) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        self.get(key).as_ref().map(read).transpose()
    }

    /// Reads each item under `key`; none if it is absent.
    pub(super) fn list<T>(
        &self,
        key: &str,
        read: impl FnMut(&Value<'a>) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        Ok(self.optional(key, |value| value.each(read))?.unwrap_or_default())
    }
}
