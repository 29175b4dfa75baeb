//! Writing sets of diamonds and hexes as sheets.

use std::borrow::Cow;

use tilewright::{HexMask, HexPatch, Shape, Tiling};

use super::{Converted, lay_out_table, loss, overlapping};
use crate::{
    Donor, Error, Image, Layout, Sheet, SheetOptions, Source, TileSet, Warning,
    colour::CLEAR,
    grid::{
        DIAMOND, Footprint,
        island::Island,
        small_diamonds,
        triangles::{self, REVERSED, Triangle},
    },
    layout::Cell,
    tileset::Quarters,
};

pub(super) fn convert(
    frames: &[TileSet],
    footprint: Footprint,
    to: &Layout,
    extrude: u32,
) -> Result<Converted, Error> {
    let (grid, cell) = (footprint.grid(), footprint.cell());
    let mut options = SheetOptions::default().grid(grid).layout(to.clone());
    let is_triangles = to.tiling() == Tiling::HexDual;
    if is_triangles && footprint.tile() != cell {
        return Err(Error::Options(
            "art that is larger than its cell cannot be cut into triangles",
        ));
    }
    if is_triangles {
        let tile = triangles::size_between(grid, cell);
        options.tile = Some(tile);
        options.cell = Some(cell).filter(|&it| it != triangles::cell_of(grid, tile));
    } else {
        options.tile = Some(footprint.tile());
        options.cell = Some(cell).filter(|&it| it != footprint.tile());
        options.offset = Some(footprint.projection.art_offset()).filter(|&it| it != (0, 0));
    }
    let has_own_frames = to.table().is_some_and(|table| !table.get_frames().is_empty());
    options.frames = Some(frames.len() as u32).filter(|&count| count > 1 && !has_own_frames);

    let (laid, mut warnings) = (to.on(grid)?, Vec::new());
    let source = Source::from(lay_out(frames, &footprint, &laid, 0)?);
    let read =
        |options: &SheetOptions| Sheet::bake(&source, &options.clone().donor(Donor::Replace));
    let mut read_back = read(&options)?;
    let is_spliced = to.tiling().shapes().any(|shape| to.index_of(shape).is_none());
    if is_spliced && !is_triangles && read_back.frames()[0].cut() != footprint.cut {
        options.cut = Some(footprint.cut);
        warnings.push(Warning::NeedsCut { cut: footprint.cut });
        read_back = read(&options)?;
    }
    warnings.extend(loss(frames, read_back.frames())?);

    let image = lay_out(frames, &footprint, &laid, extrude)?;
    if extrude > 0 {
        options = options.margin(extrude).spacing(extrude.saturating_mul(2));
    }
    Ok(Converted { image, options, warnings })
}

fn lay_out(
    frames: &[TileSet],
    footprint: &Footprint,
    layout: &Layout,
    extrude: u32,
) -> Result<Image, Error> {
    let frames = frames.iter().map(|frame| super::retiled(frame, layout.tiling()));
    let frames = frames.collect::<Result<Vec<_>, _>>()?;
    if let Some(table) = layout.table() {
        return lay_out_table(&frames, layout, table, extrude);
    }
    let cells = layout.cells();
    if layout.is_island() {
        let island = |frame: &Cow<'_, TileSet>| {
            let shapes = (0..cells.len()).filter_map(|cell| layout.shape_in(cell));
            Island::new(*footprint).draw(&Vec::from_iter(shapes.map(|shape| frame.get(shape))))
        };
        let islands = frames.iter().map(island).collect::<Result<Vec<_>, _>>()?;
        return Image::grid(&islands, islands.len() as u32, extrude);
    }
    let tile = |frame: &TileSet, cell: usize| match (cells[cell], layout.shape_in(cell)) {
        (Cell::Drawn(number), _) if layout.tiling() == Tiling::HexDual => {
            triangle(frame, footprint, number).map(Some)
        }
        (kind, Some(shape)) if cells.contains(&Cell::Hole) => {
            small_diamonds::take_apart(frame.get(shape), footprint, kind == Cell::Hole).map(Some)
        }
        (_, shape) => Ok(shape.map(|shape| frame.get(shape).clone())),
    };
    let (columns, mut tiles) = (layout.size().0 as usize, Vec::new());
    for first in (0..cells.len()).step_by(columns) {
        for frame in &frames {
            for cell in first..first + columns {
                tiles.push(tile(frame, cell)?);
            }
        }
    }
    Image::grid(tiles.iter().map(Option::as_ref), (columns * frames.len()) as u32, extrude)
}

