//! Cells that were taken from some layers, to be put down elsewhere.

use tilewright::{Grid, GridKind};

use super::{
    Cell, Contents, Document, LayerId, MaterialId,
    shapes::{self, Span},
};
use crate::error::{Error, Result};

/// As it looks on screen, whatever the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    MirrorAcross,
    MirrorDown,
    Clockwise,
}

impl Turn {
    /// A quarter turn takes no hex to another.
    pub(crate) fn suits(self, grid: GridKind) -> bool {
        self != Self::Clockwise || !grid.is_hex()
    }

    fn apply(self, kind: GridKind, grid: &Grid) -> Result<Grid> {
        let (right, bottom) = (grid.width() as i32 - 1, grid.height() as i32 - 1);
        // A diamond's diagonals are what is level and upright.
        let is_slanted = kind == GridKind::Isometric;
        let mut turned = match is_slanted || self == Self::Clockwise {
            true => Grid::new(grid.height(), grid.width())?,
            false => grid.clone(),
        };
        for ((x, y), cell) in turned.bounds().cells().zip(turned.as_mut_slice()) {
            let (x, y) = match self {
                Self::MirrorAcross if is_slanted => (y, x),
                Self::MirrorDown if is_slanted => (right - y, bottom - x),
                Self::MirrorAcross => (right - x, y),
                Self::MirrorDown => (x, bottom - y),
                Self::Clockwise => (y, bottom - x),
            };
            *cell = grid.get(x, y).unwrap_or(0);
        }
        Ok(turned)
    }
}

/// The runs of like cells in a grid whose top left lies at `corner`.
pub(super) fn runs(grid: &Grid, (x, y): Cell) -> impl Iterator<Item = (Span, u8)> {
    let rows = grid.as_slice().chunks(grid.width() as usize);
    rows.zip(y..).flat_map(move |(row, y)| shapes::runs(row, (x, y)))
}

/// Its empty cells cover nothing.
#[derive(Clone, Debug)]
pub(crate) struct Clip {
    /// 1 for each cell that was selected.
    pub(super) mask: Grid,
    /// Each layer, how far up it lay, and its cells.
    pub(super) layers: Vec<(LayerId, usize, Grid)>,
    /// What the cells stand for, from 1.
    materials: Vec<(MaterialId, String)>,
    /// Whether its first line of hexes is one of those that are shifted by half a cell.
    is_shifted: bool,
}

impl Clip {
    pub(super) fn new(
        contents: &Contents,
        corner: Cell,
        mask: Grid,
        layers: Vec<(LayerId, usize, Grid)>,
    ) -> Self {
        Self { mask, layers, materials: palette(contents), is_shifted: contents.is_shifted(corner) }
    }

    pub(crate) fn size(&self) -> (u32, u32) {
        (self.mask.width(), self.mask.height())
    }

    /// The same cells as `contents` numbers its materials and layers now. Those of one layer go on
    /// the `active` one.
    pub(super) fn fitted(&self, contents: &Contents, active: usize) -> Result<Self> {
        let find = |(id, name): &(MaterialId, String)| {
            contents.find_material(*id).or_else(|| contents.materials().id(name))
        };
        let numbers = Vec::from_iter([Some(0)].into_iter().chain(self.materials.iter().map(find)));
        let mut fitted = Self { materials: palette(contents), ..self.clone() };
        for (id, at, grid) in &mut fitted.layers {
            let own = contents.find_layer(*id).unwrap_or((*at).min(contents.layers().len() - 1));
            *at = if self.layers.len() == 1 { active } else { own };
            *id = contents.layers()[*at].id;
            for cell in grid.as_mut_slice() {
                let gone =
                    || Error::Refused("what was copied has a material that this project lacks");
                *cell = numbers[usize::from(*cell)].ok_or_else(gone)?;
            }
        }
        Ok(fitted)
    }

    pub(super) fn keep_layers(&mut self, is_kept: impl Fn(LayerId) -> bool) {
        self.layers.retain(|(id, ..)| is_kept(*id));
    }

    fn remade(&self, is_shifted: bool, change: impl Fn(&Grid) -> Result<Grid>) -> Result<Self> {
        let layers = self.layers.iter().map(|(id, at, grid)| Ok((*id, *at, change(grid)?)));
        let (mask, layers) = (change(&self.mask)?, layers.collect::<Result<_>>()?);
        Ok(Self { mask, layers, materials: self.materials.clone(), is_shifted })
    }

    pub(super) fn turned(&self, turn: Turn, kind: GridKind) -> Result<Self> {
        if !turn.suits(kind) {
            return Err(Error::Refused("hexes can be mirrored, but not turned by a quarter"));
        }
        // Mirrored along its lines, they are shifted the other way. Across them, the last is first.
        let is_restaggered = match (kind, turn) {
            (GridKind::HexPointy, Turn::MirrorDown) => self.mask.height().is_multiple_of(2),
            (GridKind::HexFlat, Turn::MirrorAcross) => self.mask.width().is_multiple_of(2),
            _ => kind.is_hex(),
        };
        self.remade(self.is_shifted != is_restaggered, |grid| turn.apply(kind, grid))
    }

    /// The cells that keep its shape with its top left at `corner`, if they are not its own. That is
    /// so where the hexes are staggered the other way, and every other line must move on by one.
    pub(super) fn restaggered(&self, contents: &Contents, corner: Cell) -> Result<Option<Self>> {
        let (kind, is_shifted) = (contents.grid(), contents.is_shifted(corner));
        if !kind.is_hex() || is_shifted == self.is_shifted {
            return Ok(None);
        }
        let (across, down) = if kind == GridKind::HexFlat { (0, 1) } else { (1, 0) };
        let slide = |grid: &Grid| {
            let mut slid = Grid::new(grid.width() + across as u32, grid.height() + down as u32)?;
            for ((x, y), cell) in slid.bounds().cells().zip(slid.as_mut_slice()) {
                let step = (y * across + x * down + i32::from(self.is_shifted)) % 2;
                *cell = grid.get(x - step * across, y - step * down).unwrap_or(0);
            }
            Ok(slid)
        };
        self.remade(is_shifted, slide).map(Some)
    }

    /// Where its top left goes for its middle to lie on `cell`.
    pub(crate) fn corner_around(&self, (x, y): Cell) -> Cell {
        (x - (self.mask.width() as i32 - 1) / 2, y - (self.mask.height() as i32 - 1) / 2)
    }

    /// Paints it as a part of the stroke. It must have been [`fitted`](Self::fitted).
    pub(super) fn paint(&self, document: &mut Document, corner: Cell) -> Result {
        let contents = document.contents();
        let is_taken = |(_, at, grid): &(_, usize, Grid)| {
            grid.as_slice().iter().all(|&cell| contents.takes(*at, cell))
        };
        if contents.in_place().is_some() && !self.layers.iter().all(is_taken) {
            return Err(Error::NotTaken);
        }
        let restaggered = self.restaggered(contents, corner)?;
        restaggered.as_ref().unwrap_or(self).layers.iter().try_for_each(|(_, at, grid)| {
            document.paint(*at, runs(grid, corner).filter(|&(_, cell)| cell != 0))
        })
    }
}

fn palette(contents: &Contents) -> Vec<(MaterialId, String)> {
    let materials = contents.materials().iter();
    materials.map(|(id, it)| (contents.material_id(id), it.name.clone())).collect()
}
