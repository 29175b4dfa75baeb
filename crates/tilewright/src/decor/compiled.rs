//! One rule, with its names resolved and its pattern turned every way that it may be.

use alloc::vec::Vec;

use super::{
    Decal, Lattice, Prop, Rule, Rules,
    dice::{Keys, Throw},
    planes::{PlaneTest, Questions},
};
use crate::{
    Corner, Error, Flip, GridKind, Materials, Projection, Rect, grid::Pixels, material::Dice,
};

pub(super) struct Compiled {
    pub(super) rule: Rule,
    pub(super) number: u16,
    pub(super) tier: u16,
    pub(super) orientations: Vec<Orientation>,
    pub(super) group: Option<usize>,
    pub(super) under: Option<u8>,
    /// Whether anything but the pattern decides where it fires.
    pub(super) is_choosy: bool,
    /// All that its art can touch, from the cell (0, 0).
    pub(super) overhang: Rect,
    keys: Keys,
    projection: Projection,
}

pub(super) struct Orientation {
    pub(super) flip: Flip,
    /// In the order of [`Rule::pattern`].
    pub(super) tests: Vec<PlaneTest>,
}

impl Compiled {
    /// It has no tier or group yet: those depend on the other rules.
    pub(super) fn new(
        (number, rule): (u16, Rule),
        materials: &Materials,
        projection: Projection,
        questions: &mut Questions,
    ) -> Result<Self, Error> {
        let refuse = |problem| Error::BadRule { rule: rule.name.clone(), problem };
        if let Some(problem) = rule.problem() {
            return Err(refuse(problem));
        }
        let grid = projection.grid();
        if grid.is_hex() && rule.pattern.iter().any(|&(offset, _)| offset != (0, 0)) {
            return Err(refuse("tests other cells than its own, which a rule on hexes cannot"));
        }
        if grid.is_hex() && rule.cut.is_some() {
            return Err(refuse("cuts a corner of its cell, which a rule on hexes cannot"));
        }
        let mut tests = Vec::new();
        for (offset, test) in &rule.pattern {
            let named = test.named(&rule.name, materials)?;
            let test = questions.ask(*offset, test, named);
            tests.push(test.ok_or_else(|| refuse("brings the different tests to over 1024"))?);
        }
        let orientations = rule.orientations().map(|flip| {
            let turned =
                |test: &PlaneTest| PlaneTest { offset: step(grid, flip, test.offset), ..*test };
            Orientation { flip, tests: tests.iter().map(turned).collect() }
        });
        let under = rule.under.as_ref().map(|name| materials.named_by(&rule.name, name));
        let overhang = overhang(&rule, projection);
        Ok(Self {
            number,
            tier: 0,
            orientations: orientations.collect(),
            group: None,
            under: under.transpose()?.map(|(id, _)| id),
            is_choosy: rule.chance < 1.0
                || rule.lattice != Lattice::every(1, 1)
                || rule.noise.is_some()
                || rule.ldtk.is_some_and(|ldtk| ldtk.noise.is_some()),
            overhang: overhang.ok_or_else(|| refuse("places art over 32 cells from its own"))?,
            keys: Keys::new(&rule),
            projection,
            rule,
        })
    }

