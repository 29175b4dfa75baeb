//! The palette, the layers and the map's settings.

use eframe::egui::{
    Align, Button, Color32, ComboBox, Label, Layout, Popup, Rect, Response, RichText, ScrollArea,
    Sense, Stroke, StrokeKind, Ui, UiBuilder, Vec2,
    scroll_area::ScrollBarVisibility,
    text::{LayoutJob, TextWrapping},
    vec2,
};
use tilewright::Edge;

use super::{
    bars::{self, Drawer},
    icons::Icon,
    textures::Gallery,
    theme,
    widgets::{self, bind, field, heading, icon_button},
};
use crate::{
    error::Error,
    model::{Contents, Scene},
    studio::{Command, Studio, Workspace},
};

const NEW_ART: [Command; 3] = [Command::AddSheet, Command::MakeSet, Command::Template];

/// Every material's button. One that has just been taken up, by a key or a drop, comes into view.
fn swatches(ui: &mut Ui, studio: &Studio, gallery: &Gallery, size: Vec2) {
    let (key, current) = (ui.scope_id().with("in view"), studio.toolbox.material());
    let is_new = ui.data(|data| data.get_temp(key)) != Some(current);
    ui.data_mut(|data| data.insert_temp(key, current));
    for id in 1..=studio.contents().brush_count() {
        let rect = swatch(ui, studio, gallery, id, size);
        if is_new && id == current {
            ui.scroll_to_rect(rect, None);
        }
    }
}

/// A material's thumbnail and its name.
fn swatch(ui: &mut Ui, studio: &Studio, gallery: &Gallery, id: u8, size: Vec2) -> Rect {
    let (name, is_on) = (studio.contents().name_of(id), studio.toolbox.material() == id);
    let response = widgets::pressable(ui, size, name, is_on);
    let rect = response.rect;
    if is_on {
        ui.painter().rect_stroke(
            rect,
            theme::RADIUS,
            Stroke::new(1.0, theme::ACCENT),
            StrokeKind::Inside,
        );
    }

    let centre = rect.center() - vec2(0.0, 8.0);
    gallery.paint_thumbnail(ui.painter(), id, Rect::from_center_size(centre, Vec2::splat(32.0)));
    fitted_name(ui, name, rect, widgets::ink(&response, is_on));
    let response =
        response.on_hover_text(format!("{name}\n[ and ] step through them. Double-click to edit."));
    if response.double_clicked() && studio.can(Command::Show(Workspace::Art)) {
        studio.queue(Command::Show(Workspace::Art));
    } else if response.clicked() {
        let id = studio.contents().material_id(id);
        studio.set(move |studio| {
            studio.contents().find_material(id).into_iter().for_each(|it| studio.select(it))
        });
    }
    rect
}

/// Writes as much of a name as fits along the bottom of a button. A number at its end stays, as
/// it may be all that tells two apart.
fn fitted_name(ui: &Ui, name: &str, rect: Rect, ink: Color32) {
    let (words, number) = name.split_at(name.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let fitted = |text: &str, width| {
        let mut text = LayoutJob::simple_singleline(text.into(), theme::regular(11.5), ink);
        text.wrap = TextWrapping::truncate_at_width(width);
        ui.painter().layout_job(text)
    };
    let number = fitted(number, rect.width() - 6.0);
    let words = fitted(words, rect.width() - 6.0 - number.size().x);
    let left = rect.center_bottom() - vec2((words.size().x + number.size().x) / 2.0, 18.0);
    ui.painter().galley(left + vec2(words.size().x, 0.0), number, ink);
    ui.painter().galley(left, words, ink);
}

fn add_art_button(ui: &mut Ui, studio: &Studio) {
    if !studio.can(Command::AddSheet) {
        return;
    }
    Popup::menu(&icon_button(ui, Icon::PLUS, "Add a material"))
        .show(|ui| bars::menu(ui, studio, &[&NEW_ART]));
}

/// The palette, which scrolls by itself if it would be more than `most` high.
pub(super) fn materials(ui: &mut Ui, studio: &Studio, gallery: &Gallery, most: Option<f32>) {
    heading(ui, "Materials", |ui| add_art_button(ui, studio));
    let columns = (ui.available_width() / 55.0).floor();
    let width = ((ui.available_width() + 2.0) / columns).floor() - 2.0;
    let swatches = |ui: &mut Ui| {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(2.0);
            swatches(ui, studio, gallery, vec2(width, 62.0));
        });
    };
    match most {
        Some(most) => drop(ScrollArea::vertical().max_height(most).show(ui, swatches)),
        None => swatches(ui),
    }
}

