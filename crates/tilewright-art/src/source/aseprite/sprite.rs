//! What a file holds, gathered from the chunks that affect the picture.

use std::{collections::BTreeMap, rc::Rc};

use aseprite_loader::binary::{
    blend_mode::BlendMode,
    chunk_type::ChunkType,
    chunks::{
        cel::{CelChunk, CelContent, parse_cel_chunk},
        layer::{LayerChunk, LayerType, parse_layer_chunk},
        old_palette::parse_old_palette_chunk,
        palette::parse_palette_entry,
        tileset::{TilesetChunk, parse_tileset_chunk},
    },
    color_depth::ColorDepth,
    errors::ParseResult,
    header::{Header, parse_header},
};

use super::{damaged, pixels::Depth};
use crate::{Error, Rgba, error::check_size, image::MAX_SHEET, source::MAX_PIXELS};

// Layer flags, from the format's own description: the parser mis-spells some.
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;
// Header flags, without which the fields that they name hold nothing.
const LAYER_OPACITY: u32 = 1;
const GROUP_BLENDING: u32 = 2;

/// Frames times layers.
const MAX_CELS: usize = 1 << 20;
const MAX_NESTING: u16 = 128;
const MAX_COLOURS: usize = 256;

pub(super) struct Sprite<'a> {
    pub(super) size: (u32, u32),
    pub(super) depth: Depth,
    pub(super) transparent_index: u8,
    /// Whether a group is flattened on its own, and then blended like a layer.
    pub(super) blends_groups: bool,
    /// Lowest first, each group before what it holds.
    pub(super) layers: Vec<SpriteLayer>,
    pub(super) tilesets: BTreeMap<u32, TilesetChunk<'a>>,
    pub(super) frames: Vec<Frame<'a>>,
}

pub(super) struct SpriteLayer {
    pub(super) group: Option<usize>,
    pub(super) level: u16,
    pub(super) is_group: bool,
    /// Whether it and every group round it are visible.
    pub(super) is_shown: bool,
    pub(super) is_background: bool,
    pub(super) mode: BlendMode,
    pub(super) opacity: u8,
    pub(super) tileset: Option<u32>,
}

pub(super) struct Frame<'a> {
    pub(super) duration: u32,
    /// Empty unless the sprite is indexed.
    pub(super) palette: Rc<Vec<Rgba>>,
    /// By layer. A linked cel has been given the content that it links to.
    pub(super) cels: BTreeMap<usize, Cel<'a>>,
}

pub(super) struct Cel<'a> {
    pub(super) at: (i32, i32),
    pub(super) opacity: u8,
    pub(super) z_index: i16,
    pub(super) content: Rc<CelContent<'a>>,
}

impl<'a> Sprite<'a> {
    pub(super) fn parse(bytes: &'a [u8]) -> Result<Self, Error> {
        let (mut rest, header) = parse_header(bytes).map_err(|_| damaged("it has no header"))?;
        let mut sprite = Self {
            size: check_size("a sheet", (header.width, header.height), MAX_SHEET)?,
            depth: match header.color_depth {
                ColorDepth::Rgba => Depth::Colour,
                ColorDepth::Grayscale => Depth::Grey,
                ColorDepth::Indexed => Depth::Indexed,
                ColorDepth::Unknown(_) => {
                    return Err(Error::Unsupported { what: "this colour mode" });
                }
            },
            transparent_index: header.transparent_index,
            blends_groups: header.flags & GROUP_BLENDING != 0,
            layers: Vec::new(),
            tilesets: BTreeMap::new(),
            frames: Vec::new(),
        };
        while !rest.is_empty() && sprite.frames.len() < header.frames.into() {
            sprite.add_frame(next_record(&mut rest)?, &header)?;
        }
        let frames = sprite.frames.len();
        if frames == 0 || frames != usize::from(header.frames) || !rest.is_empty() {
            return Err(damaged("it does not have the frames that it claims"));
        }
        if sprite.area() * frames as u64 > MAX_PIXELS
            || sprite.layers.len().saturating_mul(frames) > MAX_CELS
        {
            return Err(Error::Unsupported { what: "a sprite of over 2^26 pixels or 2^20 cels" });
        }
        Ok(sprite)
    }

    /// The pixels in one frame.
    pub(super) fn area(&self) -> u64 {
        u64::from(self.size.0) * u64::from(self.size.1)
    }

