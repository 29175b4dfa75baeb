//! Exporting into a folder that has been exported into, and worked in.

use tilewright::advice::Flags;
use tilewright_art::Image;
use tilewright_project::{
    Project,
    export::{Collision, Exporter, Target},
};

use crate::{Folder, assert_says, material, project};

const MANIFEST: &str = "tilewright-manifest.json";

fn tiled() -> Exporter {
    Exporter::new(Target::Tiled)
}

fn one_wall(side: u32, sheet: u8) -> Project {
    project(side, &[material("wall", sheet, "solid = true")], &sheet.to_string())
}

fn written(folder: &mut Folder, exporter: Exporter, project: &Project) -> Vec<String> {
    folder.export(exporter, project).unwrap().files().map(|(name, _)| name.into()).collect()
}

#[test]
fn the_same_input_gives_the_same_bytes_and_writes_nothing() {
    for &target in Target::ALL {
        let mut folder = Folder::of(Exporter::new(target), &one_wall(2, 1));
        assert!(folder == Folder::of(Exporter::new(target), &one_wall(2, 1)));
        assert!(written(&mut folder, Exporter::new(target), &one_wall(2, 1)).is_empty());
    }
}

#[test]
fn no_tile_moves_when_things_are_added_reordered_or_removed() {
    let variants = |sheets: &[u8]| {
        let list: Vec<_> =
            sheets.iter().map(|sheet| format!("{{ sheet = '{sheet}.png' }}")).collect();
        format!("variants = [{}]", list.join(","))
    };
    let animated = material("b", 2, "duration = 50").replace("'2.png'", "['2.png', '9.png']");
    let steps = [
        vec![material("a", 1, &variants(&[4, 5])), material("b", 2, "")],
        vec![material("c", 3, ""), animated.clone(), material("a", 1, &variants(&[6, 5, 4]))],
        vec![animated],
        vec![
            material("a", 1, &variants(&[4, 5, 6])),
            material("b", 2, "").replace("'2.png'", "['2.png', '9.png', '8.png']\nduration = 9"),
        ],
    ];
    for &target in Target::ALL {
        let mut folder = Folder::default();
        for materials in &steps {
            let before = folder.clone();
            folder.export(Exporter::new(target), &project(2, materials, "")).unwrap();
            for (name, bytes) in before.0.iter().filter(|(name, _)| name.ends_with(".png")) {
                let [then, now] = [bytes, &folder.0[name]].map(|png| Image::from_png(png).unwrap());
                let mut rows = (0..then.height()).map(|y| then.row(y).iter().zip(now.row(y)));
                let is_kept =
                    rows.all(|mut row| row.all(|(then, now)| then[3] == 0 || then == now));
                assert!(is_kept && now.width() >= then.width(), "{target}: {name} is scrambled");
            }
        }
    }
}

#[test]
fn a_variant_that_has_gone_shows_the_main_sheet_and_is_never_painted() {
    let exporter = Exporter::new(Target::Json).extrude(0);
    let mut folder = Folder::of(
        exporter,
        &project(2, &[material("a", 1, "variants = [{ sheet = '2.png' }]")], ""),
    );
    folder.export(exporter, &project(2, &[material("a", 3, "")], "")).unwrap();
    let atlas = Image::from_png(&folder.0["atlas.png"]).unwrap();
    assert_eq!(atlas.row(6 * 2)[0], [3, 0, 0, 255]);
    assert_eq!(
        folder.json("tileset.json")["materials"][0]["variants"].as_array().unwrap().len(),
        1
    );
}

