//! Aseprite files: each frame's visible layers, flattened.
//!
//! The loader trusts its input, and knows nothing of hidden groups, cel opacity or cel order, so
//! those are settled here before it draws.

use aseprite_loader::{
    binary::{
        blend_mode::BlendMode,
        chunk::Chunk,
        chunk_type::ChunkType,
        chunks::layer::{LayerChunk, LayerType},
        raw_file::{RawFile, parse_raw_file},
    },
    loader::{AsepriteFile, LayerSelection},
};

use super::{MAX_INFLATION, Source};
use crate::{
    Error, Image, Rgba,
    error::check_size,
    image::{MAX_SHEET, filled},
};

// Layer flags, from the format's own description: the loader mis-spells some.
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;
/// The header flag without which layer opacity is not stored.
const HAS_OPACITY: u32 = 1;
/// All frames together, at four bytes each. An empty frame takes only 16 bytes of the file.
const MAX_PIXELS: u64 = 1 << 26;
/// Frames times layers, as the loader makes room for every pair.
const MAX_CELS: usize = 1 << 20;

fn damaged(cause: &str) -> Error {
    Error::Damaged { format: "Aseprite", cause: cause.to_owned() }
}

pub(super) fn decode(bytes: &[u8]) -> Result<Source, Error> {
    let bytes = &without_extras(bytes);
    let raw = parse_raw_file(bytes).map_err(|_| damaged("its frames cannot be followed"))?;
    let (width, height) = check_size("a sheet", (raw.header.width, raw.header.height), MAX_SHEET)?;
    let palette_length = vet(&raw)?;
    let mut file =
        AsepriteFile::load(bytes).map_err(|_| damaged("a cel or the palette is lost"))?;
    vet_images(&file)?;

    let palette: Option<Vec<Rgba>> = file.file.palette.as_ref().map(|palette| {
        let colours = palette.colors.iter().take(palette_length);
        colours.map(|it| [it.red, it.green, it.blue, it.alpha]).collect()
    });
    let shown = shown_layers(&file.file.layers);
    let drawn = || file.file.layers.iter().zip(&shown).filter(|it| *it.1).map(|it| it.0);
    drawn().try_for_each(vet_blend_mode)?;
    // On a background layer, the transparent palette entry is a colour like any other.
    let has_background = drawn().any(|layer| layer.flags.bits() & BACKGROUND != 0);
    let paper = palette.as_ref().filter(|_| has_background).and_then(|palette| {
        palette.get(usize::from(raw.header.transparent_index)).map(|&[r, g, b, _]| [r, g, b, 255])
    });

    let shown = LayerSelection::Mask(shown);
    let mut frames = Vec::new();
    for frame in 0..file.frames.len() {
        apply_cel_settings(&mut file, frame);
        let mut image = Image::new(width, height)?;
        image.pixels_mut().fill(paper.unwrap_or_default());
        file.render_frame(frame, image.pixels_mut().as_flattened_mut(), &shown)
            .map_err(|_| damaged("a frame cannot be drawn"))?;
        frames.push(match &palette {
            Some(palette) => image.with_palette(palette),
            None => image,
        });
    }
    let durations = file.frames.iter().map(|frame| frame.duration.into()).collect();
    Ok(Source { frames, durations })
}

/// A copy in which each chunk that draws nothing has a type that the loader skips. It follows user
/// data to any depth, and refuses the long palette that a full-colour sprite may carry.
fn without_extras(bytes: &[u8]) -> Vec<u8> {
    use ChunkType::{Cel, Layer, Palette, Palette0004, Palette0011, Path};
    const FILE_HEADER: usize = 128;
    const FRAME_HEADER: usize = 12;
    let is_indexed = matches!(bytes.get(12..14), Some([8, 0]));

    let mut copy = bytes.to_vec();
    for frame in records(&mut copy, FILE_HEADER) {
        for kind in records(frame, FRAME_HEADER).filter_map(<[u8]>::first_chunk_mut) {
            match ChunkType::from_repr(u16::from_le_bytes(*kind).into()) {
                Some(Layer | Cel) => {}
                Some(Palette | Palette0004 | Palette0011) if is_indexed => {}
                _ => *kind = (Path as u16).to_le_bytes(),
            }
        }
    }
    copy
}

/// What follows the length in each of the records that come after a header.
fn records(bytes: &mut [u8], header: usize) -> impl Iterator<Item = &mut [u8]> {
    let mut rest = bytes.get_mut(header..).unwrap_or_default();
    std::iter::from_fn(move || {
        let length = u32::from_le_bytes(*rest.first_chunk()?);
        rest.split_off_mut(..length as usize)?.get_mut(4..)
    })
}

