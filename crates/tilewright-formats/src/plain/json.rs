//! Maps as JSON: an array of rows, each an array of values or a string of characters.

use std::{fmt, io::Write};

use serde::de::{self, DeserializeSeed, Deserializer, SeqAccess, Visitor};
use tilewright::Grid;
use unicode_segmentation::UnicodeSegmentation;

use crate::{
    Error, Legend, MapKind, Symbol,
    cells::{
        resolver::Resolver,
        rows::{self, Rows},
    },
    json::syntax,
};

const SHAPE: &str = "write the map as an array of rows, such as [[1, 1], [0, 1]]";

pub(crate) fn read<'a>(
    text: &str,
    legend: &'a Legend,
    resolver: &mut Resolver<'a>,
) -> Result<Grid, Error> {
    let first_row = text.trim_start().strip_prefix('[').map(str::trim_start);
    let has_text_rows = first_row.is_some_and(|row| row.starts_with('"'));
    if has_text_rows {
        *resolver = Resolver::new(legend, MapKind::Text);
    }
    resolver.settle(|resolver| {
        let mut table = Table {
            resolver,
            rows: Rows::default(),
            small: [None; 257],
            has_text_rows,
            fault: None,
        };
        let mut parser = serde_json::Deserializer::from_str(text);
        let parsed =
            Part(&mut table, Depth::Map).deserialize(&mut parser).and_then(|()| parser.end());
        match (table.fault, parsed) {
            (Some(fault), _) => Err(fault),
            (None, Err(error)) => Err(syntax(&error, SHAPE)),
            (None, Ok(())) => table.rows.into_grid(),
        }
    })
}

struct Table<'a, 'b> {
    resolver: &'a mut Resolver<'b>,
    rows: Rows,
    /// The materials of -1 to 255, which are nearly all that maps use.
    small: [Option<u8>; 257],
    has_text_rows: bool,
    /// Our own error, which the parser's type cannot carry.
    fault: Option<Error>,
}

impl Table<'_, '_> {
    fn push(&mut self, symbol: &Symbol) -> Result<(), Error> {
        let index = symbol.as_integer().and_then(|n| usize::try_from(n.checked_add(1)?).ok());
        let coded = match index.and_then(|index| self.small.get_mut(index)) {
            Some(&mut Some(material)) => Ok(material),
            Some(slot) => {
                self.resolver.material(symbol).inspect(|&material| *slot = Some(material))
            }
            None => self.resolver.material(symbol),
        };
        self.rows.push(coded.map_err(|e| e.at_cell(self.rows.len(), self.rows.column()))?)
    }

    fn end_row(&mut self) -> Result<(), Error> {
        let (row, found) = (self.rows.len(), self.rows.column());
        if row > 0 && !self.has_text_rows && found != self.rows.row(0).len() {
            let error = rows::ragged(found, self.rows.row(0).len());
            return Err(error.within(format_args!("row {}", row + 1)));
        }
        self.rows.end_row()
    }

    fn attempt<E: de::Error>(
        &mut self,
        step: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), E> {
        step(self).map_err(|fault| {
            self.fault = Some(fault);
            E::custom("")
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Depth {
    Map,
    Row,
    Cell,
}

/// Reads one JSON value into the table.
struct Part<'t, 'a, 'b>(&'t mut Table<'a, 'b>, Depth);

impl Part<'_, '_, '_> {
    fn cell<E: de::Error>(self, symbol: Symbol, found: de::Unexpected<'_>) -> Result<(), E> {
        if self.1 != Depth::Cell {
            return Err(E::invalid_type(found, &self));
        }
        self.0.attempt(|table| table.push(&symbol))
    }
}

impl<'de> DeserializeSeed<'de> for Part<'_, '_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Part<'_, '_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.1 {
            Depth::Map => "an array of rows",
            Depth::Row => "a row like the first",
            Depth::Cell => "an integer or a word",
        })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let inner = match self.1 {
            Depth::Map => Depth::Row,
            Depth::Row if !self.0.has_text_rows => Depth::Cell,
            _ => return Err(de::Error::invalid_type(de::Unexpected::Seq, &self)),
        };
        while items.next_element_seed(Part(self.0, inner))?.is_some() {}
        if inner == Depth::Cell { self.0.attempt(Table::end_row) } else { Ok(()) }
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        if self.1 != Depth::Row || !self.0.has_text_rows {
            return self.cell(Symbol::parse(text.trim()), de::Unexpected::Str(text));
        }
        self.0.attempt(|table| {
            text.graphemes(true).try_for_each(|cell| table.push(&Symbol::parse(cell)))?;
            table.end_row()
        })
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<(), E> {
        self.cell(number.into(), de::Unexpected::Signed(number))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<(), E> {
        let too_large = |_| E::invalid_value(de::Unexpected::Unsigned(number), &"a smaller one");
        self.visit_i64(number.try_into().map_err(too_large)?)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<(), E> {
        if number.fract() != 0.0 || number.abs() > 9e15 {
            return Err(E::invalid_value(de::Unexpected::Float(number), &self));
        }
        self.visit_i64(number as i64)
    }

    fn visit_bool<E: de::Error>(self, filled: bool) -> Result<(), E> {
        self.cell(i64::from(filled).into(), de::Unexpected::Bool(filled))
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.cell(Symbol::parse(""), de::Unexpected::Unit)
    }
}

pub(crate) fn write(grid: &Grid, spellings: &[String], out: &mut dyn Write) -> Result<(), Error> {
    let value = |spelling: &String| match spelling.parse::<i64>() {
        Ok(_) => spelling.clone(),
        Err(_) => serde_json::Value::from(spelling.as_str()).to_string(),
    };
    let values: Vec<String> = spellings.iter().map(value).collect();
    crate::plain::writer::write_rows(grid, &values, ["[\n  [", ",", "],\n  [", "]\n]\n"], out)
}
