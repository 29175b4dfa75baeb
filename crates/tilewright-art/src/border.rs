//! The borders of a sheet's quarters: the pixels that have to meet when tiles are put together.
//!
//! Each quarter has four borders: two on the outside of its tile, and two along the cut. A border
//! lies on one bank of one of eight lines. On a map, it can meet any border on the other bank of
//! that line which has the same [`Profile`]. Detection and `check` both rest on this.
//!
//! ```text
//!     Closed         Rim          Full
//!    . . . .       . # o o       o o o o      <- the north border of a north-west quarter
//!    # # # #       . # o o       o o o o
//!    o o o o       . # o o       o o o o      . outside   # outline   o fill
//! ```

use tilewright::{Corner, Rect, Shape, Side, Tile};

use crate::{Layout, Rgba, tileset::Quarters};

/// Which of the five drawings a quarter of a blob tile is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Case {
    Outer,
    /// The outline runs across.
    Level,
    /// The outline runs up and down.
    Upright,
    Inner,
    Fill,
}

impl Case {
    pub(crate) const fn of(tile: Tile, quarter: Corner) -> Self {
        let (upright, level) = quarter.sides();
        match (tile.connects(upright), tile.connects(level)) {
            (false, false) => Self::Outer,
            (false, true) => Self::Level,
            (true, false) => Self::Upright,
            (true, true) if tile.has_piece(quarter) => Self::Inner,
            (true, true) => Self::Fill,
        }
    }
}

/// A quarter of a sheet's cell that is in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    pub(crate) cell: usize,
    pub(crate) quarter: Corner,
    /// What the cell depicts.
    pub(crate) drawn: Shape,
    /// A shape whose tile shows this quarter: `drawn`, if that does.
    pub(crate) shown_in: Shape,
}

impl Piece {
    pub(crate) fn case(&self) -> Option<Case> {
        let Shape::Blob(tile) = self.drawn else { return None };
        Some(Case::of(tile, self.quarter))
    }

    pub(crate) fn is_inner_corner(&self) -> bool {
        self.case() == Some(Case::Inner)
    }
}

/// Every quarter that `layout` reads, in the order of the cells.
pub(crate) fn pieces(layout: &Layout) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for shown_in in layout.tiling().shapes() {
        for quarter in Corner::ALL {
            let Some(cell) = layout.source(shown_in, quarter) else { continue };
            let Some(drawn) = layout.shape_in(cell) else { continue };
            pieces.push(Piece { cell, quarter, drawn, shown_in });
        }
    }
    pieces.sort_by_key(|piece| (piece.cell, piece.quarter, piece.shown_in != piece.drawn));
    pieces.dedup_by_key(|piece| (piece.cell, piece.quarter));
    pieces
}

/// What a border should show, from one end to the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Profile {
    /// The outside of the material, all the way.
    Closed,
    /// Outside, then the outline, then fill.
    Rim,
    /// The same the other way round, which only dual-grid tiles have.
    ReversedRim,
    /// Fill, all the way.
    Full,
}

impl Profile {
    pub(crate) const ALL: [Self; 4] = [Self::Closed, Self::Rim, Self::ReversedRim, Self::Full];
}

/// Where borders meet: half of a tile's side, or half of a cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Line {
    pub(crate) is_cut: bool,
    /// The side of the tile at which it starts.
    pub(crate) start: Side,
}

/// A row or column of pixels at the edge of a piece.
#[derive(Clone, Debug)]
pub(crate) struct Border {
    pub(crate) piece: Piece,
    pub(crate) line: Line,
    /// The side of the piece that it lies on, and so its bank of the line.
    pub(crate) side: Side,
    pub(crate) profile: Profile,
    /// Where it lies in its tile.
    pub(crate) area: Rect,
    /// Premultiplied, from the start of the line.
    pub(crate) pixels: Vec<Rgba>,
}

