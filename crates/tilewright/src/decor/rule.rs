//! One rule, as its author describes it.

use alloc::{string::String, vec::Vec};

use super::{Choice, LdtkRule, Rules, Test};
use crate::{Corner, Flip, Material};

/// Where to place what. [`Rules`] checks a list of them.
///
/// Start from [`Rule::new`] or a ready-made one, such as [`Rule::scatter`], and set the fields.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rule {
    /// Its dice are keyed by this, so renaming it deals them anew.
    pub name: String,
    /// The tests that must all pass, each at its offset from the cell that gets the art.
    pub pattern: Vec<((i32, i32), Test)>,
    /// Whether the pattern is also tried mirrored left to right, and top to bottom, as seen on screen.
    pub mirror: (bool, bool),
    /// Whether it is also tried at each quarter turn.
    pub turn: bool,
    /// Which orientations place something, where several fit.
    pub matches: Matches,
    /// Whether the art and its offset are mirrored and turned with the pattern.
    pub flip_art: bool,

    /// The only cells at which it fires.
    pub lattice: Lattice,
    /// The share of the cells that fit at which it fires, from 0 to 1.
    pub chance: f64,
    /// The patches outside which it does not fire.
    pub noise: Option<Noise>,
    /// Of the rules of one group, only the first that fires at a cell places anything there.
    pub group: Option<String>,
    /// Whether it gives way where its art would touch a cell with that of another such rule, or
    /// with its own. The earlier rule stays, and within one rule the dice decide. On diamonds and
    /// hexes, where art stands in front of other cells, it is the cells of the patterns that count.
    pub apart: bool,

    /// What it places: one of these, picked by weight.
    pub choices: Vec<Choice>,
    /// The least and the most pixels by which the dice move it, along x and along y.
    pub jitter: [(i32, i32); 2],
    /// From 0, unseen, to 255, as drawn.
    pub opacity: u8,
    /// How long each frame of its props lasts, in milliseconds. Empty if they are still.
    pub frames: Vec<u32>,
    /// Whether each cell starts at a frame of its own.
    pub out_of_step: bool,
    /// Whether it is drawn with the other such rules, in the order of their bottom edges.
    pub sort: bool,
    /// The material beneath whose [pass](crate::Materials::passes) it is drawn, if not over all.
    pub under: Option<String>,
    /// Whether it is drawn in place of the top tile of [the cells it covers](Rules::replaced).
    pub replace: bool,
    /// The corner of its cell that [outlines](crate::Terrain::outlines) cut off, as for a slope.
    pub cut: Option<Corner>,

    /// Makes it one of LDtk's rules.
    pub ldtk: Option<LdtkRule>,
}

/// What happens where a pattern fits in more than one orientation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Matches {
    /// The first is used: as written, mirrored in x, in y, in both, and then the turned ones.
    #[default]
    First,
    /// Each places its own art.
    Every,
    /// The dice pick one.
    Random,
}

/// Evenly spaced cells, counted from the origin of the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Lattice {
    /// The step along x and along y.
    pub every: (u32, u32),
    /// One of its cells.
    pub start: (i32, i32),
    /// Every other band of `every.1` rows is moved left by the first number of cells, and every
    /// other band of `every.0` columns up by the second.
    pub stagger: (u32, u32),
}

impl Lattice {
    /// Every so many columns and rows, from (0, 0).
    pub const fn every(columns: u32, rows: u32) -> Self {
        Self { every: (columns, rows), start: (0, 0), stagger: (0, 0) }
    }

    #[inline]
    pub(super) fn holds(self, x: i32, y: i32) -> bool {
        let on_axis = |at: i32, every: u32, start: i32, stagger: u32, across: i32, band: u32| {
            let is_moved = stagger != 0 && across.div_euclid(band as i32) & 1 == 1;
            let at = i64::from(at) - i64::from(start) + i64::from(stagger * u32::from(is_moved));
            every == 1 || at % i64::from(every) == 0
        };
        on_axis(y, self.every.1, self.start.1, self.stagger.1, x, self.every.0)
            && on_axis(x, self.every.0, self.start.0, self.stagger.0, y, self.every.1)
    }
}

