//! Every marked tile in each of its eight flips, and the tiles that can show each shape.

use std::collections::{BTreeMap, HashMap};

use tilewright::{Flip, GridKind};

use super::{board::Cell, grounds::Grounds};
use crate::marks::{MarkedTile, Marks, Matching, Terrain, TerrainSet, TileId};

/// What lies in a cell: one of these three, or a marked tile with its flip.
pub(super) type Piece = u32;
pub(super) const EMPTY: Piece = 0;
pub(super) const OUTSIDE: Piece = 1;
pub(super) const UNMARKED: Piece = 2;
const FIRST_MARKED: Piece = 8;

/// What a piece is to one terrain set.
#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub(super) set: u32,
    pub(super) marks: Marks,
    /// Its terrain, unless it holds several.
    pub(super) owner: Terrain,
    pub(super) is_fill: bool,
    behaviour: u64,
    collision: u64,
}

impl Member {
    pub(super) fn with(self, marks: Marks) -> Self {
        Self { marks, ..self }
    }
}

#[derive(Clone)]
pub(super) struct Set {
    grid: GridKind,
    matching: Matching,
    /// Whether each cell is of one terrain, and its marks say which neighbours it joins. If not,
    /// terrains lie on the vertices and sides that cells share.
    pub(super) is_of_cells: bool,
    /// Whether every tile is all terrain, so that none can end at an empty cell.
    pub(super) is_borderless: bool,
    prefers_unflipped: bool,
    /// By [`key`](Self::key).
    shapes: BTreeMap<(Terrain, Marks), Vec<Choice>>,
}

#[derive(Clone)]
struct Choice {
    piece: Piece,
    probability: f64,
    behaviour: u64,
    collision: u64,
}

/// The terrain sets that a layer's tiles come from.
#[derive(Clone)]
pub(crate) struct Palette {
    pub(super) sets: Vec<Set>,
    ids: Vec<TileId>,
    unflipped: HashMap<TileId, Piece>,
    members: Vec<Vec<Member>>,
}

impl Palette {
    /// No two tiles may have one id, even in different sets.
    pub(crate) fn new<'a>(sets: impl IntoIterator<Item = &'a TerrainSet>, grid: GridKind) -> Self {
        let members = vec![Vec::new(); FIRST_MARKED as usize];
        let mut palette = Self { sets: vec![], ids: vec![], unflipped: HashMap::new(), members };
        sets.into_iter().for_each(|set| palette.add(set, grid));
        palette
    }

    fn add(&mut self, source: &TerrainSet, grid: GridKind) {
        let tiles = source.tiles.iter().map(|tile| plainly(tile, source.matching));
        let tiles =
            Vec::from_iter(tiles.map(|it| MarkedTile { marks: it.marks.spread(grid), ..it }));
        let mut set = Set::of(source, &tiles, grid);
        for tile in &tiles {
            let Some(member) = set.member(tile, self.sets.len() as u32) else { continue };
            let unflipped = *self.unflipped.entry(tile.id).or_insert_with(|| {
                self.ids.push(tile.id);
                self.members.resize(self.members.len() + 8, Vec::new());
                self.members.len() as Piece - 8
            });
            for piece in unflipped..unflipped + 8 {
                let (flip, &MarkedTile { probability, behaviour, .. }) = (flip_of(piece), tile);
                // The same bit turns a hex, and what is turned is left as it was placed.
                if flip.diagonal && grid.is_hex() {
                    continue;
                }
                let marks = member.marks.flipped_on(grid, flip);
                self.members[piece as usize].push(member.with(marks));
                if probability > 0.0 && (flip == Flip::NONE || source.flips.contains(&flip)) {
                    let choices = set.shapes.entry(set.key(member.owner, marks)).or_default();
                    choices.push(Choice {
                        piece,
                        probability,
                        behaviour,
                        collision: tile.collision,
                    });
                }
            }
        }
        let is_whole = |marks: &Marks| (0..8).all(|at| marks.0[at] != 0 || !set.counts(at));
        set.is_borderless = !set.is_of_cells && set.shapes(0).all(|marks| is_whole(&marks));
        self.sets.push(set);
    }

    /// The same pieces, with their unmarked corners given to the ground that they stand for.
    pub(super) fn on_grounds(&self, grounds: &Grounds) -> Self {
        let regrounded = |set: u32, Marks(marks): Marks| {
            let terrain = marks.into_iter().fold(0, Terrain::max);
            let is_alone = marks.iter().all(|&mark| mark == 0 || mark == terrain);
            let ground = grounds.get(&(set, terrain)).filter(|_| is_alone).copied().unwrap_or(0);
            Marks(std::array::from_fn(|at| {
                if at % 2 == 1 && marks[at] == 0 { ground } else { marks[at] }
            }))
        };
        let mut palette = self.clone();
        for member in palette.members.iter_mut().flatten() {
            member.marks = regrounded(member.set, member.marks);
        }
        for (number, set) in (0..).zip(&mut palette.sets) {
            for ((owner, marks), choices) in std::mem::take(&mut set.shapes) {
                set.shapes.entry((owner, regrounded(number, marks))).or_default().extend(choices);
            }
        }
        palette
    }

    pub(super) fn piece(&self, id: TileId, flip: Flip) -> Piece {
        let bits = u32::from(flip.x) | u32::from(flip.y) << 1 | u32::from(flip.diagonal) << 2;
        let piece = self.unflipped.get(&id).map(|unflipped| unflipped + bits);
        piece.filter(|&piece| !self.members(piece).is_empty()).unwrap_or(UNMARKED)
    }

    pub(super) fn pieces(&self) -> impl Iterator<Item = Piece> {
        0..self.members.len() as Piece
    }

    pub(crate) fn is_marked(&self, id: TileId) -> bool {
        self.unflipped.contains_key(&id)
    }

    /// The tile of a piece that has marks.
    pub(super) fn tile(&self, piece: Piece) -> (TileId, Flip) {
        (self.ids[(piece - FIRST_MARKED) as usize / 8], flip_of(piece))
    }

    #[inline]
    pub(super) fn members(&self, piece: Piece) -> &[Member] {
        &self.members[piece as usize]
    }

    pub(super) fn behave_alike(&self, one: Piece, other: Piece) -> bool {
        let behaviour = |piece| self.members(piece).first().map(|member| member.behaviour);
        behaviour(one) == behaviour(other)
    }
}

