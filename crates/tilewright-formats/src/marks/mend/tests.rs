use std::collections::BTreeMap;

use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use tilewright::{Edge, Rect};

use super::*;
use crate::cells::lattice::AROUND;
use crate::marks::{MarkedTile, Matching, TerrainSet};

const DOOR: TileId = 999;

/// Here a tile's id is its eight marks as decimal digits from north, after a 1.
fn id(marks: [u8; 8]) -> TileId {
    marks.into_iter().fold(1, |id, mark| id * 10 + u64::from(mark))
}

fn blob(mask: u8) -> [u8; 8] {
    std::array::from_fn(|bit| mask >> bit & 1)
}

fn corners([ne, se, sw, nw]: [u8; 4]) -> [u8; 8] {
    [0, ne, 0, se, 0, sw, 0, nw]
}

fn set(matching: Matching, shapes: impl IntoIterator<Item = [u8; 8]>) -> TerrainSet {
    let centre = u8::from(matching == Matching::Both);
    let tile = |marks| MarkedTile {
        id: id(marks),
        marks: Marks(marks),
        centre,
        probability: 1.0,
        behaviour: 0,
        collision: 0,
    };
    let (name, terrains, flips) = Default::default();
    TerrainSet {
        name,
        matching,
        terrains,
        tiles: shapes.into_iter().map(tile).collect(),
        flips,
        prefers_unflipped: false,
    }
}

fn blobs(has: impl Fn(u8) -> bool) -> TerrainSet {
    let is_shape = |mask: &u8| {
        [1, 3, 5, 7].iter().all(|bit| mask >> bit & 1 == 0 || mask.rotate_right(bit - 1) & 5 == 5)
    };
    set(Matching::Both, (0..=255).filter(is_shape).filter(|&mask| has(mask)).map(blob))
}

/// Every tile whose corners are of these two terrains.
fn corner_set([a, b]: [u8; 2]) -> TerrainSet {
    set(
        Matching::Corners,
        (0..16)
            .map(|bits| corners([0, 1, 2, 3].map(|bit| if bits >> bit & 1 == 1 { a } else { b }))),
    )
}

type Tiles = BTreeMap<Cell, TileId>;

fn cells(rows: &[&str], symbol: char) -> Vec<Cell> {
    let row = |(y, row): (i32, &&str)| {
        Vec::from_iter((0..).zip(row.chars()).filter(|it| it.1 == symbol).map(|(x, _)| (x, y)))
    };
    (0..).zip(rows).flat_map(row).collect()
}

/// The rule as it reads, for `filled`.
fn tiled(filled: &[Cell]) -> Tiles {
    let tile = |&(x, y): &Cell| {
        let has =
            |place: usize| filled.contains(&(x + AROUND[place % 8].0, y + AROUND[place % 8].1));
        (
            (x, y),
            id(std::array::from_fn(|at| {
                u8::from(has(at) && (at % 2 == 0 || has(at + 7) && has(at + 1)))
            })),
        )
    };
    filled.iter().map(tile).collect()
}

fn painted(cells: &[Cell], marks: [u8; 8]) -> Tiles {
    cells.iter().map(|&cell| (cell, id(marks))).collect()
}

/// `map` is the size of a finite map, or `None` for a layer with no outside.
fn mended(
    set: &TerrainSet,
    tiles: &Tiles,
    map: Option<(u32, u32)>,
    mending: Mending,
) -> (Tiles, Mended) {
    let palette = Palette::new([set], tilewright::GridKind::Square);
    let mut layer = match map.map(|(width, height)| Rect::new(0, 0, width, height)) {
        Some(area) => MarkedLayer::of_maps(&palette, Default::default(), area, &[area]),
        None => {
            let areas = tiles.keys().map(|&(x, y)| Rect::new(x, y, 1, 1));
            MarkedLayer::unbounded(
                &palette,
                Default::default(),
                crate::cells::canvas::bounds(areas).unwrap_or_default(),
            )
        }
    };
    tiles.iter().for_each(|(&cell, &id)| layer.put(cell, id, Flip::NONE));
    let (mended, mut tiles) = (layer.mend(mending), tiles.clone());
    tiles.extend(mended.changes.iter().map(|&(cell, id, _)| (cell, id)));
    (tiles, mended)
}

