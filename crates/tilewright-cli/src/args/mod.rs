//! Flags that several commands share.

mod art;
mod grid;
mod map;
pub(crate) mod parse;
pub(crate) mod sheet;

pub(crate) use self::{art::ArtFlags, grid::GridFlag, map::MapFlags, sheet::SheetFlags};
