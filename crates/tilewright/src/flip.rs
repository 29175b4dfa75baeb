//! The eight ways to mirror and turn a picture.

/// How a picture is mirrored, as Tiled and Godot store it: first across its diagonal, then left to
/// right, then top to bottom. A quarter turn clockwise is `diagonal` and `x`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Flip {
    /// Rows and columns change places, and so do the width and height.
    pub diagonal: bool,
    /// Top and bottom change places.
    pub y: bool,
    /// Left and right change places.
    pub x: bool,
}

impl Flip {
    /// As it was drawn.
    pub const NONE: Self = Self { diagonal: false, y: false, x: false };

    /// The width and height that a picture of this size has once it is flipped.
    #[inline]
    pub const fn size(self, (width, height): (u32, u32)) -> (u32, u32) {
        if self.diagonal { (height, width) } else { (width, height) }
    }

    /// Where a step from the middle of a picture leads once it is flipped.
    #[inline]
    pub(crate) const fn step(self, (dx, dy): (i32, i32)) -> (i32, i32) {
        let (dx, dy) = if self.diagonal { (dy, dx) } else { (dx, dy) };
        (if self.x { -dx } else { dx }, if self.y { -dy } else { dy })
    }
}
