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
mod sprites;
mod terrains;
mod three;
mod tile_set;
mod tile_shape;
mod update;

use std::{fmt, io::Write};

use tilewright::Terrain;

use crate::{
    Error, MapKind,
    export::{Abilities, CellTile, Export, Output, Scene, Stratum, Target},
    names::UniqueNames,
};

const TILESET: &str = "tileset.tres";
/// The add-on's script for a tile layer.
const LAYER_SCRIPT: &str = "res://addons/tilewright/tilewright_layer.gd";

/// The time that Godot takes to load a body grows with the square of its shapes.
const RINGS_IN_A_BODY: usize = 128;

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
                    ..abilities
                },
                four::write,
            )),
            Target::Godot3 => Some((Abilities { other_grids: false, ..abilities }, three::write)),
            _ => None,
        }
    }
}

/// What differs between the two versions' scenes.
struct Dialect {
    format: u8,
    /// The line that refers to the tile set.
    tileset: &'static str,
    /// The root node, and its properties.
    root: &'static str,
    tile_node: &'static str,
    points: &'static str,
    /// Writes the properties of a tile node.
    cells: fn(&mut Output, &Scene<'_, '_>, Rows<'_>) -> Result<(), Error>,
    /// The property that gives a node its role.
    mark: fn(&str) -> String,
    /// Whether the add-on runs in it.
    has_addon: bool,
}

type Rows<'r> = &'r mut dyn Iterator<Item = Vec<Option<CellTile>>>;

fn add_scenes(
    scenes: &[Scene<'_, '_>],
    dialect: &Dialect,
    export: &mut Export,
) -> Result<(), Error> {
    for scene in Scene::maps(scenes) {
        export.add_map(&format!("{}.tscn", scene.name), scene_file(scene, dialect)?);
    }
    if !(dialect.has_addon && scenes[0].exporter.uses_addon) {
        scenes.iter().for_each(|scene| scene.warn_of_brush(export));
    }
    Ok(())
}

/// A root node, a node for each plane and each layer of decals, and any outlines.
fn scene_file(
    scene: &Scene<'_, '_>,
    Dialect { format, tileset, root, tile_node, points, cells, mark, has_addon }: &Dialect,
) -> Result<Output, Error> {
    let (mut out, mut names) = (Output::default(), UniqueNames::default());
    let (resources, shift) = (sprites::Resources::of(scene)?, tile_shape::shift(scene.projection));
    let has_script = *has_addon && scene.exporter.uses_addon;
    let steps = 2 + usize::from(has_script) + resources.count;
    writeln!(out, "[gd_scene load_steps={steps} format={format}]\n\n{tileset}")?;
    if has_script {
        writeln!(out, r#"[ext_resource type="Script" path="{LAYER_SCRIPT}" id="addon"]"#)?;
    }
    out.write_all(&resources.text)?;
    writeln!(out, "\n{root}")?;
    let (mut layer_names, first) =
        (UniqueNames::default(), tile_shape::first_cell(scene.projection));
    for layer in &scene.layers {
        let layer_name = layer_names.claim(layer.name);
        for stratum in layer.strata() {
            let (name, kind, (x, y)) = match stratum {
                Stratum::Plane(plane) => {
                    (layer.full_name(plane), *tile_node, scene.offset_of(plane))
                }
                Stratum::Decals(decals) => {
                    let kind = if decals.run.is_on_grid { tile_node } else { "Node2D" };
                    (format!("{} {}", layer.name, decals.name), kind, shift)
                }
            };
            let (name, style) = (names.claim(&node_name(&name)), layer.map.style());
            writeln!(out, "\n[node name={} type=\"{kind}\" parent=\".\"]", Text(&name))?;
            if style.opacity < u8::MAX {
                writeln!(out, "modulate = Color(1, 1, 1, {:.4})", layer.opacity())?;
            }
            write_position(
                &mut out,
                (x.saturating_add(style.offset.0), y.saturating_add(style.offset.1)),
            )?;
            match stratum {
                Stratum::Plane(plane) => {
                    cells(
                        &mut out,
                        scene,
                        &mut scene.rows(layer, plane, scene.size_with(plane.is_dual)),
                    )?;
                    if has_script {
                        writeln!(out, "script = ExtResource(\"addon\")")?;
                    }
                    if *has_addon {
                        writeln!(out, "{}", metadata::of_plane(layer, &layer_name, plane, first))?;
                    }
                    // The role of a finite map has no way to say where it starts.
                    if plane.is_beyond_marks(scene.materials)
                        || layer.sees_beyond() && first != (0, 0)
                    {
                        writeln!(out, "{}", mark(IGNORE))?;
                    } else if layer.sees_beyond() {
                        let (width, height) = scene.size_with(plane.is_dual);
                        writeln!(out, "{}", mark(&format!("{FINITE}{width}x{height}")))?;
                    }
                }
                Stratum::Decals(decals) if decals.run.is_on_grid => {
                    cells(&mut out, scene, &mut decals.rows(scene.size))?;
                    writeln!(out, "{}", mark(DECALS))?;
                }
                Stratum::Decals(decals) => {
                    writeln!(out, "{}", mark(DECALS))?;
                    sprites::write(&mut out, scene, decals, &name)?;
                }
            }
        }
    }
    for layer in &scene.layers {
        let polygons = scene.collision_outlines(layer)?;
        let rings = polygons.iter().flat_map(|p| [&p.outer].into_iter().chain(&p.holes));
        for (rings, part) in Vec::from_iter(rings).chunks(RINGS_IN_A_BODY).zip(1..) {
            let part = if part == 1 { String::new() } else { format!(" {part}") };
            let body = names.claim(&node_name(&format!("{} collision{part}", layer.name)));
            let body = Text(&body);
            writeln!(out, "\n[node name={body} type=\"StaticBody2D\" parent=\".\"]")?;
            let (x, y) = layer.map.style().offset;
            write_position(&mut out, (x.saturating_add(shift.0), y.saturating_add(shift.1)))?;
            for (ring, number) in rings.iter().zip(1..) {
                writeln!(
                    out,
                    "\n[node name=\"Ring{number}\" type=\"CollisionPolygon2D\" parent={body}]"
                )?;
                // Segments, as a filled polygon can have no holes and is cut into parts with seams.
                let ring = Points(ring, (0.0, 0.0));
                writeln!(out, "build_mode = 1\npolygon = {points}({ring})")?;
            }
        }
    }
    Ok(out)
}

fn write_position(out: &mut Output, (x, y): (i32, i32)) -> std::io::Result<()> {
    if (x, y) == (0, 0) { Ok(()) } else { writeln!(out, "position = Vector2({x}, {y})") }
}

/// Without the characters that have a meaning in a node path.
fn node_name(name: &str) -> String {
    let name = name.replace(|c: char| c.is_control() || ".:@/\"%\\".contains(c), "_");
    if name.trim().is_empty() { "Layer".into() } else { name }
}

/// A user's text, as a string in quotes.
struct Text<'a>(&'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("\"")?;
        self.0.chars().try_for_each(|character| match character {
            '"' | '\\' => write!(f, "\\{character}"),
            '\n' => f.write_str("\\n"),
            '\t' => f.write_str("\\t"),
            '\r' => f.write_str("\\r"),
            '\0'..' ' => f.write_str("\u{fffd}"),
            _ => write!(f, "{character}"),
        })?;
        f.write_str("\"")
    }
}

/// The coordinates of some points, measured from an origin.
struct Points<'a>(&'a [(i32, i32)], (f64, f64));

impl fmt::Display for Points<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(points, origin) = self;
        points.iter().enumerate().try_for_each(|(index, &(x, y))| {
            let comma = if index == 0 { "" } else { ", " };
            write!(f, "{comma}{}, {}", f64::from(x) - origin.0, f64::from(y) - origin.1)
        })
    }
}

/// Milliseconds as seconds, which Godot wants to see a point in.
fn seconds(millis: u32) -> String {
    format!("{:?}", f64::from(millis) / 1000.0)
}
