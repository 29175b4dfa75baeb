//! A block of tiles, as it is pieced together.

use std::collections::BTreeMap;

use tilewright::Rect;

use crate::{
    Layout, Matching, Slot,
    scan::tiles::{Spot, Tiles, step},
};

pub(super) const FILL: u8 = u8::MAX;
/// The inner corners as they lie round a hole, row by row.
pub(super) const INNER_CORNERS: [u8; 4] = [247, 223, 253, 127];

#[derive(Clone, Debug)]
pub(in crate::scan) struct Found {
    /// The tiles, the best of each shape first.
    pub(in crate::scan) slots: Vec<(Spot, Slot)>,
    /// A fill that is another block's, or lies apart.
    pub(in crate::scan) distant_fill: Option<Spot>,
    /// The known layout that it is in, and where that starts.
    pub(in crate::scan) layout: Option<(&'static Layout, Spot)>,
    pub(in crate::scan) matching: Matching,
    /// How far each later frame lies from the first.
    pub(in crate::scan) frames: Vec<(i32, i32)>,
    /// From 0 for tiles that join perfectly, to about 0.5 for those that barely do.
    pub(in crate::scan) misfit: f32,
    pub(in crate::scan) is_sure: bool,
}

impl Found {
    /// A block in doubt.
    pub(super) fn new(
        masks: impl IntoIterator<Item = (Spot, u8)>,
        matching: Matching,
        misfit: f32,
    ) -> Self {
        let slots = masks.into_iter().map(|(spot, mask)| (spot, Slot::Shape(mask))).collect();
        let frames = Vec::new();
        Self { slots, distant_fill: None, layout: None, matching, frames, misfit, is_sure: false }
    }

    pub(super) fn add(&mut self, spot: Spot, mask: u8) {
        self.slots.push((spot, Slot::Shape(mask)));
    }

    pub(in crate::scan) fn spots(&self) -> impl Iterator<Item = Spot> {
        self.slots.iter().map(|&(spot, _)| spot)
    }

    /// Every tile that shows a shape, a distant fill first.
    pub(super) fn masks(&self) -> impl Iterator<Item = (Spot, u8)> {
        let own = self.slots.iter().filter_map(|&(spot, slot)| Some((spot, slot.mask()?)));
        let own = own.filter(|&(_, mask)| mask != FILL || self.distant_fill.is_none());
        self.distant_fill.map(|spot| (spot, FILL)).into_iter().chain(own)
    }

    /// The tile that is read for `mask`.
    pub(super) fn spot_of(&self, mask: u8) -> Option<Spot> {
        self.masks().find(|it| it.1 == mask).map(|(spot, _)| spot)
    }

    pub(super) fn has(&self, mask: u8) -> bool {
        self.spot_of(mask).is_some()
    }

    /// The columns and rows of the first frame.
    pub(in crate::scan) fn bounds(&self) -> Rect {
        match self.layout {
            Some((layout, (x, y))) => Rect::new(x, y, layout.size().0, layout.size().1),
            None => bounds(self.spots()),
        }
    }

    /// Where each shape lies from the top left: what blocks in one arrangement have in common.
    pub(in crate::scan) fn arrangement(&self) -> BTreeMap<Spot, Option<u8>> {
        let Rect { x, y, .. } = self.bounds();
        self.slots.iter().map(|&(spot, slot)| (step(spot, (-x, -y)), slot.mask())).collect()
    }
}

/// The least rectangle that holds some spots.
pub(super) fn bounds(spots: impl Iterator<Item = Spot>) -> Rect {
    let corners = spots.map(|spot| (spot, spot)).reduce(|(low, high), ((x, y), _)| {
        ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)))
    });
    let (low, high) = corners.unwrap_or(((0, 0), (-1, -1)));
    Rect::new(low.0, low.1, (high.0 - low.0 + 1) as u32, (high.1 - low.1 + 1) as u32)
}

/// `area`, and so many tiles all round it.
pub(super) const fn around(area: Rect, reach: u32) -> Rect {
    let (x, y) = (area.x - reach as i32, area.y - reach as i32);
    Rect::new(x, y, area.width + 2 * reach, area.height + 2 * reach)
}

/// The tiles that are drawn, and in no block yet.
pub(super) struct Free {
    bounds: Rect,
    is_free: Vec<bool>,
}

impl Free {
    pub(super) fn new(tiles: &Tiles<'_>) -> Self {
        let bounds = tiles.bounds();
        Self { bounds, is_free: bounds.cells().map(|spot| tiles.is_drawn(spot)).collect() }
    }

    pub(super) fn has(&self, spot: Spot) -> bool {
        self.index(spot).is_some_and(|at| self.is_free[at])
    }

    pub(super) fn within(&self, area: Rect) -> impl Iterator<Item = Spot> {
        area.intersection(self.bounds).into_iter().flat_map(Rect::cells).filter(|&it| self.has(it))
    }

    pub(super) fn all(&self) -> impl Iterator<Item = Spot> {
        self.within(self.bounds)
    }

    pub(super) fn take(&mut self, spots: impl IntoIterator<Item = Spot>) {
        for spot in spots {
            if let Some(at) = self.index(spot) {
                self.is_free[at] = false;
            }
        }
    }

    pub(super) fn release(&mut self, tiles: &Tiles<'_>, spots: impl IntoIterator<Item = Spot>) {
        for spot in spots {
            if let Some(at) = self.index(spot) {
                self.is_free[at] = tiles.is_drawn(spot);
            }
        }
    }

    /// Of rivals for the same tiles, given best first, keeps those that come first to theirs.
    pub(super) fn share_out<T>(
        &mut self,
        tiles: &Tiles<'_>,
        mut rivals: Vec<T>,
        block: impl Fn(&T) -> &Found,
    ) -> Vec<T> {
        rivals.retain(|rival| {
            let is_free = block(rival).spots().all(|it| self.has(it) || !tiles.is_drawn(it));
            if is_free {
                self.take(block(rival).spots());
            }
            is_free
        });
        rivals
    }

    fn index(&self, (x, y): Spot) -> Option<usize> {
        self.bounds.contains(x, y).then(|| (y * self.bounds.width as i32 + x) as usize)
    }
}
