//! The host on a desktop: real files, threads and a folder of unsaved work.

mod export;
mod recovery;

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

use eframe::egui::{Context, ViewportCommand};
use tilewright::advice::Message;
use tilewright_art::Source;
use tilewright_formats::Files;
use tilewright_project::disk::{Batch, Disk, Draft, Watcher};

use self::{
    export::Job,
    recovery::{Chore, Recovery},
};
use super::{Event, Post, Purpose};
use crate::{
    error::{Error, InFile, Result},
    model::{Bytes, Checksums, Export, FileSet, Incoming, Snapshot, checksum, scan},
};

pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    Disk::new().read(
        path.to_str()
            .ok_or_else(|| io::Error::other("its path is not valid Unicode; rename it"))?,
    )
}

/// The files that `file` refers to: in its folder, or else among those that came with it.
pub(crate) fn beside(file: &Incoming, batch: &[Incoming]) -> impl Files {
    move |name: &str| match file.path.as_deref().and_then(Path::parent) {
        Some(folder) => read(&folder.join(name)),
        None => file.read_among(batch, name),
    }
}

/// Reads a file, or the project file of a folder.
fn incoming(path: &Path) -> Result<Incoming> {
    let mut path = std::path::absolute(path)?;
    if path.is_dir() {
        path.push(tilewright_project::demo::PROJECT);
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    Ok(Incoming::new(name, read(&path).in_file(path.display())?).at(path))
}

/// Starts a file that takes the place of `path` only when it is committed.
fn draft(path: &Path) -> Result<Draft> {
    path.parent()
        .into_iter()
        .try_for_each(fs::create_dir_all)
        .and_then(|()| Draft::new(path))
        .in_file(path.display())
}

/// A [`draft`] that holds `bytes`, safely on the disk.
fn written(path: &Path, bytes: &[u8]) -> Result<Draft> {
    let mut draft = draft(path)?;
    draft.write_all(bytes).and_then(|()| draft.sync()).in_file(path.display())?;
    Ok(draft)
}

fn write_file(path: &Path, bytes: &[u8]) -> Result {
    written(path, bytes)?.commit().in_file(path.display())
}

pub(crate) struct Host {
    post: Post,
    events: Receiver<Event>,
    recovery: Option<Recovery>,
    watcher: Option<Watcher>,
    job: Option<Job>,
}

impl Host {
    /// Unsaved work is kept in the folder `state`, if there is one.
    pub(crate) fn new(context: &Context, state: Option<&Path>) -> Self {
        let (post, events) = Post::new(context);
        let recovery = state.and_then(|folder| {
            let recovery = Recovery::start(folder, post.clone());
            let recovery = recovery
                .in_file(format_args!("unsaved work cannot be kept in {}", folder.display()));
            recovery.map_err(|error| post.send(Event::Failed(error))).ok()
        });
        Self { post, events, recovery, watcher: None, job: None }
    }

    /// Reads files, and sends them back as an event.
    pub(crate) fn open(&self, purpose: Purpose, paths: Vec<PathBuf>) {
        match paths.iter().map(|path| incoming(path)).collect::<Result<Vec<_>>>() {
            Ok(files) if files.is_empty() => {}
            Ok(files) => self.post.send(Event::Files(purpose, files)),
            Err(error) => self.post.send(Event::Failed(error)),
        }
    }

    pub(crate) fn events(&mut self) -> Vec<Event> {
        let dropped = self.post.context.input(|input| input.raw.dropped_files.clone());
        self.open(Purpose::Anything, dropped.iter().map(|file| file.path().to_owned()).collect());
        self.events.try_iter().collect()
    }

    pub(crate) fn pick(&self, purpose: Purpose) {
        let dialog =
            rfd::FileDialog::new().add_filter("Files that can be opened", &purpose.extensions());
        self.open(purpose, dialog.pick_files().unwrap_or_default());
    }

    pub(crate) fn pick_folder(&self) -> Option<PathBuf> {
        rfd::FileDialog::new().pick_folder()
    }

    /// Writes `files` into `folder`, all or none. Those that are as we last saw them are left alone,
    /// and so is everything if one would go over content that is neither `known` nor `given_up`.
    /// Says where it kept a copy of each file that it replaced.
    pub(crate) fn save(
        &self,
        folder: &Path,
        files: &FileSet,
        known: &Checksums,
        given_up: &[PathBuf],
    ) -> Result<Vec<Message>> {
        let (mut changed, mut strangers) = (Vec::new(), Vec::new());
        for (name, bytes) in files {
            let path = folder.join(name);
            if path.is_file() {
                let (ours, known) = (Some(checksum(bytes)), known.get(&path).copied());
                let theirs = Some(checksum(&read(&path).in_file(path.display())?));
                if ours == known || ours == theirs {
                    continue;
                }
                strangers.extend((theirs != known).then(|| path.clone()));
            }
            changed.push((path, &**bytes));
        }
        if !strangers.iter().all(|path| given_up.contains(path)) {
            return Err(Error::WouldReplace(strangers));
        }
        let mut batch = Batch::new();
        for (path, bytes) in changed {
            let mut draft = written(&path, bytes)?;
            draft.keep_copy();
            batch.add(draft);
        }
        Ok(batch.commit()?)
    }

    /// Puts kept work that cannot be read where nothing will write over it. Says where.
    pub(crate) fn set_aside(&self, work: &[u8]) -> Result<String> {
        let folder = self.recovery.as_ref().map_or(Path::new(""), Recovery::folder);
        let path = folder.join(format!("unreadable-{:016x}.zip", checksum(work)));
        write_file(&path, work).map(|()| path.display().to_string())
    }

    pub(crate) fn export(&mut self, snapshot: Snapshot, export: Export, folder: PathBuf) {
        self.job = Some(Job::start(snapshot, export, folder, self.post.clone()));
    }

    /// Looks for terrain in a picture's file, off the window's thread.
    pub(crate) fn scan(&self, picture: Bytes) {
        let post = self.post.clone();
        thread::spawn(move || {
            let blocks = Source::decode(&picture).map_err(Error::from).and_then(|it| scan(&it));
            post.send(Event::Scanned(blocks));
        });
    }

    pub(crate) fn cancel_export(&mut self) {
        self.job.iter().for_each(Job::cancel);
    }

    /// Keeps this work for the next start, or with `None`, forgets what was kept.
    pub(crate) fn keep(&mut self, work: Option<Snapshot>) {
        self.send(Chore::Keep(work.map(Box::new)));
    }

    pub(crate) fn keep_session(&self, session: String) {
        self.send(Chore::KeepSession(session));
    }

    /// Keeps this work among the last few states, which outlast whatever is done next.
    pub(crate) fn shelve(&self, work: Snapshot) {
        self.send(Chore::Shelve(work.into()));
    }

    pub(crate) fn list_shelf(&self) {
        match &self.recovery {
            Some(recovery) => recovery.send(Chore::ListShelf),
            None => self.post.send(Event::Shelf(Vec::new())),
        }
    }

    fn send(&self, chore: Chore) {
        if let Some(recovery) = &self.recovery {
            recovery.send(chore);
        }
    }

    pub(crate) fn watch(&mut self, paths: &[PathBuf]) {
        /// One save makes several events; it is over when they have stopped for this long.
        const QUIET: Duration = Duration::from_millis(60);

        self.watcher = None;
        if paths.is_empty() {
            return;
        }
        let ((saved, saves), post) = (mpsc::channel(), self.post.clone());
        thread::spawn(move || {
            while saves.recv().is_ok() {
                while saves.recv_timeout(QUIET).is_ok() {}
                post.send(Event::SavedElsewhere);
            }
        });
        let watching = Watcher::new(move || _ = saved.send(())).and_then(|watcher| {
            let watcher = self.watcher.insert(watcher);
            paths.iter().try_for_each(|path| watcher.watch(path))
        });
        self.post.report(watching.in_file("saves in other programs will not be noticed"));
        // One may have come between reading the files and watching them.
        self.post.send(Event::SavedElsewhere);
    }

    pub(crate) fn show_title(&self, title: String, _is_modified: bool) {
        self.post.context.send_viewport_cmd(ViewportCommand::Title(title));
    }
}
