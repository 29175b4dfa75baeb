//! `--watch`: does a job again whenever one of its inputs is saved.

use std::{sync::mpsc, time::Duration};

use anyhow::{Context, Result};
use tilewright_project::disk::{Disk, Watcher};

use crate::report;

/// One save is several events, and may take a moment.
const QUIET: Duration = Duration::from_millis(80);

/// Runs `job` once, or if `watch` is set, until interrupted. A failure is then only reported.
pub(crate) fn run(watch: bool, mut job: impl FnMut(&mut Disk) -> Result<()>) -> Result<()> {
    if !watch {
        return job(&mut Disk::new());
    }
    const CANNOT: &str = "files cannot be watched here; leave out --watch";
    let (saved, saves) = mpsc::channel();
    let mut watcher = Watcher::new(move || _ = saved.send(())).context(CANNOT)?;
    let mut is_first = true;
    loop {
        let mut disk = Disk::new();
        if let Err(error) = job(&mut disk) {
            report::failure(&error);
        }
        anyhow::ensure!(
            !disk.inputs().is_empty(),
            "there is no file to watch; name a map, a sheet or a project"
        );
        for path in disk.inputs() {
            watcher.watch(path).context(CANNOT)?;
        }
        if std::mem::take(&mut is_first) {
            report::say("watching for changes; Ctrl-C stops");
        }
        // A file saved between being read and being watched raises no event.
        if !disk.is_stale() {
            saves.recv()?;
        }
        while saves.recv_timeout(QUIET).is_ok() {}
    }
}
