//! The constants and plain structs. Every field is 32 bits or a pointer, to suit any FFI.

use tilewright::{Edge, Edges, Rect, Tiling};

use crate::{arguments::choice, status::Result};

/// The tile byte of an empty cell. Any other is `sides + 16 * corners`, with N=1, E=2, S=4, W=8
/// for the sides that connect and NE=1, SE=2, SW=4, NW=8 for the inner corners.
pub const TW_NO_TILE: u8 = 16;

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

pub(crate) fn tiling(value: TwTiling) -> Result<Tiling> {
    choice(value, &[Tiling::Blob, Tiling::DualGrid, Tiling::Single], "TW_TILING_")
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
