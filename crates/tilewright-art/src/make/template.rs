//! Guide sheets to paint over.

use tilewright::Tiling;

use crate::{Edging, Error, Image, Layout, Rgba, TileSet, error::check_size, image::MAX_TILE};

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
        let (width, height) = check_size("a tile", (tile_width, tile_height), MAX_TILE)?;
        let side = width.min(height);
        if side < 4 && self.tiling() != Tiling::Single {
            return Err(Error::Options("a template needs tiles of at least 4 pixels a side"));
        }
        let mut fill = Image::new(width, height)?;
        for y in 0..height {
            for (x, pixel) in (0..).zip(fill.row_mut(y)) {
                let is_dot =
                    side >= 8 && x.min(width - 1 - x).max(y.min(height - 1 - y)) <= side / 32;
                let tone = usize::from((x < width / 2) != (y < height / 2));
                *pixel = if is_dot { DOT } else { GROUND[tone] };
            }
        }
        if self.tiling() == Tiling::Single {
            return Ok(fill);
        }
        let mut band = Image::new(1, (side / 5).max(1))?;
        band.pixels_mut().fill(BAND);
        let edging = Edging::default().strip(band).outline(side.div_ceil(24)).colour(OUTLINE);
        let set = TileSet::from_fill(&fill, &edging.inset((side + 8) / 16))?;
        Ok(set.convert(self, 0)?.image)
    }
}
