//! Flags that several commands share.

mod art;
mod map;
pub(crate) mod parse;
pub(crate) mod sheet;

pub(crate) use self::{art::ArtFlags, map::MapFlags, sheet::SheetFlags};
