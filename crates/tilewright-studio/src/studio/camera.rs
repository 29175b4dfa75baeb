//! Which part of the map shows, and how large.

use eframe::egui::{Pos2, Rect, Vec2, vec2};
use serde::{Deserialize, Serialize};
use tilewright::{GridKind, Projection};

use super::View;
use crate::model::Contents;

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
    pub(crate) projection: Projection,
    pub(crate) cells: tilewright::Rect,
}

impl Stage {
    pub(crate) fn new(window: Rect, pixels_per_point: f32, contents: &Contents) -> Self {
        Self {
            window,
            pixels_per_point,
            projection: contents.projection(),
            cells: contents.bounds(),
        }
    }

    /// The box round a cell, in pixels of art.
    fn tile(&self) -> Vec2 {
        let (width, height) = self.projection.cell_size();
        vec2(width as f32, height as f32)
    }

    /// Where the map starts and ends along an axis, in such boxes.
    fn extent(&self, axis: usize) -> [f64; 2] {
        let tilewright::Rect { x, y, width, height } = self.projection.bounds(self.cells);
        let (start, length) = (f64::from([x, y][axis]), f64::from([width, height][axis]));
        [start, start + length].map(|pixels| pixels / f64::from(self.tile()[axis]))
    }

    /// The same window on other contents.
    pub(crate) fn showing(self, contents: &Contents) -> Self {
        Self::new(self.window, self.pixels_per_point, contents)
    }

    fn fitting_zoom(&self) -> f32 {
        let room = self.window.size() * 0.94 * self.pixels_per_point;
        let map = self.projection.bounds(self.cells);
        zoom_at_most((room / vec2(map.width as f32, map.height as f32)).min_elem())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Camera {
    /// The point of the map at the middle of the window, in boxes. Single precision would jitter
    /// at the far side of a large map.
    centre: [f64; 2],
    zoom: f32,
    /// Where a pinch has got to between two zooms.
    pinch: f32,
}

impl Camera {
    /// Shows the whole map.
    pub(crate) fn fitting(stage: &Stage) -> Self {
        let centre = [0, 1].map(|axis| stage.extent(axis)).map(|[start, end]| start.midpoint(end));
        Self { centre, zoom: stage.fitting_zoom(), pinch: 1.0 }
    }

    /// Shows as much as can be while cells are large enough to paint one by one.
    pub(crate) fn close_up(stage: &Stage) -> Self {
        const CELL: f32 = 32.0;
        let least = zoom_at_most(CELL * stage.pixels_per_point / stage.tile().max_elem());
        Self { zoom: stage.fitting_zoom().max(least), ..Self::fitting(stage) }
    }

    /// Mends one that was stored.
    pub(super) fn at_a_known_zoom(self) -> Self {
        Self { zoom: zoom_at_most(self.zoom), pinch: 1.0, ..self }
    }

    pub(crate) fn zoom(&self) -> f32 {
        self.zoom
    }

    /// The points across a cell's box, and down it.
    fn cell(&self, stage: &Stage) -> [f64; 2] {
        [0, 1].map(|axis| {
            f64::from(stage.tile()[axis] * self.zoom) / f64::from(stage.pixels_per_point)
        })
    }

    pub(crate) fn view(&self, stage: &Stage) -> View {
        let scale = f64::from(stage.pixels_per_point);
        let cell = self.cell(stage);
        let origin = [0, 1].map(|axis| {
            let exact = f64::from(stage.window.center()[axis]) - self.centre[axis] * cell[axis];
            (exact * scale).round() / scale
        });
        View::new(stage, origin, f64::from(self.zoom) / scale)
    }

    /// Drags the map by `points`, but never out of reach.
    pub(crate) fn pan(&mut self, stage: &Stage, points: Vec2) {
        let cell = self.cell(stage);
        for axis in 0..2 {
            let reach = f64::from(stage.window.size()[axis]) * 0.45 / cell[axis];
            let centre = self.centre[axis] - f64::from(points[axis]) / cell[axis];
            let [start, end] = stage.extent(axis);
            self.centre[axis] = centre.clamp(start - reach, end + reach);
        }
        // The corners of the box round an isometric map are empty.
        let view = self.view(stage);
        let (x, y) = view.cell_at(view.window.center());
        let (right, bottom) = (stage.cells.width as i32 - 1, stage.cells.height as i32 - 1);
        if stage.projection.grid() == GridKind::Isometric && !stage.cells.contains(x, y) {
            let nearest = view.centre((x.clamp(0, right), y.clamp(0, bottom)));
            let beyond = nearest - view.window.shrink2(view.window.size() * 0.05).clamp(nearest);
            (0..2).for_each(|axis| self.centre[axis] += f64::from(beyond[axis]) / cell[axis]);
        }
    }

    /// Puts a point in the middle of the window, given as shares of the map's width and height.
    pub(crate) fn look_at(&mut self, stage: &Stage, share: Vec2) {
        self.centre = [0, 1].map(|axis| {
            let [start, end] = stage.extent(axis);
            start + (end - start) * f64::from(share[axis])
        });
    }

    /// Changes the zoom, keeping what is under `anchor` there.
    pub(crate) fn zoom_to(&mut self, stage: &Stage, zoom: f32, anchor: Pos2) {
        let before = self.cell(stage);
        self.zoom = zoom.max(zoom_at_most(stage.fitting_zoom() / 2.0).min(1.0));
        self.pinch = 1.0;
        let after = self.cell(stage);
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

#[cfg(test)]
mod tests {
    use eframe::egui::pos2;

    use super::*;

    fn stage(grid: GridKind) -> Stage {
        Stage {
            window: Rect::from_min_max(pos2(100.3, 50.0), pos2(901.0, 650.0)),
            pixels_per_point: 1.25,
            projection: Projection::new(grid, (16, 24)).unwrap(),
            cells: tilewright::Rect::new(0, 0, 65_536, 4096),
        }
    }

    #[test]
    fn zooming_keeps_the_cell_under_the_pointer_and_pixels_whole() {
        let stage = stage(GridKind::Square);
        let (mut camera, pointer) = (Camera::close_up(&stage), pos2(237.0, 491.0));
        let cell = camera.view(&stage).cell_at(pointer);
        for _ in 0..8 {
            camera.step(&stage, true, pointer);
            let view = camera.view(&stage);
            assert_eq!(view.cell_at(pointer), cell);
            let pixel = view.corner(cell).to_vec2() * stage.pixels_per_point;
            assert!((pixel - pixel.round()).length() < 0.01 && camera.zoom().fract() == 0.0);
        }
    }

    #[test]
    fn the_largest_map_fits_and_cannot_be_lost() {
        for stage in GridKind::ALL.iter().copied().map(stage) {
            let mut camera = Camera::fitting(&stage);
            assert_eq!(camera.view(&stage).visible(stage.cells), Some(stage.cells));
            camera.zoom_to(&stage, 2.0, stage.window.center());
            camera.pan(&stage, vec2(1e9, -1e9));
            assert!(camera.view(&stage).visible(stage.cells).is_some());
        }
    }
}
