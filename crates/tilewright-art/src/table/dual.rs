//! Completing a corner set, which is tiled on the dual grid.
//!
//! Its borders run through the middle of its tiles, so quarters do not splice. But a side of a
//! tile depends only on the two corners at its ends. A missing tile is therefore mitred from four
//! triangles, each from a tile that has the same side, and so it joins every neighbour.
//!
//! ```text
//!   # # . .      . . . .      # # . .
//!   # . . .  +   . . . .  =   # . . .      a diagonal, from two outer corners
//!   . . . .      . . . #      . . . #
//!   . . . .      . . # #      . . # #
//! ```

use std::collections::BTreeSet;

use tilewright::{Corner, Shape, Side, Tiling, Vertex};

use super::{Lack, blob::spliced, drawn::Drawn, vertex_of};
use crate::{
    Error, Image, Rgba, TileSet,
    border::strip,
    colour::is_clear,
    tileset::{Quarters, opposite},
};

const FILL: u8 = Vertex::FILL.corners();
const DIAGONALS: [[Corner; 2]; 2] = [[Corner::NW, Corner::SE], [Corner::NE, Corner::SW]];
/// Two corners that overlap in more than one pixel in this many are drawn as one neck.
const CROWDED: usize = 32;

/// A drawn tile for some of the 15 sets of corners.
struct Tiles<'a>([Option<&'a Image>; 16]);

/// How many of the 15 shapes these masks hold, but for the diagonals, which are composed.
pub(super) fn variety(masks: impl Iterator<Item = u8>) -> u32 {
    let corners = masks.filter_map(vertex_of).map(Vertex::corners);
    corners.filter(|&it| diagonal(it).is_none()).fold(0_u16, |seen, it| seen | 1 << it).count_ones()
}

pub(super) fn complete(
    drawn: &[Drawn],
    quarters: Quarters,
) -> Result<(TileSet, Option<Lack>), Error> {
    let mut tiles = Tiles([None; 16]);
    // Of a 47-tile set, those with the fewest sides have no thin arms.
    let mut plainest: Vec<_> = drawn.iter().collect();
    plainest.sort_by_key(|it| (it.is_turned, it.mask.count_ones()));
    for (vertex, it) in plainest.into_iter().filter_map(|it| Some((vertex_of(it.mask)?, it))) {
        tiles.0[usize::from(vertex.corners())].get_or_insert(&it.image);
    }

    let fill = match tiles.get(FILL) {
        Some(fill) => fill.clone(),
        None => {
            spliced(Corner::ALL.map(|at| tiles.fullest(at).unwrap_or(&drawn[0].image)), quarters)?
        }
    };
    tiles.0[usize::from(FILL)] = Some(&fill);
    let mut lack = None;
    let set = TileSet::from_fn(Tiling::DualGrid, quarters, |shape| {
        let corners = if let Shape::Dual(vertex) = shape { vertex.corners() } else { FILL };
        let joined = || quarters.footprint.is_none().then(|| tiles.joined(corners)).flatten();
        if let Some(tile) = tiles.get(corners).cloned().or_else(joined) {
            return Ok(tile);
        }
        let sides = Side::ALL.map(|side| tiles.with_side(corners, side));
        if sides.iter().any(Option::is_none) {
            lack = Some(Lack::Borders);
        }
        Ok(mitred(sides.map(|side| side.unwrap_or(&fill)), quarters))
    })?;
    Ok((set, lack))
}

fn diagonal(corners: u8) -> Option<[Corner; 2]> {
    DIAGONALS.into_iter().find(|[a, b]| a.bit() | b.bit() == corners)
}

