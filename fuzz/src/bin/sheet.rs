//! Detecting, checking and learning sheets, from raw pixels and any mix of options.
#![no_main]

use tilewright_art::{Image, Layout, Report, Sheet, SheetOptions, Source};

fn raw(bytes: &[u8]) -> Option<(Source, SheetOptions)> {
    let [width, height, given, a, b, pixels @ ..] = bytes else { return None };
    // Larger pictures take the same paths, only more slowly.
    let mut image = Image::new((width % 61).into(), (height % 37).into()).ok()?;
    for (pixel, &byte) in image.pixels_mut().iter_mut().zip(pixels.iter().cycle()) {
        *pixel = [byte << 2, byte << 4, byte << 6, (byte >> 6) * 85];
    }
    let (x, y) = (u32::from(a % 12), u32::from(b % 12));
    let option = |options: SheetOptions, bit: u8| match given & 1 << bit {
        1 => options.layout(Layout::all()[usize::from(*a) % Layout::all().len()].clone()),
        2 => options.tile(x, y),
        4 => options.at(y, x),
        8 => options.cut(x / 2, y / 3),
        16 => options.margin(x % 3).spacing(y % 3),
        32 => options.frames(y % 4),
        64 => options.block(x % 3, y % 3),
        128 => options.colour_key([0, 0, 0]),
        _ => options,
    };
    Some((image.into(), (0..8).fold(SheetOptions::default(), option)))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((source, options)) = raw(bytes) else { return };
    match Report::check(&source, &options) {
        Ok(report) => {
            let again =
                Sheet::bake(&source, report.sheet().options()).expect("settled options read");
            assert!(again.frames() == report.sheet().frames());
        }
        Err(_) => drop(Layout::learn(&source, &options, "learnt")),
    }
});
