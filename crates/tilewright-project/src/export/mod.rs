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

mod manifest;
mod plan;

pub use plan::Plan;
use tilewright::Map;
use tilewright_formats::Files;
pub use tilewright_formats::export::{Collision, Target};

use crate::{Error, Project};
use manifest::Manifest;

/// Works out which files an export must write. It writes none itself.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Exporter {
    target: Target,
    extrude: u32,
    collision: Collision,
    force: bool,
}

impl Exporter {
    /// An exporter that extrudes by 1 pixel, puts collision on tiles, and forces nothing.
    pub fn new(target: Target) -> Self {
        Self { target, extrude: 1, collision: Collision::default(), force: false }
    }

    /// How many pixels each tile's border is repeated outwards in the atlas.
    pub fn extrude(self, extrude: u32) -> Self {
        Self { extrude, ..self }
    }

    /// Where collision shapes go.
    pub fn collision(self, collision: Collision) -> Self {
        Self { collision, ..self }
    }

    /// Whether to overwrite files that were edited, or that no export wrote.
    pub fn force(self, force: bool) -> Self {
        Self { force, ..self }
    }

    /// Plans the export of a project's art and layers; with no layers, of the tile set alone.
    ///
    /// `folder` gives the files now in the folder, by their bare names. `progress` hears a share
    /// from 0 to 1. An error means that nothing should be written.
    pub fn plan(
        &self,
        project: &Project,
        folder: &mut dyn Files,
        progress: impl FnMut(f32),
    ) -> Result<Plan, Error> {
        let layers = project.level().layers().iter().map(|layer| (layer.name(), layer.map()));
        self.plan_layers(project, layers, folder, progress)
    }

    /// As [`plan`](Self::plan), with these layers, lowest first, in place of the project's.
    pub fn plan_layers<'a>(
        &self,
        project: &'a Project,
        layers: impl IntoIterator<Item = (&'a str, &'a Map)>,
        folder: &mut dyn Files,
        mut progress: impl FnMut(f32),
    ) -> Result<Plan, Error> {
        let earlier = match Manifest::read(folder, self.target) {
            Err(_) if self.force => Manifest::new(self.target),
            read => read?,
        };
        let mut exporter = tilewright_formats::export::Exporter::new(self.target, project.art())
            .extrude(self.extrude)
            .collision(self.collision);
        for (id, variants) in (1..=u8::MAX).zip(&project.variant_names) {
            exporter = exporter.collider(id, project.collider(id).unwrap_or_default());
            for (number, name) in (1..).zip(variants) {
                exporter = exporter.variant_name(id, number, name);
            }
        }
        for (name, map) in layers {
            exporter = exporter.layer(name, map);
        }
        Plan::new(
            exporter.export(&earlier.places, folder, &mut progress)?,
            earlier,
            folder,
            self.force,
        )
    }
}