    #[inline]
    pub(super) fn throw(&self, dice: Dice, x: i32, y: i32) -> Throw<'_> {
        Throw { rule: &self.rule, keys: &self.keys, dice, x, y }
    }

    #[inline]
    pub(super) fn has_noise(&self) -> bool {
        self.rule.noise.is_some() || self.rule.ldtk.is_some_and(|ldtk| ldtk.noise.is_some())
    }

    /// Whether firing closes a cell to the rest of its group, or `None` if that hangs on the choice.
    pub(super) fn always_ends_group(&self) -> Option<bool> {
        match self.rule.ldtk {
            Some(ldtk) if !ldtk.break_on_match => {
                let mut answers = (0..self.rule.choices.len()).map(|it| self.choice_ends_group(it));
                let first = answers.next()?;
                answers.all(|answer| answer == first).then_some(first)
            }
            _ => Some(true),
        }
    }

    #[inline]
    pub(super) fn choice_ends_group(&self, choice: usize) -> bool {
        let is_opaque = || self.rule.choices[choice].props.iter().any(|prop| prop.opaque);
        self.rule.ldtk.is_none_or(|it| it.break_on_match || it.break_on_opaque && is_opaque())
    }

    /// The one decal that it places, if that differs from cell to cell only in its position.
    #[inline]
    pub(super) fn only_decal(&self, dice: Dice) -> Option<Decal> {
        let (rule, mut only) = (&self.rule, None);
        let has_one_prop = matches!(&rule.choices[..], [choice] if choice.props.len() == 1);
        let is_fixed = rule.jitter.iter().all(|it| it.0 == it.1) && !rule.out_of_step;
        if has_one_prop && is_fixed && !rule.sort && self.orientations.len() == 1 {
            self.place(self.throw(dice, 0, 0), 0, |decal| only = Some(decal));
        }
        only
    }

    /// Gives what it places at a cell where it fired in one of its orientations.
    #[inline(always)]
    pub(super) fn place(&self, throw: Throw<'_>, orientation: u8, mut place: impl FnMut(Decal)) {
        let (rule, turned) = (&self.rule, self.orientations[usize::from(orientation)].flip);
        let flip = if rule.flip_art { turned } else { Flip::NONE };
        let props = &rule.choices[throw.choice(turned)].props;
        let (jitter, phase) = (throw.jitter(turned), throw.phase());
        let lay = |prop: &Prop| {
            let offset = (prop.offset.0 + jitter.0, prop.offset.1 + jitter.1);
            flipped(offset, prop.size, flip, self.projection.cell_size())
        };
        let mut bottom = 0;
        if rule.sort {
            let edges = props.iter().map(lay).map(|(offset, size)| offset.1 + size.1 as i32);
            let (x, y) = throw.dice.origin;
            let (_, top) = self.projection.with_origin(x, y).position(throw.x, throw.y);
            bottom = top + i64::from(edges.max().unwrap_or(0));
        }
        for (serial, prop) in (u16::from(orientation) << 12..).zip(props) {
            let (offset, size) = lay(prop);
            place(Decal {
                tier: self.tier,
                bottom,
                rule: self.number,
                y: throw.y,
                x: throw.x,
                serial,
                prop: prop.id,
                offset,
                size,
                flip,
                opacity: rule.opacity,
                phase,
                under: self.under,
                cut: rule.cut.and_then(|corner| {
                    let way = step(self.projection.grid(), flip, corner.offset());
                    Corner::ALL.into_iter().find(|it| it.offset() == way)
                }),
            });
        }
    }

    /// The cells that one of its decals keeps others [apart](Rule::apart) from.
    pub(super) fn claims(&self, decal: &Decal, orientation: u8) -> Rect {
        if self.projection.grid() == GridKind::Square {
            return decal.cells(self.projection.cell_size());
        }
        let ground = self.orientations[usize::from(orientation)].ground();
        Rect { x: decal.x + ground.x, y: decal.y + ground.y, ..ground }
    }

    /// All that it can claim from the cell (0, 0).
    pub(super) fn furthest_claims(&self) -> Rect {
        if self.projection.grid() == GridKind::Square {
            return self.overhang;
        }
        self.orientations.iter().map(Orientation::ground).fold(OWN_CELL, Rect::union)
    }
}

const OWN_CELL: Rect = Rect::new(0, 0, 1, 1);

impl Orientation {
    /// The cells that the rule stands on: its own, and those that it wants something in.
    fn ground(&self) -> Rect {
        let wanted = self.tests.iter().filter(|test| !test.negated);
        wanted.map(|it| Rect::new(it.offset.0, it.offset.1, 1, 1)).fold(OWN_CELL, Rect::union)
    }
}

/// A step between cells, flipped as it is seen on screen, so that pattern and art turn together.
fn step(grid: GridKind, flip: Flip, (dx, dy): (i32, i32)) -> (i32, i32) {
    if grid != GridKind::Isometric {
        return flip.step((dx, dy));
    }
    let (across, down) = flip.step((dx - dy, dx + dy));
    ((down + across) / 2, (down - across) / 2)
}

/// The offset and size of a picture that is flipped round the middle of its rule's cell.
#[inline]
fn flipped(
    offset: (i32, i32),
    size: (u32, u32),
    flip: Flip,
    tile: (u32, u32),
) -> ((i32, i32), (u32, u32)) {
    if flip == Flip::NONE {
        return (offset, size);
    }
    // In half pixels, so that the middles are whole numbers.
    let slack = |size: (u32, u32)| (size.0 as i32 - tile.0 as i32, size.1 as i32 - tile.1 as i32);
    let middle = flip.step((2 * offset.0 + slack(size).0, 2 * offset.1 + slack(size).1));
    let size = flip.size(size);
    (((middle.0 - slack(size).0) >> 1, (middle.1 - slack(size).1) >> 1), size)
}

/// The cells that a rule at (0, 0) can touch, unless some are too far.
fn overhang(rule: &Rule, projection: Projection) -> Option<Rect> {
    // Anything this far is refused in any case, and nearer than this nothing overflows.
    const FAR: u32 = 1 << 20;
    let [across, down] = rule.jitter;
    let (mut overhang, tile) = (OWN_CELL, projection.cell_size());
    for prop in rule.choices.iter().flat_map(|choice| &choice.props) {
        let shifts = [prop.offset.0, prop.offset.1, across.0, across.1, down.0, down.1];
        let lengths = shifts.map(i32::unsigned_abs).into_iter().chain([prop.size.0, prop.size.1]);
        lengths.max().filter(|&longest| longest < FAR)?;
        for flip in rule.orientations().filter(|&flip| rule.flip_art || flip == Flip::NONE) {
            for (dx, dy) in [(across.0, down.0), (across.1, down.1)] {
                let offset = (prop.offset.0 + dx, prop.offset.1 + dy);
                let (offset, size) = flipped(offset, prop.size, flip, tile);
                // Whether or not its cell is a shifted hex.
                for projection in [0, 1].map(|at| projection.with_origin(at, at)) {
                    let pixels = Pixels::new(projection.position(0, 0), size);
                    let pixels = pixels.moved(offset.0.into(), offset.1.into());
                    overhang = overhang.union(projection.under(pixels));
                }
            }
        }
    }
    OWN_CELL.grown(Rules::MAX_OVERHANG).encloses(overhang).then_some(overhang)
}
