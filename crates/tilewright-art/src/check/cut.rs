//! Looking for a cut that no border crosses.

use tilewright::Side;

use super::{Subject, seams::seams, texture::Texture};
use crate::{
    border::{Border, lines},
    sheet::{Block, quarters},
};

/// At most this many places are tried on each axis.
const PLACES: u32 = 32;

/// A cut at which there is no seam: the one whose splices match best, and of those the nearest.
pub(super) fn better(subject: &Subject<'_>, texture: &Texture) -> Option<(u32, u32)> {
    let (tile, now) = (subject.block.quarters.tile, subject.block.quarters.cut);
    // How much the splices on some of the lines differ, if none of those lines has a seam.
    let mismatch = |cut: (u32, u32), is_judged: &dyn Fn(&Border) -> bool| {
        let quarters = quarters(subject.block.layout, tile, Some(cut)).ok()?;
        let subject = Subject { block: Block { quarters, ..subject.block }, ..*subject };
        let mut borders = subject.block.borders(subject.pieces, subject.donor);
        borders.retain(is_judged);
        let pairs = lines(&borders)
            .flat_map(|line| line.iter().flat_map(move |a| line.iter().map(move |b| (a, b))));
        let pairs = pairs.filter(|(a, b)| subject.meetings.has(a, b));
        let total = pairs.map(|(a, b)| texture.mismatch(&a.pixels, &b.pixels, 0));
        seams(&subject, &borders, texture).is_empty().then(|| total.sum::<usize>())
    };
    let best = |side: u32, now: u32, starts: [Side; 2], cut_at: &dyn Fn(u32) -> (u32, u32)| {
        let is_judged = |it: &Border| it.line.is_cut && starts.contains(&it.line.start);
        let rank = |at: u32| Some((mismatch(cut_at(at), &is_judged)?, at.abs_diff(now), at));
        // A cut that is sound already stays where it is.
        let places = (2..side.saturating_sub(1)).step_by(side.div_ceil(PLACES) as usize);
        rank(now).or_else(|| places.filter_map(rank).min()).map(|(.., at)| at)
    };
    let down = |y| best(tile.0, now.0, [Side::N, Side::S], &|x| (x, y));
    let y = best(tile.1, now.1, [Side::W, Side::E], &|y| (now.0, y)).unwrap_or(now.1);
    let cut = (down(y)?, y);
    mismatch(cut, &|_| true).map(|_| cut)
}
