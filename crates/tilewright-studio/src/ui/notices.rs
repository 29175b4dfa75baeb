//! Messages, the progress of an export, and the target for a dragged file.

use eframe::egui::{
    Align2, Area, Color32, Context, Id, Label, LayerId, Order, ProgressBar, Rect, RichText,
    ScrollArea, Sense, Stroke, StrokeKind, Ui, vec2,
};

use super::{icons::Icon, theme, widgets};
use crate::studio::{Studio, Tone};

/// How long good news stays, in seconds.
const LINGER: f64 = 4.5;

pub(super) fn show(context: &Context, studio: &mut Studio, stage: Rect) {
    if context.input(|input| !input.raw.hovered_files.is_empty()) {
        drop_target(context);
    }
    let now = context.input(|input| input.time);
    studio.messages.0.retain_mut(|message| {
        let left = *message.since.get_or_insert(now) + LINGER - now;
        if message.tone == Tone::Done && left > 0.0 {
            context.request_repaint_after_secs(left as f32);
        }
        message.tone != Tone::Done || left > 0.0
    });
    if studio.messages.0.is_empty() && studio.exporting.is_none() && studio.scanning.is_empty() {
        return;
    }
    let width = (context.content_rect().width() - 48.0).min(440.0);
    let area = Area::new(Id::unique("notices")).order(Order::Tooltip).pivot(Align2::CENTER_TOP);
    area.fixed_pos(stage.center_top() + vec2(0.0, 62.0)).fade_in(false).show(context, |ui| {
        let card = |ui: &mut Ui, content: &mut dyn FnMut(&mut Ui)| {
            theme::floating(10).fill(theme::RAISED).show(ui, |ui| {
                ui.set_width(width);
                content(ui);
            });
        };
        if let Some(done) = studio.exporting.as_ref().map(|exporting| exporting.done) {
            card(ui, &mut |ui| progress(ui, studio, done));
        }
        if let Some(import) = studio.scanning.front() {
            card(ui, &mut |ui| {
                drop(ui.label(format!("Looking for terrain in {}…", import.file.name)))
            });
        }
        for at in 0..studio.messages.0.len() {
            ui.push_id(at, |ui| card(ui, &mut |ui| message(ui, studio, at)));
        }
    });
}

fn progress(ui: &mut Ui, studio: &Studio, done: Option<f32>) {
    let title =
        done.map_or("Exporting…".into(), |done| format!("Exporting… {:.0}%", done * 100.0));
    widgets::heading(ui, &title, |ui| {
        if ui.button("Stop").clicked() {
            studio.set(Studio::cancel_export);
        }
    });
    ui.add(ProgressBar::new(done.unwrap_or(0.0)).desired_height(6.0).fill(theme::ACCENT));
}

fn message(ui: &mut Ui, studio: &Studio, at: usize) {
    let message = &studio.messages.0[at];
    let (icon, colour) = match message.tone {
        Tone::Done => (Icon::TICK, theme::GOOD),
        Tone::Warning => (Icon::WARNING, theme::ACCENT),
        Tone::Error => (Icon::WARNING, theme::BAD),
    };
    ui.horizontal_top(|ui| {
        let side = widgets::button_side(ui) - 2.0;
        let (slot, _) = ui.allocate_exact_size(vec2(22.0, side), Sense::hover());
        icon.paint(ui.painter(), slot.center(), 18.0, colour);
        ui.vertical(|ui| {
            ui.set_width(ui.available_width() - side - 8.0);
            ui.add_space((side - 16.0) / 2.0);
            ScrollArea::vertical().max_height(180.0).min_scrolled_height(180.0).show(ui, |ui| {
                ui.add(Label::new(&message.text).wrap());
            });
            if let Some(line) = &message.line {
                theme::panel(8, 6)
                    .corner_radius(4)
                    .show(ui, |ui| ui.add(Label::new(RichText::new(line).color(colour)).wrap()));
            }
        });
        if widgets::icon_button(ui, Icon::CLOSE, "Dismiss").clicked() {
            let text = message.text.clone();
            studio.set(move |studio| studio.messages.0.retain(|it| it.text != text));
        }
    });
}

fn drop_target(context: &Context) {
    let painter = context.layer_painter(LayerId::new(Order::Tooltip, Id::unique("drop")));
    let (screen, centre) = (context.content_rect(), context.content_rect().center());
    painter.rect_filled(screen, 0, Color32::from_black_alpha(200));
    painter.rect_stroke(
        screen.shrink(16.0),
        14,
        Stroke::new(2.0, theme::ACCENT),
        StrokeKind::Inside,
    );
    Icon::DROP.paint(&painter, centre - vec2(0.0, 44.0), 44.0, theme::ACCENT);
    painter.text(
        centre,
        Align2::CENTER_CENTER,
        "Drop a sheet, a map or a project",
        theme::bold(18.0),
        theme::TEXT,
    );
}
