//! One value of a text resource, read as whatever the caller expects.

use std::{borrow::Cow, ops::Range, str::FromStr};

use super::Scanner;
use crate::{Error, cells::numbers::SAVE_AGAIN, error::quote};

#[derive(Clone, Copy)]
pub(in crate::editors::godot) struct Value<'a> {
    file: &'a str,
    start: usize,
    end: usize,
}

impl<'a> Value<'a> {
    pub(super) fn new(file: &'a str, span: Range<usize>) -> Self {
        Self { file, start: span.start, end: span.end }
    }

    pub(crate) fn span(self) -> Range<usize> {
        self.start..self.end
    }

    /// As it is written.
    pub(crate) fn raw(self) -> &'a str {
        &self.file[self.span()]
    }

    /// A number, or `true` or `false`.
    pub(crate) fn scalar<T: FromStr>(self) -> Result<T, Error> {
        self.raw().parse().map_err(|_| self.fault("does not suit its key"))
    }

    /// A string or a `&"name"`, with its escapes undone.
    pub(crate) fn text(self) -> Result<Cow<'a, str>, Error> {
        let quoted = self.raw().trim_start_matches(['&', '^']);
        let inside = quoted.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let inside = inside.ok_or_else(|| self.fault("is not a string"))?;
        Ok(if inside.contains('\\') { unescaped(inside).into() } else { inside.into() })
    }

    /// What is in the brackets of `name(…)`, if it is that.
    pub(crate) fn arguments(self, name: &str) -> Option<impl Iterator<Item = Self> + use<'a>> {
        self.raw().strip_prefix(name)?.strip_prefix('(')?;
        let mut scanner = Scanner::new(self.file, self.start + name.len() + 1);
        let mut is_broken = false;
        Some(std::iter::from_fn(move || {
            if scanner.peek() == Some(b',') {
                scanner.step();
            }
            if is_broken || scanner.peek() == Some(b')') {
                return None;
            }
            // A list that cannot be followed ends in itself, which suits no reader of one item.
            Some(scanner.value().inspect_err(|_| is_broken = true).unwrap_or(self))
        }))
    }

    /// What is in an array, or a dictionary's keys and values by turns, as far as they can be read.
    pub(crate) fn items(self) -> Vec<Self> {
        let mut scanner =
            Scanner::new(self.file, self.start + usize::from(self.raw().starts_with(['[', '{'])));
        let next = || {
            if matches!(scanner.peek()?, b',' | b':') {
                scanner.step();
            }
            scanner.value().ok().filter(|item| item.end < self.end)
        };
        std::iter::from_fn(next).collect()
    }

    /// What a dictionary has under a key.
    pub(crate) fn member(self, key: &str) -> Option<Self> {
        let items = self.items();
        let mut pairs = items.as_chunks().0.iter();
        pairs.find(|[name, _]| name.text().is_ok_and(|name| name == key)).map(|&[_, value]| value)
    }

    /// The two numbers of a `Vector2i`.
    pub(crate) fn pair<T: FromStr>(self) -> Result<(T, T), Error> {
        self.numbers("Vector2i").map(<(T, T)>::from)
    }

    /// The numbers in the brackets of `name(…)`.
    pub(crate) fn numbers<T: FromStr, const N: usize>(self, name: &str) -> Result<[T; N], Error> {
        let numbers =
            self.arguments(name).into_iter().flatten().take(N + 1).map(|it| it.raw().parse().ok());
        let numbers: Option<Vec<T>> = numbers.collect();
        numbers
            .and_then(|all| all.try_into().ok())
            .ok_or_else(|| self.fault(&format!("is not a fit {name}")))
    }

    /// A `Color`. What is brighter than white counts as white.
    pub(crate) fn colour(self) -> Result<[u8; 4], Error> {
        Ok(self.numbers("Color")?.map(|level: f64| (level * 255.0).round() as u8))
    }

    /// An error that quotes the value and gives its place.
    pub(crate) fn fault(self, problem: &str) -> Error {
        Error::malformed(format_args!("{} {problem}", quote(self.raw())), SAVE_AGAIN)
            .at_offset(self.file.as_bytes(), self.start)
    }
}

fn unescaped(written: &str) -> String {
    // In UTF-16, as two `\u` escapes may make one character.
    let mut units = Vec::new();
    let mut characters = written.chars();
    while let Some(mut character) = characters.next() {
        if character == '\\' {
            character = match characters.next().unwrap_or('\\') {
                'b' => '\u{8}',
                'f' => '\u{c}',
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                letter @ ('u' | 'U') => {
                    let digits = characters.by_ref().take(if letter == 'u' { 4 } else { 6 });
                    let code =
                        u32::from_str_radix(&String::from_iter(digits), 16).unwrap_or(0xfffd);
                    if let Ok(unit) = u16::try_from(code) {
                        units.push(unit);
                        continue;
                    }
                    char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)
                }
                itself => itself,
            };
        }
        units.extend_from_slice(character.encode_utf16(&mut [0; 2]));
    }
    String::from_utf16_lossy(&units)
}
