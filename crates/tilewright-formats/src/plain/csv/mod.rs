//! Tables, as spreadsheets and scripts save them.

mod fields;

use std::io::Write;

use ::csv::ByteRecord;
use tilewright::Grid;

use crate::{
    Error,
    cells::{
        resolver::Resolver,
        rows::{self, Rows},
    },
    plain::survey::{self, Separator},
};
use fields::Fields;

pub(crate) fn read(text: &str, resolver: &mut Resolver<'_>) -> Result<Grid, Error> {
    let found = survey::of_table(text, resolver)?;
    let (text, body) = (&text[..found.rows.end], &text[found.rows]);
    if body.bytes().filter(|&byte| byte == b'"').count() % 2 == 1 {
        let error = Error::malformed("a quote is never closed", "close it, or delete it");
        return Err(error.at_offset(text.as_bytes(), text.rfind('"').unwrap_or(0)));
    }
    let (fields, rows, margin) = (Fields::new(), Rows::default(), found.margin);
    let mut table = Table { resolver, fields, rows, margin, lines: Vec::new() };
    let mut add = |record: &ByteRecord, rest: &str| {
        let offset = text.len() - rest.trim_start_matches(['\r', '\n']).len();
        let is_below_remarks = body.len() < text.len();
        table
            .add(record, offset)
            .map_err(|error| if is_below_remarks { error.on_line(text, offset) } else { error })
    };
    let mut record = ByteRecord::new();
    if let Separator::Mark(mark) = found.separator {
        let mut reader = ::csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(mark)
            .from_reader(body.as_bytes());
        let broken = |error| Error::malformed(error, "save the table again as CSV");
        while reader.read_byte_record(&mut record).map_err(broken)? {
            add(&record, &body[record.position().map_or(0, |at| at.byte() as usize)..])?;
        }
    } else {
        let mut rest = body;
        for line in body.split_inclusive('\n') {
            record.clear();
            record.extend(line.split_ascii_whitespace().map(|field| field.trim_matches('"')));
            if !record.is_empty() {
                add(&record, rest)?;
            }
            rest = &rest[line.len()..];
        }
    }
    table.finish(text)
}

/// What a row of the file holds, beside its materials.
#[derive(Default)]
struct Line {
    offset: usize,
    fields: usize,
    /// Up to the last that is not blank.
    used: usize,
    filled: usize,
}

struct Table<'a, 'b> {
    resolver: &'a mut Resolver<'b>,
    fields: Fields,
    rows: Rows,
    margin: usize,
    lines: Vec<Line>,
}

impl Table<'_, '_> {
    fn add(&mut self, record: &ByteRecord, offset: usize) -> Result<(), Error> {
        if record.len() == 1 && record[0].trim_ascii().is_empty() && !record[0].is_empty() {
            return Ok(());
        }
        let mut line =
            Line { offset, fields: record.len().saturating_sub(self.margin), ..Line::default() };
        for (column, field) in record.iter().skip(self.margin).enumerate() {
            let coded = self.fields.code(field, self.resolver);
            let (material, is_filled) =
                coded.map_err(|e| e.at_cell(self.rows.len(), column + self.margin))?;
            self.rows.push(material)?;
            if is_filled {
                line.used = column + 1;
                line.filled += 1;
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
        let used = body.iter().map(|line| line.used).max().unwrap_or(0);
        if body.iter().any(|line| line.fields < used) {
            let usual = survey::usual_width(body.iter().map(|line| (line.fields, 1)));
            let odd = body.iter().position(|line| line.fields != usual).unwrap_or(0);
            let error = rows::ragged(body[odd].fields, usual);
            return Err(error
                .within(format_args!("row {}", start + odd + 1))
                .on_line(text, body[odd].offset));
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
