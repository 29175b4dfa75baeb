//! Drawing a frame's cels into one picture.

use std::collections::{BTreeMap, BTreeSet};

use aseprite_loader::binary::{blend_mode::BlendMode, chunks::cel::CelContent};
use tilewright::Rect;

use super::{
    blend::blend,
    damaged,
    pixels::{Depth, EntryBits, Tiles, inflate},
    sprite::{Cel, Frame, Sprite, SpriteLayer},
};
use crate::{
    Error, Image, Rgba,
    colour::{CLEAR, faded},
    source::MAX_PIXELS,
};

/// The pixels unpacked or blended for a whole sprite. A linked cel costs the file 24 bytes.
const MAX_WORK: u64 = 1 << 30;

pub(super) struct Flattener<'a> {
    sprite: &'a Sprite<'a>,
    /// The layers that are drawn into each blended group, and under `None` into the frame.
    members: BTreeMap<Option<usize>, Vec<usize>>,
    tiles: BTreeMap<u32, Tiles>,
}

impl<'a> Flattener<'a> {
    /// Refuses a sprite whose shown layers cannot be drawn, or only at too great a cost.
    pub(super) fn new(sprite: &'a Sprite<'a>) -> Result<Self, Error> {
        let is_drawn =
            |layer: &SpriteLayer| layer.is_shown && (sprite.blends_groups || !layer.is_group);
        let mut members = BTreeMap::<_, Vec<_>>::new();
        let mut tilesets = BTreeSet::new();
        let (mut groups, mut nesting) = (0, 0);
        for (index, layer) in sprite.layers.iter().enumerate().filter(|it| is_drawn(it.1)) {
            if matches!(layer.mode, BlendMode::Unknown(_)) {
                return Err(Error::Unsupported { what: "a layer's blend mode" });
            }
            members.entry(layer.group.filter(|_| sprite.blends_groups)).or_default().push(index);
            tilesets.extend(layer.tileset);
            if layer.is_group {
                groups += 1;
                nesting = nesting.max(u64::from(layer.level) + 1);
            }
        }
        let tilesets = tilesets
            .iter()
            .map(|id| sprite.tilesets.get(id).ok_or_else(|| damaged("a tile set is lost")))
            .collect::<Result<Vec<_>, _>>()?;

        let cels = sprite.frames.iter().flat_map(|frame| &frame.cels);
        let work = cels
            .filter(|&(&layer, _)| sprite.layers[layer].is_shown)
            .map(|(_, cel)| cost(cel, sprite))
            .fold(groups * sprite.area() * sprite.frames.len() as u64, u64::saturating_add);
        let held = tilesets.iter().map(|it| Tiles::area(it)).fold(0, u64::saturating_add);
        if work > MAX_WORK || held.max(nesting * sprite.area()) > MAX_PIXELS {
            return Err(Error::Unsupported { what: "a sprite with so many pixels in its layers" });
        }
        let tiles = tilesets.iter().map(|it| Ok((it.id, Tiles::unpack(it, sprite.depth)?)));
        Ok(Self { sprite, members, tiles: tiles.collect::<Result<_, Error>>()? })
    }

    pub(super) fn draw(&self, frame: &Frame<'_>) -> Result<Image, Error> {
        let sprite = self.sprite;
        let mut image = Image::new(sprite.size.0, sprite.size.1)?;
        let mut palette = frame.palette.to_vec();
        if let Some(entry) = palette.get_mut(usize::from(sprite.transparent_index)) {
            // On a background layer, the transparent entry is a colour like any other.
            if sprite.layers.iter().any(|layer| layer.is_shown && layer.is_background) {
                image.pixels_mut().fill([entry[0], entry[1], entry[2], 255]);
            }
            entry[3] = 0;
        }
        self.draw_group(None, frame, &palette, &mut image)?;
        Ok(if palette.is_empty() { image } else { image.with_palette(&palette) })
    }

    fn draw_group(
        &self,
        group: Option<usize>,
        frame: &Frame<'_>,
        palette: &[Rgba],
        canvas: &mut Image,
    ) -> Result<(), Error> {
        let mut members = self.members.get(&group).cloned().unwrap_or_default();
        members.sort_by_key(|layer| {
            let z = frame.cels.get(layer).map_or(0, |cel| i64::from(cel.z_index));
            (*layer as i64 + z, z)
        });
        for index in members {
            let layer = &self.sprite.layers[index];
            let mut brush = Brush { canvas, mode: self.mode(layer), opacity: layer.opacity };
            if layer.is_group {
                let mut flat = Image::new(self.sprite.size.0, self.sprite.size.1)?;
                self.draw_group(Some(index), frame, palette, &mut flat)?;
                brush.paint(flat.bounds(), |x, y| flat.row(y as u32)[x]);
            } else if let Some(cel) = frame.cels.get(&index) {
                brush.opacity = faded([0, 0, 0, layer.opacity], cel.opacity)[3];
                self.draw_cel(cel, layer, palette, &mut brush)?;
            }
        }
        Ok(())
    }

