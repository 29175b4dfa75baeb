//! The command line, as users and their scripts see it.

mod export;
mod failures;
mod grids;
#[cfg(target_os = "linux")]
mod ldtk;
mod limits;
mod our_art;
mod packs;
mod render;
mod rules;
mod safety;
mod sandbox;
mod sheets;
mod solve;
mod stored;
mod tile_sets;
mod update;
mod watch;
