//! The collision shapes of one tile.
//!
//! A traced shape is the outline of the opaque pixels, found as a map's is and then simplified.
//! Everything is in integers, so that the shapes of neighbouring tiles meet exactly.

use tilewright::{Corner, Grid, Map, Material, Materials, Projection, Shape, Terrain};
use tilewright_art::Image;

use super::{CellShape, Collider};
use crate::Error;

type Point = (i32, i32);

/// A simple polygon, clockwise on screen, in pixels from the tile's top left.
pub(crate) type Ring = Vec<Point>;

pub(super) fn polygons(
    collider: Collider,
    shape: Shape,
    tile: &Image,
    projection: Projection,
) -> Result<Vec<Ring>, Error> {
    let (width, height) = (tile.width() as i32, tile.height() as i32);
    if collider.traced {
        let solid = tile.pixels().iter().map(|pixel| u8::from(pixel[3] >= 128)).collect();
        let rings = outer_rings(solid, tile.size())?;
        let is_speck = |ring: &Ring| double_area(ring) <= 2 * i64::from(width * height) / 100;
        return Ok(rings
            .iter()
            .filter(|r| !is_speck(r))
            .map(|r| simplify(r, (width, height)))
            .collect());
    }
    let cell = projection.ring();
    let Shape::Dual(vertex) = shape else {
        return Ok(Vec::from_iter(fills_its_cell(shape).then_some(cell)));
    };
    // Each quarter lies in another cell, so together these boxes fill exactly the solid cells.
    let quarters =
        [Corner::NW, Corner::NE, Corner::SW, Corner::SE].map(|c| u8::from(vertex.has(c)));
    let along = |axis: fn(Point) -> i32, (u, v): Point| {
        let [start, right, down] = [0, 1, 3].map(|corner| axis(cell[corner]));
        start + ((u * (right - start) + v * (down - start)) >> 1)
    };
    let to_pixels = |halves: Point| (along(|it| it.0, halves), along(|it| it.1, halves));
    let rings = outer_rings(quarters.into(), (2, 2))?.into_iter();
    let rings = rings.map(|ring| ring.into_iter().map(to_pixels).collect::<Ring>());
    Ok(rings.filter(|ring| double_area(ring) > 0).collect())
}

/// Whether a tile's cell holds its material, and is not just reached by that of the cells round it.
pub(super) fn fills_its_cell(shape: Shape) -> bool {
    !matches!(shape, Shape::HexDual(patch) if !patch.centre())
}

/// Holes are left filled: nothing could get into one.
fn outer_rings(solid: Vec<u8>, (width, height): (u32, u32)) -> Result<Vec<Ring>, Error> {
    let traced = || {
        let materials = Materials::new([Material::new("solid").solid(true)])?;
        let map = Map::new(Grid::from_vec(solid, width, height)?, materials)?;
        map.outlines(map.bounds())
    };
    Ok(traced().map_err(Error::too_large)?.into_iter().map(|polygon| polygon.outer).collect())
}

