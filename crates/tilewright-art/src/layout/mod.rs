//! Layouts: what each cell of a sheet shows.

mod builtin;
#[cfg(feature = "layout-files")]
mod file;
mod hex;
mod role;
mod splice;
mod tables;

use std::{borrow::Cow, fmt, sync::Arc};

use tilewright::{BlobMask, Corner, HexMask, Shape, Tiling};

pub(crate) use self::role::Role;
use crate::{
    Error,
    table::{Table, vertex_of},
};

/// The order in which a sheet holds its tiles.
///
/// A layout is only a table of what each cell shows. A shape that has no cell of its own is spliced
/// from quarters of those that come nearest to it.
#[derive(Clone, PartialEq, Eq)]
pub struct Layout {
    name: Cow<'static, str>,
    used_by: &'static str,
    tiling: Tiling,
    columns: u32,
    /// Row by row.
    cells: Cow<'static, [Cell]>,
    splices: Cow<'static, [Splice]>,
    /// What `cells` were made from, for a set that is completed as it is read.
    table: Option<Arc<Table>>,
}

/// What one cell of a sheet shows, as a blob mask. In a dual-grid layout the mask has only corner
/// bits, one for each corner of the tile that lies in the material. Hexes have their own masks,
/// and their triangles have numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cell {
    /// Neither read nor written.
    Blank,
    /// A finished tile. Where a mask repeats, the first is read and all are written.
    Drawn(u8),
    /// A tile of which only the inner corners are read.
    Donor(u8),
    /// A donor with the four inner corners meeting at its centre.
    Hole,
    /// Written, never read: a thumbnail, or a tile that only completes the picture.
    Spare(u8),
}

/// An exception to the nearest-tile rule: tiles with these `sides` take `quarter` from `cell`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Splice {
    sides: u8,
    quarter: Corner,
    cell: u16,
}

/// The mask of the tile with four inner corners.
pub(crate) const CROSS: u8 = 85;

impl Cell {
    pub(crate) const fn is_donor(self) -> bool {
        matches!(self, Self::Donor(_) | Self::Hole)
    }

    pub(crate) const fn is_read(self) -> bool {
        !matches!(self, Self::Blank | Self::Spare(_))
    }
}

impl Layout {
    /// The built-in layout of this name, in any letter case.
    pub fn named(name: &str) -> Result<Self, Error> {
        let wanted = name.trim().to_ascii_lowercase().replace(['_', ' '], "-");
        let tables = if cfg!(feature = "named-tables") { Self::tables() } else { &[] };
        let known = || Self::all().iter().chain(tables).chain(Self::hexes());
        if let Some(layout) = known().find(|layout| layout.name == wanted) {
            return Ok(layout.clone());
        }
        let names = known().map(Self::name);
        let nearest =
            names.min_by_key(|name| (!name.contains(&wanted), strsim::levenshtein(name, &wanted)));
        Err(Error::UnknownLayout { name: name.to_owned(), nearest: nearest.unwrap_or_default() })
    }

    /// Every built-in layout for squares and diamonds, starting with `binary16`.
    pub fn all() -> &'static [Self] {
        &builtin::ALL
    }

    /// What the layout is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The tools that use it, in a few words. Empty for a user's own.
    pub fn used_by(&self) -> &str {
        self.used_by
    }

    /// How a map picks among its tiles.
    pub fn tiling(&self) -> Tiling {
        self.tiling
    }

    /// The columns and rows, in tiles.
    pub fn size(&self) -> (u32, u32) {
        if self.is_island() {
            (3, 3)
        } else {
            (self.columns, self.cells.len() as u32 / self.columns)
        }
    }

    /// How many tiles an artist has to draw.
    pub fn tile_count(&self) -> usize {
        let is_first = |at: usize| !self.cells[..at].contains(&self.cells[at]);
        (0..self.cells.len()).filter(|&at| self.cells[at].is_read() && is_first(at)).count()
    }

    /// The cell that holds `shape` as a finished tile, counted row by row. `None` if the shape has
    /// to be spliced, or belongs to another tiling.
    pub fn index_of(&self, shape: Shape) -> Option<u32> {
        if shape.tiling() != self.tiling {
            return None;
        }
        if self.table.is_some() {
            let cell = (0..self.cells.len()).find(|&cell| self.shape_in(cell) == Some(shape));
            return cell.map(|cell| cell as u32);
        }
        let cells = Corner::ALL.map(|quarter| self.source(shape, quarter));
        let cell = cells[0].filter(|_| cells == [cells[0]; 4])?;
        (!self.cells[cell].is_donor()).then_some(cell as u32)
    }

    /// A layout of finished blob tiles.
    pub(crate) fn of_tiles(name: &str, columns: u32, cells: Vec<Cell>) -> Self {
        let (name, splices) = (name.to_owned().into(), Cow::Borrowed(&[][..]));
        Self {
            name,
            used_by: "",
            tiling: Tiling::Blob,
            columns,
            cells: cells.into(),
            splices,
            table: None,
        }
    }

    /// The same cells, for another tiling.
    pub(crate) fn tiled(self, tiling: Tiling) -> Self {
        Self { tiling, ..self }
    }

    pub(crate) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The column and row of a cell.
    pub(crate) fn place(&self, cell: usize) -> (u32, u32) {
        (cell as u32 % self.columns, cell as u32 / self.columns)
    }

    /// The shape that a cell depicts.
    pub(crate) fn shape_in(&self, cell: usize) -> Option<Shape> {
        let mask = match self.cells[cell] {
            Cell::Blank => return None,
            Cell::Hole => CROSS,
            Cell::Drawn(mask) | Cell::Donor(mask) | Cell::Spare(mask) => mask,
        };
        match self.tiling {
            Tiling::Blob => Some(Shape::Blob(BlobMask::from_neighbours(mask).tile())),
            Tiling::DualGrid => vertex_of(mask).map(Shape::Dual),
            Tiling::Single => Some(Shape::Single),
            Tiling::Hex => HexMask::new(mask).map(Shape::Hex),
            // A triangle is a part of three tiles.
            Tiling::HexDual => None,
            _ => None,
        }
    }

    pub(crate) fn has_donor(&self) -> bool {
        self.cells.iter().any(|cell| cell.is_donor())
    }

    /// The columns and rows that are left when the donor comes from elsewhere.
    pub(crate) fn size_without_donor(&self) -> (u32, u32) {
        let drawn = (0..self.cells.len()).filter(|&at| matches!(self.cells[at], Cell::Drawn(_)));
        drawn.map(|at| self.place(at)).fold((1, 1), |(w, h), (x, y)| (w.max(x + 1), h.max(y + 1)))
    }
}

/// `binary16`.
impl Default for Layout {
    fn default() -> Self {
        Self::all()[0].clone()
    }
}

impl fmt::Debug for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Layout({})", self.name)
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}
