//! Any order of edits ends as one bulk solve would, and reports exactly the difference.

use std::collections::{BTreeMap, BTreeSet};

use proptest::{collection::vec, prelude::*, sample::select};
use tilewright::{Changes, GridKind, Materials, Rect, Terrain, World};

use crate::{
    naive::{self, Picture},
    scenes::{self, cell, drawn, expected, is_solid, seeded},
};

#[derive(Clone, Debug)]
enum Edit {
    Set(i32, i32, u8),
    Fill(Rect, u8),
    Many(Vec<(i32, i32, u8)>),
    Load((i32, i32), Vec<u8>),
    Unload((i32, i32)),
}

impl Edit {
    fn cells(&self) -> Vec<(i32, i32, u8)> {
        match self {
            Self::Set(x, y, cell) => vec![(*x, *y, *cell)],
            Self::Fill(area, cell) => area.cells().map(|(x, y)| (x, y, *cell)).collect(),
            Self::Many(edits) => edits.clone(),
            Self::Load(..) | Self::Unload(_) => Vec::new(),
        }
    }
}

fn painting(range: std::ops::Range<i32>) -> impl Strategy<Value = Edit> {
    let point = || (range.clone(), range.clone(), cell());
    prop_oneof![
        3 => point().prop_map(|(x, y, cell)| Edit::Set(x, y, cell)),
        1 => (point(), 1..6_u32, 1..6_u32).prop_map(|((x, y, cell), w, h)| Edit::Fill(Rect::new(x, y, w, h), cell)),
        1 => vec(point(), 0..5).prop_map(Edit::Many),
    ]
}

const CHUNK: i32 = 6;

fn streaming() -> impl Strategy<Value = Edit> {
    let chunk = || (-1..1, -1..1);
    prop_oneof![
        6 => painting(-CHUNK..CHUNK),
        3 => (chunk(), vec(cell(), 36)).prop_map(|(at, cells)| Edit::Load(at, cells)),
        1 => chunk().prop_map(Edit::Unload),
    ]
}

fn assert_is_the_difference(changes: &Changes, before: &Picture, after: &Picture) {
    let keys: BTreeSet<_> = before.keys().chain(after.keys()).collect();
    let differing = keys.into_iter().filter(|key| before.get(key) != after.get(key));
    let difference: Vec<_> = differing.map(|&key| (key, after.get(&key).copied())).collect();
    let mut reported: Vec<_> = changes
        .into_iter()
        .map(|change| {
            (
                (change.x, change.y, change.material),
                change.look.map(|look| (look.shape, look.variant)),
            )
        })
        .collect();
    reported.sort();
    assert_eq!(reported, difference);
}

fn assert_stale_chunks(changes: &Changes, size: i32, before: &impl Terrain, after: &impl Terrain) {
    let flipped = Rect::new(-12, -12, 24, 24)
        .cells()
        .filter(|&(x, y)| is_solid(before, x, y) != is_solid(after, x, y));
    let stale: BTreeSet<_> =
        flipped.map(|(x, y)| (x.div_euclid(size), y.div_euclid(size))).collect();
    assert_eq!(changes.stale_chunks(), Vec::from_iter(stale));
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn on_a_map(mut map in scenes::map_on_any_grid(), edits in vec(painting(0..9), 1..25)) {
        let mut picture = expected(&map);
        for edit in edits {
            let before = map.clone();
            let mut cells = before.grid().as_slice().to_vec();
            let fits = edit.cells().iter().all(|&(x, y, _)| before.bounds().contains(x, y));
            for (x, y, cell) in edit.cells().into_iter().filter(|_| fits) {
                cells[(y * before.grid().width() as i32 + x) as usize] = cell;
            }
            let outcome = match edit {
                Edit::Set(x, y, cell) => map.set(x, y, cell),
                Edit::Fill(area, cell) => map.fill(area, cell),
                batch => map.set_many(batch.cells()),
            }
            .cloned();
            prop_assert_eq!(outcome.is_ok(), fits);
            prop_assert_eq!(map.grid().as_slice(), cells);
            if let Ok(changes) = outcome {
                let after = expected(&map);
                assert_is_the_difference(&changes, &picture, &after);
                assert_stale_chunks(&changes, 4, &before, &map);
                picture = after;
            }
        }
        prop_assert_eq!(drawn(&map, map.bounds()), picture);
    }

    #[test]
    fn in_a_world(grid in select(GridKind::ALL), materials in scenes::materials(), unloaded in cell(), edits in vec(streaming(), 1..25)) {
        let world = World::new(Materials::on_grid(grid, materials).unwrap(), CHUNK as u32).unwrap();
        let mut world = world.with_seed(5).with_unloaded(unloaded).unwrap();
        let (mut cells, mut picture) = (BTreeMap::new(), Picture::new());
        let area = |(x, y): (i32, i32)| Rect::new(x * CHUNK, y * CHUNK, 6, 6);
        for edit in edits {
            let before = world.clone();
            let fits = edit.cells().iter().all(|&(x, y, _)| cells.contains_key(&(x, y)));
            cells.extend(edit.cells().into_iter().filter(|_| fits).map(|(x, y, cell)| ((x, y), cell)));
            let outcome = match edit {
                Edit::Set(x, y, cell) => world.set(x, y, cell),
                Edit::Fill(area, cell) => world.fill(area, cell),
                Edit::Many(edits) => world.set_many(edits),
                Edit::Load(at, loaded) => {
                    cells.extend(area(at).cells().zip(loaded.clone()));
                    world.load(at, &loaded)
                }
                Edit::Unload(at) => {
                    cells.retain(|&(x, y), _| !area(at).contains(x, y));
                    world.unload(at)
                }
            }
            .cloned();
            prop_assert_eq!(outcome.is_ok(), fits);
            if let Ok(changes) = outcome {
                let cell = |x, y| cells.get(&(x, y)).copied().unwrap_or(unloaded);
                let after = naive::picture(&world, 5, cell, cells.keys().map(|&(x, y)| (x, y, true)));
                assert_is_the_difference(&changes, &picture, &after);
                assert_stale_chunks(&changes, CHUNK, &before, &world);
                picture = after;
            }
        }
        prop_assert_eq!(drawn(&world, Rect::new(i32::MIN, i32::MIN, u32::MAX, u32::MAX)), picture);
    }
}
