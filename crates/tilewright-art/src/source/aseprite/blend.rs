//! Blend modes, by the formulas of the W3C's "Compositing and Blending".
//!
//! A mode changes only the colour of the upper pixel, which is then laid over the lower as usual.
//! The less there is below, the less the colour changes: over nothing, every mode is normal.

use aseprite_loader::binary::blend_mode::BlendMode;

use crate::{
    Rgba,
    colour::{is_clear, over},
};

/// Red, green and blue, from 0 to 1.
type Rgb = [f32; 3];

pub(super) fn blend(mode: BlendMode, top: Rgba, below: Rgba) -> Rgba {
    if mode == BlendMode::Normal || is_clear(top) || is_clear(below) {
        return over(top, below);
    }
    let [[source @ .., top_alpha], [backdrop @ .., below_alpha]] =
        [top, below].map(|pixel| pixel.map(|level| f32::from(level) / 255.0));
    let mixed = mix(mode, backdrop, source);
    // Over a half-clear backdrop the editor leans further to the mixed colour than the W3C, whose
    // share is the first term alone.
    let share = below_alpha + (1.0 - below_alpha) * below_alpha * top_alpha;
    let [red, green, blue] = [0, 1, 2].map(|it| {
        let level = source[it] + (mixed[it].clamp(0.0, 1.0) - source[it]) * share;
        (level * 255.0).round() as u8
    });
    over([red, green, blue, top[3]], below)
}

/// The colour of an opaque `source` on an opaque `backdrop`, not yet clamped.
fn mix(mode: BlendMode, backdrop: Rgb, source: Rgb) -> Rgb {
    let each = |mix: fn(f32, f32) -> f32| [0, 1, 2].map(|it| mix(backdrop[it], source[it]));
    match mode {
        BlendMode::Normal | BlendMode::Unknown(_) => source,
        BlendMode::Multiply => each(|b, s| b * s),
        BlendMode::Screen => each(screen),
        BlendMode::Overlay => each(|b, s| hard_light(s, b)),
        BlendMode::Darken => each(f32::min),
        BlendMode::Lighten => each(f32::max),
        BlendMode::ColorDodge => each(|b, s| divide(b, 1.0 - s)),
        BlendMode::ColorBurn => each(|b, s| 1.0 - divide(1.0 - b, s)),
        BlendMode::HardLight => each(hard_light),
        BlendMode::SoftLight => each(soft_light),
        BlendMode::Difference => each(|b, s| (b - s).abs()),
        BlendMode::Exclusion => each(|b, s| b + s - 2.0 * b * s),
        BlendMode::Addition => each(|b, s| b + s),
        BlendMode::Subtract => each(|b, s| b - s),
        BlendMode::Divide => each(divide),
        BlendMode::Hue => lit(saturated(source, saturation(backdrop)), luminosity(backdrop)),
        BlendMode::Saturation => lit(saturated(backdrop, saturation(source)), luminosity(backdrop)),
        BlendMode::Color => lit(source, luminosity(backdrop)),
        BlendMode::Luminosity => lit(backdrop, luminosity(source)),
    }
}

fn screen(b: f32, s: f32) -> f32 {
    b + s - b * s
}

fn divide(b: f32, s: f32) -> f32 {
    if b == 0.0 { 0.0 } else { (b / s).min(1.0) }
}

fn hard_light(b: f32, s: f32) -> f32 {
    if s <= 0.5 { 2.0 * b * s } else { screen(b, 2.0 * s - 1.0) }
}

fn soft_light(b: f32, s: f32) -> f32 {
    if s <= 0.5 {
        return b - (1.0 - 2.0 * s) * b * (1.0 - b);
    }
    let lightest = if b <= 0.25 { ((16.0 * b - 12.0) * b + 4.0) * b } else { b.sqrt() };
    b + (2.0 * s - 1.0) * (lightest - b)
}

fn luminosity([red, green, blue]: Rgb) -> f32 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn extremes([red, green, blue]: Rgb) -> (f32, f32) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

fn saturation(colour: Rgb) -> f32 {
    let (least, most) = extremes(colour);
    most - least
}

fn saturated(colour: Rgb, saturation: f32) -> Rgb {
    let (least, most) = extremes(colour);
    colour.map(|it| if most > least { (it - least) * saturation / (most - least) } else { 0.0 })
}

/// With its luminosity set to `target`, and drawn towards grey as far as it must be to fit.
fn lit(colour: Rgb, target: f32) -> Rgb {
    let offsets = colour.map(|it| it - luminosity(colour));
    let (least, most) = extremes(offsets);
    let room = |space: f32, needed: f32| if needed > space.max(0.0) { space / needed } else { 1.0 };
    let scale = room(target, -least).min(room(1.0 - target, most));
    offsets.map(|offset| target + offset * scale)
}
