//! Updating editors' files in place.

mod tiled;
