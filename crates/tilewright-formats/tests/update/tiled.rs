//! Tiled files: the tiles come right, and every other byte stays.

use std::io::{self, Write};

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{
    Compression,
    write::{GzEncoder, ZlibEncoder},
};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use tilewright_formats::{
    Files,
    update::{Update, Updater},
};

/// Pipes, in which tile `n` has the sides N=1, E=2, S=4 and W=8 of `n`. Tile 0 has no marks.
fn pipes() -> String {
    let tile = |n: u32| {
        format!(
            r#"<wangtile tileid="{n}" wangid="{},0,{},0,{},0,{},0"/>"#,
            n & 1,
            n >> 1 & 1,
            n >> 2 & 1,
            n >> 3
        )
    };
    let tiles = String::from_iter((1..16).map(tile));
    format!(
        r#"<tileset name="pipes"><wangsets><wangset type="edge"><wangcolor name="pipe"/>{tiles}</wangset></wangsets></tileset>"#
    )
}

const FILL: u32 = 16;

struct Folder(Vec<(&'static str, Vec<u8>)>);

impl Files for Folder {
    fn read(&mut self, path: &str) -> io::Result<Vec<u8>> {
        let file = self.0.iter().find(|file| file.0 == path).map(|file| file.1.clone());
        file.or((path == "pipes.tsx").then(|| pipes().into())).ok_or(io::ErrorKind::NotFound.into())
    }

    fn siblings(&mut self, _: &str) -> Vec<String> {
        self.0.iter().map(|file| file.0.into()).collect()
    }
}

fn update(name: &'static str, bytes: impl Into<Vec<u8>>) -> Update {
    Updater::new().update(name, &mut Folder(vec![(name, bytes.into())])).unwrap()
}

fn tmx(attributes: &str, layers: &str) -> String {
    format!(
        "\n<!-- 16 --><map {attributes} tilewidth=\"8\" tileheight='8' mine=\"é\">\n <tileset firstgid=\"1\" source=\"pipes.tsx\"/>\n {layers}\n <objectgroup><object gid=\"16\"/></objectgroup>\n</map>\n"
    )
}

fn row_of(name: &str, width: usize, cells: &str) -> String {
    format!(
        r#"<layer name="{name}" width="{width}" height="1"><data encoding="csv">{cells}</data></layer>"#
    )
}

fn base64(gids: &[u32], compression: &str) -> String {
    let bytes = Vec::from_iter(gids.iter().flat_map(|gid| gid.to_le_bytes()));
    let (mut zlib, mut gzip) = (
        ZlibEncoder::new(vec![], Compression::default()),
        GzEncoder::new(vec![], Compression::default()),
    );
    zlib.write_all(&bytes).and(gzip.write_all(&bytes)).unwrap();
    STANDARD.encode(match compression {
        "zlib" => zlib.finish().unwrap(),
        "gzip" => gzip.finish().unwrap(),
        "zstd" => ruzstd::encoding::compress_to_vec(
            &bytes[..],
            ruzstd::encoding::CompressionLevel::Fastest,
        ),
        _ => bytes,
    })
}

/// A map of 6x6 cells, spelt in one of ten ways.
fn map(gids: &[u32], way: usize) -> (&'static str, String) {
    let csv = |gids: &[u32], joint| Vec::from_iter(gids.iter().map(u32::to_string)).join(joint);
    let xml = |infinite, data: String| {
        let layer =
            format!("<group name='g'><layer name='l' width='6' height='6'>{data}</layer></group>");
        ("a.tmx", tmx(&format!("width='6' height='6' infinite='{infinite}'"), &layer))
    };
    let json = |data: String| {
        let layer = format!(
            r#"{{"type":"tilelayer", "name":"l","width":6,"height":6,{data} ,"mine":[16]}}"#
        );
        (
            "a.tmj",
            format!(
                r#"{{"width":6,"height":6,"layers":[{layer}],"tilesets":[{{"firstgid":1,"source":"pipes.tsx"}}]}}"#
            ),
        )
    };
    let tile = |&gid: &u32| {
        if gid == 0 { "<tile mine='16'/>\n".into() } else { format!("<tile gid=\"{gid}\"/>\n") }
    };
    let chunk = |(y, gids): (i32, &[u32])| {
        format!("<chunk x='-2' y='{}' width='6' height='3'>\n{}\n</chunk>", 3 * y, csv(gids, ","))
    };
    match way {
        0 => xml(0, format!("<data encoding='csv'>\n{}\n</data>", csv(gids, ",\n"))),
        1 => xml(0, format!("<data encoding='csv'>{}</data>", csv(gids, " , <!-- 7, 16 -->"))),
        2 => xml(0, format!("<data>{}</data>", String::from_iter(gids.iter().map(tile)))),
        3 => xml(
            1,
            format!(
                "<data encoding='csv'>{}</data>",
                String::from_iter((-1..).zip(gids.chunks(18)).map(chunk))
            ),
        ),
        4..8 => {
            let compression = ["", "zlib", "gzip", "zstd"][way - 4];
            xml(
                0,
                format!(
                    "<data encoding='base64' compression='{compression}'>\n   {}\n  </data>",
                    base64(gids, compression)
                ),
            )
        }
        8 => json(format!(r#""data":[{}]"#, csv(gids, ", "))),
        _ => json(format!(
            r#""encoding":"base64","compression":"zlib","data":"{}""#,
            base64(gids, "zlib")
        )),
    }
}

fn saved(text: &str, way: usize) -> Vec<u8> {
    match way {
        0 => text.into(),
        1 => format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        _ => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_result_is_the_same_file_with_the_right_tiles(filled in vec(any::<bool>(), 16), way in 0..10usize, saving in 0..3usize) {
        let has = |x: i32, y: i32| (1..5).contains(&x) && (1..5).contains(&y) && filled[(y * 4 + x - 5) as usize];
        let cells = || (0..36).map(|at| (at % 6, at / 6));
        let right = Vec::from_iter(cells().map(|(x, y)| {
            let sides: u32 = [(0, -1), (1, 0), (0, 1), (-1, 0)].iter().zip(0..).map(|((dx, dy), bit)| u32::from(has(x + dx, y + dy)) << bit).sum();
            // The set has no lone tile, so such a cell stays.
            u32::from(has(x, y)) * if sides == 0 { FILL } else { sides + 1 }
        }));
        let (name, rough) = map(&Vec::from_iter(cells().map(|(x, y)| FILL * u32::from(has(x, y)))), way);
        let (rough, right) = (saved(&rough, saving), saved(&map(&right, way).1, saving));
        let first = update(name, rough.clone());
        prop_assert_eq!(first.files().next().map_or(&rough[..], |file| file.1), &right[..]);
        prop_assert_eq!(update(name, right).files().len(), 0);
    }
}

#[test]
fn maps_that_touch_in_a_world_join_and_a_broken_one_spoils_no_other() {
    let level = |cells| tmx("width='3' height='1'", &row_of("l", 3, cells)).into_bytes();
    let listed = r#"{"maps":[{"fileName":"m0_0.tmx","x":0,"y":0},{"fileName":"m1_0.tmx","x":24,"y":0},{"fileName":"m5_0.tmx","x":120}]}"#;
    let matched =
        r#"{"patterns":[{"regexp":"m(\\d+)_(\\d+)\\.tmx","multiplierX":24,"multiplierY":8}]}"#;
    for world in [listed, matched] {
        // The first pipe ends at the border, and the second leads on across it.
        let maps = [
            ("m0_0.tmx", level("0,3,9")),
            ("m1_0.tmx", level("11,9,0")),
            ("m5_0.tmx", level("1,x")),
        ];
        let mut folder = Folder([("a.world", world.into())].into_iter().chain(maps).collect());
        let update = Updater::new().update("a.world", &mut folder).unwrap();
        assert_eq!(Vec::from_iter(update.files()), [("m0_0.tmx", &level("0,3,11")[..])]);
        assert!(
            update.failures()[0].to_string().starts_with("m5_0.tmx, layer \"l\", row 1, column 2")
        );
    }
}

#[test]
fn layers_can_be_chosen_or_marked_to_be_left_alone() {
    let ignored = row_of("b", 2, "11,0").replace(
        "<data",
        "<properties><property name='tilewright' value='ignore'/></properties><data",
    );
    let level = tmx(
        "width='2' height='1'",
        &[row_of("a", 2, "11,0"), ignored, row_of("c", 2, "11,0")].concat(),
    );
    let changed = |updater: Updater| {
        let update = updater.update("a.tmx", &mut Folder(vec![("a.tmx", level.clone().into())]));
        update
            .map(|update| String::from_iter(update.layers().iter().map(|layer| &*layer.name)))
            .map_err(|error| error.to_string())
    };
    assert_eq!(changed(Updater::new()).unwrap(), "ac");
    assert_eq!(changed(Updater::new().layer("c")).unwrap(), "c");
    assert!(changed(Updater::new().layer("d")).unwrap_err().contains(r#""a", "b", "c""#));
}

#[test]
fn a_flipped_tile_that_is_right_stays_and_a_map_with_no_terrain_gets_a_hint() {
    let mirrored_end = 3 | 1u32 << 31;
    let level = tmx("width='4' height='1'", &row_of("a", 4, &format!("0,3,{mirrored_end},0")));
    assert_eq!(update("a.tmx", level).layers()[0].changed, []);
    let plain = update("a.tmx", tmx("width='2' height='1'", &row_of("a", 2, "1,99")));
    assert!(plain.warnings()[0].to_string().contains("no layer with terrains"));
}
