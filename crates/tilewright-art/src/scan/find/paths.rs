//! Paths, rivers and fences that are not drawn as a ring, and may have only one tile of each kind,
//! to be turned.
//!
//! The search starts from a crossroads: a tile whose four sides show the same band. That band, and
//! the ground beside it, are all that a side of any other tile of the set can show.

use tilewright::{Rect, Side};

use super::{
    found::{Found, Free, around},
    look::side_bit,
    palette::Palette,
};
use crate::{
    Matching,
    layout::CROSS,
    scan::{
        edge::{Edge, ratio},
        tiles::{Spot, Tiles},
    },
};

/// A band must stand out from the ground by this much.
const FAINTEST: f32 = 15.0;
const MAX_MISFIT: f32 = 0.4;

/// The paths among the free tiles, which they take.
pub(super) fn find(tiles: &Tiles<'_>, free: &mut Free) -> Vec<Found> {
    let mut paths: Vec<Found> =
        free.all().filter_map(|cross| from_cross(tiles, free, cross)).collect();
    paths.sort_by(|a, b| a.misfit.total_cmp(&b.misfit));
    free.share_out(tiles, paths, |path| path)
}

fn from_cross(tiles: &Tiles<'_>, free: &Free, cross: Spot) -> Option<Found> {
    let ground = tiles.edge(cross, Side::N).levelled();
    let bands = Side::ALL.map(|side| tiles.edge(cross, side));
    let contrast = bands.iter().map(|band| band.gap(&ground)).fold(f32::MAX, f32::min);
    let is_band = |band: &&Edge| ratio(band.gap(&band.reversed()), contrast) < MAX_MISFIT;
    let runs_through = |side| ratio(tiles.seam(cross, cross, side), contrast) < MAX_MISFIT;
    if contrast < FAINTEST
        || !runs_through(Side::N)
        || !runs_through(Side::E)
        || !bands.iter().all(is_band)
    {
        return None;
    }

    let palette = Palette::of(tiles, [cross].into_iter());
    let read = |spot: Spot| {
        let (mut mask, mut worst) = (0, 0.0_f32);
        for (side, band) in Side::ALL.into_iter().zip(bands) {
            let [open, closed] = [band, &ground].map(|it| tiles.edge(spot, side).gap(it));
            mask |= if open < closed { side_bit(side) } else { 0 };
            worst = worst.max(ratio(open.min(closed), contrast));
        }
        (mask != 0 && worst < MAX_MISFIT && palette.holds(tiles, spot)).then_some((mask, worst))
    };
    // A set to be turned keeps to its row, and the next row is another such set.
    let row = Rect::new(cross.0 - 5, cross.1, 11, 1);
    [row, around(Rect::new(cross.0, cross.1, 1, 1), 4)].into_iter().find_map(|area| {
        let mut path = Found::new([(cross, CROSS)], Matching::Sides, 0.0);
        let mut reached = 0;
        while let Some(&((x, y), _)) = path.slots.get(reached) {
            let beside = Side::ALL.map(|side| (x + side.offset().0, y + side.offset().1));
            for spot in beside.into_iter().filter(|&it| area.contains(it.0, it.1) && free.has(it)) {
                if let Some((mask, misfit)) = read(spot).filter(|it| !path.has(it.0)) {
                    path.add(spot, mask);
                    path.misfit = path.misfit.max(misfit);
                }
            }
            reached += 1;
        }
        let has_turned = |mask: u8| (0..4).any(|turns| path.has(mask.rotate_left(2 * turns)));
        [17, 20, 21].into_iter().all(has_turned).then_some(path)
    })
}
