//! Settles how a picture is read: which block of it, in which layout.

use eframe::egui::{
    Align2, Color32, CursorIcon, DragValue, Pos2, Role, Sense, Stroke, StrokeKind, Ui, Vec2,
    WidgetInfo, vec2,
};
use tilewright_art::Sheet;

use super::{Dialog, MakeSet, layout_list};
use crate::{
    error::{Error, Result},
    model::{Destination, Import, MapChoice, samples},
    studio::Studio,
    ui::{
        textures::{Cached, Texture, size_of},
        theme,
        widgets::{self, field, heading, muted, note},
    },
};

const AS_TILE: &str = "Make a set";
const AS_MAP: &str = "Open as a map";

pub(crate) struct ReadSheet {
    import: Import,
    chosen: usize,
    /// The box snaps to multiples of this many pixels.
    snap: u32,
    /// Where the box being dragged began, in pixels of the picture.
    corner: Option<Vec2>,
    /// Counts detections, to key the previews.
    round: u32,
    picture: Cached<(), Texture>,
    previews: Cached<u32, Vec<Option<Texture>>>,
}

impl ReadSheet {
    pub(crate) fn new(import: Import) -> Self {
        let (width, height) = import.source.frames()[0].size();
        let snap =
            [16, 8].into_iter().find(|side| width % side == 0 && height % side == 0).unwrap_or(1);
        Self {
            import,
            chosen: 0,
            snap,
            corner: None,
            round: 0,
            picture: Cached::default(),
            previews: Cached::default(),
        }
    }

    fn detect(&mut self) {
        self.import.detect();
        (self.chosen, self.round) = (0, self.round + 1);
    }

    /// The picture, on which a box can be dragged.
    fn picture(&mut self, ui: &mut Ui, height: f32) {
        heading(ui, "Drag a box to pick a block", |ui| match self.import.area {
            Some(_) if ui.button("Whole picture").clicked() => {
                self.import.area = None;
                self.detect();
            }
            _ => {}
        });
        let texture =
            &*self.picture.get((), || Texture::new(ui.ctx(), &self.import.source.frames()[0]));
        let (rect, size) = (widgets::picture(ui, texture, height), texture.size);
        let response = ui
            .interact(rect, ui.scope_id().with("block"), Sense::DRAG)
            .on_hover_cursor(CursorIcon::Crosshair);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Picture"));
        let in_picture = |at: Pos2| (rect.clamp(at) - rect.min) / rect.size() * size;
        if response.drag_started() {
            self.corner = ui.input(|input| input.pointer.press_origin()).map(in_picture);
        }
        if let Some((from, to)) = self.corner.zip(response.interact_pointer_pos().map(in_picture)) {
            let snapped = |at: Vec2| ((at / self.snap as f32).round() * self.snap as f32).min(size);
            let (corner, extent) =
                (snapped(from.min(to)), snapped(from.max(to)) - snapped(from.min(to)));
            let area = tilewright::Rect::new(
                corner.x as i32,
                corner.y as i32,
                extent.x as u32,
                extent.y as u32,
            );
            self.import.area = Some(area).filter(|area| area.area() > 0);
        }
        if response.drag_stopped() {
            self.corner = None;
            self.detect();
        }

        let painter = ui.painter_at(rect.expand(6.0));
        if let Some(area) = self.import.area {
            widgets::mark(&painter, widgets::part_of(rect, size, area), theme::ACCENT);
        }
        if let Some(sheet) =
            self.import.candidates.get(self.chosen).filter(|_| self.corner.is_none())
        {
            for tile in tile_places(sheet) {
                let stroke = Stroke::new(1.0, Color32::from_white_alpha(70));
                painter.rect_stroke(
                    widgets::part_of(rect, size, tile),
                    0,
                    stroke,
                    StrokeKind::Middle,
                );
            }
        }
        let area =
            self.import.area.map(|it| format!("{}×{} at {}, {}", it.width, it.height, it.x, it.y));
        widgets::sides(
            ui,
            |ui| {
                drop(
                    ui.label(muted(
                        area.unwrap_or_else(|| format!("{}×{} pixels", size.x, size.y)),
                    )),
                )
            },
            |ui| {
                let snap =
                    ui.add(DragValue::new(&mut self.snap).range(1..=256).speed(0.1).suffix(" px"));
                snap.labelled_by(ui.label(muted("Snap to")).id);
            },
        );
    }

