//! An export, as it runs on its own thread.

use std::{
    io::{self, Write},
    path::Path,
    sync::atomic::{AtomicBool, Ordering},
};

use tilewright_formats::Files;
use tilewright_project::disk::{Disk, Draft, Folder};

use super::draft;
use crate::{
    error::{Error, InFile, Result},
    host::{Event, Post},
    model::{Export, Snapshot},
};

/// Gives the export's warnings. If it fails or is cancelled, the folder is as it was.
pub(super) fn run(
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
            file.0.commit().in_file(path.display())?;
            Ok(Vec::new())
        }
        Export::Engine(engine) => {
            let mut folder = Folder::new(folder);
            let plan = engine.plan(snapshot.contents(), &mut folder, progress)?;
            // A disk guards the files that it has been asked for.
            let mut inputs = Disk::new();
            snapshot.paths().filter_map(Path::to_str).for_each(|path| drop(inputs.read(path)));
            folder.write(&plan, &inputs, |path| {
                go_on(is_cancelled).and_then(|()| Draft::new(path))
            })?;
            Ok(plan.warnings().to_vec())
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
