//! Everything that a rule leaves to chance: by our hash, or by LDtk's.

use super::{Noise, Rule, ldtk, planes::those};
use crate::{
    Flip,
    material::{Dice, longer_key, name_key},
};

/// A rule's dice at one cell.
#[derive(Clone, Copy)]
pub(super) struct Throw<'a> {
    pub(super) rule: &'a Rule,
    pub(super) keys: &'a Keys,
    pub(super) dice: Dice,
    pub(super) x: i32,
    pub(super) y: i32,
}

/// Each question has a key of its own, so that the answers are independent.
pub(super) struct Keys {
    chance: u64,
    /// The rolls below this are lucky.
    lucky_rolls: u64,
    noise: u64,
    choice: u64,
    jitter: [u64; 2],
    phase: u64,
    orientation: u64,
    rank: u64,
}

impl Keys {
    pub(super) fn new(rule: &Rule) -> Self {
        let chance = name_key(&rule.name);
        let key = |question| longer_key(chance, question);
        let shared = rule.noise.as_ref().and_then(|noise| noise.name.as_deref());
        let share = rule.chance * 4_294_967_296.0;
        Self {
            chance,
            lucky_rolls: share as u64 + u64::from((share as u64 as f64) < share),
            noise: longer_key(shared.map_or(chance, name_key), "/noise"),
            choice: key("/choice"),
            jitter: [key("/x"), key("/y")],
            phase: key("/frame"),
            orientation: key("/flip"),
            rank: key("/apart"),
        }
    }
}

impl Throw<'_> {
    #[inline]
    pub(super) fn is_on_lattice(self) -> bool {
        let (x, y) = if self.rule.ldtk.is_some() { (self.x, self.y) } else { self.in_world() };
        self.rule.lattice.holds(x, y)
    }

    #[inline]
    pub(super) fn is_lucky(self) -> bool {
        match self.rule.ldtk {
            _ if self.rule.chance >= 1.0 => true,
            Some(it) => f64::from(self.ldtk_roll(it.uid, 0, 100)) < 100.0 * self.rule.chance,
            None => u64::from(self.roll(self.keys.chance)) < self.keys.lucky_rolls,
        }
    }

    /// Those of `cells`, a bit for each of 64 from this one rightwards, that are lucky.
    #[inline(always)]
    pub(super) fn lucky_among(self, cells: u64) -> u64 {
        let at = |bit: u32| Self { x: self.x.wrapping_add_unsigned(bit), ..self };
        match self.rule.ldtk {
            _ if self.rule.chance >= 1.0 => cells,
            Some(_) => those(cells, |bit| at(bit).is_lucky()),
            None => {
                let (key, lucky_rolls) = (self.keys.chance, self.keys.lucky_rolls);
                those(cells, |bit| u64::from(at(bit).roll(key)) < lucky_rolls)
            }
        }
    }

    #[inline]
    pub(super) fn is_in_patch(self) -> bool {
        let theirs = self.rule.ldtk.and_then(|ldtk| ldtk.noise);
        self.rule.noise.as_ref().is_none_or(|noise| self.is_in_own_patch(noise))
            && theirs.is_none_or(|noise| noise.at(self.dice.seed as i64, self.x, self.y) >= 0.0)
    }

    /// The position of the choice that it places.
    #[inline]
    pub(super) fn choice(self, flip: Flip) -> usize {
        let choices = self.rule.choices.as_slice();
        match self.rule.ldtk {
            _ if choices.len() == 1 => 0,
            Some(it) => self.ldtk_roll(it.uid, flip_number(flip), choices.len() as u32) as usize,
            None => {
                let weights = choices.iter().map(|choice| choice.weight);
                let (target, mut reached) =
                    (self.below(self.keys.choice, weights.clone().sum()), 0);
                let passed = weights.take_while(|weight| {
                    reached += weight;
                    reached <= target
                });
                passed.count()
            }
        }
    }

    #[inline]
    pub(super) fn jitter(self, flip: Flip) -> (i32, i32) {
        let along = |axis: usize, ldtk_salt: i64| {
            let (least, most) = self.rule.jitter[axis];
            let count = most.abs_diff(least) + 1;
            least.saturating_add_unsigned(match self.rule.ldtk {
                _ if count == 1 => 0,
                Some(it) => self.ldtk_roll(it.uid, ldtk_salt, count),
                None => self.below(self.keys.jitter[axis], count),
            })
        };
        (along(0, flip_number(flip)), along(1, 1))
    }

    #[inline]
    pub(super) fn phase(self) -> u8 {
        match self.rule.out_of_step {
            true => self.below(self.keys.phase, self.rule.frames.len() as u32) as u8,
            false => 0,
        }
    }

    /// Which of `count` orientations that fit is used.
    pub(super) fn orientation(self, count: u32) -> u32 {
        self.below(self.keys.orientation, count)
    }

    /// The lower stays, of two that must keep apart.
    pub(super) fn rank(self) -> u32 {
        self.roll(self.keys.rank)
    }

    #[inline]
    fn in_world(self) -> (i32, i32) {
        (self.x.wrapping_add(self.dice.origin.0), self.y.wrapping_add(self.dice.origin.1))
    }

    #[inline]
    fn roll(self, key: u64) -> u32 {
        self.dice.roll(key, self.x, self.y)
    }

    #[inline]
    fn below(self, key: u64, count: u32) -> u32 {
        ((u64::from(self.roll(key)) * u64::from(count)) >> 32) as u32
    }

    #[inline]
    fn ldtk_roll(self, uid: i64, salt: i64, count: u32) -> u32 {
        let seed = (self.dice.seed as i64).wrapping_add(uid).wrapping_add(salt);
        ldtk::roll(seed, self.x, self.y, count)
    }

    /// Value noise in 16-bit fractions: a roll at every `size`th cell, blended smoothly between.
    fn is_in_own_patch(self, noise: &Noise) -> bool {
        const ONE: i64 = 1 << 16;
        let split = |at: i32| {
            let size = noise.size as i32;
            let part = (i64::from(at.rem_euclid(size)) * ONE + ONE / 2) / i64::from(size);
            (at.div_euclid(size), part * part * (3 * ONE - 2 * part) / (ONE * ONE))
        };
        let (x, y) = self.in_world();
        let ((column, across), (row, down)) = (split(x), split(y));
        let dice = Dice { origin: (column, row), ..self.dice };
        let height = |dx, dy| i64::from(dice.roll(self.keys.noise, dx, dy) >> 16);
        let blend = |a: i64, b: i64, share: i64| (a * (ONE - share) + b * share) / ONE;
        let [upper, lower] = [0, 1].map(|dy| blend(height(0, dy), height(1, dy), across));

        // Blending crowds the heights round the middle. A sixteenth lie between each two of these.
        const LEVELS: [i64; 18] = [
            0, 10841, 15390, 18962, 22091, 24942, 27628, 30214, 32768, 35322, 37908, 40594, 43445,
            46574, 50146, 54695, ONE, ONE,
        ];
        let cover = (noise.cover * 16.0 * ONE as f64) as i64;
        let step = (cover / ONE) as usize;
        blend(upper, lower, down) < blend(LEVELS[step], LEVELS[step + 1], cover % ONE)
    }
}

#[inline]
fn flip_number(flip: Flip) -> i64 {
    i64::from(flip.x) + 2 * i64::from(flip.y)
}