/// The layer in hand and the palette as one row, for a small screen.
pub(super) fn palette_strip(
    ui: &mut Ui,
    studio: &Studio,
    gallery: &Gallery,
    drawer: &mut Option<Drawer>,
) {
    const SIZE: Vec2 = vec2(52.0, 56.0);
    ui.spacing_mut().interact_size.y = SIZE.y;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let layer = &studio.contents().layers()[studio.toolbox.layer()];
        let button = widgets::pressable(
            ui,
            SIZE + vec2(12.0, 0.0),
            &format!("Painting on {}", layer.name),
            false,
        );
        let icon = if studio.toolbox.shows(layer) { Icon::LAYERS } else { Icon::EYE_SHUT };
        icon.paint(ui.painter(), button.rect.center() - vec2(0.0, 8.0), 22.0, theme::ACCENT);
        fitted_name(ui, &layer.name, button.rect, theme::TEXT);
        if button.clicked() {
            *drawer = Some(Drawer::Layers);
            studio.queue(Command::Show(Workspace::Map));
        }
        ui.separator();
        let strip =
            ScrollArea::horizontal().scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden);
        strip.show(ui, |ui| {
            swatches(ui, studio, gallery, SIZE);
            add_art_button(ui, studio);
        });
    });
}

pub(super) fn ways_to_get_art(ui: &mut Ui, studio: &Studio) {
    heading(ui, "New art", |_| {});
    let notes = [
        "A PNG or an .aseprite file, in any layout. Or drop it on the window.",
        "One texture, given an outline and corners.",
        "A guide to paint over in your own editor.",
    ];
    for (command, note) in NEW_ART.into_iter().zip(notes) {
        if ui.add_sized([ui.available_width(), 30.0], Button::new(command.label())).clicked() {
            studio.queue(command);
        }
        ui.add_space(-3.0);
        widgets::note(ui, note);
        ui.add_space(4.0);
    }
}

pub(super) fn layers(ui: &mut Ui, studio: &Studio) {
    let (layers, current) = (studio.contents().layers(), studio.toolbox.layer());
    let is_ours = studio.contents().in_place().is_none();
    heading(ui, "Layers", |ui| {
        if !is_ours {
            return;
        }
        widgets::command_button(
            ui,
            studio,
            Command::AddLayer,
            Icon::PLUS,
            widgets::button_side(ui) - 2.0,
        );
        let mut button = |is_enabled, icon, name| {
            ui.add_enabled_ui(is_enabled, |ui| icon_button(ui, icon, name)).inner.clicked()
        };
        if button(layers.len() > 1, Icon::BIN, "Remove layer") {
            studio.edit_layer("removing the layer", Contents::remove_layer);
        }
        for (to, icon, name) in [
            (current.wrapping_sub(1), Icon::DOWN, "Lower layer"),
            (current + 1, Icon::UP, "Raise layer"),
        ] {
            if button(to < layers.len(), icon, name) {
                studio.edit_layer("moving the layer", move |it, at| it.swap_layers(at, to));
            }
        }
    });
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        (0..layers.len()).rev().for_each(|at| layer_row(ui, studio, at));
    });
    if !is_ours {
        return;
    }
    let layer = &layers[current];
    field(ui, "Name", |ui| {
        widgets::text_box(ui, studio, layer.id, &layer.name, |name| {
            studio.edit_layer("renaming the layer", move |it, at| it.rename_layer(at, &name))
        })
    });
    let mut edges = layer.map.edges();
    field(ui, "Edge x", |ui| edge_choice(ui, "across", &mut edges.x));
    field(ui, "Edge y", |ui| edge_choice(ui, "down", &mut edges.y));
    if edges != layer.map.edges() {
        studio.edit_layer("changing the edge", move |it, at| it.set_edges(at, edges));
    }
}

