//! The artist's bench: one material's sheet, its cut, all its tiles, and what is wrong with them.

mod properties;

use eframe::egui::{
    self, Align2, Context, CursorIcon, Frame, Label, Rect, Role, ScrollArea, Sense, Stroke, Ui,
    Vec2, WidgetInfo, vec2,
};
use tilewright::{Shape, Tile, Tiling};
use tilewright_art::{Fault, Finding, Report, Source, TileSet};

pub(super) use self::properties::show as properties;
use super::{
    dialogs::ReadSheet,
    icons::Icon,
    textures::{ArtKey, Cached, Texture, chequer, size_of},
    theme,
    widgets::{self, heading, muted, note},
};
use crate::{
    error::{Error, Result},
    host::Purpose,
    model::{Contents, Destination, Import, Incoming, samples},
    studio::{Command, Studio},
};

const PREVIEW_HEIGHT: f32 = 272.0;

/// The width and height of a tile's top left quarter.
type Cut = (u32, u32);

#[derive(Default)]
pub(super) struct Bench {
    /// Where the cut is, while it is being dragged.
    cut: Option<Cut>,
    exhibit: Cached<(ArtKey, u8, Option<Cut>), Result<Exhibit>>,
}

/// A material's main sheet, checked and ready to show.
struct Exhibit {
    file: String,
    report: Report,
    set: TileSet,
    picture: Texture,
    sample: Texture,
    tiles: Vec<(Shape, Texture)>,
}

impl Exhibit {
    fn new(context: &Context, contents: &Contents, id: u8, cut: Option<Cut>) -> Result<Self> {
        let missing = || Error::Refused("this material has no sheet");
        let (file, sheet) =
            contents.sheet_file(id).zip(contents.project().sheet(id)).ok_or_else(missing)?;
        let source = Source::decode(contents.file(&file).ok_or_else(missing)?)?;
        let options =
            cut.into_iter().fold(sheet.options().clone(), |options, (x, y)| options.cut(x, y));
        let report = Report::check(&source, &options)?;
        // Only the project's own set has the overrides.
        let settled = contents.art().tile_set(id, 0, 0).filter(|_| cut.is_none());
        let set = settled.unwrap_or(&report.sheet().frames()[0]).clone();
        let tile = |shape| Some((shape, Texture::new(context, set.tile(shape)?)));
        Ok(Self {
            picture: Texture::new(context, &source.frames()[0]),
            sample: Texture::new(context, &samples::small_map(&set)?),
            tiles: set.tiling().shapes().filter_map(tile).collect(),
            file,
            report,
            set,
        })
    }
}

fn card(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    theme::card(12).show(ui, |ui| {
        ui.set_width(ui.available_width());
        content(ui);
    });
}

/// Two cards side by side, or one above the other if there is no room.
fn pair(ui: &mut Ui, mut content: impl FnMut(&mut Ui, usize)) {
    if ui.available_width() < 600.0 {
        return (0..2).for_each(|at| card(ui, |ui| content(ui, at)));
    }
    let widths = [0.58, 0.42]
        .map(|share| ((ui.available_width() - ui.spacing().item_spacing.x) * share).floor());
    ui.horizontal_top(|ui| {
        for (at, width) in widths.into_iter().enumerate() {
            ui.allocate_ui_with_layout(vec2(width, 0.0), egui::Layout::default(), |ui| {
                card(ui, |ui| content(ui, at))
            });
        }
    });
}

impl Bench {
    pub(super) fn show(&mut self, ui: &mut Ui, studio: &Studio) {
        let (contents, id) = (studio.contents(), studio.toolbox.material);
        let make = || Exhibit::new(ui.ctx(), contents, id, self.cut);
        let exhibit = self.exhibit.get((ArtKey::of(contents), id, self.cut), make);
        let exhibit = match exhibit {
            Ok(exhibit) => &*exhibit,
            Err(error) => {
                self.cut = None;
                return card(ui, |ui| note(ui, error.to_string()));
            }
        };
        let margin = if widgets::is_compact(ui.ctx()) { 8 } else { 12 };
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            Frame::new().inner_margin(margin).show(ui, |ui| {
                ui.spacing_mut().item_spacing = Vec2::splat(10.0);
                pair(ui, |ui, at| {
                    if at == 0 {
                        sample(ui, exhibit)
                    } else {
                        cut(ui, studio, exhibit, &mut self.cut)
                    }
                });
                pair(ui, |ui, at| {
                    if at == 0 { tiles(ui, studio, exhibit) } else { sheet(ui, studio, exhibit) }
                });
            });
        });
    }
}

