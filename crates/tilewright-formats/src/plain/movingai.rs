//! The grids of the Moving AI path-finding benchmarks: a header, then a text map.

use std::io::Write;

use tilewright::Grid;

use crate::{
    Error,
    cells::{resolver::Resolver, rows},
    error::quote,
    plain::text,
};

const HEADER: &str = "begin with the lines `type octile`, `height H`, `width W` and `map`";

pub(crate) fn read(text: String, resolver: &mut Resolver<'_>) -> Result<Grid, Error> {
    let Header { width, height, length } = Header::read(&text)?;
    rows::check_map_size(width, height)?;
    let mut lines = text::lines(text.trim_end(), length.min(text.trim_end().len()))?;
    for line in &mut lines {
        let row = text[line.clone()].trim_end();
        let found = if row.is_ascii() { row.len() } else { row.chars().count() };
        if found != width {
            let cause = format!("this row is {found} wide, but the header says {width}");
            let error = Error::malformed(cause, "mend the row, or the header's `width`");
            return Err(error.at_offset(text.as_bytes(), line.start));
        }
        line.end = line.start + row.len();
    }
    if lines.len() != height {
        let cause = format!("the map is {} high, but the header says {height}", lines.len());
        return Err(Error::malformed(cause, "check that the file is whole, or mend its `height`"));
    }
    text::read_lines(text, &lines, resolver)
}

struct Header {
    width: usize,
    height: usize,
    /// In bytes.
    length: usize,
}

impl Header {
    fn read(text: &str) -> Result<Self, Error> {
        let (mut width, mut height, mut length) = (None, None, 0);
        for line in text.split_inclusive('\n') {
            let start = length;
            let unexpected = || {
                let cause = format!("{} does not belong in the header here", quote(line.trim()));
                Error::malformed(cause, HEADER).at_offset(text.as_bytes(), start)
            };
            let size = |word: &str| {
                let number = crate::Symbol::parse(word).as_integer();
                number.and_then(|number| usize::try_from(number).ok()).ok_or_else(unexpected)
            };
            length += line.len();
            let lower = line.to_ascii_lowercase();
            match (&lower.split_whitespace().take(3).collect::<Vec<_>>()[..], width, height) {
                ([] | ["type", _], ..) => {}
                (["width", number], None, _) => width = Some(size(number)?),
                (["height", number], _, None) => height = Some(size(number)?),
                (["map"], Some(width), Some(height)) => return Ok(Self { width, height, length }),
                _ => return Err(unexpected()),
            }
        }
        Err(Error::malformed("the file ends inside its header", HEADER))
    }
}

pub(crate) fn write(grid: &Grid, spellings: &[String], out: &mut dyn Write) -> Result<(), Error> {
    write!(out, "type octile\nheight {}\nwidth {}\nmap\n", grid.height(), grid.width())?;
    text::write(grid, spellings, out)
}
