//! The list of rules, and the settings of the one in hand.

mod pattern;

use eframe::egui::{
    Align2, Button, Checkbox, Color32, ComboBox, Popup, Rect, Response, Slider, Ui, Vec2,
    text::{LayoutJob, TextWrapping},
    vec2,
};
use tilewright::GridKind;
use tilewright_project::{RuleEntry, RuleId, RuleKey, Switch};

use super::{
    icons::Icon,
    inspector,
    textures::{Gallery, chequer},
    theme,
    widgets::{self, field, heading, icon_button, muted, note},
};
use crate::{
    model::RuleChoice,
    studio::{Prompt, Studio},
};

/// Offers each kind of rule, for the material in hand.
fn new_rules(ui: &mut Ui, studio: &Studio) {
    let (id, rules) = (studio.toolbox.material(), studio.contents().rules());
    let (name, grid) = (studio.contents().name_of(id), studio.contents().grid());
    for (like, text) in [
        (RuleId::Scatter(id, 0), format!("Scatter on {name}…")),
        (RuleId::Face(id), format!("A face for {name}…")),
        (RuleId::Slope(id), format!("Slopes for {name}…")),
        (RuleId::Fillers(id), format!("Fillers for {name}…")),
        (RuleId::Written(0), "A pattern of your own…".into()),
    ] {
        let suits = match like {
            RuleId::Scatter(..) => true,
            RuleId::Written(_) => !grid.is_hex(),
            _ => grid == GridKind::Square,
        };
        if !suits {
            continue;
        }
        let can_be_several = matches!(like, RuleId::Scatter(..) | RuleId::Written(_));
        let choice = match !can_be_several && rules.iter().any(|rule| rule.id == like) {
            true => RuleChoice::Existing(like),
            false => RuleChoice::New(like, id),
        };
        let size = vec2(ui.available_width(), widgets::button_side(ui));
        if ui.add(Button::new(text).truncate().min_size(size)).clicked() {
            studio.set(move |studio| studio.ask(Prompt::PickArt(choice, None)));
        }
    }
}

pub(super) fn list(ui: &mut Ui, studio: &Studio, gallery: &Gallery) {
    heading(ui, "Rules", |ui| {
        Popup::menu(&icon_button(ui, Icon::PLUS, "Add a rule")).width(220.0).show(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            new_rules(ui, studio);
        });
    });
    let Some(current) = studio.rule_in_hand() else { return new_rules(ui, studio) };
    ui.spacing_mut().item_spacing.y = 2.0;
    for rule in studio.contents().rules() {
        let (is_on, size) = (rule.id == current.id, vec2(ui.available_width(), 38.0));
        let row = widgets::pressable(ui, size, &format!("Rule {}", rule.name), is_on);
        let left = row.rect.left_center();
        paint_art(
            ui,
            gallery,
            &rule,
            Rect::from_center_size(left + vec2(20.0, 0.0), Vec2::splat(32.0)),
        );
        let ink = if is_on { theme::ACCENT } else { theme::TEXT };
        let mut text = LayoutJob::simple_singleline(rule.name.clone(), theme::regular(13.0), ink);
        text.wrap = TextWrapping::truncate_at_width(size.x - 50.0);
        let text = ui.painter().layout_job(text);
        ui.painter().galley(left + vec2(44.0, -text.size().y / 2.0), text, ink);
        if row.clicked() {
            studio.set(move |studio| studio.rule = Some(rule.id));
        }
    }
}

/// The first picture that a rule places.
fn paint_art(ui: &Ui, gallery: &Gallery, rule: &RuleEntry, room: Rect) {
    let Some((texture, uv, size)) = gallery.rule_art(&rule.name) else { return };
    let rect = widgets::crisp_rect(ui.ctx(), size, room);
    chequer(ui.painter(), rect, Vec2::splat(8.0));
    ui.painter().image(texture, rect, uv, Color32::WHITE);
}

