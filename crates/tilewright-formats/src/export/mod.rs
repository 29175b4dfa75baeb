//! Art and maps as the files of an editor or engine.
//!
//! An [`Exporter`] gives bytes and warnings. Keeping tiles in their [`Places`] from one export to
//! the next is up to the caller, who stores them; `tilewright-project` does so in a manifest.

mod assumptions;
mod atlas;
mod bundle;
mod cell;
mod collider;
mod decal_layers;
mod decals;
mod geometry;
mod in_place;
pub(crate) mod json;
pub(crate) mod merge;
mod options;
mod output;
mod places;
mod scene;
mod warnings;

use std::collections::BTreeMap;

pub use assumptions::Footing;
pub use bundle::{Export, ExportedFile};
pub use merge::{Baseline, Merged};
pub use options::{Collider, Collision, Target};
pub use places::Places;
use tilewright::Map;
use tilewright_art::Art;

#[cfg(feature = "godot")]
pub(crate) use self::collider::convex_parts;
pub(crate) use self::{
    atlas::{Atlas, AtlasTile, Geometry, Terrain, picture_name},
    cell::CellShape,
    decal_layers::{DecalLayer, PlacedPiece, Run},
    in_place::AtlasPlace,
    options::Abilities,
    output::{Output, Row},
    places::Role,
    scene::{CellTile, Plane, Scene, SceneLayer, Stratum, filled},
};
use crate::{Error, Files, editors};
use scene::Progress;

/// Writes a tile set, and a map if it is given layers, for one [`Target`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Exporter<'a> {
    pub(crate) target: Target,
    abilities: Abilities,
    pub(crate) art: &'a Art,
    extrude: Option<u32>,
    pub(crate) collision: Collision,
    pub(crate) seed: u64,
    pub(crate) uses_addon: bool,
    needs_markers: bool,
    /// Each with its name and its layers. There is at least one, which may have no layers.
    maps: Vec<(&'a str, Vec<(&'a str, &'a Map)>)>,
    colliders: BTreeMap<u8, Collider>,
    variant_names: BTreeMap<(u8, usize), String>,
}

impl<'a> Exporter<'a> {
    /// An exporter of the tile set alone, with a box on each solid tile.
    pub fn new(target: Target, art: &'a Art) -> Self {
        Self {
            target,
            abilities: editors::writer(target).map_or(Abilities::FULL, |(abilities, _)| abilities),
            art,
            extrude: None,
            collision: Collision::default(),
            seed: 0,
            uses_addon: false,
            needs_markers: false,
            maps: vec![("map", Vec::new())],
            colliders: BTreeMap::new(),
            variant_names: BTreeMap::new(),
        }
    }

    /// Adds a layer above those so far. Its materials must be those of the art.
    pub fn layer(mut self, name: &'a str, map: &'a Map) -> Self {
        if let Some((_, layers)) = self.maps.last_mut() {
            layers.push((name, map));
        }
        self
    }

    /// Starts a map of this name, which takes the layers added from here on. All maps share the
    /// tile set. A name is cut down to what is safe in a file's name, and two may not then be alike.
    pub fn map(mut self, name: &'a str) -> Self {
        self.maps.retain(|(_, layers)| !layers.is_empty());
        self.maps.push((name, Vec::new()));
        self
    }

    /// Sets how many pixels each tile's border is repeated outwards in the atlas. The default is
    /// 1. For LDtk, which misnumbers a padded picture that grows, it is 0, or what the places have.
    pub fn extrude(self, extrude: u32) -> Self {
        Self { extrude: Some(extrude), ..self }
    }

    /// Sets where collision shapes go.
    pub fn collision(self, collision: Collision) -> Self {
        Self { collision, ..self }
    }

    /// Sets the seed that a Godot 4 tile set records, for layers that the add-on paints afresh.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets whether the layers of a Godot 4 scene get the script of Tilewright's add-on, which
    /// must then be in the project.
    pub fn addon(self, uses_addon: bool) -> Self {
        Self { uses_addon, ..self }
    }

    /// Sets the shape on the tiles of one solid material.
    pub fn collider(mut self, material: u8, collider: Collider) -> Self {
        self.colliders.insert(material, collider);
        self
    }

    /// Names a variant, so that it keeps its place when variants are reordered. One without a
    /// name goes by its number. A new name that is a path takes over the places left under the same
    /// file name.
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
        let atlas = self.atlas(places, earlier)?;
        let progress = Progress::new(progress);
        let scenes = Scene::all(self, &atlas, &progress)?;
        let mut export = Export::new(self, &atlas);
        if atlas.places.renamings != places.renamings {
            let (old, new, target) =
                (places.shared_picture(), atlas.places.shared_picture(), self.target);
            export.warn(format!(
                "{target} would renumber its tiles if {old} changed size, so the atlas is now {new}: reopen the project without saving, and then {old} can go"
            ));
        }
        scenes.iter().for_each(|scene| scene.warn(&mut export));
        write(&scenes, &mut export)?;
        export.files_mut().for_each(|file| (self.abilities.keep_id)(file, earlier));
        progress.finish();
        Ok(export)
    }
}

impl<'a> Exporter<'a> {
    pub(crate) fn retarget(self, target: Target) -> Self {
        Self { target, abilities: Self::new(target, self.art).abilities, ..self }
    }

    /// The first step of an export, for an editor that puts the tiles into a file of the user's.
    pub(crate) fn atlas(
        &self,
        places: &Places,
        earlier: &mut dyn Files,
    ) -> Result<Atlas<'a>, Error> {
        self.check_grid()?;
        let mut atlas = Atlas::new(self, places, earlier)?;
        (self.abilities.number_terrains)(&mut atlas, earlier);
        Ok(atlas)
    }

    /// The second step: `write` gets a scene for each map.
    pub(crate) fn with_scenes<T>(
        &self,
        atlas: &Atlas<'a>,
        write: impl FnOnce(&[Scene<'_, 'a>]) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let progress = Progress::new(|_| {});
        write(&Scene::all(self, atlas, &progress)?)
    }

    /// The pictures and the tile set of an atlas, with no map.
    pub(crate) fn tile_set_files(&self, atlas: &Atlas<'a>) -> Result<Export, Error> {
        let (_, write) =
            editors::writer(self.target).ok_or_else(|| Error::left_out(self.target.name()))?;
        let bare = Self { maps: vec![("map", Vec::new())], ..self.clone() };
        let (progress, mut export) = (Progress::new(|_| {}), Export::new(self, atlas));
        write(&Scene::all(&bare, atlas, &progress)?, &mut export)?;
        Ok(export)
    }

    fn has_tile_collision(&self) -> bool {
        self.collision == Collision::Tiles && self.abilities.collision
    }

    /// `None` unless the material is solid.
    fn collider_of(&self, id: u8) -> Option<Collider> {
        let is_solid = self.art.materials().get(id)?.solid;
        is_solid.then(|| self.colliders.get(&id).copied().unwrap_or_default())
    }

    /// Whether a material's tiles collide, yet must not where another lies over them.
    pub(crate) fn can_be_covered(&self, id: u8) -> bool {
        let materials = self.art.materials();
        self.has_tile_collision()
            && self.collider_of(id).is_some()
            && materials.iter().any(|(above, _)| materials.stack(above).nth(1) == Some(id))
    }
}
