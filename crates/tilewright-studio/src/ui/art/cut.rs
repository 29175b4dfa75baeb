//! The cut, which is dragged on a tile.

use eframe::egui::{CursorIcon, Rect, Role, Sense, Stroke, Ui, Vec2, WidgetInfo};
use tilewright::{GridKind, Shape, Tile, Tiling};
use tilewright_project::{Entry, Key};

use super::{Cut, Exhibit, PREVIEW_HEIGHT};
use crate::{
    studio::Studio,
    ui::{
        textures::size_of,
        theme,
        widgets::{self, heading, muted, note},
    },
};

/// The tile with all four inner corners, enlarged, under two lines that can be dragged.
pub(super) fn show(ui: &mut Ui, studio: &Studio, exhibit: &Exhibit, dragged: &mut Option<Cut>) {
    let (id, (width, height)) = (studio.toolbox.material(), exhibit.set.tile_size());
    let (layout, at) = (exhibit.report.sheet().layout(), exhibit.set.cut());
    let is_square = exhibit.set.grid() == GridKind::Square;
    let is_spliced = is_square && layout.tiling() == Tiling::Blob && width.min(height) > 1;
    let is_spliced =
        is_spliced && Tile::ALL.iter().any(|&tile| layout.index_of(Shape::Blob(tile)).is_none());
    heading(ui, "Cut", |ui| {
        if is_spliced {
            ui.label(muted(format!("Drag the lines · {}, {}", at.0, at.1)));
        }
    });
    let shown = exhibit
        .tiles
        .iter()
        .find(|(shape, _)| Tile::from_byte(u8::MAX).map(Shape::Blob) == Some(*shape));
    let Some((_, texture)) = shown.filter(|_| is_spliced) else {
        ui.set_min_height(if ui.ctx().content_rect().width() < 600.0 {
            0.0
        } else {
            PREVIEW_HEIGHT + 38.0
        });
        return note(
            ui,
            match is_square {
 true => format!("Every tile of a {layout} sheet is drawn whole, so nothing is cut."),
 false => "Diamonds and hexes are cut through the middle of their top. The sheet's `cut` in the project file moves that.".into(),
},
        );
    };
    let rect = widgets::picture(ui, texture, PREVIEW_HEIGHT);
    let pixel = rect.size() / texture.size;
    let crossing = rect.min + size_of(at) * pixel;
    let grip = widgets::button_side(ui) * 0.35;
    let upright = Rect::from_x_y_ranges(crossing.x..=crossing.x, rect.y_range());
    let level = Rect::from_x_y_ranges(rect.x_range(), crossing.y..=crossing.y);
    let handles = [
        (
            "Cut across",
            upright.expand2(Vec2::X * grip),
            [true, false],
            CursorIcon::ResizeHorizontal,
        ),
        ("Cut down", level.expand2(Vec2::Y * grip), [false, true], CursorIcon::ResizeVertical),
        ("Cut both ways", Rect::from_pos(crossing).expand(grip * 1.4), [true; 2], CursorIcon::Move),
    ];
    for (name, zone, moves, cursor) in handles {
        let handle = ui
            .interact(zone, ui.scope_id().with(name), Sense::DRAG)
            .on_hover_and_drag_cursor(cursor);
        handle.widget_info(|| WidgetInfo::labeled(Role::Splitter, true, name));
        if let Some(pointer) = handle.interact_pointer_pos().filter(|_| handle.dragged()) {
            let to = ((pointer - rect.min) / pixel).round();
            let along = |axis: usize, old, side: u32| {
                if moves[axis] { (to[axis] as u32).clamp(1, side - 1) } else { old }
            };
            *dragged = Some((along(0, at.0, width), along(1, at.1, height)));
            ui.ctx().request_repaint();
        } else if let Some(cut) = dragged.take_if(|_| handle.drag_stopped())
            && studio.contents().art().tile_set(id, 0, 0).is_some_and(|set| set.cut() != cut)
        {
            studio.edit_material("moving the cut", move |it, id| {
                it.set(Entry::Material(id), Key::Cut(cut))
            });
        }
    }
    for stroke in
        [Stroke::new(4.0, theme::BACKDROP.gamma_multiply(0.6)), Stroke::new(2.0, theme::ACCENT)]
    {
        ui.painter().vline(crossing.x, rect.y_range().expand(5.0), stroke);
        ui.painter().hline(rect.x_range().expand(5.0), crossing.y, stroke);
    }
    ui.painter().circle(crossing, 7.0, theme::ACCENT, Stroke::new(2.0, theme::BACKDROP));
}
