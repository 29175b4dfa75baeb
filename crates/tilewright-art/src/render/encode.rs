//! Streams a picture out as a PNG, still or animated.
//!
//! Each band of rows is drawn and deflated on its own and ends on a byte boundary, so bands can be
//! made on any thread and joined into one zlib stream. Memory does not grow with the height.
//!
//! The `png` crate compresses on one thread, so it writes only the chunks here. We supply the zlib
//! header, end each band with a sync flush, and combine the bands' Adler-32 sums for the trailer.
//! Bands are cut by size and never by thread, so the file is the same on any machine.

use std::io::{self, Write};

use flate2::{Compress, Compression, FlushCompress};
use png::{BitDepth, ColorType, chunk};
use tilewright::{GridKind, Moment, Painter, Terrain};
use zlib_rs::adler32::{adler32, adler32_combine};

use super::{
    Picture, RenderError,
    animation::{Step, steps},
    canvas::{Canvas, Ink, TrueColour},
    indexed::Indexed,
    stamps::Stamps,
    workers::in_order,
};
use crate::{Error, Rgba, colour::CLEAR, image::filled};

/// Large enough that starting the compressor afresh costs little.
const BAND_BYTES: u64 = 1 << 19;
/// A band is drawn in whole rows of tiles, about this much at a time, to stay in the cache.
const SLICE_BYTES: u64 = 1 << 16;
/// Rows go to the compressor in lots small enough to stay in the cache.
const LINES_BYTES: usize = 1 << 15;
/// Whole rows of tiles repeat, which the quickest real search already finds.
const LEVEL: u32 = 2;
const ZLIB_HEADER: [u8; 2] = [0x78, 0x5e];
const NO_FILTER: u8 = 0;
const UP_FILTER: u8 = 2;

