use tilewright_formats::{ErrorKind, Legend, MapKind, MapReader, NoFiles, Symbol};

use crate::{assert_says, cells, guess, read, refusal};

fn with(
    legend: Legend,
    name: &str,
    text: &str,
) -> Result<tilewright_formats::MapFile, tilewright_formats::Error> {
    MapReader::new(legend).read(name, text, &mut NoFiles)
}

/// The same text as different programs save it.
fn savings(text: &str) -> Vec<Vec<u8>> {
    let utf16 =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    let marked = format!("\u{feff}{text}");
    vec![
        text.into(),
        text.trim_end().into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        format!("\n\n{text}\n\n").into(),
        format!("{text}\x1a").into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
        marked.into(),
    ]
}

#[test]
fn every_way_of_saving_reads_alike_by_name_and_by_content() {
    for (name, text, kind) in [
        ("a.TXT", "12.\n.11\n", MapKind::Text),
        ("a.Csv", "1,2,0\n0,1,1\n", MapKind::Csv),
        ("a.tsv", "1\t2\t0\n0\t1\t1\n", MapKind::Tsv),
        ("a.json", "[[1,2,null],\n[0,1.0,\"1\"]]\n", MapKind::Json),
        ("a.json", "[\"12\",\n\".11\"]\n", MapKind::Json),
        ("a.map", "type octile\nheight 2\nwidth 3\nmap\n12.\nG11\n", MapKind::MovingAi),
    ] {
        for bytes in savings(text) {
            for name in [name, "-"] {
                assert_eq!(cells(read(name, &*bytes)), "1 2 _ / _ 1 1", "{name} {bytes:?}");
                assert_eq!(read(name, &*bytes).unwrap().kind(), kind);
            }
        }
    }
}

#[test]
fn tables_read_alike_however_they_are_spelt() {
    for text in [
        "1;2;0\n0;1;1\n",
        "1,0;2,0;0,0\n0,0;1,0;1,0\n",
        "1\t2\t0\n0\t1\t1\n",
        "1 2 0\n0 1 1\n",
        "sep=;\r\n1;2;0\r\n0;1;1\r\n",
        " 1 , 2 , 0 \n0,\t1, \"1\"\n",
        "1.0,2.00,0.0\n0,+1,\"1\"\n",
        "1.00e+00 2.00e+00 0.00e+00\n0.00e+00 1.00e+00 1.00e+00\n",
        "1E+00,２,０\n0,1,1\n",
        "1,2,0,\n0,1,1,\n",
        "1,2,0,\n0,1,1\n",
        ",,\n1,2,0\n0,1,1\n,,\n  \n",
        "1,2,\u{2212}1\n-1,1,1\n",
        "1,2,\n,1,1\n",
    ] {
        assert_eq!(cells(read("a.csv", text)), "1 2 _ / _ 1 1", "{text:?}");
    }
    assert_eq!(cells(read("a.txt", "1,2,0\n0,1,1\n")), "1 2 _ / _ 1 1");
}

#[test]
fn a_blank_border_stays_in_a_table_that_spells_empty_cells_as_blanks() {
    let map = read("a.csv", ",,\n1,,\n,1,\n");
    assert_says(&map.as_ref().unwrap().notes()[0], &["at the border are cells"]);
    assert_eq!(cells(map), "_ _ _ / 1 _ _ / _ 1 _");
    assert!(read("a.csv", "1,\n,1\n").unwrap().notes().is_empty());
}

#[test]
fn zero_is_empty_only_without_minus_one() {
    let map = read("a.csv", "0,1\n1,-1\n");
    assert_eq!(map.as_ref().unwrap().notes(), ["0 is a material, as the file has -1"]);
    assert_eq!(cells(map), "0 1 / 1 _");
    assert_eq!(read("a.json", "[[0,1]]").unwrap().notes(), ["0 is empty, as the file has no -1"]);
    assert_eq!(cells(with(Legend::guess().claim(0, 9), "a.csv", "0,1")), "0 1");
}

