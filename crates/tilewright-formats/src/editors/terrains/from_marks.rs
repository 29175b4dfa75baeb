//! Which of a terrain set's tiles draw which shape of which terrain.
//!
//! A material has one border, whatever lies beyond it, but a terrain may be drawn against several
//! others. So each terrain takes the tiles against one *neighbour*, and lies over that one. The
//! neighbours are chosen to form a tree:
//!
//! ```text
//! grass | sand | water      grass over sand, water over sand; sand is plain ground
//! ```
//!
//! Every transition on the tree then shows as it was drawn.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use tilewright::{BlobMask, Flip};
use tilewright_art::Matching;

use super::{Choice, Drawing, Terrain};
use crate::{
    Error,
    marks::{self, MarkedTile, TerrainSet, TileId},
};

const SIDES: u8 = 0b0101_0101;
const CORNERS: u8 = !SIDES;

/// A tile, perhaps flipped, as one of its terrains sees it.
#[derive(Clone, Copy)]
struct Candidate<'s> {
    tile: &'s MarkedTile,
    flip: Flip,
    /// Where the terrain lies.
    mask: u8,
    /// What else the tile shows.
    neighbour: marks::Terrain,
    /// Whether it shows both that and no terrain.
    is_mixed: bool,
}

/// The tiles of one terrain against one neighbour, by the shape that they draw.
struct Shapes<'s> {
    matching: Option<Matching>,
    tiles: BTreeMap<u8, Vec<Candidate<'s>>>,
}

/// The terrains of `set` that have any tile. `draw` gives a tile's size and its drawing.
pub(crate) fn from_marks(
    set: &TerrainSet,
    draw: &mut dyn FnMut(TileId) -> Result<((u32, u32), Drawing), Error>,
) -> Result<Vec<Terrain>, Error> {
    let candidates = candidates(set);
    let borders = candidates.iter().map(|(&terrain, all)| (terrain, borders(set, all))).collect();
    let mut terrains = Vec::new();
    for (terrain, Beyond { neighbour, is_below }) in neighbours(&borders) {
        let Shapes { matching, tiles } = shapes(set, &candidates[&terrain], neighbour);
        let (mut choices, mut size) = (Vec::new(), None);
        for (mask, candidate) in
            tiles.iter().flat_map(|(mask, all)| all.iter().map(move |it| (*mask, it)))
        {
            let (tile, drawing) = draw(candidate.tile.id)?;
            let (width, height) = *size.get_or_insert(tile);
            let weight = Some(candidate.tile.probability).filter(|&it| it > 0.0).unwrap_or(1.0);
            if width == height || !candidate.flip.diagonal {
                choices.push(Choice { mask, weight, drawing, flip: candidate.flip });
            }
        }
        let name = |terrain: marks::Terrain| {
            set.terrains.get(usize::from(terrain).checked_sub(1)?).cloned()
        };
        if let (Some(own), Some(tile), false) = (name(terrain), size, choices.is_empty()) {
            let over = neighbour.filter(|_| is_below).and_then(name);
            let plain = Terrain::plain(&own, tile, Vec::new());
            terrains.push(Terrain { set: set.name.clone(), matching, over, choices, ..plain });
        }
    }
    Ok(terrains)
}

/// The marks that count, as a mask.
const fn counted(set: &TerrainSet) -> u8 {
    match set.matching {
        marks::Matching::Sides => SIDES,
        marks::Matching::Corners => CORNERS,
        marks::Matching::Both => u8::MAX,
    }
}

/// The tiles that each terrain might use: those that show no more than one other.
fn candidates(set: &TerrainSet) -> BTreeMap<marks::Terrain, Vec<Candidate<'_>>> {
    let mut all = BTreeMap::<_, Vec<_>>::new();
    let flips = std::iter::once(Flip::NONE).chain(set.flips.iter().copied());
    for (flip, tile) in flips.flat_map(|flip| set.tiles.iter().map(move |tile| (flip, tile))) {
        let marks = tile.marks.flipped(flip).0;
        let mask_of = |terrain| {
            (0..8).fold(0_u8, |mask, at| mask | u8::from(marks[at] == terrain) << at) & counted(set)
        };
        let shown = BTreeSet::from_iter(marks.into_iter().filter(|&it| it != 0));
        // A corner tile lies between four cells, and so belongs to each of their terrains.
        let is_shared = tile.centre == 0 || counted(set) == CORNERS && !shown.is_empty();
        for terrain in if is_shared { shown.clone() } else { BTreeSet::from([tile.centre]) } {
            let mut others = shown.iter().copied().filter(|&it| it != terrain);
            let neighbour = others.next().unwrap_or(0);
            if others.next().is_none() {
                let (mask, is_mixed) = (mask_of(terrain), neighbour != 0 && mask_of(0) != 0);
                all.entry(terrain).or_default().push(Candidate {
                    tile,
                    flip,
                    mask,
                    neighbour,
                    is_mixed,
                });
            }
        }
    }
    all
}

/// How many shapes a terrain has against each neighbour, of which 0 is no terrain.
type Borders = BTreeMap<marks::Terrain, usize>;

