//! Our art in someone's Tiled map or Godot scene, held to what `render` draws of the same cells.

use tilewright::Rect;

use crate::sandbox::Sandbox;

/// Each symbol of the demo, with the name of its terrain in the user's own tile set.
const TERRAINS: [(char, &str); 5] =
    [('~', "Water"), (':', "sand"), ('g', "grass"), ('#', "wall"), ('x', "door")];
const ISLAND: &str = "~~~~~~\n~:gg:~\n~g#gg~\n~:gg:~\n~~~~~~\n";
const PROJECT: &str = "--project tilewright.toml";

fn tile_of(symbol: char) -> Option<usize> {
    TERRAINS.iter().position(|terrain| terrain.0 == symbol)
}

fn text(sandbox: &Sandbox, name: &str) -> String {
    String::from_utf8(sandbox.read(name)).unwrap()
}

/// A level of the user's own in one of the ways that editors store it, by its name.
fn write_level(sandbox: &Sandbox, name: &str, map: &str) {
    let (width, height) = (map.lines().next().unwrap().len(), map.lines().count());
    let symbols = || map.lines().flat_map(str::chars);
    let gids = Vec::from_iter(symbols().map(|it| tile_of(it).map_or(0, |at| at + 1).to_string()))
        .join(",");
    let tiles = TERRAINS.iter().enumerate().map(|(id, (_, name))| {
        format!(r#"<tile id="{id}"><properties><property name="material" value="{name}"/></properties></tile>"#)
    });
    let tiles = String::from_iter(tiles);
    sandbox.write("own.tsx", format!(r#"<tileset name="own" tilewidth="16" tileheight="16" tilecount="5" columns="5"><image source="wall.png"/>{tiles}</tileset>"#));
    let tmx = |is_infinite: u8, data: String| {
        format!(
            "<map width=\"{width}\" height=\"{height}\" tilewidth=\"16\" tileheight=\"16\" infinite=\"{is_infinite}\" nextlayerid=\"9\" nextobjectid=\"4\">\r\n \
             <tileset firstgid=\"1\" source=\"own.tsx\"/>\r\n <!-- mine -->\r\n \
             <layer id=\"2\" name=\"Land &amp; sea\" width=\"{width}\" height=\"{height}\">\r\n  {data}\r\n </layer>\r\n \
             <objectgroup id=\"3\"><object id=\"3\" x=\"1\" y=\"2\"/></objectgroup>\r\n</map>\r\n"
        )
    };
    let level = match name {
        "csv.tmx" => tmx(0, format!("<data encoding=\"csv\">{gids}</data>")),
        "elements.tmx" => {
            let tiles = gids.split(',').map(|gid| format!("<tile gid=\"{gid}\"/>"));
            tmx(0, format!("<data>{}</data>", String::from_iter(tiles)))
        }
        "infinite.tmx" => tmx(
            1,
            format!(
                r#"<data encoding="csv"><chunk x="0" y="0" width="{width}" height="{height}">{gids}</chunk></data>"#
            ),
        ),
        "a.tmj" => format!(
            "{{\"width\":{width},\"height\":{height},\"tilewidth\":16,\"tileheight\":16,\n\"layers\":[\n \
             {{\"type\":\"tilelayer\",\"name\":\"Land\",\"width\":{width},\"height\":{height},\n\"data\":[{gids}]}}],\n\
             \"tilesets\":[{{\"firstgid\":1,\"source\":\"own.tsx\"}}]}}"
        ),
        _ => {
            let cells = symbols().enumerate().filter_map(|(at, it)| {
                Some(format!(
                    ", {}, 0, {}, 0, 0, 0, {}, 0, 0, 0, 0, 0",
                    at % width,
                    at / width,
                    tile_of(it)?
                ))
            });
            let tiles = TERRAINS.iter().enumerate().map(|(at, (_, name))| {
                format!("{at}:0/0 = 0\n{at}:0/0/custom_data_0 = \"{name}\"\n")
            });
            let tiles = String::from_iter(tiles);
            sandbox.write("tiles/own.tres", format!(
                "[gd_resource type=\"TileSet\" format=3]\n\n[sub_resource type=\"TileSetAtlasSource\" id=\"a\"]\n{tiles}\n\
                 [resource]\ncustom_data_layer_0/name = \"material\"\nsources/0 = SubResource(\"a\")\n"
            ));
            format!(
                "[gd_scene format=4]\n\n[ext_resource type=\"TileSet\" path=\"tiles/own.tres\" id=\"1\"]\n\n[node name=\"Level\" type=\"Node2D\"]\n\n\
                 [node name=\"Land\" type=\"TileMapLayer\" parent=\".\"]\ntile_map_data = PackedByteArray(0, 0{})\ntile_set = ExtResource(\"1\")\n\n\
                 [node name=\"Player\" type=\"Node2D\" parent=\".\"]\n",
                String::from_iter(cells)
            )
        }
    };
    sandbox.write(name, level).write("same.txt", map);
}

#[track_caller]
fn assert_looks_as(sandbox: &Sandbox, level: &str, render: &str) {
    sandbox.ok(&format!("render {level} --own-art -o own.png"));
    sandbox.ok(&format!("render {render} -o same.png"));
    let (own, same) = (sandbox.image("own.png"), sandbox.image("same.png"));
    assert!(
        own.crop(Rect::new(0, 0, same.width(), same.height())).unwrap().pixels() == same.pixels(),
        "{level}"
    );
}

#[test]
fn a_project_draws_a_level_as_render_does_and_a_second_run_changes_nothing() {
    let sandbox = Sandbox::with_demo();
    for name in ["csv.tmx", "elements.tmx", "infinite.tmx", "a.tmj", "a.tscn"] {
        write_level(&sandbox, name, ISLAND);
        let before = text(&sandbox, name);
        sandbox.fails(&format!("update {name} {PROJECT} --check"), &[]);
        sandbox.ok(&format!("update {name} {PROJECT}")).says(&["30 cells changed"]);
        assert_looks_as(&sandbox, name, "same.txt");
        sandbox.ok(&format!("update {name} {PROJECT} --check"));
        sandbox.ok(&format!("update {name} --check")).says(&["other art"]);

        let after = text(&sandbox, name);
        let mut lines = after.split_inclusive('\n');
        let may_change =
            |line: &&str| ["data", "next", "firstgid\":"].iter().any(|it| line.contains(it));
        let mut kept = before.split_inclusive('\n').filter(|line| !may_change(line));
        assert!(kept.all(|line| lines.any(|it| it == line)), "{after}");

        sandbox.ok(&format!("update {name} {PROJECT} --seed 1 --edge extend"));
        assert_looks_as(&sandbox, name, "same.txt --seed 1 --edge extend");
        assert_eq!(
            text(&sandbox, name).matches("beneath").count(),
            after.matches("beneath").count()
        );
    }
}

#[test]
fn a_dual_grid_is_drawn_beside_a_layer_of_clear_markers() {
    for name in ["csv.tmx", "a.tscn"] {
        let sandbox = Sandbox::with_demo();
        sandbox.ok("convert wall.png --to dual-grid -o dual.png");
        write_level(&sandbox, name, "....\n.##.\n.#..\n....\n");
        let update = format!("update {name} --sheet dual.png --layout dual-grid");
        sandbox.ok(&update).says(&["3 cells changed", "8 cells changed"]);
        sandbox.ok(&format!("{update} --check"));
        assert!(text(&sandbox, name).contains("vertices beneath"));
    }
}

#[test]
fn what_the_art_does_not_name_stays_and_so_do_edits_to_our_tiles() {
    let cases = [
        (
            "csv.tmx",
            "tilewright-tiled/tileset.tsx",
            "<tile id=\"3\"",
            "<tile id=\"3\" type=\"mine\"",
        ),
        (
            "a.tscn",
            "tiles/own.tres",
            "\n3:0/0 = 0\n3:0/0/physics",
            "\n3:0/0 = 0\n3:0/0/z_index = 7\n3:0/0/physics",
        ),
    ];
    for (name, tile_set, made, edited) in cases {
        let sandbox = Sandbox::with_demo();
        write_level(&sandbox, name, "##x\ngg#\n");
        sandbox
            .ok(&format!("update {name} --sheet wall=wall.png --solid"))
            .says(&["3 cells changed"]);
        assert!(text(&sandbox, tile_set).contains(made));
        sandbox.write(tile_set, text(&sandbox, tile_set).replacen(made, edited, 1));

        let update = format!("update {name} --sheet wall=wall.png --sheet grass=grass.png");
        sandbox.ok(&update).says(&["2 cells changed"]);
        sandbox.ok(&format!("{update} --check"));
        assert!(text(&sandbox, tile_set).contains(if name == "a.tscn" {
            "z_index = 7"
        } else {
            "mine"
        }));
        sandbox.ok(&format!("render {name} --no-project -o left.png")).says(&["door"]);
    }
}

#[test]
fn levels_that_share_a_folder_settle_in_one_run() {
    let sandbox = Sandbox::with_demo();
    write_level(&sandbox, "csv.tmx", "gg#\n");
    write_level(&sandbox, "elements.tmx", "~~:\n");
    sandbox.ok("update csv.tmx elements.tmx --sheet wall.png");
    sandbox.ok("update csv.tmx elements.tmx --sheet wall.png --check");
}

#[test]
fn a_tileset_that_outgrows_its_gids_disturbs_no_other() {
    let sandbox = Sandbox::with_demo();
    write_level(&sandbox, "csv.tmx", "gg#\n");
    sandbox.ok("update csv.tmx --sheet wall=wall.png");
    let later = "<tileset firstgid=\"62\" name=\"later\" tilecount=\"1\"/>";
    sandbox.write("csv.tmx", text(&sandbox, "csv.tmx").replace("<!--", &format!("{later}<!--")));
    let sheets = "--sheet wall=wall.png --sheet grass=grass.png";
    sandbox.ok(&format!("update csv.tmx {sheets}"));
    assert!(text(&sandbox, "csv.tmx").contains(later));
    assert_looks_as(
        &sandbox,
        "csv.tmx",
        "same.txt --no-project --sheet #=wall.png --sheet g=grass.png",
    );
    sandbox.ok(&format!("update csv.tmx {sheets} --check"));
}

#[test]
fn art_that_does_not_fit_changes_nothing() {
    let sandbox = Sandbox::with_demo();
    write_level(&sandbox, "csv.tmx", "gg#\n");
    sandbox.ok("update csv.tmx --sheet lava=wall.png").says(&["names none", "\"grass\", \"wall\""]);
    sandbox.write("csv.tmx", text(&sandbox, "csv.tmx").replace("\"16\"", "\"8\""));
    sandbox.fails(&format!("update csv.tmx {PROJECT}"), &["8x8", "16x16"]);
    assert!(!sandbox.path("tilewright-tiled").exists());
}

#[test]
fn an_export_is_up_to_date_and_keeps_its_own_tile_set() {
    for starter in ["", "--starter dungeon", "--starter platformer"] {
        let sandbox = Sandbox::new();
        sandbox.ok(&format!("new . {starter}"));
        for (target, map) in
            [("tiled", "map.tmx"), ("tiled-json", "map.tmj"), ("godot4", "map.tscn")]
        {
            sandbox.ok(&format!("export --to {target} -o {target}"));
            let update = format!("update {target}/{map} {PROJECT}");
            sandbox.ok(&format!("{update} --check"));
            sandbox.ok(&format!("{update} --seed 1"));
            sandbox.ok(&format!("{update} --seed 1 --check"));
            assert!(!sandbox.path(&format!("{target}/tilewright-tiled")).exists());
        }
    }
}

#[test]
fn a_tile_painted_on_an_export_goes_to_its_depth() {
    let sandbox = Sandbox::with_demo();
    sandbox.write("small.txt", "~~~\n~:~\n~~~\n").write("same.txt", "g~~\n~:~\n~~~\n");
    sandbox.ok("export small.txt --to tiled -o out");
    let (tile_set, map) = (text(&sandbox, "out/tileset.tsx"), text(&sandbox, "out/map.tmx"));
    let before_grass = &tile_set[..tile_set.find("value=\"grass\"").unwrap()];
    let id = before_grass.rsplit("<tile id=\"").next().unwrap().split('"').next().unwrap();
    let gid = id.parse::<u32>().unwrap() + 1;
    sandbox.write("out/map.tmx", map.replacen("\n0,0,0,", &format!("\n{gid},0,0,"), 1));
    sandbox.ok(&format!("update out/map.tmx {PROJECT}")).says(&["small/grass"]);
    assert_looks_as(&sandbox, "out/map.tmx", "same.txt");
}

#[test]
fn a_scene_that_godot_has_saved_is_up_to_date_from_any_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("project.godot", "").ok("new game --starter platformer");
    let update = "update game/out/map.tscn --project game/tilewright.toml --seed 1";
    sandbox.ok("export --project game/tilewright.toml --to godot4 -o game/out");
    sandbox.ok(update).says(&["props.tscn is written"]);
    let saved = text(&sandbox, "game/out/map.tscn").replace("path=\"", "path=\"res://game/out/");
    sandbox.write("game/out/map.tscn", saved);
    let mut inside =
        sandbox.command("update map.tscn --project ../tilewright.toml --seed 1 --check");
    assert!(inside.current_dir(sandbox.path("game/out")).output().unwrap().status.success());
}

#[test]
fn what_someone_has_put_among_the_props_stays_when_they_are_dealt_anew() {
    let sandbox = Sandbox::new();
    sandbox.ok("new . --starter dungeon");
    let spawn = r#"{"id":9999,"name":"Spawn","point":true,"x":8,"y":8}"#;
    for (target, file, after, theirs) in [
        ("tiled", "map.tmx", "<object ", r#"<object id="9999" name="Spawn" x="8" y="8"/>"#.into()),
        ("tiled-json", "map.tmj", r#""objects""#, format!("{spawn},")),
        (
            "godot4",
            "map.tscn",
            r#"[node name="Prop2""#,
            "[node name=\"Spawn\" type=\"Marker2D\" parent=\"rooms props\"]\n\n".into(),
        ),
    ] {
        sandbox.ok(&format!("export --to {target} -o {target}"));
        let (path, mut level) =
            (format!("{target}/{file}"), text(&sandbox, &format!("{target}/{file}")));
        let at = level.find(after).unwrap();
        level.insert_str(
            at + if file == "map.tmj" { level[at..].find('[').unwrap() + 1 } else { 0 },
            &theirs,
        );
        sandbox.write(&path, level);
        sandbox.ok(&format!("update {path} {PROJECT} --check"));
        sandbox.ok(&format!("update {path} {PROJECT} --seed 1"));
        sandbox.ok(&format!("update {path} {PROJECT} --seed 1 --check"));
        assert!(text(&sandbox, &path).contains(theirs.trim_end_matches([',', '\n'])), "{target}");
    }
}

#[test]
fn a_mistyped_sheet_and_art_that_is_not_the_exports_are_warned_of() {
    let sandbox = Sandbox::with_demo();
    sandbox.ok("export --to tiled -o tiles");
    let update = sandbox.ok("update tiles/map.tmx --sheet grass=wall.png --sheet snad=sand.png");
    update.says(&["\"snad\"", "sand", "tiles/tileset.tsx was exported with"]);
    assert_eq!(sandbox.run("update tiles/map.tmx --seed 3").code, Some(2));
}
