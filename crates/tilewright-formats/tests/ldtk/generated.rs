//! Random rules on random levels, held to the plain interpreter, before and after edits.

use std::collections::BTreeSet;

use proptest::{
    collection::vec,
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};
use serde_json::{Value, json};
use tilewright::Rect;

use crate::{
    group, instance,
    interpreter::{Interpreter, placed},
    load, project, tiles,
};

pub(crate) const SIZE: (usize, usize) = (23, 13);

fn rules() -> impl Strategy<Value = Value> {
    let entry = select(&[1, 2, 700, 1000, 2000, 1_000_001, -1, -2, -2000, -1_000_001][..]);
    let pattern = (select(&[1_usize, 3, 3, 5, 9][..]), vec((0..81_usize, entry), 0..4));
    let outside = select(&[None, Some(0), Some(1), Some(2), Some(700)][..]);
    let lattice = prop_oneof![
        2 => Just(([1, 1], [0, 0], "None")),
        1 => ([1..4, 1..4], [0..3, 0..3], select(&["None", "Horizontal", "Vertical"][..])),
    ];
    let shifts = prop_oneof![2 => Just([0; 4]), 1 => [-90..90, -3..3, -2..1, 0..3]];
    let art = (vec(vec(0..16, 1..4), 1..3), select(&[0.0, 0.5, 1.0][..]), shifts);
    let rule = (pattern, outside, lattice, art, any::<[bool; 6]>());
    let rule = rule.prop_map(|((size, entries), outside, lattice, art, flags)| {
        let mut pattern = vec![0; size * size];
        entries.into_iter().for_each(|(at, entry)| pattern[at % (size * size)] = entry);
        let ((every, start, checker), (choices, pivot, shifts)) = (lattice, art);
        json!({
            "size": size, "pattern": pattern, "outOfBoundsValue": outside, "checker": checker,
            "xModulo": every[0], "yModulo": every[1], "xOffset": start[0], "yOffset": start[1],
            "tileRectsIds": choices, "pivotX": pivot, "pivotY": 1.0 - pivot,
            "tileXOffset": shifts[0], "tileYOffset": shifts[1], "tileRandomXMin": shifts[2],
            "tileRandomXMax": shifts[3], "tileRandomYMin": -shifts[3], "tileRandomYMax": -shifts[2],
            "flipX": flags[0], "flipY": flags[1], "breakOnMatch": flags[2],
            "chance": if flags[3] { 0.4 } else { 1.0 }, "alpha": if flags[4] { 0.35 } else { 1.0 },
            "tileMode": if flags[5] { "Stamp" } else { "Single" },
        })
    });
    vec(rule, 1..6).prop_map(|all| {
        json!([group(10, (100..).zip(all).map(|(uid, changes)| crate::rule(uid, changes)))])
    })
}

/// Few enough cells are painted that whole blocks lack a value.
fn edits() -> impl Strategy<Value = Vec<(i32, i32, u32)>> {
    vec((0..SIZE.0 as i32, 0..SIZE.1 as i32, select(&[0, 1, 1, 2, 700][..])), 1..12)
}

/// "Trim" can differ in size from the IntGrid, and hand-placed tiles keep it out.
pub(crate) fn projects() -> impl Strategy<Value = Value> {
    (rules(), rules(), edits(), 21..26_usize).prop_map(|(walls, trim, painted, columns)| {
        let mut cells = [0; SIZE.0 * SIZE.1];
        painted.iter().for_each(|&(x, y, it)| cells[y as usize * SIZE.0 + x as usize] = it);
        let mut project = project(SIZE.0, &cells, []);
        let layers = &mut project["defs"]["layers"];
        (layers[2]["autoRuleGroups"], layers[1]["autoRuleGroups"]) = (walls, trim);
        layers[1]["autoTilesKilledByOtherLayerUid"] = 3.into();
        let instances = &mut project["levels"][0]["layerInstances"];
        instances[1] = instance(2, (columns, SIZE.1), &[]);
        instances[0]["gridTiles"] = json!([{ "px": [6, 0], "t": 5, "f": 1, "d": [3] }]);
        project
    })
}

pub(crate) fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(config(64))]

    #[test]
    fn tiles_are_the_interpreters_and_edits_list_the_difference(
        mut json in projects(),
        batches in vec(edits(), 3),
    ) {
        let mut project = load(&json);
        let level = &mut project.levels_mut()[0];
        for batch in batches {
            let before = BTreeSet::from_iter(tiles(level));
            level.set_many("Walls", batch.iter().copied()).unwrap();
            for (x, y, value) in batch {
                let cells = &mut json["levels"][0]["layerInstances"][2]["intGridCsv"];
                cells[y as usize * SIZE.0 + x as usize] = value.into();
            }
            let after = tiles(level);
            prop_assert!(after.is_sorted());
            for (layer, name) in ["Walls", "Trim"].into_iter().enumerate() {
                let ours = after.iter().copied().filter(|tile| tile.layer == layer).map(placed);
                prop_assert_eq!(Vec::from_iter(ours), Interpreter::new(&json, name, &[]).tiles());
            }
            let after = BTreeSet::from_iter(after);
            prop_assert!(before.difference(&after).eq(level.changes().removed()));
            prop_assert!(after.difference(&before).eq(level.changes().added()));
        }
    }

    #[test]
    fn chunks_add_up_to_the_whole(json in projects()) {
        let project = load(&json);
        let (level, mut parts) = (&project.levels()[0], Vec::new());
        for (x, y) in Rect::new(-1, -1, 4, 3).cells() {
            let chunk = Rect::new(x * 9, y * 7, 9, 7);
            level.layers().iter().for_each(|layer| layer.tiles_of(chunk, |tile| parts.push(tile)));
        }
        parts.sort();
        prop_assert_eq!(parts, tiles(level));
    }
}
