//! The geometry of diamonds and hexes: how a tile lies on its cell, and how it is cut up.
//!
//! A square tile is spliced from quarters. A diamond or a hex is spliced in the same way, from one
//! piece round each of its corners, which depends only on the cells that meet there.

mod footprint;
pub(crate) mod island;
pub(crate) mod small_diamonds;
pub(crate) mod triangles;

use tilewright::Corner;

pub(crate) use self::footprint::Footprint;

/// The quarter of a square tile that each corner of a diamond stands for, from the top.
pub(crate) const DIAMOND: [Corner; 4] = [Corner::NW, Corner::NE, Corner::SE, Corner::SW];
