//! What parts the fields of a table, and whether a file is a table at all.

use super::{Line, sample, words};
use crate::{Legend, Symbol};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Separator {
    Mark(u8),
    /// Any number of them, as between numbers that are lined up in columns.
    Spaces,
}

impl Separator {
    /// The separator that Excel's `sep=` line names, or else the one that parts most lines well.
    /// Also gives where the table starts.
    pub(crate) fn of(text: &str) -> (Self, usize) {
        match *text.as_bytes() {
            [b's', b'e', b'p', b'=', mark, b'\r' | b'\n', ..] => (Self::Mark(mark), 5),
            _ => (Self::best(&sample(text)), 0),
        }
    }

    fn best(lines: &[Line<'_>]) -> Self {
        let starts = || lines.iter().map(|line| words::start(line.text));
        let score = |separator: Self| starts().map(|line| separator.fit(line)).sum::<usize>();
        // The last of equals wins.
        let marks = [b'|', b',', b';', b'\t'].map(Self::Mark);
        let best = [Self::Spaces].into_iter().chain(marks).max_by_key(|&it| score(it));
        let count = |line: &Line| line.text.split_ascii_whitespace().count();
        let are_spaced_words = || {
            lines.len() > 1
                && lines.iter().all(|line| {
                    count(line) > 2 && count(line) == count(&lines[0]) && !line.text.contains('"')
                })
        };
        match best.filter(|&best| score(best) > 0) {
            Some(best) => best,
            None if are_spaced_words() => Self::Spaces,
            None => Self::Mark(b','),
        }
    }

    /// 2 if it parts the line into numbers, 1 if it is a mark that parts it at all.
    fn fit(self, line: &str) -> usize {
        let fields = self.fields(line);
        // A tab beside a comma is only padding.
        let is_padding =
            self == Self::Mark(b'\t') && (line.contains(",\t") || line.contains(";\t"));
        if fields.len() < 2 || is_padding {
            return 0;
        }
        // The last field of a long line's start may be cut short.
        let whole = &fields[..fields.len() - usize::from(line.len() > 250)];
        let are_numbers = whole.iter().all(|field| field.is_empty() || is_number(field));
        if are_numbers { 2 } else { usize::from(self != Self::Spaces) }
    }

    /// Whether the line is drawn as in Markdown, with a bar before its first field.
    pub(crate) fn is_boxed(self, line: &str) -> bool {
        self == Self::Mark(b'|') && line.starts_with("| ") && line.trim_end().ends_with(" |")
    }

    /// The fields of a line, without the spaces and quotes round them.
    pub(super) fn fields(self, line: &str) -> Vec<&str> {
        let Self::Mark(mark) = self else { return line.split_ascii_whitespace().collect() };
        let line = if self.is_boxed(line) { line.trim_end().trim_matches('|') } else { line };
        let mut is_quoted = false;
        let fields = line.split(|character| {
            is_quoted ^= character == '"';
            character == char::from(mark) && !is_quoted
        });
        fields.map(|field| field.trim().trim_matches('"')).collect()
    }
}

pub(super) fn is_number(field: &str) -> bool {
    field.parse::<i64>().is_ok() || Symbol::parse(field).as_integer().is_some()
}

/// The separator, if a file that is not named as a table plainly is one.
///
/// Commas and spaces are fair characters for a text map, so they part fields only if the legend gives
/// them no meaning, and every line but the remarks is then a row of values.
pub(crate) fn holds_table(text: &str, is_named_text: bool, legend: &Legend) -> Option<Separator> {
    let (separator, start) = Separator::of(text);
    let mark = if let Separator::Mark(mark) = separator { char::from(mark) } else { ' ' };
    // Where a dot is a material, spaces are how empty cells are spelt.
    if legend.names(&mark.into()) || mark == ' ' && legend.names(&'.'.into()) {
        return None;
    }
    let row = |line: &Line<'_>| {
        let fields = separator.fields(line.text.trim_end_matches(mark));
        (fields.len() > 1, fields.iter().all(|it| it.is_empty() || is_number(it)))
    };
    let all = sample(text);
    let is_numeric =
        all.iter().any(|line| row(line) == (true, true) && words::numbers(line.text).is_none())
            || all.iter().filter(|line| row(line) == (true, true)).count() > 1;
    let is_remark = |line: &Line| {
        let is_apart = if is_numeric { !row(line).1 } else { !row(line).0 };
        let has_letters = line.text.contains(char::is_alphabetic);
        let is_heading = is_numeric && row(line).0 && has_letters && line.offset == all[0].offset;
        is_apart && (words::is_prose(line.text) || is_heading)
            || line.text.contains("---")
                && line.text.chars().all(|it| "-|:+ ".contains(it))
                && mark == '|'
    };
    let mut lines: Vec<&str> =
        all.iter().filter(|line| !is_remark(line)).map(|line| line.text).collect();
    let is_size = |line: &str| words::numbers(line).is_some();
    let size_lines = lines.iter().take_while(|line| is_size(line)).count();
    if size_lines <= 2 && lines.len() > size_lines + 1 {
        lines.drain(..size_lines);
    }
    let rows = Candidate {
        fields: lines.iter().map(|line| separator.fields(line.trim_end_matches(mark))).collect(),
        lines,
        mark,
    };
    let is_table = match separator {
        _ if start > 0 => true,
        _ if rows.lines.is_empty() => false,
        Separator::Spaces => rows.are_spaced(legend),
        Separator::Mark(_) => rows.are_marked(is_named_text),
    };
    is_table.then_some(separator)
}

