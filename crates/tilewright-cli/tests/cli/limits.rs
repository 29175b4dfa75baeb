//! Small files that ask for too much are refused, with far less memory than they ask for.

use std::io::Write;

use flate2::{Compression, Crc, write::ZlibEncoder};

use crate::sandbox::{Run, Sandbox};

fn zlib(zeros: usize) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(&vec![0; zeros]).unwrap();
    encoder.finish().unwrap()
}

/// An RGBA PNG that claims a size, and holds a few bytes.
fn png(width: u32, height: u32) -> Vec<u8> {
    let header = [&width.to_be_bytes()[..], &height.to_be_bytes(), &[8, 6, 0, 0, 0]].concat();
    png_of([(b"IHDR", header), (b"IDAT", zlib(100))])
}

/// One indexed pixel, with a palette of this many bytes.
fn indexed_png(palette: usize) -> Vec<u8> {
    let header = vec![0, 0, 0, 1, 0, 0, 0, 1, 8, 3, 0, 0, 0];
    png_of([(b"IHDR", header), (b"PLTE", vec![7; palette]), (b"IDAT", zlib(2))])
}

fn png_of<const N: usize>(chunks: [(&[u8; 4], Vec<u8>); N]) -> Vec<u8> {
    let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
    for (name, data) in chunks.into_iter().chain([(b"IEND", Vec::new())]) {
        let (mut crc, chunk) = (Crc::new(), [&name[..], &data].concat());
        crc.update(&chunk);
        file.extend(
            [&(data.len() as u32).to_be_bytes()[..], &chunk, &crc.sum().to_be_bytes()].concat(),
        );
    }
    file
}

fn tmx(side: u32, infinite: u8, data: &str) -> Vec<u8> {
    let size = format!("width='{side}' height='{side}'");
    let map = format!(
        "<map orientation='orthogonal' {size} tilewidth='16' tileheight='16' infinite='{infinite}'>"
    );
    format!("{map}<tileset firstgid='1' name='a' tilecount='1'/><layer name='a' {size}>{data}</layer></map>").into()
}

#[test]
fn a_broken_palette_is_an_error_in_maps_and_sheets() {
    let sandbox = Sandbox::new();
    sandbox.write("a.png", indexed_png(6)).ok("solve a.png");
    for length in [1, 4, 5, 3 * 257] {
        sandbox.write("a.png", indexed_png(length));
        sandbox.fails("solve a.png", &["a.png", "PNG"]);
        sandbox.fails("check a.png", &["a.png", "PNG"]);
    }
}

#[test]
fn an_option_past_its_limit_names_the_limit() {
    let sandbox = Sandbox::with_demo();
    for command in ["check wall.png", "render ground.txt -o a.png --sheet wall.png"] {
        sandbox.fails(&format!("{command} --tile 1025"), &["1025", "1024"]);
        sandbox.fails(&format!("{command} --frames 257"), &["256 frames"]);
    }
}

#[test]
fn each_limit_holds_under_a_512_mib_cap() {
    use base64::Engine;
    let endless = base64::prelude::BASE64_STANDARD.encode(zlib(64 << 20));
    let chunk = |x| format!("<chunk x='{x}' y='0' width='1' height='1'>1</chunk>");
    let ragged = format!("{}\n{}", "#".repeat(60_000), "#\n".repeat(60_000));
    let moving_ai =
        |side| format!("type octile\nheight {side}\nwidth {side}\nmap\n@@\n").into_bytes();
    let groups =
        format!("<map orientation='orthogonal' width='1' height='1'>{}", "<group>".repeat(100_000));

    for (arguments, content, words) in [
        ("solve a.map", moving_ai(4_000_000_000_u32), "limit"),
        ("solve a.map", moving_ai(32_000), "32000"),
        ("solve a.txt", "#".repeat(65_537).into(), "65536"),
        ("solve a.txt", ragged.into(), "limit"),
        ("solve a.png", png(65_536, 65_536), "limit"),
        ("solve a.png", png(32_000, 32_000), "PNG"),
        ("solve a.json", "[".repeat(100_000).into(), "a.json"),
        ("solve a.tmx", tmx(100_000, 0, "<data encoding='csv'>1</data>"), "limit"),
        ("solve a.tmx", tmx(32_000, 0, "<data encoding='csv'>1</data>"), "a.tmx"),
        (
            "solve a.tmx",
            tmx(4, 0, &format!("<data encoding='base64' compression='zlib'>{endless}</data>")),
            "a.tmx",
        ),
        (
            "solve a.tmx",
            tmx(4, 1, &format!("<data encoding='csv'>{}{}</data>", chunk(0), chunk(1_000_000_000))),
            "limit",
        ),
        ("solve a.tmx", groups.into(), "128"),
        (
            "solve a.tmj",
            format!("{{\"layers\":[{}", "{\"type\":\"group\",\"layers\":[".repeat(100_000)).into(),
            "a.tmj",
        ),
        ("solve a.ldtk", format!("{{\"levels\":{}", "[".repeat(100_000)).into(), "a.ldtk"),
        ("render --sheet a.png", png(16_385, 16), "16384"),
        ("render --sheet a.png", png(16_000, 16_000), "cut short"),
        (
            "render --tile 1025 --layout single --sheet a.png",
            crate::render::numbered_sheet(1),
            "1024",
        ),
        ("render --scale 4097 a.txt", "#".into(), "2^32"),
        ("render --project a.toml", "#".repeat((1 << 20) + 1).into(), "1 MiB"),
        (
            "render --project a.toml",
            format!("a = {}", "{a=".repeat(100_000)).into(),
            "not valid TOML",
        ),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(arguments.rsplit(' ').next().unwrap(), content);
        let Run { code, stderr: message, .. } = sandbox.run_after("ulimit -v 524288", arguments);
        assert_eq!(code, Some(1), "{arguments}: {message}");
        assert!(message.contains(words) && !message.contains("memory"), "{arguments}: {message}");
    }
}
