//! A picture on which a box is dragged round one terrain's tiles.

use eframe::egui::{
    Color32, CursorIcon, Pos2, Rect, Response, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui,
    Vec2, WidgetInfo, scroll_area::ScrollBarVisibility, vec2,
};

use crate::{
    model::{Import, tile_places},
    ui::{
        icons::Icon,
        textures::{Cached, Texture},
        theme,
        widgets::{self, heading, icon_button, muted},
    },
};

pub(super) struct BlockPicker {
    /// The box snaps to multiples of this many pixels.
    snap: u32,
    /// Where the box being dragged began, in pixels of the picture.
    corner: Option<Vec2>,
    /// How many times larger than its well the picture may be.
    zoom: f32,
    texture: Cached<(), Texture>,
}

impl BlockPicker {
    pub(super) fn new(import: &Import) -> Self {
        let (width, height) = import.source.frames()[0].size();
        let snap = [16, 8].into_iter().find(|side| width % side == 0 && height % side == 0);
        Self { snap: snap.unwrap_or(1), corner: None, zoom: 1.0, texture: Cached::default() }
    }

    /// Outlines the tiles of candidate `chosen`. Says whether another block has been picked.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        import: &mut Import,
        chosen: usize,
        height: f32,
    ) -> bool {
        let mut is_new = false;
        heading(ui, "Drag a box to pick a block", |ui| {
            for (icon, name, zoom) in
                [(Icon::PLUS, "Closer", self.zoom * 2.0), (Icon::MINUS, "Farther", self.zoom / 2.0)]
            {
                let button = ui
                    .add_enabled_ui((1.0..=16.0).contains(&zoom), |ui| icon_button(ui, icon, name));
                if button.inner.clicked() {
                    self.zoom = zoom;
                }
            }
        });
        let well =
            ScrollArea::both().max_height(height).min_scrolled_height(height).auto_shrink(false);
        let room = vec2(ui.available_width(), height) * self.zoom;
        let bars = if self.zoom > 1.0 {
            ScrollBarVisibility::AlwaysVisible
        } else {
            ScrollBarVisibility::AlwaysHidden
        };
        well.scroll_bar_visibility(bars)
            .show(ui, |ui| is_new = self.picture(ui, import, chosen, room));

        let (width, height) = import.source.frames()[0].size();
        let extent = match import.area {
            Some(it) => format!("{}×{} at {}, {}", it.width, it.height, it.x, it.y),
            None => format!("{width}×{height} pixels"),
        };
        let extent = |ui: &mut Ui| {
            ui.label(muted(extent));
            if import.area.is_some() && icon_button(ui, Icon::CLOSE, "Whole picture").clicked() {
                (import.area, is_new) = (None, true);
            }
        };
        widgets::sides(ui, extent, |ui| {
            let snap = widgets::pixel_box(ui, &mut self.snap, 1..=256);
            snap.labelled_by(ui.label(muted("Snap to")).id);
        });
        is_new
    }

    fn picture(&mut self, ui: &mut Ui, import: &mut Import, chosen: usize, room: Vec2) -> bool {
        let texture = self.texture.get((), || Texture::new(ui.ctx(), &import.source.frames()[0]));
        let size = texture.size;
        // Enlarged, it has no more room round it than the well leaves.
        let snug =
            widgets::crisp_size(ui.ctx(), size, room - Vec2::splat(16.0)) + Vec2::splat(16.5);
        let rect = widgets::picture_in(ui, texture, snug.min(room).max(room / self.zoom));
        let response = ui
            .interact(rect, ui.scope_id().with("block"), Sense::CLICK | Sense::DRAG)
            .on_hover_cursor(CursorIcon::Crosshair);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Picture"));
        self.follow(&response, import, size);

        if let Some(area) = import.area {
            widgets::mark(ui.painter(), widgets::part_of(rect, size, area), theme::ACCENT);
        }
        let sheet = import
            .candidates
            .get(chosen)
            .filter(|_| self.corner.is_none() && !import.hints.grid.is_hex());
        for tile in sheet.into_iter().flat_map(tile_places) {
            let stroke = Stroke::new(1.0, Color32::from_white_alpha(70));
            ui.painter().rect_stroke(
                widgets::part_of(rect, size, tile),
                0,
                stroke,
                StrokeKind::Middle,
            );
        }
        response.drag_stopped()
    }

    /// A drag moves the box, and a click takes up the key colour if there is to be one.
    fn follow(&mut self, response: &Response, import: &mut Import, size: Vec2) {
        let rect = response.rect;
        let in_picture = |at: Pos2| (rect.clamp(at) - rect.min) / rect.size() * size;
        let pointer = response.interact_pointer_pos().map(in_picture);
        if let Some((key, at)) = import.hints.colour_key.as_mut().zip(pointer)
            && response.clicked()
        {
            let at = at.min(size - Vec2::splat(1.0));
            let [red, green, blue, _] = import.source.frames()[0].row(at.y as u32)[at.x as usize];
            *key = [red, green, blue];
        }
        if response.drag_started() {
            self.corner = response.ctx.input(|input| input.pointer.press_origin()).map(in_picture);
        }
        if let Some((from, to)) = self.corner.zip(pointer) {
            let snap = self.snap as f32;
            let snapped = |at: Vec2| ((at / snap).round() * snap).min(size).to_pos2();
            let area = Rect::from_two_pos(snapped(from), snapped(to));
            let (corner, extent) = (area.min, area.size());
            let area = tilewright::Rect::new(
                corner.x as i32,
                corner.y as i32,
                extent.x as u32,
                extent.y as u32,
            );
            import.area = Some(area).filter(|area| area.area() > 0);
        }
        if response.drag_stopped() {
            self.corner = None;
        }
    }
}
