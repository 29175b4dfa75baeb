//! The colours that a block is drawn in. Edges alone cannot tell grass from a rock on grass.

use crate::{
    Rgba,
    scan::tiles::{Spot, Tiles},
};

/// A tile may have one pixel in this many of colours that are new to its block.
const STRANGERS: usize = 6;

/// How many pixels there are of each shade.
pub(super) struct Palette {
    /// In the order of the shades.
    counts: Vec<(u16, u32)>,
}

impl Palette {
    pub(super) fn of(tiles: &Tiles<'_>, spots: impl Iterator<Item = Spot>) -> Self {
        let mut all: Vec<u16> = spots.flat_map(|spot| shades(tiles, spot)).collect();
        all.sort_unstable();
        let counts = all.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u32)).collect();
        Self { counts }
    }

    /// Whether the tile at `spot` is drawn in these colours.
    pub(super) fn holds(&self, tiles: &Tiles<'_>, spot: Spot) -> bool {
        let (mut strangers, mut all) = (0, 0);
        for shade in shades(tiles, spot) {
            strangers += usize::from(self.count(shade) == 0);
            all += 1;
        }
        strangers * STRANGERS <= all
    }

    /// The share of their visible pixels that two palettes have in common.
    pub(super) fn overlap(&self, other: &Self) -> f32 {
        let visible = |it: &&(u16, u32)| it.0 & 0xF > 0;
        let total = |it: &Self| it.counts.iter().filter(visible).map(|it| it.1).sum::<u32>();
        let both = self.counts.iter().filter(visible).map(|it| it.1.min(other.count(it.0)));
        both.sum::<u32>() as f32 / total(self).max(total(other)).max(1) as f32
    }

    fn count(&self, shade: u16) -> u32 {
        self.counts.binary_search_by_key(&shade, |it| it.0).map_or(0, |at| self.counts[at].1)
    }
}

/// Some 256 of a tile's pixels, rounded so that painted art shares shades as pixel art does.
fn shades(tiles: &Tiles<'_>, spot: Spot) -> impl Iterator<Item = u16> {
    let stride = (tiles.grid.tile.0 / 16).max(1) as usize;
    let shade = |[r, g, b, a]: Rgba| u16::from_be_bytes([r & 0xF0 | g >> 4, b & 0xF0 | a >> 4]);
    tiles.pixels(spot, stride).map(shade)
}
