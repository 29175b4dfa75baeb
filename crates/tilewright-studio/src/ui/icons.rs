//! Line icons, each an SVG path on a grid of 24.

use eframe::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};
use kurbo::{BezPath, PathEl};

use super::theme;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Icon(&'static str);

#[rustfmt::skip]
impl Icon {
    pub(crate) const BRUSH: Self = Self("M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4");
    pub(crate) const ERASER: Self = Self("M8 20l-4.5-4.5L14.5 4.5l6.5 6.5-9 9zM8.5 10.5l6.5 6.5M12 20h9");
    pub(crate) const LINE: Self = Self("M7 17L17 7M3 17h4v4H3zM17 3h4v4h-4z");
    pub(crate) const RECTANGLE: Self = Self("M4 5h16v14H4z");
    pub(crate) const FILL: Self = Self("M10 5l8 8-7.5 7.5-8-8zM10 5L7.5 2.5M3 13h15M20.5 16.5l1.4 2.8a1.6 1.6 0 1 1-2.8 0z");
    pub(crate) const PICKER: Self = Self("M11.5 6.5l6 6M13 8l-8 8-1 4 4-1 8-8M14 7l3-3a2.1 2.1 0 0 1 3 3l-3 3");
    pub(crate) const PAN: Self = Self("M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3");
    pub(crate) const UNDO: Self = Self("M9 5L4 10l5 5M4 10h11a5 5 0 0 1 0 10h-4");
    pub(crate) const REDO: Self = Self("M15 5l5 5-5 5M20 10H9a5 5 0 0 0 0 10h4");
    pub(crate) const GRID: Self = Self("M4 9h16M4 15h16M9 4v16M15 4v16");
    pub(crate) const NUMBERS: Self = Self("M9 19V5l-6 9.5h8.5M14 5h7l-5 14");
    pub(crate) const OUTLINE: Self = Self("M4 4h9v7h7v9H4z");
    pub(crate) const PLAY: Self = Self("M7 5l12 7-12 7z");
    pub(crate) const PAUSE: Self = Self("M8.5 5v14M15.5 5v14");
    pub(crate) const FIT: Self = Self("M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5");
    pub(crate) const PLUS: Self = Self("M12 5v14M5 12h14");
    pub(crate) const MINUS: Self = Self("M5 12h14");
    pub(crate) const CLOSE: Self = Self("M6 6l12 12M18 6L6 18");
    pub(crate) const TICK: Self = Self("M5 12.5l4.5 4.5L19 7");
    pub(crate) const UP: Self = Self("M6 15l6-6 6 6");
    pub(crate) const DOWN: Self = Self("M6 9l6 6 6-6");
    pub(crate) const MENU: Self = Self("M4 6h16M4 12h16M4 18h16");
    pub(crate) const BIN: Self = Self("M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5");
    pub(crate) const EYE: Self = Self("M2.5 12C7 4 17 4 21.5 12C17 20 7 20 2.5 12zM9.5 12a2.5 2.5 0 0 1 5 0a2.5 2.5 0 0 1-5 0z");
    pub(crate) const EYE_SHUT: Self = Self("M3 10c4.5 7 13.5 7 18 0M12 15.5V19M6.5 14l-2 3M17.5 14l2 3");
    pub(crate) const LAYERS: Self = Self("M12 4l9 5-9 5-9-5zM3 14.5l9 5 9-5");
    pub(crate) const SLIDERS: Self = Self("M4 7h16M4 17h16M9 4v6M15 14v6");
    pub(crate) const LENS: Self = Self("M4 10.5a6.5 6.5 0 0 1 13 0a6.5 6.5 0 0 1-13 0zM15.5 15.5l5 5");
    pub(crate) const TILES: Self = Self("M4 4h6.5v6.5H4zM13.5 4H20v6.5h-6.5zM4 13.5h6.5V20H4zM13.5 13.5H20V20h-6.5z");
    pub(crate) const DICE: Self = Self("M4 4h16v16H4zM7.7 8.5h1.6M14.7 8.5h1.6M11.2 12h1.6M7.7 15.5h1.6M14.7 15.5h1.6");
    pub(crate) const WARNING: Self = Self("M12 4l9.5 16h-19zM12 10v4.5M12 16.2V18");
    pub(crate) const SELECT: Self = Self("M4 8V4h4M11 4h2M16 4h4v4M20 11v2M20 16v4h-4M13 20h-2M8 20H4v-4M4 13v-2");
    pub(crate) const WAND: Self = Self("M4 20L15 9M17 3v3M21 7h-3M20.5 3.5l-2 2M11.5 4.5l1.5 1.5M18 11l1.5 1.5");
    pub(crate) const STAMP: Self = Self("M4 20h16M5 17v-4h5V9L9 4h6l-1 5v4h5v4z");
    pub(crate) const MIRROR_ACROSS: Self = Self("M12 3v18M9 7v10H3zM15 7v10h6z");
    pub(crate) const MIRROR_DOWN: Self = Self("M3 12h18M7 9h10V3zM7 15h10v6z");
    pub(crate) const TURN: Self = Self("M19.5 14a7.5 7.5 0 1 1-1-6M19.5 3.5v5h-5");
    pub(crate) const MORE: Self = Self("M4.5 12h2M11 12h2M17.5 12h2");
    pub(crate) const PIN: Self = Self("M8 4h8M9.5 4v6L6 14.5h12L14.5 10V4M12 14.5V21");
    pub(crate) const DROP: Self = Self("M12 4v11M7.5 10.5L12 15l4.5-4.5M4 16v4h16v-4");
}

impl Icon {
    pub(crate) fn paint(self, painter: &Painter, centre: Pos2, size: f32, colour: Color32) {
        let stroke = Stroke::new((size / 13.0).max(1.3), colour);
        let place =
            |at: kurbo::Point| centre + vec2(at.x as f32 - 12.0, at.y as f32 - 12.0) * size / 24.0;
        let mut points: Vec<Pos2> = Vec::new();
        let path = BezPath::from_svg(self.0).expect("icons are well-formed paths");
        kurbo::flatten(path, 0.05, |step| match step {
            PathEl::MoveTo(at) => {
                painter.add(Shape::line(std::mem::replace(&mut points, vec![place(at)]), stroke));
            }
            PathEl::LineTo(at) => points.push(place(at)),
            _ => {
                if points[0].distance(points[points.len() - 1]) < 0.01 {
                    points.pop();
                }
                painter.add(Shape::closed_line(std::mem::take(&mut points), stroke));
            }
        });
        painter.add(Shape::line(points, stroke));
    }
}

/// Three tiles joined round an inner corner, and the piece that fits it.
pub(crate) fn logo(painter: &Painter, rect: Rect) {
    let unit = rect.width() / 20.0;
    let part = |x: f32, y: f32, width: f32, height: f32, colour| {
        let part = Rect::from_min_size(rect.min + vec2(x, y) * unit, vec2(width, height) * unit);
        painter.rect_filled(part, 2.5 * unit, colour);
    };
    part(0.0, 0.0, 9.0, 20.0, theme::ACCENT);
    part(0.0, 11.0, 20.0, 9.0, theme::ACCENT);
    part(11.0, 0.0, 9.0, 9.0, theme::SIDE);
}

/// The logo, for the window's title bar.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn window_icon() -> eframe::egui::IconData {
    let colour = |(x, y): (i32, i32)| match (x, y) {
        (33.., ..27) => theme::SIDE,
        (..27, _) | (_, 33..) => theme::ACCENT,
        _ => Color32::TRANSPARENT,
    };
    let pixels = tilewright::Rect::new(0, 0, 60, 60).cells().map(colour);
    eframe::egui::IconData {
        rgba: pixels.flat_map(|it| it.to_array()).collect(),
        width: 60,
        height: 60,
    }
}
