//! Reading a sheet of diamonds or hexes. Its tiles are cut out whole, and then spliced by corner.

use tilewright::{GridKind, HexMask, HexPatch, Rect, Shape, Tiling};

use super::{Donor, Placement, SheetOptions};
use crate::{
    Error, Image, Layout, TileSet,
    colour::{is_clear, over},
    error::check_size,
    grid::{DIAMOND, Footprint, island::Island, small_diamonds, triangles},
    image::MAX_TILE,
    layout::Cell,
    tileset::Quarters,
};

/// How a sheet on an isometric or hex grid is read, with nothing left to work out.
#[derive(Clone, Debug)]
pub(crate) struct Reader {
    pub(crate) layout: Layout,
    pub(crate) placement: Placement,
    /// Of the tiles that come out. Those of a sheet of triangles are hexes.
    pub(crate) footprint: Footprint,
    /// Of the tiles as they are drawn.
    pub(crate) tile: (u32, u32),
    pub(crate) offset: (i32, i32),
}

/// One tile of a sheet.
pub(crate) struct Part {
    /// Among the layout's cells.
    pub(crate) cell: usize,
    pub(crate) place: (u32, u32),
    pub(crate) area: Rect,
    pub(crate) image: Image,
}

impl Part {
    pub(crate) fn is_blank(&self) -> bool {
        self.image.pixels().iter().all(|&pixel| is_clear(pixel))
    }
}

impl Reader {
    pub(crate) fn new(
        picture: &Image,
        layout: &Layout,
        grid: GridKind,
        options: &SheetOptions,
    ) -> Result<Self, Error> {
        options.check_limits()?;
        let layout = layout.on(grid)?;
        let (placement, tile) = place(picture.size(), &layout, grid, options)?;
        let footprint = match layout.tiling() == Tiling::HexDual {
            true => Footprint::flat(grid, options.cell.unwrap_or(triangles::cell_of(grid, tile)))?,
            false => Footprint::new(grid, options.cell.unwrap_or(tile), tile, options.offset)?,
        };
        let offset = options.offset.unwrap_or(footprint.projection.art_offset());
        let mut reader = Self { layout, placement, footprint, tile, offset };
        if reader.layout.tiling() != Tiling::HexDual {
            reader.settle_surface(picture, options)?;
        }
        Ok(reader)
    }

    /// Finds the cell and the top surface of art that is taller than a cell.
    fn settle_surface(&mut self, picture: &Image, options: &SheetOptions) -> Result<(), Error> {
        let (grid, (width, height)) = (self.footprint.grid(), self.tile);
        let may_be_tall =
            grid == GridKind::Isometric && options.cell.is_none() && 2 * height > width;
        if may_be_tall && !self.fill(picture)?.is_some_and(|it| is_flat(&it, &self.footprint)) {
            self.footprint = Footprint::new(grid, (width, width / 2), self.tile, options.offset)?;
        }
        self.footprint = match options.cut {
            Some(cut) if cut.0 > width || cut.1 > height => {
                return Err(Error::Cut { cut, tile: self.tile });
            }
            Some(cut) => Footprint { cut, ..self.footprint },
            None if height <= self.footprint.cell().1 => self.footprint,
            // An island's fill is hemmed in, so its cliffs are taken to hang from the very top.
            None if self.layout.is_island() => self.footprint.lifted(height),
            None => {
                let lift = self.fill(picture)?.map_or(0, |it| self.footprint.lift_of(&it));
                self.footprint.lifted(lift)
            }
        };
        Ok(())
    }

    /// The tile that shows the most of the material.
    fn fill(&self, picture: &Image) -> Result<Option<Image>, Error> {
        let fullness =
            |part: &Part| self.layout.shape_in(part.cell).map(|it| it.mask().count_ones());
        let drawn = self.parts(picture, 0)?.into_iter().filter(|part| !part.is_blank());
        Ok(drawn.max_by_key(fullness).map(|part| part.image))
    }

    /// The tiles that are read in one frame.
    pub(crate) fn parts(&self, picture: &Image, frame: u32) -> Result<Vec<Part>, Error> {
        let (cells, first) = (self.layout.cells(), self.placement.area(frame, (0, 0)));
        let island = match self.layout.is_island() {
            true => Some((Island::new(self.footprint), picture.cut_out(first)?)),
            false => None,
        };
        let part = |cell: usize| {
            if let Some((island, picture)) = &island {
                let (place, area) = island.place(cell);
                let area = Rect { x: first.x + area.x, y: first.y + area.y, ..area };
                return Ok(Part { cell, place, area, image: island.cut_out(picture, cell)? });
            }
            let place = self.layout.place(cell);
            let area = self.placement.area(frame, place);
            let mut image = picture.cut_out(area)?;
            if cells.contains(&Cell::Hole) {
                let is_hole = cells[cell] == Cell::Hole;
                image = small_diamonds::put_together(&image, &self.footprint, is_hole)?;
            }
            Ok(Part { cell, place, area, image })
        };
        let is_first =
            |&cell: &usize| cells[cell].is_read() && !cells[..cell].contains(&cells[cell]);
        (0..cells.len()).filter(is_first).map(part).collect()
    }

