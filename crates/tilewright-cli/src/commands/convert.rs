use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use tilewright_art::Sheet;
use tilewright_project::disk::Disk;

use crate::{
    args::{
        GridFlag, SheetFlags,
        sheet::{LayoutChoice, input_name},
    },
    output, report,
};

const EXAMPLES: &str = "\
Examples:
  tilewright convert wall.png --to godot -o wall-47.png
  tilewright convert wall.png --to gamemaker --extrude 1 -o wall-47.png
  tilewright convert Outside_A2.png --layout rpgmaker-a2 --block 2,1 --to binary16 -o road.png
  tilewright convert old.png --layout my-order.toml --to dual-grid -o dual.png
  tilewright convert island.png --grid hex-pointy --to hex-64 -o all.png";

/// Write a sheet in another layout
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Convert {
    /// A PNG or .aseprite sheet, or an editor's tile set
    sheet: String,

    /// The layout to write: a name from `tilewright layouts`, or a .toml file of your own
    #[arg(long, value_name = "LAYOUT", value_parser = LayoutChoice::parse)]
    to: LayoutChoice,

    /// Repeat each tile's border this many pixels outwards, so that nothing bleeds when zoomed
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=64))]
    extrude: u32,

    /// Where to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,

    #[command(flatten)]
    grid: GridFlag,

    #[command(flatten)]
    flags: SheetFlags,
}

impl Convert {
    pub(crate) fn run(&self) -> Result<()> {
        let mut disk = Disk::new();
        let (source, options) = self.flags.open(&mut disk, &self.sheet)?;
        let to = self.to.open(&mut disk)?;
        let name = || input_name(&self.sheet);
        let sheet = Sheet::read(&source, &self.grid.add_to(options)).with_context(name)?;
        let converted = sheet.convert(&to, self.extrude).with_context(name)?;
        output::write_image(&self.output, &disk, &converted.image)?;
        report::sheet_warnings(&converted.warnings);
        let written = output::name(&self.output);
        report::sheet_summary(
            format_args!("wrote {written} ({}) from {}", converted.options, name()),
            &sheet,
        );
        Ok(())
    }
}
