//! The cells that each tool covers, as runs along rows that never overlap.

use std::ops::Range;

use tilewright::{Grid, Projection, Rect};

use super::hexes;

/// A column and a row. It may lie off the map.
pub(crate) type Cell = (i32, i32);

/// The cells of row `y` from `left` up to, but not including, `right`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) y: i32,
    pub(crate) left: i32,
    pub(crate) right: i32,
}

impl Span {
    pub(crate) fn rect(self) -> Rect {
        Rect::new(self.left, self.y, self.left.abs_diff(self.right), 1)
    }

    /// Where it lies among the cells of a grid so wide, which it must be within.
    pub(super) fn range(self, width: u32) -> Range<usize> {
        let row = self.y as usize * width as usize;
        row + self.left as usize..row + self.right as usize
    }

    /// The part inside `bounds`, if there is any.
    pub(crate) fn clip(self, bounds: Rect) -> Option<Self> {
        let part = self.rect().intersection(bounds)?;
        Some(Self { y: self.y, left: part.x, right: part.x + part.width as i32 })
    }
}

/// The runs of like cells in a row that starts at this cell.
pub(super) fn runs(row: &[u8], (mut right, y): Cell) -> impl Iterator<Item = (Span, u8)> {
    row.chunk_by(|a, b| a == b).map(move |run| {
        let left = right;
        right += run.len() as i32;
        (Span { y, left, right }, run[0])
    })
}

/// Copies what fits of one grid into another, with its top left at this cell.
pub(super) fn copy_cells(from: &Grid, to: &mut Grid, (x, y): Cell) {
    let (part, width) =
        (to.bounds().intersection(Rect { x, y, ..from.bounds() }).unwrap_or_default(), to.width());
    for row in part.y..part.y + part.height as i32 {
        let target = Span { y: row, left: part.x, right: part.x + part.width as i32 };
        let source = Span { y: row - y, left: target.left - x, right: target.right - x };
        to.as_mut_slice()[target.range(width)]
            .copy_from_slice(&from.as_slice()[source.range(from.width())]);
    }
}

/// The least rectangle round some spans.
pub(crate) fn bounds(spans: impl Iterator<Item = Span>) -> Option<Rect> {
    let sides = spans.map(|it| (it.left, it.y, it.right, it.y + 1));
    let (left, top, right, bottom) =
        sides.reduce(|a, b| (a.0.min(b.0), a.1.min(b.1), a.2.max(b.2), a.3.max(b.3)))?;
    Some(Rect::new(left, top, left.abs_diff(right), top.abs_diff(bottom)))
}

/// A brush `size` cells across: square up to 3, and round above that.
fn brush((x, y): Cell, size: u32) -> impl Iterator<Item = Span> {
    let size = size as i32;
    let (left, top) = (x - (size - 1) / 2, y - (size - 1) / 2);
    // Distances are doubled, so that the middle of an even brush is a whole number.
    let from_middle = move |at: i32| (2 * at + 1 - size).pow(2);
    (0..size).map(move |row| {
        let is_outside = |&column: &i32| from_middle(column) + from_middle(row) > size * size;
        let inset = (0..size).take_while(is_outside).count() as i32;
        Span { y: top + row, left: left + inset, right: left + size - inset }
    })
}

/// All that a brush touches on its way from one cell to another.
///
/// It moves by sides only: cells that meet at a corner do not join, so a diagonal step would
/// leave a row of islands.
pub(crate) fn line(projection: &Projection, from: Cell, to: Cell, size: u32) -> Vec<Span> {
    if projection.grid().is_hex() {
        return hexes::line(projection, from, to, size);
    }
    let top = from.1.min(to.1) - (size as i32 - 1) / 2;
    let rows = (from.1.abs_diff(to.1) + size) as i32;
    let mut spans: Vec<_> =
        (top..top + rows).map(|y| Span { y, left: i32::MAX, right: i32::MIN }).collect();
    let tip: Vec<_> = brush((0, 0), size).collect();
    for (x, y) in walk(from, to) {
        for part in &tip {
            let span = &mut spans[(y + part.y - top) as usize];
            span.left = span.left.min(x + part.left);
            span.right = span.right.max(x + part.right);
        }
    }
    spans
}

pub(super) fn walk(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (across, down) = (i64::from(from.0.abs_diff(to.0)), i64::from(from.1.abs_diff(to.1)));
    let steps = std::iter::successors(Some((0, 0)), move |&(x, y)| {
        let is_x_behind = (1 + 2 * x) * down < (1 + 2 * y) * across;
        ((x, y) != (across, down)).then_some(if is_x_behind { (x + 1, y) } else { (x, y + 1) })
    });
    let sign = ((to.0 - from.0).signum(), (to.1 - from.1).signum());
    steps.map(move |(x, y)| (from.0 + x as i32 * sign.0, from.1 + y as i32 * sign.1))
}

