//! Mending a layer by its tiles' marks: what is broken changes, and what was placed by hand stays.
//!
//! A pass finds each cell whose marks its neighbours dispute, and the marks that it should have
//! ([`joins`] or [`points`], by the kind of set). Such cells that touch are one *tear*, which is
//! mended or left as a whole. Passes go on until one changes nothing, so neither does a second run.

mod board;
#[cfg(feature = "export")]
mod brushes;
mod grounds;
mod joins;
mod layer;
mod misfits;
mod palette;
mod points;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use tilewright::{Edges, Flip};

#[cfg(feature = "export")]
pub(crate) use self::brushes::Brushes;
use self::{
    board::Board,
    layer::Seen,
    palette::{Member, Piece},
    points::Patches,
};
pub(crate) use self::{board::Cell, layer::MarkedLayer, palette::Palette};
use super::{Marks, TileId};

/// Every pass leaves fewer disputes, and a third is rare.
const MAX_PASSES: usize = 64;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mending {
    /// Whether to apply the rule to every marked cell, with no regard for what was placed by hand.
    pub(crate) all: bool,
    /// With none, what faces out of the map stays as it is.
    pub(crate) edges: Option<Edges>,
}

/// What became of a layer. Cells are listed row by row.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mended {
    pub(crate) changes: Vec<(Cell, TileId, Flip)>,
    /// Cells that stay, as the set has no tile for their shape.
    pub(crate) lacking: Vec<Cell>,
    /// Changed cells whose tile has other properties or collision than before.
    pub(crate) unlike: Vec<Cell>,
}

/// A cell in a dispute.
#[derive(Clone, Copy)]
struct Want {
    cell: Cell,
    piece: Piece,
    own: Member,
    marks: Marks,
}

/// One way to mend a tear.
#[derive(Default)]
struct Plan {
    changes: Vec<(Cell, Piece)>,
    lacking: Vec<Cell>,
}

