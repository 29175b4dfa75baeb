//! The rules of one layer of one level, and the cells that they run on.

use std::{collections::HashSet, sync::Arc};

use tilewright::{Decorator, Grid, Map, Rect, decor::Decal};

use super::{
    Changes, Tile,
    blocks::Blocks,
    rule_set::{OUTSIDE, RuleSet},
    saved::{Kept, SavedTile},
    values::Values,
};

#[derive(Clone, Debug)]
pub(super) struct Ruled {
    pub(super) output: Output,
    /// The position in the level of the IntGrid layer that it reads.
    pub(super) source: usize,
    /// The class of each cell of that layer and of this one, which can differ in size.
    map: Map,
    /// One for each of the rules' needs.
    blocks: Vec<Blocks>,
}

/// How the core's decals become a layer's tiles.
#[derive(Clone, Debug)]
pub(super) struct Output {
    pub(super) set: Arc<RuleSet>,
    /// The layer's position in the level.
    pub(super) layer: usize,
    pub(super) bounds: Rect,
    /// The cells where a hand-placed tile on another layer keeps the rules out.
    pub(super) killed: HashSet<(i32, i32)>,
    pub(super) kept: Kept,
}

impl Output {
    #[inline]
    fn tile(&self, decal: &Decal) -> Option<Tile> {
        let is_killed = !self.killed.is_empty() && self.killed.contains(&(decal.x, decal.y));
        let mut tile = self.set.tile(self.layer, decal);
        if !self.kept.is_empty()
            && let Some(&kept) = self.kept.get(&(tile.rule?, (tile.x, tile.y)))
        {
            let SavedTile { rule, id, source } = kept?;
            (tile.rule, tile.id, tile.source) = (Some(rule), id, source);
        }
        (!is_killed).then_some(tile)
    }

    fn report(&self, step: &tilewright::Changes, changes: &mut Changes) {
        let lists = [
            (step.removed_decals(), &mut changes.removed),
            (step.added_decals(), &mut changes.added),
        ];
        for (decals, tiles) in lists {
            let inside = decals.iter().filter(|decal| self.bounds.contains(decal.x, decal.y));
            tiles.extend(inside.filter_map(|decal| self.tile(decal)));
        }
    }
}

impl Ruled {
    pub(super) fn new(
        output: Output,
        (source, values): (usize, &Values),
        seed: i64,
    ) -> Result<Self, tilewright::Error> {
        let (set, own, theirs) = (&output.set, output.bounds, values.bounds);
        let mut grid = Grid::new(own.width.max(theirs.width), own.height.max(theirs.height))?;
        let width = grid.width().max(1) as usize;
        grid.as_mut_slice().fill(OUTSIDE);
        let rows = values.ranks.chunks(theirs.width.max(1) as usize);
        for (classes, ranks) in grid.as_mut_slice().chunks_mut(width).zip(rows) {
            for (class, &rank) in classes.iter_mut().zip(ranks) {
                *class = set.class_of[usize::from(rank)];
            }
        }

        let materials = set.rules.materials();
        let blocks = set.needs.iter().map(|need| Blocks::new(need, &grid, materials));
        let blocks = blocks.collect::<Result<Vec<_>, _>>()?;
        let mut map = Map::new(grid, materials.clone())?;
        map = map.with_seed(seed as u64).with_rules(set.rules.clone())?;
        for (need, blocks) in set.needs.iter().zip(&blocks) {
            map = map.with_other_layer(&need.name, &blocks.near)?;
        }
        Ok(Self { output, source, map, blocks })
    }

    /// Gives the tiles of the cells in `area`, in drawing order.
    #[inline]
    pub(super) fn tiles(&self, area: Rect, mut visit: impl FnMut(Tile)) {
        let Some(area) = area.intersection(self.output.bounds) else { return };
        Decorator::new().owned_by(&self.map, area, |decal| {
            if let Some(tile) = self.output.tile(&decal) {
                visit(tile);
            }
        });
    }

    /// Follows the IntGrid, where each of these cells, listed once, has taken a new rank.
    pub(super) fn follow(
        &mut self,
        edits: &[(i32, i32, u16)],
        changes: &mut Changes,
    ) -> Result<(), tilewright::Error> {
        let Self { output, map, blocks, .. } = self;
        let edits =
            edits.iter().map(|&(x, y, rank)| (x, y, output.set.class_of[usize::from(rank)]));
        let mut stale = Vec::new();
        for (x, y, class) in edits.clone() {
            let old = map.cells().get(x, y);
            for (at, (need, blocks)) in output.set.needs.iter().zip(&mut *blocks).enumerate() {
                stale.extend(blocks.count(need, (x, y), old, class).map(|block| (at, block)));
            }
        }
        output.report(map.set_many(edits)?, changes);
        for (at, block) in stale {
            let (need, blocks) = (&output.set.needs[at], &mut blocks[at]);
            let area = blocks.refresh(need, block)?;
            output.report(map.follow(&need.name, &blocks.near, area)?, changes);
        }
        Ok(())
    }
}
