//! The tile set: each tile's material, shapes and frames, and a terrain set for each material.

use tilewright::{Shape, Tile, Tiling};
use tilewright_art::Image;

use super::{
    element::{Element, Part, element, items},
    objects::Object,
    property,
};
use crate::{
    editors::tiled::MATERIAL,
    export::{Atlas, AtlasTile, Terrain},
};

pub(super) fn of<'s>(atlas: &'s Atlas<'_>, picture: &Image) -> Element<'s> {
    let (geometry, (width, height)) = (atlas.geometry, picture.size());
    let source = atlas.places.shared_picture();
    let image = element!("image", source = source, width = width, height = height);
    let tileset = element! {
        "tileset", version = "1.8", name = "terrain", tilewidth = geometry.tile.0,
        tileheight = geometry.tile.1, spacing = 2 * geometry.extrude, margin = geometry.extrude,
        tilecount = atlas.slot_count(picture), columns = geometry.columns;
        type = "tileset", image = source, imagewidth = width, imageheight = height
    };
    tileset
        .with("image", Part::Xml(image))
        .with("tiles", Part::Children(items(slots(atlas).into_iter().map(tile))))
        .with("wangsets", Part::Wrapped(items(atlas.terrains.iter().filter_map(wang_set))))
}

/// A later frame has its material, and nothing else.
type Slot<'s> = (u32, &'s Terrain<'s>, Option<&'s AtlasTile<'s>>);

/// Every slot in use, in order.
fn slots<'s>(atlas: &'s Atlas<'_>) -> Vec<Slot<'s>> {
    let mut tiles = Vec::new();
    for terrain in &atlas.terrains {
        for tile in &terrain.tiles {
            tiles.push((tile.slot, terrain, Some(tile)));
            tiles.extend(tile.frame_slots.iter().skip(1).map(|&slot| (slot, terrain, None)));
        }
        tiles.extend(terrain.idle_frames.iter().map(|&(slot, _)| (slot, terrain, None)));
    }
    tiles.sort_by_key(|&(slot, _, details)| (slot, details.is_none()));
    tiles.dedup_by_key(|&mut (slot, ..)| slot);
    tiles
}

fn tile((id, terrain, details): Slot<'_>) -> Element<'_> {
    let rule = details.and_then(|tile| tile.rule.as_deref()).map(|rule| property("rule", rule));
    let material = terrain.material_name().map(|name| property(MATERIAL, name));
    let named = element!("tile", id = id).with("properties", material.or(rule));
    let Some(tile) = details else { return named };
    let objects = tile.polygons.iter().zip(1..);
    let objects = objects.map(|(ring, id)| Object::filled(ring).element(id, terrain.one_way));
    let shapes = element! {
        "objectgroup", draworder = "index";
        type = "objectgroup", name = "", visible = true, opacity = 1, x = 0, y = 0
    };
    let shapes = Part::Child(shapes.with("objects", Part::Children(items(objects))));
    let frames = tile.frame_slots.iter().zip(terrain.durations());
    let frames = frames.map(|(slot, millis)| element!("frame", tileid = slot, duration = millis));
    // By way of text, as widening an `f32` would add digits.
    let probability = terrain.probability(tile).and_then(|it| it.to_string().parse().ok());
    named
        .with("probability", probability.map(Part::Attribute))
        .with("objectgroup", (!tile.polygons.is_empty()).then_some(shapes))
        .with("animation", (!tile.frame_slots.is_empty()).then(|| Part::Wrapped(items(frames))))
}

fn wang_set<'s>(terrain: &'s Terrain<'_>) -> Option<Element<'s>> {
    let colour = |name: &str, colour: &str| {
        element!("wangcolor", name = name, color = colour, tile = -1, probability = 1)
    };
    // Tiled forgets a tile that has no marks at all, so the lone tile gets a colour of its own.
    let (kind, lone) = match terrain.tiling {
        Tiling::Blob => {
            ("mixed", Some(colour(&format!("{} (lone cell)", terrain.name), "#ff00ff")))
        }
        Tiling::DualGrid => ("corner", None),
        Tiling::Single => return None,
        Tiling::Hex | Tiling::HexDual => return None,
        _ => return None,
    };
    let colours = [colour(&terrain.name, &terrain.hex_colour())].into_iter().chain(lone);
    let marked = |&AtlasTile { slot, shape, .. }: &AtlasTile<'_>| {
        let mut marks: [u8; 8] = std::array::from_fn(|bit| shape.mask() >> bit & 1);
        marks[7] += 2 * u8::from(shape == Shape::Blob(Tile::LONE));
        element!("wangtile", tileid = slot, wangid = marks)
    };
    let set = element!("wangset", name = terrain.name, type = kind, tile = terrain.icon()?.slot);
    let tiles = Part::Children(items(terrain.tiles.iter().map(marked)));
    Some(set.with("colors", Part::Children(items(colours))).with("wangtiles", tiles))
}
