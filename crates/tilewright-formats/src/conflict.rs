//! Finds the markers that a failed merge leaves in a file.

use memchr::memmem;

use crate::{Error, error::quote};

/// Arrows and `=` are fair cells, so a marker counts only with a branch's name, or in a whole set.
pub(crate) fn refuse(text: &str) -> Result<(), Error> {
    let lines = |marker: &'static str| {
        let starts = memmem::find_iter(text.as_bytes(), marker);
        let starts = starts.filter(|&at| at == 0 || text.as_bytes()[at - 1] == b'\n');
        starts.map(|at| (at, text[at..].lines().next().unwrap_or_default()))
    };
    let whole_set = || {
        let (at, opening) = lines("<<<<<<<").find(|(_, line)| label(line).is_some())?;
        let is_divider = |line: &str| line.trim_end().bytes().all(|byte| byte == b'=');
        let (middle, divider) = lines("=======").find(|&(it, line)| it > at && is_divider(line))?;
        let (_, closing) =
            lines(">>>>>>>").find(|&(it, line)| it > middle && label(line).is_some())?;
        let length = |line: &str| line.split(' ').next().map(str::len);
        let is_matched = length(opening) == length(divider) && length(closing) == length(divider);
        let fits_in = text.lines().all(|line| line.is_empty() || line.len() == opening.len());
        (is_matched && !fits_in).then_some((at, opening))
    };
    let is_branch = |name: &str| {
        let mut letters: Vec<char> =
            name.chars().take(64).filter(|it| it.is_alphanumeric()).collect();
        letters.sort_unstable();
        letters.dedup();
        letters.len() >= 3
            && name.starts_with(|it: char| it.is_alphanumeric() || "./(".contains(it))
            && !name.starts_with("...")
    };
    let named = |marker| lines(marker).find(|(_, line)| label(line).is_some_and(is_branch));
    let found = whole_set().or_else(|| named("<<<<<<<")).or_else(|| named(">>>>>>>"));
    found.map_or(Ok(()), |(at, line)| {
        let cause = format!("{} marks a merge conflict", quote(line));
        Err(Error::malformed(cause, "keep one side of it, and delete the markers")
            .on_line(text, at))
    })
}

/// What follows the marker, if the line is one.
fn label(line: &str) -> Option<&str> {
    let rest = line.trim_start_matches(line.chars().next()?);
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix(' ') }
}