    fn add_frame(&mut self, record: &'a [u8], header: &Header) -> Result<(), Error> {
        let Some((&[0xFA, 0xF1, _, _, low, high, ..], mut chunks)) =
            record.split_first_chunk::<12>()
        else {
            return Err(damaged("its frames cannot be followed"));
        };
        #[allow(deprecated, reason = "old files have one speed for all their frames")]
        let duration =
            Some(u16::from_le_bytes([low, high])).filter(|&it| it > 0).unwrap_or(header.speed);
        let mut frame = Frame {
            duration: duration.into(),
            palette: self.frames.last().map(|last| last.palette.clone()).unwrap_or_default(),
            cels: BTreeMap::new(),
        };
        let is_indexed = self.depth == Depth::Indexed;
        let mut has_new_palette = false;
        while !chunks.is_empty() {
            let (kind, data) = next_record(&mut chunks)?
                .split_first_chunk()
                .ok_or_else(|| damaged("a chunk has no type"))?;
            match ChunkType::from_repr(u16::from_le_bytes(*kind).into()) {
                Some(ChunkType::Layer) => {
                    self.add_layer(&parsed(parse_layer_chunk(data), "a layer")?, header)?;
                }
                Some(ChunkType::Cel) => {
                    let chunk = parsed(parse_cel_chunk(data), "a cel")?;
                    frame.cels.insert(chunk.layer_index.into(), self.cel(chunk)?);
                }
                Some(ChunkType::Tileset) => {
                    let tileset = parsed(parse_tileset_chunk(data), "a tile set")?;
                    self.tilesets.insert(tileset.id, tileset);
                }
                Some(ChunkType::Palette) if is_indexed => {
                    has_new_palette = true;
                    change_palette(Rc::make_mut(&mut frame.palette), data)?;
                }
                Some(kind @ (ChunkType::Palette0004 | ChunkType::Palette0011))
                    if is_indexed && !has_new_palette =>
                {
                    let brightest = if matches!(kind, ChunkType::Palette0011) { 63 } else { 255 };
                    change_old_palette(Rc::make_mut(&mut frame.palette), data, brightest)?;
                }
                _ => {}
            }
        }
        if is_indexed && frame.palette.is_empty() {
            return Err(damaged("its palette is lost"));
        }
        self.frames.push(frame);
        Ok(())
    }

    fn add_layer(&mut self, chunk: &LayerChunk<'_>, header: &Header) -> Result<(), Error> {
        let level = chunk.child_level;
        if level > MAX_NESTING {
            return Err(Error::Unsupported { what: "a layer inside over 128 groups" });
        }
        let outwards = std::iter::successors(self.layers.len().checked_sub(1), |&layer| {
            self.layers[layer].group
        });
        let group =
            { outwards }.find(|&it| self.layers[it].is_group && self.layers[it].level < level);
        let flags = chunk.flags.bits();
        self.layers.push(SpriteLayer {
            group,
            level,
            is_group: chunk.layer_type == LayerType::Group,
            is_shown: flags & (VISIBLE | REFERENCE) == VISIBLE
                && group.is_none_or(|group| self.layers[group].is_shown),
            is_background: flags & BACKGROUND != 0,
            mode: chunk.blend_mode,
            opacity: if header.flags & LAYER_OPACITY == 0 { 255 } else { chunk.opacity },
            tileset: chunk.tileset_index,
        });
        Ok(())
    }

    fn cel(&self, chunk: CelChunk<'a>) -> Result<Cel<'a>, Error> {
        let layer = usize::from(chunk.layer_index);
        if layer >= self.layers.len() {
            return Err(damaged("a cel has no layer"));
        }
        let content = match chunk.content {
            CelContent::LinkedCel { frame_position } => {
                let frame = self.frames.get(usize::from(frame_position));
                let linked = frame.and_then(|frame| frame.cels.get(&layer));
                linked.ok_or_else(|| damaged("a linked cel is lost"))?.content.clone()
            }
            content => Rc::new(content),
        };
        let at = (chunk.x.into(), chunk.y.into());
        Ok(Cel { at, opacity: chunk.opacity, z_index: chunk.z_index, content })
    }
}

/// Takes a frame or a chunk off the front of `bytes`, and gives what follows its length.
fn next_record<'a>(bytes: &mut &'a [u8]) -> Result<&'a [u8], Error> {
    let length = bytes.first_chunk().map(|length| u32::from_le_bytes(*length) as usize);
    length
        .and_then(|length| bytes.split_off(..length)?.get(4..))
        .ok_or_else(|| damaged("its frames cannot be followed"))
}

fn parsed<T>(result: ParseResult<'_, T>, what: &str) -> Result<T, Error> {
    result.map(|(_, value)| value).map_err(|_| damaged(&format!("{what} makes no sense")))
}

/// The parser's own reading of this chunk takes only whole palettes, and a later frame stores
/// just the entries that change.
fn change_palette(palette: &mut Vec<Rgba>, chunk: &[u8]) -> Result<(), Error> {
    let lost = || damaged("its palette is cut short");
    let (head, mut entries) = chunk.split_first_chunk::<20>().ok_or_else(lost)?;
    let [size, first, last] =
        [0, 1, 2].map(|it| u32::from_le_bytes(head.as_chunks().0[it]) as usize);
    palette.resize(size.min(MAX_COLOURS), [0, 0, 0, 255]);
    for colour in palette.iter_mut().take(last.saturating_add(1)).skip(first) {
        let (rest, entry) = parse_palette_entry(entries).map_err(|_| lost())?;
        *colour = [entry.color.red, entry.color.green, entry.color.blue, entry.color.alpha];
        entries = rest;
    }
    Ok(())
}

fn change_old_palette(palette: &mut Vec<Rgba>, chunk: &[u8], brightest: u16) -> Result<(), Error> {
    let widened = |level: u8| (u16::from(level).min(brightest) * 255 / brightest) as u8;
    let mut index = 0;
    for packet in parsed(parse_old_palette_chunk(chunk), "its palette")?.packets {
        index += usize::from(packet.entries_to_skip);
        for colour in packet.colors.iter().take(MAX_COLOURS.saturating_sub(index)) {
            palette.resize(palette.len().max(index + 1), [0, 0, 0, 255]);
            palette[index] =
                [widened(colour.red), widened(colour.green), widened(colour.blue), 255];
            index += 1;
        }
    }
    Ok(())
}
