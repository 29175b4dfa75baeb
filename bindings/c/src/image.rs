//! Baking sheets into pictures that an engine can load as textures.

use std::{ffi::c_char, mem::MaybeUninit, ptr};

use tilewright::{GridKind, Material, Materials, Projection, Tiling, Variant};
use tilewright_art::{Art, Image, Layout, Sheet};

use crate::{
    TW_ERROR_ARGUMENT, TW_ERROR_SHEET, TwMaterials, TwPoint, TwRect, TwSheet, TwStatus,
    arguments::{create, input, required, text, with},
    status::{Failure, Result},
};

/// A baked picture.
#[derive(Debug)]
pub struct TwImage {
    image: Image,
    /// If it is an atlas.
    tiles: Option<Tiles>,
}

/// What is known of the tiles of an atlas.
#[derive(Debug)]
pub(crate) struct Tiles {
    /// Whether each hides what lies behind it.
    pub(crate) opaque: Vec<bool>,
    pub(crate) projection: Projection,
    #[cfg(feature = "rules")]
    columns: u32,
    #[cfg(feature = "rules")]
    extrude: u32,
}

/// How the tiles of an atlas lie on their cells.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TwGeometry {
    /// The width and height of a cell's box, in pixels.
    pub cell: TwPoint,
    /// The pixels that a tile covers, from the top left of that box. Tall art reaches out of it.
    pub tile: TwRect,
}

#[cfg(feature = "rules")]
impl Tiles {
    pub(crate) fn source(&self, index: u32) -> tilewright::Rect {
        let (width, height) = self.projection.art_size();
        let start = |at: u32, side: u32| (self.extrude + at * (side + 2 * self.extrude)) as i32;
        let (x, y) = (start(index % self.columns, width), start(index / self.columns, height));
        tilewright::Rect::new(x, y, width, height)
    }
}

impl TwImage {
    pub(crate) fn atlas(art: &Art, columns: u32, extrude: u32) -> Result<Self> {
        let tiles = Tiles {
            opaque: art.opaque().collect(),
            projection: art.projection(),
            #[cfg(feature = "rules")]
            columns,
            #[cfg(feature = "rules")]
            extrude,
        };
        Ok(Self { image: art.atlas(columns, extrude)?, tiles: Some(tiles) })
    }

    pub(crate) fn tiles_of(&self, materials: &Materials) -> Result<&Tiles> {
        let tiles =
            self.tiles.as_ref().filter(|it| it.opaque.len() == materials.atlas_len() as usize);
        tiles.ok_or_else(|| Failure::new(TW_ERROR_ARGUMENT, "this is not the materials' atlas"))
    }
}

impl From<Image> for TwImage {
    fn from(image: Image) -> Self {
        Self { image, tiles: None }
    }
}

/// Bakes a sheet into another layout, with any frames side by side. Any layout of 47 tiles holds
/// it exactly. Each tile's border is repeated `extrude` pixels outwards, so that filtering shows
/// no seams: the picture has a margin of `extrude`, and a spacing of twice that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_sheet_bake(
    sheet: Option<&TwSheet>,
    layout: *const c_char,
    extrude: u32,
    out: Option<&mut MaybeUninit<*mut TwImage>>,
) -> TwStatus {
    create(out, || {
        // SAFETY: the header asks for text that ends in a NUL.
        let layout = Layout::named(unsafe { text(layout, "layout") }?)?;
        let sheet = required(sheet, "sheet")?.read(None, Tiling::Blob)?;
        Ok(sheet.convert(&layout, extrude)?.image.into())
    })
}