impl<'a> Tiles<'a> {
    fn get(&self, corners: u8) -> Option<&'a Image> {
        self.0[usize::from(corners)]
    }

    /// The tile whose border lies furthest from `quarter`.
    fn fullest(&self, quarter: Corner) -> Option<&'a Image> {
        let holding = (1..FILL).filter(|it| it & quarter.bit() != 0 && self.get(*it).is_some());
        self.get(holding.max_by_key(|it| (it & !opposite(quarter).bit()).count_ones())?)
    }

    /// The tile most like `corners` of those that have the same `side`.
    fn with_side(&self, corners: u8, side: Side) -> Option<&'a Image> {
        let is_end = |corner: &Corner| corner.sides().0 == side || corner.sides().1 == side;
        let ends: u8 = Corner::ALL.into_iter().filter(is_end).map(Corner::bit).sum();
        let alike = (1..=FILL).filter(|it| (it ^ corners) & ends == 0 && self.get(*it).is_some());
        self.get(alike.min_by_key(|it| (it ^ corners).count_ones())?)
    }

    /// A diagonal: two outer corners if they keep clear of each other, or else two inner ones.
    fn joined(&self, corners: u8) -> Option<Image> {
        let [apart, neck] = [(corners, 0), (FILL - corners, FILL)].map(|(ends, inverse)| {
            let [a, b] =
                diagonal(ends)?.map(|at| Some(Feature::new(self.get(at.bit() ^ inverse)?, at)));
            Some(merged(&a?, &b?))
        });
        let limit = apart.as_ref().map_or(0, |(tile, _)| tile.pixels().len() / CROWDED);
        let choices = [apart, neck].into_iter().flatten();
        choices.min_by_key(|&(_, overlap)| overlap.max(limit)).map(|(tile, _)| tile)
    }
}

/// A tile that is plain but for what lies round one corner.
struct Feature<'a> {
    tile: &'a Image,
    corner: Corner,
    /// The colours along the two far sides.
    plain: BTreeSet<Rgba>,
}

impl<'a> Feature<'a> {
    fn new(tile: &'a Image, corner: Corner) -> Self {
        let (upright, level) = opposite(corner).sides();
        let far = [upright, level].map(|side| strip(tile.bounds(), side, 1));
        let plain = far.into_iter().flat_map(|area| area.cells());
        let plain = plain.map(|(x, y)| visible(tile.at(x as u32, y as u32))).collect();
        Self { tile, corner, plain }
    }

    fn covers(&self, x: u32, y: u32) -> bool {
        !self.plain.contains(&visible(self.tile.at(x, y)))
    }
}

fn visible(pixel: Rgba) -> Rgba {
    if is_clear(pixel) { [0; 4] } else { pixel }
}

/// Both features in one tile, and at how many pixels they overlap. Each has its own half of the
/// tile, and reaches into the other's wherever that is plain.
fn merged(a: &Feature<'_>, b: &Feature<'_>) -> (Image, usize) {
    let (mut tile, mut overlap) = (a.tile.clone(), 0);
    let (dx, dy) = a.corner.offset();
    for (x, y) in a.tile.bounds().cells().map(|(x, y)| (x as u32, y as u32)) {
        let (across, down) = from_centre(a.tile, x, y);
        let (near, far) = if across * dx + down * dy >= 0 { (a, b) } else { (b, a) };
        let covers = (near.covers(x, y), far.covers(x, y));
        overlap += usize::from(covers == (true, true));
        let source = if covers == (false, true) { far } else { near };
        tile.row_mut(y)[x as usize] = source.tile.at(x, y);
    }
    (tile, overlap)
}

/// A tile with the triangle on each side from its own source, in the order of [`Side::ALL`].
fn mitred([north, east, south, west]: [&Image; 4], quarters: Quarters) -> Image {
    let mut tile = north.clone();
    for (x, y) in north.bounds().cells().map(|(x, y)| (x as u32, y as u32)) {
        let (across, down) = match quarters.footprint {
            // The sides of a diamond face the four quadrants of the screen.
            Some(footprint) => {
                let sign = |at: u32, cut: u32| if at < cut { -1 } else { 1 };
                let (right, below) = (sign(x, footprint.cut.0), sign(y, footprint.cut.1));
                (below + right, below - right)
            }
            None => from_centre(north, x, y),
        };
        let source = match (across.abs() > down.abs(), across < 0, down < 0) {
            (true, true, _) => west,
            (true, false, _) => east,
            (false, _, true) => north,
            (false, _, false) => south,
        };
        tile.row_mut(y)[x as usize] = source.at(x, y);
    }
    tile
}

/// How far a pixel lies from the centre, on scales that make the tile a square.
fn from_centre(tile: &Image, x: u32, y: u32) -> (i32, i32) {
    let (width, height) = (tile.width() as i32, tile.height() as i32);
    ((2 * x as i32 + 1 - width) * height, (2 * y as i32 + 1 - height) * width)
}
