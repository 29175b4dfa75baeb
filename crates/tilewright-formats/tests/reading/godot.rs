use std::{collections::BTreeSet, io};

use base64::{Engine, engine::general_purpose::STANDARD};
use tilewright_formats::{Files, update::Updater};

use super::*;

/// A row of pipe: its west end, its middle and its east end. Then a door, with no marks.
const ATLAS: &str = r#"[sub_resource type="TileSetAtlasSource" id="a"]
0:0/0 = 0
0:0/0/terrain_set = 0
0:0/0/terrain = 0
0:0/0/terrains_peering_bit/right_side = 0
1:0/0 = 0
1:0/0/terrain_set = 0
1:0/0/terrain = 0
1:0/0/terrains_peering_bit/right_side = 0
1:0/0/terrains_peering_bit/left_side = 0
2:0/0 = 0
2:0/0/terrain_set = 0
2:0/0/terrain = 0
2:0/0/terrains_peering_bit/left_side = 0
3:0/0 = 0
"#;
const KEYS: &str = r#"terrain_set_0/mode = 2
terrain_set_0/terrain_0/name = "pipe"
sources/4 = SubResource("a")
"#;

/// Files by path, in folders that can be listed.
struct Tree(Vec<(&'static str, String)>);

impl Files for Tree {
    fn read(&mut self, path: &str) -> io::Result<Vec<u8>> {
        let file = self.0.iter().find(|(name, _)| *name == path);
        Ok(file.ok_or(io::ErrorKind::NotFound)?.1.clone().into())
    }

    fn siblings(&mut self, path: &str) -> Vec<String> {
        let folder = &path[..path.rfind('/').map_or(0, |at| at + 1)];
        let inside =
            self.0.iter().filter_map(|(name, _)| name.strip_prefix(folder)?.split('/').next());
        BTreeSet::from_iter(inside).into_iter().map(String::from).collect()
    }
}

const LEVEL: &str = "game/levels/one.tscn";

/// A project with a level, a tile set, and a scene whose layer `Pipes` has two cells.
fn project(level: &str) -> Tree {
    let tiles = format!(
        "[gd_resource type=\"TileSet\" format=3 uid=\"uid://t\"]\n{ATLAS}[resource]\n{KEYS}"
    );
    let base = format!(
        "[gd_scene format=3]\n{}[node name=\"Base\" type=\"Node2D\"]\nposition = Vector2(32, 0)\n{}",
        uses("TileSet", "path=\"res://art/pipes.tres\""),
        layer("Pipes", &[(0, 0, 1), (1, 0, 1)])
    );
    let files = [
        ("game/project.godot", String::new()),
        ("game/art/pipes.tres", tiles),
        ("game/base.tscn", base),
    ];
    Tree(files.into_iter().chain([(LEVEL, level.to_owned())]).collect())
}

fn uses(class: &str, place: &str) -> String {
    format!("[ext_resource type=\"{class}\" {place} id=\"1\"]\n")
}

/// Each cell is its x, its y and its column in the atlas.
fn bytes(cells: &[(i16, i16, i16)]) -> Vec<u8> {
    let numbers = cells.iter().flat_map(|&(x, y, column)| [x, y, 4, column, 0, 0]);
    [0].into_iter().chain(numbers).flat_map(i16::to_le_bytes).collect()
}

fn base64(cells: &[(i16, i16, i16)]) -> String {
    format!("tile_map_data = PackedByteArray(\"{}\")", STANDARD.encode(bytes(cells)))
}

fn decimal(cells: &[(i16, i16, i16)]) -> String {
    format!(
        "tile_map_data = PackedByteArray({})",
        format!("{:?}", bytes(cells)).trim_matches(['[', ']'])
    )
}

fn layer(name: &str, cells: &[(i16, i16, i16)]) -> String {
    let head = format!("[node name=\"{name}\" type=\"TileMapLayer\" parent=\".\"]");
    format!("{head}\n{}\ntile_set = ExtResource(\"1\")\n", base64(cells))
}

fn scene(place: &str, layers: &str) -> String {
    format!(
        "[gd_scene format=4]\n{}[node name=\"Level\" type=\"Node2D\"]\n{layers}",
        uses("TileSet", place)
    )
}

fn read_level(reader: MapReader, level: &str) -> Result<MapFile, Error> {
    reader.read(LEVEL, level, &mut project(level))
}

/// The level after an update, if it changes, and the warnings.
fn updated(level: &str) -> (Option<String>, String) {
    let update = Updater::new().update(LEVEL, &mut project(level)).unwrap();
    assert!(update.files().all(|(path, _)| path == LEVEL));
    let text = update.files().next().map(|(_, bytes)| String::from_utf8(bytes.into()).unwrap());
    (text, update.warnings().iter().map(ToString::to_string).collect())
}

const TILES: &str = "path=\"res://art/pipes.tres\"";

#[test]
fn a_tile_set_is_found_by_any_kind_of_reference() {
    let moved = "uid=\"uid://t\" path=\"res://old/place.tres\"";
    for place in [TILES, "path=\"uid://t\"", moved] {
        let map =
            read_level(guess(), &scene(place, &layer("A", &[(-1, 5, 0), (1, 6, 3)]))).unwrap();
        assert_eq!(map.layers()[0].origin(), (-1, 5));
        assert_eq!(cells(Ok(map)), "pipe _ _ / _ _ 4:3:0");
    }
    let lost = read_level(guess(), &scene("path=\"res://gone.tres\"", &layer("A", &[(0, 0, 0)])));
    assert_says(&lost.unwrap_err().to_string(), &[LEVEL, "res://gone.tres", "cannot be read"]);
}

#[test]
fn hidden_layers_are_left_out_unless_they_are_chosen() {
    let level =
        scene(TILES, &(layer("A", &[(0, 0, 0)]) + &layer("B", &[(0, 0, 3)]) + "visible = false\n"));
    assert_eq!(cells(read_level(guess(), &level)), "pipe");
    assert_eq!(cells(read_level(guess().layer("Level/B"), &level)), "4:3:0");
    assert_eq!(read_level(guess().layer("C"), &level).unwrap_err().layers().unwrap(), ["A", "B"]);
}

#[test]
fn an_update_changes_only_cells_in_either_spelling_with_a_built_in_tile_set() {
    for (spell, newline) in [(base64 as fn(&[_]) -> String, "\n"), (decimal, "\r\n")] {
        let level = |cells: &[_]| {
            let text = format!(
                "\u{feff}[gd_scene format=3] ; mine\n{ATLAS}[sub_resource type=\"TileSet\" id=\"t\"]\n{KEYS}\
                 [node name=\"Pipes\" type=\"TileMapLayer\"]\n{}\ntile_set = SubResource(\"t\")\n\
                 metadata/note = \"tile_map_data = PackedByteArray()\"",
                spell(cells)
            );
            text.replace('\n', newline)
        };
        let right = level(&[(1, -2, 2), (-1, -2, 0), (0, -2, 1), (9, 9, 3), (-9, -9, 3)]);
        let rough = level(&[(1, -2, 1), (-1, -2, 1), (0, -2, 1), (9, 9, 3), (-9, -9, 3)]);
        assert_eq!(updated(&rough).0.as_ref(), Some(&right));
        assert_eq!(updated(&right).0, None);
    }
}

#[test]
fn a_layer_of_another_scene_is_mended_only_where_its_cells_lie() {
    let head = format!("[gd_scene format=3]\n{}", uses("PackedScene", "path=\"res://base.tscn\""));
    let inherited = format!("{head}[node name=\"Level\" instance=ExtResource(\"1\")]\n");
    let instanced = format!(
        "{head}[node name=\"Level\" type=\"Node\"]\n[node name=\"Room\" parent=\".\" instance=ExtResource(\"1\")]\n"
    );
    for (plain, parent) in [(inherited, "."), (instanced, "Room")] {
        let map = read_level(guess(), &plain).unwrap();
        assert_eq!(map.layers()[0].origin(), (2, 0));
        assert_eq!(cells(Ok(map)), "pipe pipe");
        let (text, warnings) = updated(&plain);
        assert_eq!(text, None);
        assert_says(&warnings, &["its cells lie in game/base.tscn"]);

        let level = |cells: &[_]| {
            format!("{plain}[node name=\"Pipes\" parent=\"{parent}\"]\n{}\n", base64(cells))
        };
        let (rough, right) = ([(0, 0, 1), (1, 0, 1), (2, 0, 1)], [(0, 0, 0), (1, 0, 1), (2, 0, 2)]);
        assert_eq!(updated(&level(&rough)).0, Some(level(&right)));
    }
}

#[test]
fn a_layer_can_be_marked_to_be_left_alone() {
    let level = scene(TILES, &layer("A", &[(0, 0, 1), (1, 0, 1), (2, 0, 1)]));
    assert!(updated(&level).0.is_some());
    assert_eq!(updated(&(level + "metadata/tilewright = \"ignore\"\n")).0, None);
}

#[test]
fn what_cannot_be_read_is_named() {
    let with = |node: &str| scene(TILES, &format!("[node name=\"Old\" parent=\".\" {node}\n"));
    let endless = format!(
        "[gd_scene format=3]\n{}[node name=\"A\" instance=ExtResource(\"1\")]\n{}",
        uses("PackedScene", "path=\"one.tscn\""),
        base64(&[(0, 0, 0)])
    );
    for (level, words) in [
        (with("type=\"TileMap\"]"), &["\"Old\" is a TileMap node", "Extract TileMap layers"][..]),
        (with("]\ntile_map_data = PackedByteArray(0, 0, 1)"), &["line 5", "middle of a cell"]),
        (with("]\ntile_map_data = PackedByteArray(\"AQA=\")"), &["unknown format"]),
        (with("]\ntile_map_data = PackedByteArray(0, 0,, 1)"), &["line 5"]),
        (with("]\n<<<<<<< HEAD\n"), &["line 5"]),
        (with("]"), &["no TileMapLayer"]),
        ("[gd_scene format=2]".into(), &["Godot 3"]),
        (endless, &["instance of itself"]),
    ] {
        assert_says(&read_level(guess(), &level).unwrap_err().to_string(), words);
    }
}
