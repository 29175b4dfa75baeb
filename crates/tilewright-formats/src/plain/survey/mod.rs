//! Is this a grid of cells? The one judgement of which lines of a hand-made file are its map.
//!
//! A line is a *remark* if it reads as words and is unlike the rows round it: a title, a legend, a
//! comment. Sizes and labels are known by their arithmetic: they give the grid's size, or count
//! along it. What could not be a row is left out, with a note. What could be either is an error that
//! quotes it, as a guess would lose cells or invent them. A value that the caller has named is
//! always a cell.
//!
//! Only the lines near each end of a long file are looked at, so the cost does not grow with the map.

mod characters;
mod labels;
mod separator;
mod table;
mod words;

use std::{collections::BTreeMap, ops::Range};

use tilewright::advice::{Phrase, Setting};

pub(crate) use self::{
    characters::{holds_characters, of_characters},
    separator::{Separator, holds_table},
    table::of_table,
};
use crate::{Error, Legend, cells::resolver::Resolver, error::quote};

/// A line that is not blank.
#[derive(Clone, Copy)]
struct Line<'a> {
    offset: usize,
    text: &'a str,
}

/// The lines near each end of `text`, which are all those of a small map.
fn sample(text: &str) -> Vec<Line<'_>> {
    fn near<'a>(lines: impl Iterator<Item = &'a str>) -> impl Iterator<Item = &'a str> {
        let (mut count, mut bytes) = (0, 0);
        lines.filter(|line| !line.trim().is_empty()).take_while(move |line| {
            (count, bytes) = (count + 1, bytes + line.len());
            count <= 12 || bytes <= 8 << 10
        })
    }
    let line = |line| Line { offset: str::as_ptr(line).addr() - text.as_ptr().addr(), text: line };
    let mut lines: Vec<Line> =
        near(text.lines()).chain(near(text.lines().rev())).map(line).collect();
    lines.sort_by_key(|line| line.offset);
    lines.dedup_by_key(|line| line.offset);
    lines
}

/// The part of a file that is still taken for cells.
struct Body<'a> {
    text: &'a str,
    range: Range<usize>,
}

impl<'a> Body<'a> {
    fn new(text: &'a str, start: usize) -> Self {
        Self { text, range: start..text.len() }
    }

    fn cut_above(&mut self, line: Line<'_>) {
        let rest = &self.text[line.offset..];
        self.range.start = line.offset + rest.find('\n').map_or(rest.len(), |end| end + 1);
    }

    fn cut_below(&mut self, line: Line<'_>) {
        self.range.end = line.offset;
    }

    /// How many lines that are not blank lie between `line` and the end.
    fn height_below(&self, line: Line<'_>) -> usize {
        let below = self.text[line.offset..self.range.end].lines().skip(1);
        below.filter(|line| !line.trim().is_empty()).count()
    }

    /// How many of the first `lines` give the size of the rest, whose `width` is known.
    fn size_lines(&self, lines: &[Line<'_>], width: usize) -> usize {
        let gives_size = |&count: &usize| {
            let numbers = lines[..count].iter().map(|line| words::numbers(line.text));
            let numbers = numbers.collect::<Option<Vec<_>>>().unwrap_or_default().concat();
            numbers.len() == 2 && {
                let height = self.height_below(lines[count - 1]);
                numbers == [width, height] || numbers == [height, width]
            }
        };
        (1..lines.len().min(3)).find(gives_size).unwrap_or(0)
    }

    /// Refuses rows that were pasted from a program, each in one of these `pairs` of marks.
    fn refuse_code(
        &self,
        lines: &[Line<'_>],
        pairs: &[[char; 2]],
        legend: &Legend,
    ) -> Result<(), Error> {
        let is_wrapped = |line: &&Line<'_>| {
            let item = line.text.trim().strip_suffix(',').unwrap_or_default().trim_end();
            pairs.iter().any(|&[open, close]| {
                let inside = item.strip_prefix(open).and_then(|it| it.strip_suffix(close));
                inside.is_some_and(|it| !it.contains([open, close])) && !legend.names(&open.into())
            })
        };
        let wrapped = Vec::from_iter(lines.iter().filter(is_wrapped));
        match wrapped.first().filter(|_| 2 * wrapped.len() >= lines.len()) {
            Some(&&line) => {
                Err(self.doubt(line, "a line of a program", "delete the marks round each row"))
            }
            None => Ok(()),
        }
    }

    /// Says what was left out of the text from `start` on, and gives what remains.
    fn finish(self, start: usize, resolver: &mut Resolver<'_>) -> Range<usize> {
        let (above, below) = (&self.text[start..self.range.start], &self.text[self.range.end..]);
        for (part, side) in [(above, "above"), (below, "below")] {
            let mut lines = part.lines().map(shown).filter(|line| !line.is_empty());
            let Some(first) = lines.next().map(quote) else { continue };
            resolver.note(match lines.count() {
                0 => format!("{first} {side} the map is left out"),
                more => format!("{} lines {side} the map are left out, from {first}", more + 1),
            });
        }
        self.range
    }

    /// The error for a line that may be cells, but looks like `what`.
    fn doubt(&self, line: Line<'_>, what: &str, remedy: &str) -> Error {
        let cause = format!("{} looks like {what}, not cells", quote(shown(line.text)));
        let names = "name its values in {}, {} or a project's `symbols`";
        Error::malformed(cause, remedy)
            .or(Phrase::new(names, [Setting::Sheet, Setting::Empty]))
            .on_line(self.text, line.offset)
    }

    fn doubt_remark(&self, line: Line<'_>, is_above: bool) -> Error {
        let what = if is_above { "a title or heading" } else { "a legend or a remark" };
        self.doubt(line, what, "delete the line")
    }
}

/// Without the blank fields that a spreadsheet pads it with.
fn shown(line: &str) -> &str {
    line.trim_end_matches([',', ';', '\t', ' ']).trim_start()
}

/// The width with the most weight behind it. Of those that tie, the largest.
pub(crate) fn usual_width(weighted: impl Iterator<Item = (usize, usize)>) -> usize {
    let mut totals = BTreeMap::new();
    weighted.for_each(|(width, weight)| *totals.entry(width).or_insert(0) += weight);
    totals.into_iter().max_by_key(|&(_, total)| total).map_or(0, |(width, _)| width)
}
