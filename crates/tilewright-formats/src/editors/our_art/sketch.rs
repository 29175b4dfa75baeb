//! What is painted in a level, as the maps that the solver takes.

use tilewright::{Edge, Edges, Grid, Map, Rect};

use super::OurArt;
use crate::{
    Error, ErrorKind,
    cells::{canvas, lattice::Lattice, rows},
    marks::mend::Cell,
};

/// The cells that rules get on each side of a level that has no bounds.
const ROOM: u32 = 8;
/// Its tiles are all held at once.
const MAX_CELLS: u64 = 1 << 25;

/// One level. Its cells are numbered as its editor has them.
#[derive(Default)]
pub(crate) struct Sketch {
    /// `None` if it has no bounds.
    pub(crate) area: Option<Rect>,
    /// How far it lies from its world's origin, in our cells. Variants and rules go by that.
    pub(crate) shift: Cell,
    /// Lowest first.
    pub(crate) layers: Vec<Painted>,
}

#[derive(Default)]
pub(crate) struct Painted {
    pub(crate) name: String,
    pub(crate) lattice: Lattice,
    /// Each with its material. Where one is given twice, the last counts.
    pub(crate) cells: Vec<(Cell, u8)>,
    /// Those of the maps round it.
    pub(crate) beyond: Vec<(Cell, u8)>,
    /// In place of the art's.
    pub(crate) edges: Option<Edges>,
    /// Whether it is an export's planes, and not one layer that must show each cell's material.
    pub(crate) is_planes: bool,
}

impl Sketch {
    /// A map for each layer, and which of our cells their first is.
    pub(super) fn maps(&self, art: &OurArt<'_>) -> Result<(Vec<Map>, Cell), Error> {
        if self.layers.is_empty() {
            return Ok(Default::default());
        }
        let edges = |layer: &Painted| layer.edges.unwrap_or_else(|| art.edges_of(&layer.name));
        let bounds = self.bounds(&Vec::from_iter(self.layers.iter().map(edges)))?;
        if bounds.area() > MAX_CELLS {
            let (width, height) = (bounds.width, bounds.height);
            let cause = format!("it spans {width}x{height} cells, and other art can draw 2^25");
            return Err(Error::new(ErrorKind::TooLarge, cause, "split it, or clear stray cells"));
        }
        canvas::check_total(bounds, self.layers.len())?;
        let grids = self.layers.iter().map(|it| Ok((&*it.name, self.grid(it, bounds, edges(it))?)));
        let grids = grids.collect::<Result<_, Error>>()?;
        let origin = (bounds.x.wrapping_add(self.shift.0), bounds.y.wrapping_add(self.shift.1));

        let finish = |(map, layer): (Map, &Painted)| {
            let around = Rect::new(-1, -1, bounds.width + 2, bounds.height + 2);
            let beyond = layer.beyond.iter().map(|&(cell, material)| {
                let (x, y) = layer.lattice.to_ours(cell);
                (x - bounds.x, y - bounds.y, material)
            });
            let inside = map.grid().bounds();
            let ring = beyond.filter(|&(x, y, _)| around.contains(x, y) && !inside.contains(x, y));
            art.materials().grid().check_edges(edges(layer), (bounds.width, bounds.height))?;
            map.with_edges(edges(layer)).with_neighbours(Vec::from_iter(ring))
        };
        let maps = art.maps(grids, origin);
        let maps = maps.and_then(|all| all.into_iter().zip(&self.layers).map(finish).collect());
        let maps =
            maps.map_err(|error| Error::unsupported(error, "change the level or the art"))?;
        Ok((maps, (bounds.x, bounds.y)))
    }

    /// In our cells. With no bounds of its own, an edge policy applies where its cells end.
    fn bounds(&self, edges: &[Edges]) -> Result<Rect, Error> {
        if let Some(area) = self.area {
            let all = self.layers.iter().map(|layer| layer.lattice.bounds(area));
            return canvas::bounds(all.collect::<Result<Vec<_>, _>>()?);
        }
        let room = |axis: fn(&Edges) -> Edge| {
            ROOM * u32::from(edges.iter().all(|it| axis(it) == Edge::Empty))
        };
        let (across, down) = (room(|it| it.x), room(|it| it.y));
        let cells = self
            .layers
            .iter()
            .flat_map(|layer| layer.cells.iter().map(|&(cell, _)| layer.lattice.to_ours(cell)));
        let mut cells = cells.peekable();
        let lone = cells.peek().is_none().then_some((0, 0));
        canvas::bounds(cells.chain(lone).map(|(x, y)| {
            Rect::new(x - across as i32, y - down as i32, 2 * across + 1, 2 * down + 1)
        }))
    }

    fn grid(&self, layer: &Painted, bounds: Rect, edges: Edges) -> Result<Grid, Error> {
        let mut grid = rows::empty_grid(bounds.width as usize, bounds.height as usize)?;
        let index = |cell: Cell| {
            let (x, y) = layer.lattice.to_ours(cell);
            let row = y.abs_diff(bounds.y) as usize * bounds.width as usize;
            bounds.contains(x, y).then(|| row + x.abs_diff(bounds.x) as usize)
        };
        let cells = grid.as_mut_slice();
        for &(cell, material) in layer.beyond.iter().chain(&layer.cells) {
            index(cell).into_iter().for_each(|at| cells[at] = material);
        }
        // A map of diamonds in a zigzag is no rectangle of ours, so what lies beyond it is painted.
        let Some(area) = self.area.filter(|area| area.area() < bounds.area()) else {
            return Ok(grid);
        };
        let inside = |at: i32, edge, start: i32, length: u32| match edge {
            Edge::Wrap => start + (at - start).rem_euclid(length as i32),
            Edge::Extend => at.clamp(start, start + length as i32 - 1),
            _ => at,
        };
        for (at, cell) in bounds.cells().enumerate() {
            let (x, y) = layer.lattice.to_editor(cell);
            let source =
                (inside(x, edges.x, area.x, area.width), inside(y, edges.y, area.y, area.height));
            if cells[at] == 0 {
                cells[at] = index(source).map_or(0, |source| cells[source]);
            }
        }
        Ok(grid)
    }
}