    /// Grey has no hue or saturation, and the editor draws the modes that need them as normal.
    fn mode(&self, layer: &SpriteLayer) -> BlendMode {
        use BlendMode::{Color, Hue, Luminosity, Normal, Saturation};
        match layer.mode {
            Hue | Saturation | Color | Luminosity if self.sprite.depth == Depth::Grey => Normal,
            mode => mode,
        }
    }

    fn draw_cel(
        &self,
        cel: &Cel<'_>,
        layer: &SpriteLayer,
        palette: &[Rgba],
        brush: &mut Brush<'_>,
    ) -> Result<(), Error> {
        let depth = self.sprite.depth;
        let area = |width: usize, height: usize| {
            Rect::new(cel.at.0, cel.at.1, width as u32, height as u32)
        };
        match *cel.content {
            CelContent::Image(ref image) => {
                let (width, height) = (usize::from(image.width), usize::from(image.height));
                let count = width as u64 * height as u64;
                let stored = match image.compressed {
                    true => &inflate(image.data, count, depth.bytes())?,
                    false if image.data.len() as u64 == count * depth.bytes() as u64 => image.data,
                    false => return Err(damaged("a cel is not the size that it claims")),
                };
                brush.paint(area(width, height), |x, y| {
                    depth.colour(stored, y * width + x, palette)
                });
            }
            CelContent::CompressedTilemap {
                width,
                height,
                bits_per_tile: entry_bits @ (8 | 16 | 32),
                bitmask_tile_id: number,
                // The parser names these two the wrong way round.
                bitmask_y_flip: flip_x,
                bitmask_x_flip: flip_y,
                bitmask_diagonal_flip: diagonal,
                data,
            } => {
                let tiles = layer.tileset.and_then(|id| self.tiles.get(&id));
                let tiles = tiles.ok_or_else(|| damaged("a tilemap has no tile set"))?;
                let (columns, rows) = (usize::from(width), usize::from(height));
                let size = usize::from(entry_bits / 8);
                let entries = inflate(data, columns as u64 * rows as u64, size)?;
                let bits = EntryBits { number, flip_x, flip_y, diagonal };
                let (across, down) = tiles.size;
                brush.paint(area(columns * across, rows * down), |x, y| {
                    let entry = &entries[(y / down * columns + x / across) * size..][..size];
                    let entry = entry.iter().rfold(0, |sum, &byte| sum << 8 | u32::from(byte));
                    let index = tiles.find(entry, &bits, (x % across, y % down));
                    index.map_or(CLEAR, |index| depth.colour(&tiles.stored, index, palette))
                });
            }
            _ => return Err(Error::Unsupported { what: "a cel of this kind" }),
        }
        Ok(())
    }
}

/// The most pixels that drawing `cel` can touch.
fn cost(cel: &Cel<'_>, sprite: &Sprite<'_>) -> u64 {
    match *cel.content {
        CelContent::Image(ref image) => u64::from(image.width) * u64::from(image.height),
        CelContent::CompressedTilemap { width, height, .. } => {
            u64::from(width) * u64::from(height) + sprite.area()
        }
        _ => 0,
    }
}

struct Brush<'a> {
    canvas: &'a mut Image,
    mode: BlendMode,
    opacity: u8,
}

impl Brush<'_> {
    /// Covers `area` with `colour`, which counts from the area's top left.
    fn paint(&mut self, area: Rect, colour: impl Fn(usize, usize) -> Rgba) {
        let Some(seen) = area.intersection(self.canvas.bounds()) else { return };
        let (left, top) = ((seen.x - area.x) as usize, (seen.y - area.y) as usize);
        for y in 0..seen.height {
            let row = &mut self.canvas.row_mut(seen.y as u32 + y)[seen.x as usize..];
            for (x, below) in row[..seen.width as usize].iter_mut().enumerate() {
                let top = faded(colour(left + x, top + y as usize), self.opacity);
                *below = blend(self.mode, top, *below);
            }
        }
    }
}
