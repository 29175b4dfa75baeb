//! Godot 4: an atlas source and a terrain set for each material. Variants lie beneath each other
//! in its picture, and frames side by side.

use std::io::Write;

use base64::{engine::general_purpose::STANDARD, write::EncoderWriter};
use tilewright::{Tiling, advice::Message};

use super::{
    FRINGE, TILESET, limits, metadata,
    peering::peering_bits,
    scene_file::{Dialect, Rows, add_scenes},
    spelling::{Points, Text, seconds},
    tile_shape,
};
use crate::{
    Error,
    export::{AtlasTile, CellShape, Export, Output, Role, Scene, Terrain, filled, picture_name},
};

const DIALECT: Dialect = Dialect {
    format: 4,
    tileset: r#"[ext_resource type="TileSet" path="tileset.tres" id="1"]"#,
    root: "[node name=\"Map\" type=\"Node2D\"]\ntexture_filter = 1",
    mark: |role| format!("metadata/tilewright = {role:?}"),
    tile_node: "TileMapLayer",
    points: "PackedVector2Array",
    cells,
    has_addon: true,
};

pub(super) fn write(scenes: &[Scene<'_, '_>], export: &mut Export) -> Result<(), Error> {
    let scene = &scenes[0];
    scenes.iter().try_for_each(limits::check_size)?;
    scenes.iter().for_each(|scene| limits::warn_of_shapes(scene, export));
    scene.warn_of_spacing(export);
    let geometry = scene.atlas.geometry;
    for (number, terrain) in scene.atlas.terrains.iter().enumerate() {
        let tiles = terrain.tiles.iter().flat_map(|tile| {
            (0..).zip(&tile.frames).map(|(frame, image)| (tile.slot, frame, &**image))
        });
        let picture = geometry.draw(terrain.durations().len().max(1) as u32, tiles)?;
        export.add_picture(
            &picture_name(number, &terrain.name, 0),
            &picture,
            terrain.tiles.len(),
        )?;
    }
    export.add_tileset(TILESET, tileset(scene)?);
    let dual = scene.names_where(|_, material| material.tiling == Tiling::DualGrid);
    if let Some(names) = dual.filter(|_| !scene.exporter.uses_addon) {
        let cause =
            format!("on a dual grid ({names}), Godot 4's brush needs strokes two tiles wide");
        export.warn(Message::new(cause).or(scene.addon_helps()));
    }
    add_scenes(scenes, &DIALECT, export)
}

/// How a material's terrain set matches tiles, if it has one.
fn mode(terrain: &Terrain<'_>) -> Option<u8> {
    match terrain.tiling {
        Tiling::Blob => Some(0),
        Tiling::DualGrid => Some(1),
        Tiling::Hex => Some(2),
        Tiling::Single | Tiling::HexDual => None,
        _ => None,
    }
}

