//! Rules run the slow and obvious way, a cell at a time, sharing no logic with the library.

use tilewright::{
    Flip, Material,
    decor::{Decal, Matches, Rule, Test},
};

use crate::naive::stack;

pub(crate) const TILE: i32 = 4;

/// All that shows of a decal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Seen {
    pub(crate) rule: usize,
    pub(crate) cell: (i32, i32),
    prop: u32,
    offset: (i32, i32),
    size: (i32, i32),
    flip: Flip,
    phase: u8,
}

impl From<Decal> for Seen {
    fn from(Decal { rule, x, y, prop, offset, size, flip, phase, .. }: Decal) -> Self {
        let size = (size.0 as i32, size.1 as i32);
        Self { rule: rule.into(), cell: (x, y), prop, offset, size, flip, phase }
    }
}

impl Seen {
    pub(crate) fn cells(&self) -> Vec<(i32, i32)> {
        let (x, y) = (self.cell.0 * TILE + self.offset.0, self.cell.1 * TILE + self.offset.1);
        let rows = y.div_euclid(TILE)..=(y + self.size.1 - 1).div_euclid(TILE);
        let columns = x.div_euclid(TILE)..=(x + self.size.0 - 1).div_euclid(TILE);
        rows.flat_map(|y| columns.clone().map(move |x| (x, y))).collect()
    }
}

pub(crate) struct Level<'a> {
    pub(crate) materials: Vec<Material>,
    pub(crate) seed: u64,
    pub(crate) origin: (i32, i32),
    /// The cells that are there, row by row.
    pub(crate) present: Vec<(i32, i32)>,
    /// Of the rules' own layer, or of the other.
    pub(crate) cell: &'a dyn Fn(bool, i32, i32) -> u8,
}

/// What a rule would place at a cell in one orientation.
struct Stamp {
    rank: (usize, u64, i32, i32, Flip),
    decals: Vec<Seen>,
}

