//! Maps that hold nothing but cells.

#[cfg(feature = "csv")]
pub(crate) mod csv;
pub(crate) mod detect;
#[cfg(feature = "json")]
pub(crate) mod json;
#[cfg(feature = "movingai")]
pub(crate) mod movingai;
#[cfg(feature = "png")]
pub(crate) mod png;
mod survey;
#[cfg(feature = "text")]
pub(crate) mod text;
pub(crate) mod tile_csv;
pub(crate) mod writer;
