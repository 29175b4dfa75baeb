//! The layouts of hex sets. Numbers have a bit for each side that joins, clockwise from the upper
//! right of a pointy hex, or from the top of a flat one.

use std::borrow::Cow;

use tilewright::{GridKind, HexMask, Tiling};

use super::{Cell, Layout, builtin::layout};
use crate::Error;

const fn drawn<const N: usize>(masks: [u8; N]) -> [Cell; N] {
    let (mut cells, mut at) = ([Cell::Blank; N], 0);
    while at < N {
        cells[at] = Cell::Drawn(masks[at]);
        at += 1;
    }
    cells
}

const RISING: [u8; 64] = {
    let (mut masks, mut mask) = ([0; 64], 0);
    while mask < 64 {
        masks[mask] = mask as u8;
        mask += 1;
    }
    masks
};

/// By [number](crate::grid::triangles). Those with none of the material are not drawn.
const TRIANGLES: [Cell; 16] = {
    let mut cells = drawn([0, 4, 6, 2, 0, 12, 14, 10, 7, 3, 1, 5, 15, 11, 9, 13]);
    (cells[0], cells[4]) = (Cell::Blank, Cell::Blank);
    cells
};

#[rustfmt::skip]
static HEXES: [Layout; 4] = [
    layout("hex-island", "Hexes: seven drawn as one island; the easiest to draw",
        Tiling::Hex, &[], 7, &drawn([63, 28, 56, 49, 35, 7, 14])),
    layout("hex-four", "Hexes: alone, every other side both ways, and the fill",
        Tiling::Hex, &[], 4, &drawn([0, 21, 42, 63])),
    layout("hex-64", "Hexes: every mask in rising order, for roads and rivers",
        Tiling::Hex, &[], 8, &drawn(RISING)),
    layout("hex-dual", "Hexes: TileMapDual's triangles",
        Tiling::HexDual, &[], 4, &TRIANGLES),
];

impl Layout {
    /// The built-in layouts for hex grids, starting with `hex-island`. They are not among
    /// [`all`](Self::all), which serve squares and diamonds.
    pub fn hexes() -> &'static [Self] {
        &HEXES
    }

    /// A layout of hexes, `columns` to a row. `None` unless they hold the pieces of all 64.
    pub fn of_hexes(masks: &[HexMask], columns: u32) -> Option<Self> {
        let mut cells = Vec::from_iter(masks.iter().map(|mask| Cell::Drawn(mask.bits())));
        cells.resize(cells.len().checked_next_multiple_of(columns as usize)?, Cell::Blank);
        let layout = Self::of_tiles("hexes", columns, cells).tiled(Tiling::Hex);
        layout.missing_hex().is_none().then_some(layout)
    }

    /// The built-in layouts that serve a grid.
    pub fn for_grid(grid: GridKind) -> impl Iterator<Item = &'static Self> {
        Self::hexes().iter().chain(Self::all()).filter(move |layout| layout.serves(grid))
    }

    /// The layout that is taken if none is given: `binary16`, or `hex-island` for hexes.
    pub fn usual(grid: GridKind) -> Self {
        if grid.is_hex() { HEXES[0].clone() } else { Self::default() }
    }

    /// Whether its tiles can be laid on a grid.
    pub fn serves(&self, grid: GridKind) -> bool {
        self.tiling == Tiling::Single || self.tiling.is_hex() == grid.is_hex()
    }

    /// The layout as it lies on `grid`. Among flat-topped hexes, triangles swap columns for rows.
    pub(crate) fn on(&self, grid: GridKind) -> Result<Self, Error> {
        if !self.serves(grid) {
            return Err(Error::OtherGrid { layout: self.name().to_owned(), grid });
        }
        if (self.tiling, grid) != (Tiling::HexDual, GridKind::HexFlat) {
            return Ok(self.clone());
        }
        let (columns, rows) = self.size();
        let cell = |at: u32| self.cells[(at % rows * columns + at / rows) as usize];
        let cells = Cow::Owned((0..columns * rows).map(cell).collect());
        Ok(Self { columns: rows, cells, ..self.clone() })
    }

    /// Whether its tiles lie joined up, as on a map, and not each in a box of its own.
    pub(crate) fn is_island(&self) -> bool {
        self.tiling == Tiling::Hex && *self == HEXES[0]
    }

    /// The first mask that has a corner which no cell can give.
    pub(super) fn missing_hex(&self) -> Option<HexMask> {
        let mut masks = (0..64).filter_map(HexMask::new);
        masks.find(|&mask| (0..6).any(|corner| self.hex_source(mask, corner).is_none()))
    }

    /// The cell most like `mask` of those that have the same two sides at `corner`.
    pub(crate) fn hex_source(&self, mask: HexMask, corner: usize) -> Option<usize> {
        let sides = 1 << corner | 1 << ((corner + 5) % 6);
        let ranked = self.cells.iter().enumerate().filter_map(|(at, cell)| match *cell {
            Cell::Drawn(drawn) if (drawn ^ mask.bits()) & sides == 0 => {
                Some(((drawn ^ mask.bits()).count_ones(), at))
            }
            _ => None,
        });
        ranked.min().map(|(_, at)| at)
    }
}
