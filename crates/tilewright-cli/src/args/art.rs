//! Which sheet draws which value.

use std::path::Path;

use anyhow::Result;
use clap::Args;
use tilewright_project::{Loader, disk::Disk};

use super::SheetFlags;

#[derive(Args)]
#[command(next_help_heading = "Art")]
pub(crate) struct ArtFlags {
    /// A PNG or .aseprite sheet, or a .tsx, .tsj, .tres or .ldtk tile set, for one value of the
    /// map or for all that have none. Repeatable [default: the project's art, else the built-in art]
    #[arg(long = "sheet", value_name = "[VALUE=]FILE", allow_hyphen_values = true)]
    sheets: Vec<String>,

    #[command(flatten)]
    flags: SheetFlags,
}

impl ArtFlags {
    pub(crate) fn has_sheets(&self) -> bool {
        !self.sheets.is_empty()
    }

    pub(crate) fn add_to(&self, loader: Loader, disk: &mut Disk) -> Result<Loader> {
        let loader = loader.sheet_options(self.flags.options(disk)?);
        let loader = self.flags.terrain.iter().fold(loader, Loader::terrain);
        Ok(self.sheets.iter().fold(loader, |loader, sheet| {
            // The value itself may be `=`, and so may part of a file's name.
            let equals = sheet.match_indices('=').map(|(at, _)| at).find(|&at| at > 0);
            match equals.filter(|_| !Path::new(sheet).exists()) {
                Some(at) => loader.sheet_for(&sheet[..at], &sheet[at + 1..]),
                None => loader.sheet(sheet),
            }
        }))
    }
}
