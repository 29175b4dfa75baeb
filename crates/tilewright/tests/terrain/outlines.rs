//! Filling the outlines gives back the solid cells.

use std::collections::BTreeSet;

use proptest::prelude::*;
use tilewright::{Grid, GridKind, Map, Material, Materials, Projection, Rect, Terrain, World};

use crate::{
    naive,
    scenes::{self, is_solid, seeded},
};

type Point = (i32, i32);

fn edges(ring: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// +1 if the ring runs clockwise round the cell's centre, -1 if anticlockwise.
fn winding(ring: &[Point], (x, y): Point) -> i32 {
    let crossed = edges(ring).filter(|(a, b)| a.0 > x && (a.1.min(b.1)..a.1.max(b.1)).contains(&y));
    crossed.map(|(a, b)| (b.1 - a.1).signum()).sum()
}

fn rock(rows: &[&str]) -> Map {
    let cells = rows.concat().bytes().map(|byte| u8::from(byte == b'#')).collect();
    let grid = Grid::from_vec(cells, rows[0].len() as u32, rows.len() as u32).unwrap();
    Map::new(grid, Materials::new([Material::new("rock").solid(true)]).unwrap()).unwrap()
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn shapes_cover_exactly_the_solid_cells(map in scenes::map(), x in -2..3, y in -2..3) {
        let area = Rect::new(x, y, 10, 10);
        let (polygons, rectangles) = (map.outlines(area).unwrap(), map.rectangles(area).unwrap());
        for cell @ (x, y) in Rect::new(-3, -3, 18, 18).cells() {
            let solid = usize::from(area.contains(x, y) && is_solid(&map, x, y));
            let covering = polygons.iter().map(|polygon| {
                winding(&polygon.outer, cell) + polygon.holes.iter().map(|hole| winding(hole, cell)).sum::<i32>()
            });
            prop_assert_eq!(Vec::from_iter(covering.filter(|&turns| turns != 0)), vec![1; solid]);
            prop_assert_eq!(rectangles.iter().filter(|rect| rect.contains(x, y)).count(), solid);
        }
        for ring in polygons.iter().flat_map(|polygon| polygon.holes.iter().chain([&polygon.outer])) {
            prop_assert_eq!(BTreeSet::from_iter(ring).len(), ring.len());
            let level: Vec<bool> = edges(ring).map(|(a, b)| a.1 == b.1).collect();
            prop_assert!(level.len().is_multiple_of(2) && level.windows(2).all(|pair| pair[0] != pair[1]));
        }
    }
}

/// The groups of solid cells, by flooding, in the order of their first cells.
fn flooded(map: &Map) -> Vec<BTreeSet<Point>> {
    let (grid, mut groups) = (map.materials().grid(), Vec::<BTreeSet<Point>>::new());
    for start in map.bounds().cells() {
        let is_known = groups.iter().any(|group| group.contains(&start));
        let (mut group, mut pending) = (BTreeSet::new(), vec![start; usize::from(!is_known)]);
        while let Some((x, y)) = pending.pop() {
            if is_solid(map, x, y) && group.insert((x, y)) {
                pending.extend(match grid.is_hex() {
                    true => naive::round_hex(grid, map.origin(), x, y),
                    false => vec![(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)],
                });
            }
        }
        groups.extend((!group.is_empty()).then_some(group));
    }
    groups
}

/// Whether a ray to the right of a point, which is on no edge, crosses the ring an odd number of times.
fn encloses(ring: &[(i64, i64)], (x, y): (i64, i64)) -> bool {
    let edges = ring.iter().zip(ring.iter().cycle().skip(1));
    let crossed = edges.filter(|(a, b)| {
        (a.1 > y) != (b.1 > y)
            && ((b.0 - a.0) * (y - a.1) - (x - a.0) * (b.1 - a.1)) * (b.1 - a.1) > 0
    });
    crossed.count() % 2 == 1
}

#[test]
fn each_polygon_is_one_group_on_any_grid_and_across_words() {
    for (seed, width) in (0..).zip([1, 2, 7, 61, 62, 63, 64, 126, 131]) {
        for &grid in GridKind::ALL {
            let cells = Rect::new(0, 0, width, 9).cells();
            let cells = cells.map(|(x, y)| u8::from(y == 7 || naive::hash(seed, "", x, y) % 5 < 3));
            let materials = Materials::on_grid(grid, [Material::new("rock").solid(true)]).unwrap();
            let map =
                Map::new(Grid::from_vec(cells.collect(), width, 9).unwrap(), materials).unwrap();
            let map = map.with_origin(-(seed as i32), seed as i32);
            let projection = Projection::of(&map, (28, 32)).unwrap();

            let inside = |polygon: &tilewright::Polygon| {
                let pixels =
                    |ring: &Vec<Point>| Vec::from_iter(ring.iter().map(|&it| projection.point(it)));
                let (outer, holes) =
                    (pixels(&polygon.outer), Vec::from_iter(polygon.holes.iter().map(pixels)));
                BTreeSet::from_iter(Rect::new(-1, -1, width + 2, 11).cells().filter(|&(x, y)| {
                    let centre = projection.centre(x, y);
                    encloses(&outer, centre) && !holes.iter().any(|hole| encloses(hole, centre))
                }))
            };
            let polygons = map.outlines(map.bounds()).unwrap();
            assert_eq!(
                Vec::from_iter(polygons.iter().map(inside)),
                flooded(&map),
                "{grid} {width}"
            );

            let rectangles = map.rectangles(map.bounds()).unwrap();
            let mut covered = Vec::from_iter(rectangles.into_iter().flat_map(Rect::cells));
            covered.sort_by_key(|&(x, y)| (y, x));
            assert!(map.bounds().cells().filter(|&(x, y)| is_solid(&map, x, y)).eq(covered));
        }
    }
}

#[test]
fn cells_that_touch_at_a_corner_stay_apart() {
    let map = rock(&["#.", ".#"]);
    let outers: Vec<_> =
        map.outlines(map.bounds()).unwrap().into_iter().map(|polygon| polygon.outer).collect();
    assert_eq!(outers, [[(0, 0), (1, 0), (1, 1), (0, 1)], [(1, 1), (2, 1), (2, 2), (1, 2)]]);
}

#[test]
fn a_ring_of_cells_is_one_polygon_with_a_hole() {
    let map = rock(&["###", "#.#", "###"]);
    let polygons = map.outlines(map.bounds()).unwrap();
    assert_eq!(polygons.len(), 1);
    assert_eq!(polygons[0].outer, [(0, 0), (3, 0), (3, 3), (0, 3)]);
    assert_eq!(polygons[0].holes, [[(1, 2), (2, 2), (2, 1), (1, 1)]]);
}

#[test]
fn shapes_merge_across_chunks_and_leave_out_unloaded_ones() {
    let materials = rock(&["#"]).materials().clone();
    let mut world = World::new(materials, 4).unwrap().with_unloaded(1).unwrap();
    world.load((-1, -1), &[1; 16]).unwrap();
    world.load((0, -1), &[1; 16]).unwrap();
    assert_eq!(world.rectangles(Rect::new(-99, -99, 200, 200)).unwrap(), [Rect::new(-4, -4, 8, 4)]);
    assert_eq!(
        world.rectangles(world.chunk_area((0, -1)).unwrap()).unwrap(),
        [Rect::new(0, -4, 4, 4)]
    );
}
