//! Further packs, made from the real ones, to tell a method from a fit to the files.

use std::collections::BTreeMap;

use anyhow::Result;
use tilewright::Rect;
use tilewright_art::{Image, Rgba};

use super::truth::{Block, FILL, INNER_CORNERS, Pack, RING, Spot};

/// Where the four inner corners are put, from the top left of their box.
const HOLES: [[Spot; 4]; 8] = [
    [(3, 1), (4, 1), (3, 2), (4, 2)],
    [(-2, 0), (-1, 0), (-2, 1), (-1, 1)],
    [(1, -2), (2, -2), (1, -1), (2, -1)],
    [(-1, 1), (-2, 1), (-1, 0), (-2, 0)],
    [(0, 3), (1, 3), (2, 3), (3, 3)],
    [(3, 2), (3, -1), (3, 1), (3, 0)],
    [(3, 0), (4, 1), (3, 1), (4, 0)],
    [(4, 0), (4, 1), (4, 2), (4, 3)],
];
/// The tiles that a shuffled block is given, and where its box lies in them.
const PLOT: Rect = Rect::new(-2, -2, 7, 6);

/// Makes another pack. The number picks among the ways of doing so.
pub(crate) type Remix = fn(&Pack, usize) -> Result<Pack>;

pub(crate) const REMIXES: [(&str, Remix); 5] = [
    ("respaced", respaced),
    ("extruded", extruded),
    ("recoloured", recoloured),
    ("transposed", transposed),
    ("shuffled", shuffled),
];

fn respaced(pack: &Pack, pick: usize) -> Result<Pack> {
    let (margin, spacing, spare) =
        [(3, 0, 3), (2, 2, 2), (0, 0, 7), (1, 1, 0), (5, 3, 11)][pick % 5];
    laid_out(Pack { margin, spacing, ..pack.clone() }, &tiles(pack), spare, 0)
}

fn extruded(pack: &Pack, pick: usize) -> Result<Pack> {
    let depth = 1 + pick as u32 % 2;
    let gutters = Pack { margin: depth, spacing: 2 * depth, ..pack.clone() };
    laid_out(gutters, &tiles(pack), depth, depth as i32)
}

fn recoloured(pack: &Pack, pick: usize) -> Result<Pack> {
    let tints: [fn(Rgba) -> Rgba; 3] = [
        |[r, g, b, a]| [r / 2, g / 2, b / 2 + 20, a],
        |[r, g, b, a]| [!g, !b, !r, a],
        |[r, g, b, a]| [r.midpoint(g), g.midpoint(b), 90, a],
    ];
    let mut pack = pack.clone();
    pack.image.pixels_mut().iter_mut().for_each(|pixel| *pixel = tints[pick % 3](*pixel));
    Ok(pack)
}

/// Rows become columns, so that no block is in a layout with a name.
fn transposed(pack: &Pack, _: usize) -> Result<Pack> {
    let (width, height) = pack.image.size();
    let column = |x: usize| (0..height).flat_map(move |y| pack.image.row(y)[x]);
    let image = Image::from_rgba((0..width as usize).flat_map(column).collect(), height, width)?;
    let mut pack = Pack { image, ..pack.clone() };
    for ((x, y), mask) in pack.blocks.iter_mut().flat_map(|block| &mut block.masks) {
        (*x, *y, *mask) = (*y, *x, mask.reverse_bits().rotate_right(1));
    }
    Ok(pack)
}

/// Each area's box and inner corners in a new arrangement, with the pack's props strewn between.
fn shuffled(pack: &Pack, pick: usize) -> Result<Pack> {
    let old = tiles(pack);
    let is_prop =
        |spot: &Spot| pack.blocks.iter().all(|it| it.masks.iter().all(|it| it.0 != *spot));
    let props: Vec<&Image> = old.iter().filter(|it| is_prop(it.0)).map(|it| it.1).collect();
    let areas: Vec<&Block> = pack.blocks.iter().rev().filter(|it| it.has(&RING)).collect();
    let columns = areas.len().isqrt().max(1);

    let (mut new, mut blocks) = (BTreeMap::new(), Vec::new());
    for (at, area) in areas.into_iter().enumerate() {
        let left = (at % columns) as i32 * PLOT.width as i32 - PLOT.x;
        let top = (at / columns) as i32 * PLOT.height as i32 - PLOT.y;
        for (x, y) in PLOT.cells().filter(|_| !props.is_empty()) {
            new.insert((left + x, top + y), props[new.len() * 7919 % props.len()].clone());
        }
        let ring = Rect::new(0, 0, 3, 3).cells().filter(|&it| it != (1, 1)).zip(RING);
        let hole = HOLES[(pick + at) % HOLES.len()].into_iter().zip(INNER_CORNERS);
        let mut masks = Vec::new();
        for ((x, y), mask) in ring.chain([((1, 1), FILL)]).chain(hole) {
            if let Some(tile) = area.spot_of(mask).and_then(|spot| old.get(&spot)) {
                new.insert((left + x, top + y), tile.clone());
                masks.push(((left + x, top + y), mask));
            }
        }
        blocks.push(Block { masks, ..area.clone() });
    }
    laid_out(Pack { blocks, is_exhaustive: true, ..pack.clone() }, &new, 0, 0)
}

fn tiles(pack: &Pack) -> BTreeMap<Spot, Image> {
    pack.bounds().cells().filter_map(|it| Some((it, pack.tile_at(pack.corner(it))?))).collect()
}

/// `pack` with a picture of these tiles on its grid, and `spare` pixels after the last.
fn laid_out(pack: Pack, tiles: &BTreeMap<Spot, Image>, spare: u32, extrusion: i32) -> Result<Pack> {
    let last = tiles.keys().fold((0, 0), |last, &(x, y)| (x.max(last.0), y.max(last.1)));
    let (right, bottom) = pack.corner(last);
    let mut image =
        Image::new(right as u32 + pack.tile + spare, bottom as u32 + pack.tile + spare)?;
    let (side, width) = (pack.tile as i32, image.width() as i32);
    let grown = (side + 2 * extrusion) as u32;
    for (&spot, tile) in tiles {
        let (left, top) = pack.corner(spot);
        for (x, y) in Rect::new(-extrusion, -extrusion, grown, grown).cells() {
            let pixel = tile.row(y.clamp(0, side - 1) as u32)[x.clamp(0, side - 1) as usize];
            image.pixels_mut()[((top + y) * width + left + x) as usize] = pixel;
        }
    }
    Ok(Pack { image, ..pack })
}
