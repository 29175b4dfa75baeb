//! Art and maps as the files of an editor or engine.
//!
//! An [`Exporter`] gives bytes and warnings. Keeping tiles in their [`Places`] from one export to
//! the next is up to the caller, who stores them; `tilewright-project` does so in a manifest.

mod assumptions;
pub(crate) mod atlas;
mod bundle;
mod collider;
pub(crate) mod json;
mod options;
pub(crate) mod output;
mod places;
pub(crate) mod scene;
mod warnings;

use std::collections::BTreeMap;

pub use assumptions::Footing;
pub use bundle::{Export, ExportedFile};
#[cfg(feature = "godot")]
pub(crate) use collider::convex_parts;
pub(crate) use options::Abilities;
pub use options::{Collider, Collision, Target};
pub use places::Places;
use tilewright::Map;
use tilewright_art::Art;

use crate::{Error, Files, editors};
use atlas::Atlas;
use scene::Scene;

/// Writes a tile set, and a map if it is given layers, for one [`Target`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Exporter<'a> {
    pub(crate) target: Target,
    abilities: Abilities,
    pub(crate) art: &'a Art,
    pub(crate) extrude: u32,
    pub(crate) collision: Collision,
    layers: Vec<(&'a str, &'a Map)>,
    colliders: BTreeMap<u8, Collider>,
    variant_names: BTreeMap<(u8, usize), String>,
}

impl<'a> Exporter<'a> {
    /// An exporter of the tile set alone, extruded by 1 pixel, with a box on each solid tile.
    pub fn new(target: Target, art: &'a Art) -> Self {
        Self {
            target,
            abilities: editors::writer(target).map_or(Abilities::FULL, |(abilities, _)| abilities),
            art,
            extrude: 1,
            collision: Collision::default(),
            layers: Vec::new(),
            colliders: BTreeMap::new(),
            variant_names: BTreeMap::new(),
        }
    }

    /// Adds a layer above those so far. Its materials must be those of the art.
    pub fn layer(mut self, name: &'a str, map: &'a Map) -> Self {
        self.layers.push((name, map));
        self
    }

    /// Sets how many pixels each tile's border is repeated outwards in the atlas.
    pub fn extrude(self, extrude: u32) -> Self {
        Self { extrude, ..self }
    }

    /// Sets where collision shapes go.
    pub fn collision(self, collision: Collision) -> Self {
        Self { collision, ..self }
    }

    /// Sets the shape on the tiles of one solid material.
    pub fn collider(mut self, material: u8, collider: Collider) -> Self {
        self.colliders.insert(material, collider);
        self
    }

    /// Names a variant, so that it keeps its place when variants are reordered. One without a
    /// name goes by its number.
    pub fn variant_name(mut self, material: u8, variant: usize, name: impl Into<String>) -> Self {
        self.variant_names.insert((material, variant), name.into());
        self
    }

    /// Makes the files. The same input always gives the same bytes.
    ///
    /// Tiles keep the `places` of the last export, and new ones follow them. Those of a material
    /// that has gone are copied from the `earlier` atlas. `progress` hears a share from 0 to 1.
    pub fn export(
        &self,
        places: &Places,
        earlier: &mut dyn Files,
        progress: &mut dyn FnMut(f32),
    ) -> Result<Export, Error> {
        let (_, write) =
            editors::writer(self.target).ok_or_else(|| Error::left_out(self.target.name()))?;
        let atlas = Atlas::new(self, places, earlier)?;
        let scene = Scene::new(self, &atlas, progress)?;
        let mut export = Export::new(self, &atlas);
        scene.warn(&mut export);
        write(&scene, &mut export)?;
        scene.finish();
        Ok(export)
    }
}
