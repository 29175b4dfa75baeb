//! Rules attached to a map or a world, and the decals that its edits change.
//!
//! No decals are stored. Those of the cells within reach of an edit are listed before it and after
//! it, and the two lists are compared. Terrain knows its rules only as a trait object, so a program
//! that attaches none links none of this.

use alloc::{boxed::Box, collections::BTreeMap, vec, vec::Vec};
use core::{
    fmt,
    panic::{RefUnwindSafe, UnwindSafe},
};

use super::{
    Changes, Editable, Polygon, Replaced, Shown, decorator::Layers, replaced, slopes::cut_corners,
};
use crate::{
    Error, Rect,
    decor::{Decal, Matcher, Rules},
    error::try_push,
};

/// The edits of a batch that fall in one block of this many cells a side are looked at together.
const BLOCK: i32 = 32;

pub(crate) trait Attached<T>: fmt::Debug + Send + Sync + UnwindSafe + RefUnwindSafe {
    fn rules(&self) -> &Rules;

    fn read_other(&self, other: usize, area: Rect, out: &mut [u8]);

    /// The copy of each of [`Rules::other_layers`], if it has been given.
    fn others(&mut self) -> &mut [Option<T>];

    /// Notes the decals that writing to these areas can change.
    fn before(&mut self, terrain: &T, edits: &mut dyn Iterator<Item = Rect>) -> Result<(), Error>;

    /// Lists how they differ now, and corrects the looks of the tiles that they replace.
    fn after(
        &mut self,
        terrain: &T,
        old_cells: &mut dyn Iterator<Item = (Rect, Shown, &[u8])>,
        changes: &mut Changes,
    ) -> Result<(), Error>;

    fn replaced(&self, terrain: &T, area: Rect, tiles: &mut Vec<Replaced>);

    fn cut_corners(&self, terrain: &T, area: Rect, polygons: &mut [Polygon]);

    fn boxed_clone(&self) -> Box<dyn Attached<T>>;
}

impl<T> Clone for Box<dyn Attached<T>> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

/// Terrain that can take rules, and be another layer to those of its like.
pub(super) trait Decorated:
    Editable + Clone + fmt::Debug + Send + Sync + UnwindSafe + RefUnwindSafe + 'static
{
    /// How many cells along x and along y it repeats after, or 0 if it does not.
    fn period(&self) -> (i32, i32);

    /// Whether it has the same size, or chunks of the same size.
    fn lines_up_with(&self, other: &Self) -> bool;

    /// The parts of this copy that must be taken from `source` again after `area` of that changed.
    fn stale_parts(&self, source: &Self, area: Rect) -> Vec<Rect>;

    fn copy_part(&mut self, source: &Self, part: Rect);

    fn attach(mut self, rules: Rules) -> Result<Self, Error> {
        if rules.materials() != self.materials() {
            return Err(Error::RulesForOtherMaterials);
        }
        let others = vec![None; rules.other_layers().len()];
        let has_rules = rules.iter().len() > 0;
        *self.attached() = has_rules.then(|| Box::new(State::new(rules, others)) as _);
        Ok(self)
    }

    /// Where the copy of another layer goes.
    fn other_layer(&mut self, name: &str, layer: &Self) -> Result<&mut Option<Self>, Error> {
        let refuse = |problem| Error::OtherLayer { name: name.into(), problem };
        if layer.materials() != self.materials() || !self.lines_up_with(layer) {
            return Err(refuse("must have the materials and the size of the layer that reads it"));
        }
        let attached = self.attached().as_mut();
        let copy = attached.and_then(|attached| {
            let at = attached.rules().other_layers().iter().position(|other| other == name)?;
            Some(&mut attached.others()[at])
        });
        copy.ok_or_else(|| refuse("is read by no rule of this layer"))
    }

    fn attach_other(mut self, name: &str, layer: &Self) -> Result<Self, Error> {
        let mut copy = layer.clone();
        *copy.attached() = None;
        *self.other_layer(name, layer)? = Some(copy);
        Ok(self)
    }

    fn track_other(&mut self, name: &str, layer: &Self, area: Rect) -> Result<(), Error> {
        self.track(|terrain, _| {
            let absent = || Error::OtherLayer { name: name.into(), problem: "was never given" };
            let copy = terrain.other_layer(name, layer)?.as_ref().ok_or_else(absent)?;
            let parts = copy.stale_parts(layer, area);
            terrain.watch_decals(&mut parts.iter().copied())?;
            let copy = terrain.other_layer(name, layer)?.as_mut().ok_or_else(absent)?;
            parts.into_iter().for_each(|part| copy.copy_part(layer, part));
            Ok(())
        })
    }
}

#[derive(Debug)]
struct State<T> {
    rules: Rules,
    others: Vec<Option<T>>,
    matcher: Matcher,
    /// The cells whose decals the edit in hand can change. They may overlap.
    watched: Vec<Rect>,
    /// Their decals before it and after.
    lists: [Vec<Decal>; 2],
    /// The replaced tiles near them, before it and after.
    replaced: [Vec<Replaced>; 2],
}

