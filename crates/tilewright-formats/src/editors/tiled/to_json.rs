//! An export as `.tsj` and `.tmj`.

use std::ops::RangeFrom;

use tilewright_art::Image;

use super::{
    DUAL_GRID, MATERIAL, PLANES, ROLE,
    objects::{Form, Object, Outlines},
    terrain,
};
use crate::{
    Error,
    export::{
        Export,
        atlas::{AtlasTile, SHARED_PICTURE, Terrain},
        json_writer::JsonWriter,
        scene::{Scene, SceneLayer},
    },
};

pub(crate) fn write(scene: &Scene<'_, '_>, export: &mut Export) -> Result<(), Error> {
    let picture = export.add_shared_picture(scene.atlas)?;
    let mut json = JsonWriter::new();
    json.fixed(r#""type":"tileset","version":"1.8""#);
    tileset(&mut json, scene, &picture);
    export.add_tileset("tileset.tsj", json.finish()?);
    if !scene.layers.is_empty() {
        export.add_map("map.tmj", map(scene)?.finish()?);
    }
    scene.warn_of_brush(export);
    Ok(())
}

fn tileset(json: &mut JsonWriter, scene: &Scene<'_, '_>, picture: &Image) {
    let (atlas, geometry) = (scene.atlas, scene.atlas.geometry);
    json.put("name", "terrain")
        .put("tilewidth", geometry.tile.0)
        .put("tileheight", geometry.tile.1);
    json.put("margin", geometry.extrude).put("spacing", 2 * geometry.extrude);
    json.put("tilecount", atlas.slot_count(picture)).put("columns", geometry.columns);
    json.put("image", SHARED_PICTURE);
    json.put("imagewidth", picture.width()).put("imageheight", picture.height());
    json.array("tiles");
    for (slot, terrain, details) in terrain::tiles(atlas) {
        json.short_object().put("id", slot);
        property(json, MATERIAL, &terrain.name);
        if let Some(details) = details {
            tile(json, terrain, details);
        }
        json.end();
    }
    json.end().array("wangsets");
    atlas.terrains.iter().for_each(|terrain| wang_set(json, terrain));
    json.end();
}

fn tile(json: &mut JsonWriter, terrain: &Terrain<'_>, tile: &AtlasTile) {
    if terrain.probability(tile) != 1.0 {
        json.put("probability", terrain.probability(tile));
    }
    if !tile.polygons.is_empty() {
        json.key("objectgroup").object().put("name", "").put("draworder", "index");
        common(json, "objectgroup", true).array("objects");
        for (ring, id) in tile.polygons.iter().zip(1..) {
            object(json, &Object::filled(ring), id, terrain.one_way);
        }
        json.end().end();
    }
    if !tile.frame_slots.is_empty() {
        json.array("animation");
        for (slot, duration) in tile.frame_slots.iter().zip(terrain.durations()) {
            json.object().put("tileid", slot).put("duration", duration).end();
        }
        json.end();
    }
}

fn wang_set(json: &mut JsonWriter, terrain: &Terrain<'_>) {
    let Some((kind, icon)) = terrain::set_type(terrain).zip(terrain.icon()) else { return };
    json.object().put("name", &terrain.name).put("type", kind).put("tile", icon.slot);
    json.array("colors");
    for (name, colour) in terrain::colours(terrain) {
        json.short_object().put("name", name).put("color", colour);
        json.fixed(r#""tile":-1,"probability":1"#).end();
    }
    json.end().array("wangtiles");
    for tile in &terrain.tiles {
        json.short_object().put("tileid", tile.slot).put("wangid", terrain::marks(tile)).end();
    }
    json.end().end();
}

fn map(scene: &Scene<'_, '_>) -> Result<JsonWriter, Error> {
    let Outlines { by_layer, next_layer_id, next_object_id } = Outlines::of(scene)?;
    let (size, tile) = (scene.size_with(scene.has_dual_grid()), scene.tile_size());
    let mut json = JsonWriter::new();
    json.fixed(r#""type":"map","version":"1.8","infinite":false"#);
    json.fixed(r#""orientation":"orthogonal","renderorder":"right-down""#);
    json.put("width", size.0)
        .put("height", size.1)
        .put("tilewidth", tile.0)
        .put("tileheight", tile.1);
    json.put("nextlayerid", next_layer_id).put("nextobjectid", next_object_id);
    json.fixed(r#""tilesets":[{"firstgid":1,"source":"tileset.tsj"}]"#).array("layers");
    let (mut layer_ids, mut object_ids) = (1.., 1..);
    for layer in &scene.layers {
        tile_layers(&mut json, scene, layer, &mut layer_ids)?;
    }
    let outlined = scene.layers.iter().zip(by_layer).filter(|(_, objects)| !objects.is_empty());
    for ((layer, objects), id) in outlined.zip(layer_ids) {
        json.object().put("id", id).put("name", format!("{} collision", layer.name));
        common(&mut json, "objectgroup", false).put("draworder", "topdown").array("objects");
        for (shape, id) in objects.iter().zip(&mut object_ids) {
            object(&mut json, shape, id, false);
        }
        json.end().end();
    }
    Ok(json)
}

fn tile_layers(
    json: &mut JsonWriter,
    scene: &Scene<'_, '_>,
    layer: &SceneLayer<'_>,
    ids: &mut RangeFrom<usize>,
) -> Result<(), Error> {
    let size = scene.size_with(scene.has_dual_grid());
    let is_grouped = terrain::is_grouped(layer);
    if is_grouped {
        json.object().put("id", ids.next()).put("name", layer.name);
        property(json, ROLE, PLANES);
        common(json, "group", true).array("layers");
    }
    for (plane, id) in layer.planes.iter().zip(ids) {
        json.object().put("id", id).put("name", if is_grouped { &plane.name } else { layer.name });
        common(json, "tilelayer", true).put("width", size.0).put("height", size.1);
        if plane.is_dual {
            json.put("offsetx", scene.dual_offset().0).put("offsety", scene.dual_offset().1);
            property(json, ROLE, DUAL_GRID);
        }
        json.array("data");
        scene.rows(layer, plane, size, |_, row| {
            json.item(|out| out.list(terrain::gids(row)));
            Ok(())
        })?;
        json.end().end();
    }
    if is_grouped {
        json.end().end();
    }
    Ok(())
}

/// The members that Tiled needs in every kind of layer.
fn common<'j>(json: &'j mut JsonWriter, kind: &str, is_visible: bool) -> &'j mut JsonWriter {
    json.put("type", kind).put("visible", is_visible).fixed(r#""opacity":1,"x":0,"y":0"#)
}

fn object(json: &mut JsonWriter, Object { at, class, form }: &Object, id: usize, is_one_way: bool) {
    json.short_object().put("id", id).put("type", class).put("x", at.0).put("y", at.1);
    json.fixed(r#""name":"","rotation":0,"visible":true"#);
    match form {
        Form::Rectangle(width, height) => json.put("width", width).put("height", height),
        Form::Polygon(points) | Form::Polyline(points) => {
            json.fixed(r#""width":0,"height":0"#);
            json.array(if matches!(form, Form::Polygon(_)) { "polygon" } else { "polyline" });
            for (x, y) in points {
                json.object().put("x", x).put("y", y).end();
            }
            json.end()
        }
    };
    if is_one_way {
        json.fixed(r#""properties":[{"name":"one_way","type":"bool","value":true}]"#);
    }
    json.end();
}

fn property(json: &mut JsonWriter, name: &str, value: &str) {
    json.array("properties").short_object();
    json.put("name", name).put("type", "string").put("value", value).end().end();
}
