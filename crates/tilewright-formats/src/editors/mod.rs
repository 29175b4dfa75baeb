//! The files of editors and engines. Each is one folder, one [`Editor`] and one line in the list.

mod added;
#[cfg(feature = "godot")]
mod godot;
#[cfg(feature = "json")]
mod json;
#[cfg(feature = "json")]
mod json_node;
#[cfg(feature = "ldtk")]
pub(crate) mod ldtk;
#[cfg(feature = "export")]
mod our_art;
#[cfg(feature = "export")]
pub(crate) mod own_art;
#[cfg(feature = "export")]
pub(crate) mod painting;
#[cfg(feature = "export")]
pub(crate) mod terrains;
#[cfg(feature = "tiled")]
mod tiled;
pub(crate) mod updating;

#[cfg(feature = "export")]
use crate::export::{Abilities, Export, Scene, Target};
use crate::{Error, MapKind, MapLayer, cells::resolver::Resolver, files::Referenced};

#[cfg(feature = "export")]
pub use our_art::{Needs, OurArt};

const ALL: &[&dyn Editor] = &[
    #[cfg(feature = "godot")]
    &godot::Godot,
    #[cfg(feature = "json")]
    &json::AnyEngine,
    #[cfg(feature = "ldtk")]
    &ldtk::Ldtk,
    #[cfg(feature = "tiled")]
    &tiled::Tiled,
];

trait Editor {
    /// How to update a file with this extension, in lower case, if it is one of this editor's.
    fn updater(&self, _extension: &str) -> Option<Update> {
        None
    }

    /// How to draw a file with this extension anew with our art, if that is a step of its own.
    #[cfg(feature = "export")]
    fn bringer(&self, _extension: &str) -> Option<our_art::Bringer> {
        None
    }

    /// How to read `text`, if it is one of this editor's maps.
    fn reader(&self, kind: MapKind, text: &str) -> Option<Read>;

    /// What `target` can hold and how to write it, if it is one of this editor's.
    #[cfg(feature = "export")]
    fn writer(&self, target: Target) -> Option<(Abilities, Write)>;

    /// How to draw `text` with its own art, if it is one of this editor's levels.
    #[cfg(feature = "export")]
    fn drawer(&self, _kind: MapKind, _text: &str) -> Option<Draw> {
        None
    }

    /// How to paint in a file with this extension, in lower case, if it is one of this editor's.
    #[cfg(feature = "export")]
    fn painter(&self, _extension: &str) -> Option<painting::Painter> {
        None
    }

    /// How to read the terrains of a file with this extension, if it is one of this editor's.
    #[cfg(feature = "export")]
    fn terrain_reader(&self, _extension: &str) -> Option<ReadTerrains> {
        None
    }
}

#[cfg(feature = "export")]
pub(crate) fn terrain_reader(extension: &str) -> Option<ReadTerrains> {
    ALL.iter().find_map(|editor| editor.terrain_reader(extension))
}

pub(crate) fn updater(path: &str) -> Option<Update> {
    let extension = path.rsplit_once('.')?.1.to_ascii_lowercase();
    ALL.iter().find_map(|editor| editor.updater(&extension))
}

#[cfg(feature = "export")]
pub(crate) fn painter(path: &str) -> Option<painting::Painter> {
    let extension = path.rsplit_once('.')?.1.to_ascii_lowercase();
    ALL.iter().find_map(|editor| editor.painter(&extension))
}

#[cfg(feature = "export")]
pub(crate) fn bringer(path: &str) -> Option<our_art::Bringer> {
    let extension = path.rsplit_once('.')?.1.to_ascii_lowercase();
    ALL.iter().find_map(|editor| editor.bringer(&extension))
}

pub(crate) fn reader(kind: MapKind, text: &str) -> Option<Read> {
    ALL.iter().find_map(|editor| editor.reader(kind, text))
}

#[cfg(feature = "export")]
pub(crate) fn writer(target: Target) -> Option<(Abilities, Write)> {
    ALL.iter().find_map(|editor| editor.writer(target))
}

#[cfg(feature = "export")]
pub(crate) fn drawer(kind: MapKind, text: &str) -> Option<Draw> {
    ALL.iter().find_map(|editor| editor.drawer(kind, text))
}

#[cfg(feature = "export")]
type Draw = fn(own_art::Drawing<'_>) -> Result<(), Error>;
type Update = fn(&mut updating::Updating<'_>) -> Result<(), Error>;
#[cfg(feature = "export")]
type ReadTerrains = fn(&str, Referenced<'_>) -> Result<Vec<terrains::Terrain>, Error>;
type Read = fn(Reading<'_, '_>) -> Result<Vec<MapLayer>, Error>;
/// Writes the tile set, which is the same in every scene, and each map. There is at least one scene.
#[cfg(feature = "export")]
type Write = fn(&[Scene<'_, '_>], &mut Export) -> Result<(), Error>;

/// A map to read, the parts of it that are wanted, and where its values go.
pub(crate) struct Reading<'r, 'l> {
    pub(crate) text: &'r str,
    pub(crate) layer: Option<&'r str>,
    pub(crate) level: Option<&'r str>,
    pub(crate) referenced: Referenced<'r>,
    pub(crate) resolver: &'r mut Resolver<'l>,
}
