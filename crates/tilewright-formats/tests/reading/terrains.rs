//! Tile sets over one picture of 2x2 tiles, 16 to a row. A pixel's red is its tile's number, and
//! its green is its place in the tile.

use tilewright::{BlobMask, Shape, Vertex};
use tilewright_art::{Image, Matching, Sheet};
use tilewright_formats::terrains::{Terrain, Terrains};

use super::*;

fn files(path: &str) -> io::Result<Vec<u8>> {
    let pixel = |at: u8| [at / 64 * 16 + at % 32 / 2, at / 32 % 2 * 2 + at % 2, 0, 255];
    let picture = Image::from_rgba((0..=255).flat_map(pixel).collect(), 32, 8).unwrap();
    (path == "art/tiles.png")
        .then(|| picture.to_png().unwrap())
        .ok_or(io::ErrorKind::NotFound.into())
}

fn open(name: &str, text: &str) -> Terrains {
    Terrains::read(name, text, &mut files).unwrap_or_else(|error| panic!("{error}"))
}

/// A Tiled set of these colours. Each tile's marks are eight digits.
fn tiled(kind: &str, colours: &[&str], marks: &[&str], more: &str) -> Terrains {
    let colours: String =
        colours.iter().map(|name| format!("<wangcolor name=\"{name}\"/>")).collect();
    let tile = |(id, marks): (usize, &&str)| {
        let marks = Vec::from_iter(marks.chars().map(String::from)).join(",");
        format!("<wangtile tileid=\"{id}\" wangid=\"{marks}\"/>")
    };
    let tiles: String = marks.iter().enumerate().map(tile).collect();
    let text = format!(
        r#"<tileset tilewidth="2" tileheight="2" columns="16"><image source="tiles.png"/>{more}
        <wangsets><wangset name="set" type="{kind}">{colours}{tiles}</wangset></wangsets></tileset>"#
    );
    open("art/set.tsx", &text)
}

/// The tile's number and its place that show in a shape's top left pixel, in each frame.
type Shown = Vec<(u8, u8)>;

/// What may show for `shape`, and how many times in 100.
fn odds(terrain: &Terrain, shape: Shape) -> Vec<(Shown, u32)> {
    let mut all: Vec<(Shown, f64)> = Vec::new();
    for sheet in terrain
        .sheets(&mut files)
        .unwrap()
        .iter()
        .filter(|it| shape.is_fill() || !it.is_fill_only())
    {
        let read = Sheet::read(sheet.source(), sheet.options()).unwrap();
        let pixels = read
            .frames()
            .iter()
            .map(|set| set.tile(shape).or(set.tile(Shape::Single)).unwrap().pixels()[0]);
        let shown: Shown = pixels.map(|[tile, place, ..]| (tile, place)).collect();
        match all.iter_mut().find(|it| it.0 == shown) {
            Some(same) => same.1 += sheet.weight(),
            None => all.push((shown, sheet.weight())),
        }
    }
    let total: f64 = all.iter().map(|it| it.1).sum();
    all.into_iter()
        .map(|(shown, weight)| (shown, (100.0 * weight / total).round() as u32))
        .collect()
}

fn blob(mask: u8) -> Shape {
    Shape::Blob(BlobMask::new(mask).unwrap().tile())
}

fn still(tile: u8, place: u8, odds: u32) -> (Shown, u32) {
    (vec![(tile, place)], odds)
}

#[test]
fn each_tile_shows_as_often_as_the_editor_picks_it() {
    let marks =
        ["11111111", "11111111", "11111111", "00111110", "00111110", "11111000", "11111000"];
    let more = r#"<tile id="1" probability="0.25"/><tile id="2" probability="0"/><tile id="4" probability="3"/>"#;
    let terrains = tiled("mixed", &["rock"], &marks, more);
    let rock = terrains.choose(None).unwrap();
    assert_eq!(odds(rock, blob(255)), [still(0, 0, 80), still(1, 0, 20)]);
    assert_eq!(odds(rock, blob(124)), [still(3, 0, 25), still(4, 0, 75)]);
    assert_eq!(odds(rock, blob(31)), [still(5, 0, 50), still(6, 0, 50)]);
}

