//! Tiles and props in a picture's ink, ready to be copied onto it.

use std::{
    collections::HashMap,
    iter::repeat_n,
    sync::{Arc, OnceLock},
};

use tilewright::{Placed, Subject};

use super::canvas::Ink;
use crate::{Art, Image, Rgba};

/// The cheapest way to lay a stamp over what is there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cover {
    Opaque,
    /// Each pixel is opaque or clear.
    CutOut,
    Translucent,
}

pub(super) struct Stamp<P> {
    pub(super) pixels: Vec<P>,
    pub(super) size: (u32, u32),
    pub(super) cover: Cover,
}

impl<P: Copy> Stamp<P> {
    fn new(image: &Image, ink: &impl Ink<Pixel = P>) -> Self {
        let cover = |pixel: &Rgba| match pixel[3] {
            u8::MAX => Cover::Opaque,
            0 => Cover::CutOut,
            _ => Cover::Translucent,
        };
        let runs = image.pixels().chunk_by(|a, b| a == b);
        Self {
            pixels: runs.flat_map(|run| repeat_n(ink.pixel(run[0]), run.len())).collect(),
            size: image.size(),
            cover: image.pixels().iter().map(cover).fold(Cover::Opaque, Ord::max),
        }
    }
}

/// One frame of a prop in each of its flips, made when it is first drawn.
type Flips<P> = [OnceLock<Box<Stamp<P>>>; 8];

pub(super) struct Stamps<'a, I: Ink> {
    art: &'a Art,
    ink: &'a I,
    /// By atlas index.
    tiles: Vec<Arc<Stamp<I::Pixel>>>,
    /// By id, then frame.
    props: Vec<Vec<Flips<I::Pixel>>>,
}

impl<'a, I: Ink> Stamps<'a, I> {
    pub(super) fn new(art: &'a Art, ink: &'a I) -> Self {
        // Materials often share one sheet, and then they share its stamps.
        let mut made = HashMap::new();
        let tiles = art.tiles().map(|tile| {
            let stamp = made.entry(std::ptr::from_ref(tile));
            Arc::clone(stamp.or_insert_with(|| Arc::new(Stamp::new(tile, ink))))
        });
        let unmade = |frames: &Vec<Image>| frames.iter().map(|_| Flips::default()).collect();
        Self { art, ink, tiles: tiles.collect(), props: art.props().iter().map(unmade).collect() }
    }

    #[inline]
    pub(super) fn get(&self, placed: &Placed) -> Option<&Stamp<I::Pixel>> {
        match placed.subject {
            Subject::Tile(look) => {
                Some(&self.tiles[self.art.materials().atlas_index(look, placed.frame)? as usize])
            }
            Subject::Decal(decal) => {
                let (image, flip) = (self.art.prop(decal.prop, placed.frame)?, placed.flip);
                let frames = &self.props[decal.prop as usize];
                let way =
                    usize::from(flip.x) + 2 * usize::from(flip.y) + 4 * usize::from(flip.diagonal);
                let make = || Box::new(Stamp::new(&image.flipped(flip), self.ink));
                Some(frames[placed.frame % frames.len()][way].get_or_init(make))
            }
            _ => None,
        }
    }
}
