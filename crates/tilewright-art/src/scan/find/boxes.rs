//! Boxes: four corners and four edges round a fill, which four blocks in five hold.
//!
//! A box is known by how it repeats. Along each flank, the outline that leaves one corner must be
//! the outline that leaves the edge tile, since a map may put either before the next; and that
//! outline must differ from what crosses the middle row. Each test is a ratio of the two kinds of
//! gap, and a box has to pass on all four flanks.
//!
//! ```text
//!     before   edge   after        a = b and c = d: the flank repeats
//!    +-------+------+-------+      a = c and b = d: it joins as it lies
//!    |  ####a|c####b|d####  |      b is not e: there is an outline
//!    |  #    |      |    #  |
//!    +-------+------+-------+
//!    |  #   e|      |    #  |
//! ```
//!
//! Artists also draw boxes of more than 3x3, with variants along the edges, and with a blank tile
//! between each two.

use std::ops::Range;

use tilewright::{Rect, Side};

use super::found::{FILL, Found, Free};
use crate::{
    Matching,
    scan::{
        edge::ratio,
        tiles::{Spot, Tiles, ends, step},
    },
};

const MASKS: [[u8; 3]; 3] = [[28, 124, 112], [31, FILL, 241], [7, 199, 193]];
/// The same ring, if what it goes round is more of the outside.
const FENCE: [[u8; 3]; 3] = [[20, 68, 80], [17, 0, 17], [5, 68, 65]];
const MAX_SIDE: i32 = 7;
/// An outline fainter than this is texture.
const FAINTEST: f32 = 9.0;
/// No ratio on any flank may be worse than this.
const WORST: f32 = 0.75;
pub(super) const MAX_MISFIT: f32 = 0.36;
/// Four edges that fade into just the fill between them are worth a look, however rough their
/// outline. Such a box is given the first misfit, unless it has more than the second.
const ROUGH: Range<f32> = 0.3..0.45;

/// What lies inside a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Inside {
    /// A tile that joins the edges.
    Fill,
    /// Nothing, or something else: the fill is elsewhere.
    Lacking,
    /// Transparency, which the edges fade into. It may be a hole in another terrain.
    Hollow,
    /// The same as outside: it is a fence or a path.
    Outside,
}

pub(super) struct Boxed {
    pub(super) block: Found,
    pub(super) nine: Nine,
    pub(super) inside: Inside,
    /// Whether it joins up repeated as well as it does where it lies, as a large tree does not.
    pub(super) repeats: bool,
    /// Whether it has more than one tile between its corners.
    pub(super) is_large: bool,
}

/// The corners, edges and centre of a box, row by row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Nine([[Spot; 3]; 3]);

/// The gaps along one side of a box.
#[derive(Debug)]
struct Flank {
    /// Between the outline's crossing and the fill's.
    rim: f32,
    /// Between the outer and the inner side of the edge tile.
    outside: f32,
    /// At the joins as they lie, and as a map would repeat them.
    lying: f32,
    repeated: f32,
    /// The worse of the two corners' joins.
    join: f32,
    /// Between the edge's inner side and the centre, or else the other edges' inner sides.
    centre: f32,
    inside: f32,
    /// Between the outer sides of the edge and of the corners.
    closed: f32,
    /// Between a corner's outer side and what it would be if the outline ran straight on.
    turn: f32,
}

/// Every box among the free tiles, the best first. They may overlap.
pub(super) fn candidates(tiles: &Tiles<'_>, free: &Free) -> Vec<Boxed> {
    let starts = free.all().flat_map(|corner| [(corner, 1), (corner, 2)]);
    let mut boxes: Vec<_> =
        starts.filter_map(|(corner, stride)| from_corner(tiles, free, corner, stride)).collect();
    boxes.sort_by(|a, b| a.block.misfit.total_cmp(&b.block.misfit));
    boxes
}

