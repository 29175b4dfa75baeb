//! How other files are reached, as nothing here touches the disk.

use std::io;

use crate::{Error, ErrorKind, encoding::decode};

/// Fetches the files that a map refers to: Tiled's tilesets and LDtk's levels.
///
/// Any closure from a path to bytes will do, such as `|path: &str| std::fs::read(path)`.
pub trait Files {
    /// Reads a whole file. `path` is the reference, with `/` between its parts, joined to the
    /// folder in the map's own name.
    fn read(&mut self, path: &str) -> io::Result<Vec<u8>>;

    /// The names of the files in the same folder as `path`, from which to suggest a spelling.
    fn siblings(&mut self, _path: &str) -> Vec<String> {
        Vec::new()
    }

    /// `path` from the root, if there is one, so that two ways to one folder can be told to meet.
    fn full_path(&self, path: &str) -> String {
        path.into()
    }

    /// Hears of each file that a project names, whether or not it will be read this time.
    fn mention(&mut self, _path: &str) {}
}

impl<F: FnMut(&str) -> io::Result<Vec<u8>>> Files for F {
    fn read(&mut self, path: &str) -> io::Result<Vec<u8>> {
        self(path)
    }
}

/// [`Files`] for a map that must stand alone.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoFiles;

impl Files for NoFiles {
    fn read(&mut self, _: &str) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::NotFound.into())
    }
}

/// The path of what the file at `path` calls `reference`, which may use either kind of slash.
pub fn path_beside(path: &str, reference: &str) -> String {
    let is_absolute = reference.starts_with(['/', '\\']) || reference.get(1..2) == Some(":");
    let folder = path.rfind(['/', '\\']).filter(|_| !is_absolute).map_or(0, |at| at + 1);
    format!("{}{}", &path[..folder], reference.replace('\\', "/"))
}

/// The text of the file called `name`, from UTF-8 or UTF-16 with or without a byte order mark.
/// A file with the markers of a merge conflict is refused.
pub fn decode_text(name: &str, bytes: Vec<u8>) -> Result<String, Error> {
    decode(bytes).map_err(|error| error.in_file(name))
}

/// The files beside a map.
pub(crate) struct Referenced<'a> {
    pub(crate) name: &'a str,
    pub(crate) files: &'a mut dyn Files,
}

impl Referenced<'_> {
    /// Parses the text file that the map calls `reference`. Errors in it name that file.
    pub(crate) fn parse<T>(
        &mut self,
        what: &str,
        reference: &str,
        parse: impl FnOnce(&str) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let path = path_beside(self.name, reference);
        let bytes = self.files.read(&path).map_err(|error| {
            let cause = format!("its {what} {path:?} cannot be read: {error}");
            Error::new(ErrorKind::Io(error.kind()), cause, "put that file where the map expects it")
        })?;
        decode(bytes).and_then(|text| parse(&text)).map_err(|error| error.in_file(&path))
    }
}
