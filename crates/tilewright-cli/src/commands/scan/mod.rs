mod listing;
mod pack;
mod tile_set;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use tilewright_project::{disk::Disk, terrains::is_tile_set};

use crate::{
    args::{GridFlag, SheetFlags, sheet::input_name},
    output, report,
};

const EXAMPLES: &str = "\
Examples:
  tilewright scan pack.png                         List the terrains
  tilewright scan pack.png -o found.png            See them boxed and numbered, each with a small map
  tilewright scan pack.png --tile 16 --spacing 1   Say what the grid is
  tilewright scan desert.tsx                       List those that an editor has marked
  tilewright new my-game --from pack.png           Paint with them";

/// Find the grid and the terrains in a pack of art
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Scan {
    /// A PNG or .aseprite file, or a tile set of Tiled, Godot or LDtk
    #[arg(value_name = "PICTURE|TILESET")]
    file: String,

    /// Write the picture with its blocks boxed and numbered, and a small map in each one's art
    #[arg(short, long, value_name = "MARKED.png")]
    output: Option<PathBuf>,

    /// Print the grid and the blocks as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    grid: GridFlag,

    #[command(flatten)]
    flags: SheetFlags,
}

impl Scan {
    pub(crate) fn run(&self) -> Result<()> {
        let is_piped = self.output.as_deref().is_some_and(output::is_stdout);
        ensure!(!(is_piped && self.json), "--json takes standard output; give a file after -o");
        ensure!(self.flags.terrain.is_none(), "every terrain is listed, so leave out --terrain");
        let mut disk = Disk::new();
        let (options, is_drawn) = (self.flags.options(&mut disk)?, self.output.is_some());
        let listing = if is_tile_set(&self.file) {
            report::unused_on_tile_set(&options);
            tile_set::list(&mut disk, &self.file, &self.grid, is_drawn)?
        } else {
            pack::list(&mut disk, &self.file, &self.grid.add_to(options), is_drawn)?
        };
        if let (Some(path), Some(picture)) = (&self.output, &listing.picture) {
            output::write_image(path, &disk, picture)?;
        }
        let text = if self.json { format!("{}\n", listing.json()) } else { listing.table() };
        if is_piped {
            text.lines().for_each(report::say);
        } else {
            output::print(text)?;
        }
        report::say(format_args!("{}: {}", input_name(&self.file), listing.summary()));
        Ok(())
    }
}
