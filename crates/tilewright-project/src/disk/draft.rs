//! Writing beside a file, then taking its place in one step.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::{Builder, TempPath};
use tilewright::advice::Message;

use super::{
    backup::{self, have_same_bytes},
    folder_of,
    held::patiently,
};

/// How the name of every temporary file starts.
pub(super) const PREFIX: &str = ".tilewright-";

/// A file being written. Until it is [committed](Self::commit) the path keeps its old content, so
/// an error, a full disk or a kill leaves that whole.
#[derive(Debug)]
pub struct Draft {
    file: File,
    /// `None` for a device or a pipe, which must be written to rather than replaced.
    replacement: Option<Replacement>,
}

/// A temporary file, and the one whose place it is to take. It holds no file open.
#[derive(Debug)]
pub(super) struct Replacement {
    pub(super) temporary: TempPath,
    /// As it was given, for messages.
    pub(super) path: PathBuf,
    /// With links followed.
    pub(super) real_path: PathBuf,
    pub(super) is_in_place: bool,
    keeps_copy: bool,
}

impl Draft {
    /// Starts a replacement for `path`. A link is followed, and permissions carry over.
    pub fn new(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Ok(Self { file: File::options().write(true).open(path)?, replacement: None });
        }
        if existing.as_ref().is_some_and(|existing| existing.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        let real_path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        // Made as any new file is, since a temporary one would be for its owner alone.
        let (file, temporary) = Builder::new()
            .prefix(PREFIX)
            .suffix(".tmp")
            .make_in(folder_of(&real_path), |path| File::create_new(path))?
            .into_parts();
        // Tells an export that sweeps the folder that this writer is alive.
        _ = file.try_lock();
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions())?;
        }
        let path = path.to_owned();
        let replacement =
            Replacement { temporary, path, real_path, is_in_place: false, keeps_copy: false };
        Ok(Self { file, replacement: Some(replacement) })
    }

    /// Says that the old content may be someone's work. Unless the new content is the same, it is
    /// then copied into `.tilewright/` beside it, where the first copy and the last five stay.
    pub fn keep_copy(&mut self) {
        self.replacement.iter_mut().for_each(|it| it.keeps_copy = true);
    }

    /// Has the old file overwritten rather than replaced, for an editor that watches that very file.
    pub(super) fn overwrite_in_place(&mut self) {
        self.replacement.iter_mut().for_each(|it| it.is_in_place = it.real_path.exists());
    }

    /// Where the content lies until it is committed, for cleaning up after an interrupt.
    pub fn temporary_path(&self) -> Option<&Path> {
        self.replacement.as_ref().map(|it| &*it.temporary)
    }

    /// Waits until what was written is on the disk, so that it outlasts a power cut too. That is
    /// slow, and worth it for what cannot be made again.
    pub fn sync(&mut self) -> io::Result<()> {
        self.replacement.as_ref().map_or(Ok(()), |_| self.file.sync_all())
    }

    /// Puts what was written in the place of the old content.
    pub fn commit(self) -> io::Result<()> {
        self.finish().map(drop)
    }

    /// As [`commit`](Self::commit), and says where the copy is if one was [kept](Self::keep_copy).
    pub fn finish(self) -> io::Result<Option<Message>> {
        let Some(mut replacement) = self.close() else { return Ok(None) };
        let copied = replacement.copy_old_content()?;
        replacement.install().map(|()| copied)
    }

    pub(super) fn close(self) -> Option<Replacement> {
        self.replacement
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Replacement {
    pub(super) fn copy_old_content(&self) -> io::Result<Option<Message>> {
        let Self { path, temporary, .. } = self;
        if !self.keeps_copy || !path.exists() || have_same_bytes(path, temporary)? {
            return Ok(None);
        }
        let copy = backup::keep_copy(path).map_err(|error| {
            io::Error::new(error.kind(), format!("no copy can be kept in .tilewright: {error}"))
        })?;
        Ok(Some(format!("the earlier {} is kept as {}", path.display(), copy.display()).into()))
    }

    pub(super) fn install(&mut self) -> io::Result<()> {
        install(&self.temporary, &self.real_path, self.is_in_place)?;
        self.temporary.disable_cleanup(true);
        Ok(())
    }
}

/// Moves the content of `temporary` to `path`.
pub(super) fn install(temporary: &Path, path: &Path, is_in_place: bool) -> io::Result<()> {
    if is_in_place {
        patiently(|| fs::copy(temporary, path)).and_then(|_| fs::remove_file(temporary))
    } else {
        patiently(|| fs::rename(temporary, path))
    }
}
