//! The project as Godot 4 metadata, from which the add-on does what the engine's brush cannot.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use tilewright::{Map, Material, Terrain};

use super::spelling::Text;
use crate::export::{Plane, Scene, SceneLayer};

/// The property of the tile set. What is exported replaces it whole.
pub(super) const OF_TILE_SET: &str = "metadata/tilewright_project";
/// Raised when an add-on that knows only the last would misread it.
const FORMAT: u32 = 1;

/// It is JSON in a string, which Godot saves again as it is. A dictionary would be reordered.
pub(super) fn of_tile_set(scene: &Scene<'_, '_>) -> String {
    let materials = scene.materials.iter().map(|(id, material)| of_material(scene, id, material));
    let project = json!({
        "format": FORMAT,
        "seed": scene.exporter.seed.to_string(),
        "materials": Vec::from_iter(materials),
    });
    format!("{OF_TILE_SET} = {}", Text(&project.to_string()))
}

fn of_material(scene: &Scene<'_, '_>, id: u8, material: &Material) -> Value {
    let atlas = scene.atlas;
    let variants = material.variants.iter().enumerate().map(|(number, variant)| {
        let [slot, covered] = atlas.first_slots(id, number);
        without_nulls(json!({
            "weight": variant.weight,
            "slot": slot,
            "covered": scene.exporter.can_be_covered(id).then_some(covered),
            "fill_only": variant.fill_only.then_some(true),
        }))
    });
    without_nulls(json!({
        "name": material.name,
        "source": atlas.id_of(atlas.terrain_of(id)),
        "tiling": material.tiling,
        "pass": scene.materials.passes().position(|pass| pass.contains(&id)),
        "over": material.over,
        "connects": material.connects,
        "columns": atlas.geometry.columns,
        "band_rows": atlas.geometry.band_rows(),
        "shapes": Vec::from_iter(material.tiling.shapes().map(|shape| shape.mask())),
        "variants": Vec::from_iter(variants),
    }))
}

fn without_nulls(mut object: Value) -> Value {
    object.as_object_mut().into_iter().for_each(|it| it.retain(|_, value| !value.is_null()));
    object
}

/// The property of a plane's node. No other layer of the scene is called `layer_name`, and
/// `first` is the node's cell for the map's first.
pub(super) fn of_plane(
    layer: &SceneLayer<'_>,
    layer_name: &str,
    plane: &Plane,
    first @ (left, top): (i32, i32),
) -> String {
    let (map, edges, (x, y)) = (layer.map, layer.map.edges(), layer.map.origin());
    let names = plane.members.iter().map(|&id| Text(name_of(map, id)));
    let mut members = vec![
        format!(r#""format": {FORMAT}"#),
        format!(r#""layer": {}"#, Text(layer_name)),
        format!(r#""materials": [{}]"#, list(names)),
        format!(r#""seed": {}"#, map.seed().cast_signed()),
        format!(r#""origin": Vector2i({}, {})"#, x.wrapping_sub(left), y.wrapping_sub(top)),
    ];
    if layer.sees_beyond() {
        let (width, height) = (map.grid().width(), map.grid().height());
        members.extend([
            format!(r#""bounds": Rect2i({left}, {top}, {width}, {height})"#),
            format!(r#""edge_x": "{}", "edge_y": "{}""#, edges.x.name(), edges.y.name()),
        ]);
    }
    if layer.sees_beyond() && !map.neighbours().is_empty() {
        members.push(format!(r#""beyond": {{{}}}"#, neighbours(map, first)));
    }
    format!("metadata/tilewright_plane = {{{}}}", list(members))
}

/// The cells of the levels round a map, by material.
fn neighbours(map: &Map, (left, top): (i32, i32)) -> String {
    let mut cells = BTreeMap::<u8, Vec<String>>::new();
    for &(x, y, id) in map.neighbours() {
        cells.entry(id).or_default().push(format!("Vector2i({}, {})", x + left, y + top));
    }
    list(cells.iter().map(|(&id, cells)| format!("{}: [{}]", Text(name_of(map, id)), list(cells))))
}

/// Empty for an empty cell.
fn name_of(map: &Map, id: u8) -> &str {
    map.materials().get(id).map_or("", |material| &material.name)
}

fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(", ")
}
