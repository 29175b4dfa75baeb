//! Updating editors' files in place.

mod grids;
mod tiled;
