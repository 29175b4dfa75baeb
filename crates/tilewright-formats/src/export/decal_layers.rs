//! A map's decals, sorted into the layers of an editor.

use std::collections::HashMap;

use tilewright::{
    Decorator, Flip, Map, Projection, Terrain,
    decor::{Rule, Rules},
};

use super::decals::flips;
use crate::{
    export::{Atlas, CellShape, CellTile},
    names::unique,
};

/// Rules that are drawn one after another, and are all on the grid or all off it. Runs follow from
/// the rules alone, so every map has the same ones. They compare in drawing order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Run {
    /// The pass that it lies beneath, which can be one past the last.
    pub(crate) beneath: usize,
    turn: usize,
    pub(crate) is_on_grid: bool,
}

impl Run {
    pub(crate) fn name(self) -> &'static str {
        if self.is_on_grid { "decals" } else { "props" }
    }

    /// That of each rule.
    fn all(rules: &Rules, projection: Projection) -> Vec<Self> {
        // Rules that are sorted together cannot be parted.
        let sorts_on_grid = rules.iter().all(|rule| !rule.sort || is_on_grid(rule, projection));
        let materials = rules.materials();
        let run = |rule: &Rule| {
            let under = rule.under.as_ref().and_then(|name| materials.id(name));
            let is_above = |pass: &&[u8]| under.is_none_or(|id| !pass.contains(&id));
            let is_on_grid = if rule.sort { sorts_on_grid } else { is_on_grid(rule, projection) };
            Self { beneath: materials.passes().take_while(is_above).count(), turn: 0, is_on_grid }
        };
        let mut runs = Vec::from_iter(rules.iter().map(run));
        for &[before, after] in rules.drawing_order().array_windows() {
            let (before, after) = (runs[usize::from(before)], &mut runs[usize::from(after)]);
            after.turn = before.turn + usize::from(before.is_on_grid != after.is_on_grid);
        }
        runs
    }
}

/// Pieces that are drawn together: a tile layer, with at most one in a cell, or a list of sprites.
/// On the grid, a run takes as many layers as the most pieces that meet in one cell.
pub(crate) struct DecalLayer {
    /// Unique among those of its map's layer.
    pub(crate) name: String,
    pub(crate) run: Run,
    /// Row by row on the grid, and otherwise from back to front.
    pub(crate) pieces: Vec<PlacedPiece>,
}

#[derive(Clone, Copy)]
pub(crate) struct PlacedPiece {
    /// Its cell on the grid, and otherwise its top left pixel.
    pub(crate) at: (i32, i32),
    pub(crate) terrain: usize,
    pub(crate) slot: u32,
    /// The same for all the pieces of one decal.
    pub(crate) decal: usize,
}

impl DecalLayer {
    /// Lowest first.
    pub(super) fn all(map: &Map, atlas: &Atlas<'_>, projection: Projection) -> Vec<Self> {
        let Some(rules) = map.rules() else { return Vec::new() };
        let tile = atlas.geometry.tile;
        let runs = Run::all(rules, projection);
        let parts = Vec::from_iter(rules.iter().map(|rule| atlas.pieces.of_rule(rule)));
        let (mut layers, mut first, mut depths) = (Vec::<Self>::new(), 0, HashMap::new());
        let mut count = 0;
        Decorator::new().owned_by(map, map.bounds(), |decal| {
            let run = runs[usize::from(decal.rule)];
            if layers.get(first).is_some_and(|layer| layer.run != run) {
                (first, depths) = (layers.len(), HashMap::new());
            }
            let (cells, (left, top)) = (decal.cells(tile), projection.decal(&decal));
            for ((x, y), key) in parts[usize::from(decal.rule)](&decal) {
                let (at, depth) = if run.is_on_grid {
                    let at = (cells.x + *x as i32, cells.y + *y as i32);
                    if !map.bounds().contains(at.0, at.1) {
                        continue;
                    }
                    (at, *depths.entry(at).and_modify(|depth| *depth += 1).or_insert(0))
                } else {
                    ((left as i32 + (x * tile.0) as i32, top as i32 + (y * tile.1) as i32), 0)
                };
                if first + depth == layers.len() {
                    let name =
                        unique(run.name(), " ", |name| layers.iter().any(|it| it.name == name));
                    layers.push(Self { name, run, pieces: Vec::new() });
                }
                let (terrain, slot) = atlas.place_of(key);
                layers[first + depth].pieces.push(PlacedPiece { at, terrain, slot, decal: count });
            }
            count += 1;
        });
        for layer in layers.iter_mut().filter(|layer| layer.run.is_on_grid) {
            layer.pieces.sort_unstable_by_key(|piece| (piece.at.1, piece.at.0));
        }
        layers
    }

    /// Each row of a layer that is on the grid, from the top, as far as `size` reaches.
    pub(crate) fn rows(
        &self,
        (width, height): (u32, u32),
    ) -> impl Iterator<Item = Vec<Option<CellTile>>> {
        let mut pieces = self.pieces.iter().peekable();
        (0..height as i32).map(move |y| {
            let mut row = vec![None; width as usize];
            while let Some(&PlacedPiece { at, terrain, slot, .. }) =
                pieces.next_if(|it| it.at.1 == y)
            {
                row[at.0 as usize] = Some(CellTile { look: None, terrain, slot });
            }
            row
        })
    }
}

/// Whether all that a rule can place starts at the top left of a cell, and is cut into whole cells.
fn is_on_grid(rule: &Rule, projection: Projection) -> bool {
    let (width, height) = projection.cell_size();
    let [(dx, most_x), (dy, most_y)] = rule.jitter;
    let is_whole = |(x, y): (i32, i32)| x % width as i32 == 0 && y % height as i32 == 0;
    let mut props = rule.choices.iter().flat_map(|choice| &choice.props);
    // A flip brings a prop's far edges to its top left, and a turn swaps its axes.
    let keeps_to_grid = |flip: Flip, size: (u32, u32)| {
        let size = flip.size(size);
        let edge = (size.0 as i32 * i32::from(flip.x), size.1 as i32 * i32::from(flip.y));
        is_whole(edge) && (!flip.diagonal || width == height)
    };
    projection.is_square()
        && (dx, dy) == (most_x, most_y)
        && props.all(|prop| {
            is_whole((prop.offset.0 + dx, prop.offset.1 + dy))
                && flips(rule).all(|flip| keeps_to_grid(flip, prop.size))
        })
}
