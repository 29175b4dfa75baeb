//! Opens single files, with errors that name them.

use std::io;

use tilewright_art::{Layout, Source};
pub(crate) use tilewright_formats::names::{file_name, stem};
use tilewright_formats::{Drawn, Files, OwnArt, decode_text};

use crate::{Error, error::nearest};

pub(crate) const BACKSLASH_IN_QUOTES: &str =
    "a backslash in double quotes starts an escape, so write paths with `/`";

/// Decodes the PNG or `.aseprite` file at `path`.
pub fn open_art(files: &mut dyn Files, path: &str) -> Result<Source, Error> {
    Source::decode(&read(files, path)?).map_err(|error| Error::new(error).in_file(path))
}

/// Reads the layout file at `path`.
pub fn open_layout(files: &mut dyn Files, path: &str) -> Result<Layout, Error> {
    let text = decode_text(path, read(files, path)?)?;
    Layout::from_toml(&text).map_err(|error| Error::new(error).in_file(path))
}

/// Draws the editor's file at `path` with its own tile sets.
pub fn draw_own_art(files: &mut dyn Files, path: &str, how: &OwnArt) -> Result<Drawn, Error> {
    Ok(how.draw(path, read(files, path)?, files)?)
}

/// Reads a file, and if it is not there, suggests one that is.
pub(crate) fn read(files: &mut dyn Files, path: &str) -> Result<Vec<u8>, Error> {
    files.read(path).map_err(|error| {
        let message = if let Some(hint) = backslash_hint(path, &error) {
            format!("there is no such file; {hint}")
        } else if error.kind() == io::ErrorKind::NotFound {
            match nearest(file_name(path), files.siblings(path).iter().map(String::as_str)) {
                Some(other) => format!("there is no such file; did you mean `{other}`?"),
                None => "there is no such file; check the path".to_owned(),
            }
        } else {
            format!("it cannot be read ({error}); check that it is a file that you may read")
        };
        Error::new(io::Error::new(error.kind(), message)).in_file(path)
    })
}

/// What may have become of a path that was copied from Windows.
fn backslash_hint(path: &str, error: &io::Error) -> Option<String> {
    if !matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::InvalidFilename) {
        None
    } else if path.contains(char::is_control) {
        // In a project file, "art\tiles.png" has a tab in it.
        Some(BACKSLASH_IN_QUOTES.to_owned())
    } else if path.contains('\\') && !cfg!(windows) {
        Some(format!(
            "a backslash parts folders only on Windows, so try `{}`",
            path.replace('\\', "/")
        ))
    } else {
        None
    }
}
