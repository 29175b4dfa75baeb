//! Chunks and levels, put together into one grid.

use tilewright::{
    Grid, Rect,
    advice::{Phrase, Setting},
};

use crate::{Error, MapLayer, cells::rows};

/// How far from the origin a cell may lie.
const REACH: u64 = 1 << 30;

/// A rectangle that a file declares, checked against the limits.
pub(crate) fn area(x: i64, y: i64, width: u64, height: u64) -> Result<Rect, Error> {
    Grid::check_size(width, height).map_err(Error::too_large)?;
    if x.unsigned_abs().max(y.unsigned_abs()) > REACH {
        return Err(Error::too_large(format_args!("cell {x},{y} is over 2^30 from the origin")));
    }
    Ok(Rect::new(x as i32, y as i32, width as u32, height as u32))
}

/// The least rectangle that holds all of `areas`, which must come to at least one cell.
pub(crate) fn bounds(areas: impl IntoIterator<Item = Rect>) -> Result<Rect, Error> {
    let edges = |area: Rect| {
        let (x, y) = (i64::from(area.x), i64::from(area.y));
        [x, y, x + i64::from(area.width), y + i64::from(area.height)]
    };
    let [left, top, right, bottom] = (areas.into_iter().filter(|area| area.area() > 0).map(edges))
        .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
        .unwrap_or_default();
    let bounds = area(left, top, right.abs_diff(left), bottom.abs_diff(top))?;
    rows::check_map_size(bounds.width as usize, bounds.height as usize)?;
    Ok(bounds)
}

/// A small file could otherwise ask for any number of huge, sparse layers.
pub(crate) fn check_total(bounds: Rect, layers: usize) -> Result<(), Error> {
    if bounds.area().saturating_mul(layers as u64) <= Grid::MAX_CELLS {
        return Ok(());
    }
    let (width, height) = (bounds.width, bounds.height);
    let cause =
        format!("{layers} layers of {width}x{height} cells are over the limit of 2^30 cells");
    Err(Error::new(
        crate::ErrorKind::TooLarge,
        cause,
        Phrase::new("choose one with {}", [Setting::Layer]),
    ))
}

/// A layer in the making. It takes no memory until real cells have arrived.
pub(crate) struct Canvas {
    bounds: Rect,
    grid: Option<Grid>,
}

impl Canvas {
    pub(crate) fn new(bounds: Rect) -> Self {
        Self { bounds, grid: None }
    }

    /// Lays the cells of `area` over what is there. Empty ones, and any outside, change nothing.
    pub(crate) fn paint(&mut self, area: Rect, cells: Vec<u8>) -> Result<(), Error> {
        let bounds = self.bounds;
        if self.grid.is_none() && area == bounds {
            self.grid = Some(rows::grid_of(cells, area.width as usize, area.height as usize)?);
            return Ok(());
        }
        let Some(shared) = area.intersection(bounds) else { return Ok(()) };
        let mut grid = self.take()?;
        let row = |within: Rect, row: u32| {
            let above = (shared.y.abs_diff(within.y) + row) as usize * within.width as usize;
            let start = above + shared.x.abs_diff(within.x) as usize;
            start..start + shared.width as usize
        };
        for y in 0..shared.height {
            let targets = &mut grid.as_mut_slice()[row(bounds, y)];
            for (target, &cell) in targets.iter_mut().zip(&cells[row(area, y)]) {
                *target = if cell == 0 { *target } else { cell };
            }
        }
        self.grid = Some(grid);
        Ok(())
    }

    pub(crate) fn into_layer(mut self, name: &str) -> Result<MapLayer, Error> {
        Ok(MapLayer::new(name, self.take()?, (self.bounds.x, self.bounds.y)))
    }

    fn take(&mut self) -> Result<Grid, Error> {
        let Rect { width, height, .. } = self.bounds;
        self.grid.take().map_or_else(|| rows::empty_grid(width as usize, height as usize), Ok)
    }
}

/// An export with dual-grid tiles has one more row and column, for the last vertices. This takes
/// them off again, unless they have been painted on since.
pub(crate) fn drop_spare_border(layers: &mut [MapLayer]) -> Result<(), Error> {
    let is_spare = |MapLayer { grid, .. }: &MapLayer| {
        let mut rows = grid.as_slice().chunks(grid.width() as usize);
        grid.width().min(grid.height()) > 1
            && rows.next_back().is_some_and(|last| last.iter().all(|&cell| cell == 0))
            && rows.all(|row| row.last() == Some(&0))
    };
    if !layers.iter().all(is_spare) {
        return Ok(());
    }
    for MapLayer { grid, .. } in layers {
        let whole = std::mem::take(grid);
        let mut canvas = Canvas::new(Rect::new(0, 0, whole.width() - 1, whole.height() - 1));
        canvas.paint(whole.bounds(), whole.into_vec())?;
        *grid = canvas.take()?;
    }
    Ok(())
}
