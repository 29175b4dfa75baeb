//! A rule's `pattern`, `legend` and `origin`.

use std::collections::BTreeMap;

use tilewright::decor::{Rules, Test};

use super::super::{
    Text,
    value::{Table, Value},
};
use crate::{
    Error,
    error::{Place, suggest},
};

const ANYTHING: char = '?';
const EMPTY: char = '.';

type Pattern = Vec<((i32, i32), Test)>;

/// Those of the project's materials.
pub(super) struct Names<'a>(pub(super) Vec<&'a str>);

impl Names<'_> {
    pub(super) fn material(&self, value: &Value<'_>) -> Result<String, Error> {
        let name = value.text()?;
        if self.0.contains(&name) {
            return Ok(name.to_owned());
        }
        let help = suggest(name, self.0.iter().copied());
        Err(value.place.error(format!("there is no material {name:?}; {help}")))
    }

    /// One name or a list of them, among which `.` is an empty cell.
    fn any_of(&self, value: &Value<'_>) -> Result<Test, Error> {
        let mut test = Test::default();
        for item in value.items() {
            match item.text()? {
                word @ ("." | "empty") if !self.0.contains(&word) => test.empty = true,
                _ => test.names.push(self.material(&item)?),
            }
        }
        if test == Test::default() {
            return Err(value.expected("at least one material, or \".\" for an empty cell"));
        }
        Ok(test)
    }

    /// What a character of the legend stands for. The layer that it names is added to `reads`.
    fn test(&self, value: &Value<'_>, reads: &mut Vec<Text>) -> Result<Test, Error> {
        if value.entries().is_none() {
            return self.any_of(value);
        }
        let table = value.table(&[&["is", "has", "not", "layer", "beyond"]])?;
        let mut test = match ["is", "has", "not"].map(|key| table.get(key)) {
            [Some(names), None, None] => self.any_of(&names)?,
            [None, Some(names), None] => {
                let mut test = self.any_of(&names)?;
                test.in_stack = true;
                test
            }
            [None, None, Some(opposite)] => !self.test(&opposite, reads)?,
            _ => return Err(value.expected("a table with just one of `is`, `has` and `not`")),
        };
        if let Some(layer) = table.optional("layer", Text::read)? {
            test.layer = Some(layer.text.clone());
            reads.push(layer);
        }
        test.beyond = table.optional("beyond", Value::boolean)?.or(test.beyond);
        Ok(test)
    }
}

/// The tests, and the other layers that they read.
pub(super) fn read(table: &Table<'_>, names: &Names<'_>) -> Result<(Pattern, Vec<Text>), Error> {
    let mut reads = Vec::new();
    let legend = table.optional("legend", |value| legend(value, names, &mut reads))?;
    let legend = legend.unwrap_or_default();
    let rows = rows(&table.require("pattern")?)?;

    let (width, height) = (rows[0].len() as u32, rows.len() as u32);
    let origin = table.optional("origin", |value| {
        let (x, y) = value.pair(|value| value.within(0..=u32::MAX))?;
        let inside =
            || format!("a cell of the pattern, from [0, 0] to [{}, {}]", width - 1, height - 1);
        (x < width && y < height).then_some((x, y)).ok_or_else(|| value.expected(inside()))
    })?;
    let (left, top) = origin.unwrap_or(((width - 1) / 2, (height - 1) / 2));

    let mut pattern = Vec::new();
    for (dy, row) in (-(top as i32)..).zip(rows) {
        for (dx, (character, place)) in (-(left as i32)..).zip(row) {
            let test = match (character, legend.get(&character)) {
                (ANYTHING, _) => continue,
                (EMPTY, _) => Test::empty(),
                (_, Some(test)) => test.clone(),
                (_, None) => {
                    return Err(place.error(format!(
                        "{character:?} is not in the rule's `legend`; add it, or write `?` for anything or `.` for an empty cell"
                    )));
                }
            };
            pattern.push(((dx, dy), test));
        }
    }
    Ok((pattern, reads))
}

fn legend(
    value: &Value<'_>,
    names: &Names<'_>,
    reads: &mut Vec<Text>,
) -> Result<BTreeMap<char, Test>, Error> {
    let entries = value.entries().ok_or_else(|| value.expected("a table: { W = \"wall\" }"))?;
    let entry = |(key, meaning): (Text, Value<'_>)| match key.text.parse::<char>() {
        Ok(ANYTHING | EMPTY) => {
            Err(key.error("`?` is always anything, and `.` an empty cell; use another character"))
        }
        Ok(' ') => {
            Err(key.error("a space is too easily lost from a pattern; use another character"))
        }
        Ok(character) => Ok((character, names.test(&meaning, reads)?)),
        Err(_) => Err(key.error("a legend's key is one character of the pattern; shorten it")),
    };
    entries.map(entry).collect()
}

/// The characters of a list of rows, or of one text of several lines, each with its place.
fn rows(value: &Value<'_>) -> Result<Vec<Vec<(char, Place)>>, Error> {
    const MOST: usize = Rules::MAX_PATTERN as usize;
    let too_large = || value.place.error("a pattern is at most 9 cells wide and 9 high");
    let mut rows: Vec<Vec<_>> = Vec::new();
    for item in value.items() {
        let (text, Place { document, span }) = (item.text()?, &item.place);
        let is_block = text.contains('\n');
        let lines = text.split('\n').map(|line| if is_block { line.trim() } else { line });
        let mut searched = span.start + 1;
        for line in lines.filter(|line| !is_block || !line.is_empty()) {
            let width = line.chars().count();
            if width > MOST || rows.len() == MOST {
                return Err(too_large());
            }
            // A row that is spelt with escapes is not found, and is then underlined as a whole.
            let start = document.text[searched..span.end].find(line).map(|at| searched + at);
            searched = start.map_or(searched, |start| start + line.len());
            let place = |at: usize, len: usize| Place {
                span: start.map_or(span.clone(), |start| start + at..start + at + len),
                ..item.place.clone()
            };
            if let Some(wanted) = rows.first().map(Vec::len).filter(|&wanted| wanted != width) {
                return Err(place(0, line.len()).error(format!(
                    "this row is {width} wide, but the first is {wanted}; fill the shorter with `?`"
                )));
            }
            rows.push(line.char_indices().map(|(at, it)| (it, place(at, it.len_utf8()))).collect());
        }
    }
    match rows.first() {
        Some(row) if !row.is_empty() => Ok(rows),
        _ => Err(value.expected("rows of at least one cell, such as [\"W\", \".\"]")),
    }
}
