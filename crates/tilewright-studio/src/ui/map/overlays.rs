//! The grid, tile numbers, collision outlines and the tool's footprint.

use std::collections::BTreeSet;

use eframe::egui::{self, Align2, Color32, Painter, Pos2, Stroke, StrokeKind, Vec2, vec2};
use tilewright::{GridKind, Polygon, Rect, Shape, Terrain};

use super::tiles::MOST_TILED;
use crate::{
    model::{Cell, LayerId, Selection, Tool, shapes},
    studio::{Studio, View},
    ui::{
        textures::{Cached, chequer},
        theme,
    },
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
    if shows(studio.overlays.grid, has_room_for_grid(view), "the grid") {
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

/// Hexes need more, as each side is a line of its own.
fn has_room_for_grid(view: &View) -> bool {
    view.cell_size().min_elem() >= if view.projection.grid().is_hex() { 12.0 } else { 5.0 }
}

/// What shows where there are no tiles: the map's extent, and a light grid.
pub(super) fn paint_beneath(painter: &Painter, studio: &Studio, view: &View, area: Rect) {
    let edge = Stroke::new(1.0, theme::HOVER);
    if view.projection.grid() == GridKind::Square {
        let cell = view.cell_size();
        // Starting on an even cell keeps the pattern still as the map moves.
        let from = view.corner((area.x & !1, area.y & !1));
        let square = if cell.min_elem() >= 8.0 { cell } else { Vec2::splat(8.0) };
        chequer(painter, egui::Rect::from_min_max(from, view.rect(area).max), square);
        painter.rect_stroke(view.rect(area), 0, edge, StrokeKind::Outside);
    } else {
        painter.add(egui::Shape::convex_polygon(view.quad(area).into(), theme::RAISED, edge));
    }
    if studio.overlays.grid && has_room_for_grid(view) {
        grid(painter, view, area, Color32::from_white_alpha(70));
    }
}

fn grid(painter: &Painter, view: &View, area: Rect, colour: Color32) {
    let stroke = Stroke::new(painter.pixels_per_point().recip(), colour);
    let lines = if view.projection.grid().is_hex() {
        sides(view, area, |cell, (x, y)| cell < (x, y) || !area.contains(x, y))
    } else {
        let (right, bottom) = (area.x + area.width as i32, area.y + area.height as i32);
        let columns = (area.x..=right).map(|x| [(x, area.y), (x, bottom)]);
        let rows = (area.y..=bottom).map(|y| [(area.x, y), (right, y)]);
        columns.chain(rows).map(|ends| ends.map(|end| view.corner(end))).collect()
    };
    painter.extend(lines.into_iter().map(|ends| egui::Shape::line_segment(ends, stroke)));
}

/// The ends of each side that `is_wanted`, given a cell of `area` and its neighbour there.
fn sides(view: &View, area: Rect, is_wanted: impl Fn(Cell, Cell) -> bool) -> Vec<[Pos2; 2]> {
    let mut sides = Vec::new();
    for (x, y) in area.cells() {
        let around = view.projection.neighbours(x, y).enumerate();
        for (side, _) in around.filter(|&(_, other)| is_wanted((x, y), other)) {
            let corners = view.outline((x, y));
            sides.push([corners[side], corners[(side + 1) % corners.len()]]);
        }
    }
    sides
}

/// Draws a line round those cells of `area` that it `holds`.
fn border(
    painter: &Painter,
    view: &View,
    area: Rect,
    colour: Color32,
    holds: impl Fn(Cell) -> bool,
) {
    let sides = sides(view, area, |cell, other| holds(cell) && !holds(other));
    for stroke in [Stroke::new(4.0, theme::BACKDROP), Stroke::new(2.0, colour)] {
        // Each runs on a little, to meet the next with no notch.
        let line = |&[from, to]: &[Pos2; 2]| {
            let more = (to - from).normalized();
            egui::Shape::line_segment([from - more, to + more], stroke)
        };
        painter.extend(sides.iter().map(line));
    }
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
                (view.centre((x, y)), colour)
            }
            Shape::Dual(_) => (view.corner((x, y)), theme::TEXT),
            Shape::Single => continue,
            Shape::Hex(_) | Shape::HexDual(_) => (view.centre((x, y)), theme::TEXT),
            _ => continue,
        };
        tag(painter, centre, Align2::CENTER_CENTER, shape.number().to_string(), size, colour);
    }
}

/// Text on a dark patch, to be read over any art.
pub(super) fn tag(
    painter: &Painter,
    at: Pos2,
    anchor: Align2,
    text: String,
    size: f32,
    colour: Color32,
) {
    let text = painter.layout_no_wrap(text, theme::bold(size), colour);
    let rect = anchor.anchor_size(at, text.size());
    painter.rect_filled(rect.expand2(vec2(2.0, 0.0)), 3, Color32::from_black_alpha(160));
    painter.galley(rect.min, text, colour);
}

pub(super) fn ring(painter: &Painter, points: Vec<Pos2>, colour: Color32) {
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
        return ring(painter, view.quad(selection.bounds()).into(), theme::SIDE);
    }
    border(painter, view, area, theme::SIDE, |cell| selection.contains(cell));
}

/// Outlines the cells that a press would paint.
pub(super) fn cursor(painter: &Painter, studio: &Studio, view: &View, cell: Cell) {
    let toolbox = &studio.toolbox;
    if let Some(stamp) = toolbox.selector.stamp().filter(|_| toolbox.tool == Tool::Stamp) {
        let ((x, y), (width, height)) = (stamp.corner_around(cell), stamp.size());
        return ring(painter, view.quad(Rect::new(x, y, width, height)).into(), Color32::WHITE);
    }
    let spans = shapes::line(&view.projection, cell, cell, toolbox.tip());
    let cells = BTreeSet::from_iter(spans.iter().flat_map(|span| span.rect().cells()));
    let area = shapes::bounds(spans.into_iter()).unwrap_or_default();
    border(painter, view, area, Color32::WHITE, |cell| cells.contains(&cell));
}
