//! The survey of a table. Every row has as many fields as the next, so most remarks cannot be rows.

use std::{collections::HashSet, ops::Range};

use super::{Body, Line, Separator, labels, sample, separator::is_number, usual_width, words};
use crate::{Error, Legend, cells::resolver::Resolver};

/// Where a table's cells are.
pub(crate) struct Table {
    pub(crate) separator: Separator,
    pub(crate) rows: Range<usize>,
    /// How many fields of each row come before its cells.
    pub(crate) margin: usize,
}

pub(crate) fn of_table(text: &str, resolver: &mut Resolver<'_>) -> Result<Table, Error> {
    let ((separator, start), legend) = (Separator::of(text), resolver.legend());
    let mut body = Body::new(text, start);
    let lines = sample(text);
    body.refuse_code(&lines, &[['[', ']'], ['{', '}'], ['(', ')']], legend)?;
    let lines = lines.into_iter().filter(|line| line.offset >= start);
    let rows = lines.map(|line| Row::new(line, separator, legend)).filter(|row| row.filled > 0);
    let rows: Vec<Row> = rows.collect();
    let usual = Usual::of(&rows, separator);
    let mut rows = &rows[..];

    while let [rest @ .., last] = rows
        && !rest.is_empty()
        && usual.is_remark(last, false, &body)?
    {
        body.cut_below(last.line);
        rows = rest;
    }
    let mut has_labels = false;
    while let [first, rest @ ..] = rows
        && !rest.is_empty()
        && !has_labels
    {
        has_labels = are_labelled(first, rest, legend);
        let lines: Vec<Line> = rows.iter().take(3).map(|row| row.line).collect();
        let is_odd = first.fields.len() != usual.fields || usual.sparse == 1;
        let may_be_size = is_odd && first.used != usual.used && !has_labels;
        let count = match if may_be_size { body.size_lines(&lines, usual.used) } else { 0 } {
            0 if has_labels || usual.is_remark(first, true, &body)? => 1,
            0 => break,
            count => count,
        };
        body.cut_above(lines[count - 1]);
        rows = &rows[count..];
    }
    if has_labels {
        resolver.note("the first column is left out, as it labels the rows");
    } else {
        check_one_side(rows, &body, resolver)?;
    }
    let is_boxed = !rows.is_empty() && rows.iter().all(|row| separator.is_boxed(row.line.text));
    let margin = usize::from(has_labels) + usize::from(is_boxed);
    Ok(Table { separator, rows: body.finish(start, resolver), margin })
}

struct Row<'a> {
    line: Line<'a>,
    fields: Vec<&'a str>,
    /// How many fields there are up to the last that is not blank.
    used: usize,
    filled: usize,
    /// The fields that are neither numbers nor named.
    words: Vec<&'a str>,
}

impl<'a> Row<'a> {
    fn new(line: Line<'a>, separator: Separator, legend: &Legend) -> Self {
        let fields = separator.fields(line.text);
        let filled = || fields.iter().copied().filter(|field| !field.is_empty());
        let is_named = |field: &str| {
            legend.names(&field.into())
                || legend.names(&field.replace("\"\"", "\"").as_str().into())
        };
        // Quotes within a field are beyond this survey, but no remark is written with them.
        let is_word =
            |field: &&str| !is_number(field) && !is_named(field) && !field.contains("\"\"");
        Self {
            line,
            used: fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1),
            filled: filled().count(),
            words: filled().filter(is_word).collect(),
            fields,
        }
    }
}

/// What the rows of the table are like.
struct Usual<'a> {
    separator: Separator,
    fields: usize,
    used: usize,
    /// How many rows have no blank among their cells, and how many are as wide but do.
    full: usize,
    sparse: usize,
    /// Whether words are foreign to the table.
    is_numeric: bool,
    /// The words of its full rows.
    words: HashSet<&'a str>,
}

