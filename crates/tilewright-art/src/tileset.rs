//! One frame of one material's art.

use std::sync::Arc;

use tilewright::{Corner, GridKind, Rect, Shape, Tiling};

use crate::{Error, Image, Rgba, grid::Footprint};

/// A finished tile for every shape of a [`Tiling`], whatever layout the art was drawn in.
/// Clones share their pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileSet {
    tiling: Tiling,
    quarters: Quarters,
    /// In the order of [`Shape::index`].
    tiles: Arc<[Image]>,
}

impl TileSet {
    /// `draw` must give tiles of the size in `quarters`.
    pub(crate) fn from_fn(
        tiling: Tiling,
        quarters: Quarters,
        draw: impl FnMut(Shape) -> Result<Image, Error>,
    ) -> Result<Self, Error> {
        let tiles = tiling.shapes().map(draw).collect::<Result<_, _>>()?;
        Ok(Self { tiling, quarters, tiles })
    }

    /// How a map picks among these tiles.
    pub fn tiling(&self) -> Tiling {
        self.tiling
    }

    /// The width and height of every tile.
    pub fn tile_size(&self) -> (u32, u32) {
        self.quarters.tile
    }

    /// The shape of the cells that these tiles are drawn for.
    pub fn grid(&self) -> GridKind {
        self.footprint().map_or(GridKind::Square, |it| it.grid())
    }

    /// The width and height of a cell's box. A diamond or a hex may have a larger tile.
    pub fn cell_size(&self) -> (u32, u32) {
        self.footprint().map_or(self.tile_size(), |it| it.cell())
    }

    /// How far right and down a tile's bottom left lies from that of its cell's box.
    pub fn offset(&self) -> (i32, i32) {
        self.footprint().map_or((0, 0), |it| it.projection.art_offset())
    }

    /// The width and height of each tile's north-west quarter. In a diamond or a hex, the point
    /// where its pieces meet.
    pub fn cut(&self) -> (u32, u32) {
        self.quarters.cut
    }

    /// The tile for `shape`, or `None` if that belongs to another tiling.
    pub fn tile(&self, shape: Shape) -> Option<&Image> {
        (shape.tiling() == self.tiling).then(|| &self.tiles[shape.index()])
    }

    /// Puts the artist's own tile in the place of one case.
    pub fn set_tile(&mut self, shape: Shape, tile: Image) -> Result<(), Error> {
        if shape.tiling() != self.tiling {
            return Err(Error::Options("that case belongs to another kind of sheet"));
        }
        tile.expect_size("the tile", self.tile_size())?;
        let tile = match self.palette() {
            Some(palette) => tile.with_palette(palette),
            None => tile,
        };
        Arc::make_mut(&mut self.tiles)[shape.index()] = tile;
        Ok(())
    }

    /// The palette of the indexed file that the art came from, in its order.
    pub fn palette(&self) -> Option<&[Rgba]> {
        self.tiles[0].palette()
    }

    pub(crate) fn footprint(&self) -> Option<Footprint> {
        self.quarters.footprint
    }

    /// The same art in the larger tiles of `footprint`.
    pub(crate) fn padded(&self, footprint: Footprint) -> Result<Self, Error> {
        let Some(own) = self.footprint().filter(|it| it.projection != footprint.projection) else {
            return Ok(self.clone());
        };
        let (to, from) = (footprint.box_at(), own.box_at());
        let (x, y) = (to.0 - from.0, to.1 - from.1);
        let cut = (own.cut.0.saturating_add_signed(x), own.cut.1.saturating_add_signed(y));
        Self::from_fn(self.tiling, Quarters::on(Footprint { cut, ..footprint }), |shape| {
            let mut tile = self.get(shape).blank(footprint.tile())?;
            tile.paste(self.get(shape), x, y);
            Ok(tile)
        })
    }

    /// The tile for a shape that is known to be of this tiling.
    pub(crate) fn get(&self, shape: Shape) -> &Image {
        &self.tiles[shape.index()]
    }
}

/// A tile size, and the cut that splits it in four.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Quarters {
    pub(crate) tile: (u32, u32),
    pub(crate) cut: (u32, u32),
    /// Of a diamond or a hex, whose pieces are not rectangles.
    pub(crate) footprint: Option<Footprint>,
}

impl Quarters {
    pub(crate) const fn centred(tile: (u32, u32)) -> Self {
        Self { tile, cut: (tile.0 / 2, tile.1 / 2), footprint: None }
    }

    pub(crate) fn on(footprint: Footprint) -> Self {
        Self { tile: footprint.tile(), cut: footprint.cut, footprint: Some(footprint) }
    }

    /// Whether all four are the same size.
    pub(crate) fn are_equal(self) -> bool {
        self.tile == (self.cut.0 * 2, self.cut.1 * 2)
    }

    /// The pixels of the quarter that holds `corner`.
    pub(crate) fn area(self, corner: Corner) -> Rect {
        let part = |step: i32, cut: u32, side: u32| match step {
            ..0 => (0, cut),
            _ => (cut as i32, side - cut),
        };
        let (dx, dy) = corner.offset();
        let (x, width) = part(dx, self.cut.0, self.tile.0);
        let (y, height) = part(dy, self.cut.1, self.tile.1);
        Rect::new(x, y, width, height)
    }
}

/// The corner across the tile.
pub(crate) const fn opposite(corner: Corner) -> Corner {
    match corner {
        Corner::NE => Corner::SW,
        Corner::SE => Corner::NW,
        Corner::SW => Corner::NE,
        Corner::NW => Corner::SE,
    }
}
