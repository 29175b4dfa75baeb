//! Every tile of an export: its place, its pixels and what an editor must know about it.

use std::collections::HashMap;

use tilewright::{Look, Material, Rect, Shape, Tiling};
use tilewright_art::Image;

use super::{
    Exporter, Places,
    collider::{self, Ring},
    places::{Block, Key, Live},
};
use crate::{Error, ErrorKind, Files};

/// The largest texture that most graphics cards take.
const MAX_SIDE: u64 = 16_384;
pub(crate) const SHARED_PICTURE: &str = "atlas.png";

pub(crate) struct Atlas<'a> {
    pub(crate) places: Places,
    pub(crate) geometry: Geometry,
    /// In the order first exported, so that an index here is a lasting id.
    pub(crate) terrains: Vec<Terrain<'a>>,
    /// By material id: its terrain, and each variant's first slot, bare and covered.
    index: Vec<(usize, Vec<[u32; 2]>)>,
}

/// One material of this export, or of an earlier one.
pub(crate) struct Terrain<'a> {
    pub(crate) name: String,
    pub(crate) tiling: Tiling,
    /// `None` if it has gone from the project.
    pub(crate) material: Option<(u8, &'a Material)>,
    pub(crate) one_way: bool,
    pub(crate) tiles: Vec<AtlasTile>,
    /// Whether it has gone, and its pixels could not be found either.
    pub(crate) is_lost: bool,
}

pub(crate) struct AtlasTile {
    pub(crate) slot: u32,
    pub(crate) shape: Shape,
    /// `None` if its variant has gone.
    pub(crate) variant: Option<usize>,
    pub(crate) is_covered: bool,
    /// How often a brush picks it.
    pub(crate) weight: u32,
    /// The slot of each frame, where frames have slots.
    pub(crate) frame_slots: Vec<u32>,
    pub(crate) frames: Vec<Image>,
    pub(crate) polygons: Vec<Ring>,
}

/// How slots lie in a picture.
#[derive(Clone, Copy)]
pub(crate) struct Geometry {
    pub(crate) tile: (u32, u32),
    pub(crate) extrude: u32,
    pub(crate) columns: u32,
}

impl Geometry {
    fn of(places: &Places) -> Self {
        Self { tile: places.tile, extrude: places.extrude, columns: places.columns.max(1) }
    }

    /// The column and row of a slot.
    pub(crate) fn cell(self, slot: u32) -> (u32, u32) {
        (slot % self.columns, slot / self.columns)
    }

    /// The top left pixel of a slot's tile.
    pub(crate) fn pixel(self, slot: u32) -> (u64, u64) {
        let (column, row) = self.cell(slot);
        let (x, y) = self.size(column, row);
        (x.saturating_add(self.extrude.into()), y.saturating_add(self.extrude.into()))
    }

    fn size(self, columns: u32, rows: u32) -> (u64, u64) {
        let span = |count: u32, tile: u32| {
            (u64::from(tile) + 2 * u64::from(self.extrude)).saturating_mul(count.into())
        };
        (span(columns, self.tile.0), span(rows, self.tile.1))
    }

    /// A picture with each image in its slot.
    pub(crate) fn draw<'i>(
        self,
        tiles: impl Iterator<Item = (u32, &'i Image)> + Clone,
    ) -> Result<Image, Error> {
        let count = tiles.clone().map(|(slot, _)| slot + 1).max().unwrap_or(0);
        let (width, height) = self.size(self.columns, count.div_ceil(self.columns));
        if width.max(height) > MAX_SIDE {
            return Err(Error::new(
                ErrorKind::TooLarge,
                format_args!(
                    "the atlas would be {width}x{height} pixels, over the limit of {MAX_SIDE} a side"
                ),
                "use fewer variants or frames, or a smaller --extrude",
            ));
        }
        let mut slots = vec![None; count as usize];
        tiles.for_each(|(slot, image)| slots[slot as usize] = Some(image));
        Ok(Image::grid(slots, self.columns, self.extrude)?)
    }
}

