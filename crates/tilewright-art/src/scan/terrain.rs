//! One terrain that was found, and the options that read it.

use std::collections::BTreeMap;

use tilewright::Rect;

use super::{
    find::{Found, masks_of, matching_of},
    grid::Grid,
    tiles::{Spot, step},
};
use crate::{
    Layout, Matching, SheetOptions, Slot, Table,
    layout::{CROSS, Cell},
};

/// The tiles in a bare box.
pub(super) const BOX: usize = 9;
/// A smaller tile than this is as likely to be a quarter of one.
const USUAL_TILE: u32 = 16;

/// A block of tiles in a picture that makes one terrain.
#[derive(Clone, Debug)]
pub struct Terrain {
    layout: Layout,
    options: SheetOptions,
    grid: Grid,
    /// The first frame, in tiles.
    area: Rect,
    frames: u32,
    fill_variants: Vec<(u32, u32)>,
    is_sure: bool,
}

impl Terrain {
    /// The top left pixel of its top left tile.
    pub fn at(&self) -> (u32, u32) {
        self.grid.corner((self.area.x, self.area.y))
    }

    /// The columns and rows of one frame. Not every tile within need be part of it.
    pub fn size(&self) -> (u32, u32) {
        (self.area.width, self.area.height)
    }

    /// Which tile shows which shape: a layout with a name where there is one, and otherwise one
    /// made from a [`table`](Layout::table).
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Which bits of its masks count.
    pub fn matching(&self) -> Matching {
        matching_of(&self.layout)
    }

    /// How many frames it has in the picture: 1 for still art.
    pub fn frames(&self) -> u32 {
        self.frames
    }

    /// The top left pixel of each tile that can stand in for the fill.
    pub fn fill_variants(&self) -> &[(u32, u32)] {
        &self.fill_variants
    }

    /// Whether it is beyond reasonable doubt. Other blocks are worth a look before they are used.
    pub fn is_sure(&self) -> bool {
        self.is_sure
    }

    /// Options with which [`Sheet::read`](crate::Sheet::read) reads it, with nothing to work out.
    pub fn options(&self) -> &SheetOptions {
        &self.options
    }

    /// A block that starts at the grid's first tile, and that `options` place.
    pub(super) fn whole(
        layout: &Layout,
        grid: Grid,
        options: &SheetOptions,
        is_sure: bool,
    ) -> Self {
        Self {
            layout: layout.clone(),
            options: options.clone().layout(layout.clone()).tile(grid.tile.0, grid.tile.1),
            grid,
            area: Rect::new(0, 0, layout.size().0, layout.size().1),
            frames: options.frames.unwrap_or(1),
            fill_variants: Vec::new(),
            is_sure,
        }
    }

    /// `None` if the block is past the limits of a table.
    pub(super) fn new(found: &Found, grid: Grid, given: &SheetOptions) -> Option<Self> {
        let frames = 1 + found.frames.len() as u32;
        let are_abreast = |layout: &Layout| {
            (1..).zip(&found.frames).all(|(at, &by)| by == (at * layout.size().0 as i32, 0))
        };
        let named = found.layout.or_else(|| name(found)).filter(|(layout, _)| are_abreast(layout));
        let (layout, area) = match named {
            Some((layout, (x, y))) => {
                (layout.clone(), Rect::new(x, y, layout.size().0, layout.size().1))
            }
            None => (Layout::from_table(table(found)).ok()?, found.bounds()),
        };

        let mut options = grid.options((area.x, area.y), given).layout(layout.clone());
        if frames > 1 {
            options.frames = named.map(|_| frames);
        }
        let fills = found.slots.iter().filter(|it| it.1 == Slot::Shape(u8::MAX)).skip(1);
        let fill_variants = fills.map(|&(spot, _)| grid.corner(spot)).collect();
        Some(Self { layout, options, grid, area, frames, fill_variants, is_sure: found.is_sure })
    }

    /// Whether `other` reads most of this block's tiles as the same shapes, and has few more.
    pub(super) fn is_part_of(&self, other: &Self) -> bool {
        let (agreed, _) = self.compare(other);
        self.grid.tile == other.grid.tile
            && !self.improves_on(other)
            && 4 * agreed >= 3 * self.shapes().len().max(other.shapes().len())
    }

    /// Whether this is the terrain of `other`, but with more shapes, other shapes or a deep border.
    pub(super) fn improves_on(&self, other: &Self) -> bool {
        let (agreed, disputed) = self.compare(other);
        let [ours, theirs] = [self, other].map(|it| it.layout.tile_count());
        let [is_deep, was_deep] = [self, other].map(|it| it.matching() == Matching::Corners);
        // One odd tile is as likely to be this block's mistake.
        let differs = disputed > 1 || agreed + 3 <= theirs || ours >= theirs + 3;
        agreed >= BOX && ours >= theirs && (differs || is_deep && !was_deep)
    }

