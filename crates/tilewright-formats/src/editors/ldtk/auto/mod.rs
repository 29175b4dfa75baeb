//! LDtk's auto-layers, run as the editor runs them.
//!
//! The patterns, dice and noise are the core's [`decor`](tilewright::decor) stage. What is here
//! turns a project's definitions into its rules, and a level into a map for each layer that has
//! any. Everything else that the editor does is kept beside those maps: IntGrid values of any size,
//! hand-placed tiles, and the [shortcut](blocks) by which it passes over rules.

mod blocks;
mod definitions;
pub(super) mod document;
mod layer;
mod level;
mod project;
mod rule_set;
mod ruled;
mod saved;
mod tile;
mod tileset;
mod values;

pub(super) use definitions::Definitions;
pub use layer::Layer;
pub use level::Level;
pub use project::Project;
pub(super) use project::positions;
pub use tile::{Changes, Tile};
pub use tileset::Tileset;
