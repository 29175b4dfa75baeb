//! The Tiled editor's maps and tilesets, as XML and as JSON.

mod classes;
mod data;
mod document;
#[cfg(feature = "export")]
mod draw;
mod from_json;
mod from_xml;
mod gid;
mod hexes;
mod item;
mod layers;
mod orientation;
mod read;
#[cfg(feature = "export")]
mod terrains;
mod tiles;
mod tileset;
mod update;
mod wang;
#[cfg(feature = "export")]
mod write;
mod xml;

use crate::MapKind;
#[cfg(feature = "export")]
use crate::export::{Abilities, Target};

/// The property of a tile that names its material.
const MATERIAL: &str = "material";

/// The property of a tile that shows the edge of a material on a cell that does not hold it.
const FRINGE: &str = "fringe";

/// The property of a hex that says which of its six sides join.
const MASK: &str = "mask";

/// The property of a layer or group that says what part it plays in an export.
const ROLE: &str = "tilewright";
/// A group whose layers are the planes of one layer of the map.
const PLANES: &str = "planes";
/// A layer whose tiles lie on vertices.
const DUAL_GRID: &str = "dual-grid";
/// A layer or group that an update leaves alone.
const IGNORE: &str = "ignore";

/// A layer of decals, which says nothing of what the cells are made of.
const DECALS: &str = "decals";

/// The folder beside a map that holds the tile set of our art.
const OUR_FOLDER: &str = "tilewright-tiled";

pub(super) struct Tiled;

impl super::Editor for Tiled {
    fn updater(&self, extension: &str) -> Option<super::Update> {
        match extension {
            "tmx" | "tmj" | "json" | "xml" => Some(update::map),
            "world" => Some(update::world),
            _ => None,
        }
    }

    #[cfg(feature = "export")]
    fn bringer(&self, extension: &str) -> Option<super::our_art::Bringer> {
        self.updater(extension).map(|_| update::ours::BRINGER)
    }

    fn reader(&self, kind: MapKind, _: &str) -> Option<super::Read> {
        (kind == MapKind::Tiled).then_some(read::read)
    }

    #[cfg(feature = "export")]
    fn painter(&self, extension: &str) -> Option<super::painting::Painter> {
        matches!(extension, "tmx" | "tmj" | "json").then_some(update::paint::PAINTER)
    }

    #[cfg(feature = "export")]
    fn terrain_reader(&self, extension: &str) -> Option<super::ReadTerrains> {
        matches!(extension, "tsx" | "tsj" | "tmx" | "tmj" | "json").then_some(terrains::read)
    }

    #[cfg(feature = "export")]
    fn drawer(&self, kind: MapKind, _: &str) -> Option<super::Draw> {
        (kind == MapKind::Tiled).then_some(draw::draw)
    }

    #[cfg(feature = "export")]
    fn writer(&self, target: Target) -> Option<(Abilities, super::Write)> {
        [Target::Tiled, Target::TiledJson].contains(&target).then_some((
            Abilities { outline: Some(write::outline), ..Abilities::FULL },
            write::write,
        ))
    }
}

fn is_json(text: &str) -> bool {
    text.trim_start().starts_with('{')
}
