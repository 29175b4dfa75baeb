//! Settles how a picture is read: which block of it, in which layout.

use eframe::egui::{Align2, Ui, Vec2, vec2};
use tilewright::GridKind;
use tilewright_art::Sheet;

use super::{Dialog, block::BlockPicker, layout_list};
use crate::{
    error::Result,
    model::{Destination, Import, MapChoice, samples},
    studio::{Prompt, Studio},
    ui::{
        textures::{Cached, Texture},
        theme,
        widgets::{self, field, heading, muted, note},
    },
    wording::worded,
};

const GRIDS: [(&str, GridKind); 4] = [
    ("Square", GridKind::Square),
    ("Isometric", GridKind::Isometric),
    ("Pointy", GridKind::HexPointy),
    ("Flat", GridKind::HexFlat),
];
const AS_TILE: &str = "Make a set";
const AS_MAP: &str = "Open as a map";

pub(crate) struct ReadSheet {
    import: Import,
    chosen: usize,
    block: BlockPicker,
    /// Counts detections, to key the previews.
    round: u32,
    previews: Cached<u32, Vec<Option<Texture>>>,
}

impl ReadSheet {
    pub(crate) fn new(import: Import) -> Self {
        let block = BlockPicker::new(&import);
        Self { import, chosen: 0, block, round: 0, previews: Cached::default() }
    }

    /// The picture, and beneath it all that can be said about it.
    fn picture(&mut self, ui: &mut Ui, studio: &Studio, height: f32) {
        let before = self.import.hints.clone();
        let has_new_block = self.block.show(ui, &mut self.import, self.chosen, height);
        self.hints(ui, studio);
        if has_new_block || before != self.import.hints {
            self.import.detect();
            (self.chosen, self.round) = (0, self.round + 1);
        }
    }

    fn hints(&mut self, ui: &mut Ui, studio: &Studio) {
        let Import { hints, source, .. } = &mut self.import;
        ui.spacing_mut().item_spacing.y = 6.0;
        field(ui, "Grid", |ui| widgets::choose(ui, &mut hints.grid, &GRIDS));
        hints.layout.take_if(|layout| !layout.serves(hints.grid));
        field(ui, "Layout", |ui| {
            layout_list(ui, hints.grid, &mut hints.layout, Some("Work it out"))
        });
        let tile = studio.contents().art().cell_size();
        if hints.grid != GridKind::Square {
            hint(ui, ["Cell", "Give the size of the ground"], &mut hints.cell, tile, |ui, cell| {
                widgets::pair_box(ui, cell, ["by", "pixels"], 1..=1024);
            });
        }
        hint(ui, ["Tile", "Give the size"], &mut hints.tile, tile, |ui, tile| {
            widgets::pair_box(ui, tile, ["×", "px"], 1..=1024);
        });
        hint(ui, ["Spacing", "Give the gap between tiles"], &mut hints.spacing, 1, |ui, gap| {
            widgets::name(&widgets::pixel_box(ui, gap, 0..=64), "Gap".into());
        });
        let [red, green, blue, _] = source.frames()[0].pixels()[0];
        let names = ["Key", "Make one colour transparent"];
        hint(ui, names, &mut hints.colour_key, [red, green, blue], |ui, colour| {
            widgets::name(&ui.color_edit_button_srgb(colour), "Key colour".into());
            ui.label(muted("or click it in the picture"));
        });
    }

