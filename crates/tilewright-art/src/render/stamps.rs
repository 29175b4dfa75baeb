//! Tiles and props in a picture's ink, ready to be copied onto it.

use std::{
    collections::HashMap,
    iter::repeat_n,
    sync::{Arc, OnceLock},
};

use tilewright::{GridKind, Placed, Rect, Subject};

use super::canvas::Ink;
use crate::{Art, Image, Rgba, colour::is_clear};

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
    /// The part of its image that they are.
    pub(super) area: Rect,
    pub(super) cover: Cover,
}

impl<P: Copy> Stamp<P> {
    fn new(image: &Image, area: Rect, ink: &impl Ink<Pixel = P>) -> Self {
        let cover = |pixel: &Rgba| match pixel[3] {
            u8::MAX => Cover::Opaque,
            0 => Cover::CutOut,
            _ => Cover::Translucent,
        };
        let rows = (0..area.height)
            .map(|y| &image.row(area.y as u32 + y)[area.x as usize..][..area.width as usize]);
        let runs = rows.flat_map(|row| row.chunk_by(|a, b| a == b));
        Self {
            pixels: runs.flat_map(|run| repeat_n(ink.pixel(run[0]), run.len())).collect(),
            area,
            cover: image.pixels().iter().map(cover).fold(Cover::Opaque, Ord::max),
        }
    }
}

/// The rows of a tile in which anything is drawn. Diamonds and hexes are padded to the tallest.
fn drawn_rows(tile: &Image) -> Rect {
    let is_drawn = |&y: &u32| !tile.row(y).iter().all(|&pixel| is_clear(pixel));
    let top = (0..tile.height()).find(is_drawn).unwrap_or(0);
    let bottom = (0..tile.height()).rfind(is_drawn).map_or(0, |last| last + 1);
    Rect::new(0, top as i32, tile.width(), bottom - top)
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
        let part = if art.grid() == GridKind::Square { Image::bounds } else { drawn_rows };
        let tiles = art.tiles().map(|tile| {
            let stamp = made.entry(std::ptr::from_ref(tile));
            Arc::clone(stamp.or_insert_with(|| Arc::new(Stamp::new(tile, part(tile), ink))))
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
                let make = || {
                    let image = image.flipped(flip);
                    Box::new(Stamp::new(&image, image.bounds(), self.ink))
                };
                Some(frames[placed.frame % frames.len()][way].get_or_init(make))
            }
            _ => None,
        }
    }
}
