//! Where a project's files come from: the disk, or the caller's memory.

use std::{
    collections::{BTreeMap, BTreeSet},
    ffi::c_char,
    fs, io,
    mem::MaybeUninit,
    ptr,
};

use tilewright_project::Files;

use super::Texts;
use crate::{
    TwStatus,
    arguments::{create, input, refill, text, with},
};

/// Files in memory, for a game that keeps them in an archive or fetches them. Add the project file
/// and load it. If that fails and some files are wanted, add those and load it again.
#[derive(Debug, Default)]
pub struct TwFiles {
    given: BTreeMap<String, Vec<u8>>,
    wanted: Texts,
}

/// The files of one load, and those that it lacked.
struct Offered<'a> {
    given: &'a BTreeMap<String, Vec<u8>>,
    lacking: BTreeSet<String>,
}

impl Files for Offered<'_> {
    fn read(&mut self, path: &str) -> io::Result<Vec<u8>> {
        self.mention(path);
        self.given.get(path).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn mention(&mut self, path: &str) {
        if !self.given.contains_key(path) {
            self.lacking.insert(path.to_owned());
        }
    }
}

/// Runs `load` on the caller's files, or with none on the disk.
pub(super) fn reading<T>(files: Option<&mut TwFiles>, load: impl FnOnce(&mut dyn Files) -> T) -> T {
    let Some(TwFiles { given, wanted }) = files else {
        return load(&mut |path: &str| fs::read(path));
    };
    let mut offered = Offered { given, lacking: BTreeSet::new() };
    let outcome = load(&mut offered);
    *wanted = Texts::new(offered.lacking);
    outcome
}

/// Makes an empty set of files.
#[unsafe(no_mangle)]
pub extern "C" fn tw_files_new(out: Option<&mut MaybeUninit<*mut TwFiles>>) -> TwStatus {
    create(out, || Ok(TwFiles::default()))
}

/// Frees a set of files. What was loaded from it lives on.
#[unsafe(no_mangle)]
pub extern "C" fn tw_files_free(files: Option<Box<TwFiles>>) {
    drop(files);
}

/// Adds a copy of a file, in place of any with that path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_files_add(
    files: Option<&mut TwFiles>,
    path: *const c_char,
    bytes: *const u8,
    bytes_len: usize,
) -> TwStatus {
    with(files, |files| {
        // SAFETY: the header asks for text that ends in a NUL.
        let path = unsafe { text(path, "path") }?;
        // SAFETY: the header asks for a buffer of the length given.
        let bytes = unsafe { input(bytes, bytes_len, bytes_len as u64, "bytes") }?;
        let mut copy = Vec::new();
        refill(&mut copy, bytes.iter().copied())?;
        files.given.insert(path.to_owned(), copy);
        Ok(())
    })
}

/// The path of a file that the last load asked for and lacked, counting from 0, or NULL past the
/// last. It lasts until the next load.
#[unsafe(no_mangle)]
pub extern "C" fn tw_files_wanted(files: Option<&TwFiles>, index: usize) -> *const c_char {
    files.map_or(ptr::null(), |files| files.wanted.get(index))
}
