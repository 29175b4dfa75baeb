//! Materials as their author describes them, and all that follows from that.

mod atlas;
mod id_set;
mod list;
mod look;
mod relation;
mod variant;

use alloc::{string::String, vec, vec::Vec};

pub(crate) use atlas::Atlas;
pub(crate) use id_set::IdSet;
pub use list::Materials;
pub(crate) use list::{Pass, Plane};
pub(crate) use look::Neighbourhood;
pub use look::{Look, Sprite};
pub(crate) use relation::{Classes, Relation};
pub use variant::Variant;
pub(crate) use variant::{Dice, Ladder, longer_key, name_key, pick};

use crate::{Error, Tiling};

/// A kind of terrain, and how it relates to the others. [`Materials`] checks a
/// list of them and numbers them.
///
/// ```
/// use tilewright::{Material, Variant};
///
/// let grass = Material::new("grass")
///     .over("dirt")
///     .connects("wall")
///     .variants([Variant::sheet(4), Variant::fill(1)]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
#[non_exhaustive]
pub struct Material {
    /// What others call it. Its variants are keyed by this, so renaming it deals them anew.
    pub name: String,
    /// How it picks its tiles.
    pub tiling: Tiling,
    /// The material that lies beneath it wherever it lies.
    pub over: Option<String>,
    /// Materials that it runs into without a border. One-way, not inherited and not transitive.
    pub connects: Vec<String>,
    /// Whether a cell with this on top is part of the outlines.
    pub solid: bool,
    /// Its main sheet, then up to 255 alternatives.
    pub variants: Vec<Variant>,
    /// How long each frame lasts, in milliseconds. Empty if it is still.
    pub frames: Vec<u32>,
}

impl Default for Material {
    fn default() -> Self {
        Self::new("")
    }
}

impl Material {
    /// The most frames in one animation.
    pub const MAX_FRAMES: usize = 256;

    /// A still, walkable 47-tile material that joins only itself.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            tiling: Tiling::Blob,
            over: None,
            connects: Vec::new(),
            solid: false,
            variants: vec![Variant::sheet(1)],
            frames: Vec::new(),
        }
    }

    /// Sets how it picks its tiles.
    #[must_use]
    pub fn tiling(self, tiling: Tiling) -> Self {
        Self { tiling, ..self }
    }

    /// Lays it over another material.
    #[must_use]
    pub fn over(self, name: impl Into<String>) -> Self {
        Self { over: Some(name.into()), ..self }
    }

    /// Adds a material that it runs into without a border.
    #[must_use]
    pub fn connects(mut self, name: impl Into<String>) -> Self {
        self.connects.push(name.into());
        self
    }

    /// Sets whether it is part of the outlines.
    #[must_use]
    pub fn solid(self, solid: bool) -> Self {
        Self { solid, ..self }
    }

    /// Sets all of its variants, the main sheet first.
    #[must_use]
    pub fn variants(self, variants: impl IntoIterator<Item = Variant>) -> Self {
        Self { variants: variants.into_iter().collect(), ..self }
    }

    /// Animates it, with the length of each frame in milliseconds.
    #[must_use]
    pub fn frames(self, durations: impl IntoIterator<Item = u32>) -> Self {
        Self { frames: durations.into_iter().collect(), ..self }
    }

    /// The number of frames: 1 if it is still.
    pub fn frame_count(&self) -> usize {
        self.frames.len().max(1)
    }

    /// The frame that shows `millis` after the animation began. It loops.
    pub fn frame_at(&self, millis: u64) -> usize {
        frame_at(&self.frames, millis)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let weight: u64 = self.variants.iter().map(|variant| u64::from(variant.weight)).sum();
        let problem = if self.tiling.is_dual() && !self.connects.is_empty() {
            "is a dual-grid material, which takes no `connects`: use `over` instead"
        } else if self.variants.first().is_none_or(|main| main.fill_only) {
            "needs a whole sheet as its first variant"
        } else if self.variants.iter().all(|variant| variant.fill_only || variant.weight == 0) {
            "needs a whole sheet with a weight above 0"
        } else if self.variants.len() > 256 {
            "has more than 256 variants"
        } else if weight > u32::MAX.into() {
            "has variants whose weights add up to 2^32 or more"
        } else if self.frames.len() > Self::MAX_FRAMES {
            "has more than 256 frames"
        } else if self.frames.contains(&0) {
            "has a frame that lasts 0 ms"
        } else {
            return Ok(());
        };
        Err(Error::BadMaterial { material: self.name.clone(), problem })
    }
}

/// The frame that shows after `millis`, of a loop whose frames last so long.
pub(crate) fn frame_at(durations: &[u32], millis: u64) -> usize {
    let durations = durations.iter().map(|&duration| u64::from(duration));
    let Some(moment) = millis.checked_rem(durations.clone().sum()) else { return 0 };
    let mut end = 0;
    durations
        .take_while(|duration| {
            end += duration;
            end <= moment
        })
        .count()
}
