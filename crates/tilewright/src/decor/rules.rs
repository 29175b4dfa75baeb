//! A checked list of rules, and what follows from all of them together.

use alloc::{collections::BTreeSet, string::String, sync::Arc, vec::Vec};
use core::fmt;

use super::{Decal, Rule, compiled::Compiled, planes::Questions};
use crate::{Error, GridKind, Materials, Projection, Rect, material::frame_at};

/// The rules of one layer, numbered from 0 in the order given. Clones are cheap.
///
/// Their decals lie over the layer's planes: later rules on top, and within a rule row by row. The
/// rules that [`sort`](Rule::sort) are all drawn at the turn of the last of them.
#[derive(Clone)]
pub struct Rules(pub(super) Arc<Tables>);

pub(super) struct Tables {
    materials: Materials,
    pub(super) projection: Projection,
    pub(super) rules: Vec<Compiled>,
    /// The rules' numbers, by tier.
    pub(super) drawing_order: Vec<u16>,
    pub(super) questions: Questions,
    pub(super) groups: usize,
    /// How far any pattern looks.
    pub(super) sight: u32,
    /// How far apart two cells can be whose decals compete for a place.
    pub(super) rivalry: u32,
    /// How far any art lies from its cell.
    pub(super) overhang: u32,
    replace_tiles: bool,
}

impl Rules {
    /// The most rules on one layer.
    pub const MAX_RULES: usize = 4096;
    /// The most cells along a side of a pattern, whichever of them gets the art.
    pub const MAX_PATTERN: u32 = 9;
    /// The most cells by which art can reach beyond its rule's cell.
    pub const MAX_OVERHANG: u32 = 32;

    /// Checks the rules, for a layer of these materials whose tiles have this width and height.
    pub fn new(
        materials: &Materials,
        tile: (u32, u32),
        rules: impl IntoIterator<Item = Rule>,
    ) -> Result<Self, Error> {
        Self::projected(materials, Projection::new(materials.grid(), tile)?, rules)
    }

    /// The same, for cells that lie as `projection` says. A prop's offset counts from the top left
    /// of its cell's box. On hexes, a rule can test only its own cell.
    pub fn projected(
        materials: &Materials,
        projection: Projection,
        rules: impl IntoIterator<Item = Rule>,
    ) -> Result<Self, Error> {
        if projection.grid() != materials.grid() {
            return Err(Error::RulesForOtherMaterials);
        }
        let (mut questions, mut names) = (Questions::default(), BTreeSet::new());
        let mut compiled = Vec::new();
        for (number, rule) in (0..).zip(rules) {
            let refuse = |problem| Err(Error::BadRule { rule: rule.name.clone(), problem });
            if compiled.len() == Self::MAX_RULES {
                return refuse("is past the limit of 4096 rules on one layer");
            }
            // LDtk's dice are keyed by number.
            if rule.ldtk.is_none() && !names.insert(rule.name.clone()) {
                return refuse("has the name of another rule, and would share its dice");
            }
            compiled.push(Compiled::new((number, rule), materials, projection, &mut questions)?);
        }
        let mut rules = compiled;
        let drawing_order = assign_tiers(&mut rules, materials);
        let groups = assign_groups(&mut rules);

        let offsets = rules.iter().flat_map(|it| &it.rule.pattern).map(|&(offset, _)| offset);
        let sight = offsets.map(|(dx, dy)| dx.unsigned_abs().max(dy.unsigned_abs())).max();
        let own = Rect::new(0, 0, 1, 1);
        let all = rules.iter().map(|it| it.overhang).fold(own, Rect::union);
        let apart = rules.iter().filter(|it| it.rule.apart).map(Compiled::furthest_claims);
        let apart = apart.fold(own, Rect::union);
        let sides = [-all.x, -all.y, all.x + all.width as i32 - 1, all.y + all.height as i32 - 1];
        Ok(Self(Arc::new(Tables {
            materials: materials.clone(),
            projection,
            replace_tiles: rules.iter().any(|it| it.rule.replace),
            rules,
            drawing_order,
            questions,
            groups,
            sight: sight.unwrap_or(0),
            rivalry: apart.width.max(apart.height) - 1,
            overhang: sides.into_iter().fold(0, i32::max) as u32,
        })))
    }

    /// The materials that they were checked against.
    pub fn materials(&self) -> &Materials {
        &self.0.materials
    }

