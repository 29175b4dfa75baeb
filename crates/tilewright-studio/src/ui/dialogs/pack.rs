//! A pack with its terrains boxed, to tick those that are wanted.

use eframe::egui::{Align2, Rect, Role, ScrollArea, Sense, Ui, Vec2, WidgetInfo, vec2};
use tilewright_art::Sheet;

use super::Dialog;
use crate::{
    error::Result,
    model::{Block, Contents, Destination, Import, block_of, samples},
    studio::{Prompt, Studio},
    ui::{
        icons::Icon,
        textures::{Cached, Texture, frame_now, wake_after},
        theme,
        widgets::{self, caption, heading, note},
    },
};

/// How long each frame of a sample shows, in milliseconds.
const FRAME: u32 = 200;

pub(crate) struct Pack {
    import: Import,
    offers: Vec<Offer>,
    picture: Cached<(), Texture>,
}

struct Offer {
    block: Block,
    sheet: Sheet,
    is_ticked: bool,
    /// Whether a material of the project has it already.
    is_taken: bool,
    /// A small map for each frame, drawn once it comes into view.
    samples: Cached<(), Vec<Texture>>,
}

impl Pack {
    pub(crate) fn new(import: Import, blocks: Vec<Block>, contents: &Contents) -> Self {
        let same_picture = |path: &str| contents.file(path) == Some(&import.file.bytes);
        let taken = contents.project().sheets().filter(|(path, _)| same_picture(path));
        let taken = Vec::from_iter(taken.map(|(_, sheet)| block_of(sheet)));
        let offer = |block: Block| {
            let sheet = block.read(&import.source).ok()?;
            let is_taken = taken.contains(&block_of(&sheet));
            let is_ticked = block.is_sure && taken.is_empty();
            Some(Offer { block, sheet, is_ticked, is_taken, samples: Cached::default() })
        };
        let offers = blocks.into_iter().filter_map(offer).collect();
        Self { import, offers, picture: Cached::default() }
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

    fn cards(&mut self, ui: &mut Ui) {
        let ticked = self.offers.iter().filter(|offer| offer.is_ticked).count();
        heading(ui, &format!("{ticked} of {} ticked", self.offers.len()), |ui| {
            for (name, is_ticked) in [("None", false), ("All", true)] {
                if ui.button(name).clicked() {
                    self.offers.iter_mut().for_each(|offer| offer.is_ticked = is_ticked);
                }
            }
        });
        let width = ((ui.available_width() + 4.0) / 2.0 - 4.0).floor();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(4.0);
            self.offers
                .iter_mut()
                .zip(1..)
                .for_each(|(offer, number)| offer.card(ui, number, width));
        });
    }
}

impl Offer {
    fn card(&mut self, ui: &mut Ui, number: usize, width: f32) {
        let name = format!("Terrain {number}");
        let card = widgets::pressable(ui, vec2(width, width * 0.64 + 32.0), &name, self.is_ticked);
        self.is_ticked ^= card.clicked();
        if !ui.is_rect_visible(card.rect) {
            return;
        }
        let inner = card.rect.shrink(6.0);
        let well = inner.with_max_y(inner.max.y - 22.0);
        ui.painter().rect_filled(well, 4, theme::BACKDROP);
        let sample = |set| Some(Texture::new(ui.ctx(), &samples::small_map(set).ok()?));
        let samples =
            self.samples.get((), || self.sheet.frames().iter().filter_map(sample).collect());
        let now =
            frame_now(&vec![FRAME; samples.len()], ui.input(|input| input.time * 1000.0) as u64);
        now.into_iter().for_each(|(_, left)| wake_after(ui.ctx(), left));
        if let Some(sample) = samples.get(now.map_or(0, |(frame, _)| frame)) {
            sample.paint(ui.painter(), widgets::crisp_rect(ui.ctx(), sample.size, well));
        }

        let (ink, line) = (widgets::ink(&card, self.is_ticked), inner.max.y - 8.0);
        let icon = if self.is_ticked { Icon::TICK } else { Icon::RECTANGLE };
        icon.paint(ui.painter(), [inner.min.x + 9.0, line].into(), 16.0, ink);
        let remark = match (self.is_taken, self.block.is_sure) {
            (true, _) => " · added",
            (false, false) => " · in doubt",
            (false, true) => "",
        };
        caption(
            ui.painter(),
            [inner.min.x + 24.0, line].into(),
            Align2::LEFT_CENTER,
            name + remark,
            12.0,
            ink,
        );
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
            return self.cards(ui);
        }
        let height = (ui.ctx().content_rect().height() - 220.0).clamp(200.0, 720.0).round();
        ui.columns_const(|[left, right]| {
            self.picture(left, height);
            ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height)
                .show(right, |ui| self.cards(ui));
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
        let ticked = self.offers.iter().filter(|offer| offer.is_ticked);
        studio.import_blocks(&self.import, &Vec::from_iter(ticked.map(|it| it.block.clone())))
    }
}
