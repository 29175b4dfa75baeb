//! The four sides and four corners of a cell.

/// A side of a cell. x grows to the right and y downwards, so north is `y - 1`.
///
/// ```text
///        N=1
///     W=8 . E=2
///        S=4
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Side {
    /// Above.
    N = 1,
    /// To the right.
    E = 2,
    /// Below.
    S = 4,
    /// To the left.
    W = 8,
}

impl Side {
    /// Clockwise from north, which is also the order of their bits.
    pub const ALL: [Self; 4] = [Self::N, Self::E, Self::S, Self::W];

    /// This side's bit in [`Tile::sides`](crate::Tile::sides).
    pub const fn bit(self) -> u8 {
        self as u8
    }

    /// The step from a cell to its neighbour on this side.
    pub const fn offset(self) -> (i32, i32) {
        match self {
            Self::N => (0, -1),
            Self::E => (1, 0),
            Self::S => (0, 1),
            Self::W => (-1, 0),
        }
    }

    /// The side across the cell.
    pub const fn opposite(self) -> Self {
        match self {
            Self::N => Self::S,
            Self::E => Self::W,
            Self::S => Self::N,
            Self::W => Self::E,
        }
    }
}

/// A corner of a cell, or the quarter of a tile that holds it.
///
/// ```text
///     NW=8   NE=1
///          .
///     SW=4   SE=2
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Corner {
    /// Top right.
    NE = 1,
    /// Bottom right.
    SE = 2,
    /// Bottom left.
    SW = 4,
    /// Top left.
    NW = 8,
}

impl Corner {
    /// Clockwise from north-east, which is also the order of their bits.
    pub const ALL: [Self; 4] = [Self::NE, Self::SE, Self::SW, Self::NW];

    /// This corner's bit in [`Tile::corners`](crate::Tile::corners) and in a
    /// [`Vertex`](crate::Vertex).
    pub const fn bit(self) -> u8 {
        self as u8
    }

    /// The step from a cell to its diagonal neighbour at this corner.
    pub const fn offset(self) -> (i32, i32) {
        let (upright, level) = self.sides();
        (level.offset().0, upright.offset().1)
    }

    /// The two sides that meet here: north or south, then east or west.
    pub const fn sides(self) -> (Side, Side) {
        match self {
            Self::NE => (Side::N, Side::E),
            Self::SE => (Side::S, Side::E),
            Self::SW => (Side::S, Side::W),
            Self::NW => (Side::N, Side::W),
        }
    }

    /// A corner is open when both of the sides that meet there are set.
    pub(crate) const fn is_open(self, sides: u8) -> bool {
        let (upright, level) = self.sides();
        let both = upright.bit() | level.bit();
        sides & both == both
    }
}