fn sample(ui: &mut Ui, exhibit: &Exhibit) {
    heading(ui, "On a map", |_| {});
    widgets::picture(ui, &exhibit.sample, PREVIEW_HEIGHT.min(ui.available_width() * 0.8));
}

/// The tile with all four inner corners, enlarged, under two lines that can be dragged.
fn cut(ui: &mut Ui, studio: &Studio, exhibit: &Exhibit, dragged: &mut Option<Cut>) {
    let (id, (width, height)) = (studio.toolbox.material, exhibit.set.tile_size());
    let (layout, at) = (exhibit.report.sheet().layout(), exhibit.set.cut());
    let is_spliced = layout.tiling() == Tiling::Blob && width.min(height) > 1;
    let is_spliced =
        is_spliced && Tile::ALL.iter().any(|&tile| layout.index_of(Shape::Blob(tile)).is_none());
    heading(ui, "Cut", |ui| {
        if is_spliced {
            ui.label(muted(format!("Drag the lines · {}, {}", at.0, at.1)));
        }
    });
    let shown = exhibit
        .tiles
        .iter()
        .find(|(shape, _)| Tile::from_byte(u8::MAX).map(Shape::Blob) == Some(*shape));
    let Some((_, texture)) = shown.filter(|_| is_spliced) else {
        ui.set_min_height(if ui.ctx().content_rect().width() < 600.0 {
            0.0
        } else {
            PREVIEW_HEIGHT + 38.0
        });
        return note(
            ui,
            format!("Every tile of a {layout} sheet is drawn whole, so nothing is cut."),
        );
    };
    let rect = widgets::picture(ui, texture, PREVIEW_HEIGHT);
    let pixel = rect.size() / texture.size;
    let crossing = rect.min + size_of(at) * pixel;
    let grip = Vec2::splat(widgets::button_side(ui) * 0.7);
    let handles = [
        (
            "Cut across",
            Rect::from_center_size(
                egui::pos2(crossing.x, rect.center().y),
                vec2(grip.x, rect.height()),
            ),
            [true, false],
            CursorIcon::ResizeHorizontal,
        ),
        (
            "Cut down",
            Rect::from_center_size(
                egui::pos2(rect.center().x, crossing.y),
                vec2(rect.width(), grip.y),
            ),
            [false, true],
            CursorIcon::ResizeVertical,
        ),
        (
            "Cut both ways",
            Rect::from_center_size(crossing, grip * 1.4),
            [true, true],
            CursorIcon::Move,
        ),
    ];
    for (name, zone, moves, cursor) in handles {
        let handle = ui
            .interact(zone, ui.scope_id().with(name), Sense::DRAG)
            .on_hover_and_drag_cursor(cursor);
        handle.widget_info(|| WidgetInfo::labeled(Role::Splitter, true, name));
        if let Some(pointer) = handle.interact_pointer_pos().filter(|_| handle.dragged()) {
            let to = ((pointer - rect.min) / pixel).round();
            let along = |axis: usize, old, side: u32| {
                if moves[axis] { (to[axis] as u32).clamp(1, side - 1) } else { old }
            };
            *dragged = Some((along(0, at.0, width), along(1, at.1, height)));
            ui.ctx().request_repaint();
        } else if let Some(cut) = dragged.take_if(|_| handle.drag_stopped())
            && studio.contents().art().tile_set(id, 0, 0).is_some_and(|set| set.cut() != cut)
        {
            studio.edit("moving the cut", move |it| it.set_cut(id, cut));
        }
    }
    for stroke in
        [Stroke::new(4.0, theme::BACKDROP.gamma_multiply(0.6)), Stroke::new(2.0, theme::ACCENT)]
    {
        ui.painter().vline(crossing.x, rect.y_range().expand(5.0), stroke);
        ui.painter().hline(rect.x_range().expand(5.0), crossing.y, stroke);
    }
    ui.painter().circle(crossing, 7.0, theme::ACCENT, Stroke::new(2.0, theme::BACKDROP));
}

