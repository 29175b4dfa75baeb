//! Maps with a character for each cell.

use std::{collections::HashMap, io::Write, ops::Range};

use tilewright::Grid;
use unicode_segmentation::UnicodeSegmentation;

use crate::{
    Error, Symbol,
    cells::{
        resolver::{REMEMBERED, Resolver},
        rows::{self, Rows},
    },
    plain::survey,
};

/// Where a row lies in the text, without its line end.
pub(crate) type Line = Range<usize>;

pub(crate) fn read(mut text: String, resolver: &mut Resolver<'_>) -> Result<Grid, Error> {
    let body = survey::of_characters(&text, resolver)?;
    text.truncate(body.end);
    let mut lines = lines(&text, body.start)?;
    if body.start == 0 && lines.first().is_some_and(|first| first.start > 0) {
        resolver.note("blank lines above the map are left out");
    }
    trim_stray_spaces(&text, &mut lines, resolver);
    read_lines(text, &lines, resolver)
}

/// The lines from `start` on, but for empty ones before and after the rest.
pub(crate) fn lines(text: &str, start: usize) -> Result<Vec<Line>, Error> {
    let body = text[start..].trim_start_matches(['\r', '\n']);
    let mut start = text.len() - body.len();
    let (base, body) = (start, body.trim_end_matches(['\r', '\n']).as_bytes());
    let mut lines = Vec::new();
    for end in memchr::memchr_iter(b'\n', body).chain([body.len()]).map(|end| base + end) {
        lines.push(start..start + text[start..end].trim_end_matches('\r').len());
        rows::check_size(1, lines.len())?;
        start = end + 1;
    }
    Ok(lines)
}

/// In a map that spells empty cells as dots, spaces that only ever end lines are not cells.
fn trim_stray_spaces(text: &str, lines: &mut Vec<Line>, resolver: &Resolver<'_>) {
    let trimmed = |line: &Line| text[line.clone()].trim_end_matches([' ', '\t']);
    let are_stray = lines.iter().any(|line| trimmed(line).len() < line.len())
        && ['.', '0'].into_iter().any(|dot| text.contains(dot) && !resolver.is_named(&dot.into()))
        && !lines.iter().any(|line| trimmed(line).contains(' '))
        && !resolver.is_named(&' '.into());
    if are_stray {
        lines.iter_mut().for_each(|line| line.end = line.start + trimmed(line).len());
        while lines.pop_if(|line| Line::is_empty(line)).is_some() {}
        lines.drain(..lines.iter().take_while(|line| Line::is_empty(line)).count());
    }
}

/// Codes each character, and pads short rows.
pub(crate) fn read_lines(
    text: String,
    lines: &[Line],
    resolver: &mut Resolver<'_>,
) -> Result<Grid, Error> {
    let above = lines.first().map_or(0, |first| text[..first.start].matches('\n').count());
    let place = |error: Error, row: usize, column: usize| {
        let error = error.at_cell(row, column);
        if above == 0 { error } else { error.within(format_args!("line {}", above + row + 1)) }
    };
    if text.is_ascii() {
        read_ascii(text.into_bytes(), lines, resolver, place)
    } else {
        read_unicode(&text, lines, resolver, place)
    }
}

/// One table look-up a cell. Rows of equal length are packed into the buffer they came in.
fn read_ascii(
    mut bytes: Vec<u8>,
    lines: &[Line],
    resolver: &mut Resolver<'_>,
    place: impl Fn(Error, usize, usize) -> Error,
) -> Result<Grid, Error> {
    let width = lines.iter().map(Line::len).max().unwrap_or(0);
    rows::check_map_size(width, lines.len())?;
    let is_ragged = lines.iter().any(|line| line.len() < width);
    let mut padded = is_ragged.then(|| rows::empty_grid(width, lines.len())).transpose()?;
    let mut table = AsciiTable::new();
    let mut scratch = vec![0; width];

    for (row, line) in lines.iter().enumerate() {
        let (source, coded) = (&bytes[line.clone()], &mut scratch[..line.len()]);
        if !table.translate(source, coded) {
            for (column, &byte) in source.iter().enumerate() {
                table.learn(byte, resolver).map_err(|error| place(error, row, column))?;
            }
            table.translate(source, coded);
        }
        let target = padded.as_mut().map_or(&mut bytes[..], Grid::as_mut_slice);
        target[row * width..][..coded.len()].copy_from_slice(coded);
    }
    bytes.truncate(width * lines.len());
    padded.map_or_else(|| rows::grid_of(bytes, width, lines.len()), Ok)
}

/// The material of each ASCII character met so far.
struct AsciiTable([u16; 256]);

impl AsciiTable {
    const UNKNOWN: u16 = 256;

    fn new() -> Self {
        Self([Self::UNKNOWN; 256])
    }

    /// Whether every character was known.
    fn translate(&self, source: &[u8], coded: &mut [u8]) -> bool {
        let mut all = 0;
        for (&byte, cell) in source.iter().zip(coded) {
            let entry = self.0[usize::from(byte)];
            all |= entry;
            *cell = entry as u8;
        }
        all < Self::UNKNOWN
    }

    fn learn(&mut self, byte: u8, resolver: &mut Resolver<'_>) -> Result<(), Error> {
        let entry = &mut self.0[usize::from(byte)];
        if *entry == Self::UNKNOWN {
            *entry = code(char::from(byte).encode_utf8(&mut [0; 4]), resolver)?.into();
        }
        Ok(())
    }
}

/// A cell is what a reader sees as one character, such as an emoji made of several code points.
fn read_unicode(
    text: &str,
    lines: &[Line],
    resolver: &mut Resolver<'_>,
    place: impl Fn(Error, usize, usize) -> Error,
) -> Result<Grid, Error> {
    let mut known = HashMap::new();
    let mut rows = Rows::default();
    for (row, line) in lines.iter().enumerate() {
        for (column, cell) in text[line.clone()].graphemes(true).enumerate() {
            let material = match known.get(cell) {
                Some(&material) => material,
                None => code(cell, resolver).map_err(|error| place(error, row, column))?,
            };
            if known.len() < REMEMBERED {
                known.entry(cell).or_insert(material);
            }
            rows.push(material)?;
        }
        rows.end_row()?;
    }
    rows.into_grid()
}

fn code(cell: &str, resolver: &mut Resolver<'_>) -> Result<u8, Error> {
    match cell {
        "\t" => Err(Error::malformed(
            "a tab has no fixed width",
            "use spaces, or name the file .tsv if it is a table",
        )),
        // Web pages and word processors put this where a space was typed.
        "\u{a0}" => resolver.material(&' '.into()),
        _ if is_one_cell(cell) => resolver.material(&Symbol::parse(cell)),
        _ => Err(Error::malformed(
            format_args!("{cell:?} is an invisible character, not a cell"),
            "delete it, or check that this file is a map",
        )),
    }
}

pub(crate) fn is_one_cell(text: &str) -> bool {
    let is_invisible = |c: char| c.is_control() || matches!(c, '\u{feff}' | '\u{200b}');
    text.graphemes(true).count() == 1 && !text.contains(is_invisible)
}

pub(crate) fn write(grid: &Grid, spellings: &[String], out: &mut dyn Write) -> Result<(), Error> {
    crate::plain::writer::write_rows(grid, spellings, ["", "", "\n", "\n"], out)
}