    fn hints(&mut self, ui: &mut Ui, studio: &Studio) {
        let before = (self.import.layout.clone(), self.import.tile);
        field(ui, "Layout", |ui| layout_list(ui, &mut self.import.layout, Some("Work it out")));
        field(ui, "Tile", |ui| {
            let mut is_given = self.import.tile.is_some();
            let response = ui.checkbox(
                &mut is_given,
                if self.import.tile.is_some() { "" } else { "Give the size" },
            );
            self.import.tile =
                is_given.then(|| self.import.tile.unwrap_or(studio.contents().art().tile_size()));
            self.import
                .tile
                .iter_mut()
                .for_each(|tile| drop(widgets::pair_box(ui, tile, ["×", "px"], 1..=1024)));
            response
        });
        if before != (self.import.layout.clone(), self.import.tile) {
            self.detect();
        }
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
                .for_each(|problem| note(ui, problem.to_string()));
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
                painter.text(
                    well.left_bottom() + vec2(2.0, 22.0),
                    Align2::LEFT_TOP,
                    details,
                    theme::regular(11.5),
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

fn details(sheet: &Sheet) -> String {
    let (width, height) = sheet.frames()[0].tile_size();
    let frames =
        Some(sheet.frames().len()).filter(|&it| it > 1).map(|it| format!(" · {it} frames"));
    let block =
        sheet.options().get_block().map(|(column, row)| format!(" · block {column}, {row}"));
    format!("{width}×{height}{}{}", frames.unwrap_or_default(), block.unwrap_or_default())
}

/// Where a reading takes the tiles of its first frame from.
fn tile_places(sheet: &Sheet) -> impl Iterator<Item = tilewright::Rect> {
    let (options, (columns, rows)) = (sheet.options(), sheet.layout().size());
    let (width, height) = sheet.frames()[0].tile_size();
    let pitch = size_of((width, height)) + Vec2::splat(options.get_spacing().unwrap_or(0) as f32);
    let block = size_of(options.get_block().unwrap_or_default()) * size_of((columns, rows)) * pitch;
    let start = size_of(options.get_at().unwrap_or_default())
        + block
        + Vec2::splat(options.get_margin().unwrap_or(0) as f32);
    tilewright::Rect::new(0, 0, columns, rows).cells().map(move |(column, row)| {
        let corner = start + vec2(column as f32, row as f32) * pitch;
        tilewright::Rect::new(corner.x as i32, corner.y as i32, width, height)
    })
}

impl Dialog for ReadSheet {
    fn title(&self) -> String {
        format!("Read {}", self.import.file.name)
    }

    fn width(&self) -> f32 {
        880.0
    }

    fn body(&mut self, ui: &mut Ui, studio: &Studio) {
        if ui.available_width() < 640.0 {
            self.candidates(ui);
            self.picture(ui, 260.0);
            return self.hints(ui, studio);
        }
        ui.spacing_mut().item_spacing.x = 20.0;
        ui.columns_const(|[left, right]| {
            [&mut *left, &mut *right]
                .into_iter()
                .for_each(|ui| ui.spacing_mut().item_spacing.x = 8.0);
            self.picture(left, 340.0);
            self.hints(left, studio);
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

    fn choose(&mut self, choice: usize, studio: &mut Studio) -> Result {
        let import = &self.import;
        match (self.choices()[choice], self.as_tile(), import.candidates.get(self.chosen)) {
            (AS_TILE, Some(area), _) => {
                studio.ask(MakeSet::from_picture(
                    &import.file.name,
                    import.source.frames()[0].crop(area)?,
                ));
                Ok(())
            }
            (AS_MAP, ..) => {
                studio.open_map(std::slice::from_ref(&import.file), 0, &MapChoice::default())
            }
            (_, _, Some(sheet)) => studio.import(import, sheet),
            _ => Err(Error::Refused(
                "no reading fits yet; drag a box round the tiles, or give the layout",
            )),
        }
    }
}
