//! The parts of a path, and names that must differ. Paths may use either kind of slash.

/// A file's name, without its folder.
pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// A file's name, without its folder or extension.
pub fn stem(path: &str) -> &str {
    let file = file_name(path);
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}

/// `wanted` if it is free, or else the first that is with `joint` and a number from 2 after it.
///
/// ```
/// use tilewright_formats::names::unique;
///
/// assert_eq!(unique("wall", "-", |name| ["wall", "wall-2"].contains(&name)), "wall-3");
/// ```
pub fn unique(wanted: &str, joint: &str, mut is_taken: impl FnMut(&str) -> bool) -> String {
    let numbered = (2..u64::MAX).map(|number| format!("{wanted}{joint}{number}"));
    [wanted.to_owned()].into_iter().chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}

/// A label for each of `names`: the name itself, or where several share it, that with its turn.
///
/// ```
/// use tilewright_formats::names::labels;
///
/// assert_eq!(labels(["Ground", "Props", "Ground"]), ["Ground#1", "Props", "Ground#2"]);
/// ```
pub fn labels<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut counts = std::collections::HashMap::<&str, usize>::new();
    let mut turn = |name| (name, *counts.entry(name).and_modify(|count| *count += 1).or_insert(1));
    let turns = Vec::from_iter(names.into_iter().map(&mut turn));
    let label = |(name, turn)| {
        if counts[name] == 1 { String::from(name) } else { format!("{name}#{turn}") }
    };
    turns.into_iter().map(label).collect()
}

/// Hands out names for editors that want no two alike, in any letter case.
#[derive(Default)]
pub(crate) struct UniqueNames(std::collections::HashSet<String>);

impl UniqueNames {
    pub(crate) fn claim(&mut self, wanted: &str) -> String {
        unique(wanted, "_", |name| !self.0.insert(name.to_lowercase()))
    }
}
