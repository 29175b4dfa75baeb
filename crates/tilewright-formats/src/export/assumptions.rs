//! Whether a file of one export fits those of the next.

use serde::{Deserialize, Serialize};
use tilewright::{
    GridKind,
    advice::{Phrase, Setting},
};

use super::{Collision, places::is_default};

/// What a file assumes of the rest of its export. Store it with serde, and
/// [`Export::conflict`](super::Export::conflict) tells whether the file can stay beside a later
/// one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Footing {
    /// The size of a cell.
    pub(super) tile: (u32, u32),
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) grid: GridKind,
    /// The size that props were cut to, which follows the tallest art.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) pieces: Option<(u32, u32)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) atlas: Option<AssumedAtlas>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) collision: Option<Collision>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct AssumedAtlas {
    pub(super) extrude: u32,
    pub(super) tiles: usize,
    pub(super) pixels: u64,
}

impl Footing {
    /// Whether a tile set that stood on this can be merged to stand on `now`. With no baseline its
    /// tiles stay as they are, so they must keep their shapes and frames.
    pub(super) fn can_take_tiles(&self, now: &Self, has_baseline: bool) -> bool {
        let keeps_frames = self.atlas.zip(now.atlas).is_some_and(|(then, now)| {
            then.extrude == now.extrude && (then.pixels == now.pixels || then.tiles < now.tiles)
        });
        let keeps_shapes = self.collision.zip(now.collision).is_none_or(|(then, now)| then == now);
        (self.tile, self.grid) == (now.tile, now.grid)
            && (has_baseline || keeps_frames && keeps_shapes)
    }

    /// Why a file that stood on this cannot stand on `now`.
    pub(super) fn conflict(&self, now: &Self) -> Option<Phrase> {
        if self.grid != now.grid {
            return Some(format!("its grid is {}, and is now {}", self.grid, now.grid).into());
        }
        let mut sizes = [(self.tile, now.tile)].into_iter().chain(self.pieces.zip(now.pieces));
        if let Some(((a, b), (c, d))) = sizes.find(|(then, now)| then != now) {
            return Some(
                format!("it has tiles of {a}x{b} pixels, and they are now {c}x{d}").into(),
            );
        }
        match (self.atlas.zip(now.atlas), self.collision.zip(now.collision)) {
            (Some((then, now)), _) if then.extrude != now.extrude => {
                let made = Phrase::new("it was made with {}", [Setting::Extrude.to(then.extrude)]);
                Some(made.then(format!(", not {}", now.extrude)))
            }
            (Some((then, now)), _) if then != now => {
                Some("the atlas has gained or lost materials, variants or frames".into())
            }
            (_, Some((then, now))) if then != now => Some(Phrase::new(
                "it was made with {}, so shapes would now come twice or not at all",
                [Setting::Collision.to(then.name())],
            )),
            _ => None,
        }
    }
}
