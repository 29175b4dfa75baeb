//! How to read a sheet.

use anyhow::Result;
use clap::{Args, ValueEnum};
use tilewright_art::{Donor, Layout, SheetOptions};
use tilewright_project::disk::Disk;

use super::parse;

#[derive(Args)]
#[command(next_help_heading = "Sheet")]
pub(crate) struct SheetFlags {
    /// The order of the tiles; `tilewright layouts` lists them [default: from the pixels]
    #[arg(long, value_name = "NAME", value_parser = Layout::named)]
    layout: Option<Layout>,

    /// The size of a tile, in pixels [default: from the pixels]
    #[arg(long, value_name = "W[xH]", value_parser = parse::size)]
    tile: Option<(u32, u32)>,

    /// Where the block of tiles starts inside a larger picture, in pixels
    #[arg(long, value_name = "X,Y", value_parser = parse::pair)]
    at: Option<(u32, u32)>,

    /// Pixels before the first tile
    #[arg(long, value_name = "N")]
    margin: Option<u32>,

    /// Pixels between tiles
    #[arg(long, value_name = "N")]
    spacing: Option<u32>,

    /// The size of a tile's top left quarter [default: half the tile]
    #[arg(long, value_name = "X,Y", value_parser = parse::pair)]
    cut: Option<(u32, u32)>,

    /// How the tile with the inner corners is drawn [default: from the pixels]
    #[arg(long, value_enum, ignore_case = true)]
    donor: Option<DonorKind>,
}

#[derive(Clone, Copy, ValueEnum)]
enum DonorKind {
    /// A whole tile with four notches
    Replace,
    /// A clear tile that holds only the four pieces
    Overlay,
}

impl SheetFlags {
    pub(crate) fn options(&self, _disk: &mut Disk) -> Result<SheetOptions> {
        let mut options =
            self.layout.clone().into_iter().fold(SheetOptions::default(), SheetOptions::layout);
        options = self.tile.into_iter().fold(options, |options, (x, y)| options.tile(x, y));
        options = self.at.into_iter().fold(options, |options, (x, y)| options.at(x, y));
        options = self.cut.into_iter().fold(options, |options, (x, y)| options.cut(x, y));
        options = self.margin.into_iter().fold(options, SheetOptions::margin);
        options = self.spacing.into_iter().fold(options, SheetOptions::spacing);
        Ok(match self.donor {
            Some(DonorKind::Replace) => options.donor(Donor::Replace),
            Some(DonorKind::Overlay) => options.donor(Donor::Overlay),
            None => options,
        })
    }
}