#[test]
fn frames_that_have_gone_leave_no_hole_under_an_edited_tile_set() {
    let animated =
        material("a", 1, "duration = 9").replace("'1.png'", "['1.png', '2.png', '3.png']");
    let shorter = material("a", 4, "duration = 9").replace("'4.png'", "['4.png', '5.png']");
    let other = material("b", 6, "");
    let exporter = tiled().extrude(0);
    for (materials, sheets) in [
        (vec![shorter, other.clone()], [4, 5, 4, 6]),
        (vec![material("a", 4, ""), other.clone()], [4, 4, 4, 6]),
        (vec![other.clone()], [1, 2, 3, 6]),
    ] {
        let mut folder = Folder::of(exporter, &project(2, &[animated.clone(), other.clone()], ""));
        folder.edit("tileset.tsx");
        folder.export(exporter, &project(2, &materials, "")).unwrap();
        let atlas = Image::from_png(&folder.0["atlas.png"]).unwrap();
        assert_eq!([0, 1, 2, 3].map(|block| atlas.row(block * 6 * 2)[0][0]), sheets);

        folder.export(exporter.force(true), &project(2, &materials, "")).unwrap();
        assert_eq!(folder.text("tileset.tsx").matches(r#"value="a""#).count(), 3 * 47);
    }
}

#[test]
fn a_covered_copy_keeps_its_variant_when_nothing_covers_it_any_more() {
    let water = material("water", 1, "solid = true\nvariants = [{ sheet = '2.png' }]");
    let exporter = tiled().extrude(0);
    let beach = project(2, &[water.clone(), material("sand", 3, "over = 'water'")], "");
    let mut folder = Folder::of(exporter, &beach);
    let before = folder.0["atlas.png"].clone();
    folder.export(exporter, &project(2, &[water, material("sand", 3, "")], "")).unwrap();
    assert!(folder.0["atlas.png"] == before);
}

#[test]
fn collision_is_no_conflict_where_there_are_no_shapes() {
    let exporter = Exporter::new(Target::Ldtk);
    let mut folder = Folder::of(exporter, &one_wall(2, 1));
    folder.edit("project.ldtk");
    let plan = folder.export(exporter.collision(Collision::Outline), &one_wall(2, 1)).unwrap();
    assert_eq!(plan.kept(), ["project.ldtk"]);
}

#[test]
fn an_edited_map_is_kept_while_the_rest_is_refreshed() {
    let mut folder = Folder::of(tiled(), &one_wall(2, 1));
    folder.edit("map.tmx");
    let grown = project(2, &[material("new", 5, ""), material("wall", 2, "solid = true")], "25");
    assert_eq!(
        written(&mut folder, tiled().extrude(2), &grown),
        ["atlas.png", "tileset.tsx", MANIFEST]
    );
    assert_eq!(folder.export(tiled(), &grown).unwrap().kept(), ["map.tmx"]);

    assert_says(
        folder.export(tiled(), &one_wall(4, 1)).unwrap_err().message().worded(&Flags),
        &["map.tmx", "2x2", "4x4", "--force"],
    );
    let alone = project(4, &[material("wall", 1, "")], "");
    assert_says(folder.export(tiled(), &alone).unwrap_err(), &["map.tmx", "4x4"]);
    assert_says(
        folder.export(tiled().collision(Collision::Outline), &grown).unwrap_err(),
        &["twice"],
    );
    assert_eq!(written(&mut folder, tiled().force(true), &grown), ["map.tmx", MANIFEST]);
}

#[test]
fn an_edited_tile_set_that_cannot_be_merged_takes_new_art_but_not_new_tiles() {
    for (target, name) in [(Target::Godot3, "tileset.tres"), (Target::Ldtk, "project.ldtk")] {
        let exporter = Exporter::new(target).extrude(1);
        let mut folder = Folder::of(exporter, &one_wall(2, 1));
        folder.edit(name);
        let files = written(&mut folder, exporter, &one_wall(2, 2));
        assert!(files.len() == 2 && files[0].ends_with(".png"), "{files:?}");
        let grown = project(2, &[material("wall", 1, "solid = true"), material("new", 2, "")], "1");
        assert_says(folder.export(exporter, &grown).unwrap_err(), &[name, "gained"]);
        assert_says(folder.export(exporter.extrude(0), &one_wall(2, 2)).unwrap_err(), &["extrude"]);
    }
}

#[test]
fn moving_an_edited_tile_set_lets_new_tiles_in_and_spares_the_map() {
    let exporter = Exporter::new(Target::Godot3);
    let mut folder = Folder::of(exporter, &one_wall(2, 1));
    folder.edit("tileset.tres");
    folder.edit("map.tscn");
    let grown = project(2, &[material("wall", 1, "solid = true"), material("new", 2, "")], "1");
    assert_says(folder.export(exporter, &grown).unwrap_err(), &["tileset.tres", "move this file"]);
    folder.0.remove("tileset.tres");
    assert_eq!(
        written(&mut folder, exporter, &grown),
        ["atlas-1-new.png", "tileset.tres", MANIFEST]
    );
}

#[test]
fn other_line_ends_are_no_edit() {
    let mut folder = Folder::of(tiled(), &one_wall(2, 1));
    for name in ["map.tmx", MANIFEST] {
        folder.0.insert(name.into(), folder.text(name).replace('\n', "\r\n").into());
    }
    assert!(written(&mut folder, tiled(), &one_wall(2, 1)).is_empty());
    assert_eq!(
        written(&mut folder, tiled(), &project(2, &[material("wall", 1, "solid = true")], "11")),
        ["map.tmx", MANIFEST]
    );
}

#[test]
fn what_we_did_not_write_or_cannot_follow_needs_force() {
    let ours = Folder::of(tiled(), &one_wall(2, 1));
    let manifest = ours.text(MANIFEST);
    for (name, content, words) in [
        ("map.tmx", "mine".into(), "no export wrote it"),
        (MANIFEST, "{".into(), "damaged"),
        (MANIFEST, manifest.replace("\"map.tmx\"", "\"../map.tmx\""), "damaged"),
        (MANIFEST, manifest.replace("\"format\": 1", "\"format\": 2"), "newer"),
        (MANIFEST, manifest.replace("\"tiled\"", "\"ldtk\""), "export to ldtk"),
    ] {
        let mut folder = Folder([(name.into(), String::into_bytes(content))].into());
        assert_says(folder.export(tiled(), &one_wall(2, 1)).unwrap_err(), &[name, words]);
        folder.export(tiled().force(true), &one_wall(2, 1)).unwrap();
        assert!(folder == ours);
    }
}

/// Folders exported by the first release must stay in order for good.
#[test]
fn a_manifest_of_format_1_keeps_its_places() {
    let manifest = r#"{"format": 1, "target": "json", "files": {}, "places": {
        "tile": [2, 2], "extrude": 1, "columns": 16, "blocks": [
            {"material": "gone", "tiling": "dual-grid", "collider": {"traced": false, "one_way": true}},
            {"material": "wall", "variant": "x.png", "fill_only": true, "covered": true},
            {"material": "wall", "frame": 1},
            {"material": "wall"}]}}"#;
    let mut folder = Folder([(MANIFEST.into(), manifest.into())].into());
    let plan = folder.export(Exporter::new(Target::Json), &one_wall(2, 1)).unwrap();
    assert_says(plan.warnings().concat(), &["\"gone\"", "blank"]);
    let tileset = folder.json("tileset.json");
    assert_eq!(tileset["atlas"]["columns"], 16);
    assert_eq!(tileset["materials"][0]["variants"][0]["masks"]["0"], 64);
}
