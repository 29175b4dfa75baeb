//! Spacing and extrusion: lines between tiles that hold no art of their own.
//!
//! A line of a gutter is all one colour, or repeats the line nearer its tile. Empty and flat parts
//! of a picture have such lines too, so a gutter counts only if it recurs right across the art, and
//! has art pressed up against it.

use std::ops::Range;

use super::{Grid, Likely};
use crate::{Image, border::premultiplied};

const MAX_SPACING: u32 = 16;
/// One gutter in this many may be crossed, by a title or a sprite that ignores the grid.
const LENIENCE: usize = 8;

/// What each column of a picture holds, then each row.
pub(super) struct Lines([Axis; 2]);

struct Axis {
    is_plain: Vec<bool>,
    /// Whether each line is the same as the one before.
    repeats: Vec<bool>,
    /// From the first line that is not plain to the last.
    art: Range<usize>,
}

/// What the gutters of a grid hold.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Plain,
    Extruded,
}

impl Lines {
    pub(super) fn new(picture: &Image) -> Self {
        let row = |y: u32| picture.row(y).iter().map(|&it| premultiplied(it)).collect::<Vec<_>>();
        let width = picture.width() as usize;
        let (mut plain_columns, mut repeated_columns) = (vec![true; width], vec![true; width]);
        let (mut plain_rows, mut repeated_rows) = (Vec::new(), Vec::new());
        let mut above = row(0);
        for here in (0..picture.height()).map(row) {
            for (is_plain, (a, b)) in plain_columns.iter_mut().zip(here.iter().zip(&above)) {
                *is_plain &= a == b;
            }
            for (repeats, pair) in repeated_columns[1..].iter_mut().zip(here.windows(2)) {
                *repeats &= pair[0] == pair[1];
            }
            plain_rows.push(here.iter().all(|&pixel| pixel == here[0]));
            repeated_rows.push(here == above);
            above = here;
        }
        Self([Axis::new(plain_columns, repeated_columns), Axis::new(plain_rows, repeated_rows)])
    }

    /// The first column and row with anything in them.
    pub(super) fn first_drawn(&self) -> (u32, u32) {
        (self.0[0].art.start as u32, self.0[1].art.start as u32)
    }

    /// The grids of such tiles that have gutters.
    pub(super) fn gutters(&self, tile: (u32, u32), given: Option<u32>) -> Vec<Likely> {
        let widest = MAX_SPACING.min(tile.0.min(tile.1) / 2);
        let spacings = (1..=widest).filter(|&it| given.is_none_or(|given| given == it));
        let mut grids = Vec::new();
        for spacing in spacings {
            for kind in [Kind::Plain, Kind::Extruded] {
                let across = self.0[0].origins(kind, tile.0, spacing);
                if across.is_empty() {
                    continue;
                }
                let down = self.0[1].origins(kind, tile.1, spacing);
                let shared = across.iter().find(|it| down.contains(it)).map(|&it| (it, it));
                let Some(origin) = shared.or_else(|| Some((across[0], *down.first()?))) else {
                    continue;
                };
                let grid = Grid { tile, origin, spacing };
                if self.count(grid) >= 3 && !self.has_finer_gutters(grid, kind) {
                    grids.push(Likely { grid, weight: self.weight(grid, kind), shows: false });
                }
            }
        }
        grids
    }

    pub(super) fn has_plain_gutters(&self, grid: Grid) -> bool {
        grid.spacing > 0
            && self.has_gutters(grid, Kind::Plain)
            && self.snugness(grid, Kind::Plain) > 0.5
    }

    fn weight(&self, grid: Grid, kind: Kind) -> f32 {
        let snugness = self.snugness(grid, kind);
        match kind {
            Kind::Plain => 1.2 * snugness - 0.6,
            // Enlarged art repeats its lines further in too, so a loose extrusion says little.
            Kind::Extruded => 0.4 * snugness - 0.1,
        }
    }

    fn has_gutters(&self, grid: Grid, kind: Kind) -> bool {
        self.axes(grid)
            .all(|(axis, origin, tile)| axis.has_gutters(kind, origin, tile, grid.spacing))
    }

