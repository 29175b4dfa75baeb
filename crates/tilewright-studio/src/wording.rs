//! Words for the window.

/// The libraries word their advice for the command line. These say the same of the studio.
const PHRASES: &[(&str, &str)] = &[
    (", or try `tilewright learn`", ""),
    ("give the flags", "give the keys"),
    ("make all values one material with --merge, or ", ""),
    ("--sheet, --empty or ", "`empty` or "),
    ("--solid, or `solid = true`", "a material's Solid box"),
    ("--collision tiles", "Collision “On tiles”"),
    ("--collision outline", "Collision “Outlines”"),
    ("--collision none", "Collision “None”"),
    ("--collision", "Collision"),
    ("--extrude", "Extrude"),
    ("--force", "Force"),
    ("with --cut", "with the cut at"),
    ("; --cut", "; a cut at"),
];

/// Flags that are keys of the project file as well.
const KEYS: &[&str] = &[
    "at",
    "block",
    "colour-key",
    "cut",
    "donor",
    "edge",
    "empty",
    "frames",
    "layer",
    "layout",
    "level",
    "margin",
    "seed",
    "spacing",
    "tile",
];

/// A library's message, with no mention of a flag.
pub(crate) fn reworded(message: impl ToString) -> String {
    let replace = |text: String, (theirs, ours): &(&str, &str)| text.replace(theirs, ours);
    let text = PHRASES.iter().fold(message.to_string(), replace);
    let as_key = |word: &str| {
        let flag = word.strip_prefix("--")?;
        let name = flag.trim_end_matches(|it: char| it.is_whitespace() || ",:;)".contains(it));
        KEYS.contains(&name).then(|| format!("`{}`{}", name.replace('-', "_"), &flag[name.len()..]))
    };
    let words = text.split_inclusive(char::is_whitespace);
    words.map(|word| as_key(word).unwrap_or_else(|| word.to_owned())).collect()
}

/// A number of things whose plural ends in `s`.
pub(crate) fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flags_become_controls_or_keys_and_file_names_are_left_alone() {
        for (theirs, ours) in [
            ("check --layout, --tile and --at", "check `layout`, `tile` and `at`"),
            ("or use --force to lose the edits", "or use Force to lose the edits"),
            (
                "it crosses the cut; --cut 7,8 clears it",
                "it crosses the cut; a cut at 7,8 clears it",
            ),
            ("one of:\n  --colour-key #ff00ff", "one of:\n  `colour_key` #ff00ff"),
            ("wall--tile.png: --tile.png", "wall--tile.png: --tile.png"),
        ] {
            assert_eq!(reworded(theirs), ours);
        }
    }

    #[test]
    fn one_thing_is_singular() {
        assert_eq!([0, 1, 2].map(|it| count(it, "cell")), ["0 cells", "1 cell", "2 cells"]);
    }
}
