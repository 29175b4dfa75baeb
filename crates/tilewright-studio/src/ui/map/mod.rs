//! The map, with its tools floating over it.

mod input;
mod overlays;
mod tiles;
mod toolbar;

use eframe::egui::{Rect, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo};

use self::{input::Pointer, overlays::Outlines, tiles::Tiles};
use super::{
    textures::{Gallery, chequer},
    theme, widgets,
};
use crate::studio::{Camera, Stage, Studio};

#[derive(Default)]
pub(super) struct Canvas {
    pointer: Pointer,
    tiles: Tiles,
    outlines: Outlines,
}

impl Canvas {
    /// `is_free` says that no menu or dialog has a claim on the pointer.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        studio: &mut Studio,
        gallery: &Gallery,
        is_free: bool,
    ) {
        let (window, response) =
            ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Canvas"));
        if !window.is_positive() {
            return;
        }
        let stage = Stage::new(window, ui.pixels_per_point(), studio.contents());
        let mut camera = studio.camera.unwrap_or_else(|| Camera::close_up(&stage));
        let outcome = self.pointer.follow(&response, studio, &mut camera, &stage, is_free);
        studio.report(outcome);
        (studio.stage, studio.camera) = (Some(stage), Some(camera));

        let (view, painter) = (camera.view(&stage), ui.painter_at(window));
        let bounds = studio.contents().bounds();
        if let Some(area) = view.visible(bounds) {
            let cell = view.cell_size();
            // Starting on an even cell keeps the pattern still as the map moves.
            let from = view.corner((area.x & !1, area.y & !1));
            let square = if cell.min_elem() >= 8.0 { cell } else { Vec2::splat(8.0) };
            chequer(&painter, Rect::from_min_max(from, view.rect(area).max), square);
            painter.rect_stroke(
                view.rect(area),
                0,
                Stroke::new(1.0, theme::HOVER),
                StrokeKind::Outside,
            );

            self.tiles.paint(&painter, studio, gallery, &view, area);
            overlays::paint(&painter, studio, &view, area, &mut self.outlines);
        }
        if let Some(cell) = self.pointer.aim {
            overlays::cursor(&painter, studio, &view, cell);
        } else if let Some((x, y)) = studio.inspected {
            widgets::mark(&painter, view.rect(tilewright::Rect::new(x, y, 1, 1)), theme::ACCENT);
        }
        toolbar::show(ui.ctx(), studio, window);
    }
}
