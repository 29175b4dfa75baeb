//! A plain painter for what the test readers find, to hold against `render`.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use tilewright_art::Image;

/// Part of an image file, and where it goes.
pub(super) struct Stamp {
    pub(super) file: PathBuf,
    pub(super) from: (i64, i64),
    pub(super) size: (i64, i64),
    pub(super) to: (i64, i64),
}

pub(super) fn load(path: &Path) -> Result<Image> {
    let bytes = fs::read(path).with_context(|| format!("reading {}", path.display()))?;
    Ok(Image::from_png(&bytes)?)
}

/// Checks that the stamps, drawn from back to front, give `wanted`.
pub(super) fn expect_drawing(stamps: &[Stamp], wanted: &Image, tolerance: u8) -> Result<()> {
    let (width, height) = (i64::from(wanted.width()), i64::from(wanted.height()));
    let mut drawn = Image::new(wanted.width(), wanted.height())?;
    let (pixels, mut files) = (drawn.pixels_mut(), HashMap::new());
    for Stamp { file, from, size, to } in stamps {
        if !files.contains_key(file) {
            files.insert(file, load(file)?);
        }
        let source: &Image = &files[file];
        let fits =
            from.0 + size.0 <= source.width().into() && from.1 + size.1 <= source.height().into();
        ensure!(fits, "a tile at {from:?} lies outside {}", file.display());
        for y in to.1.max(0)..height.min(to.1 + size.1) {
            let row = source.row((from.1 + y - to.1) as u32);
            for x in to.0.max(0)..width.min(to.0 + size.0) {
                let pixel = &mut pixels[(y * width + x) as usize];
                *pixel = over(row[(from.0 + x - to.0) as usize], *pixel);
            }
        }
    }
    expect_pixels(&drawn, (0, 0), wanted, tolerance)
}

/// Checks that `found` shows `wanted` from `at` onwards. Colour is weighed by alpha, as what a
/// faint pixel holds is little seen, and not kept by programs that premultiply.
pub(super) fn expect_pixels(
    found: &Image,
    at: (u32, u32),
    wanted: &Image,
    tolerance: u8,
) -> Result<()> {
    let fits = at.0 + wanted.width() <= found.width() && at.1 + wanted.height() <= found.height();
    ensure!(fits, "the picture is {:?}, too small for {:?} at {at:?}", found.size(), wanted.size());
    let seen = |[r, g, b, alpha]: [u8; 4]| {
        [r, g, b, 255].map(|channel| (u32::from(channel) * u32::from(alpha) + 127) / 255)
    };
    for y in 0..wanted.height() {
        let (found, wanted) =
            (&found.row(at.1 + y)[at.0 as usize..][..wanted.width() as usize], wanted.row(y));
        if found.as_flattened() == wanted.as_flattened() {
            continue;
        }
        for (x, (&found, &wanted)) in found.iter().zip(wanted).enumerate() {
            if seen(found)
                .into_iter()
                .zip(seen(wanted))
                .any(|(a, b)| a.abs_diff(b) > tolerance.into())
            {
                bail!("pixel {x},{y} is {found:?}, where `render` has {wanted:?}");
            }
        }
    }
    Ok(())
}

/// As Godot's viewport has it.
pub(super) fn premultiplied(mut picture: Image) -> Image {
    for [colour @ .., alpha] in picture.pixels_mut() {
        *colour = colour.map(|level| ((u16::from(level) * u16::from(*alpha) + 127) / 255) as u8);
    }
    picture
}

fn over(top: [u8; 4], below: [u8; 4]) -> [u8; 4] {
    match top[3] {
        255 => top,
        0 => below,
        _ => {
            let [a, b] = [top[3], below[3]].map(|alpha| f64::from(alpha) / 255.0);
            let alpha = a + b * (1.0 - a);
            let mix =
                |at: usize| (f64::from(top[at]) * a + f64::from(below[at]) * b * (1.0 - a)) / alpha;
            [mix(0), mix(1), mix(2), alpha * 255.0].map(|channel| channel.round() as u8)
        }
    }
}

/// Clockwise from north, in the order of a blob mask's bits.
pub(super) const AROUND: [(i64, i64); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// The blob mask of a cell, worked out the slow way.
pub(super) fn mask_at((x, y): (i64, i64), joins: impl Fn((i64, i64)) -> bool) -> u8 {
    let is_set = |bit: usize| joins((x + AROUND[bit % 8].0, y + AROUND[bit % 8].1));
    let counts =
        |bit: usize| is_set(bit) && (bit.is_multiple_of(2) || is_set(bit - 1) && is_set(bit + 1));
    (0..8).filter(|&bit| counts(bit)).map(|bit| 1 << bit).sum()
}