impl<'a> Atlas<'a> {
    pub(super) fn new(
        exporter: &Exporter<'a>,
        earlier: &Places,
        files: &mut dyn Files,
    ) -> Result<Self, Error> {
        let (places, live) = earlier.extended(exporter);
        let is_paged = exporter.target.has_atlas_per_material();
        let starts = places.starts(|key| is_paged.then_some((&key.material, key.tiling)));
        let mut builder = Builder {
            exporter,
            live,
            starts: places.blocks.iter().map(|block| &block.key).zip(starts.clone()).collect(),
            earlier: Geometry::of(earlier),
            files,
            pictures: HashMap::new(),
        };
        let materials = exporter.art.materials();
        let mut index = vec![(0, Vec::new())];
        index.extend(
            materials.iter().map(|(_, material)| (0, vec![[0; 2]; material.variants.len()])),
        );
        let mut terrains: Vec<Terrain<'a>> = Vec::new();

        for (block @ Block { key, .. }, start) in places.blocks.iter().zip(starts) {
            let is_it = |terrain: &Terrain<'_>| {
                terrain.name == key.material && terrain.tiling == key.tiling
            };
            let number = terrains.iter().position(is_it).unwrap_or(terrains.len());
            if number == terrains.len() {
                terrains.push(Terrain::new(exporter, block));
            }
            if key.frame > 0 {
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
        Ok(Self { geometry: Geometry::of(&places), places, terrains, index })
    }

    /// The index in `terrains` of a material.
    pub(crate) fn terrain_of(&self, material: u8) -> usize {
        self.index[usize::from(material)].0
    }

    #[inline]
    pub(crate) fn slot(&self, look: Look, material: &Material, is_covered: bool) -> u32 {
        let variant = usize::from(look.variant);
        let within = if material.variants[variant].fill_only { 0 } else { look.shape.index() };
        self.index[usize::from(look.material)].1[variant][usize::from(is_covered)] + within as u32
    }

    /// The one picture of a target that has one, with every frame in it.
    pub(crate) fn shared_picture(&self) -> Result<Image, Error> {
        let tiles = self.terrains.iter().flat_map(|terrain| &terrain.tiles);
        self.geometry.draw(tiles.flat_map(|tile| {
            let later = tile.frame_slots.iter().copied().zip(&tile.frames);
            [(tile.slot, &tile.frames[0])].into_iter().chain(later)
        }))
    }

    /// The number of slots in a picture of this atlas.
    pub(crate) fn slot_count(&self, picture: &Image) -> u32 {
        self.geometry.columns * (picture.height() / self.geometry.size(1, 1).1 as u32)
    }
}

impl<'a> Terrain<'a> {
    fn new(exporter: &Exporter<'a>, Block { key, collider }: &Block) -> Self {
        let is_it = |(_, m): &(u8, &Material)| m.name == key.material && m.tiling == key.tiling;
        Self {
            name: key.material.clone(),
            tiling: key.tiling,
            material: exporter.art.materials().iter().find(is_it),
            one_way: collider.is_some_and(|collider| collider.one_way),
            tiles: Vec::new(),
            is_lost: false,
        }
    }

    /// How long each frame lasts, in milliseconds. Empty if it is still.
    pub(crate) fn durations(&self) -> &'a [u32] {
        let frames = self.material.map(|(_, material)| &*material.frames);
        frames.filter(|frames| frames.len() > 1).unwrap_or_default()
    }

    /// A tile's weight, where the main sheet's is 1.
    pub(crate) fn probability(&self, tile: &AtlasTile) -> f32 {
        let mut weights = self.material.iter().flat_map(|(_, m)| &m.variants).map(|v| v.weight);
        tile.weight as f32 / weights.find(|&weight| weight > 0).unwrap_or(1) as f32
    }

