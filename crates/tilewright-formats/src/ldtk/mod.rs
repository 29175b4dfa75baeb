//! The LDtk editor's projects.

mod document;
mod read;

use std::collections::BTreeMap;

pub(crate) use read::read;
use serde::{Deserialize, Serialize};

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
