//! The decals of rules, as tiles that any editor can hold.
//!
//! Every prop is cut into tile-sized [`pieces`], each already flipped and faded, which take
//! lasting places in the atlas beside the terrain. So a writer needs to know nothing of rules. A
//! map's decals then become [`layers`] of such pieces: tile layers for the rules whose art
//! always lies on the grid, and lists of sprites for the others.

mod layers;
mod pieces;
mod stand_in;

pub(crate) use layers::{DecalLayer, PlacedPiece, Run};
pub(super) use pieces::{Pieces, rule_of_piece};
pub(super) use stand_in::StandIn;