    /// An overlay is clear at most of the pixels that show in the fill.
    pub(crate) fn donor_kind(&self, parts: &[Part]) -> Donor {
        let shown = |part: &Part| part.image.pixels().iter().filter(|&&it| !is_clear(it)).count();
        let donors = parts.iter().filter(|part| self.layout.cells()[part.cell].is_donor());
        let [donor, most] = [donors.map(shown).max(), parts.iter().map(shown).max()];
        if donor.map(|it| 2 * it) < most { Donor::Overlay } else { Donor::Replace }
    }

    /// A finished tile for every shape.
    pub(crate) fn assemble(&self, parts: &[Part], donor: Donor) -> Result<TileSet, Error> {
        let Self { layout, footprint, .. } = self;
        let like = &parts.first().ok_or(Error::Options("the layout reads no tile"))?.image;
        let drawn = |cell: Option<usize>| {
            let wanted = layout.cells()[cell?];
            Some(&parts.iter().find(|part| layout.cells()[part.cell] == wanted)?.image)
        };
        let diamond = |shape: Shape| {
            footprint.splice(like, &DIAMOND.map(|quarter| drawn(layout.source(shape, quarter))))
        };
        TileSet::from_fn(layout.tiling(), Quarters::on(*footprint), |shape| match shape {
            Shape::Blob(tile) if donor == Donor::Overlay => {
                let (base, pieces) = (diamond(Shape::Blob(tile.base()))?, diamond(shape)?);
                footprint.paint(like, |x, y| {
                    match tile.has_piece(DIAMOND[footprint.corner_at(x, y)]) {
                        true => over(pieces.at(x, y), base.at(x, y)),
                        false => base.at(x, y),
                    }
                })
            }
            Shape::Hex(mask) => self.hex(mask, like, drawn),
            Shape::HexDual(patch) => self.patch(patch, like, drawn),
            Shape::Blob(_) | Shape::Dual(_) => diamond(shape),
            Shape::Single => Ok(like.clone()),
            _ => Err(Error::Options("this kind of tile cannot be read")),
        })
    }

    fn hex<'a>(
        &self,
        mask: HexMask,
        like: &Image,
        drawn: impl Fn(Option<usize>) -> Option<&'a Image>,
    ) -> Result<Image, Error> {
        let source = |corner: usize| drawn(self.layout.hex_source(mask, corner));
        self.footprint.splice(like, &std::array::from_fn::<_, 6, _>(source))
    }

    fn patch<'a>(
        &self,
        patch: HexPatch,
        like: &Image,
        drawn: impl Fn(Option<usize>) -> Option<&'a Image>,
    ) -> Result<Image, Error> {
        let round = triangles::round(&self.footprint, self.tile, self.offset);
        triangles::patch(&self.footprint, &round, patch, like, |number| {
            drawn(self.layout.cells().iter().position(|&cell| cell == Cell::Drawn(number)))
        })
    }
}

/// Where the tiles lie, and their size. An island is placed as one large tile.
fn place(
    picture: (u32, u32),
    layout: &Layout,
    grid: GridKind,
    options: &SheetOptions,
) -> Result<(Placement, (u32, u32)), Error> {
    if !layout.is_island() {
        return Placement::new(picture, layout, options).map(|it| (it, it.tile));
    }
    let footprint = |tile| Footprint::new(grid, options.cell.unwrap_or(tile), tile, None);
    let size =
        options.tile.map(|tile| footprint(tile).map(|it| Island::new(it).size)).transpose()?;
    let placement = Placement::of_island(picture, layout, size, options)?;
    let tile = options.tile.or_else(|| Island::tile_in(placement.tile, grid, options.cell));
    let tile = tile.ok_or(Error::NoIsland { size: placement.tile, grid })?;
    Ok((placement, check_size("a tile", tile, MAX_TILE)?))
}

/// Whether `fill` is just the diamond that fills its box.
fn is_flat(fill: &Image, flat: &Footprint) -> bool {
    let pixels = fill.bounds().cells().map(|(x, y)| (x as u32, y as u32));
    let astray = pixels.filter(|&(x, y)| flat.holds(x, y) == is_clear(fill.at(x, y))).count();
    // Artists differ over the pixels on the very edge.
    astray <= (fill.width() + fill.height()) as usize * 3 / 2
}