/// The best box whose top left corner is here, and whose tiles lie `stride` apart.
fn from_corner(tiles: &Tiles<'_>, free: &Free, corner: Spot, stride: i32) -> Option<Boxed> {
    let at = |column: i32, row: i32| step(corner, (column * stride, row * stride));
    let is_spaced = || [(1, 0), (0, 1)].iter().all(|&by| !tiles.is_drawn(step(corner, by)));
    if stride > 1 && !is_spaced() || !free.has(at(1, 0)) || !free.has(at(0, 1)) {
        return None;
    }
    let columns = lengths(tiles, free, Side::E, |column| at(column, 0), at(0, 1));
    if columns.is_empty() {
        return None;
    }
    let rows = lengths(tiles, free, Side::S, |row| at(0, row), at(1, 0));
    let sizes = columns.iter().flat_map(|&right| rows.iter().map(move |&bottom| (right, bottom)));
    let boxes = sizes.filter_map(|last| of_size(tiles, at, last));
    boxes.min_by(|a, b| a.block.misfit.total_cmp(&b.block.misfit))
}

/// The box whose tiles are `at` columns and rows up to `right` and `bottom`.
fn of_size(
    tiles: &Tiles<'_>,
    at: impl Fn(i32, i32) -> Spot,
    (right, bottom): Spot,
) -> Option<Boxed> {
    let mut nine = Nine([0, 1, bottom].map(|row| [0, 1, right].map(|column| at(column, row))));
    if (right, bottom) == (2, 2) {
        return nine.judge(tiles);
    }
    // There is room inside for more than fill.
    let seams =
        |spot: Spot| Side::ALL.map(|it| tiles.seam(spot, nine.edge(it), it)).iter().sum::<f32>();
    let inside =
        Rect::new(1, 1, right as u32 - 1, bottom as u32 - 1).cells().map(|(x, y)| at(x, y));
    nine.0[1][1] = inside.min_by(|&a, &b| seams(a).total_cmp(&seams(b)))?;
    let mut boxed = nine.judge(tiles).filter(|it| it.inside != Inside::Lacking)?;

    let across = (2..right).flat_map(|x| [(at(x, 0), Side::N), (at(x, bottom), Side::S)]);
    let down = (2..bottom).flat_map(|y| [(at(0, y), Side::W), (at(right, y), Side::E)]);
    for (spot, side) in across.chain(down) {
        let (_, mask) = boxed.block.masks().find(|it| it.0 == nine.edge(side))?;
        boxed.block.add(spot, mask);
    }
    // A plain box on too fine a grid looks like a large one, and so does a signboard.
    boxed.block.misfit += 0.06;
    boxed.is_large = true;
    Some(boxed)
}

/// How many tiles from a corner the next corner might lie, going by how far the outline runs on.
/// `inner` is a tile whose side shows the fill.
fn lengths(
    tiles: &Tiles<'_>,
    free: &Free,
    way: Side,
    along: impl Fn(i32) -> Spot,
    inner: Spot,
) -> Vec<i32> {
    let rim = tiles.gap(along(0), inner, way);
    let runs_on = |&at: &i32| {
        let gap = || tiles.gap(along(0), along(at), way).min(tiles.seam(along(0), along(at), way));
        let limit = if at == 1 { 0.9 } else { 0.5 };
        let goes_on = at == 1 || ratio(tiles.gap(along(1), along(at), way), rim) < limit;
        free.has(along(at + 1)) && goes_on && ratio(gap(), rim) < limit
    };
    (1..MAX_SIDE - 1).take_while(runs_on).map(|at| at + 1).collect()
}

impl Nine {
    /// The tile so many steps from the centre.
    pub(super) const fn at(&self, dx: i32, dy: i32) -> Spot {
        self.0[(dy + 1) as usize][(dx + 1) as usize]
    }

    pub(super) const fn edge(&self, side: Side) -> Spot {
        self.at(side.offset().0, side.offset().1)
    }

    /// The same box under another top row, which starts at `corner`.
    pub(super) fn topped(mut self, corner: Spot) -> Self {
        self.0[0] = self.0[0].map(|(x, _)| (x - self.0[0][0].0 + corner.0, corner.1));
        self
    }

