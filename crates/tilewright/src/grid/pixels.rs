//! Rectangles that reach as far as the pixels of a world do.

use crate::Rect;

/// The pixels from `left` and `top`, up to but not including `right` and `bottom`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pixels {
    pub(crate) left: i64,
    pub(crate) top: i64,
    pub(crate) right: i64,
    pub(crate) bottom: i64,
}

impl Pixels {
    #[inline]
    pub(crate) const fn new((left, top): (i64, i64), (width, height): (u32, u32)) -> Self {
        Self { left, top, right: left + width as i64, bottom: top + height as i64 }
    }

    pub(crate) const fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    #[inline]
    pub(crate) const fn touches(self, other: Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub(crate) const fn moved(self, dx: i64, dy: i64) -> Self {
        let Self { left, top, right, bottom } = self;
        Self { left: left + dx, top: top + dy, right: right + dx, bottom: bottom + dy }
    }

    pub(crate) fn grown(self, dx: i64, dy: i64) -> Self {
        self.moved(-dx, -dy).union(self.moved(dx, dy))
    }

    /// As much of it as a [`Rect`] can hold.
    pub(crate) fn clamped(self) -> Rect {
        let span = |start: i64, end: i64| {
            let start = saturated(start);
            (start, (end - i64::from(start)).clamp(0, u32::MAX.into()) as u32)
        };
        let ((x, width), (y, height)) = (span(self.left, self.right), span(self.top, self.bottom));
        Rect::new(x, y, width, height)
    }
}

impl From<Rect> for Pixels {
    fn from(rect: Rect) -> Self {
        Self::new((rect.x.into(), rect.y.into()), (rect.width, rect.height))
    }
}

pub(super) fn saturated(value: i64) -> i32 {
    value.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}
