//! Every tile of a material, and the faults found in them.

use eframe::egui::{self, Align2, Label, Rect, ScrollArea, Sense, Ui, Vec2, vec2};
use tilewright_art::{Fault, Finding};
use tilewright_project::{Entry, Key};

use super::Exhibit;
use crate::{
    studio::Studio,
    ui::{
        icons::Icon,
        textures::{chequer, size_of},
        theme,
        widgets::{self, heading, note},
    },
    wording::{self, worded},
};

pub(super) fn show(ui: &mut Ui, studio: &Studio, exhibit: &Exhibit) {
    const GAP: f32 = 6.0;
    const CAPTION: f32 = 14.0;
    let (findings, count) = (exhibit.report.findings(), exhibit.tiles.len());
    heading(ui, &if count == 1 { "The tile".into() } else { format!("All {count} tiles") }, |ui| {
        let (icon, colour, text) = match findings.len() + exhibit.variant_findings.len() {
            0 => (Icon::TICK, theme::GOOD, "No faults found".into()),
            faults => (Icon::WARNING, theme::BAD, wording::count(faults, "fault")),
        };
        ui.colored_label(colour, text);
        let (slot, _) = ui.allocate_exact_size(Vec2::splat(22.0), Sense::hover());
        icon.paint(ui.painter(), slot.center(), 16.0, colour);
    });
    list(ui, studio, exhibit);
    let side = if ui.available_width() < 8.0 * (48.0 + GAP) - GAP { 32.0 } else { 48.0 };
    let size = widgets::crisp_size(ui.ctx(), size_of(exhibit.set.tile_size()), Vec2::splat(side));
    let columns = ((ui.available_width() + GAP) / (side + GAP)).floor().max(1.0);
    let pitch = vec2((ui.available_width() + GAP) / columns, size.y + CAPTION + GAP);
    let height = (count as f32 / columns).ceil() * pitch.y - GAP;
    let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    for (at, (shape, texture)) in exhibit.tiles.iter().enumerate() {
        let place = vec2(at as f32 % columns, (at as f32 / columns).floor());
        let slot = Rect::from_min_size(room.min + place * pitch, vec2(pitch.x - GAP, size.y));
        let rect = widgets::crisp_rect(ui.ctx(), texture.size, slot.expand(0.01));
        chequer(ui.painter(), rect, Vec2::splat(8.0));
        texture.paint(ui.painter(), rect);

        let faults = || findings.iter().filter(|finding| finding.shape == *shape);
        faults().for_each(|it| {
            widgets::mark(
                ui.painter(),
                widgets::part_of(rect, texture.size, it.pixels_in_tile),
                theme::BAD,
            )
        });
        let colour = if faults().next().is_some() { theme::BAD } else { theme::MUTED };
        widgets::caption(
            ui.painter(),
            rect.center_bottom() + vec2(0.0, 2.0),
            Align2::CENTER_TOP,
            shape.number(),
            10.5,
            colour,
        );
    }
}

fn list(ui: &mut Ui, studio: &Studio, exhibit: &Exhibit) {
    const MOST: usize = 24;
    let findings = exhibit.report.findings();

    let better = |finding: &Finding| {
        if let Fault::CrossesCut { better, .. } = finding.fault { Some(better) } else { None }
    };
    if let Some((x, y)) = findings.iter().find_map(better)
        && ui.button(format!("Move the cut to {x}, {y}")).clicked()
    {
        studio.edit_material("moving the cut", move |it, id| {
            it.set(Entry::Material(id), Key::Cut((x, y)))
        });
    }
    let of_variants = exhibit.variant_findings.iter().map(|(file, it)| it.message().about(file));
    let findings = Vec::from_iter(findings.iter().map(Finding::message).chain(of_variants));
    if findings.is_empty() {
        return;
    }
    // Kept short, so that the tiles it speaks of stay in view.
    ScrollArea::vertical().max_height(72.0).auto_shrink([false, true]).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        for finding in findings.iter().take(MOST) {
            ui.add(Label::new(egui::RichText::new(worded(finding)).size(12.0)).wrap());
        }
        if findings.len() > MOST {
            note(
                ui,
                format!(
                    "And {} more. So many suggests that the layout is wrong.",
                    findings.len() - MOST
                ),
            );
        }
    });
}
