//! A folder that an export goes into: all of its files, or none.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::{Builder, TempPath};
use tilewright_formats::Files;

use super::{Disk, Draft, MAX_FILE, folder_of, read_up_to};
use crate::{Error, export::Plan};

/// A folder on disk, which need not exist yet. As [`Files`], it gives its files by their names.
#[derive(Clone, Debug)]
pub struct Folder(PathBuf);

impl Folder {
    /// The folder at `path`.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// Carries out a plan. If any file cannot be written, or is one of the `inputs`, the folder is
    /// left as it was. `draft` starts each file: [`Draft::new`], or a wrapper that notes it.
    pub fn write(
        &self,
        plan: &Plan,
        inputs: &Disk,
        mut draft: impl FnMut(&Path) -> io::Result<Draft>,
    ) -> Result<(), Error> {
        if let Some(path) =
            plan.files().map(|(name, _)| self.0.join(name)).find(|path| inputs.is_input(path))
        {
            let message = "it is an input, which is never overwritten; export to another folder";
            return Err(Error::new(message).in_file(&path.to_string_lossy()));
        }
        let is_new = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let new_folders: Vec<&Path> = self.0.ancestors().take_while(is_new).collect();
        let made = fs::create_dir_all(&self.0).map_err(|error| failure(&self.0, error));
        made.and_then(|()| self.replace_all(plan, &mut draft)).inspect_err(|_| {
            new_folders.iter().for_each(|folder| drop(fs::remove_dir(folder)));
        })
    }

    /// Writes every draft before the first is renamed, and undoes the renames if one fails.
    fn replace_all(
        &self,
        plan: &Plan,
        start: &mut dyn FnMut(&Path) -> io::Result<Draft>,
    ) -> Result<(), Error> {
        let (mut drafts, mut paths) = (Vec::new(), Vec::new());
        for (name, bytes) in plan.files() {
            let path = self.0.join(name);
            let written = start(&path).and_then(|mut draft| draft.write_all(bytes).map(|()| draft));
            drafts.push(written.map_err(|error| failure(&path, error))?);
            paths.push(path);
        }
        let undos =
            paths.iter().map(|path| Undo::prepare(path).map_err(|error| failure(path, error)));
        let undos: Vec<Undo> = undos.collect::<Result<_, _>>()?;
        let mut done: Vec<Undo> = Vec::new();
        for (draft, undo) in drafts.into_iter().zip(undos) {
            if let Err(error) = draft.commit() {
                done.into_iter().for_each(Undo::run);
                return Err(failure(&undo.path, error));
            }
            done.push(undo);
        }
        Ok(())
    }
}

impl Files for Folder {
    fn read(&mut self, name: &str) -> io::Result<Vec<u8>> {
        let file = fs::File::open(self.0.join(name))?;
        read_up_to(&file, file.metadata()?.len(), MAX_FILE)
    }
}

/// The means to put back what a path held.
struct Undo {
    path: PathBuf,
    earlier: Option<TempPath>,
}

impl Undo {
    fn prepare(path: &Path) -> io::Result<Self> {
        let Ok(path) = fs::canonicalize(path) else {
            return Ok(Self { path: path.into(), earlier: None });
        };
        let link = |spare: &Path| match fs::hard_link(&path, spare) {
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => {
                fs::copy(&path, spare).map(drop)
            }
            linked => linked,
        };
        let earlier =
            Builder::new().prefix(".tilewright-").suffix(".old").make_in(folder_of(&path), link)?;
        Ok(Self { earlier: Some(earlier.into_temp_path()), path })
    }

    /// The failure that led here is the one to report.
    fn run(self) {
        match self.earlier {
            Some(earlier) => drop(earlier.persist(self.path)),
            None => drop(fs::remove_file(self.path)),
        }
    }
}

fn failure(path: &Path, error: io::Error) -> Error {
    let message = format!(
        "it cannot be written ({error}), so nothing was changed; check the folder and the free space"
    );
    Error::new(io::Error::new(error.kind(), message)).in_file(&path.to_string_lossy())
}
