//! Solid cells, merged into shapes that a body can slide along.
//!
//! The cells are copied inside an open border, so that no step needs a bounds test, and scanned row
//! by row. A solid cell that is in no group yet starts one: the group is flooded, and the ring that
//! runs along that cell's top is its outer one. Any later top edge of the group that has not been
//! walked belongs to a hole. Each cell and each edge is visited a fixed number of times.

use alloc::vec::Vec;
use core::mem;

use crate::{
    Error, Grid, GridKind, Rect, Terrain,
    error::{try_push, try_resize},
    material::Dice,
    terrain::Shown,
};

/// A group of solid cells that are joined by their sides. Points are cell corners: cell `(x, y)`
/// reaches from `(x, y)` to `(x + 1, y + 1)`.
///
/// Each ring turns at every point, visits none twice, and closes itself. The solid side is on the
/// right as seen on screen, so the outer ring runs clockwise and holes run the other way. Where
/// cells touch only at a corner, two rings share that point. Edges are level or upright, but for
/// the [slopes](crate::decor::Rule::cut) that rules make.
///
/// Between pointy hexes, points count half widths and quarter heights from the top left of cell
/// (0, 0); between flat ones, quarter widths and half heights. On every grid,
/// [`Projection::point`](crate::Projection::point) gives their pixels.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Polygon {
    /// The ring round the group.
    pub outer: Vec<(i32, i32)>,
    /// A ring round each gap inside it.
    pub holes: Vec<Vec<(i32, i32)>>,
}

const OPEN: u32 = 0;
const UNGROUPED: u32 = u32::MAX;

/// The solid cells of an area, inside a border of open ones.
pub(crate) struct SolidCells {
    /// The area and that border.
    frame: Rect,
    /// `OPEN`, `UNGROUPED`, or the number of the cell's group.
    groups: Vec<u32>,
}

impl SolidCells {
    pub(crate) fn read(terrain: &(impl Terrain + ?Sized), area: Rect) -> Result<Self, Error> {
        let (mut parts, mut outcome) = (Vec::new(), Ok(()));
        terrain.shown_parts(area, &mut |part, shown| {
            if shown == Shown::Cell && outcome.is_ok() {
                outcome = try_push(&mut parts, part);
            }
        });
        outcome?;
        let bounds = parts.iter().copied().reduce(Rect::union).unwrap_or_default();
        Grid::check_size(bounds.width.into(), bounds.height.into())?;

        let (frame, mut groups, mut row) = (bounds.with_apron(), Vec::new(), Vec::new());
        try_resize(&mut groups, frame.area(), OPEN)?;
        let materials = terrain.materials();
        for part in parts {
            try_resize(&mut row, part.width.into(), 0)?;
            for y in part.y..part.y + part.height as i32 {
                terrain.read(Rect { y, height: 1, ..part }, &mut row);
                for (group, &cell) in groups[frame.index_of(part.x, y)..].iter_mut().zip(&row) {
                    *group = if materials.is_solid(cell) { UNGROUPED } else { OPEN };
                }
            }
        }
        Ok(Self { frame, groups })
    }

    /// Grows each rectangle to the right as far as it can, then downwards.
    pub(crate) fn rectangles(mut self) -> Result<Vec<Rect>, Error> {
        let stride = self.frame.width as usize;
        let mut rectangles = Vec::new();
        for (at, (x, y)) in self.frame.cells().enumerate() {
            let width = self.groups[at..].iter().take_while(|&&group| group != OPEN).count();
            if width == 0 {
                continue;
            }
            let mut height = 0;
            for row in self.groups[at..].chunks_mut(stride) {
                if row[..width].contains(&OPEN) {
                    break;
                }
                row[..width].fill(OPEN);
                height += 1;
            }
            try_push(&mut rectangles, Rect::new(x, y, width as u32, height))?;
        }
        Ok(rectangles)
    }

    /// Every ring runs along the top of some cell, and a scan meets a group's outer ring first.
    pub(crate) fn polygons(mut self) -> Result<Vec<Polygon>, Error> {
        let stride = self.frame.width as usize;
        let mut polygons: Vec<Polygon> = Vec::new();
        let (mut top_traced, mut pending) = (Vec::new(), Vec::new());
        try_resize(&mut top_traced, self.frame.area(), false)?;
        for (at, cell) in self.frame.cells().enumerate() {
            match self.groups[at] {
                OPEN => {}
                UNGROUPED => {
                    self.flood(at, polygons.len() as u32 + 1, &mut pending)?;
                    let outer = self.trace(cell, &mut top_traced)?;
                    try_push(&mut polygons, Polygon { outer, holes: Vec::new() })?;
                }
                group if self.groups[at - stride] == OPEN && !top_traced[at] => {
                    let hole = self.trace(cell, &mut top_traced)?;
                    try_push(&mut polygons[group as usize - 1].holes, hole)?;
                }
                _ => {}
            }
        }
        Ok(polygons)
    }

