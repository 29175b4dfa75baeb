//! Turns cells into points on the screen, and back.

use eframe::egui::{Pos2, Rect, Vec2, vec2};
use tilewright::{GridKind, Projection};

use super::Stage;
use crate::model::Cell;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct View {
    /// Where pixel (0, 0) of the art lies.
    origin: [f64; 2],
    /// The points across a pixel of art.
    pixel: f64,
    pub(crate) projection: Projection,
    pub(crate) window: Rect,
}

impl View {
    pub(super) fn new(stage: &Stage, origin: [f64; 2], pixel: f64) -> Self {
        Self { origin, pixel, projection: stage.projection, window: stage.window }
    }

    /// Of the box round a cell.
    pub(crate) fn cell_size(&self) -> Vec2 {
        let (width, height) = self.projection.cell_size();
        vec2(width as f32, height as f32) * self.pixel as f32
    }

    fn point(&self, (x, y): (i64, i64)) -> Pos2 {
        let along = |axis: usize, at: i64| (self.origin[axis] + at as f64 * self.pixel) as f32;
        Pos2::new(along(0, x), along(1, y))
    }

    fn pixel_at(&self, point: Pos2) -> (i64, i64) {
        let along =
            |axis: usize| ((f64::from(point[axis]) - self.origin[axis]) / self.pixel).floor();
        (along(0) as i64, along(1) as i64)
    }

    /// A point of an outline: on squares and diamonds, the first corner of this cell.
    pub(crate) fn corner(&self, corner: Cell) -> Pos2 {
        self.point(self.projection.point(corner))
    }

    pub(crate) fn centre(&self, (x, y): Cell) -> Pos2 {
        self.point(self.projection.position(x, y)) + self.cell_size() / 2.0
    }

    /// The corners of a cell. Its side towards each neighbour in turn starts at one.
    pub(crate) fn outline(&self, (x, y): Cell) -> Vec<Pos2> {
        self.projection.corners(x, y).map(|corner| self.point(corner)).collect()
    }

    /// The box round some cells.
    pub(crate) fn rect(&self, cells: tilewright::Rect) -> Rect {
        self.area(self.projection.bounds(cells))
    }

    /// Their four corners, clockwise from the first cell's.
    pub(crate) fn quad(&self, cells: tilewright::Rect) -> [Pos2; 4] {
        if self.projection.grid() == GridKind::Isometric {
            let (right, bottom) = (cells.x + cells.width as i32, cells.y + cells.height as i32);
            let corners =
                [(cells.x, cells.y), (right, cells.y), (right, bottom), (cells.x, bottom)];
            return corners.map(|corner| self.corner(corner));
        }
        let rect = self.rect(cells);
        [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()]
    }

    pub(crate) fn area(&self, pixels: tilewright::Rect) -> Rect {
        self.pixels((pixels.x.into(), pixels.y.into()), (pixels.width, pixels.height))
    }

    /// Where some pixels of art lie. Both ends are worked out alike, so that neighbours meet with
    /// no crack.
    pub(crate) fn pixels(&self, (x, y): (i64, i64), (width, height): (u32, u32)) -> Rect {
        let end = (x + i64::from(width), y + i64::from(height));
        Rect::from_min_max(self.point((x, y)), self.point(end))
    }

    pub(crate) fn cell_at(&self, point: Pos2) -> Cell {
        let (x, y) = self.pixel_at(point);
        self.projection.cell_at(x, y)
    }

    /// The pixels of art that show.
    pub(crate) fn seen(&self) -> tilewright::Rect {
        let near = |at: i64| at.clamp(-(1 << 29), 1 << 29) as i32;
        let [first, last] = [self.window.min, self.window.max].map(|it| self.pixel_at(it));
        let length = |first, last| near(first).abs_diff(near(last)) + 1;
        tilewright::Rect::new(
            near(first.0),
            near(first.1),
            length(first.0, last.0),
            length(first.1, last.1),
        )
    }

    /// The cells of `bounds` that show, and on an isometric map as many again round them.
    pub(crate) fn visible(&self, bounds: tilewright::Rect) -> Option<tilewright::Rect> {
        self.projection.cells_under(self.seen()).intersection(bounds)
    }
}