/// One triangle, from the pieces of the three hexes that meet in it.
fn triangle(set: &TileSet, hex: &Footprint, number: u8) -> Result<Image, Error> {
    let size = triangles::size_between(hex.grid(), hex.cell());
    let corner = usize::from(triangles::round(hex, size, (0, 0))[0].direction != number & REVERSED);
    let Triangle { cells, steps, bits, at, .. } = triangles::round(hex, size, (0, 0))[corner];
    let holds = |which: usize| u8::from(number & bits[which % 3] != 0);
    set.get(set.tiling().fill()).painted(size, |x, y| {
        let (x, y) = (at.0 + x as i32, at.1 + y as i32);
        let Some(which) = cells.iter().position(|&it| it == hex.cell_at(x, y)) else {
            return CLEAR;
        };
        // Each hex sees the triangle from the next corner but one.
        let corner = (corner + 2 * which) % 6;
        let (x, y) = ((x - steps[which].0) as u32, (y - steps[which].1) as u32);
        let (before, after) = (1 << ((corner + 5) % 6), 1 << corner);
        let rest = HexPatch::FILL.bits() - before - after;
        let bits = holds(which) * rest + holds(which + 1) * before + holds(which + 2) * after;
        let patch = HexPatch::new(bits).filter(|_| hex.corner_at(x, y) == corner);
        patch.map_or(CLEAR, |patch| set.get(Shape::HexDual(patch)).at(x, y))
    })
}

/// The tiles of another tiling that draw the most nearly the same map.
pub(super) fn retiled(
    set: &TileSet,
    footprint: Footprint,
    tiling: Tiling,
) -> Result<TileSet, Error> {
    let fill = set.get(set.tiling().fill());
    let or_fill = |shape: Shape| set.tile(shape).unwrap_or(fill);
    let (corners, cut) = (footprint.corners(), footprint.cut);
    TileSet::from_fn(tiling, Quarters::on(footprint), |shape| match shape {
        Shape::Single => Ok(fill.clone()),
        Shape::Blob(_) if set.tiling() == Tiling::Single => Ok(fill.clone()),
        Shape::Hex(mask) => {
            let patch = HexPatch::new(64 | mask.bits()).unwrap_or(HexPatch::FILL);
            Ok(or_fill(Shape::HexDual(patch)).clone())
        }
        Shape::HexDual(patch) if patch.centre() => {
            let mask: HexMask = patch.sides();
            Ok(or_fill(Shape::Hex(mask)).clone())
        }
        Shape::HexDual(_) => fill.blank(footprint.tile()),
        // Each corner of a diamond is the middle of one on the other grid.
        Shape::Blob(_) | Shape::Dual(_) => {
            let under = DIAMOND.map(|quarter| overlapping(shape, quarter).map(or_fill));
            footprint.paint(fill, |x, y| {
                let corner = footprint.corner_at(x, y);
                let (u, v) = corners[corner];
                let (x, y) =
                    ((x + cut.0).wrapping_sub(u as u32), (y + cut.1).wrapping_sub(v as u32));
                let is_shared = footprint.corner_at(x, y) == (corner + 2) % 4;
                under[corner].filter(|_| is_shared).map_or(CLEAR, |tile| tile.at(x, y))
            })
        }
        _ => Err(Error::Options("this kind of tile cannot be converted")),
    })
}
