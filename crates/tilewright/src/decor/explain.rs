//! Why each rule did or did not fire at one cell.

use alloc::{vec, vec::Vec};

use super::{Decal, Ground, Matcher, Rules, matcher::choose_ways, planes::PlaneTest};
use crate::Rect;

/// What came of one rule at one cell. Of several reasons not to fire, the first here is given.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It placed these.
    Fired(Vec<Decal>),
    /// The pattern fits in no orientation.
    #[non_exhaustive]
    Pattern {
        /// The position in [`Rule::pattern`](super::Rule::pattern) of the nearest test that fails,
        /// with the pattern as written.
        test: usize,
        /// The cell that it read, or `None` if it failed for there being no cell.
        found: Option<u8>,
    },
    /// The rule with this number, earlier in its group, fired here.
    Group(u16),
    /// The cell is not on its lattice.
    Lattice,
    /// The dice were against it.
    Chance,
    /// The cell is outside the patches of its noise.
    Noise,
    /// It keeps apart, and gave way to a decal that ranks higher.
    GaveWay,
}

impl Rules {
    /// A verdict for each rule, by putting its tests to the cells one at a time.
    pub(crate) fn explain(&self, ground: &dyn Ground, x: i32, y: i32) -> Vec<Verdict> {
        let tables = &*self.0;
        let mut placed = vec![Vec::new(); tables.rules.len()];
        Matcher::default().run(self, ground, Rect::new(x, y, 1, 1), |decal| {
            placed[usize::from(decal.rule)].push(decal);
        });

        // The cell that was read, if the test fails.
        let failure = |test: &PlaneTest| {
            let question = &tables.questions.all[test.question];
            let place = Rect::new(x + test.offset.0, y + test.offset.1, 1, 1);
            let (mut cell, mut is_present) = ([0], false);
            ground.read(question.layer, place, &mut cell);
            ground.present(place, &mut |_| is_present = true);
            let (answer, found) = match question.beyond {
                Some(answer) if !is_present => (answer, None),
                _ => (question.cells.contains(cell[0]), Some(cell[0])),
            };
            (answer == test.negated).then_some(found)
        };

        let mut ended_by = vec![None; tables.groups];
        let verdicts = tables.rules.iter().zip(placed).map(|(rule, placed)| {
            let nearest_failure = |way: usize| {
                let tests = rule.orientations[way].tests.iter().enumerate();
                let failed = tests.filter_map(|(at, it)| Some((it.offset, (at, failure(it)?))));
                failed.min_by_key(|((dx, dy), _)| dx.abs() + dy.abs()).map(|(_, failure)| failure)
            };
            let mut ways: Vec<u64> = (0..rule.orientations.len())
                .map(|way| nearest_failure(way).is_none().into())
                .collect();
            let throw = rule.throw(ground.dice(), x, y);
            match (nearest_failure(0), rule.group.and_then(|group| ended_by[group])) {
                (Some((test, found)), _) if !ways.contains(&1) => {
                    return Verdict::Pattern { test, found };
                }
                (_, Some(earlier)) => return Verdict::Group(earlier),
                _ if !throw.is_on_lattice() => return Verdict::Lattice,
                _ if !throw.is_lucky() => return Verdict::Chance,
                _ if !throw.is_in_patch() => return Verdict::Noise,
                _ => {}
            }
            choose_ways(rule.rule.matches, &mut ways, 1, |_, count| throw.orientation(count));
            let mut used = rule.orientations.iter().zip(ways).filter(|&(_, is_used)| is_used == 1);
            if let Some(group) = rule.group
                && used.any(|(way, _)| rule.choice_ends_group(throw.choice(way.flip)))
            {
                ended_by[group] = Some(rule.number);
            }
            if placed.is_empty() && rule.rule.apart {
                Verdict::GaveWay
            } else {
                Verdict::Fired(placed)
            }
        });
        verdicts.collect()
    }
}
