//! An export as plain JSON, for any engine.

use std::io;

use tilewright::{Shape, Terrain};
use tilewright_art::Image;

use super::VERSION;
use crate::{
    Error,
    export::{
        Collision, Export,
        atlas::SHARED_PICTURE,
        json_writer::JsonWriter,
        output::Output,
        scene::{Scene, SceneLayer},
    },
    plain::detect::{EXPORTED_MAP, EXPORTED_TILESET},
};

const TILESET: &str = "tileset.json";

pub(crate) fn write(scene: &Scene<'_, '_>, export: &mut Export) -> Result<(), Error> {
    let picture = export.add_shared_picture(scene.atlas)?;
    export.add_tileset(TILESET, tileset(scene, &picture).finish()?);
    if let Some(lowest) = scene.layers.first() {
        let mut json = header(EXPORTED_MAP, scene);
        json.put("tileset", TILESET).put("width", scene.size.0).put("height", scene.size.1);
        json.put("origin", lowest.map.origin());
        json.put("materials", scene.materials.iter().map(|(_, m)| &m.name).collect::<Vec<_>>());
        json.array("layers");
        scene.layers.iter().try_for_each(|one| layer(&mut json, scene, one))?;
        export.add_map("map.json", json.finish()?);
    }
    Ok(())
}

fn header(format: &str, scene: &Scene<'_, '_>) -> JsonWriter {
    let mut json = JsonWriter::new();
    json.put("format", format).put("version", VERSION);
    json.put("tileWidth", scene.tile_size().0).put("tileHeight", scene.tile_size().1);
    json
}

fn tileset(scene: &Scene<'_, '_>, picture: &Image) -> JsonWriter {
    let (atlas, geometry) = (scene.atlas, scene.atlas.geometry);
    let mut json = header(EXPORTED_TILESET, scene);
    json.key("atlas").short_object().put("image", SHARED_PICTURE);
    json.put("width", picture.width())
        .put("height", picture.height())
        .put("columns", geometry.columns);
    json.put("margin", geometry.extrude).put("spacing", 2 * geometry.extrude).end();

    json.array("materials");
    for (id, material) in scene.materials.iter() {
        let terrain = &atlas.terrains[atlas.terrain_of(id)];
        let joins: Vec<u8> = (1..=255).filter(|&other| scene.materials.joins(id, other)).collect();
        json.object().put("id", id).put("name", &material.name).put("tiling", material.tiling);
        json.put("over", &material.over).put("connects", &material.connects).put("joins", joins);
        json.put("solid", material.solid).put("oneWay", terrain.one_way);
        json.put("durations", terrain.durations()).array("variants");
        for (number, variant) in material.variants.iter().enumerate() {
            json.short_object().put("weight", variant.weight).key("masks").object();
            for tile in terrain.tiles.iter().filter(|t| t.variant == Some(number) && !t.is_covered)
            {
                json.put(&mask(tile.shape).to_string(), tile.slot);
            }
            json.end().end();
        }
        json.end().end();
    }

    json.end().array("tiles");
    let terrains = atlas.terrains.iter();
    let mut tiles: Vec<_> =
        terrains.flat_map(|t| t.tiles.iter().map(move |tile| (t, tile))).collect();
    tiles.sort_by_key(|(_, tile)| tile.slot);
    for (terrain, tile) in tiles {
        let (x, y) = geometry.pixel(tile.slot);
        json.short_object().put("index", tile.slot).put("x", x).put("y", y);
        json.put("material", &terrain.name)
            .put("mask", mask(tile.shape))
            .put("variant", tile.variant);
        json.put("covered", tile.is_covered).put("frames", &tile.frame_slots);
        json.put("collision", &tile.polygons).end();
    }
    json
}

/// The blob mask, or a dual-grid tile's corners.
fn mask(shape: Shape) -> u8 {
    if matches!(shape, Shape::Dual(_)) { shape.number() } else { shape.mask() }
}

fn layer(
    json: &mut JsonWriter,
    scene: &Scene<'_, '_>,
    layer: &SceneLayer<'_>,
) -> Result<(), Error> {
    let (map, (width, height)) = (layer.map, scene.size);
    json.object().put("name", layer.name).put("edge", [map.edges().x, map.edges().y]);
    // As text, since JavaScript would round a number of 64 bits.
    json.put("seed", map.seed().to_string()).array("cells");
    for y in 0..height as i32 {
        json.item(|out| array(out, (0..width as i32).map(|x| map.get(x, y).unwrap_or(0))));
    }
    json.end().array("planes");
    for plane in &layer.planes {
        let size = scene.size_with(plane.is_dual);
        json.object().put("materials", &plane.members).put("width", size.0).put("height", size.1);
        json.put("offset", if plane.is_dual { scene.dual_offset() } else { (0, 0) }).array("tiles");
        scene.rows(layer, plane, size, |_, row| {
            json.item(|out| array(out, row.iter().map(|cell| cell.map_or(-1, |p| p.slot as i32))));
            Ok(())
        })?;
        json.end().end();
    }
    json.end().array("outlines");
    if scene.exporter.collision != Collision::None {
        for polygon in scene.outlines(layer)? {
            json.value(polygon);
        }
    }
    json.end().end();
    Ok(())
}

fn array<N: itoa::Integer>(out: &mut Output, numbers: impl Iterator<Item = N>) -> io::Result<()> {
    out.text("[")?;
    out.list(numbers)?;
    out.text("]")
}
