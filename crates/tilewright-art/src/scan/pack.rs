//! Choosing a pack's grid by what is found on it.
//!
//! A wrong grid can look as good as the right one, such as half of it, but few blocks are found on
//! it. So the likeliest grids are searched in turn, and each adds to its own weight by how much of
//! the picture its blocks explain.

use std::collections::BTreeSet;

use super::{
    Terrain,
    find::{self, Found},
    grid::{self, Grid, Likely},
    tiles::Tiles,
};
use crate::{Image, SheetOptions};

/// No more grids are searched than this, nor any more fine ones after this many tiles.
const MAX_GRIDS: usize = 10;
const MAX_TILES: u32 = 24_000;
/// A grid of more tiles than this is not searched on the off chance, once there is a better.
const FEW_TILES: u32 = 600;
/// What it adds to a grid's weight that its blocks explain the whole picture.
const EXPLAINED: f32 = 1.6;
/// On a grid that nothing else speaks for, blocks must explain more than this.
const CHANCE: f32 = 0.04;
/// More tiles than a bare box has, in sure blocks, settle that the grid is no finer.
const PROOF: usize = 13;
/// What a block in doubt explains, as a share of what it would if it were sure.
const DOUBT: f32 = 0.25;

pub(super) struct Pack {
    pub(super) grid: Option<Grid>,
    pub(super) blocks: Vec<Terrain>,
    /// How much of the picture the blocks explain, from 0 to 1, for less if they are in doubt.
    explained: f32,
}

impl Pack {
    /// The blocks on the best of the grids that agree with `given`.
    pub(super) fn search(picture: &Image, given: &SheetOptions) -> Self {
        let mut best = (0.0, Self { grid: None, blocks: Vec::new(), explained: 0.0 });
        let (mut tried, mut tiles, mut has_any_shown) = (Vec::new(), 0, false);
        for Likely { grid, weight, shows } in grid::likely(picture, given) {
            if weight + EXPLAINED <= best.0 || tried.len() == MAX_GRIDS {
                break;
            }
            let (columns, rows) = grid.count(picture.size());
            let count = columns * rows;
            let is_long_shot = !best.1.blocks.is_empty() && weight + EXPLAINED / 2.0 <= best.0;
            let is_costly = tiles + count > MAX_TILES && count > MAX_TILES / 8
                || (is_long_shot || has_any_shown && !shows) && count > FEW_TILES;
            if tried.contains(&grid) || !tried.is_empty() && is_costly || best.1.rules_out(grid) {
                continue;
            }
            (tiles, has_any_shown) = (tiles + count, has_any_shown || shows);
            tried.push(grid);
            let mut pack = Self::on(picture, grid, given);
            // Any picture cut finely enough has some tiles that join by chance.
            if !shows && pack.explained < CHANCE {
                pack = Self { grid: None, blocks: Vec::new(), explained: 0.0 };
            }
            let weight = weight + EXPLAINED * pack.explained.sqrt();
            if weight > best.0 {
                best = (weight, pack);
            }
        }
        best.1
    }

    pub(super) fn explains_most(&self) -> bool {
        self.explained > 0.5
    }

    /// Whether these blocks are too many to be chance, so that `grid` could only cut them up.
    fn rules_out(&self, grid: Grid) -> bool {
        let sure = self.blocks.iter().filter(|block| block.is_sure());
        sure.map(|block| block.layout().tile_count()).sum::<usize>() >= PROOF
            && self.grid.is_some_and(|own| 2 * grid.tile.0 <= own.tile.0)
    }

    /// The blocks on one grid; of the layout that `given` names, if it names one.
    pub(super) fn on(picture: &Image, grid: Grid, given: &SheetOptions) -> Self {
        let tiles = Tiles::new(picture, grid);
        let found = find::blocks(&tiles);
        let sure: f32 = found.iter().filter(|it| it.is_sure).map(worth).sum();
        // Doubtful blocks do not add up, or the finest grid would always win.
        let doubtful = found.iter().filter(|it| !it.is_sure).map(worth).fold(0.0, f32::max);
        let drawn = tiles.drawn().count().max(1) as f32;
        // The less that is left over, the less room there is for doubt.
        let explained = (sure + doubtful * DOUBT.max(doubtful / drawn - DOUBT)) / drawn;
        let blocks = found.iter().filter_map(|found| Terrain::new(found, grid, given));
        let is_wanted =
            |it: &Terrain| given.layout.as_ref().is_none_or(|layout| layout == it.layout());
        Self {
            grid: Some(grid),
            blocks: blocks.filter(is_wanted).collect(),
            explained: explained.min(1.0),
        }
    }
}

/// How many tiles a block explains. A shape counts once, so cutting a box finer gains nothing.
fn worth(block: &Found) -> f32 {
    let shapes: BTreeSet<_> = block.slots.iter().map(|(_, slot)| slot.mask()).collect();
    let tiles = shapes.len() * (1 + block.frames.len());
    tiles as f32 * (1.0 - block.misfit)
}
