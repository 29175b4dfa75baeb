//! `convert`, `check`, `template`, `make`, `learn` and `layouts`.

use tilewright::Rect;
use tilewright_art::{Image, Layout};

use crate::sandbox::Sandbox;

fn save(sandbox: &Sandbox, name: &str, image: &Image) {
    sandbox.write(name, image.to_png().unwrap());
}

#[test]
fn a_converted_sheet_draws_the_same_map() {
    let sandbox = Sandbox::with_demo();
    sandbox.ok("convert wall.png --to godot --extrude 1 -o godot.png").says(&[
        "wrote godot.png (--layout godot --tile 16 --margin 1 --spacing 2)",
        "read as --layout binary16 --tile 16",
    ]);
    let drawn = |sheet: &str| {
        let run = sandbox.ok(&format!("render things.txt --sheet {sheet} -o -"));
        Image::from_png(&run.stdout).unwrap().pixels().to_vec()
    };
    assert!(drawn("wall.png") == drawn("godot.png --layout godot --margin 1 --spacing 2"));
    sandbox.ok("convert wall.png --to sides16 -o 16.png").says(&["warning", "loses drawn detail"]);
}

#[test]
fn convert_works_in_a_pipe_and_spares_its_input() {
    let sandbox = Sandbox::with_demo();
    let wall = sandbox.read("wall.png");
    let run = sandbox.run_with_input("convert - --to binary16-strip -o -", &wall);
    assert_eq!(Image::from_png(&run.stdout).unwrap().size(), (17 * 16, 16));
    sandbox.fails("convert wall.png --to godot -o wall.png", &["one of the inputs"]);
    sandbox.fails("convert wal.png --to godot -o out.png", &["wal.png", "mean `wall.png`?"]);
    sandbox.fails(
        "convert things.txt --to godot -o out.png",
        &["things.txt", "save the art as a PNG"],
    );
    assert_eq!(sandbox.read("wall.png"), wall);
    let mistyped = sandbox.run("convert wall.png --to godto -o out.png");
    mistyped.says(&["the nearest is `godot`"]);
    assert_eq!(mistyped.code, Some(2));
}

#[test]
fn a_question_lists_flags_that_work() {
    let sandbox = Sandbox::with_demo();
    let asked =
        sandbox.fails("convert water.png --to godot -o out.png", &["water.png", "--frames 4"]);
    let answers: Vec<_> = asked.stderr.lines().skip(1).collect();
    assert!(answers.len() > 1);
    for flags in answers {
        sandbox.ok(&format!("convert water.png {flags} --to godot -o out.png"));
    }
}

#[test]
fn a_donor_file_and_a_colour_key_are_taken() {
    let sandbox = Sandbox::with_demo();
    let mut keyed = sandbox.image("sand.png");
    keyed.pixels_mut().iter_mut().filter(|it| it[3] == 0).for_each(|it| *it = [255, 0, 255, 255]);
    save(&sandbox, "16.png", &keyed.crop(Rect::new(0, 0, 64, 64)).unwrap());
    save(&sandbox, "donor.png", &keyed.crop(Rect::new(64, 0, 16, 16)).unwrap());
    sandbox
        .ok("convert 16.png --donor-sheet donor.png --colour-key #FF00FF --to binary16 -o out.png");
    let visible = |name| -> Vec<_> {
        sandbox.image(name).pixels().iter().map(|&it| (it[3] > 0).then_some(it)).collect()
    };
    assert!(visible("out.png") == visible("sand.png"));
}

#[test]
fn the_built_in_art_is_sound() {
    let sandbox = Sandbox::with_demo();
    for sheet in ["wall.png", "grass.png", "sand.png", "path.png", "water.png --frames 4"] {
        let run = sandbox.run(&format!("check {sheet}"));
        assert_eq!((run.text(), run.code), ("", Some(0)), "{sheet}");
        run.says(&["no faults", "--layout binary16"]);
    }
}

#[test]
fn a_fault_fails_the_check_in_words_json_and_a_picture() {
    let sandbox = Sandbox::new();
    sandbox.ok("template -o sheet.png");
    let mut sheet = sandbox.image("sheet.png");
    sheet.paste(&Image::new(16, 16).unwrap(), 16, 32);
    save(&sandbox, "sheet.png", &sheet);

    let run = sandbox.fails("check sheet.png -o marked.png", &["1 fault"]);
    assert_eq!(
        run.text(),
        "sheet.png: tile 1,2 (pixels 16x16 at 16,32): nothing is drawn; it is the bottom right outer corner, \
         which joins north and west\n"
    );
    assert!(sandbox.image("marked.png").width() > 4 * sheet.width());

    let run = sandbox.fails("check sheet.png --json", &[]);
    let json: serde_json::Value = serde_json::from_slice(&run.stdout).unwrap();
    assert_eq!((&json["ok"], &json["findings"][0]["kind"]), (&false.into(), &"blank".into()));
    assert_eq!(json["findings"][0]["pixels"]["y"], 32);
}

