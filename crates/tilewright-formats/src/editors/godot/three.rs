//! Godot 3: an autotile for each material, with its variants beneath each other in one picture,
//! and a picture for each frame.

use std::{collections::HashMap, io::Write};

use tilewright::{Shape, Tiling};

use super::{
    TILESET,
    scene_file::{Dialect, Rows, add_scenes},
    spelling::{Points, Text, seconds},
};
use crate::{
    Error,
    export::{
        AtlasTile, Export, Geometry, Output, Row, Scene, Terrain, convex_parts, filled,
        picture_name,
    },
};

/// Godot's bit for each bit of a blob mask.
const BITS: [u32; 8] = [2, 4, 32, 256, 128, 64, 8, 1];
const CENTRE: u32 = 16;

const DIALECT: Dialect = Dialect {
    format: 2,
    tileset: r#"[ext_resource path="tileset.tres" type="TileSet" id=1]"#,
    root: r#"[node name="Map" type="Node2D"]"#,
    mark: |role| format!(r#"__meta__ = {{ "tilewright": {role:?} }}"#),
    tile_node: "TileMap",
    points: "PoolVector2Array",
    cells,
    has_addon: false,
};

pub(super) fn write(scenes: &[Scene<'_, '_>], export: &mut Export) -> Result<(), Error> {
    let scene = &scenes[0];
    scenes.iter().try_for_each(super::limits::check_size)?;
    let mut tileset = TileSet::default();
    for (number, terrain) in scene.atlas.terrains.iter().enumerate() {
        let (mut textures, mut size) = (Vec::new(), (0, 0));
        for frame in 0..terrain.durations().len().max(1) {
            let tiles = terrain.tiles.iter().map(|tile| (tile.slot, 0, &*tile.frames[frame]));
            let (name, picture) =
                (picture_name(number, &terrain.name, frame), scene.atlas.geometry.draw(1, tiles)?);
            export.add_picture(&name, &picture, terrain.tiles.len())?;
            textures.push(tileset.picture(name));
            size = picture.size();
        }
        let texture = tileset.texture(&textures, terrain.durations());
        tileset.add(number, terrain, scene.atlas.geometry, &texture, size)?;
    }
    export.add_tileset(TILESET, tileset.finish()?);
    add_scenes(scenes, &DIALECT, export)?;
    if let Some(names) = scene.names_where(|_, material| material.tiling == Tiling::DualGrid) {
        export.warn(format!(
            "Godot 3 has no dual grid ({names}): the placed tiles are right, but its 2x2 autotile closes gaps of one cell"
        ));
    }
    Ok(())
}

/// The three parts of a resource file, which grow side by side.
#[derive(Default)]
struct TileSet {
    pictures: Vec<String>,
    /// Each one's type and properties, with its id.
    sub_resources: HashMap<(&'static str, String), usize>,
    properties: Vec<u8>,
}

impl TileSet {
    fn picture(&mut self, name: String) -> String {
        self.pictures.push(name);
        format!("ExtResource( {} )", self.pictures.len())
    }

    fn sub_resource(&mut self, kind: &'static str, properties: String) -> String {
        let next = self.sub_resources.len() + 1;
        format!("SubResource( {} )", self.sub_resources.entry((kind, properties)).or_insert(next))
    }

    fn texture(&mut self, frames: &[String], durations: &[u32]) -> String {
        if let [still] = frames {
            return still.clone();
        }
        // At 0 frames a second, each frame lasts just its delay.
        let mut properties = format!("frames = {}\nfps = 0.0", frames.len());
        for (number, (texture, &duration)) in frames.iter().zip(durations).enumerate() {
            let (frame, delay) = (format!("frame_{number}"), seconds(duration));
            properties += &format!("\n{frame}/texture = {texture}\n{frame}/delay_sec = {delay}");
        }
        self.sub_resource("AnimatedTexture", properties)
    }

    fn add(
        &mut self,
        id: usize,
        terrain: &Terrain<'_>,
        geometry: Geometry,
        texture: &str,
        size: (u32, u32),
    ) -> Result<(), Error> {
        let coordinates = |tile: &AtlasTile<'_>| {
            let (column, row) = geometry.cell(tile.slot);
            format!("{column}, {row}")
        };
        let mut shapes = Vec::new();
        for tile in &terrain.tiles {
            for part in tile.polygons.iter().flat_map(convex_parts) {
                let points = format!("points = PoolVector2Array( {} )", Points(&part, (0.0, 0.0)));
                shapes.push(format!(
                    "{{\n\"autotile_coord\": Vector2( {} ),\n\"one_way\": {},\n\"one_way_margin\": 1.0,\n\
                     \"shape\": {},\n\"shape_transform\": Transform2D( 1, 0, 0, 1, 0, 0 )\n}}",
                    coordinates(tile),
                    terrain.one_way,
                    self.sub_resource("ConvexPolygonShape2D", points),
                ));
            }
        }
        let flag = |tile| format!("Vector2( {} ), {}", coordinates(tile), bitmask(tile));
        let flags: Vec<String> = terrain.tiles.iter().map(flag).collect();
        let priorities: Vec<String> = priorities(terrain)
            .map(|(tile, priority)| format!("Vector3( {}, {priority} )", coordinates(tile)))
            .collect();

        let (out, margin) = (&mut self.properties, geometry.extrude);
        let (width, height) = (size.0 - 2 * margin, size.1 - 2 * margin);
        writeln!(out, "{id}/name = {}\n{id}/texture = {texture}", Text(&terrain.name))?;
        writeln!(out, "{id}/region = Rect2( {margin}, {margin}, {width}, {height} )")?;
        if terrain.tiling == Tiling::Single {
            writeln!(out, "{id}/tile_mode = 2")?;
        } else {
            let mode = u8::from(terrain.tiling == Tiling::Blob);
            writeln!(out, "{id}/tile_mode = 1\n{id}/autotile/bitmask_mode = {mode}")?;
            writeln!(out, "{id}/autotile/bitmask_flags = [ {} ]", flags.join(", "))?;
        }
        if let Some(icon) = terrain.icon() {
            writeln!(out, "{id}/autotile/icon_coordinate = Vector2( {} )", coordinates(icon))?;
        }
        writeln!(
            out,
            "{id}/autotile/tile_size = Vector2( {}, {} )",
            geometry.tile.0, geometry.tile.1
        )?;
        writeln!(out, "{id}/autotile/spacing = {}", 2 * margin)?;
        writeln!(out, "{id}/autotile/priority_map = [ {} ]", priorities.join(", "))?;
        Ok(writeln!(out, "{id}/shapes = [ {} ]", shapes.join(", "))?)
    }

    fn finish(self) -> Result<Output, Error> {
        let mut out = Output::default();
        let steps = self.pictures.len() + self.sub_resources.len() + 1;
        writeln!(out, "[gd_resource type=\"TileSet\" load_steps={steps} format=2]\n")?;
        for (path, id) in self.pictures.iter().zip(1..) {
            writeln!(out, r#"[ext_resource path="{path}" type="Texture" id={id}]"#)?;
        }
        let mut sub_resources: Vec<_> = self.sub_resources.into_iter().collect();
        sub_resources.sort_by_key(|&(_, id)| id);
        for ((kind, properties), id) in sub_resources {
            writeln!(out, "\n[sub_resource type=\"{kind}\" id={id}]\n{properties}")?;
        }
        writeln!(out, "\n[resource]")?;
        out.write_all(&self.properties)?;
        Ok(out)
    }
}

/// The tiles whose priority is over 1. Godot has none lower, so where some tiles must never be
/// painted, the rest are raised until those come once in a million.
fn priorities<'t>(terrain: &'t Terrain<'_>) -> impl Iterator<Item = (&'t AtlasTile<'t>, u32)> {
    let unit = terrain.weight_unit();
    let weights = terrain.tiles.iter().map(move |tile| tile.weight / unit);
    let scale = match (weights.clone().min(), weights.clone().max()) {
        (Some(0), Some(most @ 1..)) => (1_000_000 / most).max(1),
        _ => 1,
    };
    terrain.tiles.iter().zip(weights.map(move |weight| weight * scale)).filter(|&(_, p)| p > 1)
}

fn bitmask(tile: &AtlasTile<'_>) -> u32 {
    let around = (0..8).filter(|bit| tile.shape.mask() >> bit & 1 == 1).map(|bit| BITS[bit]);
    around.sum::<u32>() + if matches!(tile.shape, Shape::Blob(_)) { CENTRE } else { 0 }
}

/// Three numbers a cell: its position, its tile, and the place of its subtile.
fn cells(out: &mut Output, scene: &Scene<'_, '_>, rows: Rows<'_>) -> Result<(), Error> {
    let (width, height) = scene.tile_size();
    writeln!(out, "tile_set = ExtResource( 1 )\ncell_size = Vector2( {width}, {height} )")?;
    // The format must come first, or the cells load as garbage.
    write!(out, "format = 1\ntile_data = PoolIntArray(")?;
    let mut gap = " ";
    for (cells, y) in rows.zip(0..) {
        let row = filled(&cells).fold(Row::default(), |row, (x, placed)| {
            let id = placed.terrain as u32;
            let (across, down) = scene.atlas.geometry.cell(placed.slot);
            row.text(std::mem::replace(&mut gap, ", ")).numbers([
                y << 16 | x,
                id,
                down << 16 | across,
            ])
        });
        out.write_all(&row.0)?;
    }
    Ok(writeln!(out, " )")?)
}