#[test]
fn words_that_differ_only_in_case_are_pointed_out() {
    assert_says(&read("a.csv", "sand,Sand").unwrap().notes()[0], &["\"sand\" and \"Sand\""]);
    assert!(read("a.txt", "sS").unwrap().notes().is_empty());
}

#[test]
fn a_project_guesses_nothing() {
    let legend = || Legend::project().claim(1, 3).claim("sand", 2).claim('.', 1);
    let map = with(legend(), "a.csv", "0,1\nsand,-1\n").unwrap();
    assert_eq!(map.layers()[0].grid().as_slice(), [0, 3, 2, 0]);
    assert!(map.notes().is_empty());
    assert_eq!(cells(with(legend(), "a.txt", ".1 0")), ". 1 _ _");
    let error = with(legend(), "a.txt", "11\n1x\n").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unclaimed);
    assert_says(&error.to_string(), &["a.txt, row 2, column 2", "\"x\"", "symbols"]);
}

#[test]
fn empty_takes_the_place_of_guesses_and_adds_to_a_project() {
    let hash = || [Symbol::from('#')];
    assert_eq!(cells(with(Legend::guess().empty(hash()), "a.txt", "#.\n.")), "_ . / . _");
    assert_eq!(cells(with(Legend::project().claim('#', 1).empty(hash()), "a.txt", "#.")), "_ _");
}

#[test]
fn the_limit_is_on_materials_not_values() {
    let row = |count: i64| (0..=count).map(|n| n.to_string()).collect::<Vec<_>>().join(",");
    assert_eq!(read("a.csv", row(255)).unwrap().values().count(), 255);
    assert_says(&refusal("a.csv", row(256)), &["row 1, column 257", "`merge`"]);
    let merged = with(Legend::guess().merge(), "a.csv", &row(9000)).unwrap();
    assert_eq!(merged.values().map(|(id, _)| id).collect::<Vec<_>>(), [1]);
}

#[test]
fn text_cells_are_whole_characters() {
    assert_eq!(cells(read("a.txt", "█é⛰\u{fe0f}\n\n\u{a0}█")), "█ é ⛰\u{fe0f} / _ _ _ / _ █ _");
    assert_eq!(cells(read("a.txt", "#.  \n.#\t\n ")), "# _ / _ #");
    assert_eq!(cells(read("a.txt", "  \n# \n")), "_ _ / # _");
    assert_eq!(cells(read("a.txt", "#,#\n,,#\n")), "# , # / , , #");
}

#[test]
fn faults_are_named_with_their_place() {
    for (name, bytes, parts) in [
        ("a.csv", &b"1,1,1\n\n1,1\n1,1,1\n"[..], &["line 3, row 2", "2 wide", "are 3"][..]),
        ("a.csv", b"Level one,\nsand,sand\n", &["title"]),
        ("a.csv", b"Cave,\nsand,sand\nsand,wall\n", &["title"]),
        ("a.csv", b"1,NaN\n", &["\"NaN\" is not a whole number"]),
        ("a.csv", b"1,n/a\n", &["\"n/a\" is not a whole number"]),
        ("a.csv", b"0,(1)\n", &["column 2", "\"(1)\"", "minus"]),
        ("a.csv", b"0,1-\n", &["column 2", "\"1-\"", "minus"]),
        ("a.csv", b"1,#REF!\n", &["\"#REF!\" is not a whole number"]),
        ("a.csv", b"sand,sand\0\n", &["column 2", "invisible"]),
        ("a.csv", b"x,y\n1,1\n", &["\"x,y\"", "heading"]),
        ("a.csv", b"1,1.5\n", &["row 1, column 2", "whole number"]),
        ("a.csv", b"1,\"1\n1,1\n", &["line 1, column 3", "quote"]),
        ("a.txt", b"My level\n####\n#..#\n", &["line 1", "title"]),
        ("a.txt", b"##\n#\t#\n", &["row 2, column 2", "tab"]),
        ("a.txt", b"##\n#\xe9\n", &["line 2, column 2", "UTF-8"]),
        ("a.txt", b"\n\n", &["no cells"]),
        ("a.csv", b"", &["no cells"]),
        ("a.json", b"[[1,1],\n[1]]", &["row 2", "1 wide"]),
        ("a.json", b"[[1,[1]]]", &["line 1", "integer or a word"]),
        ("a.json", b"[[1,", &["ends too soon"]),
        ("a.map", b"type octile\nheight 2\nwidth 2\nmap\n..\n", &["1 high", "says 2"]),
        ("a.map", b"type octile\nheight 1\nwidth 2\nmap\n...\n", &["line 5", "3 wide"]),
        ("a.map", b"type octile\nheight 99999\nwidth 99999\nmap\n", &["limit"]),
        ("a.png", b"##\n", &["PNG"]),
    ] {
        let message = refusal(name, bytes);
        assert!(message.starts_with(name), "{message}");
        assert_says(&message, parts);
    }
    assert_says(&refusal("a.txt", "#".repeat(65_537)), &["limit"]);
    assert_says(&refusal("a.txt", "#\n".repeat(65_537)), &["limit"]);
    assert_says(&refusal("a.csv", "1,".repeat(65_537)), &["limit"]);
    let error = guess().layer("x").read("a.txt", "#", &mut NoFiles).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Choice);
}

