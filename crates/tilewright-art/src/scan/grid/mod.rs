//! The grids that a pack might be drawn on, the likeliest first.
//!
//! Dividing the picture's size is not enough, since packs have margins, spacing, extrusion and
//! spare rows. Three things speak for a grid here: gutters that recur with its pitch (`gutters`),
//! lines that stand out where its tiles meet (`comb`), and a size that artists use. None is proof,
//! so the first few grids are all searched, and the terrain that is found has the last word.

mod comb;
mod gutters;

use std::ops::RangeInclusive;

use self::{comb::Comb, gutters::Lines};
use crate::{Image, SheetOptions, image::MAX_SHEET};

/// The sizes of tile that are tried unless one is given.
const SIDES: RangeInclusive<u32> = 8..=256;
/// A grid of more tiles than this is not searched.
const MAX_TILES: u64 = 1 << 18;
/// Few packs have more tiles than this, so such a grid is likelier to be that of enlarged pixels.
const CROWDED: u32 = 20_000;
const MAX_MARGIN: u32 = 32;
/// A comb of fewer standard deviations than this is never taken at full weight.
const CLEAR_COMB: f32 = 7.0;

/// Where tiles lie, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Grid {
    pub(super) tile: (u32, u32),
    /// The top left of the first tile.
    pub(super) origin: (u32, u32),
    pub(super) spacing: u32,
}

impl Grid {
    /// The grid of a block that `options` place, if they give its tile size.
    pub(super) fn of(options: &SheetOptions) -> Option<Self> {
        let ((x, y), margin) = (options.at.unwrap_or_default(), options.margin.unwrap_or(0));
        let origin = (x.saturating_add(margin), y.saturating_add(margin));
        Some(Self { tile: options.tile?, origin, spacing: options.spacing.unwrap_or(0) })
    }

    pub(super) const fn pitch(self) -> (u32, u32) {
        (self.tile.0.saturating_add(self.spacing), self.tile.1.saturating_add(self.spacing))
    }

    /// The columns and rows in a picture of this size, which may be a pixel short.
    pub(super) fn count(self, (width, height): (u32, u32)) -> (u32, u32) {
        let count = |side: u32, origin: u32, pitch: u32| {
            (side + 1).saturating_sub(origin).saturating_add(self.spacing) / pitch
        };
        (count(width, self.origin.0, self.pitch().0), count(height, self.origin.1, self.pitch().1))
    }

    /// The top left pixel of the tile in this column and row.
    pub(super) const fn corner(self, (column, row): (i32, i32)) -> (u32, u32) {
        let (across, down) = self.pitch();
        (self.origin.0 + column as u32 * across, self.origin.1 + row as u32 * down)
    }

    /// The same grid, taken back as far as the picture's top and left.
    pub(super) const fn extended(self) -> Self {
        Self { origin: (self.origin.0 % self.pitch().0, self.origin.1 % self.pitch().1), ..self }
    }

    /// The same grid from the block that is `given`, if that lies on it.
    fn started_as(self, given: &SheetOptions) -> Self {
        let stated = Self::of(&SheetOptions { tile: Some(self.tile), ..given.clone() });
        let moved =
            stated.filter(|_| given.at.is_some()).map(|it| Self { origin: it.origin, ..self });
        moved.filter(|it| it.extended() == self.extended()).unwrap_or(self)
    }

    /// The pixels before the first tile that both directions have in common.
    pub(super) fn margin(self) -> u32 {
        (self.origin.0 % self.pitch().0).min(self.origin.1 % self.pitch().1)
    }

    /// Options that read a block whose top left tile is at `spot`.
    pub(super) fn options(self, spot: (i32, i32), given: &SheetOptions) -> SheetOptions {
        let (x, y) = self.corner(spot);
        // A margin is spoken of only for a block in the corner. Any other is known by its pixel.
        let is_in_corner = given.at.is_none() && (x, y) == (self.margin(), self.margin());
        let margin = given.margin.unwrap_or(if is_in_corner { x } else { 0 });
        SheetOptions {
            tile: Some(self.tile),
            at: Some((x.saturating_sub(margin), y.saturating_sub(margin))),
            margin: (margin > 0).then_some(margin),
            spacing: (self.spacing > 0).then_some(self.spacing),
            ..given.clone()
        }
    }

    /// Whether the picture ends with a tile, or with a margin like the first.
    fn fills(self, (width, height): (u32, u32)) -> [bool; 2] {
        let (across, down) = self.pitch();
        [(width, self.origin.0, across), (height, self.origin.1, down)].map(
            |(side, start, pitch)| {
                let spare = side.saturating_sub(start).saturating_add(self.spacing) % pitch;
                [0, self.spacing, start].contains(&spare)
            },
        )
    }
}