    /// Every second gutter of a grid makes a grid too.
    fn has_finer_gutters(&self, grid: Grid, kind: Kind) -> bool {
        let (across, down) = grid.pitch();
        let parts =
            (2..=across / (grid.spacing + 8)).filter(|it| across % it == 0 && down % it == 0);
        let sizes = parts.map(|it| (across / it, down / it)).filter(|it| it.1 > grid.spacing);
        let mut finer = sizes.map(|(across, down)| Grid {
            tile: (across - grid.spacing, down - grid.spacing),
            origin: (grid.origin.0 % across, grid.origin.1 % down),
            ..grid
        });
        finer.any(|finer| self.has_gutters(finer, kind))
    }

    /// How many gutters cross the art.
    fn count(&self, grid: Grid) -> usize {
        self.axes(grid)
            .map(|(axis, origin, tile)| axis.between(origin, tile, grid.spacing).count())
            .sum()
    }

    /// The share of the gutters' sides at which they could be no wider.
    fn snugness(&self, grid: Grid, kind: Kind) -> f32 {
        let mut snug = [0; 2];
        for (axis, origin, tile) in self.axes(grid) {
            for gutter in axis.between(origin, tile, grid.spacing) {
                let is_loose = match kind {
                    Kind::Plain => [axis.is_plain[gutter.start - 1], axis.is_plain[gutter.end]],
                    Kind::Extruded => [gutter.start - 1, gutter.end + 1]
                        .map(|at| axis.repeats.get(at).is_none_or(|&repeats| repeats)),
                };
                snug = [0, 1].map(|side| snug[side] + usize::from(!is_loose[side]));
            }
        }
        snug[0].min(snug[1]) as f32 / self.count(grid).max(1) as f32
    }

    fn axes(&self, grid: Grid) -> impl Iterator<Item = (&Axis, u32, u32)> {
        [(&self.0[0], grid.origin.0, grid.tile.0), (&self.0[1], grid.origin.1, grid.tile.1)]
            .into_iter()
    }
}

impl Axis {
    fn new(is_plain: Vec<bool>, repeats: Vec<bool>) -> Self {
        let start = is_plain.iter().position(|&it| !it).unwrap_or(0);
        let end = is_plain.iter().rposition(|&it| !it).map_or(0, |last| last + 1);
        Self { is_plain, repeats, art: start..end }
    }

    /// Every place for the first tile at which there are such gutters.
    fn origins(&self, kind: Kind, tile: u32, spacing: u32) -> Vec<u32> {
        // The art starts in the first tile, or in its extrusion.
        let last = (self.art.start as u32 + spacing).min(tile + spacing - 1);
        (0..=last).filter(|&origin| self.has_gutters(kind, origin, tile, spacing)).collect()
    }

    fn has_gutters(&self, kind: Kind, origin: u32, tile: u32, spacing: u32) -> bool {
        let is_gutter = |gutter: &Range<usize>| match kind {
            Kind::Plain => gutter.clone().all(|at| self.is_plain[at]),
            Kind::Extruded => {
                let middle = gutter.start + gutter.len() / 2;
                let is_copy = |at: usize| self.repeats[if at < middle { at } else { at + 1 }];
                gutter.len() > 1 && gutter.clone().all(|at| self.is_plain[at] || is_copy(at))
            }
        };
        let allowed = self.art.len() / (tile + spacing) as usize / LENIENCE;
        self.between(origin, tile, spacing).filter(|it| !is_gutter(it)).nth(allowed).is_none()
    }

    /// The gutters that have art on both sides.
    fn between(&self, origin: u32, tile: u32, spacing: u32) -> impl Iterator<Item = Range<usize>> {
        let (first, spacing) = (origin as usize + tile as usize, spacing as usize);
        let starts = (first..self.art.end.saturating_sub(spacing)).step_by(tile as usize + spacing);
        starts.filter(|&start| start > self.art.start).map(move |start| start..start + spacing)
    }
}
