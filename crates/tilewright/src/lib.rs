//! Autotiling for 2D games: cells in, the right one of 47 tiles out, at the speed of memory.
//!
//! ```
//! # fn main() -> Result<(), tilewright::Error> {
//! use tilewright::{Cells, Tile};
//! let cells: Vec<u8> = vec![0, 1, 0,  0, 1, 1,  0, 1, 1]; // 3x3; 0 is empty
//! let tiles = tilewright::solve(Cells::new(&cells, 3, 3)?);
//! let indices: Vec<_> = tiles.into_iter().map(|t| Tile::from_byte(t).map(Tile::index)).collect();
//! assert_eq!(indices[3..6], [None, Some(11), Some(26)]);
//! # Ok(()) }
//! ```
//!
//! Those are places in the sheet that `tilewright convert --to ascending-8x6` makes from your art.
//!
//! | To | Use |
//! |---|---|
//! | solve one cell of any storage | [`Tile::solve`] |
//! | solve your own buffer, or a window of it | [`Solver`], [`Cells`] |
//! | stack, connect, vary and animate terrain | [`Material`], [`Materials`] |
//! | dig and build, and learn what changed | [`Map`], [`Changes`] |
//! | stream an endless world | [`World`] |
//! | draw what is visible | [`Painter`], with an atlas or with [`SheetGeometry`] |
//! | fill a GPU tile map | [`Painter::pass_indices`] |
//! | draw several layers, in order | [`Composition`] |
//! | add props, wall faces and slopes by rule | [`decor`], [`Decorator`] |
//! | tile diamonds or hexes, and find the cell under the mouse | [`Materials::on_grid`], [`Projection`] |
//! | collide | [`Terrain::outlines`], [`Terrain::rectangles`] |
//!
//! x grows to the right and y downwards. What tile a cell shows depends only on its 3x3 neighbourhood,
//! its position and the seed: never on the order of edits, chunk borders, threads or processor.
//! Coordinates and materials that are out of range give an [`Error`] or `None`, never a panic.
//!
//! # Features
//!
//! The crate needs only `alloc`.
//!
//! - `std` (default): picks SSE, AVX2 or AVX-512 at run time. Without it, and on WebAssembly, the
//!   instruction set is the one that the program is compiled for. NEON is always there on AArch64.
//! - `threads` (default): splits the rows of very large maps over the cores.
//! - `serde`: stores maps, worlds, materials and the small types, and checks them on the way back.
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

pub mod advice;
mod cells;
pub mod decor;
mod draw;
mod error;
mod flip;
mod grid;
mod material;
mod rect;
mod rule;
mod shape;
mod shuffle;
mod solver;
mod terrain;

pub use cells::{Cells, Edge, Edges, Grid};
pub use draw::{Composition, Moment, NO_INDEX, Painter, Placed, Quad, SheetGeometry, Subject};
pub use error::Error;
pub use flip::Flip;
pub use grid::Projection;
pub use material::{Look, Material, Materials, Sprite, Variant};
pub use rect::Rect;
pub use shape::{
    BlobMask, Corner, GridKind, HexMask, HexPatch, NO_TILE, Shape, Side, Tile, Tiling, Vertex,
};
pub use solver::{Solver, solve};
pub use terrain::{Change, Changes, Decorator, LayerStyle, Map, Polygon, Terrain, World};
