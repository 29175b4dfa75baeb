//! Which layers and levels of a project are read.

use super::document::{LayerDefinition, Level, World};
use crate::{
    Error,
    cells::resolver::Resolver,
    error::{Part, list, quote},
};

/// The IntGrid layers, lowest first.
pub(super) fn choose_layers<'d>(
    all: &'d [LayerDefinition],
    name: Option<&str>,
) -> Result<Vec<&'d LayerDefinition>, Error> {
    let grids = || all.iter().rev().filter(|layer| layer.kind == "IntGrid");
    let choice =
        |cause: &str| Error::choice(cause, Part::Layer, grids().map(|layer| &*layer.identifier));
    let chosen: Vec<_> =
        grids().filter(|layer| name.is_none_or(|n| layer.identifier == n)).collect();
    match (&chosen[..], name) {
        ([first, rest @ ..], _) if rest.iter().any(|layer| layer.grid_size != first.grid_size) => {
            Err(choice("the IntGrid layers have cells of different sizes"))
        }
        ([_, ..], _) => Ok(chosen),
        ([], Some(name)) if grids().next().is_some() => {
            Err(choice(&format!("no IntGrid layer is called {}", quote(name))))
        }
        ([], _) => {
            Err(Error::unsupported("the project has no IntGrid layer", "add one, and paint on it"))
        }
    }
}

/// One level, or all those that lie at one depth of a world.
pub(super) fn choose_levels<'d, 'a>(
    worlds: &'d [World<'a>],
    name: Option<&str>,
    resolver: &mut Resolver<'_>,
) -> Result<(&'d World<'a>, Vec<&'d Level<'a>>), Error> {
    let choice = |cause: &str, among: &[World<'_>]| {
        let whole = among.iter().filter(|world| among.len() > 1 && world.is_spatial());
        let levels = among.iter().flat_map(|world| &world.levels).map(|level| &*level.identifier);
        Error::choice(cause, Part::Level, whole.map(|world| &*world.identifier).chain(levels))
    };
    let world = match (name, worlds) {
        (_, []) => return Err(Error::malformed("the project has no levels", "add one")),
        (None, [world]) => world,
        (None, _) => return Err(choice("the project has several worlds", worlds)),
        (Some(name), _) => {
            for world in worlds {
                let own =
                    name.strip_prefix(&world.identifier).and_then(|rest| rest.strip_prefix('/'));
                if let Some(level) =
                    world.levels.iter().find(|l| l.identifier == own.unwrap_or(name))
                {
                    return Ok((world, vec![level]));
                }
            }
            let missing =
                || choice(&format!("no level or world is called {}", quote(name)), worlds);
            worlds.iter().find(|world| world.identifier == name).ok_or_else(missing)?
        }
    };
    if !world.is_spatial() && world.levels.len() > 1 {
        return Err(choice(
            "the levels are a sequence, not one place",
            std::slice::from_ref(world),
        ));
    }
    let depth = world.levels.iter().map(|level| level.world_depth).min_by_key(|d| d.unsigned_abs());
    let (levels, others): (Vec<_>, Vec<_>) =
        world.levels.iter().partition(|level| Some(level.world_depth) == depth);
    if !others.is_empty() {
        let names = list(others.iter().map(|level| &*level.identifier));
        resolver.note(format!("levels at other depths are left out: {names}"));
    }
    Ok((world, levels))
}
