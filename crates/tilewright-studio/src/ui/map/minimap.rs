//! The whole map in a corner, while only a part of it is in view.

use eframe::egui::{
    Align2, Area, Color32, Context, Id, Pos2, Rect, Role, Sense, Stroke, StrokeKind, TextureHandle,
    TextureOptions, WidgetInfo, vec2,
};

use super::{
    meshes::paint_quad,
    tiles::{Source, lattice, overview},
};
use crate::{
    studio::{Studio, View},
    ui::{
        textures::{Cached, Gallery},
        theme, widgets,
    },
};

/// The most pixels along a side of its picture.
const PIXELS: u32 = 160;

#[derive(Default)]
pub(super) struct Minimap {
    /// The last revision that was not in the middle of a stroke.
    revision: u64,
    picture: Cached<Source, TextureHandle>,
}

impl Minimap {
    pub(super) fn show(
        &mut self,
        context: &Context,
        studio: &Studio,
        gallery: &Gallery,
        view: &View,
    ) {
        let bounds = studio.contents().bounds();
        let whole = view.rect(bounds);
        if !studio.toolbox.is_held() {
            self.revision = studio.document.revision();
        }
        if !studio.overlays.minimap || view.window.contains_rect(whole) {
            return;
        }
        let picture = self.picture.get((self.revision, studio.toolbox.hidden.clone()), || {
            let step = bounds.width.max(bounds.height).div_ceil(PIXELS);
            let image = overview(studio, gallery, bounds, lattice(bounds, step), step);
            context.load_texture("minimap", image, TextureOptions::NEAREST)
        });
        let (longest, margin) =
            if widgets::is_compact(context) { (88.0, 8.0) } else { (144.0, 12.0) };
        let size = (whole.size() / whole.size().max_elem() * longest).max(vec2(12.0, 12.0)).round();
        let corner = view.window.right_top() + vec2(-margin, margin + 50.0);
        let area = Area::new(Id::unique("minimap")).pivot(Align2::RIGHT_TOP).fixed_pos(corner);
        area.fade_in(false).show(context, |ui| {
            theme::floating(4).corner_radius(theme::RADIUS).show(ui, |ui| {
                let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
                response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Overview"));
                let place =
                    |at: Pos2| rect.clamp(rect.min + (at - whole.min) / whole.size() * size);
                paint_quad(ui.painter(), picture.id(), view.quad(bounds).map(place));
                let seen = Rect::from_min_max(place(view.window.min), place(view.window.max));
                ui.painter().rect_stroke(
                    seen,
                    0,
                    Stroke::new(1.5, Color32::WHITE),
                    StrokeKind::Middle,
                );
                if let Some(at) = response.interact_pointer_pos() {
                    let share = (rect.clamp(at) - rect.min) / size;
                    studio.set(move |studio| {
                        if let Some((camera, stage)) = studio.camera.as_mut().zip(studio.stage) {
                            camera.look_at(&stage, share);
                        }
                    });
                }
            });
        });
    }
}
