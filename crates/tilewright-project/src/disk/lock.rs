//! One export at a time in a folder. The system lets go of the lock when its holder dies.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

/// A folder that exists and is ours alone. If it was made for this and stays empty, it goes again.
#[derive(Debug)]
pub(super) struct Lock {
    /// From the innermost out.
    new_folders: Vec<PathBuf>,
    _handle: File,
}

impl Lock {
    /// Waits for its turn.
    pub(super) fn acquire(folder: &Path) -> io::Result<Self> {
        loop {
            let is_new = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
            let new_folders = folder.ancestors().take_while(is_new).map(Path::to_owned).collect();
            fs::create_dir_all(folder)?;
            let handle = handle_of(folder)?;
            // Some network drives have no locks. There, the check for changed files is the guard.
            _ = handle.lock();
            // The holder before us may have made the folder, failed, and taken it away.
            if is_current(&handle, folder)? {
                return Ok(Self { new_folders, _handle: handle });
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        self.new_folders.iter().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}

#[cfg(unix)]
fn handle_of(folder: &Path) -> io::Result<File> {
    File::open(folder.join("."))
}

#[cfg(unix)]
fn is_current(handle: &File, folder: &Path) -> io::Result<bool> {
    use std::os::unix::fs::MetadataExt;
    let locked = handle.metadata()?.ino();
    Ok(fs::metadata(folder.join(".")).is_ok_and(|now| now.ino() == locked))
}

/// Windows cannot lock a folder, so a temporary file that is named after it stands in.
#[cfg(not(unix))]
fn handle_of(folder: &Path) -> io::Result<File> {
    let real = fs::canonicalize(folder.join("."))?;
    let key = twox_hash::XxHash64::oneshot(0, real.as_os_str().as_encoded_bytes());
    let path = std::env::temp_dir().join(format!("tilewright-{key:016x}.lock"));
    File::options().write(true).create(true).truncate(false).open(path)
}

#[cfg(not(unix))]
fn is_current(_: &File, folder: &Path) -> io::Result<bool> {
    folder.join(".").try_exists()
}