fn borders(set: &TerrainSet, candidates: &[Candidate<'_>]) -> Borders {
    let bordered = candidates.iter().filter(|it| it.mask != 0 && it.mask != counted(set));
    let neighbours = BTreeSet::from_iter(bordered.map(|it| it.neighbour));
    neighbours.into_iter().map(|it| (it, shapes(set, candidates, Some(it)).tiles.len())).collect()
}

struct Beyond {
    /// `None` for plain ground, whose borders are drawn by the terrains that lie over it.
    neighbour: Option<marks::Terrain>,
    is_below: bool,
}

/// Grows the tree from no terrain, or else from the terrain that meets the most others.
fn neighbours(all: &BTreeMap<marks::Terrain, Borders>) -> BTreeMap<marks::Terrain, Beyond> {
    let most = |borders: &Borders| borders.values().copied().max().unwrap_or(0);
    let mut settled = BTreeMap::new();
    loop {
        let waiting = all.iter().filter(|(terrain, _)| !settled.contains_key(*terrain));
        let branches = waiting.clone().flat_map(|(&terrain, borders)| {
            // A stray tile or two against some neighbour is no reason to give up a whole border.
            let least = most(borders).div_ceil(2);
            let full = borders.iter().filter(move |&(_, &count)| count >= least);
            full.map(move |(&neighbour, &count)| (Reverse(count), neighbour, terrain))
        });
        let branch = branches.filter(|(_, it, _)| *it == 0 || settled.contains_key(it)).min();
        let root = waiting.min_by_key(|(_, borders)| (Reverse(borders.len()), most(borders)));
        let (terrain, neighbour) = match (branch, root) {
            (Some((_, neighbour, terrain)), _) => (terrain, Some(neighbour)),
            (None, Some((&terrain, borders))) => {
                (terrain, borders.keys().next().copied().filter(|_| borders.len() == 1))
            }
            (None, None) => return settled,
        };
        settled.insert(terrain, Beyond { neighbour, is_below: branch.is_some() });
    }
}

fn shapes<'s>(
    set: &'s TerrainSet,
    candidates: &[Candidate<'s>],
    neighbour: Option<marks::Terrain>,
) -> Shapes<'s> {
    let fill = counted(set);
    let has_fill = candidates.iter().any(|it| it.mask == fill);
    let fits = |it: &&Candidate<'_>| match neighbour {
        Some(neighbour) => it.mask == fill || it.mask == 0 || it.neighbour == neighbour,
        None => it.mask == if has_fill { fill } else { 0 },
    };
    let usable: Vec<_> = candidates.iter().filter(fits).copied().collect();
    let masks = BTreeSet::from_iter(usable.iter().map(|it| it.mask));
    let matching = matching(set, &masks);

    let mut best = BTreeMap::new();
    for candidate in usable {
        let Some((shape, flaws)) = shape(candidate.mask, matching, set) else { continue };
        let rank = (
            candidate.tile.probability <= 0.0,
            Some(candidate.neighbour) != neighbour && candidate.mask == 0,
            candidate.is_mixed,
            flaws,
            set.prefers_unflipped && candidate.flip != Flip::NONE,
        );
        let (least, tiles) = best.entry(shape).or_insert((rank, Vec::new()));
        if rank < *least {
            (*least, *tiles) = (rank, Vec::new());
        }
        // A tile that is never picked stands in only where nothing else can.
        if rank == *least && (tiles.is_empty() || candidate.tile.probability > 0.0) {
            tiles.push(candidate);
        }
    }
    let mut tiles: BTreeMap<_, _> =
        best.into_iter().map(|(shape, (_, all))| (shape, all)).collect();

    // Tiled forgets a tile with no marks, so a full set marks its lone tile as all background.
    if let Some(neighbour) = neighbour.filter(|&it| it != 0 && tiles.len() == 46) {
        let lone = set.tiles.iter().find(|tile| tile.centre == 0 && tile.marks.0 == [neighbour; 8]);
        let lone = lone.map(|tile| Candidate {
            tile,
            flip: Flip::NONE,
            mask: 0,
            neighbour,
            is_mixed: false,
        });
        tiles.entry(0).or_insert_with(|| Vec::from_iter(lone));
    }
    Shapes { matching, tiles }
}

fn matching(set: &TerrainSet, masks: &BTreeSet<u8>) -> Option<Matching> {
    if masks.len() == 1 && (masks.contains(&0) || masks.contains(&counted(set))) {
        return None;
    }
    let blobs = masks.iter().filter(|&&mask| BlobMask::new(mask).is_some()).count();
    Some(match set.matching {
        marks::Matching::Sides => Matching::Sides,
        marks::Matching::Both if 2 * blobs >= masks.len() => Matching::Blob,
        // Corners that lack their sides: a floor between walls, or the ground round a blob set.
        marks::Matching::Both | marks::Matching::Corners => Matching::Corners,
    })
}

/// The shape that a tile with this mask draws, and how many of its marks that shape has no use for.
fn shape(mask: u8, matching: Option<Matching>, set: &TerrainSet) -> Option<(u8, u32)> {
    Some(match matching {
        None => (u8::MAX, 0),
        Some(Matching::Corners) if mask & CORNERS == 0 => return None,
        Some(Matching::Corners) => {
            let (before, after) = (mask.rotate_left(1), mask.rotate_right(1));
            let stray_sides = !(before ^ after) & (mask ^ before) & SIDES & counted(set);
            (mask & CORNERS, stray_sides.count_ones())
        }
        Some(_) => {
            let shape = BlobMask::from_neighbours(mask).bits();
            (shape, (mask ^ shape).count_ones())
        }
    })
}
