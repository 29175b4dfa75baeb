//! Seven hexes drawn as one island: the fill, and six round it that each join on three sides.

use tilewright::{GridKind, Rect};

use super::Footprint;
use crate::{Error, Image, colour::CLEAR};

/// Where the seven tiles lie in the island's picture. The middle one is first, and then the one
/// beyond each of its sides.
pub(crate) struct Island {
    footprint: Footprint,
    /// Each as a cell, counted from the middle one, and as pixels.
    tiles: Vec<((i32, i32), Rect)>,
    pub(crate) size: (u32, u32),
}

impl Island {
    pub(crate) fn new(footprint: Footprint) -> Self {
        let mut cells = footprint.neighbours();
        cells.insert(0, ((0, 0), (0, 0)));
        let least = |(x, y): (i32, i32), (_, at): &(_, (i32, i32))| (x.min(at.0), y.min(at.1));
        let ((left, top), (width, height)) = (cells.iter().fold((0, 0), least), footprint.tile());
        let place = |(cell, (x, y))| (cell, Rect::new(x - left, y - top, width, height));
        let tiles: Vec<_> = cells.into_iter().map(place).collect();
        let size = tiles.iter().fold((0, 0), |(right, bottom): (u32, u32), (_, area)| {
            (right.max(area.x as u32 + width), bottom.max(area.y as u32 + height))
        });
        Self { footprint, tiles, size }
    }

    /// The tile size at which an island fills a picture of this size, if there is one.
    pub(crate) fn tile_in(
        size: (u32, u32),
        grid: GridKind,
        cell: Option<(u32, u32)>,
    ) -> Option<(u32, u32)> {
        let span = |cell| Some(Self::new(Footprint::flat(grid, cell).ok()?).size);
        if let Some(cell) = cell {
            let span = span(cell)?;
            return (size.0 + cell.0)
                .checked_sub(span.0)
                .zip((size.1 + cell.1).checked_sub(span.1));
        }
        // It is three hexes from side to side, and about two and a half from point to point.
        let tile = |spare: u32| match grid == GridKind::HexFlat {
            true => (size.0 * 2 / 5 + spare, size.1 / 3),
            false => (size.0 / 3, size.1 * 2 / 5 + spare),
        };
        let smaller = |spare: u32| Some(tile(spare)).filter(|&it| span(it) == Some(size));
        (0..2).find_map(smaller)
    }

    /// The column and row of a tile among the three by three, and its pixels.
    pub(crate) fn place(&self, tile: usize) -> ((u32, u32), Rect) {
        let ((x, y), area) = self.tiles[tile];
        (((x + 1) as u32, (y + 1) as u32), area)
    }

    /// One tile, without the parts of its neighbours that share its box. What reaches out of the
    /// island goes to the nearest hex.
    pub(crate) fn cut_out(&self, picture: &Image, tile: usize) -> Result<Image, Error> {
        let (middle, own) = (self.tiles[0].1, self.tiles[tile].1);
        self.footprint.paint(picture, |x, y| {
            let (x, y) = (own.x + x as i32, own.y + y as i32);
            let cell = self.footprint.cell_at(x - middle.x, y - middle.y);
            let remoteness = |(other, area): &&((i32, i32), Rect)| {
                let (across, down) = (x - area.x, y - area.y);
                let (u, v) = (self.footprint.cut.0 as i32, self.footprint.cut.1 as i32);
                (*other != cell, (2 * (across - u) + 1).pow(2) + (2 * (down - v) + 1).pow(2))
            };
            let holders = self.tiles.iter().filter(|(_, area)| area.contains(x, y));
            let is_own = holders.min_by_key(remoteness).is_some_and(|(_, area)| *area == own);
            if is_own { picture.at(x as u32, y as u32) } else { CLEAR }
        })
    }

    /// The island that these tiles make.
    pub(crate) fn draw(&self, tiles: &[&Image]) -> Result<Image, Error> {
        let mut placed: Vec<_> = self.tiles.iter().map(|(_, area)| area).zip(tiles).collect();
        placed.sort_by_key(|(area, _)| (area.y, area.x));
        let mut picture = tiles[0].blank(self.size)?;
        placed.into_iter().for_each(|(area, tile)| picture.lay(tile, area.x, area.y));
        Ok(picture)
    }
}
