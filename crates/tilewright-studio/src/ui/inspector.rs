//! Shows the rule at work on the cell under the pointer.

use eframe::egui::{
    Align2, Color32, Label, Rect, RichText, Sense, Stroke, StrokeKind, Ui, Vec2, vec2,
};
use tilewright::{Corner, Decorator, GridKind, HexMask, Look, Shape, Side, Terrain, Tile, Vertex};

use super::{
    icons::Icon,
    textures::{Gallery, chequer},
    theme,
    widgets::{self, muted, note, strong},
};
use crate::{
    model::{Cell, PaintLayer},
    studio::{Command, Studio},
};

pub(super) fn show(ui: &mut Ui, studio: &Studio, gallery: &Gallery) {
    ui.spacing_mut().interact_size.y = 18.0;
    ui.add_space(5.0);
    let place = studio.inspected.map(|(x, y)| format!("x {x}   y {y}")).unwrap_or_default();
    widgets::heading(ui, "Inspector", |ui| {
        widgets::command_button(ui, studio, Command::Pin, Icon::PIN, 22.0);
        ui.label(muted(place));
    });
    let Some(cell) = studio.inspected else {
        return note(
            ui,
            "Point at the map to see how a cell gets its tile. On a touch screen, tap it.",
        );
    };
    decals(ui, studio, cell);
    let drawn = studio.shown_layers().rev().find_map(|layer| Some((layer, layer.look(cell)?)));
    let Some((layer, look)) = drawn else {
        return note(ui, "This cell is empty, so it gets no tile.");
    };
    summary(ui, studio, gallery, layer, look);
    if studio.contents().in_place().is_some() {
        return note(ui, "Its tile is chosen by the terrains or the rules in the editor's file.");
    }
    match look.shape {
        Shape::Blob(tile) => Rule { gallery, layer, cell, look, tile }.show(ui, studio),
        Shape::Dual(vertex) => dual_grid(ui, vertex),
        Shape::Single => note(ui, "A plain tile: it never changes shape, so no neighbour is read."),
        Shape::Hex(mask) => hex(ui, studio.contents().grid(), mask),
        Shape::HexDual(patch) => {
            hex(ui, studio.contents().grid(), patch.sides());
            fact(
                ui,
                "The cell itself",
                if patch.centre() { "joins" } else { "apart" }.into(),
                theme::TEXT,
            );
        }
        _ => {}
    }
}

/// Names the rules whose decals show in the cell.
pub(super) fn decals(ui: &mut Ui, studio: &Studio, (x, y): Cell) {
    let mut names = Vec::new();
    for layer in studio.shown_layers() {
        let Some(rules) = layer.map.rules() else { continue };
        Decorator::new().draw(&layer.map, tilewright::Rect::new(x, y, 1, 1), |decal| {
            names.extend(rules.get(decal.rule).map(|rule| rule.name.as_str()));
        });
    }
    names.dedup();
    // The row is always there, so that those beneath stay still as the pointer moves.
    if studio.shown_layers().any(|layer| layer.map.rules().is_some()) {
        let names = if names.is_empty() { "none".into() } else { names.join(", ") };
        ui.add(Label::new(format!("Decals: {names}")).truncate());
    }
}

fn hex(ui: &mut Ui, grid: GridKind, mask: HexMask) {
    let sides = match grid {
        GridKind::HexFlat => ["N", "NE", "SE", "S", "SW", "NW"],
        _ => ["NE", "E", "SE", "SW", "W", "NW"],
    };
    let those = |joins| {
        let those = (0..).zip(sides).filter(|&(side, _)| mask.connects(side) == joins);
        let names = Vec::from_iter(those.map(|(_, name)| name));
        if names.is_empty() { "none".into() } else { names.join(" ") }
    };
    step(ui, "Sides", format!("{0:06b} = {0}", mask.bits()), theme::SIDE);
    fact(ui, "Sides that join", those(true), theme::SIDE);
    fact(ui, "Apart", those(false), theme::TEXT);
    note(ui, "A hex has no diagonals, so its six neighbours settle its tile.");
}

