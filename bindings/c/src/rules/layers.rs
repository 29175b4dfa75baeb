//! Giving a terrain rules, and the other layers that those read.

use std::{ffi::c_char, ptr};

use super::TwProject;
use crate::{
    TW_ERROR_ARGUMENT, TwRect, TwStatus, TwTerrain,
    arguments::{required, text, with},
    edit::edit,
    status::{Failure, Result},
    terrain::Kind,
};

/// Gives a map or a world of the project's materials the rules for a layer of this name and those
/// that name no layer, in place of any that it had. It takes the project's cell size, unless it has
/// one. It is a setting, and reports no changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_terrain_set_rules(
    terrain: Option<&mut TwTerrain>,
    project: Option<&TwProject>,
    layer: *const c_char,
) -> TwStatus {
    with(terrain, |TwTerrain { kind, decor, drawing, last_edit, .. }| {
        // SAFETY: the header asks for text that ends in a NUL.
        let (project, layer) = (required(project, "project")?, unsafe { text(layer, "layer") }?);
        let rules = project.loaded.level().rules(layer)?.ok_or_else(|| {
            Failure::new(TW_ERROR_ARGUMENT, format!("the project has no rules for {layer:?}"))
        })?;
        match kind {
            Kind::Map(_) => kind.rebuild_map(&|map| Ok(map.with_rules(rules.clone())?)),
            Kind::World(_) => kind.rebuild_world(&|world| Ok(world.with_rules(rules.clone())?)),
        }?;
        decor.adopt(project, Some(&rules));
        drawing.projection.get_or_insert(project.loaded.art().projection());
        // The last edit's decals are those of other rules.
        last_edit.was_made = false;
        Ok(())
    })
}

/// The name of another layer that a terrain's rules read, counting from 0, or NULL past the last.
/// It lasts until the terrain is freed or given other rules.
#[unsafe(no_mangle)]
pub extern "C" fn tw_terrain_other_layer(
    terrain: Option<&TwTerrain>,
    index: usize,
) -> *const c_char {
    terrain.map_or(ptr::null(), |terrain| terrain.decor.other_layers.get(index))
}

/// Gives a terrain a copy of another layer that its rules read, which until then counts as empty.
/// Both must be maps of one size, or worlds with one chunk size. `tw_project_map` does this itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_terrain_set_other_layer(
    terrain: *mut TwTerrain,
    name: *const c_char,
    other: *const TwTerrain,
) -> TwStatus {
    // SAFETY: the header asks for valid handles.
    let (terrain, other) = unsafe { apart(terrain, other) };
    with(terrain, |TwTerrain { kind, .. }| {
        // SAFETY: the header asks for text that ends in a NUL.
        let name = unsafe { text(name, "name") }?;
        // A builder method consumes the terrain even when it fails, so it is given a copy.
        *kind = match (&*kind, other?) {
            (Kind::Map(it), Kind::Map(other)) => {
                Kind::Map(it.clone().with_other_layer(name, other)?)
            }
            (Kind::World(it), Kind::World(other)) => {
                Kind::World(it.clone().with_other_layer(name, other)?)
            }
            _ => return Err(unlike()),
        };
        Ok(())
    })
}

/// Brings the copy of another layer up to date after `area` of it has changed. This is an edit,
/// and lists what that does to this terrain.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_terrain_follow(
    terrain: *mut TwTerrain,
    name: *const c_char,
    other: *const TwTerrain,
    area: TwRect,
) -> TwStatus {
    // SAFETY: the header asks for valid handles.
    let (terrain, other) = unsafe { apart(terrain, other) };
    edit(terrain, |kind| {
        // SAFETY: the header asks for text that ends in a NUL.
        let name = unsafe { text(name, "name") }?;
        match (kind, other?) {
            (Kind::Map(it), Kind::Map(other)) => Ok(it.follow(name, other, area.into())?),
            (Kind::World(it), Kind::World(other)) => Ok(it.follow(name, other, area.into())?),
            _ => Err(unlike()),
        }
    })
}

/// One terrain to change and another to read, which is refused if it is the same.
///
/// # Safety
///
/// Each must be null or a live handle, which nothing else changes while the results live.
unsafe fn apart<'a>(
    terrain: *mut TwTerrain,
    other: *const TwTerrain,
) -> (Option<&'a mut TwTerrain>, Result<&'a Kind>) {
    let other = match ptr::eq(terrain, other) {
        true => Err(Failure::new(TW_ERROR_ARGUMENT, "`other` is the terrain itself")),
        // SAFETY: the caller vouches for it.
        false => required(unsafe { other.as_ref() }, "other").map(|other| &other.kind),
    };
    // SAFETY: the caller vouches for it, and `other` does not refer to it.
    (unsafe { terrain.as_mut() }, other)
}

fn unlike() -> Failure {
    Failure::new(TW_ERROR_ARGUMENT, "a map can read only maps, and a world only worlds")
}
