//! Solved tiles as a table of numbers.

use std::io::{self, Write};

/// Prints solved tiles as CSV, fast: each byte becomes the number that a table gives it.
///
/// ```
/// use tilewright_formats::TileCsv;
///
/// let mut csv = TileCsv::new(&std::array::from_fn(|byte| if byte == 16 { -1 } else { byte as i32 }));
/// let mut file = Vec::new();
/// csv.write(&[2, 8, 16, 255], 2, &mut file)?;
/// assert_eq!(file, b"2,8\n-1,255\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TileCsv {
    /// Each number and its comma, padded so that one fixed-size copy writes it.
    texts: Box<[[u8; Self::PADDED]; 256]>,
    lengths: [u8; 256],
    buffer: Vec<u8>,
}

impl TileCsv {
    const PADDED: usize = 16;
    /// Small enough to stay in the cache until it is written.
    const FLUSH_AT: usize = 128 << 10;

    /// A writer that prints byte `b` as `numbers[b]`.
    pub fn new(numbers: &[i32; 256]) -> Self {
        let (mut texts, mut lengths) = (Box::new([[0; Self::PADDED]; 256]), [0; 256]);
        for (byte, number) in numbers.iter().enumerate() {
            let text = format!("{number},");
            texts[byte][..text.len()].copy_from_slice(text.as_bytes());
            lengths[byte] = text.len() as u8;
        }
        Self { texts, lengths, buffer: Vec::new() }
    }

    /// Writes whole rows of `width` tiles. Call it once for a map, or once for each band of rows.
    /// It writes in large blocks, so `out` needs no buffer.
    pub fn write(&mut self, tiles: &[u8], width: u32, out: &mut dyn Write) -> io::Result<()> {
        let width = (width as usize).clamp(1, tiles.len().max(1));
        self.buffer.resize(Self::FLUSH_AT + (width + 1) * Self::PADDED, 0);
        let (buffer, texts, lengths) = (&mut self.buffer[..], &*self.texts, &self.lengths);
        let mut end = 0;
        for row in tiles.chunks(width) {
            for &tile in row {
                buffer[end..end + Self::PADDED].copy_from_slice(&texts[usize::from(tile)]);
                end += usize::from(lengths[usize::from(tile)]);
            }
            buffer[end - 1] = b'\n';
            if end >= Self::FLUSH_AT {
                out.write_all(&buffer[..std::mem::take(&mut end)])?;
            }
        }
        out.write_all(&buffer[..end])
    }
}
