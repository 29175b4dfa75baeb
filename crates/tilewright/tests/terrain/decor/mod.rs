//! Rules, held to a naive twin on random maps and worlds.

mod cases;
mod naive;

use std::collections::{BTreeMap, BTreeSet};

use naive::{Level, Seen, TILE};
use proptest::{collection::vec, option, prelude::*, sample::select};
use tilewright::{
    Changes, Decorator, Grid, Look, Map, Materials, Painter, Rect, Terrain, Tiling, World,
    decor::{Choice, Decal, Matches, Noise, Prop, Rule, Rules, Test, Verdict},
};

use crate::{
    naive::beyond,
    scenes::{MATERIALS, cell, described, map, materials, seeded},
};

const OTHER: &str = "other";
const EVERYWHERE: Rect = Rect::new(-1000, -1000, 2000, 2000);

fn rarely() -> impl Strategy<Value = bool> {
    proptest::bool::weighted(0.3)
}

fn test() -> impl Strategy<Value = Test> {
    let names = vec((0..MATERIALS).prop_map(|at| format!("m{at}")), 0..4);
    (names, any::<[bool; 3]>(), rarely(), option::weighted(0.3, any::<bool>())).prop_map(
        |(names, [in_stack, empty, negated], is_other, beyond)| {
            let mut test = Test::is(names);
            (test.in_stack, test.empty, test.negated) = (in_stack, empty, negated);
            (test.layer, test.beyond) = (is_other.then(|| OTHER.into()), beyond);
            test
        },
    )
}

fn rule() -> impl Strategy<Value = Rule> {
    let step = || prop_oneof![4 => -1..=1, 1 => -8..=8];
    let prop = (0..9_u32, (1..10_u32, 1..10_u32), -6..6, -6..6)
        .prop_map(|(id, size, x, y)| Prop::new(id, size).offset(x, y));
    let choice =
        (vec(prop, 1..3), 1..4_u32).prop_map(|(it, weight)| Choice::new(it).weight(weight));
    let lattice = ((1..4_u32, 1..4_u32), (-2..3, -2..3), (0..2_u32, 0..2_u32));
    (
        (vec(((step(), step()), test()), 0..4), vec(choice, 1..3)),
        [(); 9].map(|()| rarely()),
        select(&[Matches::First, Matches::Every, Matches::Random]),
        option::weighted(0.3, lattice),
        prop_oneof![Just(1.0), 0.0..1.0],
        option::of("[ab]"),
    )
        .prop_map(
            |(
                parts,
                [x, y, turn, fixed, apart, sort, jitter, moves, replace],
                matches,
                lattice,
                chance,
                group,
            )| {
                let mut rule = Rule::new("");
                (rule.pattern, rule.choices) = parts;
                (rule.mirror, rule.turn, rule.flip_art, rule.matches) =
                    ((x, y), turn, !fixed, matches);
                (rule.apart, rule.sort, rule.chance, rule.group) = (apart, sort, chance, group);
                rule.replace = replace;
                if let Some(lattice) = lattice {
                    (rule.lattice.every, rule.lattice.start, rule.lattice.stagger) = lattice;
                }
                if jitter {
                    rule.jitter = [(-3, 2), (0, 5)];
                }
                if moves {
                    (rule.frames, rule.out_of_step) = (vec![50; 3], true);
                }
                rule
            },
        )
}

fn rules() -> impl Strategy<Value = Vec<Rule>> {
    vec(rule(), 1..7).prop_map(|mut rules| {
        rules.iter_mut().enumerate().for_each(|(at, rule)| rule.name = format!("r{at}"));
        // So that there is always another layer to give.
        rules[0].pattern.push(((0, 0), !Test::default().on_layer(OTHER)));
        rules
    })
}

fn checked(materials: &Materials, rules: &[Rule]) -> Rules {
    Rules::new(materials, (TILE as u32, TILE as u32), rules.to_vec()).unwrap()
}

/// The map with its rules, and another layer of the same cells backwards.
fn decorated(map: Map, rules: &[Rule]) -> (Map, Map) {
    let mut grid = map.grid().clone();
    grid.as_mut_slice().reverse();
    let other = Map::new(grid, map.materials().clone()).unwrap().with_edges(map.edges().y);
    let rules = checked(map.materials(), rules);
    (map.with_rules(rules).unwrap().with_other_layer(OTHER, &other).unwrap(), other)
}

