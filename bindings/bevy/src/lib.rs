//! Autotiling for Bevy: editable terrain from 17-tile sheets, drawn through Bevy's tilemap chunks.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_tilewright::{TileLayer, Tilemap, TilewrightPlugin, TilewrightSystems};
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, TilewrightPlugin))
//!     .add_systems(Startup, |mut commands: Commands, assets: Res<AssetServer>| {
//!         commands.spawn(Camera2d);
//!         commands.spawn(Tilemap::new(assets.load("tilewright.toml")));
//!     })
//!     .add_systems(Update, dig.before(TilewrightSystems))
//!     .run();
//!
//! fn dig(mut layer: Single<&mut TileLayer>) -> Result {
//!     Ok(layer.set(IVec2::new(3, 2), 0)?)
//! }
//! ```
//!
//! Cells are counted as in the map's file: from the top left, with y growing downwards. Positions
//! are Bevy's: pixels, with y growing upwards, from the top left corner of the first cell's box.

mod chunks;
mod fetch;
mod hierarchy;
mod layer;
mod ldtk_map;
mod loader;
mod meshes;
mod outline;
mod pages;
mod pictures;
mod retry;
mod stamps;
mod tilemap;
mod tileset;

use bevy::{prelude::*, sprite_render::update_tilemap_chunk_indices};
pub use tilewright;
/// The levels, layers and tiles of an [`LdtkLevel`].
pub use tilewright_formats::ldtk;

pub use self::{
    layer::TileLayer,
    ldtk_map::{LdtkLevel, LdtkMap, LdtkProject},
    loader::TilesetSettings,
    outline::{Outline, OutlinesChanged},
    tilemap::Tilemap,
    tileset::Tileset,
};

/// Loads [`Tileset`]s, and keeps every [`Tilemap`] and [`LdtkMap`] drawn.
/// Add it after `DefaultPlugins`.
#[derive(Clone, Copy, Debug, Default)]
pub struct TilewrightPlugin;

/// The plugin's systems, in `Update`. An edit made before them shows in the same frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TilewrightSystems;

impl Plugin for TilewrightPlugin {
    fn build(&self, app: &mut App) {
        let systems = (
            tilemap::build_layers,
            layer::follow,
            meshes::redraw,
            // It clears what is pending, which those before it read.
            chunks::redraw,
            (tileset::animate, meshes::animate),
        )
            .chain();
        app.init_asset::<Tileset>()
            .register_asset_loader(loader::TilesetLoader)
            .init_asset::<retry::Fingerprint>()
            .register_asset_loader(retry::FingerprintLoader)
            .add_systems(
                Update,
                (retry::reload_mended::<Tileset>, retry::reload_mended::<LdtkProject>),
            )
            .add_plugins(ldtk_map::plugin)
            .add_message::<OutlinesChanged>()
            .add_observer(tilemap::remove_layers)
            .configure_sets(Update, TilewrightSystems.before(update_tilemap_chunk_indices))
            .add_systems(Update, systems.in_set(TilewrightSystems));
    }
}
