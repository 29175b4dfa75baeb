//! Files held in memory, and their names.

use std::{
    collections::BTreeMap,
    hash::{DefaultHasher, Hash, Hasher},
    io,
    path::PathBuf,
    sync::Arc,
};

use tilewright_formats::{
    Files, MapKind, decode_text,
    names::{self, file_name},
};
use tilewright_project::demo::PROJECT;
use twox_hash::XxHash64;

pub(crate) type Bytes = Arc<[u8]>;

/// Files by their paths from the project's folder.
pub(crate) type FileSet = BTreeMap<String, Bytes>;

/// The file at `path`, however that is spelt.
pub(super) fn find<'a>(files: &'a FileSet, path: &str) -> io::Result<&'a Bytes> {
    let respelt = || Some(files.iter().find(|(name, _)| tidy(name) == tidy(path))?.1);
    files.get(path).or_else(respelt).ok_or_else(|| io::ErrorKind::NotFound.into())
}

pub(super) fn read(files: &FileSet, path: &str) -> io::Result<Vec<u8>> {
    find(files, path).map(|bytes| bytes.to_vec())
}

/// Gives the files of `source`, and keeps a copy of each in `files`.
pub(super) fn recording(source: &mut dyn Files, files: &mut FileSet) -> impl Files {
    |path: &str| {
        if !files.contains_key(path) {
            files.insert(path.to_owned(), source.read(path)?.into());
        }
        read(files, path)
    }
}

/// A path with no `.`, and with `..` only at its start.
pub(super) fn tidy(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']).filter(|&part| part != ".") {
        match parts.last() {
            Some(&last) if part == ".." && last != ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// A file that was dropped or picked.
#[derive(Clone, Debug)]
pub(crate) struct Incoming {
    pub(crate) name: String,
    pub(crate) bytes: Bytes,
    /// Where it lies, if on a disk that we can read.
    pub(crate) path: Option<PathBuf>,
    /// The path that it would have from the project file, if it need not be copied in.
    pub(crate) place: Option<String>,
}

/// What a file is taken for, in the order in which several are opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sort {
    Archive,
    Project,
    Art,
    Map,
    Other,
}

impl Incoming {
    pub(crate) fn new(name: impl Into<String>, bytes: impl Into<Bytes>) -> Self {
        Self { name: name.into(), bytes: bytes.into(), path: None, place: None }
    }

    pub(crate) fn at(self, path: PathBuf) -> Self {
        Self { path: Some(path), ..self }
    }

    /// Gives this file by its bare name, and any other from `beside`.
    pub(super) fn with(&self, beside: &mut dyn Files) -> impl Files {
        move |path: &str| match path == file_name(&self.name) {
            true => Ok(self.bytes.to_vec()),
            false => beside.read(path),
        }
    }

    pub(crate) fn sort(&self) -> Sort {
        let name = self.name.to_lowercase();
        match name.rsplit('.').next() {
            Some("zip") => Sort::Archive,
            // Layouts are TOML too, and so are many files that have nothing to do with tiles.
            Some("toml") if file_name(&name) == PROJECT || self.mentions("material") => {
                Sort::Project
            }
            Some("png" | "aseprite" | "ase") => Sort::Art,
            _ if MapKind::from_name(&name).is_some() => Sort::Map,
            _ => Sort::Other,
        }
    }

    fn mentions(&self, word: &str) -> bool {
        decode_text(&self.name, self.bytes.to_vec()).is_ok_and(|text| text.contains(word))
    }

    /// Whether it is one of the papers that come with a pack, or litter that a system left there.
    pub(crate) fn is_paperwork(&self) -> bool {
        const PAPERS: [&str; 8] =
            ["licen", "readme", "read me", "credit", "copying", "changelog", "thumbs.db", ".url"];
        let name = file_name(&self.name).to_lowercase();
        name.starts_with('.')
            || self.sort() != Sort::Art && PAPERS.iter().any(|it| name.contains(it))
    }

    /// Whether it is text in lines of many lengths, which beside some art is unlikely to be a map.
    pub(crate) fn seems_prose(&self) -> bool {
        MapKind::from_name(&self.name) == Some(MapKind::Text)
            && decode_text(&self.name, self.bytes.to_vec()).is_ok_and(|text| {
                let mut lengths = text.trim().lines().map(|line| line.chars().count());
                text.contains(' ')
                    && lengths.next().is_some_and(|first| lengths.any(|it| it != first))
            })
    }

    /// Gives each file of one name the folder that it came from, or else a number.
    pub(crate) fn tell_apart(batch: &mut [Self]) {
        let names = Vec::from_iter(batch.iter().map(|file| file.name.to_lowercase()));
        let mut taken = Vec::new();
        for (file, name) in batch.iter_mut().zip(&names) {
            if file.sort() == Sort::Art && names.iter().filter(|&other| other == name).count() > 1 {
                let folder = file.path.as_ref().and_then(|path| path.parent()?.file_name());
                let folder = folder.map(|it| format!("{}/", it.display())).unwrap_or_default();
                let (start, ending) = file.name.split_at(file.name.rfind('.').unwrap_or(0));
                file.name = unique(&format!("{folder}{start}"), ending, &taken);
                taken.push(file.name.clone());
            }
        }
    }

    /// Reads a file that this one refers to from among those that came with it. A browser's picker
    /// drops folders from names, so the name alone will do.
    pub(crate) fn read_among(&self, batch: &[Self], path: &str) -> io::Result<Vec<u8>> {
        let whole = tilewright_formats::path_beside(&self.name, path);
        let exact = batch.iter().find(|file| tidy(&file.name) == tidy(&whole));
        let found =
            exact.or_else(|| batch.iter().find(|file| file_name(&file.name) == file_name(path)));
        let missing = || {
            io::Error::other(
                "it was not among the files given; pick or drop them all together, or as a zip",
            )
        };
        found.map(|file| file.bytes.to_vec()).ok_or_else(missing)
    }
}

/// Tells whether a file has changed. It is stored with unsaved work, so it must stay the same in
/// every release.
pub(crate) fn checksum(bytes: &[u8]) -> u64 {
    XxHash64::oneshot(0, bytes)
}

/// Tells whether something in memory has changed, without keeping a copy.
pub(super) fn digest(value: &(impl Hash + ?Sized)) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

pub(super) fn leaves_folder(path: &str) -> bool {
    path.starts_with(['/', '\\']) || path.contains(':') || tidy(path).starts_with("../")
}

/// A user's text as part of a file name, where it can steer no path.
pub(crate) fn plain_name(text: &str) -> String {
    let words =
        text.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|it| !it.is_empty());
    let name: String = Vec::from_iter(words).join("-").chars().take(60).collect();
    if name.is_empty() { "untitled".into() } else { name }
}

/// `stem` and `ending`, with a number between them if the name is taken in any letter case.
pub(super) fn unique(
    stem: &str,
    ending: &str,
    taken: impl IntoIterator<Item: AsRef<str>>,
) -> String {
    let taken: Vec<String> = taken.into_iter().map(|name| name.as_ref().to_lowercase()).collect();
    names::unique(stem, "-", |it| taken.contains(&format!("{it}{ending}").to_lowercase())) + ending
}
