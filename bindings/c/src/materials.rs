//! Describing materials, a call at a time.

use std::{ffi::c_char, mem::MaybeUninit, sync::OnceLock};

use tilewright::{GridKind, Material, Materials, Variant};

use crate::{
    TW_ERROR_MATERIAL, TW_ERROR_TOO_LARGE, TwGrid, TwStatus, TwTiling,
    arguments::{create, required, text, with},
    status::{Failure, Result},
    types,
};

/// A list of up to 255 materials. It is checked as a whole when something uses it, so one may name
/// another that is added later. Whatever uses it takes a copy.
#[derive(Debug, Default)]
pub struct TwMaterials {
    grid: GridKind,
    list: Vec<Material>,
    checked: OnceLock<std::result::Result<Materials, tilewright::Error>>,
}

impl TwMaterials {
    pub(crate) fn checked(&self) -> Result<&Materials> {
        let checked =
            self.checked.get_or_init(|| Materials::on_grid(self.grid, self.list.iter().cloned()));
        checked.as_ref().map_err(|error| error.clone().into())
    }

    fn list_mut(&mut self) -> &mut Vec<Material> {
        self.checked.take();
        &mut self.list
    }
}

impl From<&Materials> for TwMaterials {
    fn from(materials: &Materials) -> Self {
        let list = materials.iter().map(|(_, material)| material.clone()).collect();
        Self { grid: materials.grid(), list, checked: Ok(materials.clone()).into() }
    }
}

/// Runs the body of a function that changes one material.
fn change(
    materials: Option<&mut TwMaterials>,
    id: u8,
    body: impl FnOnce(&mut Material) -> Result,
) -> TwStatus {
    with(materials, |materials| {
        let list = materials.list_mut();
        let at = slot(id, list.len())?;
        body(&mut list[at])
    })
}

/// Where material `id` lies in a list of `count`.
pub(crate) fn slot(id: u8, count: usize) -> Result<usize> {
    usize::from(id).checked_sub(1).filter(|&at| at < count).ok_or_else(|| {
        Failure::new(TW_ERROR_MATERIAL, format!("there is no material {id}: the last is {count}"))
    })
}

/// Makes an empty list, for a square grid.
#[unsafe(no_mangle)]
pub extern "C" fn tw_materials_new(out: Option<&mut MaybeUninit<*mut TwMaterials>>) -> TwStatus {
    create(out, || Ok(TwMaterials::default()))
}

/// Makes an empty list for any grid. Maps, worlds, solvers and atlases take their grid from it.
#[unsafe(no_mangle)]
pub extern "C" fn tw_materials_on_grid(
    grid: TwGrid,
    out: Option<&mut MaybeUninit<*mut TwMaterials>>,
) -> TwStatus {
    create(out, || Ok(TwMaterials { grid: types::grid(grid)?, ..TwMaterials::default() }))
}

/// The grid of a list, or `TW_GRID_SQUARE` for NULL.
#[unsafe(no_mangle)]
pub extern "C" fn tw_materials_grid(materials: Option<&TwMaterials>) -> TwGrid {
    types::grid_constant(materials.map(|it| it.grid).unwrap_or_default())
}

/// Frees a list. What was made from it lives on.
#[unsafe(no_mangle)]
pub extern "C" fn tw_materials_free(materials: Option<Box<TwMaterials>>) {
    drop(materials);
}

/// Adds a still, walkable 47-tile material that joins only itself. Ids count from 1 in the order
/// added; `id` may be NULL. Variants are keyed by the name, so renaming deals them anew.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_materials_add(
    materials: Option<&mut TwMaterials>,
    name: *const c_char,
    id: Option<&mut MaybeUninit<u8>>,
) -> TwStatus {
    with(materials, |materials| {
        // SAFETY: the header asks for text that ends in a NUL.
        let name = unsafe { text(name, "name") }?;
        let next = u8::try_from(materials.list.len() + 1)
            .map_err(|_| Failure::new(TW_ERROR_TOO_LARGE, "there can be at most 255 materials"))?;
        materials.list_mut().push(Material::new(name));
        if let Some(id) = id {
            id.write(next);
        }
        Ok(())
    })
}

