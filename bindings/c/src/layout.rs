//! Tile bytes in other tools' numberings.

use std::{
    ffi::{CString, c_char},
    ptr,
    sync::LazyLock,
};

use tilewright::Tile;
use tilewright_art::Layout;

use crate::{
    TW_ERROR_ARGUMENT, TwStatus,
    arguments::{input, output, text},
    sprite::byte,
    status::{Failure, Result, guard},
};

/// The blob mask of a tile byte (N=1, NE=2, E=4 and so on clockwise), or -1 if it is no tile.
/// It is not for hexes, whose mask is 64 less than their byte.
#[unsafe(no_mangle)]
pub extern "C" fn tw_tile_mask(tile: u8) -> i32 {
    Tile::from_byte(tile).map_or(-1, |tile| tile.mask().bits().into())
}

/// The name of a built-in layout, counting from 0, or NULL past the last. It is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn tw_layout_name(index: usize) -> *const c_char {
    static NAMES: LazyLock<Vec<CString>> = LazyLock::new(|| {
        Layout::all()
            .iter()
            .chain(Layout::hexes())
            .map(|it| CString::new(it.name()).unwrap_or_default())
            .collect()
    });
    NAMES.get(index).map_or(ptr::null(), |name| name.as_ptr())
}

/// Writes where each of `count` tile bytes (or sprite shapes) lies in a sheet of this layout,
/// counted row by row, or -1 for no tile. A layout whose tiles must be spliced, such as
/// "binary16", is refused: give such a sheet to `tw_sheet_bake` first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_layout_indices(
    layout: *const c_char,
    tiles: *const u8,
    count: usize,
    indices: *mut i32,
    indices_len: usize,
) -> TwStatus {
    guard(|| {
        // SAFETY: the header asks for text that ends in a NUL.
        let places = places(&Layout::named(unsafe { text(layout, "layout") }?)?)?;
        // SAFETY: the header asks for a buffer of the length given.
        let tiles = unsafe { input(tiles, count, count as u64, "tiles") }?;
        // SAFETY: likewise.
        let indices = unsafe { output(indices, indices_len, count as u64, "indices", tiles) }?;
        for (index, &tile) in indices.iter_mut().zip(tiles) {
            *index = places[usize::from(tile)];
        }
        Ok(())
    })
}

fn places(layout: &Layout) -> Result<[i32; 256]> {
    let spliced = || {
        let message = format!(
            "a `{layout}` sheet does not hold every tile whole; bake it into a layout that does, \
             such as `ascending-8x6`"
        );
        Failure::new(TW_ERROR_ARGUMENT, message)
    };
    let mut places = [-1; 256];
    for shape in layout.tiling().shapes() {
        places[usize::from(byte(shape))] = layout.index_of(shape).ok_or_else(spliced)? as i32;
    }
    Ok(places)
}
