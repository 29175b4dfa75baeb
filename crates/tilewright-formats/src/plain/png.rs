//! Pictures with a pixel for each cell.

use std::io::{Cursor, Write};

use ::png::{BitDepth, ColorType, Decoder, DecodingError, Encoder, InterlaceInfo, Transformations};
use tilewright::Grid;

use crate::{
    Error, Symbol,
    cells::{resolver::Resolver, rows},
};

/// Deflate cannot shrink anything by more than this.
const BEST_RATIO: u64 = 1032;

pub(crate) fn read(bytes: &[u8], resolver: &mut Resolver<'_>) -> Result<Grid, Error> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(broken)?;
    let (width, height) = (header.width as usize, header.height as usize);
    rows::check_map_size(width, height)?;
    let needed = (width * height) as u64 * header.bits_per_pixel() as u64 / 8;
    if needed > bytes.len() as u64 * BEST_RATIO {
        let cause = format!("the PNG is too short for its {width}x{height} pixels");
        return Err(Error::malformed(cause, "check that the file is whole"));
    }

    let mut reader = decoder.read_info().map_err(broken)?;
    // The decoder would panic on it.
    if reader
        .info()
        .palette
        .as_ref()
        .is_some_and(|bytes| bytes.len() % 3 != 0 || bytes.len() > 3 * 256)
    {
        return Err(Error::malformed(
            "the PNG's palette is not 1 to 256 whole colours",
            "save the picture again",
        ));
    }
    let channels = reader.output_color_type().0.samples();
    let mut grid = rows::empty_grid(width, height)?;
    let mut colours = Colours { resolver, recent: [None; 256] };
    let (mut coded, mut y) = (Vec::with_capacity(width), 0);
    while let Some(row) = reader.next_interlaced_row().map_err(broken)? {
        coded.clear();
        let mut fault = None;
        for pixel in row.data().chunks_exact(channels) {
            match colours.code(rgba(pixel)) {
                Ok(material) => coded.push(material),
                Err(error) => {
                    fault = Some(error);
                    break;
                }
            }
        }
        match (row.interlace(), fault) {
            (InterlaceInfo::Null(_), Some(error)) => return Err(error.at_cell(y, coded.len())),
            (InterlaceInfo::Null(_), None) => {
                grid.as_mut_slice()[y * width..][..coded.len()].copy_from_slice(&coded);
                y += 1;
            }
            (InterlaceInfo::Adam7(pass), None) => {
                ::png::expand_interlaced_row(grid.as_mut_slice(), width, &coded, pass, 8);
            }
            (InterlaceInfo::Adam7(pass), Some(error)) => {
                // Only the codec knows where a pass's pixels go, so have it place a mark.
                coded.fill(0);
                coded.push(1);
                let cells = grid.as_mut_slice();
                cells.fill(0);
                ::png::expand_interlaced_row(cells, width, &coded, pass, 8);
                let at = memchr::memchr(1, cells).unwrap_or(0);
                return Err(error.at_cell(at / width, at % width));
            }
        }
    }
    Ok(grid)
}

fn rgba(pixel: &[u8]) -> [u8; 4] {
    match *pixel {
        [grey] => [grey, grey, grey, 255],
        [grey, alpha] => [grey, grey, grey, alpha],
        [r, g, b] => [r, g, b, 255],
        [r, g, b, alpha, ..] => [r, g, b, alpha],
        [] => [0; 4],
    }
}

/// A small cache in front of the resolver.
struct Colours<'a, 'b> {
    resolver: &'a mut Resolver<'b>,
    recent: [Option<([u8; 4], u8)>; 256],
}

impl Colours<'_, '_> {
    #[inline]
    fn code(&mut self, rgba: [u8; 4]) -> Result<u8, Error> {
        let slot =
            &mut self.recent[(u32::from_le_bytes(rgba).wrapping_mul(0x9e37_79b9) >> 24) as usize];
        match *slot {
            Some((colour, material)) if colour == rgba => Ok(material),
            _ => {
                self.resolver.material(&Symbol::colour(rgba)).inspect(|&m| *slot = Some((rgba, m)))
            }
        }
    }
}

fn broken(error: DecodingError) -> Error {
    match error {
        DecodingError::IoError(_) => {
            Error::malformed("the PNG ends too soon", "check that the file is whole")
        }
        _ => Error::malformed(
            format_args!("this is not a sound PNG ({})", error.to_string().trim_end_matches('.')),
            "save it again as a PNG",
        ),
    }
}

/// Writes an indexed picture, whose palette is the colour of each material.
pub(crate) fn write(grid: &Grid, palette: &[[u8; 4]], out: &mut dyn Write) -> Result<(), Error> {
    let mut encoder = Encoder::new(out, grid.width(), grid.height());
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(BitDepth::Eight);
    encoder.set_palette(palette.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect::<Vec<_>>());
    encoder.set_trns(palette.iter().map(|&[.., alpha]| alpha).collect::<Vec<_>>());
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(grid.as_slice())?;
        writer.finish()
    });
    Ok(written.map_err(std::io::Error::from)?)
}
