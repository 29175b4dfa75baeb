//! A picture cut up on one grid, with the edges of every tile ready to compare.

use std::array;

use tilewright::{Corner, Rect, Side};

use super::{
    edge::{Edge, SAMPLES},
    grid::Grid,
};
use crate::{
    Image, Rgba,
    border::{difference, mean, premultiplied},
};

/// A column and a row of the grid.
pub(super) type Spot = (i32, i32);

/// The spot so many columns and rows from another.
pub(super) const fn step((x, y): Spot, (dx, dy): (i32, i32)) -> Spot {
    (x + dx, y + dy)
}

/// The sides at which the edge along `side` starts and ends.
pub(super) const fn ends(side: Side) -> [Side; 2] {
    match side {
        Side::N | Side::S => [Side::W, Side::E],
        Side::E | Side::W => [Side::N, Side::S],
    }
}

/// Where `side` comes in [`Side::ALL`].
pub(super) const fn index(side: Side) -> usize {
    side.bit().trailing_zeros() as usize
}

pub(super) struct Tiles<'a> {
    pub(super) picture: &'a Image,
    pub(super) grid: Grid,
    bounds: Rect,
    /// Row by row; `None` where nothing is drawn.
    edges: Vec<Option<Box<[Edge; 4]>>>,
    nothing: Edge,
}

impl<'a> Tiles<'a> {
    pub(super) fn new(picture: &'a Image, grid: Grid) -> Self {
        let (columns, rows) = grid.count(picture.size());
        let bounds = Rect::new(0, 0, columns, rows);
        let nothing = Edge::of_pixels(1, |_| Rgba::default());
        let mut tiles = Self { picture, grid, bounds, edges: Vec::new(), nothing };
        let edges = |spot: Spot| {
            let is_drawn = tiles.pixels(spot, 1).any(|pixel| pixel[3] > 0);
            is_drawn.then(|| Box::new(Side::ALL.map(|side| tiles.line(spot, side, 0))))
        };
        tiles.edges = bounds.cells().map(edges).collect();
        tiles
    }

    /// The tiles that are `wanted`, with each edge the mean of a band along its side. Rocks and
    /// leaves are evened out of such an edge, and an outline that crosses it is kept.
    pub(super) fn smoothed(&self, wanted: impl Fn(Spot) -> bool) -> Self {
        let band = |spot: Spot, side: Side| {
            let line = |eighths: u32| self.line(spot, side, self.depth(side) * eighths / 8);
            Edge::typical([self.edge(spot, side), &line(1), &line(2), &line(3)])
        };
        let edges = |spot| wanted(spot).then(|| Box::new(Side::ALL.map(|side| band(spot, side))));
        let edges = self.bounds.cells().map(edges).collect();
        Self { edges, nothing: self.nothing.clone(), ..*self }
    }

    /// The columns and rows.
    pub(super) fn bounds(&self) -> Rect {
        self.bounds
    }

    pub(super) fn holds(&self, (x, y): Spot) -> bool {
        (x as u32) < self.bounds.width && (y as u32) < self.bounds.height
    }

    /// Every spot at which something is drawn, row by row.
    pub(super) fn drawn(&self) -> impl Iterator<Item = Spot> {
        self.bounds.cells().filter(|&spot| self.is_drawn(spot))
    }

    pub(super) fn is_drawn(&self, spot: Spot) -> bool {
        self.edges_at(spot).is_some()
    }

    /// Clear beyond the picture.
    pub(super) fn edge(&self, spot: Spot, side: Side) -> &Edge {
        self.edges_at(spot).map_or(&self.nothing, |edges| &edges[index(side)])
    }

    /// How unlike two tiles are on the same side.
    pub(super) fn gap(&self, a: Spot, b: Spot, side: Side) -> f32 {
        self.edge(a, side).gap(self.edge(b, side))
    }

    /// How unlike a `corner` and the `edge` tile beside it are on their outer `side`, close to
    /// where they meet. Further off, the corner may be rounded.
    pub(super) fn outer_gap(&self, corner: Spot, edge: Spot, side: Side) -> f32 {
        let part = if corner < edge { SAMPLES * 3 / 4..SAMPLES } else { 0..SAMPLES / 4 };
        self.edge(corner, side).gap_within(self.edge(edge, side), part)
    }

