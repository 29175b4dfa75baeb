//! Rules on maps that are small enough to work out by hand, and on a few large ones.

use tilewright::{
    Composition, Decorator, Edge, Grid, Map, Material, Materials, Painter, Rect, Subject, Terrain,
    Tiling,
    decor::{Choice, FaceRow, LdtkRule, Matches, Noise, Prop, Rule, Rules, Test, Verdict},
};

use super::listed;

const TILE: (u32, u32) = (8, 8);

fn rock() -> Material {
    Material::new("rock").solid(true)
}

fn prop(letter: char) -> Prop {
    Prop::new(letter.into(), TILE)
}

fn map_of(material: Material, rows: &[&str], rules: impl IntoIterator<Item = Rule>) -> Map {
    let materials = Materials::new([material]).unwrap();
    let cells = rows.concat().bytes().map(|byte| u8::from(byte == b'#')).collect();
    let grid = Grid::from_vec(cells, rows[0].len() as u32, rows.len() as u32).unwrap();
    let rules = Rules::new(&materials, TILE, rules).unwrap();
    Map::new(grid, materials).unwrap().with_rules(rules).unwrap()
}

fn field(side: usize, rules: impl IntoIterator<Item = Rule>) -> Map {
    map_of(rock(), &vec![&*"#".repeat(side); side], rules)
}

/// For each cell, all that is drawn for it from back to front: `#` for a tile, or a prop's letter.
fn drawn(map: &Map) -> Vec<String> {
    let Rect { width, height, .. } = map.bounds();
    let mut cells = vec![vec![String::new(); width as usize + 1]; height as usize + 1];
    Composition::new([map], TILE).draw(&mut Painter::new(), map.bounds(), |placed| {
        cells[placed.cell.1 as usize][placed.cell.0 as usize].push(match placed.subject {
            Subject::Decal(decal) => char::from_u32(decal.prop).unwrap(),
            _ => '#',
        });
    });
    let row = |row: &Vec<String>| {
        let cells = row[..width as usize].iter().map(|it| if it.is_empty() { "." } else { it });
        cells.collect::<Vec<_>>().join(" ")
    };
    cells[..height as usize].iter().map(row).collect()
}

fn face_row(letters: &str) -> FaceRow {
    let props: Vec<Prop> = letters.chars().map(prop).collect();
    FaceRow::new([props[0], props[1], props[2], props[3]], [props[4], props[5]])
}

#[test]
fn a_face_has_ends_and_runs_on_behind_inner_corners() {
    let face = Rule::face(&rock(), &[face_row("OLMR<>"), face_row("olmr()")]);
    let map = map_of(rock(), &["####.#", "...#..", "......", "......"], face);
    assert_eq!(drawn(&map), ["# # # # . #", "L M M <# . O", "l m m (O . o", ". . . o . ."]);
}

#[test]
fn the_face_of_a_dual_grid_lies_under_its_vertices() {
    let material = rock().tiling(Tiling::DualGrid);
    let map = map_of(
        material.clone(),
        &[".##", "...", "..."],
        Rule::face(&material, &[face_row("OLMR<>")]),
    );
    let decals = listed(&map, map.bounds());
    let mut placed: Vec<_> = decals.iter().map(|it| (it.position(TILE), it.prop as u8)).collect();
    placed.sort_unstable();
    assert_eq!(placed, [((4, 12), b'L'), ((12, 12), b'M'), ((20, 12), b'R')]);
}

#[test]
fn slopes_replace_two_tiles_and_cut_the_outline() {
    let mut slope = Rule::rising_slope("slope", &rock()).places(Prop::new('/'.into(), (8, 16)));
    slope.mirror.0 = true;
    let mut map = map_of(rock(), &["..##...", ".####..", "#######", "#######"], [slope]);
    assert_eq!(drawn(&map)[..3], [". . / / . . .", ". / . . / . .", "# . # # . # #"]);
    let outer = |map: &Map| map.outlines(map.bounds()).unwrap().remove(0).outer;
    assert_eq!(outer(&map), [(3, 0), (5, 2), (7, 2), (7, 4), (0, 4), (0, 2), (1, 2)]);

    map = map.with_chunk_size(2).unwrap();
    let changes = map.set(1, 3, 0).unwrap();
    assert_eq!(changes.stale_chunks(), [(0, 0), (0, 1)], "the slope two cells up has gone too");
    assert!(outer(&map).contains(&(1, 1)));
}

#[test]
fn fillers_follow_diagonal_runs_and_leave_plain_corners() {
    let fillers = || Rule::fillers("web", &rock()).map(|rule| rule.places(prop('f')));
    assert_eq!(drawn(&map_of(rock(), &["#.", ".#"], fillers())), ["# f", "f #"]);
    assert_eq!(drawn(&map_of(rock(), &["##.", "#..", "..."], fillers()))[1], "# f .");
    assert_eq!(drawn(&map_of(rock(), &["###", "#..", "#.."], fillers()))[1], "# . .");
}

#[test]
fn scatter_has_its_density_and_noise_makes_clumps() {
    let scatter =
        |density| Rule::scatter("tuft", "rock", Rect::new(0, 0, 1, 1), density).places(prop('t'));
    let share = |map: &Map| listed(map, map.bounds()).len() as f64 / map.bounds().area() as f64;
    assert!((share(&field(200, [scatter(0.1)])) - 0.1).abs() < 0.01);
    for cover in [0.0, 0.1, 0.5, 0.8, 1.0] {
        let mut rule = scatter(1.0);
        rule.noise = Some(Noise::new(6, cover));
        let map = field(240, [rule]);
        assert!((share(&map) - cover).abs() < 0.03, "{} for {cover}", share(&map));
        let decals = listed(&map, map.bounds());
        let beside = decals.windows(2).filter(|pair| pair[1].x == pair[0].x + 1).count();
        assert!(beside * 3 >= decals.len() * 2);
    }
}

