//! The one assembler: a layout's table and a block of tiles in, finished tiles out.

use tilewright::{BlobMask, Corner, Rect, Shape, Tile};

use super::{Donor, Placement};
use crate::{
    Error, Image, Layout, Rgba, TileSet,
    border::{Border, Piece, borders, premultiplied, strip},
    colour::{is_clear, over},
    layout::{CROSS, Cell},
    tileset::{Quarters, opposite},
};

/// One frame of a sheet.
#[derive(Clone, Copy)]
pub(crate) struct Block<'a> {
    pub(crate) picture: &'a Image,
    /// A donor from another file, and where this frame's tile starts in it.
    pub(crate) donor: Option<(&'a Image, u32)>,
    pub(crate) layout: &'a Layout,
    pub(crate) placement: Placement,
    pub(crate) quarters: Quarters,
    pub(crate) frame: u32,
}

impl Block<'_> {
    pub(crate) fn assemble(&self, donor: Donor) -> Result<TileSet, Error> {
        TileSet::from_fn(self.layout.tiling(), self.quarters, |shape| match shape {
            Shape::Blob(tile) if donor == Donor::Overlay => self.overlaid(tile),
            Shape::Blob(_) | Shape::Dual(_) | Shape::Single => self.spliced(shape),
            Shape::Hex(_) | Shape::HexDual(_) => self.spliced(shape),
            _ => self.spliced(shape),
        })
    }

    /// An overlay is clear at most of the pixels along the cut lines that show in the fill.
    pub(crate) fn donor_kind(&self) -> Donor {
        let (mut visible, mut clear) = (0, 0);
        for quarter in Corner::ALL {
            let tiles = [Tile::FILL, BlobMask::from_neighbours(CROSS).tile()];
            let [Some((fill, area)), Some((donor, from))] =
                tiles.map(|tile| self.source(Shape::Blob(tile), quarter))
            else {
                continue;
            };
            let (upright, level) = quarter.sides();
            let cuts = [upright, level].into_iter().filter(|_| area.area() > 0);
            for (x, y) in cuts.flat_map(|side| strip(area, side.opposite(), 1).cells()) {
                if !is_clear(fill.at(x as u32, y as u32)) {
                    let (x, y) = (x - area.x + from.x, y - area.y + from.y);
                    visible += 1;
                    clear += u32::from(is_clear(donor.at(x as u32, y as u32)));
                }
            }
        }
        if clear * 2 > visible { Donor::Overlay } else { Donor::Replace }
    }

    fn spliced(&self, shape: Shape) -> Result<Image, Error> {
        let mut tile = self.picture.blank(self.quarters.tile)?;
        for quarter in Corner::ALL {
            let to = self.quarters.area(quarter);
            if let Some((picture, from)) = self.source(shape, quarter) {
                tile.copy(picture, from, (to.x, to.y));
            }
        }
        Ok(tile)
    }

    fn overlaid(&self, tile: Tile) -> Result<Image, Error> {
        let mut base = self.spliced(Shape::Blob(tile.base()))?;
        for quarter in Corner::ALL.into_iter().filter(|&quarter| tile.has_piece(quarter)) {
            let Some((picture, from)) = self.source(Shape::Blob(tile), quarter) else { continue };
            for ((x, y), (u, v)) in self.quarters.area(quarter).cells().zip(from.cells()) {
                let pixel = &mut base.row_mut(y as u32)[x as usize];
                *pixel = over(picture.at(u as u32, v as u32), *pixel);
            }
        }
        Ok(base)
    }

    /// The picture, and the pixels in it, that `quarter` of `shape` is read from.
    fn source(&self, shape: Shape, quarter: Corner) -> Option<(&Image, Rect)> {
        let is_piece = matches!(shape, Shape::Blob(tile) if tile.has_piece(quarter));
        Some(self.locate(self.layout.source(shape, quarter)?, quarter, is_piece))
    }

    fn locate(&self, cell: usize, quarter: Corner, is_inner_corner: bool) -> (&Image, Rect) {
        let part = match self.layout.cells()[cell] {
            Cell::Hole => self.quarters.area(opposite(quarter)),
            _ => self.quarters.area(quarter),
        };
        let (picture, x, y) = match self.donor {
            Some((donor, x)) if is_inner_corner => (donor, x as i32, 0),
            _ => {
                let tile = self.placement.area(self.frame, self.layout.place(cell));
                (self.picture, tile.x, tile.y)
            }
        };
        (picture, Rect { x: x + part.x, y: y + part.y, ..part })
    }

    /// How far a piece's pixels lie in their picture from where they go in a tile.
    pub(crate) fn offset(&self, piece: &Piece) -> (&Image, (i32, i32)) {
        let (picture, from) = self.locate(piece.cell, piece.quarter, piece.is_inner_corner());
        let to = self.quarters.area(piece.quarter);
        (picture, (from.x - to.x, from.y - to.y))
    }

    /// A piece's pixels, premultiplied, by their place in its tile. Nothing is assembled.
    pub(crate) fn reader(
        &self,
        piece: &Piece,
        donor: Donor,
    ) -> impl Fn(i32, i32) -> Rgba + use<'_> {
        let top = self.offset(piece);
        let lies_over = donor == Donor::Overlay && piece.is_inner_corner();
        let fill = lies_over.then(|| self.layout.source(Shape::Blob(Tile::FILL), piece.quarter));
        let fill =
            fill.flatten().map(|cell| Piece { cell, drawn: Shape::Blob(Tile::FILL), ..*piece });
        let below = fill.map(|fill| self.offset(&fill));
        move |x, y| {
            let read = |(picture, (dx, dy)): (&Image, (i32, i32))| {
                picture.at((x + dx) as u32, (y + dy) as u32)
            };
            let pixel = read(top);
            premultiplied(below.map_or(pixel, |below| over(pixel, read(below))))
        }
    }

    pub(crate) fn borders(&self, pieces: &[Piece], donor: Donor) -> Vec<Border> {
        borders(pieces, self.quarters, |piece| self.reader(piece, donor))
    }
}
