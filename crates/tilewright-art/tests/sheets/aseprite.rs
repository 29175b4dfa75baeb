//! Aseprite files, written here from the format's description.

use std::io::Write;

use tilewright_art::{Error, Sheet, Source};

use crate::art::*;

fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

/// With its own length before it.
fn sized(parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&(body.len() as u32 + 4).to_le_bytes()[..], &body].concat()
}

fn layer(flags: u16, kind: u16, level: u16) -> Vec<u8> {
    blended_layer(flags, kind, level, 0)
}

fn blended_layer(flags: u16, kind: u16, level: u16, mode: u16) -> Vec<u8> {
    sized(&[&words(&[0x2004, flags, kind, level, 0, 0, mode, 255, 0, 0, 0, 0])])
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut packed = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(bytes).unwrap();
    packed.finish().unwrap()
}

fn longs(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn any_cel(layer: u16, x: i16, opacity: u8, z: i16, kind: u16, content: &[&[u8]]) -> Vec<u8> {
    let place = words(&[0x2005, layer, x as u16, 0]);
    sized(&[&place, &[opacity], &words(&[kind, z as u16]), &[0; 5], &content.concat()])
}

/// Two pixels side by side.
fn cel(layer: u16, opacity: u8, z: i16, pixels: &[u8]) -> Vec<u8> {
    any_cel(layer, 0, opacity, z, 2, &[&words(&[2, 1]), &packed(pixels)])
}

fn palette(size: u32, first: u32, colours: &[[u8; 4]]) -> Vec<u8> {
    let entries: Vec<_> = colours.iter().map(|colour| [&[0, 0][..], colour].concat()).collect();
    let range = longs(&[size, first, first + colours.len() as u32 - 1, 0, 0]);
    sized(&[&words(&[0x2019]), &range, &entries.concat()])
}

/// The pixels of each frame.
fn shown(file: &[u8]) -> Vec<Vec<[u8; 4]>> {
    Source::decode(file).unwrap().frames().iter().map(|frame| frame.pixels().to_vec()).collect()
}

fn frame(duration: u16, chunks: &[Vec<u8>]) -> Vec<u8> {
    sized(&[&words(&[0xF1FA, chunks.len() as u16, duration, 0, 0, 0]), &chunks.concat()])
}

fn file(depth: u16, frames: &[Vec<u8>]) -> Vec<u8> {
    let mut header =
        words(&[0xA5E0, frames.len() as u16, 2, 1, depth, 1, 0, 0, 0, 0, 0, 0, 0, 0, 3]);
    header.resize(124, 0);
    sized(&[&header, &frames.concat()])
}

fn both(colour: [u8; 4]) -> Vec<u8> {
    [colour; 2].concat()
}

const BLUE: [u8; 4] = [0, 0, 200, 255];

fn animation() -> Vec<u8> {
    let layers = [layer(1, 0, 0), layer(1, 0, 0), layer(0, 1, 0), layer(1, 0, 1), layer(65, 0, 0)];
    let unseen = [cel(3, 255, 0, &both(BLUE)), cel(4, 255, 0, &both(BLUE))];
    let first = [&layers[..], &[cel(0, 255, 0, &both(RED))], &unseen].concat();
    let faded = [cel(0, 51, 0, &both(RED))];
    let reordered = [cel(0, 255, 1, &both(BLUE)), cel(1, 255, 0, &both(RED))];
    file(32, &[frame(100, &first), frame(250, &faded), frame(40, &reordered)])
}

#[test]
fn frames_come_with_their_durations_as_the_editor_shows_them() {
    let source = Source::decode(&animation()).unwrap();
    let colours: Vec<_> = source.frames().iter().map(|frame| pixel(frame, 1, 0)).collect();
    assert_eq!(colours, [RED, [200, 30, 30, 51], BLUE]);
    let sheet = Sheet::read(&source, &named("single")).unwrap();
    assert_eq!((sheet.frames().len(), sheet.durations()), (3, &[100, 250, 40][..]));
}

#[test]
fn an_indexed_sprite_keeps_its_palette() {
    let palette = palette(3, 0, &[[9, 9, 9, 255], RED, BLUE]);
    for (flags, under) in [(1, CLEAR), (9, [9, 9, 9, 255])] {
        let chunks = [palette.clone(), layer(flags, 0, 0), cel(0, 255, 0, &[0, 2])];
        let source = Source::decode(&file(8, &[frame(100, &chunks)])).unwrap();
        let image = &source.frames()[0];
        assert_eq!((pixel(image, 0, 0)[3], pixel(image, 1, 0)), (under[3], BLUE));
        assert_eq!(image.palette().unwrap(), [[9, 9, 9, 0], RED, BLUE]);
    }
}

#[test]
fn chunks_that_draw_nothing_cannot_spoil_a_sprite() {
    let properties = |length: u32, maps: &[u8]| {
        sized(&[&words(&[0x2020, 4, 0]), &length.to_le_bytes(), &words(&[1, 0]), maps])
    };
    // A map whose one property has no name and is a map, over and over.
    let nested = words(&[0, 0, 1, 0, 0, 0x12]).repeat(100_000);
    let long_palette =
        sized(&[&words(&[0x2019, 300, 0, 0, 0, 299, 0, 0, 0, 0, 0]), &[0; 6].repeat(300)]);
    for extra in [properties(0, &[]), properties(nested.len() as u32 + 8, &nested), long_palette] {
        let chunks = [layer(1, 0, 0), extra, cel(0, 255, 0, &both(RED))];
        let source = Source::decode(&file(32, &[frame(100, &chunks)])).unwrap();
        assert_eq!(source.frames()[0].pixels(), [RED; 2]);
    }
}

#[test]
fn a_frame_may_change_part_of_the_palette() {
    let first = [palette(3, 0, &[CLEAR, RED, BLUE]), layer(1, 0, 0), cel(0, 255, 0, &[1, 2])];
    let linked = || any_cel(0, 0, 255, 0, 1, &[&words(&[0])]);
    let frames =
        [frame(9, &first), frame(9, &[palette(3, 2, &[RED]), linked()]), frame(9, &[linked()])];
    assert_eq!(shown(&file(8, &frames)), [[RED, BLUE], [RED, RED], [RED, RED]]);
}

#[test]
fn a_grey_cel_may_hang_over_the_edge() {
    let raw = any_cel(0, -1, 255, 0, 0, &[&words(&[2, 1]), &[10, 255, 70, 128]]);
    let sprite = file(16, &[frame(9, &[layer(1, 0, 0), raw])]);
    assert_eq!(shown(&sprite), [[[70, 70, 70, 128], CLEAR]]);
}

fn blended(flags: u16, mode: u16, below: [u8; 4], top: [u8; 4]) -> Result<[u8; 4], Error> {
    let layers = [layer(1, 0, 0), blended_layer(flags, 0, 0, mode)];
    let cels = [cel(0, 255, 0, &both(below)), cel(1, 255, 0, &both(top))];
    let source = Source::decode(&file(32, &[frame(100, &[layers, cels].concat())]))?;
    Ok(source.frames()[0].pixels()[0])
}

#[test]
fn each_blend_mode_gives_the_textbook_colour() {
    let (below, top) = ([40_u8, 130, 220, 255], [200_u8, 90, 150, 255]);
    let hard_light = |b: f64, s: f64| match s <= 0.5 {
        true => 2.0 * b * s,
        false => 1.0 - 2.0 * (1.0 - b) * (1.0 - s),
    };
    let textbook = |mode: u16, channel: usize| {
        let [b, s] = [below, top].map(|colour| f64::from(colour[channel]) / 255.0);
        // Worked out from the W3C's steps.
        let worked = |levels: [f64; 3]| levels[channel] / 255.0;
        match mode {
            0 => s,
            1 => b * s,
            2 => b + s - b * s,
            3 => hard_light(s, b),
            4 => b.min(s),
            5 => b.max(s),
            6 => b / (1.0 - s),
            7 => 1.0 - (1.0 - b) / s,
            8 => hard_light(b, s),
            9 => worked([73.8, 111.3, 223.0]),
            10 => (b - s).abs(),
            11 => b + s - 2.0 * b * s,
            12 => worked([228.1, 48.1, 146.3]),
            13 => worked([68.4, 123.4, 178.4]),
            14 => worked([183.3, 73.3, 133.3]),
            15 => worked([56.7, 146.7, 236.7]),
            16 => b + s,
            17 => b - s,
            _ => b / s,
        }
    };
    for mode in 0..=18 {
        let found = blended(1, mode, below, top).unwrap();
        for (channel, &level) in found[..3].iter().enumerate() {
            let wanted = 255.0 * textbook(mode, channel).clamp(0.0, 1.0);
            assert!((f64::from(level) - wanted).abs() <= 1.0, "mode {mode}: {found:?}");
        }
        assert_eq!(blended(1, mode, CLEAR, top).unwrap(), top, "mode {mode}, over nothing");
    }
    assert!(matches!(blended(1, 19, below, top), Err(Error::Unsupported { .. })));
    assert_eq!(blended(0, 19, below, top).unwrap(), below);
}

#[test]
fn a_group_fades_as_one_where_the_file_stores_that() {
    let faint_group = sized(&[&words(&[0x2004, 1, 1, 0, 0, 0, 0, 51, 0, 0])]);
    let cels = [cel(1, 255, 0, &both(RED)), cel(2, 255, 0, &[BLUE, CLEAR].concat())];
    let chunks = [&[faint_group, layer(1, 0, 1), layer(1, 0, 1)][..], &cels].concat();
    let mut sprite = file(32, &[frame(9, &chunks)]);
    assert_eq!(shown(&sprite), [[BLUE, RED]]);
    sprite[14] |= 2;
    assert_eq!(shown(&sprite), [[[0, 0, 200, 51], [200, 30, 30, 51]]]);
}

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;

/// One cell, of which the top row shows. Tile 1 is 2x2, and its greys are 1, 2, 3 and 4.
fn tilemap(layer_flags: u16, is_embedded: bool, entry: u32) -> Vec<u8> {
    let tiles = packed(&[&[0; 8][..], &[1, 255, 2, 255, 3, 255, 4, 255]].concat());
    let (flags, tail) = match is_embedded {
        true => (6, [longs(&[tiles.len() as u32]), tiles].concat()),
        false => (5, longs(&[1, 0])),
    };
    let size = words(&[2, 2, 1]);
    let tileset = sized(&[&words(&[0x2023]), &longs(&[0, flags, 2]), &size, &[0; 16], &tail]);
    let bits = longs(&[DIAGONAL - 1, FLIP_X, FLIP_Y, DIAGONAL]);
    let map = [&words(&[1, 1, 32])[..], &bits, &[0; 10], &packed(&longs(&[entry]))];
    file(16, &[frame(9, &[tileset, layer(layer_flags, 2, 0), any_cel(0, 0, 255, 0, 3, &map)])])
}

#[test]
fn a_tilemap_layer_draws_its_tiles_flipped() {
    for (flips, greys) in [
        (0, [1, 2]),
        (FLIP_X, [2, 1]),
        (FLIP_Y, [3, 4]),
        (DIAGONAL, [1, 3]),
        (DIAGONAL | FLIP_X, [3, 1]),
    ] {
        let wanted = greys.map(|grey| [grey, grey, grey, 255]);
        assert_eq!(shown(&tilemap(1, true, 1 | flips)), [wanted], "{flips:x}");
    }
    assert_eq!(shown(&tilemap(1, true, 7)), [[CLEAR; 2]]);
}

#[test]
fn a_tile_set_in_another_file_is_refused_by_name_unless_hidden() {
    let refused = Source::decode(&tilemap(1, false, 1)).unwrap_err();
    assert!(refused.to_string().contains("tile set is in another file"), "{refused}");
    assert_eq!(shown(&tilemap(0, false, 1)), [[CLEAR; 2]]);
}

#[test]
fn links_cannot_multiply_the_work_without_limit() {
    let large = any_cel(0, 0, 255, 0, 2, &[&words(&[8192, 8192]), &[0; 300_000]]);
    let mut frames = vec![frame(9, &[any_cel(0, 0, 255, 0, 1, &[&words(&[0])])]); 20];
    frames[0] = frame(9, &[layer(1, 0, 0), large]);
    assert!(matches!(Source::decode(&file(32, &frames)), Err(Error::Unsupported { .. })));
}

#[test]
fn no_damage_to_one_byte_causes_a_panic() {
    let indexed = [palette(2, 0, &[CLEAR, RED]), layer(1, 0, 0), cel(0, 255, 0, &[0, 1])];
    let indexed = file(8, &[frame(9, &indexed)]);
    for (whole, frames) in [(animation(), 3), (tilemap(1, true, 1 | DIAGONAL), 1), (indexed, 1)] {
        for at in 0..whole.len() {
            assert!(Source::decode(&whole[..at]).is_err(), "cut at {at}");
            for value in [0, 1, 2, 5, 127, 255] {
                let mut damaged = whole.clone();
                damaged[at] = value;
                if let Ok(source) = Source::decode(&damaged) {
                    assert_eq!(source.frames().len(), frames);
                }
            }
        }
    }
}
