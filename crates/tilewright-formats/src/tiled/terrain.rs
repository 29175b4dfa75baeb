//! What the XML and the JSON of an export have in common.

use tilewright::{Corner, Polygon, Shape, Tile, Tiling};

use crate::export::{
    atlas::{Atlas, AtlasTile, Terrain},
    scene::{Layer, Placed},
};

/// The colour that marks the lone tile, as Tiled forgets a tile that has no marks at all.
pub(super) const LONE_COLOUR: &str = "#ff00ff";

/// The type of a material's terrain set, if it has one.
pub(super) fn set_type(terrain: &Terrain<'_>) -> Option<&'static str> {
    match terrain.tiling {
        Tiling::Blob => Some("mixed"),
        Tiling::DualGrid => Some("corner"),
        _ => None,
    }
}

/// The name and colour of each terrain in a material's set.
pub(super) fn colours(terrain: &Terrain<'_>) -> Vec<(String, String)> {
    let lone = || (format!("{} (lone cell)", terrain.name), LONE_COLOUR.to_owned());
    let lone = (terrain.tiling == Tiling::Blob).then(lone);
    [(terrain.name.clone(), terrain.hex_colour())].into_iter().chain(lone).collect()
}

/// The colour at each side and corner, clockwise from north.
pub(super) fn marks(shape: Shape) -> [u8; 8] {
    match shape {
        Shape::Blob(Tile::LONE) => [0, 0, 0, 0, 0, 0, 0, 2],
        Shape::Blob(tile) => std::array::from_fn(|bit| tile.mask().bits() >> bit & 1),
        Shape::Dual(vertex) => {
            std::array::from_fn(|at| u8::from(at % 2 == 1 && vertex.has(Corner::ALL[at / 2])))
        }
        _ => [0; 8],
    }
}

/// Every slot in use, in order. A later frame has its material, and nothing else.
pub(super) fn tiles<'t, 'a>(
    atlas: &'t Atlas<'a>,
) -> Vec<(u32, &'t Terrain<'a>, Option<&'t AtlasTile>)> {
    let mut tiles = Vec::new();
    for terrain in &atlas.terrains {
        for tile in &terrain.tiles {
            tiles.push((tile.slot, terrain, Some(tile)));
            tiles.extend(tile.frame_slots.iter().skip(1).map(|&slot| (slot, terrain, None)));
        }
    }
    tiles.sort_by_key(|&(slot, ..)| slot);
    tiles.dedup_by_key(|&mut (slot, ..)| slot);
    tiles
}

/// Whether a layer needs a group round its planes to be read back as one.
pub(super) fn is_grouped(layer: &Layer<'_>) -> bool {
    layer.planes.len() > 1 || layer.planes.iter().any(|plane| plane.is_dual)
}

pub(super) fn gids(row: &[Option<Placed>]) -> impl Iterator<Item = u32> {
    row.iter().map(|cell| cell.map_or(0, |placed| placed.slot + 1))
}

/// A collision shape, in pixels.
pub(super) struct Object {
    pub(super) at: (i32, i32),
    pub(super) class: &'static str,
    pub(super) form: Form,
}

/// Points are relative to the object.
pub(super) enum Form {
    Rectangle(i32, i32),
    Polygon(Vec<(i32, i32)>),
    Polyline(Vec<(i32, i32)>),
}

impl Object {
    pub(super) fn filled(ring: &[(i32, i32)]) -> Self {
        let at = ring.iter().copied().min().unwrap_or_default();
        let far = ring.iter().copied().max().unwrap_or_default();
        let is_corner =
            |&(x, y): &(i32, i32)| [at.0, far.0].contains(&x) && [at.1, far.1].contains(&y);
        let form = match ring.len() == 4 && far.1 > at.1 && ring.iter().all(is_corner) {
            true => Form::Rectangle(far.0 - at.0, far.1 - at.1),
            false => Form::Polygon(relative(ring.iter(), at)),
        };
        Self { at, class: "solid", form }
    }

    /// Tiled's polygons have no holes, and an engine would fill one that stood for a hole. So a
    /// shape with holes is given as closed lines.
    pub(super) fn of_outline(polygon: &Polygon) -> Vec<Self> {
        if polygon.holes.is_empty() {
            return vec![Self::filled(&polygon.outer)];
        }
        let line = |ring: &[(i32, i32)], class| {
            let form = Form::Polyline(relative(ring.iter().chain(&ring[..1]), ring[0]));
            Self { at: ring[0], class, form }
        };
        let holes = polygon.holes.iter().map(|hole| line(hole, "hole"));
        [line(&polygon.outer, "solid")].into_iter().chain(holes).collect()
    }
}

fn relative<'p>(points: impl Iterator<Item = &'p (i32, i32)>, to: (i32, i32)) -> Vec<(i32, i32)> {
    points.map(|&(x, y)| (x - to.0, y - to.1)).collect()
}

/// The outlines of each layer as objects, and the ids that the map will have used up.
pub(super) struct Outlines {
    pub(super) by_layer: Vec<Vec<Object>>,
    pub(super) next_layer_id: usize,
    pub(super) next_object_id: usize,
}

impl Outlines {
    pub(super) fn of(scene: &crate::export::scene::Scene<'_, '_>) -> Result<Self, crate::Error> {
        let mut all = Self { by_layer: Vec::new(), next_layer_id: 1, next_object_id: 1 };
        for layer in &scene.layers {
            let objects: Vec<_> =
                scene.collision_outlines(layer)?.iter().flat_map(Object::of_outline).collect();
            all.next_layer_id += layer.planes.len()
                + usize::from(is_grouped(layer))
                + usize::from(!objects.is_empty());
            all.next_object_id += objects.len();
            all.by_layer.push(objects);
        }
        Ok(all)
    }
}