impl MarkedLayer<'_> {
    pub(crate) fn mend(self, mending: Mending) -> Mended {
        let grounds = grounds::of(&self);
        let regrounded = (!grounds.is_empty()).then(|| self.palette.on_grounds(&grounds));
        let mut layer: MarkedLayer<'_> = self;
        layer.palette = regrounded.as_ref().unwrap_or(layer.palette);
        layer.run_passes(mending)
    }

    fn run_passes(mut self, Mending { all, edges }: Mending) -> Mended {
        self.edges = edges.filter(|_| !self.is_unbounded);
        let (mut originals, mut lacking) = (BTreeMap::new(), Vec::new());
        let mut suspects: Option<Board> = None;
        for _ in 0..MAX_PASSES {
            if self.is_unbounded && !all && self.lattice.is_straight() {
                self.find_cut_offs();
            }
            if suspects.is_none() && !all && self.lattice.is_straight() {
                suspects = Some(misfits::cells_by_misfits(&self));
            }
            let wants = self.wants(suspects.as_ref().unwrap_or(&self.board), all);
            let (mut next, mut has_changed) = (Board::new(self.bounds), false);
            // A change anywhere along the bounds may alter where they are cut off.
            layer::rim(self.bounds).into_iter().flatten().for_each(|cell| next.set(cell, 1));
            lacking.clear();
            let by_set = wants.chunk_by(|a, b| a.own.set == b.own.set);
            for tear in Vec::from_iter(by_set.flat_map(|wants| self.tears(wants))) {
                tear.iter().for_each(|want| next.set(want.cell, 1));
                let plan = self.plan(&tear, all);
                lacking.extend(plan.lacking);
                for (cell @ (x, y), piece) in plan.changes {
                    originals.entry((y, x)).or_insert(self.board.get(cell));
                    self.board.set(cell, piece);
                    (0..8).for_each(|place| next.set(self.beside(cell, place), 1));
                    has_changed = true;
                }
            }
            suspects = Some(next);
            if !has_changed {
                break;
            }
        }

        lacking.sort_unstable_by_key(|&(x, y)| (y, x));
        lacking.dedup();
        let mut mended = Mended { lacking, ..Mended::default() };
        for ((y, x), old) in
            originals.into_iter().filter(|&((y, x), old)| self.board.get((x, y)) != old)
        {
            let new = self.board.get((x, y));
            let (id, flip) = self.palette.tile(new);
            mended.changes.push(((x, y), id, flip));
            mended.unlike.extend((!self.palette.behave_alike(old, new)).then_some((x, y)));
        }
        mended
    }

    /// The disputes among the filled cells of `suspects`, set by set.
    fn wants(&self, suspects: &Board, all: bool) -> Vec<Want> {
        let (mut wants, mut patches) = (Vec::new(), Patches::new(self));
        for cell in suspects.filled() {
            let piece = self.board.get(cell);
            for &own in self.palette.members(piece) {
                if own.is_fill
                    && (0..8).all(|place| self.board.get(self.beside(cell, place)) == piece)
                {
                    continue;
                }
                let marks = match self.set(own).is_of_cells {
                    true => Some(joins::wanted(self, cell, own, all)).filter(|it| *it != own.marks),
                    false => points::wanted(self, &mut patches, cell, own),
                };
                wants.extend(marks.map(|marks| Want { cell, piece, own, marks }));
            }
        }
        wants.sort_by_key(|want| want.own.set);
        wants
    }

    /// One set's disputes, grouped by touch.
    fn tears(&self, wants: &[Want]) -> Vec<Vec<Want>> {
        let mut waiting = Board::new(self.bounds);
        wants.iter().zip(1..).for_each(|(want, number)| waiting.set(want.cell, number));
        let mut tears = Vec::new();
        for first in wants {
            let (mut tear, mut next) = (Vec::new(), vec![first.cell]);
            while let Some(cell) = next.pop() {
                if let Some(at) = waiting.get(cell).checked_sub(1) {
                    waiting.set(cell, 0);
                    tear.push(wants[at as usize]);
                    next.extend((0..8).map(|place| self.beside(cell, place)));
                }
            }
            tears.extend(Some(tear).filter(|tear| !tear.is_empty()));
        }
        tears
    }

    fn plan(&mut self, tear: &[Want], all: bool) -> Plan {
        let is_stale = tear.iter().any(|want| self.board.get(want.cell) != want.piece);
        if is_stale || self.fits_another_set_better(tear) {
            return Plan::default();
        }
        let mut plan = match self.set(tear[0].own).is_of_cells {
            true => self.follow(tear.iter().copied().filter(|want| all || !self.is_stray(want))),
            false => self.settle(tear),
        };
        // Where the set can do so little, its marks are not what the level was built by.
        if !all && plan.lacking.len() >= plan.changes.len() && self.is_by_hand(tear) {
            plan.changes.clear();
        }
        plan
    }

    fn follow(&self, wants: impl Iterator<Item = Want>) -> Plan {
        let mut plan = Plan::default();
        for Want { cell, own, marks, .. } in wants.filter(|want| want.marks != want.own.marks) {
            match self.set(own).pick(own, marks, cell) {
                Some(piece) => plan.changes.push((cell, piece)),
                None => plan.lacking.push(cell),
            }
        }
        plan
    }

    /// The plan that leaves the fewest disputes, or no changes if none leaves fewer than now.
    fn settle(&mut self, tear: &[Want]) -> Plan {
        let mut plans = vec![self.follow(tear.iter().copied())];
        if !plans[0].lacking.is_empty() {
            let mut fills = Vec::from_iter(tear.iter().copied().filter(|want| want.own.is_fill));
            fills.sort_by_cached_key(|it| {
                self.set(it.own).pick(it.own, it.marks, it.cell).is_some()
            });
            let shapes =
                points::give_way(self, &Vec::from_iter(fills.iter().map(|it| (it.cell, it.own))));
            let wants = fills
                .iter()
                .zip(shapes)
                .map(|(want, marks)| Want { marks: marks.unwrap_or_default(), ..*want });
            plans.push(self.follow(wants));
        }
        plans.insert(0, Plan { changes: Vec::new(), lacking: plans[0].lacking.clone() });
        plans.into_iter().min_by_key(|plan| self.disputes_after(plan, tear)).unwrap_or_default()
    }

    fn disputes_after(&mut self, plan: &Plan, tear: &[Want]) -> usize {
        plan.changes.iter().for_each(|&(cell, piece)| self.board.set(cell, piece));
        let disputes = tear.iter().map(|&Want { cell, own, .. }| match self.seen(cell, own.set) {
            Seen::Tile(now) => {
                (0..8).filter(|&place| points::is_disputed(self, cell, now, place)).count()
            }
            _ => 0,
        });
        let disputes = disputes.sum();
        tear.iter().for_each(|want| self.board.set(want.cell, want.piece));
        disputes
    }

    /// Whether this is a border tile that joins nothing, such as a tree top on a layer of its own.
    /// Only a set with every shape is trusted to know better.
    fn is_stray(&self, Want { own, marks, .. }: &Want) -> bool {
        !own.is_fill && *marks == Marks::default() && !self.set(*own).is_complete(own.owner)
    }

    fn is_by_hand(&self, tear: &[Want]) -> bool {
        let is_unmarked = |cell| matches!(self.seen(cell, tear[0].own.set), Seen::Unmarked);
        let touches_unmarked = |cell| (0..8).any(|place| is_unmarked(self.beside(cell, place)));
        tear.iter().any(|want| !want.own.is_fill || touches_unmarked(want.cell))
    }

    /// Whether the tear is of tiles that are in several sets, and more round it are in another.
    fn fits_another_set_better(&self, tear: &[Want]) -> bool {
        let sets_of = |piece| self.palette.members(piece).iter().map(|member| member.set);
        let fit = |set: u32| {
            let around =
                tear.iter().flat_map(|want| (0..8).map(|place| self.beside(want.cell, place)));
            let count =
                around.filter(|&cell| matches!(self.seen(cell, set), Seen::Tile(_))).count();
            (count, std::cmp::Reverse(set))
        };
        let own = tear[0].own.set;
        sets_of(tear[0].piece).filter(|&other| other != own).any(|other| {
            tear.iter().all(|want| sets_of(want.piece).any(|set| set == other))
                && fit(other) > fit(own)
        })
    }
}
