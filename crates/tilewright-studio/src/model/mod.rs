//! The document, its tools and its history. Nothing here knows of windows, disks or browsers.

mod archive;
mod clip;
mod contents;
mod document;
mod editor_layers;
mod export;
mod files;
mod generate;
mod hexes;
mod history;
mod identity;
mod import;
mod in_place;
mod layers;
mod levels;
mod materials;
mod open_map;
mod pack;
mod pattern;
mod pictures;
mod rule_edits;
mod rules;
pub(crate) mod samples;
mod saving;
mod selection;
pub(crate) mod shapes;
mod stroke;
#[cfg(test)]
pub(crate) mod tests;
mod tile_set;
mod tools;

pub(crate) use tilewright_formats::names::{file_name, stem};

#[cfg(any(test, target_arch = "wasm32"))]
pub(crate) use self::archive::zip;
pub(crate) use self::{
    archive::unzip,
    clip::Turn,
    contents::{Contents, PaintLayer},
    document::{Checksums, Document, Snapshot},
    export::{EngineExport, Export, PictureExport},
    files::{Bytes, FileSet, Incoming, Sort, checksum, plain_name},
    identity::{LayerId, MaterialId},
    import::{Destination, Hints, Import, block_of, is_part_of_pack, tile_places},
    in_place::{InPlace, is_editors_level},
    layers::Scene,
    open_map::MapChoice,
    pack::{Block, scan},
    pattern::Sketch,
    pictures::{Landing, Namesake},
    rule_edits::{Lattice, RuleChoice},
    selection::Selection,
    shapes::Cell,
    tile_set::TileSetImport,
    tools::{Gesture, Tool, Toolbox},
};
