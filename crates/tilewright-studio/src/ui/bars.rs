//! The bars along the window's edges, and their menus.

use eframe::egui::{
    Align, Align2, Button, Label, Layout, MenuBar, Popup, Rect, RichText, Sense, Ui, UiBuilder,
    Vec2, vec2,
};
use tilewright::GridKind;

use super::{
    icons::{self, Icon},
    theme,
    widgets::{self, bind, button_side, command_button, muted},
};
use crate::{
    host::HAS_DISK,
    model::{Scene, Tool},
    studio::{Command, Studio, Workspace},
};

/// Each menu's commands, in groups.
const MENUS: [(&str, &[&[Command]]); 4] = {
    use Command::*;
    [
        (
            "File",
            &[
                &[
                    New,
                    NewOn(GridKind::Isometric),
                    NewOn(GridKind::HexPointy),
                    NewOn(GridKind::HexFlat),
                ],
                &[Open, OpenMap, Shelf],
                if HAS_DISK { &[Save, SaveAs, Export] } else { &[Save, Export] },
                if HAS_DISK { &[Quit] } else { &[] },
            ],
        ),
        (
            "Edit",
            &[
                &[Undo, Redo],
                &[Cut, Copy, Paste, Delete],
                &[SelectAll, Deselect],
                &[AddLevel, AddLayer, Resize],
                &[Blank, Generate(Scene::Cave), Generate(Scene::Island)],
            ],
        ),
        ("Sheet", &[&[AddSheet, MakeSet, Template], &[SaveSheet]]),
        (
            "View",
            &[
                &[ZoomIn, ZoomOut, ActualSize, Fit],
                &[Grid, Numbers, Collision, Minimap, Play, Pin],
                &[Keys],
            ],
        ),
    ]
};

pub(super) fn menu(ui: &mut Ui, studio: &Studio, groups: &[&[Command]]) {
    let is_compact = widgets::is_compact(ui.ctx());
    ui.set_min_width(if is_compact { 190.0 } else { 230.0 });
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().button_padding = vec2(10.0, if is_compact { 10.0 } else { 5.0 });
    for (at, group) in groups.iter().filter(|group| !group.is_empty()).enumerate() {
        if at > 0 {
            ui.separator();
        }
        for &command in *group {
            let keys =
                if is_compact { String::new() } else { widgets::keys_text(ui.ctx(), command) };
            let colour = if studio.is_on(command) { theme::ACCENT } else { theme::TEXT };
            let item = Button::new(RichText::new(command.label()).color(colour));
            let item = item.shortcut_text(keys.split("  ").next().unwrap_or_default());
            if ui.add_enabled(studio.can(command), item).clicked() {
                studio.queue(command);
            }
        }
    }
}

pub(super) fn top(ui: &mut Ui, studio: &Studio) {
    let (side, is_compact) = (button_side(ui), widgets::is_compact(ui.ctx()));
    let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), side), Sense::hover());
    let mut part = |rect, layout| ui.new_child(UiBuilder::new().max_rect(rect).layout(layout));

    let mut left = part(bar, Layout::left_to_right(Align::Center));
    if is_compact {
        Popup::menu(&widgets::icon_button(&mut left, Icon::MENU, "Menu")).show(|ui| {
            ui.set_min_width(110.0);
            ui.spacing_mut().button_padding = vec2(10.0, 10.0);
            ui.spacing_mut().item_spacing.y = 1.0;
            for (name, groups) in MENUS {
                ui.menu_button(name, |ui| menu(ui, studio, groups));
            }
        });
    } else {
        let (logo, _) = left.allocate_exact_size(vec2(22.0, side), Sense::hover());
        icons::logo(
            left.painter(),
            Rect::from_center_size(logo.center() + vec2(2.0, 0.0), Vec2::splat(18.0)),
        );
        left.label(RichText::new("Tilewright").font(theme::bold(14.5)));
        left.add_space(8.0);
        MenuBar::new().ui(&mut left, |ui| {
            ui.spacing_mut().button_padding.x = 9.0;
            ui.spacing_mut().item_spacing.x = 0.0;
            for (name, groups) in MENUS {
                ui.menu_button(name, |ui| menu(ui, studio, groups));
            }
        });
    }

    let commands = [Workspace::Map, Workspace::Art, Workspace::Rules].map(Command::Show);
    let commands = Vec::from_iter(commands.into_iter().filter(|&command| studio.can(command)));
    let width = commands.len() as f32 * if is_compact { 56.0 } else { 72.0 };
    let mut middle = part(
        Rect::from_center_size(bar.center(), vec2(width, side)),
        Layout::left_to_right(Align::Center),
    );
    let choices = Vec::from_iter(commands.iter().map(|&it| (it.label(), studio.is_on(it))));
    for (response, command) in
        widgets::segments(&mut middle, width, &choices).into_iter().zip(commands)
    {
        bind(response, studio, command);
    }

    let right = &mut part(bar, Layout::right_to_left(Align::Center));
    if !is_compact {
        if studio.can(Command::Export) {
            bind(right.add(widgets::primary("Export")), studio, Command::Export);
        }
        bind(right.button("Save"), studio, Command::Save);
    }
    right.spacing_mut().item_spacing.x = 2.0;
    command_button(right, studio, Command::Redo, Icon::REDO, side);
    command_button(right, studio, Command::Undo, Icon::UNDO, side);
}

