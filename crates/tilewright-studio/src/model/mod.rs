//! The document, its tools and its history. Nothing here knows of windows, disks or browsers.

mod archive;
mod contents;
mod document;
mod editor_layers;
mod export;
mod files;
mod generate;
mod history;
mod identity;
mod import;
mod layers;
mod materials;
mod open_map;
mod pack;
mod pictures;
mod rules;
pub(crate) mod samples;
mod saving;
mod selection;
pub(crate) mod shapes;
mod stroke;
#[cfg(test)]
pub(crate) mod tests;
mod tools;

pub(crate) use tilewright_formats::names::{file_name, stem};

#[cfg(any(test, target_arch = "wasm32"))]
pub(crate) use self::archive::zip;
pub(crate) use self::{
    archive::unzip,
    contents::{Contents, PaintLayer},
    document::{Checksums, Document, Snapshot},
    export::{EngineExport, Export, PictureExport},
    files::{Bytes, FileSet, Incoming, Sort, checksum, plain_name},
    identity::{LayerId, MaterialId},
    import::{Destination, Hints, Import, block_of, is_part_of_pack, tile_places},
    layers::Scene,
    open_map::MapChoice,
    pack::{Block, scan},
    pictures::{Landing, Namesake},
    selection::{Selection, Turn},
    shapes::Cell,
    tools::{Gesture, Tool, Toolbox},
};
