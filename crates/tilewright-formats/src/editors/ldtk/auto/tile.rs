//! A tile in its place, and the lists of those that an edit changed.

use tilewright::Flip;

/// One tile of a level. Tiles compare in drawing order, so a sorted list or a `BTreeSet` of those
/// of one level is drawn from first to last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Tile {
    /// Its layer's position in [`Level::layers`](super::Level::layers).
    pub layer: usize,
    /// Its rule's turn to be drawn.
    pub turn: u16,
    /// The row of the cell that it was placed for.
    pub y: i32,
    /// The column of that cell.
    pub x: i32,
    /// Which of the rule's flips placed it.
    pub way: u8,
    /// Its turn among those that were placed together.
    pub serial: u32,
    /// Its number in the tileset: the file's `t`.
    pub id: u32,
    /// The pixel of the layer at which its top left goes: the file's `px`.
    pub position: (i32, i32),
    /// The pixel of the tileset's picture at which it starts: the file's `src`.
    pub source: (u32, u32),
    /// How it is mirrored: the file's `f`.
    pub flip: Flip,
    /// The `uid` of its rule, or `None` if it was placed by hand.
    pub rule: Option<u32>,
    /// As bits, which can be hashed and ordered.
    pub(super) alpha: u64,
}

impl Tile {
    /// From 0, unseen, to 1, as drawn: the file's `a`. The layer's opacity comes on top.
    pub fn alpha(&self) -> f64 {
        f64::from_bits(self.alpha)
    }
}

/// A flip as the file numbers it.
pub(crate) fn flip_number(flip: Flip) -> u8 {
    u8::from(flip.x) | u8::from(flip.y) << 1
}

/// Exactly what the last edit changed, on all of a level's layers.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    pub(super) removed: Vec<Tile>,
    pub(super) added: Vec<Tile>,
}

impl Changes {
    /// Each tile that has gone, in drawing order.
    pub fn removed(&self) -> &[Tile] {
        &self.removed
    }

    /// Each tile that was not there before, in drawing order.
    pub fn added(&self) -> &[Tile] {
        &self.added
    }

    pub(super) fn clear(&mut self) {
        self.removed.clear();
        self.added.clear();
    }

    /// Orders the lists, and drops what one step of an edit did and a later one undid.
    pub(super) fn settle(&mut self) {
        self.removed.sort();
        self.added.sort();
        let mut added = std::mem::take(&mut self.added).into_iter().peekable();
        self.removed.retain(|gone| {
            self.added.extend(std::iter::from_fn(|| added.next_if(|tile| tile < gone)));
            added.next_if_eq(gone).is_none()
        });
        self.added.extend(added);
    }
}
