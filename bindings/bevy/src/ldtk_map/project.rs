//! The asset: a `.ldtk` file, with the pictures of its tilesets.

use std::{collections::BTreeMap, sync::Arc};

use bevy::{
    asset::{AssetLoader, LoadContext, io::Reader},
    prelude::*,
};
use tilewright_art::Source;
use tilewright_formats::{
    Files,
    ldtk::{Level, Project},
};

use crate::{fetch::fetching, stamps::Texture};

/// The levels of an LDtk project, with its rules and its pictures.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct LdtkProject(pub(super) Arc<Contents>);

#[derive(Debug)]
pub(super) struct Contents {
    pub(super) project: Project,
    /// By path.
    pub(super) textures: BTreeMap<String, Texture>,
}

impl LdtkProject {
    /// The levels of every world, as they were saved.
    pub fn levels(&self) -> &[Level] {
        self.0.project.levels()
    }
}

/// It claims no extension, so that it can work beside another plugin for these files.
#[derive(TypePath)]
pub(super) struct LdtkLoader;

impl AssetLoader for LdtkLoader {
    type Asset = LdtkProject;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<LdtkProject> {
        let (project, pictures) = fetching(reader, context, read).await?;
        for warning in project.warnings() {
            warn!("{}: {warning}", context.path());
        }
        let textures = pictures.into_iter().enumerate().map(|(at, (path, source))| {
            (path, Texture::new(&source.frames()[0], &format!("tileset{at}"), context))
        });
        Ok(LdtkProject(Arc::new(Contents { project, textures: textures.collect() })))
    }
}

fn read(name: &str, files: &mut dyn Files) -> Result<(Project, BTreeMap<String, Source>), String> {
    let bytes = files.read(name).map_err(|error| error.to_string())?;
    let project = Project::read(name, bytes, files).map_err(|error| error.to_string())?;
    let layers = project.levels().iter().flat_map(Level::layers);
    let paths = layers.filter_map(|layer| layer.tileset()?.path());
    paths.clone().for_each(|path| files.mention(path));

    let mut pictures = BTreeMap::new();
    for path in paths {
        if !pictures.contains_key(path) {
            let bytes = files.read(path).map_err(|error| format!("{path}: {error}"))?;
            let source = Source::decode(&bytes).map_err(|error| format!("{path}: {error}"))?;
            pictures.insert(path.to_owned(), source);
        }
    }
    Ok((project, pictures))
}
