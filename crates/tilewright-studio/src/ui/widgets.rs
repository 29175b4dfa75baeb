//! The controls that the panels and dialogs are built from.

use std::{fmt::Debug, hash::Hash, ops::RangeInclusive};

use eframe::egui::{
    Align, Align2, Button, Color32, Context, DragValue, Event, Key, Label, Layout, Painter, Pos2,
    Rect, Response, RichText, Role, Sense, Stroke, StrokeKind, SurrenderFocusOn, TextEdit, Ui,
    UiBuilder, Vec2, Widget, WidgetInfo,
    emath::{GuiRounding, Numeric},
    vec2,
};

use super::{icons::Icon, textures::Texture, theme};
use crate::studio::{Command, Studio};

/// Whether the window is too narrow for panels at both sides.
pub(super) fn is_compact(context: &Context) -> bool {
    context.content_rect().width() < 900.0
}

/// The side of a square button: larger where it is likely to be pressed with a finger.
pub(super) fn button_side(ui: &Ui) -> f32 {
    if is_compact(ui.ctx()) { 38.0 } else { 30.0 }
}

pub(super) fn muted(text: impl Into<String>) -> RichText {
    RichText::new(text).color(theme::MUTED)
}

pub(super) fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).font(theme::bold(13.0)).color(theme::TEXT)
}

/// A line or two of explanation.
pub(super) fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.add(Label::new(muted(text).size(12.0)).wrap());
}

/// Why something cannot be shown or done.
pub(super) fn complaint(ui: &mut Ui, cause: impl ToString) {
    ui.colored_label(theme::BAD, cause.to_string());
}

/// Text that is painted rather than laid out.
pub(super) fn caption(
    painter: &Painter,
    at: Pos2,
    anchor: Align2,
    text: impl ToString,
    size: f32,
    ink: Color32,
) {
    painter.text(at, anchor, text, theme::regular(size), ink);
}

/// A row with `right` against its right end, laid out from there, and `left` in what remains.
pub(super) fn sides(ui: &mut Ui, left: impl FnOnce(&mut Ui), right: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            right(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), left);
        });
    });
}

/// The title of a part of a panel, with its buttons.
pub(super) fn heading(ui: &mut Ui, title: &str, buttons: impl FnOnce(&mut Ui)) {
    sides(
        ui,
        |ui| drop(ui.add(Label::new(strong(title)).truncate())),
        |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            buttons(ui);
            ui.add_space(8.0);
        },
    );
}

/// A control with its name in a column at the left.
pub(super) fn field(ui: &mut Ui, name: &str, control: impl FnOnce(&mut Ui) -> Response) {
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(68.0, 28.0), Sense::hover());
        let mut column = ui.new_child(UiBuilder::new().max_rect(rect).layout(*ui.layout()));
        let label = column.label(muted(name));
        ui.spacing_mut().combo_width = ui.available_width();
        control(ui).labelled_by(label.id);
    });
}

/// Allots room for a control that we paint ourselves, and paints its background.
pub(super) fn pressable(ui: &mut Ui, size: Vec2, name: &str, is_on: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), is_on, name));
    let fill = match (is_on, response.hovered()) {
        (true, _) => theme::SELECTED,
        (false, true) => theme::HOVER,
        (false, false) => Color32::TRANSPARENT,
    };
    let outline = if response.has_focus() { Stroke::new(1.0, theme::ACCENT) } else { Stroke::NONE };
    ui.painter().rect(rect, theme::RADIUS, fill, outline, StrokeKind::Inside);
    response
}

pub(super) fn ink(response: &Response, is_on: bool) -> Color32 {
    match (is_on, response.hovered()) {
        (true, _) => theme::ACCENT,
        (false, true) => theme::TEXT,
        (false, false) => theme::MUTED,
    }
}

fn bare_icon_button(ui: &mut Ui, icon: Icon, name: &str, side: f32, is_on: bool) -> Response {
    let response = pressable(ui, Vec2::splat(side), name, is_on);
    icon.paint(ui.painter(), response.rect.center(), (side * 0.56).round(), ink(&response, is_on));
    response
}

pub(super) fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    bare_icon_button(ui, icon, name, button_side(ui) - 2.0, false).on_hover_text(name)
}

pub(super) fn keys_text(context: &Context, command: Command) -> String {
    let keys = command.keys().iter().map(|keys| {
        let text = context.format_shortcut(keys);
        text.replace(
            keys.logical_key.name(),
            match keys.logical_key {
                Key::Quote => "'",
                Key::Minus => "−",
                key => key.symbol_or_name(),
            },
        )
    });
    Vec::from_iter(keys).join("  or  ")
}

