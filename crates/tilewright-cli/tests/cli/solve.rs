use std::collections::BTreeSet;

use crate::sandbox::Sandbox;

const WORKED_EXAMPLE: &str = ".#.\n.##\n.##\n";

#[test]
fn numbers_tiles_masks_and_places_in_a_layout() {
    let sandbox = Sandbox::new();
    sandbox.write("map.txt", WORKED_EXAMPLE);
    let run = sandbox.ok("solve map.txt");
    assert_eq!(run.text(), "-1,4,-1\n-1,23,12\n-1,3,9\n");
    assert_eq!(run.stderr, "solved 3x3 cells; \"#\" = wall, \".\" = empty\n");
    assert_eq!(sandbox.ok("solve map.txt --as mask").text(), "-1,16,-1\n-1,29,112\n-1,7,193\n");
    assert_eq!(sandbox.ok("solve map.txt --as godot").text(), "-1,0,-1\n-1,16,11\n-1,44,47\n");
    assert_eq!(sandbox.ok("solve map.txt --as dual-grid").text(), "-1,13,0\n-1,1,2\n-1,1,6\n");
    sandbox.write("mine.toml", sandbox.ok("layouts godot").stdout);
    assert_eq!(sandbox.ok("solve map.txt --as mine.toml").text(), "-1,0,-1\n-1,16,11\n-1,44,47\n");
    sandbox.fails("solve map.txt --as minitiles", &["does not hold every tile whole"]);
}

#[test]
fn map_flags_change_what_joins() {
    let sandbox = Sandbox::new();
    let solve = |flags| {
        String::from_utf8(sandbox.run_with_input(&format!("solve - {flags}"), b"#~.#\n").stdout)
            .unwrap()
    };
    assert_eq!(solve(""), "0,0,-1,0\n");
    assert_eq!(solve("--merge"), "2,8,-1,0\n");
    assert_eq!(solve("--edge wrap,empty"), "8,0,-1,2\n");
    assert_eq!(solve("--edge empty,extend"), "5,5,-1,5\n");
    assert_eq!(solve("--empty #,~"), "-1,-1,0,-1\n");
    assert_eq!(solve("--material ~"), "-1,0,-1,-1\n");
}

#[test]
fn a_project_brings_stacks_dual_grids_and_plain_tiles() {
    let sandbox = Sandbox::new();
    let material = |name, layout, more| {
        format!("[[material]]\nname = '{name}'\nlayout = '{layout}'\n{more}\n")
    };
    let project = [
        material("a", "binary16", "connects = ['p']"),
        material("b", "dual-grid", "over = 'a'"),
        material("p", "single", ""),
    ];
    sandbox.write("tilewright.toml", project.concat()).write("map.txt", "ab.app\n");
    assert_eq!(sandbox.ok("solve map.txt").text(), "2,2,-1,2,0,0\n");
    assert_eq!(sandbox.ok("solve map.txt --material a").text(), "2,8,-1,2,-1,-1\n");
    assert_eq!(sandbox.ok("solve map.txt --material b --as mask").text(), "-1,8,32,-1,-1,-1\n");
    assert_eq!(sandbox.ok("solve map.txt --no-project").text(), "0,0,-1,0,2,8\n");
    sandbox.fails("solve map.txt --as godot", &["\"b\"", "--material"]);
    sandbox.fails("solve map.txt --material pp", &["did you mean `p`"]);
}

#[test]
fn the_demo_shows_all_47_shapes() {
    let run = Sandbox::with_demo().ok("solve things.txt --material wall");
    let shapes: BTreeSet<&str> =
        run.text().split([',', '\n']).filter(|&it| !["-1", ""].contains(&it)).collect();
    assert_eq!(shapes.len(), 47);
}

#[test]
fn explain_walks_through_the_rule() {
    let sandbox = Sandbox::new();
    sandbox.write("map.txt", WORKED_EXAMPLE);
    let text = sandbox.ok("explain map.txt 1 1").text().to_owned();
    assert!(text.contains("read: NE does not join, SE joins; skipped: SW NW"), "{text}");
    assert!(include_str!("../samples/explain.txt") == text, "{text}");
    assert!(sandbox.ok("explain map.txt 1 0").text().contains("final      yes"));
    assert!(sandbox.ok("explain map.txt 0 0").text().starts_with("cell 0,0 is empty"));
    sandbox.fails("explain map.txt -1 3", &["map.txt", "-1,3", "3x3"]);
}
