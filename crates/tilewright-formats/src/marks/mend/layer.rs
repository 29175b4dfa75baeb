//! A layer's cells, as one terrain set sees them.

use tilewright::{Edge, Edges, Flip, Rect};

use super::{
    board::{Board, Cell},
    palette::{EMPTY, Member, OUTSIDE, Palette, Piece, Set, UNMARKED},
};
use crate::{cells::lattice::Lattice, marks::TileId};

const RECENT: usize = 256;

/// The tiles of one layer, which may run through several maps of a world.
pub(crate) struct MarkedLayer<'p> {
    pub(super) palette: &'p Palette,
    /// Cells are numbered as the editor has them.
    pub(super) lattice: Lattice,
    pub(super) board: Board,
    /// The maps together, or with no maps, the tiles together.
    pub(super) bounds: Rect,
    pub(super) is_unbounded: bool,
    pub(super) edges: Option<Edges>,
    has_unmarked: bool,
    /// Tiles that were looked up, by the low bits of their ids, as a layer has few different ones.
    recent: [Option<(TileId, Flip, Piece)>; RECENT],
}

/// What a terrain set sees in a cell.
#[derive(Clone, Copy)]
pub(super) enum Seen {
    Empty,
    /// Beyond the map, where nothing is known.
    Outside,
    Unmarked,
    /// A tile of another set.
    Foreign(Member),
    Tile(Member),
}

impl<'p> MarkedLayer<'p> {
    /// An empty layer of a finite map, or of several. `bounds` is the least that holds the `maps`.
    pub(crate) fn of_maps(
        palette: &'p Palette,
        lattice: Lattice,
        bounds: Rect,
        maps: &[Rect],
    ) -> Self {
        let mut layer = Self { is_unbounded: false, ..Self::unbounded(palette, lattice, bounds) };
        for map in maps {
            // In a zigzag, the diamond above is two rows away.
            let around = [grown(*map), grown(grown(*map))];
            let inside = Vec::from_iter(maps.iter().filter_map(|it| it.intersection(around[1])));
            for (x, y) in around.into_iter().flat_map(rim).flatten() {
                if !inside.iter().any(|map| map.contains(x, y)) {
                    layer.board.set((x, y), OUTSIDE);
                }
            }
        }
        layer
    }

    /// An empty layer with no outside. `bounds` is the least that will hold its tiles.
    pub(crate) fn unbounded(palette: &'p Palette, lattice: Lattice, bounds: Rect) -> Self {
        let board = Board::new(grown(grown(bounds)));
        Self {
            palette,
            lattice,
            board,
            bounds,
            is_unbounded: true,
            edges: None,
            has_unmarked: false,
            recent: [None; _],
        }
    }

    #[inline]
    pub(crate) fn put(&mut self, cell: Cell, id: TileId, flip: Flip) {
        let recent = &mut self.recent[id as usize % RECENT];
        let piece = match *recent {
            Some((known, its_flip, piece)) if (known, its_flip) == (id, flip) => piece,
            _ => recent.insert((id, flip, self.palette.piece(id, flip))).2,
        };
        self.has_unmarked |= piece == UNMARKED;
        self.board.set(cell, piece);
    }

