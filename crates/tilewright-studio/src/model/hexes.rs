//! The cells that each tool covers where they are hexes, which have six neighbours.

use std::collections::BTreeSet;

use tilewright::Projection;

use super::{Cell, shapes::Span};

/// All that a brush touches on its way from one hex to another. Each `size` above 1 adds a ring.
pub(super) fn line(projection: &Projection, from: Cell, to: Cell, size: u32) -> Vec<Span> {
    let mut ring = Vec::from_iter(walk(projection, from, to));
    let mut cells = BTreeSet::from_iter(ring.iter().map(|&(x, y)| (y, x)));
    for _ in 1..size {
        let around = ring.iter().flat_map(|&(x, y)| projection.neighbours(x, y));
        ring = around.filter(|&(x, y)| cells.insert((y, x))).collect();
    }
    let cells = Vec::from_iter(cells);
    let runs = cells.chunk_by(|a, b| (a.0, a.1 + 1) == *b);
    runs.map(|run| Span { y: run[0].0, left: run[0].1, right: run[0].1 + run.len() as i32 })
        .collect()
}

/// Of the steps that come nearer, it takes the one that strays least from a straight line.
fn walk(projection: &Projection, from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    // Columns that slant with the rows make every step one of the same six.
    let slanted = |(x, y): Cell| match projection.grid() {
        tilewright::GridKind::HexFlat => {
            (i64::from(y - ((x + projection.origin().0) >> 1)), i64::from(x))
        }
        _ => (i64::from(x - ((y + projection.origin().1) >> 1)), i64::from(y)),
    };
    let to_end = move |cell| (slanted(to).0 - slanted(cell).0, slanted(to).1 - slanted(cell).1);
    let whole = to_end(from);
    let rank = move |&cell: &Cell| {
        let (along, across) = to_end(cell);
        let distance = along.abs() + across.abs() + (along + across).abs();
        (distance, (along * whole.1 - across * whole.0).abs())
    };
    std::iter::successors(Some(from), move |&(x, y)| {
        projection.neighbours(x, y).min_by_key(rank).filter(|_| (x, y) != to)
    })
}

#[cfg(test)]
mod tests {
    use tilewright::{GridKind, Rect};

    use super::*;

    fn cells(spans: Vec<Span>) -> BTreeSet<Cell> {
        spans.into_iter().flat_map(|span| span.rect().cells()).collect()
    }

    #[test]
    fn a_line_is_as_short_as_can_be_and_brushes_are_rings() {
        for (grid, origin) in
            [(GridKind::HexPointy, 0), (GridKind::HexPointy, 1), (GridKind::HexFlat, 1)]
        {
            let hexes = Projection::new(grid, (28, 32)).unwrap().with_origin(origin, origin);
            let disc = |size| cells(line(&hexes, (0, 0), (0, 0), size));
            assert_eq!([1, 2, 3].map(|size| disc(size).len()), [1, 7, 19]);
            for to in Rect::new(-5, -5, 11, 11).cells() {
                let least = (1..).find(|&size| disc(size).contains(&to));
                assert_eq!(Some(cells(line(&hexes, (0, 0), to, 1)).len() as u32), least, "{to:?}");
            }
        }
    }
}