fn dual_grid(ui: &mut Ui, vertex: Vertex) {
    let those = |has| names(Corner::ALL.into_iter().filter(|&corner| vertex.has(corner) == has));
    step(ui, "Dual grid", "4 reads".into(), theme::ACCENT);
    fact(ui, "Cells with it", those(true), theme::SIDE);
    fact(ui, "Cells without", those(false), theme::TEXT);
    note(
        ui,
        "The tile lies on this cell's top left corner, and is chosen by the four cells that meet there.",
    );
}

fn names(corners: impl Iterator<Item = Corner>) -> String {
    let names: Vec<String> = corners.map(|corner| format!("{corner:?}")).collect();
    if names.is_empty() { "none".into() } else { names.join(", ") }
}

fn summary(ui: &mut Ui, studio: &Studio, gallery: &Gallery, layer: &PaintLayer, look: Look) {
    let contents = studio.contents();
    ui.horizontal(|ui| {
        let (slot, _) = ui.allocate_exact_size(Vec2::splat(48.0), Sense::hover());
        let rect = widgets::crisp_rect(ui.ctx(), gallery.atlas.tile, slot);
        chequer(ui.painter(), rect, Vec2::splat(6.0));
        gallery.atlas.paint(ui.painter(), look, rect, Color32::WHITE);
        ui.add_space(2.0);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let name = RichText::new(contents.name_of(look.material)).font(theme::bold(15.0));
            ui.add(Label::new(name).truncate());
            let beneath = contents.materials().stack(look.material).nth(1);
            let over =
                beneath.map(|id| format!(", over {}", contents.name_of(id))).unwrap_or_default();
            ui.add(Label::new(muted(format!("on {}{over}", layer.name)).size(12.0)).truncate());
            // An editor's level has tiles of its own.
            if contents.in_place().is_some() {
                return;
            }
            let mut numbers = vec![format!("tile {}", look.shape.number())];
            if let Shape::Blob(tile) = look.shape {
                numbers.push(format!("blob mask {}", tile.mask().bits()));
            }
            numbers.extend((look.variant > 0).then(|| format!("variant {}", look.variant)));
            note(ui, numbers.join(" · "));
        });
    });
}

/// Smaller in a low window, as reaching for a scroll bar would take the pointer off the cell.
fn tile_side(ui: &Ui) -> f32 {
    if ui.ctx().content_rect().height() < 860.0 { 32.0 } else { 48.0 }
}

/// A step of the rule, with its outcome at the right.
fn step(ui: &mut Ui, title: &str, outcome: String, colour: Color32) {
    ui.separator();
    widgets::heading(ui, title, |ui| drop(ui.label(strong(outcome).color(colour))));
}

fn fact(ui: &mut Ui, name: &str, value: String, colour: Color32) {
    let label = |ui: &mut Ui| drop(ui.label(muted(name)));
    widgets::sides(ui, label, |ui| drop(ui.label(RichText::new(value).color(colour))));
}

struct Rule<'a> {
    gallery: &'a Gallery,
    layer: &'a PaintLayer,
    cell: Cell,
    look: Look,
    tile: Tile,
}

