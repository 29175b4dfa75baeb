//! An unbounded world, loaded a chunk at a time.
//!
//! Chunks hold only their own cells, with no apron to keep in step. Whoever needs neighbours reads
//! a rectangle, which is pieced together from the chunks under it, with a stand-in for those that
//! are not loaded. Loading a chunk is then just an edit, tracked as any other is.

use alloc::{boxed::Box, collections::BTreeMap, vec::Vec};
use core::{iter, mem};

use crate::{
    Cells, Changes, Error, LayerStyle, Materials, Polygon, Rect, Terrain,
    decor::Rules,
    error::{expect_length, try_reserve},
    material::{Dice, Neighbourhood},
    terrain::{Attached, ChunkSize, Decorated, Differ, Editable, Replaced, Shown, Source, Tracker},
};

/// One layer of square chunks at signed coordinates, up to 2^30 cells from the origin each way.
/// It stores a byte for each loaded cell.
///
/// Only loaded chunks are drawn, and a dual-grid tile belongs to the chunk of its cell. Loading,
/// unloading and editing all report what changed, in the neighbouring chunks too.
///
/// ```
/// use tilewright::{Material, Materials, World};
///
/// let mut world = World::new(Materials::new([Material::new("rock")])?, 16)?;
/// world.load((0, 0), &[1; 256])?;
/// let changes = world.load((-1, 0), &[1; 256])?;
/// assert_eq!(changes.looks().len(), 256 + 16); // the new chunk, and its neighbour's border
/// # Ok::<(), tilewright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct World {
    /// Keyed by row, then column, so that a range is a band of the world.
    chunks: BTreeMap<(i32, i32), Box<[u8]>>,
    size: ChunkSize,
    materials: Materials,
    unloaded: u8,
    seed: u64,
    style: LayerStyle,
    attached: Option<Box<dyn Attached<Self>>>,
    tracker: Tracker,
}

impl World {
    /// A world with nothing loaded, whose chunks are 1 to 4096 cells a side.
    pub fn new(materials: Materials, chunk_size: u32) -> Result<Self, Error> {
        let size = ChunkSize::new(chunk_size)?;
        let (chunks, style, attached, tracker) = Default::default();
        Ok(Self { chunks, size, materials, unloaded: 0, seed: 0, style, attached, tracker })
    }

    /// Shows it with an offset or an opacity. Serde does not store this.
    #[must_use]
    pub fn with_style(self, style: LayerStyle) -> Self {
        Self { style, ..self }
    }

    /// Gives it [rules](crate::decor), in place of any that it had. From now on its edits also say
    /// which decals came and went. Serde does not store them.
    pub fn with_rules(self, rules: Rules) -> Result<Self, Error> {
        self.attach(rules)
    }

    /// Keeps a copy of a layer that its rules [read](crate::decor::Test::on_layer), which must have
    /// the same materials and chunk size. Until then, that layer counts as empty.
    pub fn with_other_layer(self, name: &str, layer: &Self) -> Result<Self, Error> {
        self.attach_other(name, layer)
    }

    /// Deals the variants and decals anew. The default is 0.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Says what the cells of an unloaded chunk count as to their neighbours. The default is 0,
    /// so that terrain ends in a border; underground, choose the rock.
    pub fn with_unloaded(self, cell: u8) -> Result<Self, Error> {
        self.materials.check_cells(&[cell])?;
        Ok(Self { unloaded: cell, ..self })
    }

    /// The seed of the variants.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// What the cells of an unloaded chunk count as.
    pub fn unloaded(&self) -> u8 {
        self.unloaded
    }

    /// The side of a chunk.
    pub fn chunk_size(&self) -> u32 {
        self.size.get()
    }

    /// The chunk that holds a cell.
    pub fn chunk_of(&self, x: i32, y: i32) -> (i32, i32) {
        self.size.chunk_of(x, y)
    }

    /// The cells that a chunk covers, loaded or not, unless it is out of range.
    pub fn chunk_area(&self, chunk: (i32, i32)) -> Option<Rect> {
        self.size.area(chunk)
    }

    /// The cells of a loaded chunk, row by row: what to save before unloading it.
    pub fn chunk(&self, (x, y): (i32, i32)) -> Option<&[u8]> {
        Some(self.chunks.get(&(y, x))?)
    }

    /// The loaded chunks and their cells, row by row.
    pub fn chunks(&self) -> impl Iterator<Item = ((i32, i32), &[u8])> {
        self.chunks.iter().map(|(&(y, x), cells)| ((x, y), &**cells))
    }

    /// Loads a chunk, or replaces it, with cells given row by row.
    pub fn load(&mut self, chunk: (i32, i32), cells: &[u8]) -> Result<&Changes, Error> {
        self.replace(chunk, Some(cells))
    }