fn flip_of(piece: Piece) -> Flip {
    Flip { x: piece & 1 != 0, y: piece & 2 != 0, diagonal: piece & 4 != 0 }
}

impl Set {
    fn of(source: &TerrainSet, tiles: &[MarkedTile], grid: GridKind) -> Self {
        let is_marked =
            |first| tiles.iter().any(|tile| (first..8).step_by(2).any(|at| tile.marks.0[at] != 0));
        let matching = match source.matching {
            Matching::Both if !is_marked(0) => Matching::Corners,
            Matching::Both if !is_marked(1) => Matching::Sides,
            declared => declared,
        };
        // A slip or two in the marks of a blob set does not make it another kind.
        let no_blobs = tiles.iter().filter(|tile| as_blob(tile.marks) != tile.marks).count();
        let is_of_cells = matching != Matching::Corners
            && (matching == Matching::Sides || no_blobs * 4 <= tiles.len())
            && tiles.iter().all(|tile| terrains_of(tile).min() == terrains_of(tile).max());
        let prefers_unflipped = source.prefers_unflipped;
        Self {
            grid,
            matching,
            is_of_cells,
            is_borderless: false,
            prefers_unflipped,
            shapes: BTreeMap::new(),
        }
    }

    /// `None` for a tile whose marks say nothing.
    fn member(&self, tile: &MarkedTile, set: u32) -> Option<Member> {
        let marks = Marks(std::array::from_fn(|at| tile.marks.0[at] * u8::from(self.counts(at))));
        let marks = if self.is_of_cells && !self.grid.is_hex() { as_blob(marks) } else { marks };
        let centre = if self.is_of_cells { tile.centre } else { 0 };
        let owner = marks.0.into_iter().fold(centre, Terrain::max);
        let is_fill = marks == self.fill(owner);
        let MarkedTile { behaviour, collision, .. } = *tile;
        (owner != 0).then_some(Member { set, marks, owner, is_fill, behaviour, collision })
    }

    /// Whether the mark at this place means anything.
    #[inline]
    pub(super) fn counts(&self, place: usize) -> bool {
        match self.grid.is_hex() {
            true => self.is_side(place),
            false => self.matching != [Matching::Corners, Matching::Sides][place % 2],
        }
    }

