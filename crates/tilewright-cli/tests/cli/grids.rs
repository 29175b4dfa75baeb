//! Isometric and hex grids.

use std::collections::BTreeSet;

use tilewright::GridKind;
use tilewright_art::Image;
use tilewright_project::{Loader, NoFiles, Numbering, Solution, demo};

use crate::sandbox::Sandbox;

const GRIDS: [&str; 3] = ["isometric", "hex-pointy", "hex-flat"];

#[test]
fn each_grid_has_a_sound_starter_which_is_its_demo() {
    for grid in GRIDS {
        let sandbox = Sandbox::new();
        let demo = sandbox.ok(&format!("render --grid {grid}")).stdout;
        sandbox.ok(&format!("new . --grid {grid}"));
        let run = sandbox.ok("render");
        assert!(run.stdout == demo && !run.stderr.contains("warning"), "{}", run.stderr);
        sandbox.ok("check");
    }
}

#[test]
fn a_plain_map_gets_built_in_art_and_the_picture_that_tiled_would_make() {
    let sandbox = Sandbox::new();
    sandbox.write("map.txt", "#~g\n:=#\n");
    for (grid, size) in GRIDS.into_iter().zip([(80, 40), (98, 56), (80, 70)]) {
        sandbox.ok(&format!("render map.txt --grid {grid} -o out.png"));
        assert_eq!(sandbox.image("out.png").size(), size);
    }
}

#[test]
fn solve_and_explain_number_hexes_clockwise() {
    let sandbox = Sandbox::new();
    sandbox.write("pointy.txt", ".##\n###\n.##\n").write("flat.txt", ".#.\n###\n###\n");
    let solved = |arguments| sandbox.ok(arguments).text().to_owned();
    assert_eq!(solved("solve pointy.txt --grid hex-pointy"), "-1,14,28\n7,63,56\n-1,35,49\n");
    assert_eq!(
        solved("solve flat.txt --grid hex-flat --as hex-64"),
        "-1,28,-1\n14,63,56\n7,35,49\n"
    );
    assert!(solved("explain pointy.txt 0 1 --grid hex-pointy").contains("= 7; joined: NE E SE"));
    assert!(solved("explain flat.txt 1 0 --grid hex-flat").contains("= 28; joined: SE S SW"));
    assert_eq!(solved("solve flat.txt --grid isometric"), solved("solve flat.txt"));

    sandbox.fails("solve flat.txt --grid hex-flat --as godot", &["no tiles for a hex-flat map"]);
    sandbox.fails("solve flat.txt --grid hex-flat --edge wrap", &["columns"]);
}

#[test]
fn the_sample_map_shows_all_64_masks() {
    for grid in [GridKind::HexPointy, GridKind::HexFlat] {
        let loader = Loader::new().grid(grid).sheet("sand.png").sample_map(true);
        let level = loader.load_level(&mut |name: &str| demo::read_on(grid, name)).unwrap();
        let mut csv = Vec::new();
        let mut solution = Solution::new(level.layers()[0].map(), None, &Numbering::Mask).unwrap();
        solution.write_csv(&mut csv).unwrap();
        let csv = String::from_utf8(csv).unwrap();
        let masks: BTreeSet<u8> = csv.split([',', '\n']).filter_map(|it| it.parse().ok()).collect();
        assert_eq!(masks.len(), 64);
        assert_eq!(Loader::new().grid(grid).load(&mut NoFiles).unwrap().art().grid(), grid);
    }
}

#[test]
fn a_template_becomes_a_project_and_any_other_layout() {
    for (grid, whole) in GRIDS.into_iter().zip(["godot", "hex-64", "hex-64"]) {
        let sandbox = Sandbox::new();
        sandbox.ok(&format!("template --grid {grid} -o small.png"));
        sandbox.ok(&format!("convert small.png --grid {grid} --to {whole} -o whole.png"));
        let drawn = |sheet| sandbox.ok(&format!("render --grid {grid} --sheet {sheet}")).stdout;
        assert!(drawn("small.png") == drawn("whole.png"), "{grid}");
        sandbox.ok(&format!("new game --grid {grid} --from small.png"));
        sandbox.ok("render --project game/tilewright.toml");
    }
}

#[test]
fn make_projects_an_animated_square_sheet_into_diamonds() {
    let sandbox = Sandbox::with_demo();
    sandbox.ok("make --sheet water.png --frames 4 --grid isometric -o diamonds.png");
    assert_eq!(sandbox.image("diamonds.png").size(), (4 * 5 * 32, 4 * 16));
    sandbox.fails("make --sheet wall.png -o diamonds.png", &["add --grid isometric"]);
}

