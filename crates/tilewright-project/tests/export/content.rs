//! What an export holds.

use serde_json::{Value, json};
use tilewright_formats::{Legend, MapReader};
use tilewright_project::export::{Collision, Exporter, Target};

use crate::{Folder, assert_says, material, project};

const AWKWARD: [&str; 3] = [r#"a"b<c>&]\"#, "../x", "7 苔"];

#[test]
fn names_stay_names_and_the_map_reads_back() {
    let dual = format!("layout = 'dual-grid'\nat = [0, 0]\nover = '{}'", AWKWARD[0]);
    let materials = [
        material(AWKWARD[0], 1, ""),
        material(AWKWARD[1], 2, &dual),
        material(AWKWARD[2], 3, "over = '../x'"),
    ];
    let project = project(3, &materials, "1.23\n3221\n.132");
    let legend = AWKWARD
        .into_iter()
        .zip(1..)
        .fold(Legend::project(), |legend, (name, id)| legend.claim(name, id));
    for &target in Target::ALL {
        let mut folder = Folder::of(Exporter::new(target), &project);
        let is_plain =
            |name: &String| name.chars().all(|c| c.is_ascii_alphanumeric() || "-.".contains(c));
        assert!(folder.0.keys().all(|name| is_plain(name) && !name.contains("..")));
        let Some((name, bytes)) = folder.0.clone().into_iter().find(|(name, _)| {
            ["map.t", "map.j", "project"].iter().any(|start| name.starts_with(start))
        }) else {
            panic!("{target} has no map");
        };
        if name == "map.tscn" {
            assert_says(
                folder.text("tileset.tres"),
                &[r#"name = "a\"b<c>&]\\""#, "name = \"../x\""],
            );
            assert_says(folder.text("map.tscn"), &["[node name=\"level ___x\""]);
        } else {
            let map = MapReader::new(legend.clone()).read(&name, bytes, &mut folder).unwrap();
            assert_eq!(
                map.only_layer().unwrap().grid(),
                project.level().layers()[0].map().grid(),
                "{target}"
            );
        }
    }
}

const READABLE: [(Target, &str); 4] = [
    (Target::Tiled, "map.tmx"),
    (Target::TiledJson, "map.tmj"),
    (Target::Ldtk, "project.ldtk"),
    (Target::Json, "map.json"),
];

fn read_back(folder: &mut Folder, name: &str, legend: Legend) -> Vec<u8> {
    let map = MapReader::new(legend).read(name, folder.0[name].clone(), folder).unwrap();
    map.only_layer().unwrap().grid().as_slice().into()
}

#[test]
fn numbers_in_an_export_are_never_mixed_up_with_names_or_symbols() {
    let numbers = project(2, &[material("0", 1, ""), material("-1", 2, "")], "1.2");
    let words = project(2, &[material("sand", 1, ""), material("rock", 2, "")], "1.2");
    for (target, name) in READABLE {
        let mut folder = Folder::of(Exporter::new(target), &numbers);
        for legend in [Legend::guess(), Legend::project().claim(0, 1).claim(-1, 2)] {
            assert_eq!(read_back(&mut folder, name, legend), [1, 0, 2], "{target}");
        }
        // As a project says whose own maps are tables of numbers.
        let legend = Legend::project().claim("sand", 1).claim("rock", 2).claim(0, 2);
        let mut folder = Folder::of(Exporter::new(target), &words);
        assert_eq!(read_back(&mut folder, name, legend.empty([1.into()])), [1, 0, 2], "{target}");
    }
}

#[test]
fn names_outlast_a_save_in_ldtk() {
    let names = [AWKWARD[0], r"苔\n"];
    let project = project(2, &[material(names[0], 1, ""), material(names[1], 2, "")], "12");
    let mut folder = Folder::of(Exporter::new(Target::Ldtk), &project);
    // The editor doubles each backslash in a `doc` that it saves.
    let mut saved = folder.json("project.ldtk");
    let doc = &mut saved["defs"]["layers"][0]["doc"];
    *doc = doc.as_str().unwrap().replace('\\', r"\\").into();
    folder.0.insert("project.ldtk".into(), saved.to_string().into());
    let legend = Legend::project().claim(names[0], 1).claim(names[1], 2);
    assert_eq!(read_back(&mut folder, "project.ldtk", legend), [1, 2]);
}

/// The polygons on the tile of each cell of the lowest plane's first row.
fn polygons(folder: &Folder) -> Vec<Value> {
    let (map, tileset) = (folder.json("map.json"), folder.json("tileset.json"));
    let tile = |index: &Value| {
        tileset["tiles"].as_array().unwrap().iter().find(|tile| tile["index"] == *index)
    };
    let row = map["layers"][0]["planes"][0]["tiles"][0].as_array().unwrap();
    row.iter().map(|index| tile(index).unwrap()["collision"].clone()).collect()
}

#[test]
fn only_the_top_material_collides() {
    let beach = project(
        2,
        &[material("water", 1, "solid = true"), material("sand", 2, "over = 'water'")],
        "121",
    );
    let (solid, open) = (json!([[[0, 0], [2, 0], [2, 2], [0, 2]]]), json!([]));
    assert_eq!(
        polygons(&Folder::of(Exporter::new(Target::Json), &beach)),
        [solid.clone(), open.clone(), solid]
    );

    let outlined = Folder::of(Exporter::new(Target::Json).collision(Collision::Outline), &beach);
    assert_eq!(polygons(&outlined), vec![open; 3]);
    assert_eq!(outlined.json("map.json")["layers"][0]["outlines"].as_array().unwrap().len(), 2);
}

#[test]
fn collision_comes_once() {
    let room = project(2, &[material("wall", 1, "solid = true\none_way = true")], "111\n1.1\n111");
    for (target, files, on_tiles, in_map) in [
        (Target::Tiled, ["tileset.tsx", "map.tmx"], "name=\"one_way\"", "type=\"hole\""),
        (Target::TiledJson, ["tileset.tsj", "map.tmj"], "\"one_way\"", "\"type\":\"hole\""),
        (Target::Godot4, ["tileset.tres", "map.tscn"], "polygon_0/one_way = true", "Ring2"),
        (Target::Godot3, ["tileset.tres", "map.tscn"], "\"one_way\": true", "Ring2"),
    ] {
        for &collision in Collision::ALL {
            let folder = Folder::of(Exporter::new(target).collision(collision), &room);
            let found =
                (folder.text(files[0]).contains(on_tiles), folder.text(files[1]).contains(in_map));
            assert_eq!(
                found,
                (collision == Collision::Tiles, collision == Collision::Outline),
                "{target}"
            );
        }
    }
}

#[test]
fn weights_and_durations_carry_over() {
    let more = "duration = [100, 250]\nvariants = [{ fill = '3.png', at = [0, 0], weight = 0.25 }]";
    let project =
        project(2, &[material("a", 1, more).replace("'1.png'", "['1.png', '2.png']")], "");
    for (target, file, parts) in [
        (Target::Tiled, "tileset.tsx", ["probability=\"0.25\"", "duration=\"250\""]),
        (Target::TiledJson, "tileset.tsj", ["\"probability\":0.25", "\"duration\":250"]),
        (
            Target::Godot4,
            "tileset.tres",
            ["7:5/0/probability = 0.25", "animation_frame_1/duration = 0.25"],
        ),
        (Target::Godot3, "tileset.tres", ["Vector3( 6, 5, 4 ) ]", "frame_1/delay_sec = 0.25"]),
        (Target::Ldtk, "project.ldtk", ["[[46],[46],[46],[46],[47]]", "\"tileRectsIds\":[[45]]"]),
    ] {
        let folder = Folder::of(Exporter::new(target), &project);
        assert!(
            parts.iter().all(|part| folder.text(file).contains(part)),
            "{target} lacks one of {parts:?}"
        );
        assert!(!folder.0.keys().any(|name| name.starts_with("map.")));
    }
}

#[test]
fn what_a_target_cannot_express_is_named() {
    let animated = material("b", 2, "over = 'a'\nconnects = ['c']\nsolid = true\nduration = 9")
        .replace("'2.png'", "['2.png', '4.png']");
    let project = project(2, &[material("a", 1, ""), animated, material("c", 3, "")], "123");
    let warnings = |target| {
        Folder::default().export(Exporter::new(target), &project).unwrap().warnings().concat()
    };
    for target in [Target::Tiled, Target::Godot4, Target::Godot3] {
        assert_says(warnings(target), &["`connects` (\"b\")", "`over` (\"b\")"]);
    }
    assert_says(
        warnings(Target::Ldtk),
        &["all that \"b\" joins", "animation (\"b\")", "no collision"],
    );
    assert_eq!(warnings(Target::Json), "");
}

#[test]
fn progress_rises_to_the_end() {
    let project =
        project(2, &[material("a", 1, "")], &format!("{}\n", "1".repeat(300)).repeat(300));
    let mut shares = Vec::new();
    Exporter::new(Target::Godot4)
        .plan(&project, &mut Folder::default(), |share| shares.push(share))
        .unwrap();
    assert!(shares.len() > 2 && shares.is_sorted() && shares.last() == Some(&1.0), "{shares:?}");
}

#[test]
fn godot_gets_a_blank_dual_tile_and_a_word_on_its_brush() {
    let project = project(4, &[material("a", 1, "layout = 'dual-grid'\nat = [0, 0]")], "1");
    let mut folder = Folder::default();
    let plan = folder.export(Exporter::new(Target::Godot4), &project).unwrap();
    assert_says(plan.warnings().join("\n"), &["strokes two tiles wide", "add-on"]);
    assert_eq!(folder.text("tileset.tres").matches("/0/terrain = 0").count(), 16);
}

#[test]
fn more_shapes_than_godot_keeps_get_a_warning() {
    let warns = |side: usize, collision| {
        let chessboard = ["1.", ".1"].map(|pair| pair.repeat(side / 2) + "\n").concat();
        let project = project(2, &[material("a", 1, "solid = true")], &chessboard.repeat(side / 2));
        let plan =
            Folder::default().export(Exporter::new(Target::Godot4).collision(collision), &project);
        plan.unwrap().warnings().iter().any(|it| it.contains("collision shapes"))
    };
    assert!(warns(730, Collision::Tiles));
    assert!(!warns(600, Collision::Tiles) && !warns(730, Collision::None));
}
