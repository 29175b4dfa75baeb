//! An export as `.tsj` and `.tmj`.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use tilewright_art::Image;

use super::{
    Content, LayerTree, Node, gid_rows,
    objects::{Form, Object},
    terrain,
};
use crate::{
    Error,
    editors::tiled::{DUAL_GRID, MATERIAL, PLANES, ROLE},
    export::{
        Export,
        atlas::{AtlasTile, SHARED_PICTURE, Terrain},
        json::{With, document, lazy},
        scene::Scene,
    },
};

const TILESET: &str = "tileset.tsj";

pub(crate) fn write(scene: &Scene<'_, '_>, export: &mut Export) -> Result<(), Error> {
    let picture = export.add_shared_picture(scene.atlas)?;
    export.add_tileset(TILESET, document(tileset(scene, &picture))?);
    if !scene.layers.is_empty() {
        export.add_map("map.tmj", document(map(scene, &LayerTree::of(scene)?))?);
    }
    scene.warn_of_brush(export);
    Ok(())
}

fn tileset(scene: &Scene<'_, '_>, picture: &Image) -> impl Serialize {
    let (atlas, geometry) = (scene.atlas, scene.atlas.geometry);
    json!({
        "type": "tileset", "version": "1.8", "name": "terrain",
        "tilewidth": geometry.tile.0, "tileheight": geometry.tile.1,
        "margin": geometry.extrude, "spacing": 2 * geometry.extrude,
        "tilecount": atlas.slot_count(picture), "columns": geometry.columns,
        "image": SHARED_PICTURE, "imagewidth": picture.width(), "imageheight": picture.height(),
    })
    .with("tiles", lazy(terrain::tiles(atlas).into_iter().map(|(id, of, one)| tile(id, of, one))))
    .with("wangsets", lazy(atlas.terrains.iter().filter_map(wang_set)))
}

fn tile(id: u32, terrain: &Terrain<'_>, tile: Option<&AtlasTile>) -> impl Serialize {
    let shapes = tile.filter(|tile| !tile.polygons.is_empty()).map(|tile| {
        let objects = Object::of_tile(tile).map(|one| json!(object(&one, terrain.one_way)));
        any_layer("objectgroup", "", true).with("draworder", "index").with("objects", lazy(objects))
    });
    let frames = tile.filter(|tile| !tile.frame_slots.is_empty()).map(|tile| {
        let frames = tile.frame_slots.iter().zip(terrain.durations());
        lazy(frames.map(|(slot, duration)| json!({ "tileid": slot, "duration": duration })))
    });
    json!({ "id": id, "properties": property(MATERIAL, &terrain.name) })
        .with_any("probability", tile.and_then(|tile| terrain.probability(tile)))
        .with_any("objectgroup", shapes)
        .with_any("animation", frames)
}

fn wang_set(terrain: &Terrain<'_>) -> Option<impl Serialize> {
    let (kind, icon) = terrain::set_type(terrain).zip(terrain.icon())?;
    let colour =
        |(name, colour)| json!({ "name": name, "color": colour, "tile": -1, "probability": 1 });
    let marks = |tile: &AtlasTile| json!({ "tileid": tile.slot, "wangid": terrain::marks(tile) });
    let set = json!({ "name": terrain.name, "type": kind, "tile": icon.slot })
        .with("colors", lazy(terrain::colours(terrain).into_iter().map(colour)));
    Some(set.with("wangtiles", lazy(terrain.tiles.iter().map(marks))))
}

fn map<'j>(scene: &'j Scene<'_, '_>, tree: &'j LayerTree<'j>) -> impl Serialize {
    json!({
        "type": "map", "version": "1.8", "infinite": false,
        "orientation": "orthogonal", "renderorder": "right-down",
        "width": tree.size.0, "height": tree.size.1,
        "tilewidth": scene.tile_size().0, "tileheight": scene.tile_size().1,
        "nextlayerid": tree.next_layer_id, "nextobjectid": tree.next_object_id,
        "tilesets": [{ "firstgid": 1, "source": TILESET }],
    })
    .with("layers", lazy(tree.nodes.iter().map(move |node| JsonLayer(scene, tree, node))))
}

struct JsonLayer<'j, 's, 'a>(&'j Scene<'s, 'a>, &'j LayerTree<'j>, &'j Node<'j>);

impl Serialize for JsonLayer<'_, '_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self(scene, tree, Node { id, name, content }) = self;
        let head = |kind, is_visible| any_layer(kind, name, is_visible).with("id", id);
        match content {
            Content::Tiles(layer, plane) => head("tilelayer", true)
                .with("width", tree.size.0)
                .with("height", tree.size.1)
                .with_any("offsetx", plane.is_dual.then(|| scene.offset_of(plane).0))
                .with_any("offsety", plane.is_dual.then(|| scene.offset_of(plane).1))
                .with_any("properties", plane.is_dual.then(|| property(ROLE, DUAL_GRID)))
                .with("data", lazy(gid_rows(scene, layer, plane)))
                .serialize(serializer),
            Content::Planes(nodes) => head("group", true)
                .with("properties", property(ROLE, PLANES))
                .with("layers", lazy(nodes.iter().map(|node| Self(scene, tree, node))))
                .serialize(serializer),
            Content::Outlines(objects) => head("objectgroup", false)
                .with("draworder", "topdown")
                .with("objects", lazy(objects.iter().map(|one| object(one, false))))
                .serialize(serializer),
        }
    }
}

/// The members that Tiled needs in every kind of layer.
fn any_layer(kind: &str, name: &str, is_visible: bool) -> Value {
    json!({ "type": kind, "name": name, "visible": is_visible, "opacity": 1, "x": 0, "y": 0 })
}

#[derive(Serialize)]
struct Point {
    x: i32,
    y: i32,
}

fn object(Object { id, at, class, form }: &Object, is_one_way: bool) -> impl Serialize {
    let (width, height, key, points) = match form {
        Form::Rectangle(width, height) => (*width, *height, "", None),
        Form::Points(key, points) => (0, 0, *key, Some(points)),
    };
    let one_way = || json!([{ "name": "one_way", "type": "bool", "value": true }]);
    Point { x: at.0, y: at.1 }
        .with("id", id)
        .with("type", class)
        .with("name", "")
        .with("rotation", 0)
        .with("visible", true)
        .with("width", width)
        .with("height", height)
        .with_any(key, points.map(|points| lazy(points.iter().map(|&(x, y)| Point { x, y }))))
        .with_any("properties", is_one_way.then(one_way))
}

fn property(name: &str, value: &str) -> Value {
    json!([{ "name": name, "type": "string", "value": value }])
}
