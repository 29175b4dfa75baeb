//! Drawing straight from the artist's 17 tiles, with no atlas.

use crate::{Corner, Error, Rect, Shape, Sprite, Tile, error::check_tile};

/// A rectangle of a sheet, and the pixel at which its top left goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Quad {
    /// The pixels to take from the sheet.
    pub source: Rect,
    /// Where their left edge goes.
    pub x: i64,
    /// Where their top edge goes.
    pub y: i64,
}

/// Where the pieces lie in a material's sheet: `binary16` for 47-tile materials, `dual-grid` for
/// dual grids, and one tile for plain ones.
///
/// The donor must be of the `replace` kind, since no quad is drawn over another.
/// `tilewright convert --to binary16` makes such a sheet from any other.
///
/// ```
/// use tilewright::{Look, Rect, Shape, SheetGeometry, Sprite, Tile};
///
/// let one_inner_corner = Look::new(1, Shape::Blob(Tile::from_byte(23).unwrap()), 0);
/// let quads = SheetGeometry::new(16, 16)?.quads(Sprite::new(0, 0, one_inner_corner));
/// assert!(quads.map(|quad| quad.source).eq([
///     Rect::new(48, 16, 8, 8),  // the NW quarter of tile 7
///     Rect::new(72, 0, 8, 8),   // the NE quarter of the donor
///     Rect::new(48, 24, 16, 8), // the lower half of tile 7
/// ]));
/// # Ok::<(), tilewright::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SheetGeometry {
    tile: (u32, u32),
    cut: (u32, u32),
    strip: bool,
}

impl SheetGeometry {
    /// Tiles of 1 to 1024 pixels a side, cut in the middle.
    pub fn new(width: u32, height: u32) -> Result<Self, Error> {
        Self { tile: (width, height), cut: (0, 0), strip: false }.cut(width / 2, height / 2)
    }

    /// Makes the NW quarter `x` by `y` pixels.
    pub fn cut(self, x: u32, y: u32) -> Result<Self, Error> {
        check_tile(self.tile, (x, y))?;
        Ok(Self { cut: (x, y), ..self })
    }

    /// Reads the 17 tiles from one row, `binary16-strip`, in place of a 5x4 block.
    #[must_use]
    pub const fn strip(self) -> Self {
        Self { strip: true, ..self }
    }

    /// One to four quads, which cover each pixel of the sprite exactly once. Hexes are not
    /// cut in quarters and have none: draw them from an atlas.
    pub fn quads(&self, sprite: Sprite) -> impl Iterator<Item = Quad> + use<> {
        let (width, height) = self.tile;
        let whole = |place| [Some((place, Rect::new(0, 0, width, height))), None, None, None];
        let parts = match sprite.look.shape {
            Shape::Single => whole((0, 0)),
            Shape::Hex(_) | Shape::HexDual(_) => [None; 4],
            Shape::Dual(vertex) => whole(vertex.place_in_sheet()),
            Shape::Blob(tile) if tile.corners() == 0 => whole(self.place(tile, false)),
            Shape::Blob(tile) => {
                let [a, b] = self.half(tile, [Corner::NW, Corner::NE], 0, self.cut.1);
                let [c, d] =
                    self.half(tile, [Corner::SW, Corner::SE], self.cut.1, height - self.cut.1);
                [a, b, c, d]
            }
        };
        let (x, y) = sprite.position(self.tile);
        let parts = parts.into_iter().flatten().filter(|(_, part)| part.area() > 0);
        parts.map(move |((column, row), part)| Quad {
            source: Rect {
                x: part.x + (column * width) as i32,
                y: part.y + (row * height) as i32,
                ..part
            },
            x: x + i64::from(part.x),
            y: y + i64::from(part.y),
        })
    }

    /// The upper or lower half: in one part if both its quarters come from the same tile.
    fn half(&self, tile: Tile, corners: [Corner; 2], top: u32, height: u32) -> [Option<Part>; 2] {
        let [west, east] = corners.map(|corner| self.place(tile, tile.has_piece(corner)));
        let span = |left: u32, right: u32| Rect::new(left as i32, top as i32, right - left, height);
        match west == east {
            true => [Some((west, span(0, self.tile.0))), None],
            false => {
                [Some((west, span(0, self.cut.0))), Some((east, span(self.cut.0, self.tile.0)))]
            }
        }
    }

    /// The column and row of the donor, or of the base tile.
    fn place(&self, tile: Tile, donor: bool) -> (u32, u32) {
        let sides = u32::from(tile.sides());
        match (self.strip, donor) {
            (false, false) => (sides % 4, sides / 4),
            (false, true) => (4, 0),
            (true, false) => (sides, 0),
            (true, true) => (16, 0),
        }
    }
}

/// A tile's column and row in the sheet, and a rectangle within that tile.
type Part = ((u32, u32), Rect);
