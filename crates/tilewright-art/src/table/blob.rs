//! Completing a set whose tiles lie on the cells.
//!
//! A quarter of a tile is one of five drawings: an outer corner, two edges, an inner corner or
//! fill. So a shape that has no tile takes each quarter from the most similar tile that shows the
//! same drawing there. That is how a 3x3 box gives thin walls and the lone tile.

use tilewright::{BlobMask, Corner, Side, Tile, Tiling};

use super::{Lack, Matching, drawn::Drawn};
use crate::{Error, Image, TileSet, border::Case, tileset::Quarters};

const UPRIGHT: u8 = Side::N.bit() | Side::S.bit();
const LEVEL: u8 = Side::E.bit() | Side::W.bit();

fn tile_of(mask: u8) -> Tile {
    BlobMask::from_neighbours(mask).tile()
}

/// What a set that is only a row, a column or the tops of the ground cannot show.
pub(super) fn reach(masks: &[u8]) -> Option<Lack> {
    let tiles = || masks.iter().map(|&mask| tile_of(mask));
    let joined = tiles().fold(0, |sides, tile| sides | tile.sides());
    let has = |sides: u8| tiles().any(|tile| tile.sides() & LEVEL == sides);
    let is_top_or_fill = |tile: Tile| tile == Tile::FILL || !tile.connects(Side::N);
    // A fill, an edge and one corner are meant to be turned.
    let is_lopsided = has(Side::E.bit()) != has(Side::W.bit());
    if joined & UPRIGHT == 0 {
        Some(Lack::Rows)
    } else if joined & LEVEL == 0 {
        Some(Lack::Columns)
    } else if masks.len() > 1 && masks.contains(&u8::MAX) && tiles().all(is_top_or_fill) {
        (!is_lopsided).then_some(Lack::SidesAndBottoms)
    } else {
        None
    }
}

/// How many of the 20 drawings of a quarter these masks hold.
pub(super) fn variety(masks: impl Iterator<Item = u8>, matching: Matching) -> u32 {
    let cases = masks.flat_map(|mask| {
        Corner::ALL.map(|quarter| match Case::of(tile_of(mask), quarter) {
            Case::Inner if matching == Matching::Sides => (Case::Fill, quarter),
            case => (case, quarter),
        })
    });
    let bit = |(case, quarter): (Case, Corner)| u32::from(quarter.bit()) << (4 * case as u32);
    cases.fold(0, |seen, case| seen | bit(case)).count_ones()
}

pub(super) fn complete(
    drawn: &[Drawn],
    matching: Matching,
    quarters: Quarters,
) -> Result<(TileSet, Option<Lack>), Error> {
    let reach = reach(&drawn.iter().map(|it| it.mask).collect::<Vec<_>>());
    let (mut lacks_inner_corners, mut lacks_borders) = (false, false);
    let set = TileSet::from_fn(Tiling::Blob, quarters, |shape| {
        let wanted = within(reach, Tile::ALL[shape.index()]);
        let sources = sources(drawn, wanted, matching);
        for (source, quarter) in sources.iter().zip(Corner::ALL) {
            match (Case::of(wanted, quarter), Case::of(tile_of(source.mask), quarter)) {
                (Case::Inner, Case::Fill) => lacks_inner_corners = true,
                // Paths and fences have no inside.
                (Case::Fill, Case::Inner) => {}
                (wanted, shown) => lacks_borders |= wanted != shown,
            }
        }
        spliced(sources.map(|it| &it.image), quarters)
    })?;
    let borders = lacks_borders.then_some(Lack::Borders);
    Ok((set, reach.or(borders).or(lacks_inner_corners.then_some(Lack::InnerCorners))))
}

/// The shape that stands for `tile` in a set of this reach.
fn within(reach: Option<Lack>, tile: Tile) -> Tile {
    let keeping = |sides: u8| Tile::from_byte(tile.sides() & sides).unwrap_or(tile);
    match reach {
        Some(Lack::Rows) => keeping(LEVEL),
        Some(Lack::Columns) => keeping(UPRIGHT),
        Some(Lack::SidesAndBottoms) if tile.connects(Side::N) => Tile::FILL,
        _ => tile,
    }
}

/// The tile that gives each quarter of `wanted`.
fn sources(drawn: &[Drawn], wanted: Tile, matching: Matching) -> [&Drawn; 4] {
    let exact = drawn.iter().find(|it| tile_of(it.mask) == wanted);
    let same_sides = || drawn.iter().find(|it| tile_of(it.mask).sides() == wanted.sides());
    let whole = exact.or_else(|| same_sides().filter(|_| matching == Matching::Sides));
    Corner::ALL.map(|quarter| {
        let nearest = || drawn.iter().min_by_key(|it| distance(it, wanted, quarter));
        whole.or_else(nearest).unwrap_or(&drawn[0])
    })
}

/// How badly `quarter` of a drawn tile stands in for that of `wanted`, the worst flaw first.
fn distance(drawn: &Drawn, wanted: Tile, quarter: Corner) -> impl Ord + use<> {
    let tile = tile_of(drawn.mask);
    let (upright, level) = quarter.sides();
    let differs = |side: Side| tile.connects(side) != wanted.connects(side);
    let is_stray = |side: Side| differs(side) && wanted.connects(side);
    (
        // A border that is missing looks better than one across the material.
        is_stray(upright) || is_stray(level),
        differs(upright),
        differs(level),
        tile.has_piece(quarter) != wanted.has_piece(quarter),
        drawn.is_turned,
        (tile.sides() ^ wanted.sides()).count_ones(),
        (tile.corners() ^ wanted.corners()).count_ones(),
    )
}

/// A tile with each quarter from its own source, in the order of [`Corner::ALL`].
pub(super) fn spliced(sources: [&Image; 4], quarters: Quarters) -> Result<Image, Error> {
    if let Some(footprint) = quarters.footprint {
        let [right, bottom, left, top] = sources.map(Some);
        return footprint.splice(sources[0], &[top, right, bottom, left]);
    }
    let mut tile = sources[0].blank(quarters.tile)?;
    for (source, quarter) in sources.into_iter().zip(Corner::ALL) {
        let area = quarters.area(quarter);
        tile.copy(source, area, (area.x, area.y));
    }
    Ok(tile)
}
