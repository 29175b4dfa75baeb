//! Every tile of an export: its place, its pixels and what an editor must know about it.
//!
//! [`Places`] says which blocks of tiles there are, old ones included. Each is filled from the art,
//! or from the earlier atlas if its material has gone, and filed under a [`Terrain`]. A *slot* is a
//! tile's number in its picture, and never changes, since painted levels store it.

mod builder;
mod terrain;

use std::collections::HashMap;

pub(crate) use super::geometry::{Geometry, picture_failure};
pub(crate) use terrain::{AtlasTile, Terrain};
use tilewright::{Look, Material};
use tilewright_art::Image;

use super::{
    Exporter, Places,
    decals::Pieces,
    places::{Block, Key, Role},
};
use crate::{Error, Files};
use builder::Builder;

pub(crate) struct Atlas<'a> {
    pub(crate) places: Places,
    pub(crate) geometry: Geometry,
    /// In the order first exported, so that an index here is a lasting id.
    pub(crate) terrains: Vec<Terrain<'a>>,
    /// By material id: its terrain, and each variant's first slot, bare and covered.
    index: Vec<(usize, Vec<[u32; 2]>)>,
    pub(super) pieces: Pieces<'a>,
    /// The terrain and slot of each piece and stand-in.
    piece_places: HashMap<Key, (usize, u32)>,
}

impl<'a> Atlas<'a> {
    pub(super) fn new(
        exporter: &Exporter<'a>,
        earlier: &Places,
        files: &mut dyn Files,
    ) -> Result<Self, Error> {
        let untrusted = |doubt: &str| {
            let cause = format!("the record of the tiles' places cannot be trusted: {doubt}");
            Error::malformed(cause, "restore it from version control")
        };
        let (pieces, mut piece_places) = (Pieces::new(exporter)?, HashMap::new());
        let (places, live) = earlier.extended(exporter, &pieces.needed);
        if let Some(doubt) = earlier.doubt([]).or_else(|| places.doubt([])) {
            return Err(untrusted(&doubt));
        }
        let geometry = Geometry::of(&places);
        geometry.check(geometry.extent(places.slot_count()))?;
        let mut builder = Builder {
            exporter,
            live,
            starts: places.blocks.iter().map(|block| (&block.key, block.start())).collect(),
            earlier,
            files,
            pictures: HashMap::new(),
        };
        let materials = exporter.art.materials();
        let mut index = vec![(0, Vec::new())];
        index.extend(
            materials.iter().map(|(_, material)| (0, vec![[0; 2]; material.variants.len()])),
        );
        let mut terrains: Vec<Terrain<'a>> = Vec::new();

        for (at, block @ Block { key, page, .. }) in places.blocks.iter().enumerate() {
            let start = block.start();
            let is_it = |terrain: &Terrain<'_>| {
                key.home() == (terrain.is_decals, terrain.name.clone(), terrain.tiling)
            };
            let number = terrains.iter().position(is_it).unwrap_or(terrains.len());
            if exporter.abilities.picture_per_material && number != *page {
                return Err(untrusted("its materials are out of order"));
            }
            if number == terrains.len() {
                terrains.push(Terrain::new(exporter, block, at >= earlier.blocks.len()));
            }
            if key.role != Role::Terrain {
                builder.add_piece(block, &pieces, number, &mut terrains[number])?;
                piece_places.insert(key.clone(), (number, start));
                continue;
            }
            if key.frame > 0 {
                if !builder.live.contains_key(key) {
                    builder.add_idle_frame(key, start, number, &mut terrains[number])?;
                }
                continue;
            }
            builder.add(block, start, number, &mut terrains[number])?;
            if let Some(source) = builder.live.get(key) {
                let (terrain, variants) = &mut index[usize::from(source.material)];
                *terrain = number;
                variants[source.variant][usize::from(key.covered)] = start;
            }
        }
        drop(builder);
        Ok(Self { geometry, places, terrains, index, pieces, piece_places })
    }

    /// The index in `terrains` of a material.
    pub(crate) fn terrain_of(&self, material: u8) -> usize {
        self.index[usize::from(material)].0
    }

    /// What the editor's levels call the terrain at this index.
    pub(crate) fn id_of(&self, terrain: usize) -> u16 {
        self.places.ids.get(&terrain).copied().unwrap_or(terrain as u16)
    }

    /// The index in `terrains` and the slot of a piece or a stand-in that the export needs.
    pub(super) fn place_of(&self, key: &Key) -> (usize, u32) {
        self.piece_places[key]
    }

    pub(crate) fn terrain(&self, material: u8) -> &Terrain<'a> {
        &self.terrains[self.terrain_of(material)]
    }

    #[inline]
    pub(crate) fn slot(&self, look: Look, material: &Material, is_covered: bool) -> u32 {
        let variant = usize::from(look.variant);
        let within = if material.variants[variant].fill_only { 0 } else { look.shape.index() };
        self.first_slots(look.material, variant)[usize::from(is_covered)] + within as u32
    }

    /// Where a variant's tiles start, and where their covered copies do.
    #[inline]
    pub(crate) fn first_slots(&self, material: u8, variant: usize) -> [u32; 2] {
        self.index[usize::from(material)].1[variant]
    }

    /// The one picture of a target that has one, with every frame in it.
    pub(crate) fn shared_picture(&self) -> Result<Image, Error> {
        let tiles = self.terrains.iter().flat_map(|terrain| &terrain.tiles);
        let idle = self.terrains.iter().flat_map(|terrain| &terrain.idle_frames);
        let played = tiles.flat_map(|tile| {
            let later = tile.frame_slots.iter().copied().zip(&tile.frames);
            [(tile.slot, &tile.frames[0])].into_iter().chain(later)
        });
        let all = played.chain(idle.map(|(slot, image)| (*slot, image)));
        self.geometry.draw(1, all.map(|(slot, image)| (slot, 0, &**image)))
    }

    /// The number of slots in a picture of this atlas.
    pub(crate) fn slot_count(&self, picture: &Image) -> u32 {
        self.geometry.columns * (picture.height() / self.geometry.size(1, 1).1 as u32)
    }
}

/// The file of a material that has a picture of its own. The number makes it unique, and no
/// character of the name can make it a path.
pub(crate) fn picture_name(number: usize, material: &str, frame: usize) -> String {
    let words = material.split(|c: char| !c.is_ascii_alphanumeric()).filter(|w| !w.is_empty());
    let slug: String = words.map(|word| format!("-{word}")).collect();
    let frame = if frame == 0 { String::new() } else { format!("-frame{frame}") };
    format!("atlas-{number}{:.32}{frame}.png", slug.to_ascii_lowercase())
}
