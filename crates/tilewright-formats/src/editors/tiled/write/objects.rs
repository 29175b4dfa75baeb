//! Collision shapes as Tiled's objects.

use tilewright::{Polygon, Projection};

use super::{
    element::{Element, Part, element},
    orientation,
};

type Point = (i32, i32);

/// A collision shape, in pixels.
pub(super) struct Object {
    class: &'static str,
    at: Point,
    /// A `polygon` or a `polyline`.
    form: &'static str,
    points: Vec<Point>,
}

impl Object {
    pub(super) fn on_tile(ring: &[Point], projection: Projection) -> Self {
        Self::filled(ring.iter().map(|&point| orientation::on_tile(projection, point)).collect())
    }

    fn filled(points: Vec<Point>) -> Self {
        let at = points.iter().copied().min().unwrap_or_default();
        Self { class: "solid", at, form: "polygon", points }
    }

    /// Tiled's polygons have no holes, and an engine would fill one that stood for a hole. So a
    /// shape with holes is given as closed lines.
    pub(super) fn of_outlines(polygons: &[Polygon], projection: Projection) -> Vec<Self> {
        let in_map = |ring: &[Point]| {
            Vec::from_iter(ring.iter().map(|&point| orientation::in_map(projection, point)))
        };
        let line = |ring: &[Point], class| {
            let points = in_map(&[ring, &ring[..1]].concat());
            Self { class, at: points[0], form: "polyline", points }
        };
        let mut objects = Vec::new();
        for Polygon { outer, holes, .. } in polygons {
            objects.push(if holes.is_empty() {
                Self::filled(in_map(outer))
            } else {
                line(outer, "solid")
            });
            objects.extend(holes.iter().map(|hole| line(hole, "hole")));
        }
        objects
    }

    pub(super) fn element<'s>(self, id: usize, is_one_way: bool) -> Element<'s> {
        let Self { class, at, form, mut points } = self;
        points.iter_mut().for_each(|(x, y)| (*x, *y) = (*x - at.0, *y - at.1));
        let far = points.iter().copied().max().unwrap_or_default();
        let is_corner = |&(x, y): &Point| [0, far.0].contains(&x) && [0, far.1].contains(&y);
        let is_rectangle = points.len() == 4 && far.1 > 0 && points.iter().all(is_corner);
        let side = |side: i32| {
            if is_rectangle { Part::Attribute(side.into()) } else { Part::Json(0.into()) }
        };
        let one_way = || element!("property", name = "one_way", type = "bool", value = "true");
        let in_json = || serde_json::json!([{ "name": "one_way", "type": "bool", "value": true }]);
        let in_xml = || Element::new("properties").with("", Part::Child(one_way()));
        element!("object", id = id, type = class, x = at.0, y = at.1; name = "", rotation = 0, visible = true)
            .with("width", side(far.0))
            .with("height", side(far.1))
            .with("properties", is_one_way.then(|| Part::Json(in_json())))
            .with("properties", is_one_way.then(|| Part::Xml(in_xml())))
            .with(form, (!is_rectangle).then_some(Part::Points(points)))
    }
}
