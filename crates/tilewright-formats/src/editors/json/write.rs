//! An export as plain JSON, for any engine.

use serde::Serialize;
use serde_json::json;
use tilewright::{LayerStyle, Material, Polygon, Projection, Shape, Terrain};
use tilewright_art::Image;

use super::VERSION;
use crate::{
    Error,
    export::{
        CellShape, Collision, Export, Row, Scene, SceneLayer,
        json::{With, document, lazy},
    },
    plain::detect::{EXPORTED_MAP, EXPORTED_TILESET},
};

const TILESET: &str = "tileset.json";

pub(super) fn write(scenes: &[Scene<'_, '_>], export: &mut Export) -> Result<(), Error> {
    let scene = &scenes[0];
    let picture = export.add_shared_picture(scene.atlas)?;
    export.add_tileset(TILESET, document(tileset(scene, &picture))?);
    Scene::maps(scenes).try_for_each(|scene| add_map(scene, export))
}

fn add_map(scene: &Scene<'_, '_>, export: &mut Export) -> Result<(), Error> {
    let outlined = |one| match scene.exporter.collision {
        Collision::None => Ok(layer(scene, one, Vec::new())),
        _ => Ok(layer(scene, one, scene.outlines(one)?)),
    };
    let map = header(EXPORTED_MAP, scene)
        .with("tileset", TILESET)
        .with("width", scene.size.0)
        .with("height", scene.size.1)
        .with("origin", scene.layers[0].map.origin())
        .with("materials", lazy(scene.materials.iter().map(|(_, material)| &material.name)))
        .with("layers", scene.layers.iter().map(outlined).collect::<Result<Vec<_>, Error>>()?);
    export.add_map(&format!("{}.json", scene.name), document(map)?);
    Ok(())
}

fn header(format: &str, scene: &Scene<'_, '_>) -> impl Serialize {
    let (width, height) = scene.tile_size();
    json!({ "format": format, "version": VERSION })
        .with("tileWidth", width)
        .with("tileHeight", height)
        .with_any("grid", (!scene.projection.is_square()).then(|| grid(scene.projection)))
}

fn grid(projection: Projection) -> impl Serialize {
    let ((width, height), (left, top)) = (projection.cell_size(), projection.box_in_image());
    json!({
        "kind": projection.grid(), "cellWidth": width, "cellHeight": height, "tileOffset": [-left, -top],
    })
    .with_any("side", projection.grid().is_hex().then(|| projection.side()))
}

fn tileset(scene: &Scene<'_, '_>, picture: &Image) -> impl Serialize {
    let geometry = scene.atlas.geometry;
    let atlas = json!({
        "image": scene.atlas.places.shared_picture(), "width": picture.width(), "height": picture.height(),
        "columns": geometry.columns, "margin": geometry.extrude, "spacing": 2 * geometry.extrude,
    });
    let terrains = scene.atlas.terrains.iter();
    let mut tiles =
        Vec::from_iter(terrains.flat_map(|t| t.tiles.iter().map(move |tile| (t, tile))));
    tiles.sort_by_key(|(_, tile)| tile.slot);
    let tiles = tiles.into_iter().map(move |(terrain, tile)| {
        let (x, y) = geometry.pixel(tile.slot);
        let mut json = json!({
            "index": tile.slot, "x": x, "y": y, "material": terrain.material_name(tile), "mask": mask(tile.shape),
            "variant": tile.variant, "covered": tile.is_covered, "frames": tile.frame_slots,
            "collision": tile.polygons,
        });
        if let Some(rule) = &tile.rule {
            (json["rule"], json["durations"]) = (json!(rule), json!(terrain.durations()));
        }
        json
    });
    header(EXPORTED_TILESET, scene)
        .with("atlas", atlas)
        .with("materials", lazy(scene.materials.iter().map(|(id, one)| material(scene, id, one))))
        .with("tiles", lazy(tiles))
}

fn material(scene: &Scene<'_, '_>, id: u8, material: &Material) -> impl Serialize {
    let terrain = scene.atlas.terrain(id);
    let variants = material.variants.iter().enumerate().map(|(number, variant)| {
        let tiles = terrain.tiles.iter().filter(|t| t.variant == Some(number) && !t.is_covered);
        let masks = tiles.map(|tile| (mask(tile.shape), tile.slot));
        json!({ "weight": variant.weight })
            .with("masks", std::collections::BTreeMap::from_iter(masks))
    });
    json!({
        "id": id, "name": material.name, "tiling": material.tiling, "over": material.over,
        "connects": material.connects, "solid": material.solid, "oneWay": terrain.one_way,
        "joins": Vec::from_iter((1..=255).filter(|&other| scene.materials.joins(id, other))),
        "durations": terrain.durations(),
    })
    .with("variants", lazy(variants))
}

/// The blob or hex mask, or a dual-grid tile's corners.
fn mask(shape: Shape) -> u8 {
    if matches!(shape, Shape::Dual(_)) { shape.number() } else { shape.mask() }
}

fn layer(scene: &Scene<'_, '_>, layer: &SceneLayer<'_>, outlines: Vec<Polygon>) -> impl Serialize {
    let (map, (width, height)) = (layer.map, scene.size);
    let cells = move |y| array((0..width as i32).map(|x| map.get(x, y).unwrap_or(0)));
    let planes = layer.planes.iter().map(|plane| {
        let size = scene.size_with(plane.is_dual);
        let rows = scene.rows(layer, plane, size);
        let rows =
            rows.map(|row| array(row.iter().map(|cell| cell.map_or(-1, |it| it.slot as i32))));
        json!({
            "materials": plane.members, "width": size.0, "height": size.1,
            "offset": scene.offset_of(plane),
        })
        .with("tiles", lazy(rows))
    });
    let decals = layer.decals.iter().map(|decals| {
        let (across, down) = if decals.run.is_on_grid { scene.tile_size() } else { (1, 1) };
        let tiles = decals.pieces.iter().map(move |piece| {
            array(
                [piece.at.0 * across as i32, piece.at.1 * down as i32, piece.slot as i32]
                    .into_iter(),
            )
        });
        let planes = layer.planes.iter().filter(|plane| plane.pass < decals.run.beneath).count();
        json!({ "planesBelow": planes, "onGrid": decals.run.is_on_grid }).with("tiles", lazy(tiles))
    });
    // The seed is text, since JavaScript would round a number of 64 bits.
    let mut head = json!({ "name": layer.name, "edge": [map.edges().x, map.edges().y], "seed": map.seed().to_string() });
    if map.style() != LayerStyle::default() {
        (head["offset"], head["opacity"]) = (json!(map.style().offset), json!(layer.opacity()));
    }
    head.with("cells", lazy((0..height as i32).map(cells)))
        .with("planes", lazy(planes))
        .with_any("decals", (!layer.decals.is_empty()).then(|| lazy(decals)))
        .with("outlines", outlines)
}

fn array(numbers: impl Iterator<Item = impl itoa::Integer>) -> Row {
    Row::default().text("[").numbers(numbers).text("]")
}
