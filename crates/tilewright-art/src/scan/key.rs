//! The colour that stands for transparent, in a pack that was saved without alpha.
//!
//! Plain grass or water can cover as much of a picture as a key does, so size alone says nothing.
//! Only the colours that artists pick because no art would use them are taken.

use std::collections::BTreeMap;

use crate::Image;

/// A key covers at least one pixel in this many.
const RAREST: usize = 25;
/// Besides magenta: green, cyan, teal, and the pink of RPG Maker 2000's chipsets.
const USUAL: [[u8; 3]; 4] = [[0, 255, 0], [0, 255, 255], [0, 128, 128], [255, 103, 139]];

pub(super) fn colour_key(picture: &Image) -> Option<[u8; 3]> {
    let mut counts = BTreeMap::new();
    for run in picture.pixels().chunk_by(|a, b| a == b) {
        let [r, g, b, u8::MAX] = run[0] else { return None };
        let is_magenta = r >= 250 && b >= 250 && g < 16;
        if is_magenta || USUAL.contains(&[r, g, b]) {
            *counts.entry([r, g, b]).or_insert(0) += run.len();
        }
    }
    let (colour, count) = counts.into_iter().max_by_key(|&(_, count)| count)?;
    (count * RAREST >= picture.pixels().len()).then_some(colour)
}
