//! The tiles of hex grids.

use crate::{Error, GridKind};

/// One of the 64 tiles of a hex set: bit `i` is set if the neighbour on [side](GridKind) `i` joins.
/// Corners need no bits, as the two neighbours at one also touch each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "u8", into = "u8"))]
pub struct HexMask(pub(crate) u8);

impl HexMask {
    /// A cell with no neighbours.
    pub const LONE: Self = Self(0);
    /// A cell with all six.
    pub const FILL: Self = Self(63);

    /// `None` above 63.
    pub const fn new(bits: u8) -> Option<Self> {
        if bits < 64 { Some(Self(bits)) } else { None }
    }

    /// Applies the rule to the cell at this position of a hex grid. `connects(dx, dy)` says whether
    /// the neighbour at that offset joins it.
    ///
    /// ```
    /// use tilewright::{GridKind, HexMask};
    ///
    /// let level_road = HexMask::solve(GridKind::HexPointy, 3, 8, |_, dy| dy == 0);
    /// assert_eq!(level_road.bits(), 2 + 16);
    /// ```
    #[inline]
    pub fn solve(
        grid: GridKind,
        x: i32,
        y: i32,
        mut connects: impl FnMut(i32, i32) -> bool,
    ) -> Self {
        let sides = grid.steps(x, y).iter().enumerate();
        Self(sides.fold(0, |bits, (side, &(dx, dy))| bits | u8::from(connects(dx, dy)) << side))
    }

    /// Reads a byte of a solved buffer. [`NO_TILE`](crate::NO_TILE) gives `None`.
    pub const fn from_byte(byte: u8) -> Option<Self> {
        Self::new(byte ^ 64)
    }

    /// Its byte in a solved buffer: 64 more than its bits, so that none is
    /// [`NO_TILE`](crate::NO_TILE).
    pub const fn byte(self) -> u8 {
        self.0 | 64
    }

    /// The mask as a number, 0 to 63.
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// Whether the neighbour on this side joins. Side 6 is side 0 again.
    pub const fn connects(self, side: usize) -> bool {
        self.0 >> (side % 6) & 1 == 1
    }
}

/// What a material drawn as dual triangles shows on one hex.
///
/// Each corner of a hex has a triangle round it, which depends on the three cells that meet there.
/// A third of each of the six lies on the hex, and together they make one tile. So the material is
/// drawn on the cells as any other is, with 127 tiles: a bit for each side, as in a [`HexMask`],
/// where the neighbour holds it, and 64 if the cell itself does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "u8", into = "u8"))]
pub struct HexPatch(pub(crate) u8);

impl HexPatch {
    /// The material on the cell and all round it.
    pub const FILL: Self = Self(127);

    /// `None` for 0, which draws nothing, and above 127.
    pub const fn new(bits: u8) -> Option<Self> {
        if matches!(bits, 1..=127) { Some(Self(bits)) } else { None }
    }

    /// The patch as a number.
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// Whether the cell itself holds the material.
    pub const fn centre(self) -> bool {
        self.0 & 64 != 0
    }

    /// The neighbours that hold it.
    pub const fn sides(self) -> HexMask {
        HexMask(self.0 & 63)
    }

    /// Which of the cells at the corner where this side starts hold it: the cell itself, the
    /// neighbour on the side before, and the one on this side.
    pub const fn triangle(self, corner: usize) -> [bool; 3] {
        [self.centre(), self.sides().connects(corner % 6 + 5), self.sides().connects(corner)]
    }
}

impl From<HexMask> for u8 {
    fn from(mask: HexMask) -> Self {
        mask.0
    }
}

impl From<HexPatch> for u8 {
    fn from(patch: HexPatch) -> Self {
        patch.0
    }
}

impl TryFrom<u8> for HexMask {
    type Error = Error;

    fn try_from(bits: u8) -> Result<Self, Error> {
        Self::new(bits).ok_or(Error::NoSuchShape { value: bits })
    }
}

impl TryFrom<u8> for HexPatch {
    type Error = Error;

    fn try_from(bits: u8) -> Result<Self, Error> {
        Self::new(bits).ok_or(Error::NoSuchShape { value: bits })
    }
}
