//! Loading an LDtk project.

use std::{ffi::c_char, mem::MaybeUninit, ptr};

use tilewright_formats::{ErrorKind, ldtk::Project};

use super::{Texts, TwFiles, files::reading};
use crate::{
    TW_ERROR_ARGUMENT, TW_ERROR_FILE, TW_ERROR_TOO_LARGE, TwStatus,
    arguments::{create, text},
    status::Failure,
};

/// The levels of a `.ldtk` file, with its auto-layer rules.
#[derive(Debug)]
pub struct TwLdtk {
    pub(super) project: Project,
    levels: Texts,
    warnings: Texts,
}

/// For a refusal of anything but a file.
impl From<tilewright_formats::Error> for Failure {
    fn from(error: tilewright_formats::Error) -> Self {
        let is_too_large = error.kind() == ErrorKind::TooLarge;
        Self::new(
            if is_too_large { TW_ERROR_TOO_LARGE } else { TW_ERROR_ARGUMENT },
            error.to_string(),
        )
    }
}

/// Loads the LDtk project at `path` and any levels that are saved apart: from `files`, or if that
/// is NULL from the disk. The pictures are left for your engine to load.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_ldtk_load(
    path: *const c_char,
    files: Option<&mut TwFiles>,
    out: Option<&mut MaybeUninit<*mut TwLdtk>>,
) -> TwStatus {
    create(out, || {
        // SAFETY: the header asks for text that ends in a NUL.
        let path = unsafe { text(path, "path") }?;
        let project = reading(files, |files| {
            let bytes =
                files.read(path).map_err(|error| format!("{path} cannot be read: {error}"))?;
            Project::read(path, bytes, files).map_err(|error| error.to_string())
        });
        let project = project.map_err(|message| Failure::new(TW_ERROR_FILE, message))?;
        Ok(TwLdtk {
            levels: Texts::new(project.levels().iter().map(|level| level.name())),
            warnings: Texts::new(project.warnings().iter().map(ToString::to_string)),
            project,
        })
    })
}

/// Frees a project, and the names that it gave. Levels that were taken from it live on.
#[unsafe(no_mangle)]
pub extern "C" fn tw_ldtk_free(ldtk: Option<Box<TwLdtk>>) {
    drop(ldtk);
}

/// Something doubtful that was found while loading, counting from 0, or NULL past the last.
#[unsafe(no_mangle)]
pub extern "C" fn tw_ldtk_warning(ldtk: Option<&TwLdtk>, index: usize) -> *const c_char {
    ldtk.map_or(ptr::null(), |ldtk| ldtk.warnings.get(index))
}

/// The identifier of a level, counting from 0 through every world, or NULL past the last.
#[unsafe(no_mangle)]
pub extern "C" fn tw_ldtk_level_name(ldtk: Option<&TwLdtk>, index: usize) -> *const c_char {
    ldtk.map_or(ptr::null(), |ldtk| ldtk.levels.get(index))
}
