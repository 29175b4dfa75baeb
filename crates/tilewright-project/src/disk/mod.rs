//! Real files, for programs that have them: reading, writing without ever leaving half a file,
//! and watching for saves.

mod draft;
mod folder;
mod watch;

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
    time::SystemTime,
};

use tilewright_formats::Files;

pub use self::{draft::Draft, folder::Folder, watch::Watcher};
use crate::spec::MAX_BYTES;

/// More than the largest map needs in any format that spends four bytes on a cell.
const MAX_FILE: u64 = 1 << 32;

/// The file system as [`Files`], where `-` is standard input. It remembers what it was asked for.
#[derive(Debug, Default)]
pub struct Disk {
    inputs: Vec<PathBuf>,
    /// How each input stood just before it was read.
    stamps: Vec<Option<(SystemTime, u64)>>,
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
        self.inputs.iter().zip(&self.stamps).any(|(path, then)| stamp(path) != *then)
    }

    /// Whether writing to `path` would destroy, by whatever name, one of the inputs or a file that
    /// the project names.
    pub fn is_input(&self, path: &Path) -> bool {
        let real = |path: &Path| fs::canonicalize(path).ok().filter(|path| path.is_file());
        let mut kept = self.inputs.iter().chain(&self.mentioned);
        real(path).is_some_and(|path| kept.any(|input| real(input).as_ref() == Some(&path)))
    }
}

impl Files for Disk {
    fn read(&mut self, path: &str) -> io::Result<Vec<u8>> {
        if path == "-" {
            // Where the system has such a link, it leads to the file that was redirected.
            self.mention("/dev/stdin");
            return read_up_to(io::stdin().lock(), 0, MAX_FILE);
        }
        let path = PathBuf::from(path);
        if !self.inputs.contains(&path) {
            self.stamps.push(stamp(&path));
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

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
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