impl<T: Terrain + Sync> Picture<'_, T> {
    /// Writes a PNG, indexed if the art and its blends fit 256 colours, without ever holding the
    /// whole picture. `progress` is told how many of how many bands are done.
    pub fn write_png(
        &self,
        out: impl Write,
        progress: impl FnMut(u64, u64),
    ) -> Result<(), RenderError> {
        self.write(&[], out, progress)
    }

    /// Writes one loop of the animations as an animated PNG; if nothing moves, as a still one.
    pub fn write_animated_png(
        &self,
        out: impl Write,
        progress: impl FnMut(u64, u64),
    ) -> Result<(), RenderError> {
        let materials = self.art.materials().iter().map(|(_, material)| &material.frames[..]);
        let rules = self.rules().flat_map(|rules| rules.iter().map(|rule| &rule.frames[..]));
        self.write(&steps(materials.chain(rules))?, out, progress)
    }

    fn write(
        &self,
        steps: &[Step],
        out: impl Write,
        mut progress: impl FnMut(u64, u64),
    ) -> Result<(), RenderError> {
        let size = self.size()?;
        let layers = self.layers.iter().map(|layer| layer.style().opacity);
        let rules = self.rules().flat_map(|rules| rules.iter().map(|rule| rule.opacity));
        let is_faded = layers.chain(rules).any(|opacity| opacity < u8::MAX);
        let indexed = Indexed::new(self.art, self.layers.len()).filter(|_| !is_faded);
        let mut file =
            PngFile::start(out, size, indexed.as_ref().map(Indexed::palette), steps.len())?;
        match &indexed {
            Some(ink) => self.stream(ink, steps, &mut file, &mut progress)?,
            None => self.stream(&TrueColour, steps, &mut file, &mut progress)?,
        }
        Ok(file.writer.finish().map_err(into_io)?)
    }

    fn stream<I: Ink>(
        &self,
        ink: &I,
        steps: &[Step],
        file: &mut PngFile<impl Write>,
        progress: &mut dyn FnMut(u64, u64),
    ) -> Result<(), RenderError> {
        let (width, height) = (file.size.0 / self.scale, file.size.1 / self.scale);
        // Rows a power of two apart would all fight for one set of the cache.
        let stride = width as usize + 64 / size_of::<I::Pixel>();
        let canvas = Canvas { picture: self, ink, stamps: &Stamps::new(self.art, ink), stride };
        let row_bytes =
            u64::from(file.size.0) * u64::from(self.scale) * size_of::<I::Pixel>() as u64;
        let band_rows = (BAND_BYTES / row_bytes).max(1) as u32;
        // Diamonds and hexes straddle every line, and one that is cut is solved twice.
        let is_square = self.art.grid() == GridKind::Square;
        let tile_rows = self.art.tile_size().1 * if is_square { 1 } else { 4 };
        let slice_rows =
            ((SLICE_BYTES / row_bytes).max(1) as u32).next_multiple_of(tile_rows).min(band_rows);
        let band_rows = band_rows - band_rows % slice_rows;
        let bands = height.div_ceil(band_rows) as usize;
        let jobs = bands * steps.len().max(1);

        let make = |worker: &mut Worker<I::Pixel>, job: usize| -> Result<Deflated, RenderError> {
            let Worker { painter, pixels, deflater } = worker;
            if pixels.is_empty() {
                *pixels =
                    filled(ink.pixel(CLEAR), stride as u64 * u64::from(slice_rows.min(height)))?;
            }
            let moment =
                steps.get(job / bands).map_or(self.moment, |step| Moment::Millis(step.start));
            let top = (job % bands) as u32 * band_rows;
            let bottom = height.min(top + band_rows);
            let mut band = deflater.start();
            for top in (top..bottom).step_by(slice_rows as usize) {
                let slice = &mut pixels[..stride * slice_rows.min(bottom - top) as usize];
                canvas.draw(painter, moment, top, slice);
                for row in slice.chunks_exact(stride) {
                    deflater.add_row::<I>(
                        &row[..width as usize],
                        self.scale as usize,
                        &mut band,
                    )?;
                }
            }
            let flush = if bottom == height { FlushCompress::Finish } else { FlushCompress::Sync };
            deflater.drain(flush, &mut band)?;
            Ok(band)
        };
        let mut checksum = 1;
        in_order(jobs, self.threads, make, |job, band| {
            let Deflated { mut bytes, adler, length } = band?;
            if job % bands == 0 {
                steps.get(job / bands).map(|&step| file.start_frame(step)).transpose()?;
                bytes.splice(..0, ZLIB_HEADER);
                checksum = 1;
            }
            checksum = adler32_combine(checksum, adler, length);
            if job % bands == bands - 1 {
                bytes.extend(checksum.to_be_bytes());
            }
            file.write_data(&bytes, job < bands)?;
            progress(job as u64 + 1, jobs as u64);
            Ok(())
        })
    }
}

struct Worker<P> {
    painter: Painter,
    pixels: Vec<P>,
    deflater: Deflater,
}

impl<P> Default for Worker<P> {
    fn default() -> Self {
        Self { painter: Painter::new(), pixels: Vec::new(), deflater: Deflater::default() }
    }
}

/// A band's share of the zlib stream, with the checksum and length of what went in.
struct Deflated {
    bytes: Vec<u8>,
    adler: u32,
    length: u64,
}

struct Deflater {
    compress: Compress,
    lines: Vec<u8>,
}

impl Default for Deflater {
    fn default() -> Self {
        Self { compress: Compress::new(Compression::new(LEVEL), false), lines: Vec::new() }
    }
}

impl Deflater {
    fn start(&mut self) -> Deflated {
        self.compress.reset();
        self.lines.clear();
        Deflated { bytes: Vec::new(), adler: 1, length: 0 }
    }