impl Level<'_> {
    /// Every decal, in drawing order.
    pub(crate) fn decals(&self, rules: &[Rule]) -> Vec<Seen> {
        let mut stamps = Vec::new();
        for &(x, y) in &self.present {
            let mut ended = Vec::new();
            for (number, rule) in rules.iter().enumerate() {
                let ways = self.ways(rule, x, y);
                if !ways.is_empty() && !ended.contains(&rule.group.as_ref()) {
                    ended.extend(rule.group.as_ref().map(Some));
                    stamps.extend(ways.into_iter().map(|way| self.stamp(number, rule, x, y, way)));
                }
            }
        }

        let cells = |stamp: &Stamp| stamp.decals.iter().flat_map(Seen::cells).collect::<Vec<_>>();
        let rivals = stamps.iter().filter(|stamp| rules[stamp.rank.0].apart);
        let rivals: Vec<_> = rivals.map(|stamp| (stamp.rank, cells(stamp))).collect();
        stamps.retain(|stamp| {
            let own = cells(stamp);
            let mut better = rivals.iter().filter(|(rank, _)| *rank < stamp.rank);
            !rules[stamp.rank.0].apart
                || !better.any(|(_, cells)| cells.iter().any(|cell| own.contains(cell)))
        });

        stamps.sort_by_key(|Stamp { rank: (number, ..), decals }| {
            let rule = &rules[*number];
            let bottom = decals.iter().map(|it| it.cell.1 * TILE + it.offset.1 + it.size.1).max();
            match rule.sort {
                true => (rules.iter().rposition(|rule| rule.sort).unwrap(), bottom, *number),
                false => (*number, None, *number),
            }
        });
        stamps.into_iter().flat_map(|stamp| stamp.decals).collect()
    }

    /// The orientations in which a rule fires, leaving groups and rivals aside.
    fn ways(&self, rule: &Rule, x: i32, y: i32) -> Vec<Flip> {
        let numbers: &[u8] = match (rule.turn, rule.mirror) {
            (true, (false, false)) => &[0, 3, 5, 6],
            (true, _) => &[0, 1, 2, 3, 4, 5, 6, 7],
            (false, (false, false)) => &[0],
            (false, (true, false)) => &[0, 1],
            (false, (false, true)) => &[0, 2],
            (false, (true, true)) => &[0, 1, 2, 3],
        };
        let flips =
            numbers.iter().map(|it| Flip { x: it & 1 > 0, y: it & 2 > 0, diagonal: *it > 3 });
        let fits = |&flip: &Flip| {
            rule.pattern.iter().all(|&((dx, dy), ref test)| {
                let ((dx, dy), _) = flipped((dx, dy), (1, 1), flip, 1);
                self.passes(test, x + dx, y + dy)
            })
        };
        let ways: Vec<Flip> = flips.filter(fits).collect();

        let (lattice, u, v) = (rule.lattice, x + self.origin.0, y + self.origin.1);
        let (columns, rows) = (lattice.every.0 as i32, lattice.every.1 as i32);
        let a = u - lattice.start.0 + lattice.stagger.0 as i32 * v.div_euclid(rows).rem_euclid(2);
        let b =
            v - lattice.start.1 + lattice.stagger.1 as i32 * u.div_euclid(columns).rem_euclid(2);
        let is_lucky = (self.roll(rule, "", x, y) as f64) < rule.chance * 2_f64.powi(32);
        match rule.matches {
            _ if ways.is_empty() || a % columns != 0 || b % rows != 0 || !is_lucky => Vec::new(),
            Matches::First => vec![ways[0]],
            Matches::Random => {
                vec![ways[self.below(rule, "/flip", x, y, ways.len() as i32) as usize]]
            }
            _ => ways,
        }
    }

    fn passes(&self, test: &Test, x: i32, y: i32) -> bool {
        let is_present = || self.present.binary_search_by_key(&(y, x), |&(x, y)| (y, x)).is_ok();
        if let Some(answer) = test.beyond.filter(|_| !is_present()) {
            return answer;
        }
        let stack = stack(&self.materials, (self.cell)(test.layer.is_some(), x, y));
        let mut seen = stack.iter().take(if test.in_stack { usize::MAX } else { 1 });
        let is_named = seen.any(|name| test.names.iter().any(|wanted| wanted == name));
        (is_named || stack.is_empty() && test.empty) != test.negated
    }

    fn stamp(&self, number: usize, rule: &Rule, x: i32, y: i32, way: Flip) -> Stamp {
        let tickets: Vec<_> = rule
            .choices
            .iter()
            .flat_map(|it| std::iter::repeat_n(it, it.weight as usize))
            .collect();
        let choice = tickets[self.below(rule, "/choice", x, y, tickets.len() as i32) as usize];
        let [dx, dy] =
            [("/x", rule.jitter[0]), ("/y", rule.jitter[1])].map(|(question, (least, most))| {
                least + self.below(rule, question, x, y, most - least + 1)
            });
        let frames = if rule.out_of_step { rule.frames.len() as i32 } else { 0 };
        let phase = self.below(rule, "/frame", x, y, frames) as u8;
        let flip = if rule.flip_art { way } else { Flip::NONE };
        let decals = choice.props.iter().map(|prop| {
            let size = (prop.size.0 as i32, prop.size.1 as i32);
            let (offset, size) =
                flipped((prop.offset.0 + dx, prop.offset.1 + dy), size, flip, TILE);
            Seen { rule: number, cell: (x, y), prop: prop.id, offset, size, flip, phase }
        });
        Stamp {
            rank: (number, self.roll(rule, "/apart", x, y), y, x, way),
            decals: decals.collect(),
        }
    }

    fn below(&self, rule: &Rule, question: &str, x: i32, y: i32, count: i32) -> i32 {
        ((self.roll(rule, question, x, y) * count as u64) >> 32) as i32
    }

    fn roll(&self, rule: &Rule, question: &str, x: i32, y: i32) -> u64 {
        let name = format!("{}{question}", rule.name);
        crate::naive::hash(self.seed, &name, x + self.origin.0, y + self.origin.1) >> 32
    }
}

/// A rectangle, flipped along with a square of this side at the origin.
fn flipped(at: (i32, i32), size: (i32, i32), flip: Flip, side: i32) -> ((i32, i32), (i32, i32)) {
    let ((x, y), size) = if flip.diagonal { ((at.1, at.0), (size.1, size.0)) } else { (at, size) };
    let x = if flip.x { side - x - size.0 } else { x };
    ((x, if flip.y { side - y - size.1 } else { y }), size)
}
