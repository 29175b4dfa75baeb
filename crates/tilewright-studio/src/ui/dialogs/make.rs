//! Art for someone who has none: a template, or a whole set from one tile.

use eframe::egui::{Response, Slider, Ui};
use tilewright::GridKind;
use tilewright_art::{Edging, Image, Layout, TileSet};

use super::{Dialog, FolderBox, GIVE, describe, layout_list};
use crate::{
    error::{Error, Result},
    host::Purpose,
    model::{Destination, Hints, Import, Incoming, plain_name, samples, stem},
    studio::{Prompt, Studio},
    ui::{
        textures::{Cached, Texture},
        widgets::{self, field, note},
    },
};

const ADD: &str = "Add as a material";

fn preview(ui: &mut Ui, texture: &Result<Texture>) {
    match texture {
        Ok(texture) => drop(widgets::picture(ui, texture, 272.0)),
        Err(error) => {
            // As high as the picture, so that the controls stay under the pointer.
            ui.scope(|ui| {
                ui.set_min_height(272.0);
                widgets::complaint(ui, error);
            });
        }
    }
}

/// Takes in a sheet that was made here just as if it had been dropped.
fn add(studio: &mut Studio, name: &str, image: &Image, layout: Layout, tile: (u32, u32)) -> Result {
    let file = Incoming::new(format!("{}.png", plain_name(name)), image.to_png()?);
    let grid = studio.contents().grid();
    let (cell, tile) = (Some(tile), Some(tile).filter(|_| grid == GridKind::Square));
    let hints = Hints { layout: Some(layout), cell, tile, ..Hints::on(grid) };
    let mut import = Import::with_hints(file, Destination::NewMaterial, hints, studio.contents())?;
    match (import.candidates.first(), import.problem.take()) {
        (Some(sheet), _) => studio.import(&import, sheet),
        (None, problem) => {
            Err(problem.map_or(Error::Refused("the sheet could not be read back"), Error::from))
        }
    }
}

pub(crate) struct Template {
    layout: Option<Layout>,
    tile: (u32, u32),
    folder: FolderBox,
    preview: Cached<(Layout, u32, u32), Result<Texture>>,
}

impl Template {
    pub(crate) fn new(studio: &Studio) -> Self {
        Self {
            // Its tiles lie joined up, which is the easiest way to draw them.
            layout: Layout::named(if studio.contents().grid().is_hex() {
                "hex-island"
            } else {
                "island-plus"
            })
            .ok(),
            tile: studio.contents().art().cell_size(),
            folder: FolderBox::new(&studio.usual_folder()),
            preview: Cached::default(),
        }
    }
}

impl Dialog for Template {
    fn title(&self) -> String {
        "Get a template".into()
    }

    fn width(&self) -> f32 {
        480.0
    }

    fn body(&mut self, ui: &mut Ui, studio: &Studio) {
        let grid = studio.contents().grid();
        field(ui, "Layout", |ui| layout_list(ui, grid, &mut self.layout, None));
        field(ui, "Tile", |ui| widgets::pair_box(ui, &mut self.tile, ["wide", "high"], 4..=256));
        let (layout, (width, height)) = (self.layout.clone().unwrap_or_default(), self.tile);
        let make = || Ok(Texture::new(ui.ctx(), &layout.template_on(grid, width, height)?));
        let texture = self.preview.get((layout.clone(), width, height), make);
        preview(ui, texture);
        note(
            ui,
            format!(
                "{} Paint over it in any editor, and drop it back on this window.",
                describe(&layout)
            ),
        );
        self.folder.show(ui, studio);
    }

