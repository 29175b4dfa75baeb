//! Layouts of quarter pieces, as RPG Maker's sheets hold them side by side.
//!
//! Such a block has five tiles or so, too few to go by their sides, so it is judged as a whole
//! sheet is, along its cuts too. Even then, some of a large pack's tiles will fit by chance. What
//! settles it is company: a picture that is a whole number of blocks, many of which join up.

use std::sync::LazyLock;

use tilewright::{Rect, Side};

use super::{
    found::{Found, Free},
    known::{masks_of, matching_of},
    palette::Palette,
};
use crate::{
    Layout, SheetOptions, Slot,
    border::{Piece, pieces},
    scan::{
        edge::ratio,
        roughness,
        tiles::{Spot, Tiles, step},
    },
};

/// In an array, a block that is no rougher than this is sure.
const JOINS_WELL: f32 = 0.42;
const JOINS_UP: f32 = 0.6;
/// By itself, a block must be this smooth to be listed.
const ALONE: f32 = 0.16;
/// Of a picture with room for as many, so many blocks must join up well.
const FEWEST: usize = 3;
/// How many blocks are tried before all are.
const SAMPLED: usize = 24;

const NORTH_WEST: u8 = 28;

/// A kind of array.
struct Kind {
    layout: &'static Layout,
    pieces: Vec<Piece>,
    /// Whether a picture of so many columns and rows can be one.
    has_size: fn(u32, u32) -> bool,
    /// At least one block in this many must join up well.
    rarest: usize,
}

static KINDS: LazyLock<Vec<Kind>> = LazyLock::new(|| {
    let kind = |name: &str, rarest: usize, has_size: fn(u32, u32) -> bool| {
        let layout = Layout::all().iter().chain(Layout::tables()).find(|it| it.name() == name)?;
        Some(Kind { layout, pieces: pieces(layout), has_size, rarest })
    };
    let kinds = [
        kind("rpgmaker-a2", 4, |columns, rows| columns % 2 == 0 && rows % 3 == 0),
        kind("rpgmaker-a4", 4, |columns, rows| {
            columns == 16 && rows % 5 == 0 || columns % 2 == 0 && rows == 5
        }),
        kind("rpgmaker-xp", 2, |columns, rows| columns % 3 == 0 && rows == 4),
        // A chipset of RPG Maker 2000, most of which is props.
        kind("rpgmaker-xp", 8, |columns, rows| (columns, rows) == (30, 16)),
        kind("rpgmaker-a3", 4, |columns, rows| (columns, rows) == (16, 8)),
        kind("wolf", 2, |_, rows| rows == 5),
        kind("minitiles", 2, |columns, _| columns == 5),
    ];
    kinds.into_iter().flatten().collect()
});

/// The blocks of the array that the picture is, if it is one. They take their tiles.
pub(super) fn find(tiles: &Tiles<'_>, free: &mut Free) -> Vec<Found> {
    let Rect { width, height, .. } = tiles.bounds();
    let kinds = KINDS.iter().filter(|kind| (kind.has_size)(width, height));
    let arrays = kinds.map(|kind| kind.array(tiles, free));
    let best = arrays.rev().max_by_key(|blocks| blocks.iter().filter(|it| it.is_sure).count());
    let mut blocks = free.share_out(tiles, best.unwrap_or_default(), |block| block);
    if (width, height) == (16, 12) {
        add_waterfalls(tiles, free, &mut blocks);
    }
    blocks
}

/// Ground blocks that lie by themselves among other things. They take their tiles.
pub(super) fn strays(tiles: &Tiles<'_>, free: &mut Free) -> Vec<Found> {
    let blocks = free.all().filter(|&at| is_small_box(tiles, at)).filter_map(|corner| {
        let mut block = KINDS[0].block(tiles, free, step(corner, (0, -1)))?;
        let palette =
            Palette::of(tiles, block.masks().filter(|it| it.0.1 >= corner.1).map(|it| it.0));
        // A table or a crate is drawn the same way.
        block.is_sure = false;
        (block.misfit < ALONE && palette.holds(tiles, step(corner, (1, -1)))).then_some(block)
    });
    let mut blocks: Vec<Found> = blocks.collect();
    blocks.sort_by(|a, b| a.misfit.total_cmp(&b.misfit));
    free.share_out(tiles, blocks, |block| block)
}

