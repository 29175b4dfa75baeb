//! PNG files. Stored values pass through untouched: gamma and colour profiles are ignored.

use std::{collections::HashMap, io::Cursor};

use png::{BitDepth, ColorType, Transformations};

use super::{MAX_INFLATION, Source, apng};
use crate::{
    Error, Image, Rgba,
    colour::is_clear,
    error::check_size,
    image::{MAX_SHEET, filled},
};

pub(super) fn damaged(cause: impl ToString) -> Error {
    Error::Damaged { format: "PNG", cause: cause.to_string().trim_end_matches('.').to_owned() }
}

/// A still picture, or up to `most` frames of an animation.
pub(super) fn decode(bytes: &[u8], most: u32) -> Result<Source, Error> {
    let mut decoder = Decoder::new(bytes)?;
    match decoder.info().animation_control {
        Some(animation) if animation.num_frames > 0 => {
            apng::play(decoder, animation.num_frames.min(most))
        }
        _ => {
            let image = decoder.next_image()?;
            Ok(decoder.with_palette(image).into())
        }
    }
}

/// Gives the pictures stored in a file, in turn.
pub(super) struct Decoder<'a>(png::Reader<Cursor<&'a [u8]>>);

impl<'a> Decoder<'a> {
    fn new(bytes: &'a [u8]) -> Result<Self, Error> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let header = decoder.read_header_info().map_err(damaged)?;
        let (width, height) = check_size("a sheet", header.size(), MAX_SHEET)?;
        if header.raw_bytes() as u64 / MAX_INFLATION > bytes.len() as u64 {
            return Err(damaged(format_args!("too short to hold {width}x{height} pixels")));
        }
        let reader = decoder.read_info().map_err(damaged)?;
        // The decoder would panic on it.
        let is_misshapen =
            |palette: &[u8]| !palette.len().is_multiple_of(3) || palette.len() > 3 * 256;
        if reader.info().palette.as_deref().is_some_and(is_misshapen) {
            return Err(damaged("its palette is not 1 to 256 whole colours"));
        }
        Ok(Self(reader))
    }

    pub(super) fn info(&self) -> &png::Info<'static> {
        self.0.info()
    }

    /// The next picture, which in an animation may be smaller than the file's.
    pub(super) fn next_image(&mut self) -> Result<Image, Error> {
        let (width, height) = self.info().size();
        let mut whole = Image::new(width, height)?;
        let frame = self.0.next_frame(whole.pixels_mut().as_flattened_mut()).map_err(damaged)?;
        if frame.color_type == ColorType::GrayscaleAlpha {
            widen_grey(whole.pixels_mut());
        }
        if (frame.width, frame.height) == (width, height) {
            return Ok(whole);
        }
        // The decoder packs a small frame's rows together, unless it is interlaced.
        let stride = if self.info().interlaced { width } else { frame.width };
        let mut part = Image::new(frame.width, frame.height)?;
        let rows = part.pixels_mut().chunks_exact_mut(frame.width as usize);
        for (to, from) in rows.zip(whole.pixels().chunks(stride as usize)) {
            to.copy_from_slice(&from[..to.len()]);
        }
        Ok(part)
    }

    /// With the file's palette, if it is indexed.
    pub(super) fn with_palette(&self, image: Image) -> Image {
        match palette_of(self.info()) {
            Some(palette) => image.with_palette(&palette),
            None => image,
        }
    }
}

impl Image {
    /// Decodes a PNG of any colour type and bit depth, up to 16,384 pixels a side. Sixteen-bit
    /// samples keep their high byte. An animation gives its first frame; [`Source::decode`] gives
    /// them all.
    pub fn from_png(bytes: &[u8]) -> Result<Self, Error> {
        decode(bytes, 1)?.frames.pop().ok_or_else(|| damaged("it holds no picture"))
    }

    /// Encodes a PNG: indexed if the colours fit, with any [palette](Self::palette) in its order.
    pub fn to_png(&self) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width(), self.height());
        encoder.set_depth(BitDepth::Eight);
        let mut indices;
        let data = if let Some((palette, index)) = self.indexed() {
            encoder.set_color(ColorType::Indexed);
            encoder.set_filter(png::Filter::NoFilter);
            set_palette(&mut encoder, &palette);
            indices = filled(0, self.pixels().len() as u64)?;
            indices.iter_mut().zip(self.pixels()).for_each(|(to, pixel)| *to = index[pixel]);
            &indices
        } else {
            encoder.set_color(ColorType::Rgba);
            self.as_bytes()
        };
        let mut writer = encoder.write_header().map_err(damaged)?;
        writer.write_image_data(data).and_then(|()| writer.finish()).map_err(damaged)?;
        Ok(bytes)
    }

    /// A palette that starts as this picture's own, and the entry for each colour in use.
    fn indexed(&self) -> Option<(Vec<Rgba>, HashMap<Rgba, u8>)> {
        let mut used = Vec::new();
        for run in self.pixels().chunk_by(|a, b| a == b) {
            if !used.contains(&run[0]) {
                used.push(run[0]);
                if used.len() > 257 {
                    return None;
                }
            }
        }
        let own = self.palette().filter(|palette| palette.len() <= 256).unwrap_or_default();
        let mut palette = own.to_vec();
        let mut index = HashMap::new();
        for &colour in &used {
            let exact = own.iter().position(|&entry| entry == colour);
            let as_clear = || own.iter().position(|&entry| is_clear(entry) && is_clear(colour));
            let entry = match exact.or_else(as_clear) {
                Some(entry) => entry,
                None if palette.len() < 256 => {
                    palette.push(colour);
                    palette.len() - 1
                }
                // Editors pad palettes to 256 entries, so take one that nothing uses.
                None => {
                    let spare = palette.iter().rposition(|c| !used.contains(c) && !is_clear(*c))?;
                    palette[spare] = colour;
                    spare
                }
            };
            index.insert(colour, entry as u8);
        }
        Some((palette, index))
    }
}

pub(crate) fn set_palette(encoder: &mut png::Encoder<'_, impl std::io::Write>, palette: &[Rgba]) {
    encoder.set_palette(palette.iter().flat_map(|c| &c[..3]).copied().collect::<Vec<_>>());
    if let Some(last) = palette.iter().rposition(|colour| colour[3] < 255) {
        encoder.set_trns(palette[..=last].iter().map(|c| c[3]).collect::<Vec<_>>());
    }
}

/// Spreads the grey and alpha pairs at the start of `pixels` over all of it.
fn widen_grey(pixels: &mut [Rgba]) {
    for at in (0..pixels.len()).rev() {
        let pair = &pixels[at / 2][at % 2 * 2..];
        pixels[at] = [pair[0], pair[0], pair[0], pair[1]];
    }
}

fn palette_of(info: &png::Info<'_>) -> Option<Vec<Rgba>> {
    let colours = info.palette.as_deref().filter(|_| info.color_type == ColorType::Indexed)?;
    let alphas = info.trns.iter().flat_map(|alphas| alphas.iter()).chain(std::iter::repeat(&255));
    Some(colours.as_chunks().0.iter().zip(alphas).map(|(&[r, g, b], &a)| [r, g, b, a]).collect())
}
