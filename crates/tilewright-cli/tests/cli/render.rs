use tilewright::Rect;
use tilewright_art::Image;

use crate::sandbox::Sandbox;

/// A `binary16` sheet of 2x2 tiles, whose red is `tag` and whose green is the tile's number.
pub(crate) fn numbered_sheet(tag: u8) -> Vec<u8> {
    let mut sheet = Image::new(10, 8).unwrap();
    for ((x, y), pixel) in Rect::new(0, 0, 10, 8).cells().zip(sheet.pixels_mut()) {
        *pixel = [tag, if x < 8 { (x / 2 + y / 2 * 4) as u8 } else { 16 }, 0, 255];
    }
    sheet.to_png().unwrap()
}

#[test]
fn the_built_in_demo_is_the_new_project() {
    let (bare, project) = (Sandbox::new(), Sandbox::with_demo());
    bare.ok("render -o demo.png").says(&["48x27 cells, 768x432 px", "\"#\" = wall"]);
    assert!(project.ok("render").stdout == bare.read("demo.png"));
    project.fails("new .", &["tilewright.toml", "nothing was written"]);
}

#[test]
fn each_value_gets_its_sheet_and_its_inner_corners() {
    let sandbox = Sandbox::new();
    sandbox
        .write("map.txt", "=#.\n=##\n.##\n")
        .write("a.png", numbered_sheet(1))
        .write("b=.png", numbered_sheet(2));
    sandbox.ok("render map.txt --sheet b=.png --sheet ==a.png --layout binary16 -o out.png");
    let image = sandbox.image("out.png");
    assert_eq!(
        image.row(0)[..6],
        [[1, 4, 0, 255], [1, 4, 0, 255], [2, 4, 0, 255], [2, 4, 0, 255], [0; 4], [0; 4]]
    );
    assert_eq!(image.row(2)[2..4], [[2, 7, 0, 255], [2, 16, 0, 255]]);

    sandbox.ok("render map.txt --sheet a.png --layout binary16").says(&["2 values", "--merge"]);
    sandbox.fails("render map.txt --sheet #=a.png", &["`=` has no sheet"]);
    sandbox.fails("render map.txt --sheet a.png --sheet b=.png", &["b=.png", "VALUE=FILE"]);
}

#[test]
fn regions_fit_together_exactly() {
    let sandbox = Sandbox::with_demo();
    sandbox.ok("render --scale 2 -o whole.png");
    let mut joined = Image::new(1536, 864).unwrap();
    for (column, row) in Rect::new(0, 0, 3, 3).cells() {
        sandbox.ok(&format!(
            "render --scale 2 --region {},{},16,9 -o part.png",
            column * 16,
            row * 9
        ));
        joined.paste(&sandbox.image("part.png"), column * 512, row * 288);
    }
    assert!(joined.pixels() == sandbox.image("whole.png").pixels());
    sandbox.fails("render --region 40,0,9,1", &["9x1 at 40,0", "48x27"]);
}

#[test]
fn frames_and_seeds_change_the_picture_and_threads_do_not() {
    let sandbox = Sandbox::with_demo();
    let picture = |flags| sandbox.ok(&format!("render {flags}")).stdout;
    let plain = picture("");
    assert!(plain != picture("--frame 1") && plain != picture("--seed 8"));
    assert!(plain == picture("--frame 4 --seed 7"));
    assert!(picture("--scale 3 --threads 1") == picture("--scale 3 --threads 5"));
    assert_eq!(picture("--animate").windows(4).filter(|name| name == b"fcTL").count(), 4);
}

#[test]
fn a_sheet_alone_is_shown_on_a_sample_map() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.png", numbered_sheet(1))
        .ok("render --sheet a.png --layout binary16 -o out.png")
        .says(&["sample"]);
    let tiles: std::collections::BTreeSet<u8> =
        sandbox.image("out.png").pixels().iter().map(|pixel| pixel[1]).collect();
    assert_eq!(tiles.len(), 17);
}

#[test]
fn the_atlas_has_each_tile_where_the_library_s_indices_point() {
    use tilewright::{Grid, Map, Material, Materials, Painter};

    let sandbox = Sandbox::new();
    let material = |name| {
        format!("[[material]]\nname = '{name}'\nsheet = '{name}.png'\nlayout = 'binary16'\n")
    };
    sandbox.write("a.png", numbered_sheet(1)).write("b.png", numbered_sheet(2));
    sandbox.write("tilewright.toml", material("a") + &material("b"));
    sandbox.ok("atlas --columns 5 --extrude 1 -o atlas.png").says(&["94 tiles of 2x2"]);
    sandbox.fails("atlas -o a.png", &["a.png"]);

    let materials = Materials::new(["a", "b"].map(Material::new)).unwrap();
    let map = Map::new(Grid::from_vec(vec![1, 2, 2], 3, 1).unwrap(), materials).unwrap();
    let (atlas, mut indices) = (sandbox.image("atlas.png"), [0; 3]);
    Painter::new().pass_indices(&map, 0, map.bounds(), 0, &mut indices).unwrap();
    let shown = indices.map(|it| atlas.row(u32::from(it / 5 * 4 + 1))[usize::from(it % 5 * 4 + 1)]);
    assert_eq!(shown, [[1, 0, 0, 255], [2, 2, 0, 255], [2, 8, 0, 255]]);
}