/// The borders of `pieces`, sorted by line. `reader` gives a piece's pixels, by their place in
/// its tile.
pub(crate) fn borders<Reader: Fn(i32, i32) -> Rgba>(
    pieces: &[Piece],
    quarters: Quarters,
    reader: impl Fn(&Piece) -> Reader,
) -> Vec<Border> {
    let whole = Rect::new(0, 0, quarters.tile.0, quarters.tile.1);
    let mut borders = Vec::new();
    for piece in pieces {
        let pixel = reader(piece);
        let mut add = |within: Rect, side: Side, line: Line, profile: Profile| {
            if within.area() == 0 {
                return;
            }
            let area = strip(within, side, 1);
            let pixels = read_from(line.start, area, &pixel);
            borders.push(Border { piece: *piece, line, side, profile, area, pixels });
        };
        let (upright, level) = piece.quarter.sides();
        match piece.drawn {
            Shape::Blob(tile) => {
                for (side, start) in [(upright, level), (level, upright)] {
                    let inside = if tile.connects(start) { Profile::Full } else { Profile::Rim };
                    let outside = match tile.connects(side) {
                        false => Profile::Closed,
                        true if tile.has_piece(piece.quarter) => Profile::Rim,
                        true => inside,
                    };
                    let area = quarters.area(piece.quarter);
                    add(area, side, Line { is_cut: false, start }, outside);
                    add(area, side.opposite(), Line { is_cut: true, start }, inside);
                }
            }
            // The outline crosses the middle of a side, so each quarter speaks for a whole one.
            Shape::Dual(vertex) => {
                let (side, start, ends) = match piece.quarter {
                    Corner::NE => (Side::N, Side::W, [Corner::NW, Corner::NE]),
                    Corner::SE => (Side::E, Side::N, [Corner::NE, Corner::SE]),
                    Corner::SW => (Side::S, Side::W, [Corner::SW, Corner::SE]),
                    Corner::NW => (Side::W, Side::N, [Corner::NW, Corner::SW]),
                };
                let profile = match ends.map(|corner| vertex.has(corner)) {
                    [false, false] => Profile::Closed,
                    [false, true] => Profile::Rim,
                    [true, false] => Profile::ReversedRim,
                    [true, true] => Profile::Full,
                };
                add(whole, side, Line { is_cut: false, start }, profile);
            }
            Shape::Single => {}
            Shape::Hex(_) | Shape::HexDual(_) => {}
            _ => {}
        }
    }
    borders.sort_by_key(|border| border.line);
    borders
}

/// The pixels of a row or column, from its `start` end.
pub(crate) fn read_from(start: Side, area: Rect, pixel: impl Fn(i32, i32) -> Rgba) -> Vec<Rgba> {
    let (dx, dy) = start.opposite().offset();
    let Rect { x, y, .. } = strip(area, start, 1);
    (0..area.area() as i32).map(|step| pixel(x + step * dx, y + step * dy)).collect()
}

/// The borders of each line in turn.
pub(crate) fn lines(borders: &[Border]) -> impl Iterator<Item = &[Border]> {
    borders.chunk_by(|a, b| a.line == b.line)
}

/// The `depth` outermost rows or columns on one side of `area`.
pub(crate) fn strip(area: Rect, side: Side, depth: u32) -> Rect {
    match side {
        Side::N => Rect { height: depth, ..area },
        Side::W => Rect { width: depth, ..area },
        Side::S => Rect { y: area.y + (area.height - depth) as i32, height: depth, ..area },
        Side::E => Rect { x: area.x + (area.width - depth) as i32, width: depth, ..area },
    }
}

/// So that colours hidden under transparency count for nothing.
pub(crate) fn premultiplied([r, g, b, a]: Rgba) -> Rgba {
    let scale = |channel: u8| (u32::from(channel) * u32::from(a) / 255) as u8;
    if a == 255 { [r, g, b, a] } else { [scale(r), scale(g), scale(b), a] }
}

/// The mean of some pixels; clear if there are none.
pub(crate) fn mean(pixels: impl IntoIterator<Item = Rgba>) -> Rgba {
    let (mut sum, mut count) = ([0; 4], 0);
    for pixel in pixels {
        sum = std::array::from_fn(|channel| sum[channel] + u32::from(pixel[channel]));
        count += 1;
    }
    sum.map(|sum| (sum / count.max(1)) as u8)
}

/// The sum of the differences in every channel.
#[inline]
pub(crate) fn difference(a: &[Rgba], b: &[Rgba]) -> u32 {
    let channels = a.as_flattened().iter().zip(b.as_flattened());
    channels.map(|(a, b)| u32::from(a.abs_diff(*b))).sum()
}
