//! The library from the outside, held to a naive reference.

mod allocation;
mod decor;
mod drawing;
mod edits;
mod grids;
mod naive;
mod outlines;
mod refusals;
mod scenes;
mod stored;
mod variants;