/// A grid, and how much speaks for it before any terrain is looked for: about 2 at most.
#[derive(Clone, Copy, Debug)]
pub(super) struct Likely {
    pub(super) grid: Grid,
    pub(super) weight: f32,
    /// Whether the picture plainly has such a grid, whatever lies on it.
    pub(super) shows: bool,
}

/// Every grid that agrees with what is `given`, the likeliest first.
pub(super) fn likely(picture: &Image, given: &SheetOptions) -> Vec<Likely> {
    let size = picture.size();
    let (comb, lines) = (Comb::new(picture), Lines::new(picture));
    let tiles: Vec<_> = match given.tile {
        Some(tile) => vec![tile],
        None => SIDES.take_while(|&it| it <= size.0.min(size.1)).map(|it| (it, it)).collect(),
    };

    let mut grids = Vec::new();
    for &tile in &tiles {
        let stated = Grid::of(&SheetOptions { tile: Some(tile), ..given.clone() });
        grids.extend(stated.map(|grid| Likely { grid, weight: 0.0, shows: given.tile.is_some() }));
        grids.extend(lines.gutters(tile, given.spacing));
        grids.extend(shifted(tile, size, &lines, &comb));
    }
    grids.iter_mut().for_each(|it| it.grid = it.grid.started_as(given));
    grids.retain(|it| agrees(it.grid, given, size));

    let strengths: Vec<f32> = grids.iter().map(|it| comb.strength(it.grid)).collect();
    let strongest = strengths.iter().copied().fold(CLEAR_COMB, f32::max);
    for (Likely { grid, weight, shows }, strength) in grids.iter_mut().zip(strengths) {
        // A plain gutter is a line that stands out, whatever lies beside it.
        let strength = if lines.has_plain_gutters(*grid) { strongest } else { strength };
        *shows |= strength > CLEAR_COMB / 2.0;
        let fills = grid.fills(size).map(|fills| if fills { 0.15 } else { 0.0 });
        let (columns, rows) = grid.count(size);
        *weight -= if columns * rows > CROWDED { 0.4 } else { 0.0 };
        *weight += strength / strongest + usualness(grid.tile.0) + fills[0] + fills[1];
    }
    grids.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    grids
}

/// Whether lines stand out where the tiles of `grid` meet.
pub(super) fn shows(picture: &Image, grid: Grid) -> bool {
    Comb::new(picture).strength(grid) > CLEAR_COMB / 2.0
}

/// Grids without gutters that do not start at the picture's corner. There are many ways to be
/// shifted, so each starts with a handicap.
fn shifted(tile: (u32, u32), size: (u32, u32), lines: &Lines, comb: &Comb) -> Vec<Likely> {
    let grid = |origin| Grid { tile, origin, spacing: 0 };
    let drawn = lines.first_drawn();
    let margins =
        (1..=drawn.0.min(drawn.1).min(MAX_MARGIN).min(tile.0 - 1)).map(|it| grid((it, it)));
    let framed = margins.filter(|it| it.fills(size) == [true; 2]).map(|grid| (grid, -0.1));
    let flush = (grid((drawn.0 % tile.0, drawn.1 % tile.1)), -0.25);
    let combed = (grid(comb.best_origin(tile)), -0.45);
    let all = framed.chain([flush, combed]).filter(|(grid, _)| grid.origin != (0, 0));
    all.map(|(grid, weight)| Likely { grid, weight, shows: false }).collect()
}

fn agrees(grid: Grid, given: &SheetOptions, size: (u32, u32)) -> bool {
    let (columns, rows) = grid.count(size);
    let is_placed = given.at.is_some() || given.margin.is_some();
    let stated = Grid::of(&SheetOptions { tile: Some(grid.tile), ..given.clone() });
    (1..=MAX_TILES).contains(&(u64::from(columns) * u64::from(rows)))
        && grid.spacing < MAX_SHEET
        && given.spacing.is_none_or(|spacing| spacing == grid.spacing)
        && (!is_placed || stated.is_some_and(|stated| stated.origin == grid.origin))
}

/// How much it says for a size of tile that artists use it.
const fn usualness(side: u32) -> f32 {
    match side {
        16 | 32 => 0.5,
        48 | 64 => 0.45,
        24 | 128 => 0.35,
        8 | 96 | 256 => 0.25,
        _ if side.is_multiple_of(8) || matches!(side, 10 | 12 | 18 | 20 | 70) => 0.15,
        _ => 0.0,
    }
}