#[test]
fn bands_leave_no_seam_between_trees_that_keep_apart() {
    let mut tree = Rule::new("tree").places(Prop::new(0, (16, 24)).offset(0, -16));
    (tree.apart, tree.chance) = (true, 0.3);
    let map = field(400, [tree]);
    let whole = listed(&map, map.bounds());
    let rows: Vec<_> = (0..400).flat_map(|y| listed(&map, Rect::new(0, y, 400, 1))).collect();
    assert!(whole.len() > 5000 && whole == rows);
    let mut taken = std::collections::HashSet::new();
    assert!(whole.iter().flat_map(|tree| tree.cells(TILE).cells()).all(|cell| taken.insert(cell)));
}

#[test]
fn ldtk_rules_are_drawn_backwards_and_end_a_cell_with_an_opaque_tile() {
    let rule = |uid, breaks: bool, choices: &[Prop]| {
        let (mut rule, mut ldtk) = (Rule::new(""), LdtkRule::new(uid));
        ldtk.break_on_match = breaks;
        (rule.ldtk, rule.matches) = (Some(ldtk), Matches::Every);
        rule.choices = choices.iter().copied().map(Choice::from).collect();
        rule
    };
    let rules = [
        rule(5, false, &[prop('a')]),
        rule(1, false, &[prop('B').opaque(true), prop('b')]),
        rule(7, true, &[prop('c')]),
        rule(8, true, &[prop('d')]),
    ];
    let map = map_of(rock(), &["............"], rules);
    let row = drawn(&map).remove(0);
    // With a seed of 1, the editor rolls 92 of 100 at (0, 0), which is even.
    assert!(row.starts_with("Ba ") && row.contains("cba"), "{row}");
    assert!(row.split(' ').all(|cell| cell == "Ba" || cell == "cba"), "{row}");
    assert_eq!(Decorator::explain(&map, 0, 0)[2..], [Verdict::Group(1), Verdict::Group(1)]);
}

#[test]
fn explain_names_the_test_that_failed() {
    let rule = |name: &str, change: fn(&mut Rule)| {
        let mut rule = Rule::new(name).when(0, 0, Test::is(["rock"])).places(prop('a'));
        change(&mut rule);
        rule
    };
    let rules = [
        rule("open", |it| it.pattern.push(((-1, 0), Test::empty()))),
        rule("inside", |it| it.pattern.push(((1, 0), Test::is(["rock"]).beyond(false)))),
        rule("first", |it| (it.group, it.apart) = (Some("g".into()), true)),
        rule("second", |it| it.group = Some("g".into())),
        rule("even", |it| it.lattice.every = (2, 1)),
        rule("never", |it| it.chance = 0.0),
        rule("nowhere", |it| it.noise = Some(Noise::new(4, 0.0))),
        rule("rival", |it| it.apart = true),
    ];
    let map = map_of(rock(), &["##"], rules).with_edges(Edge::Extend);
    let verdicts = Decorator::explain(&map, 1, 0);
    assert!(matches!(verdicts[0], Verdict::Pattern { test: 1, found: Some(1), .. }));
    assert!(matches!(verdicts[1], Verdict::Pattern { test: 1, found: None, .. }));
    assert!(matches!(&verdicts[2], Verdict::Fired(decals) if decals.len() == 1));
    use Verdict::{Chance, GaveWay, Group, Lattice};
    assert_eq!(verdicts[3..], [Group(2), Lattice, Chance, Verdict::Noise, GaveWay]);
    assert!(Decorator::explain(&map, 2, 0).is_empty());
}

#[test]
fn what_is_past_a_limit_is_refused_by_name() {
    let materials = Materials::new([rock()]).unwrap();
    let refusal = |change: fn(&mut Rule)| {
        let mut rule = Rule::new("odd").places(prop('a'));
        change(&mut rule);
        Rules::new(&materials, TILE, [rule]).unwrap_err().to_string()
    };
    for (message, part) in [
        (refusal(|it| it.pattern.push(((i32::MIN, 0), Test::empty()))), "more than 8 cells"),
        (refusal(|it| it.pattern.push(((0, 0), Test::is(["rok"])))), "\"rok\""),
        (refusal(|it| it.choices.clear()), "nothing to place"),
        (refusal(|it| it.choices[0].props[0].size.0 = 8 * 33 + 1), "over 32 cells"),
        (refusal(|it| it.jitter[1] = (i32::MIN, i32::MAX)), "over 32 cells"),
        (refusal(|it| it.chance = f64::NAN), "chance"),
        (refusal(|it| it.lattice.every.1 = 0), "lattice"),
    ] {
        assert!(message.contains("\"odd\"") && message.contains(part), "{message}");
    }
    let endless = (0..).map(|number: u64| Rule::new(number.to_string()).places(prop('a')));
    assert!(Rules::new(&materials, TILE, endless).unwrap_err().to_string().contains("4096"));

    let map = field(2, [Rule::new("a").places(prop('a'))]);
    assert!(map.clone().with_other_layer("unread", &map).is_err());
    let other = Map::new(Grid::new(1, 1).unwrap(), Materials::new([Material::new("b")]).unwrap());
    assert!(other.unwrap().with_rules(map.rules().unwrap().clone()).is_err());
    for area in [Rect::new(i32::MIN, i32::MIN, u32::MAX, u32::MAX), Rect::new(-9, -9, u32::MAX, 99)]
    {
        assert_eq!(listed(&map, area).len(), 4);
    }
}