impl<'a> Usual<'a> {
    fn of(rows: &[Row<'a>], separator: Separator) -> Self {
        let weight = |row: &Row| match separator {
            _ if row.words.is_empty() => 2 * row.filled + 1,
            Separator::Spaces => 1,
            Separator::Mark(_) => row.filled,
        };
        let fields = usual_width(rows.iter().map(|row| (row.fields.len(), weight(row))));
        let wide = || rows.iter().filter(|row| row.fields.len() == fields);
        let first = wide().position(|row| row.words.is_empty());
        let mut from_first = wide().skip(first.unwrap_or(0)).skip_while(|row| row.words.is_empty());
        let is_numeric = first.is_some() && from_first.all(|row| !row.words.is_empty());
        let cells = || wide().filter(|row| !is_numeric || row.words.is_empty());
        let used = cells().map(|row| row.used).max().unwrap_or(0);
        let full = || cells().filter(|row| row.filled == used);
        Self {
            separator,
            fields,
            used,
            full: full().count(),
            sparse: cells().count() - full().count(),
            is_numeric,
            words: full().flat_map(|row| row.words.iter().copied()).collect(),
        }
    }

    /// Whether a row at the top or the bottom is a remark. It is an error if it may as well be cells.
    fn is_remark(&self, row: &Row<'_>, is_above: bool, body: &Body<'_>) -> Result<bool, Error> {
        let text = row.line.text;
        let is_wordy = words::is_prose(text);
        let is_all_words = row.words.len() == row.filled;
        let is_spaced = self.separator == Separator::Spaces;
        let is_text = if is_all_words {
            !row.words.iter().all(|word| word.replace(',', ".").parse::<f64>().is_ok())
        } else {
            is_wordy
                && (2 * row.words.len() >= row.filled
                    || is_spaced && words::is_writing(text) && row.fields.len() != self.fields)
        };
        if row.words.is_empty()
            || !is_text
            || row.words.iter().any(|word| self.words.contains(word))
        {
            return Ok(false);
        }
        let is_phrase =
            is_wordy && row.words.iter().any(|word| is_spaced || word.contains([' ', '=', ':']));
        let is_short = row.filled < self.used;
        let (is_sure, is_likely) = if row.fields.len() != self.fields {
            // A lone letter below the table is more likely a row that was cut short.
            (is_phrase || self.is_numeric && (is_above || is_wordy), is_above || is_wordy)
        } else if self.is_numeric {
            let stands_out = is_short && is_wordy && self.sparse == 0 && self.full > 1;
            (
                is_phrase && (is_short || is_spaced) || stands_out && (is_above || !is_all_words),
                is_above && is_all_words || is_phrase,
            )
        } else {
            (
                false,
                row.used == 1
                    && is_short
                    && (is_phrase || is_above && self.sparse == 1 && self.full > 1),
            )
        };
        if is_likely && !is_sure { Err(body.doubt_remark(row.line, is_above)) } else { Ok(is_sure) }
    }
}

/// Whether the table has labels both above and beside it, as pandas and R write them.
fn are_labelled(header: &Row<'_>, rows: &[Row<'_>], legend: &Legend) -> bool {
    let (index, width) = (index(rows), rows[0].fields.len());
    let columns = match header.fields.split_first() {
        _ if header.fields.len() + 1 == width => &header.fields[..],
        Some((corner, columns)) if header.fields.len() == width => {
            if is_number(corner) || !corner.is_empty() && legend.names(&(*corner).into()) {
                return false;
            }
            columns
        }
        _ => return false,
    };
    let is_heading = |word: &&str| {
        header.words.contains(word) && !rows.iter().any(|row| row.words.contains(word))
    };
    // Where blanks are cells, so may the corner be.
    let is_sparse = || rows.iter().any(|row| row.filled < width) && width < 4;
    labels::count_along(&index)
        && (labels::count_along(columns) && !is_sparse()
            || columns.len() > 1 && columns.iter().take(64).all(is_heading))
}

/// The first field of each row at the top.
fn index<'a>(rows: &[Row<'a>]) -> Vec<&'a str> {
    rows.iter().take(10).map(|row| row.fields[0]).collect()
}

/// A first row or column that counts may be labels or cells. It is taken for labels, and refused, if
/// it is long and brings values that the map has no other use for.
fn check_one_side(
    rows: &[Row<'_>],
    body: &Body<'_>,
    resolver: &mut Resolver<'_>,
) -> Result<(), Error> {
    let [first, below @ ..] = rows else { return Ok(()) };
    let (legend, header) = (resolver.legend(), &first.fields[..first.used]);
    let index = index(rows);
    let are_names = rows.iter().all(|row| row.words == row.fields[..1] && row.used > 1)
        && HashSet::<&&str>::from_iter(&index).len() == index.len();
    for (side, labels, is_labels) in [("row", header, false), ("column", &index[..], are_names)] {
        if below.len() < 2 || first.used < 2 || !(is_labels || labels::count_along(labels)) {
            continue;
        }
        let others: HashSet<&str> = match side {
            "row" => below.iter().flat_map(|row| &row.fields).copied().collect(),
            _ => rows.iter().flat_map(|row| &row.fields[1..]).copied().collect(),
        };
        let is_own = |label: &&&str| !others.contains(**label) && !legend.names(&(**label).into());
        let own = labels.iter().filter(is_own).count();
        let are_words = !labels.iter().any(|label| is_number(label));
        if own > 1
            && (labels.len() > 3 && others.len() < labels.len()
                || are_words && own > 2 && labels[0].len() > 1)
        {
            let (what, remedy) = match side {
                "row" => ("a header of column labels", "delete the line"),
                _ => ("a row with an index label", "delete the first column"),
            };
            return Err(body.doubt(first.line, what, remedy));
        } else if own > 0 && labels.len() > 2 {
            resolver.note(format!("the first {side} counts as labels do, but is read as cells"));
        }
    }
    Ok(())
}
