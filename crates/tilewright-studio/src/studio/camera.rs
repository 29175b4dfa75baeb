//! Which part of the map shows, and how large.

use eframe::egui::{Pos2, Rect, Vec2, vec2};
use serde::{Deserialize, Serialize};

use crate::model::{Cell, Contents};

/// Screen pixels to a pixel of art. From 1 up they are whole, which keeps pixels crisp and even.
const CLOSE_ZOOMS: [f32; 13] = [1., 2., 3., 4., 5., 6., 8., 10., 12., 16., 24., 32., 64.];

fn zooms() -> impl DoubleEndedIterator<Item = f32> {
    let far = (1..=16).rev().flat_map(|halvings| [1.0, 1.5].map(|it| it / (1 << halvings) as f32));
    far.chain(CLOSE_ZOOMS)
}

fn zoom_at_most(limit: f32) -> f32 {
    zooms().rfind(|&zoom| zoom <= limit).unwrap_or(1.0 / 65_536.0)
}

/// What a camera looks through and at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stage {
    pub(crate) window: Rect,
    pub(crate) pixels_per_point: f32,
    /// In pixels of art.
    pub(crate) tile: Vec2,
    /// In cells.
    pub(crate) map: Vec2,
}

impl Stage {
    pub(crate) fn new(window: Rect, pixels_per_point: f32, contents: &Contents) -> Self {
        let (tile, bounds) = (contents.art().tile_size(), contents.bounds());
        let map = vec2(bounds.width as f32, bounds.height as f32);
        Self { window, pixels_per_point, tile: vec2(tile.0 as f32, tile.1 as f32), map }
    }

    /// The same window on other contents.
    pub(crate) fn showing(self, contents: &Contents) -> Self {
        Self::new(self.window, self.pixels_per_point, contents)
    }

    fn fitting_zoom(&self) -> f32 {
        let room = self.window.size() * 0.94 * self.pixels_per_point;
        zoom_at_most((room / (self.map * self.tile)).min_elem())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Camera {
    /// The point of the map at the middle of the window, in cells. Single precision would jitter
    /// at the far side of a large map.
    centre: [f64; 2],
    zoom: f32,
    /// Where a pinch has got to between two zooms.
    pinch: f32,
}

impl Camera {
    /// Shows the whole map.
    pub(crate) fn fitting(stage: &Stage) -> Self {
        let centre = [stage.map.x, stage.map.y].map(|side| f64::from(side) / 2.0);
        Self { centre, zoom: stage.fitting_zoom(), pinch: 1.0 }
    }

    /// Shows as much as can be while cells are large enough to paint one by one.
    pub(crate) fn close_up(stage: &Stage) -> Self {
        const CELL: f32 = 32.0;
        let least = zoom_at_most(CELL * stage.pixels_per_point / stage.tile.max_elem());
        Self { zoom: stage.fitting_zoom().max(least), ..Self::fitting(stage) }
    }

    /// Mends one that was stored.
    pub(super) fn at_a_known_zoom(self) -> Self {
        Self { zoom: zoom_at_most(self.zoom), pinch: 1.0, ..self }
    }

    pub(crate) fn zoom(&self) -> f32 {
        self.zoom
    }

    pub(crate) fn view(&self, stage: &Stage) -> View {
        let scale = f64::from(stage.pixels_per_point);
        let cell = [0, 1].map(|axis| f64::from(stage.tile[axis] * self.zoom) / scale);
        let origin = [0, 1].map(|axis| {
            let exact = f64::from(stage.window.center()[axis]) - self.centre[axis] * cell[axis];
            (exact * scale).round() / scale
        });
        View { origin, cell, pixel: f64::from(self.zoom) / scale, window: stage.window }
    }

    /// Drags the map by `points`, but never out of reach.
    pub(crate) fn pan(&mut self, stage: &Stage, points: Vec2) {
        let cell = self.view(stage).cell;
        for axis in 0..2 {
            let reach = f64::from(stage.window.size()[axis]) * 0.45 / cell[axis];
            let centre = self.centre[axis] - f64::from(points[axis]) / cell[axis];
            self.centre[axis] = centre.clamp(-reach, f64::from(stage.map[axis]) + reach);
        }
    }

    /// Puts this point of the map, in cells, in the middle of the window.
    pub(crate) fn look_at(&mut self, point: Vec2) {
        self.centre = [point.x, point.y].map(f64::from);
    }

    /// Changes the zoom, keeping what is under `anchor` there.
    pub(crate) fn zoom_to(&mut self, stage: &Stage, zoom: f32, anchor: Pos2) {
        let before = self.view(stage).cell;
        self.zoom = zoom.max(zoom_at_most(stage.fitting_zoom() / 2.0).min(1.0));
        self.pinch = 1.0;
        let after = self.view(stage).cell;
        for axis in 0..2 {
            let offset = f64::from((anchor - stage.window.center())[axis]);
            self.centre[axis] += offset / before[axis] - offset / after[axis];
        }
        self.pan(stage, Vec2::ZERO);
    }

    fn next_zoom(&self, inwards: bool) -> f32 {
        let next = match inwards {
            true => zooms().find(|&zoom| zoom > self.zoom),
            false => zooms().rfind(|&zoom| zoom < self.zoom),
        };
        next.unwrap_or(self.zoom)
    }

    pub(crate) fn step(&mut self, stage: &Stage, inwards: bool, anchor: Pos2) {
        self.zoom_to(stage, self.next_zoom(inwards), anchor);
    }

    /// Gathers a smooth change of size, and steps once it is more than half-way to the next zoom.
    pub(crate) fn pinch(&mut self, stage: &Stage, factor: f32, anchor: Pos2) {
        let wanted = self.zoom * self.pinch * factor;
        let next = self.next_zoom(wanted > self.zoom);
        if (wanted / next).ln().abs() < (wanted / self.zoom).ln().abs() {
            self.zoom_to(stage, next, anchor);
        }
        self.pinch = (wanted / self.zoom).clamp(0.5, 2.0);
    }
}

/// Turns cells into points on the screen, and back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct View {
    origin: [f64; 2],
    cell: [f64; 2],
    /// The points across a pixel of art.
    pixel: f64,
    pub(crate) window: Rect,
}

impl View {
    pub(crate) fn cell_size(&self) -> Vec2 {
        vec2(self.cell[0] as f32, self.cell[1] as f32)
    }

