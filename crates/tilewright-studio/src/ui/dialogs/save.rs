//! Saving the project in a new place, and a sheet in a new layout.

use std::path::Path;

use eframe::egui::Ui;
use tilewright_art::{Converted, Layout};

use super::{Dialog, FolderBox, GIVE, describe, layout_list};
use crate::{
    error::{Error, Result},
    model::plain_name,
    studio::{Action, Studio},
    ui::{
        textures::{Cached, Texture},
        theme,
        widgets::{self, field, note},
    },
    wording::worded,
};

pub(crate) struct SaveAs {
    folder: FolderBox,
    then: Option<Action>,
}

impl SaveAs {
    pub(crate) fn new(folder: &Path, then: Option<Action>) -> Self {
        Self { folder: FolderBox::new(folder), then }
    }
}

impl Dialog for SaveAs {
    fn title(&self) -> String {
        "Save the project".into()
    }

    fn width(&self) -> f32 {
        480.0
    }

    fn body(&mut self, ui: &mut Ui, studio: &Studio) {
        self.folder.show(ui, studio);
        let file = studio.document.project_file();
        note(
            ui,
            format!(
                "The folder gets {file}, the sheets and the maps: the files that the command line reads."
            ),
        );
    }

    fn choices(&self) -> Vec<&'static str> {
        vec!["Save here"]
    }

    fn choose(&mut self, _: usize, studio: &mut Studio) -> Result {
        studio.save_in(self.folder.path(), self.then.take())
    }
}

/// A converted sheet, and warnings of what it lost.
type Preview = (Texture, Vec<String>);

pub(crate) struct SaveSheet {
    layout: Option<Layout>,
    extrude: u32,
    folder: FolderBox,
    preview: Cached<(Option<Layout>, u32), Result<Preview>>,
}

impl SaveSheet {
    pub(crate) fn new(studio: &Studio) -> Self {
        let layout = studio
            .contents()
            .project()
            .sheet(studio.toolbox.material())
            .map(|sheet| sheet.layout().clone());
        Self {
            layout,
            extrude: 0,
            folder: FolderBox::new(&studio.usual_folder()),
            preview: Cached::default(),
        }
    }
}

fn convert(studio: &Studio, layout: Option<&Layout>, extrude: u32) -> Result<Converted> {
    let sheet = studio.contents().project().sheet(studio.toolbox.material());
    let (sheet, layout) = sheet.zip(layout).ok_or(Error::Refused("choose a layout"))?;
    Ok(sheet.convert(layout, extrude)?)
}

impl Dialog for SaveSheet {
    fn title(&self) -> String {
        "Save in another layout".into()
    }

    fn width(&self) -> f32 {
        480.0
    }

    fn body(&mut self, ui: &mut Ui, studio: &Studio) {
        field(ui, "Layout", |ui| layout_list(ui, studio.contents().grid(), &mut self.layout, None));
        self.layout.iter().for_each(|layout| note(ui, describe(layout)));
        let make = || {
            let converted = convert(studio, self.layout.as_ref(), self.extrude)?;
            let warnings = converted.warnings.iter().map(|it| worded(&it.message())).collect();
            Ok((Texture::new(ui.ctx(), &converted.image), warnings))
        };
        match self.preview.get((self.layout.clone(), self.extrude), make) {
            Ok((texture, warnings)) => {
                widgets::picture(ui, texture, 272.0);
                warnings.iter().for_each(|warning| drop(ui.colored_label(theme::ACCENT, warning)));
            }
            Err(error) => widgets::complaint(ui, error),
        }
        field(ui, "Extrude", |ui| widgets::pixel_box(ui, &mut self.extrude, 0..=16));
        self.folder.show(ui, studio);
    }

    fn choices(&self) -> Vec<&'static str> {
        vec![GIVE]
    }

    fn choose(&mut self, _: usize, studio: &mut Studio) -> Result {
        let png = convert(studio, self.layout.as_ref(), self.extrude)?.image.to_png()?;
        let layout = self.layout.as_ref().map_or("", Layout::name);
        let name = plain_name(&format!(
            "{} {layout}",
            studio.contents().name_of(studio.toolbox.material())
        ));
        studio.give(self.folder.path(), format!("{name}.png"), png)
    }
}
