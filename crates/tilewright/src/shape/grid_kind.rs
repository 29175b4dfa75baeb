//! Which cells touch.

use core::{fmt, str::FromStr};

use crate::{Error, Tiling};

/// The shape of the cells. On every grid they are stored as rows and columns.
///
/// Hexes are staggered by their position in the world, and their sides are numbered clockwise:
///
/// ```text
///     pointy: odd rows lie          flat: odd columns lie
///     half a cell to the right      half a cell lower
///
///            5   0                          0
///          4   .   1                    5       1
///            3   2                          .
///                                       4       2
///                                           3
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum GridKind {
    /// Rectangles.
    #[default]
    Square,
    /// Diamonds, tiled as squares are. x runs down to the right, and y down to the left.
    Isometric,
    /// Hexagons with a point at the top.
    HexPointy,
    /// Hexagons with a side at the top.
    HexFlat,
}

impl GridKind {
    /// Every grid.
    pub const ALL: &[Self] = &[Self::Square, Self::Isometric, Self::HexPointy, Self::HexFlat];

    /// The word for this grid in project files and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Square => "square",
            Self::Isometric => "isometric",
            Self::HexPointy => "hex-pointy",
            Self::HexFlat => "hex-flat",
        }
    }

    /// Whether a cell has six sides.
    pub const fn is_hex(self) -> bool {
        matches!(self, Self::HexPointy | Self::HexFlat)
    }

    /// What stands for `tiling` here: on hexes, the 64 tiles for the 47, and triangles for a dual
    /// grid.
    pub const fn tiling(self, tiling: Tiling) -> Tiling {
        match (tiling, self.is_hex()) {
            (Tiling::Blob, true) => Tiling::Hex,
            (Tiling::DualGrid, true) => Tiling::HexDual,
            _ => tiling,
        }
    }

    /// The four or six cells that share a side with this one, in the order of their bits.
    ///
    /// ```
    /// use tilewright::GridKind;
    ///
    /// let round = GridKind::HexPointy.neighbours(5, 1);
    /// assert!(round.eq([(6, 0), (6, 1), (6, 2), (5, 2), (4, 1), (5, 0)]));
    /// ```
    pub fn neighbours(
        self,
        x: i32,
        y: i32,
    ) -> impl ExactSizeIterator<Item = (i32, i32)> + Clone + use<> {
        self.steps(x, y).iter().map(move |&(dx, dy)| (x.wrapping_add(dx), y.wrapping_add(dy)))
    }

    /// Whether the cell at this world position is moved by half a cell.
    #[inline]
    pub(crate) const fn is_shifted(self, x: i32, y: i32) -> bool {
        match self {
            Self::Square | Self::Isometric => false,
            Self::HexPointy => y & 1 == 1,
            Self::HexFlat => x & 1 == 1,
        }
    }

    /// The step across each side of the cell at this world position.
    #[inline]
    pub(crate) const fn steps(self, x: i32, y: i32) -> &'static [(i32, i32)] {
        match (self, self.is_shifted(x, y)) {
            (Self::Square | Self::Isometric, _) => &[(0, -1), (1, 0), (0, 1), (-1, 0)],
            (Self::HexPointy, false) => &[(0, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (-1, -1)],
            (Self::HexPointy, true) => &[(1, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (0, -1)],
            (Self::HexFlat, false) => &[(0, -1), (1, -1), (1, 0), (0, 1), (-1, 0), (-1, -1)],
            (Self::HexFlat, true) => &[(0, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)],
        }
    }

    /// The corner at which a cell's side starts, in the units of a [`Polygon`](crate::Polygon).
    #[inline]
    pub(crate) fn corner(self, (x, y): (i32, i32), is_shifted: bool, side: usize) -> (i64, i64) {
        let (x, y, shift) = (i64::from(x), i64::from(y), i64::from(is_shifted));
        let ((left, top), corners): (_, &[(i64, i64)]) = match self {
            Self::Square | Self::Isometric => ((x, y), &[(0, 0), (1, 0), (1, 1), (0, 1)]),
            Self::HexPointy => {
                ((2 * x + shift, 3 * y), &[(1, 0), (2, 1), (2, 3), (1, 4), (0, 3), (0, 1)])
            }
            Self::HexFlat => {
                ((3 * x, 2 * y + shift), &[(1, 0), (3, 0), (4, 1), (3, 2), (1, 2), (0, 1)])
            }
        };
        (left + corners[side].0, top + corners[side].1)
    }
}

impl fmt::Display for GridKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for GridKind {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self, Error> {
        let named = |grid: &Self| grid.name().eq_ignore_ascii_case(word.trim());
        Self::ALL.iter().copied().find(named).ok_or_else(|| Error::NoSuchGrid { word: word.into() })
    }
}
