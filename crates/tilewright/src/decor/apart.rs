//! Keeps decals from sharing a cell, without making the result depend on far cells.
//!
//! Placing them one by one and skipping those that no longer fit would let one edit ripple across
//! the map. Instead every candidate has a rank, claims each cell that its art touches, and stays
//! only if it is the best claimant of them all. It gives way even to a rival that itself gives way.

use alloc::vec::Vec;

use super::{compiled::Compiled, matcher::Hits, planes::ones, rules::Tables};
use crate::{Rect, material::Dice};

/// The lowest is the best: by rule, then by the dice, and in a tie by row, column and orientation.
type Rank = (u16, u32, i32, i32, u8);

/// The best claim on each cell.
#[derive(Clone, Debug, Default)]
pub(super) struct Claims(Vec<Rank>);

impl Claims {
    /// Clears the hits in `band` that give way. `hits` must reach as far round it as rivals can be.
    pub(super) fn settle(
        &mut self,
        tables: &Tables,
        dice: Dice,
        band: Rect,
        hits: &mut [(Vec<Hits>, usize)],
    ) {
        let rivals = || tables.rules.iter().filter(|it| it.rule.apart);
        if rivals().next().is_none() {
            return;
        }
        let area = band.grown(tables.rivalry);
        self.0.clear();
        self.0.resize(area.area() as usize, (u16::MAX, 0, 0, 0, 0));
        let claims = |rule: &Compiled, hit: Hits, bit: u32, visit: &mut dyn FnMut(usize, Rank)| {
            let throw = rule.throw(dice, hit.x + bit as i32, hit.y);
            let rank = (rule.number, throw.rank(), throw.y, throw.x, hit.orientation);
            rule.place(throw, hit.orientation, |decal| {
                let cells =
                    rule.claims(&decal, hit.orientation).intersection(area).unwrap_or_default();
                cells.cells().for_each(|(x, y)| visit(area.index_of(x, y), rank));
            });
        };

        for rule in rivals() {
            let (hits, start) = &hits[usize::from(rule.number)];
            for &hit in &hits[*start..] {
                for bit in ones(hit.cells) {
                    claims(rule, hit, bit, &mut |cell, rank| self.0[cell] = self.0[cell].min(rank));
                }
            }
        }
        for rule in rivals() {
            let (hits, start) = &mut hits[usize::from(rule.number)];
            for hit in &mut hits[*start..] {
                for bit in ones(hit.cells) {
                    claims(rule, *hit, bit, &mut |cell, rank| {
                        hit.cells &= !(u64::from(self.0[cell] != rank) << bit);
                    });
                }
            }
        }
    }
}
