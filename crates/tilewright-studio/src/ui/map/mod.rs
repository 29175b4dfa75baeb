//! The map, with its tools floating over it.

mod input;
mod meshes;
mod minimap;
mod overlays;
mod scenery;
mod tiles;
mod toolbar;

use eframe::egui::{Role, Sense, Ui, Vec2, WidgetInfo};

pub(super) use self::input::Claims;
use self::{input::Pointer, minimap::Minimap, overlays::Outlines, scenery::OwnArt, tiles::Tiles};
use super::{textures::Gallery, theme};
use crate::studio::{Camera, Stage, Studio};

#[derive(Default)]
pub(super) struct Canvas {
    pointer: Pointer,
    tiles: Tiles,
    own_art: Option<OwnArt>,
    outlines: Outlines,
    minimap: Minimap,
}

impl Canvas {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        studio: &mut Studio,
        gallery: &Gallery,
        claims: Claims,
    ) {
        let (window, response) =
            ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Canvas"));
        if !window.is_positive() {
            return;
        }
        let stage = Stage::new(window, ui.pixels_per_point(), studio.contents());
        let mut camera = studio.camera.unwrap_or_else(|| Camera::close_up(&stage));
        // The map or the window may have shrunk.
        camera.pan(&stage, Vec2::ZERO);
        let outcome = self.pointer.follow(&response, studio, &mut camera, &stage, claims);
        studio.report(outcome);
        let mut own_art = OwnArt::of(&mut self.own_art, studio);
        let outcome = own_art.as_mut().map_or(Ok(()), |it| it.catch_up(ui.ctx(), studio));
        studio.report(outcome);
        (studio.stage, studio.camera) = (Some(stage), Some(camera));

        let (view, painter) = (camera.view(&stage), ui.painter_at(window));
        let bounds = studio.contents().bounds();
        if let Some(area) = view.visible(bounds) {
            overlays::paint_beneath(&painter, studio, &view, area);
            match own_art {
                Some(own_art) => own_art.paint(&painter, studio, gallery, &view),
                None => self.tiles.paint(&painter, studio, gallery, &view, area),
            }
            overlays::paint(&painter, studio, &view, area, &mut self.outlines);
        }
        if let Some(selection) = studio.toolbox.selector.selection() {
            overlays::selection(&painter, &view, selection);
        }
        if let Some(cell) = studio.aim {
            overlays::cursor(&painter, studio, &view, cell);
        }
        if let Some(cell) = studio.inspected.filter(|_| studio.is_pinned || studio.aim.is_none()) {
            overlays::ring(&painter, view.outline(cell), theme::ACCENT);
        }
        self.minimap.show(ui.ctx(), studio, gallery, &view);
        toolbar::show(ui.ctx(), studio, window);
    }
}