/// Refuses what the loader would trip over. Gives the number of colours in the palette.
fn vet(raw: &RawFile<'_>) -> Result<usize, Error> {
    if raw.frames.len() != usize::from(raw.header.frames) {
        return Err(damaged("frames are missing"));
    }
    let (mut layers, mut colours) = (0, usize::from(raw.header.color_count));
    for chunk in raw.frames.iter().flat_map(|frame| &frame.chunks) {
        match chunk {
            Chunk::Layer(layer)
                if !matches!(layer.layer_type, LayerType::Normal | LayerType::Group) =>
            {
                return Err(Error::Unsupported { what: "a tilemap layer" });
            }
            Chunk::Layer(_) => layers += 1,
            Chunk::Cel(cel) if usize::from(cel.layer_index) >= layers => {
                return Err(damaged("a cel has no layer"));
            }
            Chunk::Palette(palette) => {
                colours = colours.max(usize::from(*palette.indices.end()) + 1)
            }
            _ => {}
        }
    }
    let frames = raw.frames.len();
    let pixels = u64::from(raw.header.width) * u64::from(raw.header.height) * frames as u64;
    if pixels > MAX_PIXELS || layers.saturating_mul(frames) > MAX_CELS {
        return Err(Error::Unsupported { what: "a sprite of over 2^26 pixels or 2^20 cels" });
    }
    Ok(if colours == 0 { 256 } else { colours })
}

/// Refuses the modes for which the loader gives the wrong colours.
fn vet_blend_mode(layer: &LayerChunk<'_>) -> Result<(), Error> {
    let what = match layer.blend_mode {
        _ if layer.layer_type == LayerType::Group => return Ok(()),
        BlendMode::SoftLight => "a layer in Soft Light mode",
        BlendMode::Hue => "a layer in Hue mode",
        BlendMode::Saturation => "a layer in Saturation mode",
        BlendMode::Color => "a layer in Color mode",
        BlendMode::Luminosity => "a layer in Luminosity mode",
        BlendMode::Unknown(_) => "a layer's blend mode",
        _ => return Ok(()),
    };
    Err(Error::Unsupported { what })
}

/// Decodes every cel once, as drawing one that is damaged would panic.
fn vet_images(file: &AsepriteFile<'_>) -> Result<(), Error> {
    let depth = file.file.header.color_depth.pixel_size();
    let depth = depth.ok_or(Error::Unsupported { what: "this colour mode" })?;
    for (index, image) in file.images.iter().enumerate() {
        let pixels = u64::from(image.width) * u64::from(image.height);
        let (claimed, held) = (pixels * depth as u64, image.data.len() as u64);
        let is_possible =
            if image.compressed { claimed / MAX_INFLATION <= held } else { claimed == held };
        if !is_possible || pixels > MAX_PIXELS {
            return Err(damaged("a cel is not the size that it claims"));
        }
        let mut scratch = filled([0; 4], pixels)?;
        file.load_image(index, scratch.as_flattened_mut())
            .map_err(|_| damaged("a cel does not unpack"))?;
    }
    Ok(())
}

/// A layer shows if it and every group round it do.
fn shown_layers(layers: &[LayerChunk<'_>]) -> Vec<bool> {
    let mut groups: Vec<bool> = Vec::new();
    let is_shown = |layer: &LayerChunk<'_>| {
        groups.truncate(layer.child_level.into());
        let is_shown =
            layer.flags.bits() & (VISIBLE | REFERENCE) == VISIBLE && groups.last() != Some(&false);
        groups.push(is_shown);
        is_shown
    };
    layers.iter().map(is_shown).collect()
}

/// Folds each cel's opacity into its layer's, and puts the cels in their drawing order.
fn apply_cel_settings(file: &mut AsepriteFile<'_>, frame: usize) {
    let cels = &file.file.frames[frame].cels;
    let has_opacity = file.file.header.flags & HAS_OPACITY != 0;
    for ((layer, stored), cel) in file.layers.iter_mut().zip(&file.file.layers).zip(cels) {
        let own = u32::from(if has_opacity { stored.opacity } else { 255 });
        layer.opacity =
            cel.as_ref().map_or(0, |cel| ((own * u32::from(cel.opacity) + 127) / 255) as u8);
    }
    file.frames[frame].cels.sort_by_key(|cel| {
        let z = cels[cel.layer_index].as_ref().map_or(0, |cel| i64::from(cel.z_index));
        (cel.layer_index as i64 + z, z)
    });
}
