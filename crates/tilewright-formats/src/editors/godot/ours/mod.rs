//! Brings our art into someone's scene.
//!
//! A layer has one tile set, so our tiles become more sources of that, and their pictures go beside
//! its file. The layer gets each cell's top tile, and nodes of ours below it get the rest. An
//! export's planes are redrawn as they stand.

mod draft;
mod nodes;
mod props;
mod sources;
mod stacks;

use std::collections::BTreeSet;

use tilewright::advice::Message;

use self::{
    draft::{Draft, relative},
    nodes::Writer,
    stacks::{Stack, terrains_of},
};
use super::{OUR_FOLDER, project::Project, scene::Scene, tile_set::TileSet};
use crate::{
    Error,
    editors::{
        OurArt,
        our_art::{Added, Bringer, Needs, Shelf, Sketch},
        updating::{Original, Updating},
    },
    error::quote,
    export::Target,
    path_beside,
};

pub(super) const BRINGER: Bringer = Bringer { survey, bring };

fn read(updating: &mut Updating<'_>) -> Result<(Original, Scene), Error> {
    let original = updating.open(updating.name)?;
    let path = &original.path;
    let scene = Scene::read(&mut Project::new(path, updating.files), &original.text, path)?;
    let paths = Vec::from_iter(scene.layers.iter().map(|layer| layer.path.join("/")));
    updating.check_layer(paths.iter().map(String::as_str))?;
    Ok((original, scene))
}

fn shelf_of(set: &TileSet) -> Shelf {
    let file = &set.home.0;
    let folder = path_beside(file, &format!("{OUR_FOLDER}/"));
    Shelf {
        target: Target::Godot4,
        folder,
        exported: set.may_be_exported().then(|| file.to_string()),
    }
}

fn survey(updating: &mut Updating<'_>) -> Result<Needs, Error> {
    let ((original, scene), mut needs) = (read(updating)?, Needs::default());
    let stacks = Stack::all(&scene, &Draft::new(&original)?, updating)?;
    // A layer with terrains says most of what the art is for.
    let telling = stacks.iter().find(|stack| !terrains_of([*stack]).is_empty());
    needs.grid = telling.or(stacks.first()).map(|stack| stack.set.lattice.grid);
    needs.terrains = terrains_of(&stacks);
    for stack in &stacks {
        needs.terrains.extend(shelf_of(stack.set).material_names(updating)?);
    }
    Ok(needs)
}

fn bring(art: &OurArt<'_>, updating: &mut Updating<'_>) -> Result<(), Error> {
    let (original, scene) = read(updating)?;
    let mut draft = Draft::new(&original)?;
    let mut stacks = Stack::all(&scene, &draft, updating)?;
    let (terrains, first) = (terrains_of(&stacks), stacks.first().map(|stack| stack.set));
    stacks.retain_mut(|stack| stack.paint(art));
    for stack in &stacks {
        let fit = art.check_fit(stack.set.lattice.grid, stack.set.cell);
        fit.map_err(|error| stack.layers[0].locate(error))?;
        if art.exporter.art.tile_size() != stack.set.cell && !stack.layers[0].look.is_y_sorted {
            let cause = "the art is larger than its cells, so a tile behind may cover one in front";
            let about =
                format!("{}, layer {}", original.path, quote(&scene.short_name(stack.layers[0])));
            updating.warn(Message::new(cause).or("turn on the layer's Y sort").about(about));
        }
    }
    let mut sets = Vec::from_iter(stacks.iter().map(|stack| stack.set));
    if let Some(set) = first.filter(|_| stacks.is_empty()) {
        if terrains.is_empty() {
            art.check_fit(set.lattice.grid, set.cell)?;
            sets.push(set);
        }
        updating.warn(art.hint(&terrains, &set.home.0).about(&original.path));
    }
    sets.sort_by_key(|set| set.home.clone());
    sets.dedup_by_key(|set| set.home.clone());

    let others = BTreeSet::from_iter(sets.iter().map(|set| &*set.home.0));
    let others = others.into_iter().filter(|path| *path != original.path);
    let others = others.map(|path| updating.open(path)).collect::<Result<Vec<_>, _>>()?;
    let mut drafts = others.iter().map(Draft::new).collect::<Result<Vec<_>, _>>()?;
    let sketch = sketch(&stacks, updating);
    for set in sets {
        let shelf = shelf_of(set);
        art.redraw(&shelf, &[&sketch], updating, &mut |redrawing, updating| {
            let home = drafts.iter_mut().find(|it| it.path() == &*set.home.0).unwrap_or(&mut draft);
            let sources = sources::numbers(set, home, &shelf, &redrawing, updating)?;
            let pictures = match &redrawing.tile_set {
                Some(_) => shelf.folder.clone(),
                None => path_beside(&set.home.0, ""),
            };
            let props = path_beside(&original.path, &format!("{OUR_FOLDER}/props"));
            let folder = path_beside(&relative(&props, &(pictures + "atlas"), updating.files), "");
            let Some((solved, layers)) = redrawing.levels.first() else { return Ok(()) };
            let all = stacks.iter().zip(layers).zip(&solved.layers);
            for ((stack, redrawn), layer) in all.filter(|it| it.0.0.set.home == set.home) {
                let is_dual =
                    |&id: &u8| art.materials().get(id).is_some_and(|it| it.tiling.is_dual());
                let has_dual = layer.planes.iter().flat_map(|plane| &plane.members).any(is_dual);
                if has_dual && stack.plane.is_some() && redrawing.tile_set.is_some() {
                    let cause = "its dual grid was exported with other art";
                    let error = Error::unsupported(cause, "export the tile set again");
                    return Err(stack.layers[0].locate(error));
                }
                let props = &|added: Option<&Added>| {
                    let decals = added.and_then(|it| it.props).map(|at| &layer.decals[at]);
                    let ([x, y], first) = (set.corner(redrawn.first_cell), redrawn.first_pixel);
                    props::scene(solved, decals, [x - first.0 as f64, y - first.1 as f64], &folder)
                };
                let (scene, draft, geometry) = (&scene, &mut draft, redrawing.atlas.geometry);
                Writer {
                    art,
                    scene,
                    geometry,
                    props,
                    stack,
                    redrawn,
                    sources: &sources,
                    draft,
                    updating,
                }
                .write()?;
            }
            Ok(())
        })?;
    }
    drafts.into_iter().chain([draft]).for_each(|draft| draft.save(updating));
    Ok(())
}

/// A scene has no bounds, unless it is an export of a map.
fn sketch(stacks: &[Stack<'_>], updating: &Updating<'_>) -> Sketch {
    let exported = stacks.iter().find_map(|stack| Some((stack, stack.plane.as_ref()?)));
    let shift = exported.map_or((0, 0), |(stack, plane)| {
        let zero = stack.set.lattice.to_ours((0, 0));
        (plane.origin.0 - zero.0, plane.origin.1 - zero.1)
    });
    let area = exported
        .and_then(|_| crate::cells::canvas::bounds(stacks.iter().flat_map(Stack::extent)).ok());
    let layers = stacks.iter().map(|stack| stack.painted(updating.mending.edges));
    Sketch { area, shift, layers: layers.collect() }
}