    /// Forgets a chunk. One that is not loaded changes nothing.
    pub fn unload(&mut self, chunk: (i32, i32)) -> Result<&Changes, Error> {
        self.replace(chunk, None)
    }

    /// Sets one cell of a loaded chunk to a material, or to 0.
    pub fn set(&mut self, x: i32, y: i32, cell: u8) -> Result<&Changes, Error> {
        let (chunk, edit) = (self.chunk_of(x, y), Rect::new(x, y, 1, 1));
        let inside =
            |area: &Rect| self.attached.is_none() && area.encloses(edit.with_apron().with_apron());
        let Some(area) = self.size.area(chunk).filter(inside) else { return self.fill(edit, cell) };
        self.tracker.begin();
        self.materials.check_cells(&[cell])?;
        let (at, dice) = (area.index_of(x, y), self.dice());
        let cells = self.chunks.get_mut(&(chunk.1, chunk.0)).ok_or(not_loaded(chunk))?;
        let old = mem::replace(&mut cells[at], cell);
        let around = Neighbourhood::new(cells, area.width as usize, at);
        let (materials, changes) = (&self.materials, &mut self.tracker.changes);
        Differ { materials, dice, chunks: self.size, changes }.one_cell(x, y, old, around);
        Ok(&self.tracker.changes)
    }

    /// Sets every cell of a rectangle, all of which must be loaded.
    pub fn fill(&mut self, area: Rect, cell: u8) -> Result<&Changes, Error> {
        self.track_fill(area, cell).map(|()| self.changes())
    }

    /// Sets each `(x, y, cell)` in turn and reports the net change. If one is refused, none is made.
    pub fn set_many(
        &mut self,
        edits: impl IntoIterator<Item = (i32, i32, u8)>,
    ) -> Result<&Changes, Error> {
        self.track_batch(edits).map(|()| self.changes())
    }

    /// Brings the copy of [another layer](Self::with_other_layer) up to date after `area` of it has
    /// changed, and reports what that does to this layer's decals. If there is no memory to list
    /// them, the copy may still have been updated.
    pub fn follow(&mut self, name: &str, layer: &Self, area: Rect) -> Result<&Changes, Error> {
        self.track_other(name, layer, area).map(|()| self.changes())
    }

    /// What the last edit returned, for use while reading the cells. Empty if it was refused.
    pub fn changes(&self) -> &Changes {
        &self.tracker.changes
    }

    fn replace(
        &mut self,
        chunk @ (x, y): (i32, i32),
        cells: Option<&[u8]>,
    ) -> Result<&Changes, Error> {
        let swap = |world: &mut Self, cells| match cells {
            Some(cells) => world.chunks.insert((y, x), cells),
            None => world.chunks.remove(&(y, x)),
        };
        let mut replaced = None;
        let outcome = self.track(|world, tracker| {
            let area = world.size.area(chunk).ok_or(Error::ChunkTooFar { x, y })?;
            let cells = cells.map(|cells| world.checked_copy(cells, area)).transpose()?;
            tracker.watch(world, area.with_apron())?;
            if world.chunk(chunk).is_none() {
                tracker.watch_part(world, area, Shown::Nothing)?;
            }
            world.watch_decals(&mut iter::once(area))?;
            replaced = Some(swap(world, cells));
            Ok(())
        });
        if let (Err(_), Some(old)) = (&outcome, replaced) {
            swap(self, old);
        }
        outcome.map(|()| self.changes())
    }

    fn checked_copy(&self, cells: &[u8], area: Rect) -> Result<Box<[u8]>, Error> {
        expect_length(cells, area.area())?;
        self.materials.check_cells(cells)?;
        let mut copy = Vec::new();
        try_reserve(&mut copy, area.area())?;
        copy.extend_from_slice(cells);
        Ok(copy.into())
    }

    /// The chunks that `area` touches, as a rectangle of chunk coordinates.
    fn chunks_under(&self, area: Rect) -> Rect {
        if area.area() == 0 {
            return Rect::default();
        }
        let (left, top) = self.chunk_of(area.x, area.y);
        let last = |start: i32, len: u32| start.saturating_add_unsigned(len - 1);
        let (right, bottom) = self.chunk_of(last(area.x, area.width), last(area.y, area.height));
        Rect::new(left, top, right.abs_diff(left) + 1, bottom.abs_diff(top) + 1)
    }

    /// Visits each loaded chunk under `area`: the part inside `area`, the chunk's own area, and
    /// its cells. The cost follows what is loaded, however large `area` is.
    fn loaded_under(&self, area: Rect, mut visit: impl FnMut(Rect, Rect, &[u8])) {
        let under = self.chunks_under(area);
        let mut visit = |chunk, cells| {
            if let Some(chunk) = self.size.area(chunk)
                && let Some(part) = chunk.intersection(area)
            {
                visit(part, chunk, cells);
            }
        };
        if under.area() <= self.chunks.len() as u64 {
            let loaded = under.cells().filter_map(|chunk| Some((chunk, self.chunk(chunk)?)));
            loaded.for_each(|(chunk, cells)| visit(chunk, cells));
        } else {
            self.chunks().for_each(|(chunk, cells)| visit(chunk, cells));
        }
    }
}

