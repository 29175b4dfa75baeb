//! A bounded map that can be edited.

use alloc::{boxed::Box, vec::Vec};
use core::{mem, ops::Range};

use crate::{
    Cells, Changes, Edge, Edges, Error, Grid, LayerStyle, Materials, Polygon, Rect, Terrain,
    decor::Rules,
    material::{Dice, Neighbourhood},
    terrain::{Attached, ChunkSize, Decorated, Differ, Editable, Replaced, Shown, Source, Tracker},
};

/// One layer of cells that says what each edit changed. It stores a byte for each cell.
///
/// ```
/// use tilewright::{Grid, Map, Material, Materials};
///
/// let materials = Materials::new([Material::new("rock").solid(true)])?;
/// let mut map = Map::new(Grid::from_vec(vec![1; 64 * 64], 64, 64)?, materials)?;
///
/// let changes = map.set(10, 10, 0)?; // dig
/// assert_eq!(changes.looks().len(), 9);
/// assert_eq!(changes.stale_chunks(), [(0, 0)]);
/// # Ok::<(), tilewright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Map {
    grid: Grid,
    materials: Materials,
    edges: Edges,
    /// Row by row.
    neighbours: Vec<(i32, i32, u8)>,
    dice: Dice,
    chunks: ChunkSize,
    style: LayerStyle,
    attached: Option<Box<dyn Attached<Self>>>,
    tracker: Tracker,
}

impl Map {
    /// Refuses a grid with a cell that is not one of the materials.
    pub fn new(grid: Grid, materials: Materials) -> Result<Self, Error> {
        materials.check_cells(grid.as_slice())?;
        let (edges, neighbours, dice, style, attached, tracker) = Default::default();
        Ok(Self {
            grid,
            materials,
            edges,
            neighbours,
            dice,
            chunks: ChunkSize::DEFAULT,
            style,
            attached,
            tracker,
        })
    }

    /// Says what lies beyond the map. The default is nothing. Hexes wrap without a seam only if
    /// they pass [`GridKind::check_edges`](crate::GridKind::check_edges).
    #[must_use]
    pub fn with_edges(self, edges: impl Into<Edges>) -> Self {
        Self { edges: edges.into(), ..self }
    }

    /// Gives some cells beyond the border, as `(x, y, cell)`, in place of what the edge policy
    /// puts there: those of the next room, say. They are joined to, but never drawn.
    pub fn with_neighbours(
        self,
        cells: impl IntoIterator<Item = (i32, i32, u8)>,
    ) -> Result<Self, Error> {
        let mut neighbours: Vec<_> =
            cells.into_iter().filter(|&(x, y, _)| !self.bounds().contains(x, y)).collect();
        neighbours.iter().try_for_each(|&(.., cell)| self.materials.check_cells(&[cell]))?;
        neighbours.sort_by_key(|&(x, y, _)| (y, x));
        Ok(Self { neighbours, ..self })
    }

    /// The cells given to [`with_neighbours`](Self::with_neighbours).
    pub fn neighbours(&self) -> &[(i32, i32, u8)] {
        &self.neighbours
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
    /// the same materials and size. Until then, that layer counts as empty.
    pub fn with_other_layer(self, name: &str, layer: &Self) -> Result<Self, Error> {
        self.attach_other(name, layer)
    }

    /// Deals the variants and decals anew. The default is 0.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { dice: Dice { seed, ..self.dice }, ..self }
    }

    /// Picks variants, and staggers hexes, as if cell (0, 0) lay at this position of a larger world.
    /// An odd row or column makes it the even ones that are shifted.
    #[must_use]
    pub fn with_origin(self, x: i32, y: i32) -> Self {
        Self { dice: Dice { origin: (x, y), ..self.dice }, ..self }
    }

    /// Sets the side of the chunks in [`Changes::stale_chunks`], 1 to 4096. The default is 32.
    pub fn with_chunk_size(self, size: u32) -> Result<Self, Error> {
        Ok(Self { chunks: ChunkSize::new(size)?, ..self })
    }

    /// The cells.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The cells.
    pub fn into_grid(self) -> Grid {
        self.grid
    }

