//! The constants and plain structs. Every field is 32 bits or a pointer, to suit any FFI.

use tilewright::{Edge, Edges, GridKind, Rect, Tiling};

use crate::{
    TW_ERROR_ARGUMENT,
    arguments::choice,
    status::{Failure, Result},
};

/// The tile byte of an empty cell. Any other is `sides + 16 * corners`, with N=1, E=2, S=4, W=8
/// for the sides that connect and NE=1, SE=2, SW=4, NW=8 for the inner corners. On hexes it is
/// 64 more than the mask.
pub const TW_NO_TILE: u8 = 16;

/// The 16-bit index of a cell that shows no tile.
pub const TW_NO_INDEX: u16 = 65535;

/// What lies beyond a map along one axis: a `TW_EDGE_` constant.
pub type TwEdge = u32;
/// Nothing: terrain ends in a border.
pub const TW_EDGE_EMPTY: TwEdge = 0;
/// The nearest cell: terrain runs on out of sight.
pub const TW_EDGE_EXTEND: TwEdge = 1;
/// The far side of the map.
pub const TW_EDGE_WRAP: TwEdge = 2;

pub(crate) fn edges(x: TwEdge, y: TwEdge) -> Result<Edges> {
    let edge = |value| choice(value, &[Edge::Empty, Edge::Extend, Edge::Wrap], "TW_EDGE_");
    Ok(Edges { x: edge(x)?, y: edge(y)? })
}

/// How a material picks its tiles: a `TW_TILING_` constant.
pub type TwTiling = u32;
/// One of 47 tiles on each cell.
pub const TW_TILING_BLOB: TwTiling = 0;
/// One of 15 tiles, drawn half a tile (rounded down) up and left of each cell.
pub const TW_TILING_DUAL_GRID: TwTiling = 1;
/// The same tile on every cell.
pub const TW_TILING_SINGLE: TwTiling = 2;
/// One of 64 tiles on each hex. On a hex grid, `TW_TILING_BLOB` stands for this.
pub const TW_TILING_HEX: TwTiling = 3;
/// One of 127 tiles, made of triangles, on each hex that holds the material or touches it. On a
/// hex grid, `TW_TILING_DUAL_GRID` stands for this.
pub const TW_TILING_HEX_DUAL: TwTiling = 4;

const TILINGS: [Tiling; 5] =
    [Tiling::Blob, Tiling::DualGrid, Tiling::Single, Tiling::Hex, Tiling::HexDual];

pub(crate) fn tiling(value: TwTiling, grid: GridKind) -> Result<Tiling> {
    match choice(value, &TILINGS, "TW_TILING_")? {
        tiling if tiling.is_hex() && !grid.is_hex() => {
            Err(Failure::new(TW_ERROR_ARGUMENT, "a TW_TILING_HEX tiling needs a hex grid"))
        }
        tiling => Ok(tiling),
    }
}

pub(crate) fn tiling_constant(tiling: Tiling) -> TwTiling {
    TILINGS.iter().take_while(|&&it| it != tiling).count() as TwTiling
}

/// The shape of the cells: a `TW_GRID_` constant. On every grid they are stored as rows.
pub type TwGrid = u32;
/// Rectangles.
pub const TW_GRID_SQUARE: TwGrid = 0;
/// Diamonds, tiled as squares are. x runs down to the right, and y down to the left.
pub const TW_GRID_ISOMETRIC: TwGrid = 1;
/// Hexes with a point at the top. Odd rows lie half a cell to the right, and a mask's bits run
/// clockwise from the upper right side.
pub const TW_GRID_HEX_POINTY: TwGrid = 2;
/// Hexes with a side at the top. Odd columns lie half a cell lower, and a mask's bits run clockwise
/// from the top side.
pub const TW_GRID_HEX_FLAT: TwGrid = 3;

const GRIDS: [GridKind; 4] =
    [GridKind::Square, GridKind::Isometric, GridKind::HexPointy, GridKind::HexFlat];

pub(crate) fn grid(value: TwGrid) -> Result<GridKind> {
    choice(value, &GRIDS, "TW_GRID_")
}

pub(crate) fn grid_constant(grid: GridKind) -> TwGrid {
    GRIDS.iter().take_while(|&&it| it != grid).count() as TwGrid
}

/// A cell, a corner of a cell or a chunk.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TwPoint {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl From<(i32, i32)> for TwPoint {
    fn from((x, y): (i32, i32)) -> Self {
        Self { x, y }
    }
}

/// A rectangle of cells or pixels.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TwRect {
    /// The first column.
    pub x: i32,
    /// The first row.
    pub y: i32,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl From<Rect> for TwRect {
    fn from(Rect { x, y, width, height }: Rect) -> Self {
        Self { x, y, width, height }
    }
}

impl From<TwRect> for Rect {
    fn from(TwRect { x, y, width, height }: TwRect) -> Self {
        Self { x, y, width, height }
    }
}
