//! Copies of people's work, kept in `.tilewright/` beside the file that is about to be replaced.
//!
//! The copies of `map.tmx` are `map.1.tmx`, `map.2.tmx` and so on, so that an editor opens them.
//! The first is the file before we ever touched it, and stays for good.

use std::{
    ffi::OsString,
    fs::{self, File},
    io::{self, BufRead, BufReader},
    path::{Path, PathBuf},
};

use super::{Draft, folder_of};

const FOLDER: &str = ".tilewright";
/// How many copies stay besides the first.
const RECENT: usize = 5;

/// Copies the file at `path`, unless the latest copy is the same, and gives the copy's path.
pub(super) fn keep_copy(path: &Path) -> io::Result<PathBuf> {
    let folder = path.with_file_name(FOLDER);
    match fs::create_dir(&folder) {
        Ok(()) => fs::write(folder.join(".gitignore"), "*\n")?,
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
        Err(error) => return Err(error),
    }
    let copy_path = |number| folder.join(copy_name(path, number));
    let numbers = copy_numbers(path)?;
    if let Some(latest) = numbers.last().copied().map(copy_path)
        && have_same_bytes(&latest, path)?
    {
        return Ok(latest);
    }

    let copy = copy_path(numbers.last().map_or(1, |last| last.saturating_add(1)));
    let mut draft = Draft::new(&copy)?;
    io::copy(&mut File::open(path)?, &mut draft)?;
    draft.sync()?;
    draft.commit()?;
    for &number in numbers.iter().skip(1).rev().skip(RECENT - 1) {
        _ = fs::remove_file(copy_path(number));
    }
    Ok(copy)
}

fn copy_name(path: &Path, number: u32) -> OsString {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!(".{number}"));
    if let Some(extension) = path.extension() {
        name.push(".");
        name.push(extension);
    }
    name
}

/// The numbers of the copies of `path`, oldest first.
fn copy_numbers(path: &Path) -> io::Result<Vec<u32>> {
    let mut numbers = Vec::new();
    for entry in fs::read_dir(folder_of(path).join(FOLDER))? {
        let name = entry?.file_name();
        let text = name.to_string_lossy();
        let mut candidates = text.rsplit('.').take(2).filter_map(|part| part.parse().ok());
        numbers.extend(candidates.find(|&number| copy_name(path, number) == name));
    }
    numbers.sort_unstable();
    Ok(numbers)
}

/// Compares two files without holding either in memory.
pub(super) fn have_same_bytes(one: &Path, other: &Path) -> io::Result<bool> {
    if fs::metadata(one)?.len() != fs::metadata(other)?.len() {
        return Ok(false);
    }
    let open = |path| File::open(path).map(|file| BufReader::with_capacity(1 << 16, file));
    let (mut one, mut other) = (open(one)?, open(other)?);
    loop {
        let (ones, others) = (one.fill_buf()?, other.fill_buf()?);
        let length = ones.len().min(others.len());
        if length == 0 || ones[..length] != others[..length] {
            return Ok(ones.is_empty() && others.is_empty());
        }
        one.consume(length);
        other.consume(length);
    }
}