fn picture(size: (u32, u32), colour: png::ColorType, depth: png::BitDepth, data: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size.0, size.1);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    let mut writer = encoder.write_header().unwrap();
    // With no data, this is a header that claims a size and a token of pixels.
    match data {
        [] => writer.write_chunk(png::chunk::IDAT, &[0x78, 0x9c]).unwrap(),
        _ => writer.write_image_data(data).unwrap(),
    }
    drop(writer);
    file
}

#[test]
fn white_is_empty_only_without_transparency() {
    use png::{BitDepth::*, ColorType::*};
    assert_eq!(cells(read("-", picture((2, 1), Grayscale, One, &[0b1000_0000]))), "_ #000000");
    let rgba = [[255; 4], [1, 2, 3, 0], [1, 2, 3, 128]].concat();
    let file = picture((3, 1), Rgba, Eight, &rgba);
    assert_eq!(cells(read("a.png", &*file)), "#ffffff _ #01020380");
    assert_says(&refusal("a.png", &file[..file.len() - 24]), &["ends too soon"]);
    assert_says(&refusal("a.png", picture((30_000, 30_000), Rgb, Eight, &[])), &["too short"]);
    assert_says(&refusal("a.png", picture((70_000, 1), Rgb, Eight, &[])), &["limit"]);
}

#[test]
fn a_comma_that_a_material_claims_parts_nothing() {
    let legend = Legend::project().claim(',', 1).claim(1, 2);
    assert_eq!(cells(with(legend, "a.txt", "1,1\n1,0\n")), "1 , 1 / 1 , _");
}

#[test]
fn a_file_from_beside_a_map_is_named_for_what_it_is() {
    for (name, text, words) in [
        ("tileset.tres", "[gd_resource type=\"TileSet\" format=3]\n", "Godot"),
        ("a.ldtkl", r#"{"identifier":"A","layerInstances":[]}"#, "`level`"),
        ("tileset.json", r#"{"format":"tilewright-tileset"}"#, "tile set"),
        ("a.tsj", r#"{"name":"a","tilecount":4}"#, "tile set"),
    ] {
        assert_says(&refusal(name, text), &[name, words]);
    }
}

#[test]
fn an_exported_map_reads_with_its_keys_in_any_order() {
    let file = r#"{"height": 2, "layers": [{"cells": [[1, 0], [0, 1]], "name": "a"}],
        "format" : "tilewright-map", "materials": ["sand"], "origin": [0, 0], "version": 1, "width": 2}"#;
    assert_eq!(cells(read("a.json", file)), "sand _ / _ sand");
    let skewed = file.replace("[1, 0], [0, 1]", "[1], [0, 0, 1]");
    assert_says(&refusal("a.json", skewed), &["layer \"a\", row 1", "1 wide"]);
}