impl Rule<'_> {
    fn show(&self, ui: &mut Ui, studio: &Studio) {
        let tile = self.tile;
        step(ui, "Neighbours", format!("{} reads", tile.reads()), theme::ACCENT);
        self.neighbours(ui);

        step(ui, "Sides", format!("{:04b} = {}", tile.sides(), tile.sides()), theme::SIDE);
        self.bits(ui);
        let height = ui.ctx().content_rect().height();
        let has_room = height >= 760.0 || widgets::is_compact(ui.ctx());
        if has_room && studio.contents().grid() == GridKind::Square {
            let cut =
                studio.contents().art().tile_set(self.look.material, 0, 0).map(|set| set.cut());
            self.sheet(ui, cut.unwrap_or_default());
        }

        let (verdict, colour) =
            if tile.is_final() { ("Final", theme::GOOD) } else { ("Not final", theme::MUTED) };
        step(ui, "Corners", verdict.into(), colour);
        let those =
            |test: &dyn Fn(Corner) -> bool| names(Corner::ALL.into_iter().filter(|&it| test(it)));
        ui.spacing_mut().item_spacing.y = 4.0;
        fact(ui, "Diagonals read", those(&|corner| tile.is_open(corner)), theme::TEXT);
        fact(ui, "Skipped", those(&|corner| !tile.is_open(corner)), theme::TEXT);
        let colour = if tile.corners() == 0 { theme::TEXT } else { theme::PIECE };
        fact(ui, "Donor pieces", those(&|corner| tile.has_piece(corner)), colour);
        if height < 640.0 && !widgets::is_compact(ui.ctx()) {
            return;
        }
        ui.add_space(4.0);
        note(
            ui,
            match tile.is_final() {
                true => "No two joined sides meet, so the sides alone settle it.".to_owned(),
                false => format!(
                    "A diagonal is read only where two joined sides meet. {} + 16 × {} = tile {}.",
                    tile.sides(),
                    tile.corners(),
                    tile.byte()
                ),
            },
        );
    }

    /// The nine cells, each with what the rule made of it.
    fn neighbours(&self, ui: &mut Ui) {
        const GAP: f32 = 4.0;
        let cell = tile_side(ui);
        let (room, _) = ui.allocate_exact_size(
            vec2(ui.available_width(), 3.0 * cell + 2.0 * GAP),
            Sense::hover(),
        );
        let (painter, tile) = (ui.painter(), self.tile);
        let middle = room.left_center() + vec2(1.5 * cell + GAP, 0.0);
        let around = self.layer.map.neighbourhood(self.cell.0, self.cell.1).unwrap_or_default();
        let draw = |(x, y): (i32, i32), is_read: bool| {
            let slot = Rect::from_center_size(
                middle + vec2(x as f32, y as f32) * (cell + GAP),
                Vec2::splat(cell),
            );
            painter.rect_filled(slot, 3, theme::BACKDROP);
            let material = around[(y + 1) as usize][(x + 1) as usize];
            let beyond = || {
                Some(Look::new(
                    material,
                    self.layer.map.materials().get(material)?.tiling.fill(),
                    0,
                ))
            };
            if let Some(look) =
                self.layer.map.look(self.cell.0 + x, self.cell.1 + y, material).or_else(beyond)
            {
                let shade = if (x, y) == (0, 0) {
                    255
                } else if is_read {
                    150
                } else {
                    40
                };
                let rect = widgets::crisp_rect(ui.ctx(), self.gallery.atlas.tile, slot);
                self.gallery.atlas.paint(painter, look, rect, Color32::from_gray(shade));
            }
            slot
        };
        let badge = |slot: Rect, icon: Icon, colour: Color32| {
            painter.circle_filled(slot.center(), 10.0, colour);
            icon.paint(painter, slot.center(), 13.0, theme::BACKDROP);
        };
        painter.rect_stroke(
            draw((0, 0), true),
            3,
            Stroke::new(2.0, theme::ACCENT),
            StrokeKind::Outside,
        );
        let looks =
            [(Icon::TICK, theme::SIDE), (Icon::CLOSE, theme::MUTED), (Icon::CLOSE, theme::PIECE)];
        for side in Side::ALL {
            let (icon, colour) = looks[usize::from(!tile.connects(side))];
            badge(draw(side.offset(), true), icon, colour);
        }
        for corner in Corner::ALL {
            let slot = draw(corner.offset(), tile.is_open(corner));
            if tile.is_open(corner) {
                let (icon, colour) = looks[2 * usize::from(tile.has_piece(corner))];
                badge(slot, icon, colour);
            } else {
                widgets::caption(
                    painter,
                    slot.center(),
                    Align2::CENTER_CENTER,
                    "skip",
                    11.0,
                    theme::FAINT,
                );
            }
        }
        for (row, ((icon, colour), meaning)) in
            looks.into_iter().zip(["joins", "apart", "piece"]).enumerate()
        {
            let at = middle + vec2(1.5 * cell + GAP + 26.0, (row as f32 - 1.0) * 28.0);
            badge(Rect::from_pos(at), icon, colour);
            widgets::caption(
                painter,
                at + vec2(17.0, 0.0),
                Align2::LEFT_CENTER,
                meaning,
                12.0,
                theme::MUTED,
            );
        }
    }

    /// The four side bits, highest first, as the number is written.
    fn bits(&self, ui: &mut Ui) {
        let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), 28.0), Sense::hover());
        let width = (room.width() + 4.0) / 4.0;
        for (at, side) in Side::ALL.into_iter().rev().enumerate() {
            let chip = Rect::from_min_size(
                room.min + vec2(at as f32 * width, 0.0),
                vec2(width - 4.0, 28.0),
            );
            let is_set = self.tile.connects(side);
            let (fill, ink) = if is_set {
                (theme::SIDE.gamma_multiply(0.18), theme::SIDE)
            } else {
                (theme::RAISED, theme::FAINT)
            };
            ui.painter().rect_filled(chip, theme::RADIUS, fill);
            let (name, inner) = (format!("{side:?} {}", side.bit()), chip.shrink(9.0));
            widgets::caption(
                ui.painter(),
                inner.left_center(),
                Align2::LEFT_CENTER,
                name,
                11.5,
                ink,
            );
            ui.painter().text(
                inner.right_center(),
                Align2::RIGHT_CENTER,
                u8::from(is_set),
                theme::bold(14.0),
                ink,
            );
        }
    }

    /// The material as a `binary16` sheet, with the tile that the sides select and the pieces used.
    fn sheet(&self, ui: &mut Ui, cut: (u32, u32)) {
        const GAP: f32 = 4.0;
        let atlas = &self.gallery.atlas;
        let size = widgets::crisp_size(
            ui.ctx(),
            atlas.tile,
            Vec2::splat(((ui.available_width() - 4.0 * GAP) / 5.0).min(tile_side(ui))),
        );
        let pitch = size + Vec2::splat(GAP);
        let (room, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), 4.0 * pitch.y - GAP), Sense::hover());
        let painter = ui.painter();
        let draw = |column: u8, row: u8, byte: u8, is_used: bool| {
            let slot =
                Rect::from_min_size(room.min + vec2(column.into(), row.into()) * pitch, size);
            let rect = widgets::crisp_rect(ui.ctx(), atlas.tile, slot.expand(0.01));
            painter.rect_filled(rect, 0, theme::BACKDROP);
            if let Some(tile) = Tile::from_byte(byte) {
                let look = Look::new(self.look.material, Shape::Blob(tile), 0);
                atlas.paint(
                    painter,
                    look,
                    rect,
                    Color32::from_gray(if is_used { 255 } else { 130 }),
                );
            }
            rect
        };
        let tiles: Vec<Rect> = (0..16)
            .map(|sides| draw(sides % 4, sides / 4, sides, sides == self.tile.sides()))
            .collect();
        widgets::mark(painter, tiles[usize::from(self.tile.sides())], theme::SIDE);

        let donor = draw(4, 0, u8::MAX, self.tile.corners() != 0);
        widgets::caption(
            painter,
            donor.center_bottom() + vec2(0.0, 5.0),
            Align2::CENTER_TOP,
            "donor",
            11.0,
            theme::MUTED,
        );
        let crossing = donor.min + super::textures::size_of(cut) / atlas.tile * size;
        for corner in Corner::ALL.into_iter().filter(|&corner| self.tile.has_piece(corner)) {
            let (x, y) = corner.offset();
            let outer = donor.center() + vec2(x as f32, y as f32) * size / 2.0;
            widgets::mark(painter, Rect::from_two_pos(crossing, outer).shrink(1.0), theme::PIECE);
        }
    }
}
