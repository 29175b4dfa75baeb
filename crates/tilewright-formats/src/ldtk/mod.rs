//! The LDtk editor's projects.

#[cfg(feature = "export")]
mod definitions;
mod document;
#[cfg(feature = "export")]
mod layers;
mod read;
#[cfg(feature = "export")]
mod rules;
#[cfg(feature = "export")]
mod write;

use std::collections::BTreeMap;

pub(crate) use read::read;
use serde::{Deserialize, Serialize};
#[cfg(feature = "export")]
pub(crate) use write::write;

/// What an export needs to read back exactly, kept as JSON in an IntGrid layer's `doc`, which the
/// editor preserves.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct Remarks {
    /// The names of materials by identifier, where a name is not fit to be one.
    materials: BTreeMap<String, String>,
    /// Whether the last row and column are there only to hold dual-grid tiles.
    spare_border: bool,
}
