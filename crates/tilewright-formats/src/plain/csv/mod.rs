//! Tables, as spreadsheets and scripts save them.

mod fields;

use std::{collections::HashMap, io::Write};

use tilewright::Grid;

use crate::{
    Error, Symbol,
    cells::{
        resolver::Resolver,
        rows::{self, Rows},
    },
};
use fields::{Content, Fields};

const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];

pub(crate) fn read(text: &str, resolver: &mut Resolver<'_>) -> Result<Grid, Error> {
    let (separator, body) = separator(text);
    if body.bytes().filter(|&byte| byte == b'"').count() % 2 == 1 {
        let error = Error::malformed("a quote is never closed", "close it, or delete it");
        return Err(error.at_offset(text.as_bytes(), text.rfind('"').unwrap_or(0)));
    }
    let mut reader = ::csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(body.as_bytes());
    let mut table =
        Table { resolver, fields: Fields::new(), rows: Rows::default(), lines: Vec::new() };
    let mut record = ::csv::ByteRecord::new();
    let broken = |error| Error::malformed(error, "save the table again as CSV");
    while reader.read_byte_record(&mut record).map_err(broken)? {
        let after_last = &body[record.position().map_or(0, |at| at.byte() as usize)..];
        table.add(&record, text.len() - after_last.trim_start_matches(['\r', '\n']).len())?;
    }
    table.finish(text)
}

/// The separator that Excel's `sep=` line names, or else the one in the last rows.
fn separator(text: &str) -> (u8, &str) {
    if let [b's', b'e', b'p', b'=', separator, b'\r' | b'\n', ..] = *text.as_bytes() {
        return (separator, &text[5..]);
    }
    let rows = || text.lines().rev().filter(|line| !line.trim().is_empty()).take(8);
    let last = rows().find(|line| line.contains(SEPARATORS)).or(rows().next()).unwrap_or("");
    let unquoted = || last.split('"').step_by(2);
    let found = SEPARATORS.into_iter().find(|&mark| {
        // A tab beside a comma is only padding.
        let is_padding =
            |part: &str| mark == '\t' && (part.contains(",\t") || part.contains(";\t"));
        unquoted().any(|part| part.trim_end_matches(' ').contains(mark))
            && !unquoted().any(is_padding)
    });
    let is_spaced = || {
        last.trim().contains(' ')
            && last.split(' ').all(|f| Symbol::parse(f).as_integer().is_some())
    };
    (found.map_or_else(|| if is_spaced() { b' ' } else { b',' }, |mark| mark as u8), text)
}

/// What a row of the file holds, beside its materials.
#[derive(Default)]
struct Line {
    offset: usize,
    fields: usize,
    /// Up to the last that is not blank.
    used: usize,
    filled: usize,
    numbers: usize,
    words: usize,
    phrases: usize,
}

struct Table<'a, 'b> {
    resolver: &'a mut Resolver<'b>,
    fields: Fields,
    rows: Rows,
    lines: Vec<Line>,
}

impl Table<'_, '_> {
    fn add(&mut self, record: &::csv::ByteRecord, offset: usize) -> Result<(), Error> {
        if record.len() == 1 && record[0].trim_ascii().is_empty() && !record[0].is_empty() {
            return Ok(());
        }
        let mut line = Line { offset, fields: record.len(), ..Line::default() };
        for (column, field) in record.iter().enumerate() {
            let coded = self.fields.code(field, self.resolver);
            let (material, content) = coded.map_err(|e| e.at_cell(self.rows.len(), column))?;
            self.rows.push(material)?;
            if content != Content::Blank {
                line.used = column + 1;
                line.filled += 1;
                line.numbers += usize::from(content == Content::Number);
                line.words += usize::from(matches!(content, Content::Word | Content::Phrase));
                line.phrases += usize::from(content == Content::Phrase);
            }
        }
        self.lines.push(line);
        self.rows.end_row()
    }

    fn finish(self, text: &str) -> Result<Grid, Error> {
        let Self { resolver, rows, lines, .. } = self;
        let start = lines.iter().position(|line| line.filled > 0).unwrap_or(0);
        let end = lines.iter().rposition(|line| line.filled > 0).map_or(lines.len(), |at| at + 1);
        let body = &lines[start..end];
        let on_line = |error: Error, line: &Line| {
            error.within(format_args!("line {}", text[..line.offset].matches('\n').count() + 1))
        };
        if let Some(line) = title(body) {
            let first = text[line.offset..].lines().next().unwrap_or("");
            return Err(on_line(rows::title(first.trim_end_matches([',', ';', '\t'])), line));
        }
        let used = body.iter().map(|line| line.used).max().unwrap_or(0);
        if body.iter().any(|line| line.fields < used) {
            let usual = commonest(body.iter().map(|line| line.fields));
            let odd = body.iter().position(|line| line.fields != usual).unwrap_or(0);
            let error = rows::ragged(body[odd].fields, usual);
            return Err(on_line(error.within(format_args!("row {}", start + odd + 1)), &body[odd]));
        }

        // Where blanks are how the map spells empty cells, a blank border is part of it.
        let width = body.iter().map(|line| line.fields).min().unwrap_or(0);
        if used == 0 || body.iter().any(|line| line.filled < used) {
            if used > 0 && (used < width || body.len() < lines.len()) {
                resolver.note(
                    "blank rows or columns at the border are cells, as the table has other blanks",
                );
            }
            return rows.crop(0..lines.len(), width);
        }
        if body.len() < lines.len() {
            resolver.note("blank rows above or below the table are left out");
        }
        if used < width {
            resolver.note("blank columns after the table are left out");
        }
        rows.crop(start..end, used)
    }
}

/// The first row, if it is words above a table of numbers, or a lone word or phrase above rows
/// that are unlike it.
fn title(lines: &[Line]) -> Option<&Line> {
    let (first, last) = (lines.first()?, lines.last()?);
    let heading = lines.iter().rposition(|line| line.words > 0)? + 1;
    let tops_numbers = heading < lines.len()
        && last.numbers > 0
        && lines[..heading].iter().all(|line| line.numbers == 0);
    let tops_full_rows = lines.len() > 2 && lines[1..].iter().all(|line| line.filled == last.used);
    let stands_alone = first.used == 1
        && (first.fields < last.fields
            || last.used > 1 && (tops_full_rows || first.phrases > last.phrases));
    (first.words > 0 && (tops_numbers || stands_alone)).then_some(first)
}

/// Of those that tie, the largest.
fn commonest(values: impl Iterator<Item = usize> + Clone) -> usize {
    let mut counts = HashMap::new();
    values.clone().for_each(|value| *counts.entry(value).or_insert(0) += 1);
    values.max_by_key(|value| (counts[value], *value)).unwrap_or(0)
}

pub(crate) fn write(
    grid: &Grid,
    spellings: &[String],
    separator: &str,
    out: &mut dyn Write,
) -> Result<(), Error> {
    let field = |spelling: &String| {
        let needs_quotes = spelling.contains(['"', ',', ';', '|', '\t', '\r', '\n']);
        if needs_quotes {
            format!("\"{}\"", spelling.replace('"', "\"\""))
        } else {
            spelling.clone()
        }
    };
    let fields: Vec<String> = spellings.iter().map(field).collect();
    crate::plain::writer::write_rows(grid, &fields, ["", separator, "\n", "\n"], out)
}
