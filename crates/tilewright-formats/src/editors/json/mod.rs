//! The `json` export, for any engine, and its map read back.

mod read;
#[cfg(feature = "export")]
mod write;

#[cfg(feature = "export")]
use crate::export::{Abilities, Target};
use crate::{MapKind, plain::detect};

/// The `version` of both files.
const VERSION: u32 = 1;

pub(super) struct AnyEngine;

impl super::Editor for AnyEngine {
    fn reader(&self, kind: MapKind, text: &str) -> Option<super::Read> {
        (kind == MapKind::Json && detect::is_exported_map(text)).then_some(read::read)
    }

    #[cfg(feature = "export")]
    fn writer(&self, target: Target) -> Option<(Abilities, super::Write)> {
        (target == Target::Json).then_some((Abilities::FULL, write::write))
    }
}
