//! Hearing when a file is saved.

use std::{
    collections::HashSet,
    fmt, fs, io,
    path::{self, Path, PathBuf},
    sync::{Arc, Mutex},
};

use notify::{
    Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _,
    event::{AccessKind, AccessMode},
};

use super::folder_of;

/// Calls back when a watched file is written, replaced, made or removed.
///
/// It watches folders rather than files, so it goes on hearing from editors that save by writing
/// another file and renaming it. One save can bring several calls: wait for them to stop.
pub struct Watcher {
    backend: RecommendedWatcher,
    files: Arc<Mutex<HashSet<PathBuf>>>,
}

impl Watcher {
    /// `on_save` runs on a thread of the watcher's.
    pub fn new(on_save: impl Fn() + Send + 'static) -> io::Result<Self> {
        let files = Arc::new(Mutex::new(HashSet::new()));
        let watched = Arc::clone(&files);
        let backend = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let (Ok(event), Ok(watched)) = (event, watched.lock()) else { return };
            let is_read = event.kind.is_access()
                && event.kind != EventKind::Access(AccessKind::Close(AccessMode::Write));
            if event.need_rescan()
                || !is_read && event.paths.iter().any(|path| watched.contains(path))
            {
                on_save();
            }
        });
        Ok(Self { backend: backend.map_err(io::Error::other)?, files })
    }

    /// Watches `path` too, whether or not it exists yet.
    pub fn watch(&mut self, path: &Path) -> io::Result<()> {
        // A link changes when either it or its target does.
        for path in [path::absolute(path), fs::canonicalize(path)].into_iter().flatten() {
            // For a file in a missing folder, the first news is that the folder has been made.
            let in_real_folder =
                |path: &Path| Some(fs::canonicalize(folder_of(path)).ok()?.join(path.file_name()?));
            let Some(path) = path.ancestors().find_map(in_real_folder) else { continue };
            if let Ok(mut files) = self.files.lock() {
                files.insert(path.clone());
            }
            self.backend
                .watch(folder_of(&path), RecursiveMode::NonRecursive)
                .map_err(io::Error::other)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Watcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watcher").field("files", &self.files).finish_non_exhaustive()
    }
}
