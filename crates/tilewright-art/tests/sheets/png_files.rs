//! PNG files of every kind, whole and broken.

use png::{BitDepth, BlendOp, ColorType, DisposeOp};
use tilewright_art::{Error, Image, Source};

use crate::art::*;

/// Two pixels, with a gamma that must be ignored.
fn file(colour: ColorType, depth: u8, data: &[u8], transparent: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 2, 1);
    encoder.set_color(colour);
    encoder.set_depth(BitDepth::from_u8(depth).unwrap());
    encoder.set_source_gamma(png::ScaledFloat::new(1.0));
    if colour == ColorType::Indexed {
        encoder.set_palette(&[1, 2, 3, 4, 5, 6][..]);
    }
    if !transparent.is_empty() {
        encoder.set_trns(transparent);
    }
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

#[test]
fn every_colour_type_and_depth_gives_the_stored_values() {
    use ColorType::{Grayscale, GrayscaleAlpha, Indexed, Rgb, Rgba};
    let grey = |level, alpha| [level, level, level, alpha];
    let (first, second) = ([1, 2, 3, 255], [4, 5, 6, 255]);
    for (bytes, expected) in [
        (file(Grayscale, 1, &[0b0100_0000], &[]), [grey(0, 255), grey(255, 255)]),
        (file(Grayscale, 2, &[0b0110_0000], &[]), [grey(85, 255), grey(170, 255)]),
        (file(Grayscale, 4, &[0x1F], &[0, 1]), [grey(17, 0), grey(255, 255)]),
        (file(Grayscale, 8, &[7, 9], &[]), [grey(7, 255), grey(9, 255)]),
        (file(Grayscale, 16, &[7, 7, 9, 9], &[]), [grey(7, 255), grey(9, 255)]),
        (file(GrayscaleAlpha, 8, &[7, 8, 9, 10], &[]), [grey(7, 8), grey(9, 10)]),
        (file(GrayscaleAlpha, 16, &[7, 7, 8, 8, 9, 9, 1, 1], &[]), [grey(7, 8), grey(9, 1)]),
        (file(Indexed, 1, &[0b1000_0000], &[]), [second, first]),
        (file(Indexed, 2, &[0b0100_0000], &[]), [second, first]),
        (file(Indexed, 4, &[0x10], &[9]), [second, [1, 2, 3, 9]]),
        (file(Indexed, 8, &[0, 1], &[]), [first, second]),
        (file(Rgb, 8, &[1, 2, 3, 4, 5, 6], &[0, 4, 0, 5, 0, 6]), [first, [4, 5, 6, 0]]),
        (file(Rgb, 16, &[1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6], &[]), [first, second]),
        (file(Rgba, 8, &[1, 2, 3, 4, 5, 6, 7, 0], &[]), [[1, 2, 3, 4], [5, 6, 7, 0]]),
        (file(Rgba, 16, &[9; 16], &[]), [[9; 4]; 2]),
    ] {
        assert_eq!(Image::from_png(&bytes).unwrap().pixels(), expected);
    }
}

#[test]
fn pictures_are_saved_exactly_and_indexed_when_they_fit() {
    for (image, is_indexed) in [(numbered(16, 16), true), (numbered(257, 1), false)] {
        let saved = Image::from_png(&image.to_png().unwrap()).unwrap();
        assert_eq!((saved.pixels(), saved.palette().is_some()), (image.pixels(), is_indexed));
    }
}

#[test]
fn a_full_palette_gives_up_an_unused_entry() {
    let palette = numbered(256, 1).pixels().to_vec();
    let image = painted(2, 1, |x, _| [palette[255], CLEAR][x as usize]).with_palette(&palette);
    let saved = Image::from_png(&image.to_png().unwrap()).unwrap();
    assert_eq!(saved.pixels(), image.pixels());
    assert_eq!(saved.palette().unwrap()[..254], palette[..254]);
}

#[test]
fn broken_and_foreign_files_are_named() {
    let whole = numbered(20, 20).to_png().unwrap();
    for length in 4..whole.len() - 16 {
        assert!(matches!(Source::decode(&whole[..length]), Err(Error::Damaged { .. })), "{length}");
    }
    assert!(Source::decode(b"\xFF\xD8\xFF\xE0").unwrap_err().to_string().contains("JPEG"));
}

#[test]
fn a_size_that_a_header_only_claims_is_refused() {
    let claiming = |side| {
        let mut bytes = Vec::new();
        drop(png::Encoder::new(&mut bytes, side, side).write_header().unwrap());
        Image::from_png(&bytes).unwrap_err().to_string()
    };
    assert!(claiming(16_385).contains("from 1 to 16384"));
    assert!(claiming(16_384).contains("too short to hold 16384x16384"));
}

/// Two pixels wide. Each frame after the first is one pixel, at `x`.
fn animated(has_still: bool, patches: &[(u32, [u8; 4], BlendOp, DisposeOp)]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 2, 1);
    encoder.set_color(ColorType::Rgba);
    encoder.set_animated(patches.len() as u32 + 1, 0).unwrap();
    encoder.set_sep_def_img(has_still).unwrap();
    encoder.set_frame_delay(1, 4).unwrap();
    let mut writer = encoder.write_header().unwrap();
    if has_still {
        writer.write_image_data(&[255; 8]).unwrap();
    }
    writer.write_image_data([RED; 2].as_flattened()).unwrap();
    writer.set_frame_dimension(1, 1).unwrap();
    writer.set_frame_delay(3, 0).unwrap();
    for &(x, colour, blend, dispose) in patches {
        writer.set_frame_position(x, 0).unwrap();
        writer.set_blend_op(blend).unwrap();
        writer.set_dispose_op(dispose).unwrap();
        writer.write_image_data(&colour).unwrap();
    }
    writer.finish().unwrap();
    bytes
}

#[test]
fn an_animation_gives_its_frames_as_they_show() {
    let blue = [0, 0, 200, 255];
    let patches = [
        (0, blue, BlendOp::Over, DisposeOp::Previous),
        (1, CLEAR, BlendOp::Over, DisposeOp::Background),
        (0, blue, BlendOp::Source, DisposeOp::None),
        (0, CLEAR, BlendOp::Source, DisposeOp::None),
    ];
    for has_still in [false, true] {
        let bytes = animated(has_still, &patches);
        let source = Source::decode(&bytes).unwrap();
        let frames: Vec<_> = source.frames().iter().map(Image::pixels).collect();
        assert_eq!(frames, [[RED, RED], [blue, RED], [RED, RED], [blue, CLEAR], [CLEAR, CLEAR]]);
        assert_eq!(source.durations(), [250, 30, 30, 30, 30]);
        assert_eq!(Image::from_png(&bytes).unwrap().pixels(), [RED; 2]);
        for length in 4..bytes.len() - 16 {
            assert!(Source::decode(&bytes[..length]).is_err(), "cut at {length}");
        }
    }
}
