//! The cells of an editor's layer, which come as a long run of numbers.

use std::collections::HashMap;

use atoi::FromRadix10Checked;
use tilewright::Rect;

use crate::{Error, cells::resolver::REMEMBERED, error::quote};

pub(crate) const SAVE_AGAIN: &str = "open the file in its editor and save it again";

/// Turns exactly one rectangle's worth of numbers into materials, growing as they arrive.
pub(crate) struct Cells<'a, T = u8> {
    area: Rect,
    cells: Vec<T>,
    known: &'a mut Known<T>,
    meaning: &'a mut dyn FnMut(u32) -> Result<T, Error>,
}

/// The material of each number met so far.
#[derive(Default)]
pub(crate) struct Known<T = u8> {
    small: Vec<Option<T>>,
    large: HashMap<u32, T>,
}

impl<'a, T: Copy> Cells<'a, T> {
    pub(crate) fn new(
        area: Rect,
        known: &'a mut Known<T>,
        meaning: &'a mut dyn FnMut(u32) -> Result<T, Error>,
    ) -> Self {
        Self { area, cells: Vec::new(), known, meaning }
    }

    #[inline]
    pub(crate) fn push(&mut self, number: u32) -> Result<(), Error> {
        if self.cells.len() as u64 == self.area.area() {
            return Err(self.miscount("more"));
        }
        let material = match self.known.small.get(number as usize) {
            Some(&Some(material)) => material,
            _ => self.learn(number)?,
        };
        self.cells.try_reserve(1).map_err(Error::too_large)?;
        self.cells.push(material);
        Ok(())
    }

    /// Takes numbers with commas between them, and perhaps one after them.
    pub(crate) fn push_list(&mut self, list: &str) -> Result<(), Error> {
        let (list, mut at) = (list.trim_ascii(), 0);
        while at < list.len() {
            let rest = &list.as_bytes()[at..];
            let (number, length) = match u32::from_radix_10_checked(rest) {
                (Some(number), length @ 1..) if rest.get(length) == Some(&b',') => (number, length),
                _ => self.first_field(&list[at..])?,
            };
            self.push(number)?;
            at += length + 1;
        }
        Ok(())
    }

    /// The number before the first comma, however it is spelt and spaced, and that field's length.
    fn first_field(&self, list: &str) -> Result<(u32, usize), Error> {
        let whole = list.split_once(',').map_or(list, |(first, _)| first);
        let field = whole.trim_ascii();
        let number = field.parse().ok().or_else(|| {
            crate::Symbol::parse(field).as_integer().and_then(|number| number.try_into().ok())
        });
        number.map(|number| (number, whole.len())).ok_or_else(|| {
            let cause = format!("{} is not a cell's number", quote(field));
            self.here(Error::malformed(cause, SAVE_AGAIN))
        })
    }

    pub(crate) fn finish(self) -> Result<Vec<T>, Error> {
        if self.cells.len() as u64 == self.area.area() {
            Ok(self.cells)
        } else {
            Err(self.miscount(self.cells.len()))
        }
    }

    #[cold]
    fn learn(&mut self, number: u32) -> Result<T, Error> {
        if let Some(&material) = self.known.large.get(&number) {
            return Ok(material);
        }
        let material = (self.meaning)(number).map_err(|error| self.here(error))?;
        let Known { small, large } = self.known;
        if number <= u16::MAX.into() {
            small.resize(small.len().max(number as usize + 1), None);
            small[number as usize] = Some(material);
        } else if large.len() < REMEMBERED {
            large.insert(number, material);
        }
        Ok(material)
    }

    /// Names the next cell by the coordinates that the editor shows.
    fn here(&self, error: Error) -> Error {
        let (index, width) = (self.cells.len() as i64, i64::from(self.area.width.max(1)));
        let (x, y) =
            (i64::from(self.area.x) + index % width, i64::from(self.area.y) + index / width);
        if x < 0 || y < 0 {
            return error.within(format_args!("cell {x},{y}"));
        }
        error.within(format_args!("row {}, column {} (cell {x},{y})", y + 1, x + 1))
    }

    fn miscount(&self, found: impl std::fmt::Display) -> Error {
        let Rect { width, height, .. } = self.area;
        let cause = format!("{width}x{height} cells are declared, but the data holds {found}");
        Error::malformed(cause, SAVE_AGAIN)
    }
}

/// What lies between the brackets of a JSON array.
pub(crate) fn array_items(json: &str) -> Option<&str> {
    json.strip_prefix('[')?.strip_suffix(']')
}
