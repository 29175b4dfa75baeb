//! Giving the map another size.

use eframe::egui::{Rect, Ui, Vec2};
use tilewright::Grid;

use super::Dialog;
use crate::{
    error::Result,
    model::Contents,
    studio::Studio,
    ui::{
        theme,
        widgets::{self, field},
    },
};

pub(crate) struct Resize {
    size: (u32, u32),
    anchor: (u8, u8),
}

impl Resize {
    pub(crate) fn new(contents: &Contents) -> Self {
        Self { size: (contents.bounds().width, contents.bounds().height), anchor: (1, 1) }
    }

    fn limit_passed(&self) -> Option<String> {
        let (side, cells) =
            (self.size.0.max(self.size.1), u64::from(self.size.0) * u64::from(self.size.1));
        if side > Grid::MAX_SIDE {
            return Some(format!(
                "A side of {side} cells is over the limit of {}.",
                Grid::MAX_SIDE
            ));
        }
        (cells > Grid::MAX_CELLS)
            .then(|| format!("{cells} cells in all is over the limit of {}.", Grid::MAX_CELLS))
    }

    fn anchor_button(&mut self, ui: &mut Ui, anchor: (u8, u8)) {
        let [column, row] = [anchor.0, anchor.1].map(usize::from);
        let name = format!(
            "Keep {} {}",
            ["top", "middle", "bottom"][row],
            ["left", "centre", "right"][column]
        );
        let is_on = self.anchor == anchor;
        let button = widgets::pressable(ui, Vec2::splat(widgets::button_side(ui)), &name, is_on);
        let (size, colour) = if is_on { (14.0, theme::ACCENT) } else { (5.0, theme::FAINT) };
        ui.painter().rect_filled(
            Rect::from_center_size(button.rect.center(), Vec2::splat(size)),
            3,
            colour,
        );
        if button.clicked() {
            self.anchor = anchor;
        }
    }
}

impl Dialog for Resize {
    fn title(&self) -> String {
        "Resize the map".into()
    }

    fn width(&self) -> f32 {
        340.0
    }

    fn body(&mut self, ui: &mut Ui, studio: &Studio) {
        field(ui, "Cells", |ui| {
            widgets::pair_box(ui, &mut self.size, ["wide", "high"], 1..=999_999)
        });
        field(ui, "Anchor", |ui| {
            let grid = ui.vertical(|ui| {
                ui.spacing_mut().item_spacing = Vec2::splat(2.0);
                for row in 0..3 {
                    ui.horizontal(|ui| {
                        (0..3).for_each(|column| self.anchor_button(ui, (column, row)))
                    });
                }
            });
            grid.response
        });
        if let Some(limit) = self.limit_passed() {
            return widgets::complaint(ui, limit);
        }
        let old = studio.contents().bounds();
        let shrinks = self.size.0 < old.width || self.size.1 < old.height;
        widgets::note(
            ui,
            if shrinks {
                "Cells that fall outside are dropped from every layer."
            } else {
                "New cells are empty."
            },
        );
    }

    fn choices(&self) -> Vec<&'static str> {
        vec!["Resize"]
    }

    fn is_ready(&self) -> bool {
        self.limit_passed().is_none()
    }

    fn choose(&mut self, _: usize, studio: &mut Studio) -> Result {
        studio.document.edit("resizing", |it| it.resize(self.size, self.anchor))?;
        studio.toolbox.selector.deselect();
        studio.show_whole_map();
        Ok(())
    }
}