fn listed(terrain: &impl Terrain, area: Rect) -> Vec<Decal> {
    let mut decals = Vec::new();
    Decorator::new().owned_by(terrain, area, |decal| decals.push(decal));
    assert!(decals.is_sorted_by(|a, b| a < b), "decals compare in drawing order");
    decals
}

fn seen(terrain: &impl Terrain) -> Vec<Seen> {
    listed(terrain, EVERYWHERE).into_iter().map(Seen::from).collect()
}

fn expected_of_map(map: &Map, other: &Map, rules: &[Rule]) -> Vec<Seen> {
    let size = (map.grid().width() as i32, map.grid().height() as i32);
    let cell = |is_other, x, y| {
        let layer = if is_other { other } else { map };
        beyond(layer.grid().as_slice(), size, layer.edges(), x, y)
    };
    let (materials, present) = (described(map), map.bounds().cells().collect());
    Level { materials, seed: map.seed(), origin: map.origin(), present, cell: &cell }.decals(rules)
}

fn expected_of_world(world: &World, other: &World, rules: &[Rule]) -> Vec<Seen> {
    let cell = |is_other, x, y| {
        let layer = if is_other { other } else { world };
        layer.get(x, y).unwrap_or(layer.unloaded())
    };
    let present = Rect::new(-10, -10, 20, 20).cells().filter(|&(x, y)| world.get(x, y).is_some());
    let (materials, present) = (described(world), present.collect());
    Level { materials, seed: world.seed(), origin: (0, 0), present, cell: &cell }.decals(rules)
}

/// What a game has on its screen.
#[derive(Debug, Default, PartialEq)]
struct Screen {
    tiles: BTreeMap<(i32, i32, u8), Look>,
    decals: BTreeSet<Decal>,
}

impl Screen {
    /// Fails unless the painter leaves out just the tiles that decals replace.
    fn of(terrain: &impl Terrain) -> Self {
        let (decals, rules) = (listed(terrain, EVERYWHERE), terrain.rules().unwrap());
        let replaced = decals.iter().filter_map(|decal| rules.replaced(decal));
        let replaced: BTreeSet<_> = replaced.flat_map(Rect::cells).collect();
        let (area, mut tiles) = (Rect::new(-10, -10, 24, 24), BTreeMap::new());
        Painter::new().draw(terrain, area, |it| {
            tiles.insert((it.x, it.y, it.look.material), it.look);
        });
        for (x, y) in area.cells().filter(|&(x, y)| terrain.get(x, y).is_some()) {
            for (id, material) in terrain.materials().iter() {
                let is_top = terrain.get(x, y) == Some(id) && material.tiling != Tiling::DualGrid;
                let look =
                    terrain.look(x, y, id).filter(|_| !is_top || !replaced.contains(&(x, y)));
                assert_eq!(tiles.get(&(x, y, id)).copied(), look);
            }
        }
        Self { tiles, decals: decals.into_iter().collect() }
    }

    /// Fails unless the changes list exactly what came and went.
    fn apply(&mut self, changes: &Changes) {
        assert!(changes.added_decals().iter().all(|decal| !self.decals.contains(decal)));
        assert!(changes.removed_decals().iter().all(|decal| self.decals.remove(decal)));
        assert!(changes.added_decals().iter().all(|&decal| self.decals.insert(decal)));
        for change in changes {
            let place = (change.x, change.y, change.material);
            assert_ne!(self.tiles.remove(&place), change.look);
            self.tiles.extend(change.look.map(|look| (place, look)));
        }
    }
}

