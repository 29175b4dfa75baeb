//! The eight ways to turn and mirror a tile.

use crate::{Error, Image, tileset::Quarters};

/// How a table's tiles may be turned to give the shapes that it lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Turns {
    /// Not at all.
    Never,
    /// Left to right only, for art that is lit or seen from above.
    Mirror,
    /// In every way.
    Any,
}

impl Turns {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Never, Self::Mirror, Self::Any];

    /// `never`, `mirror` or `any`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Never => "never",
            Self::Mirror => "mirror",
            Self::Any => "any",
        }
    }

    /// The sets of turns to try, the mildest first.
    pub(super) fn choices(self, quarters: Quarters) -> &'static [&'static [Turn]] {
        // Diamonds are seen from the front, so they are only ever mirrored.
        if quarters.footprint.is_some() && self != Self::Never {
            return &[&[Turn(0)], &[Turn(0), Turn(4)]];
        }
        let is_square = quarters.tile.0 == quarters.tile.1;
        const CHOICES: [&[Turn]; 5] = [
            &[Turn(0)],
            &[Turn(0), Turn(1)],
            &[Turn(0), Turn(1), Turn(2), Turn(3)],
            &[Turn(0), Turn(5), Turn(3), Turn(6)],
            &[Turn(0), Turn(1), Turn(2), Turn(3), Turn(4), Turn(5), Turn(6), Turn(7)],
        ];
        &CHOICES[..match self {
            Self::Never => 1,
            Self::Mirror => 2,
            Self::Any if is_square => 5,
            Self::Any => 3,
        }]
    }
}

/// Swaps x and y (4), then mirrors left to right (1) and top to bottom (2).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Turn(u8);

/// The neighbour that each bit of a mask stands for.
const NEIGHBOURS: [(i32, i32); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

impl Turn {
    pub(super) const NONE: Self = Self(0);

    /// What it does to a tile's pixels. Swapping a diamond's x and y mirrors it left to right.
    pub(super) fn on_screen(self, quarters: Quarters) -> Self {
        if quarters.footprint.is_some() && self == Self(4) { Self(1) } else { self }
    }

    /// Where a point goes, counted from the tile's centre.
    fn point(self, (x, y): (i32, i32)) -> (i32, i32) {
        let (x, y) = if self.0 & 4 == 0 { (x, y) } else { (y, x) };
        (if self.0 & 1 == 0 { x } else { -x }, if self.0 & 2 == 0 { y } else { -y })
    }

    pub(super) fn mask(self, mask: u8) -> u8 {
        let set = (0..8).filter(|bit| mask >> bit & 1 != 0);
        let turned = set.map(|bit| self.point(NEIGHBOURS[bit]));
        turned.filter_map(|to| NEIGHBOURS.iter().position(|&it| it == to)).map(|bit| 1 << bit).sum()
    }

    /// A turn that swaps x and y needs a square tile.
    pub(super) fn image(self, tile: &Image) -> Result<Image, Error> {
        let mut turned = tile.blank(tile.size())?;
        // In half pixels, the centre of any tile is a whole number.
        let centre = (tile.width() as i32 - 1, tile.height() as i32 - 1);
        for ((x, y), &pixel) in tile.bounds().cells().zip(tile.pixels()) {
            let (x, y) = self.point((2 * x - centre.0, 2 * y - centre.1));
            turned.row_mut((y + centre.1) as u32 / 2)[(x + centre.0) as usize / 2] = pixel;
        }
        Ok(turned)
    }
}