/// Smooth random patches, in which props clump.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Noise {
    /// About how many cells across a patch is.
    pub size: u32,
    /// About what share of the ground they cover, from 0 to 1.
    pub cover: f64,
    /// Rules whose noise has one name and size share their patches. The default is the rule's.
    pub name: Option<String>,
}

impl Noise {
    /// Patches of the rule's own.
    pub const fn new(size: u32, cover: f64) -> Self {
        Self { size, cover, name: None }
    }
}

impl Rule {
    /// A rule that fires at every cell, and has nothing to place yet.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            pattern: Vec::new(),
            mirror: (false, false),
            turn: false,
            matches: Matches::First,
            flip_art: true,
            lattice: Lattice::every(1, 1),
            chance: 1.0,
            noise: None,
            group: None,
            apart: false,
            choices: Vec::new(),
            jitter: [(0, 0); 2],
            opacity: u8::MAX,
            frames: Vec::new(),
            out_of_step: false,
            sort: false,
            under: None,
            replace: false,
            cut: None,
            ldtk: None,
        }
    }

    /// Adds a test of the cell at this offset.
    #[must_use]
    pub fn when(mut self, dx: i32, dy: i32, test: Test) -> Self {
        self.pattern.push(((dx, dy), test));
        self
    }

    /// Adds a choice.
    #[must_use]
    pub fn places(mut self, choice: impl Into<Choice>) -> Self {
        self.choices.push(choice.into());
        self
    }

    /// The ways in which the pattern is tried, in order.
    pub fn orientations(&self) -> impl Iterator<Item = Flip> + use<> {
        let (mirror, turn) = (self.mirror, self.turn);
        let all = (0..8).map(|it| Flip { x: it & 1 != 0, y: it & 2 != 0, diagonal: it & 4 != 0 });
        all.filter(move |flip| match turn {
            true => mirror != (false, false) || flip.diagonal == (flip.x != flip.y),
            false => !flip.diagonal && (mirror.0 || !flip.x) && (mirror.1 || !flip.y),
        })
    }

    /// What is wrong with it, whatever the materials are.
    pub(super) fn problem(&self) -> Option<&'static str> {
        let is_far = |&((dx, dy), _): &((i32, i32), Test)| {
            dx.unsigned_abs().max(dy.unsigned_abs()) >= Rules::MAX_PATTERN
        };
        let is_share = |share: f64| (0.0..=1.0).contains(&share);
        let is_step = |cells: u32| (1..=1 << 16).contains(&cells);
        let props = || self.choices.iter().flat_map(|choice| &choice.props);
        let weight: u64 = self.choices.iter().map(|choice| u64::from(choice.weight)).sum();
        let Lattice { every, stagger, .. } = self.lattice;
        let problems = [
            (self.pattern.iter().any(is_far), "tests a cell more than 8 cells from its own"),
            (self.pattern.len() > 512, "has more than 512 tests"),
            (props().next().is_none(), "has nothing to place"),
            (self.choices.len().max(props().count()) > 4096, "has more than 4096 props"),
            (props().any(|prop| prop.size.0 == 0 || prop.size.1 == 0), "has a prop of no size"),
            (weight == 0, "needs a choice with a weight above 0"),
            (weight > u32::MAX.into(), "has choices whose weights add up to 2^32 or more"),
            (!is_share(self.chance), "needs a chance from 0 to 1"),
            (!is_step(every.0) || !is_step(every.1), "needs a lattice of 1 to 65536 cells"),
            (stagger.0.max(stagger.1) > 1 << 16, "staggers its lattice by over 65536 cells"),
            (
                self.noise.as_ref().is_some_and(|it| !is_step(it.size) || !is_share(it.cover)),
                "needs noise with a size of 1 to 65536 cells and a cover from 0 to 1",
            ),
            (self.jitter.iter().any(|it| it.0 > it.1), "has a jitter whose least is over its most"),
            (self.frames.len() > Material::MAX_FRAMES, "has more than 256 frames"),
            (self.frames.contains(&0), "has a frame that lasts 0 ms"),
            (self.sort && self.under.is_some(), "cannot be both sorted and under a material"),
        ];
        let found = problems.into_iter().find_map(|(found, problem)| found.then_some(problem));
        found.or_else(|| self.ldtk?.problem())
    }
}
