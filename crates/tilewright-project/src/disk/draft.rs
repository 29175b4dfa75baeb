//! Writing beside a file, then taking its place in one step.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::{Builder, NamedTempFile};

use super::folder_of;

/// A file being written. Until it is [committed](Self::commit) the path keeps its old content, so
/// an error, a full disk or a kill leaves that whole.
#[derive(Debug)]
pub struct Draft(Target);

#[derive(Debug)]
enum Target {
    File {
        draft: NamedTempFile,
        path: PathBuf,
    },
    /// A device or a pipe, which must be written to rather than replaced.
    Stream(File),
}

impl Draft {
    /// Starts a replacement for `path`. A link is followed, and permissions carry over.
    pub fn new(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Ok(Self(Target::Stream(File::options().write(true).open(path)?)));
        }
        if existing.as_ref().is_some_and(|existing| existing.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        // Made as any new file is, since a temporary one would be for its owner alone.
        let draft = Builder::new()
            .prefix(".tilewright-")
            .suffix(".tmp")
            .make_in(folder_of(&path), |path| File::create_new(path))?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Self(Target::File { draft, path }))
    }

    /// Where the content lies until it is committed, for cleaning up after an interrupt.
    pub fn temporary_path(&self) -> Option<&Path> {
        match &self.0 {
            Target::File { draft, .. } => Some(draft.path()),
            Target::Stream(_) => None,
        }
    }

    /// Waits until what was written is on the disk, so that it outlasts a power cut too. That is
    /// slow, and worth it for what cannot be made again.
    pub fn sync(&mut self) -> io::Result<()> {
        match &self.0 {
            Target::File { draft, .. } => draft.as_file().sync_all(),
            Target::Stream(_) => Ok(()),
        }
    }

    /// Puts what was written in the place of the old content.
    pub fn commit(self) -> io::Result<()> {
        match self.0 {
            Target::File { draft, path } => {
                draft.persist(path).map(drop).map_err(|failure| failure.error)
            }
            Target::Stream(_) => Ok(()),
        }
    }

    fn file(&mut self) -> &mut File {
        match &mut self.0 {
            Target::File { draft, .. } => draft.as_file_mut(),
            Target::Stream(file) => file,
        }
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file().flush()
    }
}