/// The rectangle with these opposite corners: filled, or only a border of the given thickness.
pub(crate) fn rectangle(a: Cell, b: Cell, border: Option<u32>) -> Vec<Span> {
    let (left, right) = (a.0.min(b.0), a.0.max(b.0) + 1);
    let (top, bottom) = (a.1.min(b.1), a.1.max(b.1) + 1);
    let border = border.map_or(right - left, |border| border as i32);
    let mut spans = Vec::new();
    for y in top..bottom {
        if y < top + border || y >= bottom - border || 2 * border >= right - left {
            spans.push(Span { y, left, right });
        } else {
            spans.push(Span { y, left, right: left + border });
            spans.push(Span { y, left: right - border, right });
        }
    }
    spans
}

/// The `open` cells, in rows so wide, that can be reached by sides from `start`, which is a cell.
pub(super) fn flood(
    projection: &Projection,
    mut open: Vec<bool>,
    width: u32,
    start: Cell,
) -> Vec<Span> {
    let (width, height) = (width as usize, open.len() / width as usize);
    let mut spans = Vec::new();
    let mut seeds = vec![(start.0 as usize, start.1 as usize)];
    while let Some((x, y)) = seeds.pop() {
        let row = &mut open[y * width..][..width];
        if !row[x] {
            continue;
        }
        let left = row[..x].iter().rposition(|&open| !open).map_or(0, |wall| wall + 1);
        let right = row[x..].iter().position(|&open| !open).map_or(width, |wall| x + wall);
        row[left..right].fill(false);
        spans.push(Span { y: y as i32, left: left as i32, right: right as i32 });
        for next in [y.wrapping_sub(1), y + 1].into_iter().filter(|&y| y < height) {
            // A hex at the end of a run may touch one beyond it in the next row.
            let reaches = |from: usize, to: usize| {
                let mut around = projection.neighbours(from as i32, y as i32);
                usize::from(to < width && around.any(|it| it == (to as i32, next as i32)))
            };
            let (left, right) =
                (left - reaches(left, left.wrapping_sub(1)), right + reaches(right - 1, right));
            let row = &open[next * width..][..width];
            let starts = (left..right).filter(|&x| row[x] && (x == left || !row[x - 1]));
            seeds.extend(starts.map(|x| (x, next)));
        }
    }
    spans
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn cells(spans: impl IntoIterator<Item = Span>) -> BTreeSet<Cell> {
        let all: Vec<_> = spans.into_iter().flat_map(|span| span.rect().cells()).collect();
        let distinct = BTreeSet::from_iter(all.iter().copied());
        assert_eq!(all.len(), distinct.len(), "spans overlap");
        distinct
    }

    fn squares() -> Projection {
        Projection::new(tilewright::GridKind::Square, (1, 1)).unwrap()
    }

    fn drawn(picture: &str) -> BTreeSet<Cell> {
        let rows = picture.split(' ').zip(0..);
        rows.flat_map(|(row, y)| row.match_indices('#').map(move |(x, _)| (x as i32, y))).collect()
    }

    #[test]
    fn brushes_are_square_and_then_round() {
        assert_eq!(cells(brush((0, 0), 2)), drawn("## ##"));
        assert_eq!(cells(brush((1, 1), 3)), drawn("### ### ###"));
        assert_eq!(cells(brush((2, 2), 5)), drawn(".###. ##### ##### ##### .###."));
    }

    #[test]
    fn a_line_in_any_direction_is_one_piece_with_no_spare_cell() {
        for to in Rect::new(0, 0, 15, 15).cells() {
            let line = cells(line(&squares(), (7, 7), to, 1));
            let open = Rect::new(0, 0, 15, 15).cells().map(|at| line.contains(&at));
            assert!(cells(flood(&squares(), open.collect(), 15, (7, 7))).contains(&to), "{to:?}");
            assert_eq!(line.len() as i32, (to.0 - 7).abs() + (to.1 - 7).abs() + 1);
        }
    }

    #[test]
    fn a_wide_line_is_the_brush_at_every_step() {
        for (to, size) in [((9, 2), 4), ((-3, 11), 7), ((0, 0), 2), ((-5, -5), 3)] {
            let stamps = walk((0, 0), to).flat_map(|at| cells(brush(at, size))).collect();
            assert_eq!(cells(line(&squares(), (0, 0), to, size)), stamps);
        }
    }

    #[test]
    fn rectangles_are_filled_or_hollow() {
        assert_eq!(cells(rectangle((3, 2), (0, 0), Some(1))), drawn("#### #..# ####"));
        assert_eq!(cells(rectangle((0, 2), (2, 0), Some(2))), drawn("### ### ###"));
        assert_eq!(cells(rectangle((0, 0), (0, 3), None)), drawn("# # # #"));
    }

    #[test]
    fn a_flood_turns_corners_but_does_not_leak_through_them() {
        let open = "#.#.###....#".chars().map(|cell| cell == '#').collect();
        assert_eq!(cells(flood(&squares(), open, 4, (0, 0))), drawn("#.#. ###."));
    }
}
