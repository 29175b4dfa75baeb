//! Exporting a project into a folder, again and again, without losing what was done there.
//!
//! ```
//! use tilewright_project::{Loader, NoFiles, demo, export::{Exporter, Target}};
//!
//! let project = Loader::new().load(&mut demo::read)?;
//! // `NoFiles` is an empty folder, as for a zip.
//! let plan = Exporter::new(Target::Tiled).plan(&project, &mut NoFiles, |_| {})?;
//! let names: Vec<&str> = plan.files().map(|(name, _bytes)| name).collect();
//! assert_eq!(names, ["atlas.png", "tileset.tsx", "map.tmx", "tilewright-manifest.json"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod conflict;
mod manifest;
mod plan;

pub use plan::Plan;
use tilewright::{Map, advice::Message};
pub use tilewright_formats::export::{Collision, Target};
use tilewright_formats::{
    Files,
    export::{Export, Places},
};

use crate::{Error, Project};
pub(crate) use manifest::hash;
#[cfg(feature = "disk")]
pub(crate) use manifest::is_plain;
use manifest::{Found, Manifest, force_to, present};
use plan::{MapRequest, Request};

/// Works out which files an export must write. It writes none itself.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Exporter {
    target: Target,
    extrude: Option<u32>,
    collision: Collision,
    addon: bool,
    force: bool,
}

impl Exporter {
    /// An exporter that extrudes as suits the target, puts collision on tiles, and forces nothing.
    pub fn new(target: Target) -> Self {
        Self { target, extrude: None, collision: Collision::default(), addon: false, force: false }
    }

    /// How many pixels each tile's border is repeated outwards in the atlas.
    pub fn extrude(self, extrude: u32) -> Self {
        Self { extrude: Some(extrude), ..self }
    }

    /// Where collision shapes go.
    pub fn collision(self, collision: Collision) -> Self {
        Self { collision, ..self }
    }

    /// Whether the layers of a Godot 4 scene get the script of Tilewright's add-on, which must then
    /// be in the project.
    pub fn addon(self, addon: bool) -> Self {
        Self { addon, ..self }
    }

    /// Whether to overwrite files that were edited, or that no export wrote. It never moves a tile
    /// of the same target, and a `disk::Folder` keeps copies.
    pub fn force(self, force: bool) -> Self {
        Self { force, ..self }
    }

    /// Plans the export of a project's art and [levels](Project::levels); with no layers, of the
    /// tile set alone.
    ///
    /// `folder` gives the files now in the folder, by their bare names. `progress` hears a share
    /// from 0 to 1. An error means that nothing should be written.
    pub fn plan(
        &self,
        project: &Project,
        folder: &mut dyn Files,
        progress: impl FnMut(f32),
    ) -> Result<Plan, Error> {
        let maps = project.levels().map(|level| MapRequest {
            name: level.name.as_deref(),
            source: &level.source,
            layers: level.layers().iter().map(|layer| (layer.name(), layer.map())).collect(),
        });
        self.plan_maps(project, maps.collect(), folder, progress)
    }

    /// As [`plan`](Self::plan), with these layers, lowest first, in place of the project's.
    pub fn plan_layers<'a>(
        &self,
        project: &'a Project,
        layers: impl IntoIterator<Item = (&'a str, &'a Map)>,
        folder: &mut dyn Files,
        progress: impl FnMut(f32),
    ) -> Result<Plan, Error> {
        let map = MapRequest {
            name: None,
            source: &project.level().source,
            layers: Vec::from_iter(layers),
        };
        self.plan_maps(project, vec![map], folder, progress)
    }

    fn plan_maps<'a>(
        &self,
        project: &'a Project,
        mut maps: Vec<MapRequest<'a>>,
        folder: &mut dyn Files,
        mut progress: impl FnMut(f32),
    ) -> Result<Plan, Error> {
        maps.retain(|map| !map.layers.is_empty());
        let found = Manifest::find(folder, self.target)?;
        let request = Request {
            force: self.force,
            maps: &maps,
            supersedes_manifest: !matches!(found, Found::Sound(_)),
            // LDtk stops watching a picture that is replaced by another file.
            overwrites_pictures_in_place: self.target == Target::Ldtk,
        };
        let exporter = self.of_formats(project, &maps);
        let refusal = |message: Message| Error::new(message).in_file(manifest::NAME);
        let (earlier, remark) = match found {
            Found::Sound(manifest) => (manifest, None),
            Found::Mended(manifest) => {
                (manifest, Some("its merge conflict is resolved, and no tile moves"))
            }
            Found::OtherTarget(_) if self.force => (Manifest::new(self.target), None),
            Found::OtherTarget(other) => {
                let message =
                    Message::new(format!("this folder holds an export to {}", other.name()));
                let force = force_to("start afresh, keeping copies of the files that it replaces");
                return Err(refusal(message.or("choose another folder").or(force)));
            }
            Found::Unusable(message) => {
                let afresh = exporter.export(&Places::default(), folder, &mut |_| {})?;
                match (moves_no_tile(&afresh, folder)?, self.force) {
                    (true, true) => {
                        (Manifest::new(self.target), Some("it is made anew, and no tile moves"))
                    }
                    (true, false) => {
                        return Err(refusal(
                            message.or(force_to("make it anew, which moves no tile here")),
                        ));
                    }
                    (false, _) => return Err(refusal(message.or("export to another folder"))),
                }
            }
        };
        let export = exporter.export(&earlier.places, folder, &mut progress)?;
        let mut plan = Plan::new(export, earlier, folder, &request)?;
        remark.into_iter().for_each(|remark| plan.warn(Message::new(remark).about(manifest::NAME)));
        Ok(plan)
    }

    /// The exporter of a project's tile set alone.
    pub(crate) fn of_art<'a>(
        &self,
        project: &'a Project,
    ) -> tilewright_formats::export::Exporter<'a> {
        let mut exporter = tilewright_formats::export::Exporter::new(self.target, project.art())
            .collision(self.collision)
            .seed(project.level().seed())
            .addon(self.addon);
        if let Some(extrude) = self.extrude {
            exporter = exporter.extrude(extrude);
        }
        for (id, variants) in (1..=u8::MAX).zip(&project.variant_names) {
            exporter = exporter.collider(id, project.collider(id).unwrap_or_default());
            for (number, name) in (1..).zip(variants) {
                exporter = exporter.variant_name(id, number, name);
            }
        }
        exporter
    }

    fn of_formats<'a>(
        &self,
        project: &'a Project,
        maps: &[MapRequest<'a>],
    ) -> tilewright_formats::export::Exporter<'a> {
        let mut exporter = self.of_art(project);
        for MapRequest { name, layers, .. } in maps {
            exporter = name.iter().fold(exporter, |exporter, name| exporter.map(name));
            exporter =
                layers.iter().fold(exporter, |exporter, &(name, map)| exporter.layer(name, map));
        }
        exporter
    }
}

/// Whether the folder's tile set and pictures are just what this export makes, or there are none.
fn moves_no_tile(export: &Export, folder: &mut dyn Files) -> Result<bool, Error> {
    let (mut same, mut missing) = (true, true);
    for file in export.files() {
        let found = present(folder, &file.name)?.map(|bytes| hash(&file.name, &bytes));
        missing &= found.is_none();
        same &= file.map.is_some() || found == Some(hash(&file.name, &file.bytes));
    }
    Ok(same || missing)
}
