//! Keeps a copy of unsaved work on disk, off the window's thread.

use std::{
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
    sync::mpsc::{self, Sender},
    thread::{self, JoinHandle},
};

use super::write_all;
use crate::{
    error::{Error, InFile, Result},
    host::{Event, Post},
    model::Snapshot,
};

/// How many windows can be open at once, each with its own copy.
const SLOTS: u32 = 64;

pub(super) struct Recovery {
    folder: PathBuf,
    writer: Option<(Sender<Option<Snapshot>>, JoinHandle<()>)>,
}

impl Recovery {
    /// Takes a slot in `folder`, and sends back any work that a crash left in it.
    pub(super) fn start(folder: &Path, post: Post) -> Result<Self> {
        let (path, lock) = take_slot(folder)?;
        if path.exists() {
            // Should it be thrown away by mistake, this copy is still there.
            fs::copy(&path, folder.join("last-recovered.zip"))?;
            post.send(Event::Recovered(fs::read(&path)?));
        }
        let (sender, receiver) = mpsc::channel::<Option<Snapshot>>();
        let thread = thread::spawn(move || {
            let _held = lock;
            while let Ok(work) = receiver.recv() {
                let newest = receiver.try_iter().last().unwrap_or(work);
                post.report(store(&path, newest).in_file("unsaved work could not be kept"));
            }
        });
        Ok(Self { folder: folder.to_owned(), writer: Some((sender, thread)) })
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(super) fn keep(&self, work: Option<Snapshot>) {
        if let Some((sender, _)) = &self.writer {
            _ = sender.send(work);
        }
    }
}

impl Drop for Recovery {
    /// Waits for the last copy to be written.
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.writer.take() {
            drop(sender);
            _ = thread.join();
        }
    }
}

/// A slot that no running window has locked, and one with work in it if there is any.
fn take_slot(folder: &Path) -> Result<(PathBuf, File)> {
    fs::create_dir_all(folder)?;
    let mut slots: Vec<_> =
        (1..=SLOTS).map(|slot| folder.join(format!("unsaved-{slot}.zip"))).collect();
    slots.sort_by_cached_key(|path| !path.exists());
    for path in slots {
        let lock = File::create(path.with_extension("lock"))?;
        match lock.try_lock() {
            Ok(()) => return Ok((path, lock)),
            Err(TryLockError::WouldBlock) => {}
            Err(TryLockError::Error(error)) => return Err(error.into()),
        }
    }
    Err(Error::Refused("too many windows are open; close some"))
}

fn store(path: &Path, work: Option<Snapshot>) -> Result {
    match work {
        Some(work) => write_all([(path.to_owned(), &work.into_bytes()?[..])]),
        None if path.exists() => Ok(fs::remove_file(path)?),
        None => Ok(()),
    }
}
