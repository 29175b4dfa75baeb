//! The layers that an update adds for our art, and the marks by which they are found again.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Tiles,
    /// Of a dual grid.
    Vertices,
    Decals,
    /// Decals that lie off the grid.
    Props,
}

impl Kind {
    const ALL: [Self; 4] = [Self::Tiles, Self::Vertices, Self::Decals, Self::Props];

    /// How a layer of this kind is marked as ours.
    pub(crate) fn role(self, is_beneath: bool) -> String {
        let kind = match self {
            Self::Tiles => "tiles",
            Self::Vertices => "vertices",
            Self::Decals => "decals",
            Self::Props => "props",
        };
        format!("{kind} {}", if is_beneath { "beneath" } else { "above" })
    }

    /// The kind and side that a mark gives, and what follows them in it.
    pub(crate) fn of_role(role: &str) -> Option<(Self, bool, &str)> {
        let mut all = Self::ALL.into_iter().flat_map(|kind| [(kind, true), (kind, false)]);
        all.find_map(|(kind, side)| Some((kind, side, role.strip_prefix(&kind.role(side))?.trim())))
    }
}