    /// The width and height of the tiles that they were made for.
    pub fn tile_size(&self) -> (u32, u32) {
        self.0.projection.cell_size()
    }

    /// Where the cells lie that they were made for.
    pub fn projection(&self) -> Projection {
        self.0.projection
    }

    /// The rule with this number.
    pub fn get(&self, number: u16) -> Option<&Rule> {
        Some(&self.0.rules.get(usize::from(number))?.rule)
    }

    /// Each rule, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Rule> + Clone {
        self.0.rules.iter().map(|compiled| &compiled.rule)
    }

    /// The rules' numbers, from the lowest drawn to the highest.
    pub fn drawing_order(&self) -> &[u16] {
        &self.0.drawing_order
    }

    /// The names of the other layers that they read.
    pub fn other_layers(&self) -> &[String] {
        &self.0.questions.layers
    }

    /// What shows in a cell depends on no cell more than this many columns or rows from it.
    pub fn reach(&self) -> u32 {
        self.edit_reach() + self.0.overhang
    }

    /// The frame of a decal's prop that shows `millis` into the animation.
    pub fn frame_at(&self, decal: &Decal, millis: u64) -> usize {
        let frames = self.get(decal.rule).map_or(&[][..], |rule| &rule.frames);
        (frame_at(frames, millis) + usize::from(decal.phase)) % frames.len().max(1)
    }

    /// The cells whose top tile a decal is drawn in place of, if its rule
    /// [replaces](Rule::replace): those that it covers wholly, or failing that its own. On
    /// diamonds and hexes it is always its own.
    pub fn replaced(&self, decal: &Decal) -> Option<Rect> {
        self.get(decal.rule).filter(|rule| rule.replace)?;
        if self.0.projection.grid() != GridKind::Square {
            return Some(Rect::new(decal.x, decal.y, 1, 1));
        }
        let covered = |cell: i32, start: i32, len: u32, tile: u32| {
            let (start, tile) = (i64::from(start), i64::from(tile));
            let first = -(-start).div_euclid(tile);
            let count = (start + i64::from(len)).div_euclid(tile) - first;
            (count > 0).then(|| (cell.saturating_add(first as i32), count as u32))
        };
        let columns = covered(decal.x, decal.offset.0, decal.size.0, self.tile_size().0);
        let rows = covered(decal.y, decal.offset.1, decal.size.1, self.tile_size().1);
        let ((x, width), (y, height)) = columns.zip(rows).unwrap_or(((decal.x, 1), (decal.y, 1)));
        Some(Rect::new(x, y, width, height))
    }

    /// How far from an edit a rule can begin or cease to place something.
    pub(crate) fn edit_reach(&self) -> u32 {
        self.0.sight + self.0.rivalry
    }

    #[inline]
    pub(crate) fn replace_tiles(&self) -> bool {
        self.0.replace_tiles
    }

    pub(crate) fn overhang(&self) -> u32 {
        self.0.overhang
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// Gives each rule its turn to be drawn, and lists their numbers in that order.
fn assign_tiers(rules: &mut [Compiled], materials: &Materials) -> Vec<u16> {
    let last_sorted = rules.iter().rposition(|it| it.rule.sort).unwrap_or(0) as i32;
    let turn = |it: &Compiled| {
        let pass = it.under.and_then(|id| materials.plane(id)).map(|plane| plane.pass);
        let within = match i32::from(it.number) {
            _ if it.rule.sort => last_sorted,
            number if it.rule.ldtk.is_some() => -1 - number,
            number => number,
        };
        (pass.unwrap_or(usize::MAX), within)
    };
    let mut turns: Vec<_> = rules.iter().map(|it| (turn(it), it.number)).collect();
    turns.sort_unstable();
    for (tier, together) in (0..).zip(turns.chunk_by(|a, b| a.0 == b.0)) {
        together.iter().for_each(|&(_, number)| rules[usize::from(number)].tier = tier);
    }
    turns.into_iter().map(|(_, number)| number).collect()
}

/// Numbers the groups, and counts them. LDtk's rules are in one with no name.
fn assign_groups(rules: &mut [Compiled]) -> usize {
    let mut names = Vec::new();
    for it in rules.iter_mut().filter(|it| it.rule.group.is_some() || it.rule.ldtk.is_some()) {
        it.group = Some(super::planes::place_among(&mut names, &it.rule.group));
    }
    names.len()
}
