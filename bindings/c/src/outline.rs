//! Collision shapes.

use std::{iter, mem::MaybeUninit};

use tilewright::Terrain;

use crate::{
    TwPoint, TwRect, TwStatus, TwTerrain,
    arguments::{lend, refill, required},
    terrain::either,
};

/// A closed line of cell corners: cell `(x, y)` reaches from `(x, y)` to `(x + 1, y + 1)`. It turns
/// at every point, and has the solid cells on its right as seen on screen. On other grids than the
/// square one, `tw_terrain_corner_to_pixel` says where a point lies.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct TwRing {
    /// The points. The first is not repeated at the end.
    pub points: *const TwPoint,
    /// How many there are.
    pub count: u32,
    /// 0 if it goes round a group of solid cells; 1 if it goes round a gap in the last such ring.
    pub is_hole: u32,
}

/// The memory in which shapes are lent.
#[derive(Debug, Default)]
pub(crate) struct Outlines {
    points: Vec<TwPoint>,
    rings: Vec<TwRing>,
    rectangles: Vec<TwRect>,
}

/// Lends the solid cells of `area` as rings: each outer one, then its holes. Cells that touch only
/// at a corner are not joined, and shapes close along the border of the area. The points are
/// lent with the list.
#[unsafe(no_mangle)]
pub extern "C" fn tw_terrain_outlines(
    terrain: Option<&mut TwTerrain>,
    area: TwRect,
    out: Option<&mut MaybeUninit<*const TwRing>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> TwStatus {
    lend(out, count, || {
        let TwTerrain { kind, outlines: Outlines { points, rings, .. }, .. } =
            required(terrain, "terrain")?;
        let polygons = either!(kind, it => it.outlines(area.into()))?;
        let found = polygons.iter().flat_map(|polygon| {
            iter::once((&polygon.outer, 0)).chain(polygon.holes.iter().map(|hole| (hole, 1)))
        });
        points.clear();
        rings.clear();
        // With all the room reserved, the points never move from under their rings.
        points.try_reserve(found.clone().map(|(ring, _)| ring.len()).sum())?;
        rings.try_reserve(found.clone().count())?;
        for (ring, is_hole) in found {
            let first = points.as_ptr().wrapping_add(points.len());
            rings.push(TwRing { points: first, count: ring.len() as u32, is_hole });
            points.extend(ring.iter().copied().map(TwPoint::from));
        }
        Ok(rings)
    })
}

/// Lends the solid cells of `area`, merged into rectangles that do not overlap.
#[unsafe(no_mangle)]
pub extern "C" fn tw_terrain_rectangles(
    terrain: Option<&mut TwTerrain>,
    area: TwRect,
    out: Option<&mut MaybeUninit<*const TwRect>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> TwStatus {
    lend(out, count, || {
        let TwTerrain { kind, outlines, .. } = required(terrain, "terrain")?;
        let found = either!(kind, it => it.rectangles(area.into()))?;
        refill(&mut outlines.rectangles, found.into_iter().map(TwRect::from))?;
        Ok(&outlines.rectangles)
    })
}
