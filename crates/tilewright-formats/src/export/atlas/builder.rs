//! Fills each block of places: from the art, or else from the earlier export.

use std::{borrow::Cow, collections::HashMap};

use tilewright::{Look, Rect, Shape};
use tilewright_art::Image;

use super::{AtlasTile, Geometry, Terrain, picture_failure, picture_name};
use crate::export::geometry::MAX_SIDE;
use crate::{
    Error, Files,
    export::{
        Exporter, Places, collider,
        decals::{Pieces, StandIn, rule_of_piece},
        places::{Block, Key, Live, Role},
    },
};

pub(super) struct Builder<'e, 'a> {
    pub(super) exporter: &'e Exporter<'a>,
    pub(super) live: HashMap<Key, Live>,
    pub(super) starts: HashMap<&'e Key, u32>,
    pub(super) earlier: &'e Places,
    pub(super) files: &'e mut dyn Files,
    pub(super) pictures: HashMap<String, Option<Image>>,
}

impl<'a> Builder<'_, 'a> {
    pub(super) fn add(
        &mut self,
        Block { key, collider, .. }: &Block,
        start: u32,
        number: usize,
        terrain: &mut Terrain<'a>,
    ) -> Result<(), Error> {
        let art = self.exporter.art;
        let variant =
            self.live.get(&Key { covered: false, ..key.clone() }).map(|source| source.variant);
        let frame_starts = self.frame_starts(key, terrain);
        let collider = match terrain.material {
            Some((id, _)) => self.exporter.collider_of(id).filter(|_| !key.covered),
            None => *collider,
        };
        for (shape, within) in key.shapes().zip(0..) {
            let (weight, frames) = match terrain.material {
                // A variant that has gone shows the main sheet, and is no longer painted with.
                Some((id, material)) => {
                    let look = Look::new(id, shape, variant.unwrap_or(0) as u8);
                    let weight =
                        variant.filter(|_| !key.covered).map(|v| material.variants[v].weight);
                    let frames = (0..).map_while(|frame| art.tile(look, frame).map(Cow::Borrowed));
                    (weight.unwrap_or(0), frames.collect())
                }
                None => {
                    let weight = u32::from(key.variant.is_empty() && !key.covered);
                    (weight, vec![self.recover(start + within, number, terrain)?])
                }
            };
            let polygons = match collider.filter(|_| self.exporter.has_tile_collision()) {
                Some(collider) => {
                    collider::polygons(collider, shape, &frames[0], art.projection())?
                }
                None => Vec::new(),
            };
            let step = |&(first, is_fill_only): &(u32, bool)| {
                first + if is_fill_only { 0 } else { shape.index() as u32 }
            };
            terrain.tiles.push(AtlasTile {
                slot: start + within,
                role: key.role,
                shape,
                variant,
                is_covered: key.covered,
                weight,
                frame_slots: frame_starts.iter().map(step).collect(),
                frames,
                polygons,
                rule: None,
            });
        }
        Ok(())
    }

    /// Adds a piece of a decal, or a clear tile. A piece that no rule places any more keeps its art.
    pub(super) fn add_piece(
        &mut self,
        block @ Block { key, collider, .. }: &Block,
        pieces: &Pieces<'a>,
        number: usize,
        terrain: &mut Terrain<'a>,
    ) -> Result<(), Error> {
        let (slot, (width, height)) = (block.start(), self.exporter.art.tile_size());
        if terrain.tiles.is_empty() && key.role == Role::Decal {
            let mut kin = pieces.by_key.iter().filter(|(other, _)| other.material == key.material);
            terrain.durations = kin.next().map_or(&[], |(_, piece)| piece.durations);
        }
        let piece = pieces.by_key.get(&Key { frame: 0, ..key.clone() });
        if key.frame > 0 {
            if !piece.is_some_and(|piece| piece.frame_keys.contains(key)) {
                let image = self.recover(slot, number, terrain)?;
                terrain.idle_frames.push((slot, image));
            }
            return Ok(());
        }
        let frames = match piece {
            Some(piece) => piece.frames.iter().cloned().map(Cow::Owned).collect(),
            None if key.role != Role::Decal => {
                let clear = Image::new(width, height).map_err(picture_failure)?;
                vec![Cow::Owned(clear); terrain.durations.len().max(1)]
            }
            None => vec![self.recover(slot, number, terrain)?; terrain.durations.len().max(1)],
        };
        let collides = collider.is_some() && self.exporter.has_tile_collision();
        let frame_keys = piece.into_iter().flat_map(|piece| &piece.frame_keys);
        terrain.tiles.push(AtlasTile {
            slot,
            role: key.role,
            shape: key.shapes().next().unwrap_or(Shape::Single),
            variant: None,
            is_covered: false,
            weight: u32::from(key.role == Role::Decal),
            frame_slots: frame_keys.map(|key| self.starts[key]).collect(),
            frames,
            polygons: Vec::from_iter(
                collides.then(|| StandIn::ring(key, self.exporter.art.projection())),
            ),
            rule: rule_of_piece(key).map(str::to_owned),
        });
        Ok(())
    }

    /// A frame beyond the last starts the animation again.
    pub(super) fn add_idle_frame(
        &mut self,
        key: &Key,
        start: u32,
        number: usize,
        terrain: &mut Terrain<'a>,
    ) -> Result<(), Error> {
        let art = self.exporter.art;
        let variant =
            self.live.get(&Key { frame: 0, ..key.clone() }).map_or(0, |live| live.variant);
        for (shape, slot) in key.shapes().zip(start..) {
            let drawn = terrain.material.and_then(|(id, material)| {
                art.tile(Look::new(id, shape, variant as u8), key.frame % material.frame_count())
            });
            let image = match drawn {
                Some(image) => Cow::Borrowed(image),
                None => self.recover(slot, number, terrain)?,
            };
            terrain.idle_frames.push((slot, image));
        }
        Ok(())
    }

    /// Where each frame that a block plays starts, and whether that is a lone fill tile.
    fn frame_starts(&self, key: &Key, terrain: &Terrain<'_>) -> Vec<(u32, bool)> {
        let mut played = Key { covered: false, ..key.clone() };
        if !self.live.contains_key(&played) {
            (played.variant, played.fill_only) = (String::new(), false);
        }
        let start = |frame| self.starts.get(&Key { frame, ..played.clone() }).copied();
        let starts: Option<Vec<u32>> = (0..terrain.durations().len()).map(start).collect();
        starts.into_iter().flatten().map(|start| (start, played.fill_only)).collect()
    }

    /// The pixels that the earlier export had in a slot, or else a clear tile.
    fn recover(
        &mut self,
        slot: u32,
        number: usize,
        terrain: &mut Terrain<'a>,
    ) -> Result<Cow<'a, Image>, Error> {
        let name = match self.exporter.abilities.picture_per_material {
            true => picture_name(number, &terrain.name, 0),
            false => self.earlier.shared_picture(),
        };
        let read = |name: &String| Image::from_png(&self.files.read(name).ok()?).ok();
        let picture = self.pictures.entry(name).or_insert_with_key(read);
        let (width, height) = self.exporter.art.tile_size();
        let (x, y) = Geometry::of(self.earlier).pixel(slot);
        let area = Rect::new(x.min(MAX_SIDE) as i32, y.min(MAX_SIDE) as i32, width, height);
        let fitting = picture.as_ref().filter(|_| self.earlier.tile == (width, height));
        let found = fitting.and_then(|picture| picture.crop(area).ok());
        terrain.is_lost |= found.is_none();
        found.map_or_else(|| Image::new(width, height), Ok).map(Cow::Owned).map_err(picture_failure)
    }
}