fn with_noise(mut rules: Vec<Rule>) -> Vec<Rule> {
    rules.last_mut().unwrap().noise = Some(Noise::new(3, 0.6));
    rules
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_map_has_the_decals_of_the_naive_twin(map in map(), rules in rules(), origin in -9..9) {
        let (map, other) = decorated(map.with_origin(origin, 2 * origin), &rules);
        prop_assert_eq!(seen(&map), expected_of_map(&map, &other, &rules));
    }

    #[test]
    fn a_region_has_the_decals_of_the_whole(
        map in map(), rules in rules(), x in -2..9, y in -2..9, width in 1..6_u32, height in 1..6_u32,
    ) {
        let ((map, _), area) = (decorated(map, &with_noise(rules)), Rect::new(x, y, width, height));
        let mut drawn = Vec::new();
        Decorator::new().draw(&map, area, |decal| drawn.push(decal));
        let mut whole = listed(&map, EVERYWHERE);
        whole.retain(|&it| Seen::from(it).cells().iter().any(|&(x, y)| area.contains(x, y)));
        prop_assert_eq!(drawn, whole);
    }

    #[test]
    fn explain_agrees_with_what_is_placed(map in map(), rules in rules(), x in 0..4, y in 0..4) {
        let (map, _) = decorated(map, &with_noise(rules));
        let placed = listed(&map, Rect::new(x, y, 1, 1));
        for (rule, verdict) in (0..).zip(Decorator::explain(&map, x, y)) {
            let own: Vec<_> = placed.iter().copied().filter(|decal| decal.rule == rule).collect();
            prop_assert_eq!(matches!(verdict, Verdict::Fired(_)), !own.is_empty(), "{:?}", verdict);
        }
    }

    #[test]
    fn edits_to_a_map_list_the_decals_that_came_and_went(
        map in map(), rules in rules(), edits in vec((0..4, vec((0..12, 0..12, cell()), 1..5)), 1..8),
    ) {
        let (mut map, mut other) = decorated(map, &rules);
        let mut screen = Screen::of(&map);
        let Rect { width, height, .. } = map.bounds();
        for (kind, mut cells) in edits {
            cells.iter_mut().for_each(|it| *it = (it.0 % width as i32, it.1 % height as i32, it.2));
            let (x, y, cell) = cells[0];
            let area = Rect::new(x, y, 3, 2).intersection(map.bounds()).unwrap();
            let changes = match kind {
                0 => map.set(x, y, cell),
                1 => map.fill(area, cell),
                2 => map.set_many(cells),
                _ => other.fill(area, cell).map(drop).and_then(|()| map.follow(OTHER, &other, area)),
            };
            screen.apply(changes.unwrap());
            prop_assert_eq!(&screen, &Screen::of(&map));
        }
        prop_assert_eq!(seen(&map), expected_of_map(&map, &other, &rules));
    }

    #[test]
    fn a_world_keeps_its_decals_as_chunks_come_and_go(
        materials in materials(), rules in rules(), unloaded in cell(),
        edits in vec((0..7, (-2..2, -2..2), vec(cell(), 25)), 1..16),
    ) {
        let materials = Materials::new(materials).unwrap();
        let mut other = World::new(materials.clone(), 5).unwrap().with_unloaded(unloaded).unwrap();
        let world = other.clone().with_seed(3).with_rules(checked(&materials, &rules)).unwrap();
        let (mut world, mut screen) = (world.with_other_layer(OTHER, &other).unwrap(), Screen::default());
        for (kind, chunk, cells) in edits {
            let (x, y) = (chunk.0 * 5 + 2, chunk.1 * 5 + i32::from(cells[1]));
            let changes = match kind {
                0 => world.unload(chunk),
                1 if world.get(x, y).is_some() => world.set(x, y, cells[0]),
                2 | 3 => {
                    if kind == 2 { other.load(chunk, &cells) } else { other.unload(chunk) }.unwrap();
                    world.follow(OTHER, &other, other.chunk_area(chunk).unwrap())
                }
                _ => world.load(chunk, &cells),
            };
            screen.apply(changes.unwrap());
            prop_assert_eq!(&screen, &Screen::of(&world));
        }
        prop_assert_eq!(seen(&world), expected_of_world(&world, &other, &rules));
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn patterns_see_across_the_ends_of_words(
        materials in materials(), rules in rules(), width in 45..135_u32, cells in vec(cell(), 270),
    ) {
        let grid = Grid::from_vec(cells[..2 * width as usize].to_vec(), width, 2).unwrap();
        let map = Map::new(grid, Materials::new(materials).unwrap()).unwrap();
        let (map, other) = decorated(map, &rules);
        prop_assert_eq!(seen(&map), expected_of_map(&map, &other, &rules));
    }
}
