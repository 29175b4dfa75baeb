//! Real files, for programs that have them: reading, watching for saves, and the one way to write.
//!
//! A [`Draft`] replaces one file in one step, and can first keep a copy of it. A [`Batch`] commits
//! several drafts, or none. A [`Folder`] adds what an export needs: a lock, and a journal from which
//! the next export finishes one that was killed.

mod backup;
mod batch;
mod draft;
mod folder;
mod held;
mod journal;
mod lock;
mod seal;
mod watch;

use std::{
    collections::{HashMap, HashSet},
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use tilewright::advice::Message;
use tilewright_formats::Files;

pub use self::{
    batch::Batch,
    draft::Draft,
    folder::Folder,
    seal::{Sealed, is_sealed},
    watch::Watcher,
};
use crate::{
    Error,
    demo::PROJECT,
    spec::{MAX_BYTES, Spec},
};

/// More than the largest map needs in any format that spends four bytes on a cell.
const MAX_FILE: u64 = 1 << 32;

/// The file system as [`Files`], where `-` is standard input. It remembers what it was asked for.
#[derive(Debug, Default)]
pub struct Disk {
    inputs: Vec<PathBuf>,
    /// How each input stood just before it was read.
    stamps: HashMap<PathBuf, Option<Stamp>>,
    mentioned: Vec<PathBuf>,
}

impl Disk {
    /// A disk from which nothing has been read.
    pub fn new() -> Self {
        Self::default()
    }

    /// Every file that was asked for, whether or not it could be read.
    pub fn inputs(&self) -> &[PathBuf] {
        &self.inputs
    }

    /// Whether an input has been saved, made or removed since it was asked for.
    pub fn is_stale(&self) -> bool {
        self.stamps.iter().any(|(path, then)| Stamp::of(path) != *then)
    }

    /// Whether writing to `path` would destroy, by whatever name, one of the inputs or a file that
    /// the project names.
    pub fn is_input(&self, path: &Path) -> bool {
        fs::canonicalize(path).is_ok_and(|path| self.real_inputs().contains(&path))
    }

    /// Gives these inputs new content, all or none, and says where the copies of the old are. It
    /// fails if one has been saved since it was read. A new file gets its folder.
    pub fn replace<'a>(
        &mut self,
        files: impl IntoIterator<Item = (&'a str, &'a [u8])>,
    ) -> Result<Vec<Message>, Error> {
        let (mut batch, mut paths) = (Batch::new(), Vec::new());
        for (path, bytes) in files.into_iter().map(|(path, bytes)| (Path::new(path), bytes)) {
            let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
            let written = folder.and_then(|()| Draft::new(path)).and_then(|mut draft| {
                draft.keep_copy();
                draft.write_all(bytes).and_then(|()| draft.sync()).map(|()| draft)
            });
            batch.add(written.map_err(|error| batch::failure(path, error))?);
            paths.push(path);
        }
        let is_saved =
            |path: &&&Path| self.stamps.get(**path).is_some_and(|then| Stamp::of(path) != *then);
        let copies = batch.commit_after(|_| {
            let message = "it was saved in the meantime, so nothing was changed; try again";
            paths
                .iter()
                .find(is_saved)
                .map_or(Ok(()), |path| Err(Error::new(message).in_file(&path.to_string_lossy())))
        })?;
        self.stamps.extend(paths.into_iter().map(|path| (path.to_owned(), Stamp::of(path))));
        Ok(copies)
    }

    fn real_inputs(&self) -> HashSet<PathBuf> {
        let real = |path: &PathBuf| fs::canonicalize(path).ok().filter(|path| path.is_file());
        self.inputs.iter().chain(&self.mentioned).filter_map(real).collect()
    }
}

/// The project file that is, or names, the file at `path`, if one lies in the current folder, in
/// the file's own, or above either.
pub fn project_naming(path: &Path) -> Option<PathBuf> {
    let real = fs::canonicalize(path).ok().filter(|path| path.is_file())?;
    let here = std::env::current_dir().unwrap_or_default();
    let folders = here.ancestors().chain(real.ancestors().skip(1));
    let projects = folders.map(|folder| folder.join(PROJECT)).filter(|project| project.is_file());
    let naming = projects.into_iter().find(|project| {
        let mut disk = Disk::new();
        // One that does not load still protects itself.
        _ = Spec::load(&project.to_string_lossy(), &mut disk);
        disk.is_input(&real)
    })?;
    Some(naming.strip_prefix(&here).unwrap_or(&naming).to_owned())
}

impl Files for Disk {
    fn full_path(&self, path: &str) -> String {
        std::path::absolute(path).map_or_else(|_| path.into(), |it| it.to_string_lossy().into())
    }

    fn read(&mut self, path: &str) -> io::Result<Vec<u8>> {
        if path == "-" {
            // Where the system has such a link, it leads to the file that was redirected.
            self.mention("/dev/stdin");
            return read_up_to(io::stdin().lock(), 0, MAX_FILE);
        }
        let path = PathBuf::from(path);
        if !self.stamps.contains_key(&path) {
            self.stamps.insert(path.clone(), Stamp::of(&path));
            self.inputs.push(path.clone());
        }
        let file = File::open(&path)?;
        let is_toml =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        read_up_to(&file, file.metadata()?.len(), if is_toml { MAX_BYTES as u64 } else { MAX_FILE })
    }

    fn mention(&mut self, path: &str) {
        self.mentioned.push(path.into());
    }

    fn siblings(&mut self, path: &str) -> Vec<String> {
        let entries = fs::read_dir(folder_of(Path::new(path))).into_iter().flatten().flatten();
        entries.take(10_000).filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }
}

/// What shows that a file has been saved, short of reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stamp {
    modified: Option<SystemTime>,
    /// An unpacked archive keeps its files' old times, but they are new files.
    created: Option<SystemTime>,
    length: u64,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let file = fs::metadata(path).ok()?;
        Some(Self {
            modified: file.modified().ok(),
            created: file.created().ok(),
            length: file.len(),
        })
    }
}

fn read_up_to(reader: impl Read, expected: u64, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if expected <= limit {
        bytes.try_reserve_exact(usize::try_from(expected).unwrap_or(usize::MAX))?;
        if reader.take(limit + 1).read_to_end(&mut bytes)? as u64 <= limit {
            return Ok(bytes);
        }
    }
    Err(io::Error::new(
        io::ErrorKind::FileTooLarge,
        format!("it is over the limit of {} MiB", limit >> 20),
    ))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_was_saved_since_it_was_read_is_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("level.tmx").into_os_string().into_string().unwrap();
        let mut disk = Disk::new();
        fs::write(&path, "old").and_then(|()| disk.read(&path)).unwrap();
        fs::write(&path, "saved").unwrap();
        let error = disk.replace([(&*path, &b"mended"[..])]).unwrap_err();
        assert!(error.to_string().contains("saved in the meantime"));
        assert_eq!(fs::read(&path).unwrap(), b"saved");
    }
}
