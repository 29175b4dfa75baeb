//! The two versions that a merge left in one file.

/// The line of the first conflict in `text`, with the whole text as each branch had it.
pub(super) fn sides(text: &str) -> Option<(usize, [String; 2])> {
    let first = text.lines().position(|line| line.starts_with("<<<<<<<"))?;
    let (mut sides, mut belongs) = ([String::new(), String::new()], [true, true]);
    for line in text.split_inclusive('\n') {
        match line.get(..7) {
            Some("<<<<<<<") => belongs = [true, false],
            // What both began from.
            Some("|||||||") => belongs = [false, false],
            Some("=======") => belongs = [false, true],
            Some(">>>>>>>") => belongs = [true, true],
            _ => sides.iter_mut().zip(belongs).filter(|it| it.1).for_each(|it| it.0.push_str(line)),
        }
    }
    Some((first + 1, sides))
}
