//! Clear tiles for the cells whose own tile a decal replaces.
//!
//! Were such a cell left empty, it would lose its collision, and the editor's brush would draw a
//! border round it. A stand-in has the material and the terrain marks of the tile that it stands
//! for, and its box, less any corner that a slope cuts off.

use std::collections::BTreeMap;

use tilewright::{
    Corner, Decorator, HexMask, Map, Materials, Projection, Rect, Shape, Terrain, Tile, Tiling,
};

use crate::export::{
    CellShape, Exporter,
    collider::Ring,
    places::{Key, Role},
};

/// Clockwise from the top left, by name and as the steps to them.
const CORNERS: [(&str, (i32, i32)); 4] =
    [("NW", (-1, -1)), ("NE", (1, -1)), ("SE", (1, 1)), ("SW", (-1, 1))];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::export) struct StandIn {
    pub(in crate::export) material: u8,
    /// The shape's index.
    shape: u8,
    cut: Option<(i32, i32)>,
}

impl StandIn {
    /// Those of a map, by row and then column. A target without collision keeps its cells apart
    /// from its tiles, and needs none.
    pub(in crate::export) fn all(map: &Map, exporter: &Exporter<'_>) -> BTreeMap<(i32, i32), Self> {
        let mut all = BTreeMap::new();
        let rules = map.rules().filter(|rules| rules.iter().any(|rule| rule.replace));
        let Some(rules) = rules.filter(|_| exporter.abilities.collision) else { return all };
        Decorator::new().owned_by(map, map.bounds(), |decal| {
            for (x, y) in rules.replaced(&decal).into_iter().flat_map(Rect::cells) {
                let Some(whole) = Self::whole(map, x, y) else { continue };
                let cut = decal.cut.filter(|_| (x, y) == (decal.x, decal.y)).map(Corner::offset);
                let stand_in: &mut Self = all.entry((y, x)).or_insert(whole);
                stand_in.cut = stand_in.cut.or(cut);
            }
        });
        all
    }

    fn whole(map: &Map, x: i32, y: i32) -> Option<Self> {
        let (material, materials) = (map.get(x, y)?, map.materials());
        let cell = |x, y| {
            let beyond = map.neighbours().iter().find(|cell| (cell.0, cell.1) == (x, y));
            beyond.map_or_else(|| map.cells().get(x, y), |cell| cell.2)
        };
        let joins = |dx, dy| materials.joins(material, cell(x + dx, y + dy));
        let world = (x.wrapping_add(map.origin().0), y.wrapping_add(map.origin().1));
        let shape = match materials.get(material)?.tiling {
            Tiling::Blob => Shape::Blob(Tile::solve(joins)),
            Tiling::Hex => Shape::Hex(HexMask::solve(materials.grid(), world.0, world.1, joins)),
            Tiling::Single => Shape::Single,
            Tiling::DualGrid | Tiling::HexDual => return None,
            _ => return None,
        };
        Some(Self { material, shape: shape.index() as u8, cut: None })
    }

    pub(in crate::export) fn key(self, materials: &Materials) -> Option<Key> {
        let material = materials.get(self.material)?;
        let cut = CORNERS.iter().find(|corner| Some(corner.1) == self.cut);
        Some(Key {
            role: Role::StandIn,
            material: material.name.clone(),
            tiling: material.tiling,
            variant: cut.map_or("", |corner| corner.0).into(),
            only_shape: Some(self.shape),
            fill_only: false,
            covered: false,
            frame: 0,
        })
    }

    /// The shape that the stand-in with this key collides with.
    pub(in crate::export) fn ring(key: &Key, projection: Projection) -> Ring {
        let mut ring = projection.ring();
        if let Some(cut) = CORNERS.iter().position(|corner| corner.0 == key.variant) {
            ring.remove(cut);
        }
        ring
    }
}
