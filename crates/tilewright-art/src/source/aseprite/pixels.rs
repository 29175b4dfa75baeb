//! Stored pixels and tiles, unpacked.

use std::io::Read;

use aseprite_loader::binary::chunks::tileset::{TilesetChunk, TilesetFlags};

use super::damaged;
use crate::{
    Error, Rgba,
    colour::CLEAR,
    image::filled,
    source::{MAX_INFLATION, MAX_PIXELS},
};

/// How a sprite stores a pixel.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Depth {
    Indexed,
    Grey,
    Colour,
}

impl Depth {
    pub(super) const fn bytes(self) -> usize {
        match self {
            Self::Indexed => 1,
            Self::Grey => 2,
            Self::Colour => 4,
        }
    }

    /// The colour of pixel number `index` of `stored`.
    pub(super) fn colour(self, stored: &[u8], index: usize, palette: &[Rgba]) -> Rgba {
        match self {
            Self::Indexed => palette.get(usize::from(stored[index])).copied().unwrap_or(CLEAR),
            Self::Grey => {
                let [level, alpha] = stored.as_chunks().0[index];
                [level, level, level, alpha]
            }
            Self::Colour => stored.as_chunks().0[index],
        }
    }
}

/// Exactly `count` values of `size` bytes each.
pub(super) fn inflate(packed: &[u8], count: u64, size: usize) -> Result<Vec<u8>, Error> {
    if count > MAX_PIXELS || count * size as u64 / MAX_INFLATION > packed.len() as u64 {
        return Err(damaged("a cel is not the size that it claims"));
    }
    let mut bytes = filled(0, count * size as u64)?;
    let mut stream = flate2::bufread::ZlibDecoder::new(packed);
    // Reading on to the end tests the checksum.
    match stream.read_exact(&mut bytes).and_then(|()| stream.read(&mut [0])) {
        Ok(0) => Ok(bytes),
        _ => Err(damaged("a cel does not unpack")),
    }
}

/// The tiles of a tilemap layer, one below another.
pub(super) struct Tiles {
    pub(super) size: (usize, usize),
    pub(super) stored: Vec<u8>,
    /// The numbers of the tiles that draw anything.
    drawn: std::ops::Range<u32>,
}

impl Tiles {
    pub(super) fn area(chunk: &TilesetChunk<'_>) -> u64 {
        u64::from(chunk.width) * u64::from(chunk.height) * u64::from(chunk.number_of_tiles)
    }

    pub(super) fn unpack(chunk: &TilesetChunk<'_>, depth: Depth) -> Result<Self, Error> {
        let what = "a tilemap layer whose tile set is in another file";
        let packed = chunk.tiles.as_ref().ok_or(Error::Unsupported { what })?;
        if chunk.width == 0 || chunk.height == 0 {
            return Err(damaged("a tile set's tiles have no size"));
        }
        Ok(Self {
            size: (chunk.width.into(), chunk.height.into()),
            stored: inflate(packed.data, Self::area(chunk), depth.bytes())?,
            drawn: chunk.flags.contains(TilesetFlags::TILE_0_EMPTY).into()..chunk.number_of_tiles,
        })
    }

    /// Which stored pixel shows at `(x, y)` in a cell that holds `entry`.
    pub(super) fn find(
        &self,
        entry: u32,
        bits: &EntryBits,
        (x, y): (usize, usize),
    ) -> Option<usize> {
        let (width, height) = self.size;
        let x = if entry & bits.flip_x == 0 { x } else { width - 1 - x };
        let y = if entry & bits.flip_y == 0 { y } else { height - 1 - y };
        let (x, y) = if entry & bits.diagonal == 0 { (x, y) } else { (y, x) };
        let tile = (entry & bits.number).checked_shr(bits.number.trailing_zeros())?;
        (self.drawn.contains(&tile) && x < width && y < height)
            .then(|| (tile as usize * height + y) * width + x)
    }
}

/// Which bits of a tilemap's entry mean what.
pub(super) struct EntryBits {
    pub(super) number: u32,
    pub(super) flip_x: u32,
    pub(super) flip_y: u32,
    pub(super) diagonal: u32,
}
