//! Keeps unsaved work, earlier states of it and the session on disk, off the window's thread.

use std::{
    collections::VecDeque,
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
    sync::mpsc::{self, Sender},
    thread::{self, JoinHandle},
    time::SystemTime,
};

use super::write_file;
use crate::{
    error::{Error, InFile, Result},
    host::{Event, MOST_SHELVED, Post, Shelved},
    model::{Snapshot, checksum},
};

/// How many windows can be open at once, each with its own copy.
const SLOTS: u32 = 64;

pub(super) enum Chore {
    Keep(Option<Box<Snapshot>>),
    KeepSession(String),
    Shelve(Box<Snapshot>),
    ListShelf,
}

pub(super) struct Recovery {
    folder: PathBuf,
    writer: Option<(Sender<Chore>, JoinHandle<()>)>,
}

impl Recovery {
    /// Takes a slot in `folder`, and sends back whatever the last window left in it.
    pub(super) fn start(folder: &Path, post: Post) -> Result<Self> {
        let (path, lock) = take_slot(folder)?;
        if path.exists() {
            post.send(Event::Recovered(fs::read(&path)?));
        }
        let slot = Slot { folder: folder.to_owned(), session: path.with_extension("json"), path };
        fs::read_to_string(&slot.session).into_iter().for_each(|it| post.send(Event::Resumed(it)));
        let (sender, receiver) = mpsc::channel();
        let thread = thread::spawn(move || {
            let _held = lock;
            while let Ok(first) = receiver.recv() {
                let mut chores =
                    VecDeque::from_iter([first].into_iter().chain(receiver.try_iter()));
                while let Some(chore) = chores.pop_front() {
                    let is_keep = |chore: &Chore| matches!(chore, Chore::Keep(_));
                    if !(is_keep(&chore) && chores.iter().any(is_keep)) {
                        post.report(slot.carry_out(chore, &post).in_file("work could not be kept"));
                    }
                }
            }
        });
        Ok(Self { folder: folder.to_owned(), writer: Some((sender, thread)) })
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(super) fn send(&self, chore: Chore) {
        if let Some((sender, _)) = &self.writer {
            _ = sender.send(chore);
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

/// One window's files. The shelf, which is the other zips in the folder, is shared.
struct Slot {
    folder: PathBuf,
    path: PathBuf,
    session: PathBuf,
}

impl Slot {
    fn carry_out(&self, chore: Chore, post: &Post) -> Result {
        match chore {
            Chore::Keep(Some(work)) => write_file(&self.path, &work.into_bytes()?)?,
            Chore::Keep(None) if self.path.exists() => fs::remove_file(&self.path)?,
            Chore::Keep(None) => {}
            Chore::KeepSession(session) => write_file(&self.session, session.as_bytes())?,
            Chore::Shelve(work) => {
                // The same work again takes no second place.
                let work = work.into_bytes()?;
                write_file(
                    &self.folder.join(format!("earlier-{:016x}.zip", checksum(&work))),
                    &work,
                )?;
                self.shelf()?
                    .iter()
                    .skip(MOST_SHELVED)
                    .try_for_each(|it| fs::remove_file(&it.1))?;
            }
            Chore::ListShelf => {
                let read = |(time, path): (SystemTime, PathBuf)| {
                    let seconds_ago = time.elapsed().unwrap_or_default().as_secs();
                    Some(Shelved { seconds_ago, work: fs::read(path).ok()? })
                };
                post.send(Event::Shelf(self.shelf()?.into_iter().filter_map(read).collect()));
            }
        }
        Ok(())
    }

    /// Newest first.
    fn shelf(&self) -> Result<Vec<(SystemTime, PathBuf)>> {
        let shelved = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            // The first release had a shelf of one.
            let is_shelved = name.starts_with("earlier-") || name == "last-recovered.zip";
            is_shelved.then_some((entry.metadata().ok()?.modified().ok()?, entry.path()))
        };
        let mut shelf: Vec<_> = fs::read_dir(&self.folder)?.flatten().filter_map(shelved).collect();
        shelf.sort_by(|a, b| b.cmp(a));
        Ok(shelf)
    }
}
