//! Tiles that give way to decals, as the corner of a step does to its slope.
//!
//! They are left out of what is drawn, and out of what an edit reports, so that a game which only
//! applies change lists needs no case for them.

use alloc::vec::Vec;

use super::{Change, Shown, Terrain};
use crate::{
    Error, Rect,
    decor::{Ground, Matcher, Rules},
    error::try_push,
};

/// A cell's column and row, and its top material.
pub(crate) type Replaced = (i32, i32, u8);

/// Adds the replaced tiles of `area` to `tiles`, in no order and perhaps more than once.
pub(super) fn list(
    terrain: &impl Terrain,
    (rules, ground): (&Rules, &dyn Ground),
    matcher: &mut Matcher,
    area: Rect,
    tiles: &mut Vec<Replaced>,
) {
    let is_on_cells = |id| terrain.materials().get(id).is_some_and(|it| !it.tiling.is_dual());
    matcher.run(rules, ground, area.grown(rules.overhang()), |decal| {
        let cells = rules.replaced(&decal).and_then(|cells| cells.intersection(area));
        let tops =
            cells.unwrap_or_default().cells().filter_map(|(x, y)| Some((x, y, terrain.get(x, y)?)));
        tiles.extend(tops.filter(|&(.., top)| is_on_cells(top)));
    });
}

/// Corrects an edit's `looks`, which were worked out as if no tile were replaced. `before` and
/// `after` are in order, and `old_cells` holds each area where a look can differ, with its apron.
pub(super) fn correct(
    terrain: &impl Terrain,
    [before, after]: &[Vec<Replaced>; 2],
    old_cells: &mut dyn Iterator<Item = (Rect, Shown, &[u8])>,
    looks: &mut Vec<Change>,
) -> Result<(), Error> {
    if before.is_empty() && after.is_empty() {
        return Ok(());
    }
    let is_in = |tiles: &[Replaced], tile: Replaced| tiles.binary_search(&tile).is_ok();
    looks.retain(|it| [before, after].iter().all(|tiles| !is_in(tiles, (it.x, it.y, it.material))));

    for &(x, y, material) in before.iter().filter(|&&tile| !is_in(after, tile)) {
        if let look @ Some(_) = terrain.look(x, y, material) {
            try_push(looks, Change { x, y, material, look })?;
        }
    }

    // A tile that is replaced as soon as it is made never showed, so it has not gone.
    let mut unborn = Vec::new();
    for (part, shown, cells) in old_cells {
        for (x, y) in part.cells() {
            let Ok(at) = after.binary_search_by_key(&(x, y), |&(x, y, _)| (x, y)) else { continue };
            let old = cells[part.with_apron().index_of(x, y)];
            let mut stack = terrain.materials().cell_planes(old);
            if shown != Shown::Cell || !stack.any(|(id, _)| id == after[at].2) {
                try_push(&mut unborn, after[at])?;
            }
        }
    }
    unborn.sort_unstable();
    let mut gone = after.iter().filter(|&&tile| !is_in(before, tile) && !is_in(&unborn, tile));
    gone.try_for_each(|&(x, y, material)| try_push(looks, Change { x, y, material, look: None }))
}
