//! How to read a sheet.

use anyhow::Result;
use clap::{Args, ValueEnum};
use tilewright_art::{Donor, Layout, SheetOptions, Source};
use tilewright_project::{Symbol, disk::Disk, open_art, open_layout, open_sheet};

use super::parse;

#[derive(Args)]
#[command(next_help_heading = "Sheet")]
pub(crate) struct SheetFlags {
    /// The order of the tiles: a name from `tilewright layouts`, or a .toml file of your own
    /// [default: from the pixels]
    #[arg(long, value_name = "NAME", value_parser = LayoutChoice::parse)]
    layout: Option<LayoutChoice>,

    /// Which terrain of an editor's tile set [default: the only one, else by the map's values]
    #[arg(long, value_name = "NAME")]
    pub(crate) terrain: Option<String>,

    /// The size of a tile, in pixels [default: from the pixels]
    #[arg(long, value_name = "W[xH]", value_parser = parse::size)]
    tile: Option<(u32, u32)>,

    /// The box of a diamond or a hex, where its tile is larger [default: from the pixels]
    #[arg(long, value_name = "W[xH]", value_parser = parse::size)]
    cell: Option<(u32, u32)>,

    /// Moves the tile of a diamond or a hex right and down, from the bottom left of its cell
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = parse::offset)]
    offset: Option<(i32, i32)>,

    /// Where the block of tiles starts inside a larger picture, in pixels
    #[arg(long, value_name = "X,Y", value_parser = parse::pair)]
    at: Option<(u32, u32)>,

    /// Which block of a picture full of them, such as an RPG Maker A2 sheet, counted from 0
    #[arg(long, value_name = "COLUMN,ROW", value_parser = parse::pair)]
    block: Option<(u32, u32)>,

    /// How many frames of an animation lie side by side
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    frames: Option<u32>,

    /// Pixels before the first tile
    #[arg(long, value_name = "N")]
    margin: Option<u32>,

    /// Pixels between tiles
    #[arg(long, value_name = "N")]
    spacing: Option<u32>,

    /// The size of a tile's top left quarter [default: half the tile], or the middle of the top
    /// surface of a diamond or a hex
    #[arg(long, value_name = "X,Y", value_parser = parse::pair)]
    cut: Option<(u32, u32)>,

    /// How the tile with the inner corners is drawn [default: from the pixels]
    #[arg(long, value_enum, ignore_case = true)]
    donor: Option<DonorKind>,

    /// Take the tile with the inner corners from a file of its own
    #[arg(long, value_name = "FILE")]
    donor_sheet: Option<String>,

    /// A colour that stands for transparent
    #[arg(long, alias = "color-key", value_name = "RRGGBB", value_parser = colour)]
    colour_key: Option<[u8; 4]>,
}

#[derive(Clone, Copy, ValueEnum)]
enum DonorKind {
    /// A whole tile with four notches
    Replace,
    /// A clear tile that holds only the four pieces
    Overlay,
}

impl SheetFlags {
    /// A picture, or a terrain of a tile set, and how to read it.
    pub(crate) fn open(&self, disk: &mut Disk, path: &str) -> Result<(Source, SheetOptions)> {
        let options = self.options(disk)?;
        Ok(open_sheet(disk, path, self.terrain.as_deref(), &options)?)
    }

    pub(crate) fn options(&self, disk: &mut Disk) -> Result<SheetOptions> {
        let layout = self.layout.as_ref().map(|choice| choice.open(disk)).transpose()?;
        let mut options = layout.into_iter().fold(SheetOptions::default(), SheetOptions::layout);
        options = self.tile.into_iter().fold(options, |options, (x, y)| options.tile(x, y));
        options = self.cell.into_iter().fold(options, |options, (x, y)| options.cell(x, y));
        options = self.offset.into_iter().fold(options, |options, (x, y)| options.offset(x, y));
        options = self.at.into_iter().fold(options, |options, (x, y)| options.at(x, y));
        options = self.cut.into_iter().fold(options, |options, (x, y)| options.cut(x, y));
        options = self.block.into_iter().fold(options, |options, (x, y)| options.block(x, y));
        options = self.frames.into_iter().fold(options, SheetOptions::frames);
        options = self.margin.into_iter().fold(options, SheetOptions::margin);
        options = self.spacing.into_iter().fold(options, SheetOptions::spacing);
        if let Some([red, green, blue, _]) = self.colour_key {
            options = options.colour_key([red, green, blue]);
        }
        if let Some(path) = &self.donor_sheet {
            options = options.donor_image(open_art(disk, path)?.strip()?);
        }
        Ok(match self.donor {
            Some(DonorKind::Replace) => options.donor(Donor::Replace),
            Some(DonorKind::Overlay) => options.donor(Donor::Overlay),
            None => options,
        })
    }
}

/// A built-in layout, or the file of a user's own.
#[derive(Clone)]
pub(crate) enum LayoutChoice {
    Named(Layout),
    File(String),
}

impl LayoutChoice {
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        if text.to_lowercase().ends_with(".toml") {
            Ok(Self::File(text.to_owned()))
        } else {
            named_layout(text).map(Self::Named)
        }
    }

    pub(crate) fn open(&self, disk: &mut Disk) -> Result<Layout> {
        match self {
            Self::Named(layout) => Ok(layout.clone()),
            Self::File(path) => Ok(open_layout(disk, path)?),
        }
    }
}

pub(crate) fn named_layout(name: &str) -> Result<Layout, String> {
    Layout::named(name).map_err(|error| crate::report::worded(&error))
}

/// `RRGGBB` or `RRGGBBAA`, with or without a `#`.
pub(crate) fn colour(text: &str) -> Result<[u8; 4], &'static str> {
    let symbol = Symbol::parse(&format!("#{}", text.trim_start_matches('#')));
    symbol.as_colour().ok_or("give a colour in hexadecimal, such as ff00ff")
}

/// What to call an input in a message.
pub(crate) fn input_name(path: &str) -> String {
    if path == "-" { "standard input" } else { path }.to_owned()
}
