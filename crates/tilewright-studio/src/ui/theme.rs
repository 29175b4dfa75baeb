//! Colours, type and spacing. The chrome is quiet and grey so that the art is the brightest thing.

use eframe::egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Frame, Margin,
    Shadow, Stroke, Style, TextStyle, Theme, style::HandleShape, style::ScrollStyle, vec2,
};

pub(crate) const BACKDROP: Color32 = Color32::from_rgb(0x0f, 0x11, 0x16);
pub(crate) const PANEL: Color32 = Color32::from_rgb(0x18, 0x1b, 0x22);
pub(crate) const RAISED: Color32 = Color32::from_rgb(0x23, 0x27, 0x31);
pub(crate) const HOVER: Color32 = Color32::from_rgb(0x2f, 0x34, 0x41);
pub(crate) const LINE: Color32 = Color32::from_rgb(0x2b, 0x30, 0x3b);
pub(crate) const TEXT: Color32 = Color32::from_rgb(0xe6, 0xe9, 0xf0);
pub(crate) const MUTED: Color32 = Color32::from_rgb(0x98, 0xa0, 0xb1);
pub(crate) const FAINT: Color32 = Color32::from_rgb(0x62, 0x6a, 0x7c);
pub(crate) const ACCENT: Color32 = Color32::from_rgb(0xf5, 0xb5, 0x4a);
pub(crate) const SELECTED: Color32 = Color32::from_rgb(0x3a, 0x33, 0x27);
pub(crate) const GOOD: Color32 = Color32::from_rgb(0x6e, 0xd6, 0x9a);
pub(crate) const BAD: Color32 = Color32::from_rgb(0xff, 0x6e, 0x74);
/// Side bits, wherever they are shown.
pub(crate) const SIDE: Color32 = Color32::from_rgb(0x6c, 0xb2, 0xff);
/// Donor pieces, wherever they are shown.
pub(crate) const PIECE: Color32 = Color32::from_rgb(0xf5, 0x8a, 0xd8);

pub(crate) const RADIUS: u8 = 6;
pub(crate) const HAIRLINE: Stroke = Stroke { width: 1.0, color: LINE };
const SHADOW: Shadow =
    Shadow { offset: [0, 6], blur: 20, spread: 0, color: Color32::from_black_alpha(110) };
const BOLD: &str = "bold";

pub(crate) fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub(crate) fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

/// The frame of a panel at the window's edge.
pub(crate) fn panel(x: i8, y: i8) -> Frame {
    Frame::new().fill(PANEL).inner_margin(Margin::symmetric(x, y))
}

/// The frame of a group that lies on the backdrop.
pub(crate) fn card(margin: i8) -> Frame {
    panel(margin, margin).stroke(HAIRLINE).corner_radius(10)
}

/// The frame of something that hovers over the rest.
pub(crate) fn floating(margin: i8) -> Frame {
    card(margin).shadow(SHADOW)
}

/// Takes effect from the next frame.
pub(crate) fn install(context: &Context) {
    let mut fonts = FontDefinitions::empty();
    let mut add = |name: &str, bytes: &'static [u8], families: &[FontFamily]| {
        fonts.font_data.insert(name.into(), FontData::from_static(bytes).into());
        fonts.families.extend(families.iter().map(|it| (it.clone(), vec![name.into()])));
    };
    let plain = [FontFamily::Proportional, FontFamily::Monospace];
    add("regular", include_bytes!("../../fonts/Inter-Regular.otf"), &plain);
    add(BOLD, include_bytes!("../../fonts/Inter-SemiBold.otf"), &[bold(1.0).family]);
    context.set_fonts(fonts);
    context.set_theme(Theme::Dark);
    context.all_styles_mut(style);
    // Those keys zoom the map.
    context.options_mut(|options| options.zoom_with_keyboard = false);
}

fn style(style: &mut Style) {
    style.text_styles = [
        (TextStyle::Small, regular(11.5)),
        (TextStyle::Body, regular(13.0)),
        (TextStyle::Button, regular(13.0)),
        (TextStyle::Monospace, regular(13.0)),
        (TextStyle::Heading, bold(17.0)),
    ]
    .into();
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.35;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(8.0, 8.0);
    spacing.button_padding = vec2(10.0, 5.0);
    spacing.interact_size = vec2(44.0, 28.0);
    spacing.menu_margin = Margin::same(6);
    spacing.icon_width = 16.0;
    spacing.icon_spacing = 8.0;
    spacing.slider_rail_height = 4.0;
    spacing.combo_height = 360.0;
    spacing.tooltip_width = 300.0;
    spacing.scroll = ScrollStyle { bar_width: 6.0, ..ScrollStyle::floating() };

    let visuals = &mut style.visuals;
    visuals.panel_fill = PANEL;
    visuals.window_fill = PANEL;
    visuals.window_stroke = Stroke::new(1.0, HOVER);
    visuals.extreme_bg_color = BACKDROP;
    visuals.weak_text_color = Some(MUTED);
    visuals.menu_corner_radius = CornerRadius::same(8);
    visuals.popup_shadow = SHADOW;
    visuals.selection.bg_fill = Color32::from_rgb(0x6b, 0x52, 0x26);
    visuals.selection.stroke = Stroke::new(1.0, ACCENT);
    visuals.text_cursor.stroke.color = ACCENT;
    // A blinking cursor would keep an idle window painting.
    visuals.text_cursor.blink = false;
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = HandleShape::Circle;

    let widgets = &mut visuals.widgets;
    for (widget, fill, outline) in [
        (&mut widgets.noninteractive, PANEL, LINE),
        (&mut widgets.inactive, RAISED, LINE),
        (&mut widgets.hovered, HOVER, HOVER),
        (&mut widgets.active, HOVER, FAINT),
        (&mut widgets.open, HOVER, HOVER),
    ] {
        (widget.bg_fill, widget.weak_bg_fill) = (fill, fill);
        widget.bg_stroke = Stroke::new(1.0, outline);
        widget.fg_stroke = Stroke::new(1.5, TEXT);
        widget.corner_radius = CornerRadius::same(RADIUS);
        widget.expansion = 0.0;
    }
    widgets.inactive.bg_fill = HOVER;
}
