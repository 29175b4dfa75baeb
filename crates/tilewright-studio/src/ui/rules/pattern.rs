//! The small grid on which a rule's pattern is drawn.

use eframe::egui::{Align2, Id, Rect, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2};
use tilewright_project::{Pattern, PatternCell, RuleId, RuleKey};

use crate::{
    model::Sketch,
    studio::Studio,
    ui::{
        icons::Icon,
        textures::Gallery,
        theme,
        widgets::{self, heading, note},
    },
};

/// What a click asks of a cell.
#[derive(Clone, Copy, Default, PartialEq)]
enum Pen {
    #[default]
    Is,
    Not,
    Empty,
}

pub(super) fn show(ui: &mut Ui, studio: &Studio, gallery: &Gallery, id: RuleId, pattern: &Pattern) {
    let key = Id::unique("pattern pen");
    let (mut pen, mut side) = ui.data(|data| data.get_temp(key)).unwrap_or((Pen::Is, 5_u32));
    heading(ui, "Pattern", |ui| {
        for (icon, name, to) in
            [(Icon::PLUS, "Larger grid", side + 2), (Icon::MINUS, "Smaller grid", side - 2)]
        {
            let button =
                ui.add_enabled_ui((3..=9).contains(&to), |ui| widgets::icon_button(ui, icon, name));
            if button.inner.clicked() {
                side = to;
            }
        }
    });
    widgets::choose(ui, &mut pen, &[("Is", Pen::Is), ("Is not", Pen::Not), ("Empty", Pen::Empty)]);
    ui.data_mut(|data| data.insert_temp(key, (pen, side)));

    let material = studio.contents().name_of(studio.toolbox.material()).to_owned();
    let sketch = Sketch::of(pattern);
    let square = sketch.square(side);
    let pitch = (ui.available_width().min(220.0) / square.width as f32).floor();
    let height = pitch * square.height as f32;
    let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let first = room.center_top() - vec2(height / 2.0, 0.0).round();
    for cell @ (x, y) in square.cells() {
        let corner = first + vec2((x - square.x) as f32, (y - square.y) as f32) * pitch;
        let rect = Rect::from_min_size(corner, Vec2::splat(pitch)).shrink(1.5);
        let response = ui.interact(rect, key.with(cell), Sense::click());
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Button, true, format!("Pattern cell {x}, {y}"))
        });
        let fill = if response.hovered() { theme::HOVER } else { theme::RAISED };
        ui.painter().rect_filled(rect, 3, fill);
        let meaning = paint_test(ui, studio, gallery, sketch.get(cell), rect);
        if cell == (0, 0) {
            ui.painter().rect_stroke(rect, 3, Stroke::new(2.0, theme::ACCENT), StrokeKind::Outside);
        }
        let test = match pen {
            _ if response.secondary_clicked() => PatternCell::Anything,
            Pen::Is => PatternCell::Is(material.clone()),
            Pen::Not => PatternCell::Not(material.clone()),
            Pen::Empty => PatternCell::Empty,
        };
        if response.clicked() || response.secondary_clicked() {
            let pattern = sketch.clone().toggled(cell, test).pattern();
            studio.edit_rule("drawing the pattern", id, RuleKey::Pattern(pattern));
        }
        response.on_hover_text(meaning);
    }
    let must = match pen {
        Pen::Is => format!("be {material}"),
        Pen::Not => format!("not be {material}"),
        Pen::Empty => "be empty".into(),
    };
    note(
        ui,
        format!(
            "Click a cell that must {must}, and again to free it. The art goes in the boxed one."
        ),
    );
}

/// Shows what a cell must hold, and gives that in words.
fn paint_test(
    ui: &Ui,
    studio: &Studio,
    gallery: &Gallery,
    test: &PatternCell,
    rect: Rect,
) -> String {
    let painter = ui.painter();
    let material = |name: &str| {
        let id = studio.contents().materials().id(name);
        id.into_iter().for_each(|id| gallery.paint_thumbnail(painter, id, rect.shrink(2.0)));
    };
    match test {
        PatternCell::Is(name) => {
            material(name);
            name.clone()
        }
        PatternCell::Not(name) => {
            material(name);
            painter.rect_filled(rect, 3, theme::BACKDROP.gamma_multiply(0.55));
            Icon::CLOSE.paint(painter, rect.center(), rect.width() * 0.9, theme::BAD);
            format!("Anything but {name}")
        }
        PatternCell::Empty => {
            painter.rect_filled(rect, 3, theme::BACKDROP);
            Icon::SELECT.paint(painter, rect.center(), rect.width() * 0.7, theme::MUTED);
            "Empty".into()
        }
        PatternCell::Other(character) => {
            widgets::caption(
                painter,
                rect.center(),
                Align2::CENTER_CENTER,
                character,
                15.0,
                theme::SIDE,
            );
            format!("What the rule's legend says of {character:?}")
        }
        _ => "Anything".into(),
    }
}
