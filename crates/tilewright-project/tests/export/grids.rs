//! Exports of diamonds and hexes. The expected numbers are worked out from each editor's geometry.

use serde_json::{Value, json};
use tilewright_art::Image;
use tilewright_project::{
    Loader, Project,
    export::{Collision, Exporter, Target},
};

use crate::{Folder, assert_says};

/// One solid material on cells of 16x8, whose tiles are `headroom` pixels taller.
fn project(grid: &str, headroom: u32, map: &str) -> Project {
    let (layout, side) = if grid.starts_with("hex") { ("hex-64", 8) } else { ("cr31-7x7", 7) };
    let toml = format!(
        "grid = '{grid}'\ncell = [16, 8]\n[[layer]]\nmap = 'level.txt'\n[[material]]\nname = 'rock'
        symbols = ['#']\nsheet = 'rock.png'\nlayout = '{layout}'\noffset = [0, 0]\nsolid = true"
    );
    let mut sheet = Image::new(16 * side, (8 + headroom) * side).unwrap();
    sheet.pixels_mut().fill([90, 90, 90, 255]);
    let mut files = |path: &str| match path {
        "rock.png" => Ok(sheet.to_png().unwrap()),
        _ => Ok(if path == "level.txt" { map } else { &toml }.as_bytes().to_vec()),
    };
    Loader::new().project("tilewright.toml").load(&mut files).unwrap()
}

fn export(target: Target, grid: &str, headroom: u32, map: &str) -> Folder {
    Folder::of(Exporter::new(target), &project(grid, headroom, map))
}

fn rectangle(object: &Value) -> Value {
    json!(["x", "y", "width", "height"].map(|key| &object[key]))
}

#[test]
fn targets_of_squares_alone_refuse_by_name() {
    for (target, grid) in [(Target::Ldtk, "isometric"), (Target::Godot3, "hex-flat")] {
        let refusal = Folder::default().export(Exporter::new(target), &project(grid, 0, "#"));
        assert_says(refusal.unwrap_err(), &[grid, &target.to_string(), "godot4"]);
    }
}

#[test]
fn a_box_is_the_cell_at_the_foot_of_tall_art() {
    let tiles = export(Target::Json, "isometric", 6, "#").json("tileset.json");
    assert_eq!(tiles["tiles"][0]["collision"], json!([[[8, 6], [16, 10], [8, 14], [0, 10]]]));
    assert_eq!(tiles["grid"]["tileOffset"], json!([0, -6]));

    // Tiled measures along a diamond's sides, each of which is as long as the cell is high.
    let tiles = export(Target::TiledJson, "isometric", 6, "#").json("tileset.tsj");
    assert_eq!(tiles["grid"], json!({ "orientation": "isometric", "width": 16, "height": 8 }));
    assert_eq!(rectangle(&tiles["tiles"][0]["objectgroup"]["objects"][0]), json!([0, 0, 8, 8]));

    assert_says(
        export(Target::Godot4, "hex-pointy", 6, "#").text("tileset.tres"),
        &["texture_origin = Vector2i(0, 3)", "(0, -4, 8, -2, 8, 2, 0, 4, -8, 2, -8, -2)"],
    );
}

#[test]
fn outlines_follow_the_grid() {
    let outlined = |target, grid| {
        let exporter = Exporter::new(target).collision(Collision::Outline);
        Folder::of(exporter, &project(grid, 0, "...\n.##"))
    };
    let map = outlined(Target::TiledJson, "isometric").json("map.tmj");
    assert_eq!(rectangle(&map["layers"][1]["objects"][0]), json!([8, 8, 16, 8]));

    let map = outlined(Target::Json, "hex-pointy").json("map.json");
    let ring = map["layers"][0]["outlines"][0]["outer"].as_array().unwrap();
    assert_eq!(ring.len(), 10);
    assert!(
        [[24, 8], [32, 6], [40, 12], [56, 12]].iter().all(|point| ring.contains(&json!(point)))
    );
}

#[test]
fn tiled_keeps_the_mask_of_each_hex() {
    let folder = export(Target::TiledJson, "hex-pointy", 0, "##\n#.");
    let (tiles, map) = (folder.json("tileset.tsj"), folder.json("map.tmj"));
    let mask = |cell: usize| {
        let id = map["layers"][0]["data"][cell].as_u64().unwrap() - 1;
        let tile = tiles["tiles"].as_array().unwrap().iter().find(|tile| tile["id"] == id);
        tile.unwrap()["properties"][0].clone()
    };
    let wanted = [2 + 4, 8 + 16, 1 + 32];
    assert_eq!(
        [0, 1, 2].map(mask),
        wanted.map(|it| json!({ "name": "mask", "type": "int", "value": it }))
    );
}

#[test]
fn a_painted_map_outlives_taller_art_but_not_another_grid() {
    for (target, map) in [(Target::Tiled, "map.tmx"), (Target::Godot4, "map.tscn")] {
        let mut folder = export(target, "hex-pointy", 0, "#");
        folder.edit(map);
        let painted = folder.0[map].clone();
        folder.export(Exporter::new(target), &project("hex-pointy", 4, "#")).unwrap();
        assert_eq!(folder.0[map], painted);
        let refusal = folder.export(Exporter::new(target), &project("hex-flat", 4, "#"));
        assert_says(refusal.unwrap_err(), &[map, "hex-pointy", "hex-flat"]);
    }
}