    /// Three hexes meet at each corner, so rings never touch. Each runs along some cell's side 0.
    pub(crate) fn hex_polygons(
        mut self,
        grid: GridKind,
        dice: Dice,
    ) -> Result<Vec<Polygon>, Error> {
        let (frame, bounds) = (self.frame, Rect::new(-(1 << 29), -(1 << 29), 1 << 30, 1 << 30));
        if !bounds.encloses(frame) {
            return Err(Error::OutOfBounds { area: frame, bounds });
        }
        let index = |(x, y)| frame.index_of(x, y);
        let across = |(x, y), side: usize| {
            let place = dice.place(x, y);
            let (dx, dy) = grid.steps(place.0, place.1)[side % 6];
            (x + dx, y + dy)
        };
        let mut polygons: Vec<Polygon> = Vec::new();
        let (mut traced, mut pending) = (Vec::new(), Vec::new());
        try_resize(&mut traced, frame.area(), false)?;
        for (at, start) in frame.cells().enumerate() {
            if self.groups[at] == OPEN || traced[at] || self.groups[index(across(start, 0))] != OPEN
            {
                continue;
            }
            let (mut ring, mut cell, mut side) = (Vec::new(), start, 0);
            while ring.is_empty() || (cell, side) != (start, 0) {
                traced[index(cell)] |= side == 0;
                let place = dice.place(cell.0, cell.1);
                let corner = grid.corners(cell, grid.is_shifted(place.0, place.1)).nth(side);
                try_push(&mut ring, corner.map_or((0, 0), |(x, y)| (x as i32, y as i32)))?;
                (cell, side) = match across(cell, side + 1) {
                    next if self.groups[index(next)] != OPEN => (next, (side + 5) % 6),
                    _ => (cell, (side + 1) % 6),
                };
            }
            if self.groups[at] != UNGROUPED {
                try_push(&mut polygons[self.groups[at] as usize - 1].holes, ring)?;
                continue;
            }
            try_push(&mut polygons, Polygon { outer: ring, holes: Vec::new() })?;
            try_push(&mut pending, start)?;
            while let Some(cell) = pending.pop() {
                if self.groups[index(cell)] == UNGROUPED {
                    self.groups[index(cell)] = polygons.len() as u32;
                    (0..6).try_for_each(|side| try_push(&mut pending, across(cell, side)))?;
                }
            }
        }
        Ok(polygons)
    }

    fn flood(&mut self, start: usize, group: u32, pending: &mut Vec<usize>) -> Result<(), Error> {
        let stride = self.frame.width as usize;
        self.groups[start] = group;
        try_push(pending, start)?;
        while let Some(at) = pending.pop() {
            for next in [at - stride, at + stride, at - 1, at + 1] {
                if self.groups[next] == UNGROUPED {
                    self.groups[next] = group;
                    try_push(pending, next)?;
                }
            }
        }
        Ok(())
    }

    /// Walks a ring with its group on the right, setting out eastwards along the top of `start`.
    fn trace(&self, start: (i32, i32), top_traced: &mut [bool]) -> Result<Vec<(i32, i32)>, Error> {
        const EAST: (i32, i32) = (1, 0);
        let index = |(x, y)| self.frame.index_of(x, y);
        let group = self.groups[index(start)];
        let (mut point, mut heading, mut ring) = (start, EAST, Vec::new());
        loop {
            if heading == EAST {
                top_traced[index(point)] = true;
            }
            point = (point.0 + heading.0, point.1 + heading.1);
            let (left, right) = ((heading.1, -heading.0), (-heading.1, heading.0));
            let ahead = |side: (i32, i32)| {
                let cell =
                    (point.0 + (heading.0 + side.0).min(0), point.1 + (heading.1 + side.1).min(0));
                self.groups[index(cell)] == group
            };
            // Turning left wherever the group allows keeps a ring from touching itself.
            let next = match (ahead(left), ahead(right)) {
                (true, _) => left,
                (false, true) => heading,
                (false, false) => right,
            };
            if mem::replace(&mut heading, next) != next {
                try_push(&mut ring, point)?;
            }
            if (point, heading) == (start, EAST) {
                ring.rotate_right(1);
                return Ok(ring);
            }
        }
    }
}
