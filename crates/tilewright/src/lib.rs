//! Autotiling for 2D games.
#![no_std]
#![allow(dead_code)]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod cells;
mod direction;
mod edge;
mod error;
mod grid;
mod rect;
mod rule;
mod shape;
mod tile;

pub use cells::Cells;
pub use direction::{Corner, Side};
pub use edge::{Edge, Edges};
pub use error::Error;
pub use grid::Grid;
pub use rect::Rect;
pub use shape::{Shape, Tiling, Vertex};
pub use tile::{BlobMask, NO_TILE, Tile};
