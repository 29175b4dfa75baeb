//! `update`, on a map that an export made.

use crate::{
    sandbox::Sandbox,
    watch::{Watching, wait_until},
};

/// A sandbox with `out/map.tmx`, and that file's text with its first wall painted roughly.
fn with_level() -> (Sandbox, Vec<u8>, String) {
    let sandbox = Sandbox::new();
    sandbox
        .write("map.txt", ".......\n.###...\n.###.#.\n.###...\n.......\n")
        .ok("export map.txt --to tiled -o out");
    let right = String::from_utf8(sandbox.read("out/map.tmx")).unwrap();
    let rows = Vec::from_iter(right.lines().filter(|line| line.starts_with("0,")));
    let fill = rows[2].split(',').nth(2).unwrap();
    let paint = |row: &str| {
        Vec::from_iter(row.split(',').map(|it| if ["0", ""].contains(&it) { it } else { fill }))
            .join(",")
    };
    let rough = rows.iter().fold(right.clone(), |text, row| text.replace(row, &paint(row)));
    (sandbox, right.into(), rough)
}

#[test]
fn check_lists_and_update_mends_keeping_a_copy() {
    let (sandbox, right, rough) = with_level();
    sandbox.write("out/map.tmx", &rough);
    let check = sandbox.fails("update out/map.tmx --check", &[]);
    assert!(
        check.text().starts_with("out/map.tmx, layer \"map\": 9 cells would change, at 1,1  2,1")
    );
    assert_eq!(sandbox.read("out/map.tmx"), rough.as_bytes());

    sandbox.ok("update out/map.tmx").says(&["9 cells changed", "map.1.tmx"]);
    assert_eq!(
        (sandbox.read("out/map.tmx"), sandbox.read("out/.tilewright/map.1.tmx")),
        (right, rough.into())
    );
    let written = || sandbox.path("out/map.tmx").metadata().unwrap().modified().unwrap();
    let then = written();
    sandbox.ok("update out/map.tmx --check");
    sandbox.ok("update out/map.tmx").says(&["0 cells changed"]);
    assert_eq!(written(), then);
}

#[test]
fn one_failure_spoils_no_other_file() {
    let (sandbox, right, rough) = with_level();
    sandbox.write("out/cut.tmx", &rough[..rough.len() - 30]).write("out/map.tmx", &rough);
    sandbox.fails(
        "update out/cut.tmx gone.tmx map.txt out/map.tmx",
        &["cut.tmx, line", "gone.tmx", "no editor's level"],
    );
    assert_eq!(sandbox.read("out/map.tmx"), right);
}

#[test]
fn watching_mends_each_save_once() {
    let (sandbox, right, rough) = with_level();
    let _watching = Watching::start(&sandbox, "update out/map.tmx --watch");
    let mends = || String::from_utf8_lossy(&sandbox.read("log")).matches("9 cells changed").count();
    for round in 1..=2 {
        sandbox.write("out/map.tmx", &rough);
        wait_until(|| sandbox.read("out/map.tmx") == right && mends() == round);
    }
    assert_eq!(String::from_utf8_lossy(&sandbox.read("log")).matches(" changed").count(), 3);
}

#[test]
fn an_export_needs_no_mending_whatever_its_tiles_join() {
    let sandbox = Sandbox::with_demo();
    let project = String::from_utf8(sandbox.read("tilewright.toml")).unwrap();
    sandbox.write(
        "tilewright.toml",
        project.replace("name = \"path\"", "name = \"path\"\nconnects = [\"pond\", \"grass\"]"),
    );
    for (target, map) in [("tiled", "map.tmx"), ("godot4", "map.tscn")] {
        sandbox.ok(&format!("export --to {target} -o {target}")).says(&["`connects`"]);
        sandbox.ok(&format!("update --check {target}/{map}"));
    }
}

#[test]
fn the_spare_border_of_a_dual_grid_is_no_part_of_the_map() {
    let sandbox = Sandbox::with_demo();
    sandbox.ok("convert sand.png --to dual-grid -o dual.png");
    sandbox.write("map.txt", "#:\n:#\n").write(
        "tilewright.toml",
        "edge = 'extend'\n[[material]]\nname = 'wall'\nsymbols = '#'\nsheet = 'wall.png'\n\
         [[material]]\nname = 'sand'\nsymbols = ':'\nsheet = 'dual.png'\nlayout = 'dual-grid'\n\
         [[layer]]\nmap = 'map.txt'",
    );
    for (target, map) in [("tiled", "map.tmx"), ("godot4", "map.tscn")] {
        sandbox.ok(&format!("export --to {target} -o {target}"));
        sandbox.ok(&format!("update {target}/{map} --check"));
        let solved = |map: &str| sandbox.ok(&format!("solve {map}")).text().to_owned();
        assert_eq!(solved(&format!("{target}/{map}")), solved("map.txt"), "{target}");
    }
}
