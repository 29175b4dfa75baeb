//! A block's number, in a font of three pixels by five.

use tilewright::Rect;

use crate::{
    Image, Rgba,
    marks::{PAPER, fill},
};

/// The digits and then a question mark. Each octal digit is a row.
const GLYPHS: [u16; 11] = [
    0o75557, 0o26227, 0o71747, 0o71317, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717,
    0o71302,
];
/// The side of one of a glyph's dots, in pixels.
const DOT: i32 = 2;

/// Draws `number` on a tab of `colour`, with a question mark if it is in doubt.
pub(super) fn draw(
    image: &mut Image,
    (x, y): (i32, i32),
    number: usize,
    is_sure: bool,
    colour: Rgba,
) {
    let digits = number.to_string().into_bytes().into_iter().map(|digit| digit - b'0');
    let glyphs: Vec<u16> =
        digits.chain((!is_sure).then_some(10)).map(|at| GLYPHS[usize::from(at)]).collect();
    let dots = |column: i32, row: i32, width: i32, height: i32| {
        Rect::new(x + column * DOT, y + row * DOT, (width * DOT) as u32, (height * DOT) as u32)
    };
    fill(image, dots(0, 0, 4 * glyphs.len() as i32 + 1, 7), colour);
    for (place, glyph) in (0..).zip(glyphs) {
        for dot in (0..15).filter(|dot| glyph >> (14 - dot) & 1 != 0) {
            fill(image, dots(1 + 4 * place + dot % 3, 1 + dot / 3, 1, 1), PAPER);
        }
    }
}