/// Turns pixel steps into slopes, straying by at most a pixel. Where the ring runs along the
/// tile's border it stays put, so that it meets the next tile's.
fn simplify(ring: &Ring, (width, height): Point) -> Ring {
    let on_border = |&(x, y): &Point| x == 0 || y == 0 || x == width || y == height;
    let mut anchors: Vec<usize> = (0..ring.len()).filter(|&at| on_border(&ring[at])).collect();
    if anchors.len() < 3 {
        let extreme =
            |(dx, dy)| (0..ring.len()).max_by_key(|&at| ring[at].0 * dx + ring[at].1 * dy);
        anchors.extend([(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().filter_map(extreme));
        anchors.sort_unstable();
        anchors.dedup();
    }
    let twice = ring.repeat(2);
    let ends = anchors.iter().skip(1).copied().chain([anchors[0] + ring.len()]);
    let mut kept = Vec::new();
    let mut spans: Vec<&[Point]> = anchors.iter().zip(ends).map(|(&a, b)| &twice[a..=b]).collect();
    spans.reverse();
    // Douglas and Peucker: split at the farthest point until every one is near its chord.
    while let Some(span) = spans.pop() {
        let (a, b) = (span[0], span[span.len() - 1]);
        let chord = i64::from(b.0 - a.0).pow(2) + i64::from(b.1 - a.1).pow(2);
        let farthest = (1..span.len() - 1).max_by_key(|&at| turn(a, b, span[at]).abs());
        match farthest.filter(|&at| turn(a, b, span[at]).pow(2) > chord) {
            Some(at) => spans.extend([&span[at..], &span[..=at]]),
            None => kept.push(a),
        }
    }
    let kept = without_straights(&kept);
    let keeps_its_bulk = 2 * double_area(&kept) >= double_area(ring);
    if keeps_its_bulk && is_simple(&kept) { kept } else { ring.clone() }
}

/// Positive if the way from `a` through `b` to `c` turns clockwise on screen.
fn turn(a: Point, b: Point, c: Point) -> i64 {
    i64::from(b.0 - a.0) * i64::from(c.1 - a.1) - i64::from(b.1 - a.1) * i64::from(c.0 - a.0)
}

fn edges(ring: &[Point]) -> impl Iterator<Item = (Point, Point)> + Clone {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// Each point, with the turn made there.
fn corners(ring: &[Point]) -> impl Iterator<Item = (Point, i64)> {
    let at = |index: usize| ring[index % ring.len()];
    (0..ring.len()).map(move |i| (at(i), turn(at(i + ring.len() - 1), at(i), at(i + 1))))
}

fn without_straights(ring: &[Point]) -> Ring {
    corners(ring).filter(|&(_, turn)| turn != 0).map(|(point, _)| point).collect()
}

fn double_area(ring: &[Point]) -> i64 {
    edges(ring).map(|(a, b)| turn((0, 0), a, b)).sum()
}

/// Whether no two edges meet, other than neighbours.
fn is_simple(ring: &[Point]) -> bool {
    let meet = |(a, b): (Point, Point), (c, d): (Point, Point)| {
        let overlap = |a: i32, b: i32, c: i32, d: i32| a.min(b) <= c.max(d) && c.min(d) <= a.max(b);
        overlap(a.0, b.0, c.0, d.0)
            && overlap(a.1, b.1, c.1, d.1)
            && turn(a, b, c) * turn(a, b, d) <= 0
            && turn(c, d, a) * turn(c, d, b) <= 0
    };
    edges(ring).enumerate().all(|(index, edge)| {
        let mut later = edges(ring).take(ring.len() - usize::from(index == 0)).skip(index + 2);
        !later.any(|other| meet(edge, other))
    })
}

/// Cuts a ring into triangles, and joins those again wherever the result stays convex.
#[cfg(feature = "godot")]
pub(crate) fn convex_parts(ring: &Ring) -> Vec<Ring> {
    let is_convex = |ring: &[Point]| corners(ring).all(|(_, turn)| turn >= 0);
    if is_convex(ring) {
        return vec![ring.clone()];
    }
    let mut indices: Vec<u32> = Vec::new();
    let points = ring.iter().map(|&(x, y)| [f64::from(x), f64::from(y)]);
    earcut::Earcut::new().earcut(points, &[], &mut indices);

    let join = |part: &Ring, other: &Ring| {
        let (at, from) = edges(part)
            .enumerate()
            .find_map(|(at, (a, b))| Some((at, edges(other).position(|edge| edge == (b, a))?)))?;
        let rest = other.iter().cycle().skip(from + 2).take(other.len() - 2);
        let joined: Ring = part[..=at].iter().chain(rest).chain(&part[at + 1..]).copied().collect();
        is_convex(&joined).then_some(joined)
    };
    let mut parts: Vec<Ring> = Vec::new();
    for triangle in indices.chunks(3) {
        let mut part: Ring = triangle.iter().map(|&index| ring[index as usize]).collect();
        if double_area(&part) < 0 {
            part.reverse();
        }
        while let Some((at, joined)) =
            (0..parts.len()).find_map(|at| Some((at, join(&parts[at], &part)?)))
        {
            parts.remove(at);
            part = joined;
        }
        parts.push(part);
    }
    parts.iter().map(|part| without_straights(part)).filter(|part| part.len() >= 3).collect()
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};
    use tilewright::{GridKind, Vertex};

    use super::*;

    fn traced(side: u32, is_solid: impl Fn(u32, u32) -> bool) -> Vec<Ring> {
        let pixel = |at| [0, 0, 0, if is_solid(at % side, at / side) { 200 } else { 100 }];
        let tile =
            Image::from_rgba((0..side * side).flat_map(pixel).collect(), side, side).unwrap();
        let projection = Projection::new(GridKind::Square, tile.size()).unwrap();
        polygons(Collider::default().traced(true), Shape::Single, &tile, projection).unwrap()
    }

    fn sorted(mut ring: Ring) -> Ring {
        ring.sort_unstable();
        ring
    }

    #[test]
    fn a_stepped_slope_becomes_one_edge() {
        let [slope] = &traced(16, |x, y| x + y >= 15)[..] else { panic!() };
        assert_eq!(sorted(slope.clone()), [(0, 15), (0, 16), (15, 0), (16, 0), (16, 16)]);
    }

    #[test]
    fn a_thin_platform_keeps_its_thickness() {
        let [plank] = &traced(16, |x, y| y == 3 || (x, y) == (9, 9))[..] else { panic!() };
        assert_eq!(sorted(plank.clone()), [(0, 3), (0, 4), (16, 3), (16, 4)]);
    }

    #[test]
    fn a_dual_grid_box_is_cut_where_the_cells_meet() {
        let shape = Shape::Dual(Vertex::new(Corner::SE.bit()).unwrap());
        let corners = |grid, size: (u32, u32)| {
            let (tile, projection) = (Image::new(size.0, size.1), Projection::new(grid, size));
            let rings = polygons(Collider::default(), shape, &tile.unwrap(), projection.unwrap());
            sorted(rings.unwrap().concat())
        };
        assert_eq!(corners(GridKind::Square, (5, 8)), [(2, 4), (2, 8), (5, 4), (5, 8)]);
        assert_eq!(corners(GridKind::Isometric, (16, 8)), [(4, 6), (8, 4), (8, 8), (12, 6)]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        #[cfg(feature = "godot")]
        fn convex_parts_make_up_the_ring(blots in prop::collection::vec(prop::bool::weighted(0.6), 64), scale in 1..3u32) {
            for ring in traced(8 * scale, |x, y| blots[(y / scale * 8 + x / scale) as usize]) {
                prop_assert!(is_simple(&ring));
                let parts = convex_parts(&ring);
                prop_assert!(parts.iter().all(|part| corners(part).all(|(_, turn)| turn > 0)));
                prop_assert_eq!(parts.iter().map(|part| double_area(part)).sum::<i64>(), double_area(&ring));
            }
        }
    }
}
