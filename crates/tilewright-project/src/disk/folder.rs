//! A folder that an export goes into: all of its files, or none.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use tilewright::advice::Message;
use tilewright_formats::Files;

use super::{
    Batch, Disk, Draft, MAX_FILE,
    batch::failure,
    journal::{self, Journal},
    lock::Lock,
    project_naming, read_up_to,
};
use crate::{Error, export::Plan};

/// A folder on disk, which need not exist yet. As [`Files`], it gives its files by their names.
#[derive(Clone, Debug)]
pub struct Folder {
    path: PathBuf,
    lock: Option<Arc<Lock>>,
}

impl Folder {
    /// The folder at `path`.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), lock: None }
    }

    /// The folder at `path`, ready to plan an export into. This waits for any other export there,
    /// finishes one that was killed, and keeps others waiting until it is dropped.
    pub fn locked(path: impl Into<PathBuf>) -> Result<Self, Error> {
        let path = path.into();
        let lock =
            Lock::acquire(&path).and_then(|lock| journal::recover(&path.join(".")).map(|()| lock));
        Ok(Self { lock: Some(Arc::new(lock.map_err(|error| failure(&path, error))?)), path })
    }

    /// As [`apply`](Self::apply), less the word of where the copies are.
    pub fn write(
        &self,
        plan: &Plan,
        inputs: &Disk,
        draft: impl FnMut(&Path) -> io::Result<Draft>,
    ) -> Result<(), Error> {
        self.apply(plan, inputs, draft).map(drop)
    }

    /// Carries out a plan, and says where it kept a copy of any work that it replaced.
    ///
    /// If a file cannot be written, is one of the `inputs` or has changed since the plan was made,
    /// the folder is left as it was. `draft` starts each file: [`Draft::new`], or a wrapper.
    pub fn apply(
        &self,
        plan: &Plan,
        inputs: &Disk,
        mut draft: impl FnMut(&Path) -> io::Result<Draft>,
    ) -> Result<Vec<Message>, Error> {
        let mut folder = if self.lock.is_some() { self.clone() } else { Self::locked(&self.path)? };
        let protected = inputs.real_inputs();
        let mut batch = Batch::new();
        for file in plan.writes() {
            let path = self.path.join(&file.name);
            let is_input = fs::canonicalize(&path).is_ok_and(|path| protected.contains(&path));
            if is_input || file.replaces_work && project_naming(&path).is_some() {
                let message =
                    "it is an input, which is never overwritten; export to another folder";
                return Err(Error::new(message).in_file(&path.to_string_lossy()));
            }
            let written =
                draft(&path).and_then(|mut draft| draft.write_all(&file.bytes).map(|()| draft));
            let mut written = written.map_err(|error| failure(&path, error))?;
            if file.replaces_work {
                written.keep_copy();
            }
            if file.is_in_place {
                written.overwrite_in_place();
            }
            batch.add(written);
        }

        let mut journal = None;
        batch.commit_after(|batch| {
            plan.expect_unchanged(&mut folder)?;
            if !batch.0.is_empty() {
                let started = Journal::start(&self.path, batch, |name| plan.found(name));
                journal = Some(started.map_err(|error| failure(&self.path, error))?);
            }
            Ok(())
        })
    }
}

impl Files for Folder {
    fn read(&mut self, name: &str) -> io::Result<Vec<u8>> {
        let file = fs::File::open(self.path.join(name))?;
        read_up_to(&file, file.metadata()?.len(), MAX_FILE)
    }
}
