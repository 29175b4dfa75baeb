//! Labels count along the side of a grid: `0 1 2`, `3 2 1`, `A B C` or `x1 x2 x3`.

/// Whether there are several labels, which count up from the first number or letter, or down to it.
pub(super) fn count_along(labels: &[&str]) -> bool {
    let Some(places) = labels.iter().map(|label| place(label)).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let rises = |pair: &[(&str, usize)]| {
        pair[0].0 == pair[1].0 && pair[0].1.checked_add(1) == Some(pair[1].1)
    };
    let falls = |pair: &[(&str, usize)]| rises(&[pair[1], pair[0]]);
    places.len() > 1
        && (places[0].1 <= 1 && places.windows(2).all(rises)
            || places.len() > 2 && places[places.len() - 1].1 <= 1 && places.windows(2).all(falls))
}

/// What a label starts with, and its number. Letters count as a spreadsheet's columns do.
fn place(label: &str) -> Option<(&str, usize)> {
    let stem = label.trim_end_matches(|digit: char| digit.is_ascii_digit());
    if stem.len() < label.len() {
        return Some((stem, label[stem.len()..].parse().ok()?))
            .filter(|_| !stem.ends_with(['-', '.']));
    }
    let letter =
        |number, letter: char| Some(number * 26 + letter.to_digit(36)?.checked_sub(9)? as usize);
    (1..=2).contains(&label.len()).then(|| Some(("letters", label.chars().try_fold(0, letter)?)))?
}

/// Whether the line is a ruler, with one character to a column: `0123456789012` or `  abcdef`.
pub(super) fn is_ruler(line: &str) -> bool {
    let marks = line.trim().as_bytes();
    let follows =
        |pair: &[u8]| pair[1] == if pair[0] == b'9' { b'0' } else { pair[0].wrapping_add(1) };
    let least = if line.starts_with(' ') { 3 } else { 5 };
    marks.len() >= least && b"01aA".contains(&marks[0]) && marks.windows(2).all(follows)
}
