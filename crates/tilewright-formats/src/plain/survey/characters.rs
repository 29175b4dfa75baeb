//! The survey of a map with a character for each cell. Short rows are padded there, so nearly any
//! line could be a row, and a remark is seldom sure enough to be left out.

use std::{collections::HashSet, ops::Range};

use super::{Body, Line, labels, sample, usual_width, words};
use crate::{Error, Legend, Symbol, cells::resolver::Resolver, error::quote};

/// Where the rows of cells lie in `text`.
pub(crate) fn of_characters(
    text: &str,
    resolver: &mut Resolver<'_>,
) -> Result<Range<usize>, Error> {
    let (lines, mut body) = (sample(text), Body::new(text, 0));
    body.refuse_code(
        &lines,
        &[['[', ']'], ['{', '}'], ['(', ')'], ['"', '"'], ['\'', '\'']],
        resolver.legend(),
    )?;
    let rows = Rows::among(&lines, resolver.legend());
    let is_row = |line: &Line| !rows.is_remark(line.text);
    let (Some(first), Some(last)) = (lines.iter().position(is_row), lines.iter().rposition(is_row))
    else {
        return lines.first().map_or(Ok(body.range.clone()), |&line| {
            Err(body.doubt(line, "writing", "check that this file is a map"))
        });
    };
    lines[..first].last().into_iter().for_each(|&line| body.cut_above(line));
    lines.get(last + 1).into_iter().for_each(|&line| body.cut_below(line));

    let kept = &lines[first..=last];
    let widest = kept.iter().skip(1).map(|line| width(line.text.trim_end())).max().unwrap_or(0);
    let size_lines = body.size_lines(kept, widest);
    let (size, rest) = kept.split_at(size_lines);
    let is_size = size.iter().any(|line| rows.has_own_character(line.text, rest));
    let kept = if is_size { rest } else { kept };
    size.last().filter(|_| is_size).into_iter().for_each(|&line| body.cut_above(line));

    let is_digits = |line: &Line| {
        line.text.len() == kept[0].text.len()
            && line.text.trim_end().bytes().all(|byte| byte.is_ascii_digit())
    };
    let are_only_digits = kept.len() > 1 && kept.iter().all(is_digits);
    if let Some(at) = lines.iter().position(|line| !is_row(line)).filter(|_| !are_only_digits) {
        return Err(body.doubt_remark(lines[at], at < first));
    }
    rows.check_labels(kept, &body)?;
    rows.note_oddities(kept, resolver);
    Ok(body.finish(0, resolver))
}

/// Whether a file that is named as a table has only even rows of characters, with no separator.
pub(crate) fn holds_characters(text: &str, legend: &Legend) -> bool {
    let lines = sample(text);
    let is_row = |line: &Line| {
        let symbol = Symbol::parse(line.text);
        width(line.text) == width(lines[0].text)
            && !line.text.contains([',', ';', '\t', '|', '"'])
            && symbol.as_word().is_some_and(|word| !words::has_word(word))
            && !legend.names(&symbol)
    };
    let is_drawn = |line: &Line| !line.text.contains(char::is_alphanumeric);
    lines.len() > 1
        && lines.iter().all(is_row)
        && width(lines[0].text) > 2
        && lines.iter().any(is_drawn)
}

fn width(line: &str) -> usize {
    line.chars().count()
}

/// What the lines that have no words in them are like.
struct Rows<'a> {
    legend: &'a Legend,
    alphabet: HashSet<char>,
    width: usize,
}

