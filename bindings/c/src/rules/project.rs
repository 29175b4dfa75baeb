//! Loading a project file, and taking its materials, maps and pictures.

use std::{ffi::c_char, mem::MaybeUninit, ptr, sync::Arc};

use tilewright::Terrain;
use tilewright_art::PropAtlas;
use tilewright_project::{Keys, Layer, Loader, Project};

use super::{Texts, TwFiles, files::reading};
use crate::{
    TW_ERROR_ARGUMENT, TW_ERROR_FILE, TwImage, TwMaterials, TwPoint, TwStatus, TwTerrain,
    arguments::{create, required, text, with},
    status::{Failure, Result},
    terrain::Kind,
};

/// A `tilewright.toml` with all that it names: materials, art, rules and layers.
#[derive(Debug)]
pub struct TwProject {
    pub(super) loaded: Project,
    pub(super) props: Arc<PropAtlas>,
    materials: Texts,
    layers: Texts,
    warnings: Texts,
}

/// The size of a layer, and how it is shown among the others.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TwLayer {
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    /// The pixels by which to move all that it shows.
    pub offset: TwPoint,
    /// Of all that it shows, from 0, unseen, to 255, as drawn.
    pub opacity: u32,
}

impl TwProject {
    fn layer(&self, index: usize) -> Result<&Layer> {
        let layers = self.loaded.level().layers();
        layers.get(index).ok_or_else(|| no_such("layer", index, layers.len()))
    }
}

pub(super) fn no_such(what: &str, index: usize, count: usize) -> Failure {
    let message = format!("there is no {what} {index}: there are {count}, counted from 0");
    Failure::new(TW_ERROR_ARGUMENT, message)
}

impl From<tilewright_project::Error> for Failure {
    fn from(error: tilewright_project::Error) -> Self {
        let lines = [error.message().worded(&Keys)].into_iter().chain(error.excerpt());
        Self::new(TW_ERROR_FILE, Vec::from_iter(lines).join("\n").replace('\0', "\u{fffd}"))
    }
}

/// Loads the project file at `path` and the files that it names: from `files`, or if that is NULL
/// from the disk.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_project_load(
    path: *const c_char,
    files: Option<&mut TwFiles>,
    out: Option<&mut MaybeUninit<*mut TwProject>>,
) -> TwStatus {
    create(out, || {
        // SAFETY: the header asks for text that ends in a NUL.
        let loader = Loader::new().project(unsafe { text(path, "path") }?);
        let loaded = reading(files, |files| loader.load(files))?;
        let level = loaded.level();
        Ok(TwProject {
            props: loaded.art().prop_atlas()?.into(),
            materials: Texts::new(level.materials().iter().map(|(_, material)| &material.name)),
            layers: Texts::new(level.layers().iter().map(Layer::name)),
            warnings: Texts::new(level.warning_messages().iter().map(|it| it.worded(&Keys))),
            loaded,
        })
    })
}

/// Frees a project, and the names that it gave. What was made from it lives on.
#[unsafe(no_mangle)]
pub extern "C" fn tw_project_free(project: Option<Box<TwProject>>) {
    drop(project);
}

/// Something doubtful that was found while loading, counting from 0, or NULL past the last.
#[unsafe(no_mangle)]
pub extern "C" fn tw_project_warning(project: Option<&TwProject>, index: usize) -> *const c_char {
    project.map_or(ptr::null(), |project| project.warnings.get(index))
}

/// Gives the width and the height of a tile, in pixels. It may be larger than a cell: see
/// `tw_atlas_geometry`.
#[unsafe(no_mangle)]
pub extern "C" fn tw_project_tile_size(
    project: Option<&TwProject>,
    out: Option<&mut MaybeUninit<TwPoint>>,
) -> TwStatus {
    with(project, |project| {
        let (width, height) = project.loaded.art().tile_size();
        required(out, "out")?.write(TwPoint { x: width as i32, y: height as i32 });
        Ok(())
    })
}

/// Copies its materials, for maps and worlds of your own. Ids count from 1 in the file's order.
#[unsafe(no_mangle)]
pub extern "C" fn tw_project_materials(
    project: Option<&TwProject>,
    out: Option<&mut MaybeUninit<*mut TwMaterials>>,
) -> TwStatus {
    create(out, || Ok(required(project, "project")?.loaded.level().materials().into()))
}

/// The name of the material with this id, or NULL if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn tw_project_material_name(project: Option<&TwProject>, id: u8) -> *const c_char {
    project.map_or(ptr::null(), |project| project.materials.get(usize::from(id).wrapping_sub(1)))
}

/// The name of a layer, counting from 0 at the back, or NULL past the last.
#[unsafe(no_mangle)]
pub extern "C" fn tw_project_layer_name(
    project: Option<&TwProject>,
    index: usize,
) -> *const c_char {
    project.map_or(ptr::null(), |project| project.layers.get(index))
}

/// Describes a layer.
#[unsafe(no_mangle)]
pub extern "C" fn tw_project_layer(
    project: Option<&TwProject>,
    index: usize,
    out: Option<&mut MaybeUninit<TwLayer>>,
) -> TwStatus {
    with(project, |project| {
        let map = project.layer(index)?.map();
        let (bounds, style) = (map.bounds(), map.style());
        let (offset, opacity) = (style.offset.into(), style.opacity.into());
        let layer = TwLayer { width: bounds.width, height: bounds.height, offset, opacity };
        required(out, "out")?.write(layer);
        Ok(())
    })
}

/// Makes a map of a layer, with its cells, edges, seed, rules and cell size.
#[unsafe(no_mangle)]
pub extern "C" fn tw_project_map(
    project: Option<&TwProject>,
    index: usize,
    out: Option<&mut MaybeUninit<*mut TwTerrain>>,
) -> TwStatus {
    create(out, || {
        let project = required(project, "project")?;
        let mut map = TwTerrain::new(Kind::Map(project.layer(index)?.map().clone()));
        map.drawing.projection = Some(project.loaded.art().projection());
        map.decor.adopt(project, map.kind.rules());
        Ok(map)
    })
}

/// Bakes the atlas that sprites and indices refer to, as `tw_atlas_bake` does.
#[unsafe(no_mangle)]
pub extern "C" fn tw_project_atlas(
    project: Option<&TwProject>,
    columns: u32,
    extrude: u32,
    out: Option<&mut MaybeUninit<*mut TwImage>>,
) -> TwStatus {
    create(out, || TwImage::atlas(required(project, "project")?.loaded.art(), columns, extrude))
}

/// Copies the picture that decals refer to: every frame of every prop, extruded by a pixel.
#[unsafe(no_mangle)]
pub extern "C" fn tw_project_props(
    project: Option<&TwProject>,
    out: Option<&mut MaybeUninit<*mut TwImage>>,
) -> TwStatus {
    create(out, || Ok(required(project, "project")?.props.image().clone().into()))
}