    /// The cells with their edge policies, for a [`Solver`](crate::Solver). They lack any
    /// [neighbours](Self::with_neighbours), which a [`Painter`](crate::Painter) sees.
    #[inline]
    pub fn cells(&self) -> Cells<'_> {
        let (x, y) = self.dice.origin;
        self.grid.cells().edges(self.edges).on_grid(self.materials.grid()).origin(x, y)
    }

    /// All the cells, as a rectangle at (0, 0).
    pub fn bounds(&self) -> Rect {
        self.grid.bounds()
    }

    /// What lies beyond the map.
    pub fn edges(&self) -> Edges {
        self.edges
    }

    /// The seed of the variants.
    pub fn seed(&self) -> u64 {
        self.dice.seed
    }

    /// The world position of cell (0, 0).
    pub fn origin(&self) -> (i32, i32) {
        self.dice.origin
    }

    /// The side of a chunk.
    pub fn chunk_size(&self) -> u32 {
        self.chunks.get()
    }

    /// The cells of a chunk that are on the map, if any are.
    pub fn chunk_area(&self, chunk: (i32, i32)) -> Option<Rect> {
        self.chunks.area(chunk)?.intersection(self.bounds())
    }

    /// Sets one cell to a material, or to 0.
    pub fn set(&mut self, x: i32, y: i32, cell: u8) -> Result<&Changes, Error> {
        let bounds = self.bounds();
        if self.attached.is_some()
            || !bounds.encloses(Rect::new(x, y, 1, 1).with_apron().with_apron())
        {
            return self.fill(Rect::new(x, y, 1, 1), cell);
        }
        self.tracker.begin();
        self.materials.check_cells(&[cell])?;
        let at = bounds.index_of(x, y);
        let old = mem::replace(&mut self.grid.as_mut_slice()[at], cell);
        let around = Neighbourhood::new(self.grid.as_slice(), bounds.width as usize, at);
        let (materials, changes) = (&self.materials, &mut self.tracker.changes);
        Differ { materials, dice: self.dice, chunks: self.chunks, changes }
            .one_cell(x, y, old, around);
        Ok(&self.tracker.changes)
    }

    /// Sets every cell of a rectangle, which must lie on the map.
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
}

impl Editable for Map {
    fn tracker(&mut self) -> &mut Tracker {
        &mut self.tracker
    }

    fn attached(&mut self) -> &mut Option<Box<dyn Attached<Self>>> {
        &mut self.attached
    }

    fn chunk_side(&self) -> ChunkSize {
        self.chunks
    }

    fn check(&self, area: Rect, cell: u8) -> Result<(), Error> {
        self.grid.cells().window(area)?;
        self.materials.check_cells(&[cell])
    }

    fn write(&mut self, area: Rect, cell: u8) {
        self.bounds().fill_part(self.grid.as_mut_slice(), area, cell);
    }

    fn affected_by(&self, area: Rect) -> impl Iterator<Item = Rect> {
        let columns = affected_spans(area.columns(), self.grid.width(), self.edges.x);
        affected_spans(area.rows(), self.grid.height(), self.edges.y).flat_map(move |rows| {
            columns.clone().map(move |columns| {
                let (width, height) = (columns.end - columns.start, rows.end - rows.start);
                Rect::new(columns.start as i32, rows.start as i32, width as u32, height as u32)
            })
        })
    }
}

/// Along one axis: the positions beside an edit, and those that see it round a wrapped edge.
fn affected_spans(
    edit: Range<i64>,
    len: u32,
    edge: Edge,
) -> impl Iterator<Item = Range<i64>> + Clone {
    let (len, wraps) = (i64::from(len), edge == Edge::Wrap);
    let beside = edit.start - 1..edit.end + 1;
    let first = (wraps && edit.end == len).then_some(0..beside.start.min(1));
    let last = (wraps && edit.start == 0).then_some(beside.end.max(len - 1)..len + 1);
    [first, Some(beside), last].into_iter().flatten().filter(|span| !span.is_empty())
}

impl Decorated for Map {
    fn period(&self) -> (i32, i32) {
        let along = |edge, len: u32| if edge == Edge::Wrap { len as i32 } else { 0 };
        (along(self.edges.x, self.grid.width()), along(self.edges.y, self.grid.height()))
    }

    fn lines_up_with(&self, other: &Self) -> bool {
        self.bounds() == other.bounds()
    }

    fn stale_parts(&self, _: &Self, area: Rect) -> Vec<Rect> {
        area.intersection(self.bounds()).into_iter().collect()
    }

    fn copy_part(&mut self, source: &Self, part: Rect) {
        self.bounds().copy_part(source.grid.as_slice(), self.grid.as_mut_slice(), part);
    }
}

impl Terrain for Map {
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
        self.grid.get(x, y)
    }
}

impl Source for Map {
    fn read(&self, area: Rect, out: &mut [u8]) {
        self.cells().read(area, out);
        let from_top = &self.neighbours[self.neighbours.partition_point(|cell| cell.1 < area.y)..];
        for &(x, y, cell) in from_top.iter().take_while(|cell| area.rows().contains(&cell.1.into()))
        {
            if area.contains(x, y) {
                out[area.index_of(x, y)] = cell;
            }
        }
    }

    fn shown(&self, x: i32, y: i32) -> Shown {
        match self.bounds() {
            bounds if bounds.contains(x, y) => Shown::Cell,
            bounds if bounds.vertices().contains(x, y) => Shown::Vertex,
            _ => Shown::Nothing,
        }
    }

    fn shown_parts(&self, area: Rect, visit: &mut dyn FnMut(Rect, Shown)) {
        let bounds @ Rect { width, height, .. } = self.bounds();
        let last_column = Rect::new(width as i32, 0, 1, height);
        let last_row = Rect::new(0, height as i32, width + 1, 1);
        for (part, shown) in
            [(bounds, Shown::Cell), (last_column, Shown::Vertex), (last_row, Shown::Vertex)]
        {
            if let Some(part) = part.intersection(area) {
                visit(part, shown);
            }
        }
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
        self.dice
    }
}