    /// The box that these tiles make, if they make one.
    pub(super) fn judge(self, tiles: &Tiles<'_>) -> Option<Boxed> {
        let mut flanks = Vec::new();
        for side in Side::ALL {
            flanks.push(Some(self.flank(tiles, side)).filter(Flank::is_sound)?);
        }
        let mean = |of: fn(&Flank) -> f32| flanks.iter().map(of).sum::<f32>() / 4.0;
        let worst_join = flanks.iter().map(Flank::join_misfit).fold(0.0, f32::max);
        let others =
            mean(|it| it.share(it.inside) + it.share(it.closed).min(WORST) + ratio(8.0, it.turn));
        let misfit = (2.0 * mean(Flank::join_misfit) + worst_join + others) / 6.0;
        let inside = self.inside(tiles, &flanks);
        let fades = inside == Inside::Fill && flanks.iter().all(|it| it.share(it.centre) < 0.12);
        let misfit = if fades && ROUGH.contains(&misfit) { ROUGH.start } else { misfit };
        if misfit > MAX_MISFIT {
            return None;
        }

        let masks = if inside == Inside::Outside { FENCE } else { MASKS };
        let places = self.0.into_iter().flatten().zip(masks.into_iter().flatten());
        let has_centre = matches!(inside, Inside::Fill | Inside::Hollow);
        let places = places.filter(|&(spot, _)| spot != self.at(0, 0) || has_centre);
        let repeats = ratio(mean(|it| it.repeated), mean(|it| it.lying + 0.1 * it.rim)) < 1.3;
        let block = Found::new(places, Matching::Sides, misfit);
        Some(Boxed { block, nine: self, inside, repeats, is_large: false })
    }

    fn inside(&self, tiles: &Tiles<'_>, flanks: &[Flank]) -> Inside {
        let is_fenced = flanks.iter().filter(|it| ratio(it.outside, it.rim) < 0.2).count() >= 3;
        let is_clear = |side: Side| tiles.edge(self.edge(side), side.opposite()).is_clear();
        let joins = |it: &Flank| it.share(it.centre) < 0.35 + it.share(it.inside).min(0.3);
        let is_hollow = Side::ALL.into_iter().all(is_clear);
        // A fence runs down the middle of its tiles, where an outline on like ground keeps outward.
        let is_midway = Side::ALL.into_iter().zip(flanks).all(|(side, flank)| {
            let across = tiles.gap(self.edge(side), self.edge(side.opposite()), ends(side)[0]);
            ratio(across, flank.rim) < 0.6
        });
        if is_fenced && (is_hollow || is_midway) {
            Inside::Outside
        } else if is_hollow {
            Inside::Hollow
        } else if tiles.is_drawn(self.at(0, 0)) && flanks.iter().all(joins) {
            Inside::Fill
        } else {
            Inside::Lacking
        }
    }

    fn flank(&self, tiles: &Tiles<'_>, side: Side) -> Flank {
        let ([start, end], inward) = (ends(side), side.opposite());
        let corner = |end: Side| {
            let (dx, dy) = step(side.offset(), end.offset());
            self.at(dx, dy)
        };
        let (before, edge, after) = (corner(start), self.edge(side), corner(end));
        let both = |a: f32, b: f32| a.midpoint(b);

        let same_bank = [tiles.gap(before, edge, end), tiles.gap(after, edge, start)];
        let lying = [tiles.seam(before, edge, end), tiles.seam(after, edge, start)];
        let wrapped = tiles.seam(edge, edge, end);
        let join = |at: usize| same_bank[at].min((2.0 * lying[at] + wrapped) / 3.0);

        let inner = tiles.edge(edge, inward);
        let centre =
            tiles.seam(edge, self.at(0, 0), inward).min(tiles.gap(edge, self.at(0, 0), inward));
        let others =
            [inward, start, end].map(|it| inner.gap(tiles.edge(self.edge(it), it.opposite())));
        Flank {
            rim: both(
                tiles.gap(edge, self.edge(start), end),
                tiles.gap(edge, self.edge(end), start),
            ),
            outside: tiles.seam(edge, edge, side),
            lying: both(lying[0], lying[1]),
            repeated: wrapped.min(both(same_bank[0], same_bank[1])),
            join: join(0).max(join(1)),
            centre,
            inside: others.into_iter().fold(centre, f32::min),
            closed: both(tiles.outer_gap(before, edge, side), tiles.outer_gap(after, edge, side)),
            turn: both(
                tiles.gap(before, self.edge(start), side),
                tiles.gap(after, self.edge(end), side),
            ),
        }
    }
}

impl Flank {
    fn join_misfit(&self) -> f32 {
        ratio(self.join, self.rim)
    }

    /// A gap as a share of how much this flank stands out.
    fn share(&self, gap: f32) -> f32 {
        ratio(gap, self.rim.max(self.outside))
    }

    fn is_sound(&self) -> bool {
        let misfits = [self.join_misfit(), self.share(self.inside)];
        self.rim.min(self.turn) > FAINTEST && misfits.iter().all(|&it| it < WORST)
    }
}
