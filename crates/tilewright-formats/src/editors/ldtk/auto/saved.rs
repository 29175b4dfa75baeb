//! The saved tiles of the layers that we wrote, which know more than those layers' rules.
//!
//! We deal variants with other dice than the editor, a rule cannot test for all that a material
//! joins, and a slope takes the place of a tile. So, as in the editor, those rules show their own
//! result only round the cells that have been painted since. Such a cell is known by a tile that
//! it lacks, or has no right to.

use std::collections::{HashMap, HashSet};

use tilewright::{Rect, Side};

use super::{
    Layer, Tile,
    document::{GroupDef, LevelJson, RuleDef, TileJson},
};
use crate::editors::ldtk::MARK;

type Cell = (i32, i32);

/// By the rule that fires and its cell, what shows instead: another rule's tile, or none.
pub(super) type Kept = HashMap<(u32, Cell), Option<SavedTile>>;

#[derive(Clone, Copy, Debug)]
pub(super) struct SavedTile {
    pub(super) rule: u32,
    pub(super) id: u32,
    pub(super) source: (u32, u32),
}

/// One layer's tiles, by cell and group of rules. Each of our groups draws one material.
struct Comparison {
    saved: HashMap<(Cell, i64), SavedTile>,
    fired: HashMap<(Cell, i64), Tile>,
    side: i32,
}

/// Has each layer of ours keep what it can of the tiles that `level` holds for it.
pub(super) fn keep(layers: &mut [Layer], level: &LevelJson<'_>, is_export: bool) {
    let is_marked = |layer: &Layer| layer.def.doc.as_deref().is_some_and(|it| it.starts_with(MARK));
    let decals = layers.iter().filter(|layer| is_marked(layer)).flat_map(|layer| &layer.by_hand);
    let covered = HashSet::from_iter(decals.map(|tile| (tile.x, tile.y)));
    let compared = Vec::from_iter(layers.iter().map(|layer| {
        let source = layer.ruled.as_ref().filter(|_| is_export || is_marked(layer))?.source;
        Some((source, Comparison::new(layer, level)?))
    }));

    let mut near_paint = HashSet::new();
    for (source, comparison) in compared.iter().flatten() {
        let around =
            comparison.painted(&covered).flat_map(|(x, y)| Rect::new(x - 1, y - 1, 3, 3).cells());
        near_paint.extend(around.map(|cell| (*source, cell)));
    }
    for (layer, compared) in layers.iter_mut().zip(compared) {
        let Some((ruled, (source, Comparison { saved, fired, .. }))) =
            layer.ruled.as_mut().zip(compared)
        else {
            continue;
        };
        let kept = fired.iter().filter_map(|(key @ &(cell, _), tile)| {
            let (rule, saved) = (tile.rule?, saved.get(key).copied());
            let stays =
                saved.is_some_and(|it| it.rule == rule) || !near_paint.contains(&(source, cell));
            let differs = saved.is_none_or(|it| (it.rule, it.id) != (rule, tile.id));
            (stays && differs).then_some(((rule, cell), saved))
        });
        ruled.output.kept = kept.collect();
    }
}

impl Comparison {
    fn new(layer: &Layer, level: &LevelJson<'_>) -> Option<Self> {
        let (tileset, columns) = (layer.tileset()?, layer.size.0.max(1));
        let groups = layer.def.auto_rule_groups.iter().filter(|group| is_like_ours(group));
        let rules = groups.flat_map(|group| {
            group.rules.iter().map(|rule| (rule.uid, (group.uid, rule.choices())))
        });
        let rules: HashMap<_, _> = rules.collect();
        let saved =
            level.instance(layer.def.uid)?.auto_layer_tiles.filter(|_| !rules.is_empty())?;
        let saved = serde_json::from_str::<Vec<TileJson>>(saved.get()).ok()?.into_iter();
        let saved = saved.filter_map(|tile| {
            let (&[rule, at], Some(id)) = (&tile.d[..], tile.t) else { return None };
            let (group, _) = rules.get(&rule).filter(|(_, choices)| choices.contains(&vec![id]))?;
            let cell = ((at % columns) as i32, (at / columns) as i32);
            let is_inside = layer.bounds().contains(cell.0, cell.1);
            is_inside.then(|| ((cell, *group), SavedTile { rule, id, source: tileset.source(id) }))
        });
        let mut fired = HashMap::new();
        layer.tiles(|tile| {
            let group = tile.rule.and_then(|rule| rules.get(&rule));
            fired.extend(group.map(|(group, _)| (((tile.x, tile.y), *group), tile)));
        });
        Some(Self { saved: saved.collect(), fired, side: layer.cell_size() as i32 })
    }

    /// The cells whose material is not the one that their saved tiles show. Those that are
    /// `covered` by a decal may be bare on purpose.
    fn painted(&self, covered: &HashSet<Cell>) -> impl Iterator<Item = Cell> {
        let has_other_rule = |key| {
            self.saved
                .get(&key)
                .zip(self.fired.get(&key))
                .is_some_and(|(a, b)| Some(a.rule) != b.rule)
        };
        let new = self.fired.iter().filter(move |&(&key @ (cell @ (x, y), group), tile)| {
            let is_on_vertex = tile.position != (x * self.side, y * self.side);
            let mut beside = Side::ALL.into_iter().map(Side::offset);
            match self.saved.contains_key(&key) {
                true => is_on_vertex && has_other_rule(key),
                // The tiles round a new cell do not join it yet.
                false => {
                    !covered.contains(&cell)
                        || beside.any(|(dx, dy)| has_other_rule(((x + dx, y + dy), group)))
                }
            }
        });
        let gone = self.saved.keys().filter(|key| !self.fired.contains_key(key));
        new.map(|(key, _)| key).chain(gone).map(|&(cell, _)| cell)
    }
}

/// Whether each rule looks no further than its neighbours, and always ends the cell with one tile.
fn is_like_ours(group: &GroupDef) -> bool {
    group.rules.iter().all(
        |rule @ &RuleDef { size, chance, break_on_match, flip_x, flip_y, .. }| {
            size <= 3
                && chance >= 1.0
                && break_on_match
                && !(flip_x || flip_y)
                && rule.choices().iter().all(|tiles| tiles.len() == 1)
        },
    )
}