    fn choices(&self) -> Vec<&'static str> {
        vec![GIVE, ADD]
    }

    fn choose(&mut self, choice: usize, studio: &mut Studio) -> Result {
        let layout = self.layout.clone().unwrap_or_default();
        let (name, image) = (
            plain_name(layout.name()),
            layout.template_on(studio.contents().grid(), self.tile.0, self.tile.1)?,
        );
        match choice {
            0 => studio.give(self.folder.path(), format!("{name}.png"), image.to_png()?),
            _ => add(studio, &name, &image, layout, self.tile),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Recipe {
    /// One colour in place of the picture.
    flat: Option<[u8; 3]>,
    outline: u32,
    /// In place of a shade of the fill.
    outline_colour: Option<[u8; 3]>,
    radius: u32,
    inset: u32,
}

pub(crate) struct MakeSet {
    name: String,
    /// The name that it was given here, which another tile may change.
    usual_name: String,
    fill: Image,
    recipe: Recipe,
    /// Whether the recipe makes a set.
    is_ready: bool,
    preview: Cached<Recipe, Result<Texture>>,
}

impl MakeSet {
    pub(crate) fn new(file: &str, fill: Image) -> Self {
        let radius = fill.width().min(fill.height()) / 4;
        let recipe = Recipe { flat: None, outline: 1, outline_colour: None, radius, inset: 0 };
        Self {
            name: stem(file).into(),
            usual_name: stem(file).into(),
            is_ready: true,
            fill,
            recipe,
            preview: Cached::default(),
        }
    }
}

/// How many pixels an edging may take up.
fn room(grid: GridKind, fill: &Image) -> u32 {
    fill.width().min(fill.height()) / if grid.is_hex() { 4 } else { 2 }
}

impl Recipe {
    fn make(&self, grid: GridKind, fill: &Image) -> Result<TileSet> {
        let opaque = |[red, green, blue]: [u8; 3]| [red, green, blue, 255];
        let mut fill = fill.clone();
        self.flat.into_iter().for_each(|colour| fill.pixels_mut().fill(opaque(colour)));
        // The inset leaves less room for the rest.
        let half = room(grid, &fill);
        let inset = self.inset.min(half / 2);
        let edging = Edging::default()
            .outline(self.outline.min(half - inset))
            .radius(self.radius.min(half - inset))
            .inset(inset);
        Ok(TileSet::from_fill_on(
            grid,
            &fill,
            &self.outline_colour.map(opaque).into_iter().fold(edging, Edging::colour),
        )?)
    }
}

/// A choice between something's usual look and a colour of the user's.
fn colour_choice(
    ui: &mut Ui,
    usual: &str,
    colour: &mut Option<[u8; 3]>,
    first: [u8; 3],
) -> Response {
    let response = widgets::chip(ui, usual, usual, colour.is_none());
    if response.clicked() {
        *colour = None;
    }
    if widgets::chip(ui, "Colour", &format!("A colour in place of {usual}"), colour.is_some())
        .clicked()
    {
        colour.get_or_insert(first);
    }
    colour.iter_mut().for_each(|colour| {
        widgets::name(&ui.color_edit_button_srgb(colour), "Pick the colour".into())
    });
    response
}

impl Dialog for MakeSet {
    fn title(&self) -> String {
        "Make a set from one tile".into()
    }

    fn width(&self) -> f32 {
        440.0
    }

    fn body(&mut self, ui: &mut Ui, studio: &Studio) {
        let grid = studio.contents().grid();
        let Self { name, fill, recipe, is_ready, preview: cached, .. } = self;
        let texture = cached.get(*recipe, || {
            Ok(Texture::new(ui.ctx(), &samples::small_map(&recipe.make(grid, fill)?)?))
        });
        *is_ready = texture.is_ok();
        preview(ui, texture);
        field(ui, "Name", |ui| ui.add(widgets::line_edit(name)));
        field(ui, "Fill", |ui| {
            let response = colour_choice(ui, "Tile", &mut recipe.flat, [0xb8, 0x6f, 0x50]);
            if ui.button("Open…").on_hover_text("A picture of one tile that repeats").clicked() {
                studio.host.pick(Purpose::Tile);
            }
            response
        });
        field(ui, "Edge", |ui| {
            colour_choice(ui, "Shade", &mut recipe.outline_colour, [0x20, 0x18, 0x28])
        });
        let half = room(grid, fill);
        for (name, value, most) in [
            ("Outline", &mut recipe.outline, half / 2),
            ("Corners", &mut recipe.radius, half),
            ("Inset", &mut recipe.inset, half / 2),
        ] {
            field(ui, name, |ui| {
                ui.spacing_mut().slider_width = ui.available_width() - 48.0;
                let slider = ui.add(Slider::new(value, 0..=most).show_value(false));
                ui.label(widgets::muted(format!("{value} px")));
                slider
            });
        }
    }

    fn choices(&self) -> Vec<&'static str> {
        vec![ADD]
    }

    fn is_ready(&self) -> bool {
        self.is_ready
    }

    fn absorb(&mut self, prompt: &Prompt, _: &Studio) -> bool {
        let Prompt::MakeSet(file, fill) = prompt else { return false };
        if self.name == self.usual_name {
            self.name = stem(file).into();
        }
        (self.usual_name, self.fill, self.recipe.flat) = (stem(file).into(), fill.clone(), None);
        self.preview = Cached::default();
        true
    }

    fn choose(&mut self, _: usize, studio: &mut Studio) -> Result {
        let grid = studio.contents().grid();
        let (set, layout) = (self.recipe.make(grid, &self.fill)?, Layout::usual(grid));
        add(studio, &self.name, &set.convert(&layout, 0)?.image, layout, set.cell_size())
    }
}
