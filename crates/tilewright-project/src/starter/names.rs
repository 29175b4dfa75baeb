//! What to call things that came with no names.

use std::iter::once;

use tilewright_art::Sheet;

use super::MAP;
use crate::{demo::PROJECT, open::file_name};

/// The character that spells each material in a text map: a letter of its name if one is free, and
/// accented letters once all are taken. None is the name of another.
pub(super) fn symbols(names: &[&str]) -> Vec<char> {
    let mut symbols = Vec::new();
    for name in names {
        let own = name.chars().filter(char::is_ascii_alphabetic);
        let own = own.flat_map(|letter| [letter.to_ascii_lowercase(), letter.to_ascii_uppercase()]);
        let mut letters = own.chain('a'..='z').chain('A'..='Z').chain('\u{100}'..);
        let is_name = |letter: char| {
            names.iter().any(|it| it.to_lowercase() == letter.to_lowercase().to_string())
        };
        symbols.extend(letters.find(|&letter| !symbols.contains(&letter) && !is_name(letter)));
    }
    symbols
}

/// `name`, or `name-2` and so on if that is taken.
pub(super) fn unique<'a>(name: &str, taken: impl Iterator<Item = &'a str> + Clone) -> String {
    let mut choices = once(name.to_owned()).chain((2..).map(|number| format!("{name}-{number}")));
    choices.find(|name| taken.clone().all(|it| !it.eq_ignore_ascii_case(name))).unwrap_or_default()
}

/// The name that the picture at `path` has in the project: its own, unless that is taken.
pub(super) fn file<'a>(path: &str, taken: impl Iterator<Item = &'a str>) -> String {
    let taken: Vec<String> = taken.chain([MAP, PROJECT]).map(str::to_lowercase).collect();
    let own = if path == "-" { "pack.png" } else { file_name(path) };
    let mut name = own.to_owned();
    for number in 2.. {
        if !taken.contains(&name.to_lowercase()) {
            break;
        }
        name = format!("{number}-{own}");
    }
    name
}

/// The colour of its fill and its place in the project, such as `green-3`.
pub(super) fn material(sheet: &Sheet, index: usize) -> String {
    let set = &sheet.frames()[0];
    let pixels = set.tile(set.tiling().fill()).into_iter().flat_map(|fill| fill.pixels());
    let (mut sum, mut weight) = ([0.0; 3], 0.0);
    for pixel in pixels {
        let alpha = f64::from(pixel[3]);
        sum = [0, 1, 2].map(|channel| sum[channel] + f64::from(pixel[channel]) / 255.0 * alpha);
        weight += alpha;
    }
    let colour = if weight > 0.0 { colour_name(sum.map(|it| it / weight)) } else { "outline" };
    format!("{colour}-{}", index + 1)
}

/// Each channel is from 0 to 1.
fn colour_name([red, green, blue]: [f64; 3]) -> &'static str {
    let most = red.max(green).max(blue);
    let chroma = most - red.min(green).min(blue);
    let hue = (3_f64.sqrt() * (green - blue)).atan2(2.0 * red - green - blue).to_degrees();
    match hue.rem_euclid(360.0) as u32 {
        _ if chroma < 0.14 && most < 0.3 => "dark",
        _ if chroma < 0.14 && most > 0.9 => "white",
        _ if chroma < 0.14 => "grey",
        12..48 if most < 0.8 => "brown",
        12..34 => "orange",
        34..66 => "yellow",
        66..170 => "green",
        170..255 => "blue",
        255..330 => "purple",
        _ => "red",
    }
}
