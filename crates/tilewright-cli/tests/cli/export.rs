use std::{collections::BTreeMap, fs};

use crate::{
    render::numbered_sheet,
    sandbox::Sandbox,
    watch::{Watching, wait_until},
};

const EXPORT: &str = "export map.txt --sheet a.png --layout binary16 --to tiled -o out";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("map.txt", "##.\n.##\n").write("a.png", numbered_sheet(1));
    sandbox
}

fn contents(sandbox: &Sandbox) -> BTreeMap<String, Option<Vec<u8>>> {
    let entries = fs::read_dir(sandbox.path("out")).unwrap().map(Result::unwrap);
    entries
        .map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).ok()))
        .collect()
}

#[test]
fn every_export_of_the_demo_draws_as_the_demo_when_read_back() {
    let sandbox = Sandbox::with_demo();
    let wanted = sandbox.ok("render").stdout;
    for (target, map) in [
        ("tiled", "map.tmx"),
        ("tiled-json", "map.tmj"),
        ("ldtk", "project.ldtk"),
        ("json", "map.json"),
    ] {
        sandbox.ok(&format!("export --to {target} -o {target}")).says(&["wrote", map]);
        assert!(sandbox.ok(&format!("render {target}/{map}")).stdout == wanted, "{target}");
    }
}

#[test]
fn a_failed_export_leaves_the_folder_as_it_was() {
    let sandbox = sandbox();
    sandbox.ok(EXPORT);
    sandbox.ok(EXPORT).says(&["nothing to write"]);
    let map = sandbox.path("out/map.tmx");
    let mut permissions = fs::metadata(&map).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(map, permissions).unwrap();
    let before = contents(&sandbox);

    sandbox.write("a.png", numbered_sheet(2)).write("map.txt", "#\n");
    sandbox.fails(EXPORT, &["map.tmx", "read-only", "nothing was changed"]);
    assert!(contents(&sandbox) == before);
    sandbox.write("map.txt", "#".repeat(32_769));
    sandbox.fails("export map.txt --to godot4 -o new/folder", &["32769x1", "16-bit"]);
    assert!(!sandbox.path("new").exists());
}

#[test]
fn not_even_force_overwrites_an_input() {
    let sandbox = sandbox();
    sandbox.write("out/atlas.png", numbered_sheet(1));
    let export = "export --sheet out/atlas.png --layout binary16 --to json -o out";
    sandbox.fails(export, &["into out: atlas.png", "--force"]);
    sandbox.fails(&format!("{export} --force"), &["atlas.png", "input"]);
    assert!(contents(&sandbox) == [("atlas.png".into(), Some(numbered_sheet(1)))].into());
    sandbox.fails("export --to json -o map.txt", &["is a file"]);
}

#[test]
#[cfg(target_os = "linux")]
fn edits_are_seen_in_a_folder_whose_name_is_not_unicode() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};

    let sandbox = sandbox();
    let folder = sandbox.path("").join(OsStr::from_bytes(b"caf\xe9"));
    let mut export = sandbox.command(EXPORT.trim_end_matches("out"));
    assert!(export.arg(&folder).output().unwrap().status.success());
    fs::write(folder.join("map.tmx"), "painted").unwrap();
    assert!(export.output().unwrap().status.success());
    assert_eq!(fs::read(folder.join("map.tmx")).unwrap(), b"painted");
}

#[test]
fn watching_refreshes_the_art_and_keeps_what_was_painted() {
    let sandbox = sandbox();
    let watching = Watching::start(&sandbox, &format!("{EXPORT} --watch --force"));
    sandbox.write("out/map.tmx", "painted").write("a.png", numbered_sheet(2));
    wait_until(|| sandbox.image("out/atlas.png").pixels()[0][0] == 2);
    watching.wait_for("map.tmx was edited");
    assert_eq!(sandbox.read("out/map.tmx"), b"painted");
}

