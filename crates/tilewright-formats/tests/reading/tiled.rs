use std::io::Write;

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{
    Compression,
    write::{GzEncoder, ZlibEncoder},
};
use tilewright_formats::{ErrorKind, MapLayer, NoFiles};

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
fn what_is_not_a_square_grid_is_refused_by_name() {
    for orientation in ["hexagonal", "isometric", "staggered"] {
        let file = map("").replace("<map", &format!("<map orientation='{orientation}'"));
        assert_says(&refusal("a.tmx", file), &[orientation]);
    }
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
