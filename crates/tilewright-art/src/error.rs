//! What can go wrong with art. The caller knows the file, and adds its name.

use tilewright::Rect;

use crate::SheetOptions;

/// Why art could not be read, made or written. Sizes are `(width, height)` in pixels.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields mean")]
pub enum Error {
    /// The bytes are in no format that this build reads.
    #[error("this is {found}; save the art as a PNG or an .aseprite file")]
    #[non_exhaustive]
    UnknownFormat { found: &'static str },

    /// The file is cut short or damaged.
    #[error("the {format} file is damaged or cut short ({cause}); save or copy it again")]
    #[non_exhaustive]
    Damaged { format: &'static str, cause: String },

    /// The file is sound, but uses something that cannot be read.
    #[error("{what} cannot be read; export the sprite as a PNG")]
    #[non_exhaustive]
    Unsupported { what: &'static str },

    /// A size is zero or past a limit.
    #[error("{what} cannot be {}x{} pixels: each side must be from 1 to {limit}", size.0, size.1)]
    #[non_exhaustive]
    Size { what: &'static str, size: (u64, u64), limit: u32 },

    /// There is not the memory for a picture.
    #[error("there is not enough memory for {pixels} pixels; use smaller art or fewer frames")]
    #[non_exhaustive]
    OutOfMemory { pixels: u64 },

    /// Raw pixels are not four bytes each of the size given.
    #[error("{found} bytes are not {}x{} pixels of RGBA, at 4 bytes each", size.0, size.1)]
    #[non_exhaustive]
    ByteCount { size: (u32, u32), found: usize },

    /// A rectangle reaches outside its picture.
    #[error("the area {area} reaches outside the {}x{} picture", size.0, size.1)]
    #[non_exhaustive]
    Outside { area: Rect, size: (u32, u32) },

    /// A picture is not the size of those it goes with.
    #[error("{what} is {}x{} pixels, but must be {}x{}", found.0, found.1, wanted.0, wanted.1)]
    #[non_exhaustive]
    Mismatch { what: &'static str, found: (u32, u32), wanted: (u32, u32) },

    /// No built-in layout has this name.
    #[error(
        "there is no layout `{name}`; the nearest is `{nearest}`, and `tilewright layouts` lists them"
    )]
    #[non_exhaustive]
    UnknownLayout { name: String, nearest: &'static str },

    /// A layout file makes no sense. Lines and columns count from 1.
    #[error("line {line}, column {column}: {cause}")]
    #[non_exhaustive]
    LayoutFile { line: usize, column: usize, cause: String },

    /// Options that contradict each other or the layout.
    #[error("{0}")]
    Options(&'static str),

    /// The cut lies outside the tile.
    #[error("the cut {},{} lies outside the {}x{} tile; it is the size of the top left quarter", cut.0, cut.1, tile.0, tile.1)]
    #[non_exhaustive]
    Cut { cut: (u32, u32), tile: (u32, u32) },

    /// The layout's tiles reach past the edge of the picture.
    #[error(
        "the picture is {}x{}, but `{layout}` with {}x{} tiles needs {}x{}; check --layout, --tile and --at",
        size.0, size.1, tile.0, tile.1, needed.0, needed.1
    )]
    #[non_exhaustive]
    TooSmall { layout: String, tile: (u32, u32), size: (u32, u32), needed: (u64, u64) },

    /// The picture ends part of the way through a tile.
    #[error(
        "the picture is {}x{}, not a whole number of {}x{} tiles; check --tile, --margin and \
         --spacing, or say where the block starts with --at",
        size.0, size.1, tile.0, tile.1
    )]
    #[non_exhaustive]
    NotWholeTiles { size: (u32, u32), tile: (u32, u32) },

    /// The size of the picture does not give a tile size for the layout.
    #[error(
        "the picture is {}x{}, not a whole number of tiles for `{layout}`, which is {}x{} tiles; \
         resize it, or give --tile and --at",
        size.0, size.1, grid.0, grid.1
    )]
    #[non_exhaustive]
    NoTileSize { layout: String, grid: (u32, u32), size: (u32, u32) },

    /// No reading of the picture joins up.
    #[error(
        "no known layout fits this {}x{} picture as a whole number of tiles that join up; give \
         --layout and --tile (and --at for a block in a larger picture), or try `tilewright learn`",
        size.0, size.1
    )]
    #[non_exhaustive]
    Unrecognised { size: (u32, u32) },

    /// The picture does not hold the 47 tiles in any order.
    #[error("{0}")]
    Unlearnable(&'static str),

    /// The pixels do not settle how to read the picture. The likeliest reading comes first.
    #[error(
        "the pixels do not settle how to read this sheet; give the flags for one of these, or \
         your own, or try `tilewright learn`:{}",
        listed(candidates)
    )]
    #[non_exhaustive]
    Ambiguous { candidates: Vec<SheetOptions> },
}

fn listed(candidates: &[SheetOptions]) -> String {
    candidates.iter().flat_map(|options| ["\n  ".to_owned(), options.to_string()]).collect()
}

/// Holds both sides of `size` to `1..=limit`.
pub(crate) fn check_size(
    what: &'static str,
    (width, height): (impl Into<u64>, impl Into<u64>),
    limit: u32,
) -> Result<(u32, u32), Error> {
    let size = (width.into(), height.into());
    let allowed = 1..=u64::from(limit);
    if allowed.contains(&size.0) && allowed.contains(&size.1) {
        Ok((size.0 as u32, size.1 as u32))
    } else {
        Err(Error::Size { what, size, limit })
    }
}
