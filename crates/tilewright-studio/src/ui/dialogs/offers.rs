//! Terrains on small maps, to tick those that are wanted.

use eframe::egui::{Align2, Ui, Vec2, vec2};
use tilewright_art::Sheet;

use crate::{
    model::samples,
    ui::{
        icons::Icon,
        textures::{Cached, Texture, frame_now, wake_after},
        theme,
        widgets::{self, caption, heading},
    },
};

/// How long each frame of a sample shows, in milliseconds.
const FRAME: u32 = 200;

pub(super) struct Offer {
    name: String,
    remark: &'static str,
    pub(super) sheet: Sheet,
    pub(super) is_ticked: bool,
    /// A small map for each frame, drawn once it comes into view.
    samples: Cached<(), Vec<Texture>>,
}

/// The place of each that is ticked.
pub(super) fn ticked(offers: &[Offer]) -> Vec<usize> {
    (0..offers.len()).filter(|&at| offers[at].is_ticked).collect()
}

pub(super) fn cards(ui: &mut Ui, offers: &mut [Offer]) {
    heading(ui, &format!("{} of {} ticked", ticked(offers).len(), offers.len()), |ui| {
        for (name, is_ticked) in [("None", false), ("All", true)] {
            if ui.button(name).clicked() {
                offers.iter_mut().for_each(|offer| offer.is_ticked = is_ticked);
            }
        }
    });
    let width = ((ui.available_width() + 4.0) / 2.0 - 4.0).floor();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(4.0);
        offers.iter_mut().for_each(|offer| offer.card(ui, width));
    });
}

impl Offer {
    pub(super) fn new(name: String, remark: &'static str, sheet: Sheet, is_ticked: bool) -> Self {
        Self { name, remark, sheet, is_ticked, samples: Cached::default() }
    }

    fn card(&mut self, ui: &mut Ui, width: f32) {
        let size = vec2(width, width * 0.64 + 32.0);
        let card = widgets::pressable(ui, size, &self.name, self.is_ticked);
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
        let (at, text) =
            ([inner.min.x + 24.0, line].into(), format!("{}{}", self.name, self.remark));
        caption(&ui.painter_at(inner), at, Align2::LEFT_CENTER, text, 12.0, ink);
    }
}
