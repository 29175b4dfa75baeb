//! The grid, tile numbers, collision outlines and the tool's footprint.

use std::collections::BTreeSet;

use eframe::egui::{self, Align2, Color32, Painter, Pos2, Stroke, vec2};
use tilewright::{Polygon, Rect, Shape, Terrain};

use super::tiles::MOST_TILED;
use crate::{
    model::{Cell, LayerId, Selection, Tool, shapes},
    studio::{Studio, View},
    ui::{textures::Cached, theme, widgets},
};

pub(super) type Outlines = Cached<(u64, BTreeSet<LayerId>, Rect), Vec<Polygon>>;

pub(super) fn paint(
    painter: &Painter,
    studio: &Studio,
    view: &View,
    area: Rect,
    outlines: &mut Outlines,
) {
    let cell = view.cell_size().min_elem();
    let mut too_small = Vec::new();
    let mut shows = |is_on: bool, is_legible: bool, name| {
        too_small.extend((is_on && !is_legible).then_some(name));
        is_on && is_legible
    };
    if shows(studio.overlays.grid, cell >= LEAST_GRID, "the grid") {
        grid(painter, view, area, Color32::from_black_alpha(80));
    }
    if shows(studio.overlays.numbers, cell >= 20.0, "tile numbers") {
        numbers(painter, studio, view, area);
    }
    if shows(studio.overlays.collision, area.area() <= MOST_TILED, "outlines") {
        // One cell more all round puts the cut through each shape out of sight.
        let wider = Rect::new(area.x - 1, area.y - 1, area.width + 2, area.height + 2);
        let wider = wider.intersection(studio.contents().bounds()).unwrap_or(area);
        let trace = || {
            studio.shown_layers().flat_map(|layer| layer.map.outlines(wider)).flatten().collect()
        };
        for polygon in
            outlines.get((studio.document.revision(), studio.toolbox.hidden.clone(), wider), trace)
        {
            for corners in polygon.holes.iter().chain([&polygon.outer]) {
                ring(
                    painter,
                    corners.iter().map(|&corner| view.corner(corner)).collect(),
                    theme::BAD,
                );
            }
        }
    }
    if !too_small.is_empty() {
        let text = format!("Zoom in to see {}", too_small.join(" and "));
        tag(
            painter,
            view.window.left_top() + vec2(16.0, 66.0),
            Align2::LEFT_TOP,
            text,
            12.0,
            theme::TEXT,
        );
    }
}

/// Cells of fewer points than this get no grid.
const LEAST_GRID: f32 = 5.0;

/// A light grid, to go beneath the tiles and show where there are none.
pub(super) fn paint_beneath(painter: &Painter, studio: &Studio, view: &View, area: Rect) {
    if studio.overlays.grid && view.cell_size().min_elem() >= LEAST_GRID {
        grid(painter, view, area, Color32::from_white_alpha(70));
    }
}

fn grid(painter: &Painter, view: &View, area: Rect, colour: Color32) {
    let (rect, width) = (view.rect(area), painter.pixels_per_point().recip());

    let columns = (area.x..=area.x + area.width as i32).map(|x| view.corner((x, 0)).x);
    let rows = (area.y..=area.y + area.height as i32).map(|y| view.corner((0, y)).y);
    let upright = columns.map(|x| egui::Rect::from_x_y_ranges(x..=x + width, rect.y_range()));
    let level = rows.map(|y| egui::Rect::from_x_y_ranges(rect.x_range(), y..=y + width));
    painter.extend(upright.chain(level).map(|line| egui::Shape::rect_filled(line, 0, colour)));
}

/// The numbers that `tilewright solve` prints for the layer being painted.
fn numbers(painter: &Painter, studio: &Studio, view: &View, area: Rect) {
    let layer = &studio.contents().layers()[studio.toolbox.layer()];
    let size = (view.cell_size().min_elem() * 0.34).clamp(9.0, 14.0).round();
    for (x, y) in area.cells() {
        let Some(shape) = layer.look((x, y)).map(|look| look.shape) else { continue };
        let (centre, colour) = match shape {
            Shape::Blob(tile) => {
                let colour = if tile.corners() == 0 { theme::TEXT } else { theme::PIECE };
                (view.rect(Rect::new(x, y, 1, 1)).center(), colour)
            }
            Shape::Dual(_) => (view.corner((x, y)), theme::TEXT),
            Shape::Single => continue,
            Shape::Hex(_) | Shape::HexDual(_) => continue,
            _ => continue,
        };
        tag(painter, centre, Align2::CENTER_CENTER, shape.number().to_string(), size, colour);
    }
}

/// Text on a dark patch, to be read over any art.
fn tag(painter: &Painter, at: Pos2, anchor: Align2, text: String, size: f32, colour: Color32) {
    let text = painter.layout_no_wrap(text, theme::bold(size), colour);
    let rect = anchor.anchor_size(at, text.size());
    painter.rect_filled(rect.expand2(vec2(2.0, 0.0)), 3, Color32::from_black_alpha(160));
    painter.galley(rect.min, text, colour);
}

fn ring(painter: &Painter, points: Vec<Pos2>, colour: Color32) {
    painter.add(egui::Shape::closed_line(
        points.clone(),
        Stroke::new(4.0, Color32::from_black_alpha(120)),
    ));
    painter.add(egui::Shape::closed_line(points, Stroke::new(2.0, colour)));
}

/// Outlines what shows of the selection, or only the box round it if that is too much to trace.
pub(super) fn selection(painter: &Painter, view: &View, selection: &Selection) {
    let Some(area) = view.visible(selection.bounds()) else { return };
    if area.area() > MOST_TILED {
        return widgets::mark(painter, view.rect(selection.bounds()), theme::SIDE);
    }
    let mut sides = Vec::new();
    for (x, y) in Rect::new(area.x, area.y, area.width + 1, area.height + 1).cells() {
        for (other, end) in [((x - 1, y), (x, y + 1)), ((x, y - 1), (x + 1, y))] {
            if selection.contains((x, y)) != selection.contains(other) {
                sides.push(egui::Rect::from_min_max(view.corner((x, y)), view.corner(end)));
            }
        }
    }
    for (half_width, colour) in [(2.0, theme::BACKDROP), (1.0, theme::SIDE)] {
        painter.extend(
            sides.iter().map(|it| egui::Shape::rect_filled(it.expand(half_width), 0, colour)),
        );
    }
}

/// Outlines the cells that a press would paint.
pub(super) fn cursor(painter: &Painter, studio: &Studio, view: &View, cell: Cell) {
    if let Some(stamp) =
        studio.toolbox.selector.stamp().filter(|_| studio.toolbox.tool == Tool::Stamp)
    {
        let ((x, y), (width, height)) = (stamp.corner_around(cell), stamp.size());
        return widgets::mark(painter, view.rect(Rect::new(x, y, width, height)), Color32::WHITE);
    }
    let spans: Vec<_> = shapes::brush(cell, studio.toolbox.tip()).collect();
    let down_the_right =
        spans.iter().flat_map(|span| [(span.right, span.y), (span.right, span.y + 1)]);
    let up_the_left =
        spans.iter().rev().flat_map(|span| [(span.left, span.y + 1), (span.left, span.y)]);
    let mut corners: Vec<Cell> = down_the_right.chain(up_the_left).collect();
    corners.dedup();
    ring(painter, corners.into_iter().map(|corner| view.corner(corner)).collect(), Color32::WHITE);
}
