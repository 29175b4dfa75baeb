//! The Tiled editor's maps and tilesets, as XML and as JSON.

mod data;
mod document;
mod from_json;
mod from_xml;
#[cfg(feature = "export")]
mod objects;
mod read;
#[cfg(feature = "export")]
mod terrain;
#[cfg(feature = "export")]
mod to_json;
#[cfg(feature = "export")]
mod to_xml;
mod xml_tree;

pub(crate) use read::read;
#[cfg(feature = "export")]
pub(crate) use {to_json::write as write_json, to_xml::write as write_xml};

/// The property of a tile that names its material.
const MATERIAL: &str = "material";

/// The property of a layer or group that says what part it plays in an export.
const ROLE: &str = "tilewright";
/// A group whose layers are the planes of one layer of the map.
const PLANES: &str = "planes";
/// A layer whose tiles lie on vertices.
const DUAL_GRID: &str = "dual-grid";
