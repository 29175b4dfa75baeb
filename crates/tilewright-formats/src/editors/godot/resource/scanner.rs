//! Finding where keys and values end.

use super::{Entry, Value};
use crate::{Error, ErrorKind, cells::numbers::SAVE_AGAIN};

const MAX_DEPTH: usize = 128;

pub(super) struct Scanner<'a> {
    file: &'a str,
    at: usize,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(file: &'a str, at: usize) -> Self {
        Self { file, at }
    }

    pub(super) fn rest(&self) -> &'a str {
        &self.file[self.at..]
    }

    /// The next byte that is not a space or part of a comment.
    pub(super) fn peek(&mut self) -> Option<u8> {
        loop {
            self.take_until(|byte| byte > b' ');
            match self.next_byte() {
                Some(b';') => self.take_until(|byte| byte == b'\n'),
                next => return next,
            };
        }
    }

    /// Passes one byte of punctuation, and gives the place after it.
    pub(super) fn step(&mut self) -> usize {
        self.at += 1;
        self.at
    }

    /// A name or a number. It may be empty.
    pub(super) fn word(&mut self) -> &'a str {
        self.take_until(|byte| byte <= b' ' || b"\"()[]{},:;=".contains(&byte))
    }

    pub(super) fn entry(&mut self) -> Result<Entry<'a>, Error> {
        let start = self.at;
        let (key, end) = if self.next_byte() == Some(b'"') {
            (self.value()?.text()?, self.at)
        } else {
            let key = self.take_until(|byte| b"=\n".contains(&byte)).trim_end();
            (key.into(), start + key.len())
        };
        if key.is_empty() || self.peek() != Some(b'=') {
            return Err(self.fault("this is not `key = value`", start));
        }
        self.step();
        Ok(Entry { key, key_span: start..end, value: self.value()? })
    }

    pub(super) fn value(&mut self) -> Result<Value<'a>, Error> {
        self.peek();
        let start = self.at;
        // A word may stand alone, or lead the rest: `&"name"`, `Vector2(0, 1)`, `Array[int]([])`.
        let has_word = !self.word().is_empty();
        if has_word && self.next_byte() == Some(b'[') {
            self.skip_brackets()?;
        }
        match self.next_byte() {
            Some(b'"') => self.skip_string()?,
            Some(b'(' | b'[' | b'{') => self.skip_brackets()?,
            _ if has_word => {}
            _ => return Err(self.fault("a value is missing", start)),
        }
        Ok(Value::new(self.file, start..self.at))
    }

    fn skip_string(&mut self) -> Result<(), Error> {
        let bytes = self.file.as_bytes();
        let mut at = self.at + 1;
        while let Some(found) = bytes.get(at..).and_then(|rest| memchr::memchr2(b'"', b'\\', rest))
        {
            at += found;
            if bytes[at] == b'"' {
                self.at = at + 1;
                return Ok(());
            }
            at += 2;
        }
        Err(self.fault("this string is never closed", self.at))
    }

    fn skip_brackets(&mut self) -> Result<(), Error> {
        let start = self.at;
        let mut closers = Vec::new();
        loop {
            match self.peek() {
                Some(b'"') => {
                    self.skip_string()?;
                    continue;
                }
                Some(b'(') => closers.push(b')'),
                Some(b'[') => closers.push(b']'),
                Some(b'{') => closers.push(b'}'),
                Some(closer @ (b')' | b']' | b'}')) => {
                    if closers.pop() != Some(closer) {
                        return Err(self.fault("this bracket closes nothing", self.at));
                    }
                }
                Some(_) => {
                    self.take_until(|byte| b"\"()[]{};".contains(&byte));
                    continue;
                }
                None => return Err(self.fault("this bracket is never closed", start)),
            }
            if closers.len() > MAX_DEPTH {
                let cause = format!("values are nested more than {MAX_DEPTH} deep");
                let error = Error::new(ErrorKind::TooLarge, cause, "flatten that value");
                return Err(error.at_offset(self.file.as_bytes(), self.at));
            }
            self.step();
            if closers.is_empty() {
                return Ok(());
            }
        }
    }

    fn next_byte(&self) -> Option<u8> {
        self.file.as_bytes().get(self.at).copied()
    }

    /// `is_end` must hold for all of a character's bytes or for none.
    fn take_until(&mut self, is_end: impl Fn(u8) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.bytes().position(is_end).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn fault(&self, cause: &str, at: usize) -> Error {
        Error::malformed(cause, SAVE_AGAIN).at_offset(self.file.as_bytes(), at)
    }
}