/// Makes a control run a command, and name it and its keys in a tooltip.
pub(super) fn bind(response: Response, studio: &Studio, command: Command) {
    let step = match command {
        Command::Undo => studio.document.undo_label(),
        Command::Redo => studio.document.redo_label(),
        _ => None,
    };
    let tip = |ui: &mut Ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        ui.horizontal(|ui| {
            ui.label(format!("{} {}", command.label(), step.unwrap_or_default()).trim_end());
            ui.label(muted(keys_text(ui.ctx(), command)));
        });
    };
    if response.on_hover_ui(tip).clicked() {
        studio.queue(command);
    }
}

pub(super) fn command_button(
    ui: &mut Ui,
    studio: &Studio,
    command: Command,
    icon: Icon,
    side: f32,
) {
    ui.add_enabled_ui(studio.can(command), |ui| {
        let is_on = studio.is_on(command) && command != Command::Play;
        bind(bare_icon_button(ui, icon, command.label(), side, is_on), studio, command);
    });
}

/// The one button in a group that the user most likely wants.
pub(super) fn primary(text: &str) -> Button<'_> {
    Button::new(strong(text).color(theme::BACKDROP)).fill(theme::ACCENT).stroke(Stroke::NONE)
}

/// A row of choices, of which one is in force. Gives each one's response.
pub(super) fn segments(ui: &mut Ui, width: f32, choices: &[(&str, bool)]) -> Vec<Response> {
    let (rect, _) = ui.allocate_exact_size(vec2(width, button_side(ui).min(34.0)), Sense::hover());
    ui.painter().rect_filled(rect, theme::RADIUS + 2, theme::BACKDROP);
    let inner = rect.shrink(2.0);
    let mut row =
        ui.new_child(UiBuilder::new().max_rect(inner).layout(Layout::left_to_right(Align::Center)));
    row.spacing_mut().item_spacing.x = 0.0;
    let size = vec2(inner.width() / choices.len() as f32, inner.height());
    let segment = |&(name, is_on): &(&str, bool)| {
        let response = pressable(&mut row, size, name, is_on);
        let font = if is_on { theme::bold(13.0) } else { theme::regular(13.0) };
        row.painter().text(
            response.rect.center(),
            Align2::CENTER_CENTER,
            name,
            font,
            ink(&response, is_on),
        );
        response
    };
    choices.iter().map(segment).collect()
}

/// [`segments`] across the rest of the row, which set `value`.
pub(super) fn choose<T: Copy + PartialEq>(
    ui: &mut Ui,
    value: &mut T,
    choices: &[(&str, T)],
) -> Response {
    let names: Vec<_> = choices.iter().map(|&(name, choice)| (name, choice == *value)).collect();
    let group = ui.scope(|ui| segments(ui, ui.available_width(), &names));
    if let Some(at) = group.inner.iter().position(Response::clicked) {
        *value = choices[at].1;
    }
    group.response
}

/// Adds a control that is typed in, and says whether the typing goes on. A press elsewhere ends it,
/// but only after any text of the same frame, which egui would drop.
fn typed_in(ui: &mut Ui, control: impl Widget) -> (Response, bool) {
    let context = ui.ctx().clone();
    let surrender_on = |when| {
        context.options_mut(|it| std::mem::replace(&mut it.input_options.surrender_focus_on, when))
    };
    let usual = surrender_on(SurrenderFocusOn::Never);
    let response = ui.add(control);
    surrender_on(usual);
    let is_elsewhere = |event: &Event| matches!(event, Event::PointerButton { pos, pressed: true, .. } if !response.rect.contains(*pos));
    if ui.input(|input| input.events.iter().any(is_elsewhere)) {
        response.surrender_focus();
    }
    let goes_on = response.has_focus();
    (response, goes_on)
}

/// A text box that gives its text only when the user has finished changing it. What `done` queues
/// comes before the click that finished it. `key` is the thing that the text belongs to.
pub(super) fn text_box(
    ui: &mut Ui,
    studio: &Studio,
    key: impl Hash + Debug,
    current: &str,
    done: impl FnOnce(String),
) -> Response {
    let id = ui.scope_id().with((key, current));
    let mut text = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| current.to_owned());
    let (response, goes_on) = typed_in(ui, line_edit(&mut text).id(id.with("box")));
    if goes_on {
        ui.data_mut(|data| data.insert_temp(id, text));
    } else if text.trim() != current.trim() && !ui.input(|input| input.key_pressed(Key::Escape)) {
        studio.first(|| done(text.trim().to_owned()));
    }
    response
}

pub(super) fn line_edit(text: &mut String) -> TextEdit<'_> {
    TextEdit::singleline(text).margin(vec2(8.0, 6.0)).desired_width(f32::INFINITY)
}

