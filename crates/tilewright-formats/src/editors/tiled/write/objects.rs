//! Collision shapes as Tiled's objects.

use tilewright::Polygon;

use crate::export::atlas::AtlasTile;

type Point = (i32, i32);

/// A collision shape, in pixels.
pub(super) struct Object {
    pub(super) id: usize,
    pub(super) at: Point,
    pub(super) class: &'static str,
    pub(super) form: Form,
}

pub(super) enum Form {
    Rectangle(i32, i32),
    /// A `polygon` or a `polyline`, relative to the object.
    Points(&'static str, Vec<Point>),
}

impl Object {
    pub(super) fn of_tile(tile: &AtlasTile) -> impl Iterator<Item = Self> {
        tile.polygons.iter().zip(1..).map(|(ring, id)| Self::filled(id, ring))
    }

    /// Tiled's polygons have no holes, and an engine would fill one that stood for a hole. So a
    /// shape with holes is given as closed lines.
    pub(super) fn of_outlines(polygons: &[Polygon], first_id: usize) -> Vec<Self> {
        let mut objects = Vec::new();
        for Polygon { outer, holes, .. } in polygons {
            let id = first_id + objects.len();
            if holes.is_empty() {
                objects.push(Self::filled(id, outer));
                continue;
            }
            let rings =
                [(outer, "solid")].into_iter().chain(holes.iter().map(|hole| (hole, "hole")));
            objects.extend(rings.zip(id..).map(|((ring, class), id)| {
                let points = relative(ring.iter().chain(&ring[..1]), ring[0]);
                Self { id, at: ring[0], class, form: Form::Points("polyline", points) }
            }));
        }
        objects
    }

    fn filled(id: usize, ring: &[Point]) -> Self {
        let at = ring.iter().copied().min().unwrap_or_default();
        let far = ring.iter().copied().max().unwrap_or_default();
        let is_corner = |&(x, y): &Point| [at.0, far.0].contains(&x) && [at.1, far.1].contains(&y);
        let form = match ring.len() == 4 && far.1 > at.1 && ring.iter().all(is_corner) {
            true => Form::Rectangle(far.0 - at.0, far.1 - at.1),
            false => Form::Points("polygon", relative(ring.iter(), at)),
        };
        Self { id, at, class: "solid", form }
    }
}

fn relative<'p>(points: impl Iterator<Item = &'p Point>, to: Point) -> Vec<Point> {
    points.map(|&(x, y)| (x - to.0, y - to.1)).collect()
}
