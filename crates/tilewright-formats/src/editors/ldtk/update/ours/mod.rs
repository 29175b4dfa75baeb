//! Brings our art into someone's project.
//!
//! It gets one more tileset, and above each IntGrid that has values of ours, a layer for each plane
//! and each run of decals. A plane's layer has rules, so that painting in the editor goes on
//! working, but its tiles are the solver's. Everything that we add is found again by a *mark* in
//! its `doc` or `tags`, and keeps its `uid`, its name and its place.

mod definitions;
mod instances;
mod source;

use definitions::{Added, Uids};
use source::Source;
use tilewright::advice::Message;

use super::Stored;
use crate::{
    Error, ErrorKind,
    editors::{
        OurArt,
        json_node::Object,
        updating::{Splice, Updating},
    },
    error::{list, quote},
    export::{Places, Scene, Target},
    json::parse,
    names::stem,
    path_beside,
};

/// The splices for the project's definitions, and for each level.
pub(super) struct Spliced {
    pub(super) project: Vec<Splice>,
    pub(super) levels: Vec<Vec<Splice>>,
    /// The marks of the layers whose tiles are in those.
    pub(super) marks: Vec<String>,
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
    let sources = Source::all(&first.level, art, updating)?;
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
    let atlas = exporter.atlas(&places, &mut |name: &str| {
        updating.files.read(&path_beside(project, &file(name)))
    })?;
    let (picture, picture_name) = (atlas.shared_picture()?, file(&atlas.places.shared_picture()));

    let spliced = exporter.with_scenes(&atlas, |scenes: &[Scene<'_, '_>]| {
        let mut uids = Uids::new(root)?;
        let (added, project) =
            Added::new(root, &sources, scenes, (&picture_name, &picture), &mut uids)?;
        let levels = levels
            .iter()
            .zip(scenes)
            .map(|((stored, json), scene)| instances::fill(stored, json, scene, &added, updating));
        let marks = added.layers.iter().map(|layer| layer.mark.clone()).collect();
        Ok(Spliced { project, levels: levels.collect(), marks })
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
    let png = picture.to_png().map_err(Error::too_large)?;
    updating.put(&path_beside(project, &picture_name), png);
    let record_text = serde_json::to_string_pretty(&atlas.places).map_err(std::io::Error::from)?;
    if atlas.places != places {
        updating.put(&record, (record_text + "\n").into_bytes());
    }
    Ok(spliced)
}