    /// The largest number that divides every weight.
    pub(crate) fn weight_unit(&self) -> u32 {
        fn gcd(a: u32, b: u32) -> u32 {
            if b == 0 { a } else { gcd(b, a % b) }
        }
        self.tiles.iter().map(|tile| tile.weight).fold(0, gcd).max(1)
    }

    /// The fill of the main sheet, which stands for the terrain in an editor's lists.
    pub(crate) fn icon(&self) -> Option<&AtlasTile> {
        self.tiles.iter().find(|tile| tile.shape.is_fill())
    }

    /// The average colour of the icon.
    pub(crate) fn colour(&self) -> [u8; 3] {
        let pixels = self
            .icon()
            .iter()
            .flat_map(|tile| tile.frames[0].pixels())
            .copied()
            .collect::<Vec<_>>();
        let sum = |value: &dyn Fn([u8; 4]) -> u64| {
            pixels.iter().map(|&p| value(p) * u64::from(p[3])).sum::<u64>()
        };
        [0, 1, 2].map(|channel| (sum(&|pixel| pixel[channel].into()) / sum(&|_| 1).max(1)) as u8)
    }

    /// As `#rrggbb`.
    pub(crate) fn hex_colour(&self) -> String {
        let [r, g, b] = self.colour();
        format!("#{r:02x}{g:02x}{b:02x}")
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

struct Builder<'e, 'a> {
    exporter: &'e Exporter<'a>,
    live: HashMap<Key, Live>,
    starts: HashMap<&'e Key, u32>,
    earlier: Geometry,
    files: &'e mut dyn Files,
    pictures: HashMap<String, Option<Image>>,
}

impl Builder<'_, '_> {
    fn add(
        &mut self,
        Block { key, collider }: &Block,
        start: u32,
        number: usize,
        terrain: &mut Terrain<'_>,
    ) -> Result<(), Error> {
        let art = self.exporter.art;
        let variant = self.live.get(key).map(|source| source.variant);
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
                    let frames = (0..).map_while(|frame| art.tile(look, frame).cloned());
                    (weight.unwrap_or(0), frames.collect())
                }
                None => {
                    let weight = u32::from(key.variant.is_empty() && !key.covered);
                    (weight, vec![self.recover(start + within, number, terrain)?])
                }
            };
            let polygons = match collider.filter(|_| self.exporter.has_tile_collision()) {
                Some(collider) => collider::polygons(collider, shape, &frames[0])?,
                None => Vec::new(),
            };
            let step = |&(first, is_fill_only): &(u32, bool)| {
                first + if is_fill_only { 0 } else { shape.index() as u32 }
            };
            terrain.tiles.push(AtlasTile {
                slot: start + within,
                shape,
                variant,
                is_covered: key.covered,
                weight,
                frame_slots: frame_starts.iter().map(step).collect(),
                frames,
                polygons,
            });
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
        terrain: &mut Terrain<'_>,
    ) -> Result<Image, Error> {
        let name = match self.exporter.target.has_atlas_per_material() {
            true => picture_name(number, &terrain.name, 0),
            false => SHARED_PICTURE.into(),
        };
        let read = |name: &String| Image::from_png(&self.files.read(name).ok()?).ok();
        let picture = self.pictures.entry(name).or_insert_with_key(read);
        let (width, height) = self.exporter.art.tile_size();
        let (x, y) = self.earlier.pixel(slot);
        let area = Rect::new(x.min(MAX_SIDE) as i32, y.min(MAX_SIDE) as i32, width, height);
        let fitting = picture.as_ref().filter(|_| self.earlier.tile == (width, height));
        let found = fitting.and_then(|picture| picture.crop(area).ok());
        terrain.is_lost |= found.is_none();
        Ok(found.map_or_else(|| Image::new(width, height), Ok)?)
    }
}

impl From<tilewright_art::Error> for Error {
    fn from(error: tilewright_art::Error) -> Self {
        Self::new(ErrorKind::TooLarge, error, "the atlas cannot be made")
    }
}