/// Bakes the atlas that sprites and indices refer to, `columns` tiles wide and extruded as by
/// `tw_sheet_bake`. `sheets` holds, for each material in turn, its main sheet and then one for
/// each variant. A sheet has its material's number of frames, or one. With no layout set it is
/// "binary16", "dual-grid" or "single", as its material needs; a fill-only variant is "single".
/// On hexes the first two are "hex-island" and "hex-dual".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_atlas_bake(
    materials: Option<&TwMaterials>,
    sheets: *const Option<&TwSheet>,
    count: usize,
    columns: u32,
    extrude: u32,
    out: Option<&mut MaybeUninit<*mut TwImage>>,
) -> TwStatus {
    create(out, || {
        let materials = required(materials, "materials")?.checked()?;
        // SAFETY: the header asks for a buffer of the length given, of handles or nulls.
        let mut sheets = unsafe { input(sheets, count, count as u64, "sheets") }?.iter();
        let needed: usize = materials.iter().map(|(_, material)| material.variants.len()).sum();
        if count != needed {
            let message = format!("the materials and variants need {needed} sheets, not {count}");
            return Err(Failure::new(TW_ERROR_ARGUMENT, message));
        }

        let mut read = Vec::new();
        for (_, material) in materials.iter() {
            let variants = material.variants.iter().zip(&mut sheets).enumerate();
            let variants = variants.map(|(number, (&variant, &sheet))| {
                read_variant(materials.grid(), material, variant, sheet).map_err(|failure| {
                    failure.about(&format!("sheet {number} of \"{}\"", material.name))
                })
            });
            read.push(variants.collect::<Result<Vec<_>>>()?);
        }
        let art = Art::new(materials.clone(), |id, variant, frame| {
            let frames = read[usize::from(id) - 1][variant].frames();
            frames.get(frame).or(frames.first()).cloned()
        })?;
        TwImage::atlas(&art, columns, extrude)
    })
}

fn read_variant(
    grid: GridKind,
    material: &Material,
    variant: Variant,
    sheet: Option<&TwSheet>,
) -> Result<Sheet> {
    let tiling = if variant.fill_only { Tiling::Single } else { material.tiling };
    let sheet = required(sheet, "sheet")?.read(Some(grid), tiling)?;
    let (found, wanted) = (sheet.frames().len(), material.frame_count());
    let problem = if sheet.layout().tiling() != tiling {
        format!("the layout `{}` is not of the tiling needed", sheet.layout())
    } else if found != wanted && found != 1 {
        format!("it has {found} frames, but the material has {wanted}")
    } else {
        return Ok(sheet);
    };
    Err(Failure::new(TW_ERROR_SHEET, problem))
}

/// Says how the tiles of an atlas lie on their cells.
#[unsafe(no_mangle)]
pub extern "C" fn tw_atlas_geometry(
    atlas: Option<&TwImage>,
    out: Option<&mut MaybeUninit<TwGeometry>>,
) -> TwStatus {
    with(atlas, |atlas| {
        let no_atlas = || Failure::new(TW_ERROR_ARGUMENT, "this picture is no atlas");
        let projection = atlas.tiles.as_ref().ok_or_else(no_atlas)?.projection;
        let (cell, (width, height)) = (projection.cell_size(), projection.art_size());
        let (cell, (x, y)) =
            (TwPoint { x: cell.0 as i32, y: cell.1 as i32 }, projection.art_offset());
        let tile = TwRect { x, y: y + cell.y - height as i32, width, height };
        required(out, "out")?.write(TwGeometry { cell, tile });
        Ok(())
    })
}

/// Frees a picture.
#[unsafe(no_mangle)]
pub extern "C" fn tw_image_free(image: Option<Box<TwImage>>) {
    drop(image);
}

/// The width in pixels, or 0 for NULL.
#[unsafe(no_mangle)]
pub extern "C" fn tw_image_width(image: Option<&TwImage>) -> u32 {
    image.map_or(0, |it| it.image.width())
}

/// The height in pixels, or 0 for NULL.
#[unsafe(no_mangle)]
pub extern "C" fn tw_image_height(image: Option<&TwImage>) -> u32 {
    image.map_or(0, |it| it.image.height())
}

/// The pixels as RGBA, row by row with no padding, or NULL for NULL. They last as long as `image`.
#[unsafe(no_mangle)]
pub extern "C" fn tw_image_pixels(image: Option<&TwImage>) -> *const u8 {
    image.map_or(ptr::null(), |it| it.image.as_bytes().as_ptr())
}