#[test]
fn tiles_are_flipped_only_as_the_set_allows() {
    let pipe = |flips: &str, mask| {
        let terrains = tiled(
            "edge",
            &["pipe"],
            &["00100000", "00100010"],
            &format!("<transformations {flips}/>"),
        );
        odds(terrains.choose(None).unwrap(), blob(mask))
    };
    assert_eq!(pipe(r#"hflip="1""#, 64), [still(0, 1, 100)]);
    assert_eq!(pipe(r#"hflip="1""#, 68), [still(1, 0, 50), still(1, 1, 50)]);
    assert_eq!(pipe(r#"hflip="1" preferuntransformed="1""#, 68), [still(1, 0, 100)]);
    // A quarter turn clockwise takes east to south, and the bottom left pixel to the top left.
    assert_eq!(pipe(r#"rotate="1""#, 16), [still(0, 2, 100)]);
    assert_eq!(pipe("", 64), [still(1, 0, 100)]);
}

#[test]
fn terrains_lie_over_the_ground_that_they_are_drawn_against() {
    let marks =
        ["01010101", "02020202", "03030303", "01020202", "02010101", "03020202", "02030303"];
    let terrains = tiled("corner", &["Grass", "Sand", "Deep water"], &marks, "");
    let found = terrains.iter().map(|it| (it.name(), it.matching(), it.over()));
    let corners = Some(Matching::Corners);
    let wanted = [
        ("Grass", corners, Some("Sand")),
        ("Sand", None, None),
        ("Deep water", corners, Some("Sand")),
    ];
    assert_eq!(Vec::from_iter(found), wanted);
    let north_east = Shape::Dual(Vertex::new(1).unwrap());
    assert_eq!(odds(terrains.find("deep_water").unwrap(), north_east), [still(5, 0, 100)]);
    let error = terrains.choose(None).unwrap_err().to_string();
    assert_says(&error, &["art/set.tsx", "3 terrains", r#""Grass", "Sand", "Deep water""#]);
}

#[test]
fn godot_brings_alternatives_and_frames() {
    let text = r#"[gd_resource type="TileSet" format=3]
[ext_resource type="Texture2D" path="res://moved/tiles.png" id="1"]
[sub_resource type="TileSetAtlasSource" id="a"]
texture = ExtResource("1")
margins = Vector2i(2, 0)
separation = Vector2i(2, 0)
texture_region_size = Vector2i(2, 2)
1:0/animation_columns = 1
1:0/animation_speed = 2.0
1:0/animation_frame_0/duration = 0.5
1:0/animation_frame_1/duration = 1.0
1:0/0/terrain_set = 0
1:0/0/terrain = 0
1:0/0/terrains_peering_bit/right_side = 0
1:0/1/flip_h = true
1:0/1/terrain_set = 0
1:0/1/terrain = 0
1:0/1/terrains_peering_bit/left_side = 0
[resource]
tile_size = Vector2i(2, 2)
terrain_set_0/mode = 2
terrain_set_0/terrain_0/name = "river"
sources/0 = SubResource("a")"#;
    let terrains = open("art/set.tres", text);
    let river = terrains.choose(Some("river")).unwrap();
    assert_eq!(odds(river, blob(4)), [(vec![(3, 0), (19, 0)], 100)]);
    assert_eq!(odds(river, blob(64)), [(vec![(3, 1), (19, 1)], 100)]);
    assert_eq!(river.sheets(&mut files).unwrap()[0].source().durations(), [250, 500]);
}

#[test]
fn ldtk_rules_are_tried_in_order_with_their_chances_and_flips() {
    let text = r#"{"defs": {
      "tilesets": [{"uid": 1, "relPath": "tiles.png", "pxWid": 32, "pxHei": 8, "tileGridSize": 2}],
      "layers": [{"uid": 2, "identifier": "Cells", "__type": "IntGrid", "gridSize": 2, "tilesetDefUid": 1,
        "intGridValues": [{"value": 1, "identifier": "walls"}, {"value": 2, "identifier": "air"}],
        "autoRuleGroups": [{"uid": 3, "name": "Brick", "rules": [
          {"size": 3, "pattern": [0,0,0, -1,1,0, 0,0,0], "flipX": true, "breakOnMatch": true, "tileRectsIds": [[7]]},
          {"size": 1, "pattern": [1], "chance": 0.1, "breakOnMatch": true, "tileRectsIds": [[8]]},
          {"size": 1, "pattern": [1], "breakOnMatch": true, "tileRectsIds": [[9], [10], [10]]}]}]}]}}"#;
    let terrains = open("art/world.ldtk", text);
    assert_eq!(terrains.iter().len(), 1);
    for name in ["Brick", "walls", "1"] {
        let brick = terrains.find(name).unwrap();
        assert_eq!(odds(brick, blob(31)), [still(7, 0, 100)]);
        assert_eq!(odds(brick, blob(241)), [still(7, 1, 100)]);
        assert_eq!(odds(brick, blob(255)), [still(9, 0, 30), still(10, 0, 60), still(8, 0, 10)]);
    }
}

#[test]
fn a_set_with_no_marks_or_no_picture_says_so() {
    let error = Terrains::read("a.tsx", "<tileset/>", &mut NoFiles).unwrap_err();
    assert_says(&error.to_string(), &["a.tsx", "no terrain", "its picture"]);
    let terrains = tiled("edge", &["pipe"], &["00100000"], "");
    let error = terrains.choose(None).unwrap().sheets(&mut NoFiles).unwrap_err();
    assert_says(&error.to_string(), &["art/set.tsx", "art/tiles.png", "cannot be read"]);
}
