//! An export's scenes, for either version of the engine.

use std::io::Write;

use tilewright::Terrain;

use super::{
    DECALS, FINITE, IGNORE, LAYER_SCRIPT, metadata,
    spelling::{Points, Text, node_name, write_position},
    sprites, tile_shape,
};
use crate::{
    Error,
    export::{CellTile, Export, Output, Scene, Stratum},
    names::UniqueNames,
};

/// The time that Godot takes to load a body grows with the square of its shapes.
const RINGS_IN_A_BODY: usize = 128;

/// What differs between the two versions' scenes.
pub(super) struct Dialect {
    pub(super) format: u8,
    /// The line that refers to the tile set.
    pub(super) tileset: &'static str,
    /// The root node, and its properties.
    pub(super) root: &'static str,
    pub(super) tile_node: &'static str,
    pub(super) points: &'static str,
    /// Writes the properties of a tile node.
    pub(super) cells: fn(&mut Output, &Scene<'_, '_>, Rows<'_>) -> Result<(), Error>,
    /// The property that gives a node its role.
    pub(super) mark: fn(&str) -> String,
    /// Whether the add-on runs in it.
    pub(super) has_addon: bool,
}

pub(super) type Rows<'r> = &'r mut dyn Iterator<Item = Vec<Option<CellTile>>>;

pub(super) fn add_scenes(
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
