//! Which pieces of a sheet can touch on a map.

use tilewright::{Corner, Shape, Side, Tile};

use crate::{
    Layout,
    border::{Border, Case, Line, Profile},
    layout::Cell,
};

/// The shapes that a set answers for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shapes {
    /// Those that have a tile of their own.
    Drawn,
    /// Those too that are spliced from quarters.
    Spliced,
}

/// Which cells' quarters can touch on a map: a sorted list of lines and pairs of cells, the one to
/// the north or west first.
pub(super) struct Meetings(Vec<(Line, usize, usize)>);

impl Meetings {
    pub(super) fn of(layout: &Layout, shapes: Shapes) -> Self {
        let cells = Tile::ALL.map(|tile| {
            let is_drawn = layout.cells().contains(&Cell::Drawn(tile.mask().bits()));
            let source = |at| layout.source(Shape::Blob(tile), at);
            Corner::ALL.map(|at| source(at).filter(|_| is_drawn || shapes == Shapes::Spliced))
        });
        let cell = |tile: Tile, a: Side, b: Side| {
            let is_there = |it: &Corner| it.sides() == (a, b) || it.sides() == (b, a);
            cells[tile.index()][Corner::ALL.iter().position(is_there)?]
        };
        let mut pairs = Vec::new();
        for (after, starts) in [(Side::S, [Side::W, Side::E]), (Side::E, [Side::N, Side::S])] {
            let before = after.opposite();
            // Two tiles can touch if they agree on which ends of their common side are filled.
            let ends = |tile: Tile, side: Side| {
                let corners = Corner::ALL.into_iter();
                let filled = corners.filter(|&corner| Case::of(tile, corner) == Case::Fill);
                let filled = filled.map(Corner::sides).filter(|it| it.0 == side || it.1 == side);
                let ends: u8 = filled.map(|it| it.0.bit() + it.1.bit() - side.bit()).sum();
                tile.connects(side).then_some(ends)
            };
            let facing = Tile::ALL.map(|tile| ends(tile, before));
            for (a, start) in Tile::ALL.into_iter().flat_map(|a| starts.map(|start| (a, start))) {
                let Some(from) = cell(a, after, start) else { continue };
                let spliced = cell(a, before, start).filter(|&other| other != from);
                pairs.extend(spliced.map(|other| (Line { is_cut: true, start }, other, from)));
                let wanted = ends(a, after);
                let beside =
                    Tile::ALL.iter().filter(|b| wanted.is_some() && facing[b.index()] == wanted);
                let beside = beside.filter_map(|&b| cell(b, before, start));
                pairs.extend(beside.map(|to| (Line { is_cut: false, start }, from, to)));
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
        Self(pairs)
    }

    pub(super) fn has(&self, a: &Border, b: &Border) -> bool {
        let (first, second) = if matches!(a.side, Side::S | Side::E) { (a, b) } else { (b, a) };
        a.side != b.side
            && a.profile == b.profile
            && a.profile != Profile::Closed
            && (matches!(a.piece.drawn, Shape::Dual(_))
                || self.0.binary_search(&(a.line, first.piece.cell, second.piece.cell)).is_ok())
    }
}
