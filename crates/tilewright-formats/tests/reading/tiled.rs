use std::io::Write;

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{
    Compression,
    write::{GzEncoder, ZlibEncoder},
};
use tilewright::LayerStyle;
use tilewright_formats::{ErrorKind, Files, Legend, MapLayer, MapReader, NoFiles};

use crate::{assert_says, beside, cells, guess, read, refusal};

const TILES: &str = r#"
  <tile id="0"><properties><property name="material" value="a&amp;b"/></properties></tile>
  <wangsets><wangset name="s"><wangcolor name="sand"/><wangcolor name="grass"/>
    <wangtile tileid="0" wangid="1,1,1,1,1,1,1,1"/><wangtile tileid="1" wangid="0,1,0,2,0,2,0,0"/>
  </wangset></wangsets>"#;
/// A tile with a property, a flipped one with terrain, a plain one, and none.
const GIDS: [u32; 4] = [1, 0xf000_0002, 6, 0];
const CELLS: &str = "a&b grass / 5 _";

fn map(body: &str) -> String {
    format!(
        r#"<map width="2" height="2" tilewidth="8" tileheight="8"><tileset firstgid="1">{TILES}</tileset>{body}</map>"#
    )
}

fn layer(attributes: &str, gids: &str) -> String {
    format!(
        r#"<layer {attributes} width="2" height="2"><data encoding="csv">{gids}</data></layer>"#
    )
}

fn packed(compression: &str, gids: &[u32]) -> String {
    let bytes: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let mut out = Vec::new();
    match compression {
        "zlib" => ZlibEncoder::new(&mut out, Compression::fast()).write_all(&bytes).unwrap(),
        "gzip" => GzEncoder::new(&mut out, Compression::fast()).write_all(&bytes).unwrap(),
        "zstd" => ruzstd::encoding::compress(
            &*bytes,
            &mut out,
            ruzstd::encoding::CompressionLevel::Fastest,
        ),
        _ => out = bytes,
    }
    let text = STANDARD.encode(out);
    format!(
        "<layer width='2' height='2'><data encoding='base64' compression='{compression}'>\n {text}\n</data></layer>"
    )
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let elements =
        GIDS.map(|gid| if gid == 0 { "<tile/>".into() } else { format!("<tile gid='{gid}'/>") });
    let mut layers =
        ["", "zlib", "gzip", "zstd"].map(|compression| packed(compression, &GIDS)).to_vec();
    layers.push(layer("", &GIDS.map(|gid| gid.to_string()).join(",\n")));
    layers.push(format!("<layer width='2' height='2'><data>{}</data></layer>", elements.concat()));
    for layer in layers {
        assert_eq!(cells(read("a.TMX", map(&layer))), CELLS, "{layer}");
    }
}

#[test]
fn a_json_map_finds_its_tileset_beside_it() {
    let json = r#"{"width":2,"height":2,"tilesets":[{"firstgid":1,"source":"..\\t.tsx"}],"layers":[
        {"type":"objectgroup"},{"type":"group","layers":[
        {"type":"tilelayer","width":2,"height":2,"data":[1,4026531842,6,0]}]}]}"#;
    let tileset = format!("<tileset>{TILES}</tileset>");
    assert_eq!(
        cells(guess().read("maps/a.json", json, &mut beside("maps/../t.tsx", &tileset))),
        CELLS
    );
    assert_says(&refusal("maps/a.tmj", json), &["maps/a.tmj", "tileset \"maps/../t.tsx\""]);
    let broken =
        guess().read("a.tmj", json, &mut beside("../t.tsx", "<tileset>\n<tile id='x'/></tileset>"));
    assert_says(&broken.unwrap_err().to_string(), &["../t.tsx, line 2, column 1", "id=\"x\""]);
}

fn infinite(chunks: [(i32, i32); 2]) -> String {
    let chunks =
        chunks.map(|(x, y)| format!("<chunk x='{x}' y='{y}' width='2' height='1'>3,4</chunk>"));
    map(&format!("<layer><data encoding='csv'>{}</data></layer>", chunks.concat()))
}

#[test]
fn chunks_give_the_bounds() {
    let map = read("a.tmx", infinite([(-2, -1), (0, 0)]));
    assert_eq!(map.as_ref().unwrap().layers()[0].origin(), (-2, -1));
    assert_eq!(cells(map), "2 3 _ _ / _ _ 2 3");
}

