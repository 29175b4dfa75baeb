//! The LDtk editor's projects.

pub(crate) mod auto;
mod choice;
mod document;
#[cfg(feature = "export")]
mod draw;
mod placement;
mod read;
mod remarks;
#[cfg(feature = "export")]
mod terrains;
#[cfg(feature = "export")]
mod update;
#[cfg(feature = "export")]
mod write;

use crate::MapKind;
#[cfg(feature = "export")]
use crate::export::{Abilities, Target};

/// What the `doc` of each thing that we add to a project starts with.
const MARK: &str = "Made by Tilewright";

pub(super) struct Ldtk;

impl super::Editor for Ldtk {
    fn reader(&self, kind: MapKind, _: &str) -> Option<super::Read> {
        (kind == MapKind::Ldtk).then_some(read::read)
    }

    #[cfg(feature = "export")]
    fn updater(&self, extension: &str) -> Option<super::Update> {
        ["ldtk", "ldtkl"].contains(&extension).then_some(update::update)
    }

    #[cfg(feature = "export")]
    fn drawer(&self, kind: MapKind, _: &str) -> Option<super::Draw> {
        (kind == MapKind::Ldtk).then_some(draw::draw)
    }

    #[cfg(feature = "export")]
    fn painter(&self, extension: &str) -> Option<super::painting::Painter> {
        (extension == "ldtk").then_some(update::paint::PAINTER)
    }

    #[cfg(feature = "export")]
    fn terrain_reader(&self, extension: &str) -> Option<super::ReadTerrains> {
        (extension == "ldtk").then_some(terrains::read)
    }

    #[cfg(feature = "export")]
    fn writer(&self, target: Target) -> Option<(Abilities, super::Write)> {
        let abilities = Abilities {
            other_grids: false,
            animation: false,
            collision: false,
            minds_resizing: true,
            needs_ids: true,
            ..Abilities::FULL
        };
        (target == Target::Ldtk).then_some((abilities, write::write))
    }
}

/// The `doc` of a layer that shows some `part` of what the IntGrid with this `uid` holds.
#[cfg(feature = "export")]
fn layer_mark(uid: i64, part: impl std::fmt::Display) -> String {
    format!("{MARK} for layer {uid}: {part}")
}

/// A UUID that is the same on every export into one folder, as games refer to levels by it. The
/// project's own has the `number` 0.
fn iid(identity: u64, number: u64) -> String {
    let digits = format!("{identity:014x}");
    let [a, b, c, d] = [0..4, 4..8, 8..11, 11..14].map(|range| &digits[range]);
    format!("711e{a}-{b}-4{c}-8{d}-{number:012x}")
}

/// The editor keeps a project's `iid`, so that tells an export of ours even after it is saved.
fn is_export(project_iid: &str) -> bool {
    project_iid.starts_with("711e") && project_iid.ends_with("-000000000000")
}
