//! An export for Tiled: a tile set and a map, as XML or as JSON.

mod element;
mod objects;
mod orientation;
mod outline;
mod tileset;

use element::{Element, Part, element, items};
use objects::Object;
pub(super) use outline::outline;
use tilewright::{Terrain, Tiling};

use super::{DECALS, DUAL_GRID, IGNORE, PLANES, ROLE};
use crate::{
    Error,
    export::{
        CellTile, DecalLayer, Export, Plane, Row, Scene, SceneLayer, Stratum, Target,
        json::document,
    },
};

pub(super) fn write(scenes: &[Scene<'_, '_>], export: &mut Export) -> Result<(), Error> {
    let scene = &scenes[0];
    let is_json = scene.exporter.target == Target::TiledJson;
    let [tileset, extension] =
        if is_json { ["tileset.tsj", "tmj"] } else { ["tileset.tsx", "tmx"] };
    let spell = |root: Element<'_>| if is_json { document(root) } else { Ok(root.into_xml()?) };
    let picture = export.add_shared_picture(scene.atlas)?;
    export.add_tileset(tileset, spell(tileset::of(scene.atlas, scene.projection, &picture))?);
    for scene in Scene::maps(scenes) {
        export.add_map(&format!("{}.{extension}", scene.name), spell(map_of(scene, tileset)?)?);
    }
    if let Some(names) = scene.names_where(|_, material| material.tiling == Tiling::Hex) {
        export.warn(format!(
            "Tiled has no terrain brush for hexes ({names}): paint with any tile of a material, and then update the map"
        ));
    }
    scene.warn_of_spacing(export);
    scenes.iter().for_each(|scene| scene.warn_of_brush(export));
    Ok(())
}

fn map_of<'s>(scene: &'s Scene<'_, '_>, tileset: &str) -> Result<Element<'s>, Error> {
    let (mut layers, mut ids, mut next_object_id) = (Vec::new(), 1.., 1);
    for layer in &scene.layers {
        let whole = match layer.strata()[..] {
            [Stratum::Plane(only)] if !only.is_dual => {
                plane_layer(scene, layer, only, layer.name, ids.next())
            }
            // A group keeps the planes together, so that they are read back as one layer.
            ref strata => {
                let group = any_layer("group", layer.name, ids.next());
                let inner = strata.iter().map(|&stratum| match stratum {
                    Stratum::Plane(plane) => {
                        plane_layer(scene, layer, plane, &plane.name, ids.next())
                    }
                    Stratum::Decals(decals) => {
                        decal_layer(scene, decals, ids.next(), &mut next_object_id)
                    }
                });
                let inner = Part::Children(items(Vec::from_iter(inner)));
                group.with("properties", property(ROLE, PLANES)).with("layers", inner)
            }
        };
        let opacity = (layer.opacity() < 1.0).then(|| Part::Attribute(layer.opacity().into()));
        layers.push(moved(whole, layer.map.style().offset).with("opacity", opacity));
    }
    for layer in &scene.layers {
        let objects = Object::of_outlines(&scene.collision_outlines(layer)?, scene.projection);
        let (first_id, name) = (next_object_id, format!("{} collision", layer.name));
        next_object_id += objects.len();
        if !objects.is_empty() {
            let objects =
                objects.into_iter().zip(first_id..).map(|(one, id)| one.element(id, false));
            let group = element! {
                "objectgroup", id = ids.next(), name = name, visible = false;
                type = "objectgroup", draworder = "topdown", opacity = 1, x = 0, y = 0
            };
            layers.push(
                moved(group, layer.map.style().offset)
                    .with("objects", Part::Children(items(objects))),
            );
        }
    }
    let (size, tile) = (scene.size_with(scene.has_dual_grid()), scene.projection.cell_size());
    let tilesets = items([element!("tileset", firstgid = 1, source = tileset)]);
    let map = element! {
        "map", version = "1.8", orientation = orientation::name(scene.projection.grid()),
        renderorder = "right-down",
        width = size.0, height = size.1, tilewidth = tile.0, tileheight = tile.1, infinite = false,
        nextlayerid = ids.start, nextobjectid = next_object_id; type = "map"
    };
    let map = orientation::staggered(map, scene.projection);
    Ok(map.with("tilesets", Part::Children(tilesets)).with("layers", Part::Children(items(layers))))
}

fn plane_layer<'s>(
    scene: &'s Scene<'_, '_>,
    layer: &'s SceneLayer<'_>,
    plane: &'s Plane,
    name: &str,
    id: Option<usize>,
) -> Element<'s> {
    let size = scene.size_with(scene.has_dual_grid());
    let role = plane
        .is_dual
        .then_some(DUAL_GRID)
        .or(plane.is_beyond_marks(scene.materials).then_some(IGNORE));
    let rows = scene.rows(layer, plane, size);
    tile_layer(moved(any_layer("layer", name, id), scene.offset_of(plane)), role, size, rows)
}

/// A tile layer, or off the grid, a layer of tile objects.
fn decal_layer<'s>(
    scene: &'s Scene<'_, '_>,
    decals: &'s DecalLayer,
    id: Option<usize>,
    next_object_id: &mut usize,
) -> Element<'s> {
    if decals.run.is_on_grid {
        let size = scene.size_with(scene.has_dual_grid());
        return tile_layer(
            any_layer("layer", &decals.name, id),
            Some(DECALS),
            size,
            decals.rows(size),
        );
    }
    let (width, height) = scene.tile_size();
    let objects = decals.pieces.iter().zip(*next_object_id..).map(move |(piece, id)| {
        let [x, y] = orientation::anchor(scene.projection, piece.at);
        element! {
            "object", id = id, gid = piece.slot + 1, x = x, y = y,
            width = width, height = height; name = "", type = "", rotation = 0, visible = true
        }
    });
    *next_object_id += decals.pieces.len();
    any_layer("objectgroup", &decals.name, id)
        .with("draworder", Part::Attribute("index".into()))
        .with("properties", property(ROLE, DECALS))
        .with("objects", Part::Children(items(objects)))
}

fn tile_layer<'s>(
    layer: Element<'s>,
    role: Option<&str>,
    size: (u32, u32),
    rows: impl Iterator<Item = Vec<Option<CellTile>>> + 's,
) -> Element<'s> {
    let gids = rows
        .map(|row| Row::default().numbers(row.iter().map(|cell| cell.map_or(0, |it| it.slot + 1))));
    layer
        .with("width", Part::Attribute(size.0.into()))
        .with("height", Part::Attribute(size.1.into()))
        .with("properties", role.map(|role| property(ROLE, role)))
        .with("data", Part::Cells(items(gids)))
}

fn any_layer<'s>(tag: &'static str, name: &str, id: Option<usize>) -> Element<'s> {
    let kind = if tag == "layer" { "tilelayer" } else { tag };
    element!(tag, id = id, name = name; type = kind, visible = true, opacity = 1, x = 0, y = 0)
}

fn moved(layer: Element<'_>, (x, y): (i32, i32)) -> Element<'_> {
    let offset = |pixels: i32| ((x, y) != (0, 0)).then(|| Part::Attribute(pixels.into()));
    layer.with("offsetx", offset(x)).with("offsety", offset(y))
}

fn property<'s>(name: &str, value: &str) -> Part<'s> {
    Part::Wrapped(items([element!("property", name = name, value = value; type = "string")]))
}
