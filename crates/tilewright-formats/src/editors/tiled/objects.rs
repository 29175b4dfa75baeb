//! Collision shapes as Tiled's objects, for the XML and the JSON alike.

use tilewright::Polygon;

use super::terrain::is_grouped;
use crate::{Error, export::scene::Scene};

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
    pub(super) fn of(scene: &Scene<'_, '_>) -> Result<Self, Error> {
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
