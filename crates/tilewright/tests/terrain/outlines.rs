//! Filling the outlines gives back the solid cells.

use std::collections::BTreeSet;

use proptest::prelude::*;
use tilewright::{Grid, Map, Material, Materials, Rect, Terrain, World};

use crate::scenes::{self, is_solid, seeded};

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
