//! Everything that this crate refuses.

use alloc::{string::String, vec::Vec};
use core::fmt::{self, Write};

use crate::{Grid, Rect};

/// A request that cannot be met. Nothing has been changed when one is returned.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum Error {
    #[error(
        "a map of {width}x{height} cells is over the limit of {} a side and {} in all",
        Grid::MAX_SIDE,
        Grid::MAX_CELLS
    )]
    #[non_exhaustive]
    TooLarge { width: u64, height: u64 },

    #[error("there is not enough memory for {bytes} bytes; work on a smaller area")]
    #[non_exhaustive]
    OutOfMemory { bytes: u64 },

    #[error("the buffer holds {found} values, but {needed} are needed")]
    #[non_exhaustive]
    BufferLength { needed: u64, found: usize },

    #[error("a stride of {stride} is less than the width, {width}")]
    #[non_exhaustive]
    Stride { stride: usize, width: u32 },

    #[error("{} is not inside {bounds}", Place(area))]
    #[non_exhaustive]
    OutOfBounds { area: Rect, bounds: Rect },

    #[error("chunk {x},{y} is not loaded")]
    #[non_exhaustive]
    NotLoaded { x: i32, y: i32 },

    #[error("chunk {x},{y} lies more than 2^30 cells from the origin")]
    #[non_exhaustive]
    ChunkTooFar { x: i32, y: i32 },

    #[error("a chunk is 1 to 4096 cells a side, not {size}")]
    #[non_exhaustive]
    ChunkSize { size: u32 },

    #[error("there is no material {id}: the last is {last}")]
    #[non_exhaustive]
    NoSuchMaterial { id: u8, last: u8 },

    #[error("{count} materials are more than the limit of 255")]
    #[non_exhaustive]
    TooManyMaterials { count: usize },

    #[error("two materials are named {}", Quoted(.name))]
    #[non_exhaustive]
    DuplicateName { name: String },

    #[error("{} refers to {}, but no material has that name", Quoted(.material), Quoted(.name))]
    #[non_exhaustive]
    UnknownName { material: String, name: String },

    #[error("materials lie over each other in a circle: {}", names.join(" over "))]
    #[non_exhaustive]
    OverCycle { names: Vec<String> },

    #[error("{} {problem}", Quoted(.material))]
    #[non_exhaustive]
    BadMaterial { material: String, problem: &'static str },

    #[error("the rule {} {problem}", Quoted(.rule))]
    #[non_exhaustive]
    BadRule { rule: String, problem: &'static str },

    #[error("the rules were made for other materials than this layer's")]
    RulesForOtherMaterials,

    #[error("the layer {} {problem}", Quoted(.name))]
    #[non_exhaustive]
    OtherLayer { name: String, problem: &'static str },

    #[error("a tile of {}x{} pixels cannot be cut at {},{}: a tile is 1 to 1024 pixels a side, and holds its cut", tile.0, tile.1, cut.0, cut.1)]
    #[non_exhaustive]
    TileGeometry { tile: (u32, u32), cut: (u32, u32) },

    #[error("{value} is not the number of a shape")]
    #[non_exhaustive]
    NoSuchShape { value: u8 },

    #[error("{} is not an edge policy: use empty, extend or wrap", Quoted(.word))]
    #[non_exhaustive]
    NoSuchEdge { word: String },

    #[error("{} is not a grid: use square, isometric, hex-pointy or hex-flat", Quoted(.word))]
    #[non_exhaustive]
    NoSuchGrid { word: String },

    #[error("{count} {lines} of hexes cannot wrap: they are staggered, so it takes an even number")]
    #[non_exhaustive]
    OddWrap { count: u32, lines: &'static str },

    #[error("a hex's side of {side} pixels is longer than its cell, {most}")]
    #[non_exhaustive]
    HexSide { side: u32, most: u32 },

    #[error("there is no pass {pass}: these materials have {count}, counted from 0")]
    #[non_exhaustive]
    NoSuchPass { pass: usize, count: usize },

    #[error("an atlas of {tiles} tiles is over the limit of 65535 for 16-bit indices")]
    #[non_exhaustive]
    AtlasTooLarge { tiles: u32 },
}

/// Checks that a caller's buffer has one value for each cell of an area.
pub(crate) fn expect_length<T>(buffer: &[T], needed: u64) -> Result<(), Error> {
    let found = buffer.len();
    if found as u64 == needed { Ok(()) } else { Err(Error::BufferLength { needed, found }) }
}

/// Resizes a buffer, with an error in place of an abort when memory runs out.
pub(crate) fn try_resize<T: Clone>(buffer: &mut Vec<T>, len: u64, value: T) -> Result<(), Error> {
    try_reserve(buffer, len.saturating_sub(buffer.len() as u64))?;
    buffer.resize(len as usize, value);
    Ok(())
}

/// Makes room for `more` values, likewise.
#[inline]
pub(crate) fn try_reserve<T>(buffer: &mut Vec<T>, more: u64) -> Result<(), Error> {
    match usize::try_from(more) {
        Ok(more) if buffer.try_reserve(more).is_ok() => Ok(()),
        _ => {
            let values = more.saturating_add(buffer.len() as u64);
            Err(Error::OutOfMemory { bytes: values.saturating_mul(size_of::<T>() as u64) })
        }
    }
}

/// Adds one value, likewise.
#[inline]
pub(crate) fn try_push<T>(buffer: &mut Vec<T>, value: T) -> Result<(), Error> {
    try_reserve(buffer, 1).map(|()| buffer.push(value))
}

/// A tile is 1 to 1024 pixels a side, and is cut within itself.
pub(crate) fn check_tile(tile: (u32, u32), cut: (u32, u32)) -> Result<(), Error> {
    let fits = |side, cut| (1..=1024).contains(&side) && cut <= side;
    let is_sound = fits(tile.0, cut.0) && fits(tile.1, cut.1);
    is_sound.then_some(()).ok_or(Error::TileGeometry { tile, cut })
}

/// A user's text between quotes. `{:?}` would bring Unicode's tables into every web page.
pub(crate) struct Quoted<'a>(pub(crate) &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for character in self.0.chars() {
            if character.is_control() || matches!(character, '"' | '\\') {
                character.escape_default().try_for_each(|part| f.write_char(part))?;
            } else {
                f.write_char(character)?;
            }
        }
        f.write_char('"')
    }
}

struct Place<'a>(&'a Rect);

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Rect { x, y, width: 1, height: 1 } => write!(f, "cell {x},{y}"),
            area => write!(f, "the area {area}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use alloc::{format, string::ToString};

    use super::Quoted;

    #[test]
    fn text_is_quoted_as_rust_quotes_it() {
        for text in ["", "wall", "it's \"é\"", "a\\b\r\n\t\u{1b}[0m"] {
            assert_eq!(Quoted(text).to_string(), format!("{text:?}"));
        }
    }
}