#[test]
fn a_hex_takes_an_override_by_its_mask() {
    let sandbox = Sandbox::new();
    sandbox.ok("new . --grid hex-pointy");
    let project = |mask: u32| {
        format!(
            "grid = 'hex-pointy'\n[[material]]\nname = 'a'\nsheet = 'sand.png'\n\
             overrides = [{{ mask = {mask}, sheet = 'grass-tufts.png' }}]\n"
        )
    };
    sandbox.write("tilewright.toml", project(2)).write("map.txt", "aa\n");
    sandbox.ok("render map.txt -o out.png");
    assert_eq!(sandbox.image("out.png").row(16)[14], sandbox.image("grass-tufts.png").row(16)[14]);
    sandbox.write("tilewright.toml", project(64));
    sandbox.fails("render map.txt", &["not one of the 64 cases"]);
}

#[test]
fn sheets_of_different_cells_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.ok("template --grid isometric -o a.png");
    sandbox.ok("template --grid isometric --tile 64x32 -o b.png");
    sandbox.write("map.txt", "ab\n");
    let arguments = "render map.txt --grid isometric --sheet a=a.png --sheet b=b.png";
    sandbox.fails(arguments, &["b.png", "its cells are 64x32, but the others are 32x16"]);
}

#[test]
fn an_exported_tile_set_is_the_same_art_again() {
    for grid in GRIDS {
        let sandbox = Sandbox::new();
        sandbox.write("map.csv", "0,0,0\n0,wall,wall\nwall,wall,0\n");
        let drawn = |art| sandbox.ok(&format!("render map.csv --grid {grid} {art}")).stdout;
        sandbox.ok(&format!("export map.csv --grid {grid} --to tiled -o tiled"));
        sandbox.ok(&format!("export map.csv --grid {grid} --to godot4 -o godot"));
        let pixels = |art| Image::from_png(&drawn(art)).unwrap().pixels().to_vec();
        for art in ["--sheet tiled/tileset.tsx", "--sheet godot/tileset.tres"] {
            assert!(pixels(art) == pixels(""), "{grid} {art}");
        }
    }
}

#[test]
fn a_tiled_set_of_hexes_starts_a_project_once_its_grid_is_known() {
    let sandbox = Sandbox::new();
    sandbox.ok("export --grid hex-flat --to tiled -o tiles");
    sandbox.fails("new none --from tiles/tileset.tsx", &["--grid hex-flat"]);
    sandbox.ok("scan tiles/tileset.tsx --grid hex-flat");
    for (name, from) in [("told", "tileset.tsx --grid hex-flat"), ("known", "map.tmx")] {
        sandbox.ok(&format!("new {name} --from tiles/{from}"));
        sandbox.ok(&format!("render --project {name}/tilewright.toml -o {name}.png"));
    }
    assert!(sandbox.image("told.png") == sandbox.image("known.png"));
    sandbox.ok("template -o square.png");
    sandbox.fails("new mixed --from tiles/map.tmx square.png", &["a project has one grid"]);
}

#[test]
fn an_offset_moves_flat_art_and_does_not_change_how_it_is_cut() {
    let sandbox = Sandbox::new();
    for (grid, layout) in [("isometric", "ascending-8x6"), ("hex-pointy", "hex-64")] {
        sandbox.write("sheet.png", demo::read_on(grid.parse().unwrap(), "sand.png").unwrap());
        let convert = format!("convert sheet.png --grid {grid} --to {layout} -o -");
        assert!(
            sandbox.ok(&convert).stdout == sandbox.ok(&format!("{convert} --offset 3,8")).stdout
        );
    }
}

#[test]
fn hexes_that_are_given_for_squares_or_without_their_cell_are_said_to_be_so() {
    let sandbox = Sandbox::new();
    sandbox.ok("template --grid hex-pointy -o island.png");
    sandbox.run("render --sheet island.png -o out.png").says(&["--grid hex-pointy"]);

    sandbox.ok("convert island.png --grid hex-pointy --to hex-64 -o all.png");
    let flat = sandbox.image("all.png");
    let (width, height) = (flat.width() / 8, flat.height() / 8);
    let mut tall = Image::new(flat.width(), 8 * (height + 12)).unwrap();
    for row in 0..8 {
        let strip = flat.crop(tilewright::Rect::new(0, row * height as i32, flat.width(), height));
        tall.paste(&strip.unwrap(), 0, row * (height as i32 + 12));
    }
    sandbox.write("tall.png", tall.to_png().unwrap());
    let render = "render --grid hex-pointy --sheet tall.png --layout hex-64 -o out.png";
    sandbox.ok(render).says(&["--cell"]);
    assert!(!sandbox.ok(&format!("{render} --cell {width}x{height}")).stderr.contains("warning"));
}
