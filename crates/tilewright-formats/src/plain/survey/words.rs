//! Tells writing from runs of cells that happen to be letters.

/// The start of a line, which is enough to tell what it is.
pub(super) fn start(line: &str) -> &str {
    &line[..line.floor_char_boundary(256)]
}

/// Whether there is a word in the line. Three letters are one only with a capital, or among others.
pub(super) fn has_word(line: &str) -> bool {
    let line = start(line).trim();
    let is_phrase = line.contains([' ', '=', ':']);
    runs(line)
        .any(|run| is_word(run) && (run.chars().count() > 3 || is_phrase || is_capitalised(run)))
        || line == "END"
}

/// Whether the line is unmistakably writing: a word that has a capital, or is set off from the rest.
pub(super) fn is_writing(line: &str) -> bool {
    let line = start(line).trim();
    has_word(line) && (line.contains([' ', '=', ':']) || runs(line).any(is_capitalised))
}

/// Whether the line has a word or is a comment. Among numbers, the least word is enough.
pub(super) fn is_prose(line: &str) -> bool {
    runs(start(line)).any(is_word) || is_comment(line)
}

pub(super) fn count(line: &str) -> usize {
    start(line).split(' ').filter(|part| runs(part).any(is_word)).count()
}

fn runs(line: &str) -> impl Iterator<Item = &str> {
    line.split(|letter: char| !letter.is_alphabetic())
}

/// Whether the letters could be spoken, as `cave` can, and `gws`, `wwwaaa` and `abcd` cannot.
pub(super) fn is_word(run: &str) -> bool {
    let letters: Vec<char> = run.chars().take(25).flat_map(char::to_lowercase).collect();
    let is_vowel = |letter: &char| !letter.is_ascii() || "aeiouy".contains(*letter);
    let is_varied =
        (0..letters.len()).filter(|&at| !letters[..at].contains(&letters[at])).count() >= 3;
    is_varied
        && letters.len() < 25
        && letters.iter().any(is_vowel)
        && letters.split(is_vowel).all(|consonants| consonants.len() <= 4)
        && letters.iter().take(4).any(is_vowel)
        && !letters.windows(3).any(|three| three[0] == three[1] && three[1] == three[2])
        && !letters.windows(2).all(|pair| pair[0] as u32 + 1 == pair[1] as u32)
}

fn is_capitalised(run: &str) -> bool {
    let mut letters = run.chars();
    run.chars().count() >= 3
        && letters.next().is_some_and(char::is_uppercase)
        && letters.all(char::is_lowercase)
}

/// Whether the line starts as a comment or a code fence does.
pub(super) fn is_comment(line: &str) -> bool {
    ["```", "// ", "; ", "/* ", "<!--"].iter().any(|mark| line.starts_with(mark))
}

/// The one or two numbers of a line such as `8 3`, `8x3` or `8`.
pub(super) fn numbers(line: &str) -> Option<Vec<usize>> {
    let parts = line.split([' ', '\t', ',', ';', 'x', 'X', '×']).filter(|part| !part.is_empty());
    let numbers: Vec<usize> = parts.take(3).map(|part| part.parse().ok()).collect::<Option<_>>()?;
    (1..=2).contains(&numbers.len()).then_some(numbers)
}
