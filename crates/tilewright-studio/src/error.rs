//! Everything that can be refused, worded for the window.

use std::{io, path::PathBuf};

use crate::wording::worded;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    Core(#[from] tilewright::Error),
    #[error("{}", worded(&.0.message()))]
    Art(#[from] tilewright_art::Error),
    #[error(transparent)]
    Render(#[from] tilewright_art::RenderError),
    #[error("{}", worded(&.0.message()))]
    Format(#[from] tilewright_formats::Error),
    #[error("{}", worded(&.0.message()))]
    Project(#[from] tilewright_project::Error),
    #[error("it cannot be read as a zip file ({0}); unpack it and open the files inside")]
    Zip(#[from] zip::result::ZipError),
    #[error("the record of the unsaved work is not sound: {0}")]
    Record(#[from] serde_json::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{name}: {cause}")]
    InFile { name: String, cause: Box<Error> },
    /// Writing would replace files that hold something we have not seen.
    #[error("something else is there already")]
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a download replaces nothing"))]
    WouldReplace(Vec<PathBuf>),
    /// The sheet is sound, but cannot join this project.
    #[error("its tiles are {found}, but this project's are {wanted}")]
    OtherTileSize { found: String, wanted: String },
    #[error("this layer is hidden; show it to change it")]
    HiddenLayer,
    #[error("this level is its editor's own file, and only its cells can be changed here")]
    OnlyCells,
    #[error("this layer has no such terrain; tiles that are of none can be erased, but not moved")]
    NotTaken,
    #[error("{0}")]
    Refused(&'static str),
    /// What the browser or one of its workers said.
    #[cfg(target_arch = "wasm32")]
    #[error("{0}")]
    Browser(String),
}

pub(crate) type Result<T = (), E = Error> = std::result::Result<T, E>;

/// Names the file that an error is about.
pub(crate) trait InFile<T> {
    fn in_file(self, name: impl std::fmt::Display) -> Result<T>;
}

impl<T, E: Into<Error>> InFile<T> for Result<T, E> {
    fn in_file(self, name: impl std::fmt::Display) -> Result<T> {
        self.map_err(|cause| Error::InFile {
            name: name.to_string(),
            cause: Box::new(cause.into()),
        })
    }
}
