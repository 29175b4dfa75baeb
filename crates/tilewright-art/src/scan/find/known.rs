//! Known layouts, wherever they lie in a pack.
//!
//! Each layout is slid over the grid. At every place a few quick questions are put first: are these
//! two sides, which should show the same crossing, more alike than that third? Nearly everywhere
//! the first answers end it. The layout is then judged by how near each side is to the mean of its
//! crossing.

use std::sync::LazyLock;

use tilewright::{Side, Tiling};

use super::{
    found::{Found, Free},
    look::Crossing,
};
use crate::{
    Layout, Matching,
    layout::Cell,
    scan::{
        edge::{Edge, ratio},
        tiles::{Spot, Tiles, step},
    },
};

/// How many sides are seen to be drawn at all, and then how many questions are put.
const RIMS: usize = 12;
const QUESTIONS: usize = 24;
/// The fewest tiles that make a layout one of whole tiles.
const WHOLE: usize = 15;
/// Sixteen tiles numbered by their sides, in the two orders of bits that tutorials use.
const SIDE_ORDERS: [[u8; 4]; 2] = [[1, 4, 16, 64], [1, 64, 4, 16]];
/// The same for corners.
const CORNER_ORDERS: [[u8; 4]; 3] = [[2, 8, 32, 128], [128, 2, 32, 8], [128, 2, 8, 32]];

/// When a layout is looked for: a box inside a large layout is no block of its own, while a small
/// layout is easily seen in parts of a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Size {
    Large,
    Small,
}

pub(super) struct Pattern {
    layout: Option<&'static Layout>,
    matching: Matching,
    size: (u32, u32),
    masks: Vec<(Spot, u8)>,
    /// Some of the sides that the outline crosses.
    rims: Vec<(Spot, Side)>,
    questions: Vec<Question>,
}

/// A side, another that should look like it, and one that should not.
struct Question([(Spot, Side); 3]);

static PATTERNS: LazyLock<Vec<Pattern>> = LazyLock::new(|| {
    // An island is left to the search for boxes, which finds what else goes with it.
    let layouts =
        Layout::all().iter().filter(|it| it.name() != "island-plus" && it.tile_count() >= WHOLE);
    layouts.map(Pattern::of_layout).chain(numbered()).collect()
});

/// The blocks in known layouts of this size among the free tiles, which they take.
pub(super) fn find(tiles: &Tiles<'_>, free: &mut Free, size: Size) -> Vec<Found> {
    let patterns = PATTERNS.iter().filter(|it| (it.masks.len() > 40) == (size == Size::Large));
    let mut blocks: Vec<Found> = patterns.flat_map(|it| it.places(tiles, free)).collect();
    // Part of a layout may be another that fits a little better, having less to fit.
    let cost = |it: &Found| (it.misfit + 0.15) / (it.slots.len() as f32).sqrt();
    blocks.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
    free.share_out(tiles, blocks, |block| block)
}

/// The mask of the blob tile that has these corners, and the sides beside them.
pub(super) const fn with_sides(corners: u8) -> u8 {
    corners | corners.rotate_left(1) | corners.rotate_right(1)
}

/// Sets of 16 in which each tile lies at the number that its bits add up to.
fn numbered() -> impl Iterator<Item = Pattern> {
    let filled: fn(u8) -> u8 = |sides| sides | sides.rotate_left(1) & sides.rotate_right(1);
    let thin: fn(u8) -> u8 = |sides| sides;
    let sides = SIDE_ORDERS.into_iter().flat_map(move |it| [(it, filled), (it, thin)]);
    let sides = sides.map(|(bits, mask)| (bits, mask, Matching::Sides));
    let corners = CORNER_ORDERS.map(|bits| (bits, with_sides as fn(u8) -> u8, Matching::Corners));
    sides.chain(corners).flat_map(|(bits, mask, matching)| {
        [4, 8, 16].map(|columns| {
            let sum = |at: i32| (0..4).filter(|bit| at >> bit & 1 == 1).map(|bit| bits[bit]).sum();
            let masks = (0..16).map(|at| ((at % columns, at / columns), mask(sum(at))));
            let masks = masks.filter(|it| it.1 != 0 || matching == Matching::Sides).collect();
            Pattern::new(None, matching, (columns as u32, 16 / columns as u32), masks)
        })
    })
}

/// The tiles that a layout reads, with the masks that a blob set would give them.
pub(in crate::scan) fn masks_of(layout: &Layout) -> Vec<(Spot, u8)> {
    let cells = layout.cells().iter().enumerate().filter_map(|(at, &cell)| {
        let (column, row) = layout.place(at);
        let (Cell::Drawn(mask) | Cell::Donor(mask)) = cell else { return None };
        let mask = if layout.tiling() == Tiling::DualGrid { with_sides(mask) } else { mask };
        (mask != 0 || layout.tiling() != Tiling::DualGrid)
            .then_some(((column as i32, row as i32), mask))
    });
    cells.collect()
}

/// Which bits of a layout's masks count.
pub(in crate::scan) fn matching_of(layout: &Layout) -> Matching {
    match layout.table() {
        Some(table) => table.matching(),
        None if layout.tiling() == Tiling::DualGrid => Matching::Corners,
        None if layout.name() == "sides16" => Matching::Sides,
        None => Matching::Blob,
    }
}

