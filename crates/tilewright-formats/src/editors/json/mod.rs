//! The `json` export, for any engine, and its map read back.

mod read;
#[cfg(feature = "export")]
mod write;

pub(crate) use read::read;
#[cfg(feature = "export")]
pub(crate) use write::write;

/// The `version` of both files.
const VERSION: u32 = 1;
