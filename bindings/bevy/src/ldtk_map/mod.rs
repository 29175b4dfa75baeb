//! Levels of LDtk projects, whose auto-layers follow a game's edits as they would in the editor.

mod drawing;
mod level;
mod project;

use bevy::prelude::*;

pub use self::{
    level::{LdtkLevel, LdtkMap},
    project::LdtkProject,
};
use crate::TilewrightSystems;

pub(crate) fn plugin(app: &mut App) {
    app.init_asset::<LdtkProject>()
        .register_asset_loader(project::LdtkLoader)
        .add_observer(drawing::remove_level)
        .add_systems(Update, (level::build, drawing::redraw).chain().in_set(TilewrightSystems));
}