fn layer_row(ui: &mut Ui, studio: &Studio, at: usize) {
    let (layer, is_on) = (&studio.contents().layers()[at], studio.toolbox.layer() == at);
    let row = widgets::pressable(
        ui,
        vec2(ui.available_width(), widgets::button_side(ui)),
        &format!("Layer {}", layer.name),
        is_on,
    );
    let mut inside = ui.new_child(
        UiBuilder::new().max_rect(row.rect).layout(Layout::left_to_right(Align::Center)),
    );
    inside.spacing_mut().item_spacing.x = 4.0;
    let (id, is_hidden) = (layer.id, !studio.toolbox.shows(layer));
    let (icon, verb) = if is_hidden { (Icon::EYE_SHUT, "Show") } else { (Icon::EYE, "Hide") };
    if icon_button(&mut inside, icon, &format!("{verb} {}", layer.name)).clicked() {
        studio.set(move |studio| studio.toolbox.toggle_hidden(id));
    }
    let colour = if is_on {
        theme::ACCENT
    } else if is_hidden {
        theme::FAINT
    } else {
        theme::TEXT
    };
    inside
        .add(Label::new(RichText::new(&layer.name).color(colour)).truncate().sense(Sense::empty()));
    let file = if studio.contents().in_place().is_some() {
        studio.document.project_file()
    } else {
        &layer.file
    };
    if row.on_hover_text(format!("Saved in {file}\nPage Up and Page Down change layer.")).clicked()
    {
        studio.set(move |studio| {
            studio.contents().find_layer(id).into_iter().for_each(|at| studio.select_layer(at))
        });
    }
}

fn edge_choice(ui: &mut Ui, axis: &str, edge: &mut Edge) -> Response {
    let name = |edge| match edge {
        Edge::Empty => "Empty",
        Edge::Extend => "Extend",
        Edge::Wrap => "Wrap round",
        other => Edge::name(other),
    };
    let list = ComboBox::from_id_salt(axis)
        .selected_text(name(*edge))
        .icon(widgets::chevron)
        .show_ui(ui, |ui| {
            Edge::ALL
                .iter()
                .for_each(|&choice| drop(ui.selectable_value(edge, choice, name(choice))));
        });
    list.response.on_hover_text("What this layer's outermost cells take to lie beyond the map")
}

pub(super) fn map_settings(ui: &mut Ui, studio: &Studio) {
    let (bounds, seed) = (studio.contents().bounds(), studio.contents().seed());
    let set_seed = |seed| studio.edit("changing the seed", move |it| it.set_seed(seed));
    ui.separator();
    if studio.contents().in_place().is_some() {
        return widgets::note(
            ui,
            "This level is its editor's own file. Saving changes only the tiles that painting does; what is dimmed is kept as it is.",
        );
    }
    heading(ui, "Map", |_| {});
    if studio.document.folder().is_none() {
        field(ui, "Project", |ui| {
            let rename = |name: String| studio.set(move |studio| studio.document.rename(&name));
            widgets::text_box(ui, studio, "project", &studio.document.title(), rename)
        });
    }
    field(ui, "Size", |ui| {
        let size = Button::new(format!("{} × {}", bounds.width, bounds.height));
        let response = ui.add_sized([ui.available_width(), 28.0], size);
        bind(response.clone(), studio, Command::Resize);
        response
    });
    field(ui, "Seed", |ui| {
        let row = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if icon_button(ui, Icon::DICE, "Deal the variants anew").clicked() {
                set_seed(seed.wrapping_add(1));
            }
            widgets::text_box(ui, studio, "seed", &seed.to_string(), |text| match text.parse() {
                Ok(seed) => set_seed(seed),
                Err(_) => {
                    studio.later(|_| Err(Error::Refused("a seed is a whole number, from 0 up")))
                }
            })
        });
        row.inner
    });
    field(ui, "Generate", |ui| {
        let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
        let row = ui.horizontal(|ui| {
            for (name, scene) in [("Cave", Scene::Cave), ("Island", Scene::Island)] {
                bind(
                    ui.add_sized([width, 28.0], Button::new(name)),
                    studio,
                    Command::Generate(scene),
                );
            }
        });
        row.response
    });
}
