//! One tile layer of one map, placed in its world.

use tilewright::Rect;

use super::encode;
use crate::{
    Error,
    cells::{canvas, lattice::Lattice},
    editors::{
        tiled::{
            data,
            document::{Chunk, Document},
            layers::Leaf,
            orientation::Orientation,
        },
        updating::Splice,
    },
    marks::mend::{Cell, Mended},
};

pub(super) struct Part<'a> {
    /// After those of its groups.
    pub(super) name: String,
    pub(super) is_left_alone: bool,
    /// In the world: the map's, or for an infinite one, those of the tiles.
    pub(super) bounds: Rect,
    grid: Grid,
    /// Where the map's cell 0,0 lies in the world.
    pub(super) shift: Cell,
    /// With their areas in the map, and their gids.
    chunks: Vec<(Chunk<'a>, Rect, Vec<u32>)>,
}

/// What two parts must share for their cells to line up.
#[derive(PartialEq)]
struct Grid {
    orientation: Orientation,
    /// The pixels by which the map lies off the world's grid.
    offset: (i64, i64),
    is_infinite: bool,
}

impl<'a> Part<'a> {
    pub(super) fn read(
        leaf: &Leaf<'_, 'a>,
        map: &Document<'_>,
        origin: (i64, i64),
    ) -> Result<Self, Error> {
        let [(x, y), offset] = map.orientation.place_in_world(origin, map.size.1);
        let Rect { x, y, .. } = canvas::area(x, y, 1, 1)?;
        let (mut chunks, mut placed) = (Vec::new(), Vec::new());
        for chunk @ &Chunk { at, size, .. } in leaf.chunks {
            let area = canvas::area(at.0.into(), at.1.into(), size.0, size.1)?;
            placed.push(canvas::area(
                i64::from(at.0) + i64::from(x),
                i64::from(at.1) + i64::from(y),
                size.0,
                size.1,
            )?);
            chunks.push((chunk.clone(), area, data::gids(&chunk.data, area)?));
        }
        let mut part = Self {
            name: leaf.full_name(),
            is_left_alone: leaf.is_left_alone() || leaf.is_added(),
            bounds: Rect::default(),
            grid: Grid { orientation: map.orientation, offset, is_infinite: map.is_infinite },
            shift: (x, y),
            chunks,
        };
        if map.is_infinite {
            placed = part.tiles().map(|((x, y), _)| Rect::new(x, y, 1, 1)).collect();
        }
        if placed.iter().any(|area| area.area() > 0) {
            part.bounds = canvas::bounds(placed)?;
        }
        Ok(part)
    }

    /// Takes its last row and column for the outside, unless something is painted there.
    pub(super) fn leave_out_spare_border(&mut self) {
        let Rect { width: width @ 2.., height: height @ 2.., .. } = self.bounds else { return };
        let inner = Rect { width: width - 1, height: height - 1, ..self.bounds };
        if !self.is_infinite() && self.tiles().all(|((x, y), _)| inner.contains(x, y)) {
            self.bounds = inner;
        }
    }

    pub(super) fn lattice(&self) -> Lattice {
        self.grid.orientation.lattice
    }

    pub(super) fn is_infinite(&self) -> bool {
        self.grid.is_infinite
    }

    /// The gid of each cell that has one, by its place in the world.
    pub(super) fn tiles(&self) -> impl Iterator<Item = (Cell, u32)> {
        self.own_tiles().map(|((x, y), gid)| ((x + self.shift.0, y + self.shift.1), gid))
    }

    /// The same, by its place in the map.
    pub(super) fn own_tiles(&self) -> impl Iterator<Item = (Cell, u32)> {
        let cells = self.chunks.iter().flat_map(|(_, area, gids)| area.cells().zip(gids));
        cells.filter(|&(_, &gid)| gid != 0).map(|(cell, &gid)| (cell, gid))
    }

    /// Whether the two are one layer that runs from one map into the next.
    pub(super) fn touches(&self, other: &Self) -> bool {
        self.adjoins(other) && self.name == other.name
    }

    pub(super) fn adjoins(&self, other: &Self) -> bool {
        let Rect { x, y, width, height } = self.bounds;
        let around = Rect::new(x - 1, y - 1, width + 2, height + 2);
        around.intersection(other.bounds).is_some() && self.grid == other.grid
    }

    pub(super) fn overlaps(&self, other: &Self) -> bool {
        self.bounds.intersection(other.bounds).is_some()
    }

    /// What became of this part of a layer, with the cells as its map numbers them.
    pub(super) fn share_of(&self, whole: &Mended) -> Mended {
        let own = |&(x, y): &Cell| {
            self.bounds.contains(x, y).then(|| (x - self.shift.0, y - self.shift.1))
        };
        Mended {
            changes: whole
                .changes
                .iter()
                .filter_map(|(cell, id, flip)| Some((own(cell)?, *id, *flip)))
                .collect(),
            lacking: whole.lacking.iter().filter_map(own).collect(),
            unlike: whole.unlike.iter().filter_map(own).collect(),
        }
    }

    /// The splices of `text` that give these cells of the map, listed row by row, these gids.
    pub(super) fn splices(&self, text: &str, gids: &[(Cell, u32)]) -> Result<Vec<Splice>, Error> {
        let mut splices = Vec::new();
        for (chunk, area, old) in self.chunks.iter().filter(|_| !gids.is_empty()) {
            let mut new = old.clone();
            for (y, row) in (area.y..).zip(new.chunks_mut(area.width.max(1) as usize)) {
                let first =
                    gids.partition_point(|&((its_x, its_y), _)| (its_y, its_x) < (y, area.x));
                for &((x, _), gid) in gids[first..]
                    .iter()
                    .take_while(|&&((x, its_y), _)| its_y == y && area.contains(x, y))
                {
                    row[(x - area.x) as usize] = gid;
                }
            }
            splices.extend(encode::splices(text, chunk, old, &new)?);
        }
        Ok(splices)
    }
}