const fn not_loaded((x, y): (i32, i32)) -> Error {
    Error::NotLoaded { x, y }
}

impl Editable for World {
    fn tracker(&mut self) -> &mut Tracker {
        &mut self.tracker
    }

    fn attached(&mut self) -> &mut Option<Box<dyn Attached<Self>>> {
        &mut self.attached
    }

    fn chunk_side(&self) -> ChunkSize {
        self.size
    }

    fn check(&self, area: Rect, cell: u8) -> Result<(), Error> {
        self.materials.check_cells(&[cell])?;
        let missing = self.chunks_under(area).cells().find(|&chunk| self.chunk(chunk).is_none());
        missing.map_or(Ok(()), |chunk| Err(not_loaded(chunk)))
    }

    fn write(&mut self, area: Rect, cell: u8) {
        for (x, y) in self.chunks_under(area).cells() {
            if let Some((chunk, cells)) = self.size.area((x, y)).zip(self.chunks.get_mut(&(y, x))) {
                chunk.fill_part(cells, area, cell);
            }
        }
    }

    fn affected_by(&self, area: Rect) -> impl Iterator<Item = Rect> {
        iter::once(area.with_apron())
    }
}

impl Decorated for World {
    fn period(&self) -> (i32, i32) {
        (0, 0)
    }

    fn lines_up_with(&self, other: &Self) -> bool {
        self.size == other.size
    }

    /// A chunk that only one of the two has loaded is stale as a whole.
    fn stale_parts(&self, source: &Self, area: Rect) -> Vec<Rect> {
        let is_in = |world: &Self, chunk: Rect| world.shown(chunk.x, chunk.y) == Shown::Cell;
        let mut parts = Vec::new();
        source.loaded_under(area, |part, chunk, _| {
            parts.push(if is_in(self, chunk) { part } else { chunk })
        });
        self.loaded_under(area, |_, chunk, _| {
            parts.extend((!is_in(source, chunk)).then_some(chunk))
        });
        parts
    }

    fn copy_part(&mut self, source: &Self, part: Rect) {
        let chunk @ (x, y) = self.chunk_of(part.x, part.y);
        match source.chunk(chunk).zip(self.size.area(chunk)) {
            Some((from, area)) => {
                area.copy_part(
                    from,
                    self.chunks.entry((y, x)).or_insert_with(|| from.into()),
                    part,
                );
            }
            None => drop(self.chunks.remove(&(y, x))),
        }
    }
}

impl Terrain for World {
    fn materials(&self) -> &Materials {
        &self.materials
    }

    fn style(&self) -> LayerStyle {
        self.style
    }

    fn rules(&self) -> Option<&Rules> {
        Some(self.attached.as_ref()?.rules())
    }

    fn get(&self, x: i32, y: i32) -> Option<u8> {
        let chunk = self.chunk_of(x, y);
        Some(self.chunk(chunk)?[self.size.area(chunk)?.index_of(x, y)])
    }
}

impl Source for World {
    fn read(&self, area: Rect, out: &mut [u8]) {
        out.fill(self.unloaded);
        self.loaded_under(area, |part, chunk, cells| {
            let cells = Cells::packed(cells, chunk.width, chunk.height);
            for y in part.y..part.y + part.height as i32 {
                let row = Rect::new(part.x - chunk.x, y - chunk.y, part.width, 1);
                cells.read(row, &mut out[area.index_of(part.x, y)..]);
            }
        });
    }

    fn shown(&self, x: i32, y: i32) -> Shown {
        if self.chunk(self.chunk_of(x, y)).is_some() { Shown::Cell } else { Shown::Nothing }
    }

    fn shown_parts(&self, area: Rect, visit: &mut dyn FnMut(Rect, Shown)) {
        self.loaded_under(area, |part, _, _| visit(part, Shown::Cell));
    }

    fn read_other(&self, other: usize, area: Rect, out: &mut [u8]) {
        self.attached.iter().for_each(|attached| attached.read_other(other, area, out));
    }

    fn cut_corners(&self, area: Rect, polygons: &mut [Polygon]) {
        self.attached.iter().for_each(|attached| attached.cut_corners(self, area, polygons));
    }

    fn replaced(&self, area: Rect, tiles: &mut Vec<Replaced>) {
        self.attached.iter().for_each(|attached| attached.replaced(self, area, tiles));
    }

    fn dice(&self) -> Dice {
        Dice { seed: self.seed, origin: (0, 0) }
    }
}
