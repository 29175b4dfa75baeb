//! Picks the tiles that a rule places out of a picture.

use eframe::egui::{
    Color32, ComboBox, CursorIcon, Pos2, Rect, Role, ScrollArea, Sense, Stroke, Ui, Vec2,
    WidgetInfo, vec2,
};
use tilewright_art::Source;
use tilewright_project::{RuleArt, RuleId};

use super::Dialog;
use crate::{
    error::{Error, Result},
    host::Purpose,
    model::{Contents, Incoming, Lattice, RuleChoice},
    studio::{Prompt, Studio},
    ui::{
        icons::Icon,
        textures::{Cached, Texture, size_of},
        theme,
        widgets::{self, field, icon_button, muted, note},
    },
};

pub(crate) struct PickArt {
    choice: RuleChoice,
    tile: (u32, u32),
    picture: Option<Incoming>,
    lattice: Lattice,
    /// The column and row of the tiles at opposite corners.
    corners: Option<[(u32, u32); 2]>,
    zoom: f32,
    decoded: Cached<(), Result<(Texture, [u8; 3])>>,
}

impl PickArt {
    pub(crate) fn new(choice: RuleChoice, offered: Option<Incoming>, studio: &Studio) -> Self {
        let contents = studio.contents();
        let mut dialog = Self {
            choice,
            tile: contents.art().cell_size(),
            picture: None,
            lattice: Lattice::default(),
            corners: None,
            zoom: 1.0,
            decoded: Cached::default(),
        };
        let rules = contents.rules();
        let own = rules.iter().find(|it| choice == RuleChoice::Existing(it.id));
        let own = own.and_then(|rule| rule.art.as_ref());
        // Props tend to lie together, and else beside their terrain.
        let latest = studio.rule_in_hand().and_then(|rule| rule.art);
        let name = own.or(latest.as_ref()).map(|art| art.sheet.as_str());
        let name = name.or(contents.sheet_file(studio.toolbox.material()));
        let usual = contents.pictures().find(|it| Some(&*it.name) == name);
        offered.or(usual).into_iter().for_each(|picture| dialog.look_at(picture, contents));
        if let Some(&RuleArt { at, size, spacing, colour_key, .. }) = own {
            let pitch = (dialog.tile.0 + spacing, dialog.tile.1 + spacing);
            let first = (at.0 / pitch.0, at.1 / pitch.1);
            dialog.lattice =
                Lattice { start: (at.0 % pitch.0, at.1 % pitch.1), spacing, colour_key };
            dialog.corners = Some([first, (first.0 + size.0 - 1, first.1 + size.1 - 1)]);
        }
        dialog
    }

    fn look_at(&mut self, picture: Incoming, contents: &Contents) {
        self.lattice = contents.lattice_of(&picture.name);
        (self.picture, self.corners, self.decoded) = (Some(picture), None, Cached::default());
    }

    fn pitch(&self) -> (u32, u32) {
        (self.tile.0 + self.lattice.spacing, self.tile.1 + self.lattice.spacing)
    }

    fn art(&self) -> Option<RuleArt> {
        let ([a, b], Lattice { start, spacing, colour_key }) = (self.corners?, self.lattice);
        let at = (start.0 + a.0.min(b.0) * self.pitch().0, start.1 + a.1.min(b.1) * self.pitch().1);
        let size = (a.0.abs_diff(b.0) + 1, a.1.abs_diff(b.1) + 1);
        let size = match self.choice.rule() {
            RuleId::Slope(_) => (1, 2),
            RuleId::Face(_) => (size.0.min(4), size.1.min(8)),
            _ => size,
        };
        let mut art = RuleArt::default();
        art.sheet = self.picture.as_ref()?.name.clone();
        (art.at, art.size, art.spacing, art.colour_key) = (at, size, spacing, colour_key);
        Some(art)
    }

    fn pictures(&mut self, ui: &mut Ui, studio: &Studio) {
        let current = self.picture.as_ref().map(|it| it.name.clone()).unwrap_or_default();
        field(ui, "Picture", |ui| {
            ui.spacing_mut().combo_width = (ui.available_width() - 80.0).min(280.0);
            let list = ComboBox::from_id_salt("picture").icon(widgets::chevron).truncate();
            let list = list.selected_text(&current).show_ui(ui, |ui| {
                for picture in studio.contents().pictures() {
                    if ui.selectable_label(picture.name == current, &picture.name).clicked() {
                        self.look_at(picture, studio.contents());
                    }
                }
            });
            if ui.button("Open…").clicked() {
                studio.host.pick(Purpose::Props);
            }
            list.response
        });
    }

