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

/// Hands out names for editors that want no two alike, in any letter case.
#[derive(Default)]
pub(crate) struct UniqueNames(std::collections::HashSet<String>);

impl UniqueNames {
    pub(crate) fn claim(&mut self, wanted: &str) -> String {
        unique(wanted, "_", |name| !self.0.insert(name.to_lowercase()))
    }
}