fn tiles(ui: &mut Ui, studio: &Studio, exhibit: &Exhibit) {
    const GAP: f32 = 6.0;
    const CAPTION: f32 = 14.0;
    let (findings, count) = (exhibit.report.findings(), exhibit.tiles.len());
    heading(ui, &if count == 1 { "The tile".into() } else { format!("All {count} tiles") }, |ui| {
        let (icon, colour, text) = match findings.len() {
            0 => (Icon::TICK, theme::GOOD, "No faults found".into()),
            1 => (Icon::WARNING, theme::BAD, "1 fault".into()),
            faults => (Icon::WARNING, theme::BAD, format!("{faults} faults")),
        };
        ui.colored_label(colour, text);
        let (slot, _) = ui.allocate_exact_size(Vec2::splat(22.0), Sense::hover());
        icon.paint(ui.painter(), slot.center(), 16.0, colour);
    });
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
        let number = if let Shape::Blob(tile) = shape { tile.byte().into() } else { at + 1 };
        let colour = if faults().next().is_some() { theme::BAD } else { theme::MUTED };
        ui.painter().text(
            rect.center_bottom() + vec2(0.0, 2.0),
            Align2::CENTER_TOP,
            number,
            theme::regular(10.5),
            colour,
        );
    }
    list(ui, studio, findings);
}

fn list(ui: &mut Ui, studio: &Studio, findings: &[Finding]) {
    const MOST: usize = 24;
    let id = studio.toolbox.material;
    let better = |finding: &Finding| {
        if let Fault::CrossesCut { better, .. } = finding.fault { Some(better) } else { None }
    };
    if let Some((x, y)) = findings.iter().find_map(better)
        && ui.button(format!("Move the cut to {x}, {y}")).clicked()
    {
        studio.edit("moving the cut", move |it| it.set_cut(id, (x, y)));
    }
    for finding in findings.iter().take(MOST) {
        ui.add(Label::new(egui::RichText::new(finding.to_string()).size(12.0)).wrap());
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
}

fn sheet(ui: &mut Ui, studio: &Studio, exhibit: &Exhibit) {
    let (id, (width, height)) = (studio.toolbox.material, exhibit.set.tile_size());
    heading(ui, &exhibit.file, |ui| {
        drop(ui.label(muted(format!("{} · {width}×{height}", exhibit.report.sheet().layout()))))
    });
    let rect = widgets::picture(ui, &exhibit.picture, 210.0);
    for finding in exhibit.report.findings() {
        widgets::mark(
            ui.painter(),
            widgets::part_of(rect, exhibit.picture.size, finding.pixels),
            theme::BAD,
        );
    }
    exhibit.report.sheet().warnings().iter().for_each(|warning| note(ui, warning.to_string()));
    ui.spacing_mut().item_spacing.y = 6.0;
    let mut button =
        |text| ui.add_sized([ui.available_width(), 28.0], egui::Button::new(text)).clicked();
    if button("Change layout or block…") {
        let file = exhibit.file.clone();
        studio.later(move |studio| {
            let bytes = studio.contents().file(&file).cloned().unwrap_or_default();
            let import = Import::new(
                Incoming::new(file, bytes),
                Destination::SheetOf(id),
                studio.contents(),
            )?;
            studio.ask(ReadSheet::new(import));
            Ok(())
        });
    }
    if button("Use another file…") {
        studio.host.pick(Purpose::Art(Destination::SheetOf(id)));
    }
    if button(Command::SaveSheet.label()) {
        studio.queue(Command::SaveSheet);
    }
}