fn tileset(scene: &Scene<'_, '_>) -> Result<Output, Error> {
    let (terrains, geometry) = (&scene.atlas.terrains, scene.atlas.geometry);
    let ((width, height), margin) = (geometry.tile, geometry.extrude);
    let mut out = Output::default();
    writeln!(
        out,
        "[gd_resource type=\"TileSet\" load_steps={} format=3]\n",
        2 * terrains.len() + 1
    )?;
    for (number, terrain) in terrains.iter().enumerate() {
        let path = picture_name(number, &terrain.name, 0);
        writeln!(out, r#"[ext_resource type="Texture2D" path="{path}" id="{}"]"#, number + 1)?;
    }
    let mut sets = 0..;
    for (number, terrain) in terrains.iter().enumerate() {
        writeln!(
            out,
            "\n[sub_resource type=\"TileSetAtlasSource\" id=\"TileSetAtlasSource_{number}\"]"
        )?;
        writeln!(out, "resource_name = {}", Text(&terrain.name))?;
        writeln!(out, "texture = ExtResource(\"{}\")", number + 1)?;
        writeln!(out, "margins = Vector2i({margin}, {margin})")?;
        writeln!(out, "separation = Vector2i({0}, {0})", 2 * margin)?;
        writeln!(out, "texture_region_size = Vector2i({width}, {height})")?;
        let set = mode(terrain).and_then(|_| sets.next());
        terrain.tiles.iter().try_for_each(|one| tile(&mut out, scene, terrain, set, one))?;
    }

    let (shape, size) =
        (tile_shape::properties(scene.projection.grid()), scene.projection.cell_size());
    writeln!(out, "\n[resource]\n{shape}tile_size = Vector2i{size:?}")?;
    if terrains.iter().flat_map(|terrain| &terrain.tiles).any(|tile| !tile.polygons.is_empty()) {
        writeln!(out, "physics_layer_0/collision_layer = 1")?;
    }
    for (set, (terrain, mode)) in terrains.iter().filter_map(|t| Some((t, mode(t)?))).enumerate() {
        let [r, g, b] = terrain.colour().map(|channel| f32::from(channel) / 255.0);
        writeln!(out, "terrain_set_{set}/mode = {mode}")?;
        writeln!(out, "terrain_set_{set}/terrain_0/name = {}", Text(&terrain.name))?;
        writeln!(out, "terrain_set_{set}/terrain_0/color = Color({r:.3}, {g:.3}, {b:.3}, 1)")?;
    }
    writeln!(out, "custom_data_layer_0/name = \"material\"\ncustom_data_layer_0/type = 4")?;
    for number in 0..terrains.len() {
        let id = scene.atlas.id_of(number);
        writeln!(out, "sources/{id} = SubResource(\"TileSetAtlasSource_{number}\")")?;
    }
    writeln!(out, "{}", metadata::of_tile_set(scene))?;
    Ok(out)
}

/// Godot applies these lines in order, and each needs those before it.
fn tile(
    out: &mut Output,
    scene: &Scene<'_, '_>,
    terrain: &Terrain<'_>,
    set: Option<usize>,
    tile: &AtlasTile<'_>,
) -> Result<(), Error> {
    let (geometry, projection) = (scene.atlas.geometry, scene.projection);
    let (column, row) = geometry.cell(tile.slot);
    let at = format!("{column}:{row}");
    if !terrain.durations().is_empty() {
        let (columns, _) = geometry.extent(terrain.slot_count());
        writeln!(out, "{at}/animation_separation = Vector2i({}, 0)", columns - 1)?;
    }
    for (frame, &duration) in terrain.durations().iter().enumerate() {
        writeln!(out, "{at}/animation_frame_{frame}/duration = {}", seconds(duration))?;
    }
    writeln!(out, "{at}/0 = 0")?;
    let origin = tile_shape::texture_origin(projection);
    if origin != (0, 0) {
        writeln!(out, "{at}/0/texture_origin = Vector2i{origin:?}")?;
    }
    if let Some(set) = set {
        writeln!(out, "{at}/0/terrain_set = {set}\n{at}/0/terrain = 0")?;
    }
    if tile.role == Role::Blank {
        return Ok(());
    }
    if tile.is_fringe() {
        writeln!(out, "{at}/0/metadata/{FRINGE} = true")?;
    }
    if let Some(probability) = terrain.probability(tile) {
        writeln!(out, "{at}/0/probability = {probability:?}")?;
    }
    let centre = tile_shape::centre(projection);
    for (number, ring) in tile.polygons.iter().enumerate() {
        let polygon = format!("{at}/0/physics_layer_0/polygon_{number}");
        writeln!(out, "{polygon}/points = PackedVector2Array({})", Points(ring, centre))?;
        if terrain.one_way {
            writeln!(out, "{polygon}/one_way = true")?;
        }
    }
    for (bit, name) in peering_bits(projection.grid()).iter().enumerate() {
        if set.is_some() && tile.shape.mask() >> bit & 1 == 1 {
            writeln!(out, "{at}/0/terrains_peering_bit/{name} = 0")?;
        }
    }
    Ok(writeln!(
        out,
        "{at}/0/custom_data_0 = {}",
        Text(terrain.material_name(tile).unwrap_or_default())
    )?)
}

/// A format number, then six 16-bit numbers a cell: x, y, source, column, row and alternative.
fn cells(out: &mut Output, scene: &Scene<'_, '_>, rows: Rows<'_>) -> Result<(), Error> {
    if !scene.projection.is_square() {
        // Otherwise tiles are drawn in blocks, and one behind may cover one in front.
        writeln!(out, "y_sort_enabled = true")?;
    }
    let (left, top) = tile_shape::first_cell(scene.projection);
    write!(out, "tile_map_data = PackedByteArray(\"")?;
    let mut encoder = EncoderWriter::new(out, &STANDARD);
    encoder.write_all(&[0, 0])?;
    let sources = Vec::from_iter((0..scene.atlas.terrains.len()).map(|it| scene.atlas.id_of(it)));
    let mut cells = Vec::new();
    for (row, y) in rows.zip(top as u32..) {
        cells.clear();
        cells.extend(filled(&row).map(|(x, placed)| {
            let source = u32::from(sources[placed.terrain]);
            let (column, row) = scene.atlas.geometry.cell(placed.slot);
            [left as u32 + x, y, source, column, row, 0].map(|number| (number as u16).to_le_bytes())
        }));
        encoder.write_all(cells.as_flattened().as_flattened())?;
    }
    Ok(writeln!(encoder.finish()?, "\")\ntile_set = ExtResource(\"1\")")?)
}