fn hint(studio: &Studio) -> &'static str {
    match (studio.workspace, studio.toolbox.tool) {
        (Workspace::Art, _) => {
            "Drop a PNG or an .aseprite file anywhere. One with the same name replaces the art."
        }
        (_, Tool::Brush) => {
            "Right button erases · Shift joins with a line · Alt picks · Space pans · Wheel zooms"
        }
        (_, Tool::Eraser) => "Drag to empty cells · Shift joins with a line",
        (_, Tool::Line | Tool::Rectangle) => {
            "Drag from end to end · Right button erases · Esc cancels"
        }
        (_, Tool::Fill) => "Click to fill all that is joined · Right button erases",
        (_, Tool::Select) => {
            "Drag to select, and inside to move · Shift adds · X and Y mirror · Z turns"
        }
        (_, Tool::Wand) => "Click a material to select it, and drag it to move it · Shift adds",
        (_, Tool::Stamp) => {
            "Click or drag to paint with what was selected · X and Y mirror · Z turns"
        }
        (_, Tool::Picker) => "Click to take up a cell's material and layer",
        (_, Tool::Pan) => "Drag to move the map · Wheel zooms",
    }
}

pub(super) fn status(ui: &mut Ui, studio: &Studio) {
    let small = |text: String| muted(text).size(12.0);
    let project = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 8.0;
        ui.label(small(studio.document.title()).color(theme::TEXT));
        if studio.document.is_modified() {
            ui.label(small("Unsaved".into()).color(theme::ACCENT));
        }
        ui.add_space(12.0);
        let extent = studio.toolbox.extent().map(|(width, height)| format!("{width} × {height}"));
        ui.add(Label::new(small(extent.unwrap_or_else(|| hint(studio).into()))).truncate());
    };
    widgets::sides(ui, project, |ui| {
        let Some(camera) = studio.camera.filter(|_| studio.workspace != Workspace::Art) else {
            return;
        };
        ui.spacing_mut().item_spacing.x = 2.0;
        command_button(ui, studio, Command::Fit, Icon::FIT, 26.0);
        command_button(ui, studio, Command::ZoomIn, Icon::PLUS, 26.0);
        let percent = camera.zoom() * 100.0;
        let decimals = if percent < 10.0 { 1 } else { 0 };
        ui.add_sized([46.0, 26.0], Label::new(small(format!("{percent:.decimals$}%"))));
        command_button(ui, studio, Command::ZoomOut, Icon::MINUS, 26.0);
    });
}

/// A panel that a small screen shows only on request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Drawer {
    Materials,
    Layers,
    Map,
    Inspector,
    Properties,
    NewArt,
    Rules,
    Rule,
}

pub(super) fn tabs(ui: &mut Ui, studio: &Studio, open: &mut Option<Drawer>, is_row: bool) {
    const MATERIALS: (Drawer, Icon, &str) = (Drawer::Materials, Icon::TILES, "Materials");
    let tabs: &[_] = match studio.workspace {
        Workspace::Map => &[
            MATERIALS,
            (Drawer::Layers, Icon::LAYERS, "Layers"),
            (Drawer::Map, Icon::SLIDERS, "Settings"),
            (Drawer::Inspector, Icon::LENS, "Inspector"),
        ],
        Workspace::Rules => &[
            MATERIALS,
            (Drawer::Rules, Icon::DICE, "All rules"),
            (Drawer::Rule, Icon::SLIDERS, "This rule"),
        ],
        Workspace::Art => &[
            MATERIALS,
            (Drawer::Properties, Icon::SLIDERS, "Settings"),
            (Drawer::NewArt, Icon::PLUS, "New art"),
        ],
    };
    open.take_if(|open| tabs.iter().all(|tab| tab.0 != *open));
    let size = vec2(ui.available_width() / if is_row { tabs.len() as f32 } else { 1.0 }, 48.0);
    let layout =
        if is_row { Layout::left_to_right(Align::Min) } else { Layout::top_down(Align::Min) };
    ui.with_layout(layout, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for &(drawer, icon, name) in tabs {
            let is_open = *open == Some(drawer);
            let tab = widgets::pressable(ui, size, name, is_open);
            let (centre, ink) = (tab.rect.center(), widgets::ink(&tab, is_open));
            icon.paint(ui.painter(), centre - vec2(0.0, 8.0), 20.0, ink);
            widgets::caption(
                ui.painter(),
                centre + vec2(0.0, 13.0),
                Align2::CENTER_CENTER,
                name,
                11.0,
                ink,
            );
            if tab.clicked() {
                *open = (!is_open).then_some(drawer);
            }
        }
    });
}
