//! What a bounded map and an unbounded world have in common.

mod attached;
mod change;
mod decorator;
mod diff;
mod map;
mod outline;
mod replaced;
mod slopes;
#[cfg(feature = "serde")]
mod stored;
mod style;
mod tracker;
mod world;

use alloc::vec::Vec;

use attached::{Attached, Decorated};
use change::ChunkSize;
pub use change::{Change, Changes};
pub use decorator::Decorator;
use diff::Differ;
pub use map::Map;
pub use outline::Polygon;
use outline::SolidCells;
pub(crate) use replaced::Replaced;
pub(crate) use sealed::{Shown, Source};
pub use style::LayerStyle;
use tracker::{Editable, Tracker};
pub use world::World;

use crate::{
    Error, Look, Materials, Projection, Rect, Tiling, decor::Rules, material::Neighbourhood,
};

/// One layer of cells with its materials: a [`Map`] or a [`World`].
/// A [`Painter`](crate::Painter) draws either. This trait is sealed.
pub trait Terrain: Source {
    /// What the ids in the cells mean.
    fn materials(&self) -> &Materials;

    /// The cell at `(x, y)`, or `None` if it is outside the map or not loaded.
    fn get(&self, x: i32, y: i32) -> Option<u8>;

    /// Its offset and opacity among other layers.
    fn style(&self) -> LayerStyle;

    /// The world position of cell (0, 0), which deals its variants and staggers its hexes.
    fn origin(&self) -> (i32, i32) {
        self.dice().origin
    }

    /// The rules that a [`Decorator`] runs on it, if it has any.
    fn rules(&self) -> Option<&Rules>;

    /// The 3x3 cells round `(x, y)` as the rule sees them, with what lies beyond an edge filled
    /// in, or `None` where there is no cell.
    fn neighbourhood(&self, x: i32, y: i32) -> Option<[[u8; 3]; 3]> {
        (self.shown(x, y) == Shown::Cell).then(|| read_around(self, x, y))
    }

    /// What the plane of `material` shows at one cell, by the per-cell path, were no decal to
    /// [replace](crate::decor::Rule::replace) it.
    fn look(&self, x: i32, y: i32, material: u8) -> Option<Look> {
        let plane = self.materials().plane(material)?;
        if !self.shown(x, y).draws(plane.material.tiling) {
            return None;
        }
        let around = read_around(self, x, y);
        let shape = plane
            .shape(Neighbourhood::new(around.as_flattened(), 3, 4), self.dice().place(x, y))?;
        Some(plane.pick_variant(material, shape, self.dice(), x, y))
    }

    /// The solid cells of `area` as [polygons](Polygon): one for each group of cells that are
    /// joined by their sides. Cells that touch only at a corner are not joined.
    ///
    /// Shapes are closed along the border of `area`. For outlines by chunk, pass the rectangle of
    /// each of the [`stale_chunks`](crate::Changes::stale_chunks). They follow the slopes that
    /// [rules](crate::decor::Rule::cut) make.
    fn outlines(&self, area: Rect) -> Result<Vec<Polygon>, Error> {
        let grid = self.materials().grid();
        let mut polygons = SolidCells::read(self, area)?.polygons(grid, self.dice())?;
        self.cut_corners(area, &mut polygons);
        Ok(polygons)
    }

    /// The solid cells of `area`, merged into rectangles that do not overlap. A slope counts as
    /// a whole cell. They are rows and columns of cells, whatever the grid.
    fn rectangles(&self, area: Rect) -> Result<Vec<Rect>, Error> {
        SolidCells::read(self, area)?.rectangles()
    }
}

impl Projection {
    /// For the grid and the [origin](Terrain::origin) of a map or a world.
    pub fn of(terrain: &impl Terrain, cell: (u32, u32)) -> Result<Self, Error> {
        let (x, y) = terrain.origin();
        Ok(Self::new(terrain.materials().grid(), cell)?.with_origin(x, y))
    }
}

fn read_around(source: &(impl Source + ?Sized), x: i32, y: i32) -> [[u8; 3]; 3] {
    let mut cells = [[0; 3]; 3];
    source.read(Rect::new(x - 1, y - 1, 3, 3), cells.as_flattened_mut());
    cells
}

impl Shown {
    #[inline]
    pub(crate) fn draws(self, tiling: Tiling) -> bool {
        self == Self::Cell || (self == Self::Vertex && tiling == Tiling::DualGrid)
    }
}

#[allow(unreachable_pub, reason = "public in name only, to seal `Terrain`")]
mod sealed {
    use alloc::vec::Vec;

    use super::Replaced;
    use crate::{Polygon, Rect, material::Dice};

    /// What is drawn for a position.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Shown {
        Nothing,
        /// Just past a map's last column or row: only dual-grid tiles.
        Vertex,
        Cell,
    }

    pub trait Source {
        /// Copies `area`, with the stand-ins for cells that are not there.
        #[doc(hidden)]
        fn read(&self, area: Rect, out: &mut [u8]);

        #[doc(hidden)]
        fn shown(&self, x: i32, y: i32) -> Shown;

        /// Splits what is drawn of `area` into parts that are each shown in one way. Their
        /// coordinates are far from overflowing.
        #[doc(hidden)]
        fn shown_parts(&self, area: Rect, visit: &mut dyn FnMut(Rect, Shown));

        #[doc(hidden)]
        fn dice(&self) -> Dice;

        /// Copies `area` of one of the other layers that the rules read.
        #[doc(hidden)]
        fn read_other(&self, other: usize, area: Rect, out: &mut [u8]);

        #[doc(hidden)]
        fn cut_corners(&self, area: Rect, polygons: &mut [Polygon]);

        /// Adds the tiles of `area` that decals replace.
        #[doc(hidden)]
        fn replaced(&self, area: Rect, tiles: &mut Vec<Replaced>);
    }
}
