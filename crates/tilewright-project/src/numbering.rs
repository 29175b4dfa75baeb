//! A solved layer as a table of numbers, for engines that we do not write files for.

use std::{
    borrow::Cow,
    io::{self, Write},
};

use tilewright::{
    Map, Materials, NO_TILE, Painter, Rect, Shape, Solver, Terrain, Tiling,
    advice::{Message, Phrase, Setting},
};
use tilewright_art::Layout;
use tilewright_formats::TileCsv;

use crate::Error;

/// How many cells are solved and written at once: few enough to stay in the cache.
const BAND_CELLS: u32 = 1 << 17;

/// How to number a shape. A plain tile is 0 in the first two.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Numbering {
    /// `sides + 16 * corners`; for a dual grid, the corner bits; for a hex, its mask.
    Tile,
    /// The blob mask; for a dual grid, its diagonal bits.
    Mask,
    /// The place in a sheet of this layout, row by row from 0.
    Layout(Layout),
}

impl Numbering {
    fn number(&self, shape: Shape) -> Option<u32> {
        match self {
            Self::Tile => Some(shape.number().into()),
            Self::Mask => Some(shape.mask().into()),
            Self::Layout(layout) => layout.index_of(shape),
        }
    }
}

/// A map, checked and ready to be written as one number for each cell, or -1 for none.
#[derive(Debug)]
pub struct Solution<'a> {
    map: Cow<'a, Map>,
    plane: Option<u8>,
    csv: TileCsv,
}

impl<'a> Solution<'a> {
    /// Numbers the plane of `material`, or else the top material of each cell. A dual-grid tile
    /// goes under the cell on whose north-west vertex it lies.
    pub fn new(map: &'a Map, material: Option<u8>, numbering: &Numbering) -> Result<Self, Error> {
        let as_tile = || Phrase::new("use {}", [Setting::Numbering.to("tile")]);
        let (mut map, mut plane) = (Cow::Borrowed(map), material);
        if let Numbering::Layout(layout) = numbering {
            let grid = map.materials().grid();
            if !layout.serves(grid) {
                let cause = format!("a `{layout}` sheet has no tiles for a {grid} map");
                return Err(Error::new(Message::new(cause).or(as_tile())));
            }
            if layout.tiling().shapes().any(|shape| layout.index_of(shape).is_none()) {
                let cause = format!("a `{layout}` sheet does not hold every tile whole");
                let whole = if grid.is_hex() { "hex-64" } else { "godot" };
                let convert = format!("convert it to one that does, such as `{whole}`");
                return Err(Error::new(Message::new(cause).or(convert).or(as_tile())));
            }
            if layout.tiling() == Tiling::DualGrid {
                let only = (map.materials().count() == 1).then_some(1);
                let id = material.or(only).ok_or_else(|| {
                    let choose = Phrase::new("choose it with {}", [Setting::Material]);
                    Error::new(Message::new("a dual grid shows one material").or(choose))
                })?;
                (map, plane) = (Cow::Owned(as_dual_grid(&map, id)?), Some(id));
            }
        }

        let is_shown =
            |id| plane.map_or_else(|| map.grid().as_slice().contains(&id), |plane| plane == id);
        let mut numbers = [-1; 256];
        for (id, material) in map.materials().iter() {
            for shape in material.tiling.shapes() {
                match numbering.number(shape) {
                    Some(number) => numbers[usize::from(code(shape))] = number as i32,
                    None if is_shown(id) => {
                        let cause = format!(
                            "that layout has no place for the tiles of {:?}",
                            material.name
                        );
                        let choose =
                            Phrase::new("choose another plane with {}", [Setting::Material]);
                        return Err(Error::new(Message::new(cause).or(choose).or(as_tile())));
                    }
                    None => break,
                }
            }
        }
        Ok(Self { map, plane, csv: TileCsv::new(&numbers) })
    }

    /// Writes one CSV row for each row of the map, a band at a time.
    pub fn write_csv(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let bounds = self.map.bounds();
        let height = (BAND_CELLS / bounds.width.max(1)).max(1);
        let (mut solver, mut painter, mut codes) = (Solver::new(), Painter::new(), Vec::new());
        let tops = (0..bounds.height as i32).step_by(height as usize);
        for band in tops.filter_map(|y| bounds.intersection(Rect { y, height, ..bounds })) {
            codes.resize(band.area() as usize, NO_TILE);
            self.solve(&mut solver, &mut painter, band, &mut codes).map_err(io::Error::other)?;
            self.csv.write(&codes, band.width, out)?;
        }
        Ok(())
    }

    fn solve(
        &self,
        solver: &mut Solver,
        painter: &mut Painter,
        band: Rect,
        codes: &mut [u8],
    ) -> Result<(), tilewright::Error> {
        let (map, materials) = (&*self.map, self.map.materials());
        let cells = map.cells().window(band)?;
        match self.plane {
            Some(id) => solver.solve_plane(materials, id, cells, codes)?,
            None => solver.solve_top(materials, cells, codes)?,
        }
        // The solver takes every material for one of 47 or 64 tiles, on a map that stands alone.
        let (is_alone, usual) =
            (map.neighbours().is_empty(), materials.grid().tiling(Tiling::Blob));
        let others = materials.iter().filter(|(_, material)| material.tiling != usual || !is_alone);
        for (id, _) in others.filter(|&(id, _)| self.plane.is_none_or(|plane| plane == id)) {
            painter.draw_plane(map, id, band, |sprite| {
                if self.plane.is_some() || map.get(sprite.x, sprite.y) == Some(id) {
                    codes[((sprite.y - band.y) * band.width as i32 + sprite.x) as usize] =
                        code(sprite.look.shape);
                }
            })?;
        }
        Ok(())
    }
}

/// One byte for any shape. The others borrow bytes that no 47-tile shape can have: inner corners
/// on a tile with fewer than two sides. Hexes never share a map with either.
fn code(shape: Shape) -> u8 {
    match shape {
        Shape::Blob(tile) => tile.byte(),
        Shape::Dual(vertex) => vertex.corners() << 4 | 1,
        Shape::Single => 2 << 4,
        Shape::Hex(mask) => mask.byte(),
        Shape::HexDual(patch) => 128 | patch.bits(),
        _ => NO_TILE,
    }
}

fn as_dual_grid(map: &Map, id: u8) -> Result<Map, Error> {
    let materials = map.materials().iter().map(|(other, material)| {
        let mut material = material.clone();
        if other == id {
            (material.tiling, material.connects) = (Tiling::DualGrid, Vec::new());
        }
        material
    });
    let dual = Map::new(map.grid().clone(), Materials::new(materials)?)?.with_edges(map.edges());
    Ok(dual.with_neighbours(map.neighbours().iter().copied())?)
}
