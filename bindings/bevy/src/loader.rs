//! Loads a project file or a single sheet through Bevy's asset server.

use bevy::{
    asset::{AssetLoader, LoadContext, io::Reader},
    prelude::*,
};
use serde::{Deserialize, Serialize};
use tilewright::advice::{Setting, Value, Wording};
use tilewright_art::{Layout, SheetOptions};
use tilewright_project::{Keys, Loader};

use crate::{Tileset, fetch::fetching};

/// How to read a single sheet. What is left unset is worked out from its pixels; for more control,
/// write a project file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct TilesetSettings {
    /// The order of the tiles, such as `"binary16"`.
    pub layout: Option<String>,
    /// The width and height of a tile, in pixels.
    pub tile: Option<(u32, u32)>,
}

impl TilesetSettings {
    fn sheet_options(&self) -> Result<SheetOptions> {
        let mut options = SheetOptions::default();
        if let Some(name) = &self.layout {
            options = options.layout(Layout::named(name)?);
        }
        if let Some((width, height)) = self.tile {
            options = options.tile(width, height);
        }
        Ok(options)
    }
}

/// How a game that loads a single sheet changes a setting.
fn loader_setting(setting: Setting, value: Option<&Value>) -> Option<String> {
    match (setting, value) {
        (Setting::Layout | Setting::Tile, None) => {
            Some(format!("`TilesetSettings::{}`", setting.name()))
        }
        (_, None) => Keys.word(setting, None).map(|key| format!("a project file's {key}")),
        (_, Some(_)) => Keys.word(setting, value),
    }
}

#[derive(TypePath)]
pub(crate) struct TilesetLoader;

impl AssetLoader for TilesetLoader {
    type Asset = Tileset;
    type Settings = TilesetSettings;
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &TilesetSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<Tileset> {
        let path = context.path().path();
        let is_project = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        let wording: &(dyn Wording + Sync) = if is_project { &Keys } else { &loader_setting };
        let options = if is_project { None } else { Some(settings.sheet_options()?) };
        let project = fetching(reader, context, |name, files| {
            let loader = match options.clone() {
                None => Loader::new().project(name),
                Some(options) => Loader::new().sheet(name).sheet_options(options).solid(true),
            };
            loader.load(files).map_err(|error| error.message().worded(wording))
        });
        let project = project.await?;
        for warning in project.level().warning_messages() {
            warn!("{}: {}", context.path(), warning.worded(wording));
        }
        Ok(Tileset::new(project, context)?)
    }

    // A load that asks for a `Tileset` comes here whatever the file is called.
    fn extensions(&self) -> &[&str] {
        &["tilewright.toml"]
    }
}
