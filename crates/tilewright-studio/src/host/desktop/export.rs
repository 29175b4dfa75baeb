//! An export, as it runs on its own thread.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread::{self, JoinHandle},
};

use tilewright_formats::Files;
use tilewright_project::disk::{Disk, Draft, Folder};

use super::draft;
use crate::{
    error::{Error, InFile, Result},
    host::{Event, Post},
    model::{Export, Snapshot},
    wording::worded,
};

pub(super) struct Job {
    is_cancelled: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Job {
    pub(super) fn start(snapshot: Snapshot, export: Export, folder: PathBuf, post: Post) -> Self {
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&is_cancelled);
        let thread = thread::spawn(move || {
            let outcome = run(&snapshot, &export, &folder, &post, &flag);
            if go_on(&flag).is_ok() {
                post.send(Event::Exported(outcome));
            }
        });
        Self { is_cancelled, thread: Some(thread) }
    }

    pub(super) fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}

impl Drop for Job {
    /// Waits for it to take away what it had half written.
    fn drop(&mut self) {
        self.cancel();
        _ = self.thread.take().map(JoinHandle::join);
    }
}

/// Gives the export's warnings, and where copies were kept. If it fails or is cancelled, the folder is as it was.
fn run(
    snapshot: &Snapshot,
    export: &Export,
    folder: &Path,
    post: &Post,
    is_cancelled: &AtomicBool,
) -> Result<Vec<String>> {
    let progress = |done| post.send(Event::Progress(done));
    match export {
        Export::Picture(picture) => {
            let path = folder.join(&picture.name);
            if path.exists() && !picture.replace {
                return Err(Error::WouldReplace(vec![path]));
            }
            let mut file = Cancellable(draft(&path)?, is_cancelled);
            picture.write(snapshot.contents(), &mut file, progress)?;
            file.0.keep_copy();
            let copy = file.0.finish().in_file(path.display())?;
            Ok(copy.iter().map(worded).collect())
        }
        Export::Engine(engine) => {
            let mut folder = Folder::locked(folder)?;
            let plan = engine.plan(snapshot.contents(), &mut folder, progress)?;
            // A disk guards the files that it has been told of.
            let mut inputs = Disk::new();
            snapshot.paths().filter_map(Path::to_str).for_each(|path| inputs.mention(path));
            let copies = folder.apply(&plan, &inputs, |path| {
                go_on(is_cancelled).and_then(|()| Draft::new(path))
            })?;
            Ok(plan.warning_messages().iter().chain(&copies).map(worded).collect())
        }
    }
}

fn go_on(is_cancelled: &AtomicBool) -> io::Result<()> {
    if is_cancelled.load(Ordering::Relaxed) {
        Err(io::Error::other("it was stopped"))
    } else {
        Ok(())
    }
}

struct Cancellable<'a>(Draft, &'a AtomicBool);

impl Write for Cancellable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        go_on(self.1)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
