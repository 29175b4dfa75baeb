//! Terrain marks, as every editor has them: a tile says which terrain lies at its sides and corners.
//!
//! Each editor reads its tile sets into [`TerrainSet`]s once. Tile sets as art, and the mending of
//! levels, then work on those and know no editor.

pub(crate) mod mend;

use tilewright::{Flip, GridKind};

/// A place in [`TerrainSet::terrains`], counted from 1. 0 is no terrain.
pub(crate) type Terrain = u8;

/// What an editor calls a tile, packed as that editor likes.
pub(crate) type TileId = u64;

/// Which of a tile's marks count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Matching {
    Sides,
    Corners,
    Both,
}

/// The terrains round a tile, clockwise from north: sides are at even places, corners at odd ones.
/// A hex has only sides, and its tile set lists them first, in the order of a mask's bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Marks(pub(crate) [Terrain; 8]);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MarkedTile {
    pub(crate) id: TileId,
    pub(crate) marks: Marks,
    /// Godot's terrain of the tile itself, or the one that Tiled's `material` property names. Else 0.
    pub(crate) centre: Terrain,
    /// Its own, times those of its terrains where the editor has them.
    pub(crate) probability: f64,
    /// A hash of what a game sees besides the picture: its class and properties, and whether it
    /// has collision shapes (not which). Only compared, between tiles of one set.
    pub(crate) behaviour: u64,
    /// A hash of its collision shapes.
    pub(crate) collision: u64,
}

/// Tiled's terrain set, or Godot's.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TerrainSet {
    pub(crate) name: String,
    pub(crate) matching: Matching,
    pub(crate) terrains: Vec<String>,
    pub(crate) tiles: Vec<MarkedTile>,
    /// How its tiles may be mirrored and turned to make other shapes, besides not at all.
    pub(crate) flips: Vec<Flip>,
    /// Whether a tile is flipped only for a shape that has no tile as drawn.
    pub(crate) prefers_unflipped: bool,
}

impl Marks {
    /// The places of a cell's sides. Those of a hex are the ones that face the same way on the screen.
    pub(crate) fn sides(grid: GridKind) -> &'static [usize] {
        match grid {
            GridKind::HexPointy => &[1, 2, 3, 5, 6, 7],
            GridKind::HexFlat => &[0, 1, 3, 4, 5, 7],
            _ => &[0, 2, 4, 6],
        }
    }

    /// With the sides of a hex moved to [their places](Self::sides).
    fn spread(self, grid: GridKind) -> Self {
        if !grid.is_hex() {
            return self;
        }
        let mut spread = Self::default();
        Self::sides(grid).iter().zip(self.0).for_each(|(&place, mark)| spread.0[place] = mark);
        spread
    }

    /// As [`flipped`](Self::flipped), on any grid. A diamond's marks start one place further round.
    fn flipped_on(mut self, grid: GridKind, flip: Flip) -> Self {
        let turn = usize::from(grid == GridKind::Isometric);
        self.0.rotate_right(turn);
        self = self.flipped(flip);
        self.0.rotate_left(turn);
        self
    }

    /// The marks that show once the tile is flipped.
    pub(crate) fn flipped(self, flip: Flip) -> Self {
        let mut marks = self.0;
        let mut mirror = |axis: usize| marks = std::array::from_fn(|at| marks[(axis + 8 - at) % 8]);
        let axes = [(flip.diagonal, 6), (flip.x, 0), (flip.y, 4)];
        axes.into_iter().filter(|&(is_on, _)| is_on).for_each(|(_, axis)| mirror(axis));
        Self(marks)
    }
}
