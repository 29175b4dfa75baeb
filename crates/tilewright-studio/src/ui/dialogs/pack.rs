//! A pack with its terrains boxed, to tick those that are wanted.

use eframe::egui::{Align2, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};

use super::{
    Dialog,
    offers::{self, Offer},
};
use crate::{
    error::Result,
    model::{Block, Contents, Destination, Import, block_of},
    studio::{Prompt, Studio},
    ui::{
        textures::{Cached, Texture},
        theme,
        widgets::{self, caption, note},
    },
};

pub(crate) struct Pack {
    import: Import,
    blocks: Vec<Block>,
    /// One for each block.
    offers: Vec<Offer>,
    picture: Cached<(), Texture>,
}

impl Pack {
    pub(crate) fn new(import: Import, blocks: Vec<Block>, contents: &Contents) -> Self {
        let same_picture = |path: &str| contents.file(path) == Some(&import.file.bytes);
        let taken = contents.project().sheets().filter(|(path, _)| same_picture(path));
        let taken = Vec::from_iter(taken.map(|(_, sheet)| block_of(sheet)));
        let read = blocks.into_iter().filter_map(|it| Some((it.read(&import.source).ok()?, it)));
        let offers = read.zip(1..).map(|((sheet, block), number)| {
            let remark = match (taken.contains(&block_of(&sheet)), block.is_sure) {
                (true, _) => " · added",
                (false, false) => " · in doubt",
                (false, true) => "",
            };
            let is_ticked = block.is_sure && taken.is_empty();
            (block, Offer::new(format!("Terrain {number}"), remark, sheet, is_ticked))
        });
        let (blocks, offers) = offers.unzip();
        Self { import, blocks, offers, picture: Cached::default() }
    }

    fn picture(&mut self, ui: &mut Ui, height: f32) {
        let texture =
            self.picture.get((), || Texture::new(ui.ctx(), &self.import.source.frames()[0]));
        let whole = widgets::picture(ui, texture, height);
        for (offer, number) in self.offers.iter_mut().zip(1..) {
            let rect = widgets::part_of(whole, texture.size, block_of(&offer.sheet));
            let response = ui.interact(rect, ui.scope_id().with(number), Sense::CLICK);
            response
                .widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Block {number}")));
            offer.is_ticked ^= response.clicked();
            let colour = if offer.is_ticked { theme::ACCENT } else { theme::MUTED };
            widgets::mark(ui.painter(), rect.shrink(2.0), colour);
            let badge = Rect::from_min_size(rect.min, vec2(20.0, 15.0));
            ui.painter().rect_filled(badge, 2, colour);
            caption(
                ui.painter(),
                badge.center(),
                Align2::CENTER_CENTER,
                number,
                11.0,
                theme::BACKDROP,
            );
        }
        note(ui, "If one was missed or misread, Pick by hand lets you drag a box round it.");
    }
}

impl Dialog for Pack {
    fn title(&self) -> String {
        format!("Terrains in {}", self.import.file.name)
    }

    fn width(&self) -> f32 {
        1040.0
    }

    fn body(&mut self, ui: &mut Ui, _: &Studio) {
        if ui.available_width() < 640.0 {
            self.picture(ui, 220.0);
            return offers::cards(ui, &mut self.offers);
        }
        let height = (ui.ctx().content_rect().height() - 220.0).clamp(200.0, 720.0).round();
        ui.columns_const(|[left, right]| {
            self.picture(left, height);
            ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height)
                .show(right, |ui| offers::cards(ui, &mut self.offers));
        });
    }

    fn choices(&self) -> Vec<&'static str> {
        vec!["Add ticked", "Pick by hand"]
    }

    fn is_ready(&self) -> bool {
        self.offers.iter().any(|offer| offer.is_ticked)
    }

    fn choose(&mut self, choice: usize, studio: &mut Studio) -> Result {
        if choice == 1 {
            let import = Import::unread(
                self.import.file.clone(),
                Destination::NewMaterial,
                studio.contents(),
            )?;
            studio.ask(Prompt::ReadSheet(import.into()));
            return Ok(());
        }
        let ticked = offers::ticked(&self.offers).into_iter().map(|at| self.blocks[at].clone());
        studio.import_blocks(&self.import, &Vec::from_iter(ticked))
    }
}