    pub(super) fn set(&self, member: Member) -> &'p Set {
        &self.palette.sets[member.set as usize]
    }

    /// The cell that the mark at `place` faces.
    #[inline]
    pub(super) fn beside(&self, cell: Cell, place: usize) -> Cell {
        let (x, y) = self.lattice.beside(cell, place);
        let Some(edges) = self.edges else { return (x, y) };
        let Rect { x: left, y: top, width, height } = self.bounds;
        let wrap = |at: i32, edge, start: i32, length: u32| match edge {
            Edge::Wrap => start + (at - start).rem_euclid(length as i32),
            _ => at,
        };
        (wrap(x, edges.x, left, width), wrap(y, edges.y, top, height))
    }

    #[inline]
    pub(super) fn seen(&self, cell: Cell, set: u32) -> Seen {
        match (self.board.get(cell), self.edges) {
            // Ground of diamonds or hexes often just stops, and in a zigzag no cut-off shows.
            (EMPTY, _)
                if !self.lattice.is_square() && self.palette.sets[set as usize].is_borderless =>
            {
                Seen::Outside
            }
            (EMPTY, _) => Seen::Empty,
            (OUTSIDE, None) => Seen::Outside,
            (OUTSIDE, Some(edges)) => self.beyond(cell, edges, set),
            (UNMARKED, _) => Seen::Unmarked,
            (piece, _) => {
                let members = self.palette.members(piece);
                let own = members.iter().find(|member| member.set == set);
                own.map_or(Seen::Foreign(members[0]), |&own| Seen::Tile(own))
            }
        }
    }

    /// Where the map is extended, its terrain runs on. Anything else outside it is empty.
    fn beyond(&self, (x, y): Cell, edges: Edges, set: u32) -> Seen {
        let Rect { x: left, y: top, width, height } = self.bounds;
        let extend = |at: i32, edge, start: i32, length: u32| match edge {
            Edge::Extend => at.clamp(start, start + length as i32 - 1),
            _ => at,
        };
        let nearest = (extend(x, edges.x, left, width), extend(y, edges.y, top, height));
        if self.board.get(nearest) == OUTSIDE {
            return Seen::Empty;
        }
        let mirror = Flip { x: nearest.0 != x, y: nearest.1 != y, diagonal: false };
        match self.seen(nearest, set) {
            Seen::Tile(tile) if self.set(tile).is_of_cells => {
                Seen::Tile(tile.with(self.set(tile).fill(tile.owner)))
            }
            // A zigzag edge is no mirror.
            Seen::Tile(_) if !self.lattice.is_straight() => Seen::Outside,
            Seen::Tile(tile) => Seen::Tile(tile.with(tile.marks.flipped(mirror))),
            other => other,
        }
    }

    /// Finds where a level with no outside was cut off on purpose, and puts the outside there.
    ///
    /// Ground that runs off the screen is drawn up to a straight line. It shows in a run of tiles
    /// along the bounds that ends in a surface which crosses them, or in a tile placed by hand.
    /// In a layer that has such tiles, a road or a pipe may lead off it too.
    pub(super) fn find_cut_offs(&mut self) {
        rim(grown(self.bounds)).into_iter().flatten().for_each(|cell| self.board.set(cell, EMPTY));
        let mut runs = Vec::new();
        for (line, outwards) in rim(self.bounds).iter().zip([0, 2, 4, 6]) {
            let is_filled = |cell: &Cell| self.board.get(*cell) != EMPTY;
            let all = line.chunk_by(|a, b| is_filled(a) == is_filled(b));
            let long = all.filter(|run| run.len() >= 3 && is_filled(&run[0]));
            runs.extend(long.map(|run| (run.to_vec(), outwards, self.is_cut_off(run, outwards))));
            let paths =
                line.iter().filter(|&&cell| self.has_unmarked && self.is_path_out(cell, outwards));
            runs.extend(paths.map(|&cell| (vec![cell], outwards, true)));
        }
        // The bottom of ground whose sides are cut off is so too.
        let ends = |run: &[Cell]| [run[0], run[run.len() - 1]];
        let cut_ends = Vec::from_iter(runs.iter().filter(|it| it.2).flat_map(|it| ends(&it.0)));
        runs.retain(|(run, outwards, is_cut)| {
            let runs_on = |&end: &Cell| cut_ends.contains(&end) && self.is_open(end, *outwards);
            *is_cut || ends(run).iter().any(runs_on)
        });
        for (run, outwards, _) in runs {
            for (cell, by) in run.iter().flat_map(|&cell| [7, 8, 9].map(|by| (cell, by))) {
                self.board.set(self.beside(cell, outwards + by), OUTSIDE);
            }
        }
    }

    /// `run` goes clockwise round the bounds.
    fn is_cut_off(&self, run: &[Cell], outwards: usize) -> bool {
        let last = run.len() - 1;
        [(run[0], run[1], 6), (run[last], run[last - 1], 2)].into_iter().any(|(end, next, turn)| {
            let crosses = self.is_open(end, outwards) && !self.is_open(end, outwards + turn);
            self.is_open(next, outwards) && (crosses || self.board.get(end) == UNMARKED)
        })
    }

    fn is_path_out(&self, cell: Cell, outwards: usize) -> bool {
        let is_path = |tile: &Member| !tile.is_fill && !self.set(*tile).counts(1);
        self.is_open(cell, outwards)
            && self.palette.members(self.board.get(cell)).iter().any(is_path)
    }

    /// Whether a cell's tile has terrain anywhere along one of its sides.
    fn is_open(&self, cell: Cell, side: usize) -> bool {
        let has_terrain = |tile: &Member| (7..10).any(|by| tile.marks.0[(side + by) % 8] != 0);
        self.palette.members(self.board.get(cell)).iter().any(has_terrain)
    }
}

fn grown(Rect { x, y, width, height }: Rect) -> Rect {
    Rect::new(x - 1, y - 1, width + 2, height + 2)
}

/// The cells along the north, east, south and west of `area`, clockwise.
pub(super) fn rim(area: Rect) -> [Vec<Cell>; 4] {
    let (right, bottom) = (area.x + area.width as i32 - 1, area.y + area.height as i32 - 1);
    [
        (area.x..=right).map(|x| (x, area.y)).collect(),
        (area.y..=bottom).map(|y| (right, y)).collect(),
        (area.x..=right).rev().map(|x| (x, bottom)).collect(),
        (area.y..=bottom).rev().map(|y| (area.x, y)).collect(),
    ]
}