    /// Whether a `reading` of the whole picture as a known layout is a fair rival to this block: it
    /// uses more of the same tiles, or this is made of its quarters, or needs a colour keyed out.
    pub(super) fn is_rivalled_by(&self, reading: &SheetOptions) -> bool {
        let (Some(layout), Some(tile)) = (&reading.layout, reading.tile) else { return false };
        let (ours, theirs) = (self.layout.tile_count(), layout.tile_count());
        let is_fuller =
            theirs > ours || theirs == ours && reading.colour_key != self.options.colour_key;
        let is_quartered = self.grid.tile.0 < USUAL_TILE && tile.0 == 2 * self.grid.tile.0;
        let is_whole = reading.at.is_none() && reading.block.is_none() && reading.frames.is_none();
        is_whole && (tile == self.grid.tile && is_fuller || is_quartered)
    }

    /// The columns and rows of the tiles that show shapes, and so without any faces.
    pub(super) fn span(&self) -> (u32, u32) {
        let spots = masks_of(&self.layout).into_iter().map(|(spot, _)| spot);
        spots.fold((0, 0), |span, (x, y)| (span.0.max(x as u32 + 1), span.1.max(y as u32 + 1)))
    }

    /// How many tiles two blocks read as the same shape, and how many as different ones.
    fn compare(&self, other: &Self) -> (usize, usize) {
        // A set that is matched by its sides says nothing of corners, nor a corner set of sides.
        let bits = |it: &Self| match it.matching() {
            Matching::Blob => u8::MAX,
            Matching::Sides => CROSS,
            Matching::Corners => !CROSS,
        };
        let (theirs, counted) = (other.shapes(), bits(self) & bits(other));
        let both = self.shapes().into_iter().filter_map(|(at, mask)| Some(theirs.get(&at)? ^ mask));
        let (agreed, disputed): (Vec<u8>, Vec<u8>) = both.partition(|bits| bits & counted == 0);
        (agreed.len(), disputed.len())
    }

    /// The mask of each tile, by its top left pixel.
    fn shapes(&self) -> BTreeMap<(u32, u32), u8> {
        let corner = |spot: Spot| self.grid.corner(step(spot, (self.area.x, self.area.y)));
        masks_of(&self.layout).into_iter().map(|(spot, mask)| (corner(spot), mask)).collect()
    }
}

/// The layout that has just the tiles of `found`, where they lie, and where it starts.
fn name(found: &Found) -> Option<(&'static Layout, Spot)> {
    let &(anchor, slot) = found.slots.first().filter(|_| found.distant_fill.is_none())?;
    Layout::all().iter().chain(Layout::tables()).find_map(|layout| {
        let is_still = layout.table().is_none_or(|table| table.get_frames().is_empty());
        if matching_of(layout) != found.matching || !is_still {
            return None;
        }
        let slots = slots_of(layout);
        let (&(x, y), _) = slots.iter().find(|it| *it.1 == Some(slot))?;
        let start = Some(step(anchor, (-x, -y))).filter(|&(x, y)| x >= 0 && y >= 0)?;
        let slot_at = |spot: Spot| slots.get(&step(spot, (-start.0, -start.1)));
        let is_known = |&(spot, slot): &(Spot, Slot)| {
            slot_at(spot).is_some_and(|it| it.is_none_or(|it| it == slot))
        };
        let is_found = |(&spot, slot): (&Spot, &Option<Slot>)| {
            slot.is_none_or(|slot| found.slots.contains(&(step(spot, start), slot)))
        };
        (found.slots.iter().all(is_known) && slots.iter().all(is_found)).then_some((layout, start))
    })
}

/// What a layout has in each tile that it uses: `None` for one that it never reads.
fn slots_of(layout: &Layout) -> BTreeMap<Spot, Option<Slot>> {
    let slots = layout.cells().iter().enumerate().filter_map(|(at, &cell)| {
        let (column, row) = layout.place(at);
        let slot = match (layout.table(), cell) {
            (Some(table), _) => Some(table.slot(column, row)?),
            (None, Cell::Drawn(mask) | Cell::Donor(mask)) => Some(Slot::Shape(mask)),
            (None, Cell::Spare(_) | Cell::Hole) => None,
            (None, Cell::Blank) => return None,
        };
        Some(((column as i32, row as i32), slot))
    });
    slots.collect()
}

fn table(found: &Found) -> Table {
    let area = found.bounds();
    let mut rows = vec![vec![None; area.width as usize]; area.height as usize];
    let mut read = BTreeMap::new();
    for &((x, y), slot) in &found.slots {
        // A table reads the first tile of a shape, so a variant may not come before the best.
        let best = *read.entry(slot.mask()).or_insert((y, x));
        if slot == Slot::Face || best <= (y, x) {
            rows[(y - area.y) as usize][(x - area.x) as usize] = Some(slot);
        }
    }
    let mut table = Table::new(found.matching, rows);
    if let Some(fill) = found.distant_fill {
        table = table.with(Slot::Shape(u8::MAX), step(fill, (-area.x, -area.y)));
    }
    if !found.frames.is_empty() {
        let later = found.frames.iter().map(|&(x, y)| (x as u32, y as u32));
        table = table.frames([(0, 0)].into_iter().chain(later));
    }
    table
}
