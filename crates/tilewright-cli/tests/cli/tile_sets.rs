//! Editors' tile sets as art, and Godot's scenes as maps, by way of our own exports.

use crate::sandbox::Sandbox;

const MAP: &str = "~~~~.T\n~gg~..\n~ggg.#\nggggg.\nggggg#\nggg.##\n";

/// A project whose materials have the art that `keys` gives each.
fn project(keys: impl Fn(&str) -> String) -> String {
    let materials =
        [("water", '~'), ("grass", 'g'), ("wall", '#'), ("tree", 'T')].map(|(name, symbol)| {
            let over = if name == "grass" { "over = \"water\"\n" } else { "" };
            format!(
                "[[material]]\nname = \"{name}\"\nsymbols = [\"{symbol}\"]\n{over}{}\n",
                keys(name)
            )
        });
    format!("format = 1\n{}[[layer]]\nmap = \"small.txt\"\n", materials.concat())
}

/// With frames, whole and fill variants, a dual grid and a plain tile.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::with_demo();
    sandbox.ok("convert wall.png --to dual-grid -o dual.png");
    let keys = |name: &str| {
        match name {
        "water" => "sheet = \"water.png\"\nlayout = \"binary16\"\nframes = 4",
        "grass" => r#"sheet = "grass.png"
            variants = [{ sheet = "sand.png", weight = 0.5 }, { fill = "grass-flowers.png", weight = 2 }]"#,
        "wall" => "sheet = \"dual.png\"\nlayout = \"dual-grid\"",
        _ => "sheet = \"tree.png\"\nlayout = \"single\"",
    }.to_owned()
    };
    sandbox.write("small.txt", MAP).write("tilewright.toml", project(keys));
    sandbox
}

#[test]
fn an_exported_tile_set_draws_what_its_sheets_drew() {
    let sandbox = sandbox();
    let wanted = |frame| sandbox.ok(&format!("render --frame {frame} -o -")).stdout;
    for (target, file, frame) in [
        ("tiled", "tileset.tsx", 2),
        ("tiled-json", "tileset.tsj", 1),
        ("godot4", "tileset.tres", 3),
        ("ldtk", "project.ldtk", 0),
    ] {
        sandbox.ok(&format!("export --to {target} --extrude 1 -o {target}"));
        sandbox.write("again.toml", project(|_| format!("sheet = \"{target}/{file}\"")));
        let again = sandbox.ok(&format!("render --project again.toml --frame {frame} -o -"));
        let [again, wanted] =
            [again.stdout, wanted(frame)].map(|png| tilewright_art::Image::from_png(&png).unwrap());
        assert!(again.pixels() == wanted.pixels(), "{target}");
    }
}

#[test]
fn a_terrain_is_chosen_by_the_flag_the_key_or_the_maps_values() {
    let sandbox = sandbox();
    sandbox.ok("export --to tiled -o out");
    std::fs::remove_file(sandbox.path("tilewright.toml")).unwrap();
    sandbox.fails(
        "render --sheet out/tileset.tsx -o a.png",
        &["4 terrains", "--terrain", "\"water\", \"grass\""],
    );
    sandbox.fails(
        "render small.txt --sheet out/tileset.tsx -o a.png",
        &["no terrain is called \"~\""],
    );
    sandbox.fails("render --sheet wall.png --terrain wall -o a.png", &["--terrain", "tile set"]);

    sandbox.write("words.csv", "Water,\nWater,Water\n").write("plain.txt", "#.\n##\n");
    sandbox.write(
        "key.toml",
        "[[material]]\nname = \"#\"\nsheet = \"out/tileset.tsx\"\nterrain = \"water\"",
    );
    sandbox.ok("render plain.txt --project key.toml -o wanted.png");
    for arguments in ["words.csv", "plain.txt --terrain water"] {
        sandbox.ok(&format!("render {arguments} --sheet out/tileset.tsx -o a.png"));
        assert!(sandbox.image("a.png").pixels() == sandbox.image("wanted.png").pixels());
    }
    sandbox.ok("convert out/tileset.tsx --terrain water --to godot -o a.png");
    sandbox.ok("convert water.png --layout binary16 --frames 4 --to godot -o b.png");
    assert!(sandbox.image("a.png").pixels() == sandbox.image("b.png").pixels());
}

#[test]
fn an_exported_scene_reads_back_as_its_map() {
    let sandbox = sandbox();
    sandbox.ok("export --to godot4 -o out");
    assert_eq!(sandbox.ok("solve out/map.tscn").text(), sandbox.ok("solve small.txt").text());
}
