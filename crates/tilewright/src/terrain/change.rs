//! What an edit changed.

use alloc::vec::Vec;

use crate::{Error, Look, decor::Decal};

/// A plane of a cell that no longer looks as it did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Change {
    /// The cell's column. For a dual-grid plane it can be one past the last of a map.
    pub x: i32,
    /// The cell's row. For a dual-grid plane it can be one past the last of a map.
    pub y: i32,
    /// The id of the plane's material.
    pub material: u8,
    /// What the plane shows there now, or `None` if it has gone.
    pub look: Option<Look>,
}

/// Exactly what the last edit changed. Its memory is reused by the next, unless it was vast.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    pub(crate) looks: Vec<Change>,
    pub(crate) stale_chunks: Vec<(i32, i32)>,
    pub(crate) removed_decals: Vec<Decal>,
    pub(crate) added_decals: Vec<Decal>,
}

impl Changes {
    /// Each cell and plane whose look changed, once, in no set order. A tile that a decal
    /// [replaces](crate::decor::Rule::replace) has gone, and comes back when the decal goes.
    pub fn looks(&self) -> &[Change] {
        &self.looks
    }

    /// Each chunk whose solid cells or slopes changed, once. Its outlines need making again.
    pub fn stale_chunks(&self) -> &[(i32, i32)] {
        &self.stale_chunks
    }

    /// Each decal that has gone, in drawing order. One that changed has gone, and is added anew.
    pub fn removed_decals(&self) -> &[Decal] {
        &self.removed_decals
    }

    /// Each decal that was not there before, in drawing order.
    pub fn added_decals(&self) -> &[Decal] {
        &self.added_decals
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.removed_decals.clear();
        self.added_decals.clear();
        self.looks.clear();
        self.stale_chunks.clear();
    }
}

impl<'a> IntoIterator for &'a Changes {
    type Item = &'a Change;
    type IntoIter = core::slice::Iter<'a, Change>;

    fn into_iter(self) -> Self::IntoIter {
        self.looks.iter()
    }
}

/// The side of a square chunk, in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ChunkSize(u16);

impl ChunkSize {
    pub(crate) const DEFAULT: Self = Self(32);

    pub(crate) fn new(size: u32) -> Result<Self, Error> {
        if (1..=4096).contains(&size) {
            Ok(Self(size as u16))
        } else {
            Err(Error::ChunkSize { size })
        }
    }

    pub(crate) fn get(self) -> u32 {
        self.0.into()
    }

    #[inline]
    pub(crate) fn chunk_of(self, x: i32, y: i32) -> (i32, i32) {
        (x.div_euclid(self.0.into()), y.div_euclid(self.0.into()))
    }

    /// The cells of a chunk, unless they lie more than 2^30 from the origin.
    #[inline]
    pub(crate) fn area(self, (x, y): (i32, i32)) -> Option<crate::Rect> {
        let start = |chunk: i32| {
            chunk.checked_mul(self.0.into()).filter(|start| (-(1 << 30)..1 << 30).contains(start))
        };
        Some(crate::Rect::new(start(x)?, start(y)?, self.get(), self.get()))
    }
}
