//! Where a cell lies in its tile, and which of the tile's pieces each pixel belongs to.
//!
//! Cuts run from the middle of the top surface to the middles of its sides. Beyond those they are
//! upright, so that a wall's face or a cliff stays with the piece that it hangs from.
//!
//! ```text
//!        |   0   |             |   0   |
//!         \     /           5   \     /   1
//!      3     x     1       ------- x -------
//!         /     \           4   /     \   2
//!        |   2   |             |   3   |
//! ```

use tilewright::{GridKind, Projection};

use crate::{
    Error, Image, Rgba,
    colour::{CLEAR, is_clear},
};

/// How the tiles of one set lie on an isometric or hex grid. Points are pixels of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Footprint {
    pub(crate) projection: Projection,
    /// The middle of the top surface, where the pieces meet.
    pub(crate) cut: (u32, u32),
}

impl Footprint {
    /// For tiles that are just the cell's box.
    pub(crate) fn flat(grid: GridKind, cell: (u32, u32)) -> Result<Self, Error> {
        Self::new(grid, cell, cell, None)
    }

    /// For art that lies flat on its cell. With no offset, a tile stands on the middle of it.
    pub(crate) fn new(
        grid: GridKind,
        cell: (u32, u32),
        tile: (u32, u32),
        offset: Option<(i32, i32)>,
    ) -> Result<Self, Error> {
        let projection = Projection::new(grid, cell).ok().filter(|_| cell.0.min(cell.1) >= 4);
        let projection = projection
            .ok_or(Error::Options("a diamond or a hex is from 4 to 1024 pixels each way"))?;
        let offset = offset.unwrap_or(((cell.0 as i32 - tile.0 as i32) / 2, 0));
        let unplaced = Self { projection: projection.with_art(tile, offset), cut: (0, 0) };
        // A tile that is no larger than its cell is all surface, wherever it is drawn.
        let (left, top) = if tile == cell { (0, 0) } else { unplaced.box_at() };
        let middle = |start: i32, side: u32| (side / 2).saturating_add_signed(start);
        Ok(Self { cut: (middle(left, cell.0), middle(top, cell.1)), ..unplaced })
    }

    pub(crate) fn grid(&self) -> GridKind {
        self.projection.grid()
    }

    pub(crate) fn cell(&self) -> (u32, u32) {
        self.projection.cell_size()
    }

    pub(crate) fn tile(&self) -> (u32, u32) {
        self.projection.art_size()
    }

    /// The top left of the cell's box.
    pub(crate) fn box_at(&self) -> (i32, i32) {
        let (x, y) = self.projection.art_offset();
        (-x, self.tile().1 as i32 - self.cell().1 as i32 - y)
    }

    /// The top left of the top surface's box.
    fn surface_at(&self) -> (i32, i32) {
        let (width, height) = self.cell();
        (self.cut.0 as i32 - (width / 2) as i32, self.cut.1 as i32 - (height / 2) as i32)
    }

    /// With the top surface this much higher, as far as the tile has room.
    pub(crate) fn lifted(self, pixels: u32) -> Self {
        let room = self.surface_at().1.max(0) as u32;
        Self { cut: (self.cut.0, self.cut.1 - pixels.min(room)), ..self }
    }

    /// How far above the top surface most of the art of `fill` starts.
    pub(crate) fn lift_of(&self, fill: &Image) -> u32 {
        let lift = |x: u32| {
            let first = |is_in: &dyn Fn(u32) -> bool| (0..fill.height()).find(|&y| is_in(y));
            let surface = first(&|y| self.holds(x, y))?;
            Some(surface.saturating_sub(first(&|y| !is_clear(fill.at(x, y)))?))
        };
        let mut lifts: Vec<u32> = (0..fill.width()).filter_map(lift).collect();
        lifts.sort_unstable();
        lifts.get(lifts.len() / 2).copied().unwrap_or(0)
    }

