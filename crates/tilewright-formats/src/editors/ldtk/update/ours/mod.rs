//! Brings our art into someone's project.
//!
//! It gets one more tileset, and above each IntGrid that has values of ours, a layer for each plane
//! and each run of decals. A plane's layer has rules, so that painting in the editor goes on
//! working, but its tiles are the solver's. Everything that we add is found again by a *mark* in
//! its `doc` or `tags`, and keeps its `uid`, its name and its place. An export has the same
//! marks, and is updated as it stands.

mod definitions;
mod instances;
mod source;

use definitions::{Added, Picture, Uids};
use source::Source;
use tilewright::advice::Message;
use tilewright_art::Image;

use super::Stored;
use crate::{
    Error, ErrorKind,
    editors::{
        OurArt,
        json_node::Object,
        ldtk::is_export,
        our_art::Shelf,
        updating::{Splice, Updating},
    },
    error::{list, quote},
    export::{Atlas, Exporter, Places, Scene, Target},
    json::parse,
    names::stem,
    path_beside,
};

/// The splices for the project's definitions, and for each level.
pub(super) struct Spliced {
    pub(super) project: Vec<Splice>,
    pub(super) levels: Vec<Vec<Splice>>,
    /// The `uid`s of the layers whose tiles are in those.
    pub(super) drawn: Vec<i64>,
}

pub(super) fn bring(
    art: &OurArt<'_>,
    root: &Object<'_>,
    levels: &[(&Stored, Object<'_>)],
    updating: &mut Updating<'_>,
) -> Result<Spliced, Error> {
    let Some((first, _)) = levels.first() else {
        return Err(Error::malformed("the project has no level that can be read", "add one"));
    };
    let is_exported = root.read("iid").is_some_and(|iid: String| is_export(&iid));
    let sources = Source::all(&first.level, is_exported, art, updating)?;
    let maps = levels.iter().map(|(stored, _)| Source::maps(&sources, &stored.level, art));
    let maps = maps.collect::<Result<Vec<_>, _>>()?;
    let names = Vec::from_iter((0..maps.len()).map(|number| number.to_string()));
    let mut exporter = art.exporter.clone().retarget(Target::Ldtk);
    for (name, layers) in names.iter().zip(&maps) {
        let layers = sources.iter().zip(layers);
        exporter = layers.fold(exporter.map(name), |it, (source, map)| it.layer(&source.name, map));
    }

    let project = updating.name;
    let file = |name: &str| format!("{}-tilewright-{name}", stem(project));
    let record = path_beside(project, &file("places.json"));
    let places: Places = match updating.open(&record) {
        Ok(record) => parse(&record.text).map_err(|error| error.in_file(&record.path))?,
        Err(error) if error.kind() == ErrorKind::Io(std::io::ErrorKind::NotFound) => {
            Places::default()
        }
        Err(error) => return Err(error),
    };
    let is_as_exported = is_exported && places.tile_size().is_none();
    let exported = is_as_exported.then(|| exported_atlas(&exporter, updating)).flatten();
    let (is_exported, mut earlier) =
        (exported.is_some(), |name: &str| updating.files.read(&path_beside(project, &file(name))));
    let atlas = exported.map_or_else(|| exporter.atlas(&places, &mut earlier), Ok)?;
    let (image, name) = (atlas.shared_picture()?, atlas.places.shared_picture());
    let path = if is_exported { name } else { file(&name) };

    let spliced = exporter.with_scenes(&atlas, |scenes: &[Scene<'_, '_>]| {
        let mut uids = Uids::new(root)?;
        let picture = Picture { path: &path, image: &image, is_exported };
        let (added, project) = Added::new(root, &sources, scenes, picture, &mut uids)?;
        let levels = levels
            .iter()
            .zip(scenes)
            .map(|((stored, json), scene)| instances::fill(stored, json, scene, &added, updating));
        let drawn = added.layers.iter().map(|layer| layer.uid.into()).collect();
        Ok(Spliced { project, levels: levels.collect(), drawn })
    })?;
    for source in &sources {
        let names = list(source.inexact(art.materials()));
        if !names.is_empty() {
            let cause = format!(
                "LDtk's rules cannot test for all that {names} joins: the tiles are right, but painting in the editor draws extra borders until the next update"
            );
            let place = format!("{project}, layer {}", quote(&source.name));
            updating
                .warn(Message::new(cause).or("put the values that join in one group").about(place));
        }
    }
    if !is_exported {
        updating.put(&path_beside(project, &path), image.to_png().map_err(Error::too_large)?);
        let text = serde_json::to_string_pretty(&atlas.places).map_err(std::io::Error::from)?;
        if atlas.places != places {
            updating.put(&record, (text + "\n").into_bytes());
        }
    }
    Ok(spliced)
}

/// The atlas of the export in the project's folder, if that shows just this art.
fn exported_atlas<'a>(exporter: &Exporter<'a>, updating: &mut Updating<'_>) -> Option<Atlas<'a>> {
    let exported = Some(updating.name.to_owned());
    let shelf = Shelf { target: Target::Ldtk, folder: String::new(), exported };
    let places = shelf.exported_places(updating.files)?;
    let mut folder = |name: &str| updating.files.read(&path_beside(updating.name, name));
    let atlas = exporter.atlas(&places, &mut folder).ok()?;
    let shown = Image::from_png(&folder(&places.shared_picture()).ok()?).ok()?;
    let is_same = atlas.places == places && shown.pixels() == atlas.shared_picture().ok()?.pixels();
    is_same.then_some(atlas)
}
