//! The decals of rules, as tiles that any editor can hold.
//!
//! Every prop is cut into tile-sized [`pieces`], each already flipped and faded, which take
//! lasting places in the atlas beside the terrain. So a writer needs to know nothing of rules. A
//! map's decals then become [layers](super::decal_layers) of such pieces: tile layers for the rules whose art
//! always lies on the grid, and lists of sprites for the others.

mod pieces;
mod stand_in;

pub(super) use pieces::{Pieces, flips, rule_of_piece};
pub(super) use stand_in::StandIn;