impl<'a> Rows<'a> {
    fn among(lines: &[Line<'_>], legend: &'a Legend) -> Self {
        let texts = lines.iter().map(|line| line.text);
        let plain: Vec<&str> =
            texts.filter(|line| !words::has_word(line) && !words::is_comment(line)).collect();
        Self {
            legend,
            alphabet: plain.iter().flat_map(|line| words::start(line).chars()).collect(),
            width: usual_width(plain.iter().map(|line| (width(line), 1))),
        }
    }

    fn is_known(&self, character: char) -> bool {
        self.alphabet.contains(&character) || self.legend.names(&character.into())
    }

    fn is_remark(&self, line: &str) -> bool {
        let is_as_wide = width(line) == self.width;
        let line = words::start(line).trim();
        if words::is_comment(line) && !self.alphabet.is_empty() {
            let may_be_cells = is_as_wide && !line.contains(char::is_alphabetic);
            return !may_be_cells && !line.starts_with(|first| self.is_known(first));
        }
        let strange: Vec<char> = line.chars().filter(|&it| !self.is_known(it)).collect();
        let is_varied = strange.iter().any(|&it| it != strange[0]);
        if !words::has_word(line) || !is_varied || !strange.iter().any(|it| it.is_alphabetic()) {
            return false;
        }
        // A word may be spelt out in cells, as in `#..SHOP..#`.
        let is_wall = |it: char| !it.is_alphanumeric() && self.is_known(it);
        let is_walled = line.starts_with(is_wall) && line.ends_with(is_wall);
        if self.alphabet.is_empty() {
            words::count(line) > 1
        } else if is_as_wide {
            !is_walled && words::is_writing(line) && 2 * strange.len() > width(line)
        } else {
            let has_strange_space = strange.contains(&' ');
            has_strange_space || !is_walled && (words::is_writing(line) || !line.contains(is_wall))
        }
    }

    /// Whether `line` has a character that is not named, and that none of the `others` has.
    fn has_own_character(&self, line: &str, others: &[Line<'_>]) -> bool {
        line.trim().chars().any(|it| self.is_own(it, others))
    }

    fn is_own(&self, character: char, others: &[Line<'_>]) -> bool {
        !others.iter().any(|other| other.text.contains(character))
            && !self.legend.names(&character.into())
    }

    /// Refuses rulers, numbered rows, and a size that is not quite the map's.
    fn check_labels<'t>(&self, lines: &[Line<'t>], body: &Body<'_>) -> Result<(), Error> {
        let [first, _, .., last] = *lines else { return Ok(()) };
        let (below, above) = (&lines[1..], &lines[..lines.len() - 1]);
        let has_digits = |line: &Line| line.text.contains(|it: char| it.is_ascii_digit());
        for (line, others) in [(first, below), (last, above)] {
            let own = || line.text.chars().take(64).filter(|&it| self.is_own(it, others)).count();
            let least = if line.text.starts_with(' ') { 1 } else { 3 };
            if labels::is_ruler(line.text) && width(line.text) >= self.width && own() >= least {
                return Err(body.doubt(line, "column labels", "delete the labels"));
            }
            let numbers = words::numbers(line.text).unwrap_or_default();
            let is_side = |&it: &usize| it > 2 && (it == self.width || it == others.len());
            let is_pair =
                numbers.len() == 2 && numbers.iter().all(|&it| it > 4) && !line.text.contains("  ");
            if (is_pair || numbers.iter().any(is_side))
                && own() > 0
                && !others.iter().any(has_digits)
            {
                return Err(body.doubt(line, "the map's size", "delete the line"));
            }
        }

        let top = &lines[..lines.len().min(12)];
        let parts = |line: &Line<'t>| line.text.trim().split([' ', ':', '|', '\t']);
        let are_parted = top.iter().all(|line| parts(line).nth(1).is_some());
        for is_left in [true, false] {
            let label = |line: &Line<'t>| {
                if is_left { parts(line).next() } else { parts(line).next_back() }
            };
            let labels: Vec<&str> = top.iter().filter_map(label).collect();
            if are_parted
                && labels::count_along(&labels)
                && !labels.iter().all(|&it| self.legend.names(&it.into()))
            {
                return Err(body.doubt(first, "a row with a label", "delete each row's label"));
            }
        }
        Ok(())
    }

    /// Points out what is read as cells, though it may not be meant so.
    fn note_oddities(&self, lines: &[Line<'_>], resolver: &mut Resolver<'_>) {
        let [first, below @ ..] = lines else { return };
        let title = words::start(first.text).trim();
        if below.len() > 1
            && width(first.text) != self.width
            && title.chars().all(|it| it == ' ' || self.is_own(it, below))
            && title
                .chars()
                .any(|it| it.is_alphabetic() && !title.starts_with(it) || it.is_ascii_digit())
            && title.contains(char::is_alphabetic)
        {
            resolver.note(format!("{} is read as a row of cells", quote(title)));
        }
        let is_spaced = |line: &Line| {
            width(line.text) > 4 && line.text.chars().skip(1).step_by(2).all(|it| it == ' ')
        };
        if !below.is_empty() && lines.iter().all(is_spaced) && !self.legend.names(&' '.into()) {
            resolver.note("the spaces between characters are read as cells");
        }
    }
}
