//! Loads a project file or a single sheet through Bevy's asset server.

use std::{collections::BTreeSet, io, mem};

use bevy::{
    asset::{AssetLoader, AssetPath, LoadContext, io::Reader},
    platform::collections::HashMap,
    prelude::*,
};
use serde::{Deserialize, Serialize};
use tilewright::advice::{Setting, Value, Wording};
use tilewright_art::{Layout, SheetOptions};
use tilewright_project::{Files, Keys, Loader, Project};

use crate::{
    Tileset,
    retry::{Failure, Fingerprint},
};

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
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let path = context.path().path();
        let name = path.to_string_lossy().replace('\\', "/");
        let is_project = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        let wording: &(dyn Wording + Sync) = if is_project { &Keys } else { &loader_setting };
        let loader = match is_project {
            true => Loader::new().project(&name),
            false => {
                Loader::new().sheet(&name).sheet_options(settings.sheet_options()?).solid(true)
            }
        };
        let files = Fetched { files: [(name, Ok(bytes))].into(), wanted: BTreeSet::new() };
        let mut read = Vec::new();
        let project = load_project(&loader, files, context, &mut read).await;
        let project = project
            .map_err(|error| Failure { message: error.message().worded(wording), files: read })?;
        for warning in project.level().warning_messages() {
            warn!("{}: {}", context.path(), warning.worded(wording));
        }
        Ok(Tileset::new(project, context))
    }

    // A load that asks for a `Tileset` comes here whatever the file is called.
    fn extensions(&self) -> &[&str] {
        &["tilewright.toml"]
    }
}

/// The files that have been read so far, and those that are known to be needed next.
struct Fetched {
    files: HashMap<String, Result<Vec<u8>, String>>,
    wanted: BTreeSet<String>,
}

impl Files for Fetched {
    fn read(&mut self, path: &str) -> io::Result<Vec<u8>> {
        self.mention(path);
        let file = self.files.get(path).ok_or(io::ErrorKind::WouldBlock)?;
        file.clone().map_err(io::Error::other)
    }

    fn mention(&mut self, path: &str) {
        if !self.files.contains_key(path) {
            self.wanted.insert(path.to_owned());
        }
    }
}

/// The project loader cannot wait for a file, and on the web nothing may block. So it is run again
/// with the files that it turns out to need. Bevy reloads the asset when any of them changes.
async fn load_project(
    loader: &Loader,
    mut fetched: Fetched,
    context: &mut LoadContext<'_>,
    read: &mut Vec<(AssetPath<'static>, Option<Fingerprint>)>,
) -> Result<Project, tilewright_project::Error> {
    let root = AssetPath::default().with_source(context.path().source().clone_owned());
    loop {
        let outcome = loader.load(&mut fetched);
        if fetched.wanted.is_empty() {
            return outcome;
        }
        for name in mem::take(&mut fetched.wanted) {
            // Resolving drops each `..`, so that the path is the one that Bevy's watcher reports.
            let path = root.resolve(&AssetPath::from_path_buf(name.clone().into()));
            let file = context.read_asset_bytes(path.clone()).await;
            read.push((path, file.as_deref().ok().map(Fingerprint::of)));
            fetched.files.insert(name, file.map_err(|error| error.to_string()));
        }
    }
}