fn mend(set: &TerrainSet, tiles: &Tiles) -> Tiles {
    mended(set, tiles, None, Mending::default()).0
}

fn area(x: i32, y: i32, width: u32, height: u32) -> Vec<Cell> {
    Rect::new(x, y, width, height).cells().collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..Default::default() })]

    #[test]
    fn painting_with_fill_and_erasing_give_the_tiles_of_the_rule(cells in vec((0..10u8, 0..6u8), 64), edge in 0..3usize) {
        let those = |test: fn(&(u8, u8)) -> bool| Vec::from_iter(area(0, 0, 8, 8).into_iter().zip(&cells).filter(|it| test(it.1)).map(|it| it.0));
        let mut tiles = tiled(&those(|it| it.0 < 7));
        those(|it| it.1 == 0).iter().for_each(|cell| _ = tiles.remove(cell));
        tiles.extend(painted(&those(|it| it.1 == 1), blob(255)));
        let edge = Edge::ALL[edge];
        let edges = Edges { x: edge, y: edge };
        let filled = |x: i32, y: i32| match edge {
            Edge::Wrap => tiles.contains_key(&(x.rem_euclid(8), y.rem_euclid(8))),
            Edge::Extend => tiles.contains_key(&(x.clamp(0, 7), y.clamp(0, 7))),
            _ => tiles.contains_key(&(x, y)),
        };
        let mut wanted = tiled(&Vec::from_iter(area(-1, -1, 10, 10).into_iter().filter(|&(x, y)| filled(x, y))));
        wanted.retain(|cell, _| tiles.contains_key(cell));
        let all = edge != Edge::Empty;
        prop_assert_eq!(mended(&blobs(|_| true), &tiles, Some((8, 8)), Mending { all, edges: Some(edges) }).0, wanted);
    }

    #[test]
    fn every_dispute_is_beside_a_side_that_does_not_fit(ground in vec(0..4u8, 36 * 6), damage in vec((0..36i32, 0..6i32, 0..60usize), 0..6), kind in 0..3usize) {
        let (area, cells) = (Rect::new(0, 0, 36, 6), area(0, 0, 36, 6));
        let is_high = |x: i32, y: i32| ground[(y % 6 * 36 + x % 36) as usize] != 0;
        let (set, mut tiles) = match kind {
            0 => (blobs(|_| true), tiled(&Vec::from_iter(cells.into_iter().filter(|&(x, y)| is_high(x, y))))),
            1 => (corner_set([1, 0]), on_vertices(&cells, |x, y| is_high(x, y).into())),
            _ => (corner_set([1, 2]), on_vertices(&cells, |x, y| 1 + u8::from(is_high(x, y)))),
        };
        tiles.retain(|_, tile| kind == 0 || *tile != id([0; 8]));
        for (x, y, pick) in damage {
            match pick {
                0..10 => tiles.remove(&(x, y)),
                10..15 => tiles.insert((x, y), DOOR),
                _ => tiles.insert((x, y), set.tiles[pick % set.tiles.len()].id),
            };
        }
        let palette = Palette::new([&set], tilewright::GridKind::Square);
        let mut layer = MarkedLayer::of_maps(&palette, Default::default(), area, &[area]);
        tiles.iter().for_each(|(&cell, &id)| layer.put(cell, id, Flip::NONE));
        let disputes = |among| Vec::from_iter(layer.wants(among, false).iter().map(|it| (it.cell, it.marks)));
        let suspects = misfits::cells_by_misfits(&layer);
        prop_assert_eq!(disputes(&suspects), disputes(&layer.board));
        prop_assert!(suspects.filled().filter(|cell| tiles.contains_key(cell)).count() < tiles.len());
    }

    #[test]
    fn a_second_run_changes_nothing(cells in vec(0..90usize, 64), kind in 0..4usize, gaps in 2..40usize, is_finite: bool) {
        let mut set = [blobs(|_| true), corner_set([1, 0]), corner_set([1, 2]), blobs(|mask| mask % 3 == 0)][kind].clone();
        let fill = set.tiles[set.tiles.len() - 1].id;
        let tile = |pick: usize| match pick {
            0..10 => None,
            10..13 => Some(DOOR),
            13..45 => Some(fill),
            45..60 => Some(set.tiles[0].id),
            _ => Some(set.tiles[pick * 7 % set.tiles.len()].id),
        };
        let tiles = area(0, 0, 8, 8).into_iter().zip(cells).filter_map(|(cell, pick)| Some((cell, tile(pick)?))).collect();
        set.tiles.iter_mut().skip(1).step_by(gaps).for_each(|tile| tile.probability = 0.0);
        let map = is_finite.then_some((8, 8));
        let (once, first) = mended(&set, &tiles, map, Mending::default());
        prop_assert_eq!(mended(&set, &once, map, Mending::default()).1.changes, []);
        for (cell, id, _) in first.changes {
            prop_assert!(tiles[&cell] != DOOR && set.tiles.iter().any(|tile| tile.id == id && tile.probability > 0.0));
        }
    }
}

