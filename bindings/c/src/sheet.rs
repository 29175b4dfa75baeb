//! The artist's pixels, and how to read them.

use std::{
    ffi::c_char,
    mem::{self, MaybeUninit},
};

use tilewright::{GridKind, Tiling};
use tilewright_art::{Donor, Image, Layout, Sheet, SheetOptions, Source};

use crate::{
    TwGrid, TwStatus,
    arguments::{choice, create, input, text, with},
    status::Result,
    types,
};

/// How the tile that holds the four inner corners is drawn: a `TW_DONOR_` constant.
pub type TwDonor = u32;
/// A whole tile with four notches. Its quarters replace the base tile's, clear pixels too.
pub const TW_DONOR_REPLACE: TwDonor = 0;
/// A clear tile that holds only the four pieces, which are drawn over the base tile.
pub const TW_DONOR_OVERLAY: TwDonor = 1;

/// An artist's sheet and how to read it. The settings are checked together when it is baked.
#[derive(Debug)]
pub struct TwSheet {
    source: Source,
    grid: GridKind,
    options: SheetOptions,
}

impl TwSheet {
    /// With no layout given, it is taken to be the usual one for `tiling`. The `grid` of
    /// some materials wins over its own.
    pub(crate) fn read(&self, grid: Option<GridKind>, tiling: Tiling) -> Result<Sheet> {
        let grid = grid.unwrap_or(self.grid);
        let tiling = grid.tiling(tiling);
        let usual = Layout::for_grid(grid).find(|layout| layout.tiling() == tiling);
        let layout = self.options.get_layout().or(usual).cloned().unwrap_or_default();
        Ok(Sheet::bake(&self.source, &self.options.clone().grid(grid).layout(layout))?)
    }

    fn set(&mut self, change: impl FnOnce(SheetOptions) -> SheetOptions) -> Result {
        self.options = change(mem::take(&mut self.options));
        Ok(())
    }
}

/// Makes a sheet from a copy of `width * height` pixels of four bytes each: red, green, blue and
/// straight alpha. Until it is told otherwise, it is "binary16" and fills the picture.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_sheet_new(
    rgba: *const u8,
    rgba_len: usize,
    width: u32,
    height: u32,
    out: Option<&mut MaybeUninit<*mut TwSheet>>,
) -> TwStatus {
    create(out, || {
        let needed = (u64::from(width) * u64::from(height)).saturating_mul(4);
        // SAFETY: the header asks for a buffer of the length given.
        let rgba = unsafe { input(rgba, rgba_len, needed, "rgba") }?;
        let mut image = Image::new(width, height)?;
        image.pixels_mut().as_flattened_mut().copy_from_slice(rgba);
        Ok(TwSheet {
            source: image.into(),
            grid: GridKind::Square,
            options: SheetOptions::default(),
        })
    })
}

/// Frees a sheet. What was baked from it lives on.
#[unsafe(no_mangle)]
pub extern "C" fn tw_sheet_free(sheet: Option<Box<TwSheet>>) {
    drop(sheet);
}

/// Sets the order of the tiles: a name from `tw_layout_name`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_sheet_set_layout(
    sheet: Option<&mut TwSheet>,
    layout: *const c_char,
) -> TwStatus {
    with(sheet, |sheet| {
        // SAFETY: the header asks for text that ends in a NUL.
        let layout = Layout::named(unsafe { text(layout, "layout") }?)?;
        sheet.set(|options| options.layout(layout))
    })
}

/// Sets the size of a tile, in pixels.
#[unsafe(no_mangle)]
pub extern "C" fn tw_sheet_set_tile(
    sheet: Option<&mut TwSheet>,
    width: u32,
    height: u32,
) -> TwStatus {
    with(sheet, |sheet| sheet.set(|options| options.tile(width, height)))
}

/// Says which grid the tiles are drawn for, to `tw_sheet_bake`. An atlas takes its materials' grid.
#[unsafe(no_mangle)]
pub extern "C" fn tw_sheet_set_grid(sheet: Option<&mut TwSheet>, grid: TwGrid) -> TwStatus {
    with(sheet, |sheet| types::grid(grid).map(|grid| sheet.grid = grid))
}

/// Sets the size of a cell's box, for tiles that are larger. A tile's bottom left goes on the box's.
#[unsafe(no_mangle)]
pub extern "C" fn tw_sheet_set_cell(
    sheet: Option<&mut TwSheet>,
    width: u32,
    height: u32,
) -> TwStatus {
    with(sheet, |sheet| sheet.set(|options| options.cell(width, height)))
}

/// Moves each tile right and down on its cell, in pixels.
#[unsafe(no_mangle)]
pub extern "C" fn tw_sheet_set_offset(sheet: Option<&mut TwSheet>, x: i32, y: i32) -> TwStatus {
    with(sheet, |sheet| sheet.set(|options| options.offset(x, y)))
}

/// Sets where the block of tiles starts inside a larger picture, in pixels.
#[unsafe(no_mangle)]
pub extern "C" fn tw_sheet_set_at(sheet: Option<&mut TwSheet>, x: u32, y: u32) -> TwStatus {
    with(sheet, |sheet| sheet.set(|options| options.at(x, y)))
}

/// Sets the pixels between the start of the block and its first tile, both ways.
#[unsafe(no_mangle)]
pub extern "C" fn tw_sheet_set_margin(sheet: Option<&mut TwSheet>, pixels: u32) -> TwStatus {
    with(sheet, |sheet| sheet.set(|options| options.margin(pixels)))
}

/// Sets the pixels between one tile and the next.
#[unsafe(no_mangle)]
pub extern "C" fn tw_sheet_set_spacing(sheet: Option<&mut TwSheet>, pixels: u32) -> TwStatus {
    with(sheet, |sheet| sheet.set(|options| options.spacing(pixels)))
}

/// Makes each tile's NW quarter `x` by `y` pixels. The default is half, rounded down.
#[unsafe(no_mangle)]
pub extern "C" fn tw_sheet_set_cut(sheet: Option<&mut TwSheet>, x: u32, y: u32) -> TwStatus {
    with(sheet, |sheet| sheet.set(|options| options.cut(x, y)))
}

/// Says how the donor is drawn. By default that is worked out from its pixels.
#[unsafe(no_mangle)]
pub extern "C" fn tw_sheet_set_donor(sheet: Option<&mut TwSheet>, donor: TwDonor) -> TwStatus {
    with(sheet, |sheet| {
        let donor = choice(donor, &[Donor::Replace, Donor::Overlay], "TW_DONOR_")?;
        sheet.set(|options| options.donor(donor))
    })
}

/// Says how many blocks lie side by side as frames of an animation.
#[unsafe(no_mangle)]
pub extern "C" fn tw_sheet_set_frames(sheet: Option<&mut TwSheet>, count: u32) -> TwStatus {
    with(sheet, |sheet| sheet.set(|options| options.frames(count)))
}
