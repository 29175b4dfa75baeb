//! Draws a [`Studio`]. Panels only read it, and queue what the user asks for.

mod art;
mod bars;
mod dialogs;
mod icons;
mod inspector;
mod levels;
mod map;
mod notices;
mod panels;
mod rules;
#[cfg(test)]
mod tests;
mod textures;
mod theme;
mod widgets;

use eframe::egui::{CentralPanel, Context, Frame, Panel, Popup, ScrollArea, Ui};

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use self::icons::window_icon;
use self::{
    bars::Drawer,
    textures::{ArtKey, Cached, Gallery},
};
use crate::{
    host::Host,
    studio::{Command, Studio, Workspace},
};

pub(crate) struct Window {
    pub(crate) studio: Studio,
    gallery: Cached<ArtKey, Gallery>,
    canvas: map::Canvas,
    bench: art::Bench,
    /// The last is in front.
    dialogs: Vec<Box<dyn dialogs::Dialog>>,
    /// The panel that is open on a small screen.
    drawer: Option<Drawer>,
}

impl eframe::App for Window {
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        if context.input(|input| input.viewport().visible()) == Some(false) {
            self.studio.while_hidden(context);
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn clear_color(&self, _: &eframe::egui::Visuals) -> [f32; 4] {
        theme::BACKDROP.to_normalized_gamma_f32()
    }
}

impl Window {
    pub(crate) fn new(context: &Context, host: Host) -> Self {
        theme::install(context);
        Self {
            studio: Studio::new(host),
            gallery: Cached::default(),
            canvas: map::Canvas::default(),
            bench: art::Bench::default(),
            dialogs: Vec::new(),
            drawer: None,
        }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui) {
        let Self { studio, gallery, canvas, bench, dialogs, drawer } = self;
        let context = ui.ctx().clone();
        studio.begin_frame(&context);
        // Asked now, as the click that closes a menu must not paint as well.
        let is_free = studio.prompts.is_empty() && !Popup::is_any_open(&context);
        let commands = if is_free { Command::pressed(&context) } else { Vec::new() };

        let art = Gallery::of(gallery, &context, studio.contents());
        Panel::top("top").frame(theme::panel(10, 7)).show(ui, |ui| bars::top(ui, studio));
        if widgets::is_compact(&context) {
            narrow_panels(ui, studio, art, drawer);
        } else {
            wide_panels(ui, studio, art);
        }
        studio.act(&context);
        let art = Gallery::of(gallery, &context, studio.contents());
        let taps_inspect = widgets::is_compact(&context) && *drawer == Some(Drawer::Inspector);
        let middle = ui.available_rect_before_wrap();
        CentralPanel::no_frame().frame(Frame::new().fill(theme::BACKDROP)).show(ui, |ui| {
            match studio.workspace {
                Workspace::Map | Workspace::Rules => {
                    canvas.show(ui, studio, art, map::Claims { is_free, taps_inspect })
                }
                Workspace::Art => bench.show(ui, studio),
            }
        });
        dialogs::show(&context, studio, dialogs);
        notices::show(&context, studio, middle);
        // After the panels, so that a name that was being typed is saved.
        commands.into_iter().for_each(|command| studio.queue(command));
        studio.end_frame(&context);
    }
}

fn scrolling(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| theme::panel(14, 10).show(ui, content));
}

fn wide_panels(ui: &mut Ui, studio: &Studio, gallery: &Gallery) {
    let side =
        |panel: Panel, width| panel.resizable(false).exact_size(width).frame(theme::panel(0, 0));
    Panel::bottom("status").frame(theme::panel(14, 2)).show(ui, |ui| bars::status(ui, studio));
    side(Panel::left("library"), 252.0).show(ui, |ui| {
        scrolling(ui, |ui| {
            // However many materials there are, the layers stay in view.
            let height = (ui.ctx().content_rect().height() * 0.4).round();
            if studio.workspace == Workspace::Map {
                levels::show(ui, studio);
                ui.separator();
            }
            panels::materials(ui, studio, gallery, Some(height));
            ui.separator();
            match studio.workspace {
                Workspace::Map => {
                    panels::layers(ui, studio);
                    panels::map_settings(ui, studio);
                }
                Workspace::Art => panels::ways_to_get_art(ui, studio),
                Workspace::Rules => rules::list(ui, studio, gallery),
            }
        });
    });
    side(Panel::right("details"), 288.0).show(ui, |ui| {
        scrolling(ui, |ui| match studio.workspace {
            Workspace::Map => inspector::show(ui, studio, gallery),
            Workspace::Art => art::properties(ui, studio),
            Workspace::Rules => rules::editor(ui, studio, gallery),
        });
    });
}

/// One panel at a time: below the map on a phone held upright, and beside it otherwise.
fn narrow_panels(ui: &mut Ui, studio: &Studio, gallery: &Gallery, drawer: &mut Option<Drawer>) {
    let screen = ui.ctx().content_rect().size();
    let is_upright = screen.y > screen.x;
    // A drawer is drawn once more as it closes, to give up what was typed in it.
    let shown = *drawer;
    let tabs = if is_upright {
        Panel::bottom("tabs")
    } else {
        Panel::right("tabs beside").exact_size(76.0)
    };
    tabs.resizable(false)
        .frame(theme::panel(6, 4))
        .show(ui, |ui| bars::tabs(ui, studio, drawer, is_upright));
    let Some(drawer) = shown else {
        Panel::bottom("palette")
            .frame(theme::panel(8, 6))
            .show(ui, |ui| panels::palette_strip(ui, studio, gallery, drawer));
        return;
    };
    let panel = match is_upright {
        true => Panel::bottom("drawer").exact_size((screen.y * 0.42).round()),
        false => Panel::right("drawer beside").exact_size(288.0),
    };
    panel.resizable(false).frame(theme::panel(0, 0)).show(ui, |ui| {
        ui.push_id(drawer, |ui| {
            scrolling(ui, |ui| match drawer {
                Drawer::Materials => panels::materials(ui, studio, gallery, None),
                Drawer::Layers => panels::layers(ui, studio),
                Drawer::Map => {
                    levels::show(ui, studio);
                    panels::map_settings(ui, studio);
                }
                Drawer::Rules => rules::list(ui, studio, gallery),
                Drawer::Rule => rules::editor(ui, studio, gallery),
                Drawer::Inspector => inspector::show(ui, studio, gallery),
                Drawer::Properties => art::properties(ui, studio),
                Drawer::NewArt => panels::ways_to_get_art(ui, studio),
            });
        });
    });
}