#[test]
fn two_islands_side_by_side_stay_two_unless_all_is_asked_for() {
    let mut tiles = tiled(&area(0, 0, 3, 3));
    tiles.extend(tiled(&area(3, 0, 3, 3)));
    assert_eq!(mend(&blobs(|_| true), &tiles), tiles);
    let all = Mending { all: true, edges: None };
    assert_eq!(mended(&blobs(|_| true), &tiles, None, all).0, tiled(&area(0, 0, 6, 3)));
}

#[test]
fn what_faces_a_door_or_the_outside_stays() {
    let mut tiles = tiled(&area(-1, 0, 6, 1));
    tiles.retain(|&(x, _), _| x >= 0);
    tiles.insert((2, 0), DOOR);
    assert_eq!(mended(&blobs(|_| true), &tiles, Some((6, 1)), Mending::default()).0, tiles);
}

#[test]
fn a_cell_whose_shape_the_set_lacks_stays_and_is_counted() {
    let filled = cells(&["###.", "####", "###."], '#');
    let (tiles, report) =
        mended(&blobs(|mask| mask != 64), &painted(&filled, blob(255)), None, Mending::default());
    let mut wanted = tiled(&filled);
    wanted.insert((3, 1), id(blob(255)));
    assert_eq!((tiles, report.lacking), (wanted, vec![(3, 1)]));
}

#[test]
fn ground_that_is_cut_off_at_the_bounds_stays_but_is_mended_inside() {
    let whole = |hole: Cell| {
        let mut tiles =
            tiled(&Vec::from_iter(area(-1, 0, 9, 6).into_iter().filter(|&it| it != hole)));
        tiles.retain(|&(x, y), _| (0..7).contains(&x) && y < 5);
        tiles
    };
    let mut dug = whole((-9, -9));
    dug.remove(&(3, 2));
    assert_eq!(mend(&blobs(|_| true), &dug), whole((3, 2)));
}

#[test]
fn a_piece_of_a_tree_on_its_own_stays() {
    let tiles = painted(&[(0, 0)], blob(16));
    assert_eq!(mend(&blobs(|mask| mask != 1), &tiles), tiles);
    assert_eq!(mend(&blobs(|_| true), &tiles), painted(&[(0, 0)], blob(0)));
}

/// The tiles of a corner set, from the terrain on each vertex.
fn on_vertices(cells: &[Cell], terrain: impl Fn(i32, i32) -> u8) -> Tiles {
    let tile = |&(x, y): &Cell| {
        (
            (x, y),
            id(corners([(1, 0), (1, 1), (0, 1), (0, 0)].map(|(dx, dy)| terrain(x + dx, y + dy)))),
        )
    };
    cells.iter().map(tile).collect()
}

#[test]
fn the_smaller_patch_stays_whole_and_the_transition_is_drawn_round_it() {
    for [ground, patch] in [[1, 2], [2, 1]] {
        let mut tiles = painted(&area(0, 0, 7, 5), corners([ground; 4]));
        tiles.extend(painted(&area(2, 0, 2, 2), corners([patch; 4])));
        let wanted = on_vertices(&area(0, 0, 7, 5), |x, y| {
            if (2..=4).contains(&x) && y <= 2 { patch } else { ground }
        });
        assert_eq!(mended(&corner_set([1, 2]), &tiles, Some((7, 5)), Mending::default()).0, wanted);
    }
}