#[test]
fn with_no_sheet_every_sheet_of_the_project_is_checked() {
    Sandbox::new().fails("check", &["no tilewright.toml", "name a sheet"]);
    let sandbox = Sandbox::with_demo();
    let project = String::from_utf8(sandbox.read("tilewright.toml")).unwrap();
    let varied = "name = \"wall\"\nvariants = [{ sheet = \"mossy.png\" }]";
    sandbox.write("tilewright.toml", project.replace("name = \"wall\"", varied));
    sandbox.write("mossy.png", sandbox.read("wall.png"));
    sandbox.ok("check").says(&["water.png: no faults", "mossy.png: no faults"]);

    let mut water = sandbox.image("water.png");
    water.paste(&Image::new(16, 16).unwrap(), 2 * 80 + 16, 32);
    save(&sandbox, "water.png", &water);
    let run = sandbox.fails("check", &["water.png: 1 fault", "wall.png: no faults"]);
    assert!(run.text().starts_with("water.png: tile 1,2 of frame 2 "), "{}", run.text());

    let run = sandbox.fails("check --project tilewright.toml --json", &[]);
    let json: serde_json::Value = serde_json::from_slice(&run.stdout).unwrap();
    let sheets = json["sheets"].as_array().unwrap();
    let faulty: Vec<_> = sheets.iter().filter(|it| it["ok"] == false).collect();
    assert_eq!((&json["ok"], faulty.len()), (&false.into(), 1));
    assert_eq!(faulty[0]["sheet"], "water.png");
    assert_eq!(sandbox.run("check -o marked.png").code, Some(2));
}

#[test]
fn a_set_is_made_from_one_tile_or_four_pieces() {
    let sandbox = Sandbox::with_demo();
    sandbox.ok("make --fill grass-tufts.png --colour 102030 --radius 0 -o set.png");
    assert_eq!(sandbox.image("set.png").row(0)[..16], [[0x10, 0x20, 0x30, 255]; 16]);
    sandbox.ok("check set.png");

    sandbox.ok("template --layout minitiles -o five.png");
    for (name, x) in [("fill.png", 64), ("edge.png", 32), ("outer.png", 0), ("inner.png", 48)] {
        save(&sandbox, name, &sandbox.image("five.png").crop(Rect::new(x, 0, 8, 8)).unwrap());
    }
    sandbox.ok(
        "make --pieces fill.png edge.png outer.png inner.png --mirror --layout godot -o 47.png",
    );
    sandbox.ok("check 47.png").says(&["--layout godot --tile 16"]);
    sandbox.fails("make --pieces fill.png edge.png -o 47.png", &["four pieces"]);
    assert_eq!(sandbox.run("make --pieces fill.png --radius 2 -o 47.png").code, Some(2));
}

#[test]
fn an_order_is_learnt_and_then_used() {
    let sandbox = Sandbox::with_demo();
    let godot = sandbox.ok("layouts godot");
    let mut lines: Vec<_> = godot.text().lines().collect();
    let first_row = lines.iter().position(|line| line.starts_with("  [")).unwrap();
    lines[first_row..first_row + 4].reverse();
    let utf16 =
        "\u{feff}".encode_utf16().chain(lines.join("\r\n").encode_utf16()).collect::<Vec<_>>();
    sandbox.write("odd.TOML", utf16.iter().flat_map(|unit| unit.to_le_bytes()).collect::<Vec<_>>());
    sandbox.ok("convert wall.png --to odd.TOML -o odd.png");
    sandbox.fails("check odd.png", &["odd.png"]);

    sandbox
        .ok("learn odd.png -o learnt.toml")
        .says(&["47 tiles of 16x16, in an order of their own"]);
    sandbox.ok("convert odd.png --layout learnt.toml --to binary16 -o back.png");
    sandbox.ok("convert wall.png --to binary16 -o direct.png");
    assert_eq!(sandbox.image("back.png"), sandbox.image("direct.png"));

    sandbox.write("bad.toml", "cells = [[3]]");
    sandbox.fails("check odd.png --layout bad.toml", &["bad.toml: line 1, column 11"]);
    assert_eq!(sandbox.run("learn odd.png --layout godot").code, Some(2));
}

#[test]
fn every_layout_is_listed_with_its_tools() {
    let run = Sandbox::new().ok("layouts");
    assert_eq!(run.text().lines().count(), 1 + Layout::all().len() + Layout::hexes().len());
    assert!(run.text().contains("wolf                 1x5       5  WOLF RPG Editor\n"));
    let run = Sandbox::new().ok("layouts --packs");
    assert_eq!(run.text().lines().count(), 1 + Layout::tables().len());
    assert!(run.text().contains("box-3x3              3x3       9  "));
}
