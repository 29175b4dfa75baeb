//! `scan`, `new --from` and `check`, on the pack that the README starts with.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use tilewright::Rect;
use tilewright_art::{Image, Layout};

use crate::sandbox::Sandbox;

const PACK: &[u8] = include_bytes!("../../../../examples/pack.png");
/// Where its grass, wall, water and sand were put.
const BLOCKS: [[u32; 2]; 4] = [[0, 0], [136, 0], [0, 68], [187, 68]];

fn with_pack() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("pack.png", PACK);
    sandbox
}

fn parsed(text: &[u8]) -> Value {
    serde_json::from_slice(text).unwrap()
}

fn text(sandbox: &Sandbox, name: &str) -> String {
    String::from_utf8(sandbox.read(name)).unwrap()
}

fn plain(width: u32, height: u32) -> Vec<u8> {
    let mut image = Image::new(width, height).unwrap();
    image.pixels_mut().fill([90, 20, 20, 255]);
    image.to_png().unwrap()
}

#[test]
fn a_scan_lists_the_grid_and_the_blocks() {
    let sandbox = with_pack();
    let found = parsed(&sandbox.ok("scan pack.png --json").stdout);
    assert_eq!(
        [&found["tile"], &found["margin"], &found["spacing"]],
        [&json!([16, 16]), &json!(0), &json!(1)]
    );
    let blocks = found["blocks"].as_array().unwrap();
    assert_eq!(Value::from_iter(blocks.iter().map(|block| block["at"].clone())), json!(BLOCKS));
    assert!(blocks.iter().all(|block| block["sure"] == true && block["tiling"] == "blob"));
    let sand =
        json!([[247, 223, 28, 124, 112], [253, 127, 31, 255, 241], [null, null, 7, 199, 193]]);
    assert_eq!(blocks[3]["cells"], sand);

    let run = sandbox.ok("scan pack.png -o found.png");
    run.says(&["4 blocks, 4 sure; 16x16 tiles, spacing 1"]);
    assert_eq!(run.text().lines().nth(4), Some("  4  187,68     5x3    blob     yes"));
    // The pack is four times the size, inside a border of 16 px. Only blocks are outlined.
    let (picture, outline) = (sandbox.image("found.png"), [64, 255, 160, 255]);
    let outlined = [140, 104].map(|x| picture.row(16)[16 + 4 * (x + 8)] == outline);
    assert_eq!(outlined, [true, false]);
    sandbox.fails("scan pack.png -o pack.png", &["one of the inputs"]);
}

#[test]
fn a_picture_without_terrain_makes_no_project() {
    let sandbox = with_pack();
    sandbox.write("sky.png", plain(300, 200));
    let run = sandbox.ok("scan sky.png --json");
    run.says(&["no terrain found"]);
    assert_eq!(parsed(&run.stdout)["blocks"], json!([]));
    sandbox.fails("new game --from sky.png", &["sky.png: no terrain found", "--tile"]);
    assert!(!sandbox.path("game").exists());
    sandbox.ok("new game --from sky.png pack.png").says(&["sky.png", "left out", "4 materials"]);
}

#[test]
fn a_project_from_a_pack_draws_as_the_sheets_that_the_pack_was_made_of() {
    let sandbox = Sandbox::with_demo();
    sandbox.write("art/pack.png", PACK).write("shape.txt", "###.\n#.##\n###.\n.#..\n");
    sandbox.ok("new game --from art/pack.png").says(&["4 materials"]);
    assert_eq!(sandbox.read("game/pack.png"), PACK);
    sandbox.ok("check --project game/tilewright.toml").says(&["pack.png at 136,0: no faults"]);
    let (project, map) = (text(&sandbox, "game/tilewright.toml"), text(&sandbox, "game/map.txt"));
    let symbols: Vec<_> = project.split("symbols = [\"").skip(1).map(|rest| &rest[..1]).collect();
    assert!(symbols.len() == 4 && symbols.iter().all(|symbol| map.contains(symbol)));

    for (symbol, sheet) in [(symbols[1], "wall"), (symbols[3], "sand")] {
        sandbox.write("own.txt", text(&sandbox, "shape.txt").replace('#', symbol));
        sandbox.ok("render own.txt --project game/tilewright.toml -o found.png");
        sandbox.ok(&format!("render shape.txt --no-project --sheet {sheet}.png -o true.png"));
        assert!(
            sandbox.image("found.png").pixels() == sandbox.image("true.png").pixels(),
            "{sheet}"
        );
    }
}

#[test]
fn new_never_replaces_a_file() {
    let sandbox = with_pack();
    sandbox.write("game/pack.png", "another");
    sandbox.fails("new game --from pack.png", &["pack.png is there already"]);
    assert!(sandbox.read("game/pack.png") == b"another" && !sandbox.path("game/map.txt").exists());

    sandbox.ok("new . --from pack.png");
    sandbox.fails("new . --from pack.png", &["tilewright.toml is there already"]);
    assert_eq!(sandbox.read("pack.png"), PACK);
}

#[test]
fn several_pictures_make_one_project_if_their_tiles_agree() {
    let sandbox = with_pack();
    let template =
        |side| Layout::named("godot").unwrap().template(side, side).unwrap().to_png().unwrap();
    sandbox.write("more/pack.png", template(16)).write("large.png", template(32));
    sandbox.fails("new game --from pack.png large.png", &["large.png", "32x32", "16x16"]);
    sandbox.ok("new game --from pack.png more/pack.png pack.png").says(&["5 materials"]);
    assert_eq!(sandbox.read("game/2-pack.png"), template(16));
    sandbox.ok("render --project game/tilewright.toml -o map.png");
}

