//! What a pattern asks of one cell.

use alloc::{string::String, vec::Vec};
use core::ops::Not;

use crate::{Error, Materials, material::IdSet};

/// A question about one cell. `!test` asks the opposite.
///
/// ```
/// use tilewright::decor::Test;
///
/// let open = Test::is(["floor", "water"]).or_empty();
/// let off_the_cliff = !Test::has(["cliff"]);
/// let wet_below = Test::is(["water"]).on_layer("Ground");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Test {
    /// The materials that pass.
    pub names: Vec<String>,
    /// Whether they pass anywhere in the cell's stack, and not only on top.
    pub in_stack: bool,
    /// Whether an empty cell passes.
    pub empty: bool,
    /// Whether it is all other cells that pass instead.
    pub negated: bool,
    /// The layer that is read, if not the rule's own.
    pub layer: Option<String>,
    /// The answer beyond the map or in an unloaded chunk, whatever stands in for the cell there.
    pub beyond: Option<bool>,
}

impl Test {
    /// The cell's top material is one of these.
    pub fn is(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { names: names.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// The cell's stack holds one of these.
    pub fn has(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { in_stack: true, ..Self::is(names) }
    }

    /// The cell is empty.
    pub fn empty() -> Self {
        Self::default().or_empty()
    }

    /// Lets an empty cell pass too.
    #[must_use]
    pub fn or_empty(self) -> Self {
        Self { empty: !self.negated, ..self }
    }

    /// Asks it of the same position on another layer.
    #[must_use]
    pub fn on_layer(self, name: impl Into<String>) -> Self {
        Self { layer: Some(name.into()), ..self }
    }

    /// Fixes the answer where there is no cell.
    #[must_use]
    pub fn beyond(self, passes: bool) -> Self {
        Self { beyond: Some(passes), ..self }
    }

    /// The cell values that it names, before any negation.
    pub(super) fn named(&self, rule: &str, materials: &Materials) -> Result<IdSet, Error> {
        let mut named = IdSet::default();
        if self.empty {
            named.insert(0);
        }
        for name in &self.names {
            let (id, plane) = materials.named_by(rule, name)?;
            named.insert(id);
            if self.in_stack {
                named = named.union(plane.holders);
            }
        }
        Ok(named)
    }
}

impl Not for Test {
    type Output = Self;

    fn not(self) -> Self {
        Self { negated: !self.negated, beyond: self.beyond.map(Not::not), ..self }
    }
}
