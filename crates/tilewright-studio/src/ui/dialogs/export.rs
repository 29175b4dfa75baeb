//! Choosing what to export, and where.

use eframe::egui::{DragValue, Ui};
use tilewright_project::export::{Collision, Target};

use super::{Dialog, FolderBox, GIVE};
use crate::{
    error::Result,
    host::HAS_DISK,
    model::{EngineExport, Export, PictureExport, plain_name, stem},
    studio::Studio,
    ui::widgets::{self, field, muted, note},
    wording::COLLISIONS,
};

pub(crate) struct ExportDialog {
    /// `None` stands for a picture.
    target: Option<Target>,
    engine: EngineExport,
    picture: PictureExport,
    folder: FolderBox,
}

fn usual_folder(studio: &Studio, target: Option<Target>) -> FolderBox {
    let name = target.map_or("picture", Target::name);
    FolderBox::new(&if HAS_DISK {
        studio.usual_folder().join("export").join(name)
    } else {
        format!("tilewright-{name}").into()
    })
}

impl ExportDialog {
    pub(crate) fn new(studio: &Studio) -> Self {
        let target = Target::Tiled;
        let mut dialog = Self {
            target: Some(target),
            engine: EngineExport {
                target,
                extrude: None,
                collision: Collision::default(),
                with_map: true,
                force: false,
            },
            picture: PictureExport {
                name: "map.png".into(),
                scale: 1,
                is_animated: false,
                replace: false,
            },
            folder: usual_folder(studio, Some(target)),
        };
        if let Some((export, folder)) = studio.last_export.clone() {
            dialog.folder = FolderBox::new(&folder);
            // Leave to write over things is given once.
            match export {
                Export::Engine(engine) => {
                    (dialog.target, dialog.engine) =
                        (Some(engine.target), EngineExport { force: false, ..engine })
                }
                Export::Picture(picture) => {
                    (dialog.target, dialog.picture) =
                        (None, PictureExport { replace: false, ..picture })
                }
            }
        }
        // Or one level's picture would be offered the name of another's.
        if studio.contents().levels().len() > 1 {
            dialog.picture.name = plain_name(&studio.contents().level_name()) + ".png";
        }
        dialog
    }

    fn engine_options(&mut self, ui: &mut Ui) {
        let engine = &mut self.engine;
        field(ui, "Contents", |ui| {
            widgets::choose(
                ui,
                &mut engine.with_map,
                &[("Tiles and map", true), ("Tiles alone", false)],
            )
        });
        field(ui, "Collision", |ui| widgets::choose(ui, &mut engine.collision, &COLLISIONS));
        field(ui, "Extrude", |ui| {
            let mut pixels = engine.extrude.unwrap_or((self.target != Some(Target::Ldtk)).into());
            let response = widgets::pixel_box(ui, &mut pixels, 0..=16);
            engine.extrude = response.changed().then_some(pixels).or(engine.extrude);
            ui.label(muted("keeps tiles from bleeding"));
            response
        });
    }

    fn picture_options(&mut self, ui: &mut Ui, studio: &Studio) {
        field(ui, "File", |ui| ui.add(widgets::line_edit(&mut self.picture.name)));
        field(ui, "Motion", |ui| {
            widgets::choose(
                ui,
                &mut self.picture.is_animated,
                &[("Still", false), ("Animated", true)],
            )
        });
        let size = self.picture.picture(studio.contents()).size();
        field(ui, "Scale", |ui| {
            let response = ui
                .add(DragValue::new(&mut self.picture.scale).range(1..=32).speed(0.05).suffix("×"));
            size.iter().for_each(|(width, height)| {
                drop(ui.label(muted(format!("{width} × {height} pixels"))))
            });
            response
        });
        if let Err(error) = size {
            widgets::complaint(ui, error);
        }
    }
}

impl Dialog for ExportDialog {
    fn title(&self) -> String {
        "Export".into()
    }

    fn width(&self) -> f32 {
        520.0
    }

    fn body(&mut self, ui: &mut Ui, studio: &Studio) {
        widgets::chip_row(ui, |ui| {
            for target in Target::ALL.iter().copied().map(Some).chain([None]) {
                let name = match target {
                    Some(Target::TiledJson) => "Tiled JSON".into(),
                    Some(Target::Json) => "JSON".into(),
                    Some(target) => target.to_string(),
                    None => "PNG".into(),
                };
                if widgets::chip(ui, &name, &name, self.target == target).clicked()
                    && self.target != target
                {
                    (self.target, self.folder) = (target, usual_folder(studio, target));
                }
            }
        });
        note(
            ui,
            match self.target {
                Some(Target::Tiled | Target::TiledJson) => {
                    "A tileset that the terrain brush paints with, and the map already tiled."
                }
                Some(Target::Ldtk) => {
                    "A project with auto-layer rules, and the tiles already placed."
                }
                Some(Target::Json) => {
                    "An atlas, a table of masks, layers and outlines, for any engine."
                }
                Some(_) => "A TileSet that autotiles in the editor, and a scene with the map.",
                None => "The whole map with all its layers, as one picture.",
            },
        );
        ui.separator();
        if self.target.is_some() {
            self.engine_options(ui)
        } else {
            self.picture_options(ui, studio)
        }
        self.folder.show(ui, studio);
        if HAS_DISK && self.target.is_some() {
            ui.checkbox(&mut self.engine.force, "Force: write over files that were edited there");
        }
    }

    fn choices(&self) -> Vec<&'static str> {
        vec![if HAS_DISK { "Write files" } else { GIVE }]
    }

    fn choose(&mut self, _: usize, studio: &mut Studio) -> Result {
        let name = format!("{}.png", plain_name(stem(&self.picture.name)));
        let export = match self.target {
            Some(target) => Export::Engine(EngineExport { target, ..self.engine }),
            None => Export::Picture(PictureExport { name, ..self.picture }),
        };
        studio.export(export, self.folder.path())
    }
}