/// A number that is given only when the user has finished dragging or typing it.
pub(super) fn number_box<T: Numeric>(
    ui: &mut Ui,
    studio: &Studio,
    current: T,
    style: impl for<'a> FnOnce(DragValue<'a>) -> DragValue<'a>,
    done: impl FnOnce(T),
) -> Response {
    let id = ui.next_auto_id().with("draft");
    let mut value = ui.data_mut(|data| data.remove_temp(id)).map_or(current, T::from_f64);
    let (response, goes_on) =
        typed_in(ui, style(DragValue::new(&mut value).clamp_existing_to_range(false)));
    if response.dragged() || goes_on {
        ui.data_mut(|data| data.insert_temp(id, value.to_f64()));
    } else if value.to_f64() != current.to_f64() {
        studio.first(|| done(value));
    }
    response
}

pub(super) fn pixel_box(ui: &mut Ui, pixels: &mut u32, range: RangeInclusive<u32>) -> Response {
    ui.add(DragValue::new(pixels).range(range).speed(0.1).suffix(" px"))
}

/// Two numbers, such as a width and a height.
pub(super) fn pair_box(
    ui: &mut Ui,
    pair: &mut (u32, u32),
    names: [&str; 2],
    range: RangeInclusive<u32>,
) -> Response {
    let row = ui.horizontal(|ui| {
        for (value, name) in [&mut pair.0, &mut pair.1].into_iter().zip(names) {
            let response =
                ui.add_sized([64.0, 28.0], DragValue::new(value).range(range.clone()).speed(0.2));
            response.labelled_by(ui.label(muted(name)).id);
        }
    });
    row.response
}

/// The largest size, up to `room`, at which a picture's pixels are all alike.
pub(super) fn crisp_size(context: &Context, pixels: Vec2, room: Vec2) -> Vec2 {
    let scale = (room * context.pixels_per_point() / pixels).min_elem();
    pixels * if scale >= 1.0 { scale.floor() } else { scale.max(0.0) } / context.pixels_per_point()
}

/// Where a picture goes to lie crisply in the middle of `room`.
pub(super) fn crisp_rect(context: &Context, pixels: Vec2, room: Rect) -> Rect {
    let size = crisp_size(context, pixels, room.size());
    Rect::from_min_size(
        (room.center() - size / 2.0).round_to_pixels(context.pixels_per_point()),
        size,
    )
}

/// Shows a picture in the middle of a dark well as wide as the space. Gives where it lies.
pub(super) fn picture(ui: &mut Ui, texture: &Texture, height: f32) -> Rect {
    picture_in(ui, texture, vec2(ui.available_width(), height))
}

/// [`picture`], in a well of any size.
pub(super) fn picture_in(ui: &mut Ui, texture: &Texture, well: Vec2) -> Rect {
    let (well, _) = ui.allocate_exact_size(well, Sense::hover());
    ui.painter().rect_filled(well, theme::RADIUS, theme::BACKDROP);
    let rect = crisp_rect(ui.ctx(), texture.size, well.shrink(8.0));
    super::textures::chequer(ui.painter(), rect, Vec2::splat(8.0));
    texture.paint(ui.painter(), rect);
    rect
}

/// Where some pixels of a picture lie, given where the whole does.
pub(super) fn part_of(whole: Rect, size: Vec2, pixels: tilewright::Rect) -> Rect {
    let scale = whole.size() / size;
    let corner = whole.min + vec2(pixels.x as f32, pixels.y as f32) * scale;
    Rect::from_min_size(corner, vec2(pixels.width as f32, pixels.height as f32) * scale)
}

/// A box that shows on any art.
pub(super) fn mark(painter: &Painter, rect: Rect, colour: Color32) {
    painter.rect_stroke(
        rect,
        2,
        Stroke::new(3.5, Color32::from_black_alpha(150)),
        StrokeKind::Outside,
    );
    painter.rect_stroke(rect, 2, Stroke::new(2.0, colour), StrokeKind::Outside);
}

/// The arrow of a drop-down list.
pub(super) fn chevron(ui: &Ui, rect: Rect, _: &eframe::egui::style::WidgetVisuals, _: bool) {
    Icon::DOWN.paint(ui.painter(), rect.center(), 14.0, theme::MUTED);
}

/// Room for as many [`chip`]s as there are.
pub(super) fn chip_row(ui: &mut Ui, chips: impl FnOnce(&mut Ui)) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(5.0);
        chips(ui);
    });
}

/// A word that can be switched on and off.
pub(super) fn chip(ui: &mut Ui, text: &str, name: &str, is_on: bool) -> Response {
    let text = ui.painter().layout_no_wrap(text.into(), theme::regular(13.0), Color32::PLACEHOLDER);
    let response = pressable(ui, vec2(text.size().x + 20.0, button_side(ui) - 2.0), name, is_on);
    let outline = Stroke::new(1.0, if is_on { theme::ACCENT } else { theme::HOVER });
    ui.painter().rect_stroke(response.rect, theme::RADIUS, outline, StrokeKind::Inside);
    ui.painter().galley(response.rect.center() - text.size() / 2.0, text, ink(&response, is_on));
    response
}

/// Names a control that has no label of its own, for those who cannot see it.
pub(super) fn name(response: &Response, name: String) {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(name));
}
