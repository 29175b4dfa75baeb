//! What a rule places.

use alloc::vec::Vec;

/// A picture that a rule places. Rules hold no pixels: the id is the caller's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Prop {
    /// Which picture.
    pub id: u32,
    /// Its width and height in pixels.
    pub size: (u32, u32),
    /// Pixels from the top left of the rule's cell to its own.
    pub offset: (i32, i32),
    /// Whether it has no clear or translucent pixel. Only [LDtk's rules](super::LdtkRule) ask.
    pub opaque: bool,
}

impl Prop {
    /// A picture whose top left lies on that of the rule's cell.
    pub const fn new(id: u32, size: (u32, u32)) -> Self {
        Self { id, size, offset: (0, 0), opaque: false }
    }

    /// Sets its offset.
    #[must_use]
    pub const fn offset(self, x: i32, y: i32) -> Self {
        Self { offset: (x, y), ..self }
    }

    /// Says whether it is opaque.
    #[must_use]
    pub const fn opaque(self, opaque: bool) -> Self {
        Self { opaque, ..self }
    }
}

/// One of the things that a rule picks among: a prop, or a *stamp* of several.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Choice {
    /// All that is placed, from back to front.
    pub props: Vec<Prop>,
    /// How often it is picked, relative to the others.
    pub weight: u32,
}

impl Choice {
    /// A stamp with a weight of 1.
    pub fn new(props: impl IntoIterator<Item = Prop>) -> Self {
        Self { props: props.into_iter().collect(), weight: 1 }
    }

    /// Sets its weight.
    #[must_use]
    pub fn weight(self, weight: u32) -> Self {
        Self { weight, ..self }
    }
}

impl From<Prop> for Choice {
    fn from(prop: Prop) -> Self {
        Self::new([prop])
    }
}
