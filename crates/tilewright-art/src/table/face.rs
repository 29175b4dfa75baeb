//! The faces that hang below a wall's south edge.

use tilewright::{BlobMask, Corner, Side};

use super::{Cutter, Matching, Slot, Table, blob::spliced, vertex_of};
use crate::{Error, Image, tileset::Quarters};

/// A tile of face, and whether it goes on to the west and to the east.
struct Face {
    depth: u32,
    joins: [bool; 2],
    image: Image,
}

/// For each row of face: the tile that stands alone, the west end, the middle and the east end.
pub(super) fn rows(
    table: &Table,
    quarters: Quarters,
    cut: Cutter<'_>,
) -> Result<Vec<[Image; 4]>, Error> {
    let mut faces = Vec::new();
    for (_, (x, y)) in table.entries((0, 0)).filter(|(slot, _)| *slot == Slot::Face) {
        let above = |depth: u32| {
            table.slot(x.try_into().ok()?, y.checked_sub_unsigned(depth + 1)?.try_into().ok()?)
        };
        let depth = (0..).take_while(|&depth| above(depth) == Some(Slot::Face)).count() as u32;
        let joins = above(depth).and_then(Slot::mask).map_or([true; 2], |it| joins(table, it));
        faces.push(Face { depth, joins, image: cut((x, y))? });
    }

    let mut rows = Vec::new();
    while let Some(first) = faces.iter().find(|face| face.depth as usize == rows.len()) {
        let tile = |joins: [bool; 2]| {
            let source = |quarter: Corner| {
                let half = usize::from(quarter.offset().0 > 0);
                let row = faces.iter().filter(|face| face.depth == first.depth);
                let flaws = |face: &&Face| (face.joins[half] != joins[half], face.joins != joins);
                &row.min_by_key(flaws).unwrap_or(first).image
            };
            spliced(Corner::ALL.map(source), quarters)
        };
        let (alone, middle) = (tile([false, false])?, tile([true, true])?);
        rows.push([alone, tile([false, true])?, middle, tile([true, false])?]);
    }
    Ok(rows)
}

/// Whether the wall whose top is `mask` goes on to the west and to the east.
fn joins(table: &Table, mask: u8) -> [bool; 2] {
    match table.matching {
        Matching::Blob | Matching::Sides => {
            [Side::W, Side::E].map(|side| BlobMask::from_neighbours(mask).tile().connects(side))
        }
        Matching::Corners => {
            [Corner::NW, Corner::NE].map(|at| vertex_of(mask).is_some_and(|it| it.has(at)))
        }
    }
}
