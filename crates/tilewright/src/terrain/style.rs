//! How a layer is shown among the others.

/// A layer's offset and opacity, as editors have them. They change how its images are
/// [placed](crate::Composition), and never its cells, looks or outlines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct LayerStyle {
    /// Pixels to the right and down.
    pub offset: (i32, i32),
    /// Of each of its images, from 0, unseen, to 255, as drawn.
    pub opacity: u8,
}

impl Default for LayerStyle {
    fn default() -> Self {
        Self { offset: (0, 0), opacity: u8::MAX }
    }
}

impl LayerStyle {
    /// Sets the offset.
    #[must_use]
    pub const fn offset(self, x: i32, y: i32) -> Self {
        Self { offset: (x, y), ..self }
    }

    /// Sets the opacity.
    #[must_use]
    pub const fn opacity(self, opacity: u8) -> Self {
        Self { opacity, ..self }
    }
}
