//! Hearing when a file is saved.
//!
//! A watched file is a path, and it has been saved when what lies at that path looks different.
//! One thread looks several times a second, which works on mounts and network drives that raise no
//! events, and after a folder on the path has been replaced. Events only make it look at once.

use std::{
    collections::HashMap,
    fmt, fs, io,
    path::{self, Path, PathBuf},
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{self, RecvTimeoutError, Sender},
    },
    thread,
    time::Duration,
};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::{Stamp, folder_of};

const POLL: Duration = Duration::from_millis(250);

type Stamps = Mutex<HashMap<PathBuf, Option<Stamp>>>;

/// Calls back when a watched file is written, replaced, made or removed.
///
/// One save can bring several calls: wait for them to stop.
pub struct Watcher {
    files: Arc<Stamps>,
    /// `None` where the system has no events left to give.
    events: Option<RecommendedWatcher>,
    /// The thread ends when this and `events` have gone.
    _alive: Sender<Vec<PathBuf>>,
}

impl Watcher {
    /// `on_save` runs on a thread of the watcher's.
    pub fn new(on_save: impl Fn() + Send + 'static) -> io::Result<Self> {
        let (files, (alive, written)) = (Arc::<Stamps>::default(), mpsc::channel::<Vec<PathBuf>>());
        let (watched, wake) = (Arc::clone(&files), alive.clone());
        thread::Builder::new().spawn(move || {
            loop {
                let paths = match written.recv_timeout(POLL) {
                    Err(RecvTimeoutError::Disconnected) => return,
                    heard => {
                        heard.unwrap_or_default().into_iter().chain(written.try_iter().flatten())
                    }
                };
                if has_changed(&watched, paths) {
                    on_save();
                }
            }
        })?;
        let events = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if let Some(event) = event.ok().filter(|event| !event.kind.is_access()) {
                _ = wake.send(event.paths);
            }
        });
        Ok(Self { files, events: events.ok(), _alive: alive })
    }

    /// Watches `path` too, whether or not it exists yet.
    pub fn watch(&mut self, path: &Path) -> io::Result<()> {
        let path = path::absolute(path)?;
        if let Some(events) = &mut self.events {
            // Folders, as editors save by renaming. Where this fails, looking finds the save.
            _ = events.watch(
                folder_of(&fs::canonicalize(&path).unwrap_or(path.clone())),
                RecursiveMode::NonRecursive,
            );
        }
        let mut files = self.files.lock().unwrap_or_else(PoisonError::into_inner);
        files.entry(path).or_insert_with_key(|path| Stamp::of(path));
        Ok(())
    }
}

/// A file that an event names counts as saved even if a coarse clock hides it.
fn has_changed(files: &Stamps, mut written: impl Iterator<Item = PathBuf>) -> bool {
    let mut files = files.lock().unwrap_or_else(PoisonError::into_inner);
    let mut has_changed = written.any(|path| files.contains_key(&path));
    for (path, stamp) in files.iter_mut() {
        let now = Stamp::of(path);
        has_changed |= std::mem::replace(stamp, now) != now;
    }
    has_changed
}

impl fmt::Debug for Watcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watcher").field("files", &self.files).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_is_heard_with_no_events_at_all() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("not/yet/level.txt");
        let (saved, saves) = mpsc::channel();
        let mut watcher = Watcher::new(move || _ = saved.send(())).unwrap();
        watcher.events = None;
        watcher.watch(&path).unwrap();
        assert!(saves.recv_timeout(POLL * 2).is_err(), "nothing has been saved");
        fs::create_dir_all(folder_of(&path)).and_then(|()| fs::write(&path, "#")).unwrap();
        saves.recv_timeout(Duration::from_secs(60)).unwrap();
    }
}