/// Whether the four tiles from `corner` join each other, and stop at their outer sides.
fn is_small_box(tiles: &Tiles<'_>, corner: Spot) -> bool {
    let joins = [((0, 0), Side::E), ((0, 0), Side::S), ((0, 1), Side::E), ((1, 0), Side::S)];
    joins.into_iter().all(|(by, side)| {
        let (a, b) = (step(corner, by), step(step(corner, by), side.offset()));
        ratio(tiles.seam(a, b, side), tiles.gap(a, b, side).min(tiles.gap(a, b, side.opposite())))
            < 0.6
    })
}

/// An A1 sheet has a waterfall after each three frames of water, but for the first two.
fn add_waterfalls(tiles: &Tiles<'_>, free: &mut Free, blocks: &mut Vec<Found>) {
    let named = Layout::tables().iter().find(|it| it.name() == "rpgmaker-waterfall");
    let palette = |x: i32, y: i32| Palette::of(tiles, Rect::new(x, y, 2, 3).cells());
    let is_water = |&(x, y): &Spot| {
        let is_found = blocks.iter().any(|it| it.layout.is_some_and(|(_, at)| at == (x - 6, y)));
        is_found && [4, 2].iter().all(|back| palette(x - 6, y).overlap(&palette(x - back, y)) > 0.8)
    };
    let places = [6, 14].into_iter().flat_map(|x| [0, 3, 6, 9].map(|y| (x, y))).skip(2);
    let places: Vec<Spot> = places.filter(|&at| tiles.is_drawn(at)).filter(is_water).collect();
    for (at, layout) in places.into_iter().filter_map(|at| Some((at, named?))) {
        blocks.retain(|block| block.layout.is_none_or(|(_, start)| start != at));
        free.take(Rect::new(at.0, at.1, 2, 3).cells());
        blocks.push(placed(layout, at, JOINS_WELL));
    }
}

fn placed(layout: &'static Layout, at: Spot, misfit: f32) -> Found {
    let masks = masks_of(layout).into_iter().map(|(spot, mask)| (step(at, spot), mask));
    let mut block =
        Found { layout: Some((layout, at)), ..Found::new(masks, matching_of(layout), misfit) };
    // A thumbnail or a face is not read as a shape, but is nobody else's.
    let rest: Vec<Spot> =
        block.bounds().cells().filter(|&it| block.spots().all(|own| own != it)).collect();
    block.slots.extend(rest.into_iter().map(|spot| (spot, Slot::Face)));
    block
}

impl Kind {
    fn array(&self, tiles: &Tiles<'_>, free: &Free) -> Vec<Found> {
        let (bounds, (width, height)) = (tiles.bounds(), self.layout.size());
        let lattice = Rect::new(0, 0, bounds.width / width, bounds.height / height).cells();
        let places = lattice.map(|(x, y)| (x * width as i32, y * height as i32));
        let is_drawn = |&at: &Spot| tiles.is_drawn(step(at, (0, height.min(2) as i32 - 1)));
        let places: Vec<Spot> = places.filter(is_drawn).collect();
        let sample = places.iter().step_by((places.len() / SAMPLED) | 1);
        let tried = sample.len();
        let blocks = sample.filter_map(|&at| self.block(tiles, free, at));
        let good = blocks.filter(|block| block.is_sure && self.is_closed(tiles, block)).count();
        if good < FEWEST.min(places.len()).max(2) || good * self.rarest < tried {
            return Vec::new();
        }
        let blocks = places.iter().filter_map(|&at| self.block(tiles, free, at));
        blocks.filter(|block| block.misfit < JOINS_UP).collect()
    }

    /// Whether a block that is two tiles wide ends there, as a piece of a larger box does not.
    fn is_closed(&self, tiles: &Tiles<'_>, block: &Found) -> bool {
        let corner = block.spot_of(NORTH_WEST).filter(|_| self.layout.size().0 == 2);
        corner.is_none_or(|corner| is_small_box(tiles, corner))
    }

    fn block(&self, tiles: &Tiles<'_>, free: &Free, at: Spot) -> Option<Found> {
        let mut block =
            Some(placed(self.layout, at, 0.0)).filter(|it| it.masks().all(|it| free.has(it.0)))?;
        let options = tiles.grid.options(at, &SheetOptions::default());
        (block.misfit, _) =
            roughness::of_block(tiles.picture, self.layout, &self.pieces, &options)?;
        block.is_sure = block.misfit < JOINS_WELL;
        Some(block)
    }
}
