//! The LDtk editor's projects.

mod choice;
mod document;
mod read;
mod remarks;
#[cfg(feature = "export")]
mod write;

use crate::MapKind;
#[cfg(feature = "export")]
use crate::export::{Abilities, Target};

pub(super) struct Ldtk;

impl super::Editor for Ldtk {
    fn reader(&self, kind: MapKind, _: &str) -> Option<super::Read> {
        (kind == MapKind::Ldtk).then_some(read::read)
    }

    #[cfg(feature = "export")]
    fn writer(&self, target: Target) -> Option<(Abilities, super::Write)> {
        let abilities = Abilities { animation: false, collision: false, ..Abilities::FULL };
        (target == Target::Ldtk).then_some((abilities, write::write))
    }
}

/// A UUID that is the same on every export, as games refer to levels by it.
fn iid(uid: u32) -> String {
    format!("711e0000-0000-4000-8000-{uid:012x}")
}

/// The editor keeps a project's `iid`, so this tells an export of ours even after it is saved.
fn project_iid() -> String {
    iid(0)
}
