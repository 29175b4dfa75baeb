//! What can go wrong with art. The caller knows the file, and adds its name.

use tilewright::{
    GridKind, Rect,
    advice::{Message, Phrase, Setting},
};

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
    #[error("{}", self.message())]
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
    #[error("{}", self.message())]
    #[non_exhaustive]
    TooSmall { layout: String, tile: (u32, u32), size: (u32, u32), needed: (u64, u64) },

    /// The picture ends part of the way through a tile.
    #[error("{}", self.message())]
    #[non_exhaustive]
    NotWholeTiles { size: (u32, u32), tile: (u32, u32) },

    /// The size of the picture does not give a tile size for the layout.
    #[error("{}", self.message())]
    #[non_exhaustive]
    NoTileSize { layout: String, grid: (u32, u32), size: (u32, u32) },

    /// The layout is for hexes and the grid is not, or the other way round.
    #[error("{}", self.message())]
    #[non_exhaustive]
    OtherGrid { layout: String, grid: GridKind },

    /// No island of seven hexes has this size.
    #[error("{}", self.message())]
    #[non_exhaustive]
    NoIsland { size: (u32, u32), grid: GridKind },

    /// The picture is no sheet of squares, but is plainly an island on this grid.
    #[error("{}", self.message())]
    #[non_exhaustive]
    LooksLikeHexes { grid: GridKind },

    /// No reading of the picture joins up.
    #[error("{}", self.message())]
    #[non_exhaustive]
    Unrecognised { size: (u32, u32) },

    /// The picture does not hold the 47 tiles in any order.
    #[error("{}", self.message())]
    Unlearnable(&'static str),

    /// The pixels do not settle how to read the picture. The likeliest reading comes first.
    #[error("{}", self.message())]
    #[non_exhaustive]
    Ambiguous { candidates: Vec<SheetOptions> },
}

impl Error {
    /// The cause and the settings that would help, for a front end to word.
    pub fn message(&self) -> Message {
        use Setting::{At, Cell, Cut, Grid, Layout, Layouts, Learn, Margin, Spacing, Tile};
        let say = |template, settings: &[Setting]| Phrase::new(template, settings.iter().copied());
        let tall = || say("give {} if its hexes are tall", &[Cell]);
        match self {
            Self::UnknownLayout { name, nearest } => {
                Message::new(format!("there is no layout `{name}`; the nearest is `{nearest}`"))
                    .or(say("{} lists them", &[Layouts]))
            }
            Self::TooSmall { layout, tile: (x, y), size: (w, h), needed: (a, b) } => {
                let cause = format!(
                    "the picture is {w}x{h}, but `{layout}` with {x}x{y} tiles needs {a}x{b}"
                );
                Message::new(cause).or(say("check {}, {} and {}", &[Layout, Tile, At]))
            }
            Self::NotWholeTiles { size: (w, h), tile: (x, y) } => {
                Message::new(format!("the picture is {w}x{h}, not a whole number of {x}x{y} tiles"))
                    .or(say("check {}, {} and {}", &[Tile, Margin, Spacing]))
                    .or(say("say where the block starts with {}", &[At]))
            }
            Self::NoTileSize { layout, grid: (x, y), size: (w, h) } => {
                let cause = format!(
                    "the picture is {w}x{h}, not a whole number of tiles for `{layout}`, which is {x}x{y} tiles"
                );
                Message::new(cause).or("resize it").or(say("give {} and {}", &[Tile, At]))
            }
            Self::OtherGrid { layout, grid } if grid.is_hex() => {
                Message::new(format!("`{layout}` is not a layout of hexes"))
                    .or("choose hex-island, hex-four, hex-64 or hex-dual")
            }
            Self::OtherGrid { layout, grid } => {
                let hexes = [Grid.to("hex-pointy"), Grid.to("hex-flat")];
                Message::new(format!("`{layout}` is a layout of hexes, but the grid is {grid}"))
                    .or(Phrase::new("give {} or {}", hexes))
            }
            Self::NoIsland { size: (w, h), grid } => {
                let (across, down) =
                    if *grid == GridKind::HexFlat { ("2.5", "3") } else { ("3", "2.5") };
                let cause = format!(
                    "the picture is {w}x{h}, but a {grid} island is {across} hexes wide and {down} high"
                );
                Message::new(cause).or(say("check {}", &[Grid])).or(tall())
            }
            Self::LooksLikeHexes { grid } => Message::new("this looks like an island of hexes")
                .or(Phrase::new("give {}", [Grid.to(grid.name())])),
            Self::Unrecognised { size: (w, h) } => {
                let cause = format!(
                    "no known layout fits this {w}x{h} picture as a whole number of tiles that join up"
                );
                let give = "give {} and {} (and {} for a block in a larger picture)";
                Message::new(cause).or(say(give, &[Layout, Tile, At])).or(say("try {}", &[Learn]))
            }
            Self::Unlearnable(cause) => Message::new(*cause)
                .or(say("check {} and {}", &[Tile, Cut]))
                .or("crop the picture to the one set, or write the layout file yourself"),
            Self::Ambiguous { candidates } => {
                let lead = Phrase::from("give one of these readings, or your own:");
                let listed = |list: Phrase, it: &SheetOptions| list.then("\n  ").then(it.phrase());
                let message = Message::new("the pixels do not settle how to read this sheet");
                let message = match candidates.first().map(|it| (it.projected(), it.cell)) {
                    Some((Some(grid), None)) if grid.is_hex() => message.or(tall()),
                    Some((Some(_), _)) => message,
                    _ => message.or(say("try {}", &[Learn])),
                };
                message.or(candidates.iter().fold(lead, listed))
            }
            _ => self.to_string().into(),
        }
    }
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
