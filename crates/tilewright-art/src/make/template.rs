//! Guide sheets to paint over.

use tilewright::{GridKind, Tiling};

use crate::{
    Edging, Error, Image, Layout, Rgba, TileSet, error::check_size, grid::Footprint,
    image::MAX_TILE,
};

/// Two close tones show the quarters, and so the cut.
const GROUND: [Rgba; 2] = [[214, 226, 240, 255], [203, 217, 234, 255]];
/// A dot at each corner shows where tiles meet.
const DOT: Rgba = [176, 194, 218, 255];
const BAND: Rgba = [104, 150, 208, 255];
const OUTLINE: Rgba = [36, 52, 92, 255];

impl Layout {
    /// A guide to paint over, which is itself a sound sheet. Its band shows where edges go, and its
    /// faint chequer shows the quarters of each tile.
    pub fn template(&self, tile_width: u32, tile_height: u32) -> Result<Image, Error> {
        self.template_on(GridKind::Square, tile_width, tile_height)
    }

    /// The same for any grid, whose cells have a box of this size.
    pub fn template_on(&self, grid: GridKind, width: u32, height: u32) -> Result<Image, Error> {
        let size = check_size("a tile", (width, height), MAX_TILE)?;
        let is_plain = self.on(grid)?.tiling() == Tiling::Single;
        let side = width.min(height);
        if is_plain && grid == GridKind::Square {
            return square_ground(size);
        } else if side < 4 {
            return Err(Error::Options("a template needs tiles of at least 4 pixels a side"));
        }
        let set = if grid.is_hex() {
            let footprint = Footprint::flat(grid, size)?;
            let tone = |x, y| GROUND[footprint.corner_at(x, y) % 2];
            let fill = footprint.paint(&Image::new(1, 1)?, tone)?;
            TileSet::from_fill_on(grid, &fill, &edging(side * 5 / 8)?)?
        } else if grid == GridKind::Isometric {
            let square = TileSet::from_fill(&square_ground((side, side))?, &edging(side)?)?;
            square.to_isometric(width, height)?
        } else {
            TileSet::from_fill(&square_ground(size)?, &edging(side)?)?
        };
        Ok(set.convert(self, 0)?.image)
    }
}

fn square_ground((width, height): (u32, u32)) -> Result<Image, Error> {
    let side = width.min(height);
    Image::new(1, 1)?.painted((width, height), |x, y| {
        let is_dot = side >= 8 && x.min(width - 1 - x).max(y.min(height - 1 - y)) <= side / 32;
        if is_dot { DOT } else { GROUND[usize::from((x < width / 2) != (y < height / 2))] }
    })
}

/// The band and outline that suit a square tile of this size.
fn edging(side: u32) -> Result<Edging, Error> {
    let mut band = Image::new(1, (side / 5).max(1))?;
    band.pixels_mut().fill(BAND);
    let edging = Edging::default().strip(band).outline(side.div_ceil(24)).colour(OUTLINE);
    Ok(edging.inset((side + 8) / 16))
}