impl<T: Decorated> State<T> {
    fn new(rules: Rules, others: Vec<Option<T>>) -> Self {
        let (matcher, watched, lists, replaced) = Default::default();
        Self { rules, others, matcher, watched, lists, replaced }
    }

    /// Watches what is within reach of `edit`, round wrapped edges too.
    fn watch(&mut self, terrain: &T, edit: Rect) -> Result<(), Error> {
        let periods = self.others.iter().flatten().chain([terrain]).map(T::period);
        let (across, down) = periods.fold((0, 0), |a, b| (a.0.max(b.0), a.1.max(b.1)));
        let laps = |period: i32| if period == 0 { 0..=0 } else { -1..=1 };
        let near = edit.grown(self.rules.edit_reach());
        let mut copies = laps(down).flat_map(|y| laps(across).map(move |x| (x * across, y * down)));
        copies.try_for_each(|(dx, dy)| {
            try_push(&mut self.watched, Rect { x: near.x + dx, y: near.y + dy, ..near })
        })
    }

    fn list(&mut self, terrain: &T, which: usize) -> Result<(), Error> {
        let ground =
            Layers(terrain, |other, area, out: &mut _| read(&self.others[other], area, out));
        let (list, mut outcome) = (&mut self.lists[which], Ok(()));
        list.clear();
        for &area in &self.watched {
            self.matcher.run(&self.rules, &ground, area, |decal| {
                if outcome.is_ok() {
                    outcome = try_push(list, decal);
                }
            });
        }
        if self.watched.len() > 1 {
            list.sort_unstable();
            list.dedup();
        }
        if self.rules.replace_tiles() {
            let tiles = &mut self.replaced[which];
            tiles.clear();
            for area in &self.watched {
                // As far as their art reaches, and at least the cells whose looks can change.
                let area = area.grown(self.rules.overhang().max(1));
                replaced::list(terrain, (&self.rules, &ground), &mut self.matcher, area, tiles);
            }
            tiles.sort_unstable();
            tiles.dedup();
        }
        outcome
    }
}

impl<T: Decorated> Attached<T> for State<T> {
    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn read_other(&self, other: usize, area: Rect, out: &mut [u8]) {
        read(&self.others[other], area, out);
    }

    fn others(&mut self) -> &mut [Option<T>] {
        &mut self.others
    }

    fn before(&mut self, terrain: &T, edits: &mut dyn Iterator<Item = Rect>) -> Result<(), Error> {
        self.watched.clear();
        if let Some(first) = edits.next() {
            self.watch(terrain, first)?;
        }
        let mut blocks = BTreeMap::new();
        for edit in edits {
            let block = blocks.entry((edit.y.div_euclid(BLOCK), edit.x.div_euclid(BLOCK)));
            block.and_modify(|so_far| *so_far = edit.union(*so_far)).or_insert(edit);
        }
        blocks.into_values().try_for_each(|edits| self.watch(terrain, edits))?;
        self.list(terrain, 0)
    }

    fn after(
        &mut self,
        terrain: &T,
        old_cells: &mut dyn Iterator<Item = (Rect, Shown, &[u8])>,
        changes: &mut Changes,
    ) -> Result<(), Error> {
        self.list(terrain, 1)?;
        replaced::correct(terrain, &self.replaced, old_cells, &mut changes.looks)?;
        let [before, after] = &self.lists;
        let Changes { removed_decals, added_decals, stale_chunks, .. } = changes;
        for (these, those, listed) in
            [(before, after, removed_decals), (after, before, added_decals)]
        {
            // Both lists are in order, so one pass finds what only the first has.
            let mut those = those.iter().peekable();
            for decal in these {
                while those.next_if(|other| *other < decal).is_some() {}
                if those.peek() != Some(&decal) {
                    try_push(listed, *decal)?;
                    if decal.cut.is_some() {
                        try_push(stale_chunks, terrain.chunk_side().chunk_of(decal.x, decal.y))?;
                    }
                }
            }
        }
        if before.len().max(after.len()) > super::tracker::KEPT_CELLS {
            (self.matcher, self.watched, self.lists, self.replaced) = Default::default();
        }
        Ok(())
    }

    fn replaced(&self, terrain: &T, area: Rect, tiles: &mut Vec<Replaced>) {
        if self.rules.replace_tiles() {
            let ground =
                Layers(terrain, |other, area, out: &mut _| self.read_other(other, area, out));
            replaced::list(terrain, (&self.rules, &ground), &mut Matcher::default(), area, tiles);
        }
    }

    fn cut_corners(&self, terrain: &T, area: Rect, polygons: &mut [Polygon]) {
        if self.rules.iter().any(|rule| rule.cut.is_some()) {
            cut_corners(terrain, area, polygons);
        }
    }

    fn boxed_clone(&self) -> Box<dyn Attached<T>> {
        Box::new(Self::new(self.rules.clone(), self.others.clone()))
    }
}

/// A layer that has not been given is empty.
fn read(other: &Option<impl Editable>, area: Rect, out: &mut [u8]) {
    match other {
        Some(other) => other.read(area, out),
        None => out.fill(0),
    }
}
