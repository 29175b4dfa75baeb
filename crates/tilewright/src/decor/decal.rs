//! A prop in its place.

use crate::{Corner, Flip, Projection, Rect};

/// One prop that a rule placed. Decals compare in drawing order, so a sorted list or a `BTreeSet`
/// of those of one layer is drawn from first to last. That is the order of the first six fields,
/// which no two decals of a layer have all alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Decal {
    /// The rule's turn to be drawn. Sorted rules share one.
    pub tier: u16,
    /// The pixel row below its stamp if the rule is sorted, or else 0.
    pub bottom: i64,
    /// The rule's position in its list.
    pub rule: u16,
    /// The row of the cell at which the rule fired.
    pub y: i32,
    /// The column of that cell.
    pub x: i32,
    /// Its turn among those that the rule placed there.
    pub serial: u16,
    /// The [id](super::Prop::id) of its picture.
    pub prop: u32,
    /// Pixels from the top left of the cell to its own.
    pub offset: (i32, i32),
    /// Its width and height in pixels, once flipped.
    pub size: (u32, u32),
    /// How the picture is mirrored or turned.
    pub flip: Flip,
    /// From 0, unseen, to 255, as drawn.
    pub opacity: u8,
    /// How many frames ahead its animation runs.
    pub phase: u8,
    /// The id of the material beneath whose pass it is drawn, if it is not over all.
    pub under: Option<u8>,
    /// The corner of its cell that outlines cut off, once flipped.
    pub cut: Option<Corner>,
}

impl Decal {
    /// The pixel at which its top left goes, for square tiles of this width and height. A
    /// [`Projection`] knows every grid.
    #[inline]
    pub const fn position(&self, (width, height): (u32, u32)) -> (i64, i64) {
        (
            self.x as i64 * width as i64 + self.offset.0 as i64,
            self.y as i64 * height as i64 + self.offset.1 as i64,
        )
    }

    /// The cells that its picture touches, for square tiles of this width and height.
    #[inline]
    pub fn cells(&self, tile: (u32, u32)) -> Rect {
        let cells = touched(self.offset, self.size, tile);
        Rect { x: self.x.saturating_add(cells.x), y: self.y.saturating_add(cells.y), ..cells }
    }
}

/// The cells that a rectangle of pixels touches.
#[inline]
fn touched(offset: (i32, i32), size: (u32, u32), tile: (u32, u32)) -> Rect {
    let span = |start: i32, len: u32, tile: u32| {
        let (start, tile) = (i64::from(start), i64::from(tile.max(1)));
        let (first, last) = (start.div_euclid(tile), (start + i64::from(len) - 1).div_euclid(tile));
        (first as i32, (last + 1 - first) as u32)
    };
    let ((x, width), (y, height)) =
        (span(offset.0, size.0, tile.0), span(offset.1, size.1, tile.1));
    Rect::new(x, y, width, height)
}

impl Projection {
    /// The top left of a decal's image.
    #[inline]
    pub fn decal(&self, decal: &Decal) -> (i64, i64) {
        let (left, top) = self.position(decal.x, decal.y);
        (left + i64::from(decal.offset.0), top + i64::from(decal.offset.1))
    }
}