    /// Whose top surface shows at this point, if this tile is that of cell (0, 0).
    pub(crate) fn cell_at(&self, x: i32, y: i32) -> (i32, i32) {
        let (left, top) = self.surface_at();
        self.projection.cell_at((x - left).into(), (y - top).into())
    }

    /// Whether a pixel is on the tile's own top surface.
    pub(crate) fn holds(&self, x: u32, y: u32) -> bool {
        self.cell_at(x as i32, y as i32) == (0, 0)
    }

    /// Each neighbour of cell (0, 0), and how many pixels away its tile lies.
    pub(crate) fn neighbours(&self) -> Vec<((i32, i32), (i32, i32))> {
        let step = |(x, y): (i32, i32)| {
            let (across, down) = self.projection.position(x, y);
            ((x, y), (across as i32, down as i32))
        };
        self.projection.neighbours(0, 0).map(step).collect()
    }

    /// The corners of the top surface, clockwise. Side `i` starts at corner `i`.
    pub(crate) fn corners(&self) -> Vec<(i32, i32)> {
        let (left, top) = self.surface_at();
        self.projection.corners(0, 0).map(|(x, y)| (left + x as i32, top + y as i32)).collect()
    }

    /// The corner whose piece holds this pixel.
    pub(crate) fn corner_at(&self, x: u32, y: u32) -> usize {
        // In sixteenths of a pixel, both the pixel's centre and a side's middle are whole.
        let from_cut = |at: u32, cut: u32| 16 * (i64::from(at) - i64::from(cut)) + 8;
        let (dx, dy) = (from_cut(x, self.cut.0), from_cut(y, self.cut.1));
        // For the middle and then the flanks: upper left, upper right, lower left, lower right.
        let ((across, down), corners) = match self.grid() {
            GridKind::HexPointy => ((4, 6), [[0, 0, 3, 3], [5, 1, 4, 2]]),
            GridKind::HexFlat => ((6, 4), [[0, 1, 4, 3], [5, 2, 5, 2]]),
            _ => ((4, 4), [[0, 0, 2, 2], [3, 1, 3, 1]]),
        };
        let side = (across * i64::from(self.cell().0), down * i64::from(self.cell().1));
        let is_flank = dx.abs() >= side.0 || dy.abs() * side.0 < dx.abs() * side.1;
        corners[usize::from(is_flank)][usize::from(dx > 0) + 2 * usize::from(dy > 0)]
    }

    /// A tile painted pixel by pixel, with the palette of `like`.
    pub(crate) fn paint(
        &self,
        like: &Image,
        colour: impl Fn(u32, u32) -> Rgba,
    ) -> Result<Image, Error> {
        like.painted(self.tile(), colour)
    }

    /// A tile with the piece at each corner from its own source, or left clear.
    pub(crate) fn splice(&self, like: &Image, sources: &[Option<&Image>]) -> Result<Image, Error> {
        self.paint(like, |x, y| sources[self.corner_at(x, y)].map_or(CLEAR, |it| it.at(x, y)))
    }
}

#[cfg(test)]
mod tests {
    use tilewright::Rect;

    use super::*;

    #[test]
    fn a_pixel_goes_with_the_corner_that_it_is_nearest_to() {
        let regular = [
            (GridKind::Isometric, (64, 64)),
            (GridKind::HexPointy, (56, 64)),
            (GridKind::HexFlat, (64, 56)),
        ];
        for (grid, cell) in regular {
            let footprint = Footprint::flat(grid, cell).unwrap();
            let corners = footprint.corners();
            for (x, y) in Rect::new(0, 0, cell.0, cell.1).cells() {
                let distance = |&(u, v): &(i32, i32)| ((u - x) as f32).hypot((v - y) as f32);
                let nearest = corners.iter().map(distance).fold(f32::MAX, f32::min);
                let given = distance(&corners[footprint.corner_at(x as u32, y as u32)]);
                assert!(!footprint.holds(x as u32, y as u32) || given - nearest < 1.5, "{grid}");
            }
        }
    }
}