    fn tiles(&mut self, ui: &mut Ui, room: Vec2) {
        let (art, pitch, start) = (self.art(), size_of(self.pitch()), size_of(self.lattice.start));
        let texture = match self.decoded.get((), || decode(ui, self.picture.as_ref())) {
            Ok((texture, _)) => &*texture,
            Err(error) => return widgets::complaint(ui, error),
        };
        let snug =
            widgets::crisp_size(ui.ctx(), texture.size, room * self.zoom - Vec2::splat(16.0));
        let whole = widgets::picture_in(ui, texture, (snug + Vec2::splat(16.5)).max(room));
        let (scale, gap) = (whole.size() / texture.size, self.lattice.spacing as f32);
        let count =
            ((texture.size - start + Vec2::splat(gap)) / pitch).floor().max(Vec2::splat(1.0));
        let corner = |tiles: Vec2| whole.min + (start + tiles * pitch) * scale;

        let (grid, line) =
            (Rect::from_min_max(corner(Vec2::ZERO), corner(count)), Color32::from_white_alpha(28));
        if (pitch * scale).min_elem() >= 8.0 {
            for at in (0..=count.max_elem() as u32).map(|at| corner(Vec2::splat(at as f32))) {
                let (painter, stroke) = (ui.painter_at(grid.expand(0.5)), Stroke::new(1.0, line));
                painter.vline(at.x, grid.y_range(), stroke);
                painter.hline(grid.x_range(), at.y, stroke);
            }
        }
        if let Some(RuleArt { at, size, .. }) = art {
            let extent = (size_of(size) * pitch - Vec2::splat(gap)) * scale;
            let picked = Rect::from_min_size(whole.min + size_of(at) * scale, extent);
            widgets::mark(ui.painter(), picked, theme::ACCENT);
        }

        let response = ui.interact(whole, ui.scope_id().with("tiles"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Tiles"));
        let tile_at = |point: Pos2| {
            let tile =
                (((point - whole.min) / scale - start) / pitch).min(count - Vec2::splat(1.0));
            (tile.x as u32, tile.y as u32)
        };
        if let Some(now) = response.interact_pointer_pos().map(tile_at) {
            let pressed = ui.input(|input| input.pointer.press_origin()).map(tile_at);
            let earlier = self.corners.filter(|_| !response.clicked()).map(|[first, _]| first);
            self.corners = Some([pressed.or(earlier).unwrap_or(now), now]);
        }
        response.on_hover_cursor(CursorIcon::Crosshair);
    }

    fn lattice(&mut self, ui: &mut Ui) {
        let corner =
            self.decoded.get((), || decode(ui, self.picture.as_ref())).as_ref().ok().map(|it| it.1);
        let Lattice { start, spacing, colour_key } = &mut self.lattice;
        ui.horizontal_wrapped(|ui| {
            for (icon, name, zoom) in
                [(Icon::MINUS, "Farther", self.zoom / 2.0), (Icon::PLUS, "Closer", self.zoom * 2.0)]
            {
                if icon_button(ui, icon, name).clicked() {
                    self.zoom = zoom.clamp(1.0, 16.0);
                }
            }
            for (name, pixels) in [("Left", &mut start.0), ("Top", &mut start.1), ("Gap", spacing)]
            {
                let label = ui.label(muted(name));
                widgets::pixel_box(ui, pixels, 0..=256).labelled_by(label.id);
            }
            let mut is_keyed = colour_key.is_some();
            ui.checkbox(&mut is_keyed, "Key colour").on_hover_text("Makes one colour transparent");
            *colour_key = colour_key.or(corner).filter(|_| is_keyed);
            if let Some(colour) = colour_key {
                widgets::name(&ui.color_edit_button_srgb(colour), "Pick the key colour".into());
            }
        });
    }
}

/// The picture, and the colour of its first pixel.
fn decode(ui: &Ui, picture: Option<&Incoming>) -> Result<(Texture, [u8; 3])> {
    let source =
        Source::decode(&picture.ok_or(Error::Refused("Open a picture to pick from."))?.bytes)?;
    let [red, green, blue, _] = source.frames()[0].pixels()[0];
    Ok((Texture::new(ui.ctx(), &source.frames()[0]), [red, green, blue]))
}

impl Dialog for PickArt {
    fn title(&self) -> String {
        "Pick the art".into()
    }

    fn width(&self) -> f32 {
        720.0
    }

    fn body(&mut self, ui: &mut Ui, studio: &Studio) {
        note(
            ui,
            match self.choice.rule() {
                RuleId::Face(_) => {
                    "Drag across the face: left, middle and right, and as many rows as it has."
                }
                RuleId::Slope(_) => {
                    "Click the slope that rises to the right. The tile beneath it is taken too."
                }
                RuleId::Fillers(_) => "Click the filler for a cell's top left corner.",
                _ => "Click a tile, or drag across several for a larger prop.",
            },
        );
        self.pictures(ui, studio);
        let height = (ui.ctx().content_rect().height() - 380.0).clamp(160.0, 520.0).round();
        let room = vec2(ui.available_width(), height);
        let well = ScrollArea::both().max_height(height).min_scrolled_height(height);
        well.auto_shrink(false).show(ui, |ui| self.tiles(ui, room));
        self.lattice(ui);
    }

    fn choices(&self) -> Vec<&'static str> {
        vec![if matches!(self.choice, RuleChoice::New(..)) { "Add the rule" } else { "Use this" }]
    }

    fn is_ready(&self) -> bool {
        self.art().is_some()
    }

    fn absorb(&mut self, prompt: &Prompt, studio: &Studio) -> bool {
        let Prompt::PickArt(_, Some(picture)) = prompt else { return false };
        self.look_at(picture.clone(), studio.contents());
        true
    }

    fn choose(&mut self, _: usize, studio: &mut Studio) -> Result {
        let Some((picture, art)) = self.picture.as_ref().zip(self.art()) else { return Ok(()) };
        studio.give_rule_art(self.choice, picture, art)
    }
}
