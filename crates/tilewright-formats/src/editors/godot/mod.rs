//! Tile sets and scenes for the Godot engine. Versions 3 and 4 share a syntax, and little else.

mod atlas;
mod cells;
mod draw;
mod four;
mod limits;
mod metadata;
mod ours;
mod outline;
mod paint;
mod peering;
mod plane;
mod project;
mod read;
mod resource;
mod scene;
mod scene_file;
mod spelling;
mod sprites;
mod terrains;
mod three;
mod tile_set;
mod tile_shape;
mod tree;
mod uid;
mod update;

use crate::{
    MapKind,
    export::{Abilities, Target},
};

const TILESET: &str = "tileset.tres";
/// The add-on's script for a tile layer.
const LAYER_SCRIPT: &str = "res://addons/tilewright/tilewright_layer.gd";

/// The metadata of a tile that shows the edge of a material on a cell that does not hold it.
const FRINGE: &str = "tilewright_fringe";
/// The custom data of a tile that names its material.
const MATERIAL: &str = "material";
/// The metadata of a node that says what to do with the layers below it.
const ROLE: &str = "tilewright";
/// The role of layers that `update` leaves alone.
const IGNORE: &str = "ignore";
/// How the role starts of a layer whose tiles join what lies outside a map. Its size follows.
const FINITE: &str = "map of ";
/// The role of layers that hold what rules have placed, and no cells of the map.
const DECALS: &str = "decals";

/// The folder beside a tile set that holds the pictures of our art.
const OUR_FOLDER: &str = "tilewright-godot";
/// Of an atlas source that an update has added: the material of its tiles, and how they were made.
const SOURCE_MATERIAL: &str = "metadata/tilewright_material";
const DIGESTS: &str = "metadata/tilewright_digests";

/// In the order of a blob mask's bits.
const PEERING_BITS: [&str; 8] = [
    "top_side",
    "top_right_corner",
    "right_side",
    "bottom_right_corner",
    "bottom_side",
    "bottom_left_corner",
    "left_side",
    "top_left_corner",
];

pub(super) struct Godot;

impl super::Editor for Godot {
    fn reader(&self, kind: MapKind, _: &str) -> Option<super::Read> {
        (kind == MapKind::Godot).then_some(read::read)
    }

    fn drawer(&self, kind: MapKind, _: &str) -> Option<super::Draw> {
        (kind == MapKind::Godot).then_some(draw::draw)
    }

    fn updater(&self, extension: &str) -> Option<super::Update> {
        (extension == "tscn").then_some(update::update)
    }

    fn painter(&self, extension: &str) -> Option<super::painting::Painter> {
        (extension == "tscn").then_some(paint::PAINTER)
    }

    fn bringer(&self, extension: &str) -> Option<super::our_art::Bringer> {
        (extension == "tscn").then_some(ours::BRINGER)
    }

    fn terrain_reader(&self, extension: &str) -> Option<super::ReadTerrains> {
        matches!(extension, "tres" | "tscn").then_some(terrains::read)
    }

    fn writer(&self, target: Target) -> Option<(Abilities, super::Write)> {
        // Godot wants a material's variants side by side and its frames evenly spaced. Only a
        // picture of its own leaves room for both to grow.
        let abilities = Abilities { picture_per_material: true, ..Abilities::FULL };
        match target {
            Target::Godot4 => Some((
                Abilities {
                    needs_blank_vertex: true,
                    outline: Some(outline::outline),
                    number_terrains: outline::number_sources,
                    keep_id: uid::keep,
                    ..abilities
                },
                four::write,
            )),
            Target::Godot3 => Some((Abilities { other_grids: false, ..abilities }, three::write)),
            _ => None,
        }
    }
}