    /// Adds the lines that one row of pixels makes at this scale.
    fn add_row<I: Ink>(
        &mut self,
        row: &[I::Pixel],
        scale: usize,
        band: &mut Deflated,
    ) -> Result<(), RenderError> {
        let length = size_of_val(row) * scale;
        for copy in 0..scale {
            if self.lines.len() > LINES_BYTES {
                self.drain(FlushCompress::None, band)?;
            }
            let lines = &mut self.lines;
            lines
                .try_reserve(1 + length)
                .map_err(|_| Error::OutOfMemory { pixels: length as u64 })?;
            lines.push(if copy == 0 { NO_FILTER } else { UP_FILTER });
            if scale == 1 {
                lines.extend_from_slice(I::bytes(row));
            } else if copy == 0 {
                let wide = row.chunks(1).flat_map(|pixel| std::iter::repeat_n(pixel, scale));
                wide.for_each(|pixel| lines.extend_from_slice(I::bytes(pixel)));
            } else {
                lines.resize(lines.len() + length, 0);
            }
        }
        Ok(())
    }

    /// Compresses the lines that are waiting.
    fn drain(&mut self, flush: FlushCompress, band: &mut Deflated) -> io::Result<()> {
        let Self { compress, lines } = self;
        band.adler = adler32(band.adler, lines);
        band.length += lines.len() as u64;
        loop {
            band.bytes.try_reserve(32 * 1024)?;
            let unread = (band.length - compress.total_in()) as usize;
            compress.compress_vec(&lines[lines.len() - unread..], &mut band.bytes, flush)?;
            // The compressor has done all it can once it leaves room to spare.
            if compress.total_in() == band.length && band.bytes.len() < band.bytes.capacity() {
                break;
            }
        }
        lines.clear();
        Ok(())
    }
}

/// The chunks of a PNG file, round data that is compressed already.
struct PngFile<W: Write> {
    writer: png::Writer<W>,
    size: (u32, u32),
    /// An animated PNG numbers its frame chunks.
    sequence: u32,
}

impl<W: Write> PngFile<W> {
    fn start(
        out: W,
        size: (u32, u32),
        palette: Option<&[Rgba]>,
        frames: usize,
    ) -> io::Result<Self> {
        let mut encoder = png::Encoder::new(out, size.0, size.1);
        encoder.set_depth(BitDepth::Eight);
        encoder.set_color(palette.map_or(ColorType::Rgba, |_| ColorType::Indexed));
        if let Some(palette) = palette {
            crate::source::set_palette(&mut encoder, palette);
        }
        let mut file = Self { writer: encoder.write_header().map_err(into_io)?, size, sequence: 0 };
        if frames > 0 {
            let (frames, forever) = (frames as u32, 0);
            file.chunk(chunk::acTL, [frames, forever].map(u32::to_be_bytes).as_flattened())?;
        }
        Ok(file)
    }

    /// A frame that replaces the whole picture.
    fn start_frame(&mut self, step: Step) -> io::Result<()> {
        let delay = match u16::try_from(step.millis) {
            Ok(millis) => [millis, 1000],
            Err(_) => [u16::try_from(step.millis / 1000).unwrap_or(u16::MAX), 1],
        };
        let fields = [self.next_number(), self.size.0, self.size.1, 0, 0].map(u32::to_be_bytes);
        let (keep, replace) = (png::DisposeOp::None as u8, png::BlendOp::Source as u8);
        self.chunk(
            chunk::fcTL,
            &[fields.as_flattened(), delay.map(u16::to_be_bytes).as_flattened(), &[keep, replace]]
                .concat(),
        )
    }

    fn write_data(&mut self, bytes: &[u8], is_first_frame: bool) -> io::Result<()> {
        if is_first_frame {
            return self.chunk(chunk::IDAT, bytes);
        }
        let number = self.next_number().to_be_bytes();
        self.chunk(chunk::fdAT, &[&number, bytes].concat())
    }

    fn next_number(&mut self) -> u32 {
        self.sequence += 1;
        self.sequence - 1
    }

    fn chunk(&mut self, name: chunk::ChunkType, data: &[u8]) -> io::Result<()> {
        self.writer.write_chunk(name, data).map_err(into_io)
    }
}

/// Keeps the kind of an I/O error, so that a full disk can be told from a closed pipe.
fn into_io(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    }
}
