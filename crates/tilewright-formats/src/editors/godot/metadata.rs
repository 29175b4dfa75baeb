//! The project as Godot 4 metadata, from which the add-on does what the engine's brush cannot.
//!
//! Keys are in alphabetical order, as Godot saves them, so that a saved copy differs only in spaces.

use tilewright::{Material, Terrain, Tiling};

use super::Text;
use crate::export::{AtlasTile, Plane, Role, Scene, SceneLayer};

/// The property of the tile set. What is exported replaces it whole.
pub(super) const OF_TILE_SET: &str = "metadata/tilewright";
/// Raised when an add-on that knows only the last would misread it.
const FORMAT: u32 = 1;

pub(super) fn of_tile_set(scene: &Scene<'_, '_>) -> String {
    let materials = scene.materials.iter().map(|(id, material)| of_material(scene, id, material));
    let first = scene.layers.first().map(|layer| layer.map.seed());
    let seed = first.unwrap_or(scene.exporter.seed).cast_signed();
    let materials = Vec::from_iter(materials).join(",");
    format!(r#"{OF_TILE_SET} = {{"format": {FORMAT}, "materials": [{materials}], "seed": {seed}}}"#)
}

fn of_material(scene: &Scene<'_, '_>, id: u8, material: &Material) -> String {
    let places = |is_wanted: &dyn Fn(&AtlasTile<'_>) -> bool| {
        let tiles = scene.atlas.terrain(id).tiles.iter().filter(|tile| is_wanted(tile));
        let cells = tiles.map(|tile| scene.atlas.geometry.cell(tile.slot));
        format!("PackedInt32Array({})", list(cells.map(|(column, row)| format!("{column}, {row}"))))
    };
    let variants = material.variants.iter().enumerate().map(|(number, variant)| {
        let [tiles, covered] = [false, true].map(|is_covered| {
            places(&|tile| tile.variant == Some(number) && tile.is_covered == is_covered)
        });
        let can_be_covered = scene.exporter.can_be_covered(id);
        let covered = if can_be_covered { covered } else { places(&|_| false) };
        let (fill_only, weight) = (variant.fill_only, variant.weight);
        format!(
            r#"{{"covered": {covered}, "fill_only": {fill_only}, "tiles": {tiles}, "weight": {weight}}}"#
        )
    });
    let planes = Plane::all(scene.materials, |other| other == id);
    let (pass, (x, y)) = planes.first().map_or((0, (0, 0)), |it| (it.pass, scene.offset_of(it)));
    let tiling = match material.tiling {
        Tiling::Blob => "blob",
        Tiling::DualGrid => "dual-grid",
        Tiling::Single => "single",
        _ => "unknown",
    };
    let members = [
        format!(r#""connects": [{}]"#, list(material.connects.iter().map(|it| Text(it)))),
        format!(r#""name": {}"#, Text(&material.name)),
        format!(r#""offset": Vector2i({x}, {y})"#),
        format!(r#""over": {}"#, Text(material.over.as_deref().unwrap_or_default())),
        format!(r#""pass": {pass}"#),
        format!(r#""solid": {}"#, material.solid),
        format!(r#""source": {}"#, scene.atlas.id_of(scene.atlas.terrain_of(id))),
        format!(r#""stand_ins": {}"#, places(&|tile| tile.role == Role::StandIn)),
        format!(r#""tiling": "{tiling}""#),
        format!(r#""variants": [{}]"#, list(variants)),
    ];
    format!("\n{{{}}}", list(members))
}

/// The property of a plane's node. `layer_name` is its layer's alone.
pub(super) fn of_plane(layer: &SceneLayer<'_>, layer_name: &str, plane: &Plane) -> String {
    let (map, edges) = (layer.map, layer.map.edges());
    let member = plane.members.first().and_then(|&id| map.materials().get(id));
    let members = [
        format!(r#""edge": ["{}", "{}"]"#, edges.x.name(), edges.y.name()),
        format!(r#""layer": {}"#, Text(layer_name)),
        format!(r#""origin": Vector2i{:?}"#, map.origin()),
        format!(r#""plane": {}"#, Text(member.map_or("", |material| &material.name))),
        format!(r#""seed": {}"#, map.seed().cast_signed()),
        format!(r#""size": Vector2i({}, {})"#, map.grid().width(), map.grid().height()),
    ];
    format!("metadata/tilewright_map = {{{}}}", list(members))
}

/// What the tile set's metadata means, however it is spread over lines. Every digit counts.
pub(super) fn meaning(value: &str) -> String {
    // Godot leaves tabs and line ends in a string as they are.
    let value = value.replace("\\n", "").replace("\\t", "").replace("\\r", "");
    value.split_whitespace().collect()
}

fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(", ")
}