#[test]
fn in_a_corner_set_an_empty_cell_stays_empty() {
    let filled = Vec::from_iter(area(0, 0, 7, 7).into_iter().filter(|&it| it != (3, 3)));
    let is_inside = |x, y| area(x - 1, y - 1, 2, 2).iter().all(|cell| filled.contains(cell));
    let wanted = on_vertices(&filled, |x, y| is_inside(x, y).into());
    assert_eq!(mend(&corner_set([1, 0]), &painted(&filled, corners([1; 4]))), wanted);
}

#[test]
fn a_room_of_floor_gets_walls_that_run_through_its_outer_tiles() {
    // On a grid of half cells, 2 is floor, 1 is the wall round it and 0 is nothing.
    let at = |x: i32, y: i32| x.min(y).min(8 - x).min(6 - y).clamp(0, 2) as u8;
    let marks = |(x, y): Cell| AROUND.map(|(dx, dy)| at(2 * x + 1 + dx, 2 * y + 1 + dy));
    let mut room = set(Matching::Both, area(0, 0, 4, 3).into_iter().map(marks));
    room.tiles.iter_mut().for_each(|tile| tile.centre = 0);
    let wanted: Tiles = area(0, 0, 4, 3).into_iter().map(|cell| (cell, id(marks(cell)))).collect();
    assert_eq!(mend(&room, &painted(&area(0, 0, 4, 3), [2; 8])), wanted);
    let mut damaged = wanted.clone();
    damaged.insert((1, 0), id([2; 8]));
    assert_eq!(mend(&room, &damaged), wanted);
}

#[test]
fn replacements_go_by_probability_and_keep_the_cells_behaviour() {
    let mut set = blobs(|_| true);
    let pipe = set.tiles.iter().position(|tile| tile.marks.0 == blob(68)).unwrap();
    for (id, probability, behaviour) in [(1, 3.0, 0), (2, 0.0, 0), (3, 100.0, 7)] {
        set.tiles.push(MarkedTile { id, probability, behaviour, ..set.tiles[pipe].clone() });
    }
    let tiles = mend(&set, &painted(&area(0, 0, 2002, 1), blob(255)));
    let count = |id| tiles.values().filter(|&&it| it == id).count();
    assert!(
        (1420..1580).contains(&count(1)) && count(1) + count(id(blob(68))) == 2000,
        "{}",
        count(1)
    );

    set.tiles.iter_mut().filter(|tile| tile.marks.0 == blob(0)).for_each(|tile| tile.behaviour = 7);
    assert_eq!(
        mended(&set, &painted(&[(4, 5)], blob(255)), None, Mending::default()).1.unlike,
        [(4, 5)]
    );
}

#[test]
fn a_square_corner_is_not_swapped_for_a_slope() {
    let mut set = blobs(|_| true);
    let corner = set.tiles.iter().find(|tile| tile.marks.0 == blob(28)).unwrap().clone();
    set.tiles.insert(0, MarkedTile { id: 1, probability: 1e6, collision: 7, ..corner });
    let square = area(0, 0, 3, 3);
    assert_eq!(mend(&set, &painted(&square, blob(255))), tiled(&square));
}

#[test]
fn unmarked_corners_stand_for_the_ground_that_the_level_shows_them_on() {
    let mut dirt = corner_set([1, 0]);
    dirt.tiles.extend(set(Matching::Corners, [corners([2; 4])]).tiles);
    let on_grass = |patches: &[Rect]| {
        let is_dirt = |x, y| patches.iter().any(|patch| patch.contains(x, y)).into();
        let mut tiles = on_vertices(&area(0, 0, 12, 6), is_dirt);
        let bare = tiles.values_mut().filter(|tile| **tile == id([0; 8]));
        bare.for_each(|tile| *tile = id(corners([2; 4])));
        tiles
    };
    let (old, new) = (Rect::new(2, 2, 2, 2), Rect::new(8, 2, 2, 2));
    let mut tiles = on_grass(&[old]);
    tiles.insert((8, 2), id(corners([1; 4])));
    assert_eq!(mended(&dirt, &tiles, Some((12, 6)), Mending::default()).0, on_grass(&[old, new]));
}