pub(super) fn editor(ui: &mut Ui, studio: &Studio, gallery: &Gallery) {
    let Some(rule) = studio.rule_in_hand() else {
        heading(ui, "No rules yet", |_| {});
        return note(
            ui,
            "A rule places a picture wherever the cells fit: flowers on grass, a face under a wall, a torch on that. Choose a material and add one, or drop a picture of props here.",
        );
    };
    let id = rule.id;
    heading(ui, &rule.name, |ui| {
        if icon_button(ui, Icon::BIN, "Remove rule").clicked() {
            studio.edit("removing the rule", move |it| it.remove_rule(id));
        }
    });
    if !matches!(id, RuleId::Face(_)) {
        field(ui, "Name", |ui| {
            let rename = |name| studio.edit_rule("renaming the rule", id, RuleKey::Name(name));
            widgets::text_box(ui, studio, id, &rule.name, rename)
        });
    }
    layer(ui, studio, &rule);
    field(ui, "Art", |ui| {
        let button =
            widgets::pressable(ui, vec2(ui.available_width(), 56.0), "Pick the art", false);
        let (rect, ink) = (button.rect, widgets::ink(&button, false));
        paint_art(ui, gallery, &rule, rect.with_max_x(rect.min.x + 64.0).shrink(4.0));
        let at = rect.left_center() + vec2(72.0, 0.0);
        widgets::caption(ui.painter(), at, Align2::LEFT_CENTER, "Pick…", 13.0, ink);
        if button.clicked() {
            studio.set(move |studio| studio.ask(Prompt::PickArt(RuleChoice::Existing(id), None)));
        }
        ui.response()
    });
    if matches!(id, RuleId::Written(_) | RuleId::Scatter(..) | RuleId::Fillers(_)) {
        let name = if matches!(id, RuleId::Scatter(..)) { "Density" } else { "Chance" };
        let (value, text) = (rule.chance * 100.0, format!("{:.0}%", rule.chance * 100.0));
        live_slider(ui, studio, id, (name, &text), value, 0.0..=100.0, |it| {
            RuleKey::Chance(it / 100.0)
        });
    }
    if let RuleId::Face(_) = id {
        let rows = rule.height.or(rule.art.as_ref().map(|art| art.size.1)).unwrap_or(1);
        let key = |rows: f64| RuleKey::Height(Some(rows as u32));
        live_slider(ui, studio, id, ("Height", &rows.to_string()), rows.into(), 1.0..=8.0, key);
    }
    if matches!(id, RuleId::Written(_) | RuleId::Scatter(..)) {
        patches(ui, studio, &rule);
        every(ui, studio, &rule);
        offset(ui, studio, &rule);
        switches(ui, studio, &rule);
    }
    if let Some(pattern) = &rule.pattern {
        ui.separator();
        pattern::show(ui, studio, gallery, id, pattern);
    }
    if let Some(cell) = studio.inspected {
        ui.separator();
        inspector::decals(ui, studio, cell);
    }
}

fn layer(ui: &mut Ui, studio: &Studio, rule: &RuleEntry) {
    const EVERY: &str = "Every layer";
    let names = studio.contents().layers().iter().map(|layer| Some(layer.name.clone()));
    let is_written = matches!(rule.id, RuleId::Written(_));
    let choices = (!is_written).then_some(None).into_iter().chain(names);
    field(ui, "Layer", |ui| {
        let list = ComboBox::from_id_salt("rule's layer").icon(widgets::chevron).truncate();
        let list = list.selected_text(rule.layer.as_deref().unwrap_or(EVERY)).show_ui(ui, |ui| {
            for choice in choices {
                let is_on = choice == rule.layer;
                if ui.selectable_label(is_on, choice.as_deref().unwrap_or(EVERY)).clicked()
                    && !is_on
                {
                    studio.edit_rule("moving the rule", rule.id, RuleKey::Layer(choice));
                }
            }
        });
        list.response.on_hover_text("The layer whose cells it reads, and over which it draws")
    });
}

