//! What a layer or a material is known by while it is renamed, moved, removed and brought back.
//!
//! Positions change under whatever holds one: a queued click, an open dialog, the tool in hand.
//! Those hold an identity instead, and look the position up at the moment that they act.

use std::sync::atomic::{AtomicU64, Ordering};

use super::Contents;

/// A number that has not been given before, even for another document.
pub(super) fn fresh_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct LayerId(u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct MaterialId(u64);

impl LayerId {
    pub(super) fn fresh() -> Self {
        Self(fresh_number())
    }
}

impl MaterialId {
    pub(super) fn fresh() -> Self {
        Self(fresh_number())
    }
}

impl Contents {
    /// How far up the layer lies, if it is still there.
    pub(crate) fn find_layer(&self, id: LayerId) -> Option<usize> {
        self.layers.iter().position(|layer| layer.id == id)
    }

    pub(crate) fn layer_named(&self, name: &str) -> Option<usize> {
        self.layers.iter().position(|layer| layer.name == name)
    }

    /// What the material's cells hold, if it is still there.
    pub(crate) fn find_material(&self, id: MaterialId) -> Option<u8> {
        Some(self.material_ids.iter().position(|&other| other == id)? as u8 + 1)
    }

    /// The material whose cells hold `cell`, which must be one.
    pub(crate) fn material_id(&self, cell: u8) -> MaterialId {
        self.material_ids[usize::from(cell) - 1]
    }

    /// Takes whatever has the same name in an `earlier` reading of the project for the same thing.
    pub(super) fn inherit_identities(&mut self, earlier: &Self) {
        self.earlier_layers = earlier.earlier_layers.clone();
        self.earlier_layers.extend(earlier.layers.iter().map(|it| (it.name.clone(), it.id)));
        for layer in &mut self.layers {
            layer.id = self.earlier_layers.remove(&layer.name).unwrap_or(layer.id);
        }
        for (id, (_, material)) in
            self.material_ids.iter_mut().zip(self.project.art().materials().iter())
        {
            *id = earlier.materials().id(&material.name).map_or(*id, |it| earlier.material_id(it));
        }
    }
}
