//! Runs a project's rules, and splices their tiles into its files.

mod ours;
pub(super) mod paint;
mod tiles;

use crate::editors::json_node::{Node, Object};
use ours::Spliced;
use tiles::{Saved, SavedList};
use tilewright::advice::Message;

use super::auto::{Definitions, Level, document::Document, positions};
use crate::{
    Error,
    cells::numbers::SAVE_AGAIN,
    editors::updating::{Original, Splice, Updating},
    error::quote,
    files::Referenced,
    json::parse,
    path_beside,
};

/// A level, and where it is kept.
struct Stored {
    level: Level,
    /// Its own name, after its world's if there are several.
    name: String,
    /// `None` if it lies in the project's file.
    own_file: Option<Original>,
}

pub(super) fn update(updating: &mut Updating<'_>) -> Result<(), Error> {
    let project = updating.open(updating.name)?;
    let root = Node::root(&project.text)?.object();
    if root.get("layerInstances").is_some() {
        return Err(Error::unsupported(
            "this is one level of an LDtk project",
            "give the .ldtk file",
        ));
    }
    let document: Document<'_> = parse(&project.text)?;
    if !document.is_at_least(0, 6) {
        return Err(Error::unsupported("LDtk kept its tiles another way before 0.6", SAVE_AGAIN));
    }
    if updating.art.is_some() && !document.is_at_least(1, 5) {
        return Err(Error::unsupported("our rules need LDtk 1.5 or later", SAVE_AGAIN));
    }
    let saves_alpha = document.is_at_least(1, 4);
    let levels = load_levels(document, updating)?;

    // The same order as that of the document's worlds.
    let worlds = Vec::from_iter(root.items("worlds").into_iter().map(Node::object));
    let nodes = worlds.iter().chain([&root]).flat_map(|world| world.items("levels"));
    let levels =
        levels.iter().zip(nodes).filter_map(|(stored, node)| Some((stored.as_ref()?, node)));
    let levels = levels.map(|(stored, node)| match &stored.own_file {
        Some(file) => Ok((stored, Node::root(&file.text)?.object())),
        None => Ok((stored, node.object())),
    });
    let levels = levels.collect::<Result<Vec<_>, Error>>()?;

    let Spliced { project: mut splices, levels: with_art, drawn } = match updating.art {
        Some(art) => ours::bring(art, &root, &levels, updating)?,
        None => Spliced {
            project: Vec::new(),
            levels: vec![Vec::new(); levels.len()],
            drawn: Vec::new(),
        },
    };
    for ((stored, json), mut own) in levels.iter().zip(with_art) {
        let file = stored.own_file.as_ref().unwrap_or(&project);
        own.extend(retile(stored, json, &file.path, (saves_alpha, &drawn), updating));
        match &stored.own_file {
            Some(file) => updating.save(file, own),
            None => splices.append(&mut own),
        }
    }
    updating.save(&project, splices);
    if updating.update.is_silent() {
        let hint =
            Message::new("no layer has both rules and a tileset, so there is nothing to tile");
        updating.warn(hint.or("add them in LDtk").about(&project.path));
    }
    Ok(())
}

/// Each level in turn, or `None` for one whose own file is at fault.
fn load_levels(
    mut document: Document<'_>,
    updating: &mut Updating<'_>,
) -> Result<Vec<Option<Stored>>, Error> {
    let worlds = document.take_worlds();
    let mut referenced = Referenced { name: updating.name, files: &mut *updating.files };
    let mut definitions = Definitions::new(document, &mut referenced)?;
    updating.check_layer(definitions.layers.iter().map(|layer| &*layer.identifier))?;

    let (mut levels, mut paths) = (Vec::new(), std::collections::HashSet::new());
    for world in &worlds {
        for (json, position) in world.levels.iter().zip(positions(world)) {
            let name = match worlds.len() {
                1 => json.identifier.clone(),
                _ => format!("{}/{}", world.identifier, json.identifier),
            };
            let Some(path) = json.own_file().map(|path| path_beside(updating.name, path)) else {
                let level = definitions.level(json, &world.identifier, position)?;
                levels.push(Some(Stored { level, name, own_file: None }));
                continue;
            };
            if path == updating.name || !paths.insert(path.clone()) {
                let cause = format!("level {} shares the file {path:?}", quote(&name));
                return Err(Error::malformed(cause, "give it an `externalRelPath` of its own"));
            }
            let stored = updating.open(&path).and_then(|file| {
                let level = definitions.level(&parse(&file.text)?, &world.identifier, position)?;
                Ok(Stored { level, name, own_file: Some(file) })
            });
            levels.push(updating.unless_failed(&path, stored)?);
        }
    }
    definitions.warnings.values().iter().for_each(|warning| updating.warn(warning.clone()));
    Ok(levels)
}

/// The splices that give each of a level's layers the tiles of its rules. Those whose
/// `uid`s are `drawn` have had theirs from our art.
fn retile(
    stored: &Stored,
    json: &Object<'_>,
    file: &str,
    (saves_alpha, drawn): (bool, &[i64]),
    updating: &mut Updating<'_>,
) -> Vec<Splice> {
    let instances = Vec::from_iter(json.items("layerInstances").into_iter().map(Node::object));
    let mut splices = Vec::new();
    for layer in stored.level.layers().iter().filter(|layer| layer.has_rules()) {
        if !updating.is_chosen(layer.name()) || drawn.contains(&layer.def.uid) {
            continue;
        }
        let name = format!("{}/{}", stored.name, layer.name());
        let is_it = |instance: &&Object<'_>| instance.read("layerDefUid") == Some(layer.def.uid);
        let Some(instance) = instances.iter().find(is_it) else {
            let cause = "it is not in the level's `layerInstances`, so it gets no tiles";
            let place = format!("{file}, layer {}", quote(&name));
            updating.warn(Message::new(cause).or(SAVE_AGAIN).about(place));
            continue;
        };
        let (saved, mut wanted) = (SavedList::new(instance), Vec::new());
        layer.tiles(|tile| wanted.push(Saved::of(tile, layer.size().0)));
        let (cells, splice) = saved.mend((layer.size().0, layer.cell_size()), &wanted, saves_alpha);
        updating.report(file, &name, cells);
        splices.extend(splice);
    }
    splices
}
