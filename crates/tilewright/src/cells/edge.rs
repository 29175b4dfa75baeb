//! What lies beyond the border of a map.

use core::{fmt, str::FromStr};

use crate::{Error, GridKind};

/// What lies beyond a map along one axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Edge {
    /// Nothing: terrain ends in a border.
    #[default]
    Empty,
    /// The nearest cell: terrain runs on out of sight.
    Extend,
    /// The far side of the map.
    Wrap,
}

impl Edge {
    /// Every policy.
    pub const ALL: &[Self] = &[Self::Empty, Self::Extend, Self::Wrap];

    /// The word for this policy in project files and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::Extend => "extend",
            Self::Wrap => "wrap",
        }
    }

    /// The cell that stands for position `at` on an axis of `len` cells.
    #[inline]
    pub(crate) fn resolve(self, at: i64, len: u32) -> Option<usize> {
        let len = i64::from(len);
        let inside = match self {
            _ if (0..len).contains(&at) => at,
            _ if len == 0 => return None,
            Self::Empty => return None,
            Self::Extend => at.clamp(0, len - 1),
            Self::Wrap if at == -1 => len - 1,
            Self::Wrap if at == len => 0,
            Self::Wrap => at.rem_euclid(len),
        };
        Some(inside as usize)
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Edge {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self, Error> {
        let named = |edge: &Self| edge.name().eq_ignore_ascii_case(word.trim());
        Self::ALL.iter().copied().find(named).ok_or_else(|| Error::NoSuchEdge { word: word.into() })
    }
}

/// An [`Edge`] for each axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Edges {
    /// Beyond the left and right borders.
    pub x: Edge,
    /// Beyond the top and bottom borders.
    pub y: Edge,
}

impl From<Edge> for Edges {
    fn from(edge: Edge) -> Self {
        Self { x: edge, y: edge }
    }
}

impl GridKind {
    /// Refuses to wrap an odd number of staggered rows or columns, whose ends would not fit.
    pub fn check_edges(self, edges: Edges, (width, height): (u32, u32)) -> Result<(), Error> {
        let (edge, count, lines) = match self {
            Self::Square | Self::Isometric => return Ok(()),
            Self::HexPointy => (edges.y, height, "rows"),
            Self::HexFlat => (edges.x, width, "columns"),
        };
        if edge == Edge::Wrap && count % 2 == 1 {
            return Err(Error::OddWrap { count, lines });
        }
        Ok(())
    }
}