#[test]
fn one_level_of_a_world_has_no_false_wall() {
    let level = |name: &str, x: u32| {
        let layer = r#"{"layerDefUid":1,"__cWid":2,"__cHei":1,"intGridCsv":[1,1]}"#;
        format!(
            r#"{{"identifier":"{name}","worldX":{x},"pxWid":16,"pxHei":8,"layerInstances":[{layer}]}}"#
        )
    };
    let defs = r#"{"layers":[{"uid":1,"identifier":"Walls","__type":"IntGrid","gridSize":8}]}"#;
    let levels = [level("A", 0), level("B", 16)].join(",");
    let sandbox = sandbox();
    sandbox
        .write("w.ldtk", format!(r#"{{"worldLayout":"Free","defs":{defs},"levels":[{levels}]}}"#));
    assert_eq!(sandbox.ok("solve w.ldtk").text(), "2,10,10,8\n");
    assert_eq!(sandbox.ok("solve w.ldtk --level B").text(), "10,8\n");
    sandbox.ok("render w.ldtk -o plain.png").says(&["built-in art", "--own-art"]);
    sandbox.ok("render w.ldtk --level B --sheet a.png --layout binary16 -o b.png");
    assert_eq!(sandbox.image("b.png").pixels()[0], [1, 10, 0, 255]);
}

#[test]
fn a_project_s_levels_are_taken_by_name() {
    let sandbox = sandbox();
    let levels = r#"levels = ["cave.txt", { name = "Cellar", layers = ["b.txt"] }]"#;
    let material =
        "[[material]]\nname = 'wall'\nsymbols = ['#']\nsheet = 'a.png'\nlayout = 'binary16'";
    sandbox.write("game.toml", format!("{levels}\n{material}"));
    sandbox.write("cave.txt", "##").write("b.txt", "###");
    let drawn = |what| sandbox.ok(&format!("render --project game.toml {what}")).stdout;
    assert_eq!(drawn("--level cave"), drawn("cave.txt"));
    assert_eq!(drawn("--level cellar"), drawn("b.txt"));
    assert_eq!(drawn(""), drawn("cave.txt"));
    sandbox.fails("render --project game.toml --level attic", &["attic", "cave, Cellar"]);

    sandbox.ok("export --project game.toml --level cellar --to tiled -o out");
    assert!(sandbox.path("out/Cellar.tmx").exists() && !sandbox.path("out/cave.tmx").exists());
}

#[test]
fn the_addon_goes_to_the_root_of_the_godot_project() {
    const LAYER: &str = "game/addons/tilewright/tilewright_layer.gd";
    let (sandbox, export) =
        (Sandbox::with_demo(), "export --to godot4 --addon -o game/art/terrain");
    sandbox.fails(export, &["project.godot"]);
    sandbox.fails("export --to tiled --addon -o game", &["Godot 4", "--addon"]);
    assert!(!sandbox.path("game").exists());

    sandbox.write("game/project.godot", "config_version=5\n");
    let first = sandbox.ok(export);
    first.says(&["put the add-on in"]);
    assert!(!first.stderr.contains("its brush"), "{}", first.stderr);
    let scene = String::from_utf8(sandbox.read("game/art/terrain/map.tscn")).unwrap();
    assert!(scene.contains(&LAYER.replace("game/", "res://")));

    let script = String::from_utf8(sandbox.read(LAYER)).unwrap();
    sandbox.write(LAYER, Vec::from_iter(script.lines()).join("\r\n") + "\r\n");
    assert!(!sandbox.ok(export).stderr.contains("add-on"));
    sandbox.write(LAYER, "mine").ok(export).says(&["is kept as"]);
    assert_eq!(sandbox.read(LAYER), script.as_bytes());
    assert_eq!(sandbox.read("game/addons/tilewright/.tilewright/tilewright_layer.1.gd"), b"mine");
}

#[test]
fn exports_of_diamonds_and_hexes_draw_the_same_when_read_back() {
    for grid in ["isometric", "hex-pointy", "hex-flat"] {
        let sandbox = Sandbox::new();
        sandbox.ok(&format!("new . --grid {grid}"));
        let wanted = sandbox.ok("render").stdout;
        for (target, map) in [("tiled", "map.tmx"), ("godot4", "map.tscn"), ("json", "map.json")] {
            sandbox.ok(&format!("export --to {target} -o {target}"));
            assert!(sandbox.ok(&format!("render {target}/{map}")).stdout == wanted, "{grid} {map}");
        }
    }
}