    /// The top left corner of a cell.
    pub(crate) fn corner(&self, (x, y): Cell) -> Pos2 {
        let along =
            |axis: usize, at: i32| (self.origin[axis] + f64::from(at) * self.cell[axis]) as f32;
        Pos2::new(along(0, x), along(1, y))
    }

    pub(crate) fn rect(&self, cells: tilewright::Rect) -> Rect {
        let end = (cells.x + cells.width as i32, cells.y + cells.height as i32);
        Rect::from_min_max(self.corner((cells.x, cells.y)), self.corner(end))
    }

    /// Where some pixels of art lie. Both ends are worked out alike, so that neighbours meet with
    /// no crack.
    pub(crate) fn pixels(&self, (x, y): (i64, i64), size: Vec2) -> Rect {
        let point = |more: Vec2| {
            let along = |axis: usize, at: i64| {
                (self.origin[axis] + (at as f64 + f64::from(more[axis])) * self.pixel) as f32
            };
            Pos2::new(along(0, x), along(1, y))
        };
        Rect::from_min_max(point(Vec2::ZERO), point(size))
    }

    pub(crate) fn cell_at(&self, point: Pos2) -> Cell {
        let along =
            |axis: usize| ((f64::from(point[axis]) - self.origin[axis]) / self.cell[axis]).floor();
        (along(0) as i32, along(1) as i32)
    }

    /// The cells of `bounds` that show.
    pub(crate) fn visible(&self, bounds: tilewright::Rect) -> Option<tilewright::Rect> {
        let (first, last) = (self.cell_at(self.window.min), self.cell_at(self.window.max));
        let (width, height) = (first.0.abs_diff(last.0) + 1, first.1.abs_diff(last.1) + 1);
        tilewright::Rect::new(first.0, first.1, width, height).intersection(bounds)
    }
}

#[cfg(test)]
mod tests {
    use eframe::egui::pos2;

    use super::*;

    const STAGE: Stage = Stage {
        window: Rect::from_min_max(pos2(100.3, 50.0), pos2(901.0, 650.0)),
        pixels_per_point: 1.25,
        tile: vec2(16.0, 24.0),
        map: vec2(65_536.0, 4096.0),
    };

    #[test]
    fn zooming_keeps_the_cell_under_the_pointer_and_pixels_whole() {
        let (mut camera, pointer) = (Camera::close_up(&STAGE), pos2(237.0, 491.0));
        let cell = camera.view(&STAGE).cell_at(pointer);
        for _ in 0..8 {
            camera.step(&STAGE, true, pointer);
            let view = camera.view(&STAGE);
            assert_eq!(view.cell_at(pointer), cell);
            let pixel = view.corner(cell).to_vec2() * STAGE.pixels_per_point;
            assert!((pixel - pixel.round()).length() < 0.01 && camera.zoom().fract() == 0.0);
        }
    }

    #[test]
    fn the_largest_map_fits_and_cannot_be_lost() {
        let bounds = tilewright::Rect::new(0, 0, 65_536, 4096);
        let mut camera = Camera::fitting(&STAGE);
        assert_eq!(camera.view(&STAGE).visible(bounds), Some(bounds));
        camera.pan(&STAGE, vec2(1e9, -1e9));
        assert!(camera.view(&STAGE).visible(bounds).is_some());
    }
}