    #[inline]
    pub(super) fn is_side(&self, place: usize) -> bool {
        match self.grid.is_hex() {
            true => Marks::sides(self.grid).contains(&place),
            false => place.is_multiple_of(2),
        }
    }

    pub(super) fn fill(&self, terrain: Terrain) -> Marks {
        Marks(std::array::from_fn(|at| if self.counts(at) { terrain } else { 0 }))
    }

    /// A lone tile has no marks, so its terrain must be part of the key.
    fn key(&self, owner: Terrain, marks: Marks) -> (Terrain, Marks) {
        (if self.is_of_cells { owner } else { 0 }, marks)
    }

    /// The shapes that a tile of `owner` could become.
    pub(super) fn shapes(&self, owner: Terrain) -> impl Iterator<Item = Marks> {
        let all = self.key(owner, Marks([0; 8]))..=self.key(owner, Marks([Terrain::MAX; 8]));
        self.shapes.range(all).map(|((_, marks), _)| *marks)
    }

    /// Whether it is a corner set with several fills, and with tiles that leave corners unmarked.
    pub(super) fn may_omit_ground(&self) -> bool {
        let fills = self.shapes(0).filter(|marks| *marks == self.fill(marks.0[1]));
        let is_bare = |Marks(marks): Marks| marks.iter().skip(1).step_by(2).any(|&mark| mark == 0);
        self.matching == Matching::Corners && fills.count() > 1 && self.shapes(0).any(is_bare)
    }

    /// Whether `owner` has a tile for every way in which its cells can join.
    pub(super) fn is_complete(&self, owner: Terrain) -> bool {
        let of_sides = 1 << Marks::sides(self.grid).len();
        self.shapes(owner).count() == if self.matching == Matching::Sides { of_sides } else { 47 }
    }

    /// A piece with these marks to put in place of `old`, as like it as can be.
    pub(super) fn pick(&self, old: Member, marks: Marks, cell: Cell) -> Option<Piece> {
        let choices = self.shapes.get(&self.key(old.owner, marks))?;
        let unlikeness = |choice: &Choice| {
            let is_flipped = flip_of(choice.piece) != Flip::NONE;
            // A slope and a square corner may have the same marks.
            let is_reshaped = choice.collision != old.collision;
            (choice.behaviour != old.behaviour, is_reshaped, self.prefers_unflipped && is_flipped)
        };
        let least = choices.iter().map(unlikeness).min()?;
        let best = choices.iter().filter(|choice| unlikeness(choice) == least);
        let mut left = share(cell) * best.clone().map(|choice| choice.probability).sum::<f64>();
        let passed = best.clone().find(|choice| {
            left -= choice.probability;
            left < 0.0
        });
        passed.or(best.clone().next_back()).map(|choice| choice.piece)
    }
}

/// Tiled forgets a tile that has no marks, so a lone tile may have another terrain's on a corner.
fn plainly(tile: &MarkedTile, matching: Matching) -> MarkedTile {
    let is_lone =
        matching == Matching::Both && tile.centre != 0 && as_blob(tile.marks) == Marks::default();
    let is_disguised = is_lone && !tile.marks.0.contains(&tile.centre);
    MarkedTile { marks: if is_disguised { Marks::default() } else { tile.marks }, ..tile.clone() }
}

fn terrains_of(tile: &MarkedTile) -> impl Iterator<Item = Terrain> {
    tile.marks.0.into_iter().chain([tile.centre]).filter(|&terrain| terrain != 0)
}

/// Without the corners that do not lie between two joined sides.
fn as_blob(Marks(marks): Marks) -> Marks {
    let is_open = |at: usize| marks[(at + 7) % 8] != 0 && marks[(at + 1) % 8] != 0;
    Marks(std::array::from_fn(|at| if at % 2 == 0 || is_open(at) { marks[at] } else { 0 }))
}

/// A number from 0 up to 1 that depends on the cell alone, so that everyone gets the same file.
fn share((x, y): Cell) -> f64 {
    let stir = |bits: u64| (bits ^ bits >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let position = u64::from(x as u32) | u64::from(y as u32) << 32;
    (stir(stir(stir(!position))) >> 32) as f64 / (1u64 << 32) as f64
}
