//! Files held in memory, and their names.

use std::{
    collections::BTreeMap,
    hash::{DefaultHasher, Hash, Hasher},
    io,
    path::PathBuf,
    sync::Arc,
};

use tilewright_formats::{
    Files, MapKind,
    names::{self, file_name},
};
use twox_hash::XxHash64;

pub(crate) type Bytes = Arc<[u8]>;

/// Files by their paths from the project's folder.
pub(crate) type FileSet = BTreeMap<String, Bytes>;

pub(super) fn read(files: &FileSet, path: &str) -> io::Result<Vec<u8>> {
    files.get(path).map(|bytes| bytes.to_vec()).ok_or_else(|| io::ErrorKind::NotFound.into())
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
            Some("toml") => Sort::Project,
            Some("png" | "aseprite" | "ase") => Sort::Art,
            _ if MapKind::from_name(&name).is_some() => Sort::Map,
            _ => Sort::Other,
        }
    }

    /// Reads a file that this one refers to from among those that came with it. A browser's picker
    /// drops folders from names, so the name alone will do.
    pub(crate) fn read_among(&self, batch: &[Self], path: &str) -> io::Result<Vec<u8>> {
        let whole = tilewright_formats::path_beside(&self.name, path);
        let exact = batch.iter().find(|file| file.name == whole);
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
    path.starts_with(['/', '\\'])
        || path.contains(':')
        || path.split(['/', '\\']).any(|part| part == "..")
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