/// Sets how a material picks its tiles.
#[unsafe(no_mangle)]
pub extern "C" fn tw_materials_set_tiling(
    materials: Option<&mut TwMaterials>,
    id: u8,
    tiling: TwTiling,
) -> TwStatus {
    let grid = materials.as_ref().map(|it| it.grid).unwrap_or_default();
    change(materials, id, |material| types::tiling(tiling, grid).map(|it| material.tiling = it))
}

/// Sets whether a cell with this material on top is part of the outlines.
#[unsafe(no_mangle)]
pub extern "C" fn tw_materials_set_solid(
    materials: Option<&mut TwMaterials>,
    id: u8,
    solid: bool,
) -> TwStatus {
    change(materials, id, |material| {
        material.solid = solid;
        Ok(())
    })
}

/// Lays a material over the one named `beneath`, which then lies wherever it does. NULL undoes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_materials_set_over(
    materials: Option<&mut TwMaterials>,
    id: u8,
    beneath: *const c_char,
) -> TwStatus {
    change(materials, id, |material| {
        // SAFETY: the header asks for text that ends in a NUL.
        let beneath = (!beneath.is_null()).then(|| unsafe { text(beneath, "beneath") });
        material.over = beneath.transpose()?.map(String::from);
        Ok(())
    })
}

/// Lets a material run into the one named `other` without a border. This is one-way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_materials_add_connection(
    materials: Option<&mut TwMaterials>,
    id: u8,
    other: *const c_char,
) -> TwStatus {
    change(materials, id, |material| {
        // SAFETY: the header asks for text that ends in a NUL.
        material.connects.push(unsafe { text(other, "other") }?.into());
        Ok(())
    })
}

/// Sets the weight of a material's main sheet, variant 0. The default is 1.
#[unsafe(no_mangle)]
pub extern "C" fn tw_materials_set_weight(
    materials: Option<&mut TwMaterials>,
    id: u8,
    weight: u32,
) -> TwStatus {
    change(materials, id, |material| {
        material.variants[0].weight = weight;
        Ok(())
    })
}

/// Adds one of up to 255 variants: a whole sheet, or if `fill_only` one more fill tile. Each is
/// picked in proportion to its weight, from the seed and the cell's position.
#[unsafe(no_mangle)]
pub extern "C" fn tw_materials_add_variant(
    materials: Option<&mut TwMaterials>,
    id: u8,
    weight: u32,
    fill_only: bool,
) -> TwStatus {
    change(materials, id, |material| {
        let variant = if fill_only { Variant::fill } else { Variant::sheet };
        material.variants.push(variant(weight));
        Ok(())
    })
}

/// Adds one of up to 256 frames of animation, which lasts `millis`. Call it for the first too.
#[unsafe(no_mangle)]
pub extern "C" fn tw_materials_add_frame(
    materials: Option<&mut TwMaterials>,
    id: u8,
    millis: u32,
) -> TwStatus {
    change(materials, id, |material| {
        material.frames.push(millis);
        Ok(())
    })
}

/// Checks the list, and gives the number of tiles in its atlas. They are numbered by material,
/// then frame, then variant, then shape. One still material is an "ascending-8x6" sheet.
#[unsafe(no_mangle)]
pub extern "C" fn tw_materials_atlas_len(
    materials: Option<&TwMaterials>,
    out: Option<&mut MaybeUninit<u32>>,
) -> TwStatus {
    with(materials, |materials| {
        required(out, "out")?.write(materials.checked()?.atlas_len());
        Ok(())
    })
}

/// Gives the pass that draws a material. Passes are drawn in rising order from 0, and the tiles of
/// one never overlap, so an engine needs one tile layer for each.
#[unsafe(no_mangle)]
pub extern "C" fn tw_materials_pass(
    materials: Option<&TwMaterials>,
    id: u8,
    out: Option<&mut MaybeUninit<u32>>,
) -> TwStatus {
    with(materials, |materials| {
        let materials = materials.checked()?;
        slot(id, materials.count().into())?;
        let earlier = materials.passes().take_while(|members| !members.contains(&id));
        required(out, "out")?.write(earlier.count() as u32);
        Ok(())
    })
}
