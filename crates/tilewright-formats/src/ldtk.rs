//! LDtk projects in a game: dig and build, and get the tiles that the editor would have placed.
//!
//! ```no_run
//! use tilewright_formats::ldtk::Project;
//!
//! let mut read = |path: &str| std::fs::read(path);
//! let mut project = Project::read("world.ldtk", read("world.ldtk")?, &mut read)?;
//! let level = &mut project.levels_mut()[0];
//! for layer in level.layers() {
//!     layer.tiles(|tile| println!("draw {:?} at {:?}", tile.source, tile.position));
//! }
//!
//! let changes = level.set("Collisions", 10, 4, 0)?; // dig
//! println!("{} tiles go, and {} come", changes.removed().len(), changes.added().len());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use crate::editors::ldtk::auto::{Changes, Layer, Level, Project, Tile, Tileset};
