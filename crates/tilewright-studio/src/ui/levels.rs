//! The choice of level.

use eframe::egui::{Align, ComboBox, Layout, Popup, Ui, vec2};

use super::{
    bars,
    icons::Icon,
    widgets::{self, field, heading},
};
use crate::studio::{Command, Studio};

pub(super) fn show(ui: &mut Ui, studio: &Studio) {
    use Command::{AddLevel, Blank, CopyLevel, RemoveLevel};
    let (contents, name) = (studio.contents(), studio.contents().level_name());
    heading(ui, "Level", |ui| {
        let side = widgets::button_side(ui) - 2.0;
        widgets::command_button(ui, studio, AddLevel, Icon::PLUS, side);
        Popup::menu(&widgets::icon_button(ui, Icon::MORE, "More for the level"))
            .show(|ui| bars::menu(ui, studio, &[&[Blank, CopyLevel, RemoveLevel]]));
        let room = vec2(ui.available_width() - 58.0, side);
        ui.allocate_ui_with_layout(room, Layout::left_to_right(Align::Center), |ui| {
            let list = ComboBox::from_id_salt("level").icon(widgets::chevron).truncate();
            let list = list.width(room.x).selected_text(&name).show_ui(ui, |ui| {
                for (number, name) in contents.levels() {
                    if ui.selectable_label(number == contents.level(), name).clicked() {
                        studio.later(move |studio| studio.go_to_level(number));
                    }
                }
            });
            widgets::name(&list.response, "Open level".into());
        });
    });
    // The project's own layers have no name to change.
    if contents.level() > 0 && contents.in_place().is_none() {
        field(ui, "Called", |ui| {
            let rename =
                |name: String| studio.edit("renaming the level", move |it| it.rename_level(&name));
            widgets::text_box(ui, studio, contents.level(), &name, rename)
        });
    }
}