impl Pattern {
    fn of_layout(layout: &'static Layout) -> Self {
        Self::new(Some(layout), matching_of(layout), layout.size(), masks_of(layout))
    }

    fn new(
        layout: Option<&'static Layout>,
        matching: Matching,
        size: (u32, u32),
        masks: Vec<(Spot, u8)>,
    ) -> Self {
        let sides: Vec<_> = masks
            .iter()
            .flat_map(|&(at, mask)| Side::ALL.map(|it| (at, it, Crossing::of(mask, it))))
            .collect();
        // A prime stride spreads the questions over the layout.
        let spread = |from: usize| {
            (0..sides.len()).map(move |at| from + at * 37).map(|at| sides[at % sides.len()])
        };
        let question = |(at, (spot, side, crossing)): (usize, (Spot, Side, Crossing))| {
            let mut others = spread(at).filter(|it| (it.0, it.1) != (spot, side));
            let is_bank =
                |it: Side| it == side || it == side.opposite() && crossing != Crossing::Closed;
            let alike = others.clone().find(|it| is_bank(it.1) && it.2 == crossing)?;
            let unlike = others.find(|it| it.1 == side && it.2 != crossing)?;
            Some(Question([(spot, side), (alike.0, alike.1), (unlike.0, unlike.1)]))
        };
        let questions = spread(0).enumerate().filter_map(question).take(QUESTIONS).collect();
        let rims = spread(0).filter(|it| ![Crossing::Full, Crossing::Closed].contains(&it.2));
        let rims = rims.map(|it| (it.0, it.1)).take(RIMS).collect();
        Self { layout, matching, size, masks, rims, questions }
    }

    fn places(&self, tiles: &Tiles<'_>, free: &Free) -> Vec<Found> {
        let (columns, rows) = (self.size.0 as i32, self.size.1 as i32);
        let fits = |&at: &Spot| tiles.holds(step(at, (columns - 1, rows - 1)));
        // Artists leave out the odd tile, and an overlay's fill is clear.
        let is_free = |&at: &Spot| {
            let lacking = self.masks.iter().filter(|it| !free.has(step(at, it.0)));
            lacking.clone().nth(self.masks.len() / 10).is_none()
                && lacking.clone().all(|it| !tiles.is_drawn(step(at, it.0)))
        };
        let starts =
            tiles.bounds().cells().filter(fits).filter(|&at| free.has(step(at, self.masks[1].0)));
        let starts = starts.filter(|&at| self.is_likely(tiles, at)).filter(is_free);
        starts.filter_map(|at| self.judge(tiles, at)).collect()
    }

    fn is_likely(&self, tiles: &Tiles<'_>, at: Spot) -> bool {
        // Most props keep clear of their tiles' sides.
        let mut clear = self.rims.iter().filter(|it| tiles.edge(step(at, it.0), it.1).is_clear());
        if clear.nth(RIMS / 4).is_some() {
            return false;
        }
        let mut failed = 0;
        self.questions.iter().enumerate().all(|(asked, Question(sides))| {
            let [own, alike, unlike] = sides.map(|(spot, side)| tiles.edge(step(at, spot), side));
            failed += usize::from(ratio(own.gap(alike), own.gap(unlike)) > 0.85);
            failed <= 3 + asked / 4
        })
    }

    fn judge(&self, tiles: &Tiles<'_>, at: Spot) -> Option<Found> {
        let masks = self.masks.iter().map(|&(spot, mask)| (step(at, spot), mask));
        let mut block = Found::new(masks, self.matching, 0.0);
        block.layout = self.layout.map(|layout| (layout, at));
        block.misfit = disorder(tiles, &block);
        let (sure, possible) = if self.masks.len() > 40 { (0.55, 0.85) } else { (0.35, 0.55) };
        block.is_sure = block.misfit < sure;
        (block.misfit < possible).then_some(block)
    }
}

/// How far the sides of a block's tiles lie from the means of their crossings, as a share of how
/// far they lie from the others, plus a penalty for each that is plainly of another crossing.
fn disorder(tiles: &Tiles<'_>, block: &Found) -> f32 {
    let (mut own, mut others, mut strays, mut count) = (0.0, 0.0, 0.0, 0.0);
    let drawn = Vec::from_iter(block.masks().filter(|&(spot, _)| tiles.is_drawn(spot)));
    for side in Side::ALL {
        let edge = |&(spot, mask)| (Crossing::of(mask, side), tiles.edge(spot, side));
        let edges = Vec::from_iter(drawn.iter().map(edge));
        let mean = |crossing: Crossing| {
            let mut alike = edges.iter().filter(|it| it.0 == crossing).map(|it| it.1).peekable();
            alike.peek().is_some().then(|| (crossing, Edge::typical(alike)))
        };
        let means: Vec<_> = Crossing::ALL.into_iter().filter_map(mean).collect();
        for &(crossing, edge) in &edges {
            let (mut near, mut far, mut nearest_other) = (0.0, 0.0, f32::MAX);
            for (other, mean) in &means {
                let gap = edge.gap(mean);
                match *other == crossing {
                    true => near = gap,
                    false => (far, nearest_other) = (far + gap, nearest_other.min(gap)),
                }
            }
            own += near;
            others += far / (means.len() - 1).max(1) as f32;
            strays += f32::from(ratio(near, nearest_other) > 1.3);
            count += 1.0;
        }
    }
    ratio(own / count, others / count) + 2.0 * strays / count
}
