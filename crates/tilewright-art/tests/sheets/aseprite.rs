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

/// Two pixels side by side.
fn cel(layer: u16, opacity: u8, z: i16, pixels: &[u8]) -> Vec<u8> {
    let mut packed = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(pixels).unwrap();
    let place = words(&[0x2005, layer, 0, 0]);
    sized(&[
        &place,
        &[opacity],
        &words(&[2, z as u16]),
        &[0; 5],
        &words(&[2, 1]),
        &packed.finish().unwrap(),
    ])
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
    let entries = [[9, 9, 9, 255], RED, BLUE].map(|colour| [&[0, 0][..], &colour].concat());
    let palette = sized(&[&words(&[0x2019, 3, 0, 0, 0, 2, 0, 0, 0, 0, 0]), &entries.concat()]);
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
fn each_blend_mode_gives_the_textbook_colour_or_is_refused() {
    let (below, top) = ([40_u8, 130, 220, 255], [200_u8, 90, 150, 255]);
    let decode = |flags, mode| {
        let layers = [layer(1, 0, 0), blended_layer(flags, 0, 0, mode)];
        let cels = [cel(0, 255, 0, &both(below)), cel(1, 255, 0, &both(top))];
        Source::decode(&file(32, &[frame(100, &[layers, cels].concat())]))
    };
    let hard_light = |b: f64, s: f64| match s <= 0.5 {
        true => 2.0 * b * s,
        false => 1.0 - 2.0 * (1.0 - b) * (1.0 - s),
    };
    let textbook = |mode: u16, b: f64, s: f64| match mode {
        0 => Some(s),
        1 => Some(b * s),
        2 => Some(b + s - b * s),
        3 => Some(hard_light(s, b)),
        4 => Some(b.min(s)),
        5 => Some(b.max(s)),
        6 => Some(b / (1.0 - s)),
        7 => Some(1.0 - (1.0 - b) / s),
        8 => Some(hard_light(b, s)),
        10 => Some((b - s).abs()),
        11 => Some(b + s - 2.0 * b * s),
        16 => Some(b + s),
        17 => Some(b - s),
        18 => Some(b / s),
        _ => None,
    };
    for mode in 0..=19 {
        assert_eq!(decode(0, mode).unwrap().frames()[0].pixels()[0], below, "{mode}, hidden");
        for channel in 0..3 {
            let [b, s] = [below, top].map(|colour| f64::from(colour[channel]) / 255.0);
            match (decode(1, mode), textbook(mode, b, s)) {
                (Ok(source), Some(wanted)) => {
                    let found = f64::from(source.frames()[0].pixels()[0][channel]);
                    assert!((found - 255.0 * wanted.clamp(0.0, 1.0)).abs() <= 1.0, "mode {mode}");
                }
                (Err(Error::Unsupported { .. }), None) => {}
                other => panic!("mode {mode}: {other:?}"),
            }
        }
    }
}

#[test]
fn a_tilemap_layer_is_refused_by_name() {
    let refused = Source::decode(&file(32, &[frame(100, &[layer(1, 2, 0)])])).unwrap_err();
    assert!(matches!(refused, Error::Unsupported { what: "a tilemap layer", .. }));
}

#[test]
fn no_damage_to_one_byte_causes_a_panic() {
    let whole = animation();
    for at in 0..whole.len() {
        assert!(Source::decode(&whole[..at]).is_err(), "cut at {at}");
        for value in [0, 1, 2, 5, 127, 255] {
            let mut damaged = whole.clone();
            damaged[at] = value;
            if let Ok(source) = Source::decode(&damaged) {
                assert_eq!(source.frames().len(), 3);
            }
        }
    }
}
