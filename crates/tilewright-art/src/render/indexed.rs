//! Drawing in palette entries: a quarter of the bytes to stamp and to compress.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use tilewright::GridKind;

use super::canvas::{Ink, TrueColour};
use crate::{
    Art, Rgba,
    colour::{CLEAR, over},
};

/// A colour as one number, which is far quicker to look up. All clear colours are one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key(u32);

impl Key {
    fn of(colour: Rgba) -> Self {
        Self(u32::from_be_bytes(TrueColour.pixel(colour)))
    }

    fn colour(self) -> Rgba {
        self.0.to_be_bytes()
    }
}

pub(super) struct Indexed {
    palette: Vec<Rgba>,
    entries: BTreeMap<Key, u8>,
    /// `blends[top][below]`.
    blends: Vec<[u8; 256]>,
}

impl Indexed {
    /// A palette of every colour that `layers` layers of `art` can show, if there are at most 256.
    /// It starts as the art's own palette where there is room, for palette-swap shaders.
    pub(super) fn new(art: &Art, layers: usize) -> Option<Self> {
        let colours = reachable_colours(art, layers)?;
        let starting_with = |own: &[Rgba]| {
            let is_new = |&&key: &&Key| own.iter().all(|&entry| Key::of(entry) != key);
            let new = colours.iter().filter(is_new).map(|key| key.colour());
            let palette: Vec<Rgba> = own.iter().copied().chain(new).collect();
            (palette.len() <= 256).then_some(palette)
        };
        let palette =
            art.tiles().next()?.palette().and_then(starting_with).or_else(|| starting_with(&[]))?;

        let mut entries = BTreeMap::new();
        for (entry, &colour) in (0..=u8::MAX).zip(&palette) {
            entries.entry(Key::of(colour)).or_insert(entry);
        }
        let blends_of = |&top: &Rgba| {
            // Blends that are not in the palette are never asked for.
            let entry = |&below| entries.get(&Key::of(over(top, below))).copied();
            std::array::from_fn(|below| palette.get(below).and_then(entry).unwrap_or(0))
        };
        let blends = palette.iter().map(blends_of).collect();
        Some(Self { palette, entries, blends })
    }

    pub(super) fn palette(&self) -> &[Rgba] {
        &self.palette
    }
}

impl Ink for Indexed {
    type Pixel = u8;

    fn pixel(&self, colour: Rgba) -> u8 {
        self.entries[&Key::of(colour)]
    }

    #[inline]
    fn over(&self, top: u8, below: u8) -> u8 {
        self.blends[usize::from(top)][usize::from(below)]
    }

    fn colour(&self, pixel: u8) -> Rgba {
        self.palette[usize::from(pixel)]
    }

    fn bytes(pixels: &[u8]) -> &[u8] {
        pixels
    }
}

/// The art's colours, and all that its translucent ones can make by lying on those drawn earlier.
fn reachable_colours(art: &Art, layers: usize) -> Option<BTreeSet<Key>> {
    let materials = art.materials();
    let mut passes = vec![BTreeSet::new(); materials.passes().len()];
    let mut seen = HashSet::new();
    for (look, frame) in materials.atlas_entries() {
        let pass = materials.passes().position(|members| members.contains(&look.material))?;
        let tile = art.tile(look, frame)?;
        if seen.insert((pass, std::ptr::from_ref(tile))) {
            for run in tile.pixels().chunk_by(|a, b| a == b) {
                passes[pass].insert(Key::of(run[0]));
                // The tiles of a pass can lie on each other, unless they are square.
                let may_pile_up =
                    art.grid() != GridKind::Square && (1..u8::MAX).contains(&run[0][3]);
                if passes[pass].len() > 256 || may_pile_up {
                    return None;
                }
            }
        }
    }

    let mut reachable = BTreeSet::from([Key::of(CLEAR)]);
    for run in art.props().iter().flatten().flat_map(|prop| prop.pixels().chunk_by(|a, b| a == b)) {
        reachable.insert(Key::of(run[0]));
        // Any number of decals can lie on each other, so translucent ones make colours without end.
        if reachable.len() > 256 || (1..u8::MAX).contains(&run[0][3]) {
            return None;
        }
    }
    for tops in std::iter::repeat_n(&passes, layers.max(1)).flatten() {
        let beneath: Vec<Rgba> = reachable.iter().map(|key| key.colour()).collect();
        reachable.extend(tops);
        for top in tops.iter().map(|key| key.colour()).filter(|top| (1..u8::MAX).contains(&top[3]))
        {
            reachable.extend(beneath.iter().map(|&below| Key::of(over(top, below))));
        }
        if reachable.len() > 256 {
            return None;
        }
    }
    Some(reachable)
}
