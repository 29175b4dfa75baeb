//! The tile set: each tile's material, shapes and frames, and a terrain set for each material.

use tilewright::{Projection, Shape, Tile, Tiling};
use tilewright_art::Image;

use super::{
    element::{Element, Part, element, items},
    objects::Object,
    orientation,
};
use crate::{
    editors::tiled::{FRINGE, MASK, MATERIAL},
    export::{Atlas, AtlasTile, Terrain},
};

pub(super) fn of<'s>(atlas: &'s Atlas<'_>, projection: Projection, picture: &Image) -> Element<'s> {
    let (geometry, (width, height)) = (atlas.geometry, picture.size());
    let source = atlas.places.shared_picture();
    let image = element!("image", source = source, width = width, height = height);
    let tileset = element! {
        "tileset", version = "1.8", name = "terrain", tilewidth = geometry.tile.0,
        tileheight = geometry.tile.1, spacing = 2 * geometry.extrude, margin = geometry.extrude,
        tilecount = atlas.slot_count(picture), columns = geometry.columns;
        type = "tileset", image = source, imagewidth = width, imageheight = height
    };
    let tiles = slots(atlas).into_iter().map(move |slot| tile(slot, projection));
    orientation::placed(tileset, projection)
        .with("image", Part::Xml(image))
        .with("tiles", Part::Children(items(tiles)))
        .with("wangsets", Part::Wrapped(items(atlas.terrains.iter().filter_map(wang_set))))
}

struct Slot<'s> {
    id: u32,
    terrain: &'s Terrain<'s>,
    /// The tile that it shows a frame of, unless that frame no longer plays.
    tile: Option<&'s AtlasTile<'s>>,
    /// Any other frame says what it is, and has no shapes or frames itself.
    is_first_frame: bool,
}

/// Every slot in use, in order.
fn slots<'s>(atlas: &'s Atlas<'_>) -> Vec<Slot<'s>> {
    let mut slots = Vec::new();
    for terrain in &atlas.terrains {
        let frame = |id, tile| Slot { id, terrain, tile, is_first_frame: false };
        for tile in &terrain.tiles {
            slots.push(Slot { is_first_frame: true, ..frame(tile.slot, Some(tile)) });
            slots.extend(tile.frame_slots.iter().skip(1).map(|&id| frame(id, Some(tile))));
        }
        slots.extend(terrain.idle_frames.iter().map(|&(id, _)| frame(id, None)));
    }
    slots.sort_by_key(|slot| (slot.id, !slot.is_first_frame));
    slots.dedup_by_key(|slot| slot.id);
    slots
}

/// Tiled has no terrain marks for hexes, so their masks are kept here.
fn properties<'s>(&Slot { terrain, tile, is_first_frame, .. }: &Slot<'s>) -> Option<Part<'s>> {
    let text =
        |name: &str, value: &str| element!("property", name = name, value = value; type = "string");
    let material = tile.or(terrain.icon()).and_then(|tile| terrain.material_name(tile));
    let is_fringe = tile.is_some_and(AtlasTile::is_fringe);
    let tile = tile.filter(|_| is_first_frame);
    let mask = tile.filter(|_| terrain.tiling == Tiling::Hex).map(|tile| tile.shape.mask());
    let all = [
        mask.map(|mask| element!("property", name = MASK, type = "int", value = mask)),
        material.map(|name| text(MATERIAL, name)),
        is_fringe.then(|| text(FRINGE, &terrain.name)),
        tile.and_then(|tile| tile.rule.as_deref()).map(|rule| text("rule", rule)),
    ];
    all.iter().any(Option::is_some).then(|| Part::Wrapped(items(all.into_iter().flatten())))
}

fn tile(slot: Slot<'_>, projection: Projection) -> Element<'_> {
    let named = element!("tile", id = slot.id).with("properties", properties(&slot));
    let Slot { terrain, tile: Some(tile), is_first_frame: true, .. } = slot else { return named };
    let objects = tile.polygons.iter().zip(1..);
    let objects = objects
        .map(move |(ring, id)| Object::on_tile(ring, projection).element(id, terrain.one_way));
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
        Tiling::Single | Tiling::Hex | Tiling::HexDual => return None,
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
