//! The artist's bench: one material's sheet, its cut, all its tiles, and what is wrong with them.

mod cut;
mod properties;
mod tiles;

use eframe::egui::{self, Context, Frame, ScrollArea, Ui, Vec2, vec2};
use tilewright::Shape;
use tilewright_art::{Report, TileSet};

pub(super) use self::properties::show as properties;
use super::{
    textures::{ArtKey, Cached, Texture},
    theme,
    widgets::{self, heading, muted, note},
};
use crate::{
    error::{Error, Result},
    host::Purpose,
    model::{Contents, Destination, Hints, Import, Incoming, samples},
    studio::{Command, Prompt, Studio},
    wording::worded,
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
        let source = contents.project().source(file).ok_or_else(missing)?;
        let options =
            cut.into_iter().fold(sheet.options().clone(), |options, (x, y)| options.cut(x, y));
        let report = Report::check(source, &options)?;
        // Only the project's own set has the overrides.
        let settled = contents.art().tile_set(id, 0, 0).filter(|_| cut.is_none());
        let set = settled.unwrap_or(&report.sheet().frames()[0]).clone();
        let tile = |shape| Some((shape, Texture::new(context, set.tile(shape)?)));
        let mut shapes = Vec::from_iter(set.tiling().shapes());
        shapes.sort_by_key(|&shape| shape.number());
        Ok(Self {
            picture: Texture::new(context, &source.frames()[0]),
            sample: Texture::new(context, &samples::small_map(&set)?),
            tiles: shapes.into_iter().filter_map(tile).collect(),
            file: file.to_owned(),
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
fn pair(ui: &mut Ui, left: impl FnOnce(&mut Ui), right: impl FnOnce(&mut Ui)) {
    if ui.available_width() < 600.0 {
        card(ui, left);
        return card(ui, right);
    }
    let room = ui.available_width() - ui.spacing().item_spacing.x;
    let (layout, size) = (egui::Layout::default(), |share: f32| vec2((room * share).floor(), 0.0));
    ui.horizontal_top(|ui| {
        ui.allocate_ui_with_layout(size(0.61), layout, |ui| card(ui, left));
        ui.allocate_ui_with_layout(size(0.39), layout, |ui| card(ui, right));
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
                pair(
                    ui,
                    |ui| sample(ui, exhibit),
                    |ui| cut::show(ui, studio, exhibit, &mut self.cut),
                );
                pair(ui, |ui| tiles::show(ui, studio, exhibit), |ui| sheet(ui, studio, exhibit));
            });
        });
    }
}

fn sample(ui: &mut Ui, exhibit: &Exhibit) {
    heading(ui, "On a map", |_| {});
    widgets::picture(ui, &exhibit.sample, PREVIEW_HEIGHT.min(ui.available_width() * 0.8));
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
    exhibit
        .report
        .sheet()
        .warnings()
        .iter()
        .for_each(|warning| note(ui, worded(&warning.message())));
    ui.spacing_mut().item_spacing.y = 6.0;
    let mut button =
        |text| ui.add_sized([ui.available_width(), 28.0], egui::Button::new(text)).clicked();
    if button("Change layout or block…") {
        let file = exhibit.file.clone();
        // Everything else can be detected again.
        let colour_key = exhibit.report.sheet().options().get_colour_key();
        let hints = Hints { colour_key, ..Hints::default() };
        studio.later(move |studio| {
            let bytes = studio.contents().file(&file).cloned().unwrap_or_default();
            let (file, to) = (Incoming::new(file, bytes), Destination::SheetOf(id));
            let import = Import::with_hints(file, to, hints, studio.contents())?;
            studio.ask(Prompt::ReadSheet(import.into()));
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
