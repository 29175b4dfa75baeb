//! Sets of one row: a platform's two ends and its middle, or the tops of plain ground.
//!
//! Three tiles are little evidence, and a bench or a shelf is drawn the same way, so a strip is
//! never sure. Its middle must repeat all but exactly, and its ends must mirror each other.

use tilewright::Side;

use super::{
    found::{FILL, Found, Free, around},
    grow::grow,
    palette::Palette,
};
use crate::{
    Matching,
    scan::{
        edge::ratio,
        tiles::{Spot, Tiles, step},
    },
};

const STRIP: [u8; 3] = [4, 68, 64];
const TOPS: [u8; 3] = [28, 124, 112];
const MAX_MISFIT: f32 = 0.2;

/// The strips among the free tiles, which they take.
pub(super) fn find(tiles: &Tiles<'_>, free: &mut Free) -> Vec<Found> {
    let rows = free.all().map(|west| [0, 1, 2].map(|dx| step(west, (dx, 0))));
    let rows = rows.filter(|row| row.iter().all(|&spot| free.has(spot)));
    let strips = rows.filter_map(|row| {
        Some(Found::new(row.into_iter().zip(STRIP), Matching::Sides, misfit(tiles, row)?))
    });
    let mut strips: Vec<Found> = strips.collect();
    strips.sort_by(|a, b| a.misfit.total_cmp(&b.misfit));
    let mut strips = free.share_out(tiles, strips, |strip| strip);
    strips.sort_by_key(|strip| strip.slots[0].0);

    let mut blocks: Vec<Found> = Vec::new();
    for mut strip in strips {
        grow(tiles, free, &mut strip, |mask| mask == 0);
        let row = strip.slots[0].0.1;
        strip.slots.retain(|it| it.0.1 == row);
        match blocks.iter_mut().find(|tops| are_one_set(tiles, tops, &strip)) {
            Some(tops) => tops.slots.append(&mut strip.slots),
            None => blocks.push(as_tops(tiles, free, &strip).unwrap_or(strip)),
        }
    }
    blocks
}

fn misfit(tiles: &Tiles<'_>, [west, middle, east]: [Spot; 3]) -> Option<f32> {
    let crossing = tiles.edge(middle, Side::W);
    let ends = tiles.gap(west, middle, Side::W).min(tiles.gap(east, middle, Side::E));
    let lying = [(west, middle), (middle, middle), (middle, east)];
    let lying = lying.map(|(a, b)| tiles.seam(a, b, Side::E)).into_iter().fold(0.0, f32::max);
    let same_bank = tiles.gap(west, middle, Side::E).max(tiles.gap(east, middle, Side::W));
    let join = ratio(lying.min(same_bank + 0.2 * lying), ends);
    if join > MAX_MISFIT {
        return None;
    }

    let mirrored = ratio(tiles.seam(east, west, Side::E), ends);
    let straight =
        ratio(crossing.gap(&tiles.line(middle, Side::W, tiles.depth(Side::W) / 2)), ends);
    // Without a top of its own, it is a row out of the middle of something larger.
    let has_top = ratio(crossing.gap(&crossing.levelled()), ends) > 0.3;
    let is_row =
        |side| [west, east].iter().all(|&it| ratio(tiles.outer_gap(it, middle, side), ends) < 0.9);
    let misfit = (3.0 * join + mirrored + straight) / 5.0;
    (misfit < MAX_MISFIT && has_top && is_row(Side::N) && is_row(Side::S)).then_some(misfit)
}

/// The strip as the tops of the ground, if a tile nearby goes on from its foot in every direction.
fn as_tops(tiles: &Tiles<'_>, free: &mut Free, strip: &Found) -> Option<Found> {
    let middle = strip.spot_of(68)?;
    let foot = Some(tiles.edge(middle, Side::S)).filter(|foot| foot.is_opaque())?;
    let contrast = tiles.seam(middle, middle, Side::S);
    let palette = Palette::of(tiles, strip.spots());
    let misfit = |spot: Spot| {
        let sides = Side::ALL.map(|side| foot.gap(tiles.edge(spot, side)));
        let rough = tiles.line(spot, Side::N, tiles.depth(Side::N) / 2).gap(foot);
        ratio(sides.into_iter().fold(rough, f32::max), contrast)
    };
    let fills = free.within(around(strip.bounds(), 2)).filter(|&spot| palette.holds(tiles, spot));
    let fills = fills.map(|spot| (spot, misfit(spot))).filter(|it| it.1 < MAX_MISFIT);
    let (fill, _) = fills.min_by(|a, b| a.1.total_cmp(&b.1))?;
    free.take([fill]);

    let top = |mask: u8| STRIP.iter().position(|&it| it == mask).map_or(mask | 16, |at| TOPS[at]);
    let masks = strip.masks().map(|(spot, mask)| (spot, top(mask))).chain([(fill, FILL)]);
    Some(Found::new(masks, Matching::Sides, strip.misfit))
}

/// Whether `strip` is the floating platform that goes with `tops`.
fn are_one_set(tiles: &Tiles<'_>, tops: &Found, strip: &Found) -> bool {
    let [ours, theirs] = [tops, strip]
        .map(|it| Palette::of(tiles, it.masks().filter(|it| it.1 != FILL).take(3).map(|it| it.0)));
    tops.has(FILL)
        && !tops.has(68)
        && around(tops.bounds(), 1).intersection(strip.bounds()).is_some()
        && ours.overlap(&theirs) > 0.7
}
