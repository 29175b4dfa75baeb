//! What a terrain's edges look like, learnt from the tiles that are known to be its own.
//!
//! A side of a tile shows one of five *crossings*, which the tile's mask decides. So a box, which
//! has four of them on every side, says what the edges of all 47 shapes should be, wherever in the
//! pack those lie.
//!
//! ```text
//!    Closed      Full       Start       End        Both
//!    . . . .    o o o o    . # o o    o o # .    . # # .      . outside   # outline   o fill
//! ```

use tilewright::{Corner, Side};

use super::{
    found::{FILL, Found},
    palette::Palette,
};
use crate::scan::{
    edge::{Edge, SAMPLES, ratio},
    tiles::{Spot, Tiles, ends, index},
};

/// More examples of a crossing than this add time and no knowledge.
const MAX_EXAMPLES: usize = 6;
/// A misfit that says nothing either way.
pub(super) const EVEN: f32 = 0.5;
/// One side that fits this badly rules a shape out.
const HOPELESS: f32 = 0.65;

/// Where a terrain's outline crosses a side of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Crossing {
    Full,
    Start,
    End,
    Both,
    /// The terrain stops short of this side.
    Closed,
}

impl Crossing {
    pub(super) const ALL: [Self; 5] =
        [Self::Full, Self::Start, Self::End, Self::Both, Self::Closed];

    pub(super) fn of(mask: u8, side: Side) -> Self {
        let is_filled = |end: Side| {
            let is_between = |it: &Corner| [(side, end), (end, side)].contains(&it.sides());
            Corner::ALL.into_iter().find(is_between).is_some_and(|it| mask & corner_bit(it) != 0)
        };
        match ends(side).map(is_filled) {
            _ if mask & side_bit(side) == 0 => Self::Closed,
            [true, true] => Self::Full,
            [false, true] => Self::Start,
            [true, false] => Self::End,
            [false, false] => Self::Both,
        }
    }
}

/// The bit of a side in a mask.
pub(super) const fn side_bit(side: Side) -> u8 {
    side.bit().pow(2)
}

/// The bit of a corner in a mask.
pub(super) const fn corner_bit(corner: Corner) -> u8 {
    2 * corner.bit().pow(2)
}

pub(super) struct Look<'a> {
    tiles: &'a Tiles<'a>,
    /// By side, then crossing.
    examples: [[Vec<Edge>; 5]; 4],
    /// For each side, how unlike the crossings are.
    contrast: [f32; 4],
    palette: Palette,
    fill: Option<Spot>,
}

impl<'a> Look<'a> {
    pub(super) fn new(tiles: &'a Tiles<'a>, block: &Found) -> Self {
        let mut examples: [[Vec<Edge>; 5]; 4] = Default::default();
        for (spot, mask) in block.masks().filter(|&(spot, _)| tiles.is_drawn(spot)) {
            for side in Side::ALL {
                let crossing = Crossing::of(mask, side);
                // What crosses one tile's side goes on into the next, but a top is not a bottom.
                let banks = if crossing == Crossing::Closed { 1 } else { 2 };
                for bank in [side, side.opposite()].into_iter().take(banks) {
                    let examples = &mut examples[index(bank)][crossing as usize];
                    if examples.len() < MAX_EXAMPLES {
                        examples.push(tiles.edge(spot, side).clone());
                    }
                }
            }
        }
        for [_, start, end, both, closed] in &mut examples {
            both.extend(start.iter().zip(&*end).map(|(start, end)| start.spliced(end)));
            // The end of a strip is closed as two corners are.
            if let [first, .., last] = &closed[..] {
                closed.push(first.spliced(last));
            }
        }
        let contrast = examples.each_ref().map(|[full, start, end, both, closed]| {
            let gap = |a: &[Edge], b: &[Edge]| Some(a.first()?.gap(b.first()?));
            let rims = gap(full, start).zip(gap(full, end)).map(|(a, b)| a.midpoint(b));
            rims.or(gap(both, closed)).unwrap_or(0.0)
        });
        let any = contrast.into_iter().fold(0.0, f32::max);
        let contrast = contrast.map(|it| it.midpoint(any));
        let palette = Palette::of(tiles, block.masks().map(|it| it.0));
        let fill = block.spot_of(FILL).filter(|&spot| tiles.is_drawn(spot));
        Self { tiles, examples, contrast, palette, fill }
    }

    /// How badly the tile at `spot` shows `mask`, from 0 to 1. `None` if any side of it, or its
    /// colours, speak against that.
    pub(super) fn misfit(&self, spot: Spot, mask: u8) -> Option<f32> {
        self.judge(spot, |side| self.side_misfit(spot, side, Crossing::of(mask, side)))
    }

