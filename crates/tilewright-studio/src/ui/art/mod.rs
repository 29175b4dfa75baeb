//! The artist's bench: one material's sheet, its cut, all its tiles, and what is wrong with them.

mod cut;
mod properties;
mod tiles;

use eframe::egui::{self, Context, Frame, ScrollArea, Ui, Vec2, vec2};
use tilewright::{Shape, Tiling};
use tilewright_art::{Finding, Report, Sheet, TileSet};
use tilewright_formats::terrains::is_tile_set;

pub(super) use self::properties::show as properties;
use super::{
    textures::{ArtKey, Cached, Texture, frame_now, wake_after},
    theme,
    widgets::{self, heading, muted, note},
};
use crate::{
    error::{Error, Result},
    host::Purpose,
    model::{Contents, Destination, Import, Incoming, samples},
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
    /// One for each frame.
    samples: Vec<Texture>,
    /// What is wrong with the whole sheets among its variants, each with its file.
    variant_findings: Vec<(String, Finding)>,
    tiles: Vec<(Shape, Texture)>,
}

impl Exhibit {
    fn new(context: &Context, contents: &Contents, id: u8, cut: Option<Cut>) -> Result<Self> {
        let missing = || Error::Refused("this material has no sheet");
        let (file, sheet) =
            contents.sheet_file(id).zip(contents.project().sheet(id)).ok_or_else(missing)?;
        let source = contents.picture_of(file, sheet).ok_or_else(missing)?;
        let options =
            cut.into_iter().fold(sheet.options().clone(), |options, (x, y)| options.cut(x, y));
        let report = Report::check(source, &options)?;
        // Only the project's own set has the overrides.
        let settled = contents.art().tile_set(id, 0, 0).filter(|_| cut.is_none());
        let set = settled.unwrap_or(&report.sheet().frames()[0]).clone();
        let tile = |shape| Some((shape, Texture::new(context, set.tile(shape)?)));
        let mut shapes = Vec::from_iter(set.tiling().shapes());
        shapes.sort_by_key(|&shape| shape.number());
        let frames = contents.materials().get(id).map_or(1, |it| it.frame_count());
        let later = (1..frames)
            .filter_map(|frame| contents.art().tile_set(id, 0, frame).filter(|_| cut.is_none()));
        let samples = [&set]
            .into_iter()
            .chain(later)
            .map(|set| Ok(Texture::new(context, &samples::small_map(set)?)));
        Ok(Self {
            picture: Texture::new(context, &source.frames()[0]),
            samples: samples.collect::<Result<_>>()?,
            variant_findings: variant_findings(contents, id),
            tiles: shapes.into_iter().filter_map(tile).collect(),
            file: file.to_owned(),
            report,
            set,
        })
    }
}

fn variant_findings(contents: &Contents, id: u8) -> Vec<(String, Finding)> {
    let project = contents.project();
    let is_main = |path: &str, sheet: &Sheet| {
        (1..=contents.materials().count()).any(|id| {
            contents.sheet_file(id) == Some(path)
                && project.sheet(id).is_some_and(|it| it.options() == sheet.options())
        })
    };
    // A plain tile meets nothing.
    let variants = project.sheets().filter(|&(path, sheet)| {
        project.variants(id).skip(1).any(|(file, _)| file == path)
            && sheet.layout().tiling() != Tiling::Single
            && !is_main(path, sheet)
    });
    let check = |(path, sheet): (&str, &Sheet)| {
        let report = Report::check(contents.picture_of(path, sheet)?, sheet.options()).ok()?;
        Some(Vec::from_iter(report.findings().iter().map(|it| (path.to_owned(), it.clone()))))
    };
    variants.filter_map(check).flatten().collect()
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
        let (contents, id) = (studio.contents(), studio.toolbox.material());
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
                    |ui| sample(ui, studio, exhibit),
                    |ui| cut::show(ui, studio, exhibit, &mut self.cut),
                );
                pair(ui, |ui| tiles::show(ui, studio, exhibit), |ui| sheet(ui, studio, exhibit));
            });
        });
    }
}

fn sample(ui: &mut Ui, studio: &Studio, exhibit: &Exhibit) {
    heading(ui, "On a map", |_| {});
    let material =
        studio.contents().materials().get(studio.toolbox.material()).filter(|_| studio.is_playing);
    let now =
        material.and_then(|it| frame_now(&it.frames, ui.input(|input| input.time * 1000.0) as u64));
    now.into_iter().for_each(|(_, left)| wake_after(ui.ctx(), left));
    let frame = now.map_or(0, |(frame, _)| frame % exhibit.samples.len());
    widgets::picture(ui, &exhibit.samples[frame], PREVIEW_HEIGHT.min(ui.available_width() * 0.8));
}

fn sheet(ui: &mut Ui, studio: &Studio, exhibit: &Exhibit) {
    let (width, height) = exhibit.set.tile_size();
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
    // An editor's tile set says for itself where its tiles lie.
    if !is_tile_set(&exhibit.file) && button("Change layout or block…") {
        studio.later(|studio| {
            let import = Import::again(studio.contents(), studio.toolbox.material())?;
            studio.ask(Prompt::ReadSheet(import.into()));
            Ok(())
        });
    }
    if studio.contents().is_pack(&exhibit.file) && button("Take more terrains…") {
        let name = exhibit.file.clone();
        studio.later(move |studio| {
            let bytes = studio.contents().file(&name).cloned().unwrap_or_default();
            let import = Import::unread(
                Incoming::new(name, bytes),
                Destination::NewMaterial,
                studio.contents(),
            )?;
            studio.scan(import);
            Ok(())
        });
    }
    if button("Use another file…") {
        studio.host.pick(Purpose::Art(Destination::SheetOf(studio.toolbox.material_id())));
    }
    if button(Command::SaveSheet.label()) {
        studio.queue(Command::SaveSheet);
    }
}