/// The lines that would be a table's rows.
struct Candidate<'a> {
    lines: Vec<&'a str>,
    fields: Vec<Vec<&'a str>>,
    mark: char,
}

impl Candidate<'_> {
    fn values(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().flatten().copied()
    }

    fn are_even(&self) -> bool {
        self.fields.iter().all(|row| row.len() == self.fields[0].len())
    }

    fn are_words(&self) -> bool {
        self.lines.len() > 1
            && self.are_even()
            && self.values().all(is_name)
            && self.values().any(words::is_word)
    }

    fn are_marked(&self, is_named_text: bool) -> bool {
        let marks = |line: &str| line.matches(self.mark).count();
        let spread = self.lines.iter().map(|line| marks(line).abs_diff(marks(self.lines[0]))).max();
        let is_block = self.lines.iter().all(|line| line.len() == self.lines[0].len());
        let is_parted = self.lines.iter().all(|line| marks(line) > 0)
            && self.fields.iter().any(|row| row.len() > 1);
        let blanks = self.values().filter(|it| it.is_empty()).count();
        let are_numbers = self.values().all(|it| it.is_empty() || is_number(it));
        let are_characters = self.values().all(|it| it.chars().count() == 1)
            && self.lines.len() > 1
            && self.fields[0].len() > 2;
        let is_regular = spread <= Some(1);
        // The corner above the labels of rows is blank.
        let is_full =
            blanks <= usize::from(self.fields[0][0].is_empty() && self.fields[0].len() > 2);
        is_parted
            && (are_numbers && is_full && (is_regular || !is_block)
                || are_numbers
                    && spread == Some(0)
                    && (!is_block || self.mark == '\t' || self.lines[0].starts_with("| "))
                || is_regular && !is_named_text && self.values().all(is_name)
                || self.are_words()
                    && self.values().filter(|it| words::is_word(it)).count() > blanks
                || self.are_even() && are_characters && self.mark != '|')
    }

    fn are_spaced(&self, legend: &Legend) -> bool {
        if !self.values().all(is_number) {
            // Unlike a sentence, a map says the same few words again and again.
            let distinct = std::collections::HashSet::<&str>::from_iter(self.values()).len();
            return self.are_words()
                && 2 * distinct <= self.values().count()
                && self.values().all(words::is_word);
        }
        let is_run = |it: &str| it.len() > 1 && it.bytes().all(|digit| digit == it.as_bytes()[0]);
        let are_digits_named = |it: &str| {
            it.len() > 1
                && !legend.names(&it.into())
                && it.chars().all(|digit| legend.names(&digit.into()))
        };
        let are_parted = self.fields.iter().all(|row| row.len() > 1) && self.values().count() > 2;
        if !are_parted || self.values().any(are_digits_named) {
            return false;
        }
        // A map that spells empty cells with a number does not spell them with spaces too.
        let has_empties = self.values().any(|it| ["0", "-1"].contains(&it) || it.contains('.'));
        // `111 11` is a drawing, unless other numbers say otherwise.
        let is_drawing =
            self.values().any(is_run) && self.values().all(|it| it.len() == 1 || is_run(it));
        has_empties || self.are_even() && !is_drawing && self.are_lined_up()
    }

    /// Whether the fields have one space between them, or start or end in the same columns.
    fn are_lined_up(&self) -> bool {
        let edges = |row: usize, is_end: bool| {
            let line = self.lines[row].as_ptr().addr();
            self.fields[row]
                .iter()
                .map(move |it| it.as_ptr().addr() - line + if is_end { it.len() } else { 0 })
        };
        let line_up =
            |is_end| (1..self.lines.len()).all(|row| edges(row, is_end).eq(edges(0, is_end)));
        self.lines.iter().all(|line| !line.starts_with(' ') && !line.trim_end().contains("  "))
            || line_up(false)
            || line_up(true)
    }
}

fn is_name(field: &str) -> bool {
    is_number(field) || field.chars().all(|it| it.is_alphanumeric() || "_-".contains(it))
}
