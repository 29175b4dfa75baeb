//! What an update needs of an export, to put its tiles into a level that is someone's own.

use tilewright::{Material, Rect};
use tilewright_art::{Image, Source};

use super::{
    Atlas, Exporter, Places, Target, picture_name,
    places::{Block, Key, Role},
};
use crate::Files;

/// A tile of an atlas: its terrain's index, and its slot.
pub(crate) type AtlasPlace = (usize, u32);

impl Key {
    /// A clear tile that only says what its cell is made of.
    pub(super) fn marker(material: &Material) -> Self {
        let fill = material.tiling.shapes().find(|shape| shape.is_fill());
        Self {
            role: Role::StandIn,
            material: material.name.clone(),
            tiling: material.tiling,
            variant: "marker".into(),
            only_shape: fill.map(|shape| shape.index() as u8),
            fill_only: false,
            covered: false,
            frame: 0,
        }
    }
}

impl<'a> Exporter<'a> {
    /// For this target, and with a [marker](Atlas::marker) for each material.
    pub(crate) fn for_update(self, target: Target) -> Self {
        Self { needs_markers: true, ..self.retarget(target) }
    }

    pub(crate) fn padded_as(self, places: &Places) -> Self {
        self.extrude(places.extrude)
    }

    fn page_of(&self, terrain: usize) -> usize {
        if self.abilities.picture_per_material { terrain } else { 0 }
    }
}

impl Places {
    /// The size of a tile, unless there are none yet.
    pub(crate) fn tile_size(&self) -> Option<(u32, u32)> {
        (!self.blocks.is_empty()).then_some(self.tile)
    }

    /// A name for each block of a material's own tiles.
    pub(crate) fn material_names(&self) -> impl Iterator<Item = &str> {
        let own = self.blocks.iter().filter(|block| block.key.role == Role::Terrain);
        own.map(|block| &*block.key.material)
    }
}

impl Atlas<'_> {
    pub(crate) fn marker(&self, material: &Material) -> AtlasPlace {
        self.place_of(&Key::marker(material))
    }

    /// The tile itself if the `earlier` places had it. For a stand-in that is new, one that looks
    /// and collides alike.
    pub(crate) fn among(
        &self,
        earlier: &Places,
        exporter: &Exporter<'_>,
        (terrain, slot): AtlasPlace,
    ) -> Option<AtlasPlace> {
        let (old, new) = self.places.blocks.split_at(earlier.blocks.len());
        let holds = |block: &&Block| {
            block.page == exporter.page_of(terrain) && (block.start()..block.end()).contains(&slot)
        };
        let Some(Block { key, .. }) = new.iter().find(holds) else { return Some((terrain, slot)) };
        let is_alike =
            |other: &&Block| Key { only_shape: key.only_shape, ..other.key.clone() } == *key;
        let alike = old.iter().filter(|_| key.role == Role::StandIn).find(is_alike)?;
        Some((terrain, alike.start()))
    }

    /// Whether the pictures in `folder` show each tile that they have a place for as this does.
    pub(crate) fn is_shown_by(
        &self,
        earlier: &Places,
        exporter: &Exporter<'_>,
        folder: &mut dyn Files,
    ) -> bool {
        let (width, height) = self.geometry.tile;
        let mut picture: Option<(String, Option<Image>)> = None;
        let is_same_size =
            earlier.tile == self.places.tile && earlier.extrude == self.places.extrude;
        let mut terrains = self.terrains.iter().enumerate().filter(|(_, it)| it.material.is_some());
        is_same_size
            && terrains.all(|(number, terrain)| {
                let name = match exporter.abilities.picture_per_material {
                    true => picture_name(number, &terrain.name, 0),
                    false => earlier.shared_picture(),
                };
                picture.take_if(|(open, _)| *open != name);
                let (_, image) = picture.get_or_insert_with(|| {
                    let source = folder.read(&name).ok().and_then(|it| Source::decode(&it).ok());
                    (name, source.map(|source| source.frames()[0].clone()))
                });
                terrain.tiles.iter().filter(|tile| tile.variant.is_some()).all(|tile| {
                    let (x, y) = self.geometry.pixel(tile.slot);
                    let area = Rect::new(x as i32, y as i32, width, height);
                    let shown = image.as_ref().and_then(|image| image.crop(area).ok());
                    self.among(earlier, exporter, (number, tile.slot)).is_none()
                        || shown.is_some_and(|shown| shown.pixels() == tile.frames[0].pixels())
                })
            })
    }
}
