//! Diamonds from square art, and hexes from one fill tile.

use tilewright::{GridKind, HexMask, Shape, Tiling};

use super::edging::Brush;
use crate::{Edging, Error, Image, TileSet, colour::CLEAR, grid::Footprint, tileset::Quarters};

impl TileSet {
    /// These square tiles as diamonds of this size, with their tops at the upper right. Diamonds
    /// twice as wide as the square, and as high, keep its scale.
    pub fn to_isometric(&self, width: u32, height: u32) -> Result<Self, Error> {
        if self.grid() != GridKind::Square {
            return Err(Error::Options("only square tiles can be projected into diamonds"));
        }
        let footprint = Footprint::flat(GridKind::Isometric, (width, height))?;
        let (width, height) = (i64::from(width), i64::from(height));
        Self::from_fn(self.tiling(), Quarters::on(footprint), |shape| {
            let square = self.get(shape);
            footprint.paint(square, |x, y| {
                let across = (2 * i64::from(x) + 1 - width) * height;
                let down = (2 * i64::from(y) + 1) * width;
                let along = |part: i64, side: u32| {
                    (part * i64::from(side)).div_euclid(2 * width * height) as u32
                };
                square
                    .at(along(down + across, square.width()), along(down - across, square.height()))
            })
        })
    }

    /// As [`from_fill`](Self::from_fill), for any grid. Diamonds are twice as wide as the fill, and
    /// as high. Hexes are cut from it, and their edging must fit in a quarter of it.
    pub fn from_fill_on(grid: GridKind, fill: &Image, edging: &Edging) -> Result<Self, Error> {
        let (width, height) = fill.size();
        if !grid.is_hex() {
            let square = Self::from_fill(fill, edging)?;
            let is_square = grid == GridKind::Square;
            return if is_square { Ok(square) } else { square.to_isometric(2 * width, height) };
        }
        let footprint = Footprint::flat(grid, (width, height))?;
        let brush = Brush::new(edging, fill, width.min(height) / 4).ok_or(Error::Options(
            "the outline, the edge strip and the corner radius must each fit in a quarter of a \
             hex, with the inset",
        ))?;
        let corners = footprint.corners();
        Self::from_fn(Tiling::Hex, Quarters::on(footprint), |shape| {
            let mask = if let Shape::Hex(mask) = shape { mask } else { HexMask::FILL };
            footprint.paint(fill, |x, y| {
                let edge = nearest_edge(&corners, footprint.corner_at(x, y), mask, (x, y), &brush);
                if footprint.holds(x, y) { brush.paint(fill.at(x, y), edge) } else { CLEAR }
            })
        })
    }
}

/// How far inside the material a pixel of the piece at `corner` lies, and how far along the edge.
fn nearest_edge(
    corners: &[(i32, i32)],
    corner: usize,
    mask: HexMask,
    (x, y): (u32, u32),
    brush: &Brush<'_>,
) -> Option<(i32, u32)> {
    let (u, v) = corners[corner];
    let point = (x as f32 + 0.5 - u as f32, y as f32 + 0.5 - v as f32);
    // Along a side from the corner, and in from it.
    let measure = |(side, end): (usize, usize)| {
        let (dx, dy) = ((corners[end].0 - u) as f32, (corners[end].1 - v) as f32);
        let (along, inward) = (point.0 * dx + point.1 * dy, point.0 * dy - point.1 * dx);
        (!mask.connects(side)).then_some((along / dx.hypot(dy), inward.abs() / dx.hypot(dy)))
    };
    let before = (corner + 5) % 6;
    let (inset, radius) = (brush.inset as f32, brush.radius as f32);
    let (along, depth) = match [(before, before), (corner, (corner + 1) % 6)].map(measure) {
        [None, None] => return None,
        // The edge bends away round the corner, into the next hex.
        [Some((along, inward)), None] | [None, Some((along, inward))] => {
            (along, along.min(0.0).hypot(inward))
        }
        [Some(a), Some(b)] => {
            let (along, inward) = if a.1 < b.1 { a } else { b };
            let centre = inset + radius;
            let short = centre * 30_f32.to_radians().tan() - along;
            (
                along,
                if short > 0.0 && inward < centre {
                    centre - short.hypot(centre - inward)
                } else {
                    inward
                },
            )
        }
    };
    Some(((depth - inset).floor() as i32, along.abs() as u32))
}