#[test]
fn a_pack_is_checked_block_by_block() {
    let sandbox = with_pack();
    sandbox.ok("check pack.png").says(&["no faults in the 4 blocks found"]);

    // The top edge of the sand slips down.
    let (mut pack, edge) = (sandbox.image("pack.png"), Rect::new(238, 68, 16, 16));
    pack.paste(&pack.crop(Rect { height: 7, ..edge }).unwrap(), edge.x, edge.y + 2);
    pack.paste(&Image::new(16, 2).unwrap(), edge.x, edge.y);
    sandbox.write("pack.png", pack.to_png().unwrap());
    let run = sandbox.fails("check pack.png -o marked.png", &["in the 4 blocks found"]);
    assert!(
        run.text().lines().all(|line| line.starts_with("pack.png, block 4: tile 3,0")),
        "{}",
        run.text()
    );
    let found = parsed(&sandbox.run("check pack.png --json").stdout);
    let verdicts = found["blocks"].as_array().unwrap().iter().map(|block| block["ok"] == true);
    assert_eq!(Vec::from_iter(verdicts), [true, true, true, false]);
    assert_eq!(found["findings"], found["blocks"][3]["findings"]);
}

#[test]
fn an_editors_tile_set_is_listed_checked_and_used_where_it_lies() {
    let sandbox = with_pack();
    sandbox.ok("new first --from pack.png");
    sandbox.ok("render --project first/tilewright.toml --region 13,0,13,22 -o first.png");
    sandbox.ok("export --project first/tilewright.toml --to tiled -o tiled");

    let found = parsed(&sandbox.ok("scan tiled/tileset.tsx --json -o found.png").stdout);
    let wall =
        found["blocks"].as_array().unwrap().iter().find(|it| it["name"] == "grey-2").unwrap();
    let cells = wall["cells"].as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap());
    assert_eq!(BTreeSet::from_iter(cells.filter_map(Value::as_u64)).len(), 47);
    assert_eq!(
        [&found["tile"], &found["margin"], &found["spacing"]],
        [&json!([16, 16]), &json!(1), &json!(2)]
    );
    sandbox.ok("check tiled/tileset.tsx").says(&["terrain \"grey-2\": no faults"]);

    sandbox.ok("new games/second --from tiled/tileset.tsx").says(&["4 materials"]);
    let project = text(&sandbox, "games/second/tilewright.toml");
    assert!(
        project.contains("sheet = \"../../tiled/tileset.tsx\"\nterrain = \"grey-2\""),
        "{project}"
    );
    sandbox.ok("render --project games/second/tilewright.toml --region 13,0,13,22 -o second.png");
    assert!(sandbox.image("first.png").pixels() == sandbox.image("second.png").pixels());
}

#[test]
fn a_terrain_that_is_marked_against_another_lies_over_it() {
    let sandbox = with_pack();
    let tiles = r##"<tileset name="t" tilewidth="16" tileheight="16" spacing="1" tilecount="112" columns="16">
        <image source="pack.png" width="271" height="118"/>
        <wangsets><wangset name="ground" type="corner" tile="-1">
        <wangcolor name="sea" color="#0000ff" tile="-1" probability="1"/>
        <wangcolor name="land" color="#00ff00" tile="-1" probability="1"/>
        <wangtile tileid="81" wangid="0,1,0,1,0,1,0,1"/>
        <wangtile tileid="17" wangid="0,2,0,2,0,2,0,2"/>
        <wangtile tileid="0" wangid="0,1,0,2,0,1,0,1"/>
        <wangtile tileid="1" wangid="0,1,0,2,0,2,0,1"/>
        <wangtile tileid="3" wangid="0,2,0,1,0,2,0,2"/>
        </wangset></wangsets></tileset>"##;
    sandbox.write("set.tsx", tiles).ok("new . --from set.tsx");
    assert!(text(&sandbox, "tilewright.toml").contains("terrain = \"land\"\nover = \"sea\"\n"));
    assert!(text(&sandbox, "map.txt").starts_with(".............sssssssssssss\n"));
    sandbox.ok("render -o map.png");
}

#[test]
fn a_block_is_read_at_the_pixel_that_the_scan_lists_whatever_the_margin() {
    let (sandbox, pack) = (with_pack(), Image::from_png(PACK).unwrap());
    let mut framed = Image::new(pack.width() + 10, pack.height() + 10).unwrap();
    framed.paste(&pack, 5, 5);
    sandbox.write("framed.png", framed.to_png().unwrap()).write("map.txt", "##.\n###\n");
    for [x, y] in [BLOCKS[1], BLOCKS[3]] {
        let drawn = |flags: String| {
            sandbox.ok(&format!("render map.txt --sheet {flags} -o map.png"));
            sandbox.image("map.png").pixels().to_vec()
        };
        let spelt_out = drawn(format!("pack.png --at {x},{y} --tile 16 --spacing 1"));
        assert!(drawn(format!("pack.png --at {x},{y}")) == spelt_out);
        assert!(drawn(format!("framed.png --at {},{}", x + 5, y + 5)) == spelt_out);
    }
    sandbox.ok("new game --from framed.png");
    assert!(text(&sandbox, "game/tilewright.toml").contains("at = [141, 5]"));
}