/// A whole number that the map follows while it is dragged. One drag is one step of the history.
fn live_slider(
    ui: &mut Ui,
    studio: &Studio,
    id: RuleId,
    (name, text): (&str, &str),
    current: f64,
    range: std::ops::RangeInclusive<f64>,
    key: impl FnOnce(f64) -> RuleKey,
) {
    const LABEL: &str = "adjusting the rule";
    field(ui, name, |ui| {
        ui.spacing_mut().slider_width = ui.available_width() - 44.0;
        let mut value = current.round();
        let slider = ui.add(Slider::new(&mut value, range).integer().show_value(false));
        ui.label(muted(text));
        let goes_on = ui.data_mut(|data| data.remove_temp(slider.id)).unwrap_or(false);
        let is_changed = value != current.round();
        if is_changed {
            let key = key(value);
            match goes_on {
                true => studio.later(move |studio| {
                    studio.document.edit_further(LABEL, |it| it.set_rule(id, &key))
                }),
                false => studio.edit_rule(LABEL, id, key),
            }
        }
        if (goes_on || is_changed) && slider.is_pointer_button_down_on() {
            ui.data_mut(|data| data.insert_temp(slider.id, true));
        }
        slider
    });
}

fn patches(ui: &mut Ui, studio: &Studio, rule: &RuleEntry) {
    let size = rule.patches.unwrap_or(0);
    let text = rule.patches.map_or("off".into(), |size| size.to_string());
    let key = |size: f64| RuleKey::Patches((size > 0.0).then_some(size as u32));
    let range = 0.0..=size.max(32).into();
    live_slider(ui, studio, rule.id, ("Patches", &text), size.into(), range, key);
}

fn every(ui: &mut Ui, studio: &Studio, rule: &RuleEntry) {
    let names = ["Every so many columns", "Every so many rows"];
    pair(ui, "Every", names, rule.every, |ui, cells, with| {
        let done = |it| studio.edit_rule("spacing the rule", rule.id, RuleKey::Every(with(it)));
        widgets::number_box(ui, studio, cells, |it| it.speed(0.05).range(1..=65_536), done)
    });
}

fn offset(ui: &mut Ui, studio: &Studio, rule: &RuleEntry) {
    pair(ui, "Offset", ["Pixels right", "Pixels down"], rule.offset, |ui, pixels, with| {
        let done = |it| studio.edit_rule("moving the art", rule.id, RuleKey::Offset(with(it)));
        widgets::number_box(ui, studio, pixels, |it| it.speed(0.2).suffix(" px"), done)
    });
}

/// A row with a box for each of two numbers. `number` draws one, and is given a way to make the
/// pair from its new value.
fn pair<T: Copy>(
    ui: &mut Ui,
    title: &str,
    [across, down]: [&str; 2],
    (x, y): (T, T),
    number: impl Fn(&mut Ui, T, &dyn Fn(T) -> (T, T)) -> Response,
) {
    field(ui, title, |ui| {
        widgets::name(&number(ui, x, &|x| (x, y)).on_hover_text(across), across.into());
        widgets::name(&number(ui, y, &|y| (x, y)).on_hover_text(down), down.into());
        ui.response()
    });
}

fn switches(ui: &mut Ui, studio: &Studio, rule: &RuleEntry) {
    let is_scatter = matches!(rule.id, RuleId::Scatter(..));
    let all = [
        (Switch::Mirror, "Mirror", "Left to right as well as drawn"),
        (Switch::Turn, "Turn", "At each quarter turn"),
        (Switch::Apart, "Apart", "Never touching another that keeps apart"),
        (Switch::Sort, "Sort", "Near ones hide far ones"),
        (Switch::Inside, "Inside", "Off the material's border"),
    ];
    ui.horizontal_wrapped(|ui| {
        for (switch, name, tip) in all.into_iter().filter(|it| is_scatter || it.0 != Switch::Inside)
        {
            let mut is_on = rule.switches.contains(&switch);
            if ui.add(Checkbox::new(&mut is_on, name)).on_hover_text(tip).changed() {
                studio.edit_rule("changing the rule", rule.id, RuleKey::Switch(switch, is_on));
            }
        }
    });
}
