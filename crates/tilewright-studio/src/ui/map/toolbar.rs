//! The tools, their options and the overlay switches.

use eframe::egui::{Align2, Area, Context, Id, Label, Popup, Rect, Separator, Ui, Vec2, vec2};

use crate::{
    model::{Tool, Turn},
    studio::{Command, Studio},
    ui::{
        bars,
        icons::Icon,
        theme,
        widgets::{self, command_button},
    },
};

const TOOLS: [(Tool, Icon); 8] = [
    (Tool::Brush, Icon::BRUSH),
    (Tool::Eraser, Icon::ERASER),
    (Tool::Line, Icon::LINE),
    (Tool::Rectangle, Icon::RECTANGLE),
    (Tool::Fill, Icon::FILL),
    (Tool::Select, Icon::SELECT),
    (Tool::Picker, Icon::PICKER),
    (Tool::Pan, Icon::PAN),
];

pub(super) fn show(context: &Context, studio: &Studio, window: Rect) {
    let is_compact = widgets::is_compact(context);
    let bar = |name: &str, corner: Align2, side: f32, content: &dyn Fn(&mut Ui, f32)| {
        // Those for selecting lie above the tools, where a phone has room for them.
        let lift = if name == "selecting" { 52.0 } else { 0.0 };
        let at = corner.pos_in_rect(&window.shrink(if is_compact { 8.0 } else { 12.0 }))
            - vec2(0.0, lift);
        Area::new(Id::unique(name)).pivot(corner).fixed_pos(at).fade_in(false).show(
            context,
            |ui| {
                ui.spacing_mut().item_spacing = Vec2::splat(2.0);
                ui.spacing_mut().interact_size.y = side;
                theme::floating(4).show(ui, |ui| ui.horizontal(|ui| content(ui, side)));
            },
        );
    };
    bar("tools", Align2::CENTER_BOTTOM, if is_compact { 38.0 } else { 36.0 }, &|ui, side| {
        for (tool, icon) in TOOLS {
            command_button(ui, studio, Command::Use(tool), icon, side);
        }
    });
    let side = if is_compact { 34.0 } else { 30.0 };
    if matches!(studio.toolbox.tool, Tool::Brush | Tool::Eraser | Tool::Line | Tool::Rectangle) {
        bar("options", Align2::LEFT_TOP, side, &|ui, side| options(ui, studio, side));
    }
    if matches!(studio.toolbox.tool, Tool::Select | Tool::Wand | Tool::Stamp) {
        bar("selecting", Align2::CENTER_BOTTOM, side, &|ui, side| selecting(ui, studio, side));
    }
    bar("overlays", Align2::RIGHT_TOP, side, &|ui, side| {
        command_button(ui, studio, Command::Grid, Icon::GRID, side);
        command_button(ui, studio, Command::Numbers, Icon::NUMBERS, side);
        command_button(ui, studio, Command::Collision, Icon::OUTLINE, side);
        if studio.contents().materials().iter().any(|(_, material)| material.frame_count() > 1) {
            ui.add(Separator::default().spacing(6.0).shrink(5.0));
            command_button(
                ui,
                studio,
                Command::Play,
                if studio.is_playing { Icon::PAUSE } else { Icon::PLAY },
                side,
            );
        }
    });
}

fn selecting(ui: &mut Ui, studio: &Studio, side: f32) {
    use Command::{AllLayers, Copy, Cut, Delete, Deselect, Everywhere, Paste, SelectAll};
    let groups: [&[_]; 2] = [
        &[
            (Command::Use(Tool::Wand), Icon::WAND),
            (Command::Use(Tool::Stamp), Icon::STAMP),
            (AllLayers, Icon::LAYERS),
        ],
        &[
            (Command::Turn(Turn::MirrorAcross), Icon::MIRROR_ACROSS),
            (Command::Turn(Turn::MirrorDown), Icon::MIRROR_DOWN),
            (Command::Turn(Turn::Clockwise), Icon::TURN),
        ],
    ];
    for group in groups {
        group.iter().for_each(|&(command, icon)| command_button(ui, studio, command, icon, side));
        ui.add(Separator::default().spacing(6.0).shrink(5.0));
    }
    Popup::menu(&widgets::icon_button(ui, Icon::MORE, "More for the selection")).show(|ui| {
        bars::menu(ui, studio, &[&[Cut, Copy, Paste, Delete], &[SelectAll, Deselect, Everywhere]]);
    });
}

fn options(ui: &mut Ui, studio: &Studio, side: f32) {
    let toolbox = &studio.toolbox;
    if toolbox.tool == Tool::Rectangle {
        let hollow = widgets::pressable(ui, vec2(56.0, side), "Hollow", toolbox.is_hollow);
        let ink = widgets::ink(&hollow, toolbox.is_hollow);
        widgets::caption(
            ui.painter(),
            hollow.rect.center(),
            Align2::CENTER_CENTER,
            "Hollow",
            13.0,
            ink,
        );
        if hollow.clicked() {
            studio.set(|studio| studio.toolbox.is_hollow ^= true);
        }
        if !toolbox.is_hollow {
            return;
        }
    }
    command_button(ui, studio, Command::Smaller, Icon::MINUS, side);
    ui.add_sized([46.0, side], Label::new(format!("Size {}", toolbox.size)).extend());
    command_button(ui, studio, Command::Larger, Icon::PLUS, side);
}