    /// How much two tiles differ, pixel for pixel, in the square at each of [`Corner::ALL`].
    pub(super) fn corner_gaps(&self, a: Spot, b: Spot) -> [f32; 4] {
        let (width, height) = self.grid.tile;
        let size = (width.div_ceil(4), height.div_ceil(4));
        let pixel = |spot: Spot, (x, y): (i32, i32)| {
            let (left, top) = self.grid.corner(spot);
            [premultiplied(self.picture.at(left + x as u32, top + y as u32))]
        };
        Corner::ALL.map(|corner| {
            let start = |way: i32, room: u32| if way < 0 { 0 } else { room as i32 };
            let (dx, dy) = corner.offset();
            let square =
                Rect::new(start(dx, width - size.0), start(dy, height - size.1), size.0, size.1);
            // An odd stride reaches every column, and leaves large tiles some 64 pixels.
            let sampled = square.cells().step_by((square.area() as usize / 64) | 1);
            let gaps = sampled.map(|at| difference(&pixel(a, at), &pixel(b, at)) as f32);
            let (sum, count) =
                gaps.fold((0.0_f32, 0.0_f32), |(sum, count), it| (sum + it * it, count + 1.0));
            (sum / count).sqrt()
        })
    }

    /// How plainly a seam would show if `b` lay on that side of `a`.
    pub(super) fn seam(&self, a: Spot, b: Spot, side: Side) -> f32 {
        self.edge(a, side).gap(self.edge(b, side.opposite()))
    }

    /// How many lines of pixels lie between `side` and the one opposite.
    pub(super) fn depth(&self, side: Side) -> u32 {
        match side {
            Side::N | Side::S => self.grid.tile.1,
            Side::E | Side::W => self.grid.tile.0,
        }
    }

    /// The line that runs `depth` pixels in from a side.
    pub(super) fn line(&self, spot: Spot, side: Side, depth: u32) -> Edge {
        Edge::of_pixels(self.depth(ends(side)[0]), self.along(spot, side, depth))
    }

    /// The mean colour of that line.
    pub(super) fn tint(&self, spot: Spot, side: Side, depth: u32) -> Rgba {
        mean((0..self.depth(ends(side)[0])).map(self.along(spot, side, depth)))
    }

    /// The tile as 4x4 mean colours, row by row, in which texture is lost and shapes are kept.
    pub(super) fn blur(&self, spot: Spot) -> [Rgba; 16] {
        let ((left, top), (width, height)) = (self.grid.corner(spot), self.grid.tile);
        let part = |at: u32, side: u32| at * side / 4..((at + 1) * side / 4).max(at * side / 4 + 1);
        array::from_fn(|at| {
            let (across, down) = (part(at as u32 % 4, width), part(at as u32 / 4, height));
            let places = down.flat_map(|y| across.clone().map(move |x| (left + x, top + y)));
            mean(places.map(|(x, y)| premultiplied(self.picture.at(x, y))))
        })
    }

    /// The greatest difference between two tiles in any part of their blurs.
    pub(super) fn blurred_gap(&self, a: Spot, b: Spot) -> f32 {
        let parts = self.blur(a).into_iter().zip(self.blur(b));
        parts.map(|(a, b)| difference(&[a], &[b])).max().unwrap_or(0) as f32
    }

    /// The pixels of every `stride`th row and column of a tile, premultiplied.
    pub(super) fn pixels(&self, spot: Spot, stride: usize) -> impl Iterator<Item = Rgba> {
        let ((left, top), (width, height)) = (self.grid.corner(spot), self.grid.tile);
        let row = move |y| (left..left + width).step_by(stride).map(move |x| self.picture.at(x, y));
        (top..top + height).step_by(stride).flat_map(row).map(premultiplied)
    }

    fn along(&self, spot: Spot, side: Side, depth: u32) -> impl Fn(u32) -> Rgba {
        let ((left, top), (width, height)) = (self.grid.corner(spot), self.grid.tile);
        let ((x, y), (dx, dy)) = match side {
            Side::N => ((left, top + depth), (1, 0)),
            Side::S => ((left, top + height - 1 - depth), (1, 0)),
            Side::W => ((left + depth, top), (0, 1)),
            Side::E => ((left + width - 1 - depth, top), (0, 1)),
        };
        move |at| premultiplied(self.picture.at(x + at * dx, y + at * dy))
    }

    fn edges_at(&self, spot: Spot) -> Option<&[Edge; 4]> {
        let at = self.holds(spot).then(|| spot.1 * self.bounds.width as i32 + spot.0)?;
        self.edges[at as usize].as_deref()
    }
}