    /// The same for an inner corner, whose notch need not look like the ends of the edges: a
    /// platformer's has no grass on it.
    pub(super) fn inner_misfit(&self, spot: Spot, mask: u8) -> Option<f32> {
        let is_full = |side: &Side| Crossing::of(mask, *side) == Crossing::Full;
        let mut full = Side::ALL.into_iter().filter(is_full);
        if full.any(|side| self.side_misfit(spot, side, Crossing::Full) >= HOPELESS) {
            return None;
        }
        let by_edges = self.judge(spot, |side| match Crossing::of(mask, side) {
            Crossing::Full => self.side_misfit(spot, side, Crossing::Full),
            rim => self.side_misfit(spot, side, rim).min(self.notch_misfit(spot, side, rim)),
        });
        // Terrains share fills, so their edges still choose among them.
        let by_pixels =
            self.copy_misfit(spot, mask).map(|it| it + 0.2 * by_edges.unwrap_or(HOPELESS));
        by_edges.into_iter().chain(by_pixels).reduce(f32::min)
    }

    /// Whether a tile is a copy of the fill but for the corner that `mask` lacks. That shows a
    /// notch too small, or a texture too bold, for edges to tell.
    fn copy_misfit(&self, spot: Spot, mask: u8) -> Option<f32> {
        let (mut notch, mut rest) = (0.0, 0.0_f32);
        for (corner, gap) in Corner::ALL.into_iter().zip(self.tiles.corner_gaps(spot, self.fill?)) {
            if mask & corner_bit(corner) == 0 { notch = gap } else { rest = rest.max(gap) }
        }
        let misfit = 0.1 + ratio(rest, notch);
        (misfit < EVEN && self.palette.holds(self.tiles, spot)).then_some(misfit)
    }

    /// The shape that the tile at `spot` most likely shows, if each side has a crossing.
    pub(super) fn likeliest(&self, spot: Spot, masks: &[u8]) -> Option<(u8, f32)> {
        let sides = Side::ALL.map(|side| {
            let gaps = Crossing::ALL.map(|crossing| self.gap(spot, side, crossing));
            Crossing::ALL.map(|crossing| self.weigh(side, crossing, &gaps))
        });
        let misfit = |mask: u8, side: Side| sides[index(side)][Crossing::of(mask, side) as usize];
        let total = |mask: u8| Side::ALL.into_iter().map(|side| misfit(mask, side)).sum::<f32>();
        let (mask, _) =
            masks.iter().map(|&it| (it, total(it))).min_by(|a, b| a.1.total_cmp(&b.1))?;
        Some((mask, self.judge(spot, |side| misfit(mask, side))?))
    }

    /// How unlike the fill the outline is.
    pub(super) fn contrast(&self) -> f32 {
        self.contrast.iter().sum::<f32>() / 4.0
    }

    fn judge(&self, spot: Spot, misfit: impl Fn(Side) -> f32) -> Option<f32> {
        let sides =
            Side::ALL.into_iter().map(|side| Some(misfit(side)).filter(|&it| it < HOPELESS));
        let sum = sides.sum::<Option<f32>>()?;
        self.palette.holds(self.tiles, spot).then_some(sum / 4.0)
    }

    fn side_misfit(&self, spot: Spot, side: Side, crossing: Crossing) -> f32 {
        // Most tiles are nothing like it, and are not worth weighing.
        if ratio(self.gap(spot, side, crossing), self.contrast[index(side)]) > 1.1 {
            return 1.0;
        }
        self.weigh(side, crossing, &Crossing::ALL.map(|it| self.gap(spot, side, it)))
    }

    /// A side must be nearer its crossing than any other, and near it by the terrain's own scale.
    fn weigh(&self, side: Side, crossing: Crossing, gaps: &[f32; 5]) -> f32 {
        let own = gaps[crossing as usize];
        // Where grass lies on grass, the outside is no rival to the fill.
        let is_rival = |it: &Crossing| {
            *it != crossing && (*it != Crossing::Closed || crossing != Crossing::Full)
        };
        let rivals = Crossing::ALL.into_iter().filter(is_rival).map(|it| gaps[it as usize]);
        let odds = ratio(own, rivals.fold(f32::MAX, f32::min));
        (odds / (1.0 + odds)).max(0.6 * ratio(own, self.contrast[index(side)]))
    }

    /// Whether a side is fill, but for something at the end where the outline should be.
    fn notch_misfit(&self, spot: Spot, side: Side, rim: Crossing) -> f32 {
        let (near, far) = match rim {
            Crossing::Start => (0..3, SAMPLES / 2..SAMPLES),
            _ => (SAMPLES - 3..SAMPLES, 0..SAMPLES / 2),
        };
        let edge = self.tiles.edge(spot, side);
        let fills = || self.examples[index(side)][Crossing::Full as usize].iter();
        let [near, far] = [near, far].map(|part| {
            fills().map(|it| edge.gap_within(it, part.clone())).fold(f32::MAX, f32::min)
        });
        let boldness = near.min(self.contrast[index(side)]);
        0.3 + ratio(far, boldness)
    }

    fn gap(&self, spot: Spot, side: Side, crossing: Crossing) -> f32 {
        let edge = self.tiles.edge(spot, side);
        let examples = self.examples[index(side)][crossing as usize].iter();
        examples.map(|example| edge.gap(example)).fold(f32::MAX, f32::min)
    }
}
