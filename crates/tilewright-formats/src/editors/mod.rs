//! The files of editors and engines, a folder for each.

#[cfg(feature = "godot")]
pub(crate) mod godot;
#[cfg(feature = "json")]
pub(crate) mod json;
#[cfg(feature = "ldtk")]
pub(crate) mod ldtk;
#[cfg(feature = "tiled")]
pub(crate) mod tiled;
