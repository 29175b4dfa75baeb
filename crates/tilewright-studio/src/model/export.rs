//! The project as a picture, or as an engine's files.

use std::io::Write;

use serde::{Deserialize, Serialize};
use tilewright_art::Picture;
use tilewright_formats::Files;
use tilewright_project::{
    Loader,
    export::{Collision, Exporter, Plan, Target},
};

use super::{Contents, files};
use crate::error::Result;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Export {
    Picture(PictureExport),
    Engine(EngineExport),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PictureExport {
    pub(crate) name: String,
    pub(crate) scale: u32,
    pub(crate) is_animated: bool,
    /// Whether to write over a file of that name.
    pub(crate) replace: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct EngineExport {
    pub(crate) target: Target,
    /// `None` leaves it to the target.
    pub(crate) extrude: Option<u32>,
    pub(crate) collision: Collision,
    pub(crate) with_map: bool,
    /// Whether to write over files that were edited since the last export.
    pub(crate) force: bool,
}

impl PictureExport {
    pub(crate) fn picture<'a>(&self, contents: &'a Contents) -> Picture<'a> {
        let layers = contents.layers().iter().map(|layer| &layer.map);
        Picture::new(contents.art(), layers, contents.bounds()).scale(self.scale)
    }

    /// `progress` hears a share from 0 to 1, at most once for each per cent.
    pub(crate) fn write(
        &self,
        contents: &Contents,
        out: impl Write,
        progress: impl FnMut(f32),
    ) -> Result {
        let mut progress = in_per_cents(progress);
        let progress = |done: u64, all: u64| progress(done as f32 / all.max(1) as f32);
        Ok(match self.is_animated {
            true => self.picture(contents).write_animated_png(out, progress),
            false => self.picture(contents).write_png(out, progress),
        }?)
    }
}

impl EngineExport {
    /// `folder` gives what earlier exports left.
    pub(crate) fn plan(
        &self,
        contents: &Contents,
        folder: &mut dyn Files,
        progress: impl FnMut(f32),
    ) -> Result<Plan> {
        let exporter = Exporter::new(self.target).collision(self.collision).force(self.force);
        let exporter = self.extrude.into_iter().fold(exporter, Exporter::extrude);
        if self.with_map && contents.levels().iter().any(|(number, _)| *number > 0) {
            let files = contents.clone().into_files()?;
            let loader = Loader::new().project(contents.settings.path());
            let project =
                loader.load_levels(&[""; 0], &mut |path: &str| files::read(&files, path))?;
            return Ok(exporter.plan(&project, folder, in_per_cents(progress))?);
        }
        let layers = contents
            .layers()
            .iter()
            .filter(|_| self.with_map)
            .map(|it| (it.name.as_str(), &it.map));
        Ok(exporter.plan_layers(contents.project(), layers, folder, in_per_cents(progress))?)
    }
}

fn in_per_cents(mut progress: impl FnMut(f32)) -> impl FnMut(f32) {
    let mut last = None;
    move |share| {
        let per_cent = Some((share * 100.0) as u8);
        if std::mem::replace(&mut last, per_cent) != per_cent {
            progress(share);
        }
    }
}
