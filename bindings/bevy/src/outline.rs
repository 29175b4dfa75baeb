//! Collision shapes, as plain data for any physics crate.

use bevy::prelude::*;
use tilewright::{GridKind, Polygon, Rect as Area, Terrain};

use crate::{TileLayer, layer::position};

/// The solid cells of a chunk have changed, so its colliders need making again. It is also written
/// for every chunk of a layer that is new or reloaded.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OutlinesChanged {
    /// The entity of the [`TileLayer`].
    pub layer: Entity,
    /// The chunk's column and row, counted like cells.
    pub chunk: IVec2,
}

/// Solid cells that are joined by their sides, as positions in their layer. Cells that touch only
/// at a corner are not joined. A ring turns at every point, and does not repeat its first.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outline {
    /// The ring round them, anticlockwise, as physics crates expect.
    pub outer: Vec<Vec2>,
    /// A ring round each gap, clockwise.
    pub holes: Vec<Vec<Vec2>>,
}

impl TileLayer {
    /// The solid cells of a chunk as polygons, which close along its border.
    ///
    /// If memory runs out, that is logged and there are none.
    pub fn outlines(&self, chunk: IVec2) -> Vec<Outline> {
        let ring =
            |points: &Vec<(i32, i32)>| gather(points.iter().rev().map(|&at| Some(self.corner(at))));
        let outline = |polygon: &Polygon| {
            Some(Outline {
                outer: ring(&polygon.outer)?,
                holes: gather(polygon.holes.iter().map(ring))?,
            })
        };
        let polygons = self.map().outlines(self.area(chunk)).ok();
        or_none(polygons.and_then(|polygons| gather(polygons.iter().map(outline))), chunk)
    }

    /// The solid cells of a chunk, merged into rectangles that do not overlap.
    ///
    /// If memory runs out, or the grid is not square, that is logged and there are none.
    pub fn rectangles(&self, chunk: IVec2) -> Vec<Rect> {
        if self.map().materials().grid() != GridKind::Square {
            error!("only square cells make rectangles: ask for `outlines`");
            return Vec::new();
        }
        let rectangle = |Area { x, y, width, height }| {
            let far = (x + width as i32, y + height as i32);
            Some(Rect::from_corners(self.corner((x, y)), self.corner(far)))
        };
        let areas = self.map().rectangles(self.area(chunk)).ok();
        or_none(areas.and_then(|areas| gather(areas.into_iter().map(rectangle))), chunk)
    }

    fn area(&self, chunk: IVec2) -> Area {
        self.map().chunk_area(chunk.into()).unwrap_or_default()
    }

    fn corner(&self, point: (i32, i32)) -> Vec2 {
        position(self.projection().point(point))
    }
}

/// Like `collect`, which would abort if memory ran out.
fn gather<T>(items: impl ExactSizeIterator<Item = Option<T>>) -> Option<Vec<T>> {
    let mut all = Vec::new();
    all.try_reserve_exact(items.len()).ok()?;
    for item in items {
        all.push(item?);
    }
    Some(all)
}

fn or_none<T>(shapes: Option<Vec<T>>, chunk: IVec2) -> Vec<T> {
    shapes.unwrap_or_else(|| {
        error!("there is not enough memory for the collision shapes of chunk {chunk}");
        Vec::new()
    })
}
