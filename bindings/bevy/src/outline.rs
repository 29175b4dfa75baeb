//! Collision shapes, as plain data for any physics crate.

use bevy::prelude::*;
use tilewright::{Polygon, Rect as Area, Terrain};

use crate::TileLayer;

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

const FITS: &str = "the outlines of one chunk take a few kilobytes";

impl TileLayer {
    /// The solid cells of a chunk as polygons, which close along its border.
    pub fn outlines(&self, chunk: IVec2) -> Vec<Outline> {
        let ring =
            |points: &Vec<(i32, i32)>| points.iter().rev().map(|&at| self.corner(at)).collect();
        let outline = |polygon: &Polygon| Outline {
            outer: ring(&polygon.outer),
            holes: polygon.holes.iter().map(ring).collect(),
        };
        self.map().outlines(self.area(chunk)).expect(FITS).iter().map(outline).collect()
    }

    /// The solid cells of a chunk, merged into rectangles that do not overlap.
    pub fn rectangles(&self, chunk: IVec2) -> Vec<Rect> {
        let rectangle = |Area { x, y, width, height }| {
            let far = (x + width as i32, y + height as i32);
            Rect::from_corners(self.corner((x, y)), self.corner(far))
        };
        self.map().rectangles(self.area(chunk)).expect(FITS).into_iter().map(rectangle).collect()
    }

    fn area(&self, chunk: IVec2) -> Area {
        self.map().chunk_area(chunk.into()).unwrap_or_default()
    }

    fn corner(&self, point: (i32, i32)) -> Vec2 {
        IVec2::from(point).as_vec2() * self.step()
    }
}
