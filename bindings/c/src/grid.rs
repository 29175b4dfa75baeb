//! Going between cells and pixels, on any grid.

use std::mem::MaybeUninit;

use tilewright::{Projection, Terrain};

use crate::{
    TW_ERROR_ARGUMENT, TW_ERROR_OUT_OF_BOUNDS, TwPoint, TwRect, TwStatus, TwTerrain,
    arguments::{required, with},
    status::{Failure, Result},
    terrain::{Kind, either},
};

/// The cells that share a side with one, clockwise in the order of their bits.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TwNeighbours {
    /// 4, or on hexes 6.
    pub count: u32,
    /// They may lie off the map.
    pub cells: [TwPoint; 6],
}

impl TwTerrain {
    pub(crate) fn projection(&self) -> Result<Projection> {
        let (x, y) = either!(&self.kind, it => it.origin());
        let message = "the size of a cell is not known: set it first";
        let projection = self.drawing.projection.map(|it| it.with_origin(x, y));
        projection.ok_or_else(|| Failure::new(TW_ERROR_ARGUMENT, message))
    }
}

pub(crate) fn pixel((x, y): (i64, i64)) -> Result<TwPoint> {
    let too_far = || Failure::new(TW_ERROR_OUT_OF_BOUNDS, "that pixel does not fit in 32 bits");
    x.try_into().ok().zip(y.try_into().ok()).map(TwPoint::from).ok_or_else(too_far)
}

/// Runs the body of a function that writes what `answer` gives.
fn project<T>(
    terrain: Option<&TwTerrain>,
    out: Option<&mut MaybeUninit<T>>,
    answer: impl FnOnce(Projection) -> Result<T>,
) -> TwStatus {
    with(terrain, |terrain| {
        required(out, "out")?.write(answer(terrain.projection()?)?);
        Ok(())
    })
}

/// Sets the size of a cell's box: the rectangle that it fills, or that holds its diamond or
/// hexagon. Whatever gives or takes pixels needs it. A project's maps have theirs already.
#[unsafe(no_mangle)]
pub extern "C" fn tw_terrain_set_cell_size(
    terrain: Option<&mut TwTerrain>,
    width: u32,
    height: u32,
) -> TwStatus {
    with(terrain, |TwTerrain { kind, drawing, .. }| {
        drawing.projection = Some(Projection::new(kind.materials().grid(), (width, height))?);
        Ok(())
    })
}

/// After `tw_terrain_set_cell_size`, sets the length of a hex's upright sides, or of its level ones
/// if it is flat-topped. The default is half of the box.
#[unsafe(no_mangle)]
pub extern "C" fn tw_terrain_set_hex_side(
    terrain: Option<&mut TwTerrain>,
    pixels: u32,
) -> TwStatus {
    with(terrain, |terrain| {
        terrain.drawing.projection = Some(terrain.projection()?.with_side(pixels)?);
        Ok(())
    })
}

/// Gives the box of a cell. That of cell (0, 0) starts at pixel (0, 0), unless it is a shifted hex,
/// so an isometric map reaches to the left of 0.
#[unsafe(no_mangle)]
pub extern "C" fn tw_terrain_cell_to_pixel(
    terrain: Option<&TwTerrain>,
    x: i32,
    y: i32,
    out: Option<&mut MaybeUninit<TwRect>>,
) -> TwStatus {
    project(terrain, out, |projection| {
        let TwPoint { x, y } = pixel(projection.position(x, y))?;
        let (width, height) = projection.cell_size();
        Ok(TwRect { x, y, width, height })
    })
}

/// Gives the cell under a pixel. It may lie off the map.
#[unsafe(no_mangle)]
pub extern "C" fn tw_terrain_pixel_to_cell(
    terrain: Option<&TwTerrain>,
    x: i32,
    y: i32,
    out: Option<&mut MaybeUninit<TwPoint>>,
) -> TwStatus {
    project(terrain, out, |projection| Ok(projection.cell_at(x.into(), y.into()).into()))
}

/// Gives the pixel of a point of `tw_terrain_outlines`.
#[unsafe(no_mangle)]
pub extern "C" fn tw_terrain_corner_to_pixel(
    terrain: Option<&TwTerrain>,
    x: i32,
    y: i32,
    out: Option<&mut MaybeUninit<TwPoint>>,
) -> TwStatus {
    project(terrain, out, |projection| pixel(projection.point((x, y))))
}

/// Gives the pixels that a map's cells cover: the command line's picture. Tall tiles and decals
/// may reach out of them.
#[unsafe(no_mangle)]
pub extern "C" fn tw_map_pixel_bounds(
    map: Option<&TwTerrain>,
    out: Option<&mut MaybeUninit<TwRect>>,
) -> TwStatus {
    project(map, out, |projection| match map.map(|map| &map.kind) {
        Some(Kind::Map(map)) => Ok(projection.bounds(map.bounds()).into()),
        _ => Err(Kind::not_a_map()),
    })
}

/// Gives the neighbours of a cell.
#[unsafe(no_mangle)]
pub extern "C" fn tw_terrain_neighbours(
    terrain: Option<&TwTerrain>,
    x: i32,
    y: i32,
    out: Option<&mut MaybeUninit<TwNeighbours>>,
) -> TwStatus {
    with(terrain, |terrain| {
        let around = either!(&terrain.kind, it => Projection::of(it, (1, 1)))?.neighbours(x, y);
        let (count, mut cells) = (around.len() as u32, [TwPoint { x, y }; 6]);
        cells.iter_mut().zip(around).for_each(|(cell, found)| *cell = found.into());
        required(out, "out")?.write(TwNeighbours { count, cells });
        Ok(())
    })
}