#[test]
fn layers_are_chosen_by_name_group_or_path() {
    let inner = layer("name='b'", "4,0,0,0") + &layer("name='c' visible='0'", "5,0,0,0");
    let file = map(&format!("{}<group name='g'>{inner}</group>", layer("name='a'", "3,0,0,0")));
    let all = read("a.tmx", &*file).unwrap();
    assert_eq!(all.layers().iter().map(MapLayer::name).collect::<Vec<_>>(), ["a", "b"]);
    assert_eq!(all.notes(), ["hidden layers are left out: \"c\""]);
    assert_says(&all.only_layer().unwrap_err().to_string(), &["`layer`: \"a\", \"b\""]);
    let choose = |name| guess().layer(name).read("a.tmx", &*file, &mut NoFiles);
    for (name, first) in [("a", 2), ("g", 3), ("g/b", 3), ("c", 4)] {
        assert_eq!(cells(choose(name)), format!("{first} _ / _ _"));
    }
    assert_says(&choose("z").unwrap_err().to_string(), &["\"z\"", "\"a\", \"g\", \"b\", \"c\""]);
}

#[test]
fn an_unknown_orientation_is_refused_by_name() {
    let file = map("").replace("<map", "<map orientation='oblique'");
    assert_says(&refusal("a.tmx", file), &["oblique"]);
}

#[test]
fn damage_is_named() {
    assert_says(&refusal("a.tmx", map(&layer("name='a'", "1,1,1"))), &["layer \"a\"", "holds 3"]);
    assert_says(&refusal("a.tmx", map(&layer("", "1,1,x,1"))), &["cell 0,1", "\"x\""]);
    assert_says(&refusal("a.tmx", map(&packed("zlib", &[0; 1 << 20]))), &["2x2", "holds more"]);
    assert_says(&refusal("a.tmx", map(&packed("lz4", &GIDS))), &["lz4"]);
    assert_says(&refusal("a.tmx", "<map width='1'>\n<layer>"), &["line 2", "ends too soon"]);
    assert_says(&refusal("a.tmx", "<tileset/>"), &["not a Tiled map"]);
}

#[test]
fn limits_hold() {
    let nested_json = r#"{"type":"group","layers":["#.repeat(9999);
    for file in [
        infinite([(0, 0), (1_000_000_000, 0)]),
        infinite([(i32::MIN, 0), (i32::MAX, 0)]),
        map(&layer("", "1").replace("\"2\"", "\"4000000000\"")),
        map(&"<group>".repeat(9999)),
        format!(r#"{{"tilesets":[],"layers":[{nested_json}"#),
    ] {
        assert_eq!(read("-", file).unwrap_err().kind(), ErrorKind::TooLarge);
    }
    assert_says(
        &refusal("a.tmx", map(&layer("", "1").replace("\"2\"", "\"32768\""))),
        &["holds 1"],
    );
}

#[test]
fn a_chosen_layer_lies_where_it_does_in_the_whole_map() {
    let layer = |name, x| {
        format!(
            "<layer name='{name}'><data encoding='csv'><chunk x='{x}' y='0' width='2' height='1'>3,4</chunk></data></layer>"
        )
    };
    let choose = |far| {
        guess().layer("b").read("a.tmx", map(&(layer("a", far) + &layer("b", 0))), &mut NoFiles)
    };
    assert_eq!(cells(choose(-2)), "_ _ 2 3");
    assert_eq!(cells(choose(-1_000_000)), "2 3");
}

#[test]
fn offsets_add_up_and_opacities_multiply_down_the_groups() {
    let inner = layer("offsetx='5' offsety='-1' opacity='0.5'", "3,0,0,0");
    let xml = map(&format!("<group offsetx='6' offsety='-2' opacity='0.8'>{inner}</group>"));
    let json = r#"{"width":2,"height":2,"tilewidth":8,"tileheight":8,"tilesets":[{"firstgid":1}],"layers":[
        {"type":"group","offsetx":6,"offsety":-2,"opacity":0.8,"layers":[{"type":"tilelayer",
        "offsetx":5,"offsety":-1,"opacity":0.5,"width":2,"height":2,"data":[3,0,0,0]}]}]}"#;
    for map in [read("a.tmx", xml), read("a.tmj", json)].map(Result::unwrap) {
        assert_eq!(map.layers()[0].origin(), (1, 0));
        assert_eq!(map.layers()[0].style(), LayerStyle::default().offset(3, -3).opacity(102));
    }
}

#[test]
fn layers_of_one_name_each_have_a_label() {
    let file = map(&(layer("name='a'", "3,0,0,0") + &layer("name='a'", "4,0,0,0")));
    let error = read("a.tmx", &*file).unwrap().only_layer().unwrap_err();
    let labels = error.layers().unwrap();
    assert_eq!(labels, ["a#1", "a#2"]);
    let choose = |label: &String| cells(guess().layer(label).read("a.tmx", &*file, &mut NoFiles));
    assert_eq!(Vec::from_iter(labels.iter().map(choose)), ["2 _ / _ _", "3 _ / _ _"]);
}

