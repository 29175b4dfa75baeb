//! The list of keys.

use eframe::egui::Ui;

use super::Dialog;
use crate::{
    error::Result,
    studio::{Command, Studio},
    ui::widgets::{self, muted},
};

const GESTURES: [(&str, &str); 7] = [
    ("Erase", "Right button"),
    ("Pick", "Alt+click"),
    ("Line from the last cell", "Shift+click"),
    ("Pan", "Space+drag, middle button, arrows"),
    ("Zoom at the pointer", "Wheel, pinch"),
    ("Pin a cell in the inspector", "Ctrl+click"),
    ("Cancel a stroke, deselect", "Esc"),
];

pub(crate) struct Keys;

impl Dialog for Keys {
    fn title(&self) -> String {
        Command::Keys.label().into()
    }

    fn width(&self) -> f32 {
        800.0
    }

    fn body(&mut self, ui: &mut Ui, _: &Studio) {
        let keys = Command::all()
            .map(|it| (it.label().trim_end_matches('…'), widgets::keys_text(ui.ctx(), it)));
        let gestures = GESTURES.into_iter().map(|(name, how)| (name, how.to_owned()));
        let rows: Vec<_> = gestures.chain(keys).filter(|(_, keys)| !keys.is_empty()).collect();
        let count = if ui.available_width() > 700.0 { 2 } else { 1 };
        ui.spacing_mut().interact_size.y = 16.0;
        ui.spacing_mut().item_spacing = [40.0, 7.0].into();
        ui.columns(count, |columns| {
            for (ui, rows) in columns.iter_mut().zip(rows.chunks(rows.len().div_ceil(count))) {
                ui.spacing_mut().item_spacing.x = 8.0;
                for (name, keys) in rows {
                    widgets::sides(
                        ui,
                        |ui| drop(ui.label(*name)),
                        |ui| drop(ui.label(muted(keys))),
                    );
                }
            }
        });
    }

    fn choices(&self) -> Vec<&'static str> {
        vec!["Done"]
    }

    fn choose(&mut self, _: usize, _: &mut Studio) -> Result {
        Ok(())
    }
}