    /// Each reading drawn on a small map, where the right one is plain to see.
    fn candidates(&mut self, ui: &mut Ui) {
        let candidates = &self.import.candidates;
        heading(
            ui,
            match candidates.len() {
                0 => "No reading fits yet",
                1 => "It reads like this",
                _ => "Pick the one that joins up",
            },
            |_| {},
        );
        if candidates.is_empty() {
            note(ui, "Drag a box round one terrain's tiles, or give the layout and the tile size.");
            let is_specific = |it: &&tilewright_art::Error| {
                !matches!(it, tilewright_art::Error::Unrecognised { .. })
            };
            self.import
                .problem
                .iter()
                .filter(is_specific)
                // The remedies are about the project file.
                .for_each(|error| note(ui, worded(&error.message().cause().clone().into())));
        }
        let preview = |sheet: &Sheet| {
            Some(Texture::new(ui.ctx(), &samples::small_map(&sheet.frames()[0]).ok()?))
        };
        let previews = self.previews.get(self.round, || candidates.iter().map(preview).collect());
        let columns = if candidates.len() > 1 { 2.0 } else { 1.0 };
        let width = ((ui.available_width() + 4.0) / columns - 4.0).floor();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(4.0);
            for (at, (sheet, preview)) in candidates.iter().zip(previews).enumerate() {
                let is_on = self.chosen == at;
                let (name, details) = (sheet.layout().name(), details(sheet));
                let card = widgets::pressable(
                    ui,
                    vec2(width, width * 0.64 + 50.0),
                    &format!("{name}, {details}"),
                    is_on,
                );
                let inner = card.rect.shrink(6.0);
                let well = inner.with_max_y(inner.max.y - 38.0);
                ui.painter().rect_filled(well, 4, theme::BACKDROP);
                preview.iter().for_each(|it| {
                    it.paint(ui.painter(), widgets::crisp_rect(ui.ctx(), it.size, well))
                });
                let painter = ui.painter_at(inner);
                let ink = if is_on { theme::ACCENT } else { theme::TEXT };
                painter.text(
                    well.left_bottom() + vec2(2.0, 5.0),
                    Align2::LEFT_TOP,
                    name,
                    theme::bold(12.5),
                    ink,
                );
                widgets::caption(
                    &painter,
                    well.left_bottom() + vec2(2.0, 22.0),
                    Align2::LEFT_TOP,
                    details,
                    11.5,
                    theme::MUTED,
                );
                if card.clicked() {
                    self.chosen = at;
                }
            }
        });
    }

    /// The picked block, if it is small enough to be one tile.
    fn as_tile(&self) -> Option<tilewright::Rect> {
        let (width, height) = self.import.source.frames()[0].size();
        let area = self.import.area.unwrap_or(tilewright::Rect::new(0, 0, width, height));
        (area.width == area.height && area.width <= 128).then_some(area)
    }
}

/// Something that need not be given, with its control once it is.
fn hint<T>(
    ui: &mut Ui,
    [name, offer]: [&str; 2],
    value: &mut Option<T>,
    first: T,
    control: impl FnOnce(&mut Ui, &mut T),
) {
    field(ui, name, |ui| {
        let mut is_given = value.is_some();
        let response = ui.checkbox(&mut is_given, if value.is_some() { "" } else { offer });
        *value = is_given.then(|| value.take().unwrap_or(first));
        if let Some(value) = value {
            control(ui, value);
        }
        response
    });
}

fn details(sheet: &Sheet) -> String {
    let (width, height) = sheet.frames()[0].tile_size();
    let frames =
        Some(sheet.frames().len()).filter(|&it| it > 1).map(|it| format!(" · {it} frames"));
    let block =
        sheet.options().get_block().map(|(column, row)| format!(" · block {column}, {row}"));
    let at = sheet.options().get_at().map(|(x, y)| format!(" · at {x}, {y}"));
    format!("{width}×{height}{}", String::from_iter([frames, block, at].into_iter().flatten()))
}

impl Dialog for ReadSheet {
    fn title(&self) -> String {
        format!("Read {}", self.import.file.name)
    }

    fn width(&self) -> f32 {
        1000.0
    }

    fn body(&mut self, ui: &mut Ui, studio: &Studio) {
        if ui.available_width() < 640.0 {
            self.candidates(ui);
            return self.picture(ui, studio, 260.0);
        }
        ui.spacing_mut().item_spacing.x = 20.0;
        ui.columns_const(|[left, right]| {
            [&mut *left, &mut *right]
                .into_iter()
                .for_each(|ui| ui.spacing_mut().item_spacing.x = 8.0);
            let height = (left.ctx().content_rect().height() - 440.0).clamp(200.0, 560.0);
            self.picture(left, studio, height.round());
            self.candidates(right);
        });
    }

    fn choices(&self) -> Vec<&'static str> {
        let is_new = self.import.destination == Destination::NewMaterial;
        let could_be_map = self.import.candidates.is_empty()
            && self.import.area.is_none()
            && self.import.file.name.to_lowercase().ends_with(".png");
        let others = [(AS_TILE, self.as_tile().is_some()), (AS_MAP, could_be_map)];
        let others =
            others.into_iter().filter(|&(_, applies)| applies && is_new).map(|(text, _)| text);
        std::iter::once("Use this").chain(others).collect()
    }

    fn is_ready(&self) -> bool {
        !self.import.candidates.is_empty()
    }

    fn choose(&mut self, choice: usize, studio: &mut Studio) -> Result {
        let import = &self.import;
        match (self.choices()[choice], self.as_tile(), import.candidates.get(self.chosen)) {
            (AS_TILE, Some(area), _) => {
                let tile = import.source.frames()[0].crop(area)?;
                studio.ask(Prompt::MakeSet(import.file.name.clone(), tile));
                Ok(())
            }
            (AS_MAP, ..) => {
                studio.open_map(std::slice::from_ref(&import.file), 0, &MapChoice::default())
            }
            (_, _, sheet) => sheet.map_or(Ok(()), |sheet| studio.import(import, sheet)),
        }
    }
}