fn with_tilesets(tilesets: &str, gids: &str) -> String {
    format!("<map width='2' height='2'>{tilesets}{}</map>", layer("", gids))
}

#[test]
fn terrains_of_one_name_are_joined_aloud_and_can_be_parted() {
    let tileset = |name, gid| format!("<tileset name='{name}' firstgid='{gid}'>{TILES}</tileset>");
    let file = with_tilesets(&(tileset("desert", 1) + &tileset("snow", 5)), "2,6,0,0");
    let joined = read("a.tmx", &*file).unwrap();
    assert_says(&joined.notes().concat(), &["\"desert\" and \"snow\"", "\"snow/grass\""]);
    assert_eq!(cells(Ok(joined)), "grass grass / _ _");
    let parted =
        MapReader::new(Legend::guess().claim("snow/grass", 1)).read("a.tmx", file, &mut NoFiles);
    assert_eq!(cells(parted), "grass snow/grass / _ _");
}

#[test]
fn a_tileset_that_is_not_needed_may_be_missing() {
    let file =
        |source| with_tilesets(&format!("<tileset firstgid='1' source='{source}'/>"), "1,2,0,0");
    assert_says(&refusal("a.tmx", file("walls.tsx")), &["walls.tsx", "merge"]);
    for (legend, source, ids) in [
        (Legend::guess().merge(), "walls.tsx", [1, 1, 0, 0]),
        (Legend::guess(), ":/automap-tiles.tsx", [1, 2, 0, 0]),
    ] {
        let map = MapReader::new(legend).read("a.tmx", file(source), &mut NoFiles).unwrap();
        assert_eq!(map.layers()[0].grid().as_slice(), ids);
        assert_says(&map.warning_messages()[0].to_string(), &[source]);
    }
}

#[test]
fn too_many_unmarked_tiles_become_one_material() {
    let gids = Vec::from_iter((1..=300).rev().map(|gid| gid.to_string())).join(",");
    let file =
        map(&format!("<layer width='300' height='1'><data encoding='csv'>{gids}</data></layer>"));
    let map = read("a.tmx", file).unwrap();
    assert_says(&map.notes().concat(), &["`unmarked`"]);
    assert_eq!(cells(Ok(map)), "unmarked ".repeat(298) + "grass a&b");
}

#[test]
fn a_bad_wangid_is_named() {
    for bad in ["3,3,3,3,3,3,3,3", "1,1,1", "0xZ"] {
        let file = map(&layer("", "1,1,1,1")).replace("0,1,0,2,0,2,0,0", bad);
        assert_says(&refusal("a.tmx", file), &["tile 1", "`wangid`"]);
    }
}

#[test]
fn marks_from_before_tiled_1_5_are_read() {
    let wang =
        "<wangsets><wangset name='s'><wangedgecolor name='road'/><wangcornercolor name='sand'/>
        <wangcornercolor name='grass'/><wangtile tileid='0' wangid='0x20102020'/>
        <wangtile tileid='1' wangid='0x1010101'/></wangset></wangsets>";
    let corners = "<terraintypes><terrain name='road'/><terrain name='grass'/></terraintypes>
        <tile id='0' terrain='1,1,0,1'/><tile id='1' terrain='0,,,0'/>";
    for marks in [wang, corners] {
        let file = with_tilesets(&format!("<tileset firstgid='1'>{marks}</tileset>"), "1,2,0,0");
        assert_eq!(cells(read("a.tmx", file)), "grass road / _ _");
    }
}

#[test]
fn a_tile_inherits_its_material_from_its_class() {
    struct Project(&'static str);
    impl Files for Project {
        fn read(&mut self, path: &str) -> std::io::Result<Vec<u8>> {
            let types = "<objecttypes><objecttype name='Wall'><property name='material' default='brick'/></objecttype></objecttypes>";
            Ok(if path == "maps/../types.xml" { types } else { self.0 }.into())
        }
        fn siblings(&mut self, path: &str) -> Vec<String> {
            (path.matches("..").count() == 1)
                .then(|| "game.tiled-project".into())
                .into_iter()
                .collect()
        }
    }
    let tileset = "<tileset firstgid='1'><tile id='0' type='Wall'/><tile id='1' class='Wall'>
        <properties><property name='material' value='glass'/></properties></tile><tile id='2' type='Door'/></tileset>";
    for project in [
        r#"{"propertyTypes":[{"name":"Wall","type":"class","members":[{"name":"material","value":"brick"}]}]}"#,
        r#"{"objectTypesFile":"types.xml"}"#,
    ] {
        let map =
            guess().read("maps/a.tmx", with_tilesets(tileset, "1,2,3,0"), &mut Project(project));
        assert_eq!(cells(map), "brick glass / 2 _");
    }
}
