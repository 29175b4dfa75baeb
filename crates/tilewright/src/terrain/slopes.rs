//! Cuts off the corners of outlines where rules have made slopes.

use alloc::{collections::BTreeSet, vec::Vec};

use super::{Decorator, Polygon, Terrain};
use crate::Rect;

type Point = (i32, i32);

pub(super) fn cut_corners(terrain: &impl Terrain, area: Rect, polygons: &mut [Polygon]) {
    // Each is a corner of a cell, and the way to it from the middle of that cell.
    let mut cuts = BTreeSet::new();
    Decorator::new().owned_by(terrain, area, |decal| {
        if let Some(way @ (dx, dy)) = decal.cut.map(|corner| corner.offset()) {
            cuts.insert(((decal.x + dx.max(0), decal.y + dy.max(0)), way));
        }
    });
    for polygon in polygons {
        for ring in polygon.holes.iter_mut().chain([&mut polygon.outer]) {
            *ring = without_straight_runs(&with_cuts(ring, &cuts));
        }
    }
}

/// Each corner that is to be cut becomes the points one cell before it and one after.
fn with_cuts(ring: &[Point], cuts: &BTreeSet<(Point, Point)>) -> Vec<Point> {
    let heading = |from: Point, to: Point| ((to.0 - from.0).signum(), (to.1 - from.1).signum());
    let (mut cut, mut cells) = (Vec::new(), BTreeSet::new());
    for [before, point @ (x, y), after] in turns(ring) {
        let (into, out) = (heading(before, point), heading(point, after));
        let way = (into.0 - out.0, into.1 - out.1);
        let is_convex = out == (-into.1, into.0);
        // A cell loses one corner at most, or nothing of it would be left.
        let cell = (x - way.0.max(0), y - way.1.max(0));
        if is_convex && cuts.contains(&(point, way)) && cells.insert(cell) {
            cut.extend([(x - into.0, y - into.1), (x + out.0, y + out.1)]);
        } else {
            cut.push(point);
        }
    }
    cut.dedup();
    if cut.first() == cut.last() {
        cut.pop();
    }
    cut
}

/// A flight of slopes becomes one straight line.
fn without_straight_runs(ring: &[Point]) -> Vec<Point> {
    let step = |a: Point, b: Point| (i64::from(b.0 - a.0), i64::from(b.1 - a.1));
    let is_turn = |&[before, point, after]: &[Point; 3]| {
        let (into, out) = (step(before, point), step(point, after));
        into.0 * out.1 != into.1 * out.0
    };
    turns(ring).filter(is_turn).map(|[_, point, _]| point).collect()
}

/// Each point of a ring, between the one before it and the one after.
fn turns(ring: &[Point]) -> impl Iterator<Item = [Point; 3]> {
    (0..ring.len()).map(|at| [ring.len() - 1, 0, 1].map(|step| ring[(at + step) % ring.len()]))
}
